"""The order of operation."""

from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QPushButton

from companion.banker import Banker
from companion.games.rails18xx.controls import Panel, cell_button, set_lines, stripe
from companion.touch_controls import as_toggle, clear
from engine.core.names import shorten
from engine.games.rails18xx.books.banker_offers import turn_for
from engine.games.rails18xx.books.state import RailsState, operating_order
from widgets import layouts


class OrderStrip(Panel):
    """The companies in their order of operation. A tap gives one the turn."""

    def __init__(self, banker: Banker[RailsState]) -> None:
        super().__init__(banker)
        self.buttons: dict[str, QPushButton] = {}
        self._row = layouts.row(on=self, margin=0, spacing=2)

    def refresh(self) -> None:
        state = self.state
        order = operating_order(state)
        if order != list(self.buttons):
            clear(self._row)
            self.buttons = {name: cell_button(partial(self._start, name), 9) for name in order}
            for name, button in self.buttons.items():
                as_toggle(button).setMinimumWidth(20)
                button.setIconSize(QSize(5, 30))
                button.setIcon(stripe(state, name))
                self._row.addWidget(button, 1)
        for name, button in self.buttons.items():
            set_lines(button, shorten(name, 8), f"{state.cash(name):,}")
            button.setChecked(name == state.company_turn.company)
            button.setFlat(name in state.stage.operated)

    def _start(self, name: str) -> None:
        if name != self.state.company_turn.company:
            self.take(turn_for(self.state, name))
        self.refresh()
