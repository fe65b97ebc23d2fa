"""Engraved ornaments for cards and pieces, each drawn to fill a box about the origin.

They use two colours: `LINE` for all that is drawn, and `GROUND` for what lies behind it.
"""

import cmath
import math
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise

from engine.board.hexes import Point
from engine.board.shapes import Area, Circle, Curve, Line, Pen, Polygon, corners

LINE, GROUND = "line", "ground"
_BOLD, _FINE, _HAIR = Pen(LINE, 0.5), Pen(LINE, 0.2), Pen(LINE, 0.12)
_MOST_REPEATS = 60

Strokes = Iterator[Area | Line]


def _xy(points: Iterable[complex]) -> tuple[Point, ...]:
    return tuple((point.real, point.imag) for point in points)


def _diamond(at: complex, across: float, down: float) -> Polygon:
    return Polygon(_xy((at - across, at - down * 1j, at + across, at + down * 1j)), LINE)


def _notched(x: float, y: float, notch: float) -> tuple[Point, ...]:
    """A box with a quarter circle bitten from each corner."""
    points: list[complex] = []
    for corner, way in ((x - y * 1j, 1), (x + y * 1j, 1j), (-x + y * 1j, -1), (-x - y * 1j, -1j)):
        start = corner - way * notch
        points += [start, start, start + way * notch * 1j, corner + way * notch * 1j]
    return _xy([points[-1], *points])


def _frame(x: float, y: float) -> Strokes:
    notch = min(3.6, min(x, y) * 0.3)
    gap = min(1.1, notch * 0.4)
    is_large = min(x, y) > 15
    yield Curve(_notched(x, y, notch), _BOLD if is_large else _FINE._replace(width=0.35), GROUND)
    yield Curve(_notched(x - gap, y - gap, notch * 0.94), _HAIR)
    for a, b in corners((-x, -y, x, y)) if is_large else ():
        yield _diamond(complex(a - math.copysign(1, a), b - math.copysign(1, b)), 1.1, 1.1)


