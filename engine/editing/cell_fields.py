"""Fields that hold cells or lists of lists: how they are typed, and how their cells move."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from engine.board.hexes import Cell
from engine.board.model import Map
from engine.core import fields, names
from engine.core.fields import Field, FieldError, Values
from engine.plugin.registry import game_named

CELL_TYPES = ("cell", "cells", "cell_lists")
WRITTEN_TYPES = (*CELL_TYPES, "name_lists")
_WORD = re.compile(r"\[?\s*(-?\d{1,7})\s*,\s*(-?\d{1,7})\s*\]?|[^\s,\[\]]+")
_NAME = re.compile(r'\s*(?:"((?:[^"]|"")*)"\s*|([^,;]*))([,;]|$)')


def name_of_cell(board: Map | None, cell: Cell) -> str:
    """As the game's players say it, else as in the file."""
    namer = game_named(board.game).cell_name if board else None
    return namer(board, cell) if board and namer else str(list(cell))


def cell_called(board: Map | None, text: str) -> Cell | None:
    """`text` is a cell's name, or its column and row."""
    found = _WORD.fullmatch(text.strip())
    if found and found[1]:
        return int(found[1]), int(found[2])
    namer = game_named(board.game).cell_name if board else None
    if not (found and board and board.grid and namer and any(map(str.isdigit, text))):
        return None
    wanted = names.fold(text)
    return next((c for c in board.grid.cells() if namer(board, c).casefold() == wanted), None)


def _cells_in(field: Field, text: str, board: Map | None) -> list[Cell]:
    found = []
    for word in _WORD.finditer(text):
        if (cell := cell_called(board, word[0])) is None:
            example = name_of_cell(board, (2, 3))
            raise fields.wrong(field.label, f"on the board, written such as {example}", word[0])
        found.append(cell)
    return found


def read_written(field: Field, text: str, board: Map | None = None) -> Any:
    """Commas part the members of a list, and semicolons the lists. Raises `FieldError`."""
    if field.type == "name_lists":
        lists: list[list[str]] = [[]]
        for quoted, bare, mark in _NAME.findall(fields.text(field.label, text)):
            lists[-1] += filter(None, [(quoted.replace('""', '"') or bare).strip()])
            if mark == ";":
                lists.append([])
        while lists and not lists[-1]:
            lists.pop()
        return lists
    if field.type == "cell_lists":
        return [cells for part in text.split(";") if (cells := _cells_in(field, part, board))]
    cells = _cells_in(field, text.replace(";", ","), board)
    if field.type == "cell" and len(cells) > 1:
        raise FieldError(field.key, f"{field.label} is one cell, not {len(cells)}.")
    return cells if field.type == "cells" else cells[0] if cells else ()


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"' if re.search('[,;"]', name) else name


def written(field: Field, value: Any, board: Map | None = None) -> str:
    if field.type == "name_lists":
        return "; ".join(", ".join(map(_quoted, group)) for group in value)
    groups = _groups(field, value)
    return "; ".join(", ".join(name_of_cell(board, cell) for cell in group) for group in groups)


def _groups(field: Field, value: Any) -> list[list[Cell]]:
    if not value or field.type not in CELL_TYPES:
        return []
    groups = {"cell": [[value]], "cells": [value]}.get(field.type, value)
    return [[(column, row) for column, row in group] for group in groups]


def cells_named(declared: Sequence[Field], values: Values) -> Iterator[tuple[Field, Cell]]:
    for field in declared:
        for group in _groups(field, values.get(field.key)):
            yield from ((field, cell) for cell in group)


def with_cells_moved(
    declared: Sequence[Field], values: Values, goes_to: Callable[[Cell], Cell | None]
) -> Values:
    """A cell that goes to None is dropped. A list that this empties stays, so that it is missed."""
    result = dict(values)
    for field in declared:
        before = _groups(field, values.get(field.key))
        after = [list(filter(None, map(goes_to, group))) for group in before]
        if after == before:
            continue
        if field.type != "cell":
            result[field.key] = after if field.type == "cell_lists" else after[0]
        elif after[0]:
            result[field.key] = after[0][0]
        else:
            del result[field.key]
    return result
