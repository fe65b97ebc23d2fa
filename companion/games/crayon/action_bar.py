"""The buttons for a turn's offers."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from companion.dialogs import caption
from companion.games.crayon.prompts import take
from companion.games.crayon.seat import Seat
from companion.menus import Choice, pop_up
from companion.touch_controls import big_button
from engine.games.crayon.books.offers import MEND, RARE, TAKE, USUAL
from widgets import controls, layouts

_MOST_ROWS = 6


class ActionBar(QWidget):
    """Those wanted most turns are buttons, from the bottom up. The rest are under More."""

    def __init__(self, seat: Seat) -> None:
        super().__init__()
        self._seat = seat
        self._stop: object = None
        self._runs: dict[object, controls.Handler] = {}
        self._places: dict[object, QPushButton] = {}
        self.buttons: dict[str, QPushButton] = {}
        """Those on offer, by their text."""
        self._grid = layouts.grid(on=self, margin=0, spacing=3)
        for column in (0, 1):
            self._grid.setColumnStretch(column, 1)
        seat.changed.connect(self.refresh)

    def _choices(self, group: str) -> list[Choice]:
        seat = self._seat
        return [(caption(seat.state, o), partial(take, self, seat, o)) for o in seat.offers(group)]

    def _frequent(self) -> Iterator[tuple[object, Choice]]:
        """Each under a key that outlasts a change of its text."""
        if self._seat.offers(MEND):
            yield MEND, (self.tr("More…"), self._show_rare)
        if self._seat.offers(TAKE):
            yield TAKE, (self.tr("Take…"), lambda: self._pop_up(self._choices(TAKE)))
        actions = (offer.action for offer in self._seat.offers(USUAL))
        yield from zip(actions, self._choices(USUAL), strict=True)

    def _pop_up(self, choices: list[Choice]) -> None:
        pop_up(self, self._places.get(MEND, self), choices)

    def _show_rare(self) -> None:
        crowded_out = self._choices(USUAL) if len(self._runs) > len(self.buttons) else []
        mending = self.tr("Put right…"), self._show_mending
        self._pop_up([*crowded_out, *self._choices(RARE), mending])

    def _show_mending(self) -> None:
        seat = self._seat
        choices: list[Choice] = [(self.tr("An earlier entry"), seat.banker.history_wanted.emit)]
        if seat.state.lines:
            choices.append((self.tr("Strike out wrong track"), seat.striking.emit))
        self._pop_up(choices + self._choices(MEND))

    def _add(self, key: object) -> None:
        row, column = divmod(len(self._places), 2)
        self._places[key] = button = big_button("", lambda: self._runs[key](), points=10)
        button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._grid.addWidget(button, _MOST_ROWS - row, column)
        button.show()

    def refresh(self) -> None:
        """While the train stands, a button that is no longer on offer goes grey in its place."""
        state, player, frequent = self._seat.state, self._seat.player, dict(self._frequent())
        stop = state.turn_began, player, state.train(player).at, state.options, state.winner
        if self._stop != stop:
            self._stop = stop
            for key in [key for key in self._places if key != MEND or key not in frequent]:
                self._grid.removeWidget(button := self._places.pop(key))
                controls.discard(button)
        self._runs, self.buttons = {key: run for key, (_, run) in frequent.items()}, {}
        for key, (text, _) in frequent.items():
            if key not in self._places and len(self._places) < 2 * _MOST_ROWS:
                self._add(key)
            if key in self._places:
                self.buttons[text] = self._places[key]
                self.buttons[text].setText(controls.caption(text))
        for key, button in self._places.items():
            button.setEnabled(key in frequent)
