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
def _layers(name: str, thread: int) -> list[tuple[QPainterPath, QColor]]:
    """Painted by `QSvgRenderer`, it would take six times the room and time in a PDF."""
    svg, layers = goods.svg_of(name).decode(), []
    for radius, color in _DISC.findall(svg):
        path = QPainterPath()
        path.addEllipse(QPointF(_SIDE / 2, _SIDE / 2), int(radius), int(radius))
        layers.append((path, QColor(color)))
    for color, rings in _AREA.findall(svg):
        path = QPainterPath()
        for ring in rings.split("zM"):
            numbers = list(map(int, ring.split()))
            path.addPolygon(QPolygonF(list(map(QPointF, numbers[::2], numbers[1::2]))))
        layers.append((path, QColor(color)))
    return layers


def _paint_layers(painter: QPainter, name: str, left: float, top: float, size: float) -> None:
    before = painter.transform()
    painter.translate(left, top)
    painter.scale(size / _SIDE, size / _SIDE)
    for path, color in _layers(name, threading.get_ident()):
        painter.fillPath(path, color)
    painter.setTransform(before)


@lru_cache(maxsize=512)
def _pixels(name: str, side: int) -> QImage:
    image = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        _paint_layers(painter, name, 0, 0, side)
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
    if not (is_on_pixels and 0 < side <= _MOST_KEPT_PIXELS and not to_device.isRotating()):
        _paint_layers(painter, name, x - size / 2, y - size / 2, size)
        return
    # Whole pixels, copied one for one, are sharp and nearly free.
    corner = to_device.map(QPointF(x, y)) * ratio - QPointF(side / 2, side / 2)
    painter.setTransform(QTransform.fromScale(1 / ratio, 1 / ratio))
    painter.drawImage(corner.toPoint(), _pixels(name, side))
    painter.setTransform(to_device)
