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
from engine.games.crayon.graph import Costs, nodes_to
from engine.games.crayon.playtest.indexed_board import atlas_of
from engine.games.crayon.rails.network import Network

_NOBODY = -1
_SLOT = 4096.0
"""A weight is three whole numbers in one float: worth in tenths, price, and mileposts. A search
minimises the first and adds up the others for nothing."""
_TENTH = _SLOT**2
_TREES_KEPT = 40
"""For each player. On a very large board one takes half a megabyte."""


class Leg(NamedTuple):
    worth: float
    """Track, fees and time together, in cash."""
    track: float
    steps: float
    fees: float


class Tree(NamedTuple):
    """What one search found."""

    reach: Costs
    before: NDArray[np.int32]


def _search(matrix: "csr_array[np.float64]", starts: Sequence[int], limit: float = np.inf) -> Tree:
    reach, before, _ = dijkstra(
        matrix, indices=starts, min_only=True, return_predecessors=True, limit=limit
    )
    return Tree(reach, before)


def _search_for(
    goals: list[int], matrix: "csr_array[np.float64]", starts: Sequence[int], guess: Leg | None
) -> Tree:
    """An estimate, where there is one, spares searching the whole board."""
    if guess:
        near = _search(matrix, starts, limit=(guess.worth + 3) * 10 * _TENTH)
        if near.reach[goals].min() < np.inf:
            return near
    return _search(matrix, starts)


class Terms(NamedTuple):
    """All that a player's ways depend on, beside who has built what."""

    player: str
    speed: int
    step_tenths: int
    thrift: float
    avoid: frozenset[Edge]
    way_back: Edge | None
    """The step that a train in open country must give up a turn to take."""


class Survey:
    """Who owns each arc, kept up with the track as it is drawn."""

    def __init__(self, state: CrayonState) -> None:
        self.state, self.atlas = state, atlas_of(state.board)
        self._owners = np.full(len(self.atlas.price), _NOBODY, dtype=np.int8)
        self._track: dict[Edge, str] = {}
        self._ferries: dict[int, tuple[str, ...]] = {}
        self._ways: dict[str, Ways] = {}

    def ways(self, terms: Terms) -> "Ways":
        """The same again, with all that has been searched in them, until anything is built."""
        if self.state.track != self._track or self.state.ferries != self._ferries:
            self._catch_up()
        ways = self._ways.get(terms.player)
        if not ways or ways.terms != terms:
            ways = self._ways[terms.player] = Ways(self.state, self._owners, terms)
        return ways

    def _catch_up(self) -> None:
        state, atlas = self.state, self.atlas
        for edge, owner in state.track.items():
            if self._track.pop(edge, None) != owner:
                one, other = atlas.both_ways(*edge)
                self._owners[one] = self._owners[other] = state.seats.index(owner)
        for washed_out in self._track:
            self._owners[atlas.both_ways(*washed_out)] = _NOBODY
        self._track, self._ferries, self._ways = dict(state.track), dict(state.ferries), {}


class Ways:
    """The weight of every arc for one player, wherever their train may be."""

    def __init__(self, state: CrayonState, owners: NDArray[np.int8], terms: Terms) -> None:
        player, speed, step_tenths, thrift, avoid, way_back = terms
        self.atlas, self.terms, self.network = atlas_of(state.board), terms, Network(state)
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
        self.is_held = atlas.is_major.copy()
        self.is_held[atlas.heads[is_own]] = True
        # A ferry takes the rest of one move and half of the next.
        steps = np.ones(len(self.price))
        steps[atlas.is_ferry] = speed
        self.riding = steps * (step_tenths * _TENTH + 1)
        is_met = np.zeros(atlas.size, dtype=bool)
        is_met[atlas.heads[is_rivals]] = True
        toll = round(10 * fee / speed) * _TENTH
        on_rivals = np.full(len(steps), np.inf)
        on_rivals[is_rivals] = self.riding[is_rivals] + toll * steps[is_rivals]
        self.weights = np.concatenate(
            [
                self.riding + np.rint(self.price * (10 * thrift)) * _TENTH + self.price * _SLOT,
                on_rivals,
                np.where(is_met, round(7 * fee) * _TENTH + 1, np.inf),
                np.where(self.is_held, 1.0, np.inf),
            ]
        )
        if way_back:
            arc = atlas.both_ways(*way_back)[0]
            self.weights[[arc, arc + len(self.price)]] += self.riding[arc] * speed
        self.matrix = atlas.weighted(self.weights)
        self._trees: dict[tuple[int, ...], Tree] = {}

    def _price_places(self, is_own: NDArray[np.bool_], is_rivals: NDArray[np.bool_]) -> None:
        atlas, network, player, price = self.atlas, self.network, self.terms.player, self.price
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

    def tree_from(self, starts: Sequence[int]) -> Tree:
        """From whichever of them is nearest."""
        if (key := tuple(starts)) not in self._trees:
            self._trees[key] = _search(self.matrix, starts)
        return self._trees[key]

    def trees_from(self, starts: Sequence[int]) -> list[Tree]:
        """One from each. Those that are not known yet are searched in one call, which is faster."""
        trees = self._trees
        if len(trees) > _TREES_KEPT:
            trees.clear()
        if new := [start for start in starts if (start,) not in trees]:
            found = dijkstra(self.matrix, indices=new, return_predecessors=True)
            for start, reach, before in zip(new, *found, strict=True):
                trees[start,] = Tree(reach, before)
        return [trees[start,] for start in starts]

    def leg(self, weight: float) -> Leg:
        tenths, rest = divmod(weight, _TENTH)
        track, steps = divmod(rest, _SLOT)
        # In whole tenths: a speck of rounding would hold back the last dollar from building.
        fees = tenths - steps * self.terms.step_tenths - round(track * self.terms.thrift * 10)
        return Leg(tenths / 10, track, steps, max(0.0, fees / 10))


