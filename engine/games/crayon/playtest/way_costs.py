"""The board as one player sees it just now: what every way would cost in track, fees and time."""

from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from engine.board.hexes import Cell, Edge
from engine.games.crayon.books.state import CrayonState
from engine.games.crayon.graph import NO_NODE, Costs
from engine.games.crayon.playtest.indexed_board import Atlas, atlas_of
from engine.games.crayon.rails.network import Network

_NOBODY = -1
_SLOT = 4096.0
"""A weight is three whole numbers in one float: worth in tenths, price, and mileposts. A search
minimises the first and adds up the others for nothing."""
_TENTH = _SLOT**2


class Leg(NamedTuple):
    worth: float
    """Track, fees and time together, in cash."""
    track: float
    steps: float
    fees: float


class Survey:
    """Who owns each arc, kept up with the track as it is drawn."""

    def __init__(self, state: CrayonState) -> None:
        self.state, self.atlas = state, atlas_of(state.board)
        self._owners = np.full(len(self.atlas.price), _NOBODY, dtype=np.int8)
        self._seen: dict[Edge, str] = {}

    def owners(self) -> NDArray[np.int8]:
        track = self.state.track
        if track != self._seen:
            for edge in self._seen.keys() - track.keys():
                self._owners[self.atlas.both_ways(*edge)] = _NOBODY
            for edge, owner in track.items() - self._seen.items():
                one, other = self.atlas.both_ways(*edge)
                self._owners[one] = self._owners[other] = self.state.seats.index(owner)
            self._seen = dict(track)
        return self._owners


