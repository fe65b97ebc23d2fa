"""Cities' names in type that can be read, for a board that is zoomed too far out for its own."""

from collections.abc import Iterable, Iterator

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

from engine.board.model import Place
from engine.board.shapes import Text, middle
from engine.core.names import shorten
from engine.games.crayon.prices import prices_of
from engine.render.scene import Scene

READABLE_ZOOM = 2.9
"""Pixels to the millimetre at which the printed names of a board of the usual scale can be read."""
_RANKS = ("major", "medium", "small")
_PAPER, _INK = QColor(252, 248, 236, 235), QColor("#26231f")
_CENTRED = Qt.AlignmentFlag.AlignCenter.value | Qt.TextFlag.TextDontClip.value
_HEIGHT, _LONGEST, _MOST = 14, 20, 100


class CityNames:
    """Larger cities come first, and a name that would cover another is left out."""

    def __init__(self, scene: Scene, font: QFont) -> None:
        self._scene, prices = scene, prices_of(scene.board)
        self._cities = [
            (city, QPointF(*prices.grid.centre(city.at)))
            for kind in _RANKS
            for city in prices.places
            if city.at and city.kind == kind
        ][:_MOST]
        self._fonts = {kind: QFont(font) for kind in _RANKS}
        for kind, each in self._fonts.items():
            each.setPixelSize(12 if kind == "major" else 11)
            each.setBold(kind == "major")
        self._zoom = 0.0
        self._boxes: list[tuple[Place, QRectF]] = []

    def _spots(self, city: Place, centre: QPointF, zoom: float) -> Iterator[QRectF]:
        """Round the city, the nearest to its printed name first, so as to cover that."""
        metrics = QFontMetricsF(self._fonts[city.kind])
        width = metrics.horizontalAdvance(shorten(city.name, _LONGEST)) + 6
        gap = max(3, (9.5 if city.kind == "major" else 3.0) * self._scene.board.unit * zoom)
        figures = self._scene.captions.get(city.id, ())
        names = [f.box for f in figures if any(isinstance(shape, Text) for shape in f.shapes)]
        printed = QPointF(*middle(names[0][:2], names[0][2:])) * zoom if names else centre
        across, down = gap + width / 2, gap + _HEIGHT / 2
        around = [QPointF(0, -down), QPointF(0, down), QPointF(across, 0), QPointF(-across, 0)]
        for step in sorted(around, key=lambda step: (centre + step - printed).manhattanLength()):
            box = QRectF(0, 0, width, _HEIGHT)
            box.moveCenter(centre + step)
            yield box

    def boxes(self, zoom: float) -> list[tuple[Place, QRectF]]:
        """In pixels from the corner of the board."""
        if zoom >= READABLE_ZOOM / self._scene.board.unit:
            return []
        if zoom != self._zoom:
            self._zoom, self._boxes = zoom, []
            taken = [QRectF(at.x() * zoom - 2, at.y() * zoom - 2, 4, 4) for _, at in self._cities]
            for city, centre in self._cities:
                spots = self._spots(city, centre * zoom, zoom)
                if box := next((b for b in spots if not any(map(b.intersects, taken))), None):
                    taken.append(box)
                    self._boxes.append((city, box))
        return self._boxes

    def paint(self, painter: QPainter, boxes: Iterable[tuple[Place, QRectF]]) -> None:
        painter.save()
        painter.resetTransform()
        painter.setPen(_INK)
        for city, box in boxes:
            painter.fillRect(box, _PAPER)
            painter.setFont(self._fonts[city.kind])
            painter.drawText(box, _CENTRED, shorten(city.name, _LONGEST))
        painter.restore()
