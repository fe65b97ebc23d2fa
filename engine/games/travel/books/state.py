"""Where everyone is, and what the table is waiting for."""

from dataclasses import dataclass, field
from typing import NamedTuple

from engine.books.state import GameState
from engine.games.travel.books.options import Rules
from engine.games.travel.trips import Planner, planner_of

ROLL, MOVE, CARD, ANSWER, NOTHING = "roll", "move", "card", "answer", "nothing"
DRAW = "draw"
"""An action card is to be drawn from the printed deck."""


class Traveller(NamedTuple):
    at: str
    """Empty until a printed start card is entered, and always with a boxed copy, whose cards go by
    their kind in place of a name."""
    to_visit: tuple[str, ...]
    visited: tuple[str, ...] = ()


class Question(NamedTuple):
    asker: str
    place: str


@dataclass
class TravelState(GameState):
    rules: Rules
    travellers: dict[str, Traveller] = field(default_factory=dict)
    teams: dict[str, tuple[str, ...]] = field(default_factory=dict)
    dealt: frozenset[str] = frozenset()
    """Destination cards that are out of the deck."""
    to_enter: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """The kinds of the printed cards that each player has yet to enter, the start first."""
    awaited: str = ROLL
    drawn: str = ""
    """The action card that is to be carried out or kept."""
    questions: tuple[Question, ...] = ()
    """The first is asked next. The others wait until any free turn that it earns is over."""
    first_asker: str = ""
    """While questions and free turns last, the player after whom play will go on."""
    winner: str = ""

    @property
    def acting(self) -> str:
        return self.winner or self.turn

    @property
    def traveller(self) -> Traveller:
        """The one in turn."""
        return self.travellers[self.turn]

    @property
    def uses_printed_deck(self) -> bool:
        return self.has_board and self.rules.printed_deck

    @property
    def planner(self) -> Planner:
        return planner_of(self.board, self.rules.die, self.rules.dice_count)

    @property
    def is_free_turn(self) -> bool:
        return bool(self.first_asker) and self.awaited in (ROLL, MOVE, DRAW, CARD)
