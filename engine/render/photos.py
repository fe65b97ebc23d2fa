"""Photos as arrays, for `engine.photo`, which has no Qt."""

from dataclasses import replace
from pathlib import Path

import numpy as np
from PySide6.QtCore import QBuffer, QIODevice, QSize
from PySide6.QtGui import QImage, QImageWriter, QPainter

from engine.board.model import Map
from engine.core import files
from engine.core.errors import BoardwrightError
from engine.photo.pixels import Array
from engine.photo.straighten import PITCH
from engine.render.picture_reader import PictureReader
from engine.render.underlay import paint_underlay, picture_to_trace

MAX_PIXELS = 100_000_000
_MOST_USED = 16_000_000
"""A larger photo is shrunk as it is read."""
_MOST_CELLS = 40_000
_HEIC_BRANDS = (b"heic", b"heix", b"hevc", b"heim", b"heis", b"mif1", b"msf1")


def as_array(image: QImage) -> Array:
    image.convertTo(QImage.Format.Format_RGB888)
    lines = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1)
    return lines[:, : 3 * image.width()].reshape(image.height(), -1, 3).copy()


def as_image(picture: Array) -> QImage:
    height, width = picture.shape[:2]
    content = picture.tobytes()
    image = QImage(content, width, height, 3 * width, QImage.Format.Format_RGB888)
    return image.convertToFormat(QImage.Format.Format_RGB32)


def _is_heic(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            start = file.read(12)
    except OSError as error:
        raise BoardwrightError(files.why_unreadable(path, error)) from None
    return start[4:8] == b"ftyp" and start[8:] in _HEIC_BRANDS


def read_photo(path: Path) -> tuple[Array, float]:
    """Upright, as a picture viewer shows it, and how many times smaller it was made."""
    if not files.is_file(path):
        raise BoardwrightError(f"There is no photo at {path}. Check its name.")
    is_heic, reader = _is_heic(path) or path.suffix.lower() == ".heic", PictureReader(path)
    if is_heic and not reader.canRead():
        reader.close()
        raise BoardwrightError(
            f"{path} is a HEIC photo, which Boardwright cannot read. Export it as a JPEG, or on "
            "an iPhone choose Settings, Camera, Formats, Most Compatible, and take it again."
        )
    width, height = reader.size().width(), reader.size().height()
    if width * height > MAX_PIXELS:
        reader.close()
        raise BoardwrightError(
            f"{path} is too large, at {width:,} by {height:,} pixels: the limit is 100 "
            "megapixels. Save a smaller copy; 12 megapixels are plenty."
        )
    times = max(1.0, (width * height / _MOST_USED) ** 0.5)
    if times > 1:
        reader.setScaledSize(QSize(max(1, round(width / times)), max(1, round(height / times))))
    image = reader.read()
    if image.isNull():
        raise BoardwrightError(f"The photo {path} {reader.fault}.")
    return as_array(image), times


def jpeg_of(picture: Array) -> bytes:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QImageWriter(buffer, b"jpeg")
    writer.setQuality(93)
    writer.write(as_image(picture))
    return bytes(buffer.data().data())


def under_the_grid(board: Map) -> Array:
    """The picture to trace, as it lies under the board, at `PITCH`."""
    assert board.grid and board.underlay
    if board.grid.width * board.grid.height > _MOST_CELLS:
        raise BoardwrightError(
            f"A photo can be read on up to {_MOST_CELLS:,} cells. Resize the board to fit it."
        )
    scale = PITCH / board.grid.size_mm
    image = QImage(QSize(*(round(side * scale) for side in board.size)), QImage.Format.Format_RGB32)
    image.fill(0x808080)
    picture = picture_to_trace(board.underlay)
    with QPainter(image) as painter:
        painter.scale(scale, scale)
        opaque = replace(board.underlay, opacity=1.0)
        paint_underlay(painter, picture, replace(board, underlay=opaque))
    return as_array(image)
