"""Ways over the sea between islands."""

import heapq
from collections.abc import Callable, Collection, Iterable

from engine.board.grid import SEA, Grid
from engine.board.hexes import Cell
from engine.board.searching import way_to

Lane = list[Cell]
"""From a cell of land, over the sea, to another."""


class Crossings:
    """Finds lanes, none of which crosses an earlier one."""

    def __init__(self, grid: Grid, landing_cost: Callable[[Cell], float | None]) -> None:
        """`landing_cost` is in cells of sea, or None where no lane may end."""
        self.grid, self._landing_cost = grid, landing_cost
        self.closed: set[Cell] = set()

    def shore(self, cells: Iterable[Cell]) -> set[Cell]:
        return {cell for cell in cells if SEA in map(self.grid.terrain, self.grid.neighbours(cell))}

    def cheapest(
        self,
        starts: Iterable[Cell],
        goals: Collection[Cell],
        longest: float,
        landing_cost: Callable[[Cell], float | None] | None = None,
    ) -> Lane:
        """Empty if there is none."""
        landing_cost = landing_cost or self._landing_cost
        costs = ((landing_cost(cell), cell) for cell in starts)
        queue = sorted((cost, 0, cell, cell) for cost, cell in costs if cost is not None)
        came_from: dict[Cell, Cell] = {}
        while queue:
            cost, steps, cell, before = heapq.heappop(queue)
            if cell in came_from:
                continue
            came_from[cell] = before
            if cell in goals:
                lane = way_to(cell, came_from)
                self.closed.update(lane[1:-1])
                return lane
            for near in self.grid.neighbours(cell):
                if near in goals:
                    if steps and (landing := landing_cost(near)) is not None:
                        heapq.heappush(queue, (cost + landing, steps, near, cell))
                elif (
                    near not in came_from
                    and near not in self.closed
                    and steps < longest
                    and self.grid.terrain(near) == SEA
                ):
                    heapq.heappush(queue, (cost + 1, steps + 1, near, cell))
        return []

    def joining(self, islands: list[set[Cell]], longest: float) -> tuple[list[Lane], set[Cell]]:
        """Lanes that join the others to the first as far as they can, and the land so joined."""
        waiting = {cell: island for island in islands[1:] for cell in self.shore(island)}
        joined, starts, lanes = set(islands[0]), self.shore(islands[0]), []
        while waiting and (lane := self.cheapest(starts, waiting, longest)):
            island = waiting[lane[-1]]
            lanes.append(lane)
            joined |= island
            starts |= island & waiting.keys()
            waiting = {cell: other for cell, other in waiting.items() if other is not island}
        return lanes, joined
