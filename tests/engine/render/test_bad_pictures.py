"""A picture that cannot be shown is named, and the rest prints."""

import os
from pathlib import Path

import pytest
from PySide6.QtGui import QImage

from boardwright import load_map, new_game
from engine.components.settings import settings_of
from engine.core.errors import BoardwrightError
from engine.render.artwork import Artwork
from engine.render.photos import read_photo
from engine.render.print.job import PrintJob
from tests.helpers import TWO_RIVERS, paint_picture, pdf_pixels, pdf_text, shows_picture


def cut_short(name):
    noise = os.urandom(4 * 200 * 200)
    QImage(noise, 200, 200, QImage.Format.Format_RGB32).save(name)
    os.truncate(name, Path(name).stat().st_size // 2)


def huge(name):
    (image := QImage(12_000, 12_000, QImage.Format.Format_Mono)).fill(0)
    image.save(name)


BAD = [
    ("cut.png", cut_short, "is damaged"),
    ("cut.jpg", cut_short, "is damaged"),
    ("huge.png", huge, "is too large, at 12,000 by 12,000 pixels"),
    ("empty.png", lambda name: Path(name).touch(), "cannot be read"),
    ("open.svg", lambda name: Path(name).write_text("<svg><g>"), "cannot be read"),
    ("gone.png", lambda name: None, "is missing"),
]


@pytest.mark.parametrize(("name", "make", "why"), BAD)
def test_on_a_card(cli, small_tabletop_board, name, make, why):
    make(name)
    paint_picture("good.png")
    cards = (f'[[cards]]\ndeck = "gem"\npicture = "{each}"\n' for each in (name, "good.png"))
    Path("a.toml").write_text(TWO_RIVERS + "".join(cards), "utf-8")
    board = load_map("a.toml")
    (foreseen,) = PrintJob(board, settings_of(board, {}), "cards").faults()
    assert f'Gem card 1: the picture "{name}" {why}' in foreseen.message
    for command in (
        ("print", "a.toml", "-o", "a.pdf", "--what", "cards"),
        ("cards", "a.toml", "-o", "out"),
        ("export", "a.toml", "-o", "a.json"),
    ):
        assert cli(*command)[::2] == (0, f"boardwright: {foreseen.message}\n")
    assert shows_picture(pdf_pixels("a.pdf", 1, 40)) and shows_picture("out/gem-002.png")


@pytest.mark.parametrize(("name", "make", "why"), BAD)
def test_as_the_background(cli, name, make, why):
    make(name)
    Path("a.toml").write_text(f'{TWO_RIVERS}[underlay]\npicture = "{name}"\nprints = true', "utf-8")
    new_game("a.game", ["Ann"], board=load_map("a.toml")).close()
    for command in (
        ("game", "export", "a.game", "-o", "sheet.pdf"),
        ("export", "a.toml", "-o", "a.png"),
        ("export", "a.toml", "-o", "a.svg"),
        ("print", "a.toml", "-o", "a.pdf"),
    ):
        status, answer, _ = cli(*command, "--json")
        (warning,) = answer["warnings"]
        assert status == 0 and f'{name}", {why}' in warning["message"]
    assert "Aldport" in pdf_text("a.pdf")


def test_a_whole_jpeg_with_something_after_its_end_is_shown(cli):
    with paint_picture("a.jpg").open("ab") as stream:
        stream.write(b"a film, as phones add \xff\xda")
    Path("a.toml").write_text(f'{TWO_RIVERS}[[cards]]\ndeck = "gem"\npicture = "a.jpg"', "utf-8")
    assert cli("cards", "a.toml", "-o", "out")[2] == "" and shows_picture("out/gem-001.png")


@pytest.mark.parametrize("read", [Artwork, read_photo])
@pytest.mark.parametrize(
    ("name", "make"),
    [
        ("cut.png", cut_short),
        ("huge.png", huge),
        ("map.toml", lambda name: Path(name).write_text("title = 'No picture'")),
        ("phone.heic", lambda name: Path(name).write_text("No picture")),
    ],
)
def test_a_refused_picture_is_not_left_open(read, name, make):
    make(name)
    with pytest.raises(BoardwrightError, match=name) as refusal:
        read(Path(name))
    still_open = {link.resolve() for link in Path("/proc/self/fd").glob("*")}  # as Linux shows it
    assert refusal.tb and Path(name).resolve() not in still_open
    Path(name).unlink()  # which Windows would refuse
