"""The sea and land under a board that carries its own coasts."""

from collections.abc import Iterator
from functools import lru_cache

from engine.board.drawn_land import DrawnLand
from engine.board.hexes import Point
from engine.board.shapes import Group, Line, Pen, Polygon, Shape, corners
from engine.plugin.game import Ornament

_DEPTH = 10
_TINTS = {"forests": "travel.forest", "deserts": "travel.desert", "highlands": "travel.highland"}
"""Mostly clear, so that they suit the land of any theme."""
_COAST, _RIVER = Pen("coast", 0.26), Pen("water", 0.35)
_BORDER, _ROCK = Pen("frontier", 0.6, (3, 2)), Pen("travel.rock", 0.22)


def _peak(x: float, y: float) -> Iterator[Shape]:
    left, top, right = (x - 3.6, y + 2), (x, y - 2.8), (x + 3.6, y + 2)
    yield Polygon((left, top, right), "land")
    yield Polygon((top, right, (x + 0.9, y + 2), (x - 0.2, y - 0.4)), "wash:travel.peak_shade")
    yield Line((left, top, right), _ROCK)


def _shapes(drawn: DrawnLand) -> Iterator[Shape]:
    shapes = drawn.shapes
    for pen in (Pen("shelf", 6.4), Pen("shallows", 2.6)):
        yield from (Polygon(coast, pen=pen) for coast in shapes["land"])
    yield from (Polygon(coast, "land") for coast in shapes["land"])
    for kind, color in _TINTS.items():
        yield from (Polygon(area, f"wash:{color}") for area in shapes[kind])
    yield from (Line(river, _RIVER) for river in shapes["rivers"])
    yield from (part for peaks in shapes["peaks"] for spot in peaks for part in _peak(*spot))
    yield from (Line(border, _BORDER) for border in shapes["borders"])
    yield from (Polygon(coast, pen=_COAST) for coast in shapes["land"])
    yield from (Polygon(lake, "shallows", _COAST) for lake in shapes["lakes"])


@lru_cache(maxsize=4)
def ground(drawn: DrawnLand, size: Point) -> Ornament:
    sheet = Polygon(corners((0, 0, *size)), "sea")
    return Ornament("terrain", _DEPTH, (Group((sheet, *_shapes(drawn)), clip=sheet),))
