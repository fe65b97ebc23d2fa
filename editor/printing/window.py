"""One window to print the board, the cards and the pieces."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import groupby
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import (
    QDialog,
    QMenu,
    QPushButton,
    QWidget,
)

from editor.printing.designer import CardDesigner
from editor.printing.options_form import PrintOptionsForm
from editor.printing.page_list import PageList
from editor.printing.preview import WHOLE_BOARD, PrintPreview
from engine.board.model import Map
from engine.components.settings import settings_of, with_settings
from engine.core.errors import BoardwrightError
from engine.core.names import counted
from engine.core.outputs import Fault, Written
from engine.core.progress import Progress
from engine.render.print.images import export_cards
from engine.render.print.job import GROUPS_OF, PrintJob
from engine.render.print.paper_sheets import PaperSheet, page_count
from engine.render.scene import Scene
from widgets import controls, layouts
from widgets.help_menu import add_help_key
from widgets.printer import ask_printer, send_to
from widgets.tasks import LatestJob, wait_for

_MOST_FAULTS_LISTED = 200


class PrintDialog(QDialog):
    def __init__(self, parent: QWidget, scene: Scene, suggested: Path) -> None:
        super().__init__(parent)
        self.setWindowTitle(self.tr("Print"))
        self._scene, self._board = scene, scene.board
        self._folder, self._stem = suggested.parent, suggested.stem
        self.job: PrintJob | None = None
        self._plan_job, self._check_job = LatestJob(self), LatestJob(self, 100)
        self.summary = controls.label(wrap=True)
        self.choices, self.pages, self.preview = (
            PrintOptionsForm(scene.board),
            PageList(),
            PrintPreview(),
        )
        self.faults = controls.listing(self.tr("What will not print as meant"))
        self.design_button = controls.button(self.tr("&Design cards…"), self._design, "palette")
        self.design_button.setEnabled(bool(scene.board.cards))
        self.pictures_button = QPushButton(self.tr("Save as p&ictures"), autoDefault=False)
        self.pictures_button.setMenu(menu := QMenu(self))
        for use, text in (
            ("shop", self.tr("One a card, for a print shop…")),
            ("tabletop", self.tr("Sheets for Tabletop Simulator…")),
        ):
            controls.add_action(menu, text, partial(self._save_pictures, use))
        self.save_button = controls.button(self.tr("&Save PDF…"), self._save, "download")
        self.print_button = controls.button(self.tr("&Print…"), self._print, "printer")
        self.open_button = controls.button(self.tr("&Open it"), self._open)
        self._saved: dict[str, Path] = {}
        """The last PDF of each thing to print."""
        self._lay_out()
        self.choices.changed.connect(self._plan)
        self.choices.failed.connect(partial(controls.show_error, self))
        self.preview.page_clicked.connect(self.pages.toggle)
        self.pages.currentItemChanged.connect(self._show)
        self.pages.ticked.connect(self._count)
        self._plan()
        self.choices.form.widgets["what"].setFocus()
        add_help_key(self, "printing.md")
        room = self.screen().availableGeometry()
        self.resize(min(1240, room.width() - 30), min(820, room.height() - 50))

    @property
    def board(self) -> Map:
        """With the designs as they now are, and the settings if they make sense."""
        with suppress(BoardwrightError):
            settings_of(self._board, self.choices.edits)
            return with_settings(self._board, self.choices.edits)
        return self._board

    @property
    def is_ready(self) -> bool:
        return not (self._plan_job.busy or self._check_job.busy) and self.preview.is_ready

    def _lay_out(self) -> None:
        self.pages.setFixedWidth(215)
        ticking = layouts.row(
            controls.button(self.tr("&All"), partial(self.pages.tick_all, True)),
            controls.button(self.tr("&None"), partial(self.pages.tick_all, False)),
        )
        self.faults.setFixedHeight(96)
        self.faults.hide()
        self.open_button.hide()
        result = layouts.row((self.summary, 1), self.open_button)
        middle = layouts.column((self.preview, 1), self.faults, result)
        close = controls.button(self.tr("Close"), self.reject)
        right = layouts.column(
            (layouts.scrolling(self.choices, 330), 1),
            layouts.row(self.design_button, self.pictures_button),
            layouts.row(self.save_button, self.print_button, close),
        )
        layouts.row(layouts.column(self.pages, ticking), (middle, 1), right, on=self)

    def _planner(self) -> Callable[[], PrintJob | str]:
        choices, board, scene = self.choices, self._board, self._scene
        values, what, only, shift = choices.values(), choices.what, choices.only, choices.shift

        def plan() -> PrintJob | str:
            try:
                return PrintJob(board, settings_of(board, values), what, only, scene, shift)
            except BoardwrightError as error:
                return str(error)

        return plan

    def _plan(self) -> None:
        self._check_job.forget()
        self._plan_job.run(self._planner(), self._planned)

    def _planned(self, result: PrintJob | str) -> None:
        self.job = job = result if isinstance(result, PrintJob) else None
        self.pages.list_pages(job)
        self.choices.offer_optional(job.optional if job else [])
        self.faults.hide()
        self._show()
        self._count()
        if job:
            self._check_job.run(job.faults, self._list_faults)
        else:
            self.summary.setText(str(result))

    def _list_faults(self, faults: list[Fault]) -> None:
        self.faults.clear()
        self.faults.addItems([fault.message for fault in faults[:_MOST_FAULTS_LISTED]])
        if (more := len(faults) - _MOST_FAULTS_LISTED) > 0:
            self.faults.addItem(self.tr("And {:,} more.").format(more))
        self.faults.setVisible(bool(faults))

    def _show(self) -> None:
        job, name = self.job, self.pages.showing
        if job is None or name == WHOLE_BOARD:
            self.preview.show_sheet(job.printout if job else None)
        else:
            sheets = job.sheets(self.pages.left_out - {name})
            self.preview.show_sheet(next(sheet for sheet in sheets if sheet.name == name))

    def _chosen(self) -> list[PaperSheet]:
        return self.job.sheets(self.pages.left_out) if self.job else []

    def _count(self) -> None:
        job, sheets = self.job, self._chosen()
        self.save_button.setEnabled(bool(sheets))
        self.print_button.setEnabled(bool(sheets))
        self.open_button.hide()
        self.preview.leave_out(self.pages.left_out)
        if not job:
            return
        pages = page_count(sheets)
        text = counted(pages, "page")
        if pages > len(sheets):
            text += f" on {counted(len(sheets), 'sheet')}"
        if printout := job.printout:
            text += self.tr(
                ". The board is {:.1f} by {:.1f} cm; untick a page to leave it out"
            ).format(*(side / 10 for side in printout.size))
            if printout.legend_apart:
                text += self.tr(". Its legend is on the overview")
        elif job.sets:
            text += ": " + "; ".join(section.what for section in job.sections)
        self.summary.setText(text + ".")

    def _design(self) -> None:
        designer = CardDesigner(self, self.board, "")
        if controls.run_dialog(designer):
            self._board = designer.board
            self._plan()

    def _run(self, text: str, work: Callable[[Progress], object]) -> bool:
        with controls.reporting(self):
            wait_for(self, text, work)
            return True
        return False

    def _up_to_date(self) -> PrintJob | None:
        """A choice that was made a moment ago counts too."""
        if self._plan_job.busy:
            self._plan_job.forget()
            plan = self._planner()
            self._planned(
                wait_for(self, self.tr("Laying out…"), lambda _: plan(), can_cancel=False)
            )
        return self.job if self._chosen() else None

    def _save(self) -> None:
        job, sheets = self._up_to_date(), self._chosen()
        path = job and controls.ask_save_path(self, self.tr("Save the PDF"), self._path(), "PDF")
        if not (job and path):
            return
        with controls.reporting(self):
            written = wait_for(self, self.tr("Writing the PDF…"), partial(job.save, path, sheets))
            self._saved[job.what], self._folder = path, path.parent
            text = self.tr("Saved {} as {}. Print it at 100% or “actual size”.")
            text = text.format(counted(page_count(sheets), "page"), path.name)
            self._tell_saved(text, written)
            self.open_button.show()

    def _tell_saved(self, text: str, written: Written) -> None:
        self._check_job.forget()
        self._list_faults(written.faults)
        self.summary.setText(f"{text} {replace(written, faults=[]).summary()}".strip())

    def _path(self) -> Path:
        """Each thing to print has a name of its own, so that the cards do not replace the board."""
        what = self.choices.what
        name = self._stem if what == "board" else f"{self._stem}-{what}"
        return self._saved.get(what, self._folder / f"{name}.pdf")

    def _open(self) -> None:
        if not QDesktopServices.openUrl(QUrl.fromLocalFile(self._path().absolute())):
            text = self.tr("No program here opens PDFs. The file is {}.")
            self.summary.setText(text.format(self._path()))

    def _save_pictures(self, use: str) -> None:
        folder = controls.ask_folder(self, self.tr("Folder for the pictures"), self._folder)
        if folder is None:
            return
        board, values = self._board, self.choices.values()
        groups, only = GROUPS_OF[self.choices.what] or ("cards",), self.choices.only

        def work(progress: Progress) -> tuple[int, Written]:
            chosen = settings_of(board, values)
            outputs, written = export_cards(board, folder, chosen, use, groups, only, progress)
            return len(outputs), written

        with controls.reporting(self):
            count, written = wait_for(self, self.tr("Writing the pictures…"), work)
            text = self.tr("Saved {} in {}.").format(counted(count, "picture"), folder)
            self._tell_saved(text, written)
            self.open_button.hide()

    def _print(self) -> None:
        """The printer is asked for once for each kind of sheet: one-sided, two-sided, large."""
        job, sent = self._up_to_date(), 0
        if not job:
            return
        for (sides, _), run in groupby(
            self._chosen(), lambda sheet: (len(sheet.sides), sorted(sheet.paper))
        ):
            sheets = list(run)
            edge = self.choices.edge if sides == 2 else ""
            answer = ask_printer(self, sheets[0].paper, job.board.title, len(sheets), edge)
            if not answer:
                return
            printer, wanted = answer[0], [sheets[index] for index in answer[1]]
            if not self._run(self.tr("Printing…"), partial(send_to, printer, wanted)):
                printer.abort()
                return
            sent += page_count(wanted)
            self.open_button.hide()
            self.summary.setText(self.tr("Sent {} to the printer.").format(counted(sent, "page")))
