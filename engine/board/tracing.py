"""Fitting a picture under a board."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from pathlib import Path

from engine.board.hexes import Point
from engine.board.model import MAX_MM, Map, Underlay, rounded
from engine.core.errors import BoardwrightError

_HEAD_ON = (1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0)


def with_picture(board: Map, picture: Path, aspect: float) -> Map:
    """Centred, and as large as fits. `aspect` is its width over its height."""
    width, height = board.size
    shown = min(width, height * aspect)
    corner = rounded(((width - shown) / 2, (height - shown / aspect) / 2))
    return replace(board, underlay=Underlay(picture.absolute(), corner, max(0.01, round(shown, 2))))


def shifted(board: Map, start: Point, goal: Point) -> Map:
    assert board.underlay
    x, y = board.underlay.xy
    corner = rounded((x + goal[0] - start[0], y + goal[1] - start[1]))
    return replace(board, underlay=replace(board.underlay, xy=corner))


def stretched(board: Map, pin: Point, start: Point, goal: Point) -> Map:
    """Scaled and turned about `pin`, so that what lay at `start` lies at `goal`."""
    old, centre = board.underlay, complex(*pin)
    assert old
    factor = (complex(*goal) - centre) / (complex(*start) - centre)
    corner = centre + (complex(*old.xy) - centre) * factor
    underlay = replace(
        old,
        xy=rounded((corner.real, corner.imag)),
        width_mm=min(MAX_MM, max(0.01, round(old.width_mm * abs(factor), 2))),
        angle=round((old.angle + math.degrees(cmath.phase(factor)) + 180) % 360 - 180, 3),
    )
    return replace(board, underlay=underlay)


def determinant(perspective: Sequence[float]) -> float:
    a, b, c, d, e, f, g, h = perspective
    return a * (e - f * h) - b * (d - f * g) + c * (d * h - e * g)


def _scale_and_turn(underlay: Underlay) -> complex:
    return cmath.rect(underlay.width_mm, math.radians(underlay.angle))


def on_board(underlay: Underlay, point: Point) -> Point:
    """Where a point of the picture lies. It is measured from the top left, in picture widths."""
    (x, y), (a, b, c, d, e, f, g, h) = point, underlay.perspective or _HEAD_ON
    slanted = complex(a * x + b * y + c, d * x + e * y + f) / max(g * x + h * y + 1, 1e-6)
    spot = complex(*underlay.xy) + slanted * _scale_and_turn(underlay)
    return spot.real, spot.imag


def in_picture(underlay: Underlay, point: Point) -> Point:
    """The reverse of `on_board`."""
    slanted = (complex(*point) - complex(*underlay.xy)) / _scale_and_turn(underlay)
    u, v = slanted.real, slanted.imag
    a, b, c, d, e, f, g, h = underlay.perspective or _HEAD_ON
    a, b, c, d, e, f = a - g * u, b - h * u, u - c, d - g * v, e - h * v, v - f
    scale = a * e - b * d or 1e-12
    return (c * e - b * f) / scale, (a * f - c * d) / scale


def pinned(board: Map, pins: Sequence[tuple[Point, Point]]) -> Map:
    """Slanted so that three or four points, given as they lie now, each come to their goal."""
    import numpy as np

    old, terms, goals = board.underlay, list[list[float]](), list[float]()
    assert old
    starts = [in_picture(old, start) for start, _ in pins]
    ends = [in_picture(replace(old, perspective=()), goal) for _, goal in pins]
    for one, two, three in combinations([complex(*start) for start in starts], 3):
        longest = max(abs(two - one), abs(three - two), abs(one - three))
        if abs(((two - one).conjugate() * (three - one)).imag) <= 0.03 * longest**2:
            raise BoardwrightError("Three of the points are in a line. Choose one near a corner.")
    for (x, y), (u, v) in zip(starts, ends, strict=True):
        terms += [[x, y, 1, 0, 0, 0, -x * u, -y * u], [0, 0, 0, x, y, 1, -x * v, -y * v]]
        goals += u, v
    solved = np.linalg.lstsq(np.array(terms)[:, : len(goals)], np.array(goals))[0].tolist()
    numbers = tuple(round(number, 6) + 0.0 for number in [*solved, 0, 0][:8])
    depths = [numbers[6] * x + numbers[7] * y + 1 for x, y in starts]
    if determinant(numbers) < 1e-3 or min(depths) < 0.05 or max(map(abs, numbers)) > 1000:
        raise BoardwrightError("That would fold the picture over. Check the point and its spot.")
    return replace(board, underlay=replace(old, perspective=numbers))


def with_background(board: Map, picture: Path, aspect: float) -> Map:
    """The board takes the picture's shape, and keeps the length of its own longer side."""
    width = round(max(10, max(board.size) * min(1, aspect)), 2)
    height = min(max(width / aspect, 10), 100_000)
    underlay = Underlay(picture.absolute(), width_mm=width, opacity=1.0, prints=True)
    return replace(board, sheet=rounded((width, height)), underlay=underlay)
