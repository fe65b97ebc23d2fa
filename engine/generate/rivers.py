"""Rivers as unbroken chains of hex edges that end at the sea, a lake, the rim or another river."""

from itertools import pairwise

import shapely

from engine.board import chains
from engine.board.grid import SEA, Grid
from engine.board.hexes import Edge, Node
from engine.core.names import fold
from engine.generate.ground import Ground
from engine.generate.streams import Stream, downstream, streams_on

_BRIDGED_EDGES = 3
"""A river that strays over water or off the board for no longer than this stays in one piece."""
_TO_THE_MOUTH_KM = 60


def _snapped(grid: Grid, line: shapely.LineString) -> list[Node]:
    """The corners along a line, with every loop cut out."""
    size, way = grid.size_mm, list[Node]()
    position: dict[Node, int] = {}
    for x, y in line.simplify(0.2 * size).segmentize(0.45 * size).coords:
        corner = grid.corner_at((x, y))
        steps = chains.shortest_chain(grid, way[-1:], corner.__eq__, 4) or [corner]
        for node in steps:
            if node in position:
                while way[-1] != node:
                    del position[way.pop()]
            else:
                position[node] = len(way)
                way.append(node)
    return way


class _Network:
    def __init__(self, ground: Ground, shortest: int) -> None:
        self.grid, self.shortest = ground.grid, shortest
        self.reach = max(3, min(14, round(_TO_THE_MOUTH_KM / ground.hex_km * 2)))
        self.corners: set[Node] = set()
        self.rivers: dict[str, tuple[str, list[Edge]]] = {}

    def _is_bed(self, one: Node, other: Node) -> bool:
        (edge,) = self.grid.edges_along((one, other))
        is_dry = SEA not in map(self.grid.terrain, edge)
        return is_dry and any(map(self.grid.is_land, edge))

    def _is_outlet(self, corner: Node) -> bool:
        return corner in self.corners or not all(
            map(self.grid.is_land, self.grid.cells_around(corner))
        )

    def _stretches(self, way: list[Node]) -> list[list[Node]]:
        """The parts on land. One that meets another river ends there."""
        found: list[list[Node]] = []
        start = last = -1
        for index, (one, other) in enumerate(pairwise(way)):
            if one in self.corners:
                start = -1
            elif self._is_bed(one, other):
                if start < 0 or index - last > _BRIDGED_EDGES + 1:
                    start = index
                    found.append([])
                found[-1], last = way[start : index + 2], index
        return [stretch for stretch in found if len(stretch) > self.shortest]

    def _to_its_mouth(self, stretch: list[Node]) -> list[Node]:
        onward = chains.shortest_chain(self.grid, stretch[-1:], self._is_outlet, self.reach)
        if not onward:
            return stretch  # it ends in a desert or a salt pan
        fork = max(index for index, node in enumerate(onward) if node in stretch)
        return stretch[: stretch.index(onward[fork])] + onward[fork:]

    def add(self, stream: Stream) -> None:
        stretches = self._stretches(_snapped(self.grid, stream.line))
        main = max(stretches, key=len, default=[])
        for stretch in sorted(stretches, key=len, reverse=True)[:3]:
            side = "Upper" if stretches.index(stretch) < stretches.index(main) else "Lower"
            name = stream.name if stretch is main else f"{side} {stream.name}"
            way = self._to_its_mouth(stretch)
            is_new = fold(name) not in self.rivers and self.corners.isdisjoint(way[:-1])
            if is_new and len(way) > self.shortest:
                self.rivers[fold(name)] = name, self.grid.edges_along(way)
                self.corners.update(way)


def rivers_of(ground: Ground, edges_a_cell: float, shortest: int) -> list[tuple[str, list[Edge]]]:
    """Names and edges from source to mouth: the greatest rivers, until the board has its share."""
    network, done = _Network(ground, shortest), set[Stream]()
    enough = edges_a_cell * len(ground.land)
    for stream in streams_on(ground):
        if len(network.corners) >= enough:
            break
        if stream.line.length > 0.4 * shortest * ground.hexes.size_mm:
            for part in downstream(stream):
                if part not in done:
                    done.add(part)
                    network.add(part)
    return list(network.rivers.values())
