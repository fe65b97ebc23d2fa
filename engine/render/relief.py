"""Small, soft pictures of the heights and land cover under a board."""

import math
from collections.abc import Iterable

import numpy as np
import shapely
from numpy.typing import NDArray
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage
from shapely.geometry.base import BaseGeometry

from engine.board.drawn_land import DrawnLand
from engine.board.hexes import Point
from engine.geo import land_cover, relief
from engine.geo.earth import Earth
from engine.geo.projections import Numbers
from engine.render.theme import Theme

Field = NDArray[np.float32]

_FINEST_UNITS, _FINEST_KM, _MOST_SAMPLES = 1.8, 3.5, 400_000
_READINGS_KM = 9.0
_STEEP = 26.0
"""Metres in a kilometre, between two readings of height, that count as mountains."""
_HIGH_M = (1100, 3600)


def _blurred(values: Field, times: int) -> Field:
    for axis in (0, 1) * times:
        padded = np.pad(values, [(int(n == axis),) * 2 for n in range(values.ndim)], "edge")
        padded = padded.swapaxes(0, axis)
        values = (padded[:-2] + padded[1:-1] + padded[2:]).swapaxes(0, axis)
        values /= 3
    return values


def _image(channels: Field, kind: QImage.Format) -> QImage:
    data = np.ascontiguousarray(channels.clip(0, 255).astype(np.uint8))
    return QImage(data.data, data.shape[1], data.shape[0], data.strides[0], kind).copy()


def _rgb(theme: Theme, name: str) -> Field:
    color = theme.color(name)
    return np.array([color.red(), color.green(), color.blue()], dtype=np.float32)


def _towards(colors: Field, other: Field, share: Field) -> Field:
    return colors + (other - colors) * share[..., None]


def _lattice(size: Point, finest: float) -> tuple[float, Numbers, Numbers]:
    """The step, and the middles of squares that cover the board with one to spare."""
    step = max(finest, math.sqrt(size[0] * size[1] / _MOST_SAMPLES))
    x, y = np.meshgrid(*((np.arange(math.ceil(side / step) + 2) - 0.5) * step for side in size))
    return step, x, y


def earth_relief(earth: Earth, size: Point, unit: float) -> "Relief":
    finest = max(_FINEST_UNITS * unit, min(_FINEST_KM / earth.km_per_mm, 20 * unit))
    step, x, y = _lattice(size, finest)
    spots = earth.unproject(x, y)
    metres = relief.heights(*spots).astype(np.float32)
    return Relief(step, land_cover.covers(*spots), metres, step * earth.km_per_mm)


def drawn_relief(drawn: DrawnLand, size: Point) -> "Relief":
    step, x, y = _lattice(size, _FINEST_UNITS)

    def within(areas: Iterable[BaseGeometry]) -> NDArray[np.bool_]:
        shapely.prepare(whole := shapely.union_all(shapely.buffer(list(areas), 0)))
        return shapely.contains_xy(whole, x, y)

    covers = np.full(x.shape, land_cover.COVERS.index("savanna"), np.uint8)
    for kind, cover in (("forests", "forest"), ("deserts", "desert")):
        covers[within(map(shapely.Polygon, drawn.shapes[kind]))] = land_cover.COVERS.index(cover)
    peaks = (
        shapely.Point(spot).buffer(6, quad_segs=2)
        for spots in drawn.shapes["peaks"]
        for spot in spots
    )
    metres = 900 * within(map(shapely.Polygon, drawn.shapes["highlands"])) + 1500 * within(peaks)
    made = Relief(step, covers, _blurred(metres.astype(np.float32), 8), _READINGS_KM)
    made.roughness = _opacity(_blurred((metres / 1500).astype(np.float32), 3))
    return made


def _opacity(strength: Field) -> QImage:
    image = _image(255 * np.tanh(strength), QImage.Format.Format_Alpha8)
    return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)


class Relief:
    """From readings `step` millimetres and `km` kilometres apart."""

    def __init__(self, step: float, covers: NDArray[np.uint8], metres: Field, km: float) -> None:
        self.extent = QRectF(-step, -step, metres.shape[1] * step, metres.shape[0] * step)
        self._covers, self._metres = covers, metres
        down, right = np.gradient(_blurred(self._metres, int(km < _READINGS_KM / 2)), km)
        # Slopes flatten as readings are taken further apart.
        steep = _STEEP * min(1.0, _READINGS_KM / km) ** 0.55
        self._light = np.tanh((down + right) / steep / 1.5).astype(np.float32)
        self.roughness = _opacity(_blurred(np.hypot(down, right), 2) / steep)
        self._colors: dict[Theme, QImage] = {}

    def colors(self, theme: Theme) -> QImage:
        if theme not in self._colors:
            land = _rgb(theme, "land")
            by_class = [[*_rgb(theme, f"cover.{name}") - land, 1] for name in land_cover.COVERS]
            by_class[0] = [0, 0, 0, 1e-3]  # so that a shore takes the colour of what is behind it
            mixed = _blurred(np.array(by_class, dtype=np.float32)[self._covers], 2)
            colors = land + theme.cover * mixed[..., :3] / mixed[..., 3:]
            high = np.interp(self._metres, _HIGH_M, (0, 0.7 * theme.cover)).astype(np.float32)
            colors = _towards(colors, _rgb(theme, "cover.high"), high)
            light = self._light * theme.relief
            colors = _towards(colors, _rgb(theme, "lit"), 0.6 * light.clip(0, 1))
            colors = _towards(colors, _rgb(theme, "shade"), 0.3 * (-light).clip(0, 1))
            self._colors[theme] = _image(colors, QImage.Format.Format_RGB888).convertToFormat(
                QImage.Format.Format_RGB32
            )
        return self._colors[theme]
