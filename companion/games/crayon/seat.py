"""The player whom the page is showing."""

from PySide6.QtCore import QObject, Signal

from companion.banker import Banker
from engine.books.actions import Offer
from engine.games.crayon.books.state import CrayonState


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

    def __init__(self, banker: Banker[CrayonState], parent: QObject) -> None:
        super().__init__(parent)
        self.banker, self.player, self._turn_began = (
            banker,
            banker.state.turn,
            banker.state.turn_began,
        )
        banker.changed.connect(self._follow)

    @property
    def state(self) -> CrayonState:
        return self.banker.state

    def _follow(self) -> None:
        if self._turn_began != self.state.turn_began or self.player not in self.state.seats:
            self.player, self._turn_began = self.state.turn, self.state.turn_began
        self.changed.emit()

    def choose(self, player: str) -> None:
        self.player = player
        self.changed.emit()

    def offers(self, *groups: str) -> list[Offer]:
        return self.banker.offers(self.player, *groups)
