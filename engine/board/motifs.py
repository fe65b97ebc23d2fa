"""Small pictures that the landscape on a hex is made of, and ways to lay them out.

A hex is centred on the origin with its sides 5 away. A motif stands on the origin and is about
1 tall. Light falls from the left.
"""

import cmath
import math
import random
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from engine.board.hexes import Point
from engine.board.shapes import Curve, Line, Pen, Polygon, Shape, middle, moved


def _normals(flat: bool) -> list[complex]:
    return [cmath.rect(1, math.radians(60 * side + (30 if flat else 0))) for side in range(6)]


def depth(point: Point, flat: bool) -> float:
    """How far inside the hex a point lies."""
    return 5 - max(point[0] * way.real + point[1] * way.imag for way in _normals(flat))


def hexagon(flat: bool, reach: float) -> tuple[Point, ...]:
    to_corner = cmath.rect(reach / math.cos(math.pi / 6), math.pi / 6)
    return tuple((z.real, z.imag) for z in (way * to_corner for way in _normals(flat)))


def cut_to_hex(points: Iterable[Point], flat: bool, reach: float = 5.0) -> tuple[Point, ...]:
    """The part of a polygon within the hex. A clip would be slower, and ragged on a screen."""
    kept = [complex(*point) for point in points]
    for way in _normals(flat):
        before, kept = kept, []
        for start, end in pairwise([*before, *before[:1]]):
            one, other = (start / way).real - reach, (end / way).real - reach
            if one <= 0:
                kept.append(start)
            if one * other < 0:
                kept.append(start + (end - start) * one / (one - other))
    return tuple((z.real, z.imag) for z in kept)


def slope(flat: bool, y: float, swing: float, phase: float, color: str, reach: float) -> Polygon:
    """All of the hex below a rolling skyline."""
    skyline = [(x / 2, y + swing * math.sin(x / 3.4 + phase)) for x in range(-12, 13)]
    return Polygon(cut_to_hex([*skyline, (6, 7), (-6, 7)], flat, reach), color)


def scattered(
    flat: bool, pitch: float, margin: float, clear: float, chance: random.Random
) -> list[Point]:
    """Spots from back to front, `margin` inside the hex and `clear` of its centre."""
    spots, count = [], math.ceil(6 / pitch)
    for row in range(-count, count + 1):
        for column in range(-count, count + 1):
            x = (column + row % 2 / 2 + chance.uniform(-0.2, 0.2)) * pitch
            y = (row + chance.uniform(-0.2, 0.2)) * pitch * 0.85
            if depth((x, y), flat) > margin and math.hypot(x, y) > clear:
                spots.append((x, y))
    return sorted(spots, key=lambda spot: spot[1])


def placed(motif: Iterable[Shape], foot: Point, size: float) -> Iterator[Shape]:
    return (moved(shape, foot, size) for shape in motif)


def billows(outline: Sequence[Point], bulge: float) -> tuple[Point, ...]:
    """A closed curve that swells between the points of a clockwise outline, like a cloud."""
    points = [outline[0]]
    for start, end in pairwise([*outline, outline[0]]):
        x, y = middle(start, end)
        points += [(x + (end[1] - start[1]) * bulge, y - (end[0] - start[0]) * bulge), end]
    return tuple(points)


def oval(centre: Point, across: float, down: float, count: int) -> list[Point]:
    angles = (math.tau * step / count for step in range(count))
    return [(centre[0] + across * math.cos(a), centre[1] + down * math.sin(a)) for a in angles]


def conifer(lit: str, shaded: str, line: str) -> list[Shape]:
    half = ((0.19, -0.66), (0.1, -0.67), (0.28, -0.37), (0.16, -0.39), (0.37, -0.09), (0.04, -0.12))
    right = ((0, -1), *half, (0.04, 0.04))
    whole = (*right, *((-x, y) for x, y in reversed(right[1:])))
    return [Polygon(whole, lit, Pen(line, 0.025)), Polygon((*right, (-0.02, 0.04)), shaded)]


def round_tree(lit: str, shaded: str, line: str) -> list[Shape]:
    return [
        Line(((0, 0), (0, -0.3)), Pen(line, 0.08)),
        Curve(billows(oval((0, -0.56), 0.33, 0.32, 7), 0.55), Pen(line, 0.025), shaded),
        Curve(billows(oval((-0.07, -0.63), 0.2, 0.19, 5), 0.55), fill=lit),
    ]


