"""The players of a new game: a name, a colour and cash for each."""

import json
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QSpinBox, QWidget

from engine.board.shapes import Circle
from engine.books.state import MAX_NAME, MAX_PLAYERS, PLAYER_COLORS
from engine.core.fields import MAX_AMOUNT
from engine.core.names import listing
from widgets import controls, layouts, settings
from widgets.appearance import swatch

_LAST_TIME = "companion/players"


def _last_players() -> dict[str, str]:
    """Their colours, by name. The settings are a file that anyone may have edited."""
    try:
        stored = dict(json.loads(str(settings.settings().value(_LAST_TIME))))
        return {str(name): color for name, color in stored.items() if color in PLAYER_COLORS}
    except (TypeError, ValueError):
        return {}


class Seat:
    def __init__(self, index: int) -> None:
        self.name = QLineEdit(maxLength=MAX_NAME)
        who = self.name.tr("Player {}").format(index + 1)
        self.name.setPlaceholderText(who)
        self.name.setAccessibleName(who)
        self.name.setMinimumWidth(170)
        self.color = controls.combo_box(self.name.tr("{}’s colour").format(who))
        for color, value in PLAYER_COLORS.items():
            self.color.addItem(swatch([Circle((0, 0), 1, value)], 1), color)
        self.color.setCurrentIndex(index)
        self.cash = QSpinBox(maximum=MAX_AMOUNT)
        self.cash.setAccessibleName(self.name.tr("{}’s cash").format(who))


class Seats(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._seats = [Seat(index) for index in range(MAX_PLAYERS)]
        self._usual_cash, self._last = 0, _last_players()
        self._cash_heading = controls.label(self.tr("Cash"), bold=True)
        again = self.tr("&As last time: ") + controls.caption(listing(list(self._last), 4))
        self.again_button = controls.button(again, self._seat_as_last_time)
        grid = layouts.grid(on=self, margin=0)
        for column, heading in enumerate((self.tr("Players, in order"), self.tr("Colour"))):
            grid.addWidget(controls.label(heading, bold=True), 0, column)
        grid.addWidget(self._cash_heading, 0, 2)
        for row, seat in enumerate(self._seats, 1):
            seat.color.activated.connect(partial(self._swap_colors, seat))
            seat.name.textChanged.connect(self._named)
            for column, control in enumerate((seat.name, seat.color, seat.cash)):
                grid.addWidget(control, row, column)
        grid.addWidget(self.again_button, MAX_PLAYERS + 1, 0, 1, 3)
        grid.setRowStretch(MAX_PLAYERS + 2, 1)
        self.again_button.setVisible(bool(self._last))
        # Tab goes from name to name, since most tables change nothing else.
        order: list[QWidget] = [seat.name for seat in self._seats]
        order += [control for seat in self._seats for control in (seat.color, seat.cash)]
        controls.tab_order(*order)
        self._named()

    def __getitem__(self, index: int) -> Seat:
        return self._seats[index]

    @property
    def taken(self) -> list[tuple[str, Seat]]:
        return [(name, seat) for seat in self._seats if (name := seat.name.text().strip())]

    def _named(self) -> None:
        for seat in self._seats:
            for control in (seat.color, seat.cash):
                control.setEnabled(bool(seat.name.text().strip()))
        self.changed.emit()

    def _swap_colors(self, changed: Seat, *_: object) -> None:
        spare = set(range(len(PLAYER_COLORS))) - {s.color.currentIndex() for s in self._seats}
        for seat in self._seats:
            is_twin = seat.color.currentIndex() == changed.color.currentIndex()
            if spare and is_twin and seat is not changed:
                seat.color.setCurrentIndex(spare.pop())

    def _seat_as_last_time(self) -> None:
        for seat in self._seats:
            seat.name.clear()
        for seat, (name, color) in zip(self._seats, self._last.items(), strict=False):
            seat.name.setText(name)
            seat.color.setCurrentText(color)
            self._swap_colors(seat)

    def remember(self) -> None:
        colors = {name: seat.color.currentText() for name, seat in self.taken}
        settings.settings().setValue(_LAST_TIME, json.dumps(colors))

    def ask_for_cash(self, wanted: bool) -> None:
        for control in (self._cash_heading, *(seat.cash for seat in self._seats)):
            control.setVisible(wanted)

    def follow_cash(self, usual: int) -> None:
        """Balances that were typed in stay; the others follow the starting cash."""
        for seat in self._seats:
            if seat.cash.value() == self._usual_cash:
                seat.cash.setValue(usual)
        self._usual_cash = usual

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter after a name asks for the next. Only on an empty seat does it start the game."""
        typed = any(seat.name.hasFocus() for _, seat in self.taken if seat is not self[-1])
        if typed and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.focusNextChild()
        else:
            super().keyPressEvent(event)
