"""The forms of crayon offers, which know the names on the map or on the box's cards."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLineEdit, QWidget

from companion.dialogs import OfferDialog
from companion.games.crayon.seat import Seat
from companion.touch_controls import make_finger_sized
from engine.books.actions import Offer
from engine.core.errors import BoardwrightError, Impossible
from engine.core.fields import Values
from engine.core.names import find
from engine.games.crayon.books.seat import known_to
from engine.games.crayon.remembered_cards import remember_card, typed_cards
from widgets import controls

_BLANK = {"city": "", "load": "", "pay": 0}
_ASKED = {
    "derailment": ("cities", "within"),
    "storm": ("cities", "within", "closes"),
    "snow": ("cities", "within", "closes"),
    "flood": ("river",),
    "strike": ("cities", "within"),
}


class CardDialog(OfferDialog):
    """For a printed card. One with a number is typed only once for a box."""

    def __init__(self, parent: QWidget, seat: Seat, offer: Offer) -> None:
        super().__init__(parent, seat.banker, offer, partial(known_to, seat.state))
        self._seat, self._has_recalled = seat, False
        self._cards, trouble = typed_cards(seat.state)
        advice = "City, load and payoff. With its number, a card is typed only once for this box."
        self.note.setText(trouble or self.tr(advice))
        self.form.set_values({"demands": [_BLANK] * 3})
        make_finger_sized(self)
        number = self.form.widgets["card"]
        assert isinstance(number, QLineEdit)
        number.textEdited.connect(self._recall)
        if not seat.state.rules.secret_hands:  # else not until it is discarded
            self.accepted.connect(self._remember)

    def _recall(self, typed: str) -> None:
        card = find(typed, self._cards)
        self._has_recalled |= bool(card)
        if self._has_recalled:
            demands = [*(self._cards[card] if card else ()), *[_BLANK] * 3]
            self.form.set_values({"card": typed, "demands": demands[:3]})

    def values(self) -> Values:
        demands = [demand for demand in self.form.value("demands") if any(demand.values())]
        if not all(all(demand[key] for key in _BLANK) for demand in demands):
            raise Impossible(self.tr("Each demand needs a city, a load and a payoff."))
        for key, refers in (("city", "places"), ("load", "loads")):
            known = known_to(self._seat.state, refers)
            demands = [d | {key: find(d[key], known) or d[key]} for d in demands]
        return {"card": self.form.value("card"), "demands": demands}

    def _remember(self) -> None:
        values = self.values()
        try:
            if values["card"] and values["demands"]:
                remember_card(self._seat.state.rules.edition, values["card"], values["demands"])
        except BoardwrightError as error:
            QTimer.singleShot(0, self._seat, partial(self._seat.said.emit, str(error)))


class EventDialog(OfferDialog):
    def __init__(self, parent: QWidget, seat: Seat, offer: Offer) -> None:
        super().__init__(parent, seat.banker, offer, partial(known_to, seat.state))
        self.form.edited.connect(self._follow_kind)
        self._follow_kind()

    def values(self) -> Values:
        return {key: self.form.value(key) for key in ("kind", *_ASKED[self.form.value("kind")])}

    def _follow_kind(self) -> None:
        self.form.show_only(self.values())
        note = self.tr("With no cities, it closes the drawer’s track.")
        self.note.setText(note if self.form.value("kind") == "strike" else "")


def take(parent: QWidget, seat: Seat, offer: Offer) -> None:
    if "demands" in offer.asks:
        controls.run_dialog(CardDialog(parent, seat, offer))
    elif "kind" in offer.asks:
        controls.run_dialog(EventDialog(parent, seat, offer))
    elif offer.asks:
        controls.run_dialog(OfferDialog(parent, seat.banker, offer, partial(known_to, seat.state)))
    else:
        seat.banker.enter(offer.action)
