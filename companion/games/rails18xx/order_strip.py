"""The order of operation."""

from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QHBoxLayout, QPushButton

from companion.banker import Banker
from companion.games.rails18xx.controls import (
    Panel,
    cell_button,
    clear,
    set_lines,
    stripe,
)
from companion.touch_controls import as_toggle
from engine.core.names import shorten
from engine.games.rails18xx.books import rounds
from engine.games.rails18xx.books.state import (
    OPERATING,
    operating_order,
    state_of,
)


class OrderStrip(Panel):
    """The companies in their order of operation. A tap gives one the turn."""

    def __init__(self, banker: Banker) -> None:
        super().__init__(banker)
        self.buttons: dict[str, QPushButton] = {}
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(0, 0, 0, 0)
        self._row.setSpacing(2)

    def refresh(self) -> None:
        table, state = self.table, state_of(self.table)
        order = operating_order(table)
        if order != list(self.buttons):
            clear(self._row)
            self.buttons = {name: cell_button(partial(self._start, name), 9) for name in order}
            for name, button in self.buttons.items():
                as_toggle(button).setMinimumWidth(20)
                button.setIconSize(QSize(5, 30))
                button.setIcon(stripe(table, name))
                self._row.addWidget(button, 1)
        for name, button in self.buttons.items():
            set_lines(button, shorten(name, 8), f"{table.cash(name):,}")
            button.setChecked(name == state.turn.company)
            button.setFlat(name in state.round.operated)

    def _start(self, name: str) -> None:
        state = state_of(self.table)
        if state.round.kind == OPERATING and name == rounds.next_company(self.table):
            self.entry("end_turn")()
        elif name != state.turn.company:
            self.entry("start_turn", company=name)()
        self.refresh()
