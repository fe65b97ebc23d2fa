"""Painting plain shapes with Qt."""

import math
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, lru_cache
from pathlib import Path

from PySide6.QtCore import QByteArray, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QPaintEngine,
    QPainter,
    QPainterPath,
    QPdfWriter,
    QPen,
    QPolygonF,
    QTransform,
)
from PySide6.QtSvg import QSvgRenderer

from engine.board.goods import symbol_files
from engine.board.hexes import Point
from engine.board.shapes import (
    Area,
    Box,
    Circle,
    Curve,
    Gradient,
    Group,
    Image,
    Line,
    Pattern,
    Pen,
    Polygon,
    Shape,
    Symbol,
    Text,
    moved,
)
from engine.render import curved_text, fills, fonts, images
from engine.render.theme import Theme

HALO = 0.22
"""The width of a halo's stroke, in text sizes."""
_LEGIBLE_PIXELS = 3.6
_HALO_FROM_PIXELS = 8
_HALO_COPIES = ((14, 4), (26, 8), (48, 12))
"""Text below so many pixels gets its halo from so many shifted copies."""
_PDF_SAG_DOTS = 6
"""Of 1,200 to the inch: at most an eighth of a millimetre, and mostly far less."""
_BEVEL = Qt.PenJoinStyle.BevelJoin
_SMOOTH = QPainter.RenderHint.Antialiasing
_per_thread = threading.local()


def line_art(path: Path, color: QColor) -> QSvgRenderer:
    made: dict[str, QSvgRenderer] = _per_thread.__dict__
    key = f"{color.name()}{path}"
    if key not in made:
        made[key] = QSvgRenderer(
            QByteArray(path.read_bytes().replace(b"currentColor", color.name().encode()))
        )
    return made[key]


def rect(box: Box) -> QRectF:
    return QRectF(box[0], box[1], box[2] - box[0], box[3] - box[1])


def polygon(points: Iterable[Point]) -> QPolygonF:
    return QPolygonF([QPointF(x, y) for x, y in points])


def curve_path(points: Sequence[Point]) -> QPainterPath:
    path = QPainterPath()
    path.moveTo(*points[0])
    quad_to = path.quadTo
    for (bend_x, bend_y), (x, y) in zip(points[1::2], points[2::2], strict=True):
        quad_to(bend_x, bend_y, x, y)
    return path


def outline_path(shape: Area | Line) -> QPainterPath:
    if isinstance(shape, Curve):
        return curve_path(shape.points)
    path = QPainterPath()
    if isinstance(shape, Circle):
        path.addEllipse(QPointF(*shape.centre), shape.radius, shape.radius)
    else:
        path.addPolygon(polygon(shape.points))
    if isinstance(shape, Polygon):
        path.closeSubpath()
    return path


@lru_cache(maxsize=4096)
def _kept_curve(points: tuple[Point, ...], thread: int) -> QPainterPath:
    """For the next zoom. Qt changes a path as it paints it, so threads do not share one."""
    return curve_path(points)


_kept_polygon = lru_cache(maxsize=4096)(polygon)


@lru_cache(maxsize=256)
def _qt_pen(
    theme: Theme, pen: Pen | None, join: Qt.PenJoinStyle = Qt.PenJoinStyle.RoundJoin
) -> QPen:
    if pen is None:
        return QPen(Qt.PenStyle.NoPen)
    made = QPen(theme.color(pen.color), pen.width, c=Qt.PenCapStyle.RoundCap, j=join)
    if pen.dash:
        made.setDashPattern(list(pen.dash))
    return made


@lru_cache(maxsize=256)
def _qt_brush(theme: Theme, fill: str) -> QBrush:
    return QBrush(theme.color(fill)) if fill else QBrush()


@cache
def _around(count: int) -> list[Point]:
    reach, angles = HALO * fonts.EM / 2, (math.tau * step / count for step in range(count))
    return [(reach * math.cos(angle), reach * math.sin(angle)) for angle in angles]


def _flattened(path: QPainterPath, sag: float) -> QPainterPath:
    """Straight lines between whole numbers, which stray from the curves by under `sag`."""
    flat, step = QPainterPath(), 2 * sag
    shrink, grow = QTransform.fromScale(1 / step, 1 / step), QTransform.fromScale(step, step)
    for outline in path.toSubpathPolygons(shrink):
        flat.addPolygon(grow.map(outline).toPolygon().toPolygonF())
    flat.setFillRule(path.fillRule())
    return flat


