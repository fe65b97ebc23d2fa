"""A button for each offer that belongs beside the keypad."""

from functools import partial

from PySide6.QtWidgets import QPushButton, QWidget

from companion.banker import Banker
from companion.dialogs import take
from companion.entry import EntryPanel
from companion.touch_controls import big_button, clear
from engine.books.actions import KEYPAD, Offer
from engine.books.state import GameState
from widgets import controls, layouts


def _needs_just_an_amount(offer: Offer) -> bool:
    return [field.type for field in offer.fields] == ["whole"]


class GameButtons(QWidget):
    def __init__(self, banker: Banker[GameState], entry: EntryPanel) -> None:
        super().__init__()
        self._banker, self._entry = banker, entry
        self._offers: dict[str, Offer] = {}
        self.buttons: dict[str, QPushButton] = {}
        self._grid = layouts.grid(on=self, margin=0, spacing=4)
        banker.changed.connect(self.refresh)
        self.refresh()

    def _take(self, label: str) -> None:
        offer = self._offers[label]
        if _needs_just_an_amount(offer):
            action, key = offer.action.as_json(), offer.asks[0]
            self._entry.with_amount(label, lambda amount: action | {key: amount})
        else:
            take(self, self._banker, offer)

    def refresh(self) -> None:
        offers = self._banker.offers(self._banker.state.turn, KEYPAD)
        self._offers = {offer.label: offer for offer in offers}
        if list(self._offers) == list(self.buttons):
            return
        clear(self._grid)
        self.buttons, odd = {}, len(offers) % 2
        for index, offer in enumerate(offers):
            opens_form = offer.asks and not _needs_just_an_amount(offer)
            text = controls.caption(f"{offer.label}…" if opens_form else offer.label)
            button = self.buttons[offer.label] = big_button(text, partial(self._take, offer.label))
            if odd and not index:
                self._grid.addWidget(button, 0, 0, 1, 2)
            else:
                self._grid.addWidget(button, *divmod(index + odd, 2))
