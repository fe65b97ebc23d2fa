"""Painting an `Image`: as outlines on paper, and from kept pixels on a screen."""

import math
import threading
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter, QTransform
from PySide6.QtSvg import QSvgRenderer

from engine.board import goods
from engine.board.shapes import Image

_MOST_KEPT_PIXELS = 200


@lru_cache(maxsize=512)
def _renderer(name: str, thread: int) -> QSvgRenderer:
    """Threads cannot share one."""
    return QSvgRenderer(goods.svg_of(name))


@lru_cache(maxsize=512)
def _pixels(name: str, side: int) -> QImage:
    image = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        _renderer(name, threading.get_ident()).render(painter)
    return image


def paint(painter: QPainter, shape: Image, is_on_pixels: bool) -> None:
    (x, y), size, to_device = shape.centre, shape.size, painter.transform()
    ratio = painter.device().devicePixelRatio()
    side = round(size * math.hypot(to_device.m11(), to_device.m12()) * ratio)
    if not (is_on_pixels and 0 < side <= _MOST_KEPT_PIXELS and not to_device.isRotating()):
        target = QRectF(x - size / 2, y - size / 2, size, size)
        _renderer(shape.source, threading.get_ident()).render(painter, target)
        return
    # Whole pixels, copied one for one, are sharp and nearly free.
    corner = to_device.map(QPointF(x, y)) * ratio - QPointF(side / 2, side / 2)
    painter.setTransform(QTransform.fromScale(1 / ratio, 1 / ratio))
    painter.drawImage(corner.toPoint(), _pixels(shape.source, side))
    painter.setTransform(to_device)
