"""Qt's paths for the outline of a set of cells."""

import math
from collections.abc import Iterable, Sequence
from itertools import compress

from PySide6.QtGui import QPainterPath

from engine.board.contours import Loop
from engine.board.hexes import Point
from engine.board.shapes import Box, contains

_DASHES_IN_A_STROKE = 10


def closed_path(loops: Iterable[Sequence[Point]], coarse: bool) -> QPainterPath:
    """Through the points if `coarse`, else rounding them."""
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


def pushed(points: list[Point], by: Sequence[float]) -> list[Point]:
    """A clockwise loop with each point moved outward."""
    hypot = math.hypot
    return [
        (x + (y2 - y1) * (share := far / (hypot(x2 - x1, y2 - y1) or 1)), y - (x2 - x1) * share)
        for (x1, y1), (x, y), (x2, y2), far in zip(
            points[-1:] + points, points, points[1:] + points[:1], by, strict=False
        )
    ]


def dashes(loops: Iterable[Loop], near: Box) -> list[QPainterPath]:
    """One for each edge that faces what was asked for, so two neighbours draw the same line."""
    paths, count = list[QPainterPath](), 0
    for points, faces in loops:
        for index in compress(range(len(points)), faces):
            if not contains(near, points[index]):
                continue
            if count % _DASHES_IN_A_STROKE == 0:
                paths.append(QPainterPath())
            (x1, y1), (x, y), (x2, y2) = (points[(index + n) % len(points)] for n in (-1, 0, 1))
            paths[-1].moveTo(0.62 * x + 0.35 * x1 + 0.03 * x2, 0.62 * y + 0.35 * y1 + 0.03 * y2)
            bend = 0.83 * x + 0.085 * (x1 + x2), 0.83 * y + 0.085 * (y1 + y2)
            end = 0.62 * x + 0.35 * x2 + 0.03 * x1, 0.62 * y + 0.35 * y2 + 0.03 * y1
            paths[-1].quadTo(*bend, *end)
            count += 1
    return paths