def _braid(x: float, y: float) -> Strokes:
    """A border of two woven lines, as on a share."""
    band = min(1.8, min(x, y) / 4)
    yield Polygon(corners((-x, -y, x, y)), GROUND, _FINE._replace(width=0.3))
    yield Polygon(corners((band - x, band - y, x - band, y - band)), pen=_HAIR)
    middles = [
        complex(*at) for at in corners((band / 2 - x, band / 2 - y, x - band / 2, y - band / 2))
    ]
    for start, end in pairwise([*middles, middles[0]]):
        way = (end - start) / abs(end - start)
        first, length = start + way * band / 2, abs(end - start) - band
        count = max(1, min(_MOST_REPEATS, round(length / band / 2)))
        for side in (0.8j, -0.8j):
            swings = (
                first + way * (length * n / 2 / count + n % 2 * (-1) ** (n // 2) * side * band)
                for n in range(2 * count + 1)
            )
            yield Curve(_xy(swings), _HAIR)
    yield from (_diamond(at, band / 2, band / 2) for at in middles)


def _petals(inner: float, outer: float, count: int, span: int) -> Curve:
    """One line of arches that overlap, each over `span` of the `count` feet on the inner circle."""
    step = math.tau * span / count / 2
    control = 2 * outer - inner * math.cos(step)
    radii = (control if n % 2 else inner for n in range(2 * count + 1))
    return Curve(_xy(cmath.rect(radius, step * n) for n, radius in enumerate(radii)), _HAIR)


def _medallion(x: float, y: float) -> Strokes:
    """Its plain middle is 0.62 of it across."""
    radius = min(x, y)
    is_large = radius > 14
    yield _petals(radius * 0.66, radius, *((36, 5) if is_large else (20, 3)))
    if is_large:
        yield _petals(radius * 0.66, radius * 0.79, 36, 5)
    yield Circle((0, 0), radius * 0.66, GROUND, _BOLD if is_large else _FINE)
    if is_large:
        yield Circle((0, 0), radius * 0.615, pen=_HAIR)


def _rule(x: float, y: float) -> Strokes:
    y = min(y, x / 6)
    yield _diamond(0j, y * 1.5, y)
    for way in (-1, 1):
        yield Polygon(
            _xy((way * x, way * y * 2.6 - 0.16j, way * y * 2, way * y * 2.6 + 0.16j)), LINE
        )


def _compass(x: float, y: float) -> Strokes:
    radius = min(x, y)
    yield Circle((0, 0), radius * 0.7, pen=_FINE)
    for first, reach, waist in ((0.5, 0.68, 0.2), (0, 1, 0.22)):
        for way in (cmath.rect(radius, (first + n) * math.pi / 2) for n in range(4)):
            side = cmath.rect(waist, math.pi / 4)
            left, right = way * side, way * side.conjugate()
            start = 0j if not first else way * 0.22
            if first:
                left, right = way * (0.3 + 0.1j), way * (0.3 - 0.1j)
            yield Polygon(_xy((start, left, way * reach)), LINE)
            yield Line(_xy((start, right, way * reach)), _FINE)


# fmt: off
_ENGINE = (
    ((2, 6), (18, 4.5), (33, 6), (33, 8.5), (2, 8.5)),  # roof
    ((6, 9), (11, 9), (11, 19), (24, 19), (24, 9), (29, 9), (29, 28), (6, 28)),  # cab
    ((30, 15), (45, 15), (45, 28), (30, 28)),  # boiler
    ((46, 15), (63, 15), (63, 28), (46, 28)),
    ((64, 14), (81, 14), (84, 17), (85, 21), (84, 25), (81, 28), (64, 28)),
    ((35, 15), (36, 11), (38, 9.5), (40, 11), (41, 15)),  # domes
    ((50, 15), (51, 9), (52.5, 7), (54.5, 6.3), (56.5, 7), (58, 9), (59, 15)),
    ((69, 14), (70, 9), (66, 3), (67.5, 0), (77.5, 0), (79, 3), (75, 9), (76, 14)),  # chimney
    ((80, 13), (80, 9), (86, 8), (86, 13)),  # lamp
    ((0, 29), (89, 29), (89, 31), (0, 31)),  # footplate
    ((63, 32), (81, 32), (81, 38), (63, 38)),  # cylinder
    ((85, 32), (89, 32), (100, 47), (85, 47)),  # pilot
    ((20, 42), (44, 42), (63, 34.3), (63, 36), (44.4, 43.7), (20, 43.7)),  # rods
)
# fmt: on
_WHEELS = ((20, 8.6), (42, 8.6), (64, 4.3), (77, 4.3))


def _locomotive(x: float, y: float) -> Strokes:
    """Drawn 100 long and 50 tall."""
    scale, rail = min(x / 50, y / 25), 49.5

    def at(across: float, down: float) -> complex:
        return complex(across - 50, down - 25) * scale

    yield from (Polygon(_xy(at(*point) for point in part), LINE) for part in _ENGINE)
    hubs = [(at(across, rail - 1 - radius), radius * scale) for across, radius in _WHEELS]
    for hub, radius in hubs:
        yield Circle((hub.real, hub.imag), radius, pen=Pen(LINE, 1.6 * scale))
    for hub, radius in hubs:
        count = 5 if radius > 5 * scale else 3
        for spoke in (cmath.rect(radius, math.pi * n / count) for n in range(count)):
            yield Line(_xy((hub - spoke, hub + spoke)), Pen(LINE, 0.7 * scale))
    yield Line(_xy((at(0, rail), at(100, rail))), Pen(LINE, 0.7 * scale))


def _steps(reach: float, pitch: float) -> list[float]:
    """From the middle out to beyond both ends. A huge box gets a coarser pattern."""
    count = math.ceil(reach / pitch) + 1
    return [n * pitch for n in range(-count, count + 1)]


def _pitch(usual: float, x: float, y: float) -> float:
    return usual * max(1.0, max(x, y) / 60)


def _lattice(x: float, y: float) -> Strokes:
    for start in _steps(x + y * 0.7, _pitch(4.2, x, y)):
        for lean in (-0.7 * y, 0.7 * y):
            yield Line(((start - lean, -y), (start + lean, y)), _FINE._replace(width=0.3))


def _rays(x: float, y: float) -> Strokes:
    reach, step = math.hypot(x, y) * 1.01, math.tau / 72
    for n in range(0, 72, 2):
        yield Polygon(_xy((0j, *(cmath.rect(reach, step * (n + k)) for k in (-0.5, 0.5)))), LINE)


def _waves(x: float, y: float) -> Strokes:
    pitch = _pitch(3.0, x, y)
    along = _steps(x + pitch, pitch * 1.1)
    along = along[len(along) // 2 % 2 :][: (len(along) - 2) // 2 * 2 + 1]
    for down in _steps(y, pitch):
        swings = ((at, down + (0, 0.6, 0, -0.6)[n % 4] * pitch) for n, at in enumerate(along))
        yield Curve(tuple(swings), _FINE._replace(width=0.3))


def _honeycomb(x: float, y: float) -> Strokes:
    side = _pitch(5.0, x, y)
    along = _steps(x, side * math.sqrt(3) / 2)
    for row, down in enumerate(_steps(y, side * 1.5)):
        zigzag = [(at, down + (-1) ** (n + row) * side / 4) for n, at in enumerate(along)]
        yield Line(tuple(zigzag), _BOLD)
        yield from (Line(((a, b), (a, b + side)), _BOLD) for a, b in zigzag[row % 2 :: 2])


PATTERNS: dict[str, Callable[[float, float], Strokes]] = {
    "lattice": _lattice,
    "rays": _rays,
    "waves": _waves,
    "honeycomb": _honeycomb,
}
"""These cover their box and must be clipped to it. Saving ink leaves them out."""
ORNAMENTS = {
    "frame": _frame,
    "braid": _braid,
    "medallion": _medallion,
    "rule": _rule,
    "compass": _compass,
    "locomotive": _locomotive,
    **PATTERNS,
}
"""Each takes half the width and half the height of its box."""
