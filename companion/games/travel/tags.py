"""Names over the board, each put where it hides the least."""

from collections.abc import Iterable
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen

from companion.touch_controls import ink_on, paint_fitted

_INK, _WHITE = QColor("#26231f"), QColor("white")
_FLAG_PX, _NAME_PX, _LEGIBLE_PX, _ROW = 15, 13, 16, 26


class Tag(NamedTuple):
    text: str
    spot: QPointF
    box: QRectF
    color: QColor


def _font(pixels: int) -> QFont:
    font = QFont()
    font.setPixelSize(pixels)
    font.setBold(True)
    return font


class Tags:
    def __init__(self, view: QRectF, spots: Iterable[QPointF], buttons: QRectF) -> None:
        self._view, self._buttons = view, buttons
        self._marks = [QRectF(spot.x() - 14, spot.y() - 14, 28, 28) for spot in spots]
        self.placed: list[Tag] = []

    def add_flag(self, text: str, spot: QPointF, radius: float, color: QColor) -> None:
        """On a pole, which grows as far as it must."""
        width = min(220, QFontMetricsF(_font(_FLAG_PX)).horizontalAdvance(text) + 18)
        lefts = [
            min(max(2, spot.x() - shift), self._view.width() - width - 2)
            for shift in (width / 2, 12, width - 12)
        ]
        rises = [y for n in range(6) for y in (-radius - 34 - n * _ROW, radius + 10 + n * _ROW)]
        boxes = [QRectF(left, spot.y() + rise, width, 24) for rise in rises for left in lefts]
        self.placed.append(Tag(text, spot, self._freest(boxes, spot), color))

    def add_name(self, text: str, spot: QPointF, radius: float, printed: QRectF) -> None:
        """If it can, over the name that is `printed` on the board, so that only one shows."""
        width = min(160, QFontMetricsF(_font(_NAME_PX)).horizontalAdvance(text) + 12)
        gap = radius + 5
        corners = (-width / 2, -gap - 20), (gap, -10), (-gap - width, -10), (-width / 2, gap)
        boxes = [QRectF(x, y, width, 20).translated(spot) for x, y in corners]
        if printed.height() >= _LEGIBLE_PX:
            boxes.insert(0, printed.adjusted(-3, 0, 3, 0))
        self.placed.append(Tag(text, spot, self._freest(boxes, spot), _WHITE))

    def _freest(self, boxes: list[QRectF], spot: QPointF) -> QRectF:
        words = [self._buttons, *(tag.box for tag in self.placed)]

        others = [mark for mark in self._marks if not mark.contains(spot)]

        def harm(box: QRectF) -> tuple[bool, int, float]:
            rows_away = abs(box.center().y() - spot.y()) // (2 * _ROW)
            hidden = sum(map(box.intersects, others))
            return not self._view.contains(box), sum(map(box.intersects, words)), hidden + rows_away

        return min(boxes, key=harm)

    def paint(self, painter: QPainter) -> None:
        """The poles first, so that none crosses a name."""
        for _, spot, box, color in self.placed:
            if color != _WHITE:
                painter.setPen(QPen(color, 3))
                painter.drawLine(spot, QPointF(spot.x(), box.center().y()))
        for text, _, box, color in self.placed:
            is_flag = color != _WHITE
            pixels = _FLAG_PX if is_flag else _NAME_PX
            painter.setPen(QPen(_WHITE, 1.5) if is_flag else QPen(_INK, 1))
            painter.setBrush(color)
            painter.drawRoundedRect(box, 7, 7)
            painter.setPen(ink_on(color))
            painter.setFont(_font(pixels))
            inner = box.adjusted(3, 0, -3, 0)
            paint_fitted(painter, inner, text, pixels, Qt.AlignmentFlag.AlignHCenter)
