"""The board with everyone's track, their trains, and the areas of events."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QHelpEvent, QPainter, QPainterPath, QPen
from PySide6.QtWidgets import QToolTip

from companion.touch_controls import paint_token
from engine.board.hexes import Cell, Edge, Point
from engine.board.shapes import Box, Text, bounds, contains, grown, overlap
from engine.books.state import PLAYER_COLORS
from engine.games.crayon.books.state import CrayonState
from engine.games.crayon.cards import EventCard
from engine.games.crayon.prices import prices_of
from engine.games.crayon.rails import event_areas
from engine.render.brush import Brush, polygon
from engine.render.figures import Figure
from engine.render.scene import Scene
from widgets import controls
from widgets.board_view import BoardView

_AREA_COLORS = {"storm": "#50607a", "snow": "#7fa8d8", "strike": "#c0392b"}
_DASHES = ((), (2.2, 1.4), (0.2, 1.5), (4.0, 1.4), (2.2, 1.4, 0.2, 1.4))
_DETAILED_FROM_PIXELS = 20


class _Laid(NamedTuple):
    """What lies on the board, apart from the trains."""

    colors: list[tuple[str, str]]
    track: dict[Edge, str]
    events: list[EventCard]
    ferries: dict[int, tuple[str, ...]]


def _laid_on(state: CrayonState) -> _Laid:
    return _Laid(
        [(name, PLAYER_COLORS[player.color]) for name, player in state.players.items()],
        dict(state.track),
        [active.card for active in state.active_events],
        {number: tuple(owners) for number, owners in state.ferries.items()},
    )


class TrackView(BoardView):
    def __init__(self, scene: Scene, state: CrayonState) -> None:
        super().__init__(scene, with_legend=False)
        self.state, self.prices = state, prices_of(scene.board)
        self.grid = self.prices.grid
        self._names = self._names_by_cell()
        self._shown = _Laid([], {}, [], {})
        self._starts: dict[Edge, Point] = {}
        self._crossed: list[Figure] = []
        self._areas: list[QPainterPath] = []
        self.show_state(state)

    def show_state(self, state: CrayonState) -> None:
        self.state, before, now = state, self._shown, _laid_on(state)
        self.update()
        if now == before:
            return
        self._shown, self._starts = now, {edge: self.grid.centre(edge[0]) for edge in now.track}
        under = (self._names.get(cell, ()) for edge in now.track for cell in edge)
        self._crossed = list({id(name): name for names in under for name in names}.values())
        self._areas = list(map(self._area_of, now.events))
        self.repaint_kept(list(self._changes(before, now)) if now.colors == before.colors else None)

    def _changes(self, before: _Laid, now: _Laid) -> Iterator[Box]:
        centre, reach = self.grid.centre, self._reach()
        if cells := {cell for edge, _ in before.track.items() ^ now.track.items() for cell in edge}:
            yield bounds(list(map(centre, cells)), reach)
            yield from (name.box for cell in cells for name in self._names.get(cell, ()))
        for number, owners in before.ferries.items() ^ now.ferries.items():
            ends = self.prices.ferries[number].ends
            yield from (bounds([centre(end)], (1 + len(owners)) * reach) for end in ends)
        for card in (*before.events, *now.events):
            if (card in before.events) != (card in now.events):
                area = self._area_of(card).boundingRect()
                yield grown((area.left(), area.top(), area.right(), area.bottom()), reach)

    def _reach(self) -> float:
        """How far the widest stroke can show beside its line."""
        return max(2.5 * self.scene.board.unit, 4 / self.zoom)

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

    def _area_of(self, card: EventCard) -> QPainterPath:
        if card.kind != "flood":
            return self._within(event_areas.centres(self.prices, card), card.within)
        river = QPainterPath()
        for start, end in map(self.grid.edge_ends, event_areas.flooded_edges(self.prices, card)):
            river.moveTo(*self.grid.point(start))
            river.lineTo(*self.grid.point(end))
        return river

    def _paint_events(self, painter: QPainter) -> None:
        for card, area in zip(self._shown.events, self._areas, strict=True):
            if card.kind == "flood":
                painter.strokePath(area, self.pen(QColor(20, 90, 220, 130), 3.5, 7))
            else:
                color = QColor(_AREA_COLORS[card.kind])
                painter.setPen(QPen(color, 0))
                color.setAlpha(70)
                painter.setBrush(color)
                painter.drawPath(area)

    def _names_by_cell(self) -> dict[Cell, list[Figure]]:
        names = defaultdict[Cell, list[Figure]](list)
        for place in self.prices.places:
            for figure in self.scene.captions.get(place.id, ()):
                if any(isinstance(shape, Text) for shape in figure.shapes):
                    left, top, right, bottom = figure.box
                    for spot in product((left, (left + right) / 2, right), (top, bottom)):
                        names[self.grid.cell_at(spot)].append(figure)
        return names

    def _paint_track(self, painter: QPainter, near: Box) -> None:
        shown, is_close = self._shown, self.zoom * self.grid.size_mm >= _DETAILED_FROM_PIXELS
        sections = [edge for edge, start in self._starts.items() if contains(near, start)]
        for index, (name, color) in enumerate(shown.colors):
            lines = self.lines(edge for edge in sections if shown.track[edge] == name)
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
            for number, owners in shown.ferries.items():
                if name in owners:
                    ends = self.prices.ferries[number].ends
                    self.rings(painter, ends, color, 2.9 + 1.1 * owners.index(name))
        if is_close:  # names go on top, as track would make them unreadable
            crossed = (part for part in self._crossed if overlap(part.box, near))
            brush = Brush(painter, self.render_options.theme, self.zoom * self.devicePixelRatio())
            brush.draw(s for part in crossed for s in part.shapes if isinstance(s, Text))

    def paint_kept(self, painter: QPainter, box: Box) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._paint_events(painter)
        self._paint_track(painter, grown(box, self.grid.size_mm + self._reach()))

    def _paint_trains(self, painter: QPainter) -> None:
        radius, crowd = max(3.6 * self.scene.board.unit * self.zoom, 10), dict[Cell, int]()
        near = grown(self.exposed, (2 + len(self.state.seats)) * radius / self.zoom)
        for name in sorted(self.state.seats, key=lambda name: name == self.state.turn):
            train = self.state.train(name)
            if train.at is None or not contains(near, self.grid.centre(train.at)):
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
                ahead = QPointF(heading.dx(), heading.dy()) * radius
                aside = QPointF(-heading.dy(), heading.dx()) * radius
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
            paint_token(painter, box, name, self.state.players[name].color)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            place = self.prices.place_at.get(self.grid.cell_at(self.to_board(QPointF(event.pos()))))
            words = [place.name, ", ".join(place.fields.get("loads", ()))] if place else []
            text = ": ".join(filter(None, words))
            QToolTip.showText(event.globalPos(), text and controls.tooltip(text), self)
            return True
        return super().event(event)

    def paint_marks(self, painter: QPainter) -> None:
        """Between the track and the trains."""

    def paint_overlay(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.paint_marks(painter)
        painter.resetTransform()
        self._paint_trains(painter)
