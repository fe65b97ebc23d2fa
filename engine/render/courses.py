"""The shapes of marked edges. Water wanders, but passes between the two cells of every edge."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, pairwise

from engine.board import chains
from engine.board.grid import NO_CELL, NOT_LAND, SEA, Grid
from engine.board.hexes import Edge, Hexes, Node, Point
from engine.board.model import Course, Map
from engine.board.shapes import Curve, Line, Pen, Shape, middle, scaled_pen
from engine.plugin.game import EdgeKind
from engine.render.coast import swell

_ARCS_IN_A_FIGURE = 12
"""A long river is cut up, so that painting a corner of the board fills only what is there."""
_WANDER = 1.5
"""How far from the middle of an edge water may cross it, in tenths of a cell."""
_SPRING, _WIDEST, _EDGES_TO_WIDEN = 0.55, 1.75, 26
"""A river's width, as a share of its pen's."""
ON_LAND_DEPTH = 90
"""What is drawn at this depth is cut off at the coast."""


@lru_cache(maxsize=2048)
def _joints(hexes: Hexes, edges: tuple[Edge, ...]) -> tuple[list[Node], list[Node]]:
    """All corners, and the loose ends."""
    joined = chains.adjacency(hexes, edges)
    return list(joined), [node for node, others in joined.items() if len(others) == 1]


@lru_cache(maxsize=2)
def _meetings(hexes: Hexes, courses: tuple[tuple[Edge, ...], ...]) -> Counter[Node]:
    """Kept apart from the map, since a brush makes a new one for every frame."""
    return Counter(chain.from_iterable(_joints(hexes, edges)[0] for edges in courses))


def _courses_at(board: Map) -> Counter[Node]:
    assert board.grid
    hexes = Hexes(board.grid.layout, board.grid.size_mm)
    return _meetings(hexes, tuple(course.edges for course in board.edges))


def _loose_ends(grid: Grid, course: Course) -> list[Node]:
    return _joints(Hexes(grid.layout, grid.size_mm), course.edges)[1]


def free_ends(board: Map, course: Course) -> list[Node]:
    """Those that meet no other course."""
    assert board.grid
    ends = _loose_ends(board.grid, course)
    return [end for end in ends if board.derived(_courses_at)[end] == 1]


def ground_at_ends(board: Map, course: Course) -> list[str]:
    """All that its shapes need to know of the terrain: where sea or no cell lies round its ends."""
    grid = board.grid
    assert grid
    ends = _loose_ends(grid, course)
    letters = (grid.terrain(cell) for end in ends for cell in grid.cells_around(end))
    return [letter if letter in NOT_LAND else "" for letter in letters]


def _towards(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _mouth(grid: Grid, end: Node) -> Point | None:
    seas = [grid.centre(cell) for cell in grid.cells_around(end) if grid.terrain(cell) == SEA]
    return middle(seas[0], seas[-1]) if seas else None


def _bed(grid: Grid, run: Sequence[Node], wanders: bool) -> list[Point]:
    """The points of a `Curve` that crosses each edge's gap once and bends towards each corner."""
    corners, unit = [grid.point(node) for node in run], grid.size_mm / 10
    crossings = []
    for (x1, y1), (x2, y2) in map(sorted, pairwise(corners)):
        x, y = middle((x1, y1), (x2, y2))
        aside = _WANDER * unit * swell(1.7 * x / unit, 1.7 * y / unit) * wanders
        share = aside / math.dist((x1, y1), (x2, y2))
        crossings.append((x + (y2 - y1) * share, y - (x2 - x1) * share))
    bends = []
    for corner, (before, after) in zip(corners[1:], pairwise(crossings), strict=False):
        pull = (
            0.45 + 0.5 * swell(3.1 * corner[1] / unit, 2.3 * corner[0] / unit) if wanders else 0.8
        )
        bends += [before, _towards(middle(before, after), corner, pull)]
    return _rounded([corners[0], *bends, crossings[-1], corners[-1]])


def _rounded(points: Sequence[Point]) -> list[Point]:
    curve = [points[0]]
    for point, after in pairwise(points[1:]):
        curve += [point, middle(point, after)]
    return [*curve[:-1], points[-1]]


def _banks(bed: Sequence[Point], widths: Sequence[float]) -> tuple[list[Point], list[Point]]:
    left, right = [], []
    for (x1, y1), (x, y), (x2, y2), width in zip(
        [bed[0], *bed], bed, [*bed[1:], bed[-1]], widths, strict=False
    ):
        share = width / 2 / (math.hypot(x2 - x1, y2 - y1) or 1)
        left.append((x + (y2 - y1) * share, y - (x2 - x1) * share))
        right.append((x - (y2 - y1) * share, y + (x2 - x1) * share))
    return left, right


