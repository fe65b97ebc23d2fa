"""A place as the values of one row, and back."""

from dataclasses import replace
from typing import Any

from engine.board.grid import MAX_CELLS
from engine.board.model import MAX_MM, Map, Place
from engine.core import fields, names
from engine.core.fields import Field, FieldError, Values
from engine.formats.tables.columns import Layout
from engine.plugin.registry import game_named

# The keys start with @, so that they cannot meet those of a game or a maker.
NAME = Field("@name", "Name", "text")
COLUMN, ROW = (
    Field(f"@{name.lower()}", name, "whole", 0, -MAX_CELLS, MAX_CELLS) for name in ("Column", "Row")
)
X, Y, LABEL_X, LABEL_Y = (
    Field(f"@{name.lower()}", name, "number", 0, -MAX_MM, MAX_MM, unit="mm")
    for name in ("X", "Y", "Label X", "Label Y")
)
CELL = Field("@cell", "Cell", "cells", ())
"""Column and row in one, which is read but not written."""
CORNER = Field("@corner", "Corner", "cells", ())
KIND = "@kind"


def place_values(place: Place) -> Values:
    values: dict[str, Any] = {NAME.key: place.name, KIND: place.kind}
    pairs = ((COLUMN, ROW, place.at), (X, Y, place.xy), (LABEL_X, LABEL_Y, place.label_offset))
    for first, second, pair in pairs:
        if pair:
            values[first.key], values[second.key] = pair
    if place.corner:
        values[CORNER.key] = list(place.corner)
    return {**values, **place.fields}


def place_layout(board: Map, reading: bool = False) -> Layout:
    game = game_named(board.game)
    shown = [NAME, Field(KIND, "Kind", "text", "")]
    if not game.has_grid:
        shown += [X, Y]
    elif not all(kind.on_corner for kind in game.places):
        shown += [COLUMN, ROW, CELL] if reading else [COLUMN, ROW]
    if any(kind.on_corner for kind in game.places):
        shown.append(CORNER)
    # What one kind requires another may lack, so that is checked once the kind is known.
    shown += {
        field.key: field if field.default is not None else replace(field, default=())
        for kind in game.places
        for field in kind.fields
    }.values()
    if reading or any(place.label_offset for place in board.places):
        shown += [LABEL_X, LABEL_Y]
    return Layout(tuple(shown), [place_values(place) for place in board.places])


def _pair(values: Values, first: Field, second: Field) -> Any:
    for field, other in ((first, second), (second, first)):
        if field.key not in values and other.key in values:
            raise FieldError(field.key, f"{other.label} is given but not {field.label}. Add it.")
    return (values[first.key], values[second.key]) if first.key in values else None


def _position(board: Map, values: Values, on_corner: bool, old: Place | None) -> dict[str, Any]:
    grid = board.grid
    if not game_named(board.game).has_grid:
        if not (point := _pair(values, X, Y)):
            raise FieldError(X.key, "the place has no position. Give its X and Y in millimetres.")
        return {"xy": point}
    if grid is None:
        raise FieldError(NAME.key, "the map has no grid to put it on. Add one first.")
    if on_corner:
        cells = sorted(values.get(CORNER.key, ()))
        if len(cells) != 3 or any(grid.distance(cells[n - 1], cells[n]) != 1 for n in range(3)):
            raise FieldError(
                CORNER.key, "Corner must be three cells that touch, each [column, row]."
            )
        return {"corner": tuple(cells)}
    cell = values[CELL.key][0] if CELL.key in values else _pair(values, COLUMN, ROW)
    if not cell:
        raise FieldError(COLUMN.key, "the place has no position. Give its Column and Row.")
    is_inside = 0 <= cell[0] < grid.width and 0 <= cell[1] < grid.height
    if not is_inside and not (old and old.at == cell):
        raise FieldError(
            ROW.key if 0 <= cell[0] < grid.width else COLUMN.key,
            f"{list(cell)} is off the board, whose columns are 0 to {grid.width - 1} and rows 0 "
            f"to {grid.height - 1}. Move the place, or resize the board.",
        )
    return {"at": cell}


def place_from(board: Map, values: Values, old: Place | None) -> Place:
    """Raises `FieldError`. With no kind, it is of the game's first."""
    kinds = game_named(board.game).places
    spellings = {word: kind for kind in kinds for word in (kind.label, kind.name)}
    written = values.get(KIND) or kinds[0].name
    if (word := names.find(written, spellings)) is None:
        advice = names.hint(written, [kind.name for kind in kinds])
        raise FieldError(KIND, f'There is no kind "{names.shorten(written)}". {advice}')
    kind = spellings[word]
    rest = {key: value for key, value in values.items() if key[:1] != "@"}
    for key in rest:
        if names.fold(key) in ("name", "kind", "at", "corner", "xy", "label_offset"):
            raise FieldError(key, f'"{key}" cannot be an extra key of a place. Rename the column.')
    place = Place(
        values[NAME.key],
        kind.name,
        **_position(board, values, kind.on_corner, old),
        label_offset=_pair(values, LABEL_X, LABEL_Y),
        fields=fields.read_values(kind.fields, rest),
    )
    return place if old is None else old if old == place else replace(place, id=old.id)
