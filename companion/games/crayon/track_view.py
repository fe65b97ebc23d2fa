"""The board with everyone's track, their trains, and the areas of events."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import product

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QHelpEvent, QImage, QPainter, QPainterPath, QPen
from PySide6.QtWidgets import QToolTip

from companion.widgets import paint_token
from engine.board.hexes import Cell, Edge
from engine.board.model import Place
from engine.board.shapes import Shape, Text
from engine.books.table import PLAYER_COLORS, Table
from engine.games.crayon.books.state import state_of
from engine.games.crayon.prices import prices_of
from engine.games.crayon.rails import weather
from engine.names import shorten
from engine.render.brush import Brush, polygon
from engine.render.scene import Scene
from engine.render.theme import THEMES
from engine.render.widgets import parts
from engine.render.widgets.board_view import BoardView

_AREA_COLORS = {"storm": "#50607a", "snow": "#7fa8d8", "strike": "#c0392b"}
_DASHES = ((), (2.2, 1.4), (0.2, 1.5), (4.0, 1.4), (2.2, 1.4, 0.2, 1.4))
_DETAILED_FROM_PIXELS = 20


class TrackView(BoardView):
    def __init__(self, scene: Scene, table: Table) -> None:
        super().__init__(scene, with_legend=False)
        self.table, self.prices = table, prices_of(scene.board)
        self.grid = self.prices.grid
        self._lined: dict[Edge, str] = {}
        self._lines: dict[str, list[QLineF]] = {}
        self._names = self._names_by_cell()
        self._crossed: list[Shape] = []
        self._layer: QImage | None = None
        self._layer_shows: object = None

    def show_table(self, table: Table) -> None:
        self.table = table
        self.update()

    def pen(self, color: QColor | str, mm: float, least_pixels: float = 2.0) -> QPen:
        width = max(mm * self.scene.board.unit, least_pixels / self.zoom)
        return QPen(QColor(color), width, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)

    def lines(self, sections: Iterable[tuple[Cell, Cell]]) -> list[QLineF]:
        centre = self.grid.centre
        return [QLineF(*centre(one), *centre(other)) for one, other in sections]

    def rings(self, painter: QPainter, cells: Iterable[Cell], color: str, mm: float) -> None:
        painter.setPen(self.pen(color, 0.9, 2.5))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        radius = max(mm * self.scene.board.unit, mm * 1.6 / self.zoom)
        for cell in cells:
            painter.drawEllipse(QPointF(*self.grid.centre(cell)), radius, radius)

    def _within(self, centres: Sequence[Cell], reach: int) -> QPainterPath:
        """Cells within so many mileposts of a cell fill a hexagon."""
        area = QPainterPath()
        for centre in centres:
            (x, y), one = self.grid.centre(centre), QPainterPath()
            corners = map(self.grid.centre, self.grid.neighbours(centre))
            one.addPolygon(
                polygon(
                    (x + (a - x) * (reach + 0.55), y + (b - y) * (reach + 0.55)) for a, b in corners
                )
            )
            one.closeSubpath()
            area |= one
        return area

    def _paint_events(self, painter: QPainter) -> None:
        for card in (happening.card for happening in state_of(self.table).happenings):
            if card["kind"] == "flood":
                painter.setPen(self.pen(QColor(20, 90, 220, 130), 3.5, 7))
                ends = map(self.grid.edge_ends, weather.flooded_edges(self.prices, card))
                painter.drawLines(
                    [QLineF(*self.grid.point(a), *self.grid.point(b)) for a, b in ends]
                )
            else:
                color = QColor(_AREA_COLORS[card["kind"]])
                painter.setPen(QPen(color, 0))
                color.setAlpha(70)
                painter.setBrush(color)
                painter.drawPath(
                    self._within(weather.centres(self.prices, card), card.get("within", 0))
                )

    def _track_lines(self) -> dict[str, list[QLineF]]:
        """By owner. Made again only when the track changes, which few frames do."""
        track = state_of(self.table).track
        if track != self._lined:
            self._lined = dict(track)
            self._lines = {
                name: self.lines(edge for edge, owner in track.items() if owner == name)
                for name in set(track.values())
            }
            under = (self._names.get(cell, ()) for edge in track for cell in edge)
            self._crossed = list(dict.fromkeys(name for names in under for name in names))
        return self._lines

    def _names_by_cell(self) -> dict[Cell, list[Shape]]:
        names = defaultdict[Cell, list[Shape]](list)
        for place in self.prices.places:
            for figure in self.scene.captions.get(place.id, ()):
                if texts := [shape for shape in figure.shapes if isinstance(shape, Text)]:
                    left, top, right, bottom = figure.box
                    for spot in product((left, (left + right) / 2, right), (top, bottom)):
                        names[self.grid.cell_at(spot)] += texts
        return names

    def _paint_track(self, painter: QPainter) -> None:
        state = state_of(self.table)
        is_close = self.zoom * self.grid.size_mm >= _DETAILED_FROM_PIXELS
        for index, (name, player) in enumerate(self.table.players.items()):
            color = PLAYER_COLORS[player.color]
            lines = self._track_lines().get(name, [])
            pen = self.pen(color, 1.5, 2.4)
            if not is_close:
                pen.setCapStyle(Qt.PenCapStyle.SquareCap)
            painter.setPen(pen)
            painter.drawLines(lines)
            # A pattern as well as a colour tells whose it is.
            if is_close and (dashes := _DASHES[index % len(_DASHES)]):
                pattern = self.pen("white", 0.45, 1)
                pattern.setDashPattern([3 * length for length in dashes])
                painter.setPen(pattern)
                painter.drawLines(lines)
            for number, owners in state.ferries.items():
                if name in owners:
                    self.rings(
                        painter,
                        self.prices.ferries[number].ends,
                        color,
                        2.9 + 1.1 * owners.index(name),
                    )
        if is_close:  # names go on top, as track would make them unreadable
            Brush(painter, THEMES["color"], self.zoom * self.devicePixelRatio()).draw(self._crossed)

    def _paint_kept_track(self, painter: QPainter) -> None:
        """Stroking it all takes most of a frame, so it is kept while it and the view hold still."""
        state, transform, ratio = state_of(self.table), painter.transform(), self.devicePixelRatio()
        shows = (
            (transform, self.size(), ratio),
            [(name, player.color) for name, player in self.table.players.items()],
            dict(state.track),
            {number: tuple(owners) for number, owners in state.ferries.items()},
        )
        if shows != self._layer_shows:
            self._layer, self._layer_shows = None, shows
            self._paint_track(painter)
            return
        if self._layer is None:
            self._layer = QImage(self.size() * ratio, QImage.Format.Format_ARGB32_Premultiplied)
            self._layer.setDevicePixelRatio(ratio)
            self._layer.fill(Qt.GlobalColor.transparent)
            with QPainter(self._layer) as onto:
                onto.setRenderHint(QPainter.RenderHint.Antialiasing)
                onto.setTransform(transform)
                self._paint_track(onto)
        painter.resetTransform()
        painter.drawImage(0, 0, self._layer)
        painter.setTransform(transform)

    def _paint_trains(self, painter: QPainter) -> None:
        radius, crowd = max(3.6 * self.scene.board.unit * self.zoom, 10), dict[Cell, int]()
        for name in sorted(self.table.seats, key=lambda name: name == self.table.turn):
            train = state_of(self.table).train(name)
            if train.at is None:
                continue
            crowd[train.at] = crowd.get(train.at, -1) + 1
            centre = (
                self.to_screen(self.grid.centre(train.at))
                + QPointF(radius, -radius / 2) * crowd[train.at] * 0.8
            )
            if train.came_from:
                heading = QLineF(
                    *self.grid.centre(train.came_from), *self.grid.centre(train.at)
                ).unitVector()
                ahead, aside = (
                    QPointF(heading.dx(), heading.dy()) * radius,
                    QPointF(-heading.dy(), heading.dx()) * radius,
                )
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor("#2e2a25"))
                painter.drawPolygon(
                    [
                        centre + ahead * 1.75,
                        centre + ahead * 0.6 + aside * 0.7,
                        centre + ahead * 0.6 - aside * 0.7,
                    ]
                )
            box = QRectF(centre.x() - radius, centre.y() - radius, 2 * radius, 2 * radius)
            paint_token(painter, box, name, self.table.players[name].color)

    def paint_name(self, painter: QPainter, place: Place, color: str) -> None:
        """In pixels, since on a whole board the printed names are too small to read."""
        if place.at:
            name = shorten(place.name, 24)
            box = QRectF(0, 0, painter.fontMetrics().horizontalAdvance(name) + 12, 20)
            box.moveCenter(self.to_screen(self.grid.centre(place.at)) - QPointF(0, 26))
            box.moveLeft(min(max(0, box.left()), self.width() - box.width()))
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(color))
            painter.drawRoundedRect(box, 4, 4)
            painter.setPen(QColor("white"))
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, name)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            place = self.prices.place_at.get(self.grid.cell_at(self.to_board(QPointF(event.pos()))))
            words = [place.name, ", ".join(place.fields.get("loads", ()))] if place else []
            text = ": ".join(filter(None, words))
            QToolTip.showText(event.globalPos(), text and parts.tooltip(text), self)
            return True
        return super().event(event)

    def paint_marks(self, painter: QPainter) -> None:
        """Between the track and the trains."""

    def paint_overlay(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._paint_events(painter)
        self._paint_kept_track(painter)
        self.paint_marks(painter)
        painter.resetTransform()
        self._paint_trains(painter)
