"""Rivers as unbroken chains of hex edges that end at the sea, a lake, the rim or another river."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import shapely

from engine.board import chains
from engine.board.grid import SEA, Grid
from engine.board.hexes import Edge, Node
from engine.core.names import fold
from engine.generate.ground import Ground
from engine.generate.streams import Stream, downstream, great_streams, lesser_streams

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


class Network:
    def __init__(self, grid: Grid, hex_km: float, shortest: int) -> None:
        self.grid, self.shortest = grid, shortest
        self.reach = max(3, min(14, round(_TO_THE_MOUTH_KM / hex_km * 2)))
        self.corners: set[Node] = set()
        self.rivers: list[tuple[str, list[Edge]]] = []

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
            name = stream.name if stretch is main or not stream.name else f"{side} {stream.name}"
            way = self._to_its_mouth(stretch)
            is_taken = bool(name) and any(fold(name) == fold(other) for other, _ in self.rivers)
            is_new = not is_taken and self.corners.isdisjoint(way[:-1])
            if is_new and len(way) > self.shortest:
                self.rivers.append((name, self.grid.edges_along(way)))
                self.corners.update(way)


def _streams_on(ground: Ground) -> Iterator[Stream]:
    """The finer layer is read only if the great rivers are too few."""
    size = ground.hexes.size_mm
    yield from great_streams(
        ground.features("rivers"), ground.atlas, ground.earth, size, ground.shore
    )
    yield from lesser_streams(ground.features("streams"), 0.15 * size)


def rivers_of(ground: Ground, edges_a_cell: float, shortest: int) -> list[tuple[str, list[Edge]]]:
    """Names and edges from source to mouth: the greatest rivers, until the board has its share."""
    network, done = Network(ground.grid, ground.hex_km, shortest), set[Stream]()
    land, size = ground.land, ground.hexes.size_mm
    cells = shapely.STRtree(np.asarray(shapely.points(ground.centres(land))))
    for stream in _streams_on(ground):
        if len(network.corners) >= edges_a_cell * len(land):
            break
        is_long = stream.line.length > (0.4 if stream.name else 0.8) * shortest * size
        if is_long and len(cells.query(stream.line, "dwithin", distance=size)):
            for part in downstream(stream):
                if part not in done:
                    done.add(part)
                    network.add(part)
    return network.rivers
