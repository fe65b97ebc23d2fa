"""Editing the lists that a game declares, such as its companies."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from engine.board.hexes import Cell
from engine.board.model import Item, Map, Record
from engine.core import names
from engine.core.errors import BoardwrightError
from engine.core.fields import Field, with_field
from engine.editing.cell_fields import with_cells_moved
from engine.editing.references import known_names, repoint
from engine.plugin.game import RecordList
from engine.plugin.registry import game_named

NAME = "name"


def with_value(board: Map, item: Item, field: Field, value: Any) -> Map:
    """Set a declared field. A record that is renamed is followed by all that name it."""
    if field.refers and field.type == "text" and value:
        value = names.find(value, known_names(board, field.refers)) or value
    if field.default is None and value in (None, "") and isinstance(item, Record):
        raise BoardwrightError(f"{field.label} cannot be left empty.")
    after = board.with_items(replace(item, fields=with_field(item.fields, field, value)))
    if not isinstance(item, Record) or field.key != NAME or not value:
        return after
    others = [r.fields.get(NAME, "") for r in board.listed(item.listed_in) if r.id != item.id]
    if field.default is None and names.find_exactly(value, others):
        raise BoardwrightError(
            f'Another of the {item.listed_in} is called "{names.shorten(value)}". Choose a '
            "different name."
        )
    old = item.fields.get(NAME, "")
    if not old or names.find_exactly(old, others):
        return after
    return repoint(after, item.listed_in, old, value)


def new_record(board: Map, kind: RecordList) -> Record:
    """With just what a row cannot do without."""
    taken = [record.fields.get(NAME, "") for record in board.listed(kind.name)]
    fresh = {"text": names.unused(kind.noun.capitalize(), taken), "flag": False}
    required = (field for field in kind.fields if field.default is None)
    values = {
        field.key: field.choices[0] if field.choices else fresh.get(field.type, int(field.low))
        for field in required
    }
    return Record(kind.name, fields=values)


def with_list(board: Map, key: str, records: Sequence[Record]) -> Map:
    """Records are kept list by list in the game's order, as a file is read."""
    order = [kind.name for kind in game_named(board.game).lists]
    others = [record for record in board.records if record.listed_in != key]
    every = sorted([*others, *records], key=lambda record: order.index(record.listed_in))
    return replace(board, records=tuple(every))


def with_added(board: Map, *records: Record) -> Map:
    for key in dict.fromkeys(record.listed_in for record in records):
        fresh = [record for record in records if record.listed_in == key]
        board = with_list(board, key, [*board.listed(key), *fresh])
    return board


def shifted(board: Map, key: str, rows: Sequence[int], step: int) -> Map:
    """Move some rows up (-1) or down (1), unless one of them is at that end."""
    records = board.listed(key)
    if not all(0 <= row + step < len(records) for row in rows):
        return board
    for row in sorted(rows, reverse=step > 0):
        records[row], records[row + step] = records[row + step], records[row]
    return with_list(board, key, records)


def with_cells_followed(board: Map, goes_to: Callable[[Cell], Cell | None]) -> Map:
    """Every cell that a record names goes where `goes_to` says, or is dropped."""
    game = game_named(board.game)
    moved = ((r, with_cells_moved(game.fields_of(r), r.fields, goes_to)) for r in board.records)
    return board.with_items(*(replace(r, fields=now) for r, now in moved if now != r.fields))
