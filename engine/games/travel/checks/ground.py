"""Land lines over water and sea lines over land, on a board with coasts."""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import pairwise

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from engine.board.drawn_land import DrawnLand, drawn_land_of
from engine.board.hexes import Point
from engine.board.model import Link, Map, rounded
from engine.board.problems import Fix, Problem
from engine.board.searching import way_to
from engine.core.names import sentence
from engine.editing import link_edits
from engine.editing.references import describe
from engine.geo import outlines
from engine.geo.earth import Earth, earth_of

SHORE_MM = 1.5
"""So near the shore any line is right, which allows bridges, straits and canals."""
PORT_MM = 7.0
"""So near its ends too: a port may lie up a river, or have been moved to make room."""
FORGIVEN_MM = 3.0
MAX_REPORTS, MAX_DETOURS = 200, 8
_SLIGHT = 1.4
"""A detour within this many times the length is a better fix than the other kind of line."""
_STEP_MM, _MOST_STEPS, _LATTICE = 0.75, 400, 56

Points = NDArray[np.float64]
Flags = NDArray[np.bool_]


class Shores:
    def __init__(self, land: BaseGeometry, lakes: BaseGeometry, size: Point) -> None:
        self.size = size
        # Copies, since a prepared geometry may not be used by two threads at once.
        self._land, self._lakes = shapely.from_wkb(shapely.to_wkb([land, lakes]))
        rings = shapely.get_rings(shapely.get_parts([self._land, self._lakes]))
        self._shore = shapely.MultiLineString(list(rings))
        shapely.prepare([self._land, self._lakes, self._shore])

    def is_wrong(self, points: Points, by_sea: Flags | bool, slack: float) -> Flags:
        is_dry = shapely.contains_xy(self._land, points) & ~shapely.contains_xy(self._lakes, points)
        wrong: Flags = (is_dry == by_sea) & ((points >= 0) & (points <= self.size)).all(axis=1)
        if slack:
            wrong[wrong] = ~shapely.dwithin(self._shore, shapely.points(points[wrong]), slack)
        return wrong


@lru_cache(maxsize=2)
def _shores(source: Earth | DrawnLand, size: Point) -> Shores:
    if isinstance(source, Earth):
        return Shores(outlines.land(source, size), outlines.lakes(source, size), size)
    land, lakes = (
        outlines.merged(shapely.Polygon(points).buffer(0) for points in source.shapes[kind])
        for kind in ("land", "lakes")
    )
    return Shores(land, lakes, size)


def _far_from(points: Points, *ends: Points | Point) -> Flags:
    return np.asarray(np.all([np.hypot(*(points - end).T) > PORT_MM for end in ends], axis=0))


