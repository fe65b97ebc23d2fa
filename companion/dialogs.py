"""Forms for the entries that need more than an amount."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QComboBox,
    QCompleter,
    QGridLayout,
    QLineEdit,
    QListWidget,
    QSpinBox,
    QWidget,
)

from companion.banker import Banker
from companion.menus import Choice
from companion.options_form import OptionsForm, rules_of
from companion.touch_controls import (
    TARGET,
    GrowingDialog,
    big_button,
    big_listing,
    make_finger_sized,
)
from engine.board.shapes import Circle
from engine.books import seating
from engine.books.actions import Offer
from engine.books.bookkeeping import SetOption
from engine.books.state import PLAYER_COLORS, GameState
from engine.core.errors import Impossible
from engine.core.fields import Values
from engine.core.names import find
from widgets import controls, layouts
from widgets.appearance import swatch
from widgets.forms import Form, Known
from widgets.layouts import STRETCH, Scroller

_ROWS_THAT_FIT = 8


class TableDialog(GrowingDialog):
    """A dialog with finger-sized controls."""

    def __init__(self, parent: QWidget, title: str, body: QWidget, note: str = "") -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        controls.set_font(self, 11)
        self.note = controls.label(note, wrap=True, muted=True)
        shown = body
        if isinstance(body, Form) and len(body.fields) > _ROWS_THAT_FIT:
            shown = Scroller(body)
            shown.setMinimumHeight(480)
        answers = controls.ok_and_cancel(self, self.tr("Enter"))
        self.column = layouts.column(shown, self.note, answers, on=self)
        make_finger_sized(self)
        # Qt would stop at two thirds of a narrow screen.
        self.setMinimumWidth(max(400, body.sizeHint().width() + 64))


class OfferDialog(TableDialog):
    """For the fields that an offer leaves to fill. With `known` names, others may be typed too."""

    def __init__(
        self, parent: QWidget, banker: Banker[GameState], offer: Offer, known: Known | None = None
    ) -> None:
        self._banker, self._offered = banker, offer.action.as_json()
        self.form = Form(offer.fields, self._offered, known or banker.state.known, closed=not known)
        if isinstance(colors := self.form.widgets.get("color"), QComboBox):
            for index in range(colors.count()):
                if value := PLAYER_COLORS.get(colors.itemData(index)):
                    colors.setItemIcon(index, swatch([Circle((0, 0), 1, value)], 1))
        heading = controls.label(offer.label, 13, bold=True, wrap=True)
        super().__init__(parent, offer.label, self.form, offer.note)
        self.column.insertWidget(0, heading)
        self._figures = [w for w in self.form.widgets.values() if isinstance(w, QSpinBox)]
        if self._figures:
            self.column.insertLayout(2, self._keypad())
        typed = (w for w in self.form.widgets.values() if isinstance(w, QLineEdit | QSpinBox))
        if first := next(typed, None):  # the choices before it are mostly made already
            first.setFocus()
            first.selectAll()

    def _keypad(self) -> QGridLayout:
        """For a screen with no keyboard."""
        self.keys = {
            digit: big_button(digit, partial(self._type, digit), points=16)
            for digit in "1234567890"
        }
        self.keys[""] = big_button("", partial(self._type, ""), "delete", self.tr("Rub out"))
        grid = layouts.grid(spacing=4)
        for index, (digit, key) in enumerate(self.keys.items()):
            key.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            grid.addWidget(key, *(divmod(index, 5) if digit else (1, 5)))
        return grid

    def _type(self, digit: str) -> None:
        figure = next((box for box in self._figures if box.hasFocus()), None)
        if not figure:
            figure = self._figures[0]
            figure.setFocus()
            figure.selectAll()
        if digit:
            figure.lineEdit().insert(digit)
        else:
            figure.lineEdit().backspace()

    def showEvent(self, event: QShowEvent) -> None:
        """So that a few letters and Tab are enough."""
        super().showEvent(event)
        for completer in filter(None, map(QLineEdit.completer, self.findChildren(QLineEdit))):
            completer.setCompletionMode(QCompleter.CompletionMode.InlineCompletion)

    def values(self) -> Values:
        """Raises `Impossible` for what the form alone can tell is wrong."""
        return self.form.values()

    def accept(self) -> None:
        """An impossible entry stays here to be put right; a refusal is the table's to overrule."""
        for figure in self._figures:
            figure.interpretText()
        try:
            filled = self._offered | dict(self.values())
        except Impossible as error:
            self.note.setText(str(error))
            return
        banker, action = self._banker, {k: v for k, v in filled.items() if v not in ("", [])}
        judge = banker.work_out if banker.is_slow(action) else banker.session.preview
        if not (outcome := judge(action)) and not outcome.rules:
            self.note.setText(outcome.reason)
        else:
            super().accept()
            banker.enter(action)


def take(parent: QWidget, banker: Banker[GameState], offer: Offer) -> None:
    if offer.asks:
        controls.run_dialog(OfferDialog(parent, banker, offer))
    else:
        banker.enter(offer.action)


def caption(state: GameState, offer: Offer) -> str:
    price = f", {state.money(abs(offer.price))}" if offer.price else ""
    return f"{offer.label}{price}{'…' if offer.asks else ''}"


def as_choices(parent: QWidget, banker: Banker[GameState], offers: Iterable[Offer]) -> list[Choice]:
    return [(caption(banker.state, each), partial(take, parent, banker, each)) for each in offers]


def ask_newcomer(parent: QWidget, banker: Banker[GameState]) -> None:
    state = banker.state
    dialog = OfferDialog(parent, banker, seating.welcome(state))

    def recall(key: str) -> None:
        """Someone who comes back is offered the cash that they left with."""
        if key == "player" and (known := find(dialog.form.value(key), state.players)):
            dialog.form.set_values(dialog.form.values() | {"cash": max(0, state.cash(known))})

    dialog.form.edited.connect(recall)
    controls.run_dialog(dialog)


def ask_house_rules(parent: QWidget, banker: Banker[GameState]) -> None:
    options = banker.state.options
    books = banker.session.game.books
    form = OptionsForm(rules_of(books), options)
    before = form.values()
    note = parent.tr("Each change is an entry in the history, and holds from now on.")
    if controls.run_dialog(TableDialog(parent, parent.tr("House rules"), form, note)):
        for key, value in form.values().items():
            if value != before[key]:
                banker.enter(SetOption(key, value))


def ask_seats(parent: QWidget, banker: Banker[GameState]) -> None:
    seats = big_listing(parent.tr("Seats"))
    seats.setDragDropMode(QListWidget.DragDropMode.InternalMove)
    seats.addItems(banker.state.seats)
    seats.setCurrentRow(0)
    seats.setMinimumHeight(TARGET * seats.count() + 8)

    def shift(step: int) -> None:
        row = seats.currentRow()
        goal = min(max(0, row + step), seats.count() - 1)
        seats.insertItem(goal, seats.takeItem(row))
        seats.setCurrentRow(goal)

    body = QWidget()
    earlier = big_button("", partial(shift, -1), "arrow-up", parent.tr("Earlier"))
    later = big_button("", partial(shift, 1), "arrow-down", parent.tr("Later"))
    layouts.row(seats, layouts.column(earlier, later, STRETCH), on=body, margin=0)
    if controls.run_dialog(TableDialog(parent, parent.tr("Change seats"), body)):
        order = [seats.item(index).text() for index in range(seats.count())]
        if order != banker.state.seats:
            banker.enter(seating.Seat(tuple(order)))
