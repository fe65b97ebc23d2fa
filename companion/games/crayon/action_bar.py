"""The buttons for a turn's offers."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QWidget

from companion.dialogs import caption
from companion.games.crayon.prompts import take
from companion.games.crayon.seat import Seat
from companion.menus import Choice, pop_up
from companion.touch_controls import TARGET, Scroller, big_button, replace_page
from engine.games.crayon.books.offers import MEND, RARE, TAKE, USUAL
from widgets import controls


class ActionBar(Scroller):
    """Those wanted most turns are buttons. The rest are under More."""

    def __init__(self, seat: Seat) -> None:
        super().__init__()
        self._seat = seat
        self._offered: object = None
        self.buttons: dict[str, QPushButton] = {}
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFixedHeight(TARGET + 16)
        seat.changed.connect(self.refresh)

    def _choices(self, group: str) -> list[Choice]:
        seat = self._seat
        return [(caption(seat.state, o), partial(take, self, seat, o)) for o in seat.offers(group)]

    def _frequent(self) -> Iterator[Choice]:
        if self._seat.offers(MEND):
            yield self.tr("More…"), self._show_rare
        if self._seat.offers(TAKE):
            yield self.tr("Take…"), lambda: pop_up(self, self, self._choices(TAKE))
        yield from self._choices(USUAL)

    def _show_rare(self) -> None:
        pop_up(self, self, [*self._choices(RARE), (self.tr("Put right…"), self._show_mending)])

    def _show_mending(self) -> None:
        seat = self._seat
        choices: list[Choice] = [(self.tr("An earlier entry"), seat.banker.history_wanted.emit)]
        if seat.state.lines:
            choices.append((self.tr("Strike out wrong track"), seat.striking.emit))
        pop_up(self, self, choices + self._choices(MEND))

    def refresh(self) -> None:
        choices = dict(self._frequent())
        if self._offered == (offered := (self._seat.offers(USUAL), list(choices))):
            return
        self._offered, page = offered, QWidget()
        row = QHBoxLayout(page)
        row.setContentsMargins(0, 0, 0, 0)
        self.buttons = {
            text: big_button(f" {controls.caption(text)} ", run, points=11)
            for text, run in choices.items()
        }
        for button in self.buttons.values():
            row.addWidget(button)
        row.addStretch()
        replace_page(self, page)