class Outlook:
    """`step_worth` is a milepost's time in cash, and `thrift` how much of track's price counts."""

    def __init__(
        self, survey: Survey, player: str, avoid: Iterable[Edge], step_worth: float, thrift: float
    ) -> None:
        state, owners = survey.state, survey.owners()
        self.atlas: Atlas = survey.atlas
        self.state, self.player, self.network = state, player, Network(state)
        self.speed, self.thrift = max(1, state.speed(player)), thrift
        self._step_tenths = max(1, round(step_worth * 10))
        atlas, fee = self.atlas, state.rules.track_fee
        if len(state.seats) == 2:
            fee *= 2  # what one pays, the only rival gains
        is_own = (owners == state.seats.index(player)) | atlas.is_inside
        is_rivals = (owners != _NOBODY) & ~is_own
        self.price: Costs = atlas.price.copy()
        self.price[is_own], self.price[is_rivals] = 0.0, np.inf
        self._price_places(is_own, is_rivals)
        for edge in avoid:
            self.price[[arc for arc in atlas.both_ways(*edge) if not is_own[arc]]] = np.inf
        self._is_held = atlas.is_major.copy()
        self._is_held[atlas.heads[is_own]] = True
        # A ferry takes the rest of one move and half of the next.
        steps = np.ones(len(self.price))
        steps[atlas.is_ferry] = self.speed
        self._riding = steps * (self._step_tenths * _TENTH + 1)
        is_met = np.zeros(atlas.size, dtype=bool)
        is_met[atlas.heads[is_rivals]] = True
        toll = round(10 * fee / self.speed) * _TENTH
        on_rivals = np.full(len(steps), np.inf)
        on_rivals[is_rivals] = self._riding[is_rivals] + toll * steps[is_rivals]
        self._weights = np.concatenate(
            [
                self._riding + np.rint(self.price * (10 * thrift)) * _TENTH + self.price * _SLOT,
                on_rivals,
                np.where(is_met, round(7 * fee) * _TENTH + 1, np.inf),
                np.where(self._is_held, 1.0, np.inf),
            ]
        )
        self._charge_for_reversing()
        self._matrix = atlas.weighted(self._weights)
        self._rows: dict[str, Costs] = {}
        self._legs: dict[tuple[str, str], Leg | None] = {}

    def _price_places(self, is_own: NDArray[np.bool_], is_rivals: NDArray[np.bool_]) -> None:
        atlas, network, player, price = self.atlas, self.network, self.player, self.price
        prices, held = atlas.prices, network.ferries_of(player)
        docks = {end for ferry in held for end in ferry.ends}
        closed = set(network.closed_cells(player))
        for ferry in prices.ferries.values():
            for end, arc in zip(ferry.ends, atlas.both_ways(*ferry.ends), strict=True):
                is_own[arc] = ferry in held
                is_rivals[arc] = ferry not in held and ferry.number in network.ferries
                is_paid = end not in docks and end not in prices.major_at
                if ferry in held:
                    price[arc] = 0
                elif not network.has_room(ferry, player) or not closed.isdisjoint(ferry.ends):
                    price[arc] = np.inf
                else:
                    price[arc] = ferry.price - (prices.ferries_at[end][0].price if is_paid else 0)
        shut = [arc for cell in closed for arc in atlas.arcs_into[cell] if not is_own[arc]]
        price[shut] = np.inf

    def _charge_for_reversing(self) -> None:
        atlas, train = self.atlas, self.state.train(self.player)
        if train.at and train.came_from and train.at not in atlas.prices.place_at:
            arc = atlas.both_ways(train.at, train.came_from)[0]
            self._weights[[arc, arc + len(self.price)]] += self._riding[arc] * self.speed

    def origins(self) -> list[int]:
        """Where the train is, or before it is placed, wherever track may start."""
        if at := self.state.train(self.player).at:
            node = self.atlas.node[at]
            return [node if self._is_held[node] else node + self.atlas.size]
        return [int(node) for node in np.flatnonzero(self._is_held)]

    def survey_from(self, cities: Iterable[str]) -> None:
        """The empty name stands for the train."""
        wanted = [city for city in dict.fromkeys(cities) if city not in self._rows]
        if "" in wanted:
            wanted.remove("")
            self._rows[""] = dijkstra(self._matrix, indices=self.origins(), min_only=True)
        if wanted:
            starts = [self.atlas.nodes_of[city][0] for city in wanted]
            self._rows.update(zip(wanted, dijkstra(self._matrix, indices=starts), strict=True))

    def leg(self, start: str, end: str) -> Leg | None:
        """An estimate, for which one end must have been surveyed from. None if there is no way."""
        if (start, end) not in self._legs:
            row, goal = (
                (self._rows[start], end) if start in self._rows else (self._rows[end], start)
            )
            node = self.atlas.nodes_of[goal][0]
            weight = min(row.item(node), row.item(node + self.atlas.size))
            self._legs[start, end] = self._unpacked(weight) if weight < np.inf else None
        return self._legs[start, end]

    def _unpacked(self, weight: float) -> Leg:
        tenths, rest = divmod(weight, _TENTH)
        track, steps = divmod(rest, _SLOT)
        # In whole tenths: a speck of rounding would hold back the last dollar from building.
        fees = tenths - steps * self._step_tenths - round(track * self.thrift * 10)
        return Leg(tenths / 10, track, steps, max(0.0, fees / 10))

    def route(self, cities: Sequence[str]) -> list[tuple[list[Cell], Leg]] | None:
        """The cells of each leg, using the track of those before it. None if one has no way."""
        atlas, size, matrix = self.atlas, self.atlas.size, self._matrix
        starts, weights = self.origins(), self._weights.copy()
        legs: list[tuple[list[Cell], Leg]] = []
        for last, city in pairwise(["", *cities]):
            goals = [node + layer for node in atlas.nodes_of[city] for layer in (0, size)]
            # An estimate, where there is one, spares searching the whole board.
            guess = self._legs.get((last, city))
            for limit in ((guess.worth + 3) * 10 * _TENTH, np.inf) if guess else (np.inf,):
                reach, before, _ = dijkstra(
                    matrix, indices=starts, min_only=True, return_predecessors=True, limit=limit
                )
                nodes = [min(goals, key=reach.item)]
                if (weight := reach.item(nodes[0])) < np.inf:
                    break
            else:
                return None
            while (node := before.item(nodes[-1])) != NO_NODE:
                nodes.append(node)
            starts, leg = nodes[:1], self._unpacked(weight)
            if leg.track and len(legs) + 1 < len(cities):
                own = [(a, b) for a, b in pairwise(nodes) if a < size and b < size]
                arcs = [atlas.arc[pair] for a, b in own for pair in ((a, b), (b, a))]
                weights[arcs] = self._riding[arcs]
                matrix = atlas.weighted(weights)
            flat = [node for node, _ in groupby(node % size for node in reversed(nodes))]
            legs.append(([atlas.cells[node] for node in flat], leg))
        return legs

    def line_to_a_major(self) -> list[Cell]:
        """The cheapest track that joins one more major city. Empty if there is none."""
        atlas, size = self.atlas, self.atlas.size
        joined = self.network.majors_joined(self.player) or atlas.prices.majors[:1]
        goals = [atlas.nodes_of[c.name][0] for c in atlas.prices.majors if c not in joined]
        starts = atlas.tails.searchsorted(np.arange(size + 1)).astype(np.int32)
        reach, before, _ = dijkstra(
            csr_array((self.price + 0.05, atlas.heads, starts), shape=(size, size)),
            indices=[atlas.nodes_of[city.name][0] for city in joined],
            min_only=True,
            return_predecessors=True,
        )
        nodes = sorted(goals, key=reach.item)[:1]
        while nodes and (node := before.item(nodes[-1])) != NO_NODE:
            nodes.append(node)
        return [atlas.cells[node] for node in reversed(nodes)] if len(nodes) > 1 else []
