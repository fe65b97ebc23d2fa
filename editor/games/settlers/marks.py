"""Over the board: each corner's yield, and which hexes are locked."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from editor.overlay import Overlay
from engine.board.grid import Grid
from engine.board.hexes import Cell, Node, Point
from widgets.appearance import icon

_HEAT = ("#fff8dc", "#fde28a", "#fbb94f", "#f2803a", "#c92f2f", "#7d1248")
_HOTTEST = (3, 6, 8, 10, 12)
"""The most pips of each colour but the last."""
_LEGIBLE_PX = 12


@lru_cache(maxsize=128)
def _disc(pips: int | None, side: int) -> QImage:
    """With a yield, or else a padlock."""
    level = sum((pips or 0) > most for most in _HOTTEST)
    image = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor("#4a3a28"), side / 24))
        painter.setBrush(QColor(_HEAT[level] if pips else "#2b2f36"))
        painter.drawEllipse(QRectF(image.rect()).adjusted(1, 1, -1, -1))
        if pips is None:
            rim = side // 5
            icon("lock", "#ffffff").paint(painter, image.rect().adjusted(rim, rim, -rim, -rim))
        elif side >= _LEGIBLE_PX:
            font = painter.font()
            font.setPixelSize(round(side * 0.62))
            font.setBold(True)
            painter.setFont(font)
            painter.setPen(QColor("white" if level > 3 else "black"))
            painter.drawText(image.rect(), Qt.AlignmentFlag.AlignCenter, str(pips))
    return image


def _stamp(overlay: Overlay, grid: Grid, discs: Iterable[tuple[Point, int | None]]) -> None:
    painter, to_screen = overlay.painter, overlay.painter.transform()
    side = max(4, min(34, round(0.3 * grid.size_mm / overlay.pixel)))
    pixels, box = round(side * painter.device().devicePixelRatioF()), QRectF(0, 0, side, side)
    painter.resetTransform()
    for point, pips in discs:
        box.moveCenter(to_screen.map(QPointF(*point)))
        painter.drawImage(box, _disc(pips, pixels))
    painter.setTransform(to_screen)


def paint_yields(overlay: Overlay, grid: Grid, yields: Mapping[Node, int]) -> None:
    _stamp(overlay, grid, ((grid.point(node), pips) for node, pips in yields.items()))


def paint_locks(overlay: Overlay, grid: Grid, cells: Iterable[Cell]) -> None:
    below = 0.3 * grid.size_mm
    _stamp(overlay, grid, (((x, y + below), None) for x, y in map(grid.centre, cells)))
