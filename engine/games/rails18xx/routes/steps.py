"""An order in which to cross the board, deciding one leg or centre at a time.

The front is the centres with some of their legs decided. The narrower it stays, the less a
half-made route has to remember.
"""

from collections.abc import Sequence
from heapq import nsmallest
from typing import NamedTuple

from engine.games.rails18xx.routes import bits
from engine.games.rails18xx.routes.deadline import Deadline
from engine.games.rails18xx.routes.graph import Graph

_ORDERS_KEPT = 60


class LegStep(NamedTuple):
    """Leave the leg, or take it."""

    ends: tuple[tuple[int, bool], ...]
    """Each centre, and whether a route that takes the leg must end there."""
    uses: int
    loses: int
    """A bit for each bonus."""
    gauges: frozenset[str]
    toll: int


class CentreStep(NamedTuple):
    """Once all its legs are decided: a route misses the centre, ends there, or passes it."""

    centre: int


Step = LegStep | CentreStep


def _legs(graph: Graph) -> list[LegStep]:
    """Each once, whichever way it is run."""
    legs = []
    for index, leg in enumerate(graph.legs):
        start, end = graph.starts[index], int(graph.ends[index])
        ends = (start, leg.only_first), (end, leg.only_last or graph.centres[end].is_dead_end)
        loses = bits.mask_at(graph.sees, index) >> len(graph.stops)
        legs.append(LegStep(tuple(sorted(ends)), graph.uses[index], loses, leg.gauges, leg.toll))
    return list(dict.fromkeys(legs))


def _narrow_order(beside: Sequence[int], dead_ends: int, deadline: Deadline) -> tuple[int, ...]:
    """A beam search. A centre on the front about triples the cases, and a dead end doubles them."""
    everyone = (1 << len(beside)) - 1
    orders: list[tuple[float, int, int, tuple[int, ...]]] = [(0, 0, 0, ())]
    for _ in beside:
        deadline.check()
        longer = {}
        for cost, done, front, order in orders:
            for centre in bits.members(front or everyone ^ done):
                if (now := done | 1 << centre) not in longer:
                    ahead = (front | beside[centre]) & ~now
                    cases = 3.0 ** min(ahead.bit_count(), 99) / 1.5 ** min(
                        (ahead & dead_ends).bit_count(), 99
                    )
                    longer[now] = cost + cases, now, ahead, (*order, centre)
        orders = nsmallest(_ORDERS_KEPT, longer.values())
    return orders[0][-1]


def steps_across(graph: Graph, deadline: Deadline) -> list[Step]:
    legs, beside = _legs(graph), [0] * len(graph.stops)
    for (a, _), (b, _) in (leg.ends for leg in legs):
        beside[a] |= 1 << b
        beside[b] |= 1 << a
    dead_ends = sum(1 << index for index, centre in enumerate(graph.centres) if centre.is_dead_end)
    order = _narrow_order(beside, dead_ends, deadline)
    rank = {centre: place for place, centre in enumerate(order)}

    def place(step: Step) -> list[int]:
        if isinstance(step, CentreStep):
            return [rank[step.centre], len(order)]
        return sorted(rank[centre] for centre, _ in step.ends)

    return sorted([*legs, *map(CentreStep, order)], key=place)