@lru_cache(maxsize=256)
def _rough_outline(text: str, face: str, x: float, y: float, thread: int) -> QPainterPath:
    """As good for a halo, and a tenth the size in a PDF."""
    letters = QPainterPath()
    letters.addText(x, y, fonts.font(face), text)
    return _flattened(letters, 4)


class Brush:
    """Paints on a `QPainter` whose units are millimetres.

    `pixels_per_mm` is None for PDF, SVG and printers. On pixels, it lets what is too small to see
    be left out.
    """

    def __init__(self, painter: QPainter, theme: Theme, pixels_per_mm: float | None = None) -> None:
        self.painter, self.theme, self.pixels_per_mm = painter, theme, pixels_per_mm
        self._is_pdf = pixels_per_mm is None and isinstance(painter.device(), QPdfWriter)
        painter.setRenderHint(_SMOOTH)

    def pen(self, pen: Pen | None) -> QPen:
        return _qt_pen(self.theme, pen)

    def stroke(self, smooth: QPainterPath, pen: Pen) -> None:
        """On pixels, with the cheapest joins, and as a hairline if it is nearly one."""
        if self.pixels_per_mm is None:
            self.painter.strokePath(smooth, self.pen(pen))
            return
        if 1 < (pixels := pen.width * self.pixels_per_mm) < 1.5 and not pen.dash:
            pen = Pen(pen.color, 0.999 * pen.width / pixels)
        self.painter.strokePath(smooth, _qt_pen(self.theme, pen, _BEVEL))

    @contextmanager
    def _lean(self, smooth: QPainterPath) -> Iterator[QPainterPath]:
        """In a PDF as straight lines between whole dots, which take half the bytes and time."""
        if not self._is_pdf:
            yield smooth
            return
        to_dots = self.painter.transform()
        self.painter.resetTransform()
        yield _flattened(to_dots.map(smooth), _PDF_SAG_DOTS)
        self.painter.setTransform(to_dots)

    def fill(self, smooth: QPainterPath, color: QColor) -> None:
        with self._lean(smooth) as path:
            self.painter.fillPath(path, color)

    def clip(self, smooth: QPainterPath) -> None:
        """In an SVG, Qt would round two clips to whole millimetres, so there it is the only one."""
        is_svg = self.painter.paintEngine().type() == QPaintEngine.Type.SVG
        how = Qt.ClipOperation.ReplaceClip if is_svg else Qt.ClipOperation.IntersectClip
        with self._lean(smooth) as path:
            self.painter.setClipPath(path, how)

    def _take_up(self, fill: str, pen: Pen | None) -> None:
        if fill and pen and self._too_small(pen.width, 0.25):
            pen = None
        self.painter.setPen(self.pen(pen))
        self.painter.setBrush(_qt_brush(self.theme, fill))

    def _too_small(self, size: float, pixels: float) -> bool:
        return self.pixels_per_mm is not None and size * self.pixels_per_mm < pixels

    def draw(self, shapes: Iterable[Shape]) -> None:
        painter = self.painter
        for shape in shapes:
            match shape:
                case Text():
                    if not self._too_small(shape.size, _LEGIBLE_PIXELS):
                        self._text(shape)
                case Line():
                    self._take_up("", shape.pen)
                    painter.drawPolyline(polygon(shape.points))
                case Circle() if self._too_small(shape.radius, 0.7):
                    pass
                case Circle(fill=str(fill)) if (
                    fill and shape.pen and not self._too_small(shape.pen.width, 0.25)
                ):
                    # Two discs are far quicker than a disc and a ring.
                    for color, rim in ((shape.pen.color, 0.5), (fill, -0.5)):
                        radius = shape.radius + rim * shape.pen.width
                        self._take_up(color, None)
                        painter.drawEllipse(QPointF(*shape.centre), radius, radius)
                case Circle(fill=str(fill)):
                    self._take_up(fill, shape.pen)
                    painter.drawEllipse(QPointF(*shape.centre), shape.radius, shape.radius)
                case Polygon(fill=str(fill)):
                    self._take_up(fill, shape.pen)
                    painter.drawPolygon(_kept_polygon(shape.points))
                case Curve():
                    self._area(shape, _kept_curve(shape.points, threading.get_ident()))
                case Circle() | Polygon():
                    self._area(shape, outline_path(shape))
                case Group():
                    self._group(shape)
                case Image():
                    if not images.paint(painter, shape):
                        self.draw(shape.instead)
                case Symbol():
                    if shape.name in symbol_files() and not self._too_small(shape.size, 5):
                        (x, y), size = shape.centre, shape.size
                        art = line_art(symbol_files()[shape.name], self.theme.color(shape.color))
                        art.render(painter, QRectF(x - size / 2, y - size / 2, size, size))

    def _area(self, shape: Area, path: QPainterPath) -> None:
        if isinstance(shape.fill, Gradient):
            fills.fill_gradient(self.painter, self.theme, path, shape.fill)
        elif isinstance(shape.fill, Pattern):
            fills.fill_pattern(self.painter, self.theme, path, shape.fill, self.pixels_per_mm)
        elif shape.fill:
            self.painter.fillPath(path, self.theme.color(shape.fill))
        if shape.pen:
            self.stroke(path, shape.pen)

    def _group(self, group: Group) -> None:
        self.painter.save()
        if group.clip:
            fills.clip_to(self.painter, outline_path(group.clip))
        self.painter.setOpacity(self.painter.opacity() * group.opacity)
        self.draw(group.shapes)
        self.painter.restore()

    def draw_at(self, shapes: Iterable[Shape], spots: Sequence[Point]) -> None:
        """The same shapes at many spots. A plain one becomes one path, which keeps a PDF small."""
        for shape in shapes:
            fill = getattr(shape, "fill", "")
            if not isinstance(shape, Area | Line) or not isinstance(fill, str):
                self.draw(moved(shape, spot, 1) for spot in spots)
                continue
            one, every, pen = outline_path(shape), QPainterPath(), shape.pen
            if isinstance(shape, Circle) and fill and not pen:
                # A dot is the round end of a line too short to see.
                one, fill, pen = QPainterPath(), "", Pen(fill, 2 * shape.radius)
                one.moveTo(*shape.centre)
                one.lineTo(shape.centre[0] + shape.radius / 100, shape.centre[1])
            for spot in spots:
                every.addPath(one.translated(*spot))
            self._take_up(fill, pen)
            self.painter.drawPath(every)

    def _text(self, shape: Text) -> None:
        painter, font, text = self.painter, fonts.font(shape.face), fonts.to_draw(shape.text)
        before = painter.transform()
        painter.translate(*shape.centre)
        if shape.angle:
            painter.rotate(shape.angle)
        painter.scale(shape.size / fonts.EM, shape.size / fonts.EM)
        if shape.bend:
            letters = curved_text.outline(text, shape.face, shape.bend, threading.get_ident())
            if shape.halo:
                painter.strokePath(letters, self.pen(Pen(shape.halo, HALO * fonts.EM)))
            painter.fillPath(letters, self.theme.color(shape.color))
            painter.setTransform(before)
            return
        painter.setFont(font)
        x, y = -fonts.width(text, fonts.EM, shape.face) / 2, fonts.BASELINE * fonts.EM
        if shape.halo and not self._too_small(shape.size, _HALO_FROM_PIXELS):
            self._halo(shape, text, x, y)
        painter.setPen(self.theme.color(shape.color))
        painter.drawText(QPointF(x, y), text)
        painter.setTransform(before)

    def _halo(self, shape: Text, text: str, x: float, y: float) -> None:
        if copies := next(
            (n for below, n in _HALO_COPIES if self._too_small(shape.size, below)), 0
        ):
            # Cached glyphs, shifted, cost a tenth of stroking their outlines.
            self.painter.setPen(self.theme.color(shape.halo))
            for dx, dy in _around(copies):
                self.painter.drawText(QPointF(x + dx, y + dy), text)
        else:
            outline = _rough_outline(text, shape.face, x, y, threading.get_ident())
            self.painter.strokePath(outline, self.pen(Pen(shape.halo, HALO * fonts.EM)))


def text_at(
    text: str, left: float, y: float, size: float, face: str = "regular", color: str = "ink"
) -> Text:
    """Text that starts at `left`."""
    return Text(
        text, (left + fonts.width(fonts.one_line(text), size, face) / 2, y), size, color, face
    )


def squeezed(text: str, size: float, face: str, room: float) -> float:
    """The size at which one line fits into `room`."""
    return size * min(1.0, room / max(fonts.width(fonts.one_line(text), size, face), 1e-9))
