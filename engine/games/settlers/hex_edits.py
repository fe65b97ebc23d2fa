"""Edits to numbers, locks and harbours. Each takes a map and returns another."""

from collections.abc import Mapping
from dataclasses import replace

from engine.board.hexes import Cell, Edge
from engine.board.model import Course, HexDetail, Map
from engine.core.fields import Field
from engine.editing import edits
from engine.games.settlers import land


def is_locked(board: Map, cell: Cell) -> bool:
    detail = board.details.get(cell)
    return bool(detail and land.LOCKED.of(detail.fields))


def _with_values(board: Map, field: Field, values: Mapping[Cell, int]) -> Map:
    """A default is left out of the file, and so is a hex with nothing left to say."""
    changed = []
    for cell, value in values.items():
        detail = board.details.get(cell) or HexDetail(cell)
        if field.of(detail.fields) != value:
            fields = {**detail.fields, field.key: value}
            if value == field.default:
                del fields[field.key]
            changed.append(replace(detail, fields=fields))
    return board.with_items(*changed).without(d.id for d in changed if not d.fields)


def with_numbers(board: Map, numbers: Mapping[Cell, int]) -> Map:
    """0 takes a number away."""
    return _with_values(board, land.NUMBER, numbers)


def with_lock(board: Map, cell: Cell, locked: bool) -> Map:
    return _with_values(board, land.LOCKED, {cell: locked})


def harbors(board: Map) -> dict[Edge, Course]:
    return {e: course for course in board.edges if course.kind == "harbor" for e in course.edges}


def without_harbor(board: Map, edge: Edge) -> Map:
    return edits.erase_edges(board, [edge], "harbor")


def with_harbor(board: Map, edge: Edge, goods: str) -> Map:
    """It becomes an item of its own, even if the file listed it with others."""
    old = harbors(board).get(edge)
    if old and land.harbor_goods(old.name) == land.harbor_goods(goods):
        return board
    if old and len(old.edges) == 1:
        return board.with_items(replace(old, name=goods))
    return without_harbor(board, edge).with_items(Course("harbor", goods, (edge,)))
