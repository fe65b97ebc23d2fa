"""The ground's outlines for one part of a board, and keeping them from one zoom to the next."""

import math
from functools import cached_property
from itertools import product
from weakref import WeakKeyDictionary

from PySide6.QtGui import QPainterPath

from engine.board.contours import CellBits, Mask, TerrainWindow
from engine.board.grid import NO_CELL, NOT_LAND, SEA, Grid
from engine.board.hexes import Point
from engine.board.shapes import Box, grown
from engine.render.coast import Coast
from engine.render.outline import dashes

_NATURAL, _LEAST_LAND, _FLOOD = (-1.3, 2.3), (-2.3, -1.2), (-0.8, 1.2)
"""How far outside the edges of its cells each kind of coast lies, in tenths of a cell."""
_SIDE_CELLS = 32
_MOST_KEPT = 200
_WORTH_KEEPING_CELLS = 150
"""A smaller box is traced sooner than the patches under it are painted."""


class Patch:
    """Its outlines are true within `box`, and must be clipped to that."""

    def __init__(self, grid: Grid, box: Box) -> None:
        self.box, self.window = box, (window := TerrainWindow(grid, box))
        self._near, self._unit = grown(box, 1.1 * grid.size_mm), grid.size_mm / 10
        self._land = window.mask(window.letters - set(NOT_LAND))
        self._shores: dict[bool, Coast] = {}
        self._zones = WeakKeyDictionary[CellBits, list[QPainterPath]]()

    def _coast(self, mask: Mask, reach: tuple[float, float]) -> Coast:
        return Coast(self.window.outlines(mask), self._near, self._unit, reach)

    def shore(self, beside_earth: bool) -> Coast:
        """Beside the Earth's land it only mends that. Alone, it takes no cell for land beyond."""
        if beside_earth not in self._shores:
            self._shores[beside_earth] = (
                self._coast(self._land, _LEAST_LAND)
                if beside_earth
                else self._coast(self.window.mask(self.window.letters - {SEA}), _NATURAL)
            )
        return self._shores[beside_earth]

    def flooded(self, dry: CellBits, cell_pixels: float) -> list[list[Point]]:
        """Round the sea that the maker has put where the Earth has land."""
        pairs = zip(self.window.mask(SEA), self.window.mask_of(dry), strict=True)
        mask = [sea & land for sea, land in pairs]
        return self._coast(mask, _FLOOD).rings(cell_pixels) if any(mask) else []

    @cached_property
    def frontier(self) -> list[QPainterPath]:
        """Between the board's own land and the land beyond."""
        if NO_CELL not in self.window.letters:
            return []
        return dashes(self.window.outlines(self.window.mask(NO_CELL), self._land), self._near)

    def zone_border(self, cells: CellBits) -> list[QPainterPath]:
        if cells not in self._zones:
            own = self.window.mask_of(cells)
            mask = [bits & land for bits, land in zip(own, self._land, strict=True)]
            self._zones[cells] = dashes(self.window.outlines(mask, self._land), self._near)
        return self._zones[cells]


class KeptPatches:
    """Squares that tile a board. Qt's paths cannot be shared, so each view has its own."""

    def __init__(self) -> None:
        self._grid: Grid | None = None
        self._patches: dict[tuple[int, int], Patch] = {}

    def _follow(self, grid: Grid) -> None:
        if grid is not self._grid:
            self._grid = grid
            self._patches = {k: p for k, p in self._patches.items() if p.window.is_also_of(grid)}

    def covering(self, grid: Grid, box: Box) -> list[Patch]:
        """None at all where tracing `box` alone is quicker, as under a brush."""
        side = _SIDE_CELLS * grid.size_mm
        cells = (box[2] - box[0]) * (box[3] - box[1]) / grid.size_mm**2
        if cells < _WORTH_KEEPING_CELLS:
            return []
        self._follow(grid)
        spans = (range(int(box[n] / side), math.ceil(box[n + 2] / side)) for n in (0, 1))
        keys = [(x, y) for x, y in product(*spans)]
        missing = [key for key in keys if key not in self._patches]
        if missing and cells < _SIDE_CELLS**2:
            return []
        if missing and len(self._patches) > _MOST_KEPT:
            self._patches = {key: self._patches[key] for key in keys if key not in missing}
        for x, y in missing:
            self._patches[x, y] = Patch(grid, (x * side, y * side, (x + 1) * side, (y + 1) * side))
        return [self._patches[key] for key in keys]
