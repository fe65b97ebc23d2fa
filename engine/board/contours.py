"""Soft outlines of sets of cells, traced for one window of the board at a time.

An outline depends only on the cells near it, so windows painted separately meet without a seam.
"""

import math
from bisect import bisect
from collections.abc import Iterable, Iterator
from functools import lru_cache, reduce
from operator import or_
from typing import NamedTuple

from engine.board.grid import Grid
from engine.board.hexes import CORNERS, Cell, Hexes, Point
from engine.board.shapes import Box

Mask = list[int]
"""One number for each line of a window, with one bit a cell."""

MARGIN = 3
"""Cells around a window, so that its artificial rim stays out of sight."""

# A fixed wobble, looked up by position, keeps shores from looking ruled.
_WOBBLE = [(0.17 * math.sin(i * i * 12.9898), 0.3 * math.sin(i * i * 78.233)) for i in range(101)]
_DIGITS = bytes.maketrans(b"01", b"\0\1")
_BEHIND = 3
"""The side that faces the cell before, in the same line. Every outline has one."""


def _step(side: int, then: int) -> tuple[int, int]:
    """From the middle of one side to the middle of the side that follows it, doubled."""
    runs = [(CORNERS[own], CORNERS[(own + 1) % 6]) for own in (side, then)]
    return sum(b[0] - a[0] for a, b in runs), sum(b[1] - a[1] for a, b in runs)


# From each side, an outline goes on round its own cell, or else back along the next cell's.
_TURNS = [
    ((side + 1) % 6, _step(side, (side + 1) % 6), (side - 1) % 6, _step(side, (side - 1) % 6))
    for side in range(6)
]


class Loop(NamedTuple):
    points: list[Point]
    faces: list[int]
    """For each point, whether the cell beyond its edge is one of those asked about."""


@lru_cache(maxsize=4)
def _wobble(along: float, across: float) -> list[Point]:
    return [(dx * along, dy * across) for dx, dy in _WOBBLE]


def span(hexes: Hexes, box: Box, margin: int = 0) -> tuple[range, range]:
    """The columns and rows of all cells that touch a box."""
    dx, dy = hexes.pitch
    width, height = (3 * dx, 2 * dy) if hexes.flat else (2 * dx, 3 * dy)
    return (
        range(math.floor(box[0] / width - 0.5) - margin, math.floor(box[2] / width) + 1 + margin),
        range(math.floor(box[1] / height - 0.5) - margin, math.floor(box[3] / height) + 1 + margin),
    )


def _overlap(one: range, other: range) -> bool:
    return one.start < other.stop and other.start < one.stop


def _clamped(letters: str, wanted: range) -> str:
    inside = letters[max(0, wanted.start) : max(0, wanted.stop)]
    return (letters[0] * -wanted.start + inside).ljust(len(wanted), letters[-1])[: len(wanted)]


class CellBits:
    """Any set of cells as one number a line, from which a window cuts its mask."""

    def __init__(self, grid: Grid, cells: Iterable[Cell]) -> None:
        width, height, flat = grid.width, grid.height, grid.flat
        self.by_line: dict[int, int] = {}
        for column, row in cells:
            if 0 <= column < width and 0 <= row < height:
                step, line = (row, column) if flat else (column, row)
                self.by_line[line] = self.by_line.get(line, 0) | 1 << step
        steps = reduce(or_, self.by_line.values(), 0)
        self.steps = range((steps & -steps).bit_length() - 1, steps.bit_length())
        self.lines = range(min(self.by_line, default=0), max(self.by_line, default=-1) + 1)


