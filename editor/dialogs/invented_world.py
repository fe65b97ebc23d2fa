"""Inventing a world: its kind, a sketch and the dice, with a preview."""

from dataclasses import replace
from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QLineEdit,
    QRadioButton,
    QWidget,
)

from editor.dialogs.draft_preview import DraftPreview, draft_form
from editor.dialogs.sketch_pad import LAND, MOUNTAIN, SketchPad
from engine.board.grid import SEA
from engine.core.fields import Field
from engine.generate.invented.recipe import ANY, CHOICES, LAYERS, MIXED, SHAPE, World
from engine.generate.request import CITIES, SEED, SIZE, Request
from engine.plugin.registry import game_named
from widgets import controls, layouts
from widgets.forms import Form
from widgets.help_menu import add_help_key
from widgets.layouts import STRETCH

_SIDE_PX = 350
_LABELS = {word: word.replace("-", " ").capitalize() for c in CHOICES for word in c.choices} | {
    ANY: "Leave it to chance",
    MIXED: "Each realm its own",
}


class InventDialog(QDialog):
    def __init__(self, parent: QWidget | None, first: Request, replaces: bool = False) -> None:
        """If it `replaces` the map in an editor, the game is settled."""
        super().__init__(parent)
        self.setWindowTitle(self.tr("Invent a world"))
        self._world, self._replaces = first.world or World(), replaces
        self._earlier: list[tuple[int, World]] = []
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
        remark = self.tr(" It replaces your places, rivers and cards. Undo brings them back.")
        self.preview = DraftPreview(self, remark if replaces else "")
        self.buttons = controls.ok_and_cancel(self, self.tr("Replace" if replaces else "Create"))
        self.create_button = self.buttons.button(QDialogButtonBox.StandardButton.Ok)
        self._lay_out()
        self._connect()
        self.resize(1180, 660)
        add_help_key(self, "generate.md#an-invented-world")

    def _settings(self, first: Request) -> Form:
        values = {"title": first.title, "game": first.game, "size": first.size, "seed": first.seed}
        values |= {"cities": first.cities or 0, **self._world.as_table()}
        form = draft_form((Field("title", "Title", "text", ""), *CHOICES), values, _LABELS)
        title = form.widgets["title"]
        assert isinstance(title, QLineEdit)
        title.setPlaceholderText(self.tr("An invented name"))
        form.widgets["game"].setEnabled(not self._replaces)
        return form

    def _lay_out(self) -> None:
        side = QWidget()
        side.setFixedWidth(_SIDE_PX)
        brushes = layouts.row(*self.brushes.values(), STRETCH, self.clear_button)
        dice = layouts.row((self.another_button, 1), self.back_button)
        column = layouts.column(self.form, dice, (self.pad, 1), brushes, on=side)
        column.setContentsMargins(0, 0, 0, 0)
        again = controls.label(self.tr("Roll again:"))
        rolls = layouts.row(again, *self.roll_buttons.values(), STRETCH)
        foot = layouts.row(
            STRETCH, (self.preview.summary, 9), (self.preview.progress, 9), self.buttons
        )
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
        self.preview.changed.connect(self._enable)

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
        self.create_button.setEnabled(self.preview.scene is not None)

    def _schedule(self) -> None:
        self._enable()
        if self.isVisible() and (request := self._request()) != self.preview.asked:
            self.preview.ask(request, keep_last=True)

    def accept(self) -> None:
        """A figure that is still being typed counts, and then wants a preview of its own."""
        self._schedule()
        if self.preview.scene:
            super().accept()
