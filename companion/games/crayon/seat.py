"""The player whom the page is showing."""

from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QObject, Signal

from companion.banker import Banker
from engine.books.actions import Offer
from engine.core.names import shorten
from engine.games.crayon.books.state import CrayonState, Demand

if TYPE_CHECKING:
    from engine.games.crayon.rails.planner import Plan


class Seat(QObject):
    """It follows the turn; a tap on another player shows theirs until the turn passes."""

    changed = Signal()
    said = Signal(str)
    lit = Signal(object)
    """A demand to show on the board."""
    striking = Signal()
    """The table wants to point at wrongly entered track."""
    planned = Signal()

    def __init__(self, banker: Banker[CrayonState], parent: QObject) -> None:
        super().__init__(parent)
        self.banker = banker
        self.player = banker.state.turn
        self._turn_began = banker.state.turn_began
        self.is_hand_open = False
        """Whether a secret hand has been turned over."""
        self.plans: dict[Demand, Plan | None] = {}
        """For the cards in hand. They may be ready before the board is."""
        banker.changed.connect(self._follow)

    @property
    def state(self) -> CrayonState:
        if self.is_hand_open:
            return cast(CrayonState, self.banker.session.view(self.player))
        return self.banker.state

    def _follow(self) -> None:
        state = self.banker.state
        if self._turn_began != state.turn_began or self.player not in state.seats:
            self.player, self._turn_began, self.is_hand_open = state.turn, state.turn_began, False
        self.is_hand_open &= state.rules.secret_hands
        self.changed.emit()

    def choose(self, player: str) -> None:
        self.is_hand_open &= player == self.player
        self.player = player
        self.changed.emit()
        due, text = self.state.acting, self.tr("Looking at {}. Tap {} to go back to the turn.")
        is_aside = due not in ("", player) and not self.state.winner
        self.said.emit(text.format(shorten(player, 20), shorten(due, 20)) if is_aside else "")

    def turn_hand_over(self) -> None:
        player = self.player
        is_shown = not self.is_hand_open and self.banker.look(player, self.tr("hand"))
        self.is_hand_open = bool(is_shown) and player == self.player  # the turn may have passed
        self.changed.emit()

    def offers(self, *groups: str) -> list[Offer]:
        if not self.is_hand_open:
            return self.banker.offers(self.player, *groups)
        offers = self.banker.session.referee.offers(self.state, self.player)
        return [offer for offer in offers if offer.group in groups]
