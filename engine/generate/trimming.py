"""Large hexes of open sea would only cost paper and ink."""

from engine.board.grid import NO_CELL, SEA
from engine.board.model import Map
from engine.editing.resize import Margins, resize


def trimmed(board: Map, rim: int) -> Map:
    """With no more than `rim` cells of sea around the land, and no empty rows beyond one."""
    grid = board.grid
    assert grid
    near = {
        other for cell in filter(grid.is_land, grid.cells()) for other in grid.within(rim, cell)
    }
    near |= set(board.details)
    grid = grid.painted(
        (c for c in grid.cells() if c not in near and grid.terrain(c) == SEA), NO_CELL
    )
    columns, rows = zip(*filter(grid.holds, near), strict=True)
    top = min(rows) - min(rows) % 2  # an odd number would swap which rows are indented
    right, bottom = max(columns) + 1 - grid.width, max(rows) + 1 - grid.height
    return resize(board.with_grid(grid), Margins(-min(columns), -top, right, bottom), NO_CELL)