class TerrainWindow:
    """The terrain around a box. Past the rim of the grid, each cell repeats the nearest."""

    def __init__(self, grid: Grid, box: Box) -> None:
        self.grid = grid
        self.columns, self.rows = span(grid, box, MARGIN)
        last = grid.height - 1
        rows = [_clamped(grid.rows[min(last, max(0, row))], self.columns) for row in self.rows]
        self.steps, self.lines = (
            (self.rows, self.columns) if grid.flat else (self.columns, self.rows)
        )
        self.text = list(map("".join, zip(*rows, strict=True))) if grid.flat else rows
        """The letters of each line."""
        self._backwards = [line[::-1] for line in self.text]
        self._whole_line = (1 << len(self.steps)) - 1
        self.letters = set("".join(rows))

    def is_also_of(self, grid: Grid) -> bool:
        """Whether the same window on another grid shows the same."""
        own = self.grid
        frames = {(g.layout, g.size_mm, g.width, g.height) for g in (own, grid)}
        rows, columns = (slice(max(0, r.start), max(0, r.stop)) for r in (self.rows, self.columns))
        pairs = zip(own.rows[rows], grid.rows[rows], strict=True)
        return len(frames) == 1 and all(a is b or a[columns] == b[columns] for a, b in pairs)

    def mask(self, letters: Iterable[str]) -> Mask:
        wanted = set(letters)
        bits = {ord(letter): "1" if letter in wanted else "0" for letter in self.letters}
        return [int(line.translate(bits), 2) for line in self._backwards]

    def meets(self, cells: CellBits) -> bool:
        return _overlap(self.lines, cells.lines) and _overlap(self.steps, cells.steps)

    def mask_of(self, cells: CellBits) -> Mask:
        first = self.steps.start
        width, count = (
            (self.grid.height, self.grid.width)
            if self.grid.flat
            else (self.grid.width, self.grid.height)
        )
        mask = []
        for line in self.lines:
            if not (bits := cells.by_line.get(0 if line < 0 else min(count - 1, line), 0)):
                mask.append(0)
                continue
            if bits >> (width - 1) & 1:
                bits |= -1 << width
            bits = (
                bits >> first if first >= 0 else bits << -first | -(bits & 1) & ((1 << -first) - 1)
            )
            mask.append(bits & self._whole_line)
        return mask

    def _beside(self, mask: Mask) -> Iterator[tuple[int, ...]]:
        """For each line and each side, the cells whose neighbour on that side is in `mask`."""
        for line, above, own, below in zip(
            self.lines, [0, *mask], mask, [*mask[1:], 0], strict=False
        ):
            odd = line & 1
            yield (
                own >> 1,
                below >> odd,
                below << 1 >> odd,
                own << 1,
                above << 1 >> odd,
                above >> odd,
            )

    def spread(self, mask: Mask, into: Mask) -> Mask:
        """`mask`, and those cells of `into` that touch it."""
        return [
            own | (room & (a | b | c | d | e | f))
            for own, room, (a, b, c, d, e, f) in zip(mask, into, self._beside(mask), strict=True)
        ]

    def _skewed(self, mask: Mask, starts: list[int], length: int) -> bytes:
        bits = 0
        for own, start in zip(mask, starts, strict=True):
            if own:
                bits |= (own & self._whole_line) << start
        return f"{bits:0{length}b}"[::-1].encode().translate(_DIGITS)

    def outlines(self, mask: Mask, facing: Mask | None = None) -> list[Loop]:
        """Loops of points near the middles of the edges around `mask`, going clockwise round it."""
        # Laid end to end with a skew, each side's neighbour is the same distance from any cell.
        stride, top = len(self.steps) + 2, self.lines.start
        starts = [(line - top + 2) * stride - line // 2 + top // 2 for line in self.lines]
        length = starts[-1] + 3 * stride
        inside = self._skewed(mask, starts, length)
        faced = self._skewed(facing, starts, length) if facing else bytes(length)
        beyond = (1, stride, stride - 1, -1, -stride, 1 - stride)
        flat = self.grid.flat
        along, across = self.grid.pitch[::-1] if flat else self.grid.pitch
        wobble, half_along, half_across = _wobble(along, across), along / 2, across / 2
        loops, walked, first = [], set(), 0
        while first := inside.find(b"\0\1", first) + 1:
            if first in walked:
                continue
            index = bisect(starts, first) - 1
            line, cell, side = top + index, first, _BEHIND
            # Twice the middle of the edge, in corners.
            x, y = 4 * (self.steps.start + first - starts[index]) + 2 * (line & 1), 6 * line + 4
            points: list[Point] = []
            faces: list[int] = []
            while True:
                da, db = wobble[(x * 37 + y * y * 11) % 101]
                a, b = x * half_along + da, y * half_across + db
                points.append((b, a) if flat else (a, b))
                faces.append(faced[cell + beyond[side]])
                turned, (dx, dy), back, (ex, ey) = _TURNS[side]
                if inside[other := cell + beyond[turned]]:
                    cell, side, x, y = other, back, x + ex, y + ey
                else:
                    side, x, y = turned, x + dx, y + dy
                if side == _BEHIND:
                    if cell == first:
                        break
                    walked.add(cell)
            loops.append(Loop(points[::-1], faces[::-1]) if flat else Loop(points, faces))
        return loops
