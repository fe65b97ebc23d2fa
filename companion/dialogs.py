"""Forms for the entries that need more than an amount."""

from functools import partial

from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QHBoxLayout,
    QLineEdit,
    QListWidget,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from companion.banker import Banker
from companion.options_form import OptionsForm, rules_of
from companion.touch_controls import TARGET, Scroller, big_button, big_listing, make_finger_sized
from engine.board.shapes import Circle
from engine.books import referee
from engine.books.state import PLAYER_COLORS
from engine.core.fields import Values
from engine.core.names import find
from widgets import controls
from widgets.appearance import swatch
from widgets.forms import Form

_ROWS_THAT_FIT = 8


class TableDialog(QDialog):
    """A dialog with finger-sized controls."""

    def __init__(self, parent: QWidget, title: str, body: QWidget, note: str = "") -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setMinimumWidth(400)
        controls.set_font(self, 11)
        self.note = controls.label(note, wrap=True, muted=True)
        column, shown = QVBoxLayout(self), body
        if isinstance(body, Form) and len(body.fields) > _ROWS_THAT_FIT:
            shown = Scroller(body)
            make_finger_sized(body)
            shown.setMinimumSize(max(440, body.minimumSizeHint().width() + 40), 480)
        for widget in (shown, self.note, controls.ok_and_cancel(self, self.tr("Enter"))):
            column.addWidget(widget)
        make_finger_sized(self)
        if isinstance(shown, OptionsForm):  # Qt would stop at two thirds of a narrow screen
            shown.setMinimumWidth(shown.sizeHint().width())


class ActionDialog(TableDialog):
    def __init__(
        self, parent: QWidget, banker: Banker, name: str, start: Values, note: str
    ) -> None:
        self._banker, self._name = banker, name
        action, table = banker.session.referee.actions[name], banker.table
        fields = [f for f in action.fields if f in action.asked or f.key in start]
        self.form = Form(
            fields,
            {"player": table.turn, **start},
            partial(referee.choices, table),
            closed=True,
        )
        if isinstance(colors := self.form.widgets.get("color"), QComboBox):
            for index in range(colors.count()):
                if value := PLAYER_COLORS.get(colors.itemData(index)):
                    colors.setItemIcon(index, swatch([Circle((0, 0), 1, value)], 1))
        super().__init__(parent, action.label, self.form, note)
        typed = (w for w in self.form.widgets.values() if isinstance(w, QLineEdit | QSpinBox))
        if first := next(typed, None):  # the choices before it are mostly made already
            first.setFocus()
            first.selectAll()

    def accept(self) -> None:
        """An impossible entry stays here to be put right; a refusal is the table's to overrule."""
        values = self.form.values()
        action = {"do": self._name} | {
            key: value for key, value in values.items() if value not in ("", [])
        }
        banker = self._banker
        outcome = (
            banker.work_out(action) if banker.is_slow(action) else banker.session.preview(action)
        )
        if not outcome and not outcome.rules:
            self.note.setText(outcome.reason)
        else:
            super().accept()
            self._banker.enter(action)


def ask_action(
    parent: QWidget, banker: Banker, name: str, note: str = "", /, **start: object
) -> None:
    controls.run_dialog(ActionDialog(parent, banker, name, start, note))


def ask_newcomer(parent: QWidget, banker: Banker) -> None:
    table = banker.table
    taken = {table.players[name].color for name in table.seats}
    free = next((color for color in PLAYER_COLORS if color not in taken), "")
    cash = {"cash": table.options["start_cash"]} if banker.session.game.books.has_money else {}
    dialog = ActionDialog(parent, banker, "join", {"player": "", "color": free, **cash}, "")

    def recall(key: str) -> None:
        """Someone who comes back is offered the cash that they left with."""
        if key == "player" and (known := find(dialog.form.value(key), table.players)):
            dialog.form.set_values(dialog.form.values() | {"cash": max(0, table.cash(known))})

    dialog.form.edited.connect(recall)
    controls.run_dialog(dialog)


def ask_house_rules(parent: QWidget, banker: Banker) -> None:
    options = banker.table.options
    books = banker.session.game.books
    form = OptionsForm(rules_of(books), options)
    before = form.values()
    note = parent.tr("Each change is an entry in the history, and holds from now on.")
    if controls.run_dialog(TableDialog(parent, parent.tr("House rules"), form, note)):
        for key, value in form.values().items():
            if value != before[key]:
                banker.enter({"do": "set_option", "option": key, "value": value})


def ask_seats(parent: QWidget, banker: Banker) -> None:
    seats = big_listing(parent.tr("Seats"))
    seats.setDragDropMode(QListWidget.DragDropMode.InternalMove)
    seats.addItems(banker.table.seats)
    seats.setCurrentRow(0)
    seats.setMinimumHeight(TARGET * seats.count() + 8)

    def shift(step: int) -> None:
        row = seats.currentRow()
        goal = min(max(0, row + step), seats.count() - 1)
        seats.insertItem(goal, seats.takeItem(row))
        seats.setCurrentRow(goal)

    body = QWidget()
    arrows = QVBoxLayout()
    arrows.addWidget(big_button("", partial(shift, -1), "arrow-up", parent.tr("Earlier")))
    arrows.addWidget(big_button("", partial(shift, 1), "arrow-down", parent.tr("Later")))
    arrows.addStretch()
    row = QHBoxLayout(body)
    row.setContentsMargins(0, 0, 0, 0)
    row.addWidget(seats)
    row.addLayout(arrows)
    if controls.run_dialog(TableDialog(parent, parent.tr("Change seats"), body)):
        order = [seats.item(index).text() for index in range(seats.count())]
        if order != banker.table.seats:
            banker.enter({"do": "seat", "order": order})
