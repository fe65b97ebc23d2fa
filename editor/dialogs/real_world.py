"""A new map from the real world: where, which game and how large, with a preview."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QGridLayout,
    QLineEdit,
    QProgressBar,
    QSpinBox,
    QStackedWidget,
    QWidget,
)

from editor.dialogs.city_list import CityList
from editor.dialogs.new_map import pages_for
from editor.dialogs.region_box import RegionBox
from editor.dialogs.world_picker import WorldPicker
from engine.core.errors import BoardwrightError
from engine.core.fields import Field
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
from engine.geo.boxes import GeoBox, read_box
from engine.geo.earth import earth_of
from engine.plugin.registry import game_named
from engine.render.scene import Scene, build_scene
from widgets import controls, layouts
from widgets.board_view import BoardView
from widgets.forms import Form
from widgets.help_menu import add_help_key
from widgets.layouts import STRETCH
from widgets.process_job import ProcessJob
from widgets.tasks import LatestJob

_PAUSE_MS = 300


def _scene_of(text: str) -> Scene:
    return build_scene(parse_map(text, "the new map", Path.cwd()))


def _subject(request: Request) -> object:
    """Ticks outlast a change of size or seed, but of nothing else."""
    return request.game, request.region, request.bbox, request.cities


class RealWorldDialog(QDialog):
    def __init__(self, parent: QWidget | None, world: Scene) -> None:
        super().__init__(parent)
        self.setWindowTitle(self.tr("New map from the real world"))
        self.scene: Scene | None = None
        """The preview, while it is of what the form says."""
        self._asked: Request | None = None
        self._job, self._painter = ProcessJob(self), LatestJob(self)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self.picker, self.region, self.box = WorldPicker(world), RegionBox(), QLineEdit()
        self.box.setAccessibleName(self.tr("Box"))
        self.box.setPlaceholderText(self.tr("west,south,east,north"))
        self.form, self.cities = self._settings(), CityList()
        self._listed: Request | None = None
        """What the list of cities is for."""
        self.note = controls.label(self.tr("Drag a box, or type a region's name."), 11, wrap=True)
        self.note.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.note.setMargin(20)
        self.choices = controls.listing(self.tr("Regions that may be meant"), wrap=False)
        self.choices.hide()
        self.preview, self.summary = QStackedWidget(), controls.label(muted=True, wrap=True)
        self.progress = QProgressBar(textVisible=False)
        self.progress.setAccessibleName(self.tr("Progress"))
        self.stop_button = controls.button(self.tr("Cancel the preview"), self._stop)
        self.again_button = controls.button(self.tr("Preview"), self._start)
        self.buttons = controls.ok_and_cancel(self, self.tr("Create"))
        self.create_button = self.buttons.button(QDialogButtonBox.StandardButton.Ok)
        self._lay_out()
        self._connect()
        self._show_state(busy=False)
        self.region.setFocus()
        self.resize(1260, 660)
        add_help_key(self, "generate.md")

    def _settings(self) -> Form:
        games = {game.name: game.title for game in games_that_generate()}
        fields = (
            Field("game", "Game", "choice", choices=tuple(games)),
            replace(SIZE, unit="× the usual area"),
            replace(CITIES, low=0),
            SEED,
        )
        form = Form(fields, {}, labels=games)
        cities, rows = form.widgets[CITIES.key], form.layout()
        assert isinstance(cities, QSpinBox) and isinstance(rows, QFormLayout)
        cities.setSpecialValueText(self.tr("As many as suit it"))
        rows.insertRow(0, controls.label(self.tr("Region")), self.region)
        rows.insertRow(1, controls.label(self.tr("or box")), self.box)
        return form

    def _lay_out(self) -> None:
        hint = self.tr("Drag a box. The wheel zooms; the right button pans.")
        order: list[QWidget] = []
        for art, tip, run in (
            ("zoom-in", self.tr("Zoom in"), partial(self.picker.zoom_by, 1.6)),
            ("zoom-out", self.tr("Zoom out"), partial(self.picker.zoom_by, 1 / 1.6)),
            ("maximize", self.tr("Whole world"), self.picker.fit),
        ):
            order.append(controls.button("", run, art, tip))
        zooms = layouts.row((controls.label(hint, muted=True), 1), *order)
        left = layouts.column((self.picker, 1), zooms, self.form)
        self.preview.setFrameShape(QStackedWidget.Shape.StyledPanel)
        self.preview.addWidget(words := QWidget())
        layouts.column(STRETCH, self.note, self.choices, STRETCH, on=words)
        status = (self.summary, 1), (self.progress, 1)
        foot = layouts.row(STRETCH, *status, self.stop_button, self.again_button, self.buttons)
        grid = QGridLayout(self)
        grid.addLayout(left, 0, 0, 2, 1)
        grid.addWidget(self.preview, 0, 1)
        grid.addWidget(self.cities, 0, 2)
        grid.addLayout(foot, 1, 1, 1, 2)
        grid.setColumnStretch(0, 4)
        grid.setColumnStretch(1, 5)
        order += [self.region, self.box, *self.form.widgets.values(), self.choices]
        order += [self.cities.search, self.cities.reset_button, self.cities.tree]
        controls.tab_order(*order, self.stop_button, self.again_button, *self.buttons.buttons())

    def _connect(self) -> None:
        self.picker.picked.connect(self._take_box)
        for typed, other in ((self.region, self.box), (self.box, self.region)):
            typed.textEdited.connect(other.clear)
            typed.textEdited.connect(self._drop)
            typed.editingFinished.connect(self._schedule)
        self.region.returnPressed.connect(self._take_offer)
        if offers := self.region.completer():
            offers.activated.connect(self._take_name)
        self.choices.itemClicked.connect(lambda item: self._take_name(item.text()))
        self.choices.itemActivated.connect(lambda item: self._take_name(item.text()))
        self.form.edited.connect(self._schedule)
        self.cities.edited.connect(self._schedule)
        self._pause.timeout.connect(self._start)
        self._job.progressed.connect(self._show_progress)
        self._job.failed.connect(self._tell)
        self._job.answered.connect(self._take_draft)
        self.finished.connect(self._halt)

    def _take_draft(self, draft: Draft) -> None:
        self._listed = self._asked
        labels = {kind.name: kind.label for kind in game_named(self.form.values()["game"]).places}
        used = (choice.kind for choice in draft.choices if choice.kind)
        sizes = {kind: labels.get(kind, kind.capitalize()) for kind in used}
        self.cities.show_choices(draft.choices, sizes)
        self._painter.run(partial(_scene_of, draft.text), self._show)

    def _take_box(self, box: GeoBox) -> None:
        self.region.clear()
        self.box.setText(str(box))
        self._schedule()

    def _take_name(self, name: str) -> None:
        self.box.clear()
        self.region.setText(name)
        self._schedule()

    def _take_offer(self) -> None:
        """Enter again says yes to “Did you mean…?”"""
        if self.choices.isVisible() and self._request() == self._asked:
            self._take_name(self.choices.currentItem().text())

    def _request(self) -> Request | None:
        values = self.form.values()
        region, box = self.region.text().strip(), self.box.text().strip()
        asked = Request(
            values["game"], region, box, values["seed"], values["size"], values["cities"] or None
        )
        if self._listed and _subject(self._listed) == _subject(asked):
            asked = replace(asked, ticked=self.cities.ticked)
        return asked if region or box else None

    def _show_state(self, busy: bool) -> None:
        self.progress.setVisible(busy)
        self.stop_button.setVisible(busy)
        self.summary.setVisible(self.scene is not None)
        self.again_button.setVisible(not busy and not self._asked and self._request() is not None)
        self.create_button.setEnabled(self.scene is not None)

    def _halt(self) -> None:
        self._pause.stop()
        self._job.cancel()
        self._painter.forget()

    def _drop(self) -> None:
        self._halt()
        self.scene = self._asked = None
        self._show_state(busy=False)

    def _stop(self) -> None:
        self._drop()
        self._tell(self.tr("The preview was cancelled."))

    def _schedule(self) -> None:
        if self.isVisible() and (request := self._request()) != self._asked:
            self._drop()
            if request:
                self._asked = request
                self._pause.start()
                self.choices.hide()
                self._show_state(busy=True)

    def _start(self) -> None:
        self._drop()
        self._asked = request = self._request()
        if request is None:
            return
        if self._listed and _subject(self._listed) != _subject(request):
            self.cities.forget()
        try:
            self.picker.show_box(read_box(request.bbox) if request.bbox else None)
        except BoardwrightError as error:
            self._tell(str(error))
            return
        if not request.ticked:  # the last preview stays while the maker goes on ticking
            self._tell(self.tr("Drafting the map…"))
        self._show_progress(0, 0)
        self._show_state(busy=True)
        self._job.start(generate_draft, request)

    def _show_progress(self, done: int, total: int) -> None:
        self.progress.setMaximum(total)
        self.progress.setValue(done)

    def _tell(self, text: str, choices: tuple[str, ...] = ()) -> None:
        self.note.setText(text)
        controls.show_rows(self.choices, choices)
        self.choices.setCurrentRow(0)
        self.preview.setCurrentIndex(0)
        self._show_state(busy=False)

    def _show(self, scene: Scene) -> None:
        self.scene, board = scene, scene.board
        if old := self.preview.widget(1):
            self.preview.removeWidget(old)
            old.deleteLater()
        self.preview.setCurrentIndex(self.preview.addWidget(BoardView(scene)))
        if not self.box.text() and (earth := earth_of(board)):
            self.picker.show_box(earth.box_under((0, 0, *board.size)))
        width, height = (side / 10 for side in board.size)
        text = self.tr("{:.0f} by {:.0f} cm, with {}.")
        text = text.format(width, height, counted(len(board.places), "place"))
        with suppress(BoardwrightError):
            text += self.tr(" About {}.").format(pages_for(board.size))
        self.summary.setText(text)
        self._show_state(busy=False)

    def accept(self) -> None:
        """A figure that is still being typed counts, and then wants a preview of its own."""
        self._schedule()
        if self.scene:
            super().accept()
