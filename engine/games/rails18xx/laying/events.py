"""What happens on the board. Each event stores how its hex looks afterwards."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from engine.board.hexes import Cell
from engine.board.model import Map
from engine.books.events import Event
from engine.books.state import Table
from engine.core.names import listing
from engine.games.rails18xx.books.state import state_of
from engine.games.rails18xx.position import Hex
from engine.games.rails18xx.track import parse

_KEY = "18xx.board"


@dataclass(frozen=True)
class Built:
    hexes: Mapping[Cell, Hex] = field(default_factory=dict)
    tile_turn: int = -1
    token_turn: int = -1
    """The entries that began the turns in which a tile, and a token, were last put down."""
    boards: dict[object, Map] = field(default_factory=dict, init=False, compare=False)
    """The maps made from this, kept so that all that is derived from them is kept too."""


def built(table: Table) -> Built:
    found: Built = table.facts.setdefault(_KEY, Built())
    return found


def stored(held: Hex) -> dict[str, Any]:
    tokens = [list(city) for city in held.tokens]
    return {"color": held.color, "track": str(held.track), "tokens": tokens, "tile": held.tile}


def _put(table: Table, at: list[int], values: Mapping[str, Any]) -> Built:
    tokens = tuple(map(tuple, values["tokens"]))
    held = Hex(values["color"], parse(values["track"]), tokens, values["tile"])
    return replace(built(table), hexes={**built(table).hexes, (at[0], at[1]): held})


@dataclass(frozen=True)
class TileLaid(Event, stored_as="18xx.tile_laid"):
    company: str
    at: list[int]
    where: str
    hex: dict[str, Any]

    def apply(self, table: Table) -> None:
        after = _put(table, self.at, self.hex)
        table.facts[_KEY] = replace(after, tile_turn=state_of(table).turn.began)

    def tell(self, table: Table) -> str:
        return f"{self.company} laid {self.hex['color']} tile {self.hex['tile']} on {self.where}."


@dataclass(frozen=True)
class TokenPlaced(Event, stored_as="18xx.token_placed"):
    company: str
    at: list[int]
    where: str
    hex: dict[str, Any]
    is_home: bool = False

    def apply(self, table: Table) -> None:
        after, turn = _put(table, self.at, self.hex), state_of(table).turn.began
        table.facts[_KEY] = after if self.is_home else replace(after, token_turn=turn)

    def tell(self, table: Table) -> str:
        return f"{self.company} put {'its home' if self.is_home else 'a'} token in {self.where}."


@dataclass(frozen=True)
class TileCorrected(Event, stored_as="18xx.tile_corrected"):
    at: list[int]
    where: str
    hex: dict[str, Any]

    def apply(self, table: Table) -> None:
        table.facts[_KEY] = _put(table, self.at, self.hex)

    def tell(self, table: Table) -> str:
        tile = f"{self.hex['color']} tile {self.hex['tile']}" if self.hex["tile"] else "no tile"
        return f"{self.where} was put right, and has {tile}."


@dataclass(frozen=True)
class TokenCorrected(Event, stored_as="18xx.token_corrected"):
    company: str
    at: list[int]
    where: str
    hex: dict[str, Any]
    from_charter: int
    """−1 for one that goes back, and 0 for a home token."""

    def apply(self, table: Table) -> None:
        table.facts[_KEY] = _put(table, self.at, self.hex)
        companies = state_of(table).companies
        had = companies[self.company]
        companies[self.company] = had._replace(tokens=max(1, had.tokens + self.from_charter))

    def tell(self, table: Table) -> str:
        has = "no" if self.from_charter < 0 else "a"
        return f"{self.where} was put right, and has {has} token of {self.company}."


@dataclass(frozen=True)
class TrainRan(Event, stored_as="18xx.train_ran"):
    train: str
    revenue: int
    stops: list[str]
    bonuses: list[str]

    def apply(self, table: Table) -> None:
        """The money is in the events that follow."""

    def tell(self, table: Table) -> str:
        extra = f", with {listing(self.bonuses)}" if self.bonuses else ""
        way = " – ".join(self.stops)
        return f"The {self.train}-train earned {table.money(self.revenue)} on {way}{extra}."
