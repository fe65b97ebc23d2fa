"""Room for the settlements of the set-up, and what they would yield."""

from collections.abc import Collection, Iterator

from engine.board.grid import Grid
from engine.board.hexes import Node
from engine.board.model import Map
from engine.core.fields import Field
from engine.games.settlers.yields import corner_yields

PLAYERS = Field("players", "Players it is made for", "whole", 4, low=1, high=8)


def players_of(board: Map) -> int:
    return int(PLAYERS.of(board.table("rules")))


def _river_corners(board: Map, grid: Grid) -> set[Node]:
    rivers = (edge for course in board.edges if course.kind == "river" for edge in course.edges)
    return {node for edge in rivers for node in grid.edge_ends(edge)}


def starting_corners(board: Map) -> Iterator[Node]:
    """Corners of land that no river touches."""
    if not (grid := board.grid):
        return
    passed = _river_corners(board, grid)
    for cell in filter(grid.is_land, grid.cells()):
        yield from (node for node in grid.corner_nodes(cell) if node not in passed)
        passed.update(grid.corner_nodes(cell))


def _blocked_by(grid: Grid, corner: Node) -> set[Node]:
    return {corner, *(end for _, end in grid.edges_from(corner))}


def most_settlements(grid: Grid, corners: Collection[Node]) -> int:
    """Under the distance rule. Corners alternate like a chessboard, so König's theorem holds."""
    if not corners:
        return 0
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import maximum_bipartite_matching

    beside = [[int(b != a and b in _blocked_by(grid, a)) for b in corners] for a in corners]
    # Every corner is a row and a column, which matches each pair twice.
    matched = int((maximum_bipartite_matching(csr_array(beside)) >= 0).sum())
    return len(corners) - matched // 2


def crowding_settlements(grid: Grid, corners: Collection[Node]) -> list[Node]:
    """Few settlements that leave no corner free: each blocks as many as it can."""
    free, taken = set(corners), []
    while free:
        taken.append(max(sorted(free), key=lambda node: len(_blocked_by(grid, node) & free)))
        free -= _blocked_by(grid, taken[-1])
    return taken


def seat_yields(board: Map) -> list[int]:
    """What each seat starts with, if all take the richest legal corner in their turn."""
    if not (grid := board.grid):
        return []
    yields, seats = board.derived(corner_yields), range(players_of(board))
    blocked, totals = _river_corners(board, grid), [0 for _ in seats]
    best_first = iter(sorted(yields, key=lambda node: (-yields[node], node)))
    for seat in (*seats, *reversed(seats)):
        if corner := next((node for node in best_first if node not in blocked), None):
            totals[seat] += yields[corner]
            blocked |= _blocked_by(grid, corner)
    return totals
