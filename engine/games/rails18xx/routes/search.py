"""The best run: every route if they are few, a quick guess, then the best set of routes."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from engine.core.errors import Cancelled
from engine.games.rails18xx.routes import bits
from engine.games.rails18xx.routes.batch_revenue import BatchRevenue
from engine.games.rails18xx.routes.bits import Array
from engine.games.rails18xx.routes.crossing import BeamSearch
from engine.games.rails18xx.routes.deadline import Deadline
from engine.games.rails18xx.routes.graph import Graph
from engine.games.rails18xx.routes.lines import TooWide
from engine.games.rails18xx.routes.listing import RouteLister, RoutePool
from engine.games.rails18xx.routes.network import Network
from engine.games.rails18xx.routes.packing import Best, pack, pack_roughly
from engine.games.rails18xx.routes.route_revenue import RouteRevenue
from engine.games.rails18xx.routes.runs import Run
from engine.games.rails18xx.routes.tolls import TrainGroup, highest, net_of, set_tolls
from engine.games.rails18xx.routes.trains import Train
from engine.games.rails18xx.routes.upper_bounds import FINE

_BEAM, _GRACE = 150, 12
"""The guess grows so many routes at a time, by at least so many legs however late it is."""
_FEW = 60_000
"""So many routes tried for a train are quicker to list whole than to thin out first."""
_FEW_WAYS = 10**12
"""With more ways to give each train a route, picking among listed routes can take seconds."""
_SAMPLE_BEAM, _SAMPLE_KEPT, _SAMPLE_ROUNDS = 500, 1500, 8
_POOL_BYTES, _PASSES, _FIRST_GAP = 50_000_000, 8, 5


def _richest(pools: Sequence[RoutePool], tolls: Array, count: int) -> RoutePool:
    pool = RoutePool.joined(pools)
    return pool.only(highest(net_of(pool, tolls), count))


def _distinct(pools: Sequence[RoutePool]) -> RoutePool:
    pool = RoutePool.joined(pools)
    pool = pool.only(np.lexsort((-pool.revenue, *pool.track)))
    return pool.only(np.flatnonzero(np.append(True, np.diff(pool.track).any(0))))


class _Search:
    def __init__(self, graph: Graph, group: Counter[Train], deadline: Deadline) -> None:
        self.graph, self.deadline, self.counts = graph, deadline, list(group.values())
        self.batch_revenues = [BatchRevenue(graph, train) for train in group]
        fares = [int(fare) for batch_revenue in self.batch_revenues for fare in batch_revenue.fares]
        pays = [bonus.pays * train.multiplier for bonus in graph.bonuses for train in group]
        self.best = Best(math.gcd(*fares, *pays, *graph.leg_charges.tolist()) or 1)
        self.ceiling = sum(
            t.ceiling * n for t, n in zip(self.batch_revenues, self.counts, strict=True)
        )
        self.tolls = np.zeros(graph.track_bits, np.int64)
        self._idle = RoutePool(bits.packed([0], graph.track_bits), np.zeros(1, np.int64))
        self._richest_first = sorted(
            range(len(group)), key=lambda kind: -self.batch_revenues[kind].ceiling
        )
        self._wholes: dict[int, RoutePool | None] = {}
        self._listed = self._all_routes() if group.total() > 1 else None

    def _note(self, kind: int, pool: RoutePool, beside: list[tuple[int, int]], paid: int) -> None:
        if paid + int(pool.revenue.max(initial=0)) > self.best.revenue:
            row = int(pool.revenue.argmax())
            self.best.routes = [*beside, (kind, bits.mask_at(pool.track, row))]
            self.best.revenue = paid + int(pool.revenue[row])

    def guess(self) -> None:
        """Train by train, each on the track that the others have left."""
        kinds = [kind for kind in self._richest_first for _ in range(self.counts[kind])]
        for kind in kinds:
            beside, paid = self.best.routes, self.best.revenue
            taken = sum(track & self.graph.real_track for _, track in beside)
            for step, pool in enumerate(self._clear_of(taken, kind)):
                self._note(kind, pool, beside, paid)
                if step >= _GRACE and self.deadline.is_up():
                    break

    def _clear_of(self, taken: int, kind: int) -> Iterable[RoutePool]:
        """Good routes that use none of this track."""
        if not self._listed:
            return RouteLister(self.batch_revenues[kind], self.tolls).batches(_BEAM, taken)
        pool, shut = self._listed[kind], bits.packed([taken], self.graph.track_bits)
        return [pool.only(np.flatnonzero(~bits.overlap(pool.track, shut)))]

    def prove(self) -> bool:
        """Raises `Cancelled`. False if more routes matter than fit in memory."""
        if sum(self.counts) == 1:
            listing = RouteLister(self.batch_revenues[0], self.tolls, self.best.target)
            for pool in listing.batches():
                self._note(0, pool, [], 0)
                listing.floor = self.best.target
                self.deadline.check()
            return True
        if not self._listed or self._ways(self._listed) > _FEW_WAYS:
            with suppress(TooWide):
                if BeamSearch(self.batch_revenues, self.counts, self.best, self.deadline).prove():
                    return True
        if self._listed:
            self._pack(self._listed)
            return True
        pools = self._sample()
        for attempt in range(_PASSES):
            pools, floors = self._all_that_matter(pools, attempt == 0)
            if not self._is_all(pools, floors):
                # Routes turned up that beat the sample, so poorer ones might do as their partners.
                self._pack(pools, is_rough=True)
            if self._is_all(pools, floors):
                self._pack(pools)
                return True
            if attempt < _PASSES // 2:  # under the same tolls, the next pass misses nothing
                self._set_tolls(pools)
            pools = [_richest([pool], self.tolls, _SAMPLE_KEPT * 4) for pool in pools]
        return False

    def _ways(self, pools: Sequence[RoutePool]) -> int:
        return math.prod(len(pools[kind].revenue) ** n for kind, n in enumerate(self.counts))

    def _is_all(self, pools: Sequence[RoutePool], floors: Sequence[int]) -> bool:
        tops, gap = self._tops(pools)
        return gap < 0 or all(floor <= top - gap for floor, top in zip(floors, tops, strict=True))

    def _pack(self, pools: Sequence[RoutePool], is_rough: bool = False) -> None:
        way = pack_roughly if is_rough else pack
        way(self._groups(pools), self.tolls, self.graph.room, self.best, self.deadline)

    def _groups(self, pools: Sequence[RoutePool]) -> list[TrainGroup]:
        return [TrainGroup(kind, self.counts[kind], pool) for kind, pool in enumerate(pools)]

    def _set_tolls(self, pools: Sequence[RoutePool]) -> None:
        groups, step = self._groups(pools), self.best.unit * FINE
        self.tolls = set_tolls(groups, self.tolls, self.graph.room, 0, step, self.deadline).tolls

    def _tops(self, pools: Sequence[RoutePool]) -> tuple[list[int], int]:
        """Each pool's best net revenue, and how far below those a better run could fall in all."""
        tops = [int(net_of(pool, self.tolls).max()) for pool in pools]
        bound = int(self.tolls @ self.graph.room) + sum(
            t * n for t, n in zip(tops, self.counts, strict=True)
        )
        return tops, bound - self.best.target

    def _whole(self, kind: int) -> RoutePool | None:
        """All of a train's routes, if they are few."""
        if kind not in self._wholes:
            self._wholes[kind] = self._list_whole(kind)
        return self._wholes[kind]

    def _list_whole(self, kind: int) -> RoutePool | None:
        parts, listing = [self._idle], RouteLister(self.batch_revenues[kind], self.tolls)
        for pool in listing.batches():
            parts.append(pool)
            if listing.tried > _FEW:
                return None
        return RoutePool.joined(parts)

    def _all_routes(self) -> list[RoutePool] | None:
        """For each kind, if all have few. The richest is the likeliest to have too many."""
        if not all(map(self._whole, self._richest_first)):
            return None
        return [pool for kind in range(len(self.counts)) if (pool := self._whole(kind))]

    def _sample(self) -> list[RoutePool]:
        """Tolls and a good run, from narrow searches that each take the tolls of the last."""
        whole = []
        for kind in range(len(self.counts)):
            self.deadline.check()
            whole.append(self._whole(kind))
        pools = [pool or self._idle for pool in whole]
        for _ in range(_SAMPLE_ROUNDS):
            _, before = self._tops(pools)
            for kind in (kind for kind, pool in enumerate(whole) if not pool):
                found = []
                for pool in RouteLister(self.batch_revenues[kind], self.tolls).batches(
                    _SAMPLE_BEAM
                ):
                    self.deadline.check()
                    found.append(pool)
                found = [_richest([pool], self.tolls, _SAMPLE_KEPT // 10 + 1) for pool in found]
                pools[kind] = _distinct([pools[kind], *found])
            if self._tops(pools)[1] - before < self.best.unit * FINE / 4:
                break
            self._set_tolls(pools)
        self._pack(pools, is_rough=True)
        return pools

    def _all_that_matter(
        self, sample: Sequence[RoutePool], is_first: bool
    ) -> tuple[list[RoutePool], list[int]]:
        """For each kind, the net revenue that a route needs, and every route that reaches it."""
        room = _POOL_BYTES // (8 * (len(self.graph.track) + 1) * len(self.batch_revenues))
        pools, floors, step = list(sample), [], self.best.unit * FINE
        for kind, batch_revenue in enumerate(self.batch_revenues):
            tops, gap = self._tops(pools)
            if is_first and gap > _FIRST_GAP * step:  # these tolls will need mending anyway
                gap = step
            floor = tops[kind] + 1 if gap < 0 else tops[kind] - gap - step // 2
            parts, count = [_richest([pools[kind]], self.tolls, _SAMPLE_KEPT)], 0
            listing = RouteLister(batch_revenue, self.tolls, floor)
            for pool in listing.batches():
                self.deadline.check()
                parts.append(pool)
                # Far better routes than the sample's mean poor tolls: keep enough to mend those.
                top = int(net_of(pool, self.tolls).max(initial=floor))
                listing.floor = floor = max(floor, top - max(gap, 0) - 2 * step)
                if (count := count + len(pool.revenue)) > room:
                    parts, count = [_richest(parts, self.tolls, room // 2)], room // 2
                    listing.floor = floor = max(floor, int(net_of(parts[0], self.tolls).min()) + 1)
            pools[kind] = RoutePool.joined([self._idle, *parts])
            floors.append(floor)
        return pools, floors


def search(network: Network, trains: Sequence[Train], deadline: Deadline) -> Run:
    graph = Graph(RouteRevenue(network))
    nodes = [centre.node for centre in graph.centres]
    group = Counter(t for t in trains if t.stops > 1 or t.stops_used(nodes) < len(nodes))
    if not (graph.legs and group):
        return Run(0, True, (), network.phase, network.company, network.warnings)
    work = _Search(graph, group, deadline)
    work.guess()
    try:
        exact = work.best.revenue == work.ceiling or (work.prove() and network.is_complete)
    except Cancelled:
        exact = False
    waiting = {train: [i for i, other in enumerate(trains) if other == train] for train in group}
    routes = []
    for kind, track in work.best.routes:
        if track:
            index = waiting[work.batch_revenues[kind].train].pop(0)
            routes.append(replace(graph.route_on(track, trains[index]), index=index))
    routes.sort(key=lambda route: route.index)
    total = sum(route.revenue for route in routes)
    return Run(total, exact, tuple(routes), network.phase, network.company, network.warnings)