class Outlook:
    """`step_worth` is a milepost's time in cash, and `thrift` how much of track's price counts."""

    def __init__(
        self, survey: Survey, player: str, avoid: Iterable[Edge], step_worth: float, thrift: float
    ) -> None:
        self.state, self.atlas, self.player = survey.state, survey.atlas, player
        self.speed, self.thrift = max(1, self.state.speed(player)), thrift
        step_tenths = max(1, round(step_worth * 10))
        self._ways = survey.ways(
            Terms(player, self.speed, step_tenths, thrift, frozenset(avoid), self._way_back())
        )
        self._rows: dict[str, Costs] = {}
        self._legs: dict[tuple[str, str], Leg | None] = {}

    def _way_back(self) -> Edge | None:
        train = self.state.train(self.player)
        if train.at and train.came_from and train.at not in self.atlas.prices.place_at:
            return train.at, train.came_from
        return None

    def origins(self) -> list[int]:
        """Where the train is, or before it is placed, wherever track may start."""
        if at := self.state.train(self.player).at:
            node = self.atlas.node[at]
            return [node if self._ways.is_held[node] else node + self.atlas.size]
        return [int(node) for node in np.flatnonzero(self._ways.is_held)]

    def survey_from(self, cities: Iterable[str]) -> None:
        """The empty name stands for the train."""
        wanted = [city for city in dict.fromkeys(cities) if city not in self._rows]
        if "" in wanted:
            wanted.remove("")
            self._rows[""] = self._ways.tree_from(self.origins()).reach
        trees = self._ways.trees_from([self.atlas.nodes_of[city][0] for city in wanted])
        self._rows |= {city: tree.reach for city, tree in zip(wanted, trees, strict=True)}

    def leg(self, start: str, end: str) -> Leg | None:
        """An estimate, for which one end must have been surveyed from. None if there is no way."""
        if (start, end) not in self._legs:
            row, goal = (
                (self._rows[start], end) if start in self._rows else (self._rows[end], start)
            )
            node = self.atlas.nodes_of[goal][0]
            weight = min(row.item(node), row.item(node + self.atlas.size))
            self._legs[start, end] = self._ways.leg(weight) if weight < np.inf else None
        return self._legs[start, end]

    def route(self, cities: Sequence[str]) -> list[tuple[list[Cell], Leg]] | None:
        """The cells of each leg, using the track of those before it. None if one has no way."""
        atlas, size, ways = self.atlas, self.atlas.size, self._ways
        starts, weights, matrix = self.origins(), ways.weights.copy(), ways.matrix
        legs: list[tuple[list[Cell], Leg]] = []
        for last, city in pairwise(["", *cities]):
            goals = [node + layer for node in atlas.nodes_of[city] for layer in (0, size)]
            if matrix is ways.matrix:
                reach, before = ways.tree_from(starts)
            else:
                reach, before = _search_for(goals, matrix, starts, self._legs.get((last, city)))
            goal = min(goals, key=reach.item)
            if reach[goal] == np.inf:
                return None
            starts, nodes, leg = [goal], nodes_to(goal, before), ways.leg(reach.item(goal))
            if leg.track and len(legs) + 1 < len(cities):
                own = [(a, b) for a, b in pairwise(nodes) if a < size and b < size]
                arcs = [atlas.arc[pair] for a, b in own for pair in ((a, b), (b, a))]
                weights[arcs] = ways.riding[arcs]
                matrix = atlas.weighted(weights)
            flat = [node for node, _ in groupby(node % size for node in nodes)]
            legs.append(([atlas.cells[node] for node in flat], leg))
        return legs

    def line_to_a_major(self) -> list[Cell]:
        """The cheapest track that joins one more major city. Empty if there is none."""
        atlas, size = self.atlas, self.atlas.size
        joined = self._ways.network.majors_joined(self.player) or atlas.prices.majors[:1]
        goals = [atlas.nodes_of[c.name][0] for c in atlas.prices.majors if c not in joined]
        starts = atlas.tails.searchsorted(np.arange(size + 1)).astype(np.int32)
        reach, before = _search(
            csr_array((self._ways.price + 0.05, atlas.heads, starts), shape=(size, size)),
            [atlas.nodes_of[city.name][0] for city in joined],
        )
        nodes = nodes_to(min(goals, key=reach.item), before) if goals else []
        return [atlas.cells[node] for node in nodes] if len(nodes) > 1 else []
