"""Building and moving. With a map, `rails` works out the facts that the books take."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from engine.board.hexes import Cell
from engine.books.actions import Amendment, Correction, Decision, EntryNumber, player_in_turn
from engine.books.draft import Draft
from engine.books.entries import Entry, entry_numbered
from engine.core.declared import Ask
from engine.core.errors import Impossible
from engine.games.crayon.board_rules import CITY_COSTS, CROSSING_COSTS
from engine.games.crayon.books import events
from engine.games.crayon.books.spending import pay_for_track, too_many_starts
from engine.games.crayon.books.state import CrayonState
from engine.games.crayon.books.turns import (
    TurnAction,
    after_the_opening,
    before_building,
    in_place_of_a_turn,
)
from engine.games.crayon.drawing import TERRAINS
from engine.games.crayon.prices import prices_of
from engine.games.crayon.rails import building, far_cities, trains

Path = Annotated[tuple[Cell, ...], Ask("Path")]
_DEAREST_FERRY = 20


def price_list(state: CrayonState) -> dict[str, int]:
    """For counting track that is drawn on a real board."""
    grid = state.board.grid if state.has_board else None
    terrains = prices_of(state.board).terrains.values() if grid else TERRAINS
    used = set().union(*grid.rows) if grid else set(".mas")
    prices = {each.name: each.cost for each in terrains if each.letter in used and each.cost}
    prices |= {
        f"{kind.capitalize()} city": cost.of(state.options) for kind, cost in CITY_COSTS.items()
    }
    prices |= {kind.capitalize(): cost.of(state.options) for kind, cost in CROSSING_COSTS.items()}
    return prices | {"Other": 1}


def ferry_prices(state: CrayonState) -> list[int]:
    """Each ferry has its own, which a boxed game prints on its board."""
    if state.has_board and state.board.grid:
        return sorted({ferry.price for ferry in prices_of(state.board).ferries.values()})
    return list(range(1, _DEAREST_FERRY + 1))


def _need_board(state: CrayonState) -> None:
    if not state.has_board:
        raise Impossible('This game is books only. To build, give the "cost" in place of a path.')


@dataclass(frozen=True)
class Build(TurnAction, do="build", label="Build track", typed=("cost",), figure="cost"):
    cost: Annotated[int, Ask("Cost", low=1)] = 0
    path: Path = ()
    ferry: Annotated[str, Ask("Ferry to")] = ""
    major_starts: Annotated[int, Ask("Starts from major cities", high=100)] = 0
    """With a cost. A path shows its own."""

    def rule(self, state: CrayonState, player: str) -> Decision:
        # A correction may put another price on a path.
        if not (self.path or self.cost) or (self.path and self.cost and not state.replay):
            raise Impossible('Give either the "path" of cells to build along, or the "cost".')
        if not self.path:
            starts = [events.StartsCounted(player, self.major_starts)] if self.major_starts else []
            paid = pay_for_track(state, player, self.cost, starts)
            return paid.also(too_many_starts(state, self.major_starts))
        _need_board(state)
        return building.build(state, player, self.path, self.ferry, self.cost)


@dataclass(frozen=True)
class StrikeTrack(Correction, do="strike_track", label="Strike out track"):
    entry: EntryNumber

    def amendment(self, history: Sequence[Entry]) -> Amendment:
        entry = entry_numbered(history, self.entry)
        if not entry.first(events.Built):
            raise Impossible(f"Entry {entry.number} has no track on the board.")
        return Amendment(entry.number)


@dataclass(frozen=True)
class PlaceTrain(TurnAction, do="place_train", label="Place the train", typed=("city",)):
    city: Annotated[str, Ask("City", refers="places")] = ""
    at: Annotated[tuple[Cell, ...], Ask("At")] = ()

    def rule(self, state: CrayonState, player: str) -> Decision:
        _need_board(state)
        return trains.place(state, player, self.city, self.at).also(after_the_opening(state))


@dataclass(frozen=True)
class Move(TurnAction, do="move", label="Move", typed=("to",)):
    path: Path = ()
    to: Annotated[str, Ask("To", refers="places")] = ""
    towards: Annotated[str, Ask("Towards", refers="places")] = ""

    def _way(self, state: CrayonState, player: str) -> tuple[Cell, ...]:
        if state.replay and self.path[:1] == (state.train(player).at,):
            return self.path  # the way that it took before the correction
        if self.to:
            return trains.way_to(state, player, self.to)
        return far_cities.way_towards(state, player, self.towards) if self.towards else self.path

    def rule(self, state: CrayonState, player: str) -> Decision:
        _need_board(state)
        player = player_in_turn(state)
        path = self._way(state, player)
        moved = trains.move(state, player, path)
        if path != self.path:
            moved = replace(moved, settled=replace(self, path=path))
        return moved.also(after_the_opening(state) + before_building(state))


@dataclass(frozen=True)
class Reverse(TurnAction, do="reverse", label="Reverse"):
    def rule(self, state: CrayonState, player: str) -> Decision:
        draft = Draft(state)
        draft.add(events.TurnedRound(player_in_turn(state)))
        return in_place_of_a_turn(state, draft)


ACTIONS = (Build, StrikeTrack, PlaceTrain, Move, Reverse)
