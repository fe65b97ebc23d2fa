"""The lines drawn so far, for asking whether another is worth having."""

import heapq
import math
from collections.abc import Collection

from engine.board.model import Map
from engine.editing import link_edits


class Network:
    def __init__(self, board: Map) -> None:
        self.lines: dict[str, dict[str, float]] = {place.name: {} for place in board.places}
        for link in board.links:
            self.join(*link.ends, link_edits.length(board.route(link)))

    def join(self, one: str, other: str, length: float) -> None:
        self.lines[one][other] = self.lines[other][one] = length

    def within(self, start: str, reach: float = math.inf) -> set[str]:
        seen, queue = set[str](), [(0.0, start)]
        while queue:
            far, name = heapq.heappop(queue)
            if name not in seen and far <= reach:
                seen.add(name)
                for near, length in self.lines[name].items():
                    heapq.heappush(queue, (far + length, near))
        return seen

    def groups(self) -> list[set[str]]:
        found: list[set[str]] = []
        for name in self.lines:
            if not any(name in group for group in found):
                found.append(self.within(name))
        return found

    def dead_ends(self, wanted: Collection[str]) -> set[str]:
        """The places that lie on no way between those wanted, but for rings."""
        idle = {name for group in self.groups() if group.isdisjoint(wanted) for name in group}
        waiting = list(self.lines)
        while waiting:
            name = waiting.pop()
            onward = self.lines[name].keys() - idle
            if name not in wanted and name not in idle and len(onward) <= 1:
                idle.add(name)
                waiting += onward
        return idle
