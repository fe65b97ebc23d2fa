"""A scene's pixels at one zoom, kept in large squares and painted in blocks that fit the time."""

import math
import time
from collections.abc import Callable, Iterator
from itertools import product
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QColor, QImage, QPainter, QRegion

from engine.board.shapes import Box, contains, grown, overlap
from engine.render.brush import rect
from engine.render.ground_outlines import KeptPatches
from engine.render.painter import RenderOptions, paint_scene
from engine.render.scene import Scene

_SIDE, _STEP = 768, 256
_BLOCKS = ((768, 768), (768, 384), (384, 384), (_STEP, _STEP), (_STEP, 128))
"""Largest first. Each block also traces the cells around it, so small ones cost twice as much."""
_RIM = 64
"""What those cells cost, as if a block were this many pixels wider and higher."""
_STALE_STEP = 32
"""Or a long stroke would leave a region of hundreds of slivers."""
_FAR = 1 << 28
_MOST_BOXES = 300
Key = tuple[int, int]


class PaintInputs(NamedTuple):
    scene: Scene
    options: RenderOptions
    paper: Box
    desk: QColor
    paint_over: Callable[[QPainter, Box], None]


def _keys_in(area: QRect) -> Iterator[tuple[int, ...]]:
    return product(
        range(area.left() // _SIDE, area.right() // _SIDE + 1),
        range(area.top() // _SIDE, area.bottom() // _SIDE + 1),
    )


def rects(region: QRegion) -> list[QRect]:
    return [region[index] for index in range(region.rectCount())]  # type: ignore[index]


def _work(block: QRect) -> int:
    return (block.width() + _RIM) * (block.height() + _RIM)


def _nearest(region: QRegion, focus: QPoint) -> tuple[int, int]:
    x, y = focus.x(), focus.y()
    spots = (
        (min(max(x, part.left()), part.right()), min(max(y, part.top()), part.bottom()))
        for part in rects(region)
    )
    return min(spots, key=lambda spot: math.dist(spot, (x, y)))


def _out_to(area: QRect, step: int) -> QRect:
    return QRect(
        QPoint(area.left() // step * step, area.top() // step * step),
        QPoint(area.right() | step - 1, area.bottom() | step - 1),
    )


def with_lead(area: QRect) -> QRect:
    """Out to the next whole blocks, so that panning does not paint a sliver in every frame."""
    return _out_to(area, _STEP)


class Chunks:
    """Coordinates are device pixels from the board's top left."""

    def __init__(self, pixels_per_mm: float, before: "Chunks | None" = None) -> None:
        self.scale = pixels_per_mm
        self.painted = QRegion()
        """What has pixels, even if they are out of date."""
        self._sharp = QRegion()
        self._images: dict[Key, QImage] = {}
        self._patches: KeptPatches = before._patches if before else KeptPatches()
        self._seconds_a_pixel: float = before._seconds_a_pixel if before else 5e-8

    def unsharp(self, area: QRect) -> QRegion:
        return QRegion(area) - self._sharp

    def share_painted(self, area: QRect) -> float:
        pixels = sum(part.width() * part.height() for part in rects(self.painted & area))
        return pixels / max(1, area.width() * area.height())

    def invalidate(self, boxes: list[Box] | None) -> QRegion:
        """Returns the pixels that are affected. They stay on show until they are replaced."""
        stale = QRegion()
        if boxes is None or len(boxes) > _MOST_BOXES:
            stale, boxes = QRegion(-_FAR, -_FAR, 2 * _FAR, 2 * _FAR), []
        for box in boxes:
            left, top, right, bottom = (min(max(v * self.scale, -_FAR), _FAR) for v in box)
            pixels = rect((left - 2, top - 2, right + 2, bottom + 2)).toAlignedRect()
            stale += _out_to(pixels, _STALE_STEP)
        self._sharp -= stale
        return stale

    def keep_near(self, area: QRect) -> None:
        near = area.adjusted(-_STEP, -_STEP, _STEP, _STEP)
        for x, y in self._images.keys() - set(_keys_in(near)):
            del self._images[x, y]
            gone = QRegion(x * _SIDE, y * _SIDE, _SIDE, _SIDE)
            self.painted, self._sharp = self.painted - gone, self._sharp - gone

    def render(self, area: QRect, focus: QPoint, subject: PaintInputs, seconds: float) -> QRegion:
        """Paint as much of `area` as the time allows, from `focus` outward, and always a little."""
        deadline, fresh = time.perf_counter() + seconds, QRegion()
        while not (wanted := self.unsharp(area)).isEmpty():
            started, (x, y) = time.perf_counter(), _nearest(wanted, focus)
            # Sized for the whole time: small blocks to use up the last of it would cost more.
            for width, height in _BLOCKS:
                block = wanted & QRect(x - x % width, y - y % height, width, height)
                if (
                    needed := _work(bounds := block.boundingRect()) * self._seconds_a_pixel
                ) <= seconds:
                    break
            if started + needed > deadline and not fresh.isEmpty():
                break
            self._render(bounds, subject)
            fresh += bounds
            # Quick to rise and slow to fall: open sea says little about the land beside it.
            error = (time.perf_counter() - started) / _work(bounds) - self._seconds_a_pixel
            self._seconds_a_pixel += error * (0.4 if error > 0 else 0.2)
        return fresh

    def _render(self, block: QRect, subject: PaintInputs) -> None:
        scene, options, paper, desk, paint_over = subject
        key, scale = (block.x() // _SIDE, block.y() // _SIDE), self.scale
        if key not in self._images:
            self._images[key] = QImage(_SIDE, _SIDE, QImage.Format.Format_RGB32)
        left, top, right, bottom = block.x(), block.y(), block.right() + 1, block.bottom() + 1
        box = left / scale, top / scale, right / scale, bottom / scale
        # First, so that a fault in painting is not met again in every frame.
        self.painted, self._sharp = self.painted + block, self._sharp + block
        # Qt works out a fill for the whole of an image, however small the clip.
        alone = QImage(block.size(), QImage.Format.Format_RGB32)
        with QPainter(alone) as painter:
            painter.translate(-left, -top)
            if not (contains(paper, box[:2]) and contains(paper, box[2:])):
                painter.fillRect(block, desk)
            painter.scale(scale, scale)
            if overlap(box, paper):
                painter.fillRect(rect(paper), options.theme.color("page"))
            paint_scene(painter, scene, grown(box, 1 / scale), options, scale, self._patches)
            paint_over(painter, box)
        with QPainter(self._images[key]) as painter:
            painter.drawImage(left % _SIDE, top % _SIDE, alone)

    def pieces(self, area: QRect, scale: float) -> Iterator[tuple[QRect, QImage, QRect]]:
        """What is painted of `area` at any zoom: each piece's place there, image and source."""
        ratio = scale / self.scale
        own = rect((area.x(), area.y(), area.right() + 1, area.bottom() + 1))
        own.setRect(own.x() / ratio, own.y() / ratio, own.width() / ratio, own.height() / ratio)
        painted = self.painted & own.toAlignedRect()
        for (x, y), image in self._images.items():
            for part in rects(painted & QRect(x * _SIDE, y * _SIDE, _SIDE, _SIDE)):
                first = part.topLeft() * ratio
                last = (part.bottomRight() + QPoint(1, 1)) * ratio - QPoint(1, 1)
                yield QRect(first, last), image, part.translated(-x * _SIDE, -y * _SIDE)
