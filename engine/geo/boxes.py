"""A box of longitudes and latitudes."""

import math
import re
from typing import NamedTuple

from engine.core.errors import BoardwrightError
from engine.core.names import shorten

RADIUS_KM = 6371.0
KM_IN_A_DEGREE = math.radians(RADIUS_KM)
_WIDEST_ACROSS_THE_MERIDIAN = 180


class GeoBox(NamedTuple):
    """In degrees. East is always the greater: across the 180th meridian it runs on past 180."""

    west: float
    south: float
    east: float
    north: float

    @property
    def middle(self) -> tuple[float, float]:
        """Latitude and longitude."""
        return (self.south + self.north) / 2, (self.west + self.east) / 2

    @property
    def size_km(self) -> tuple[float, float]:
        """Width along its middle, and height."""
        width = (self.east - self.west) * math.cos(math.radians(self.middle[0]))
        return width * KM_IN_A_DEGREE, (self.north - self.south) * KM_IN_A_DEGREE

    def __str__(self) -> str:
        """As `read_box` takes it."""
        west = wrapped(self.west)
        sides = west, self.south, west + self.east - self.west, self.north
        return ",".join(f"{round(side, 2):g}" for side in sides)


def wrapped(longitude: float) -> float:
    return (longitude + 180) % 360 - 180


def read_box(text: str) -> GeoBox:
    """From `west,south,east,north`. A west beyond the east crosses the 180th meridian."""
    try:
        parts = re.split(r"[,;\s]+", text.replace("−", "-").strip(" []()"))
        west, south, east, north = map(float, parts)
    except ValueError:
        raise BoardwrightError(
            f'"{shorten(text)}" is not a box. Give four numbers in degrees, west,south,east,north, '
            "such as -11,51,-5,56."
        ) from None
    if not (abs(south) <= 90 and abs(north) <= 90 and abs(west) <= 360 and abs(east) <= 360):
        raise BoardwrightError(
            f"The box {shorten(text)} is not on Earth: latitudes run from -90 to 90 and longitudes "
            "from -180 to 180. The order is west,south,east,north."
        )
    if west == east or south == north:
        raise BoardwrightError(
            f"The box {shorten(text)} has no {'width' if west == east else 'height'}. "
            "The order is west,south,east,north."
        )
    is_swapped = west > east and not 0 < east + 360 - west <= _WIDEST_ACROSS_THE_MERIDIAN
    if south > north or is_swapped:
        left, right = (east, west) if is_swapped else (west, east)
        meant = f"{left:g},{min(south, north):g},{right:g},{max(south, north):g}"
        fault = "west is east of its east" if is_swapped else "south is north of its north"
        far_way = f", or for the long way round {GeoBox(west, south, east + 360, north)}"
        raise BoardwrightError(
            f"The box is backwards: its {fault}. The order is west,south,east,north. "
            f"Try {meant}{far_way if south < north else ''}."
        )
    if east - west > 360:
        raise BoardwrightError("The box goes more than once round the Earth. Make it narrower.")
    start = wrapped(west)
    return GeoBox(start, south, start + east - west + (360 if west > east else 0), north)
