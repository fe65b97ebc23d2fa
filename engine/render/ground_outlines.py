"""The ground's outlines for one part of a board, and keeping them from one zoom to the next."""

import math
from functools import cached_property
from itertools import product
from weakref import WeakKeyDictionary

from engine.board.contours import CellBits, Mask, TerrainWindow
from engine.board.grid import NO_CELL, NOT_LAND, SEA, Grid
from engine.board.shapes import Box, grown
from engine.render.outline import Outline

_SIDE_CELLS = 32
_MOST_KEPT = 200
_WORTH_KEEPING_CELLS = 150
"""A smaller box is traced sooner than the patches under it are painted."""


class Patch:
    """Its outlines are true within `box`, and must be clipped to that."""

    def __init__(self, grid: Grid, box: Box) -> None:
        self.box, self.window = box, (window := TerrainWindow(grid, box))
        self._near = grown(box, 0.4 * grid.size_mm)
        self._void = window.mask(NO_CELL) if NO_CELL in window.letters else None
        self._land = self._into_void(window.mask(window.letters - set(NOT_LAND)))
        self._tints: dict[str, Outline] = {}
        self._zones = WeakKeyDictionary[CellBits, Outline]()

    def _into_void(self, mask: Mask) -> Mask:
        """Ground runs on under the board's edge, so that no shore is drawn there."""
        return self.window.spread(mask, self._void) if self._void else mask

    @cached_property
    def shore(self) -> Outline | None:
        if SEA not in self.window.letters or not any(self._land):
            return None
        return Outline(self.window.outlines(self._land, self.window.mask(NOT_LAND)), self._near)

    @cached_property
    def void(self) -> Outline | None:
        if not self._void:
            return None
        return Outline(self.window.outlines(self._void, [~bits for bits in self._void]), self._near)

    def terrain(self, letter: str) -> Outline:
        if letter not in self._tints:
            loops = self.window.outlines(self._into_void(self.window.mask(letter)))
            self._tints[letter] = Outline(loops, self._near)
        return self._tints[letter]

    def zone(self, cells: CellBits) -> Outline:
        if cells not in self._zones:
            own = self.window.mask_of(cells)
            mask = [bits & land for bits, land in zip(own, self._land, strict=True)]
            loops = self.window.outlines(self._into_void(mask), self._land)
            self._zones[cells] = Outline(loops, self._near, dashed=True)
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
