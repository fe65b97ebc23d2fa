"""The coasts, lakes and borders of a board that is on Earth, or that carries its own."""

import math
import operator
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache, reduce

import numpy as np
import shapely
from numpy.typing import NDArray
from PySide6.QtCore import QByteArray, QDataStream
from PySide6.QtGui import QPainterPath
from shapely.geometry.base import BaseGeometry

from engine.board.contours import CellBits
from engine.board.drawn_land import DrawnLand, drawn_land_of
from engine.board.grid import Grid
from engine.board.hexes import Cell, Hexes, Point
from engine.board.model import Map
from engine.board.shapes import Box
from engine.geo import outlines
from engine.geo.earth import Earth, earth_of
from engine.render.relief import Relief, drawn_relief, earth_relief
from engine.render.theme import Theme

_POINTS_IN_A_STROKE = 40
_COUNTRY_KM_PER_MM = 8
_ELEMENT = np.dtype([("is_line", ">i4"), ("point", ">f8", 2)])


def _path(points: NDArray[np.float64], lines: NDArray[np.intp]) -> QPainterPath:
    """Through the points, starting afresh where `lines` changes. Qt reads it as one block."""
    elements = np.empty(len(points), _ELEMENT)
    elements["point"], elements["is_line"] = points, np.diff(lines, prepend=-1) == 0
    data = QByteArray(len(points).to_bytes(4, "big") + elements.tobytes() + bytes(8))
    path = QPainterPath()
    QDataStream(data) >> path
    return path


class Traced:
    """The rings or lines of some shapes."""

    def __init__(self, parts: NDArray[np.object_]) -> None:
        rings = shapely.get_rings(parts)
        self._points, self._lines = shapely.get_coordinates(
            rings if len(rings) else parts, return_index=True
        )

    def area(self) -> QPainterPath:
        return _path(self._points, self._lines) if len(self._points) else QPainterPath()

    def stretches(self, is_wide: bool) -> Iterator[QPainterPath]:
        """Qt strokes a wide line far sooner in short pieces."""
        step = _POINTS_IN_A_STROKE if is_wide else len(self._points) + 1
        for start in range(0, len(self._points) - 1, step):
            piece = slice(start, start + step + 1)
            yield _path(self._points[piece], self._lines[piece])


class Shapes:
    """Polygons or lines, at as much detail as a scale shows."""

    def __init__(self, geometry: BaseGeometry) -> None:
        self.whole, self._parts = geometry, shapely.get_parts(geometry)
        self._index = shapely.STRtree(self._parts)
        self._by_detail = {0.0: self._parts}

    def within(
        self, box: Box, pixels_per_mm: float | None, holes: Sequence[Sequence[Point]] = ()
    ) -> Traced:
        is_small = pixels_per_mm and pixels_per_mm < 3.6
        finest = 2.0 ** math.floor(math.log2(0.45 / (pixels_per_mm or 1))) if is_small else 0.0
        if finest not in self._by_detail:
            self._by_detail[finest] = shapely.simplify(self._parts, finest, preserve_topology=False)
        near = self._by_detail[finest][np.sort(self._index.query(shapely.box(*box)))]
        with suppress(shapely.errors.GEOSException):  # at a sliver; the painter clips it too
            near = shapely.clip_by_rect(near, *box)
        if holes:
            rings = (shapely.Polygon(ring).buffer(0) for ring in holes)
            cut = shapely.difference(shapely.buffer(near, 0), reduce(operator.xor, rings))
            near = outlines.polygons_of(cut)
        # Land is gone round clockwise, as a grid's is, so that both fill as one.
        return Traced(shapely.reverse(shapely.normalize(shapely.get_parts(near))))


class Scenery:
    def __init__(self, source: Earth | DrawnLand, size: Point, unit: float) -> None:
        self._source, self._size, self._unit = source, size, unit
        if isinstance(source, Earth):
            land, lakes = outlines.land(source, size), outlines.lakes(source, size)
            borders, rivers = outlines.borders(source, size), shapely.MultiLineString()
        else:
            land, lakes = (
                outlines.merged(shapely.Polygon(ring).buffer(0) for ring in source.shapes[kind])
                for kind in ("land", "lakes")
            )
            borders, rivers = (
                shapely.MultiLineString(source.shapes[k]) for k in ("borders", "rivers")
            )
        self.land, self.borders, self.rivers = Shapes(land - lakes), Shapes(borders), Shapes(rivers)
        self.is_near = not isinstance(source, Earth) or source.km_per_mm < _COUNTRY_KM_PER_MM
        """On the board of a country or two, the border is the outline that children know."""
        self._bands: dict[float, Shapes] = {}
        self._dry: dict[tuple[Hexes, int, int], CellBits] = {}

    @cached_property
    def relief(self) -> Relief:
        if isinstance(self._source, Earth):
            return earth_relief(self._source, self._size, self._unit)
        return drawn_relief(self._source, self._size)

    @cached_property
    def _rough_land(self) -> BaseGeometry:
        parts = shapely.get_parts(self.land.whole)
        large = parts[shapely.area(parts) > 0.1 * self._unit**2]
        rough = shapely.buffer(
            shapely.simplify(large, 0.3 * self._unit), 0.6 * self._unit, quad_segs=2
        )
        return outlines.merged(rough).simplify(0.2 * self._unit)

    def band(self, reach: float) -> Shapes:
        """The land, and the water within so many units of it."""
        if reach not in self._bands:
            parts = shapely.get_parts(self._rough_land)
            wider = shapely.buffer(parts, (reach - 0.6) * self._unit, quad_segs=5)
            self._bands[reach] = Shapes(outlines.merged(wider).simplify(0.03 * self._unit))
        return self._bands[reach]

    def dry_cells(self, grid: Grid) -> CellBits:
        """Those that are land all over. Sea there is the maker's own."""
        key = Hexes(grid.layout, grid.size_mm), grid.width, grid.height
        if key not in self._dry:
            cells: list[Cell] = list(grid.cells())
            left = np.arange(len(cells))
            centres, land = np.array([grid.centre(cell) for cell in cells]), self.land.whole
            shapely.prepare(land)
            for step in ((0, 0), *grid.corner_steps):
                spots = centres[left] + 0.7 * np.array(grid.point(step))
                left = left[shapely.contains_xy(land, spots)]
            self._dry[key] = CellBits(grid, (cells[index] for index in left))
        return self._dry[key]


_scenery = lru_cache(maxsize=4)(Scenery)


def scenery_of(board: Map) -> Scenery:
    source = earth_of(board) or drawn_land_of(board)
    assert source
    return _scenery(source, board.size, board.unit)


def prepare(board: Map, theme: Theme) -> None:
    """All that is slow, so that no frame waits for it."""
    scenery = scenery_of(board)
    for reach, _ in theme.bands:
        scenery.band(reach)
    if theme.washes:
        scenery.relief.colors(theme)
    if board.grid:
        scenery.dry_cells(board.grid)
