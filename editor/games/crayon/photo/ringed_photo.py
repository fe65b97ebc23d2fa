"""The photo with a ring round each milepost, in a colour for the terrain that it was read as."""

from functools import cache

from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from editor.overlay import Overlay
from engine.board.grid import NOT_LAND, Grid
from engine.photo.patches import Patches
from engine.photo.straighten import PITCH
from engine.render.photos import as_image

_COLORS = {
    ".": "#00a878",
    "m": "#f08c00",
    "a": "#d81bd8",
    "s": "#2238e0",
    "d": "#d8c800",
    "f": "#0b5d1e",
    "h": "#8a4b14",
    "p": "#6fd0ff",
    "g": "#e02424",
}
_SIDE = 26
"""Pixels. The squares round neighbouring rings do not overlap."""


@cache
def ring(letter: str) -> QImage:
    image = QImage(_SIDE, _SIDE, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    if letter not in NOT_LAND:
        width = 2 if letter == "." else 4
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(_COLORS.get(letter, "#707070")), width))
            painter.drawEllipse(QRectF(2, 2, _SIDE - 4, _SIDE - 4))
    return image


class RingedPhoto:
    def __init__(self, patches: Patches) -> None:
        self.patches, self.plain = patches, as_image(patches.picture)
        self._ringed, self._rows = self.plain.copy(), patches.grid.rows
        self._shrunk: dict[int, QImage] = {}

    def _redraw(self, grid: Grid) -> None:
        with QPainter(self._ringed) as painter:
            for index, (old, new) in enumerate(
                zip("".join(self._rows), "".join(grid.rows), strict=True)
            ):
                if old != new:
                    centre = self.patches.centres[index]
                    at = QPoint(round(centre.real + 0.5), round(centre.imag + 0.5))
                    at -= QPoint(_SIDE // 2, _SIDE // 2)
                    painter.drawImage(at, self.plain, QRect(at, ring(new).size()))
                    painter.drawImage(at, ring(new))
        self._rows, self._shrunk = grid.rows, {}

    def paint(self, overlay: Overlay, grid: Grid) -> None:
        """Over the whole board, whose own marks would hide those of the photo."""
        if grid.rows != self._rows:
            self._redraw(grid)
        times = max(1, min(8, int(overlay.pixel * PITCH / grid.size_mm)))
        if times not in self._shrunk:
            width, smoothly = (
                self._ringed.width() // times,
                Qt.TransformationMode.SmoothTransformation,
            )
            self._shrunk[times] = self._ringed.scaledToWidth(width, smoothly)
        overlay.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        area = QRectF(0, 0, *grid.extent(grid.width, grid.height))
        overlay.painter.drawImage(area, self._shrunk[times])
