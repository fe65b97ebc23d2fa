"""The coasts, lakes and borders of a board that is on Earth, or that carries its own."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from engine.board.contours import CellBits
from engine.board.drawn_land import DrawnLand, drawn_land_of
from engine.board.grid import Grid
from engine.board.hexes import Cell, Hexes, Point
from engine.board.model import Map
from engine.geo import outlines
from engine.geo.earth import Earth, earth_of
from engine.render.relief import Relief, drawn_relief, earth_relief
from engine.render.theme import Theme
from engine.render.traced import Outlines

_COUNTRY_KM_PER_MM = 8
_SPECK = 0.1
"""An island of fewer square units gets no shallows."""


def _widened(land: BaseGeometry, reaches: Sequence[float], least: float) -> Iterator[BaseGeometry]:
    """Each from the one before, which has far fewer points and parts than the coast."""
    parts = shapely.get_parts(land)
    parts = parts[shapely.area(parts) > least]
    for before, reach in pairwise([0, *reaches]):
        step = reach - before
        rough = shapely.simplify(parts, step * (0.13 if before else 0.4), preserve_topology=False)
        rough = np.where(shapely.is_empty(rough), shapely.centroid(parts), rough)
        # A ripple is so thin that rounding its corners would only double its points.
        wider = shapely.buffer(
            rough, step, quad_segs=3, join_style="mitre" if 3 * step < before else "round"
        )
        yield (band := outlines.merged(wider))
        parts = shapely.get_parts(band)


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
        self.land, self.borders, self.rivers = (
            Outlines(land - lakes),
            Outlines(borders),
            Outlines(rivers),
        )
        self.is_near = not isinstance(source, Earth) or source.km_per_mm < _COUNTRY_KM_PER_MM
        """On the board of a country or two, the border is the outline that children know."""
        self._bands: dict[tuple[float, ...], list[Outlines]] = {}
        self._dry: dict[tuple[Hexes, int, int], CellBits] = {}

    @cached_property
    def relief(self) -> Relief:
        if isinstance(self._source, Earth):
            return earth_relief(self._source, self._size, self._unit)
        return drawn_relief(self._source, self._size)

    def bands(self, theme: Theme) -> list[Outlines]:
        """For each of the theme's bands, the land and the water within its reach."""
        reaches = tuple(reach * self._unit for reach, _ in theme.bands)
        if reaches not in self._bands:
            wider = _widened(self.land.whole, reaches[::-1], _SPECK * self._unit**2)
            self._bands[reaches] = [Outlines(band) for band in wider][::-1]
        return self._bands[reaches]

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
    scenery.bands(theme)
    if theme.washes:
        scenery.relief.colors(theme)
    if board.grid:
        scenery.dry_cells(board.grid)
