"""The pieces of land that can be walked, found from runs of cells so that a vast board is cheap."""

import re
from bisect import bisect
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from engine.board.grid import NOT_LAND, Grid
from engine.board.hexes import Cell

_LAND = re.compile(f"[^{re.escape(''.join(NOT_LAND))}]+")


def groups(count: int, joins: Iterable[tuple[int, int]]) -> list[int]:
    """For each of `count` things, a number that it shares with all that are joined to it."""
    leader = list(range(count))

    def find(index: int) -> int:
        while leader[index] != index:
            leader[index] = leader[leader[index]]
            index = leader[index]
        return index

    for one, other in joins:
        leader[find(one)] = find(other)
    return [find(index) for index in range(count)]


class _Run(NamedTuple):
    """Along a row, or on a flat grid down a column."""

    line: int
    start: int
    stop: int


def _touching(runs: list[_Run]) -> Iterator[tuple[int, int]]:
    """Odd lines lie half a cell further along."""
    first = 0
    for index, (line, start, stop) in enumerate(runs):
        low, high = (start, stop + 1) if line & 1 else (start - 1, stop)
        while (runs[first].line, runs[first].stop) <= (line - 1, low):
            first += 1
        above = first
        while runs[above].line < line and runs[above].start < high:
            yield above, index
            above += 1


class Islands:
    """Numbered from 0."""

    def __init__(self, grid: Grid) -> None:
        self._is_flat = grid.flat
        lines = map("".join, zip(*grid.rows, strict=True)) if grid.flat else grid.rows
        self._runs = [
            _Run(line, *run.span())
            for line, text in enumerate(lines)
            for run in _LAND.finditer(text)
        ]
        numbers: dict[int, int] = {}
        leaders = groups(len(self._runs), _touching(self._runs))
        self._island_of = [numbers.setdefault(leader, len(numbers)) for leader in leaders]
        self.sizes = [0] * len(numbers)
        for run, island in zip(self._runs, self._island_of, strict=True):
            self.sizes[island] += run.stop - run.start

    def at(self, cell: Cell) -> int | None:
        line, step = cell if self._is_flat else cell[::-1]
        index = bisect(self._runs, (line, step + 1)) - 1
        is_on = index >= 0 and self._runs[index].line == line and step < self._runs[index].stop
        return self._island_of[index] if is_on else None

    def cells(self, island: int) -> list[Cell]:
        """In reading order."""
        runs = (run for run, own in zip(self._runs, self._island_of, strict=True) if own == island)
        found = (
            (line, step) if self._is_flat else (step, line)
            for line, start, stop in runs
            for step in range(start, stop)
        )
        return sorted(found, key=lambda cell: cell[::-1])
