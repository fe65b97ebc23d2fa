"""A seeded shuffle, followed by swaps that make it fair (simulated annealing)."""

import math
from collections import Counter
from collections.abc import Collection
from random import Random

from engine.board.hexes import Cell, Edge
from engine.board.model import Map
from engine.core.errors import BoardwrightError
from engine.core.progress import Progress, no_progress
from engine.games.settlers import hex_edits, land, yields
from engine.games.settlers.fairness import RICH_CORNER

PARTS = TERRAIN, NUMBERS, HARBORS = "terrain", "numbers", "harbors"
MAX_HEXES = 10_000
MAX_SEED = 999_999_999
_BAG = (5, 10, 8, 3, 9, 4, 6, 11, 2, 12, 9, 4, 6, 11, 5, 10, 8, 3)
"""The usual tokens, in an order whose every beginning is a fair mix."""
_PIPS = [land.pips(number) for number in range(13)]
_RED_PAIR, _TWIN_PAIR, _RICH_PIP, _LIKE_TERRAIN = 200, 12, 8, 2


def _topped_up(held: Counter[int], count: int) -> list[int]:
    """The tokens that bring those on the board nearest to whole bags."""
    held, dealt, turn = held.copy(), list[int](), 0
    while len(dealt) < count:
        number, turn = _BAG[turn % len(_BAG)], turn + 1
        if held[number]:
            held[number] -= 1
        else:
            dealt.append(number)
    return dealt


class _Layout:
    """The hexes that can be shuffled, by index. One more, always empty, stands for all others."""

    def __init__(self, board: Map, cells: list[Cell]) -> None:
        grid = board.grid
        assert grid
        index = {cell: i for i, cell in enumerate(cells)}
        self.terrain = [*map(grid.terrain, cells), ""]
        written = (land.number_at(board, cell) for cell in cells)
        self.number = [n if land.pips(n) else 0 for n in written] + [0]
        self.around = [[index.get(near, -1) for near in grid.neighbours(cell)] for cell in cells]
        self._surplus: dict[str, float] = {}
        self._weight: dict[str, float] = {}
        self._each = 0.0

    def pays(self, i: int) -> bool:
        return self.terrain[i] in land.RESOURCES

    def _count(self, i: int, sign: int) -> None:
        if self.pays(i):
            self._surplus[self.terrain[i]] += sign * (_PIPS[self.number[i]] - self._each)

    def _cost_at(self, i: int) -> int:
        numbers, terrain, around = self.number, self.terrain, self.around[i]
        number, cost = numbers[i], 0
        pips, last = _PIPS[number], _PIPS[numbers[around[-1]]]
        for near in around:
            beside = _PIPS[numbers[near]]
            if pips == beside == 5:
                cost += _RED_PAIR
            elif number and number == numbers[near]:
                cost += _TWIN_PAIR
            if terrain[i] == terrain[near]:
                cost += _LIKE_TERRAIN
            if pips + beside + last > RICH_CORNER:
                cost += _RICH_PIP * (pips + beside + last - RICH_CORNER)
            last = beside
        return cost

    def _cost(self, i: int, j: int) -> float:
        """All that a swap of these two can change."""
        uneven = sum(self._weight[key] * off * off for key, off in self._surplus.items())
        return self._cost_at(i) + self._cost_at(j) + uneven

    def swap(self, i: int, j: int, part: str) -> None:
        """A desert that moves sends the number that it displaces the other way."""
        if part == NUMBERS or self.pays(i) != self.pays(j):
            self.number[i], self.number[j] = self.number[j], self.number[i]
        if part == TERRAIN:
            self.terrain[i], self.terrain[j] = self.terrain[j], self.terrain[i]

    def _counted_swap(self, i: int, j: int, part: str) -> None:
        self._count(i, -1)
        self._count(j, -1)
        self.swap(i, j, part)
        self._count(i, 1)
        self._count(j, 1)

    def settle(self, free: list[int], parts: list[str], random: Random, progress: Progress) -> None:
        paying = [i for i in range(len(self.around)) if self.pays(i)]
        self._each = sum(_PIPS[self.number[i]] for i in paying) / len(paying)
        hexes = Counter(self.terrain[i] for i in paying)
        self._weight = {key: 4 / count for key, count in hexes.items()}
        self._surplus = dict.fromkeys(hexes, 0.0)
        for i in paying:
            self._count(i, 1)
        steps = min(200 * len(free), 80 * len(free) + 2000)
        for step in range(steps):
            if step % 500 == 0:
                progress(step, steps)
            (i, j), part = random.choices(free, k=2), parts[step % len(parts)]
            if part == NUMBERS and not (self.pays(i) and self.pays(j)):
                continue
            before = self._cost(i, j)
            self._counted_swap(i, j, part)
            heat = 3 * (1 - step / steps) ** 2
            if self._cost(i, j) - before > -heat * math.log(1 - random.random()) + 1e-9:
                self._counted_swap(i, j, part)


