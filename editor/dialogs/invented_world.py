"""Inventing a world: its kind, a sketch and the dice, with a preview."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QLineEdit,
    QProgressBar,
    QRadioButton,
    QSpinBox,
    QStackedWidget,
    QWidget,
)

from editor.dialogs.new_map import pages_for
from editor.dialogs.sketch_pad import LAND, MOUNTAIN, SketchPad
from engine.board.grid import SEA
from engine.core.errors import BoardwrightError
from engine.core.fields import Field
from engine.core.names import counted
from engine.formats.map_reader import parse_map
from engine.generate.invented.recipe import ANY, CHOICES, LAYERS, MIXED, SHAPE, World
from engine.generate.request import CITIES, SEED, SIZE, Request, games_that_generate, generate_text
from engine.plugin.registry import game_named
from engine.render.scene import Scene, build_scene
from widgets import controls, layouts
from widgets.board_view import BoardView
from widgets.forms import Form
from widgets.help_menu import add_help_key
from widgets.layouts import STRETCH
from widgets.process_job import ProcessJob
from widgets.tasks import LatestJob

_PAUSE_MS, _SIDE_PX = 300, 350
_LABELS = {word: word.replace("-", " ").capitalize() for c in CHOICES for word in c.choices} | {
    ANY: "Leave it to chance",
    MIXED: "Each realm its own",
}


def _scene_of(text: str) -> Scene:
    return build_scene(parse_map(text, "the new map", Path.cwd()))


class InventDialog(QDialog):
    def __init__(self, parent: QWidget | None, first: Request, replaces: bool = False) -> None:
        """If it `replaces` the map in an editor, the game is settled."""
        super().__init__(parent)
        self.setWindowTitle(self.tr("Invent a world"))
        self.scene: Scene | None = None
        """The preview, while it is of what the form says."""
        self._world, self._replaces = first.world or World(), replaces
        self._earlier: list[tuple[int, World]] = []
        self._asked: Request | None = None
        self._job, self._painter = ProcessJob(self), LatestJob(self)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self.form, self.pad = self._settings(first), SketchPad(self._world.sketch)
        self.brushes = {
            letter: QRadioButton(self.tr(text))
            for letter, text in ((LAND, "Land"), (MOUNTAIN, "Mountains"), (SEA, "Sea"))
        }
        self.brushes[LAND].setChecked(True)
        self.clear_button = controls.button(self.tr("Clear"), self.pad.clear)
        self.another_button = controls.button(self.tr("Another world"), self._another, "dices")
        self.back_button = controls.button(self.tr("Back"), self._back, "undo-2")
        self.roll_buttons = {
            layer: controls.button(self.tr(layer.capitalize()), partial(self._roll, layer))
            for layer in LAYERS
        }
        self.preview, self.note = QStackedWidget(), controls.label(points=11, wrap=True)
        self.summary = controls.label(muted=True, wrap=True)
        self.progress = QProgressBar(textVisible=False)
        self.progress.setAccessibleName(self.tr("Progress"))
        self.buttons = controls.ok_and_cancel(self, self.tr("Replace" if replaces else "Create"))
        self.create_button = self.buttons.button(QDialogButtonBox.StandardButton.Ok)
        self._lay_out()
        self._connect()
        self.resize(1180, 660)
        add_help_key(self, "generate.md#an-invented-world")

    def _settings(self, first: Request) -> Form:
        games = {game.name: game.title for game in games_that_generate()}
        fields = (
            Field("title", "Title", "text", ""),
            Field("game", "Game", "choice", choices=tuple(games)),
            *CHOICES,
            replace(SIZE, unit="× the usual area"),
            replace(CITIES, low=0),
            SEED,
        )
        values = {"title": first.title, "game": first.game, "size": first.size, "seed": first.seed}
        values |= {"cities": first.cities or 0, **self._world.as_table()}
        form = Form(fields, values, labels=games | _LABELS)
        title, cities = form.widgets["title"], form.widgets[CITIES.key]
        assert isinstance(title, QLineEdit) and isinstance(cities, QSpinBox)
        title.setPlaceholderText(self.tr("An invented name"))
        cities.setSpecialValueText(self.tr("As many as suit it"))
        form.widgets["game"].setEnabled(not self._replaces)
        return form

    def _lay_out(self) -> None:
        self.note.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.note.setMargin(20)
        self.preview.setFrameShape(QStackedWidget.Shape.StyledPanel)
        self.preview.addWidget(self.note)
        side = QWidget()
        side.setFixedWidth(_SIDE_PX)
        brushes = layouts.row(*self.brushes.values(), STRETCH, self.clear_button)
        dice = layouts.row((self.another_button, 1), self.back_button)
        column = layouts.column(self.form, dice, (self.pad, 1), brushes, on=side)
        column.setContentsMargins(0, 0, 0, 0)
        again = controls.label(self.tr("Roll again:"))
        rolls = layouts.row(again, *self.roll_buttons.values(), STRETCH)
        foot = layouts.row((self.summary, 1), (self.progress, 1), self.buttons)
        layouts.row(side, (layouts.column(rolls, (self.preview, 1), foot), 1), on=self)
        controls.tab_order(
            *self.form.widgets.values(),
            self.another_button,
            self.back_button,
            *self.brushes.values(),
            self.clear_button,
            *self.roll_buttons.values(),
            *self.buttons.buttons(),
        )

    def _connect(self) -> None:
        for letter, button in self.brushes.items():
            button.clicked.connect(partial(self._take_brush, letter))
        self.form.edited.connect(self._schedule)
        self.pad.edited.connect(self._schedule)
        self._pause.timeout.connect(lambda: self._job.start(generate_text, self._asked))
        self._job.progressed.connect(self._show_progress)
        self._job.failed.connect(self._refuse)
        self._job.answered.connect(
            lambda text: self._painter.run(partial(_scene_of, text), self._show)
        )
        self.finished.connect(self._halt)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._schedule()

    def _take_brush(self, letter: str, *_: object) -> None:
        self.pad.brush = letter

    def _turn_to(self, seed: int, world: World) -> None:
        self._world = world
        self.form.set_values(self.form.values() | {SEED.key: seed})
        self._schedule()

    def _roll(self, layer: str) -> None:
        self._earlier.append((seed := self.form.value(SEED.key), self._world))
        self._turn_to(seed, self._world.rolled(layer))

    def _another(self) -> None:
        self._earlier.append((seed := self.form.value(SEED.key), self._world))
        self._turn_to(seed % int(SEED.high) + 1, World())

    def _back(self) -> None:
        self._turn_to(*self._earlier.pop())

    def _request(self) -> Request:
        values = self.form.values()
        chosen = {choice.key: values[choice.key] for choice in CHOICES}
        return Request(
            values["game"],
            seed=values[SEED.key],
            size=values[SIZE.key],
            cities=values[CITIES.key] or None,
            title=values["title"],
            world=replace(self._world, sketch=self.pad.sketch, **chosen),
        )

    def _enable(self) -> None:
        """What the sketch settles, or the game lacks, cannot be chosen or rolled."""
        sketch, game = self.pad.sketch, game_named(self.form.value("game"))
        is_exact = bool(sketch and sketch.game == game.name)
        self.form.widgets[SHAPE.key].setEnabled(not sketch)
        self.form.widgets[SIZE.key].setEnabled(not is_exact)
        self.roll_buttons["land"].setEnabled(not is_exact)
        self.roll_buttons["mountains"].setEnabled(not (sketch and sketch.has_mountains))
        self.roll_buttons["goods"].setEnabled(bool(game.catalogs or game.ready_made))
        self.clear_button.setEnabled(bool(sketch))
        self.back_button.setEnabled(bool(self._earlier))

    def _halt(self) -> None:
        self._pause.stop()
        self._job.cancel()
        self._painter.forget()

    def _schedule(self) -> None:
        """The last preview stays until the next is ready, so that one sees what a roll changed."""
        self._enable()
        if self.isVisible() and (request := self._request()) != self._asked:
            self._halt()
            self._asked, self.scene = request, None
            self.note.setText(self.tr("Inventing the world…"))
            self._show_progress(0, 0)
            self._show_state(busy=True)
            self._pause.start()

    def _show_state(self, busy: bool) -> None:
        self.progress.setVisible(busy)
        self.summary.setVisible(not busy)
        self.create_button.setEnabled(self.scene is not None)

    def _show_progress(self, done: int, total: int) -> None:
        self.progress.setMaximum(total)
        self.progress.setValue(done)

    def _refuse(self, text: str, _meant: object) -> None:
        self.note.setText(text)
        self.summary.clear()
        self.preview.setCurrentIndex(0)
        self._show_state(busy=False)

    def _show(self, scene: Scene) -> None:
        self.scene, board = scene, scene.board
        if old := self.preview.widget(1):
            self.preview.removeWidget(old)
            old.deleteLater()
        self.preview.setCurrentIndex(self.preview.addWidget(BoardView(scene)))
        text = self.tr("{:.0f} by {:.0f} cm, with {}.").format(
            *(side / 10 for side in board.size), counted(len(board.places), "place")
        )
        with suppress(BoardwrightError):
            text += self.tr(" About {}.").format(pages_for(board.size))
        if self._replaces:
            text += self.tr(" It replaces your places, rivers and cards. Undo brings them back.")
        self.summary.setText(text)
        self._show_state(busy=False)

    def accept(self) -> None:
        """A figure that is still being typed counts, and then wants a preview of its own."""
        self._schedule()
        if self.scene:
            super().accept()
