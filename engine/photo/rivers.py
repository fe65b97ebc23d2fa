"""Following the blue line that lies under a rough stroke."""

import heapq
import math
from collections.abc import Sequence

import numpy as np

from engine.board.grid import Grid
from engine.board.hexes import Edge, Node, Point
from engine.photo.patches import tone
from engine.photo.pixels import Array, sample
from engine.photo.straighten import PITCH

_LEEWAY = 1.5
"""How many mileposts the hand may be off by."""
_ALONG = np.linspace(0, 1, 21)


def _blueness(grid: Grid, picture: Array, edges: Sequence[Edge]) -> Array:
    """From 0 to 1, for the track across each edge: that is what a river makes dearer."""
    one, other = (np.array([complex(*grid.centre(edge[end])) for edge in edges]) for end in (0, 1))
    points = one[:, None] + (other - one)[:, None] * _ALONG
    hues = tone(sample(picture, points * PITCH / grid.size_mm - (0.5 + 0.5j)))
    blue = -hues[..., 1] - hues[..., 0]
    # A line that passes close by a milepost may belong to the next edge, so it counts for less.
    rise = ((blue - np.median(blue)) * (1 - np.abs(_ALONG - 0.5))).max(axis=1)
    return np.asarray(np.clip(rise / max(0.12, np.percentile(rise, 88)), 0, 1))


def follow_blue(
    grid: Grid, picture: Array, chain: Sequence[Node], stroke: Sequence[Point]
) -> list[Node]:
    """Another chain between the same corners. With no blue near, it keeps to the stroke."""
    line = np.array([complex(*point) for point in (*map(grid.point, chain), *stroke)])

    def away(edge: Edge) -> float:
        return float(np.abs(line - complex(*grid.edge_middle(edge))).min()) / grid.size_mm

    cells = {c for node in chain for c in grid.within(2, grid.cells_around(node)[0])}
    near = {e for c in cells for node in grid.corner_nodes(c) for e, _ in grid.edges_from(node)}
    edges, drawn = sorted(e for e in near if away(e) < _LEEWAY), set(grid.edges_along(chain))
    costs = {
        edge: 0.15 + 2 * (1 - blue) ** 2 + 0.1 * away(edge) - 0.1 * (edge in drawn)
        for edge, blue in zip(edges, _blueness(grid, picture, edges).tolist(), strict=True)
    }
    frontier, done = [(0.0, [chain[0]])], set[Node]()
    while frontier:
        cost, way = heapq.heappop(frontier)
        if way[-1] == chain[-1]:
            return way if len(way) > 1 else list(chain)
        if way[-1] not in done:
            done.add(way[-1])
            for edge, node in grid.edges_from(way[-1]):
                if math.isfinite(step := costs.get(edge, math.inf)):
                    heapq.heappush(frontier, (cost + step, [*way, node]))
    return list(chain)
