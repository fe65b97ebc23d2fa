"""The land as a picture: soft tints, under the grain of hills wherever the ground is rough.

Every pixel depends only on the cells near it, so parts painted separately meet without a seam.
"""

from __future__ import annotations

import math
import random
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from itertools import product
from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QTransform

from engine.board.contours import Mask, TerrainWindow
from engine.board.grid import NO_CELL, NOT_LAND, SEA
from engine.board.shapes import Box
from engine.core import folders
from engine.render.scene import Scene
from engine.render.theme import Theme

if TYPE_CHECKING:
    from engine.render.relief import Relief

_CLEAR = QImage.Format.Format_ARGB32_Premultiplied
_SOFT_UNITS = 2.0
"""The size of a pixel of the tints, before they are enlarged."""
_HILLS_UNITS, _MEADOW_UNITS = 290, 33
_FLATTEST = 0.16
"""The roughness of a plain."""
_ZONE_STRENGTH = 0.15


@cache
def _hills(theme: Theme) -> QImage:
    grey = QImage(str(folders.bundled("resources") / "hills.png"))
    grey.reinterpretAsFormat(QImage.Format.Format_Indexed8)
    shadows = [_faded(theme, "shade", 0.55 * theme.relief * n / 128) for n in range(128, 0, -1)]
    lights = [_faded(theme, "lit", 1.0 * theme.relief * n / 128) for n in range(128)]
    grey.setColorTable([color.rgba() for color in shadows + lights])
    return grey.convertToFormat(_CLEAR)


