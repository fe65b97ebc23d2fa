"""Outlines and lines in degrees, with longitude as x."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from engine.board.geometry import Shapes
from engine.geo import store
from engine.geo.boxes import GeoBox
from engine.geo.projections import Numbers

LayerName = Literal[
    "land",
    "land-coarse",
    "lakes",
    "lakes-coarse",
    "borders",
    "borders-coarse",
    "ice",
    "rivers",
    "streams",
    "harbours",
    "ferries",
    "areas",
    "seas",
    "countries",
    "provinces",
]


@dataclass(frozen=True, eq=False)
class Feature:
    name: str = ""
    also: tuple[str, ...] = ()
    """Its other names. Of a ferry, its two ports."""
    kind: str = ""
    """Such as `range/mtn`, `desert` or `island` among the areas."""
    rank: int = 0
    """Of a river, lake, harbour or ferry: the lower, the more it matters."""
    country: str = ""
    """The two-letter code."""
    within: tuple[str, ...] = ()
    """Of a country, its continent and subregion. Of a province, its state, nation and region."""


_MENDED = {
    "Embalse de Entrepeas": "Embalse de Entrepeñas",
    "Grande": "Rio Grande",
    "Masi": "Musi",
    "Red of the South": "Red",
    "Lule lv": "Lule älv",
    "Mahäna Nadï": "Mahanadi",
    "Mlzes": "Mélèzes",
    "Presa Manuel vila Camacho": "Presa Manuel Ávila Camacho",
    "Purificacin": "Purificación",
    "Sapt": "Kosi",
    "Sane": "Saône",
    "Stora Lule lv": "Stora Lule älv",
    "Syr Dar": "Syr Darya",
}
"""Names that have lost letters or words in the source."""


def _feature(row: Any) -> Feature:
    found = Feature(**row | {key: tuple(row.get(key, ())) for key in ("also", "within")})
    return replace(found, name=_MENDED[found.name]) if found.name in _MENDED else found


class Layer:
    def __init__(self, name: LayerName) -> None:
        self._name, self._heading = name, store.read_heading(name)
        self._made: dict[int, Feature] = {}
        self._owners = np.array(self._heading["owners"])
        self._offsets = [np.array(offsets) for offsets in self._heading["offsets"]]

    @cached_property
    def features(self) -> list[Feature]:
        return list(map(self._feature_at, range(len(self._heading["features"]))))

    def _feature_at(self, number: int) -> Feature:
        """Made when first wanted: a board has few of the Earth's 13,000 harbours."""
        made = self._made
        return made.get(number) or made.setdefault(
            number, _feature(self._heading["features"][number])
        )

    @cached_property
    def _points(self) -> NDArray[np.int32]:
        """A row of longitudes and a row of latitudes, in the store's steps."""
        return store.read_numbers(self._name).reshape(2, -1).cumsum(axis=1, dtype=np.int32)

    @cached_property
    def _bounds(self) -> tuple[Numbers, Numbers]:
        """The least and the most of both rows, for each part."""
        starts = np.arange(len(self._owners))
        for offsets in reversed(self._offsets):
            starts = offsets[starts]
        return (
            np.minimum.reduceat(self._points, starts, axis=1) / store.STEPS_IN_A_DEGREE,
            np.maximum.reduceat(self._points, starts, axis=1) / store.STEPS_IN_A_DEGREE,
        )

    def _parts(self, wanted: NDArray[np.bool_]) -> Shapes:
        """Only these are made into shapes: the whole Earth's would be slow and large."""
        if not wanted.any():
            return np.array([], dtype=object)
        kept: tuple[NDArray[np.intp], ...] = ()
        for sizes in map(np.diff, reversed(self._offsets)):
            kept, wanted = (np.r_[0, sizes[wanted].cumsum()], *kept), wanted.repeat(sizes)
        points = np.ascontiguousarray(self._points[:, wanted].T) / store.STEPS_IN_A_DEGREE
        kind = shapely.GeometryType(self._heading["type"])
        return np.asarray(shapely.from_ragged_array(kind, points, kept))

    def parts_of(self, features: Iterable[Feature]) -> list[BaseGeometry]:
        """Each polygon or line of these features."""
        wanted = set(features)
        numbers = [number for number, feature in enumerate(self.features) if feature in wanted]
        return list(self._parts(np.isin(self._owners, numbers)))

    def within(self, box: GeoBox) -> dict[Feature, list[BaseGeometry]]:
        """The parts of each feature, cut to the box and in its own longitudes, even past 180°."""
        found: dict[int, list[BaseGeometry]] = defaultdict(list)
        for turn in range(math.floor((box.west + 180) / 360), math.ceil((box.east + 180) / 360)):
            shift = 360 * turn
            sides = box.west - shift, box.south, box.east - shift, box.north
            (west, south), (east, north) = self._bounds
            near = (
                (east >= sides[0]) & (north >= sides[1]) & (west <= sides[2]) & (south <= sides[3])
            )
            cut = shapely.clip_by_rect(self._parts(near), *sides)
            parts, sources = shapely.get_parts(cut, return_index=True)
            if shift:
                parts = shapely.transform(parts, np.array([shift, 0]).__add__)
            for owner, part in zip(self._owners[near][sources].tolist(), parts, strict=True):
                found[owner].append(part)
        return {self._feature_at(owner): found[owner] for owner in sorted(found)}


_loaded: dict[LayerName, Layer] = {}


def layer(name: LayerName) -> Layer:
    """Features go by identity, so two threads that load it at once must get the same one."""
    return _loaded.get(name) or _loaded.setdefault(name, Layer(name))
