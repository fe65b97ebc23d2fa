"""Qt's paths for the outline of a set of cells. Each is made once, when it is first wanted."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress

from PySide6.QtCore import QMarginsF, QRectF, Qt
from PySide6.QtGui import QPainterPath

from engine.board.contours import Loop
from engine.board.hexes import Point
from engine.board.shapes import Box

Loops = list[Loop]

_EDGES_IN_A_STROKE = 10
_HAIR = QMarginsF(0, 0, 1e-6, 1e-6)
"""A rectangle with no area meets no other."""


def _closed(loops: Iterable[Sequence[Point]], coarse: bool) -> QPainterPath:
    path = QPainterPath()
    line_to, quad_to = path.lineTo, path.quadTo
    for points in loops:
        x, y = points[-1]
        if coarse:
            path.moveTo(x, y)
            for x, y in points:
                line_to(x, y)
            continue
        before_x, before_y = points[-2]
        path.moveTo((before_x + x) / 2, (before_y + y) / 2)
        for next_x, next_y in points:
            quad_to(x, y, (x + next_x) / 2, (y + next_y) / 2)
            x, y = next_x, next_y
    return path


def _widened(loops: Loops, by: float, coarse: bool) -> QPainterPath:
    """The outlines pushed outward. Filling this is many times quicker than a wide stroke."""
    hypot = math.hypot
    pushed = [
        [
            (x + (y2 - y1) * (share := by / hypot(x2 - x1, y2 - y1)), y - (x2 - x1) * share)
            for (x1, y1), (x, y), (x2, y2) in zip(
                points[-1:] + points, points, points[1:] + points[:1], strict=False
            )
        ]
        for points, _ in loops
    ]
    path = _closed(pushed, coarse)
    path.setFillRule(Qt.FillRule.WindingFill)
    return path


def _stretches(loops: Loops, near: Box, dashed: bool) -> Iterator[QPainterPath]:
    """The parts of the outlines that face what was asked for, in pieces short enough to be quick.

    Dashed, each edge has one dash, so that both neighbours of a border draw the very same line.
    """
    left, top, right, bottom = near
    for points, faces in loops:
        path, count, last = None, 0, -1
        for index in compress(range(len(points)), faces):
            x, y = points[index]
            if not (left < x < right and top < y < bottom):
                continue
            (x1, y1), (x2, y2) = points[index - 1], points[index + 1 - len(points)]
            if path is None or index != last + 1 or count == _EDGES_IN_A_STROKE:
                if path is not None:
                    yield path
                path, count = QPainterPath(), 0
            if dashed:
                path.moveTo(0.62 * x + 0.35 * x1 + 0.03 * x2, 0.62 * y + 0.35 * y1 + 0.03 * y2)
                bend = 0.83 * x + 0.085 * (x1 + x2), 0.83 * y + 0.085 * (y1 + y2)
                path.quadTo(
                    *bend, 0.62 * x + 0.35 * x2 + 0.03 * x1, 0.62 * y + 0.35 * y2 + 0.03 * y1
                )
            else:
                if not count:
                    path.moveTo((x1 + x) / 2, (y1 + y) / 2)
                path.quadTo(x, y, (x + x2) / 2, (y + y2) / 2)
            count, last = count + 1, index
        if path is not None:
            yield path


class Outline:
    """Only what lies within `near` is ever stroked."""

    def __init__(self, loops: Loops, near: Box, dashed: bool = False) -> None:
        self._loops, self._near, self._dashed = loops, near, dashed
        self._areas: dict[tuple[bool, float], QPainterPath] = {}
        self._stretches: list[tuple[QPainterPath, QRectF]] | None = None

    def area(self, coarse: bool, wider_by: float = 0) -> QPainterPath:
        if (coarse, wider_by) not in self._areas:
            self._areas[coarse, wider_by] = (
                _widened(self._loops, wider_by, coarse)
                if wider_by
                else _closed([loop.points for loop in self._loops], coarse)
            )
        return self._areas[coarse, wider_by]

    def stretches(self, within: QRectF) -> list[QPainterPath]:
        if self._stretches is None:
            paths = _stretches(self._loops, self._near, self._dashed)
            self._stretches = [(path, path.controlPointRect() + _HAIR) for path in paths]
        return [path for path, extent in self._stretches if within.intersects(extent)]
