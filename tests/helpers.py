"""Boards to test with, and ways to run the command and to read what it made."""

import html
import os
import re
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtGui import QImage

from boardwright.cli.common import FAULT
from engine.board.grid import Grid
from engine.board.model import Map
from engine.formats.map_reader import parse_map
from engine.formats.map_writer import map_text

ROOT = Path(__file__).parent.parent
FIXTURES = ROOT / "tests" / "fixtures"
AWKWARD_NAMES = ["<i>Rock & Roll", "=1+1", "Görlitz", "東京", "Llanfair" * 10]
NO_FONT = "\U00016fe0"
"""A Tangut letter, which no font of ours or of a usual system has."""

TWO_RIVERS = '''\
# A board for tests.
format = 1
title = "Two Rivers"   # the name on the box
game = "crayon"
designer = "unknown key"

[grid]
layout = "pointy"
size_mm = 10.0
terrain = """
..mm....~~~....~
.s.a....~~~....~
........~~~.....
........~~~.....
........~~~.....
........~~~~....
-.......~~~~~...
~.......~~~~~~~~
"""

[loads]
Coal = 4  # plenty
Wine = 3

# The cities

# Aldport has the mines.
[[places]]
name = "Aldport"
kind = "small"
at = [7, 2]
loads = ["Coal"]
motto = { text = "Dig", since = 1850 }

[[places]]
name = "Brim"
kind = "medium"
at = [11, 2]
loads = ["Wine"]

[[places]]
name = "Crown"
kind = "major"
at = [3, 5]

[[edges]]
kind = "river"
name = "Ald"
between = [
  [[4, 0], [5, 0]], [[4, 1], [5, 0]],  # the spring
  [[4, 1], [5, 1]], [[5, 1], [5, 2]], [[5, 2], [6, 2]],
]

[[links]]
kind = "ferry"
ends = ["Aldport", "Brim"]
cost = 4

[[zones]]
kind = "country"
name = "East"
cells = [[12, 3], [13, 3], [12, 4], [13, 4]]

[[cards]]
deck = "demand"
number = 1
demands = [
  { city = "Aldport", load = "Wine", pay = 21 },  # too rich?
  { city = "Crown", load = "Coal", pay = 9 },
]

[[cards]]
deck = "event"
title = "Flood"
river = "Ald"
cities = ["Aldport"]
'''


def read(text):
    return parse_map(text, "test.toml", Path.cwd())


def written(board):
    return map_text(board, Path.cwd())


def board_of(terrain, *items, layout="pointy", size_mm=10.0):
    return Map("Test", "crayon", Grid(layout, size_mm, tuple(terrain.split()))).with_items(*items)


def plain(columns, rows, *items, letter=".", **grid):
    return board_of(f"{letter * columns} " * rows, *items, **grid)


def command(*arguments):
    return [sys.executable, "-m", "boardwright", *map(str, arguments)]


def run(*arguments, stdin=b"", **options):
    """The command in a process of its own."""
    stdin = stdin.encode() if isinstance(stdin, str) else stdin
    done = subprocess.run(command(*arguments), input=stdin, capture_output=True, **options)
    done.stdout, done.stderr = (
        output.decode().replace(os.linesep, "\n") for output in (done.stdout, done.stderr)
    )
    assert "Traceback" not in done.stderr and done.returncode != FAULT, done.stderr
    return done


def symlink(path, target):
    with suppress(OSError):
        Path(path).symlink_to(target)
    if sys.platform == "win32" and not Path(path).is_symlink():
        pytest.skip("Windows makes symbolic links only in Developer Mode, and Wine makes none")
    assert Path(path).is_symlink()


def _need_poppler():
    if sys.platform != "linux" and not shutil.which("pdftotext"):
        pytest.skip("Poppler is not installed")


def poppler(*arguments):
    _need_poppler()
    return (
        subprocess.run(list(map(str, arguments)), check=True, capture_output=True)
        .stdout.decode()
        .replace("\r\n", "\n")
    )


def pdf_pages(path):
    """Read by another program: each page's size and its words with their boxes, in mm."""
    pages = []
    for page in poppler("pdftotext", "-bbox", path, "-").split("<page ")[1:]:
        size = [float(n) * 25.4 / 72 for n in re.findall(r'"([\d.]+)"', page)[:2]]
        words = [
            (html.unescape(word), [float(n) * 25.4 / 72 for n in re.findall(r'"([-\d.]+)"', box)])
            for box, word in re.findall(r"<word ([^>]*)>(.*?)</word>", page)
        ]
        pages.append((size, words))
    return pages


def asks_actual_size(path):
    """Poppler must find the catalog with no repair, and the newest one must say it."""
    _need_poppler()
    is_sound = not subprocess.run(["pdfinfo", path], capture_output=True, check=True).stderr
    catalog = Path(path).read_bytes().rpartition(b"/Type /Catalog")[2].partition(b"endobj")[0]
    return is_sound and b"/ViewerPreferences << /PrintScaling /None >>" in catalog


def pdf_text(path):
    return poppler("pdftotext", "-raw", path, "-")


def pixels(image):
    image = (image if isinstance(image, QImage) else QImage(str(image))).convertToFormat(
        QImage.Format.Format_RGB32
    )
    assert not image.isNull()
    return (
        np.array(image.constBits())
        .reshape(image.height(), image.width(), 4)[..., 2::-1]
        .astype(np.int16)
    )


def pdf_pixels(path, page, dpi):
    out = Path(path).with_suffix("")
    poppler("pdftoppm", "-r", dpi, "-f", page, "-l", page, "-singlefile", path, out)
    return pixels(f"{out}.ppm")


def paint_picture(path, color="magenta"):
    image = QImage(40, 40, QImage.Format.Format_RGB32)
    image.fill(color)
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    assert image.save(str(path))
    return Path(path)


def shows_picture(image):
    """Whether it has the magenta of `paint_picture`, which no board or card has."""
    found = image if isinstance(image, np.ndarray) else pixels(image)
    is_magenta = (255 - found[..., 0]) + found[..., 1] + (255 - found[..., 2]) < 40
    return bool((is_magenta[1:, 1:] & is_magenta[:-1, :-1] & is_magenta[1:, :-1]).sum() > 20)


def killed_when_it_speaks(script, *arguments):
    """Runs a script until it prints its process's number and a word. Returns the word.

    The kill comes from outside: under Wine, a process with busy threads can hang killing itself.
    """
    line = [sys.executable, "-c", script, *arguments]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True, cwd=ROOT) as process:
        number, word = process.stdout.readline().split()
        os.kill(int(number), 9)  # on Windows, `process` is only the launcher
    return word
