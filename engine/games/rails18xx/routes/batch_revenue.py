"""What thousands of routes pay one train, all at once. `RouteRevenue` does it for one route."""

from collections import defaultdict

import numpy as np

from engine.games.rails18xx.routes import bits
from engine.games.rails18xx.routes.bits import Array
from engine.games.rails18xx.routes.graph import Graph
from engine.games.rails18xx.routes.trains import NO_LIMIT, Train


class BatchRevenue:
    def __init__(self, graph: Graph, train: Train) -> None:
        self.graph, self.train = graph, train
        stops, everyone = graph.stops, range(len(graph.stops))
        fares = [graph.fares.of(stop, train) for stop in stops]
        self.fares = np.array(fares, np.int64)
        nodes = [centre.node for centre in graph.centres]
        optional = {i for i in everyone if train.may_skip(nodes[i])}
        towns = {i for i in everyone if train.is_extra_town(nodes[i])}
        free = {i for i in everyone if nodes[i].is_free}
        self.is_counted = np.array([i not in towns and i not in free for i in everyone], bool)
        """Whether a stop there always takes one of the train's `stops`."""
        self._is_all_counted = not (towns or free)
        self._towns, self._free = graph.sets([towns]), graph.sets([free])
        self._limits_visits = train.visits < len(stops)
        self.has_second_limit = (
            self._limits_visits or train.hexes < NO_LIMIT or train.towns < len(towns)
        )
        """Whether more than its stops must be counted along a route."""
        self.leg_lengths: Array | None = None
        """Only if they can bar a route. A leg of the wrong gauge is longer than any train runs."""
        if train.hexes < NO_LIMIT or train.gauge != "any":
            lengths = [x.length if train.runs_on(x.gauges) else NO_LIMIT + 1 for x in graph.legs]
            self.leg_lengths = np.array(lengths, np.int32)
        self._optional = graph.sets([optional])
        self._compulsory = graph.sets([set(everyone) - optional])
        self.is_optional = np.array([i in optional for i in everyone], bool)
        self._optional_fares = self.fares * self.is_optional
        self.compulsory_fares = self.fares - self._optional_fares
        self.leg_fares = self.compulsory_fares[graph.ends] - graph.leg_charges
        """What a leg is sure to add: the fare at its end, less its toll."""
        self._homes = graph.sets([range(graph.homes)])
        self._bonuses = [
            (
                bonus.pays * train.multiplier,
                [graph.sets([[i for i in everyone if stops[i].cell in n]]) for n in bonus.needs],
            )
            for bonus in graph.bonuses
        ]
        by_fare, by_role = defaultdict(list), defaultdict(list)
        for index in sorted(optional, key=lambda index: -fares[index]):
            by_fare[fares[index]].append(index)
            if not graph.centres[index].is_dead_end and (role := graph.fares.role(stops[index])):
                by_role[role].append(index)
        self._by_fare = [(np.int64(f), graph.sets([group])) for f, group in by_fare.items() if f]
        self._by_role = list(by_role.values())
        # For bounds, a bonus counts as the fare of a stop that it needs, or else as always paid.
        self.high_fares, self.loose_bonuses = self.fares.copy(), 0
        for bonus in graph.bonuses:
            needs = ([i for i in everyone if stops[i].cell in cells] for cells in bonus.needs)
            if len(need := min(needs, key=lambda n: (len(n), fares[n[0]]))) == 1:
                self.high_fares[need] += bonus.pays * train.multiplier
            else:
                self.loose_bonuses += bonus.pays * train.multiplier
        unpaid_for = {*free, *sorted(towns, key=lambda i: -self.high_fares[i])[: train.towns]}
        others = sorted(self.high_fares[i] for i in everyone if i not in unpaid_for)[-train.stops :]
        self.ceiling = (
            int(sum(others) + sum(self.high_fares[i] for i in unpaid_for)) + self.loose_bonuses
        )
        """No route pays more."""

    def has_room(self, seen: Array, tail: Array) -> Array:
        """Whether a route that ends at `tail` could take one more stop at its other end."""
        made = self._stops_used(seen & self._compulsory) + self.is_optional.take(tail)
        has_room = made < self.train.stops if self._is_all_counted else made <= self.train.stops
        return np.asarray(has_room & self._visits_few_enough(seen))

    def _stops_used(self, stops: Array) -> Array:
        if self._is_all_counted:
            return bits.sizes(stops)
        towns = np.minimum(bits.sizes(stops & self._towns), self.train.towns)
        return np.asarray(bits.sizes(stops & ~self._free) - towns)

    def _visits_few_enough(self, seen: Array) -> Array | bool:
        if not self._limits_visits:
            return True
        return (
            bits.sizes(seen & (self._optional | self._compulsory) & ~self._free)
            <= self.train.visits
        )

    def revenues(self, seen: Array, head: Array, tail: Array, fares: Array) -> Array:
        """0 for a route that is too long. `fares` are those it cannot skip, less tolls."""
        stops = seen & self._compulsory
        if self.train.skip != "none":
            stops |= self.graph.alone.take(head, 1) | self.graph.alone.take(tail, 1)
            fares = fares + self._optional_fares.take(head) + self._optional_fares.take(tail)
        spare = self.train.stops - self._stops_used(stops)
        is_legal = (spare >= 0) & self._visits_few_enough(seen)
        return np.where(is_legal, fares + self._extras(seen, stops, spare, 0), 0)

    def _extras(self, seen: Array, stops: Array, spare: Array, first_role: int) -> Array:
        """The most that bonuses and `spare` more stops add. Far below 0 with no token stop."""
        extras = np.zeros(len(spare), np.int64)
        for bit, (pays, needs) in enumerate(self._bonuses, len(self.graph.stops)):
            is_paid = ~bits.holds(seen, bit)
            for need in needs:
                is_paid &= bits.overlap(stops, need)
            extras += is_paid * np.int64(pays)
        if self.train.skip == "none":
            return extras
        passed, left = seen & self._optional & ~stops, np.maximum(spare, 0)
        for fare, centres in self._by_fare:
            taken = np.minimum(bits.sizes(passed & centres), left)
            extras += taken * fare
            left -= taken
        if self.train.skip == "any":
            extras[~bits.overlap(stops, self._homes)] = -(2**60)
        # A poorer stop may be worth making for the token or a bonus: try the richest of each role.
        for role in range(first_role, len(self._by_role)):
            is_open = (spare > 0) & ~bits.overlap(stops, self.graph.sets([self._by_role[role]]))
            chosen = np.full(len(spare), -1)
            for centre in reversed(self._by_role[role]):
                chosen[bits.holds(passed, centre)] = centre
            if len(rows := np.flatnonzero(is_open & (chosen >= 0))):
                chosen = chosen.take(rows)
                more = stops.take(rows, 1) | self.graph.alone.take(chosen, 1)
                rest = self._extras(seen.take(rows, 1), more, spare.take(rows) - 1, role + 1)
                extras[rows] = np.maximum(extras.take(rows), rest + self.fares.take(chosen))
        return extras
