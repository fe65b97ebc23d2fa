"""Faults between hexes: borders that stop, track that leads nowhere, places cut off."""

from collections import deque
from collections.abc import Iterator
from functools import partial

from engine.board import chains
from engine.board.grid import NO_CELL, Grid
from engine.board.hexes import Cell, Node, edge_of
from engine.board.model import Map
from engine.board.problems import Fix, Problem
from engine.core import names
from engine.editing import edits
from engine.games.rails18xx.checks.hexes import at_hex, setting
from engine.games.rails18xx.position import cell_name, position_of
from engine.games.rails18xx.track_edits import without_sides

_BRIDGEABLE_EDGES = 3
"""A border that stops further than this from an end has no obvious fix."""
_MOST_FIXES = 50


def _is_hex(board: Map, grid: Grid, cell: Cell) -> bool:
    """Land, sea with something printed on it, or track that stands bare beside the board."""
    if detail := board.details.get(cell):
        return grid.terrain(cell) != NO_CELL or bool(detail.fields.get("bare"))
    return grid.is_land(cell)


def open_borders(board: Map) -> Iterator[Problem]:
    """A border may end at the board's rim, at the sea, or on another border."""
    grid, borders = board.grid, [course for course in board.edges if course.kind == "border"]
    if not grid:
        return

    def is_inside(corner: Node) -> bool:
        return all(map(grid.is_land, grid.cells_around(corner)))

    def closes(other_ends: set[Node], corner: Node) -> bool:
        return corner in other_ends or not is_inside(corner)

    owners = {edge: course for course in borders for edge in course.edges}
    ends = list(filter(is_inside, chains.loose_ends(grid, owners)))
    for count, end in enumerate(ends):
        edge, behind = next(found for found in grid.edges_from(end) if found[0] in owners)
        cells, fix = grid.cells_around(end), None
        if count < _MOST_FIXES:
            arrived = partial(closes, set(ends) - {end, behind})
            way = chains.shortest_chain(grid, [end], arrived, _BRIDGEABLE_EDGES)
            if way and owners.keys().isdisjoint(added := grid.edges_along(way)):
                fix = Fix("Close it", partial(edits.add_edges, course=owners[edge], edges=added))
        yield Problem(
            "border-open",
            "error",
            "A border stops inside the board, between "
            f"{names.listing([cell_name(board, cell) for cell in cells])}. Draw it on to the rim, "
            "the sea or another border.",
            cells,
            grid.point(end),
            owners[edge].id,
            fix,
        )


def track_to_nowhere(board: Map) -> Iterator[Problem]:
    grid, position = board.grid, position_of(board)
    for cell, held in position.hexes.items():
        assert grid
        around = grid.sides(cell)
        lost = [side for side in sorted(held.track.exits) if not _is_hex(board, grid, around[side])]
        if lost and grid.terrain(cell) != NO_CELL:
            is_sea = all(grid.terrain(around[side]) != NO_CELL for side in lost)
            trimmed = str(without_sides(held.track, lost))
            yield at_hex(
                board,
                cell,
                "track-off-board",
                f"{{hex}} has track that runs {'into the open sea' if is_sea else 'to no hex'}, at "
                f"{'sides' if len(lost) > 1 else 'side'} {names.listing(list(map(str, lost)))}. "
                "Turn the hex, remove that track, or add a hex there.",
                setting("Remove that track", board.details[cell], track=trimmed or None),
            )


def _reached(board: Map, grid: Grid, start: Cell, wanted: set[Cell]) -> set[Cell]:
    """Those of `wanted` that hexes join to `start`, with no impassable edge between."""
    walls, seen, frontier = position_of(board).impassable, {start}, deque([start])
    found = {start}
    while frontier and len(found) < len(wanted):
        cell = frontier.popleft()
        for near in grid.neighbours(cell):
            if near not in seen and _is_hex(board, grid, near) and edge_of(cell, near) not in walls:
                seen.add(near)
                frontier.append(near)
                if near in wanted:
                    found.add(near)
    return found


def unreachable(board: Map) -> Iterator[Problem]:
    """Of stops, and of hexes with a name."""
    grid = board.grid
    if not grid:
        return
    named = {place.at: place for place in board.places if place.at}
    stops = {cell for cell, held in position_of(board).hexes.items() if held.track.nodes}
    waiting = {cell for cell in (*named, *stops) if _is_hex(board, grid, cell)}
    groups = []
    while waiting:
        groups.append(_reached(board, grid, min(waiting), waiting))
        waiting -= groups[-1]
    for group in sorted(groups, key=len, reverse=True)[1:]:
        for cell in sorted(group):
            name = f" ({names.shorten(named[cell].name)})" if cell in named else ""
            message = (
                f"{{hex}}{name} cannot be reached from the rest of the board. Join it by land or "
                "by a printed hex, or open an impassable edge."
            )
            yield at_hex(board, cell, "unreachable", message)
