"""Terrain on cells."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Self

from engine.board.hexes import Cell, Hexes

NO_CELL = "-"
SEA = "~"
NOT_LAND = NO_CELL + SEA
MAX_CELLS = 1_000_000


@dataclass(frozen=True)
class Grid(Hexes):
    rows: tuple[str, ...]
    """One letter a cell; all of one length."""

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def cell_count(self) -> int:
        return self.width * self.height - sum(row.count(NO_CELL) for row in self.rows)

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[1] < len(self.rows) and 0 <= cell[0] < len(self.rows[0])

    def terrain(self, cell: Cell) -> str:
        (column, row), rows = cell, self.rows
        return rows[row][column] if 0 <= row < len(rows) and 0 <= column < len(rows[0]) else NO_CELL

    def is_land(self, cell: Cell) -> bool:
        return self.terrain(cell) not in NOT_LAND

    def cells(self) -> Iterator[Cell]:
        return ((column, row) for row in range(self.height) for column in range(self.width))

    def painted(self, cells: Iterable[Cell], terrain: str) -> Self:
        return self.stamped(dict.fromkeys(cells, terrain))

    def stamped(self, terrains: Mapping[Cell, str]) -> Self:
        """With these cells changed. Those off the grid are passed over; other rows are shared."""
        width, height = self.width, self.height
        changed: dict[int, list[tuple[int, str]]] = defaultdict(list)
        for (column, row), terrain in terrains.items():
            if 0 <= row < height and 0 <= column < width and self.rows[row][column] != terrain:
                changed[row].append((column, terrain))
        if not changed:
            return self
        rows = list(self.rows)
        for row, changes in changed.items():
            letters = list(rows[row])
            for column, terrain in changes:
                letters[column] = terrain
            rows[row] = "".join(letters)
        return replace(self, rows=tuple(rows))

    def replaced(self, old: str, new: str) -> Self:
        return replace(self, rows=tuple(row.replace(old, new) for row in self.rows))

    def patch(self, start: Cell, terrains: str = "") -> set[Cell]:
        """The cells joined to `start` through `terrains`, or through its own terrain."""
        if not self.holds(start):
            return set()
        wanted = terrains or self.terrain(start)
        lines = ["".join(c) for c in zip(*self.rows, strict=True)] if self.flat else self.rows
        length = len(lines[0])
        # Whole runs at a time: a fill of the open sea then costs rows, not cells.
        done: dict[int, set[int]] = defaultdict(set)
        seeds = [start[::-1] if self.flat else start]
        while seeds:
            step, line = seeds.pop()
            letters = lines[line]
            if step in done[line] or letters[step] not in wanted:
                continue
            first = len(letters[:step].rstrip(wanted))
            end = length - len(letters[step:].lstrip(wanted))
            done[line].update(range(first, end))
            low, high = max(0, first - 1 + (line & 1)), min(length, end + (line & 1))
            for near in (line - 1, line + 1):
                if 0 <= near < len(lines):
                    beside = lines[near]
                    seeds += [
                        (i, near)
                        for i in range(low, high)
                        if beside[i] in wanted and (i == low or beside[i - 1] not in wanted)
                    ]
        if self.flat:
            return {(line, step) for line, steps in done.items() for step in steps}
        return {(step, line) for line, steps in done.items() for step in steps}
