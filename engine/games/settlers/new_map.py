"""A new map: an island that is ready to play."""

import math
from itertools import cycle

from engine.board.grid import SEA, Grid
from engine.board.hexes import Cell, Edge, edge_of
from engine.board.model import Course, Map
from engine.games.settlers.shuffling import shuffled

_TERRAINS = "fpghmfpghmdfpghmfpg"
"""The usual 19, in an order whose every beginning is a fair mix."""
HARBOR_GOODS = ("any", "wood", "any", "brick", "wool", "any", "wheat", "any", "ore")
_MOST_ACROSS = 9
"""Dealing a larger island would keep the window waiting."""


def _island(grid: Grid) -> list[Cell]:
    """A hexagon, stretched if need be, with a rim of sea where there is room for one."""
    lines, length = (grid.width, grid.height) if grid.flat else (grid.height, grid.width)
    deep, long = (min(_MOST_ACROSS, n - 2 if n > 3 else n) for n in (lines, length))
    top, middle = (lines - deep) // 2, (lines - deep) // 2 + deep // 2
    cells = []
    for line in range(top, top + deep):
        cut = abs(line - middle)
        cut = min(cut, (long - 1) - (long - 1 - cut) % 2) if long > 2 else 0
        first = (length - long) // 2 + max(0, cut + middle % 2 - line % 2) // 2
        cells += [(line, n) if grid.flat else (n, line) for n in range(first, first + long - cut)]
    return cells


def _harbor_edges(grid: Grid, island: list[Cell]) -> list[Edge]:
    """Three in ten edges of the coast, evenly spread."""
    middle = sum(complex(*grid.centre(cell)) for cell in island) / len(island)

    def bearing(edge: Edge) -> float:
        x, y = grid.edge_middle(edge)
        return math.atan2(y - middle.imag, x - middle.real)

    shores = (edge_of(c, n) for c in island for n in grid.neighbours(c) if grid.terrain(n) == SEA)
    coast = sorted(shores, key=bearing)
    count = len(coast) * 3 // 10
    return [coast[n * len(coast) // count] for n in range(count)]


def furnished(board: Map) -> Map:
    """A map that starts as sea is left for its maker to paint."""
    grid = board.grid
    if not grid or not grid.is_land((0, 0)):
        return board
    island = _island(grid)
    grid = grid.replaced(grid.terrain((0, 0)), SEA).stamped(dict(zip(island, cycle(_TERRAINS))))
    harbors = (
        Course("harbor", goods, (edge,))
        for edge, goods in zip(_harbor_edges(grid, island), cycle(HARBOR_GOODS))
    )
    return shuffled(board.with_grid(grid).with_items(*harbors), seed=1)
