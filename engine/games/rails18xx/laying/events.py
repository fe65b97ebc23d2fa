"""What happens on the board. Each event stores how its hex looks afterwards."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from engine.books.events import Event
from engine.core.names import listing
from engine.games.rails18xx.books.state import Built, RailsState
from engine.games.rails18xx.position import Hex
from engine.games.rails18xx.track import parse


def stored(held: Hex) -> dict[str, Any]:
    tokens = [list(city) for city in held.tokens]
    return {"color": held.color, "track": str(held.track), "tokens": tokens, "tile": held.tile}


def _put(state: RailsState, at: list[int], values: Mapping[str, Any]) -> Built:
    tokens = tuple(map(tuple, values["tokens"]))
    held = Hex(values["color"], parse(values["track"]), tokens, values["tile"])
    return replace(state.built, hexes={**state.built.hexes, (at[0], at[1]): held})


@dataclass(frozen=True)
class TileLaid(Event, stored_as="18xx.tile_laid"):
    company: str
    at: list[int]
    where: str
    hex: dict[str, Any]
    is_extra: bool = False
    """Laid by the power of a private company."""

    def apply(self, state: RailsState) -> None:
        after, turn = _put(state, self.at, self.hex), state.company_turn.began
        state.built = after if self.is_extra else replace(after, tile_turn=turn)

    def tell(self, state: RailsState) -> str:
        return f"{self.company} laid {self.hex['color']} tile {self.hex['tile']} on {self.where}."


@dataclass(frozen=True)
class TokenPlaced(Event, stored_as="18xx.token_placed"):
    company: str
    at: list[int]
    where: str
    hex: dict[str, Any]
    is_home: bool = False

    def apply(self, state: RailsState) -> None:
        after, turn = _put(state, self.at, self.hex), state.company_turn.began
        state.built = after if self.is_home else replace(after, token_turn=turn)

    def tell(self, state: RailsState) -> str:
        return f"{self.company} put {'its home' if self.is_home else 'a'} token in {self.where}."


@dataclass(frozen=True)
class TileCorrected(Event, stored_as="18xx.tile_corrected"):
    at: list[int]
    where: str
    hex: dict[str, Any]

    def apply(self, state: RailsState) -> None:
        state.built = _put(state, self.at, self.hex)

    def tell(self, state: RailsState) -> str:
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

    def apply(self, state: RailsState) -> None:
        state.built = _put(state, self.at, self.hex)
        companies = state.companies
        had = companies[self.company]
        companies[self.company] = had._replace(tokens=max(1, had.tokens + self.from_charter))

    def tell(self, state: RailsState) -> str:
        has = "no" if self.from_charter < 0 else "a"
        return f"{self.where} was put right, and has {has} token of {self.company}."


@dataclass(frozen=True)
class TrainRan(Event, stored_as="18xx.train_ran"):
    train: str
    revenue: int
    stops: list[str]
    bonuses: list[str]

    def apply(self, state: RailsState) -> None:
        """The money is in the events that follow."""

    def tell(self, state: RailsState) -> str:
        extra = f", with {listing(self.bonuses)}" if self.bonuses else ""
        way = " – ".join(self.stops)
        return f"The {self.train}-train earned {state.money(self.revenue)} on {way}{extra}."
