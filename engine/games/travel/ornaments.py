"""Decoration with no part in play: pictures where the maker puts them, and a world map's lines."""

from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from engine.board import themes
from engine.board.compass import compass_rose
from engine.board.hexes import Point
from engine.board.model import MAX_MM, Map
from engine.board.shapes import Line, Pen, Shape, Symbol, Text, moved
from engine.core.fields import Field
from engine.geo import table
from engine.plugin.game import Ornament, RecordList

if TYPE_CHECKING:
    from engine.geo.earth import Earth

ROSE = "compass-rose"
_THEMES_COLOR = "travel.ornament"
_USUAL_COLOR = themes.palette().value(_THEMES_COLOR)
_FIELDS = (
    Field("symbol", "Symbol", "text", ROSE),
    Field("x_mm", "From the left", "number", 40.0, -MAX_MM, MAX_MM, unit="mm"),
    Field("y_mm", "From the top", "number", 40.0, -MAX_MM, MAX_MM, unit="mm"),
    Field("size_mm", "Size", "number", 40.0, low=1, high=1000, unit="mm"),
    Field("color", "Colour", "color", _USUAL_COLOR),
)
ORNAMENTS = RecordList("ornaments", "Ornaments", "ornament", _FIELDS)
_BENEATH_LINES = 60
_GRID, _CIRCLE = Pen("travel.meridian", 0.15), Pen("travel.tropic", 0.2, (10, 8))
_CIRCLES = {"Tropic of Cancer": 23.44, "Equator": 0.0, "Tropic of Capricorn": -23.44}


@lru_cache(maxsize=512)
def _picture(symbol: str, x: float, y: float, size: float, color: str) -> Ornament:
    color = _THEMES_COLOR if color == _USUAL_COLOR else color
    shapes = compass_rose(color, "trim") if symbol == ROSE else [Symbol(symbol, (0, 0), 1, color)]
    placed = tuple(moved(shape, (x, y), size) for shape in shapes)
    return Ornament("labels", _BENEATH_LINES + 1, placed, is_compass=symbol == ROSE)


@lru_cache(maxsize=4)
def _graticule(earth: "Earth", size: Point) -> Ornament:
    """Only for Miller's projection, where its lines are straight."""
    width, height = size
    shapes: list[Shape] = []
    for x, _ in (earth.to_board(0, longitude) for longitude in range(-180, 180, 30)):
        if 0 < x < width:
            shapes.append(Line(((x, 0), (x, height)), _GRID))
    for name, latitude in (*_CIRCLES.items(), *(("", north) for north in (-60, -30, 30, 60))):
        if 5 < (y := earth.to_board(latitude, 0)[1]) < height:
            shapes.append(Line(((0, y), (width, y)), _CIRCLE if name else _GRID))
            if name:
                shapes.append(Text(name, (width * 0.105, y - 2.4), 3, "water_ink", "italic"))
    return Ornament("terrain", _BENEATH_LINES, tuple(shapes))


def ornaments(board: Map) -> Iterator[Ornament]:
    if board.table(table.KEY).get("projection") == "miller":
        from engine.geo.earth import earth_of

        yield _graticule(earth_of(board), board.size)
    for record in board.listed(ORNAMENTS.name):
        yield _picture(*(field.of(record.fields) for field in _FIELDS))
