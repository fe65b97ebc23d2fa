import random
import struct
import sys
import zlib
from dataclasses import replace
from itertools import combinations
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QSize
from PySide6.QtGui import QImage, QPainter

from boardwright import export_map
from engine.board.hexes import LAYOUTS
from engine.board.model import Label, Place, Zone
from engine.board.shapes import Text, around, contains, overlap
from engine.core.errors import BoardwrightError
from engine.editing import edits
from engine.formats.mapfile import load_map
from engine.render import fonts, scene
from engine.render.painter import RenderOptions, paint_scene
from engine.render.pictures import image_of
from engine.render.theme import usual_theme
from tests.helpers import AWKWARD_NAMES, pixels, plain, run

SEA = usual_theme().color("sea").getRgb()[:3]


def is_land(pixel):
    red, _, blue = pixel
    return 120 < blue < red - 10


def name_boxes(laid_out):
    texts = [
        s for parts in laid_out.captions.values() for p in parts if p.depth == 600 for s in p.shapes
    ]
    return [
        around(t.centre, fonts.width(t.text, t.size, t.face) / 2, t.size * 0.45)
        for t in texts
        if isinstance(t, Text) and not t.angle
    ]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_crowded_labels_touch_no_label_and_no_city_and_stay_on_the_board(layout):
    chance, board = random.Random(3), plain(16, 14, layout=layout)
    cells = chance.sample(list(board.grid.cells()), 40)
    towns = [
        Place(f"Town {'x' * (n % 7)}{n}", "small", cell, fields={"loads": ["Coal"]})
        for n, cell in enumerate(cells)
    ]
    laid_out = scene.build_scene(board.with_items(*towns))
    names, symbols = name_boxes(laid_out), [d.figures[0].box for d in laid_out.drawn.values()]
    assert len(names) == 40
    assert not any(overlap(a, b) for a, b in combinations(names, 2))
    assert not any(overlap(name, symbol) for name in names for symbol in symbols)
    assert all(
        contains((0, 0, *board.size), corner) for box in names for corner in (box[:2], box[2:])
    )


def test_names_on_the_bundled_board_cover_no_milepost():
    board = load_map("wend-isles")
    posts = [board.grid.centre(cell) for cell in board.grid.cells() if board.grid.is_land(cell)]
    assert not any(
        contains(box, post) for box in name_boxes(scene.build_scene(board)) for post in posts
    )


def test_a_dragged_name_stays_and_others_give_way():
    first, second = Place("First", "small", (3, 3)), Place("Second", "small", (6, 3))
    board = plain(10, 8, first, second)
    taken = scene.build_scene(board).captions[second.id][0].shapes[0].centre
    x, y = board.position(first)
    pinned = scene.build_scene(
        board.with_items(replace(first, label_offset=(taken[0] - x, taken[1] - y)))
    )
    assert pinned.captions[first.id][0].shapes[-1].centre == pytest.approx(taken)
    assert not overlap(*name_boxes(pinned))


def painted(laid_out, scale=5):
    width, height = laid_out.board.size
    return pixels(
        image_of(
            laid_out,
            (0, 0, width, height),
            QSize(round(width * scale), round(height * scale)),
            RenderOptions(),
        )
    )


@pytest.mark.parametrize("layout", LAYOUTS)
def test_land_and_sea_are_painted_where_the_cells_are(layout):
    chance, board = random.Random(1), plain(12, 9, layout=layout)
    board = board.with_grid(
        board.grid.stamped({c: chance.choice(".~") for c in board.grid.cells()})
    )
    image = painted(scene.build_scene(board), 10)
    for cell in board.grid.cells():
        x, y = (round(value * 10) for value in board.grid.centre(cell))
        red, _, blue = image[y, x + 15]
        assert (red > blue) == board.grid.is_land(cell)
        assert (image[y, x].sum() < 200) == board.grid.is_land(cell)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("scale", [1.0, 2.5, 6.0])
def test_a_board_painted_in_pieces_shows_no_seams(layout, scale):
    chance, board = random.Random(2), plain(24, 20, layout=layout)
    board = board.with_grid(
        board.grid.stamped({c: chance.choice("...m~~-") for c in board.grid.cells()})
    )
    laid_out = scene.build_scene(
        board.with_items(Zone("country", "", tuple(board.grid.within(5, (9, 9)))))
    )
    size, images = round(150 * scale), []
    for step in (size, 37):
        image = QImage(size, size, QImage.Format.Format_RGB32)
        with QPainter(image) as painter:
            for x in range(0, size, step):
                for y in range(0, size, step):
                    painter.resetTransform()
                    painter.setClipRect(x, y, step, step)
                    painter.scale(scale, scale)
                    paint_scene(
                        painter,
                        laid_out,
                        tuple(v / scale for v in (x - 1, y - 1, x + step + 1, y + step + 1)),
                        RenderOptions(),
                        scale,
                    )
        images.append(pixels(image))
    assert (abs(images[0] - images[1]).max(axis=2) > 60).mean() < 0.002


