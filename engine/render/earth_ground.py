"""Painting the real sea, coasts, lakes and borders under a board with no grid."""

import math
from functools import lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray
from PySide6.QtCore import QByteArray, QDataStream
from PySide6.QtGui import QPainter, QPainterPath
from shapely.geometry.base import BaseGeometry

from engine.board.hexes import Point
from engine.board.model import Map
from engine.board.shapes import Box, Pen, grown
from engine.geo import outlines
from engine.geo.earth import Earth, earth_of
from engine.render.brush import Brush, rect

_COAST, _LAKESHORE, _BORDER = Pen("coast", 0.26), Pen("coast", 0.16), Pen("frontier", 0.22)
_BOLD_BORDER, _COUNTRY_KM_PER_MM = Pen("frontier", 0.7), 8
"""On the board of a country or two, the border is the outline that children know."""
_SHALLOWS_MM, _SHELF_MM = 1.3, 3.2
_POINTS_IN_A_STROKE = 40
_ELEMENT = np.dtype([("is_line", ">i4"), ("point", ">f8", 2)])


def _path(points: NDArray[np.float64], lines: NDArray[np.intp]) -> QPainterPath:
    """Through the points, starting afresh where `lines` changes. Qt reads it as one block."""
    elements = np.empty(len(points), _ELEMENT)
    elements["point"], elements["is_line"] = points, np.diff(lines, prepend=-1) == 0
    data = QByteArray(len(points).to_bytes(4, "big") + elements.tobytes() + bytes(8))
    path = QPainterPath()
    QDataStream(data) >> path
    return path


class _Shapes:
    """Polygons or lines, at as much detail as a scale shows."""

    def __init__(self, geometry: BaseGeometry) -> None:
        self._parts = shapely.get_parts(geometry)
        self._index = shapely.STRtree(self._parts)
        self._by_detail = {0.0: self._parts}

    def rings_in(self, box: Box, finest_mm: float) -> tuple[NDArray[np.float64], NDArray[np.intp]]:
        """Points, and the number of the ring or line that each is on."""
        if finest_mm not in self._by_detail:
            self._by_detail[finest_mm] = shapely.simplify(
                self._parts, finest_mm, preserve_topology=False
            )
        near = self._by_detail[finest_mm][np.sort(self._index.query(shapely.box(*box)))]
        try:
            near = shapely.get_parts(shapely.clip_by_rect(near, *box))
        except shapely.errors.GEOSException:  # a sliver along the box; the painter clips it too
            near = shapely.get_parts(near)
        rings = shapely.get_rings(near)
        return shapely.get_coordinates(rings if len(rings) else near, return_index=True)


def _widened(land: BaseGeometry, by: float) -> BaseGeometry:
    parts = shapely.get_parts(land)
    rough = shapely.simplify(parts[shapely.area(parts) > 0.04 * by * by], by / 6)
    return shapely.union_all(shapely.buffer(rough, by, quad_segs=5)).simplify(0.04)


class Scenery:
    def __init__(self, earth: Earth, size: Point) -> None:
        land = outlines.land(earth, size)
        shallows = _widened(land, _SHALLOWS_MM)
        self.land, self.shallows = _Shapes(land), _Shapes(shallows)
        self.shelf = _Shapes(_widened(shallows, _SHELF_MM - _SHALLOWS_MM))
        self.lakes = _Shapes(outlines.lakes(earth, size))
        self.ice = _Shapes(outlines.ice(earth, size))
        self.borders = _Shapes(outlines.borders(earth, size))
        self.border_pen = _BOLD_BORDER if earth.km_per_mm < _COUNTRY_KM_PER_MM else _BORDER


_scenery = lru_cache(maxsize=4)(Scenery)


def scenery_of(board: Map) -> Scenery:
    earth = earth_of(board)
    assert earth
    return _scenery(earth, board.size)


def paint_earth(brush: Brush, board: Map, box: Box) -> None:
    scenery, painter, theme = scenery_of(board), brush.painter, brush.theme
    pixels = brush.pixels_per_mm
    finest = 2.0 ** math.floor(math.log2(0.45 / pixels)) if pixels and pixels < 3.6 else 0.0
    around = grown(box, 1 + 2 / (pixels or 2))

    def fill(shapes: _Shapes, color: str, pen: Pen | None = None) -> None:
        points, rings = shapes.rings_in(around, finest)
        if len(points) and color:
            # Smoothing is most of the cost of a fill, and is lost under a line.
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, not (pixels and pen))
            painter.fillPath(_path(points, rings), theme.color(color))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if len(points) and pen:
            step = _POINTS_IN_A_STROKE if pixels and pixels * pen.width >= 1.5 else len(points)
            for start in range(0, len(points), step):
                piece = slice(start, start + step + 1)
                brush.stroke(_path(points[piece], rings[piece]), pen)

    painter.fillRect(rect(around), theme.color("sea"))
    if theme.washes and theme.color("shelf") != theme.color("sea"):
        fill(scenery.shelf, "shelf")
    if theme.color("shallows") != theme.color("sea"):
        fill(scenery.shallows, "shallows")
    fill(scenery.land, "land", _COAST)
    if theme.washes:
        fill(scenery.ice, "ice")
    fill(scenery.borders, "", scenery.border_pen)
    fill(scenery.lakes, "shallows", _LAKESHORE)
