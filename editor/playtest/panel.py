"""Bots play the map, and the report is shown under it."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QProgressBar,
    QSizePolicy,
    QSpinBox,
    QTabBar,
)

from editor.games.extensions import GamePanel
from editor.heat_map import HeatMap
from editor.overlay import Overlay
from editor.playtest.job import PlaytestJob
from editor.state import EditorState
from engine.books.state import MAX_PLAYERS
from engine.core import files, folders, names
from engine.play.journal import SUFFIX
from widgets import controls, layouts, settings
from widgets.layouts import STRETCH
from widgets.tasks import wait_for

if TYPE_CHECKING:
    from editor.playtest.chart import ChartView
    from engine.playtest.report import Report


def _spin(name: str, suffix: str, low: int, high: int, value: int) -> QSpinBox:
    box = QSpinBox(minimum=low, maximum=high, value=value, suffix=suffix)
    box.setAccessibleName(name)
    return box


class PlaytestPanel(GamePanel):
    key, title, icon_name, shortcut = "playtest", "Playtest", "bot", "Ctrl+Shift+T"
    usual_height = 270
    found = Signal(object, object)
    """The map that was played, and the findings."""
    replay_wanted = Signal(Path)

    def __init__(self, state: EditorState) -> None:
        super().__init__(state)
        self.report: Report | None = None
        self.chart: ChartView | None = None
        self._changes: list[str] = []
        self._heat_map = HeatMap(self, self.marks_changed)
        self.job = PlaytestJob(self)
        self.games = _spin(self.tr("Games"), self.tr(" games"), 1, 10_000, 40)
        self.players = _spin(self.tr("Players"), self.tr(" players"), 1, MAX_PLAYERS, 4)
        self.seed = _spin(self.tr("Seed"), "", 0, 9999, 1)
        self.seed.setPrefix(self.tr("Seed "))
        self._figures = self.games, self.players, self.seed
        self.run_button = controls.button(self.tr("Run"), self.run, "play")
        self.cancel_button = controls.button(self.tr("Cancel"), self.job.cancel, "x")
        self.progress = QProgressBar(format=self.tr("%v of %m games"))
        self.progress.setAccessibleName(self.tr("Games played"))
        self.heat_box = QCheckBox(self.tr("Heat map"))
        self.heat_box.setChecked(True)
        self.replay_button = controls.button(
            self.tr("Replay…"), self.replay, tip=self.tr("Open one of the games in the companion")
        )
        self.pdf_button = controls.button(
            self.tr("PDF…"), self.save_pdf, tip=self.tr("Save the report")
        )
        self.views = QTabBar(drawBase=False, expanding=False)
        self.views.setAccessibleName(self.tr("Parts of the report"))
        self.lines = controls.listing(self.tr("Summary"))
        self.note = controls.label(muted=True)
        self.note.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._lay_out()
        for figure in self._figures:
            controls.on_enter(figure, self.run)
        self.job.advanced.connect(self.progress.setValue)
        self.job.reported.connect(self._show_report)
        self.job.stopped.connect(self._show_stop)
        self.views.currentChanged.connect(self._draw)
        self.heat_box.toggled.connect(self.marks_changed)
        state.document.changed.connect(self._write_note)
        self._tell(self.tr("Bots play whole games on this map, and report what to change."))

    def _lay_out(self) -> None:
        row = layouts.row(*self._figures, self.run_button, self.cancel_button, (self.progress, 100))
        row.addStretch(1)
        row.addWidget(self.replay_button)
        row.addWidget(self.pdf_button)
        tabs = layouts.row(self.views, STRETCH, self.heat_box)
        self._column = self.lay_out(row, tabs, (self.lines, 1), self.note)
        controls.tab_order(self.pdf_button, self.views, self.heat_box, self.lines)

    def run(self) -> None:
        if not self.job.is_running:
            self.progress.setRange(0, self.games.value())
            self.progress.setValue(0)
            self.job.start(
                self.state.board, self.games.value(), self.players.value(), self.seed.value()
            )
            self._offer()

    def _offer(self) -> None:
        running, has_report = self.job.is_running, self.report is not None
        shown = self.cancel_button if running else self.run_button
        hidden = self.run_button if running else self.cancel_button
        shown.show()
        if hidden.hasFocus() or (running and any(box.hasFocus() for box in self._figures)):
            shown.setFocus(Qt.FocusReason.ShortcutFocusReason)
        hidden.hide()
        for widget in self._figures:
            widget.setEnabled(not running)
        self.views.setVisible(has_report)
        self.progress.setVisible(running)
        for extra in (self.replay_button, self.pdf_button):
            extra.setVisible(has_report and not running)
        self.heat_box.setVisible(has_report)

    def _summary(self) -> list[str]:
        if (report := self.report) is None:
            return []
        findings = [finding.message for finding in report.findings]
        changes = (
            [" ".join([self.tr("Since the last run."), *self._changes])] if self._changes else []
        )
        return [
            f"{report.headline} {report.seats}",
            *(findings or [self.tr("These games show nothing to change.")]),
            *changes,
            *report.unused(),
        ]

    def _tell(self, *first: str) -> None:
        self.lines.clear()
        self.lines.addItems([*first, *self._summary()])
        self.views.setCurrentIndex(0)
        self._offer()
        self._draw()

    def _show_stop(self, cause: str) -> None:
        earlier = self.tr(" Below is the run before.") if self.report else ""
        self._tell((cause or self.tr("The playtest was cancelled.")) + earlier)

    def _show_report(self, report: "Report", changes: list[str]) -> None:
        self.report, self._changes = report, changes
        self._heat_map.show(report.study.heat, 10 * report.run.board.unit)
        self.heat_box.setToolTip(
            controls.tooltip(f"{report.study.heat_note}. Darker is more often.")
        )
        for title in [self.tr("Summary"), *(c.title for c in report.charts)][self.views.count() :]:
            self.views.addTab(title)
        self._tell()
        self.marks_changed.emit()
        self.found.emit(report.run.board, report.findings)

    def _draw(self) -> None:
        view = self.views.currentIndex()
        self.lines.setVisible(view < 1)
        if self.report and view > 0:
            if self.chart is None:
                from editor.playtest.chart import ChartView

                self.chart = ChartView()
                self._column.insertWidget(2, self.chart, 1)
            self.chart.show_chart(self.report.charts[view - 1])
        if self.chart:
            self.chart.setVisible(view > 0)
        self._write_note()

    def _write_note(self) -> None:
        report, view, notes = self.report, self.views.currentIndex(), []
        if report and report.run.board is not self.state.board:
            notes.append(self.tr("The map has changed since this run."))
        if report and view > 0:
            notes.append(report.charts[view - 1].note)
        self.note.setText(" ".join(notes))
        self.note.setVisible(bool(notes))

    def paint_marks(self, overlay: Overlay) -> None:
        if self.heat_box.isChecked() and self.isVisible():
            self._heat_map.paint(overlay)

    def showEvent(self, event: QShowEvent) -> None:
        self.marks_changed.emit()

    def hideEvent(self, event: QHideEvent) -> None:
        self.marks_changed.emit()

    def save_pdf(self) -> None:
        from engine.render.playtest_report import save_report

        if (report := self.report) is None:
            return
        path = self.state.document.path
        name = f"{names.file_stem(report.run.board.title)}-playtest.pdf"
        suggested = (path.parent if path else Path.home()) / name
        if chosen := controls.ask_save_path(self, self.tr("Save the report"), suggested, "PDF"):
            with controls.reporting(self):
                save = partial(save_report, report, self._changes, chosen, settings.usual_paper())
                written = wait_for(
                    self, self.tr("Writing the report…"), lambda _: save(), can_cancel=False
                )
                self.state.said.emit(
                    self.tr("Saved {}. {}").format(chosen, written.summary()).strip()
                )

    def replay(self) -> None:
        from engine.playtest.match import BOT_NAMES

        results = self.report.run.results if self.report else ()
        choices = [
            self.tr("Game {}: ").format(number)
            + (
                self.tr("unfinished")
                if result.winner is None
                else self.tr("{} won in {} turns").format(BOT_NAMES[result.winner], result.turns)
            )
            for number, result in enumerate(results, 1)
        ]
        dialog, games = QDialog(self), controls.listing(self.tr("Games"), wrap=False)
        dialog.setWindowTitle(self.tr("Replay a game"))
        games.addItems(choices)
        games.setCurrentRow(0)
        games.doubleClicked.connect(dialog.accept)
        advice = controls.label(self.tr("It opens in the companion. Step through it with Redo."))
        layouts.column(advice, games, controls.ok_and_cancel(dialog, self.tr("Replay")), on=dialog)
        if controls.run_dialog(dialog):
            self.replay_game(games.currentRow() + 1)

    def replay_game(self, number: int) -> None:
        from engine.playtest.runner import save_game

        assert self.report
        run = self.report.run
        with controls.reporting(self):
            folder = files.ensure_folder(folders.user_folder() / "games")
            stem = f"{names.file_stem(run.board.title)}-bots-{number}"
            path = files.unused_path(folder, stem, SUFFIX)
            wait_for(self, self.tr("Playing it again…"), partial(save_game, run, number, path))
            self.replay_wanted.emit(path)
