"""A board on screen, to pan and zoom. No frame repaints more than it has time for."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from PySide6.QtCore import QEvent, QMargins, QPointF, QRect, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import (
    QImage,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QPalette,
    QPicture,
    QRegion,
    QResizeEvent,
    QShowEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QWidget

from engine.board.hexes import Point
from engine.board.model import Map
from engine.board.shapes import Box, grown, middle, union
from engine.render import scene as scenes
from engine.render.mount import margin_of
from engine.render.painter import RenderOptions
from engine.render.pictures import image_of
from engine.render.scene import Scene
from engine.render.theme import theme_of
from widgets import gestures
from widgets.chunks import Chunks, PaintInputs, rects, with_lead
from widgets.tasks import LatestJob

ZOOM_STEP = 1.25
_CLOSEST_PX_PER_UNIT = 40.0
_MOVING_SECONDS, _RESTING_SECONDS = 0.004, 0.05
"""Time in a frame for painting chunks, while the view is moving and when it has come to rest."""
_REST_MS = 18
_FRINGE = QMargins(4, 4, 4, 4)
"""For smoothing and hairlines, which a recording leaves out of its bounds."""
_OVERVIEW_PX = 560
_QUICK_TO_LABEL = 60
"""With no more items than this, labels are placed at once rather than in the background."""


def paper_of(scene: Scene, with_legend: bool = True) -> Box:
    width, height = scene.board.size
    # Where cells have names, their letters and numbers stand round the board.
    rim = 3 * scene.board.unit if scene.game.cell_name else 0
    if not with_legend:
        return grown((0, 0, width, height), rim)
    area = grown((0, 0, width, height), margin := margin_of(scene.board, scene.game))
    return grown(union([area, *(part.box for part in scene.legend)]), max(5, rim - margin))


def _with_labels_placed(scene: Scene) -> Scene:
    return scenes.with_labels_placed(scene, gestures.wait_until_over)


def _overview(scene: Scene, hidden: frozenset[str]) -> QImage:
    width, height = scene.board.size
    scale = _OVERVIEW_PX / max(width, height)
    size = QSize(max(1, round(width * scale)), max(1, round(height * scale)))
    return image_of(
        scene,
        (0, 0, width, height),
        size,
        RenderOptions(theme_of(scene.board), hidden | {"labels", "legend", "marks"}),
        gestures.wait_until_over,
    )


class BoardView(QWidget):
    view_changed = Signal()
    overview_changed = Signal()

    def __init__(self, scene: Scene, with_legend: bool = True) -> None:
        super().__init__()
        self.scene, self._with_legend = scene, with_legend
        extras = ("legend", "frame") if scene.game.tiled else ("legend",)  # a mount takes room
        self._never_shown = frozenset(() if with_legend else extras)
        self.render_options = RenderOptions(theme_of(scene.board), self._never_shown)
        self.overview = QImage()
        """The whole board, small. It also stands in for chunks that are not painted yet."""
        self.zoom = 1.0
        """Logical pixels to the millimetre."""
        self.exposed: Box = 0, 0, 0, 0
        """The part of the board that is being repainted."""
        self._paper = paper_of(scene, with_legend)
        self._corner = QPointF()
        """The top left of the view, in device pixels of the board."""
        self._chunks, self._backdrop = Chunks(1.0), Chunks(1.0)
        self._focus = QPointF()
        self._grab: QPointF | None = None
        self._fitted, self._moved, self._is_held = True, False, False
        self._is_new = True
        self._sharpening = QTimer(self, singleShot=True)
        self._sharpening.timeout.connect(self._sharpen)
        self._labels_job, self._overview_job = LatestJob(self, is_urgent=True), LatestJob(self, 250)
        self._overview_job.run(lambda: _overview(scene, self._never_shown), self._show_overview)
        if not scene.labels_placed:
            self._labels_job.run(lambda: _with_labels_placed(scene), self._show_scene)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMinimumSize(200, 160)
        self.setAccessibleName(self.tr("Board"))

    # What is shown.

    def show_board(self, board: Map, draft: bool = False) -> None:
        """A `draft` is one frame of a drag: its labels are not placed afresh."""
        self._labels_job.forget()
        scene = self.scene if board is self.scene.board else scenes.revised(self.scene, board)
        if not draft and len(scene.drawn) <= _QUICK_TO_LABEL:
            scene = scenes.with_labels_placed(scene)
        elif not draft:
            self._labels_job.run(lambda: _with_labels_placed(scene), self._show_scene)
        if draft:
            self._overview_job.forget()
        else:
            self._overview_job.run(lambda: _overview(scene, self._never_shown), self._show_overview)
        self._show_scene(scene, draft)

    def _show_scene(self, scene: Scene, is_draft: bool = False) -> None:
        boxes, paper = scenes.changes(self.scene, scene), paper_of(scene, self._with_legend)
        resized = scene.board.size != self.scene.board.size
        stale = self._chunks.invalidate(boxes if paper == self._paper else None)
        self.scene, self._paper = scene, paper
        self.render_options = replace(self.render_options, theme=theme_of(scene.board))
        if resized:
            self.overview = QImage()
            self.fit()
        self._repaint_on_the_move(self._on_screen(stale) if is_draft else self.rect())

    def _repaint_on_the_move(self, part: QRect) -> None:
        """The frame itself sharpens what it has time for, so the timer waits for a rest."""
        self._moved = True
        self._sharpening.start(_REST_MS)
        self.update(part)

    def _show_overview(self, image: QImage) -> None:
        self.overview = image
        self.overview_changed.emit()

    def set_render_options(self, **changes: object) -> None:
        self.render_options = replace(self.render_options, **changes)  # type: ignore[arg-type]
        self._chunks.invalidate(None)
        self.update()

    @property
    def is_painted(self) -> bool:
        return self._chunks.unsharp(self._area()).isEmpty()

    @property
    def is_sharp(self) -> bool:
        """Painted, with every name in its place."""
        return self.is_painted and not self._labels_job.busy

    # Where the view is.

    def _area(self) -> QRect:
        ratio = self.devicePixelRatioF()
        size = QSize(math.ceil(self.width() * ratio), math.ceil(self.height() * ratio))
        return QRect(self._corner.toPoint(), size)

    def to_board(self, position: QPointF) -> Point:
        corner, ratio, scale = self._corner.toPoint(), self.devicePixelRatioF(), self._chunks.scale
        return (corner.x() + position.x() * ratio) / scale, (
            corner.y() + position.y() * ratio
        ) / scale

    def to_screen(self, point: Point) -> QPointF:
        pixels = QPointF(*point) * self._chunks.scale - QPointF(self._corner.toPoint())
        return pixels / self.devicePixelRatioF()

    def visible_box(self) -> Box:
        return (*self.to_board(QPointF()), *self.to_board(QPointF(self.width(), self.height())))

    def _fitting_zoom(self) -> float:
        left, top, right, bottom = self._paper
        return min((self.width() - 16) / (right - left), (self.height() - 16) / (bottom - top))

    def _place(self, point: Point, position: QPointF, zoom: float) -> None:
        """Bring a point of the board to a position on screen."""
        fitting, ratio = self._fitting_zoom(), self.devicePixelRatioF()
        self.zoom = max(
            fitting / 2, min(zoom, max(fitting, _CLOSEST_PX_PER_UNIT / self.scene.board.unit))
        )
        scale = self.zoom * ratio
        if scale != self._chunks.scale:
            if self._chunks.share_painted(self._area()) >= 0.7:
                self._backdrop = self._chunks
            self._chunks = Chunks(scale, self._chunks)
        # Some of the paper always stays in view.
        left, top, right, bottom = (value * scale for value in self._paper)
        corner, keep = QPointF(*point) * scale - position * ratio, 60 * ratio
        self._corner = QPointF(
            min(max(corner.x(), left + keep - self.width() * ratio), right - keep),
            min(max(corner.y(), top + keep - self.height() * ratio), bottom - keep),
        )
        self._focus, self._fitted = position, False
        self._chunks.keep_near(self._area())
        self._repaint_on_the_move(self.rect())
        self.view_changed.emit()

    def _middle(self) -> QPointF:
        return QPointF(self.width() / 2, self.height() / 2)

    def fit(self) -> None:
        self._place(middle(self._paper[:2], self._paper[2:]), self._middle(), self._fitting_zoom())
        self._fitted = True

    def centre_on(self, point: Point, least_zoom: float = 0.0) -> None:
        self._place(point, self._middle(), max(self.zoom, least_zoom))

    def zoom_by(self, factor: float, position: QPointF | None = None) -> None:
        position = self._middle() if position is None else position
        exact = (self._corner + position * self.devicePixelRatioF()) / self._chunks.scale
        self._place((exact.x(), exact.y()), position, self.zoom * factor)

    def zoom_to_true_size(self) -> None:
        self.zoom_by(self.screen().physicalDotsPerInch() / 25.4 / self.zoom)

    def pan_by(self, shift: QPointF) -> None:
        exact = (self._corner + self._middle() * self.devicePixelRatioF()) / self._chunks.scale
        self._place((exact.x(), exact.y()), self._middle() + shift, self.zoom)

    # Events.

    def event(self, event: QEvent) -> bool:
        if (
            isinstance(event, QNativeGestureEvent)
            and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture
        ):
            self.zoom_by(1 + event.value(), event.position())
            return True
        if isinstance(event, QMouseEvent):
            self._is_held = bool(event.buttons())
            if self._is_held:
                gestures.note_frame()
        elif event.type() == QEvent.Type.PaletteChange:
            self._chunks.invalidate(None)
        elif event.type() == QEvent.Type.DevicePixelRatioChange:
            self.fit()
        return super().event(event)

    def showEvent(self, event: QShowEvent) -> None:
        gestures.note_frame()  # the first painting comes before any background work

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._fitted:
            self.fit()
        self.view_changed.emit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        """A wheel zooms; two fingers on a touchpad pan."""
        zooming = event.modifiers() & Qt.KeyboardModifier.ControlModifier
        if event.phase() != Qt.ScrollPhase.NoScrollPhase and not zooming:
            self.pan_by(QPointF(event.pixelDelta()))
        elif event.angleDelta().y():
            self.zoom_by(ZOOM_STEP ** (event.angleDelta().y() / 120), event.position())
        else:
            self.pan_by(QPointF(event.angleDelta().x(), 0))

    @property
    def is_panning(self) -> bool:
        return self._grab is not None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grab = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grab is not None:
            self.pan_by(event.position() - self._grab)
            self._grab = event.position()
        self._focus = event.position()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._grab = None

    # Painting.

    def _on_screen(self, pixels: QRegion) -> QRect:
        area, ratio = self._area(), self.devicePixelRatioF()
        part = QRectF((pixels & area).boundingRect().translated(-area.topLeft()))
        if part.isEmpty():
            return QRect()
        return QRectF(part.topLeft() / ratio, part.size() / ratio).toAlignedRect() & self.rect()

    def _recorded(self, paint: Callable[[QPainter], None]) -> QPicture:
        recording = QPicture()
        with QPainter(recording) as painter:
            painter.translate(self.to_screen((0, 0)))
            painter.scale(self.zoom, self.zoom)
            paint(painter)
        return recording

    @contextmanager
    def changing(self, paint: Callable[[QPainter], None]) -> Iterator[None]:
        """Repaints only where `paint`, a part of the overlay, draws before and after the block."""
        before = self._recorded(paint)
        yield
        for recording in (before, self._recorded(paint)):
            if (covered := recording.boundingRect()).isValid():
                self.update(covered.marginsAdded(_FRINGE))

    def _render_some(self, moving: bool) -> QRegion:
        """Returns the part of the widget that has new pixels."""
        area, ratio = self._area(), self.devicePixelRatioF()
        desk = self.palette().color(QPalette.ColorRole.Dark)
        fresh = self._chunks.render(
            with_lead(area) if moving and not self.is_painted else area,
            (self._corner + self._focus * ratio).toPoint(),
            PaintInputs(self.scene, self.render_options, self._paper, desk, self.paint_kept),
            _MOVING_SECONDS if moving else _RESTING_SECONDS,
        )
        return QRegion(self._on_screen(fresh))

    def _sharpen(self) -> None:
        if not self.isVisible():
            return
        self.update(self._render_some(moving=self._is_held))
        gestures.note_frame()
        if not self.is_painted:
            self._sharpening.start(0)
        else:
            self._backdrop = Chunks(1.0)

    def _paint_stand_ins(self, painter: QPainter, missing: QRect) -> None:
        scale, backdrop = self._chunks.scale, self._backdrop
        covers = list(backdrop.pieces(missing, scale)) if 0.2 < scale / backdrop.scale < 20 else []
        bare = QRegion(missing)
        for area, _, _ in covers:
            bare -= QRegion(area)
        if not bare.isEmpty():
            painter.save()
            painter.setClipRegion(bare)
            painter.fillRect(missing, self.palette().color(QPalette.ColorRole.Dark))
            width, height = self.scene.board.size
            painter.drawImage(QRectF(0, 0, width * scale, height * scale), self.overview)
            painter.restore()
        for piece in covers:
            painter.drawImage(*piece)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._moved:
            gestures.note_frame()
            if not self._chunks.painted.isEmpty():
                self.update(self._render_some(moving=True) - event.region())
        self._paint(event.rect())
        if not self.is_painted and (self._moved or not self._sharpening.isActive()):
            # A view that has just opened has no gesture to wait for.
            self._sharpening.start(0 if self._is_new else _REST_MS)
        self._moved = self._is_new = False

    def _paint(self, exposed: QRect) -> None:
        corner, ratio, chunks = self._corner.toPoint(), self.devicePixelRatioF(), self._chunks
        pixels = QRectF(QPointF(exposed.topLeft()) * ratio, exposed.size().toSizeF() * ratio)
        area = pixels.toAlignedRect().translated(corner)
        corners = QRectF(exposed).topLeft(), QRectF(exposed).bottomRight()
        self.exposed = *self.to_board(corners[0]), *self.to_board(corners[1])
        missing = QRegion(area) - chunks.painted
        with QPainter(self) as painter:
            painter.scale(1 / ratio, 1 / ratio)
            painter.translate(-corner)
            for part in rects(missing):
                self._paint_stand_ins(painter, part)
            for piece in chunks.pieces(area, chunks.scale):
                painter.drawImage(*piece)
            painter.scale(chunks.scale, chunks.scale)
            self.paint_overlay(painter)

    def paint_kept(self, painter: QPainter, box: Box) -> None:
        """For what lies on the board and seldom changes: it is kept with the board's pixels."""

    def repaint_kept(self, boxes: list[Box] | None) -> None:
        """What `paint_kept` paints has changed within these boxes, or with None anywhere."""
        self._chunks.invalidate(boxes)
        if self.isVisible():
            self._render_some(moving=False)
        self.update()

    def paint_overlay(self, painter: QPainter) -> None:
        """For what changes with every frame. The painter's units are millimetres."""
