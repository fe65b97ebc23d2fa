"""The best run where routes are too many to list: all the trains cross their diagrams together.

Half-made runs that stand on the same nodes and hold the same track ahead have the same future, so
only the richest goes on, and only while the tolls leave it a chance of beating the best.
"""

from collections.abc import Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

import numpy as np

from engine.games.rails18xx.routes import bits
from engine.games.rails18xx.routes.batch_revenue import BatchRevenue
from engine.games.rails18xx.routes.bits import Array
from engine.games.rails18xx.routes.deadline import Deadline
from engine.games.rails18xx.routes.diagram import Diagram, TolledDiagram
from engine.games.rails18xx.routes.lines import lines_across, still_wanted
from engine.games.rails18xx.routes.listing import RoutePool
from engine.games.rails18xx.routes.packing import Best
from engine.games.rails18xx.routes.steps import steps_across
from engine.games.rails18xx.routes.tolls import TrainGroup, fitted, highest, net_of
from engine.games.rails18xx.routes.upper_bounds import FINE

_ROUNDS, _SAMPLED, _KEPT = 25, 100, 300
_FIRST_BEAM, _WIDER, _BEAM_BYTES = 500, 8, 30_000_000


class _Runs(NamedTuple):
    nodes: Array
    """A row for each train."""
    tracks: Array
    """A set for each train."""
    taken: Array
    """The track in use that a later leg might want."""
    revenue: Array
    bound: Array

    def only(self, rows: Array) -> "_Runs":
        return _Runs(*(part.take(rows, -1) for part in self))


