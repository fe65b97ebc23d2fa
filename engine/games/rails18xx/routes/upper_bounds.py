"""The most that a growing route may yet pay, net of tolls.

It can gain only the centres that it has not cut itself off from, and each of those costs it half
the toll of a way in and a way out. A limit on stops counts as a fee for each, paid back in full.
"""

from functools import cache

import numpy as np

from engine.games.rails18xx.routes import bits
from engine.games.rails18xx.routes.batch_revenue import BatchRevenue
from engine.games.rails18xx.routes.bits import Array

FINE = 256
"""Tolls, net revenues and bounds are in these parts of a unit of money."""
_NO_WAY = 2**55


class UpperBound:
    def __init__(self, batch_revenue: BatchRevenue, tolls: Array) -> None:
        graph = batch_revenue.graph
        stops = batch_revenue.train.stops
        fares = batch_revenue.high_fares * FINE
        self.leg_tolls = bits.weights(graph.track, tolls)
        ways: list[dict[int, int]] = [{} for _ in graph.stops]
        legs = zip(graph.starts, graph.ends, graph.uses, self.leg_tolls.tolist(), strict=True)
        for start, end, uses, toll in legs:
            ways[start][uses] = ways[end][uses] = toll // 2
        cheapest = [sorted([*way.values(), _NO_WAY, _NO_WAY])[:2] for way in ways]
        self._way_in, way_out = np.array(cheapest, np.int64).T
        pass_tolls = bits.weights(graph.passes, tolls)
        self.onward_tolls = self.leg_tolls + pass_tolls[graph.starts]
        self._way_on = self._way_in + pass_tolls
        way_out += pass_tolls
        way_out[[centre.is_dead_end for centre in graph.centres]] = _NO_WAY

        @cache
        def worth(fee: int) -> Array:
            left = fares - fee * batch_revenue.is_counted
            return np.asarray(np.where(batch_revenue.is_optional, left.clip(0), left))

        @cache
        def passing(fee: int) -> Array:
            return np.asarray(worth(fee) - self._way_in - way_out).clip(0)

        def ending(fee: int) -> Array:
            return np.asarray((worth(fee) - self._way_in).clip(0) - passing(fee))

        def refund(fee: int) -> int:
            """Less what it loses by having to stop at a token."""
            homes = slice(graph.homes)
            lost = int((worth(fee) - (fares - fee * batch_revenue.is_counted))[homes].min())
            return stops * fee + batch_revenue.loose_bonuses * FINE - lost

        fees = {0, *fares.tolist(), *passing(0).tolist()} if stops < len(fares) else {0}
        fee = min(fees, key=lambda f: refund(f) + int(passing(f).sum() + 2 * ending(f).max()))
        self.worth = worth(fee)
        self._start = refund(fee)
        self._ceiling = batch_revenue.ceiling * FINE
        self._passing = bits.Lookup(np.add, passing(fee))
        self._ending = bits.Lookup(np.maximum, ending(fee))
        self._graph = graph

    def of(self, seen: Array, ahead: Array, head: Array, arms: Array, worth: Array) -> Array:
        """Before the tolls paid so far. `ahead` are the centres that its next legs lead to."""
        unseen = ~seen
        reach = edge = ahead & unseen
        while edge.any():
            unseen ^= edge
            edge = self._graph.neighbours.of(edge) & unseen
            reach = reach | edge
        most = worth + self._start + self._passing.of(reach) + arms * self._ending.of(reach)
        return np.asarray(np.minimum(most, self._ceiling) - self._way_on.take(head))
