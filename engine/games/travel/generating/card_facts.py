"""What the atlas knows about the surroundings of a destination, with margins for its errors."""

import math
from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from engine.board.hexes import Point
from engine.board.shapes import grown
from engine.generate.atlas import Atlas
from engine.geo.boxes import RADIUS_KM
from engine.geo.earth import Earth
from engine.geo.layers import LayerName

Position = tuple[float, float]
"""Latitude and longitude."""
_BEYOND_MM, _FINEST_MM = 30, 0.5
_NEAREST_TRIED = 9
_HOLDS_OTHERS = ("Ocean", "Mediterranean", "Caribbean", "Baltic", "South China", "Arabian Sea")
"""Smaller seas are parts of these, though their outlines leave them out."""


def km_between(one: Position, other: Position) -> float:
    north, east, to_north, to_east = map(math.radians, (*one, *other))
    across = math.cos(north) * math.cos(to_north) * math.sin((to_east - east) / 2) ** 2
    return (
        2 * RADIUS_KM * math.asin(min(1, math.sqrt(math.sin((to_north - north) / 2) ** 2 + across)))
    )


def direction(start: Position, end: Position) -> str:
    """As on a map with north at the top."""
    east = ((end[1] - start[1] + 180) % 360 - 180) * math.cos(math.radians((start[0] + end[0]) / 2))
    ways = "north north-east east south-east south south-west west north-west"
    return ways.split()[round(math.atan2(east, end[0] - start[0]) * 8 / math.tau) % 8]


@dataclass(frozen=True)
class Nearest:
    name: str
    km: float
    rivals: list[str]
    """Others of its kind that are beyond doubt further away."""


class NamedShapes:
    """The rivers, seas or countries on and around a board."""

    def __init__(self, atlas: Atlas, earth: Earth, size: Point, layer: LayerName) -> None:
        area = grown((0.0, 0.0, *size), _BEYOND_MM)
        parts: dict[str, list[BaseGeometry]] = defaultdict(list)
        for feature, shapes in atlas.features_on(earth, area, layer, _FINEST_MM).items():
            if feature.name and feature.kind not in ("canal", "generic", "reef"):
                parts[feature.name] += shapes
        self._earth, self._names = earth, list(parts)
        self._shapes = np.array([shapely.GeometryCollection(p) for p in parts.values()], object)
        self._boxes = shapely.envelope(self._shapes) if parts else self._shapes
        self._are_countries = layer == "countries"

    def nearest(self, shape: BaseGeometry) -> Nearest | None:
        if not self._names:
            return None
        tried = np.argsort(shapely.distance(self._boxes, shape), kind="stable")[
            : 2 * _NEAREST_TRIED
        ]
        ends = shapely.get_coordinates(shapely.shortest_line(self._shapes[tried], shape))
        north, east = (degrees.tolist() for degrees in self._earth.unproject(*ends.T))
        positions = list(zip(north, east, strict=True))
        gaps = map(km_between, positions[::2], positions[1::2])
        found = sorted(zip(gaps, tried.tolist(), strict=True))
        (km, best), km_per_mm = found[0], self._earth.km_per_mm
        if km > _BEYOND_MM / 2 * km_per_mm:
            return None
        clearly = 2 * km + 25 + 3 * _FINEST_MM * km_per_mm
        further = [index for gap, index in found[1:_NEAREST_TRIED] if gap > clearly]
        # The long ones are the ones that players have heard of.
        further.sort(key=lambda index: -float(shapely.length(self._boxes[index])))
        rivals = [self._names[index] for index in further if self._is_distinct(index, best)]
        return Nearest(self._names[best], km, rivals)

    def _is_distinct(self, rival: int, right: int) -> bool:
        """One water may run on under another name, or be a part of another."""
        if self._are_countries:
            return True
        if any(word in self._names[rival] for word in _HOLDS_OTHERS):
            return False
        return not shapely.dwithin(self._shapes[rival], self._shapes[right], 2 * _FINEST_MM)
