"""Where things lie on a hex. Points are complex, from its centre; a side is 1 away."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import combinations, product

from engine.games.rails18xx.track import NODE, Node, Path, Track

TRACK_WIDTH = 0.125
TOWN_RADIUS = 0.17
_STEPS = 16
_MOST_TRIED = 400

Disc = tuple[complex, float]


def direction(side: float, flat: bool) -> complex:
    return cmath.rect(1, math.radians((90 if flat else 120) + 60 * side))


def arc_between(a: int, b: int, flat: bool) -> list[complex]:
    """Meets both sides at right angles."""
    start, end, shares = direction(a, flat), direction(b, flat), range(_STEPS + 1)
    if (a - b) % 6 == 3:
        return [start + (end - start) * step / _STEPS for step in shares]
    pivot = 2 * (start + end) / abs(start + end) ** 2
    sweep = cmath.phase((end - pivot) / (start - pivot))
    return [pivot + (start - pivot) * cmath.rect(1, sweep * step / _STEPS) for step in shares]


def _spoke(side: int, to: complex, flat: bool) -> list[complex]:
    start = direction(side, flat)
    bend = start * (1 - abs(start - to) * 0.45)
    shares = (step / 8 for step in range(9))
    return [(1 - t) ** 2 * start + 2 * t * (1 - t) * bend + t * t * to for t in shares]


@dataclass(frozen=True)
class Layout:
    flat: bool
    nodes: tuple[complex, ...]
    slots: tuple[tuple[complex, ...], ...]
    """For each node."""
    slot_radius: float
    lines: tuple[tuple[complex, ...], ...]
    """For each path, from its end `a`."""
    taken: tuple[Disc, ...]


def _lies_on_arc(track: Track, index: int) -> bool:
    node, links = track.nodes[index], [p for p in track.paths if NODE + index in p[:2]]
    is_through = len(set(track.sides_of(index))) == len(links) == 2
    is_free = node.kind == "town" or (node.kind == "city" and len(track.nodes) > 1)
    return is_through and is_free and node.loc is None and not any(p.terminal for p in links)


def _choices(track: Track, index: int, flat: bool) -> list[complex]:
    """The best first."""
    node, sides = track.nodes[index], track.sides_of(index)
    if node.loc is not None:
        return [direction(node.loc, flat) * (0.55 if node.loc % 1 else 0.5)]
    if _lies_on_arc(track, index):
        arc = arc_between(sides[0], sides[1], flat)
        others = {s for n in range(len(track.nodes)) if n != index for s in track.sides_of(n)}
        if (sides[0] in others) != (sides[1] in others):  # keep away from the side that is shared
            return [
                arc[step] for step in ((10, 11, 12, 13) if sides[0] in others else (6, 5, 4, 3))
            ]
        is_sharp = (sides[0] - sides[1]) % 6 in (1, 5)
        return [arc[step] for step in ((8,) if is_sharp else (8, 6, 10, 5, 11, 4, 12))]
    if len(track.nodes) == 1:
        return [0j]
    pull = sum((direction(side, flat) for side in sides), 0j)
    if abs(pull) > 0.1:
        way = pull / abs(pull)
        aside = [way * cmath.rect(0.52, turn) for turn in (0.16, -0.16)]
        return [way * 0.5, *(aside if len(track.nodes) == 2 else [way * 0.6])]
    around = (cmath.rect(0.48, math.radians(angle)) for angle in (210, 30, 330, 150, 90, 270))
    return [*around, 0j]


def _reach(node: Node, slot_radius: float) -> float:
    return slot_radius * (1 if node.slots < 2 else 1.5) if node.kind == "city" else TOWN_RADIUS


def _node_points(track: Track, flat: bool, slot_radius: float) -> tuple[complex, ...]:
    choices = [_choices(track, index, flat) for index in range(len(track.nodes))]
    reaches = [_reach(node, slot_radius) for node in track.nodes]
    arcs = {
        index: arc_between(min(track.sides_of(index)), max(track.sides_of(index)), flat)
        for index in range(len(choices))
        if _lies_on_arc(track, index)
    }
    if math.prod(map(len, choices)) > _MOST_TRIED:
        count = len(choices)
        return tuple(
            own[0] if len(own) == 1 else cmath.rect(0.6, math.tau * index / count)
            for index, own in enumerate(choices)
        )

    def room(points: Sequence[complex]) -> float:
        pairs = combinations(zip(points, reaches, strict=True), 2)
        gaps = [abs(one - other) - r1 - r2 for (one, r1), (other, r2) in pairs]
        gaps += [
            min(abs(point - step) for step in arc) - reaches[index] - TRACK_WIDTH / 2
            for index, point in enumerate(points)
            for owner, arc in arcs.items()
            if owner != index
        ]
        return round(min([0.15, *gaps]), 2)

    return max(product(*choices), key=room)


def _slots(node: Node, at: complex, radius: float) -> tuple[complex, ...]:
    if node.slots < 2:
        return (at,) * node.slots
    ring, first = radius / math.sin(math.pi / node.slots), -math.pi / 2
    if node.slots == 2:
        first = cmath.phase(at * 1j) if at else math.pi
    elif node.slots == 4:
        first -= math.pi / 4
    return tuple(
        at + cmath.rect(ring, first + math.tau * n / node.slots) for n in range(node.slots)
    )


def _line(track: Track, path: Path, points: Sequence[complex], flat: bool) -> list[complex]:
    low, high = sorted(path[:2])
    if high < NODE:
        line = arc_between(low, high, flat)
    elif low >= NODE:
        start, end = points[low - NODE], points[high - NODE]
        line = [start + (end - start) * step / 4 for step in range(5)]
    elif (kind := track.nodes[high - NODE].kind) == "offboard" or (
        kind == "junction" and path.terminal
    ):
        line = [direction(low, flat) * (1 - step / 10) for step in range(6)]
    elif _lies_on_arc(track, high - NODE):
        arc = arc_between(low, sum(track.sides_of(high - NODE)) - low, flat)
        stop = min(range(1, len(arc)), key=lambda step: abs(arc[step] - points[high - NODE]))
        line = arc[: stop + 1]
    else:
        line = _spoke(low, points[high - NODE], flat)
    return line if path.a == low else line[::-1]


@lru_cache(maxsize=2048)
def layout_of(track: Track, flat: bool) -> Layout:
    cities = [track.nodes[index] for index in track.cities]
    slots = sum(city.slots for city in cities)
    if len(cities) > 1:
        radius = 0.29 if slots == 2 else 0.24 if slots < 6 else 0.19
    else:
        radius = 0.31 if slots < 3 else 0.28 if slots == 3 else 0.26 if slots == 4 else 1.2 / slots
    points = _node_points(track, flat, radius)
    lines = tuple(tuple(_line(track, path, points, flat)) for path in track.paths)
    places = tuple(_slots(node, at, radius) for node, at in zip(track.nodes, points, strict=True))
    taken = [(step, TRACK_WIDTH * 0.7) for line in lines for step in line]
    taken += [(slot, radius + 0.03) for own in places for slot in own]
    taken += [
        (at, TOWN_RADIUS)
        for node, at in zip(track.nodes, points, strict=True)
        if node.kind == "town"
    ]
    return Layout(flat, points, places, radius, lines, tuple(taken))


@cache
def _spots(flat: bool) -> list[complex]:
    rings = ((0.2, 12), (0.38, 12), (0.5, 24), (0.6, 24), (0.7, 24), (0.78, 24))
    spots = [cmath.rect(r, math.tau * n / count) for r, count in rings for n in range(count)]
    return [0j, *spots, *(direction(side + 0.5, flat) * 0.87 for side in range(6))]


class FreeSpace:
    """Finds each figure and label a spot where it covers nothing."""

    def __init__(self, flat: bool, taken: Sequence[Disc]) -> None:
        self.taken, self._flat = list(taken), flat
        self._normals = [direction(side, flat) for side in range(6)]

    def gap(self, at: complex, half: float, radius: float) -> float:
        """Around a level capsule, to the nearest thing or to the rim."""
        x, y = at.real, at.imag
        gaps = [0.97 - (x * n.real + y * n.imag) - half * abs(n.real) for n in self._normals]
        gaps += [
            math.hypot(max(0.0, abs(spot.real - x) - half), spot.imag - y) - reach
            for spot, reach in self.taken
        ]
        return min(gaps) - radius

    def take(self, width: float, height: float, near: complex) -> complex:
        half, radius = max(0.0, width - height) / 2, height / 2
        best, most = near, -math.inf
        for spot in sorted(_spots(self._flat), key=lambda spot: round(abs(spot - near), 6)):
            if (gap := self.gap(spot, half, radius)) > most + 0.01:
                best, most = spot, gap
                if gap >= 0.01:
                    break
        count = math.ceil(half / radius)
        self.taken += [(best + half * n / max(count, 1), radius) for n in range(-count, count + 1)]
        return best
