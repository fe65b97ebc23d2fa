"""Where a draft gets its geography: from the real Earth, or from an invented world.

An invented world lies on a globe of its own, so latitudes and projections mean the same in both.
A step of a draft asks `MapArea.atlas`, and never reads the Earth's data itself.
"""

from typing import Protocol

import numpy as np
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from engine.board.hexes import Point
from engine.board.model import Map
from engine.board.shapes import Box
from engine.geo import climate, land_cover, outlines, relief
from engine.geo.boxes import GeoBox
from engine.geo.earth import Earth, with_earth
from engine.geo.layers import Feature, LayerName
from engine.geo.projections import Numbers
from engine.geo.sights import Sight, sights_in
from engine.geo.towns import Town, towns_in

Features = dict[Feature, list[BaseGeometry]]


class Atlas(Protocol):
    def features_on(self, earth: Earth, area: Box, name: LayerName, finest_mm: float) -> Features:
        """The parts of each feature of a layer in and around `area`, in millimetres."""

    def land(self, earth: Earth, size: Point) -> BaseGeometry:
        """All that is not sea, as a board with no grid shows it."""

    def lakes(self, earth: Earth, size: Point) -> BaseGeometry: ...

    def heights(self, latitudes: Numbers, longitudes: Numbers) -> Numbers:
        """Metres above the sea."""

    def climates(self, latitudes: Numbers, longitudes: Numbers) -> NDArray[np.uint8]:
        """Positions in `climate.CLIMATES`."""

    def covers(self, latitudes: Numbers, longitudes: Numbers) -> NDArray[np.uint8]:
        """Positions in `land_cover.COVERS`."""

    def sights_in(self, box: GeoBox) -> list[Sight]: ...

    def towns_in(self, box: GeoBox, most: int | None = None) -> list[Town]:
        """Largest first."""

    def located(self, board: Map, earth: Earth) -> Map:
        """With a record of where the board lies, which its file keeps."""


class RealAtlas:
    def features_on(self, earth: Earth, area: Box, name: LayerName, finest_mm: float) -> Features:
        return outlines.features_on(earth, area, name, finest_mm)

    def land(self, earth: Earth, size: Point) -> BaseGeometry:
        return outlines.land(earth, size)

    def lakes(self, earth: Earth, size: Point) -> BaseGeometry:
        return outlines.lakes(earth, size)

    def heights(self, latitudes: Numbers, longitudes: Numbers) -> Numbers:
        return relief.heights(latitudes, longitudes)

    def climates(self, latitudes: Numbers, longitudes: Numbers) -> NDArray[np.uint8]:
        return climate.climates(latitudes, longitudes)

    def covers(self, latitudes: Numbers, longitudes: Numbers) -> NDArray[np.uint8]:
        return land_cover.covers(latitudes, longitudes)

    def sights_in(self, box: GeoBox) -> list[Sight]:
        return sights_in(box)

    def towns_in(self, box: GeoBox, most: int | None = None) -> list[Town]:
        return towns_in(box, most)

    def located(self, board: Map, earth: Earth) -> Map:
        return with_earth(board, earth)


def union_on(
    atlas: Atlas, earth: Earth, area: Box, name: LayerName, finest_mm: float
) -> BaseGeometry:
    found = atlas.features_on(earth, area, name, finest_mm)
    return outlines.merged(part for parts in found.values() for part in parts)