def peak(lit: str, shaded: str, snow: str, line: str, chance: random.Random) -> list[Shape]:
    """About 1.7 wide, and no two alike. An empty `snow` leaves it bare."""

    def near(x: float, y: float) -> Point:
        return x + chance.uniform(-0.06, 0.06), y + chance.uniform(-0.04, 0.04)

    top = near(0, -1)
    left = (-0.85, 0.0), near(-0.55, -0.42), near(-0.42, -0.44), near(-0.24, -0.7)
    right = near(0.24, -0.68), near(0.38, -0.62), near(0.58, -0.27), (0.85, 0.0)
    ridge = near(0.3, 0.08), near(0.05, -0.2), near(0.15, -0.42), near(-0.02, -0.66)
    hem = near(0.17, -0.55), near(0.04, -0.64), near(-0.08, -0.48), near(-0.16, -0.6)
    return [
        Polygon((*left, top, *right, ridge[0], (-0.35, 0.08)), lit),
        *([Polygon((left[-1], top, *right[:2], *hem, near(-0.3, -0.55)), snow)] if snow else []),
        Polygon((top, *right, *ridge), shaded),
        Line((*left, top, *right), Pen(line, 0.022)),
    ]


def hill(lit: str, shaded: str, line: str) -> list[Shape]:
    """2.4 wide and half as tall as other motifs."""
    top = (-1.2, 0.0), (-0.85, -0.1), (-0.6, -0.36), (-0.1, -0.85), (0.45, -0.42), (0.8, -0.1)
    flank = (0.0, -0.61), (0.24, -0.58), *top[4:], (1.2, 0.0), (0.7, 0.1), (0.25, 0.07)
    return [
        Curve((*top, (1.2, 0), (0, 0.18), top[0]), fill=lit),
        Curve((*flank, (0.35, -0.35), flank[0]), fill=shaded),
        Curve((*top, (1.2, 0)), Pen(line, 0.028)),
    ]


def tuft(color: str) -> list[Shape]:
    blades = (-0.6, -0.6), (-0.2, -0.5), (-0.15, 0), (-0.1, -0.5), (0, -1), (0.05, -0.5), (0.15, 0)
    return [Curve((*blades, (0.2, -0.5), (0.6, -0.65)), Pen(color, 0.13))]


def wavelet(color: str) -> list[Shape]:
    crests = (-1, 0.1), (-0.6, 0.2), (-0.35, -0.15), (0, 0.3), (0.35, -0.15), (0.6, 0.2), (1, 0.1)
    return [Curve(crests, Pen(color, 0.085))]


def sprinkled(
    motif: Sequence[Shape], size: float, flat: bool, pitch: float, clear: float, seed: int
) -> Iterator[Shape]:
    chance = random.Random(seed)
    for spot in scattered(flat, pitch, 0.5 + size, clear, chance):
        yield from placed(motif, spot, size * chance.uniform(0.8, 1.1))


def shore(flat: bool, land: Sequence[bool], reach: float) -> Iterator[tuple[Point, ...]]:
    """The water of a hex within `reach` of land. `land` goes as `Hexes.sides` does."""
    ways = [cmath.rect(1, math.radians((90 if flat else 120) + 60 * side)) for side in range(6)]
    turn = cmath.rect(1 / math.cos(math.pi / 6), math.pi / 6)
    starts = [side for side in range(6) if land[side] and not land[side - 1]]
    for first in starts or [0] * all(land):
        count = next((n for n in range(1, 6) if not land[(first + n) % 6]), 6)
        run = [ways[(first + n) % 6] for n in range(count)]
        outer = [5 * run[0] * turn.conjugate(), *(5 * way * turn for way in run)]
        inner = [corner * (1 - reach / 5) for corner in reversed(outer)]
        if starts:
            # It rounds the headland at each end, and so meets the water of the next hex.
            steps = [cmath.rect(reach, math.radians(angle)) for angle in (30, 15, 0)]
            inner[:1] = [outer[-1] - run[-1] * step.conjugate() for step in steps]
            inner[-1:] = [outer[0] - run[0] * step for step in reversed(steps)]
        yield tuple((z.real, z.imag) for z in (*outer, *inner))
