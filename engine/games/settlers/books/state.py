"""What a game of Settlers keeps beside the cards, which are in the ledger."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.board.hexes import Cell, Corner
from engine.books.state import GameState
from engine.core.errors import Impossible
from engine.games.settlers.books.island import Island, Lane, island_of
from engine.games.settlers.books.options import Rules

ROAD_CARD, ARMY_CARD, KING_CARD = "longest road", "largest army", "King of Saxony"


class Building(NamedTuple):
    owner: str
    piece: str


class Plant(NamedTuple):
    owner: str
    at: Cell | None


class Proposal(NamedTuple):
    player: str
    partners: tuple[str, ...]
    """Those who have yet to answer."""
    give: tuple[str, ...]
    get: tuple[str, ...]


class Turn(NamedTuple):
    began: int
    rolled: int = 0
    takes: tuple[tuple[str, str, int], ...] = ()
    """What the roll paid: player, resource and count."""
    discards: tuple[tuple[str, int], ...] = ()
    robber_due: bool = False
    has_built: bool = False
    has_played: bool = False
    has_used_plant: bool = False
    free_roads: int = 0
    new_cards: tuple[str, ...] = ()
    new_plants: tuple[str, ...] = ()
    proposals: tuple[Proposal, ...] = ()
    """A player's lapses when they part with a card, so it can always be honoured."""


@dataclass
class SettlersState(GameState):
    rules: Rules
    buildings: dict[Corner, Building] = field(default_factory=dict)
    roads: dict[Lane, str] = field(default_factory=dict)
    plants: dict[str, Plant] = field(default_factory=dict)
    """By resource."""
    robber: Cell | None = None
    counts: Counter[tuple[str, str]] = field(default_factory=Counter)
    """By player and thing: pieces, chits, knights played, and the length of the longest road."""
    awards: dict[str, str] = field(default_factory=dict)
    rolls: Counter[int] = field(default_factory=Counter)
    last_roll: int = -1
    """Its entry."""
    seen_to_get: Counter[tuple[str, str]] = field(default_factory=Counter)
    """By player and kind of card: what the table has seen them get, less what they gave."""
    opened: Counter[str] = field(default_factory=Counter)
    """The rounds of the set-up that each player has done."""
    awaits_road: dict[str, Corner] = field(default_factory=dict)
    """A player's settlement of the set-up, until it has its road."""
    has_unknown_cards: bool = False
    """Whether any has ever been entered."""
    has_begun: bool = False
    winner: str = ""
    last_turn: Turn = field(default_factory=lambda: Turn(-1))

    @property
    def this_turn(self) -> Turn:
        return self.last_turn if self.last_turn.began == self.turn_began else Turn(self.turn_began)

    @property
    def island(self) -> Island:
        if not self.has_board:
            raise Impossible('This game is books only, with no board. Use "count" for its pieces.')
        return island_of(self.board, self.rules.rivers)

    @property
    def keeps_hands(self) -> bool:
        return self.rules.hands and self.has_board

    @property
    def setting_up(self) -> str:
        """The player whose part of the set-up is due, if anyone's is."""
        if not self.has_board:
            return ""
        for name in self.seats:
            if not self.opened[name]:
                return name
        for name in reversed(self.seats):
            if self.opened[name] == 1:
                return name
        return ""

    @property
    def acting(self) -> str:
        return self.setting_up or super().acting

    def owner_at(self, corner: Corner) -> str:
        return self.buildings[corner].owner if corner in self.buildings else ""

    def roads_of(self, player: str) -> list[Lane]:
        return [lane for lane, owner in self.roads.items() if owner == player]

    def corners_of(self, player: str) -> list[Corner]:
        return [corner for corner, built in self.buildings.items() if built.owner == player]

    def plants_of(self, player: str) -> list[str]:
        return [goods for goods, plant in self.plants.items() if plant.owner == player]

    def total(self, thing: str) -> int:
        return sum(count for (_, what), count in self.counts.items() if what == thing)
