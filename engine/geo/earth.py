"""Where on Earth a board is."""

import math
from dataclasses import asdict, dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from engine.board.hexes import Point
from engine.board.model import Map, rounded
from engine.board.shapes import Box
from engine.core.fields import with_field
from engine.geo import table
from engine.geo.boxes import RADIUS_KM, GeoBox, wrapped
from engine.geo.projections import PROJECTIONS, Numbers, Pair

_WIDEST_REGION_KM = 12_500


def lattice(box: Box, count: int = 41) -> Pair:
    """Points spread all over a box, its sides included."""
    x, y = np.meshgrid(np.linspace(box[0], box[2], count), np.linspace(box[1], box[3], count))
    return x.ravel(), y.ravel()


def _clockwise(x: Numbers, y: Numbers, degrees: float) -> Pair:
    """With y pointing up."""
    if not degrees:
        return x, y
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return x * cos + y * sin, y * cos - x * sin


@dataclass(frozen=True)
class Earth:
    """A projection about a centre, that centre's point on the board, and the scale there."""

    projection: str
    latitude: float
    longitude: float
    x_mm: float = 0.0
    y_mm: float = 0.0
    km_per_mm: float = 1.0
    angle: float = 0.0
    """Where north points at the centre, in degrees clockwise from the top."""

    @classmethod
    def suiting(cls, box: GeoBox) -> Self:
        """The projection for a box, with its centre at the origin and a millimetre a kilometre."""
        latitude, longitude = box.middle
        is_ring = box.east - box.west > 270
        if is_ring and (box.south >= 30 or box.north <= -30):
            return cls("azimuthal", 90.0 if latitude > 0 else -90.0, round(wrapped(longitude), 3))
        if is_ring or max(box.size_km) > _WIDEST_REGION_KM:
            return cls("miller", 0.0, round(wrapped(longitude), 3))
        return cls("azimuthal", round(latitude, 3), round(wrapped(longitude), 3))

    @classmethod
    def showing(cls, box: GeoBox, width_mm: float) -> tuple[Self, Point]:
        """The Earth for a board of this width that just holds `box`, and that board's size."""
        earth = cls.suiting(box)
        left, top, right, bottom = earth.extent(box)
        scale = width_mm / (right - left)
        return earth.framed((left, top), scale), rounded((width_mm, (bottom - top) * scale))

    def framed(self, corner: Point, scale: float) -> Self:
        """With `corner` as the board's top left, and everything `scale` times as large."""
        x, y = rounded(((self.x_mm - corner[0]) * scale, (self.y_mm - corner[1]) * scale))
        return replace(self, x_mm=x, y_mm=y, km_per_mm=table.significant(self.km_per_mm / scale))

    def project(self, latitudes: ArrayLike, longitudes: ArrayLike, wrap: bool = True) -> Pair:
        """`to_board` for arrays. Unless it may `wrap`, 190° lies a whole turn right of -170°."""
        east: Numbers = np.asarray(longitudes, dtype=float) - self.longitude
        x, y = PROJECTIONS[self.projection].forward(
            np.radians(np.asarray(latitudes, dtype=float)),
            np.radians((east + 180) % 360 - 180 if wrap else east),
            np.radians(self.latitude),
        )
        x, y = _clockwise(x, y, self.angle)
        radius = RADIUS_KM / self.km_per_mm
        return self.x_mm + x * radius, self.y_mm - y * radius

    def unproject(self, x: ArrayLike, y: ArrayLike) -> Pair:
        """`to_globe` for arrays. Longitudes run on past 180°, without a jump."""
        radius = RADIUS_KM / self.km_per_mm
        right = (np.asarray(x, dtype=float) - self.x_mm) / radius
        up = (self.y_mm - np.asarray(y, dtype=float)) / radius
        north, east = PROJECTIONS[self.projection].inverse(
            *_clockwise(right, up, -self.angle), np.radians(self.latitude)
        )
        return np.degrees(north), np.degrees(east) + self.longitude

    def to_board(self, latitude: float, longitude: float) -> Point:
        x, y = self.project(latitude, longitude)
        return float(x), float(y)

    def to_globe(self, point: Point) -> tuple[float, float]:
        """Latitude and longitude."""
        latitude, longitude = self.unproject(*point)
        return float(latitude), wrapped(float(longitude))

    def beside_centre(self, box: GeoBox) -> GeoBox:
        """The same box, by whole turns as near to the centre as it goes."""
        turn = 360 * round((self.longitude - box.middle[1]) / 360)
        return box._replace(west=box.west + turn, east=box.east + turn)

    def extent(self, box: GeoBox) -> Box:
        """The part of the board that a box takes up."""
        longitudes, latitudes = lattice(self.beside_centre(box))
        x, y = self.project(latitudes, longitudes, wrap=False)
        return float(x.min()), float(y.min()), float(x.max()), float(y.max())

    def box_under(self, area: Box) -> GeoBox:
        """A box that holds all that this part of the board shows."""
        latitudes, longitudes = self.unproject(*lattice(area))
        spare = 0.02 * float(np.ptp(latitudes)) + 0.01
        south, north = float(latitudes.min()) - spare, float(latitudes.max()) + spare
        west, east = float(longitudes.min()) - spare, float(longitudes.max()) + spare
        reach = 540 if self.projection == "miller" else 180
        if self.projection == "azimuthal":
            for pole in (-90, 90):
                x, y = self.to_board(pole, 0)
                is_opposite = abs(pole - self.latitude) > 179  # it has no one spot
                if not is_opposite and area[0] <= x <= area[2] and area[1] <= y <= area[3]:
                    south, north = min(south, pole), max(north, pole)
                    west, east = self.longitude - reach, self.longitude + reach
            if east - west > 270:
                west, east = self.longitude - reach, self.longitude + reach
        west, east = (
            min(max(side, self.longitude - reach), self.longitude + reach) for side in (west, east)
        )
        return GeoBox(west, max(south, -90), east, min(north, 90))


def earth_of(board: Map) -> Earth | None:
    values = board.table(table.KEY)
    return Earth(**{field.key: field.of(values) for field in table.FIELDS}) if values else None


def with_earth(board: Map, earth: Earth) -> Map:
    values = {**board.table(table.KEY), **asdict(earth)}
    return board.with_table(table.KEY, with_field(values, table.ANGLE, earth.angle or None))
