"""The pictures on cards. Painting the same `QImage` each time stores it once in a PDF."""

import math
import threading
from collections import OrderedDict
from functools import lru_cache
from pathlib import Path

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from engine.board import goods
from engine.board.model import Map
from engine.board.shapes import Box
from engine.components.picture_paths import find_picture
from engine.render.brush import rect
from engine.render.picture_reader import PictureReader, fault_of

_DPI = 450
_LONGEST_SIDE = 4096
_KEPT_BYTES = 120_000_000
LOAD_UP_TO_MM, _LOAD_PIXELS = 9.4, 112
"""At least 300 to the inch."""


class CardPictures:
    def __init__(self, board: Map) -> None:
        self._board = board
        self._usable: dict[str, Path] = {}
        self._kept: OrderedDict[Path, tuple[QImage, float, bool]] = OrderedDict()
        self._lock = threading.Lock()

    def fault(self, name: str) -> str:
        return fault_of(find_picture(self._board, name))

    def _path(self, name: str) -> Path | None:
        if (
            name not in self._usable
            and (file := find_picture(self._board, name))
            and file.is_usable
        ):
            self._usable[name] = file.path
        return self._usable.get(name)

    def _image(self, name: str, longest_mm: float) -> tuple[QImage, bool]:
        """With enough pixels for its box, and whether it is a photograph."""
        path = self._path(name)
        if path is None:
            return QImage(), False
        wanted = longest_mm * _DPI / 25.4
        with self._lock:
            if path not in self._kept or self._kept[path][1] < wanted:
                self._kept[path] = self._read(path, wanted)
            self._kept.move_to_end(path)
            image, _, is_photo = self._kept[path]
            while sum(kept.sizeInBytes() for kept, _, _ in self._kept.values()) > _KEPT_BYTES:
                self._kept.popitem(last=False)
        return image, is_photo

    @staticmethod
    def _read(path: Path, wanted: float) -> tuple[QImage, float, bool]:
        reader = PictureReader(path)
        size, kind = reader.size(), bytes(reader.format().data())
        shortest, longest = sorted((max(1, size.width()), max(1, size.height())))
        scale = min(wanted / shortest, _LONGEST_SIDE / longest)
        if is_scaled := scale < 1 or kind == b"svg":
            reader.setScaledSize((QSizeF(size) * scale).toSize().expandedTo(QSizeF(1, 1).toSize()))
        return reader.read(), wanted if is_scaled else math.inf, kind == b"jpeg"

    def paint(self, painter: QPainter, name: str, box: Box, covers: bool) -> bool:
        room = rect(box)
        image, is_photo = self._image(name, max(room.width(), room.height()))
        if image.isNull():
            return False
        scales = room.width() / image.width(), room.height() / image.height()
        target = QRectF(0, 0, *(QSizeF(image.size()) * (max if covers else min)(scales)).toTuple())
        target.moveCenter(room.center())
        painter.save()
        painter.setClipRect(room, Qt.ClipOperation.IntersectClip)
        paint_image(painter, target, image, lossless=not is_photo)
        painter.restore()
        return True


@lru_cache(maxsize=256)
def load_picture(name: str) -> QImage:
    """A PDF stores this once, and would repeat an SVG's outlines on every card."""
    image = QImage(_LOAD_PIXELS, _LOAD_PIXELS, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(goods.svg_of(name)).render(painter)
    return image


def paint_image(painter: QPainter, target: QRectF, image: QImage, lossless: bool = True) -> None:
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering, lossless)
    engine = painter.paintEngine()
    wanted = math.hypot(painter.transform().m11(), painter.transform().m12()) * target.width()
    if engine.type() == engine.Type.Raster and 1 <= wanted < image.width() / 1.6:
        # Qt shrinks by sampling, which makes fine lines sparkle.
        image = image.scaledToWidth(round(wanted), Qt.TransformationMode.SmoothTransformation)
    painter.drawImage(target, image)
