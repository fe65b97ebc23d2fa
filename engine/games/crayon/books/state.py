"""What a crayon game keeps beside cash and cards."""

from dataclasses import dataclass, field
from typing import NamedTuple

from engine.board.hexes import Cell, Edge
from engine.books.ledger import BANK
from engine.books.state import GameState
from engine.core.names import find, fold
from engine.games.crayon.books.options import Rules
from engine.games.crayon.cards import DEMAND, EventCard

TRACK, UPGRADE = "track", "an upgrade"
"""The purposes of the payments that count against a turn's limit."""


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


class ActiveEvent(NamedTuple):
    card: EventCard
    drawer: str
    drawn: int


class Demand(NamedTuple):
    card: str
    city: str
    load: str
    pay: int


def load_asset(load: str) -> str:
    return f"load:{fold(load)}"


@dataclass
class CrayonState(GameState):
    rules: Rules
    major_count: int = 0
    chips: dict[str, int] = field(default_factory=dict)
    demands: dict[str, tuple[Demand, ...]] = field(default_factory=dict)
    """By card."""
    numbers: dict[str, str] = field(default_factory=dict)
    """For each card that was entered in secret, the number that is printed on it."""
    face_down: dict[str, int] = field(default_factory=dict)
    """In a view: how many cards each holder has that it does not show."""
    event_cards: dict[str, EventCard] = field(default_factory=dict)
    trains: dict[str, Train] = field(default_factory=dict)
    track: dict[Edge, str] = field(default_factory=dict)
    ferries: dict[int, tuple[str, ...]] = field(default_factory=dict)
    lines: dict[int, Line] = field(default_factory=dict)
    """By entry, until they are struck out."""
    debts: dict[str, int] = field(default_factory=dict)
    majors: dict[str, int] = field(default_factory=dict)
    active_events: tuple[ActiveEvent, ...] = ()
    last_turn: Turn = field(default_factory=lambda: Turn(-1))
    declared: tuple[str, ...] = ()
    ties: int = 0
    winner: str = ""

    @property
    def acting(self) -> str:
        return self.winner or super().acting

    def turn_order(self, round_number: int) -> list[str]:
        backwards = round_number == 2 <= self.rules.opening_rounds
        return self.seats[::-1] if backwards else self.seats

    @property
    def this_turn(self) -> Turn:
        return self.last_turn if self.last_turn.began == self.turn_began else Turn(self.turn_began)

    @property
    def is_opening(self) -> bool:
        return self.follows_turns and self.round <= self.rules.opening_rounds

    @property
    def uses_track(self) -> bool:
        return self.has_board and self.rules.track

    @property
    def uses_moves(self) -> bool:
        return self.has_board and self.rules.moves

    @property
    def uses_planner(self) -> bool:
        return self.has_board and self.rules.planner

    @property
    def uses_board(self) -> bool:
        return self.uses_track or self.uses_moves or self.uses_planner

    def sections_of(self, entry: int) -> list[Edge]:
        """Those that it built, but for any that a flood took or that were built again since."""
        rebuilt = {edge for n, line in self.lines.items() if n > entry for edge in line.sections}
        return [e for e in self.lines[entry].sections if e in self.track and e not in rebuilt]

    def train(self, player: str) -> Train:
        return self.trains.get(player) or Train()

    def speed(self, player: str) -> int:
        return self.rules.speed(self.train(player).fast)

    def hold(self, player: str) -> int:
        return self.rules.hold(self.train(player).large)

    def hand(self, player: str) -> list[str]:
        return self.cards_of(player, DEMAND)

    def cards_held(self, holder: str) -> int:
        return len(self.hand(holder)) + self.face_down.get(holder, 0)

    def number_of(self, card: str) -> str:
        return self.numbers.get(card, card)

    def is_called(self, card: str, typed: str) -> bool:
        return bool(find(typed, [card, self.number_of(card)]))

    def demands_of(self, player: str) -> list[Demand]:
        return [demand for card in self.hand(player) for demand in self.demands.get(card, ())]

    def chips_left(self, load: str) -> int:
        known = load if load in self.chips else find(load, self.chips)
        in_the_box = self.chips[known] if known else self.rules.chips
        return in_the_box + self.ledger.balance(BANK, load_asset(load))

    def known_loads(self) -> list[str]:
        faces = (face for card, face in self.demands.items() if card not in self.numbers)
        on_cards = (demand.load for face in faces for demand in face)
        aboard = (load for train in self.trains.values() for load in train.loads)
        loads = {fold(load): load for load in (*aboard, *on_cards, *self.chips)}
        return sorted(loads.values(), key=fold)

    def spent(self, *purposes: str) -> int:
        """By the player in turn, in this turn."""
        return sum(
            paid.amount
            for paid in self.turn_payments
            if (paid.source, paid.target) == (self.turn, BANK) and paid.purpose in purposes
        )

    @property
    def has_built(self) -> bool:
        return bool(self.spent(TRACK, UPGRADE))

    @property
    def left_to_build(self) -> int:
        return 0 if self.spent(UPGRADE) else max(0, self.rules.build_limit - self.spent(TRACK))

    @property
    def major_starts(self) -> int:
        """Made in this turn."""
        return self.this_turn.major_starts if self.follows_turns else 0

    def building_budget(self, player: str) -> int:
        """What both the turn's limit and their cash allow."""
        return max(0, min(self.left_to_build, self.spendable(player)))

    def fees_due(self, player: str) -> int:
        """What is set aside until the turn ends."""
        return len(self.this_turn.owed) * self.rules.track_fee if player == self.turn else 0

    def spendable(self, player: str) -> int:
        return self.cash(player) - self.fees_due(player)

    @property
    def win_mark(self) -> int:
        return self.rules.win_cash + self.ties * self.rules.tie_step

    @property
    def majors_needed(self) -> int:
        count = self.major_count if self.has_board else self.rules.major_cities
        return max(0, count - self.rules.majors_spared)
