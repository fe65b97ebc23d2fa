"""The keys of a map's `[look]`: its theme, and where its title, legend and compass stand."""

from collections.abc import Callable
from typing import Any

from engine.board import themes
from engine.board.hexes import Point
from engine.board.model import MAX_MM, Map, rounded
from engine.core import fields
from engine.core.fields import Field

KEY = "look"
THEME = Field("theme", "Look", "choice", themes.USUAL, choices=themes.NAMES)
ON_BOARD = Field("on_board", "Title and legend on the board", "flag", True)
COMPASS = Field("compass", "Compass", "flag", True)
FRAME = Field("frame", "Frame", "flag", True)
FLAGS = (ON_BOARD, COMPASS, FRAME)
COLUMNS = Field("legend_columns", "Columns of the legend", "whole", 0, high=12, unset="To fit")
_SPOTS = {f"{piece}_xy": piece for piece in ("title", "legend", "compass")}


def read_look(raw: object) -> dict[str, Any]:
    values = fields.read_values(
        (THEME, *FLAGS, COLUMNS), fields.table(KEY, raw, _SPOTS.keys()), KEY
    )
    for key in _SPOTS.keys() & values.keys():
        spot = fields.items(key, values[key])
        if len(spot) != 2:
            raise fields.wrong(key, "two numbers, as in [120, 45]", spot)
        values[key] = tuple(fields.number(key, each, -MAX_MM, MAX_MM) for each in spot)
    return values


def theme_name(board: Map) -> str:
    return str(THEME.of(board.table(KEY)))


def with_look(board: Map, **changes: object) -> Map:
    return board.with_table(KEY, {**board.table(KEY), **changes})


def pinned(board: Map) -> dict[str, Point]:
    """The middle of each piece that the maker has dragged."""
    return {piece: spot for key, piece in _SPOTS.items() if (spot := board.table(KEY).get(key))}


def with_pinned(board: Map, piece: str, spot: Point) -> Map:
    return with_look(board, **{f"{piece}_xy": rounded(spot)})


def with_pins_moved(board: Map, move: Callable[[Point], Point]) -> Map:
    for piece, spot in pinned(board).items():
        board = with_pinned(board, piece, move(spot))
    return board


def unpinned(board: Map) -> Map:
    kept = board.table(KEY).items()
    return board.with_table(KEY, {k: v for k, v in kept if k not in (*_SPOTS, COLUMNS.key)})
