"""Painting ground that is made of separate hexes."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter

from engine.board import motifs
from engine.board.contours import span
from engine.board.grid import NO_CELL, NOT_LAND, SEA, Grid
from engine.board.hexes import Point
from engine.board.shapes import Box, Pen, Polygon, Shape, grown, moved, overlap, scaled_pen, union
from engine.components.own_art import terrains_of
from engine.plugin.game import Terrain
from engine.render.brush import Brush
from engine.render.figures import box_of
from engine.render.scene import Scene
from engine.render.theme import Theme

Scenery = Callable[[bool, int], Sequence[Shape]]
Sides = tuple[bool, ...]

_LINES_FROM_PIXELS = 6
_MARKS_FROM_PIXELS = 14
_SHORES_FROM_PIXELS = 24
_STAMP_BELOW_PIXELS = 436
_STAMP_SPAN = 11.6
"""From point to point of a hex of 10, so that the largest stamp is 512 pixels wide."""
_SHORE_REACH, _RIM = 2.0, 0.14
_DRY_SHORE = ((1.5, "tiles.shadow"), (1.0, "tiles.shadow"), (0.6, "tiles.shadow"))


@lru_cache(maxsize=256)
def _picture(scenery: Scenery, flat: bool, variant: int, unit: float) -> list[tuple[Shape, Box]]:
    return [(shape, box_of(shape)) for shape in motifs.placed(scenery(flat, variant), (0, 0), unit)]


@lru_cache(maxsize=96)
def _painted(scenery: Scenery, flat: bool, variant: int, theme: Theme, side: int) -> QImage:
    image = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        painter.translate(side / 2, side / 2)
        painter.scale(side / _STAMP_SPAN, side / _STAMP_SPAN)
        shapes = (shape for shape, _ in _picture(scenery, flat, variant, 1))
        Brush(painter, theme, side / _STAMP_SPAN).draw(shapes)
    return image


@lru_cache(maxsize=48)
def _stamp(scenery: Scenery, flat: bool, variant: int, theme: Theme, side: int) -> QImage:
    """A landscape has up to 200 shapes, so it is painted at few sizes and shrunk to the others."""
    larger = _painted(scenery, flat, variant, theme, 1 << (side - 1).bit_length())
    return larger.scaled(side, side, mode=Qt.TransformationMode.SmoothTransformation)


@lru_cache(maxsize=2048)
def _shore(flat: bool, land: Sides, reach: float, color: str, unit: float) -> list[Shape]:
    return [moved(Polygon(band, color), (0, 0), unit) for band in motifs.shore(flat, land, reach)]


class TiledGround:
    """The hexes within one box of a scene. Its game draws the zones."""

    def __init__(self, brush: Brush, scene: Scene, grid: Grid, box: Box) -> None:
        self.brush, self.grid, self.box, self.unit = brush, grid, box, scene.board.unit
        self.cell_pixels = (brush.pixels_per_mm or math.inf) * grid.size_mm
        self.terrains = terrains_of(scene.board)
        self.seam = scene.game.seam or Pen("muted", 0.06)
        self.outline = tuple(map(grid.point, grid.corner_steps))
        self.spots: dict[tuple[str, int], list[Point]] = defaultdict(list)
        """By terrain, and by which of its pictures they get."""
        self.shores: dict[Sides, list[Point]] = defaultdict(list)
        self.rims: dict[Sides, list[Point]] = defaultdict(list)
        """By the sides that face land, and by those at which the board ends."""
        columns, rows = span(grid, grown(box, self.seam.width * self.unit))
        first = max(0, columns.start)
        for row in range(max(0, rows.start), min(grid.height, rows.stop)):
            for column, letter in enumerate(grid.rows[row][first : max(0, columns.stop)], first):
                if letter == NO_CELL:
                    continue
                centre = grid.centre((column, row))
                variant = (column * 7 + row * 5 + column * row % 3) % self.terrains[letter].variants
                self.spots[letter, variant].append(centre)
                if self.cell_pixels >= _SHORES_FROM_PIXELS:
                    around = [grid.terrain(cell) for cell in grid.sides((column, row))]
                    if NO_CELL in around:
                        self.rims[tuple(other == NO_CELL for other in around)].append(centre)
                    if letter == SEA:
                        self.shores[tuple(other not in NOT_LAND for other in around)].append(centre)

    def _color(self, terrain: Terrain) -> str:
        theme, color = self.brush.theme, terrain.color or "land"
        if terrain.is_water and not theme.washes:
            return "sea"
        return color if color in theme.colors else f"wash:{color}"

    def paint_terrain(self) -> None:
        for (letter, _), spots in sorted(self.spots.items()):
            self._each([Polygon(self.outline, self._color(self.terrains[letter]))], spots)
        for reach, color in self._bands() if self.shores else ():
            for land, spots in self.shores.items():
                self._each(_shore(self.grid.flat, land, reach, color, self.unit), spots)
        if self.cell_pixels >= _LINES_FROM_PIXELS:
            for (letter, _), spots in sorted(self.spots.items(), key=lambda of: of[0][0] != SEA):
                pen = Pen("tiles.sea_line", 0.05) if letter == SEA else self.seam
                self._each([Polygon(self.outline, pen=scaled_pen(pen, self.unit))], spots)
        for ends, spots in self.rims.items():
            self._each(_shore(self.grid.flat, ends, _RIM, "tiles.rim", self.unit), spots)

    def _bands(self) -> list[tuple[float, str]]:
        """The theme's own go only with its own sea."""
        theme, sea, beach = self.brush.theme, self.terrains[SEA], self.seam.width / 2
        if not theme.washes:
            water = [(beach + _SHORE_REACH * 0.7, "shallows"), (beach + 0.06, "coast")]
            return water if sea.is_water else [(beach + 0.06, "muted")]
        if sea.color != "sea":
            return [*_DRY_SHORE, (beach + 0.06, "muted")]
        scale = _SHORE_REACH / theme.bands[0][0]
        return [
            *((beach + mm * scale, color) for mm, color in theme.bands),
            (beach + 0.06, "coast"),
        ]

    def _each(self, shapes: Sequence[Shape], spots: list[Point]) -> None:
        """On pixels, one large path is slower to fill than many small ones."""
        if not self.brush.pixels_per_mm:
            self.brush.draw_at(shapes, spots)
            return
        painter = self.brush.painter
        before = painter.transform()
        for spot in spots:
            painter.translate(*spot)
            self.brush.draw(shapes)
            painter.setTransform(before)

    def paint_marks(self) -> None:
        if self.cell_pixels < _MARKS_FROM_PIXELS:
            return
        for (letter, variant), spots in sorted(self.spots.items()):
            terrain = self.terrains[letter]
            if letter == SEA and not terrain.is_water:
                terrain = self.terrains.get(".", terrain)
            if not terrain.scenery:
                self._each([moved(shape, (0, 0), self.unit) for shape in terrain.mark], spots)
            elif self.cell_pixels < _STAMP_BELOW_PIXELS:
                self._stamp_at(terrain.scenery, variant, spots)
            else:
                self._draw_at(terrain.scenery, variant, spots)

    def _draw_at(self, scenery: Scenery, variant: int, spots: list[Point]) -> None:
        """Only the shapes that reach into the box from one of the spots."""
        left, top, right, bottom = grown(self.box, 0.1 * self.unit)
        seen = union([(left - x, top - y, right - x, bottom - y) for x, y in spots])
        picture = _picture(scenery, self.grid.flat, variant, self.unit)
        self._each([shape for shape, box in picture if overlap(box, seen)], spots)

    def _stamp_at(self, scenery: Scenery, variant: int, spots: list[Point]) -> None:
        painter = self.brush.painter
        before = painter.transform()
        if before.isRotating() or before.m11() < 0:  # a loose hex, turned on its sheet
            self._draw_at(scenery, variant, spots)
            return
        side = round(before.m11() * self.unit * _STAMP_SPAN)
        image = _stamp(scenery, self.grid.flat, variant, self.brush.theme, side)
        painter.resetTransform()
        for x, y in spots:
            left, top = x * before.m11() + before.dx(), y * before.m22() + before.dy()
            painter.drawImage(round(left - side / 2 + 1e-3), round(top - side / 2 + 1e-3), image)
        painter.setTransform(before)
