"""Long outlines as arrays of points, from which Qt gets only what one box needs."""

import math
import operator
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import reduce
from typing import Self

import numpy as np
import shapely
from numpy.typing import NDArray
from PySide6.QtCore import QByteArray, QDataStream
from PySide6.QtGui import QPainterPath
from shapely.geometry.base import BaseGeometry

from engine.board.geometry import Shapes
from engine.board.hexes import Point
from engine.board.shapes import Box
from engine.geo.outlines import polygons_of

_POINTS_IN_A_STROKE = 40
_ALL_DETAIL_FROM_PIXELS = 3.6
_STRAY_PIXELS = 0.45
_ELEMENT = np.dtype([("is_line", ">i4"), ("x", ">f8"), ("y", ">f8")])


def _lines_of(parts: Shapes) -> Shapes:
    """Land is gone round clockwise, as a grid's is, so that both fill as one."""
    rings = shapely.get_rings(shapely.reverse(shapely.normalize(parts)))
    return np.asarray(rings) if len(rings) else parts


class Traced:
    """Rings or lines. `lines` has the number of the one that each point is on."""

    def __init__(self, points: NDArray[np.float64], lines: NDArray[np.intp]) -> None:
        self._points, self._lines = np.asfortranarray(points), lines
        self._goes_on = lines[1:] == lines[:-1]

    @classmethod
    def of(cls, lines: Shapes) -> Self:
        return cls(*shapely.get_coordinates(lines, return_index=True))

    def within(self, box: Box) -> "Traced":
        """The same inside the box. Round it lie eight regions, and a run in one is cut short."""
        (x, y), (left, top, right, bottom) = self._points.T, box
        column = (x > left).view(np.uint8) + (x > right)
        row = (y > top).view(np.uint8) + (y > bottom)
        region = 3 * row + column
        crosses = (region[1:] != region[:-1]) & self._goes_on
        kept = region == 4
        kept[1:] |= crosses
        kept[:-1] |= crosses
        numbers = np.flatnonzero(kept)
        return Traced(self._points[numbers], self._lines[numbers])

    def _path(self, start: int, stop: int) -> QPainterPath:
        """Qt reads it as one block."""
        points, path = self._points[start:stop], QPainterPath()
        if len(points):
            elements = np.zeros(len(points), _ELEMENT)
            elements["x"], elements["y"] = points.T
            elements["is_line"][1:] = self._goes_on[start : stop - 1]
            data = QByteArray(len(points).to_bytes(4, "big") + elements.tobytes() + bytes(8))
            QDataStream(data) >> path
        return path

    def area(self) -> QPainterPath:
        return self._path(0, len(self._points))

    def stretches(self, is_wide: bool) -> Iterator[QPainterPath]:
        """Qt strokes a wide line far sooner in short pieces."""
        step = _POINTS_IN_A_STROKE if is_wide else len(self._points) + 1
        for start in range(0, len(self._points) - 1, step):
            yield self._path(start, start + step + 1)


class Outlines:
    """Polygons or lines, at as much detail as a scale shows."""

    def __init__(self, geometry: BaseGeometry) -> None:
        self.whole, self._parts = geometry, shapely.get_parts(geometry)
        self._lines = _lines_of(self._parts)
        self._by_detail = {0.0: Traced.of(self._lines)}

    def _at(self, pixels_per_mm: float) -> Traced:
        is_small = pixels_per_mm < _ALL_DETAIL_FROM_PIXELS
        finest = 2.0 ** math.floor(math.log2(_STRAY_PIXELS / pixels_per_mm)) if is_small else 0.0
        if finest not in self._by_detail:
            rough = shapely.simplify(self._lines, finest, preserve_topology=False)
            self._by_detail[finest] = Traced.of(rough)
        return self._by_detail[finest]

    def within(
        self, box: Box, pixels_per_mm: float, holes: Sequence[Sequence[Point]] = ()
    ) -> Traced:
        if not holes:
            return self._at(pixels_per_mm).within(box)
        near = self._parts
        with suppress(shapely.errors.GEOSException):  # at a sliver; the painter clips it too
            near = shapely.clip_by_rect(near, *box)
        near = shapely.buffer(near[~shapely.is_empty(near)], 0)
        rings = (shapely.Polygon(ring).buffer(0) for ring in holes)
        left = shapely.difference(near, reduce(operator.xor, rings))
        return Traced.of(_lines_of(polygons_of(left)))
