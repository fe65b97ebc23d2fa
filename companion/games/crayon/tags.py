"""Coloured name tags that point cities out. They are in pixels, to be read at any zoom."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from companion.games.crayon.track_view import TrackView
from engine.board.model import Place
from engine.core.names import shorten

_LONGEST, _HEIGHT, _GAP, _RISE = 24, 20, 16, 26
_SIDES = (0, -1), (1, 0), (-1, 0), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1)


def _spots(centre: QPointF, width: int, room: int) -> Iterator[QRectF]:
    for across, down in _SIDES:
        box = QRectF(0, 0, width, _HEIGHT)
        box.moveCenter(centre + QPointF(across * (_GAP + width / 2), down * _RISE))
        box.moveLeft(min(max(0, box.left()), room - width))
        yield box


def tags_for(view: TrackView, places: Sequence[Place]) -> list[tuple[Place, QRectF]]:
    """Each is above its city, unless only another side is clear of the other tags and cities."""
    centres = [view.to_screen(view.scene.board.position(place)) for place in places]
    taken, tags = [QRectF(at.x() - 6, at.y() - 6, 12, 12) for at in centres], []
    for place, centre in zip(places, centres, strict=True):
        width = view.fontMetrics().horizontalAdvance(shorten(place.name, _LONGEST)) + 12
        spots = list(_spots(centre, width, view.width()))
        free = (spot for spot in spots if not any(map(spot.intersects, taken)))
        taken.append(box := next(free, spots[0]))
        tags.append((place, box))
    return tags


def paint_tag(painter: QPainter, place: Place, box: QRectF, color: str) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(color))
    painter.drawRoundedRect(box, 4, 4)
    painter.setPen(QColor("white"))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, shorten(place.name, _LONGEST))
