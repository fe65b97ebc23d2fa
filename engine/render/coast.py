"""A natural coast round a set of cells. Each stretch depends only on where it is."""

import math
import random
from collections.abc import Iterator, Sequence
from itertools import compress, pairwise

from PySide6.QtCore import QMarginsF, QRectF, Qt
from PySide6.QtGui import QPainterPath

from engine.board.contours import Loop
from engine.board.hexes import Point
from engine.board.shapes import Box, contains
from engine.render.brush import polygon
from engine.render.outline import closed_path, pushed

_STEPS = 8
"""From one edge of a cell to the next, at the closest zoom."""
_STEPS_FROM_PIXELS = ((70, 8), (30, 4), (14, 2), (0, 1))
_EDGES_IN_A_STROKE = 8
_HAIR = QMarginsF(0, 0, 1e-6, 1e-6)


def _crags(chance: random.Random) -> list[complex]:
    """A ragged way from 0 to 1."""
    way = [0j, 1 + 0j]
    while len(way) <= _STEPS:
        bent = [
            a + (b - a) * complex(chance.uniform(0.4, 0.6), chance.uniform(-0.22, 0.22))
            for a, b in pairwise(way)
        ]
        way = [*(point for pair in zip(way, bent, strict=False) for point in pair), way[-1]]
    return way[:-1]


_CRAGS = [_crags(random.Random(seed)) for seed in range(61)]


def swell(x: float, y: float) -> float:
    """From -1 to 1, changing over a cell or two. It takes units, of which a cell has ten."""
    slow = math.sin(0.19 * x + 2.1 * math.sin(0.083 * y)) * math.cos(0.17 * y + 0.05 * x)
    return 0.55 * slow + 0.45 * math.sin(0.53 * x - 0.61 * y + 2.6 * math.sin(0.29 * y + 0.37 * x))


class Coast:
    """`reach` is the least and the most that it lies outside the cells' edges, in units."""

    def __init__(
        self, loops: Sequence[Loop], near: Box, unit: float, reach: tuple[float, float]
    ) -> None:
        middle, half = (reach[0] + reach[1]) / 2, (reach[1] - reach[0]) / 2
        self._near, self._unit = near, unit
        self.loops = [
            Loop(
                pushed(
                    points, [unit * (middle + half * swell(x / unit, y / unit)) for x, y in points]
                ),
                faces,
            )
            for points, faces in loops
        ]
        self._areas: dict[int, QPainterPath] = {}
        self._bands: dict[tuple[float, bool], QPainterPath] = {}
        self._stretches: dict[int, list[tuple[QPainterPath, QRectF]]] = {}

    def _ragged(self, points: Sequence[Point], steps: int) -> list[Point]:
        if steps == 1:
            return list(points)
        ragged = []
        for (x, y), after in zip(points, [*points[1:], points[0]], strict=True):
            start, crags = complex(x, y), _CRAGS[int((x * 7.3 + y * 13.1) / self._unit) % 61]
            way = complex(*after) - start
            ragged += [((z := start + way * c).real, z.imag) for c in crags[:: _STEPS // steps]]
        return ragged

    def ragged_loops(self, cell_pixels: float) -> list[Loop]:
        return [Loop(self._ragged(points, _steps(cell_pixels)), []) for points, _ in self.loops]

    def area(self, cell_pixels: float) -> QPainterPath:
        if (steps := _steps(cell_pixels)) not in self._areas:
            loops = self.ragged_loops(cell_pixels)
            self._areas[steps] = closed_path([loop.points for loop in loops], coarse=True)
        return self._areas[steps]

    def band(self, reach: float, cell_pixels: float) -> QPainterPath:
        """Filling this is many times quicker than a wide stroke."""
        key = reach, cell_pixels < 30
        if key not in self._bands:
            wider = [pushed(points, [reach] * len(points)) for points, _ in self.loops]
            self._bands[key] = closed_path(wider, coarse=key[1])
            self._bands[key].setFillRule(Qt.FillRule.WindingFill)
        return self._bands[key]

    def _pieces(self, steps: int) -> Iterator[QPainterPath]:
        for points, _ in self.loops:
            ragged = self._ragged(points, steps)
            ragged.append(ragged[0])
            starts = range(0, len(points), _EDGES_IN_A_STROKE)
            shown = (
                any(contains(self._near, p) for p in points[n : n + _EDGES_IN_A_STROKE + 1])
                for n in starts
            )
            for start in compress(starts, shown):
                path = QPainterPath()
                path.addPolygon(
                    polygon(ragged[start * steps : (start + _EDGES_IN_A_STROKE) * steps + 1])
                )
                yield path

    def stretches(self, within: QRectF, cell_pixels: float) -> list[QPainterPath]:
        """In pieces short enough to be stroked quickly."""
        if (steps := _steps(cell_pixels)) not in self._stretches:
            pieces = self._pieces(steps)
            self._stretches[steps] = [(path, path.controlPointRect() + _HAIR) for path in pieces]
        return [path for path, extent in self._stretches[steps] if within.intersects(extent)]


def _steps(cell_pixels: float) -> int:
    return next(steps for least, steps in _STEPS_FROM_PIXELS if cell_pixels >= least)