def _cap(one: Point, other: Point) -> Point:
    """The control point that rounds off the end between two banks."""
    x, y = middle(one, other)
    return x + other[1] - one[1], y - (other[0] - one[0])


def _ribbon(bed: Sequence[Point], widths: Sequence[float], color: str) -> Iterator[Shape]:
    left, right = _banks(bed, widths)
    for start in range(0, len(bed) - 1, 2 * _ARCS_IN_A_FIGURE):
        piece = slice(start, start + 2 * _ARCS_IN_A_FIGURE + 1)
        out, back = left[piece], right[piece][::-1]
        ends = _cap(out[-1], back[0]), _cap(back[-1], out[0])
        yield Curve((*out, ends[0], *back, ends[1], out[0]), fill=color)


def _estuary(
    bed: Sequence[Point], sea: Point, share: float, width: float, color: str
) -> Iterator[Shape]:
    """From the last of a bed, widening, for a share of the way to the middle of a cell of sea."""
    beyond = _towards(bed[-1], sea, share)
    whole = [*bed, middle(bed[-1], beyond), beyond]
    return _ribbon(whole, [width * (1 + 0.035 * n * n) for n in range(len(whole))], color)


def _river_widths(count: int, springs: tuple[bool, bool]) -> list[float]:
    """For each point of its bed, of which an edge has four."""
    ways = [
        (n if springs[0] else math.inf, count - 1 - n if springs[1] else math.inf)
        for n in range(count)
    ]
    grown = (min(1.0, min(way) / 4 / _EDGES_TO_WIDEN) ** 0.7 for way in ways)
    widest = _WIDEST if any(springs) else 0.8 * _WIDEST
    return [_SPRING + (widest - _SPRING) * share for share in grown]


def _water(
    grid: Grid, run: Sequence[Node], kind: EdgeKind, free: Sequence[Node], wanders: bool
) -> tuple[list[Point], list[tuple[int | None, Shape]]]:
    unit, bed, ends = grid.size_mm / 10, _bed(grid, run, wanders), (run[0], run[-1])
    mouths = [_mouth(grid, end) if end in free else None for end in ends]
    first, last = (
        end in free and not {SEA, NO_CELL} & set(map(grid.terrain, grid.cells_around(end)))
        for end in ends
    )
    shapes: list[tuple[int | None, Shape]] = []
    for order, pen in enumerate(kind.pens):
        if kind.flows:
            widths = [pen.width * unit * w for w in _river_widths(len(bed), (first, last))]
        else:
            swells = (swell(2.6 * y / unit, 2.6 * x / unit) for x, y in bed)
            widths = [(pen.width + 0.75 * each) * unit for each in swells]
        inland = slice(2 if mouths[0] else 0, -2 if mouths[1] else None)
        if bed[inland]:
            shapes += [(order, part) for part in _ribbon(bed[inland], widths[inland], pen.color)]
        for tip, sea, width in zip(
            (bed[2::-1], bed[-3:]), mouths, (widths[0], widths[-1]), strict=True
        ):
            # A filling runs on past the coast, which opens it to the sea.
            depth, share = (order, 0.8) if order else (None, 1.3 if wanders else 0.15)
            shapes += (
                [(depth, s) for s in _estuary(tip, sea, share, width, pen.color)] if sea else []
            )
    return [bed[0], *bed[3:-2:4], bed[-1]], shapes


def course_shapes(
    course: Course, board: Map, kind: EdgeKind, is_tiled: bool
) -> tuple[list[list[Point]], list[tuple[int | None, Shape]]]:
    """The line of each unbranched stretch, and the shapes, each with the number of its pen.

    Those with none belong at `ON_LAND_DEPTH`.
    """
    grid, lines, shapes = board.grid, [], list[tuple[int | None, Shape]]()
    assert grid
    for run in chains.runs(grid, course.edges):
        if kind.smooth:
            line, parts = _water(grid, run, kind, free_ends(board, course), not is_tiled)
        else:
            line = [grid.point(node) for node in run]
            parts = [
                (order, piece)
                for order, pen in enumerate(kind.pens)
                for piece in _pieces(line, scaled_pen(pen, board.unit))
            ]
        lines.append(line)
        shapes += parts
    return lines, shapes


def _pieces(line: Sequence[Point], pen: Pen) -> Iterator[Shape]:
    step = len(line) if pen.dash else 2 * _ARCS_IN_A_FIGURE
    for start in range(0, len(line) - 1, step):
        yield Line(tuple(line[start : start + step + 1]), pen)
