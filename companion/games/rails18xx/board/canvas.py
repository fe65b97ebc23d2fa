"""The board with its tiles, and over it the chosen hex, a tile on trial and the routes."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPainterPath, QPolygonF

from companion.zoom_buttons import ZoomButtons
from engine.board.hexes import Cell, Point
from engine.board.model import Map
from engine.board.shapes import Line, Pen, Polygon, Shape, bounds, contains, grown, middle
from engine.games.rails18xx.board_art import company_colors
from engine.games.rails18xx.drawing import hex_shapes, node_outline
from engine.games.rails18xx.laying.layout import grid_of
from engine.games.rails18xx.position import Hex, position_of
from engine.games.rails18xx.routes import Stop
from engine.render.brush import Brush, rect
from engine.render.scene import build_scene
from widgets.board_view import BoardView
from widgets.controls import ARROWS

ROUTE_COLORS = ("#e6194b", "#0a84ff", "#f032e6", "#00c2a0", "#ff8c00", "#8c5cff")
_CHOSEN, _OPEN = "#0a58ca", "#7a1fd0"
_TAP_PIXELS = 6
Drawn = tuple[Sequence[Sequence[Point]], Sequence[Stop]]
"""A route's stretches of track, and its stops."""


def route_color(index: int) -> str:
    return ROUTE_COLORS[index % len(ROUTE_COLORS)]


def shapes_of(board: Map, held: Hex, centre: Point = (0, 0)) -> list[Shape]:
    grid = grid_of(board)
    return hex_shapes(held, centre, grid.size_mm, grid.flat, company_colors(board))


class Canvas(BoardView):
    tapped = Signal(object, object)
    """The cell, and the point in millimetres."""

    def __init__(self, board: Map) -> None:
        super().__init__(build_scene(board), with_legend=False)
        self.grid = grid_of(board)
        self.chosen: Cell | None = None
        self.trial: Hex | None = None
        self.open_cells: Collection[Cell] = ()
        self.routes: dict[int, Drawn] = {}
        """By the number of the train."""
        self._pressed = QPointF()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        ZoomButtons(self)

    def choose(self, cell: Cell | None, trial: Hex | None = None) -> None:
        self.chosen, self.trial = cell, trial
        self.update()

    def mark_open(self, cells: Collection[Cell]) -> None:
        self.open_cells = cells
        self.update()

    def show_routes(self, routes: dict[int, Drawn]) -> None:
        self.routes = routes
        self.update()

    def frame(self, cells: Collection[Cell], hex_pixels: float) -> None:
        """Bring cells into view, with hexes of this size if there is room for that."""
        if not cells:
            return
        left, top, right, bottom = bounds(list(map(self.grid.centre, cells)), self.grid.size_mm)
        room = min(self.width() / (right - left), self.height() / (bottom - top))
        self.zoom_by(min(room, hex_pixels / self.grid.size_mm) / self.zoom)
        self.centre_on(middle((left, top), (right, bottom)))

    def shows(self, cell: Cell) -> bool:
        return contains(grown(self.visible_box(), -self.grid.size_mm / 3), self.grid.centre(cell))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = event.position()
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        is_tap = (event.position() - self._pressed).manhattanLength() < _TAP_PIXELS
        if is_tap and event.button() == Qt.MouseButton.LeftButton:
            point = self.to_board(event.position())
            self.tapped.emit(self.grid.cell_at(point), point)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not (step := ARROWS.get(event.key())):
            super().keyPressEvent(event)
            return
        column, row = self.chosen or (self.grid.width // 2, self.grid.height // 2)
        if self.grid.holds(cell := (column + step[0], row + step[1])):
            if not self.shows(cell):
                self.centre_on(self.grid.centre(cell))
            self.tapped.emit(cell, self.grid.centre(cell))

    def _outline(self, cell: Cell, share: float, pen: Pen) -> Polygon:
        x, y = self.grid.centre(cell)
        corners = self.grid.outline(cell)
        return Polygon(
            tuple((x + (a - x) * share, y + (b - y) * share) for a, b in corners), "", pen
        )

    def _around(self, stop: Stop, gap: float = 0.0) -> tuple[Point, ...]:
        grid, track = self.grid, position_of(self.scene.board).at(stop.cell).track
        return node_outline(track, stop.node, grid.centre(stop.cell), grid.size_mm, grid.flat, gap)

    def _paint_routes(self, painter: QPainter) -> None:
        """They stop short of their stops, so that tokens can still be read."""
        size, clear = self.grid.size_mm, QPainterPath()
        clear.addRect(rect(self.visible_box()))
        for stop in {stop for _, stops in self.routes.values() for stop in stops}:
            clear.addPolygon(QPolygonF([QPointF(*point) for point in self._around(stop)]))
            clear.closeSubpath()
        painter.save()
        painter.setClipPath(clear)
        for train, (stretches, _) in self.routes.items():
            pen = Pen(route_color(train), max(0.12 * size, 4 / self.zoom))
            Brush(painter, self.render_options.theme).draw(
                Line(tuple(line), pen) for line in stretches
            )
        painter.restore()

    def paint_overlay(self, painter: QPainter) -> None:
        size, pixel = self.grid.size_mm, 1 / self.zoom
        shapes: list[Shape] = [
            self._outline(cell, 0.9, Pen(_OPEN, max(0.03 * size, 1.5 * pixel), (2, 2)))
            for cell in self.open_cells
        ]
        self._paint_routes(painter)
        rings: dict[Stop, int] = {}
        for train, (_, stops) in self.routes.items():
            for stop in stops:
                rings[stop] = rings.get(stop, 0) + 1
                pen = Pen(route_color(train), max(0.05 * size, 2 * pixel))
                shapes.append(Polygon(self._around(stop, (rings[stop] - 0.5) * pen.width), "", pen))
        if self.chosen:
            if self.trial:
                shapes += shapes_of(self.scene.board, self.trial, self.grid.centre(self.chosen))
            shapes.append(self._outline(self.chosen, 1.03, Pen(_CHOSEN, 3.5 * pixel)))
        Brush(painter, self.render_options.theme, self.zoom * self.devicePixelRatioF()).draw(shapes)
