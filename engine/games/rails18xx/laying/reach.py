"""Whether a legal route leads from a company's tokens to a piece of track or a city."""

from collections import deque
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.board.hexes import Cell, edge_of
from engine.board.model import Map
from engine.games.rails18xx.laying.layout import grid_of, stations_of, tokens_at
from engine.games.rails18xx.laying.upgrades import links
from engine.games.rails18xx.position import NEUTRAL, Hex, position_of
from engine.games.rails18xx.track import NODE


class Spot(NamedTuple):
    """A centre of a hex, or the side through which a train has just come into it."""

    cell: Cell
    end: int
    is_last: bool = False
    gauge: str = ""
    """Of the track that it came on, if that was not dual. At a centre it may change trains."""


Step = tuple[int, Spot | None]
"""An end that track leads to within a hex, and where the train is then."""
Goal = Callable[[Cell, int, int], bool]
"""Takes a step within a hex: its cell, and the ends that it runs from and to."""


def _known_steps(board: Map) -> dict[Spot, list[Step]]:
    return {}


def _as_last(spot: Spot | None) -> Spot | None:
    return spot._replace(is_last=True) if spot else None


def is_blocked(held: Hex, node: int, company: str) -> bool:
    tokens = tokens_at(held, node)
    is_full = 0 < held.track.nodes[node].slots <= len(tokens)
    return is_full and company not in tokens and NEUTRAL not in tokens


@dataclass(frozen=True)
class Reach:
    board: Map
    company: str
    site: Cell | None = None
    """The hex being built on, which may be foreign."""
    laid: Hex | None = None
    """What is to lie there."""
    blocked: Mapping[int, bool] = field(default_factory=dict)
    """For its nodes, since slots that a tile brings do not open the way to that same tile."""
    one_stop_per_hex: bool = True
    abroad: bool = False
    through_rivals: bool = False
    """This and `abroad` lift a rule, to find out which one stands in the way."""

    def _at(self, cell: Cell) -> Hex:
        return self.laid if self.laid and cell == self.site else position_of(self.board).at(cell)

    def _may_enter(self, cell: Cell) -> bool:
        return self.abroad or cell == self.site or cell not in position_of(self.board).countries

    def _starts(self) -> list[Spot]:
        cells = dict.fromkeys(cell for cell, _ in stations_of(self.board, self.company))
        return [
            Spot(cell, NODE + node)
            for cell in filter(self._may_enter, cells)
            for node in self._at(cell).track.cities
            if self.company in tokens_at(self._at(cell), node)
        ]

    def _ends_route(self, cell: Cell, node: int) -> bool:
        held = self._at(cell)
        if held.track.nodes[node].kind == "offboard":
            return True
        if any(path.terminal and NODE + node in path[:2] for path in held.track.paths):
            return True
        blocked = is_blocked(held, node, self.company)
        if cell == self.site:
            blocked = self.blocked.get(node, blocked)
        return blocked and not self.through_rivals

    def _steps(self, spot: Spot) -> Iterable[Step]:
        """Those away from the site are the same for every tile that is tried, so they are kept."""
        if spot.cell == self.site:
            return self._traced(spot)
        known = self.board.derived(_known_steps)
        if spot not in known:
            known[spot] = list(self._traced(spot))
        return known[spot]

    def _traced(self, spot: Spot) -> Iterator[Step]:
        cell, end, _, gauge = spot
        track = self._at(cell).track
        for link in links(track, gauge):
            if end in link:
                (other,) = link - {end}
                if other >= NODE:
                    yield other, Spot(cell, other)
                    continue
                near = grid_of(self.board).sides(cell)[other]
                is_open = edge_of(cell, near) not in position_of(self.board).impassable
                gauges = [each for each in ("broad", "narrow") if link in links(track, each)]
                across = Spot(near, (other + 3) % 6, gauge=gauges[0] if len(gauges) == 1 else "")
                yield other, across if is_open else None

    def _search(
        self, goal: Goal, barred: Collection[Spot]
    ) -> tuple[list[Spot] | None, Collection[Spot]]:
        """The shortest walk, which may come back on itself, and all that was seen on the way."""
        came_from: dict[Spot, Spot | None] = {s: None for s in self._starts() if s not in barred}
        queue = deque(came_from)
        while queue:
            cell, end, *_ = spot = queue.popleft()
            if came_from[spot] and end >= NODE and self._ends_route(cell, end - NODE):
                continue
            for other, after in self._steps(spot):
                if goal(cell, end, other) and (last := _as_last(after)) not in barred:
                    walk = [spot]
                    while before := came_from[walk[-1]]:
                        walk.append(before)
                    return [*walk, *filter(None, [last])], came_from
                is_new = after not in came_from and after not in barred
                if after and is_new and self._may_enter(after.cell):
                    came_from[after] = spot
                    queue.append(after)
        return None, came_from

    def _clash(self, walk: list[Spot]) -> set[Spot]:
        """Two spots of a walk that no route may both have."""
        users: dict[Hashable, Spot] = {}
        for spot in walk:
            cell, end, *_ = spot
            used: Hashable = cell if self.one_stop_per_hex else (cell, end)
            if end < NODE:
                used = frozenset((cell, grid_of(self.board).sides(cell)[end]))
            if users.setdefault(used, spot) != spot:
                return {users[used], spot}
        return set()

    def leads_to(self, goal: Goal) -> bool:
        """A walk that clashes with itself is tried again without either one of the two spots."""
        waiting, tried = [frozenset[Spot]()], set[frozenset[Spot]]()
        while waiting:
            if (barred := waiting.pop()) in tried:
                continue
            tried.add(barred)
            if (walk := self._search(goal, barred)[0]) is not None:
                if not (clash := self._clash(walk)):
                    return True
                waiting += [barred | {spot} for spot in clash]
        return False

    def cells(self) -> set[Cell]:
        """Every hex that a route may come into, and perhaps a few more."""
        return {spot.cell for spot in self._search(lambda *_: False, ())[1]}
