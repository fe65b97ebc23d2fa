"""Painting sea, shores and land, from a grid, from the Earth, or from both.

With both, the land is the Earth's, and also all that lies between neighbouring cells of land: no
mark stands in water, and no water seems to cross a line that costs nothing.
"""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import (
    QBrush,
    QPagedPaintDevice,
    QPaintEngine,
    QPainter,
    QPainterPath,
    QTransform,
)

from engine.board.grid import NOT_LAND, SEA
from engine.board.shapes import Box, Pen, grown
from engine.geo.table import has_coasts
from engine.render.brush import Brush, rect
from engine.render.courses import ON_LAND_DEPTH
from engine.render.ground_outlines import Patch
from engine.render.land_picture import LandPicture
from engine.render.scene import Scene

if TYPE_CHECKING:
    from engine.render.scenery import Scenery
    from engine.render.traced import Traced

_SMOOTH = QPainter.RenderHint.Antialiasing
_BANDS_FROM_PIXELS, _THINNEST_BAND_PIXELS = 15, 0.4
_PAPER_PIXELS_PER_MM, _SVG_PIXELS_PER_MM, _MOST_PIXELS = 3.6, 3.0, 12e6
"""Of the land's picture. On paper that is as fine as the hills are drawn."""
_PAPER_LINE_PIXELS_PER_MM = 7.2
"""Outlines on paper get the detail that they would on a screen this fine."""
_MOUTHS_FROM_PIXELS = 12
_RIVER = Pen("water", 0.35)


def _on_paper(painter: QPainter) -> float:
    """The size at which the board is printed, which is small on an overview."""
    view, device = painter.transform(), painter.device()
    if not isinstance(device, QPagedPaintDevice):
        return 1.0
    return math.hypot(view.m11(), view.m12()) * 25.4 / device.logicalDpiX()


