"""A compass rose, about the origin and one unit across."""

import cmath
import math
from collections.abc import Iterator

from engine.board.hexes import Point
from engine.board.shapes import Circle, Line, Pen, Polygon, Shape, Text


def compass_rose(color: str, accent: str, north: float = 0.0) -> Iterator[Shape]:
    """`north` is in degrees clockwise from the top."""

    def at(radius: float, turns: float) -> Point:
        point = cmath.rect(radius, math.tau * (turns - 0.25) + math.radians(north))
        return point.real, point.imag

    fine = Pen(color, 0.004)
    yield from (Circle((0, 0), radius, pen=fine) for radius in (0.265, 0.3))
    yield from (Line((at(0.265, n / 64), at(0.3, n / 64)), fine) for n in range(64))
    points = (
        (8, 1 / 16, 0.2, 0.06, color),
        (4, 1 / 8, 0.29, 0.07, accent),
        (4, 0, 0.39, 0.085, color),
    )
    for count, first, reach, waist, dark in points:
        for turns in (first + n / count for n in range(count)):
            for side, fill in ((-1, "halo"), (1, dark)):
                yield Polygon(
                    ((0, 0), at(reach, turns), at(waist, turns + side / count / 2)), fill, fine
                )
    yield Circle((0, 0), 0.018, accent, fine)
    for n, letter in enumerate("NESW"):
        yield Text(letter, at(0.45, n / 4), 0.08 if n else 0.11, color, "title")