@lru_cache(maxsize=12)
def _hills_halved(theme: Theme, times: int) -> QImage:
    if not times:
        return _hills(theme)
    larger = _hills_halved(theme, times - 1)
    return larger.scaledToWidth(larger.width() // 2, Qt.TransformationMode.SmoothTransformation)


@cache
def _meadows(theme: Theme) -> QImage:
    chance, image = random.Random(1), QImage(32, 32, _CLEAR)
    for x, y in product(range(32), repeat=2):
        image.setPixelColor(
            x, y, _faded(theme, "cover.woodland", 0.75 * theme.cover * chance.random())
        )
    return image


@lru_cache(maxsize=512)
def _faded(theme: Theme, name: str, share: float) -> QColor:
    color = QColor(theme.color(name))
    color.setAlphaF(min(1.0, color.alphaF() * share))
    return color


class _Canvas:
    """A picture of a box, whose pixels lie on a lattice that all such pictures share."""

    def __init__(self, box: Box, scale: float, shift: QPointF, paper: QColor | None = None) -> None:
        x, y = shift.x(), shift.y()
        left, top = math.floor(box[0] * scale + x) - 1, math.floor(box[1] * scale + y) - 1
        width = math.ceil(box[2] * scale + x) + 1 - left
        height = math.ceil(box[3] * scale + y) + 1 - top
        self.extent = QRectF((left - x) / scale, (top - y) / scale, width / scale, height / scale)
        self._to_pixels = QTransform(scale, 0, 0, scale, x - left, y - top)
        self.image = QImage(width, height, QImage.Format.Format_RGB32 if paper else _CLEAR)
        self.image.fill(paper or Qt.GlobalColor.transparent)

    def painter(self) -> QPainter:
        painter = QPainter(self.image)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.setTransform(self._to_pixels)
        return painter


def _paint_cells(
    painter: QPainter, window: TerrainWindow, lines: Sequence[str], colors: Mapping[str, QColor]
) -> None:
    """Two pixels a cell, which the painter enlarges into a soft wash."""
    if window.letters.isdisjoint(colors) and "1" not in colors:
        return
    numbers = dict.fromkeys(map(ord, window.letters | {"0", "1"}), 0)
    numbers |= {ord(letter): 1 + n % 255 for n, letter in enumerate(colors)}
    cells, width = "".join(lines).translate(numbers).encode("latin-1"), 2 * len(window.steps)
    pixels = bytearray(2 * len(cells))
    pixels[::2] = pixels[1::2] = cells
    data = b"".join(
        b"\0" * (number & 1) + pixels[start : start + width - (number & 1)]
        for number, start in zip(window.lines, range(0, len(pixels), width), strict=True)
    )
    image = QImage(data, width, len(lines), width, QImage.Format.Format_Indexed8)
    image.setColorTable([0, *(color.rgba() for color in colors.values())][:256])
    dx, dy = window.grid.pitch
    painter.save()
    painter.setTransform(
        QTransform(0, dy, 3 * dx, 0, 0, 0)
        if window.grid.flat
        else QTransform.fromScale(dx, 3 * dy),
        combine=True,
    )
    corner = QPointF(2 * window.steps.start, window.lines.start + 1 / 6)
    painter.drawImage(corner, image.convertToFormat(_CLEAR))
    painter.restore()


class LandPicture:
    def __init__(
        self, scene: Scene, theme: Theme, window: TerrainWindow | None, relief: Relief | None
    ) -> None:
        self._scene, self._theme, self._window, self._relief = scene, theme, window, relief
        self._terrains = scene.game.terrains_of(scene.board).values()

    def _paint_mask(self, painter: QPainter, mask: Mask, color: QColor) -> None:
        if (window := self._window) and any(mask):
            lines = [f"{bits:0{len(window.steps)}b}"[::-1] for bits in mask]
            _paint_cells(painter, window, lines, {"1": color})

    def _by_roughness(self, color: str, strength: float) -> dict[str, QColor]:
        rough = (terrain for terrain in self._terrains if terrain.roughness)
        return {t.letter: _faded(self._theme, color, strength * t.roughness) for t in rough}

    def _paint_meadows(self, painter: QPainter) -> None:
        """Invented land is greener here and there."""
        meadows = QBrush(_meadows(self._theme))
        step = _MEADOW_UNITS * self._scene.board.unit
        meadows.setTransform(QTransform.fromScale(step, step))
        painter.fillRect(
            painter.transform().inverted()[0].mapRect(QRectF(painter.window())), meadows
        )

    def _paint_tints(self, painter: QPainter, window: TerrainWindow, with_zones: bool) -> None:
        theme, unit = self._theme, self._scene.board.unit
        if not self._relief:
            self._paint_meadows(painter)
        for color, shift in () if self._relief else (("shade", 3.5), ("lit", -3.5)):
            painter.translate(shift * unit, shift * unit)
            strength = theme.relief * (0.3 if shift > 0 else 0.7)
            _paint_cells(painter, window, window.text, self._by_roughness(color, strength))
            painter.translate(-shift * unit, -shift * unit)
        own = (t for t in self._terrains if t.color and t.letter not in NOT_LAND)
        strength = 0.4 if self._relief else 0.8
        tints = {t.letter: _faded(theme, t.color, strength) for t in own}
        _paint_cells(painter, window, window.text, tints)
        land, sea = window.mask(window.letters - set(NOT_LAND)), window.mask(SEA)
        for index, zone in enumerate(self._scene.board.zones if with_zones else ()):
            if window.meets(cells := self._scene.zone_bits[zone.id]):
                inside = [a & b for a, b in zip(window.mask_of(cells), land, strict=True)]
                tint = _faded(theme, theme.zone(index), _ZONE_STRENGTH)
                self._paint_mask(painter, window.spread(inside, sea), tint)
        if NO_CELL in window.letters:
            ours = window.spread(land, sea)
            near = window.spread(window.mask(NO_CELL), sea)
            beyond = [a & ~b for a, b in zip(near, ours, strict=True)]
            self._paint_mask(painter, beyond, theme.color("beyond"))

    def _soft(self, box: Box, scale: float, with_zones: bool) -> tuple[_Canvas, _Canvas]:
        """The tints, and how rough the ground is."""
        theme, window, relief = self._theme, self._window, self._relief
        scale = min(scale, 1 / (_SOFT_UNITS * self._scene.board.unit))
        tints = _Canvas(box, scale, QPointF(), theme.color("land"))
        rough = _Canvas(box, scale, QPointF())
        with tints.painter() as painter:
            if relief:
                painter.drawImage(relief.extent, relief.colors(theme))
            if window:
                self._paint_tints(painter, window, with_zones)
        with rough.painter() as painter:
            painter.fillRect(rough.extent, _faded(theme, "ink", _FLATTEST))
            if relief:
                painter.setOpacity(0.5 if window else 0.85)
                painter.drawImage(relief.extent, relief.roughness)
                painter.setOpacity(1)
            if window:
                strength = 0.7 if relief else 1
                _paint_cells(painter, window, window.text, self._by_roughness("ink", strength))
        return tints, rough

    def of(self, box: Box, scale: float, shift: QPointF, with_zones: bool) -> tuple[QImage, QRectF]:
        """At `scale` pixels to the millimetre, with the board's corner `shift` pixels along."""
        tints, rough = self._soft(box, scale, with_zones)
        side = _HILLS_UNITS * self._scene.board.unit
        halvings = math.log2(_hills(self._theme).width() / (side * scale))
        hills = QBrush(_hills_halved(self._theme, min(6, max(0, round(halvings)))))
        hills.setTransform(QTransform.fromScale(*[side / hills.textureImage().width()] * 2))
        grain, whole = _Canvas(box, scale, shift), _Canvas(box, scale, shift, QColor("white"))
        with grain.painter() as painter:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
            painter.drawImage(rough.extent, rough.image)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
            painter.fillRect(grain.extent, hills)
        with whole.painter() as painter:
            painter.drawImage(tints.extent, tints.image)
            painter.resetTransform()
            painter.drawImage(0, 0, grain.image)
        return whole.image, whole.extent
