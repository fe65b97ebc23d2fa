"""Which roads meet, and the longest road."""

from collections import defaultdict
from collections.abc import Hashable, Sequence

from engine.board.hexes import Corner
from engine.games.settlers.books.island import Island, Lane
from engine.games.settlers.books.state import SettlersState

Ways = dict[int, list[tuple[int, int]]]
"""For each junction, its roads: a bit that stands for the road, and the junction beyond."""


def junction(
    island: Island, state: SettlersState, player: str, lane: Lane, corner: Corner
) -> Hashable:
    """Two of a player's roads meet at a corner exactly when this is the same for both."""
    if owner := state.owner_at(corner):
        return corner if owner == player else (corner, lane)
    return corner, island.bank_at(lane, corner)


def _ahead(ways: Ways, start: int, free: int) -> tuple[int, int]:
    """The free roads that can be reached, and a bound on how many of them one route can take."""
    reached, odd, seen, waiting = 0, 0, {start}, [start]
    while waiting:
        here, degree = waiting.pop(), 0
        for road, beyond in ways[here]:
            if road & free:
                reached, degree = reached | road, degree + 1
                if beyond not in seen:
                    seen.add(beyond)
                    waiting.append(beyond)
        odd += (degree + (here == start)) % 2
    # Every odd junction but the route's end leaves a road out, and one road serves two of them.
    return reached, reached.bit_count() - odd // 2


def longest_trail(ends: Sequence[tuple[Hashable, Hashable]]) -> list[int]:
    """The positions of the most roads that can be walked in a row, none of them twice."""
    numbers: dict[Hashable, int] = {}
    ways: Ways = defaultdict(list)
    for index, pair in enumerate(ends):
        one, other = (numbers.setdefault(end, len(numbers)) for end in pair)
        ways[one].append((1 << index, other))
        ways[other].append((1 << index, one))
    best: tuple[int, ...] = ()
    tried: dict[tuple[int, int], int] = {}
    # A longest route starts at an odd junction, unless it is a whole network of rings.
    starts = sorted(ways, key=lambda start: len(ways[start]) % 2)
    waiting: list[tuple[int, int, tuple[int, ...]]] = [(start, -1, ()) for start in starts]
    explored = 0
    while waiting:
        here, free, route = waiting.pop()
        best = max(best, route, key=len)
        if not route and len(ways[here]) % 2 == 0 and ways[here][0][0] & explored:
            continue
        free, most = _ahead(ways, here, free)
        explored |= free
        if len(route) + most > len(best) and tried.get((here, free), -1) < len(route):
            tried[here, free] = len(route)
            waiting += [
                (beyond, free & ~road, (*route, road)) for road, beyond in ways[here] if road & free
            ]
    return [road.bit_length() - 1 for road in best]


def longest_road(island: Island, state: SettlersState, player: str) -> list[Lane]:
    """In the order walked."""
    lanes, ends = state.roads_of(player), []
    for lane in lanes:
        one, other = (junction(island, state, player, lane, end) for end in island.ends(lane.edge))
        ends.append((one, other))
    return [lanes[index] for index in longest_trail(ends)]
