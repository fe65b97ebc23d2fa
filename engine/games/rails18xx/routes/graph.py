"""The part of the network that a company reaches, numbered and laid out in arrays."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import reduce
from operator import and_

import numpy as np

from engine.games.rails18xx.routes import bits
from engine.games.rails18xx.routes.network import Leg
from engine.games.rails18xx.routes.route_revenue import RouteRevenue
from engine.games.rails18xx.routes.runs import Route, Stop
from engine.games.rails18xx.routes.trains import Train

_MOST_LEGS_TO_COMPARE = 400


def _with_triangles(legs: set[int]) -> dict[int, int]:
    """Only one leg can cross two of any three sides. Round a junction, that becomes a bit of
    its own: it rules out no run, but a toll can then be put on it."""
    beside: defaultdict[int, int] = defaultdict(int)
    marked = {uses: uses for uses in legs}
    for uses in legs if len(legs) < _MOST_LEGS_TO_COMPARE else ():
        for side in bits.members(uses):
            beside[side] |= uses
    cliques = set()
    for a, near in beside.items():
        for b in bits.members(near & ((1 << a) - 1)):
            for c in bits.members(near & beside[b] & ((1 << b) - 1)):
                three = 1 << a | 1 << b | 1 << c
                clique = frozenset(uses for uses in legs if (uses & three).bit_count() > 1)
                if not reduce(and_, clique):
                    cliques.add(clique)
    for bit, clique in enumerate(cliques, max(legs, default=0).bit_length()):
        for uses in clique:
            marked[uses] |= 1 << bit
    return marked


def _bottlenecks(legs: Sequence[int]) -> list[int]:
    """Renumbers the track, less each side that is never crossed without a certain other."""
    always_with: dict[int, int] = {}
    for uses in set(legs):
        for side in bits.members(uses):
            always_with[side] = always_with.get(side, uses) & uses
    kept = sum(1 << side for side in always_with)
    for side, others in always_with.items():
        if others & kept != 1 << side:
            kept ^= 1 << side
    numbers = {side: 1 << number for number, side in enumerate(bits.members(kept))}
    return [sum(numbers[side] for side in bits.members(uses & kept)) for uses in legs]


class Graph:
    """A route is two sets: its `track`, and what it has `seen`, which is its centres and, in the
    bits after those, the bonuses that it has lost. The company's cities are the first centres."""

    def __init__(self, fares: RouteRevenue) -> None:
        self.fares, network = fares, fares.network
        self.stops = network.reached()
        self.centres = [network.centres[stop] for stop in self.stops]
        self.homes = len(network.homes)
        self.bonuses = [bonus for bonus in fares.bonuses if bonus.is_met_by(self.stops)]
        self.seen_bits = len(self.stops) + len(self.bonuses)
        number = {stop: index for index, stop in enumerate(self.stops)}

        # Legs lie together by their start. Those that can only begin a route come first.
        self.legs: list[Leg] = []
        spans = []
        for stop, centre in zip(self.stops, self.centres, strict=True):
            legs = [] if centre.is_dead_end else network.legs(stop)
            first = len(self.legs)
            self.legs += [leg for leg in legs if leg.only_first and centre.has_token]
            onward = len(self.legs)
            self.legs += [leg for leg in legs if not leg.only_first]
            spans.append((first, onward, len(self.legs)))
        self.first_leg, self.onward_leg, self.past_legs = np.array(spans, int).reshape(-1, 3).T

        plain = _bottlenecks([leg.uses for leg in self.legs])
        marked = _with_triangles(set(plain))
        self.uses = _bottlenecks([marked[uses] for uses in plain])
        self.track_bits = max(self.uses, default=0).bit_length()
        self.real_track = (1 << self.track_bits) - 1
        # Likewise, a centre with an odd number of ways out can be passed only so many times.
        passes, room = [0] * len(self.stops), [1] * self.track_bits
        for index, (stop, (first, _, past)) in enumerate(zip(self.stops, spans, strict=True)):
            ways = len({leg.pieces[0] for leg in network.legs(stop)}) if first < past else 0
            if ways % 2 and ways > 1:
                passes[index] = 1 << len(room)
                room.append(ways // 2)
        self.track_bits, self.room = len(room), np.array(room, np.int64)
        """How many trains may use each bit."""
        self.passes = bits.packed(passes, self.track_bits)
        self.track = bits.packed(self.uses, self.track_bits)
        self.ends = np.array([number[leg.end] for leg in self.legs], int)
        self.leg_charges = np.array([leg.toll for leg in self.legs], np.int64)
        """The tolls that are printed on the track, as against those that bound a search."""
        self.starts = [number[leg.start] for leg in self.legs]
        self.onward_track = self.track | self.passes[:, self.starts]
        is_last = np.array([leg.only_last for leg in self.legs], bool)
        self.next_leg = np.where(is_last, self.past_legs[self.ends], self.onward_leg[self.ends])

        claimants: defaultdict[Hashable, set[int]] = defaultdict(set)
        for index, centre in enumerate(self.centres):
            for claim in centre.claims:
                claimants[claim].add(index)
        clashes = [{i for claim in c.claims for i in claimants[claim]} for c in self.centres]
        self.clashes = self.sets(clashes)[:, self.ends]
        self.alone = self.sets([index] for index in range(len(self.stops)))
        self.sees = self.sets([number[leg.end], *self._lost(leg)] for leg in self.legs)

        # For each leg, where it and the later ones from its start lead. The last is for no leg.
        ahead = [0] * (len(self.legs) + 1)
        around = [0] * len(self.stops)
        for index, start in reversed(list(enumerate(self.starts))):
            ahead[index] = around[start] = around[start] | 1 << int(self.ends[index])
        self.ahead = bits.packed(ahead, self.seen_bits)
        width = 16 if 16 < self.seen_bits <= 64 else 8
        self.neighbours = bits.Lookup(np.bitwise_or, bits.packed(around, self.seen_bits), width)

    def _lost(self, leg: Leg) -> list[int]:
        numbered = enumerate(self.bonuses, len(self.stops))
        return [bit for bit, bonus in numbered if bonus.barred and bonus.is_lost_on(leg)]

    def sets(self, groups: Iterable[Iterable[int]]) -> bits.Array:
        return bits.packed([sum(1 << bit for bit in group) for group in groups], self.seen_bits)

    def route_on(self, track: int, train: Train) -> Route:
        """The best route that uses just this track."""
        network, track = self.fares.network, track & self.real_track
        usable: defaultdict[Stop, dict[Leg, int]] = defaultdict(dict)
        for leg, uses in zip(self.legs, self.uses, strict=True):
            if not uses & ~track:
                usable[leg.start][leg] = usable[leg.end][leg.reversed()] = uses

        def lines() -> Iterator[tuple[Leg, ...]]:
            stack = [(at, tuple[Leg, ...](), track, network.centres[at].claims) for at in usable]
            while stack:
                at, legs, left, claims = stack.pop()
                if not left:
                    yield legs
                if legs and (legs[-1].only_last or network.centres[at].is_dead_end):
                    continue
                for leg, uses in usable[at].items():
                    more = network.centres[leg.end].claims
                    if not (uses & ~left or more & claims or (leg.only_first and legs)):
                        stack.append((leg.end, (*legs, leg), left ^ uses, claims | more))

        routes = (self.fares.best_route(train, legs) for legs in lines())
        return max(filter(None, routes), key=lambda route: route.revenue)
