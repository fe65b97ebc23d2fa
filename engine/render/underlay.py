"""Reading and painting the picture under a board."""

import math
from pathlib import Path

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImageReader, QPaintEngine, QPainter, QTransform

from engine.board.model import Map, Underlay
from engine.components.own_art import files_of, image_file
from engine.components.picture_paths import underlay_file
from engine.core.errors import BoardwrightError
from engine.render.artwork import Artwork, artwork_of


def file_patterns() -> str:
    return " ".join(
        f"*.{bytes(name.data()).decode()}" for name in QImageReader.supportedImageFormats()
    )


def is_picture(path: Path) -> bool:
    return f"*{path.suffix.lower()}" in file_patterns().split()


def paint_underlay(painter: QPainter, artwork: Artwork, board: Map) -> None:
    underlay = board.underlay
    if underlay is None:
        return
    is_raster = painter.paintEngine().type() == QPaintEngine.Type.Raster
    to_device = painter.transform()
    pixels = underlay.width_mm * math.hypot(to_device.m11(), to_device.m12())
    image = artwork.at_width(pixels if is_raster else math.inf)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setOpacity(underlay.opacity)
    painter.translate(*underlay.xy)
    painter.rotate(underlay.angle)
    if underlay.perspective:
        (a, b, c, d, e, f, g, h), side = underlay.perspective, underlay.width_mm
        slant = QTransform(a, d, g / side, b, e, h / side, c * side, f * side, 1)
        painter.setTransform(slant, combine=True)
    painter.drawImage(QRectF(0, 0, underlay.width_mm, underlay.width_mm / artwork.aspect), image)
    painter.restore()


def picture_to_trace(underlay: Underlay) -> Artwork:
    file = underlay_file(underlay)
    if file is None:
        raise BoardwrightError(f"The picture to trace, {underlay.picture}, is missing.")
    if not file.is_usable:
        raise BoardwrightError("The picture to trace is left out until you allow it.")
    return Artwork(file.path)


def background_of(board: Map) -> Artwork | None:
    """The picture that prints. Where it is missing or not allowed, the board is plain."""
    underlay = board.underlay
    file = image_file(underlay_file(underlay)) if underlay and underlay.prints else None
    return artwork_of(file) if file else None


def read_pictures(board: Map) -> None:
    """All that the board shows, so that no frame has to wait for one."""
    background_of(board)
    for file in filter(None, files_of(board).values()):
        artwork_of(file)
