"""A heat map over the board."""

from itertools import pairwise

from PySide6.QtCore import QLineF, QObject, Qt, QTimer, SignalInstance
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QTransform

from editor.overlay import Overlay
from engine.render.heat import HEAT, Used, by_level, line_width

_PAUSE_MS = 150


class HeatMap:
    """`repaint` is emitted when the view has come to rest, and the lines can be drawn sharp."""

    def __init__(self, parent: QObject, repaint: SignalInstance) -> None:
        self._moving = QTimer(parent, singleShot=True, interval=_PAUSE_MS)
        self._moving.timeout.connect(repaint)
        self.show([], 0)

    def show(self, lines: Used, size_mm: float) -> None:
        self._size_mm = size_mm
        self._levels = [
            [QLineF(*one, *other) for points in level for one, other in pairwise(points)]
            for level in by_level(lines)
        ]
        self._image, self._view, self._latest = QImage(), QTransform(), QTransform()

    def _draw(self, painter: QPainter, pixel: float) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for level, (color, lines) in enumerate(zip(HEAT, self._levels, strict=True)):
            width = max(pixel * (1 + level / 2), line_width(level, self._size_mm))
            painter.setPen(QPen(QColor(color), width, c=Qt.PenCapStyle.RoundCap))
            painter.drawLines(lines)

    def paint(self, overlay: Overlay) -> None:
        """Thousands of wide lines take more than a frame, so they are kept as a picture."""
        if not any(self._levels):
            return
        painter, view = overlay.painter, overlay.painter.transform()
        if view != self._latest:
            self._latest = view
            self._moving.start()
        device, ratio = painter.device(), painter.device().devicePixelRatioF()
        size = round(device.width() * ratio), round(device.height() * ratio)
        is_stale = view != self._view or size != (self._image.width(), self._image.height())
        if self._image.isNull() or (is_stale and not self._moving.isActive()):
            self._image, self._view = QImage(*size, QImage.Format.Format_ARGB32_Premultiplied), view
            self._image.setDevicePixelRatio(ratio)
            self._image.fill(0)
            with QPainter(self._image) as own:
                own.setTransform(view)
                self._draw(own, overlay.pixel)
        painter.save()
        painter.setOpacity(0.85)
        painter.setTransform(self._view.inverted()[0] * view)
        painter.drawImage(0, 0, self._image)
        painter.restore()
