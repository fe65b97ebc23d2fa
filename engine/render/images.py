"""Painting an `Image`: as outlines on paper, and from kept pixels on a screen."""

import math
import re
import threading
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QImage,
    QPaintEngine,
    QPainter,
    QPainterPath,
    QPdfWriter,
    QPolygonF,
    QTransform,
)
from PySide6.QtSvg import QSvgRenderer

from engine.board import goods
from engine.board.shapes import Image, ImageFile
from engine.render.artwork import Artwork, artwork_of

_MOST_KEPT_PIXELS = 200
_PAPER_PIXELS_PER_MM = 16
_OUTLINES_FROM_MM = 20
"""A smaller SVG of the maker's may stand on every milepost, and a PDF stores pixels only once."""
_DISC = re.compile(r'r="(\d+)" fill="(#\w+)"')
_AREA = re.compile(r'fill="(#\w{6})" fill-rule="evenodd" d="M([^"]*)z"')
_SIDE = 1000


@lru_cache(maxsize=512)
def _layers(name: str, side: int, thread: int) -> list[tuple[QPainterPath, QColor]]:
    """At whole numbers up to `side`. `QSvgRenderer` would take more room and time in a PDF."""
    svg, layers, scale = goods.svg_of(name).decode(), [], side / _SIDE
    for radius, color in _DISC.findall(svg):
        path = QPainterPath()
        path.addEllipse(QPointF(side / 2, side / 2), int(radius) * scale, int(radius) * scale)
        layers.append((path, QColor(color)))
    for color, rings in _AREA.findall(svg):
        path = QPainterPath()
        for ring in rings.split("zM"):
            numbers = [round(int(number) * scale) for number in ring.split()]
            path.addPolygon(QPolygonF(list(map(QPointF, numbers[::2], numbers[1::2]))))
        layers.append((path, QColor(color)))
    return layers


def _paint_layers(painter: QPainter, name: str, side: int = _SIDE) -> None:
    for path, color in _layers(name, side, threading.get_ident()):
        painter.fillPath(path, color)


@lru_cache(maxsize=512)
def _pixels(name: str, side: int) -> QImage:
    image = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(side / _SIDE, side / _SIDE)
        _paint_layers(painter, name)
    return image


@lru_cache(maxsize=32)
def _renderer(svg: bytes, is_into_svg: bool, thread: int) -> QSvgRenderer:
    """Threads cannot share one."""
    if is_into_svg:  # where Qt would write a missing stroke as a black one
        svg = re.sub(rb'(stroke(?:="|:\s*))none', rb"\1transparent", svg)
        svg = re.sub(rb"<svg(?![^>]*\sstroke=)", b'<svg stroke="transparent"', svg, count=1)
    return QSvgRenderer(svg)


def half_sides(shape: Image) -> tuple[float, float]:
    """Across and down, before it is turned."""
    artwork = artwork_of(shape.source) if isinstance(shape.source, ImageFile) else None
    aspect = artwork.aspect if artwork else 1
    return shape.size * min(1, aspect) / 2, shape.size / max(1, aspect) / 2


def paint(painter: QPainter, shape: Image) -> bool:
    """False if its file is damaged."""
    is_on_pixels = painter.paintEngine().type() == QPaintEngine.Type.Raster
    if isinstance(shape.source, str):
        _paint_bundled(painter, shape, shape.source, is_on_pixels)
    elif artwork := artwork_of(shape.source):
        _paint_own(painter, shape, artwork, is_on_pixels)
    else:
        return False
    return True


def _paint_own(painter: QPainter, shape: Image, artwork: Artwork, is_on_pixels: bool) -> None:
    (across, down), to_device = half_sides(shape), painter.deviceTransform()
    scale = math.hypot(to_device.m11(), to_device.m12())
    if not is_on_pixels:
        # A board may be printed larger than it is drawn.
        scale = _PAPER_PIXELS_PER_MM * max(1, scale * 25.4 / painter.device().logicalDpiX())
    target = QRectF(-across, -down, 2 * across, 2 * down)
    image = artwork.at_width(target.width() * scale)
    is_coarse = image.width() < target.width() * scale
    # Outlines would each be faded alone, and show through one another.
    is_drawn = (is_coarse or not is_on_pixels) and shape.size > _OUTLINES_FROM_MM
    painter.save()
    painter.translate(*shape.centre)
    painter.rotate(shape.angle)
    painter.setOpacity(painter.opacity() * shape.opacity)
    if artwork.svg and is_drawn and shape.opacity == 1:
        painter.setClipRect(target, Qt.ClipOperation.IntersectClip)
        is_into_svg = painter.paintEngine().type() == QPaintEngine.Type.SVG
        _renderer(artwork.svg, is_into_svg, threading.get_ident()).render(painter, target)
    else:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering, not artwork.is_photo)
        painter.drawImage(target, image)
    painter.restore()


def _paint_bundled(painter: QPainter, shape: Image, name: str, is_on_pixels: bool) -> None:
    (x, y), size, to_device = shape.centre, shape.size, painter.transform()
    ratio = painter.device().devicePixelRatio()
    side = round(size * math.hypot(to_device.m11(), to_device.m12()) * ratio)
    corner = (to_device.map(QPointF(x, y)) * ratio - QPointF(side / 2, side / 2)).toPoint()
    is_upright = not to_device.isRotating() and to_device.m11() > 0
    if is_upright and is_on_pixels and 0 < side <= _MOST_KEPT_PIXELS:
        # Whole pixels, copied one for one, are sharp and nearly free.
        painter.setTransform(QTransform.fromScale(1 / ratio, 1 / ratio))
        painter.drawImage(corner, _pixels(name, side))
    elif is_upright and isinstance(painter.device(), QPdfWriter):
        # Whole dots take half the bytes.
        painter.setTransform(QTransform.fromTranslate(corner.x(), corner.y()))
        _paint_layers(painter, name, side)
    else:
        painter.translate(x - size / 2, y - size / 2)
        painter.scale(size / _SIDE, size / _SIDE)
        _paint_layers(painter, name)
    painter.setTransform(to_device)
