"""Faults within one hex."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Literal

from engine.board.hexes import Cell
from engine.board.model import Item, Map
from engine.board.problems import Fix, Problem
from engine.core import names
from engine.games.rails18xx.laying.upgrades import upgrades_of
from engine.games.rails18xx.lists import HEX_COLORS
from engine.games.rails18xx.position import cell_name, position_of
from engine.games.rails18xx.tiles import supply


def at_hex(
    board: Map,
    cell: Cell,
    code: str,
    message: str,
    fix: Fix | None = None,
    severity: Literal["error", "warning"] = "error",
) -> Problem:
    """`{hex}` at the start of the message stands for the hex, by name and by cell."""
    detail, spot = board.details.get(cell), board.grid.centre(cell) if board.grid else None
    message = message.replace("{hex}", f"Hex {cell_name(board, cell)} {list(cell)}", 1)
    return Problem(code, severity, message, (cell,), spot, detail.id if detail else None, fix)


def setting(label: str, item: Item, **values: object) -> Fix:
    """A value of None takes the key away."""
    fields = {key: v for key, v in {**item.fields, **values}.items() if v is not None}
    return Fix(label, partial(_with, item=replace(item, fields=fields)))


def _with(board: Map, item: Item) -> Map:
    return board.with_items(item)


def notation(board: Map) -> Iterator[Problem]:
    position = position_of(board)
    for cell, message in position.faults.items():
        yield at_hex(board, cell, "track-notation", message)
    for cell, held in position.hexes.items():
        for sentence in held.track.unsupported:
            message = f"{{hex}}: {sentence}, so routes there may be wrong. Take it out."
            yield at_hex(board, cell, "track-unsupported", message, severity="warning")


def colors(board: Map) -> Iterator[Problem]:
    for cell, held in position_of(board).hexes.items():
        if held.color not in HEX_COLORS:
            meant = names.nearest(held.color, HEX_COLORS)
            yield at_hex(
                board,
                cell,
                "unknown-color",
                f'{{hex}} has the colour "{names.shorten(held.color)}", which is none that a hex '
                f"can have. {names.hint(held.color, HEX_COLORS)}",
                setting(f"Make it {meant}", board.details[cell], color=meant) if meant else None,
            )


def tokens(board: Map) -> Iterator[Problem]:
    position = position_of(board)
    for cell, detail in board.details.items():
        track, given = position.at(cell).track, detail.fields.get("tokens", ())
        slots = [track.nodes[city].slots for city in track.cities]
        fitting = [list(group[:room]) for group, room in zip(given, slots, strict=False)]
        if cell not in position.faults and sum(map(len, fitting)) < sum(map(len, given)):
            number = next(n for n, g in enumerate(given) if len(g) > [*slots[n:], 0][0])
            room = names.counted(slots[number], "slot") if number < len(slots) else "no such city"
            yield at_hex(
                board,
                cell,
                "tokens-beyond-slots",
                f"{{hex}} has {names.counted(len(given[number]), 'token')} for city {number + 1}, "
                f"but {room}. Remove a token, or make room.",
                setting("Remove the extra tokens", detail, tokens=fitting or None),
            )


def unfitted(board: Map) -> Iterator[Problem]:
    """Once for each kind of printed hex. A map with no tiles is a position, and is left alone."""
    tiles, position = supply(board), position_of(board)
    stuck: dict[object, list[Cell]] = {}
    for cell, held in position.hexes.items() if tiles else ():
        is_open = held.color in ("white", "beige", "yellow") and not held.tile
        is_open = is_open and bool(board.grid and board.grid.is_land(cell))
        if is_open and cell not in position.faults and not upgrades_of(held, tiles):
            kind = held.color, held.track.labels, tuple(node.kind for node in held.track.nodes)
            stuck.setdefault(kind, []).append(cell)
    for cells in stuck.values():
        held = position.at(cells[0])
        label = f" with the label {held.track.labels[0]}" if held.track.labels else ""
        message = (
            f"No tile of the supply fits {names.listing([cell_name(board, c) for c in cells])}. "
            f"Add one{label} in the Tiles panel, or make the hex gray if it is to stay as it is."
        )
        problem = at_hex(board, cells[0], "no-tile-fits", message, severity="warning")
        yield replace(problem, cells=tuple(cells))
