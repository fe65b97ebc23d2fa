"""Where the rain goes: every pixel of land drains to the sea, and hollows fill up as lakes."""

import heapq
from dataclasses import dataclass
from random import Random

import numpy as np
from shapely import LineString

from engine.generate.invented import raster
from engine.generate.invented.raster import Mask, Wholes, noise
from engine.geo.projections import Numbers

_RIVER_SHARE = 0.0035
"""Of all the rain on the land, what must pass a pixel to make a river of it."""
_MOST_RIVERS = 45


@dataclass(frozen=True)
class Drainage:
    heights: Numbers
    """With hollows filled to their rims, so that no water runs uphill."""
    flow: Numbers
    """1 where there is just enough for a river."""
    lakes: list[Mask]
    rivers: list[LineString]
    """From source to mouth, the greatest first. A tributary ends on the river that it joins."""


def _flood(dry: Mask, heights: Numbers) -> tuple[list[int], list[int], Numbers]:
    """Climbs from the shore, always on from the lowest pixel so far (a priority flood).

    Gives the land's pixels in that order, the pixel that each drains to, and the filled heights.
    """
    width, count = dry.shape[1], dry.size
    steps = -1, 1, -width, width, -width - 1, -width + 1, width - 1, width + 1
    waiting, metres = dry.ravel().tolist(), heights.ravel().tolist()
    filled, onward, order = list(metres), [-1] * dry.size, []
    queue = [(0.0, at) for at in np.flatnonzero(~dry & (raster.distance_to(dry) < 1.5)).tolist()]
    while queue:
        _, at = heapq.heappop(queue)
        for step in steps:
            near = at + step
            if waiting[near % count]:
                waiting[near], onward[near] = False, at
                filled[near] = max(metres[near], filled[at])
                order.append(near)
                heapq.heappush(queue, (metres[near], near))
    return order, onward, np.array(filled).reshape(dry.shape)


def _smooth(way: Wholes, width: int) -> LineString:
    points = np.column_stack([way % width, way // width]).astype(float)
    for _ in range(2):
        points[1:-1] = (points[:-2] + 2 * points[1:-1] + points[2:]) / 4
    return LineString(points)


def _rivers(order: list[int], onward: list[int], flow: Numbers) -> list[LineString]:
    """At each fork the larger branch keeps the river's name, up to a thin source."""
    amounts, width = flow.ravel().tolist(), flow.shape[1]
    main: dict[int, int] = {}
    for at in order:
        below = onward[at]
        is_larger = below not in main or amounts[at] > amounts[main[below]]
        if amounts[at] > 0.12 and onward[below] >= 0 and is_larger:
            main[below] = at
    mouths = [at for at in order if amounts[at] >= 1 and main.get(onward[at]) != at]
    rivers = []
    for mouth in sorted(mouths, key=lambda at: -amounts[at]):
        way = [onward[mouth], mouth]
        while way[-1] in main:
            way.append(main[way[-1]])
        if len(way) > 0.045 * max(flow.shape):
            rivers.append(_smooth(np.array(way[::-1]), width))
    return rivers[:_MOST_RIVERS]


def drain(dry: Mask, heights: Numbers, rain: Numbers, rng: Random, has_lakes: bool) -> Drainage:
    """Low swells, too slight to show as hills, gather the water into winding valleys."""
    dry = np.pad(dry[1:-1, 1:-1], 1)  # water may leave by the rim too
    swells = 45 * noise(rng, dry.shape, 11, 5, 0.72) * (heights / 150).clip(0, 1)
    heights = np.where(dry, (heights + swells).clip(1), 0)
    order, onward, filled = _flood(dry, heights)
    water = (rain * dry).ravel().tolist()
    for at in reversed(order):
        water[onward[at]] += water[at]
    flow = np.array(water).reshape(dry.shape) * dry / (_RIVER_SHARE * (rain * dry).sum() + 1)
    depth, lakes = filled - heights, []
    for hollow in raster.patches(depth > 14, 0.0009 * dry.size, 3) if has_lakes else ():
        # A wide hollow has silted up but for its deepest part.
        shore = np.sort(depth[hollow])[::-1][: round(0.004 * dry.size)][-1]
        lakes += raster.patches(hollow & (depth >= shore), 0.0009 * dry.size, 1)
    return Drainage(filled, flow, lakes, _rivers(order, onward, flow))
