"""Text along an arc. Its outline is bent as a whole, so that joined scripts stay joined."""

import math
from functools import lru_cache

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainterPath, QPolygonF, QTransform

from engine.board.hexes import Point
from engine.board.shapes import Text
from engine.render import fonts

_FINE = 4
"""Curves are cut into lines at this many times the size, which hides the corners."""


def _bent(x: float, y: float, bend: float) -> Point:
    """In text sizes, from the middle of the line."""
    if not bend:
        return x, y
    radius = 1 / bend - y
    return radius * math.sin(x * bend), 1 / bend - radius * math.cos(x * bend)


@lru_cache(maxsize=256)
def outline(text: str, face: str, bend: float, thread: int) -> QPainterPath:
    """About the origin, at `fonts.EM`. Threads cannot share a path."""
    straight, path, em = QPainterPath(), QPainterPath(), fonts.EM
    straight.addText(-fonts.width(text, em, face) / 2, fonts.BASELINE * em, fonts.font(face), text)
    for ring in straight.toSubpathPolygons(QTransform.fromScale(_FINE, _FINE)):
        points = (_bent(p.x() / _FINE / em, p.y() / _FINE / em, bend) for p in ring.toList())
        path.addPolygon(QPolygonF([QPointF(x * em, y * em) for x, y in points]))
        path.closeSubpath()
    path.setFillRule(Qt.FillRule.WindingFill)
    return path


def spine(text: Text) -> list[Point]:
    """Points on the board along the middle of its letters, about one to a letter."""
    length = max(0.0, fonts.width(fonts.one_line(text.text), 1, text.face) - 1)
    count = max(2, min(40, math.ceil((length + 1) / 1.2)))
    angle = math.radians(text.angle)
    turn = complex(math.cos(angle), math.sin(angle)) * text.size
    along = (length * (index / (count - 1) - 0.5) for index in range(count))
    spots = (complex(*text.centre) + complex(*_bent(x, 0, text.bend)) * turn for x in along)
    return [(spot.real, spot.imag) for spot in spots]
