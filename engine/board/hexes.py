"""Hex arithmetic for both layouts.

A flat grid is a pointy one with columns and rows swapped, so the sums are written once. Centres
and corners lie on a lattice of whole numbers, which keeps geometry exact.
"""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

Cell = tuple[int, int]
"""Column and row."""
Edge = tuple[Cell, Cell]
"""Two neighbouring cells, the lesser first."""
Corner = tuple[Cell, Cell, Cell]
"""The three cells that meet there, in order."""
Node = tuple[int, int]
"""A centre or a corner on the lattice."""
Point = tuple[float, float]
"""Millimetres right and down from the board's top left."""

LAYOUTS = ("pointy", "flat")
ROOT3 = math.sqrt(3)

# Clockwise from the east on a pointy grid. Side k runs from CORNERS[k] to CORNERS[k + 1].
STEPS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))
CORNERS = ((1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1), (0, -2))


def edge_of(one: Cell, other: Cell) -> Edge:
    return (one, other) if one < other else (other, one)


@dataclass(frozen=True)
class Hexes:
    """An endless grid of one layout and size."""

    layout: str
    size_mm: float

    @cached_property
    def flat(self) -> bool:
        return self.layout == "flat"

    def axial(self, cell: Cell) -> Cell:
        """Coordinates in which a shift keeps every shape."""
        column, row = cell
        return (column, row - (column >> 1)) if self.flat else (column - (row >> 1), row)

    def from_axial(self, q: int, r: int) -> Cell:
        return (q, r + (q >> 1)) if self.flat else (q + (r >> 1), r)

    @cached_property
    def _steps(self) -> list[list[Cell]]:
        """To the neighbours, from a cell in an even line and from one in an odd line."""
        steps = []
        for odd in (0, 1):
            q, r = self.axial((odd, odd))
            around = (self.from_axial(q + dq, r + dr) for dq, dr in STEPS)
            steps.append([(column - odd, row - odd) for column, row in around])
        return steps

    def neighbours(self, cell: Cell) -> list[Cell]:
        column, row = cell
        steps = self._steps[(column if self.flat else row) & 1]
        return [(column + right, row + down) for right, down in steps]

    def sides(self, cell: Cell) -> list[Cell]:
        """The neighbours, clockwise from the bottom (flat) or the lower left (pointy)."""
        around, first = self.neighbours(cell), 1 if self.flat else 2
        return around[first:] + around[:first]

    def distance(self, one: Cell, other: Cell) -> int:
        (q1, r1), (q2, r2) = self.axial(one), self.axial(other)
        return max(abs(q1 - q2), abs(r1 - r2), abs(q1 + r1 - q2 - r2))

    def are_neighbours(self, one: Cell, other: Cell) -> bool:
        (x1, y1), (x2, y2) = self.node(one), self.node(other)
        return (x2 - x1, y2 - y1) in (_FLAT_SIDES if self.flat else _POINTY_SIDES)

    def within(self, radius: int, cell: Cell) -> list[Cell]:
        q, r = self.axial(cell)
        return [
            self.from_axial(q + dq, r + dr)
            for dq in range(-radius, radius + 1)
            for dr in range(max(-radius, -dq - radius), min(radius, radius - dq) + 1)
        ]

    def line(self, start: Cell, end: Cell) -> list[Cell]:
        """An unbroken run of cells from one to the other."""
        steps = self.distance(start, end)
        (x1, y1), (x2, y2) = self.centre(start), self.centre(end)
        nudge = self.size_mm * 1e-6  # decides ties along an edge the same way each time
        return [start] + [
            self.cell_at((x1 + (x2 - x1) * i / steps + nudge, y1 + (y2 - y1) * i / steps + nudge))
            for i in range(1, steps + 1)
        ]

    # The lattice.

    @cached_property
    def pitch(self) -> Point:
        """Millimetres for one step of the lattice."""
        along, across = self.size_mm / 2, self.size_mm / (2 * ROOT3)
        return (across, along) if self.flat else (along, across)

    @property
    def corner_steps(self) -> tuple[Node, ...]:
        return _FLAT_CORNERS if self.flat else CORNERS

    def node(self, cell: Cell) -> Node:
        column, row = cell
        if self.flat:
            return 3 * column + 2, 2 * row + (column & 1) + 1
        return 2 * column + (row & 1) + 1, 3 * row + 2

    def point(self, node: tuple[float, float]) -> Point:
        dx, dy = self.pitch
        return node[0] * dx, node[1] * dy

    def centre(self, cell: Cell) -> Point:
        return self.point(self.node(cell))

    def corner_nodes(self, cell: Cell) -> list[Node]:
        x, y = self.node(cell)
        return [(x + dx, y + dy) for dx, dy in self.corner_steps]

    def outline(self, cell: Cell) -> list[Point]:
        return [self.point(node) for node in self.corner_nodes(cell)]

    def edge_ends(self, edge: Edge) -> tuple[Node, Node]:
        (x1, y1), (x2, y2) = self.node(edge[0]), self.node(edge[1])
        first, second = (_FLAT_SIDES if self.flat else _POINTY_SIDES)[x2 - x1, y2 - y1]
        return (x1 + first[0], y1 + first[1]), (x1 + second[0], y1 + second[1])

    def cells_around(self, corner: Node) -> Corner:
        along, across = corner[::-1] if self.flat else corner
        cells = []
        for dx, dy in CORNERS[1::2] if across % 3 == 1 else CORNERS[::2]:
            column, row = (along + dx - 1) >> 1, (across + dy - 2) // 3
            cells.append((row, column) if self.flat else (column, row))
        first, second, third = sorted(cells)
        return first, second, third

    def corner_point(self, corner: Corner) -> Point:
        xs, ys = zip(*map(self.centre, corner), strict=True)
        return sum(xs) / 3, sum(ys) / 3

    def edges_from(self, corner: Node) -> Iterator[tuple[Edge, Node]]:
        """The three edges at a corner, each with its other end."""
        a, b, c = self.cells_around(corner)
        for edge in ((a, b), (a, c), (b, c)):
            one, other = self.edge_ends(edge)
            yield edge, other if one == corner else one

    def edge_middle(self, edge: Edge) -> Point:
        (x1, y1), (x2, y2) = self.centre(edge[0]), self.centre(edge[1])
        return (x1 + x2) / 2, (y1 + y2) / 2

    def edges_along(self, corners: Iterable[Node]) -> list[Edge]:
        return [
            next(edge for edge, end in self.edges_from(one) if end == other)
            for one, other in pairwise(corners)
        ]

    # From millimetres.

    def exact_axial(self, point: Point) -> Point:
        """Axial coordinates with fractions, for things that lie between centres."""
        dx, dy = self.pitch
        along, across = (
            (point[1] / dy, point[0] / dx) if self.flat else (point[0] / dx, point[1] / dy)
        )
        line = (across - 2) / 3
        step = (along - 1 - line) / 2
        return (line, step) if self.flat else (step, line)

    def from_exact_axial(self, q: float, r: float) -> Point:
        if self.flat:
            return self.point((3 * q + 2, 2 * r + q + 1))
        return self.point((2 * q + r + 1, 3 * r + 2))

    def cell_at(self, point: Point) -> Cell:
        q, r = self.exact_axial(point)
        s = -q - r
        whole_q, whole_r, whole_s = round(q), round(r), round(s)
        off_q, off_r, off_s = abs(whole_q - q), abs(whole_r - r), abs(whole_s - s)
        if off_q > off_r and off_q > off_s:
            whole_q = -whole_r - whole_s
        elif off_r > off_s:
            whole_r = -whole_q - whole_s
        return self.from_axial(whole_q, whole_r)

    def corner_at(self, point: Point) -> Node:
        corners = self.corner_nodes(self.cell_at(point))
        return min(corners, key=lambda node: math.dist(self.point(node), point))

    def edge_at(self, point: Point) -> Edge:
        cell = self.cell_at(point)
        other = min(self.neighbours(cell), key=lambda near: math.dist(self.centre(near), point))
        return edge_of(cell, other)

    def extent(self, columns: int, rows: int) -> Point:
        """The width and height of a block of cells."""
        if self.flat:
            return self.point((3 * columns + 1, 2 * rows + (1 if columns > 1 else 0)))
        return self.point((2 * columns + (1 if rows > 1 else 0), 3 * rows + 1))

    def cells_to_fill(self, width_mm: float, height_mm: float) -> tuple[int, int]:
        """The most columns and rows that fit."""
        dx, dy = self.pitch
        across, down = (3, 2) if self.flat else (2, 3)
        columns, rows = (width_mm / dx - 1) / across, (height_mm / dy - 1) / down
        return max(1, int(columns + 1e-9)), max(1, int(rows + 1e-9))


_FLAT_CORNERS = tuple((y, x) for x, y in CORNERS)
_POINTY_SIDES = {
    (2 * dq + dr, 3 * dr): (CORNERS[side], CORNERS[(side + 1) % 6])
    for side, (dq, dr) in enumerate(STEPS)
}
_FLAT_SIDES = {(y, x): (a[::-1], b[::-1]) for (x, y), (a, b) in _POINTY_SIDES.items()}
