"""Forms for a printed card, an event, and the other entries that need typing."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

from PySide6.QtWidgets import QCompleter, QLineEdit, QWidget

from companion.dialogs import TableDialog
from companion.games.crayon.seat import Seat
from engine.core.errors import BoardwrightError
from engine.core.fields import Field, Values
from engine.core.names import find
from engine.editing.references import known_names
from engine.games.crayon.books.options import figure
from engine.games.crayon.books.spending import left_to_borrow
from engine.games.crayon.books.state import hold, known_loads, speed, state_of
from engine.games.crayon.cards import DEMAND, DEMANDS, EFFECT_FIELDS, EVENT_KINDS
from engine.games.crayon.remembered_cards import remember_card, typed_cards
from widgets import controls
from widgets.forms import Form

_LOAD = Field("load", "Load", "text", "", refers="loads")
_BLANK = {"city": "", "load": "", "pay": 0}
_ASKED = {
    "derailment": ("cities", "within"),
    "storm": ("cities", "within", "closes"),
    "snow": ("cities", "within", "closes"),
    "flood": ("river",),
    "strike": ("cities", "within"),
}


def _known(seat: Seat, refers: str) -> Collection[str]:
    """From the map, or else from all cards typed for this box."""
    table = seat.table
    if board := seat.banker.session.board:
        return known_names(board, refers)
    demands = [demand for card in typed_cards(table)[0].values() for demand in card]
    names = {
        "places": [d["city"] for d in demands],
        "loads": [*known_loads(table), *(d["load"] for d in demands)],
    }
    return sorted(set(names.get(refers, ())))


class Prompt(TableDialog):
    def __init__(
        self,
        parent: QWidget,
        seat: Seat,
        action: str,
        title: str,
        fields: Sequence[Field],
        values: Values,
        note: str = "",
    ) -> None:
        self._seat, self._action = seat, action
        self.form = Form(fields, values, lambda refers: _known(seat, refers))
        self.shape: Callable[[dict[str, Any]], Mapping[str, Any]] = lambda values: values
        super().__init__(parent, title, self.form, note)
        for line in self.form.findChildren(QLineEdit):
            if completer := line.completer():  # so that a few letters and Tab are enough
                completer.setCompletionMode(QCompleter.CompletionMode.InlineCompletion)

    def accept(self) -> None:
        try:
            values = self.shape(self.form.values())
        except BoardwrightError as error:
            self.note.setText(str(error))
            return
        outcome = self._seat.preview(self._action, **values)
        if not outcome and not outcome.rules:
            self.note.setText(outcome.reason)
        else:
            super().accept()
            self._seat.enter(self._action, **values)


def ask_card(parent: QWidget, seat: Seat) -> None:
    table, number = seat.table, Field("card", "Card number", "text", "")
    if state_of(table).has_board and DEMAND in table.holders:
        controls.run_dialog(Prompt(parent, seat, "draw", parent.tr("A printed card"), [number], {}))
        return
    edition, (cards, trouble) = table.options["edition"], typed_cards(table)
    note = trouble or parent.tr(
        "City, load and payoff. With its number, a card is typed only once for this box."
    )
    prompt = Prompt(
        parent,
        seat,
        "draw",
        parent.tr("A printed card"),
        [number, DEMANDS],
        {"demands": [_BLANK] * 3},
        note,
    )

    def recall(typed: str) -> None:
        if card := find(typed, cards):
            recalled.append(card)
        elif not recalled:
            return
        prompt.form.set_values(
            {"card": typed, "demands": [*(cards[card] if card else ()), *[_BLANK] * 3][:3]}
        )

    def filled(values: dict[str, Any]) -> dict[str, Any]:
        demands = [demand for demand in values["demands"] if any(demand.values())]
        if not all(all(demand[key] for key in _BLANK) for demand in demands):
            raise BoardwrightError(parent.tr("Each demand needs a city, a load and a payoff."))
        for key, refers in (("city", "places"), ("load", "loads")):
            known = _known(seat, refers)
            demands = [d | {key: find(d[key], known) or d[key]} for d in demands]
        return values | {"demands": demands}

    recalled: list[str] = []
    number_edit = prompt.form.widgets["card"]
    assert isinstance(number_edit, QLineEdit)
    number_edit.textEdited.connect(recall)
    prompt.shape = filled
    if (
        controls.run_dialog(prompt)
        and (values := filled(prompt.form.values()))["card"]
        and values["demands"]
    ):
        try:
            remember_card(edition, values["card"], values["demands"])
        except BoardwrightError as error:
            seat.said.emit(str(error))


def ask_event(parent: QWidget, seat: Seat) -> None:
    kinds = tuple(kind for kind in EVENT_KINDS if kind in _ASKED)
    fields = [
        Field("kind", "Kind", "choice", choices=kinds),
        *(f for f in EFFECT_FIELDS if f.key not in ("kind", "brackets")),
    ]
    note = parent.tr("With no cities, it closes the drawer’s track.")
    prompt = Prompt(parent, seat, "event", parent.tr("An event card"), fields, {}, note)

    def asked() -> tuple[str, ...]:
        return ("kind", *_ASKED[prompt.form.value("kind")])

    def follow_kind() -> None:
        prompt.form.show_only(asked())
        prompt.note.setText(note * (prompt.form.value("kind") == "strike"))

    prompt.shape = lambda values: {key: values[key] for key in asked()}
    prompt.form.edited.connect(follow_kind)
    follow_kind()
    controls.run_dialog(prompt)


def ask_load(parent: QWidget, seat: Seat) -> None:
    controls.run_dialog(Prompt(parent, seat, "pick_up", parent.tr("Pick up a load"), [_LOAD], {}))


def ask_delivery(parent: QWidget, seat: Seat) -> None:
    aboard = tuple(state_of(seat.table).train(seat.player).loads)
    fields = [Field("pay", "Payoff", "whole", 1, low=1)]
    fields += [Field("load", "Load", "choice", choices=aboard)] * bool(
        aboard and seat.table.is_on("loads")
    )
    controls.run_dialog(Prompt(parent, seat, "deliver", parent.tr("A delivery"), fields, {}))


def ask_loan(parent: QWidget, seat: Seat) -> None:
    amount = Field(
        "amount", "Amount", "whole", max(1, left_to_borrow(seat.table, seat.player)), low=1
    )
    controls.run_dialog(Prompt(parent, seat, "borrow", parent.tr("A loan"), [amount], {}))


def ask_repayment(parent: QWidget, seat: Seat) -> None:
    debt = state_of(seat.table).debts[seat.player]
    amount = Field("amount", "Amount", "whole", debt, low=1, high=debt)
    controls.run_dialog(Prompt(parent, seat, "repay", parent.tr("Repay the bank"), [amount], {}))


def ask_debt(parent: QWidget, seat: Seat) -> None:
    debt = Field("amount", "Owes the bank", "whole", state_of(seat.table).debts.get(seat.player, 0))
    title, note = parent.tr("{}’s debt").format(seat.player), parent.tr("No money moves.")
    controls.run_dialog(Prompt(parent, seat, "set_debt", title, [debt], {}, note))


def ask_train(parent: QWidget, seat: Seat) -> None:
    table, player = seat.table, seat.player
    fields = [
        Field(key, label, "choice", choices=tuple(str(figure(table, name)) for name in figures))
        for key, label, *figures in (
            ("speed", "Speed", "slow_speed", "fast_speed"),
            ("hold", "Loads", "small_hold", "large_hold"),
        )
    ]
    now = {"speed": str(speed(table, player)), "hold": str(hold(table, player))}
    title, note = parent.tr("{}’s train").format(player), parent.tr("No money moves.")
    prompt = Prompt(parent, seat, "set_train", title, fields, now, note)
    prompt.shape = lambda values: {key: int(value) for key, value in values.items()}
    controls.run_dialog(prompt)
