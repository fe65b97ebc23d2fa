"""The maker's pictures and the looks of labels: in the file, through edits, and in outputs."""

import re
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtGui import QImage

import boardwright
from engine.board.model import Label, PlacedPicture
from engine.components.picture_paths import pictures_of
from engine.editing import edits, resize
from engine.formats.pack_writer import write_pack
from engine.render.pictures import export_picture
from engine.render.scene import build_scene
from tests.helpers import paint_picture, pdf_pixels, pixels, plain, read, shows_picture, written

HEAD = """format = 1
title = "A"
game = "crayon"
[grid]
terrain = "......\\n....m.\\n......\\n......"
[[places]]
name = "Cork"
kind = "small"
at = [2, 1]
loads = ["Cork"]
"""
USES = {
    "load": '[symbols]\nCork = "NAME"\n',
    "place": '[symbols]\n"place Cork" = "NAME"\n',
    "terrain": '[symbols]\nmountain = "NAME"\n',
    "placed": '[[pictures]]\npicture = "NAME"\nxy = [30, 14]\nwidth_mm = 25\nangle = 20\n',
}
SVG = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 2">
<path d="M0 0h4v2H0z" fill="#f0f"/></svg>"""
EVERY_USE = pytest.mark.parametrize("use", USES)


def map_with(text, name="art/own.png"):
    paint_picture("gift/art/own.png")
    Path("gift/art/own.svg").write_text(SVG)
    Path("gift/map.toml").write_text(HEAD + text.replace("NAME", name))
    return boardwright.load_map("gift/map.toml")


def exported(board):
    export_picture(board, "out.png")
    return pixels("out.png")


def codes(board):
    return {problem.code for problem in boardwright.check_map(board)}


@EVERY_USE
@pytest.mark.parametrize("name", ["art/own.png", "art/own.svg"])
def test_it_is_in_every_output(use, name):
    board = map_with(USES[use], name)
    boardwright.print_map(board, "out.pdf")
    export_picture(board, "out.svg")
    assert shows_picture(exported(board)) and shows_picture(pdf_pixels("out.pdf", 1, 80))
    assert shows_picture(pixels(QImage("out.svg")))


def test_a_loads_own_picture_is_on_its_chips():
    boardwright.print_map(map_with(USES["load"]), "out.pdf", what="tiles")
    assert shows_picture(pdf_pixels("out.pdf", 1, 40))


def test_an_svg_adds_no_outline_to_a_picture():
    export_picture(map_with(USES["placed"], "art/own.svg"), "out.svg")
    group = re.search(r'<g fill="#ff00ff"[^>]*>\s*<path', Path("out.svg").read_text())[0]
    assert 'stroke-opacity="0"' in group or 'stroke="none"' in group


def test_an_svg_holds_a_terrains_picture_once():
    export_picture(map_with('[symbols]\nClear = "NAME"\n'), "out.svg")
    text = Path("out.svg").read_text()
    assert text.count("<use ") > 20 and text.count("<image ") < 5


@EVERY_USE
def test_a_damaged_one_is_named_and_the_rest_prints(cli, use):
    map_with(USES[use])
    picture = Path("gift/art/own.png")
    picture.write_bytes(picture.read_bytes()[:60])
    assert '"art/own.png", cannot be read' in "".join(
        cli("print", "gift/map.toml", "-o", "a.pdf")[1:]
    )
    assert Path("a.pdf").is_file()


def test_a_terrain_keeps_its_mark_if_its_picture_is_damaged():
    usual = exported(map_with(""))
    Path("gift/bad.png").write_text("no picture")
    assert (exported(map_with(USES["terrain"], "bad.png")) == usual).all()


@EVERY_USE
def test_it_is_packed_kept_from_outputs_and_found_after_saving_elsewhere(use):
    board = map_with(USES[use])
    with pytest.raises(boardwright.BoardwrightError):
        export_picture(board, "gift/art/own.png")
    Path("other").mkdir()
    boardwright.save_map(board, "other/map.toml")
    assert shows_picture(exported(boardwright.load_map("other/map.toml")))
    write_pack(board, Path("gift.zip"))
    shutil.rmtree("gift")
    assert shows_picture(exported(boardwright.load_map("gift.zip")))


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ('[symbols]\nCork = "corck"', "symbol-unknown"),
        ('[symbols]\nCrok = "cork"', "symbol-unused"),
        ('[symbols]\nCork = "gone.svg"', "picture-missing"),
        ("[loads]\nMaize = 3\nCorn = 3", "symbol-shared"),
        ('[[labels]]\ntext = "A"\nxy = [5, 5]\nfont = "Arial"', "label-look"),
    ],
)
def test_check_reports_what_would_not_be_drawn_as_meant(text, code):
    assert code in codes(map_with(text)) - codes(map_with(""))


@pytest.mark.parametrize(
    ("text", "number"),
    [
        *((text, 2) for text in USES.values()),
        ('[symbols]\nCork = "mountain"', 1),
        ('[[labels]]\ntext = "A"\nxy = [5, 5]\ncolor = 7', 1),
        ('[[labels]]\ntext = "A"\nxy = [5, 5]\ncurve = 30\nfont = "bold"\ncolor = "red"', 2),
    ],
)
def test_the_format_is_raised_only_for_what_is_new(text, number):
    board = replace(read(HEAD + text.replace("NAME", "a.png")), source=None)
    assert f"format = {number}" in written(board) and read(written(board)) == board


def test_a_renamed_place_keeps_its_picture_and_so_does_the_load_of_its_old_name():
    board = map_with('[symbols]\nCork = "tea"\n"place Cork" = "NAME"')
    board = edits.rename(board, board.places[0], "Cobh")
    assert [picture.role for picture in pictures_of(board)] == ["the picture of Cobh"]
    assert board.table("symbols")["Cork"] == "tea"


def test_a_picture_follows_the_board():
    board = plain(8, 8, PlacedPicture("a.png", (30, 30), 20))
    (larger,) = resize.with_hex_size(board, 20).pictures
    (shifted,) = resize.resize(board, resize.Margins(left=2, top=0, right=0, bottom=0)).pictures
    assert (larger.xy, larger.width_mm, shifted.xy) == ((60, 60), 40, (50, 30))


@pytest.mark.parametrize("curve", [120, -120])
def test_a_curved_label_is_an_arch_or_a_bowl_in_its_colour(curve):
    label = Label("M" * 9, (70, 50), 8, font="bold", color="#ff00ff", curve=curve)
    board = plain(14, 12, label)
    red, green, blue = exported(board).transpose(2, 0, 1)
    rows, columns = ((red > 240) & (green < 20) & (blue > 240)).nonzero()
    is_middle = abs(columns - columns.mean()) < 30
    assert (rows[~is_middle].mean() - rows[is_middle].mean()) * curve / 120 > 20
    _, top, _, bottom = build_scene(board).drawn[label.id].figures[0].box
    assert (bottom - top) * 150 / 25.4 > rows.max() - rows.min()
