"""What a crayon game keeps beside cash and cards."""

from dataclasses import dataclass, field
from typing import NamedTuple

from engine.board.hexes import Cell, Edge
from engine.books.ledger import BANK
from engine.books.state import Table, copied
from engine.core.fields import Values
from engine.core.names import find, fold
from engine.games.crayon.books.options import figure
from engine.games.crayon.cards import DEMAND


class Train(NamedTuple):
    fast: bool = False
    large: bool = False
    loads: tuple[str, ...] = ()
    at: Cell | None = None
    came_from: Cell | None = None
    ferried: int = -1
    """When the turn began in which it took a ferry, until the slow turn after is over."""


class Turn(NamedTuple):
    began: int
    steps_left: int | None = None
    """None until the train has moved."""
    slowed: bool = False
    stops: tuple[str, ...] = ()
    """Cities that it came through and may still load or deliver in, in order."""
    owed: tuple[str, ...] = ()
    """Rivals whose track was used."""
    major_starts: int = 0
    hauled: bool = False


class Line(NamedTuple):
    """What one entry built on the board."""

    player: str
    sections: tuple[Edge, ...]
    ferries: tuple[int, ...]
    major_starts: int


class Happening(NamedTuple):
    """An event card that lasts."""

    card: Values
    drawer: str
    drawn: int


class Demand(NamedTuple):
    card: str
    city: str
    load: str
    pay: int


@dataclass
class State:
    has_board: bool = False
    major_count: int = 0
    chips: dict[str, int] = field(default_factory=dict)
    faces: dict[str, dict[str, Values]] = field(default_factory=dict)
    """By deck and card."""
    trains: dict[str, Train] = field(default_factory=dict)
    track: dict[Edge, str] = field(default_factory=dict)
    ferries: dict[int, tuple[str, ...]] = field(default_factory=dict)
    lines: dict[int, Line] = field(default_factory=dict)
    """By entry, until they are struck out."""
    debts: dict[str, int] = field(default_factory=dict)
    majors: dict[str, int] = field(default_factory=dict)
    happenings: tuple[Happening, ...] = ()
    turn: Turn = field(default_factory=lambda: Turn(-1))
    declared: tuple[str, ...] = ()
    ties: int = 0
    winner: str = ""

    def __copy__(self) -> "State":
        return State(**copied(vars(self)))

    def sections_of(self, entry: int) -> list[Edge]:
        """Those that it built, but for any that a flood took or that were built again since."""
        rebuilt = {edge for n, line in self.lines.items() if n > entry for edge in line.sections}
        return [e for e in self.lines[entry].sections if e in self.track and e not in rebuilt]

    def train(self, player: str) -> Train:
        return self.trains.get(player, Train())


def state_of(table: Table) -> State:
    return table.state("crayon", State)


def turn_of(table: Table) -> Turn:
    turn = state_of(table).turn
    return turn if turn.began == table.turn_began else Turn(table.turn_began)


def on_board(table: Table, switch: str) -> bool:
    return table.is_on(switch) and state_of(table).has_board


def speed(table: Table, player: str) -> int:
    return figure(table, "fast_speed" if state_of(table).train(player).fast else "slow_speed")


def hold(table: Table, player: str) -> int:
    return figure(table, "large_hold" if state_of(table).train(player).large else "small_hold")


def is_opening(table: Table) -> bool:
    return table.follows_turns and table.round <= figure(table, "opening_rounds")


def hand(table: Table, player: str) -> list[str]:
    return table.cards_of(player, DEMAND) if DEMAND in table.holders else []


def demands_on(table: Table, card: str) -> list[Demand]:
    face = state_of(table).faces.get(DEMAND, {}).get(card, {})
    return [Demand(card, d["city"], d["load"], d["pay"]) for d in face.get("demands", ())]


def demands_of(table: Table, player: str) -> list[Demand]:
    return [demand for card in hand(table, player) for demand in demands_on(table, card)]


def load_asset(load: str) -> str:
    return f"load:{fold(load)}"


def chips_left(table: Table, load: str) -> int:
    chips = state_of(table).chips
    known = find(load, chips)
    return (chips[known] if known else figure(table, "chips")) + table.ledger.balance(
        BANK, load_asset(load)
    )


def known_loads(table: Table) -> list[str]:
    state = state_of(table)
    on_cards = (d.load for card in state.faces.get(DEMAND, ()) for d in demands_on(table, card))
    aboard = (load for train in state.trains.values() for load in train.loads)
    return sorted(
        {fold(load): load for load in (*aboard, *on_cards, *state.chips)}.values(), key=fold
    )


def win_mark(table: Table) -> int:
    return figure(table, "win_cash") + state_of(table).ties * figure(table, "tie_step")


def majors_needed(table: Table) -> int:
    state = state_of(table)
    count = state.major_count if state.has_board else figure(table, "major_cities")
    return max(0, count - figure(table, "majors_spared"))
