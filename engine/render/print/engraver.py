"""Painting an ornament, which a deck repeats on every card and so must be quick and small."""

import math
import threading
from functools import lru_cache
from itertools import groupby

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QImage, QPaintEngine, QPainter, QPainterPath

from engine.board.hexes import Point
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
        return outline_path(large._replace(points=points))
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


@lru_cache(maxsize=8)
def _pixels(name: str, size: Point, ink: str, fill: str, theme: Theme, scale: float) -> QImage:
    """Qt takes far longer over one large path than over its parts, so these go one by one."""
    width, height = (math.ceil(side * scale) for side in size)
    image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        painter.translate(width / 2, height / 2)
        painter.scale(scale, scale)
        brush = Brush(painter, theme, scale)
        for shape in ORNAMENTS[name](size[0] / 2, size[1] / 2):
            role = getattr(shape, "fill", "")
            if role:
                painter.fillPath(outline_path(shape), theme.color((role == GROUND and fill) or ink))
            if shape.pen:
                brush.stroke(outline_path(shape), Pen(ink, shape.pen.width))
    return image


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
    size = round(box[2] - box[0], 2), round(box[3] - box[1], 2)
    if name in PATTERNS and painter.paintEngine().type() == QPaintEngine.Type.Raster:
        view = painter.deviceTransform()
        scale = round(math.hypot(view.m11(), view.m12()), 3)
        image = _pixels(name, size, ink, fill, theme, scale)
        painter.scale(1 / scale, 1 / scale)
        painter.drawImage(QPointF(-image.width() / 2, -image.height() / 2), image)
        painter.restore()
        return
    painter.scale(1 / _STEPS_PER_MM, 1 / _STEPS_PER_MM)
    for role, pen, path in _paths(name, *size, threading.get_ident()):
        color = role and (fill if role == GROUND else ink)
        painter.setPen(brush.pen(Pen(ink, pen.width)))
        painter.setBrush(theme.color(color) if color else Qt.BrushStyle.NoBrush)
        painter.drawPath(path)
    painter.restore()
