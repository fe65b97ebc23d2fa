"""Every route worth running, grown a leg at a time in batches.

A route grows from the first of the company's cities on it: one arm, and then perhaps a second,
which leaves by a later leg than the first did. So each route is met once.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from engine.games.rails18xx.routes import bits
from engine.games.rails18xx.routes.batch_revenue import BatchRevenue
from engine.games.rails18xx.routes.bits import Array
from engine.games.rails18xx.routes.upper_bounds import FINE, UpperBound

_BATCH = 60_000
"""Legs tried at a time: enough to keep numpy busy, and few enough to stay in the cache."""
_NO_TURN = -1


class RoutePool(NamedTuple):
    """Routes for one kind of train."""

    track: Array
    revenue: Array

    def only(self, rows: Array) -> "RoutePool":
        return RoutePool(self.track.take(rows, 1), self.revenue.take(rows))

    @staticmethod
    def joined(pools: Sequence["RoutePool"]) -> "RoutePool":
        return RoutePool(*(np.concatenate(parts, -1) for parts in zip(*pools, strict=True)))


class _PartialRoutes(NamedTuple):
    track: Array
    seen: Array
    home: Array
    head: Array
    tail: Array
    leg: Array
    """The first that the head may take."""
    turn: Array
    """The first that a second arm may take."""
    fares: Array
    worth: Array
    tolls: Array
    length: Array
    best: Array
    """The most that a part of this route pays. To be listed it must pay more."""

    def only(self, rows: Array) -> "_PartialRoutes":
        return _PartialRoutes(*(part.take(rows, -1) for part in self))


def _joined(batches: Sequence[_PartialRoutes]) -> _PartialRoutes:
    if len(batches) == 1:
        return batches[0]
    return _PartialRoutes(*(np.concatenate(parts, -1) for parts in zip(*batches, strict=True)))


class RouteLister:
    def __init__(self, batch_revenue: BatchRevenue, tolls: Array, floor: int | None = None) -> None:
        self._graph = batch_revenue.graph
        self._batch_revenue = batch_revenue
        self._upper_bound = UpperBound(batch_revenue, tolls)
        self.floor = floor
        """Routes that pay less, net of tolls, are left out. It may be raised on the way."""
        self.tried = 0

    def batches(self, beam: int = 0, taken: int = 0) -> Iterator[RoutePool]:
        """With a `beam`, only so many of the most promising go on growing."""
        graph = self._graph
        homes, shut = np.arange(graph.homes), bits.packed([taken], graph.track_bits)
        first, zeros = graph.first_leg[homes], np.zeros(len(homes), np.int64)
        fares, worth = self._batch_revenue.compulsory_fares[homes], self._upper_bound.worth[homes]
        sets = shut.repeat(len(homes), 1), graph.alone[:, homes]
        sums = fares, worth, zeros, zeros.astype(np.int32), zeros
        stack = [_PartialRoutes(*sets, homes, homes, homes, first, first, *sums)]
        is_first = True
        while stack:
            grown = self._grown(stack.pop() if is_first else self._next_batch(stack), is_first)
            is_first = False
            self.tried += len(grown.head)
            pool = self._priced(grown)
            yield pool._replace(track=pool.track ^ shut)
            batch = self._going_on(grown, beam)
            if len(batch.head):
                stack.append(batch)

    def _next_batch(self, stack: list[_PartialRoutes]) -> _PartialRoutes:
        batches, room = [], _BATCH
        while stack and room > 0:
            batch = stack.pop()
            tries = np.cumsum(self._graph.past_legs.take(batch.head) - batch.leg)
            if (cut := int(tries.searchsorted(room)) + 1) < len(tries):
                stack.append(_PartialRoutes(*(part[..., cut:] for part in batch)))
                batch = _PartialRoutes(*(part[..., :cut] for part in batch))
            batches.append(batch)
            room -= int(tries[-1])
        return _joined(batches)

    def _grown(self, batch: _PartialRoutes, is_first: bool) -> _PartialRoutes:
        graph = self._graph
        track = graph.track if is_first else graph.onward_track
        tolls = self._upper_bound.leg_tolls if is_first else self._upper_bound.onward_tolls
        counts = graph.past_legs.take(batch.head) - batch.leg
        rows = np.arange(len(counts)).repeat(counts)
        legs = np.arange(len(rows)) + (batch.leg - counts.cumsum() + counts).take(rows)
        is_shut = bits.overlap(batch.seen.take(rows, 1), graph.clashes.take(legs, 1))
        is_shut |= bits.overlap(batch.track.take(rows, 1), track.take(legs, 1))
        is_shut |= graph.ends.take(legs) < batch.home.take(rows)
        if (lengths := self._batch_revenue.leg_lengths) is not None:
            is_shut |= (
                batch.length.take(rows) + lengths.take(legs) > self._batch_revenue.train.hexes
            )
        free = np.flatnonzero(~is_shut)
        rows, legs = rows.take(free), legs.take(free)
        length = batch.length.take(rows)
        if lengths is not None:
            length += lengths.take(legs)
        head, home, turn = graph.ends.take(legs), batch.home.take(rows), batch.turn.take(rows)
        if is_first:
            turn = np.where(legs < graph.onward_leg.take(home), _NO_TURN, legs + 1)
            turn[turn == graph.past_legs.take(home)] = _NO_TURN
        return _PartialRoutes(
            batch.track.take(rows, 1) | track.take(legs, 1),
            batch.seen.take(rows, 1) | graph.sees.take(legs, 1),
            home,
            head,
            batch.tail.take(rows),
            graph.next_leg.take(legs),
            turn,
            batch.fares.take(rows) + self._batch_revenue.leg_fares.take(legs),
            batch.worth.take(rows) + self._upper_bound.worth.take(head),
            batch.tolls.take(rows) + tolls.take(legs),
            length,
            batch.best.take(rows),
        )

    def _priced(self, batch: _PartialRoutes) -> RoutePool:
        revenue = self._batch_revenue.revenues(batch.seen, batch.head, batch.tail, batch.fares)
        is_listed = revenue > batch.best
        if self.floor is not None:
            is_listed &= revenue * FINE - batch.tolls >= self.floor
        np.maximum(batch.best, revenue, out=batch.best)
        return RoutePool(batch.track, revenue).only(np.flatnonzero(is_listed))

    def _going_on(self, batch: _PartialRoutes, beam: int) -> _PartialRoutes:
        graph, batch_revenue = self._graph, self._batch_revenue
        turned = batch.only(np.flatnonzero(batch.turn != _NO_TURN))
        turned = turned._replace(
            head=turned.home, tail=turned.head, leg=turned.turn, turn=0 * turned.turn + _NO_TURN
        )
        batch = _joined([batch, turned])
        can_gain = batch_revenue.has_room(batch.seen, batch.tail) & (
            batch.best < batch_revenue.ceiling
        )
        rows = np.flatnonzero(can_gain & (batch.leg < graph.past_legs.take(batch.head)))
        if self.floor is not None or 0 < beam < len(rows):
            leg, turn = batch.leg.take(rows), batch.turn.take(rows)
            ahead = graph.ahead.take(leg, 1) | graph.ahead.take(turn, 1)
            seen, head, worth = (p.take(rows, -1) for p in (batch.seen, batch.head, batch.worth))
            bounds = self._upper_bound.of(
                seen, ahead, head, np.where(turn == _NO_TURN, 1, 2), worth
            )
            bounds -= batch.tolls.take(rows)
            if self.floor is not None:
                rows, bounds = rows[bounds >= self.floor], bounds[bounds >= self.floor]
            if 0 < beam < len(rows):
                bounds += batch.best.take(rows) * FINE - batch.tolls.take(rows)
                rows = rows[np.argpartition(bounds, -beam)[-beam:]]
        return batch.only(rows)
