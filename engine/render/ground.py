"""Painting sea, land, tints, zones and the mark on each cell."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import compress

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen, QTransform

from engine.board.contours import Loop, Mask, Window, span
from engine.board.grid import NO_CELL, NOT_LAND, SEA, Grid
from engine.board.hexes import Point
from engine.board.shapes import Box, Circle, Pen, Shape, grown, moved, union
from engine.games.plugin import Terrain
from engine.render.brush import Brush, rect
from engine.render.figures import box_of
from engine.render.scene import Scene
from engine.render.theme import ZONE_TINTS, Theme

Loops = list[Loop]

_SMOOTH = QPainter.RenderHint.Antialiasing
_PHASES = 4
"""Marks on pixels are stamped from small images, made at this many offsets within a pixel."""
_STAMP_BELOW_PIXELS = 120
_COARSE_BELOW_PIXELS = 15
_SHELF_FROM_PIXELS = 28
_EDGES_IN_A_STROKE = 10
_MARKS_FROM_PIXELS = 4
_TINT_STAMPS_BELOW_PIXELS = 21
_SHORE_HIDES_STEPS_PIXELS = 45


def _closed(loops: Iterable[Sequence[Point]], coarse: bool) -> QPainterPath:
    path = QPainterPath()
    line_to, quad_to = path.lineTo, path.quadTo
    for points in loops:
        x, y = points[-1]
        if coarse:
            path.moveTo(x, y)
            for x, y in points:
                line_to(x, y)
            continue
        before_x, before_y = points[-2]
        path.moveTo((before_x + x) / 2, (before_y + y) / 2)
        for next_x, next_y in points:
            quad_to(x, y, (x + next_x) / 2, (y + next_y) / 2)
            x, y = next_x, next_y
    return path


def _filled(loops: Loops, coarse: bool) -> QPainterPath:
    return _closed([loop.points for loop in loops], coarse)


def _widened(loops: Loops, by: float, coarse: bool) -> QPainterPath:
    """The outlines pushed outward. Filling this is many times quicker than a wide stroke."""
    hypot = math.hypot
    pushed = [
        [
            (x + (y2 - y1) * (share := by / hypot(x2 - x1, y2 - y1)), y - (x2 - x1) * share)
            for (x1, y1), (x, y), (x2, y2) in zip(
                points[-1:] + points, points, points[1:] + points[:1], strict=False
            )
        ]
        for points, _ in loops
    ]
    path = _closed(pushed, coarse)
    path.setFillRule(Qt.FillRule.WindingFill)
    return path


def _stretches(loops: Loops, near: Box, dashed: bool) -> Iterator[QPainterPath]:
    """The parts of the outlines that face what was asked for, in pieces short enough to be quick.

    Dashed, each edge has one dash, so that both neighbours of a border draw the very same line.
    """
    left, top, right, bottom = near
    for points, faces in loops:
        path, count, last = None, 0, -1
        for index in compress(range(len(points)), faces):
            x, y = points[index]
            if not (left < x < right and top < y < bottom):
                continue
            (x1, y1), (x2, y2) = points[index - 1], points[index + 1 - len(points)]
            if path is None or index != last + 1 or count == _EDGES_IN_A_STROKE:
                if path is not None:
                    yield path
                path, count = QPainterPath(), 0
            if dashed:
                path.moveTo(0.62 * x + 0.35 * x1 + 0.03 * x2, 0.62 * y + 0.35 * y1 + 0.03 * y2)
                bend = 0.83 * x + 0.085 * (x1 + x2), 0.83 * y + 0.085 * (y1 + y2)
                path.quadTo(
                    *bend, 0.62 * x + 0.35 * x2 + 0.03 * x1, 0.62 * y + 0.35 * y2 + 0.03 * y1
                )
            else:
                if not count:
                    path.moveTo((x1 + x) / 2, (y1 + y) / 2)
                path.quadTo(x, y, (x + x2) / 2, (y + y2) / 2)
            count, last = count + 1, index
        if path is not None:
            yield path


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

    def __init__(self, brush: Brush, scene: Scene, grid: Grid, box: Box) -> None:
        self.brush, self.painter, self.theme = brush, brush.painter, brush.theme
        self.scene, self.grid, self.box = scene, grid, box
        self.unit = scene.board.unit
        self.cell_pixels = (brush.pixels_per_mm or math.inf) * grid.size_mm
        self.coarse = self.cell_pixels < _COARSE_BELOW_PIXELS
        self.terrains = scene.game.terrains_of(scene.board)
        self.window = window = Window(grid, box)
        self.void = window.mask(NO_CELL) if NO_CELL in window.letters else None
        self.land = self._into_void(window.mask(window.letters - set(NOT_LAND)))
        letters = sorted(window.letters - {NO_CELL})
        self._marks = {
            t: visible_mark(self.terrains[t], self.theme) for t in letters if self.terrains[t].mark
        }

    def _into_void(self, mask: Mask) -> Mask:
        """Ground runs on under the board's edge, so that no shore is drawn there."""
        return self.window.spread(mask, self.void) if self.void else mask

    def _stroke(self, loops: Loops, color: str, width: float, dashed: bool = False) -> None:
        pen = Pen(color, width * self.unit)
        for path in _stretches(loops, grown(self.box, 0.4 * self.grid.size_mm), dashed):
            self.brush.stroke(path, pen)

    def _smooth(self, wanted: bool) -> None:
        """Smoothing is most of the cost of a large fill, and is lost between near colours."""
        wanted = wanted or self.brush.pixels_per_mm is None
        self.painter.setRenderHint(_SMOOTH, wanted)

    def paint_terrain(self, with_marks: bool) -> None:
        """`with_marks` lets small hexes take their tint from their stamp, which is far quicker."""
        window, theme, area = self.window, self.theme, rect(grown(self.box, 1))
        sea = self.terrains[SEA].color if SEA in self.terrains and theme.washes else "sea"
        shore: Loops = []
        self._smooth(False)
        self.painter.fillRect(area, theme.color(sea if SEA in window.letters else "land"))
        if SEA in window.letters and any(self.land):
            shore = window.outlines(self.land, facing=window.mask(NOT_LAND))
            land = _filled(shore, self.coarse)
            outward = -self.unit if self.grid.flat else self.unit
            if sea == "sea" and not self.coarse:
                angular = self.cell_pixels < _SHORE_HIDES_STEPS_PIXELS
                if theme.washes and self.cell_pixels >= _SHELF_FROM_PIXELS:
                    shelf = _widened(shore, 3.7 * outward, angular)
                    self.brush.fill(shelf, theme.color("shelf"))
                shallows = _widened(shore, 1.9 * outward, angular)
                self.brush.fill(shallows, theme.color("shallows"))
            self._smooth(self.cell_pixels < _SHORE_HIDES_STEPS_PIXELS)
            self.brush.fill(land, theme.color("land"))
        self._smooth(self.cell_pixels >= _STAMP_BELOW_PIXELS)
        tints = {
            t: self.terrains[t].color
            for t in sorted(window.letters - set(NOT_LAND))
            if theme.washes
        }
        if with_marks and _MARKS_FROM_PIXELS <= self.cell_pixels < _TINT_STAMPS_BELOW_PIXELS:
            discs = {t: (Circle((0, 0), 5.8, color),) for t, color in tints.items() if color}
            self._stamp({t: discs.get(t, ()) + self._marks.get(t, ()) for t in discs | self._marks})
            self._marks = {}
        else:
            for letter, color in tints.items():
                if color:
                    loops = window.outlines(self._into_void(window.mask(letter)))
                    self.brush.fill(
                        _filled(loops, self.cell_pixels < _SHELF_FROM_PIXELS), theme.color(color)
                    )
        self._smooth(True)
        if shore and self.coarse:
            self.brush.stroke(land, Pen("coast", 0.3 * self.unit))
        else:
            self._stroke(shore, "coast", 0.3)

    def paint_zones(self) -> None:
        window, borders = self.window, Loops()
        self._smooth(False)
        for index, zone in enumerate(self.scene.board.zones):
            cells = self.scene.zone_bits[zone.id]
            if not window.meets(cells):
                continue
            mask = [
                bits & land for bits, land in zip(window.mask_of(cells), self.land, strict=True)
            ]
            loops = window.outlines(self._into_void(mask), facing=self.land)
            if self.theme.washes:
                tint = QColor(self.theme.color(ZONE_TINTS[index % len(ZONE_TINTS)]))
                tint.setAlphaF(0.14)
                self.brush.fill(_filled(loops, self.cell_pixels < _SHELF_FROM_PIXELS), tint)
            borders += loops
        self._smooth(True)
        self._stroke(borders, "border", 0.45, dashed=True)

    def paint_void(self) -> None:
        if self.void:
            loops = self.window.outlines(self.void, facing=[~bits for bits in self.void])
            self.brush.fill(_filled(loops, coarse=False), self.theme.color("page"))
            self._stroke(loops, "muted", 0.2)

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
        window, painter, before = self.window, self.painter, self.painter.transform()
        # Three sides of every hex in one line of cells, then that line again and again.
        sides = QPainterPath()
        for step in window.steps[1:-1]:
            sides.moveTo(2 * step, 3)
            for x, y in ((0, 1), (1, 0), (2, 1)):
                sides.lineTo(2 * step + x, y)
        dx, dy = self.grid.pitch
        lattice = QTransform(0, dy, dx, 0, 0, 0) if self.grid.flat else QTransform.fromScale(dx, dy)
        painter.setTransform(lattice, combine=True)
        for line in window.lines[1:-1]:
            painter.strokePath(sides.translated(line & 1, 3 * line), pen)
        painter.setTransform(before)
