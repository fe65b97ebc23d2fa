"""Which parts of a board are empty, coarsely: one number a row of squares, and one bit a square."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

from engine.board.grid import Grid
from engine.board.hexes import Point
from engine.board.shapes import Box, around, bounds

_MOST_SQUARES = 260
"""Along the longer side."""


def _runs_of(bits: int, length: int) -> int:
    """The bits that start a run of at least this length."""
    have = 1
    while have < length and bits:
        step = min(have, length - have)
        bits, have = bits & bits >> step, have + step
    return bits


@dataclass
class Room:
    side: float
    rows: list[int]

    @classmethod
    def all_of(cls, size: Point, finest: float) -> Self:
        side = max(finest, max(size) / _MOST_SQUARES)
        return cls(side, [(1 << int(size[0] / side)) - 1] * int(size[1] / side))

    def only(self, rows: Sequence[int]) -> Self:
        return type(self)(self.side, [a & b for a, b in zip(self.rows, rows, strict=True)])

    def without(self, rows: Sequence[int]) -> Self:
        return self.only([~bits for bits in rows])

    def take(self, box: Box) -> None:
        left, top = (max(0, round(edge / self.side)) for edge in box[:2])
        right, bottom = (min(_MOST_SQUARES, round(edge / self.side)) for edge in box[2:])
        kept = ~(((1 << max(1, right - left)) - 1) << min(left, _MOST_SQUARES))
        for row in range(top, min(max(bottom, top + 1), len(self.rows))) if right >= 0 else ():
            self.rows[row] &= kept

    def take_line(self, points: Sequence[Point]) -> None:
        for (x1, y1), (x2, y2) in pairwise(points):
            steps = min(2 * _MOST_SQUARES, math.ceil(math.hypot(x2 - x1, y2 - y1) / self.side)) or 1
            for step in range(steps + 1):
                spot = x1 + (x2 - x1) * step / steps, y1 + (y2 - y1) * step / steps
                self.take(around(spot, self.side / 2, self.side / 2))

    def take_cells(self, grid: Grid, but: str) -> None:
        """All but those with these letters."""
        half = 0.6 * grid.size_mm
        for row, letters in enumerate(grid.rows):
            for run in re.finditer(f"[^{re.escape(but)}]+", letters):
                # On a flat grid a row zigzags, so the second cell counts as well as the ends.
                columns = run.start(), min(run.start() + 1, run.end() - 1), run.end() - 1
                self.take(bounds([grid.centre((column, row)) for column in columns], half))

    def _corners(self, width: int, height: int) -> Iterator[tuple[int, int]]:
        """Each row where a free box of so many squares starts, and the bits of its corners."""
        rows, have = [_runs_of(bits, width) for bits in self.rows], 1
        while have < height:
            step = min(have, height - have)
            rows, have = [a & b for a, b in zip(rows, rows[step:], strict=False)], have + step
        return ((row, bits) for row, bits in enumerate(rows) if bits)

    def spot_for(self, size: Point, margins: Sequence[float], near: Point) -> Point | None:
        """The middle of a free box with the first margin that fits, as `near` as it can be."""
        for margin in margins:
            width, height = (math.ceil((side + 2 * margin) / self.side) for side in size)
            wanted = max(0, round(near[0] / self.side - width / 2))
            spots = []
            for row, bits in self._corners(width, height):
                before, after = bits & (1 << wanted) - 1, bits >> wanted << wanted
                columns = before.bit_length() - 1, (after & -after).bit_length() - 1
                y = (row + height / 2) * self.side
                spots += [((n + width / 2) * self.side, y) for n in columns if n >= 0]
            if spots:
                return min(spots, key=lambda spot: math.dist(spot, near))
        return None

    @property
    def area(self) -> float:
        return sum(bits.bit_count() for bits in self.rows) * self.side**2

    @property
    def middle(self) -> Point:
        spots = [
            (column, row)
            for row, bits in list(enumerate(self.rows))[::2]
            for column in range(0, bits.bit_length(), 2)
            if bits >> column & 1
        ] or [(0, 0)]
        x, y = (sum(each) / len(spots) * self.side for each in zip(*spots, strict=True))
        return x, y
