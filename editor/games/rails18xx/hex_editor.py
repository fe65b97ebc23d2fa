"""One large hex, on which sides and centres are joined by clicking or dragging."""

import math

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from editor.overlay import ACCENT
from engine.board.hexes import Hexes
from engine.games.rails18xx.drawing import hex_shapes, node_point
from engine.games.rails18xx.position import Hex
from engine.games.rails18xx.track import NODE
from engine.render.brush import Brush
from engine.render.theme import usual_theme
from widgets.controls import ARROWS
from widgets.focus_ring import ring_if_tabbed_to

_SIDE_PX, _HEX_MM, _SCALE = 350, 38.0, 7.2
_REACH_PX = 44


class HexEditor(QWidget):
    joined = Signal(int, int)
    """Two ends of a path."""
    node_touched = Signal(int)

    def __init__(self, flat: bool) -> None:
        super().__init__()
        self.held, self._flat = Hex(), flat
        self.start: int | None = None
        self._pointer: QPointF | None = None
        self.setFixedSize(_SIDE_PX, _SIDE_PX)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName(self.tr("The hex"))
        self.setAccessibleDescription(
            self.tr("Arrows go round its sides and centres; Space picks one.")
        )

    def show_hex(self, held: Hex) -> None:
        self.held, self.start = held, None
        self.update()

    def spot_of(self, end: int) -> QPointF:
        if end >= NODE:
            x, y = node_point(self.held.track, end - NODE, (0, 0), _HEX_MM, self._flat)
        else:
            hexes = Hexes("flat" if self._flat else "pointy", _HEX_MM)
            (x1, y1), (x2, y2) = hexes.centre((0, 0)), hexes.centre(hexes.sides((0, 0))[end])
            x, y = (x2 - x1) * 0.54, (y2 - y1) * 0.54
        return QPointF(x * _SCALE + _SIDE_PX / 2, y * _SCALE + _SIDE_PX / 2)

    def _end_at(self, point: QPointF) -> int | None:
        def distance(end: int) -> float:
            gap = self.spot_of(end) - point
            return math.hypot(gap.x(), gap.y())

        nearest = min(range(NODE + len(self.held.track.nodes)), key=distance)
        return nearest if distance(nearest) <= _REACH_PX else None

    def _reach(self, end: int | None) -> None:
        start, self.start = self.start, None
        if start is not None and end is not None and end != start:
            self.joined.emit(start, end)
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pick(self._end_at(event.position()))

    def _pick(self, end: int | None) -> None:
        if end is not None and end >= NODE:
            self.node_touched.emit(end - NODE)
        if self.start is None:
            self.start = end
            self.update()
        else:
            self._reach(end)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if (end := self._end_at(event.position())) != self.start:
            self._reach(end)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = event.position()
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        under = self._end_at(self._pointer) if self._pointer else None
        if event.key() == Qt.Key.Key_Escape and self.start is not None:
            self._reach(None)
        elif event.key() in ARROWS:
            end = 0 if under is None else under + sum(ARROWS[event.key()])
            self._pointer = self.spot_of(end % (NODE + len(self.held.track.nodes)))
            self.update()
        elif event.key() == Qt.Key.Key_Space:
            self._pick(under)
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        ring_if_tabbed_to(self, event)
        super().focusInEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(_SIDE_PX / 2, _SIDE_PX / 2)
            painter.scale(_SCALE, _SCALE)
            Brush(painter, usual_theme()).draw(hex_shapes(self.held, (0, 0), _HEX_MM, self._flat))
            painter.resetTransform()
            painter.setFont(self.font())
            accent, under = QColor(ACCENT), self._end_at(self._pointer) if self._pointer else None
            if self.start is not None and self._pointer:
                painter.setPen(QPen(accent, 3, Qt.PenStyle.DotLine))
                painter.drawLine(self.spot_of(self.start), self._pointer)
            for end in range(NODE + len(self.held.track.nodes)):
                is_lit, spot = end in (self.start, under), self.spot_of(end)
                painter.setPen(QPen(accent, 1.5))
                painter.setBrush(accent if is_lit else QColor("white"))
                painter.drawEllipse(spot, 11, 11)
                painter.setPen(QColor("white") if is_lit else accent)
                box = round(spot.x()) - 11, round(spot.y()) - 11, 22, 22
                name = str(end) if end < NODE else f"_{end - NODE}"
                painter.drawText(*box, Qt.AlignmentFlag.AlignCenter, name)
