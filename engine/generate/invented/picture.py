"""What a board with no grid shows of an invented world."""

from collections.abc import Mapping

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from engine.generate.invented.geography import Geography
from engine.geo.layers import Feature
from engine.geo.outlines import polygons_of

_PEAKS_APART = 4.2
"""In pixels."""


def _shells(shapes: object, finest: float) -> list[BaseGeometry]:
    return list(shapely.get_exterior_ring(shapely.simplify(polygons_of(shapes), finest)))


def _without_holes(water: BaseGeometry) -> list[BaseGeometry]:
    """An outline can have no hole, so a lake is cut through each island. The parts overlap."""
    parts: list[BaseGeometry] = []
    for lake in polygons_of(water):
        if not lake.interiors:
            parts.append(lake)
            continue
        west, north, east, south = lake.bounds
        left, _, right, _ = lake.interiors[0].bounds
        third = (right - left) / 3
        for start, end in ((west, right - third), (left + third, east)):
            parts += _without_holes(lake & shapely.box(start, north, end, south))
    return parts


def _peaks(world: Geography) -> list[BaseGeometry]:
    """The highest spots that stand apart, from north to south so that the near hide the far."""
    heights = np.where(world.ranges > 0.25, world.water.heights, 0)
    spots, free = [], heights * world.land.dry
    y, x = np.mgrid[: heights.shape[0], : heights.shape[1]]
    while free.any():
        row, column = divmod(int(free.argmax()), free.shape[1])
        spots.append((column, row))
        near = np.s_[max(0, row - 5) : row + 6, max(0, column - 5) : column + 6]
        free[near][np.hypot(x[near] - column, y[near] - row) < _PEAKS_APART] = 0
    return [shapely.MultiPoint(sorted(spots, key=lambda spot: spot[1]))] if spots else []


def picture_of(
    world: Geography, layers: Mapping[str, Mapping[Feature, BaseGeometry]]
) -> dict[str, list[BaseGeometry]]:
    """By the kinds of `engine.board.drawn_land`."""
    land = world.land.outline
    inner_seas = [shapely.Polygon(ring) for part in polygons_of(land) for ring in part.interiors]

    def areas(kind: str) -> list[BaseGeometry]:
        found = [shape & land for feature, shape in layers["areas"].items() if feature.kind == kind]
        return _shells(found, 0.2) if found else []

    borders: list[BaseGeometry] = []
    realms = list(layers["countries"].values())
    for number, realm in enumerate(realms):
        earlier = shapely.union_all(realms[:number]).buffer(0.3)
        lines = shapely.line_merge(shapely.union_all(realm.boundary & earlier & land))
        borders += list(shapely.get_parts(lines.simplify(0.15)))
    waters = [*layers["lakes"].values(), *(sea - land for sea in inner_seas)]
    waters = [part for water in waters for part in _without_holes(water.simplify(0.08))]
    return {
        "land": _shells(land, 0.08),
        "lakes": _shells(waters, 0) if waters else [],
        "forests": areas("forest"),
        "deserts": areas("desert"),
        "highlands": areas("range/mtn"),
        "rivers": [river.simplify(0.1) for river in layers["rivers"].values()],
        "borders": [line for line in borders if line.length > 1],
        "peaks": _peaks(world),
    }
