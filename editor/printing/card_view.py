"""One card as it will print, on which the parts of its design are picked, moved and sized."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPalette,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QWidget

from editor.overlay import ACCENT
from engine.board.shapes import Box, contains
from engine.plugin.pieces import SIZES, Cut, PieceSide
from engine.render.brush import Brush, rect
from engine.render.print.card_painter import CardPainter, outline
from engine.render.print.images import side_image
from widgets.controls import ARROWS
from widgets.focus_ring import ring_if_tabbed_to
from widgets.tasks import LatestJob

_HANDLE_PX = 9
_STEP_MM = 0.5


class CardView(QWidget):
    picked = Signal(int)
    """The part's place in the template, or −1 for none."""
    dragged = Signal(float, float, bool, bool)
    """Right and down in millimetres, whether it is sized, and whether this begins a drag."""
    deleted = Signal()

    def __init__(self, card_painter: CardPainter, bleed: float, safe: float) -> None:
        super().__init__()
        self._card_painter, self._bleed, self._safe = card_painter, bleed, safe
        self._face, self._cut = PieceSide(()), SIZES["poker"]
        self._boxes: Sequence[tuple[int, Box]] = ()
        self._chosen = -1
        self._grip: tuple[QPointF, bool, bool] | None = None
        self.image, self._painting = QImage(), LatestJob(self)
        self.setMinimumSize(300, 340)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName(
            self.tr("The card. Arrows move the chosen part; with Shift they size it.")
        )

    @property
    def is_ready(self) -> bool:
        return not self._painting.busy

    def show_face(self, face: PieceSide, cut: Cut, boxes: Sequence[tuple[int, Box]]) -> None:
        self._face, self._cut, self._boxes = face, cut, boxes
        self._repaint()

    def choose(self, index: int) -> None:
        self._chosen = index
        self.update()

    @property
    def _scale(self) -> float:
        room = self.width() - 24, self.height() - 24
        return min(
            side / (mm + 2 * self._bleed) for side, mm in zip(room, self._cut[1:], strict=True)
        )

    def to_screen(self, x: float, y: float) -> QPointF:
        offset = QPointF(x - self._cut.width / 2, y - self._cut.height / 2)
        return QRectF(self.rect()).center() + offset * self._scale

    def _repaint(self) -> None:
        per_mm = self._scale * self.devicePixelRatioF()
        job = partial(side_image, self._card_painter, self._face, self._cut, self._bleed, per_mm)
        self._painting.run(job, self._show_image)
        self.update()

    def _show_image(self, image: QImage) -> None:
        self.image = image
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._repaint()

    def _chosen_boxes(self) -> list[Box]:
        return [box for index, box in self._boxes if index == self._chosen]

    def focusInEvent(self, event: QFocusEvent) -> None:
        ring_if_tabbed_to(self, event)
        super().focusInEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        cut, scale = self._cut, self._scale
        with QPainter(self) as painter:
            surround = self.palette().color(QPalette.ColorRole.Dark)
            painter.fillRect(self.rect(), surround)
            brush = Brush(painter, self._card_painter.theme)
            painter.translate(self.to_screen(0, 0))
            painter.scale(scale, scale)
            painter.drawImage(
                outline(Cut("card", *cut[1:]), self._bleed).boundingRect(), self.image
            )
            surround.setAlpha(130)
            painter.fillPath(outline(cut, self._bleed + 1).subtracted(outline(cut)), surround)
            self._card_painter.paint_guide(brush, cut, self._safe)
            painter.setPen(QPen(QColor(ACCENT), 1.6 / scale))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            for box in self._chosen_boxes():
                painter.drawRect(rect(box))
            for _, _, right, bottom in self._chosen_boxes()[:1]:
                side = _HANDLE_PX / scale
                painter.fillRect(
                    QRectF(right - side / 2, bottom - side / 2, side, side), QColor(ACCENT)
                )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = (event.position() - self.to_screen(0, 0)) / self._scale
        corners = (self.to_screen(*box[2:]) for box in self._chosen_boxes()[:1])
        is_sizing = any(
            (event.position() - at).manhattanLength() < 2 * _HANDLE_PX for at in corners
        )
        if not is_sizing:
            under = [(i, box) for i, box in self._boxes if contains(box, (point.x(), point.y()))]
            # The smallest, or a frame would hide all that is inside it.
            sizes = [
                (round(rect(box).width() * rect(box).height(), 2), i != self._chosen, -i)
                for i, box in under
            ]
            self.picked.emit(-min(sizes)[2] if sizes else -1)
        self._grip = (event.position(), is_sizing, True) if self._chosen >= 0 else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grip:
            start, is_sizing, is_first = self._grip
            moved = (event.position() - start) / self._scale
            right, down = (round(mm / _STEP_MM) * _STEP_MM for mm in (moved.x(), moved.y()))
            if right or down:
                self._grip = start + QPointF(right, down) * self._scale, is_sizing, False
                self.dragged.emit(right, down, is_sizing, is_first)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._grip = None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._chosen >= 0 and (way := ARROWS.get(event.key())):
            is_sizing = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            self.dragged.emit(
                way[0] * _STEP_MM, way[1] * _STEP_MM, is_sizing, not event.isAutoRepeat()
            )
        elif event.key() == Qt.Key.Key_Delete:
            self.deleted.emit()
        else:
            super().keyPressEvent(event)
