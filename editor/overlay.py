"""Marks over the board that are no part of it: outlines, handles, guide lines."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen

from engine.board.hexes import Cell, Hexes, Node, Point
from engine.board.shapes import Box
from engine.render.brush import polygon, rect

ACCENT = "#0b74c4"
_MITRE = Qt.PenJoinStyle.MiterJoin


def outline_of(hexes: Hexes, cells: Iterable[Cell]) -> QPainterPath:
    """The exact rim of a set of cells."""
    nodes, steps = set(map(hexes.node, cells)), hexes.corner_steps
    following: dict[Node, Node] = {}
    for (x1, y1), (x2, y2) in zip(steps, [*steps[1:], steps[0]], strict=True):
        dx, dy = x1 + x2, y1 + y2
        following |= {
            (x + x1, y + y1): (x + x2, y + y2) for x, y in nodes if (x + dx, y + dy) not in nodes
        }
    path = QPainterPath()
    while following:
        node = next(iter(following))
        path.moveTo(*hexes.point(node))
        while node in following:
            node = following.pop(node)
            path.lineTo(*hexes.point(node))
    return path


@lru_cache(maxsize=4)
def _disc(layout: str, size_mm: float, radius: int) -> QPainterPath:
    hexes = Hexes(layout, size_mm)
    return outline_of(hexes, hexes.within(radius, (0, 0))).translated(
        -QPointF(*hexes.centre((0, 0)))
    )


def disc_outline(hexes: Hexes, centre: Cell, radius: int) -> QPainterPath:
    return _disc(hexes.layout, hexes.size_mm, radius).translated(*hexes.centre(centre))


@lru_cache(maxsize=8)
def _ring(color: str, radius: int, ratio: float) -> QImage:
    side = round(2 * (radius + 2) * ratio)
    image = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(ratio)
    image.fill(0)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        # Dashed, so as not to be taken for a ring that is drawn on the board.
        painter.setPen(QPen(QColor(color), 2, Qt.PenStyle.DashLine))
        painter.drawEllipse(2, 2, 2 * radius, 2 * radius)
    return image


class Overlay:
    """Paints in millimetres, with lines that keep their width on screen at any zoom."""

    def __init__(self, painter: QPainter, zoom: float) -> None:
        self.painter, self.pixel = painter, 1 / zoom
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def _use(
        self,
        color: str,
        width: float,
        fill: QColor | None = None,
        alpha: int = 255,
        join: Qt.PenJoinStyle = Qt.PenJoinStyle.RoundJoin,
    ) -> None:
        ink = QColor(color)
        ink.setAlpha(alpha)
        pen = QPen(ink, width * self.pixel, c=Qt.PenCapStyle.RoundCap, j=join)
        if width <= 1:
            pen.setWidth(0)  # Qt's thinnest line is far quicker to draw
        self.painter.setPen(pen)
        self.painter.setBrush(fill or Qt.BrushStyle.NoBrush)

    def area(self, path: QPainterPath, color: str = ACCENT) -> None:
        wash = QColor(color)
        wash.setAlpha(40)
        self._use(color, 1.5 if path.elementCount() < 200 else 1, wash, join=_MITRE)
        self.painter.drawPath(path)

    def line(self, points: Sequence[Point], width: float = 1.5, alpha: int = 255) -> None:
        self._use(ACCENT, width, alpha=alpha)
        self.painter.drawPolyline(polygon(points))

    def frame(self, box: Box) -> None:
        self._use(ACCENT, 1.5)
        margin = 3 * self.pixel
        self.painter.drawRoundedRect(
            rect(box).adjusted(-margin, -margin, margin, margin), margin, margin
        )

    def handle(self, point: Point) -> None:
        self._use(ACCENT, 1.5, QColor("white"))
        self.painter.drawEllipse(QPointF(*point), 4.5 * self.pixel, 4.5 * self.pixel)

    def crosshair(self, point: Point, is_down: bool) -> None:
        """Cased in white, to show on any ground."""
        centre, radius = QPointF(*point), 7 * self.pixel
        for color, width in (("white", 4.5), ("black", 1.5)):
            self._use(color, width, QColor(ACCENT) if is_down else None)
            self.painter.drawEllipse(centre, radius, radius)
            for way in (QPointF(1, 0), QPointF(-1, 0), QPointF(0, 1), QPointF(0, -1)):
                self.painter.drawLine(centre + way * radius, centre + way * 2 * radius)

    def rings(self, points: Iterable[Point], color: str, pixels: float) -> None:
        """Stamped from one image, since there may be hundreds."""
        painter, to_screen = self.painter, self.painter.transform()
        image = _ring(color, round(min(pixels, 120)), painter.device().devicePixelRatioF())
        middle = QPointF(1, 1) * (image.deviceIndependentSize().width() / 2)
        painter.resetTransform()
        for point in points:
            painter.drawImage(to_screen.map(QPointF(*point)) - middle, image)
        painter.setTransform(to_screen)
