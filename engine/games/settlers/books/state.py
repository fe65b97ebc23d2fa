"""What a game of Settlers keeps beside the cards, which are in the ledger."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.board.hexes import Cell, Corner
from engine.books.state import Table, copied
from engine.games.settlers.books.island import Lane

ROAD_CARD, ARMY_CARD, KING_CARD = "longest road", "largest army", "King of Saxony"


class Building(NamedTuple):
    owner: str
    piece: str


class Plant(NamedTuple):
    owner: str
    at: Cell | None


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


@dataclass
class State:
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
    turn: Turn = field(default_factory=lambda: Turn(-1))

    def __copy__(self) -> "State":
        return State(**copied(vars(self)))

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


def state_of(table: Table) -> State:
    state: State = table.facts.get("settlers") or State()
    return state


def changing(table: Table) -> State:
    """For events alone."""
    return table.state("settlers", State)


def turn_of(table: Table) -> Turn:
    turn = state_of(table).turn
    return turn if turn.began == table.turn_began else Turn(table.turn_began)


def setting_up(table: Table) -> str:
    """The player whose part of the set-up is due, if anyone's is."""
    if table.board() is None:
        return ""
    opened = state_of(table).opened
    due = [name for name in table.seats if not opened[name]]
    due += [name for name in reversed(table.seats) if opened[name] == 1]
    return due[0] if due else ""


def acting(table: Table) -> str:
    return setting_up(table) or (table.turn if table.follows_turns else "")
