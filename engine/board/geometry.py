"""A map as shapely geometry.

On a grid, shapes are built on the whole-number lattice, where hexes fit exactly; touching,
crossing and covering are the same there as on paper.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from engine.board.grid import Grid
from engine.board.hexes import Cell, Edge, Hexes, Point
from engine.board.islands import Islands
from engine.board.model import Map

Shapes = NDArray[Any]
"""Of shapely geometries."""
Indices = NDArray[np.int64]


def nodes(hexes: Hexes, cells: Indices) -> NDArray[np.float64]:
    column, row = cells.reshape(-1, 2).T
    if hexes.flat:
        return np.column_stack([3 * column + 2, 2 * row + (column & 1) + 1]).astype(float)
    return np.column_stack([2 * column + (row & 1) + 1, 3 * row + 2]).astype(float)


def hexagons(hexes: Hexes, cells: Indices | Sequence[Cell]) -> Shapes:
    centres = nodes(hexes, np.asarray(cells, dtype=np.int64))
    return np.asarray(shapely.polygons(centres[:, None, :] + np.array(hexes.corner_steps)))


def edge_lines(hexes: Hexes, edges: Iterable[Edge]) -> Shapes:
    ends = np.array([hexes.edge_ends(edge) for edge in edges], dtype=float).reshape(-1, 2, 2)
    return np.asarray(shapely.linestrings(ends))


def cells_inside(grid: Grid, outline: Sequence[Point]) -> set[Cell]:
    """The cells whose centres a freehand loop surrounds."""
    if len(outline) < 3:
        return set()
    area = shapely.make_valid(shapely.Polygon(np.array(outline) / grid.pitch))
    columns, rows = np.meshgrid(np.arange(grid.width), np.arange(grid.height))
    cells = np.column_stack([columns.ravel(), rows.ravel()])
    x, y = nodes(grid, cells).T
    shapely.prepare(area)
    return {(column, row) for column, row in cells[shapely.intersects_xy(area, x, y)].tolist()}


def surrounded(outline: Sequence[Point], points: Sequence[Point]) -> list[bool]:
    if len(outline) < 3:
        return [False] * len(points)
    area = shapely.make_valid(shapely.Polygon(outline))
    return [bool(shapely.intersects_xy(area, x, y)) for x, y in points]


class Geometry:
    """The shapes of one map, each made when it is first needed."""

    def __init__(self, board: Map) -> None:
        self.board = board
        self.pitch = board.grid.pitch if board.grid else (1.0, 1.0)

    def coordinates(self, points: Sequence[Point]) -> NDArray[np.float64]:
        steps: NDArray[np.float64] = np.array(points, dtype=float).reshape(-1, 2) / self.pitch
        return steps.round(6)

    def line(self, points: Sequence[Point]) -> BaseGeometry:
        return shapely.LineString(self.coordinates(points))

    def spot(self, shape: BaseGeometry) -> Point:
        """A point on a shape, in millimetres."""
        point = shape.representative_point()
        return point.x * self.pitch[0], point.y * self.pitch[1]

    @cached_property
    def islands(self) -> Islands:
        assert self.board.grid
        return Islands(self.board.grid)

    @cached_property
    def island_of_place(self) -> dict[int, int]:
        """The island under each place that is on land, by the place's id."""
        return {
            place.id: island
            for place in self.board.places
            for cell in place.corner or filter(None, [place.at])
            if (island := self.islands.at(cell)) is not None
        }

    def land_crossed(self, points: Sequence[Point], but: Iterable[Cell]) -> tuple[Cell, ...]:
        """The land that a line passes over. To run along a shore is not to cross it."""
        grid, line = self.board.grid, self.line(points)
        assert grid
        if not line.length:
            return ()
        on_board = shapely.clip_by_rect(shapely.LineString(points), 0, 0, *self.board.size)
        steps = shapely.get_coordinates(on_board.segmentize(grid.size_mm / 2)).tolist()
        near = {cell for own in set(map(grid.cell_at, steps)) for cell in grid.within(1, own)}
        land = sorted(filter(grid.is_land, near - set(but)), key=lambda cell: cell[::-1])
        hexes = hexagons(grid, land)
        touched = np.flatnonzero(shapely.intersects(hexes, line))
        if not len(touched):
            return ()
        crossing = line.intersection(shapely.coverage_union_all(hexes[touched]).buffer(-0.01))
        return tuple(land[index] for index in touched[shapely.intersects(hexes[touched], crossing)])
