"""The whole board, small, with a frame round what the canvas shows."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import QWidget

from editor.overlay import ACCENT
from widgets.board_view import BoardView


class Minimap(QWidget):
    def __init__(self, view: BoardView) -> None:
        super().__init__()
        self._view, self._scaled, self._scaled_from = view, QPixmap(), (0, QSize())
        self.setMinimumSize(100, 80)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName(self.tr("Minimap"))
        view.view_changed.connect(self.update)
        view.overview_changed.connect(self.update)

    def sizeHint(self) -> QSize:
        return QSize(170, 140)

    def _frame(self) -> tuple[QRectF, float]:
        width, height = self._view.scene.board.size
        scale = min((self.width() - 8) / width, (self.height() - 8) / height)
        frame = QRectF(0, 0, width * scale, height * scale)
        frame.moveCenter(QRectF(self.rect()).center())
        return frame, scale

    def paintEvent(self, event: QPaintEvent) -> None:
        (frame, scale), overview = self._frame(), self._view.overview
        size = (frame.size() * self.devicePixelRatioF()).toSize()
        if not overview.isNull() and self._scaled_from != (overview.cacheKey(), size):
            self._scaled_from = overview.cacheKey(), size
            self._scaled = QPixmap.fromImage(
                overview.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)
            )
        left, top, right, bottom = (value * scale for value in self._view.visible_box())
        with QPainter(self) as painter:
            painter.drawPixmap(frame.toRect(), self._scaled)
            painter.setPen(QPen(QColor(ACCENT), 2))
            painter.drawRect(
                QRectF(left, top, right - left, bottom - top).translated(frame.topLeft()) & frame
            )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        frame, scale = self._frame()
        point = (event.position() - frame.topLeft()) / scale
        self._view.centre_on((point.x(), point.y()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)
