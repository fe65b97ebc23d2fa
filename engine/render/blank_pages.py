"""Whether a part of a board is worth its paper. Bare sea is not."""

import math
from collections.abc import Iterator

from PySide6.QtGui import QPainterPath

from engine.board.contours import span
from engine.board.grid import NO_CELL, SEA, Grid
from engine.board.shapes import Box, Curve, Line, Polygon, Shape, grown, overlap
from engine.geo.table import has_coasts
from engine.render.brush import polygon, rect
from engine.render.courses import ON_LAND_DEPTH
from engine.render.figures import box_of
from engine.render.furniture import NEIGHBOUR_DEPTH
from engine.render.legend import STRIP_DEPTH
from engine.render.scene import Scene
from engine.render.underlay import background_of

_UNSEEN_MM = 0.5
"""A tip that reaches no further into a page is not worth its paper."""


def _land_hexes(grid: Grid, box: Box) -> Iterator[Shape]:
    columns, rows = span(grid, box)
    for row in range(max(0, rows.start), min(grid.height, rows.stop)):
        for column in range(max(0, columns.start), min(grid.width, columns.stop)):
            if grid.rows[row][column] not in (NO_CELL, SEA):
                yield Polygon(tuple(grid.outline((column, row))))


def _reaches(shape: Shape, box: Box) -> bool:
    if not overlap(box_of(shape), box):
        return False
    if not isinstance(shape, Line | Curve | Polygon) or len(shape.points) < 3:
        return True
    outline = QPainterPath()
    outline.addPolygon(polygon(shape.points))
    return outline.intersects(rect(grown(box, shape.pen.width / 2 if shape.pen else 0)))


def is_blank(scene: Scene, box: Box, with_legend: bool, with_strip: bool) -> bool:
    board, box = scene.board, grown(box, -_UNSEEN_MM)
    idle = {ON_LAND_DEPTH, NEIGHBOUR_DEPTH} | (set() if with_strip else {STRIP_DEPTH})
    drawn = [part for part in scene.figures_in(box) if with_legend or part.layer != "legend"]
    drawn = [part for part in drawn if part.depth not in idle]
    if any(_reaches(shape, box) for part in drawn for shape in part.shapes):
        return False
    is_on_board = overlap(box, (0, 0, *board.size))
    if is_on_board and background_of(board):
        return False  # the maker's own picture may show anything
    if board.grid:
        return not any(_reaches(shape, box) for shape in _land_hexes(board.grid, box))
    if is_on_board and has_coasts(board):
        from engine.render.scenery import scenery_of

        return not scenery_of(board).land.within(box, math.inf).area().intersects(rect(box))
    return not is_on_board
