"""The keys of a map's `[earth]`. Reading a map needs these, and none of the arithmetic."""

from typing import Any

from engine.board import drawn_land
from engine.board.model import MAX_MM, Map
from engine.core import fields
from engine.core.fields import Field

KEY = "earth"
_SCALE = Field("km_per_mm", "Scale", "number", low=0.0001, high=10_000, unit="km")
ANGLE = Field("angle", "North, clockwise from the top", "number", 0.0, -360, 360, unit="°")
FIELDS = (
    Field("projection", "Projection", "choice", choices=("azimuthal", "miller")),
    Field("latitude", "Latitude of the centre", "number", low=-90, high=90, unit="°"),
    Field("longitude", "Longitude of the centre", "number", low=-360, high=360, unit="°"),
    Field("x_mm", "The centre, from the left", "number", low=-MAX_MM, high=MAX_MM, unit="mm"),
    Field("y_mm", "The centre, from the top", "number", low=-MAX_MM, high=MAX_MM, unit="mm"),
    _SCALE,
    ANGLE,
)
CREDITS = (
    "Made with Natural Earth",
    "towns from GeoNames (CC BY 4.0)",
    "rivers from GSHHG",
    "relief from NOAA ETOPO5",
    "land cover from NASA MODIS",
)


def read_earth(raw: object) -> dict[str, Any]:
    return fields.read_values(FIELDS, raw, KEY)


def is_on_earth(board: Map) -> bool:
    return KEY in board.tables


def has_coasts(board: Map) -> bool:
    """Whether it has outlines of land that do not come from a grid."""
    return is_on_earth(board) or (not board.grid and drawn_land.KEY in board.tables)


def credit(board: Map) -> str:
    return "; ".join(CREDITS) + "." if is_on_earth(board) else ""


def significant(scale: float) -> float:
    """A scale as it is written to the file."""
    return min(_SCALE.high, max(_SCALE.low, float(f"{scale:.7g}")))
