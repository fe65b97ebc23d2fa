"""A button for each of the game's own actions, and for dice."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QPushButton, QWidget

from companion.banker import Banker
from companion.dialogs import ask_action
from companion.entry import EntryPanel
from companion.touch_controls import big_button
from engine.books.ruleset import DICE, Action
from widgets import controls


class GameButtons(QWidget):
    def __init__(self, banker: Banker, entry: EntryPanel) -> None:
        super().__init__()
        self._banker, self._entry = banker, entry
        self.buttons: dict[str, QPushButton] = {}
        self._switches: dict[str, str] = {}
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(4)
        for action in (a for a in banker.session.game.books.actions if a.button):
            self._add(
                action.name,
                action.switch,
                big_button(controls.caption(action.label), partial(self._start, action)),
            )
            grid.addWidget(self.buttons[action.name], grid.rowCount(), 0, 1, 2)
        row, note = grid.rowCount(), self.tr("Type what each die shows, with commas between.")
        grid.addWidget(
            self._add(
                "app dice",
                DICE.key,
                big_button(self.tr("Roll"), partial(banker.enter, {"do": "roll"}), "dices"),
            ),
            row,
            0,
        )
        grid.addWidget(
            self._add(
                "real dice",
                DICE.key,
                big_button(self.tr("Real dice…"), partial(ask_action, self, banker, "roll", note)),
            ),
            row,
            1,
        )
        banker.changed.connect(self.refresh)
        self.refresh()

    def _add(self, name: str, switch: str, button: QPushButton) -> QPushButton:
        self.buttons[name], self._switches[name] = button, switch
        return button

    def _start(self, action: Action) -> None:
        """An action that needs just an amount takes it from the keypad."""
        if not action.asked:
            self._banker.enter({"do": action.name})
        elif len(action.asked) == 1 and action.asked[0].type == "whole":
            self._entry.with_amount(
                action.label, lambda amount: {"do": action.name, action.asked[0].key: amount}
            )
        else:
            ask_action(self, self._banker, action.name)

    def refresh(self) -> None:
        for name, switch in self._switches.items():
            self.buttons[name].setVisible(
                not switch or bool(self._banker.table.options.get(switch))
            )
