"""The pictures of loads: which one a name finds, and where it stands on the board."""

import math
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtGui import QImage, QPainter

import boardwright
from engine.board import goods
from engine.board.grid import Grid
from engine.board.model import Map, Place
from engine.board.shapes import Image
from engine.components.symbols import of_goods
from engine.render import fonts
from engine.render.brush import Brush
from engine.render.print.card_painter import CardPainter
from engine.render.print.card_pictures import load_picture
from engine.render.scene import build_scene
from engine.render.theme import usual_theme


def badges_of(board):
    return {
        key: [s for part in parts for s in part.shapes if isinstance(s, Image)]
        for key, parts in build_scene(board).captions.items()
    }


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("COPPER", "copper"),
        ("Potato", "potatoes"),
        ("cherry", "cherries"),
        ("Maté", "mate"),
        ("Maize", "corn"),
        ("Sugar-cane", "sugar cane"),
        ("Olive oil", "olives"),
        ("Smoked salmon", "salmon"),
        ("Balloons", "balloon"),
        ("alarm clock", "alarm-clock"),
    ],
)
def test_a_load_finds_its_picture_by_name(typed, found):
    assert of_goods(None, typed).name == found


def test_no_name_is_given_to_two_pictures():
    words = [word for name, others in goods.names().items() for word in {name, *others}]
    assert len(words) == len(set(words))


def test_the_makers_choice_counts_and_an_empty_one_means_letters():
    chosen = {"coal": "mountain", "Wine": "", "Tin": "Tea", "Oil": "package"}
    board = Map("", "crayon", tables={"symbols": chosen})
    found = [of_goods(board, name) for name in ("Coal", "Wine", "Tin", "Oil", "Zorbs")]
    assert found == [("mountain", False), None, ("tea", True), ("package", False), None]


def test_every_picture_differs_from_every_other_in_grey():
    fonts.start()
    seen = set()
    for name in goods.names():
        image = QImage(24, 24, QImage.Format.Format_RGB32)
        image.fill("white")
        with QPainter(image) as painter:
            Brush(painter, usual_theme(), 1).draw([Image(name, (12, 12), 24)])
        grey = image.convertToFormat(QImage.Format.Format_Grayscale8)
        seen.add(bytes(level // 64 for level in bytes(grey.constBits())))
    assert len(seen) == len(goods.names()) > 200


def test_every_picture_has_the_same_colours_on_a_card_as_on_the_board():
    fonts.start()
    for name in goods.names():
        on_card = load_picture(name)
        side, on_board = on_card.width(), on_card.copy()
        on_board.fill(0)
        with QPainter(on_board) as painter:
            Brush(painter, usual_theme(), 1).draw([Image(name, (side / 2, side / 2), side)])
        card, board = (np.frombuffer(each.constBits(), np.uint8) for each in (on_card, on_board))
        assert np.abs(card.astype(int) - board).mean() < 2, name


@pytest.mark.parametrize("name", ["anatolia", "fennoscandia", "wend-isles"])
def test_badges_leave_mileposts_clear_and_stand_nearest_their_own_city(name):
    board = boardwright.load_map(name)
    grid, found = board.grid, badges_of(board)
    for place in board.places:
        assert len(found[place.id]) == len(place.fields.get("loads", ()))
        for badge in found[place.id]:
            post = grid.centre(grid.cell_at(badge.centre))
            assert 7 <= badge.size <= 8
            assert math.dist(post, badge.centre) > badge.size / 2 + 1.3
            assert place is min(
                board.places, key=lambda other: math.dist(board.position(other), badge.centre)
            )


@pytest.mark.parametrize("layout", ["pointy", "flat"])
@pytest.mark.parametrize("kind", ["small", "major"])
@pytest.mark.parametrize("count", [2, 3, 6, 14])
def test_the_badges_of_one_city_never_overlap(layout, kind, count):
    city = Place("Ash", kind, (6, 6), fields={"loads": list(goods.names())[:count]})
    board = Map("", "crayon", Grid(layout, 10, ("." * 13,) * 13), places=(city,))
    spots = [badge.centre for badge in badges_of(board)[city.id]]
    assert len(spots) == count
    assert all(math.dist(a, b) > 7.19 for i, a in enumerate(spots) for b in spots[:i])
    posts = map(board.grid.centre, map(board.grid.cell_at, spots))
    assert min(map(math.dist, spots, posts)) > 5


def test_a_card_keeps_a_line_symbol_unless_the_map_has_a_load_of_that_name():
    board = Map("", "crayon")
    assert CardPainter(board, usual_theme()).symbol_for("ship") == "ship"
    board = replace(board, tables={"loads": {"Ship": 3}})
    assert CardPainter(board, usual_theme()).symbol_for("ship") != "ship"
