"""The player whom the page is showing."""

from typing import Any

from PySide6.QtCore import QObject, Signal

from companion.banker import Banker
from engine.books.state import Table
from engine.play.session import Outcome


class Seat(QObject):
    """It follows the turn; a tap on another player shows theirs until the turn passes."""

    changed = Signal()
    said = Signal(str)
    lit = Signal(object)
    """A demand to show on the board."""
    striking = Signal()
    """The table wants to point at wrongly entered track."""
    planned = Signal(object)
    """The plans for the cards in hand, by demand."""

    def __init__(self, banker: Banker, parent: QObject) -> None:
        super().__init__(parent)
        self.banker, self.player, self._turn_began = (
            banker,
            banker.table.turn,
            banker.table.turn_began,
        )
        banker.changed.connect(self._follow)

    @property
    def table(self) -> Table:
        return self.banker.table

    def _follow(self) -> None:
        if self._turn_began != self.table.turn_began or self.player not in self.table.seats:
            self.player, self._turn_began = self.table.turn, self.table.turn_began
        self.changed.emit()

    def choose(self, player: str) -> None:
        self.player = player
        self.changed.emit()

    def enter(self, name: str, **values: Any) -> Outcome:
        return self.banker.enter({"do": name, "player": self.player, **values})

    def preview(self, name: str, **values: Any) -> Outcome:
        return self.banker.session.preview({"do": name, "player": self.player, **values})
