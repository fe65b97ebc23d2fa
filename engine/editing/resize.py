"""Changing a board's extent or its hex size."""

from collections import Counter
from dataclasses import dataclass, replace

from engine.board.grid import SEA, Grid
from engine.board.model import Card, Item, Map, Record
from engine.board.shapes import contains, grown
from engine.core.errors import BoardwrightError
from engine.core.names import counted, fold
from engine.editing import edits
from engine.editing.cell_fields import cells_named
from engine.editing.motion import Motion
from engine.editing.records import with_cells_followed
from engine.editing.references import describe, mentions
from engine.plugin.registry import game_named


@dataclass(frozen=True)
class Margins:
    """Cells, or millimetres on a board with no grid, to add on each side. Negative takes away."""

    left: int = 0
    top: int = 0
    right: int = 0
    bottom: int = 0


def _transposed(rows: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(map("".join, zip(*rows, strict=True)))


def _resized_grid(grid: Grid, margins: Margins, fill: str) -> tuple[Grid, Motion]:
    if grid.flat:
        lines = _transposed(grid.rows)
        before, first, after, last = margins.top, margins.left, margins.bottom, margins.right
    else:
        lines = grid.rows
        before, first, after, last = margins.left, margins.top, margins.right, margins.bottom
    length, count = len(lines[0]) + before + after, len(lines) + first + last
    if length < 1 or count < 1:
        raise BoardwrightError("That would leave no cells. Take less away.")
    # An odd number of lines added in front swaps which are indented. The board keeps its shape by
    # moving half a hex along, which takes one more cell in each line.
    odd = first & 1
    edits.refuse_past_limit(length + odd, count)
    result = []
    for index in range(-first, count - first):
        line = lines[index] if 0 <= index < len(lines) else ""
        line = (fill * before + line[max(0, -before) :]).ljust(length, fill)[:length]
        result.append(fill * (odd & index) + line + fill * (odd & ~index))
    rows = _transposed(tuple(result)) if grid.flat else tuple(result)
    origin = (first, before) if grid.flat else (before, first)
    return replace(grid, rows=rows), Motion(grid, grid, grid.centre((0, 0)), grid.centre(origin))


def _cut_to_size(board: Map) -> Map:
    grid, sheet = board.grid, grown((0, 0, *board.size), board.unit * 5)
    outside: list[Item] = [item for item in board.loose if not contains(sheet, item.xy)]
    if grid is None:
        outside += [p for p in board.places if not contains((0, 0, *board.size), board.position(p))]
        return edits.delete(board, outside)
    outside += [p for p in board.places if not any(map(grid.holds, p.corner or [p.at or (0, 0)]))]
    outside += [detail for detail in board.hexes if not grid.holds(detail.at)]
    edges = {e for course in board.edges for e in course.edges if not any(map(grid.holds, e))}
    cells = {cell for zone in board.zones for cell in zone.cells if not grid.holds(cell)}
    board = with_cells_followed(board, lambda cell: cell if grid.holds(cell) else None)
    return edits.delete(edits.erase_zones(edits.erase_edges(board, edges), cells), outside)


def losses(before: Map, after: Map) -> list[str]:
    """What `after` lacks, in words, with the cards that are left naming nothing."""
    remaining = {item.id: item for item in after.items()}
    lost = []
    for item in before.items():
        now = remaining.get(item.id)
        if now is None:
            lost.append(describe(item, before))
        elif isinstance(item, Record):
            declared = game_named(before.game).fields_of(item)
            had, has = (Counter(f for f, _ in cells_named(declared, i.fields)) for i in (item, now))
            for field in had - has:
                what = f"the {field.label.lower()}" if field.type == "cell" else "a cell"
                lost.insert(0, f"{what} of {describe(item)}")
        elif any(
            len(getattr(now, key, ())) < len(getattr(item, key, ())) for key in ("edges", "cells")
        ):
            lost.append(f"part of {describe(item)}")
    gone = {fold(place.name) for place in before.places if not after.place(place.name)}
    named = mentions(after, "places") if gone else ()
    cards = {item.id for item, name in named if isinstance(item, Card) and fold(name) in gone}
    if cards:
        lost.insert(min(len(gone), 3), f"a place named on {counted(len(cards), 'card')}")
    return lost


def resize(board: Map, margins: Margins, fill: str = SEA) -> Map:
    """Grow or shrink on any side. What no longer fits is removed; `losses` names it."""
    if board.grid:
        grid, motion = _resized_grid(board.grid, margins, fill)
        return _cut_to_size(motion.everything_on(board).with_grid(grid))
    width, height = board.size
    sheet = (width + margins.left + margins.right, height + margins.top + margins.bottom)
    if not all(10 <= side <= 100_000 for side in sheet):
        raise BoardwrightError("A board must be between 1 cm and 100 m on each side.")
    motion = Motion(None, None, (0, 0), (margins.left, margins.top))
    return _cut_to_size(replace(motion.everything_on(board), sheet=sheet))


def with_hex_size(board: Map, size_mm: float) -> Map:
    """Print the same board larger or smaller. Labels, bends and the picture keep their places."""
    assert board.grid
    grid = replace(board.grid, size_mm=size_mm)
    motion = Motion(board.grid, grid, board.grid.centre((0, 0)), grid.centre((0, 0)))
    return motion.everything_on(board).with_grid(grid)