def _with_hexes_shuffled(
    board: Map, parts: list[str], kept: Collection[Cell], random: Random, progress: Progress
) -> Map:
    assert board.grid
    cells = yields.cells_of(board, "".join(land.RESOURCES) + land.DESERT)
    layout = _Layout(board, cells)
    deserts_move = len(parts) == 2
    free = [
        i
        for i, cell in enumerate(cells)
        if cell not in kept and not hex_edits.is_locked(board, cell)
        if deserts_move or layout.pays(i)
    ]
    for i in free:
        if not layout.pays(i):
            layout.number[i] = 0
    if NUMBERS in parts:
        bare = [i for i in free if layout.pays(i) and not layout.number[i]]
        for i, number in zip(bare, _topped_up(Counter(layout.number), len(bare)), strict=True):
            layout.number[i] = number
    for part in parts:
        among = [i for i in free if part == TERRAIN or layout.pays(i)]
        for position, i in enumerate(among):
            layout.swap(i, among[random.randrange(position + 1)], part)
    layout.settle(free, parts, random, progress)
    board = board.with_grid(board.grid.stamped({cells[i]: layout.terrain[i] for i in free}))
    numbers = {cells[i]: layout.number[i] for i in free if NUMBERS in parts}
    return hex_edits.with_numbers(board, numbers)


def _with_harbors_shuffled(board: Map, random: Random) -> Map:
    """They keep their places and swap goods. A 2:1 avoids the rich hexes of its own resource."""
    grid, resources = board.grid, yields.resource_hexes(board)
    assert grid
    names = {
        edge: course.name
        for edge, course in sorted(hex_edits.harbors(board).items())
        if not any(hex_edits.is_locked(board, cell) for cell in edge)
    }

    def harbor_yield(edge: Edge, name: str) -> int:
        near = {cell for end in grid.edge_ends(edge) for cell in grid.cells_around(end)}
        own = (cell for cell in near if resources.get(cell, "") == land.harbor_goods(name))
        return sum(max(0, land.pips(land.number_at(board, cell)) - 2) for cell in own)

    edges = list(names)
    dealt = dict(zip(edges, random.sample(list(names.values()), len(edges)), strict=True))
    for one in edges * 2:
        for other in (
            random.sample(edges, min(9, len(edges))) if harbor_yield(one, dealt[one]) else ()
        ):
            now = harbor_yield(one, dealt[one]) + harbor_yield(other, dealt[other])
            if harbor_yield(one, dealt[other]) + harbor_yield(other, dealt[one]) < now:
                dealt[one], dealt[other] = dealt[other], dealt[one]
    for edge, name in dealt.items():
        board = hex_edits.with_harbor(board, edge, name)
    return board


def shuffled(
    board: Map,
    seed: int,
    parts: Collection[str] = PARTS,
    progress: Progress = no_progress,
    kept: Collection[Cell] = (),
) -> Map:
    """Locked hexes and those `kept` stay as they are. Resource hexes with no number get one."""
    count = len(yields.resource_hexes(board))
    if not count:
        raise BoardwrightError("There is nothing to shuffle. Paint some resource hexes first.")
    if count > MAX_HEXES:
        raise BoardwrightError(
            f"{count:,} resource hexes are past the limit of {MAX_HEXES:,} for a shuffle. "
            "Use a smaller board."
        )
    random = Random(seed)
    if on_hexes := [part for part in (TERRAIN, NUMBERS) if part in parts]:
        board = _with_hexes_shuffled(board, on_hexes, kept, random, progress)
    return _with_harbors_shuffled(board, random) if HARBORS in parts else board