class Landscape:
    """Of one patch of a grid, or with no patch of a board that has none."""

    def __init__(self, brush: Brush, scene: Scene, box: Box, patch: Patch | None) -> None:
        self.brush, self.painter, self.theme = brush, brush.painter, brush.theme
        self.scene, self.box, self.patch, self.unit = scene, box, patch, scene.board.unit
        self._pixels = brush.pixels_per_mm or _on_paper(self.painter) * _PAPER_LINE_PIXELS_PER_MM
        self.cell_pixels = self._pixels * 10 * self.unit
        self._around = grown(box, self.unit + 2 / (brush.pixels_per_mm or 2))
        self._is_raster = self.painter.paintEngine().type() == QPaintEngine.Type.Raster
        self._scenery: Scenery | None = None
        if has_coasts(scene.board):
            from engine.render.scenery import scenery_of  # numpy and shapely

            self._scenery = scenery_of(scene.board)

    def _smooth(self, wanted: bool) -> None:
        """Smoothing is most of the cost of a large fill, and is lost between near colours."""
        self.painter.setRenderHint(_SMOOTH, wanted or self.brush.pixels_per_mm is None)

    def _stroke(self, stretches: Iterable[QPainterPath], pen: Pen) -> None:
        for path in stretches:
            self.brush.stroke(path, pen)

    def _trace(self, traced: Traced, pen: Pen) -> None:
        self._stroke(traced.stretches((self.brush.pixels_per_mm or 0) * pen.width >= 1.5), pen)

    def paint(self, hidden: frozenset[str]) -> None:
        patch, scenery = self.patch, self._scenery
        may_be_water = NOT_LAND if scenery else SEA
        if patch and patch.window.letters.isdisjoint(may_be_water):
            self._paint_land(None, "zones" not in hidden)
        else:
            self._paint_sea_and_land(hidden)
        if scenery and not self.scene.board.zones:
            width = 0.3 * self.unit if patch else 0.7 if scenery.is_near else 0.22
            self._smooth(True)
            for lines, pen in ((scenery.rivers, _RIVER), (scenery.borders, Pen("frontier", width))):
                self._trace(lines.within(self._around, self._pixels), pen)

    def _paint_sea_and_land(self, hidden: frozenset[str]) -> None:
        patch, scenery = self.patch, self._scenery
        shore = patch.shore(beside_earth=scenery is not None) if patch else None
        self._paint_sea()
        land = QPainterPath()
        land.setFillRule(Qt.FillRule.WindingFill)
        # The land hides the inner half of the line, and all of it where two outlines overlap.
        coast = Pen("coast", self.theme.coast_mm * (2 * self.unit if patch else 1.2))
        self._smooth(True)
        if shore:
            detail = self.cell_pixels / 2 if scenery else self.cell_pixels  # little of it shows
            land.addPath(shore.area(detail))
            self._stroke(shore.stretches(rect(self._around), detail), coast)
        if scenery:
            flooded = []
            if patch:
                flooded = patch.flooded(scenery.dry_cells(patch.window.grid), self.cell_pixels)
            true = scenery.land.within(self._around, self._pixels, flooded)
            land.addPath(true.area())
            self._trace(true, coast)
        if not land.isEmpty():
            self.painter.save()
            if not self._is_raster:  # on pixels a clip would have a ragged edge
                self.brush.clip(land)
            self._paint_land(land, "zones" not in hidden)
            if "edges" not in hidden and patch and self.cell_pixels >= _MOUTHS_FROM_PIXELS:
                self._paint_mouths(land)
            self.painter.restore()

    def _paint_mouths(self, land: QPainterPath) -> None:
        """They run on as far as the land does."""
        if mouths := [p for p in self.scene.figures_in(self.box) if p.depth == ON_LAND_DEPTH]:
            if self._is_raster:
                self.brush.clip(land)
            self._smooth(True)
            self.brush.draw(shape for part in mouths for shape in part.shapes)

    def _paint_sea(self) -> None:
        theme, patch, scenery = self.theme, self.patch, self._scenery
        own = self.scene.game.terrains_of(self.scene.board).get(SEA)
        sea = own.color if own and theme.washes else "sea"
        self._smooth(False)
        self.painter.fillRect(rect(self._around), theme.color(sea))
        if sea != "sea":
            return
        shore = patch.shore(beside_earth=scenery is not None) if patch else None
        if self.cell_pixels < _BANDS_FROM_PIXELS or (patch and SEA not in patch.window.letters):
            shore = None
        inner = [reach for reach, _ in theme.bands[1:]] + [0]
        true = scenery.bands(theme) if scenery else []
        for number, (reach, color) in enumerate(theme.bands):
            pixels = (reach - inner[number]) * self.cell_pixels / 10
            if pixels < _THINNEST_BAND_PIXELS:
                continue
            self._smooth(theme.has_ripples)
            if shore:
                self.brush.fill(shore.band(reach * self.unit, self.cell_pixels), theme.color(color))
            if true:
                band = true[number].within(self._around, self._pixels)
                self.brush.fill(band.area(), theme.color(color))

    def _paint_land(self, land: QPainterPath | None, with_zones: bool) -> None:
        """With no outline, all of the box."""
        painter, theme = self.painter, self.theme
        if not theme.washes:
            whole = QPainterPath()
            whole.addRect(rect(self._around))
            self.brush.fill(land or whole, theme.color("land"))
            return
        view, box = painter.transform(), self.box
        if land and self.brush.pixels_per_mm is None:
            shown = land.controlPointRect() & rect(box)
            box = shown.left(), shown.top(), shown.right(), shown.bottom()
        scale = math.hypot(view.m11(), view.m12())
        shift = QPointF(view.dx(), view.dy()) if self._is_raster else QPointF()
        if not self._is_raster:
            is_paged = isinstance(painter.device(), QPagedPaintDevice)
            scale = _on_paper(painter) * _PAPER_PIXELS_PER_MM if is_paged else _SVG_PIXELS_PER_MM
            area = (box[2] - box[0]) * (box[3] - box[1])
            scale = min(scale, math.sqrt(_MOST_PIXELS / max(area, 1)))
        window = self.patch.window if self.patch else None
        relief = self._scenery.relief if self._scenery else None
        image, extent = LandPicture(self.scene, theme, window, relief).of(
            box, scale, shift, with_zones
        )
        self._smooth(land is not None)
        if land and self._is_raster:
            texture = QBrush(image)
            texture.setTransform(QTransform(1 / scale, 0, 0, 1 / scale, extent.x(), extent.y()))
            painter.fillPath(land, texture)
        else:
            painter.drawImage(extent, image)
