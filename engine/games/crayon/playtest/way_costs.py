"""The board as one player sees it just now: what every way would cost in track, fees and time."""

from collections.abc import Iterable, Sequence
from copy import copy
from functools import cached_property
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse.csgraph import dijkstra

from engine.board.hexes import Cell, Edge
from engine.games.crayon.graph import Costs, nodes_to
from engine.games.crayon.playtest.estimates import SLOT, Estimates
from engine.games.crayon.playtest.indexed_board import Arcs, Matrix, together
from engine.games.crayon.playtest.survey import NOBODY, Survey
from engine.games.crayon.rails.network import Network

_TENTH = SLOT**2
"""A weight is three whole numbers in one float: worth in tenths, price, and mileposts. A search
minimises the first and adds up the others for nothing."""
_NO_WAY = 1e9 * _TENTH
_SLACK = 3
"""In cash. A way is first looked for no further than this beyond its estimate."""
_STALE = 100
"""Sections that rivals may build before a player's estimates are made again."""


class Leg(NamedTuple):
    worth: float
    """Track, fees and time together, in cash."""
    track: float
    steps: float
    fees: float


class Sketch(NamedTuple):
    """The track that is there, with estimates for the rest. It is far quicker to search."""

    matrix: Matrix
    rows: dict[str, dict[str, float]]
    """The weight of the way to every place, from those that were surveyed from."""
    basis: object
    """It is of no use once this differs."""
    sections: int


