"""A picture file once it is read, kept at several sizes so that it is smooth and quick at any."""

import threading
from collections import OrderedDict
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QImage

from engine.board.shapes import ImageFile
from engine.core.errors import BoardwrightError
from engine.render.picture_reader import PictureReader

_LONGEST_SIDE, _SMALLEST_SIDE = 4096, 32
_SVG_SIDE = 2048
_KEPT_BYTES = 600_000_000


class Artwork:
    def __init__(self, path: Path) -> None:
        reader = PictureReader(path)
        size = reader.size()
        if reader.svg or max(size.width(), size.height()) > _LONGEST_SIDE:
            side = _SVG_SIDE if reader.svg else _LONGEST_SIDE
            fitted = size.scaled(side, side, Qt.AspectRatioMode.KeepAspectRatio)
            reader.setScaledSize(fitted.expandedTo(QSize(1, 1)))
        image = reader.read()
        if image.isNull():
            raise BoardwrightError(f"Cannot show {path}: it {reader.fault}.")
        self.aspect = image.width() / image.height()
        self.svg, self.is_photo = reader.svg, reader.is_photo
        self._sizes = [image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)]
        while min(self._sizes[-1].width(), self._sizes[-1].height()) > _SMALLEST_SIDE:
            last = self._sizes[-1]
            self._sizes.append(
                last.scaledToWidth(last.width() // 2, Qt.TransformationMode.SmoothTransformation)
            )
        self.bytes = sum(each.sizeInBytes() for each in self._sizes)

    def at_width(self, pixels: float) -> QImage:
        """The smallest that has so many. It is never a copy, so a PDF stores it once."""
        return next((s for s in reversed(self._sizes) if s.width() >= pixels), self._sizes[0])


_kept: OrderedDict[ImageFile, Artwork | None] = OrderedDict()
_lock = threading.Lock()


def artwork_of(file: ImageFile) -> Artwork | None:
    """None if it is damaged or too large."""
    with _lock:
        if file in _kept:
            _kept.move_to_end(file)
            return _kept[file]
    try:
        artwork = Artwork(file.path)
    except BoardwrightError:
        artwork = None
    with _lock:
        _kept[file] = artwork
        while sum(each.bytes for each in _kept.values() if each) > _KEPT_BYTES:
            _kept.popitem(last=False)
    return artwork
