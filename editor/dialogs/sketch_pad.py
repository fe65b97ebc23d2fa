"""A small sheet to daub land and mountains on."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from engine.board.geometry import cells_inside
from engine.board.grid import NO_CELL, SEA, Grid
from engine.board.hexes import Point
from engine.board.shapes import between
from engine.generate.invented.recipe import Sketch

LAND, MOUNTAIN = ".", "m"
_BLANK = Grid("pointy", 10.0, (SEA * 72,) * 60)
_COLORS = {SEA: "#9cc4da", NO_CELL: "#ffffff", MOUNTAIN: "#8d6e4a", "a": "#6b5a4c"}
_LAND_COLOR, _INK = "#f1e8c8", "#1d4660"
_BRUSHES = {LAND: 0.07, MOUNTAIN: 0.017, SEA: 0.04}
"""The radius of each, as a share of the sketch's width."""


class SketchPad(QWidget):
    edited = Signal()

    def __init__(self, sketch: Sketch | None) -> None:
        super().__init__()
        self.brush = LAND
        self._sketch = sketch or Sketch(_BLANK)
        self._stroke: list[Point] = []
        self.setMinimumSize(240, 150)
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setAccessibleName(self.tr("Sketch"))

    @property
    def sketch(self) -> Sketch | None:
        """None while it has no land."""
        has_land = any(row.strip(SEA + NO_CELL) for row in self._sketch.grid.rows)
        return self._sketch if has_land else None

    def clear(self) -> None:
        self._sketch = Sketch(_BLANK)
        self.update()
        self.edited.emit()

    def _sheet(self) -> tuple[QRectF, float]:
        """Where the sketch is shown, and its pixels to the millimetre."""
        grid = self._sketch.grid
        width, height = grid.extent(grid.width, grid.height)
        scale = min(self.width() / width, self.height() / height)
        sheet = QRectF(0, 0, width * scale, height * scale)
        sheet.moveCenter(QRectF(self.rect()).center())
        return sheet, scale

    def _daub(self, position: QPointF) -> None:
        grid, (sheet, scale) = self._sketch.grid, self._sheet()
        here = (position.x() - sheet.left()) / scale, (position.y() - sheet.top()) / scale
        start = self._stroke[-1] if self._stroke else here
        self._stroke.append(here)
        radius = round(_BRUSHES[self.brush] * grid.width)
        steps = 1 + int(math.dist(start, here) / grid.size_mm / max(0.5, radius / 2))
        way = {grid.cell_at(between(start, here, step / steps)) for step in range(steps + 1)}
        cells = {cell for centre in way for cell in grid.within(radius, centre)}
        self._sketch = Sketch(grid.painted(cells, self.brush), self._sketch.game)
        self.update()

    def _fill_loop(self) -> None:
        """Whoever draws a coast all round means an island, and not a ring."""
        grid, stroke = self._sketch.grid, self._stroke
        brush_width = 2 * _BRUSHES[LAND] * grid.width * grid.size_mm
        if self.brush == LAND and math.dist(stroke[0], stroke[-1]) < brush_width:
            wet = (cell for cell in cells_inside(grid, stroke) if grid.terrain(cell) == SEA)
            self._sketch = Sketch(grid.painted(wet, LAND), self._sketch.game)
            self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._daub(event.position())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._stroke:
            self._daub(event.position())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._stroke and event.button() == Qt.MouseButton.LeftButton:
            self._fill_loop()
            self._stroke = []
            self.edited.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        grid, (sheet, _) = self._sketch.grid, self._sheet()
        letters = "".join(grid.rows).encode("ascii", "replace")
        image = QImage(letters, grid.width, grid.height, grid.width, QImage.Format.Format_Indexed8)
        image.setColorTable([QColor(_COLORS.get(chr(n), _LAND_COLOR)).rgb() for n in range(128)])
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(sheet, image)
            if not self.sketch:
                painter.setPen(QColor(_INK))
                hint = self.tr("Draw land and mountains here,\nor leave it all to chance.")
                painter.drawText(sheet, Qt.AlignmentFlag.AlignCenter, hint)
