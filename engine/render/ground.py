"""Painting a grid: its landscape, its zones and the mark on each cell."""

import math
from collections.abc import Iterator
from functools import lru_cache

from PySide6.QtCore import QPoint, QPointF, QRect, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen, QTransform

from engine.board.contours import span
from engine.board.grid import NO_CELL, Grid
from engine.board.hexes import Point
from engine.board.shapes import Box, Circle, Pen, Shape, common, moved, union
from engine.components.own_art import terrains_of
from engine.geo.table import is_on_earth
from engine.plugin.game import Terrain
from engine.render.brush import Brush
from engine.render.figures import box_of
from engine.render.ground_outlines import KeptPatches, Patch
from engine.render.landscape import Landscape
from engine.render.scene import Scene
from engine.render.theme import Theme

_SMOOTH = QPainter.RenderHint.Antialiasing
_PHASES = 4
"""Marks on pixels are stamped from small images, made at this many offsets within a pixel."""
_STAMP_BELOW_PIXELS = 120
_KEPT_BELOW_PIXELS = 28
_MARKS_FROM_PIXELS = 4


@lru_cache(maxsize=48)
def _stamps(mark: tuple[Shape, ...], theme: Theme, scale: float) -> tuple[int, list[QImage]]:
    reach = math.ceil(max(map(abs, union([box_of(shape) for shape in mark]))) * scale) + 1
    images = []
    for phase in range(_PHASES * _PHASES):
        image = QImage(2 * reach + 1, 2 * reach + 1, QImage.Format.Format_ARGB32_Premultiplied)
        image.fill(0)
        with QPainter(image) as painter:
            down, across = divmod(phase, _PHASES)
            painter.translate(reach + (across + 0.5) / _PHASES, reach + (down + 0.5) / _PHASES)
            painter.scale(scale, scale)
            Brush(painter, theme).draw(mark)
        images.append(image)
    return reach, images


def visible_mark(terrain: Terrain, theme: Theme) -> tuple[Shape, ...]:
    """On dark ground a mark gets a light disc under it."""
    is_dark = theme.washes and terrain.color and theme.color(terrain.color).lightness() < 100
    return (Circle((0, 0), 1.6, "land"), *terrain.mark) if is_dark else terrain.mark