def strays(
    shores: Shores, routes: Sequence[Sequence[Point]], by_sea: Sequence[bool]
) -> dict[int, tuple[float, Point]]:
    """For each route that is on the wrong ground, by its index: for how far, and where."""
    lines = np.array([shapely.LineString(route) for route in routes], dtype=object)
    lengths = shapely.length(lines)
    counts = np.clip(np.ceil(lengths / _STEP_MM), 1, _MOST_STEPS).astype(int)
    owners = np.repeat(np.arange(len(lines)), counts)
    shares = (np.arange(len(owners)) - (counts.cumsum() - counts)[owners] + 0.5) / counts[owners]
    points = shapely.get_coordinates(
        shapely.line_interpolate_point(lines[owners], shares, normalized=True)
    )
    ends = np.array([[route[0], route[-1]] for route in routes])[owners]
    away = _far_from(points, ends[:, 0], ends[:, 1])
    points, owners = points[away], owners[away]
    wrong = shores.is_wrong(points, np.array(by_sea)[owners], SHORE_MM)
    points, owners = points[wrong], owners[wrong]
    found = {}
    for index, first, count in zip(*np.unique(owners, True, False, True), strict=True):
        if (length := count * lengths[index] / counts[index]) > FORGIVEN_MM:
            found[int(index)] = float(length), rounded(tuple(points[first + count // 2].tolist()))
    return found


def _lane(is_open: Flags, start: int, end: int) -> list[int]:
    """A shortest way across the lattice, or none."""
    came_from, frontier, passable = {start: start}, deque([start]), is_open.tolist()
    while frontier and end not in came_from:
        row, column = divmod(node := frontier.popleft(), _LATTICE)
        for down, right in ((0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)):
            near = node + down * _LATTICE + right
            is_inside = 0 <= row + down < _LATTICE and 0 <= column + right < _LATTICE
            if is_inside and passable[near] and near not in came_from:
                came_from[near] = node
                frontier.append(near)
    return way_to(end, came_from)


@lru_cache(maxsize=64)
def _detour(shores: Shores, start: Point, end: Point, by_sea: bool) -> tuple[Point, ...] | None:
    """Bends that keep a line on its own ground, if there is a way not far from the straight one."""
    spare = 0.7 * math.dist(start, end)
    low = np.maximum(np.minimum(start, end) - spare, 1)
    high = np.minimum(np.maximum(start, end) + spare, np.array(shores.size) - 1)
    nodes = np.stack(np.meshgrid(*np.linspace(low, high, _LATTICE).T), axis=-1).reshape(-1, 2)
    first, last = (int(np.hypot(*(nodes - spot).T).argmin()) for spot in (start, end))
    for slack in (0.0, SHORE_MM):
        is_open = ~(shores.is_wrong(nodes, by_sea, slack) & _far_from(nodes, start, end))
        if not (lane := _lane(is_open, first, last)):
            continue
        way = [start, *(rounded((x, y)) for x, y in nodes[lane[1:-1]].tolist()), end]
        kept = [start]
        for here, after in pairwise(way[1:]):
            leg = np.linspace(kept[-1], after, 60)
            if (shores.is_wrong(leg, by_sea, slack) & _far_from(leg, start, end)).any():
                kept.append(here)
        if not strays(shores, [[*kept, end]], [by_sea]):
            return tuple(kept[1:])
    return None


def _with_link(board: Map, link: Link) -> Map:
    return board.with_items(link)


def _fix(shores: Shores, link: Link, route: list[Point], may_search: bool) -> Fix | None:
    by_sea = link.kind == "sea"
    bends = _detour(shores, route[0], route[-1], by_sea) if may_search else None
    is_slight = bends is not None and link_edits.length(
        [route[0], *bends, route[-1]]
    ) < _SLIGHT * link_edits.length(route)
    if not is_slight and not strays(shores, [route], [not by_sea]):
        other = replace(link, kind="land" if by_sea else "sea")
        return Fix(f"Make it a {other.kind} line", partial(_with_link, link=other))
    if bends is None:
        return None
    label = f"Steer it round the {'land' if by_sea else 'water'}"
    return Fix(label, partial(_with_link, link=replace(link, via=bends)))


def wrong_ground(board: Map) -> Iterator[Problem]:
    routed = [(link, route) for link in board.links if len(set(route := board.route(link))) > 1]
    if not routed or not (source := earth_of(board) or drawn_land_of(board)):
        return
    shores = _shores(source, board.size)
    found = strays(shores, [r for _, r in routed], [link.kind == "sea" for link, _ in routed])
    for count, (index, (length, spot)) in enumerate(list(found.items())[:MAX_REPORTS]):
        link, route = routed[index]
        ground, other = ("land", "land") if link.kind == "sea" else ("water", "sea")
        yield Problem(
            f"{link.kind}-line-over-{ground}",
            "warning",
            f"{sentence(describe(link))} runs over {ground} for {length:.0f} mm. Bend it round, "
            f"or make it a {other} line.",
            spot=spot,
            item_id=link.id,
            fix=_fix(shores, link, route, count < MAX_DETOURS),
        )
