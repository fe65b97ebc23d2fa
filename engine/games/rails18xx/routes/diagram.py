"""Every route of one train and what it pays, as a decision diagram.

A node is a node of the lines and a tally: the stops made, whether one had the token, and how
each bonus stands. The best route under any tolls is then one pass over the layers.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from engine.games.rails18xx.routes import bits
from engine.games.rails18xx.routes.batch_revenue import BatchRevenue
from engine.games.rails18xx.routes.bits import Array
from engine.games.rails18xx.routes.deadline import Deadline
from engine.games.rails18xx.routes.lines import (
    ENDS,
    MISSES,
    NOWHERE,
    PASSES,
    TooWide,
    check_size,
    numbered,
    reduced,
)
from engine.games.rails18xx.routes.listing import RoutePool
from engine.games.rails18xx.routes.steps import CentreStep, LegStep, Step
from engine.games.rails18xx.routes.upper_bounds import FINE

_NEVER = -(2**60)
# A tally is the count of stops, in the bits below these flags.
_HAS_RUN, _HAS_TOKEN, _FIRST_BONUS_BIT, _TALLY_BITS = 1 << 12, 1 << 13, 14, 63


class _Choice(NamedTuple):
    line: int | None
    """The choice in the layer of the lines, if there is one."""
    pays: int = 0
    track: int = 0
    stops: int = 0
    sets: int = 0
    clears: int = 0
    asks: tuple[int, int, bool] = 0, 0, True
    """It is open where comparing these flags of the tally with these gives this."""


class Layer(NamedTuple):
    """Each has an entry for each choice."""

    children: Array
    pays: Array
    track: Array


def _choices(batch_revenue: BatchRevenue, steps: Sequence[Step]) -> Iterator[list[_Choice]]:
    """Layer by layer. A bonus has a layer of its own, as soon as it is settled."""
    graph = batch_revenue.graph
    flags, bit = [0] * len(steps), _FIRST_BONUS_BIT
    settled: list[list[list[_Choice]]] = [[] for _ in steps]
    for number, bonus in enumerate(graph.bonuses):
        lost, last = 1 << bit + len(bonus.needs), 0
        for index, step in enumerate(steps):
            if isinstance(step, LegStep):
                more = lost * (step.loses >> number & 1)
            else:
                cell = graph.stops[step.centre].cell
                more = sum(1 << n for n, cells in enumerate(bonus.needs, bit) if cell in cells)
            if more:
                flags[index], last = flags[index] | more, index
        met, pays = lost - (1 << bit), bonus.pays * batch_revenue.train.multiplier
        settled[last].append(
            [
                _Choice(
                    None, pays if is_met else 0, clears=met | lost, asks=(met | lost, met, is_met)
                )
                for is_met in (False, True)
            ]
        )
        bit += len(bonus.needs) + 1
    if bit > _TALLY_BITS or len(graph.stops) >= _HAS_RUN or batch_revenue.has_second_limit:
        raise TooWide
    is_limited = batch_revenue.train.stops < len(graph.stops)
    for step, sets, bonuses in zip(steps, flags, settled, strict=True):
        if isinstance(step, CentreStep):
            fare = int(batch_revenue.fares[step.centre])
            counts = int(is_limited and batch_revenue.is_counted[step.centre])
            passes = bits.mask_at(graph.passes, step.centre)
            sets |= _HAS_RUN | _HAS_TOKEN if step.centre < graph.homes else _HAS_RUN
            yield [
                _Choice(MISSES),
                _Choice(ENDS, fare, 0, counts, sets),
                _Choice(PASSES, fare, passes, counts, sets),
                *[_Choice(PASSES, 0, passes)] * int(batch_revenue.is_optional[step.centre]),
            ]
        elif batch_revenue.train.runs_on(step.gauges):
            yield [_Choice(0), _Choice(1, -step.toll, step.uses, 0, sets)]
        else:
            yield [_Choice(0)]
        yield from bonuses
    yield [_Choice(None, asks=(_HAS_RUN | _HAS_TOKEN, _HAS_RUN, False))]


def _fewest_stops(
    batch_revenue: BatchRevenue, steps: Sequence[Step], lines: Sequence[Array]
) -> list[Array]:
    """For each node after each step, the stops that the train has yet to make."""
    fewest = [np.array([0, _HAS_RUN])]
    for step, children in zip(steps[::-1], lines[::-1], strict=True):
        stops = fewest[-1].take(children)
        if isinstance(step, CentreStep) and batch_revenue.is_counted[step.centre]:
            stops[ENDS] += 1
            stops[PASSES] += 0 if batch_revenue.is_optional[step.centre] else 1
        fewest.append(np.append(stops.min(0), _HAS_RUN))
    return fewest[-2::-1]


class Diagram:
    """The diagrams of all trains have the same layers. Staying at home is a route."""

    def __init__(
        self,
        batch_revenue: BatchRevenue,
        steps: Sequence[Step],
        lines: Sequence[Array],
        deadline: Deadline,
    ) -> None:
        size = batch_revenue.graph.track_bits
        most = min(batch_revenue.train.stops, len(batch_revenue.graph.stops))
        plan, layers = list(_choices(batch_revenue, steps)), list[Array]()
        ahead = zip(lines, _fewest_stops(batch_revenue, steps, lines), strict=True)
        nodes = tallies = np.zeros(1, np.int64)
        for choices in plan:
            deadline.check()
            check_size(layers, len(nodes))
            if choices[0].line is not None:
                children, fewest = next(ahead)
            outcomes = []
            for choice in choices:
                after = (tallies + choice.stops | choice.sets) & ~choice.clears
                if choice.line is None:
                    flags, values, is_so = choice.asks
                    onward, is_open = nodes, (tallies & flags == values) == is_so
                else:
                    onward = children[choice.line].take(nodes)
                    is_open = after % _HAS_RUN + fewest.take(onward) <= most
                rows = np.flatnonzero(is_open)
                outcomes.append((rows, np.stack([onward.take(rows), after.take(rows)])))
            layer, (nodes, tallies) = numbered(outcomes, len(nodes))
            layers.append(layer)
        self.layers = [
            Layer(layer, np.array([c.pays for c in row]), bits.packed([c.track for c in row], size))
            for layer, row in zip(reduced(layers, deadline), plan, strict=True)
        ]
        self._track = np.concatenate([layer.track for layer in self.layers], 1)
        self._pays = np.concatenate([layer.pays for layer in self.layers])
        self._cuts = np.cumsum([len(layer.pays) for layer in self.layers])[:-1]

    def tolled(self, tolls: Array) -> "TolledDiagram":
        gains = np.split(self._pays * FINE - bits.weights(self._track, tolls), self._cuts)
        best = [np.array([0, _NEVER])]
        for layer, gain in zip(self.layers[::-1], gains[::-1], strict=True):
            nets = best[-1].take(layer.children)
            nets += gain[:, None]
            best.append(np.empty(nets.shape[1] + 1, np.int64))
            nets.max(0, out=best[-1][:-1])
            best[-1][NOWHERE] = _NEVER
        return TolledDiagram(self.layers, gains, best[::-1])


class TolledDiagram(NamedTuple):
    """A diagram under tolls."""

    layers: list[Layer]
    gains: list[Array]
    """Of each choice of each layer, net."""
    best: list[Array]
    """The most that is yet to be gained from each node of each layer, net."""

    def nets(self, depth: int, nodes: Array) -> tuple[Array, Array]:
        """For each choice at these nodes, the child, and the most to be gained that way."""
        children = self.layers[depth].children.take(nodes, 1)
        return children, self.best[depth + 1].take(children) + self.gains[depth][:, None]

    def sample(self, noise: Array, rng: np.random.Generator) -> RoutePool:
        """A route for each whim, which is the most that it will lose at any one choice."""
        walkers = np.arange(len(noise))
        nodes, revenue = np.zeros((2, len(noise)), np.int64)
        track = np.zeros((len(self.layers[0].track), len(noise)), bits.WORD)
        for depth, layer in enumerate(self.layers):
            children, nets = self.nets(depth, nodes)
            chosen = (nets + rng.random(nets.shape) * noise).argmax(0)
            nodes = children[chosen, walkers]
            revenue += layer.pays.take(chosen)
            track |= layer.track.take(chosen, 1)
        return RoutePool(track, revenue)