class Ground:
    """The ground within one box of a scene."""

    def __init__(
        self, brush: Brush, scene: Scene, grid: Grid, box: Box, kept: KeptPatches | None = None
    ) -> None:
        self.brush, self.painter, self.theme = brush, brush.painter, brush.theme
        self.scene, self.grid, self.box = scene, grid, box
        self.unit = scene.board.unit
        self.cell_pixels = (brush.pixels_per_mm or math.inf) * grid.size_mm
        self.terrains = terrains_of(scene.board)
        is_small = self.cell_pixels < _KEPT_BELOW_PIXELS
        self._patches = kept.covering(grid, box) if kept and is_small else []
        self._patches = self._patches or [Patch(grid, box)]
        self._letters = sorted({t for p in self._patches for t in p.window.letters} - {NO_CELL})
        self._marks = {
            t: visible_mark(self.terrains[t], self.theme)
            for t in self._letters
            if self.terrains[t].mark
        }

    def _each_patch(self) -> Iterator[Patch]:
        """Clipped at whole pixels, so that no wash is laid twice."""
        if len(self._patches) == 1:
            yield from self._patches
            return
        painter, view = self.painter, self.painter.transform()
        for patch in self._patches:
            left, top, right, bottom = patch.box
            first, last = (
                QPoint(math.floor(corner.x() + 1e-4), math.floor(corner.y() + 1e-4))
                for corner in (view.map(QPointF(left, top)), view.map(QPointF(right, bottom)))
            )
            painter.save()
            painter.resetTransform()
            painter.setClipRect(QRect(first, last - QPoint(1, 1)), Qt.ClipOperation.IntersectClip)
            painter.setTransform(view)
            yield patch
            painter.restore()

    def _dash(self, paths: list[QPainterPath], color: str) -> None:
        for path in paths:
            self.brush.stroke(path, Pen(color, 0.45 * self.unit))

    def paint_terrain(self, hidden: frozenset[str]) -> None:
        for patch in self._each_patch():
            box = common(patch.box, self.box)
            Landscape(self.brush, self.scene, box, patch).paint(hidden)
            self.painter.setRenderHint(_SMOOTH)
            if self.scene.board.zones or not is_on_earth(self.scene.board):  # else the true one
                self._dash(patch.frontier, "frontier")

    def paint_zones(self) -> None:
        zones = [self.scene.zone_bits[zone.id] for zone in self.scene.board.zones]
        for patch in self._each_patch() if zones else ():
            for cells in filter(patch.window.meets, zones):
                self._dash(patch.zone_border(cells), "border")

    def _visible_rows(self) -> Iterator[tuple[int, int, str]]:
        columns, rows = span(self.grid, self.box)
        first = max(0, columns.start)
        for row in range(max(0, rows.start), min(self.grid.height, rows.stop)):
            yield row, first, self.grid.rows[row][first : max(0, columns.stop)]

    def paint_marks(self) -> None:
        if self.cell_pixels < _MARKS_FROM_PIXELS:
            return
        if self.cell_pixels < _STAMP_BELOW_PIXELS:
            self._stamp(self._marks)
            return
        spots: dict[str, list[Point]] = {letter: [] for letter in self._marks}
        for row, first, letters in self._visible_rows():
            for column, letter in enumerate(letters, first):
                if letter in spots:
                    spots[letter].append(self.grid.centre((column, row)))
        for letter, mark in self._marks.items():
            self.brush.draw_at([moved(shape, (0, 0), self.unit) for shape in mark], spots[letter])

    def _stamp(self, marks: dict[str, tuple[Shape, ...]]) -> None:
        if not marks:
            return
        painter, before, flat = self.painter, self.painter.transform(), self.grid.flat
        scale = round(before.m11() * self.unit, 6)
        stamps = {letter: _stamps(mark, self.theme, scale) for letter, mark in marks.items()}
        dx, dy = (pitch * before.m11() * _PHASES for pitch in self.grid.pitch)
        left, top, floor = before.dx() * _PHASES + 1e-4, before.dy() * _PHASES + 1e-4, math.floor
        painter.resetTransform()
        draw = painter.drawImage
        for row, first, letters in self._visible_rows():
            start, step = (2, 3) if flat else (1 + (row & 1), 2)
            ys = (2 * row + 1, 2 * row + 2) if flat else (3 * row + 2,) * 2
            downs = [divmod(floor(top + y * dy), _PHASES) for y in ys]
            for column, letter in enumerate(letters, first):
                if letter in stamps:
                    reach, images = stamps[letter]
                    x, across = divmod(floor(left + (start + step * column) * dx), _PHASES)
                    y, down = downs[column & 1]
                    draw(x - reach, y - reach, images[down * _PHASES + across])
        painter.setTransform(before)

    def paint_hex_lines(self) -> None:
        """An aid for drawing, which fades out as the hexes get small."""
        if self.cell_pixels < 16:
            return
        pen = QPen(QColor(60, 70, 80, min(30, round(self.cell_pixels - 6))), 0)
        painter, before = self.painter, self.painter.transform()
        columns, rows = span(self.grid, self.box, 1)
        steps, lines = (rows, columns) if self.grid.flat else (columns, rows)
        # Three sides of every hex in one line of cells, then that line again and again.
        sides = QPainterPath()
        for step in steps:
            sides.moveTo(2 * step, 3)
            for x, y in ((0, 1), (1, 0), (2, 1)):
                sides.lineTo(2 * step + x, y)
        dx, dy = self.grid.pitch
        lattice = QTransform(0, dy, dx, 0, 0, 0) if self.grid.flat else QTransform.fromScale(dx, dy)
        painter.setTransform(lattice, combine=True)
        for line in lines:
            painter.strokePath(sides.translated(line & 1, 3 * line), pen)
        painter.setTransform(before)
