"""A map of the world to drag a box on."""

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPainterPath

from editor.overlay import Overlay
from engine.board.hexes import Point
from engine.board.model import Map
from engine.geo.boxes import GeoBox
from engine.geo.earth import Earth, earth_of, with_earth
from engine.plugin.registry import all_games
from engine.render.brush import rect
from engine.render.scene import Scene, build_scene
from widgets.board_view import BoardView

_SHOWN = GeoBox(-180.0, -60.0, 250.0, 82.0)
"""It runs on past the 180th meridian, so that a box can be dragged across that."""
_WIDTH_MM = 2400
_CLICK_PX = 4


def world_scene() -> Scene:
    earth, size = Earth.showing(_SHOWN, _WIDTH_MM)
    game = next(game for game in all_games() if not game.has_grid)
    return build_scene(with_earth(Map("", game.name, sheet=size), earth))


class WorldPicker(BoardView):
    picked = Signal(object)

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene, with_legend=False)
        earth = earth_of(scene.board)
        assert earth
        self._earth = earth
        self.box: GeoBox | None = None
        self._start: QPointF | None = None
        self._dragged: GeoBox | None = None
        self.setAccessibleName(self.tr("Map of the world"))
        self.setCursor(Qt.CursorShape.CrossCursor)

    def show_box(self, box: GeoBox | None) -> None:
        self.box = box
        self.update()

    def spot_of(self, latitude: float, longitude: float) -> Point:
        """Longitudes past 180° lie to the right of it."""
        x, y = self._earth.project(latitude, longitude, wrap=False)
        return float(x), float(y)

    def _box_to(self, position: QPointF) -> GeoBox | None:
        assert self._start is not None
        moved = position - self._start
        if min(abs(moved.x()), abs(moved.y())) < _CLICK_PX:
            return None
        x, y = zip(self.to_board(self._start), self.to_board(position), strict=True)
        latitudes, longitudes = self._earth.unproject(x, y)
        south, north = sorted(latitudes.clip(_SHOWN.south, _SHOWN.north).round(2).tolist())
        west, east = sorted(longitudes.clip(_SHOWN.west, _SHOWN.east).round(2).tolist())
        return (
            GeoBox(west, south, min(east, west + 360), north)
            if west < east and south < north
            else None
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._start = event.position()
        else:
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        if self._start is not None:
            self._dragged = self._box_to(event.position())
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if self._start is not None and event.button() == Qt.MouseButton.LeftButton:
            box, self._start, self._dragged = self._box_to(event.position()), None, None
            self.show_box(box or self.box)
            if box:
                self.picked.emit(box)

    def paint_overlay(self, painter: QPainter) -> None:
        if box := self._dragged or self.box:
            painter.setClipRect(rect((0, 0, *self.scene.board.size)))
            for turn in (-360, 0, 360):
                path = QPainterPath()
                corner = self.spot_of(box.north, box.west + turn)
                path.addRect(rect((*corner, *self.spot_of(box.south, box.east + turn))))
                Overlay(painter, self.zoom).area(path)
