"""Painting an ornament, which a deck repeats on every card and so must be quick and small."""

import threading
from dataclasses import replace
from functools import lru_cache
from itertools import groupby

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainterPath

from engine.board.shapes import Area, Box, Circle, Line, Pen, middle, moved, scaled_pen
from engine.components.ornaments import GROUND, ORNAMENTS, PATTERNS
from engine.render.brush import Brush, outline_path, rect
from engine.render.theme import Theme

_STEPS_PER_MM = 90
_EDGE = Pen("", 1)
"""Qt writes a shape's own short figures into a PDF only if it has an opaque outline."""


def _in_whole_steps(shape: Area | Line) -> QPainterPath:
    """A PDF spells out every digit, and makes cubic curves by taking thirds of these."""
    large = moved(shape, (0, 0), _STEPS_PER_MM)
    assert isinstance(large, Area | Line)
    if not isinstance(large, Circle):
        points = tuple((3.0 * round(x / 3), 3.0 * round(y / 3)) for x, y in large.points)
        return outline_path(replace(large, points=points))
    path = outline_path(large)
    for index in range(path.elementCount()):
        element = path.elementAt(index)
        path.setElementPositionAt(index, round(element.x), round(element.y))
    return path


@lru_cache(maxsize=256)
def _paths(
    name: str, width: float, height: float, thread: int
) -> list[tuple[str, Pen, QPainterPath]]:
    """One for each run of like shapes. Qt changes a path as it paints, so threads share none."""
    paths = []
    shapes = ORNAMENTS[name](width / 2, height / 2)
    for (fill, pen), run in groupby(shapes, lambda shape: (getattr(shape, "fill", ""), shape.pen)):
        path = QPainterPath()
        for shape in run:
            path.addPath(_in_whole_steps(shape))
        paths.append((fill, scaled_pen(pen, _STEPS_PER_MM) if pen else _EDGE, path))
    return paths


@lru_cache(maxsize=256)
def _opaque(theme: Theme, ink: str, paper: str) -> str:
    top, under = theme.color(ink), theme.color(paper)
    pairs = (top.red(), under.red()), (top.green(), under.green()), (top.blue(), under.blue())
    return "#" + bytes(round(b + (a - b) * top.alphaF()) for a, b in pairs).hex()


def engrave(brush: Brush, name: str, box: Box, ink: str, fill: str, paper: str) -> None:
    """A translucent ink is mixed with the `fill`, or with the `paper` if there is none."""
    painter, theme = brush.painter, brush.theme
    if name in PATTERNS and not theme.washes:
        return
    fill = fill if theme.washes else fill and "white"
    ink = _opaque(theme, ink, fill or paper)
    painter.save()
    if name in PATTERNS:
        painter.setClipRect(rect(box), Qt.ClipOperation.IntersectClip)
        if fill:
            painter.fillRect(rect(box), theme.color(fill))
    painter.translate(*middle(box[:2], box[2:]))
    painter.scale(1 / _STEPS_PER_MM, 1 / _STEPS_PER_MM)
    size = round(box[2] - box[0], 2), round(box[3] - box[1], 2)
    for role, pen, path in _paths(name, *size, threading.get_ident()):
        color = role and (fill if role == GROUND else ink)
        painter.setPen(brush.pen(Pen(ink, pen.width)))
        painter.setBrush(theme.color(color) if color else Qt.BrushStyle.NoBrush)
        painter.drawPath(path)
    painter.restore()
