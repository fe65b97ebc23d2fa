"""How far a destination is, and the best order for several.

A trip is measured in turns with average dice: a sea line or a flight costs the usual wait for its
face, and a land line one step's share of the usual best roll. It is a guide, not a forecast.
"""

import heapq
import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

from engine.board.model import Map
from engine.games.travel.routes import LAND_STEPS, PLANE, SHIP, Routes, routes_of


class Approach(NamedTuple):
    near: dict[str, float]
    """Turns to the destination, from places where not flying is as quick."""
    far: float
    """From anywhere else, by plane. Infinite if no airport leads there."""


class Trip(NamedTuple):
    order: tuple[str, ...]
    turns: float
    """Infinite if some place cannot be reached."""


class Planner:
    def __init__(self, routes: Routes, faces: Sequence[str], dice: int) -> None:
        rolls = list(itertools.product(faces, repeat=dice))

        def turns_for(gained: int) -> float:
            return len(rolls) / gained if gained else math.inf

        self._routes, self._airports = routes, set(routes.airports)
        self._ports = {place for place, ends in routes.sea.items() if ends}
        self._flight = turns_for(sum(PLANE in roll for roll in rolls))
        self._crossing = turns_for(sum(SHIP in roll for roll in rolls))
        self._step = turns_for(sum(max(LAND_STEPS.get(f, 0) for f in roll) for roll in rolls))
        self._approaches: dict[str, Approach] = {}

    def approach(self, end: str) -> Approach:
        if end not in self._approaches:
            self._approaches[end] = self._search(end)
        return self._approaches[end]

    def _search(self, end: str) -> Approach:
        """Dijkstra's, taking all places of one distance together, since lines have just two costs.

        A plane leaves from anywhere, so the search stops where flying becomes as quick.
        """
        near: dict[str, float] = {}
        far, distances, found = math.inf, [0.0], {0.0: {end}}
        land, sea = self._routes.land, self._routes.sea
        while distances and (turns := heapq.heappop(distances)) < far:
            ring = found.pop(turns).difference(near)
            near.update(dict.fromkeys(ring, turns))
            if not ring.isdisjoint(self._airports):
                far = min(far, turns + self._flight)
            onward = (land, self._step, ring), (sea, self._crossing, ring & self._ports)
            for lines, cost, starts in onward:
                if not starts:
                    continue
                # Rounding joins sums that differ only in the order of their terms.
                if (further := round(turns + cost, 9)) not in found:
                    found[further] = set()
                    heapq.heappush(distances, further)
                found[further].update(*map(lines.__getitem__, starts))
        return Approach(near, far)

    def turns(self, start: str, end: str) -> float:
        near, far = self.approach(end)
        return near.get(start, far)

    def best_order(self, start: str, places: Sequence[str]) -> Trip:
        """Exact: every order is weighed, by way of the best one for each subset and last place."""
        legs = {last: [self.turns(last, place) for place in places] for last in (start, *places)}
        best = {(0, start): Trip((), 0.0)}
        for _ in places:
            longer: dict[tuple[int, str], Trip] = {}
            for (done, last), (order, so_far) in best.items():
                for index, leg in enumerate(legs[last]):
                    if not done >> index & 1:
                        key, turns = (done | 1 << index, places[index]), so_far + leg
                        if key not in longer or turns < longer[key].turns:
                            longer[key] = Trip((*order, places[index]), turns)
            best = longer
        return min(best.values(), key=lambda trip: trip.turns)


def _planners(board: Map) -> dict[tuple[tuple[str, ...], int], Planner]:
    return {}


def planner_of(board: Map, faces: Sequence[str], dice: int = 2) -> Planner:
    """Kept with the map, along with all that it has worked out."""
    kept, key = board.derived(_planners), (tuple(faces), dice)
    if key not in kept:
        kept[key] = Planner(routes_of(board), faces, dice)
    return kept[key]
