"""A natural coast round a set of cells. Each stretch depends only on where it is."""

import math
import random
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise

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
        self._loops = [
            pushed(points, [unit * (middle + half * swell(x / unit, y / unit)) for x, y in points])
            for points, _ in loops
        ]
        self._by_steps: dict[int, list[list[list[Point]]]] = {}
        self._areas: dict[int, QPainterPath] = {}
        self._bands: dict[tuple[float, bool], QPainterPath] = {}
        self._stretches: dict[int, list[tuple[QPainterPath, QRectF]]] = {}

    def _ragged(self, points: Sequence[Point], steps: int) -> list[list[Point]]:
        """From each point on to the next. Where it is out of sight, that is left straight."""
        (left, top, right, bottom), ways = self._near, []
        for (x, y), after in zip(points, [*points[1:], points[0]], strict=True):
            if steps == 1 or not (left < x < right and top < y < bottom):
                ways.append([(x, y)])
                continue
            start, crags = complex(x, y), _CRAGS[int((x * 7.3 + y * 13.1) / self._unit) % 61]
            way = complex(*after) - start
            ways.append([((z := start + way * c).real, z.imag) for c in crags[:: _STEPS // steps]])
        return ways

    def _ways(self, cell_pixels: float) -> list[list[list[Point]]]:
        if (steps := _steps(cell_pixels)) not in self._by_steps:
            self._by_steps[steps] = [self._ragged(points, steps) for points in self._loops]
        return self._by_steps[steps]

    def rings(self, cell_pixels: float) -> list[list[Point]]:
        return [list(chain.from_iterable(ways)) for ways in self._ways(cell_pixels)]

    def area(self, cell_pixels: float) -> QPainterPath:
        if (steps := _steps(cell_pixels)) not in self._areas:
            self._areas[steps] = closed_path(self.rings(cell_pixels), coarse=True)
        return self._areas[steps]

    def band(self, reach: float, cell_pixels: float) -> QPainterPath:
        """Filling this is many times quicker than a wide stroke."""
        key = reach, cell_pixels < 45
        if key not in self._bands:
            wider = [pushed(points, [reach] * len(points)) for points in self._loops]
            self._bands[key] = closed_path(wider, coarse=key[1])
            self._bands[key].setFillRule(Qt.FillRule.WindingFill)
        return self._bands[key]

    def _pieces(self, cell_pixels: float) -> Iterator[QPainterPath]:
        for ways in self._ways(cell_pixels):
            for start in range(0, len(ways), _EDGES_IN_A_STROKE):
                own = ways[start : start + _EDGES_IN_A_STROKE]
                if any(contains(self._near, way[0]) for way in own):
                    end = ways[(start + len(own)) % len(ways)][0]
                    path = QPainterPath()
                    path.addPolygon(polygon([*chain.from_iterable(own), end]))
                    yield path

    def stretches(self, within: QRectF, cell_pixels: float) -> list[QPainterPath]:
        """In pieces short enough to be stroked quickly."""
        if (steps := _steps(cell_pixels)) not in self._stretches:
            pieces = self._pieces(cell_pixels)
            self._stretches[steps] = [(path, path.controlPointRect() + _HAIR) for path in pieces]
        return [path for path, extent in self._stretches[steps] if within.intersects(extent)]


def _steps(cell_pixels: float) -> int:
    return next(steps for least, steps in _STEPS_FROM_PIXELS if cell_pixels >= least)