EDITS = [
    lambda m: m.with_grid(m.grid.painted([(4, 5), (6, 3), (6, 2)], "~")),
    lambda m: m.with_items(replace(m.place("Brim"), at=(12, 4))),
    lambda m: edits.rename(m, m.place("Crown"), "Sceptre and Crown"),
    lambda m: edits.delete(m, [m.place("Aldport")]),
    lambda m: edits.paint_zone(m, m.zones[0], {(14, 3), (14, 4)}),
    lambda m: m.with_items(Label("Here", (75, 18), 5, 20)),
    lambda m: edits.erase_edges(m, m.edges[0].edges[:2]),
]


@pytest.mark.parametrize("edit", EDITS)
def test_an_edited_scene_equals_a_fresh_one_and_differs_only_where_it_says(board, edit):
    before = scene.build_scene(board)
    after = scene.with_labels_placed(scene.revised(before, edited := edit(board)))
    old, new = painted(before), painted(after)
    assert (new == painted(scene.build_scene(edited))).all()
    differs = abs(old - new).max(axis=2) > 40
    assert differs.any()
    for box in scene.changes(before, after):
        left, top, right, bottom = (round(value * 5) for value in box)
        differs[max(0, top - 2) : bottom + 2, max(0, left - 2) : right + 2] = False
    assert not differs.any()


def test_a_png_is_whole_and_the_same_from_one_process_or_two(map_file, board, tmp_path):
    export_map(board, tmp_path / "one.png", width=1501)
    assert run("export", map_file, "-o", "two.png", "--width", 1501).returncode == 0
    content, packed, position = (tmp_path / "two.png").read_bytes(), b"", 8
    while position < len(content):
        length, kind = struct.unpack_from(">I4s", content, position)
        if kind == b"IDAT":
            packed += content[position + 8 : position + 8 + length]
        position += length + 12
    one, two = pixels(tmp_path / "one.png"), pixels(tmp_path / "two.png")
    assert one.shape == two.shape and one.shape[1] == 1501
    assert len(zlib.decompress(packed)) == len(two) * (3 * 1501 + 1)
    # A command on Windows has the system's font engine, which shades the edges of letters its way.
    assert (abs(one - two).max(axis=2) > 60).mean() < (0.005 if sys.platform == "win32" else 0.001)
    assert (two == SEA).all(axis=2).any() and is_land(two[630, 150])


def test_a_png_40000_wide_is_refused_by_its_limit_and_32000_is_whole(board, tmp_path):
    with pytest.raises(BoardwrightError, match="limit of 32,000 pixels"):
        export_map(board, tmp_path / "a.png", width=40_000)
    assert not (tmp_path / "a.png").exists()
    export_map(
        plain(600, 1).with_table("look", {"frame": False}),
        tmp_path / "a.png",
        width=32_000,
        legend=False,
    )
    image = pixels(tmp_path / "a.png")
    assert image.shape[1] == 32_000 and is_land(image[25, -20])


def test_an_svg_is_at_true_size_and_keeps_text_as_text(tmp_path):
    names = [*AWKWARD_NAMES[:4], "bell\x07]]>"]
    board = plain(
        20, 12, *(Place(name, "small", (8, 1 + 2 * row)) for row, name in enumerate(names))
    )
    export_map(replace(board, title="<script>&"), tmp_path / "a.svg", legend=False)
    root = ElementTree.parse(tmp_path / "a.svg").getroot()
    assert root.get("width") == "208.000mm" and float(root.get("viewBox").split()[2]) == 208
    texts = {element.text for element in root.iter("{http://www.w3.org/2000/svg}text")}
    assert texts == {*names[:4], "bell ]]>"}


def test_letters_that_no_font_has_are_found():
    assert fonts.missing_letters(["Görlitz Αθήνα Київ 東京", "\U00016fe4"]) == "\U00016fe4".strip()


def test_the_names_of_neighbours_do_not_read_as_one_phrase():
    for gap in (1, 2):
        for first, second in (("Saint", "Albans"), ("Newcastle", "Underwood"), ("Bad", "Ems")):
            pair = Place(first, "small", (4, 4)), Place(second, "small", (4 + gap, 4))
            left, right = sorted(name_boxes(scene.build_scene(plain(12, 9, *pair))))
            assert abs(left[1] - right[1]) > 2 or right[0] - left[2] > 3.3, (first, gap)
