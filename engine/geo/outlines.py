"""The Earth's features as shapely geometry on a board, in millimetres."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from engine.board.geometry import Shapes
from engine.board.hexes import Point
from engine.board.shapes import Box, grown
from engine.geo.earth import Earth
from engine.geo.layers import Feature, LayerName, layer

BEYOND_MM = 8.0
"""How far outlines run on past the board's sides, so that no shore is drawn along them."""
_COARSE_FROM_KM_PER_MM = 9.0
_COARSE_FROM_KM = 10_000
"""Across the sheet. Every shore of a hemisphere in full detail would take minutes."""
_FINEST_MM = 0.06
_SMALLEST_ISLAND_MM2, _SMALLEST_LAKE_MM2 = 0.02, 1.5


def polygons_of(shapes: Any) -> Shapes:
    parts = shapely.get_parts(shapely.get_parts(shapes))
    is_polygon = shapely.get_type_id(parts) == shapely.GeometryType.POLYGON
    return np.asarray(parts[is_polygon & ~shapely.is_empty(parts)])


def _valid(shapes: Shapes) -> Shapes:
    shapes, broken = shapes.copy(), ~shapely.is_valid(shapes)
    shapes[broken] = shapely.make_valid(shapes[broken])
    return shapes


def merged(polygons: Iterable[BaseGeometry]) -> BaseGeometry:
    """Their union. Most islands touch nothing, and passing them by saves most of the time."""
    parts = polygons_of(np.array(list(polygons), dtype=object))
    pairs = shapely.STRtree(parts).query(parts, predicate="intersects")
    touches = np.zeros(len(parts), dtype=bool)
    touches[pairs[0, pairs[0] != pairs[1]]] = True
    joined = polygons_of(shapely.union_all(parts[touches]))
    return shapely.MultiPolygon([*joined, *parts[~touches]])


def projected(earth: Earth, parts: Sequence[BaseGeometry], finest_mm: float) -> Shapes:
    """Shapes in degrees, on the board. Each stays in its position, though it may become empty."""

    def on_board(points: NDArray[np.float64]) -> NDArray[np.float64]:
        x, y = earth.project(points[:, 1], points[:, 0], wrap=False)
        return np.column_stack([x, y]).round(6)  # so that both sides of a meridian's cut meet

    shapes = np.array(parts, dtype=object)
    if earth.projection == "azimuthal":
        # The far side of the globe is smeared round the rim, and would turn shapes inside out.
        for side in (-180, 180):
            far = shapely.Point(earth.longitude + side, -earth.latitude).buffer(15, quad_segs=2)
            meets = shapely.intersects(shapes, far)
            shapes[meets] = shapely.difference(_valid(shapes[meets]), far)
        shapes = shapely.segmentize(shapes, 1.0)
    shapes = shapely.transform(shapes, on_board)
    return _valid(shapely.simplify(shapes, finest_mm, preserve_topology=False))


def features_on(
    earth: Earth, area: Box, name: LayerName, finest_mm: float = _FINEST_MM
) -> dict[Feature, list[BaseGeometry]]:
    """The parts of each feature in and around `area`, without detail finer than `finest_mm`."""
    found = layer(name).within(earth.box_under(area))
    shapes = iter(projected(earth, [p for parts in found.values() for p in parts], finest_mm))
    placed = {feature: [next(shapes) for _ in parts] for feature, parts in found.items()}
    kept = {feature: [p for p in parts if not p.is_empty] for feature, parts in placed.items()}
    return {feature: parts for feature, parts in kept.items() if parts}


def _parts(earth: Earth, size: Point, fine: LayerName, coarse: LayerName) -> Shapes:
    is_vast = earth.km_per_mm * max(size) >= _COARSE_FROM_KM
    name = coarse if is_vast or earth.km_per_mm >= _COARSE_FROM_KM_PER_MM else fine
    found = features_on(earth, grown((0, 0, *size), BEYOND_MM), name)
    return np.array([part for parts in found.values() for part in parts], dtype=object)


@lru_cache(maxsize=4)
def land(earth: Earth, size: Point) -> BaseGeometry:
    """All that is not sea. Lakes are part of it."""
    parts = _parts(earth, size, "land", "land-coarse")
    whole = merged(parts[shapely.area(parts) >= _SMALLEST_ISLAND_MM2])
    shapely.prepare(whole)
    return whole


@lru_cache(maxsize=4)
def lakes(earth: Earth, size: Point) -> BaseGeometry:
    parts = _parts(earth, size, "lakes", "lakes-coarse")
    return merged(parts[shapely.area(parts) >= _SMALLEST_LAKE_MM2])


def borders(earth: Earth, size: Point) -> BaseGeometry:
    lines = shapely.get_parts(_parts(earth, size, "borders", "borders-coarse"))
    return shapely.MultiLineString([line for line in lines if line.length])
