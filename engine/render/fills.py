"""Filling an outline with a gradient or a pattern. Both stay vectors in a PDF and an SVG."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QGradient,
    QLinearGradient,
    QPaintEngine,
    QPainter,
    QPainterPath,
    QPen,
    QRadialGradient,
    QTransform,
)

from engine.board.shapes import Gradient, Pattern
from engine.render.theme import Theme

_CLOSEST_LINES_PIXELS = 2.0


def clip_to(painter: QPainter, area: QPainterPath) -> None:
    """Within any clip so far. In an SVG, Qt would round two clips to whole millimetres."""
    if painter.paintEngine().type() == QPaintEngine.Type.SVG and painter.hasClipping():
        painter.setClipPath(area & painter.clipPath())
    else:
        painter.setClipPath(area, Qt.ClipOperation.IntersectClip)


def fill_gradient(painter: QPainter, theme: Theme, area: QPainterPath, fill: Gradient) -> None:
    box = area.boundingRect()
    centre = box.center()
    made: QGradient
    if fill.is_radial:
        made = QRadialGradient(centre, max(box.width(), box.height()) / 2)
    else:
        cos, sin = math.cos(math.radians(fill.angle)), math.sin(math.radians(fill.angle))
        half = QPointF(cos, sin) * (abs(cos) * box.width() + abs(sin) * box.height()) / 2
        made = QLinearGradient(centre - half, centre + half)
    for index, color in enumerate(fill.colors):
        made.setColorAt(index / (len(fill.colors) - 1), theme.color(color))
    painter.fillPath(area, made)


def _lines(box: QRectF, pitch: float, angle: float, is_staggered: bool) -> QPainterPath:
    """At whole pitches from the origin, so that neighbouring areas share them."""
    turn = QTransform().rotate(angle)
    level = turn.inverted()[0].mapRect(box)
    left = math.floor(level.left() / pitch) * pitch
    lines = QPainterPath()
    for row in range(math.floor(level.top() / pitch), math.ceil(level.bottom() / pitch) + 1):
        lines.moveTo(left - (pitch / 2 if is_staggered and row % 2 else 0), row * pitch)
        lines.lineTo(level.right() + pitch, row * pitch)
    return turn.map(lines)


def fill_pattern(
    painter: QPainter, theme: Theme, area: QPainterPath, fill: Pattern, pixels_per_mm: float | None
) -> None:
    if fill.ground:
        painter.fillPath(area, theme.color(fill.ground))
    if pixels_per_mm and fill.pitch * pixels_per_mm < _CLOSEST_LINES_PIXELS:
        return
    pen = QPen(theme.color(fill.color), fill.width, c=Qt.PenCapStyle.RoundCap)
    if fill.kind == "dots":
        pen.setDashPattern([0.001, fill.pitch / fill.width - 0.001])
    painter.save()
    clip_to(painter, area)
    for angle in (fill.angle, fill.angle + 90) if fill.kind == "cross" else (fill.angle,):
        painter.strokePath(_lines(area.boundingRect(), fill.pitch, angle, fill.kind == "dots"), pen)
    painter.restore()
