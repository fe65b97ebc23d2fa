"""What the windows for real and invented worlds share: their figures, and the draft's preview."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QDialog, QProgressBar, QSpinBox, QStackedWidget, QWidget

from editor.dialogs.new_map import pages_for
from engine.core.errors import BoardwrightError
from engine.core.fields import Field, Values
from engine.core.names import counted
from engine.formats.map_reader import parse_map
from engine.generate.request import (
    CITIES,
    SEED,
    SIZE,
    Draft,
    Request,
    games_that_generate,
    generate_draft,
)
from engine.render.scene import Scene, build_scene
from widgets import controls, layouts
from widgets.board_view import BoardView
from widgets.forms import Form
from widgets.layouts import STRETCH
from widgets.process_job import ProcessJob
from widgets.tasks import LatestJob

_PAUSE_MS = 300


def draft_form(own_fields: tuple[Field, ...], values: Values, labels: dict[str, str]) -> Form:
    games = {game.name: game.title for game in games_that_generate()}
    game = Field("game", "Game", "choice", choices=tuple(games))
    figures = replace(SIZE, unit="× the usual area"), replace(CITIES, low=0), SEED
    form = Form((game, *own_fields, *figures), values, labels=games | labels)
    cities = form.widgets[CITIES.key]
    assert isinstance(cities, QSpinBox)
    cities.setSpecialValueText(form.tr("As many as suit it"))
    form.widgets[SEED.key].setToolTip(form.tr("Another number gives another draft."))
    return form


def _scene_of(text: str) -> Scene:
    return build_scene(parse_map(text, "the new map", Path.cwd()))


class DraftPreview(QStackedWidget):
    """A board, or words in its place. The dialog lays out `summary` and `progress`."""

    drafted = Signal(object)
    changed = Signal()

    def __init__(self, dialog: QDialog, remark: str = "") -> None:
        """`remark` ends every summary."""
        super().__init__()
        self.asked: Request | None = None
        self.scene: Scene | None = None
        """The board, while it is the one asked for."""
        self.is_busy, self._remark = False, remark
        self._job, self._painter = ProcessJob(self), LatestJob(self)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self.note = controls.label(points=11, wrap=True)
        self.note.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.note.setMargin(20)
        self.choices = controls.listing(self.tr("Regions that may be meant"), wrap=False)
        self.summary = controls.label(muted=True, wrap=True)
        self.progress = QProgressBar(textVisible=False)
        self.progress.setAccessibleName(self.tr("Progress"))
        self.setFrameShape(QStackedWidget.Shape.StyledPanel)
        self.addWidget(words := QWidget())
        layouts.column(STRETCH, self.note, self.choices, STRETCH, on=words)
        self._pause.timeout.connect(lambda: self._job.start(generate_draft, self.asked))
        self._job.progressed.connect(self._show_progress)
        self._job.failed.connect(self.tell)
        self._job.answered.connect(self._take_draft)
        dialog.finished.connect(self._halt)

    def ask(self, request: Request, keep_last: bool) -> None:
        """With `keep_last`, the board before stays in view, so that one sees what changes."""
        self.drop()
        if not (keep_last and self.currentIndex()):
            self.tell(self.tr("Drafting the map…"))
        self.asked = request
        self._show_progress(0, 0)
        self._pause.start()
        self._show_state(is_busy=True)

    def drop(self) -> None:
        self._halt()
        self.scene = self.asked = None
        self._show_state(is_busy=False)

    def tell(self, text: str, choices: tuple[str, ...] = ()) -> None:
        self._halt()
        self.note.setText(text)
        controls.show_rows(self.choices, choices)
        self.choices.setCurrentRow(0)
        self.setCurrentIndex(0)
        self._show_state(is_busy=False)

    def _halt(self) -> None:
        self._pause.stop()
        self._job.cancel()
        self._painter.forget()

    def _show_state(self, is_busy: bool) -> None:
        self.is_busy = is_busy
        self.progress.setVisible(is_busy)
        self.summary.setVisible(self.scene is not None)
        self.changed.emit()

    def _show_progress(self, done: int, total: int) -> None:
        self.progress.setMaximum(total)
        self.progress.setValue(done)

    def _take_draft(self, draft: Draft) -> None:
        self.drafted.emit(draft)
        self._painter.run(partial(_scene_of, draft.text), self._show)

    def _show(self, scene: Scene) -> None:
        self.scene, board = scene, scene.board
        if old := self.widget(1):
            self.removeWidget(old)
            old.deleteLater()
        self.setCurrentIndex(self.addWidget(BoardView(scene)))
        text = self.tr("{:.0f} by {:.0f} cm, with {}.").format(
            *(side / 10 for side in board.size), counted(len(board.places), "place")
        )
        with suppress(BoardwrightError):
            sheet = scene.sheet(with_legend=False, with_mount=False)
            text += self.tr(" About {}.").format(pages_for(sheet))
        self.summary.setText(text + self._remark)
        self._show_state(is_busy=False)
