"""Reading and painting the picture under a board."""

import math
from functools import lru_cache
from pathlib import Path

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QImageReader, QPaintEngine, QPainter

from engine.board.model import Map
from engine.components.picture_paths import underlay_file
from engine.core.errors import BoardwrightError
from engine.render.picture_reader import PictureReader

_LONGEST_SIDE = 4096
_SMALLEST_SIDE = 256


def file_patterns() -> str:
    return " ".join(
        f"*.{bytes(name.data()).decode()}" for name in QImageReader.supportedImageFormats()
    )


def is_picture(path: Path) -> bool:
    return f"*{path.suffix.lower()}" in file_patterns().split()


class Picture:
    """Kept at several sizes, so that it is smooth and quick at any zoom."""

    def __init__(self, path: Path) -> None:
        reader = PictureReader(path)
        size = reader.size()
        if max(size.width(), size.height()) > _LONGEST_SIDE:
            reader.setScaledSize(
                size.scaled(_LONGEST_SIDE, _LONGEST_SIDE, Qt.AspectRatioMode.KeepAspectRatio)
            )
        image = reader.read()
        if image.isNull():
            raise BoardwrightError(f"Cannot show {path}: it {reader.fault}.")
        self.aspect = image.width() / image.height()
        self._sizes = [image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)]
        while min(self._sizes[-1].width(), self._sizes[-1].height()) > _SMALLEST_SIDE:
            last = self._sizes[-1]
            self._sizes.append(
                last.scaledToWidth(last.width() // 2, Qt.TransformationMode.SmoothTransformation)
            )

    def paint(self, painter: QPainter, board: Map) -> None:
        underlay = board.underlay
        if underlay is None:
            return
        is_raster = painter.paintEngine().type() == QPaintEngine.Type.Raster
        to_device = painter.transform()
        pixels = underlay.width_mm * math.hypot(to_device.m11(), to_device.m12())
        pixels = pixels if is_raster else math.inf
        image = next(
            (size for size in reversed(self._sizes) if size.width() >= pixels), self._sizes[0]
        )
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setOpacity(underlay.opacity)
        painter.translate(*underlay.xy)
        painter.rotate(underlay.angle)
        painter.drawImage(QRectF(0, 0, underlay.width_mm, underlay.width_mm / self.aspect), image)
        painter.restore()


@lru_cache(maxsize=2)
def _read(path: Path, version: object) -> Picture | None:
    try:
        return Picture(path)
    except BoardwrightError:
        return None


def background_of(board: Map) -> Picture | None:
    """The picture that prints. Where it is missing or not allowed, the board is plain."""
    file = underlay_file(board.underlay) if board.underlay and board.underlay.prints else None
    if not file or not file.is_usable:
        return None
    try:
        shown = [each.path for each in (file, *file.links) if each.is_usable]
        return _read(file.path, tuple((path, path.stat().st_mtime_ns) for path in shown))
    except OSError:
        return None
