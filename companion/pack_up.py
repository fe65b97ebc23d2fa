"""Ending an evening: the sheet from which the table is set up again."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QImage, QPainter, QPixmap
from PySide6.QtWidgets import QDialog, QLabel, QWidget

from companion.touch_controls import big_button
from engine.core.errors import BoardwrightError, Cancelled
from engine.core.outputs import Written
from engine.core.progress import Progress
from engine.play.session import Session
from engine.render.faults import noting_faults
from engine.render.pack_up import pack_up_sheet, save_sheet
from engine.render.print.paper_sheets import PaperSheet
from widgets import controls, layouts, settings
from widgets.layouts import STRETCH
from widgets.printer import ask_printer, send_to
from widgets.tasks import wait_for

_PREVIEW_HEIGHT = 600


def _prepared(
    session: Session, paper: str, ratio: float, progress: Progress
) -> tuple[PaperSheet, list[QImage], str]:
    """The sheet, its sides in pixels, and what will not print as meant."""
    sheet, previews, painted = pack_up_sheet(session, paper), [], Written()
    scale = _PREVIEW_HEIGHT * ratio / sheet.paper[1]
    for paint in sheet.sides:
        size = QSize(*(round(side * scale) for side in sheet.paper))
        previews.append(image := QImage(size, QImage.Format.Format_RGB32))
        image.fill(Qt.GlobalColor.white)
        with QPainter(image) as painter, noting_faults(session.board, painted.faults):
            painter.scale(scale, scale)
            paint(painter)
        image.setDevicePixelRatio(ratio)
    return sheet, previews, painted.summary()


class PackUpDialog(QDialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent)
        self.setWindowTitle(self.tr("Pack up"))
        self._session = session
        prepare = partial(_prepared, session, settings.usual_paper(), parent.devicePixelRatioF())
        self._sheet, previews, faults = wait_for(
            parent, self.tr("Packing up…"), prepare, can_cancel=False
        )
        advice = self.tr(
            "The game is saved already. Put this sheet in the box: its back shows the board."
            if len(previews) > 1
            else "The game is saved already. Write on this sheet where any pieces stand, and put "
            "it in the box."
        )
        self.note = controls.label(f"{advice}\n\n{faults}".strip(), 11, wrap=True)
        self.note.setFixedWidth(220)
        self.save_button = big_button(self.tr("Save PDF…"), self._save, "download")
        print_button = big_button(self.tr("Print…"), self._print, "printer")
        close_button = big_button(self.tr("Close"), self.accept)
        side = layouts.column(self.note, STRETCH, print_button, self.save_button, close_button)
        pages = [QLabel(pixmap=QPixmap.fromImage(preview)) for preview in previews]
        layouts.row(*pages, side, on=self)

    def _save(self) -> None:
        suggested = settings.last_folder() / f"{self._session.path.stem}.pdf"
        if path := controls.ask_save_path(self, self.windowTitle(), suggested, "PDF"):
            save = partial(save_sheet, self._session, self._sheet, path)
            with controls.reporting(self):
                written = wait_for(self, self.tr("Saving…"), lambda _: save(), can_cancel=False)
                saved = self.tr("Saved as {}. {}").format(path.name, written.summary())
                self.note.setText(saved.strip())

    def _print(self) -> None:
        sheet = self._sheet
        edge = "long-edge" if len(sheet.sides) > 1 else ""
        if answer := ask_printer(self, sheet.paper, self._session.title, 1, edge):
            try:
                wait_for(self, self.tr("Printing…"), partial(send_to, answer[0], [sheet]))
                self.note.setText(self.tr("Sent to the printer."))
            except Cancelled:
                answer[0].abort()
            except BoardwrightError as error:
                controls.show_error(self, error)
