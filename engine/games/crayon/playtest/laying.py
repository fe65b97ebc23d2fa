"""Turning a planned way into the building that this turn allows."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from engine.board.hexes import Cell, Edge, edge_of
from engine.games.crayon.books.on_the_board import Build
from engine.games.crayon.books.state import CrayonState
from engine.games.crayon.playtest.indexed_board import atlas_of
from engine.games.crayon.rails.building import Quote
from engine.games.crayon.rails.network import Network
from engine.playtest.match import Do

_PASSING = {"flood", "weather", "major-starts", "overdraft", "build-limit", "track-or-upgrade"}
"""Refusals that time mends."""


class Layer:
    def __init__(self, state: CrayonState, player: str, do: Do) -> None:
        self.state, self.player, self.do = state, player, do
        self.atlas = atlas_of(state.board)
        self.avoid: set[Edge] = set()
        """Sections that the referee has refused for good."""

    def gaps(self, way: Sequence[Cell]) -> Iterator[tuple[int, int]]:
        """The first and last position of each stretch on which no train can run yet."""
        state, prices, first = self.state, self.atlas.prices, None
        track, ports, majors = state.track, prices.ferries_at, prices.major_at
        for index, (one, other) in enumerate(pairwise(way)):
            is_there = (
                ((one, other) if one < other else (other, one)) in track
                or (one in majors and prices.within_major(one, other))
                or (
                    one in ports
                    and (ferry := prices.ferry_between(one, other))
                    # A rival's ferry serves only a train that comes to it on track.
                    and (owners := state.ferries.get(ferry.number))
                    and (self.player in owners or first is None)
                )
            )
            if is_there and first is not None:
                yield first, index
                first = None
            elif not is_there and first is None:
                first = index
        if first is not None:
            yield first, len(way) - 1

    def build_along(self, way: Sequence[Cell], keep: float = 0) -> bool:
        """As much as the turn allows, leaving `keep` in cash. False if the way is barred."""
        while gap := next(self.gaps(way), None):
            line = list(way[gap[0] : gap[1] + 1])
            if not self._holds(line[0]):
                line.reverse()
            if not self._holds(line[0]):
                return False
            path = self._within_means(line, keep)
            while len(path) > 1 and not (outcome := self.do(Build(path=tuple(path)))):
                if len(path) == 2 and not (outcome.rules and _PASSING.issuperset(outcome.rules)):
                    self.avoid.add(edge_of(*path))
                    return False
                path = path[: (len(path) + 1) // 2 if len(path) > 3 else len(path) - 1]
            if len(path) < 2:
                break
        return True

    def _holds(self, cell: Cell) -> bool:
        return cell in self.atlas.prices.major_at or Network(self.state).reaches(cell, self.player)

    def _within_means(self, line: list[Cell], keep: float) -> list[Cell]:
        state, atlas, prices = self.state, self.atlas, self.atlas.prices
        cash = state.spendable(self.player) - keep
        budget = min(state.left_to_build, cash)
        starts = state.rules.major_starts - state.this_turn.major_starts
        end, cost = 1, 0.0
        for one, other in pairwise(line):
            if one in prices.ferries_at or other in prices.ferries_at:
                # The cell after a port says which ferry is meant.
                onward = line[end + 1 : end + 2]
                crosses = bool(onward and prices.ferry_between(other, onward[0]))
                cost = Quote(state, self.player, line[: end + 1 + crosses]).cost
            else:
                cost += atlas.price.item(atlas.arc[atlas.node[one], atlas.node[other]])
            starts -= one in prices.major_at
            if cost > budget or starts < 0 or other in line[:end]:
                break
            end += 1
        return line[:end]
