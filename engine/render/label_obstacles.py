"""What is on a board so far, and what it would cost to cover a part of it with a name."""

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from engine.board.hexes import Point
from engine.board.model import Map
from engine.board.shapes import Box, around, contains

COLLISION = 100.0
"""The cost of touching a label or a symbol. Covering a cell's mark costs 1, and a line far less."""
_ROUTE_COST = 1.5
_FRAME_UNITS, _FRAME_COST = 2.7, 3.0
_CROWDING_COST = 1.2
"""For a badge so near those of another place that they read as one row."""


class LabelObstacles:
    """Boxes, in buckets for quick look-up."""

    def __init__(self, board: Map, is_tiled: bool) -> None:
        # Tiles are large and have no marks, so their labels are small beside them.
        self.grid, self.unit = (None, board.unit / 3) if is_tiled else (board.grid, board.unit)
        self.width, self.height = board.size
        self.rim = 0.0 if is_tiled else _FRAME_UNITS * board.unit
        self.side = 16 * self.unit
        self.buckets: dict[tuple[int, int], list[tuple[float, Box, int]]] = defaultdict(list)

    def take(self, box: Box, cost: float = COLLISION, free_for: int = -1) -> None:
        side, entry = self.side, (cost, box, free_for)
        for x in range(int(max(box[0], 0) / side), int(min(box[2], self.width) / side) + 1):
            for y in range(int(max(box[1], 0) / side), int(min(box[3], self.height) / side) + 1):
                self.buckets[x, y].append(entry)

    def take_disc(self, centre: Point, radius: float, owner: int) -> None:
        self.take(around(centre, radius, 0.6 * radius))
        self.take(around(centre, 0.6 * radius, radius))
        self.take(around(centre, 1.5 * radius, 1.5 * radius), _CROWDING_COST, owner)

    def take_line(self, points: Sequence[Point], cost: float) -> None:
        side, reach = self.side, 1.5 * self.unit
        for (x1, y1), (x2, y2) in pairwise(points):
            length = math.hypot(x2 - x1, y2 - y1)
            steps = 1 if length < 5 * reach else min(200, int(length / (3 * reach)))
            for step in range(steps):
                x, y = x1 + (x2 - x1) * step / steps, y1 + (y2 - y1) * step / steps
                box = x - reach, y - reach / 3, x + reach, y + reach / 3
                self.buckets[int(x // side), int(y // side)].append((cost, box, -1))

    def take_route(self, points: Sequence[Point]) -> None:
        """All along its length: on a board with no grid, players must see where each line goes."""
        side, reach = self.side, 0.7 * self.unit
        for (x1, y1), (x2, y2) in pairwise(points):
            steps = min(400, math.ceil(math.hypot(x2 - x1, y2 - y1) / (3.5 * reach)))
            for step in range(steps):
                x, y = x1 + (x2 - x1) * step / steps, y1 + (y2 - y1) * step / steps
                box = x - reach, y - reach, x + reach, y + reach
                self.buckets[int(x // side), int(y // side)].append((_ROUTE_COST, box, -1))

    def cost(self, box: Box, owner: int = 0, fussy: bool = False) -> float:
        left, top, right, bottom = box
        if left < 0 or top < 0 or right > self.width or bottom > self.height:
            outside = max(-left, -top, right - self.width, bottom - self.height)
            return COLLISION * (20 + outside)
        total = self._marks_in(box) * (2 if fussy else 1)
        if min(left, top, self.width - right, self.height - bottom) < self.rim:
            total += _FRAME_COST
        side, buckets = self.side, self.buckets
        for x in range(int(left / side), int(right / side) + 1):
            for y in range(int(top / side), int(bottom / side) + 1):
                for cost, (x1, y1, x2, y2), free_for in buckets.get((x, y), ()):
                    if y1 < bottom and top < y2 and x1 < right and left < x2 and free_for != owner:
                        total += max(cost, 0.7) if fussy else cost
        return total

    def disc_cost(self, centre: Point, radius: float, anchor: Point | None, owner: int) -> float:
        """For a badge, which hides all that is under it. It may touch the symbol at `anchor`."""
        (x, y), side = centre, self.side
        beyond = radius - min(x, y, self.width - x, self.height - y)
        if beyond > 0:
            return COLLISION * (20 + beyond)
        near = {
            entry: None
            for column in range(int((x - radius) / side), int((x + radius) / side) + 1)
            for row in range(int((y - radius) / side), int((y + radius) / side) + 1)
            for entry in self.buckets.get((column, row), ())
        }
        total = 0.0
        for cost, box, free_for in near:
            gap = math.hypot(max(box[0] - x, 0, x - box[2]), max(box[1] - y, 0, y - box[3]))
            is_own = cost == COLLISION and anchor and contains(box, anchor)
            if gap < radius and free_for != owner and not is_own:
                total += max(cost, 2.5)
        return total

    def _marks_in(self, box: Box) -> float:
        """Sea cells count too, so that painting terrain never moves a label."""
        if not self.grid:
            return 0.0
        dx, dy = self.grid.pitch
        gap = 0.9 * self.unit
        a1, b1, a2, b2 = (
            (box[0] - gap) / dx,
            (box[1] - gap) / dy,
            (box[2] + gap) / dx,
            (box[3] + gap) / dy,
        )
        if self.grid.flat:
            a1, b1, a2, b2 = b1, a1, b2, a2
        count = 0.0
        for line in range(int((b1 + 1) // 3), int((b2 + 1) // 3)):
            count += (a2 - 1 - (line & 1)) // 2 - (a1 - 1 - (line & 1)) // 2
        return count
