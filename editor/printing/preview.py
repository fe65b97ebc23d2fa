"""The board under its grid of pages, or any one sheet as it will print."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QImage,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPalette,
    QResizeEvent,
)
from PySide6.QtWidgets import QWidget

from engine.board.shapes import Box, contains, grown, union
from engine.components.pages import Page
from engine.render import page_marks
from engine.render.brush import Brush, rect
from engine.render.pictures import image_of
from engine.render.print.paper_sheets import PaperSheet
from engine.render.printing import Printout
from widgets.tasks import LatestJob

WHOLE_BOARD = ""
_GAP_MM = 8


def _box_of(shown: PaperSheet | Printout) -> Box:
    if isinstance(shown, Printout):
        return union([page.box for page in shown.plan.pages])
    return 0, 0, len(shown.sides) * (shown.paper[0] + _GAP_MM) - _GAP_MM, shown.paper[1]


def _sheet_image(sheet: PaperSheet, size: QSize) -> QImage:
    """Its front, and beside that its back."""
    image = QImage(size, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.scale(*[size.width() / _box_of(sheet)[2]] * 2)
        for paint in sheet.sides:
            painter.fillRect(rect((0, 0, *sheet.paper)), Qt.GlobalColor.white)
            painter.save()
            paint(painter)
            painter.restore()
            painter.translate(sheet.paper[0] + _GAP_MM, 0)
    return image


class PrintPreview(QWidget):
    page_clicked = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._shown: PaperSheet | Printout | None = None
        self._left_out = set[str]()
        self._image, self._painting = QImage(), LatestJob(self, 20)
        self.setMinimumSize(380, 340)
        self.setAccessibleName(self.tr("Preview"))

    @property
    def is_ready(self) -> bool:
        return not self._painting.busy

    def show_sheet(self, shown: PaperSheet | Printout | None) -> None:
        if not (shown and self._shown and _box_of(shown) == _box_of(self._shown)):
            self._image = QImage()
        self._shown = shown
        self._repaint()

    def leave_out(self, names: set[str]) -> None:
        self._left_out = names
        self.update()

    def _frame(self, shown: PaperSheet | Printout) -> tuple[QRectF, float]:
        box = rect(_box_of(shown))
        scale = min((self.width() - 24) / box.width(), (self.height() - 24) / box.height())
        frame = QRectF(0, 0, max(1, box.width() * scale), max(1, box.height() * scale))
        frame.moveCenter(QRectF(self.rect()).center())
        return frame, scale

    def position_of(self, page: Page) -> QPointF:
        assert self._shown
        (frame, scale), box = self._frame(self._shown), _box_of(self._shown)
        return frame.topLeft() + (rect(page.box).center() - QPointF(*box[:2])) * scale

    def _repaint(self) -> None:
        self._painting.forget()
        if shown := self._shown:
            size = (self._frame(shown)[0].size() * self.devicePixelRatioF()).toSize()
            if isinstance(shown, PaperSheet):
                job = partial(_sheet_image, shown, size)
            else:
                job = partial(image_of, shown.scene, _box_of(shown), size, shown.options)
            self._painting.run(job, self._show_image)
        self.update()

    def _show_image(self, image: QImage) -> None:
        self._image = image
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._repaint()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self.palette().color(QPalette.ColorRole.Dark))
            if not (shown := self._shown):
                return
            (frame, scale), box = self._frame(shown), _box_of(shown)
            if self._image.isNull():
                painter.fillRect(frame, Qt.GlobalColor.white)
            painter.drawImage(frame.toRect(), self._image)
            if isinstance(shown, PaperSheet):
                return
            painter.translate(frame.topLeft())
            painter.scale(scale, scale)
            painter.translate(-box[0], -box[1])
            if shown.plan.blanks:
                unprinted = QPainterPath()
                unprinted.addRect(rect(grown(box, 1 / scale)))
                painter.fillPath(unprinted - shown.printed_area(), self.palette().dark())
            brush = Brush(painter, shown.options.theme, scale)
            for page in shown.plan.pages:
                brush.draw(page_marks.page_grid(shown.plan, page, 1.2 / scale))
                if page.name in self._left_out:
                    painter.fillRect(
                        rect(page_marks.own_part(shown.plan, page)), QColor(90, 90, 90, 170)
                    )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if isinstance(shown := self._shown, Printout):
            (frame, scale), box = self._frame(shown), _box_of(shown)
            point = (event.position() - frame.topLeft()) / scale + QPointF(*box[:2])
            for page in shown.plan.pages:
                if contains(page_marks.own_part(shown.plan, page), (point.x(), point.y())):
                    self.page_clicked.emit(page.name)
                    return