class BeamSearch:
    """Raises `TooWide` if the diagrams do not fit."""

    def __init__(
        self,
        batch_revenues: Sequence[BatchRevenue],
        counts: Sequence[int],
        best: Best,
        deadline: Deadline,
    ) -> None:
        self._graph = batch_revenues[0].graph
        self._counts, self._best, self._deadline = counts, best, deadline
        self._kinds = [kind for kind, count in enumerate(counts) for _ in range(count)]
        steps = steps_across(self._graph, deadline)
        lines = lines_across(self._graph, steps, deadline)
        self._diagrams = [
            Diagram(batch_revenue, steps, lines, deadline) for batch_revenue in batch_revenues
        ]
        size = self._graph.track_bits
        used = [
            reduce(or_, (bits.mask_at(x.track, c) for x in layers for c in range(len(x.pays))))
            for layers in zip(*(diagram.layers for diagram in self._diagrams), strict=True)
        ]
        self._ahead = bits.packed(still_wanted(used), size)
        self._real = bits.packed([self._graph.real_track], size)

    def prove(self) -> bool:
        """Wider and wider beams, until one leaves nothing out. False if none that fits does."""
        tolls, tolled_diagrams = self._tolls()
        beam = _FIRST_BEAM
        widest = _BEAM_BYTES // (8 * (len(self._real) + 1) * (len(self._kinds) + 1))
        while not self._cross(tolls, tolled_diagrams, min(beam, widest)):
            if beam >= widest:
                return False
            beam *= _WIDER
        return True

    def _bound(self, tolls: Array, tolled_diagrams: Sequence[TolledDiagram]) -> int:
        return int(
            tolls @ self._graph.room + sum(tolled_diagrams[k].best[0][0] for k in self._kinds)
        )

    def _tolls(self) -> tuple[Array, list[TolledDiagram]]:
        """Column generation, with routes near the best that the diagrams have under each toll."""
        room, step, rng = self._graph.room, self._best.unit * FINE, np.random.default_rng(0)
        tolls = np.zeros(len(room), np.int64)
        pools = [
            RoutePool(bits.packed([0], len(room)), np.zeros(1, np.int64)) for _ in self._counts
        ]
        reached, least = float(self._best.revenue * FINE), np.inf
        for _ in range(_ROUNDS):
            tolled_diagrams = []
            for diagram in self._diagrams:
                self._deadline.check()
                tolled_diagrams.append(diagram.tolled(tolls))
            if (bound := self._bound(tolls, tolled_diagrams)) < least:
                least, found = bound, (tolls, tolled_diagrams)
            if least < self._best.target or least - reached < step / 2:
                break
            noise = np.linspace(0, min(bound - reached, bound / 20) + step, _SAMPLED)
            for kind, pool in enumerate(pools):
                kept = pool.only(highest(net_of(pool, tolls), _KEPT))
                pool = RoutePool.joined([kept, tolled_diagrams[kind].sample(noise, rng)])
                pools[kind] = pool.only(
                    bits.grouped(np.vstack([pool.track, pool.revenue.astype(bits.WORD)]))[0]
                )
            groups = [TrainGroup(kind, self._counts[kind], pool) for kind, pool in enumerate(pools)]
            within = max(step / 4, (least - reached) / 10)
            tolls, to_beat, _ = fitted(groups, room, within)
            reached = float(tolls @ room + to_beat @ self._counts) - within
        return found

    def _cross(self, tolls: Array, tolled_diagrams: Sequence[TolledDiagram], beam: int) -> bool:
        """Whether the beam held every run that might beat the best."""
        trains, room = [tolled_diagrams[kind] for kind in self._kinds], self._graph.room
        tolls_ahead = bits.weights(self._ahead, tolls * room)
        toll_of = bits.Lookup(np.add, tolls)
        nothing = np.zeros_like(self._real)
        runs = _Runs(
            np.zeros((len(trains), 1), np.int32),
            np.stack([nothing] * len(trains)),
            nothing,
            np.zeros(1, np.int64),
            np.array([self._bound(tolls, tolled_diagrams)]),
        )
        is_whole = True
        for depth in range(len(tolls_ahead)):
            for row, train in enumerate(trains):
                self._deadline.check()
                runs = self._moved(runs, row, train, depth)
                if len(runs.bound) > 2 * beam:
                    runs, is_whole = runs.only(highest(runs.bound, 2 * beam)), False
            # Tolls on the track now behind can no longer be earned.
            taken = runs.taken & self._ahead[:, depth, None]
            bound = runs.revenue * FINE + tolls_ahead[depth] - toll_of.of(taken)
            for nodes, train in zip(runs.nodes, trains, strict=True):
                bound += train.best[depth + 1].take(nodes)
            runs = runs._replace(taken=taken, bound=bound)
            runs = self._richest(runs.only(np.flatnonzero(bound >= self._best.target)))
            if not len(runs.bound):
                return is_whole
            if len(runs.bound) > beam:
                runs, is_whole = runs.only(highest(runs.bound, beam)), False
        top = int(runs.revenue.argmax())
        tracks = [bits.mask_at(track, top) for track in runs.tracks]
        self._best.routes = list(zip(self._kinds, tracks, strict=True))
        self._best.revenue = int(runs.revenue[top])
        return is_whole

    def _moved(self, runs: _Runs, row: int, train: TolledDiagram, depth: int) -> _Runs:
        """After each choice that one train has in this layer."""
        layer, nodes = train.layers[depth], runs.nodes[row]
        children, bounds = train.nets(depth, nodes)
        bounds += runs.bound - train.best[depth].take(nodes)
        is_open, track = bounds >= self._best.target, layer.track & self._real
        for choice in np.flatnonzero(track.any(0)):
            is_open[choice] &= ~bits.overlap(runs.taken, track[:, choice, None])
        picks = np.flatnonzero(is_open)
        chosen, rows = np.divmod(picks, max(1, len(nodes)))
        runs, track = runs.only(rows), track.take(chosen, 1)
        runs.nodes[row] = children.take(picks)
        runs.tracks[row] |= track
        revenue = runs.revenue + layer.pays.take(chosen)
        return runs._replace(taken=runs.taken | track, revenue=revenue, bound=bounds.take(picks))

    def _richest(self, runs: _Runs) -> _Runs:
        """One of each lot with the same future. Like trains may have changed places."""
        lots = np.split(runs.nodes, np.cumsum(self._counts)[:-1])
        nodes = np.vstack([np.sort(lot, 0) if len(lot) > 1 else lot for lot in lots])
        kept, groups = bits.grouped(np.vstack([nodes.astype(bits.WORD), runs.taken]))
        most = runs.revenue.take(kept)
        np.maximum.at(most, groups, runs.revenue)
        rows = np.flatnonzero(runs.revenue == most.take(groups))
        kept[groups.take(rows)] = rows
        return runs.only(kept)
