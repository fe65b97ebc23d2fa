"""What thousands of routes pay one train, all at once. `RouteRevenue` does it for one route."""

from collections import defaultdict

import numpy as np

from engine.games.rails18xx.routes import bits
from engine.games.rails18xx.routes.bits import Array
from engine.games.rails18xx.routes.graph import Graph
from engine.games.rails18xx.routes.trains import Train


class BatchRevenue:
    def __init__(self, graph: Graph, train: Train) -> None:
        self.graph, self.train = graph, train
        stops, everyone = graph.stops, range(len(graph.stops))
        fares = [graph.fares.of(stop, train) * train.multiplier for stop in stops]
        self.fares = np.array(fares, np.int64)
        optional = {i for i in everyone if train.may_skip(graph.centres[i].node.kind)}
        self._optional = graph.sets([optional])
        self._compulsory = graph.sets([set(everyone) - optional])
        self.is_optional = np.array([i in optional for i in everyone], bool)
        self._optional_fares = self.fares * self.is_optional
        self.compulsory_fares = self.fares - self._optional_fares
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
        self.ceiling = int(np.sort(self.high_fares)[-train.stops :].sum()) + self.loose_bonuses
        """No route pays more."""

    def has_room(self, seen: Array, tail: Array) -> Array:
        """Whether a route that ends at `tail` could take one more stop at its other end."""
        made = bits.sizes(seen & self._compulsory) + self.is_optional.take(tail)
        return np.asarray(made < self.train.stops)

    def revenues(self, seen: Array, head: Array, tail: Array, fares: Array) -> Array:
        """0 for a route that is too long. `fares` are those of the centres it cannot skip."""
        stops = seen & self._compulsory
        if self.train.skip != "none":
            stops |= self.graph.alone.take(head, 1) | self.graph.alone.take(tail, 1)
            fares = fares + self._optional_fares.take(head) + self._optional_fares.take(tail)
        spare = self.train.stops - bits.sizes(stops)
        return np.where(spare >= 0, fares + self._extras(seen, stops, spare, 0), 0)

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
