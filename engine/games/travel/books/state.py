"""Where everyone is, and what the table is waiting for."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from engine.books.state import Table

ROLL, MOVE, CARD, ANSWER, NOTHING = "roll", "move", "card", "answer", "nothing"


class Traveller(NamedTuple):
    at: str
    """Empty with a boxed copy, whose cards go by their kind in place of a name."""
    to_visit: tuple[str, ...]
    visited: tuple[str, ...] = ()


class Question(NamedTuple):
    asker: str
    place: str


@dataclass
class State:
    travellers: dict[str, Traveller] = field(default_factory=dict)
    teams: dict[str, tuple[str, ...]] = field(default_factory=dict)
    dealt: frozenset[str] = frozenset()
    """Destination cards that are out of the deck."""
    awaited: str = ROLL
    drawn: str = ""
    """The action card that is to be carried out or kept."""
    questions: tuple[Question, ...] = ()
    """The first is asked next. The others wait until any free turn that it earns is over."""
    first_asker: str = ""
    """While questions and free turns last, the player after whom play will go on."""
    winner: str = ""

    def __copy__(self) -> "State":
        return replace(self, travellers=dict(self.travellers), teams=dict(self.teams))

    @property
    def is_free_turn(self) -> bool:
        return bool(self.first_asker) and self.awaited in (ROLL, MOVE, CARD)


def state_of(table: Table) -> State:
    return table.state("travel", State)