class Outlook:
    """`step_worth` is a milepost's time in cash, and `thrift` how much of track's price counts."""

    def __init__(
        self, survey: Survey, player: str, avoid: Iterable[Edge], step_worth: float, thrift: float
    ) -> None:
        state, atlas = survey.state, survey.atlas
        self.state, self.atlas, self.player, self._survey = state, atlas, player, survey
        self.network, self.speed, self.thrift = Network(state), max(1, state.speed(player)), thrift
        self._step_tenths, self._price_tenths = max(1, round(step_worth * 10)), round(thrift * 10)
        survey.update(self.network)
        is_own = (survey.owners == state.seats.index(player)) | atlas.is_inside
        is_rivals = (survey.owners != NOBODY) & ~is_own
        self.price: Costs = atlas.price.copy()
        self.price[is_own], self.price[is_rivals] = 0.0, np.inf
        self._price_places(is_own, is_rivals)
        for edge in avoid:
            self.price[[arc for arc in atlas.both_ways(*edge) if not is_own[arc]]] = np.inf
        self._own, self._rivals = (is_own & ~atlas.is_inside).nonzero()[0], is_rivals.nonzero()[0]
        self._is_reached = np.zeros(atlas.size, dtype=bool)
        self._is_reached[atlas.heads[self._own]] = True
        self._is_held = self._is_reached | atlas.is_major
        # A ferry takes the rest of one move and half of the next, and reversing takes a turn.
        self._steps = np.ones(len(self.price))
        self._steps[atlas.is_ferry] = self.speed
        train, back = state.train(player), None
        if train.at and train.came_from and train.at not in atlas.prices.place_at:
            back = atlas.both_ways(train.at, train.came_from)[0]
            self._steps[back] += self.speed
        closed = frozenset(survey.closed[player])
        self._legs: dict[tuple[str, str], Leg | None] = {}
        self._basis = len(self._own), survey.floods, closed, back, self.speed, thrift

    def follow(self, earlier: "Outlook") -> None:
        """Takes over the same player's estimates, if little has changed but the train's place."""
        sketch = earlier.sketch
        if sketch.basis == self._basis and len(self.network.track) < sketch.sections + _STALE:
            self.sketch = sketch
            sketch.rows.pop("", None)

    def _price_places(self, is_own: NDArray[np.bool_], is_rivals: NDArray[np.bool_]) -> None:
        atlas, network, player, price = self.atlas, self.network, self.player, self.price
        prices, held, closed = atlas.prices, network.ferries_of(player), self._survey.closed[player]
        docks = {end for ferry in held for end in ferry.ends}
        for ferry in prices.ferries.values():
            is_held, is_run = ferry in held, ferry.number in network.ferries
            is_open = network.has_room(ferry, player) and closed.isdisjoint(ferry.ends)
            for end, arc in zip(ferry.ends, atlas.both_ways(*ferry.ends), strict=True):
                is_own[arc], is_rivals[arc] = is_held, is_run and not is_held
                is_paid = end not in docks and end not in prices.major_at
                rest = ferry.price - (prices.ferries_at[end][0].price if is_paid else 0)
                price[arc] = 0 if is_held else rest if is_open else np.inf
        shut = [arc for cell in closed for arc in atlas.arcs_into[cell] if not is_own[arc]]
        price[shut] = np.inf

    def _packed(self, price: Costs | float, steps: Costs) -> Costs:
        per_cash, per_step = self._price_tenths * _TENTH + SLOT, self._step_tenths * _TENTH + 1
        return price * float(per_cash) + steps * float(per_step)

    @cached_property
    def _on_rivals(self) -> tuple[Arcs, Arcs, Arcs]:
        """Along their track, getting on and getting off."""
        atlas, size, rivals = self.atlas, self.atlas.size, self._rivals
        fee = self.state.rules.track_fee
        if len(self.state.seats) == 2:
            fee *= 2  # what one pays, the only rival gains
        toll = np.where(atlas.is_ferry[rivals], self.speed, 1) * round(10 * fee / self.speed)
        riding = self._packed(0, self._steps[rivals]) + toll * float(_TENTH)
        is_met = np.zeros(size, dtype=bool)
        is_met[atlas.heads[rivals]] = True
        on, off = is_met.nonzero()[0], (is_met & self._is_held).nonzero()[0]
        return (
            Arcs(atlas.tails[rivals] + size, atlas.heads[rivals] + size, riding),
            Arcs(on, on + size, np.full(len(on), round(7 * fee) * _TENTH + 1.0)),
            Arcs(off + size, off, np.ones(len(off))),
        )

    @cached_property
    def _whole_board(self) -> Matrix:
        own = Arcs(self.atlas.tails, self.atlas.heads, self._packed(self.price, self._steps))
        return self.atlas.matrix(own, *self._on_rivals)

    @cached_property
    def sketch(self) -> Sketch:
        atlas, estimates = self.atlas, self.state.board.derived(Estimates)
        built = (self._survey.was_built & (self.price < np.inf)).nonzero()[0]
        weights = self._packed(self.price[built], self._steps[built])
        tails, heads, lines = together(estimates.between_places, *estimates.spurs(self._is_reached))
        price = np.floor(lines / SLOT)
        is_closed = np.zeros(atlas.size, dtype=bool)
        is_closed[[atlas.node[cell] for cell in self._survey.closed[self.player]]] = True
        # None is free, so that a way which needs no track is known to run on real arcs.
        new = self._packed(np.maximum(price, 1), lines - price * SLOT)
        new[is_closed[heads]] = np.inf
        track = Arcs(atlas.tails[built], atlas.heads[built], weights)
        matrix = atlas.matrix(track, Arcs(tails, heads, new), *self._on_rivals)
        return Sketch(matrix, {}, self._basis, len(self.network.track))

    def origins(self) -> list[int]:
        """Where the train is, or before it is placed, wherever track may start."""
        if at := self.state.train(self.player).at:
            node = self.atlas.node[at]
            return [node if self._is_held[node] else node + self.atlas.size]
        return [int(node) for node in np.flatnonzero(self._is_held)]

    def survey_from(self, cities: Iterable[str]) -> None:
        """The empty name stands for the train."""
        matrix, rows = self.sketch.matrix, self.sketch.rows
        wanted = [city for city in dict.fromkeys(cities) if city not in rows]
        if "" in wanted:
            wanted.remove("")
            self._keep([""], dijkstra(matrix, indices=self.origins(), min_only=True))
        if wanted:
            starts = [self.atlas.nodes_of[city][0] for city in wanted]
            self._keep(wanted, dijkstra(matrix, indices=starts))

    def _keep(self, starts: list[str], reach: Costs) -> None:
        atlas = self.atlas
        layers = reach.reshape(-1, atlas.size).take(atlas.place_nodes, axis=1)
        rows = layers.reshape(len(starts), 2, -1).min(axis=1, initial=_NO_WAY).tolist()
        for start, row in zip(starts, rows, strict=True):
            self.sketch.rows[start] = dict(zip(atlas.nodes_of, row, strict=True))

    def weight(self, start: str, end: str) -> float:
        """For comparing ways. The train, or one of two places, must have been surveyed from."""
        rows = self.sketch.rows
        return rows[start][end] if start in rows else rows[end][start]

    def leg(self, start: str, end: str) -> Leg | None:
        """An estimate. None if there is no way."""
        if (start, end) not in self._legs:
            rows = self.sketch.rows
            if start not in rows and not (start and end in rows):
                self.survey_from([start])
            weight = self.weight(start, end)
            self._legs[start, end] = self._unpacked(weight) if weight < _NO_WAY else None
        return self._legs[start, end]

    def _unpacked(self, weight: float) -> Leg:
        tenths, rest = divmod(int(weight), _TENTH)
        track, steps = divmod(rest, SLOT)
        # In whole tenths: a speck of rounding would hold back the last dollar from building.
        fees = tenths - steps * self._step_tenths - track * self._price_tenths
        return Leg(tenths / 10, track, steps, max(0, fees) / 10)

    def route(self, cities: Sequence[str]) -> list[tuple[list[Cell], Leg]] | None:
        """The cells of each leg, using the track of those before it. None if one has no way."""
        atlas, size, matrix = self.atlas, self.atlas.size, None
        starts = self.origins()
        legs: list[tuple[list[Cell], Leg]] = []
        for last, city in pairwise(["", *cities]):
            goals = [node + layer for node in atlas.nodes_of[city] for layer in (0, size)]
            guess = self.leg(last, city)
            limit = (guess.worth + _SLACK) * 10 * _TENTH if guess else np.inf
            # Until something must be built, the sketch holds all the track that a leg needs.
            found = None
            if guess and not guess.track and matrix is None:
                found = self._search(self.sketch.matrix, starts, goals, limit)
            if not found or found[1].track:
                matrix = self._whole_board if matrix is None else matrix
                found = self._search(matrix, starts, goals, limit)
                found = found or self._search(matrix, starts, goals, np.inf)
            if not found:
                return None
            nodes, leg = found
            starts = nodes[-1:]
            if matrix is not None and leg.track and len(legs) + 1 < len(cities):
                matrix = self._with_track(matrix, nodes)
            flat = [node for node, _ in groupby(node % size for node in nodes)]
            legs.append(([atlas.cells[node] for node in flat], leg))
        return legs

    def _with_track(self, board: Matrix, nodes: list[int]) -> Matrix:
        atlas, matrix = self.atlas, copy(board)
        own = [(a, b) for a, b in pairwise(nodes) if a < atlas.size and b < atlas.size]
        arcs = np.array([atlas.arc[pair] for a, b in own for pair in ((a, b), (b, a))])
        # In a cell's row of the matrix, the atlas's arcs come first and in their order.
        tails, matrix.data = atlas.tails[arcs], board.data.copy()
        positions = matrix.indptr[tails] + arcs - atlas.tails.searchsorted(tails)
        matrix.data[positions] = self._packed(0, self._steps[arcs])
        return matrix

    def _search(
        self, matrix: Matrix, starts: list[int], goals: list[int], limit: float
    ) -> tuple[list[int], Leg] | None:
        reach, before, _ = dijkstra(
            matrix, indices=starts, min_only=True, return_predecessors=True, limit=limit
        )
        goal = min(goals, key=reach.item)
        weight = reach.item(goal)
        return (nodes_to(goal, before), self._unpacked(weight)) if weight < np.inf else None

    def line_to_a_major(self) -> list[Cell]:
        """The cheapest track that joins one more major city. Empty if there is none."""
        atlas = self.atlas
        joined = self.network.majors_joined(self.player) or atlas.prices.majors[:1]
        goals = [atlas.nodes_of[c.name][0] for c in atlas.prices.majors if c not in joined]
        return self._cheapest_line([atlas.nodes_of[city.name][0] for city in joined], goals)

    def line_to_the_train(self) -> list[Cell]:
        """If a flood has stranded it on a rival's track: from the player's own to that piece."""
        if (origin := self.origins()[0]) < self.atlas.size:
            return []
        reach = dijkstra(self._whole_board, indices=[origin])
        is_own_way, is_rivals_way = np.isfinite(reach).reshape(2, -1)
        if is_own_way.any():
            return []
        return self._cheapest_line(
            self._is_held.nonzero()[0].tolist(), is_rivals_way.nonzero()[0].tolist()
        )

    def _cheapest_line(self, starts: list[int], goals: list[int]) -> list[Cell]:
        atlas = self.atlas
        matrix = atlas.matrix(Arcs(atlas.tails, atlas.heads, self.price + 0.05))
        reach, before, _ = dijkstra(matrix, indices=starts, min_only=True, return_predecessors=True)
        nodes = nodes_to(min(goals, key=reach.item), before) if goals else []
        return [atlas.cells[node] for node in nodes] if len(nodes) > 1 else []
