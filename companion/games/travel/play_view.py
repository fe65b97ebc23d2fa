"""The board, with pawns, the destinations of the player in turn, and the places in reach."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPen, QResizeEvent, QShowEvent

from companion.framing import centre_within
from companion.games.travel.page_model import Desk
from companion.games.travel.styling import YELLOW
from companion.games.travel.tags import Tags
from companion.touch_controls import TARGET, paint_token
from companion.zoom_buttons import ZoomButtons
from engine.board.hexes import Point
from engine.games.travel.books import reports
from engine.games.travel.books.decks import cards_to_enter, decks_of
from engine.games.travel.drawing import COLORS
from engine.games.travel.rule_sheet import FACE_COLORS
from engine.render.scene import Scene
from widgets.appearance import icon
from widgets.board_view import BoardView

_CLOSEST = 4.2
"""Pixels to the millimetre, at which the board's own names are easy to read."""
_FARTHEST = 1.8
"""At which a move can still be followed, with the destinations in view as well."""
_MOST_NAMED = 10
_MARGIN, _PAWN, _TAP_SLIP = 70, 30, 8


class PlayView(BoardView):
    def __init__(self, scene: Scene, desk: Desk) -> None:
        super().__init__(scene, with_legend=False)
        self._desk, self._pressed = desk, QPointF()
        self._framed: list[str] = []
        self._zoom_buttons = ZoomButtons(self)
        self.setAccessibleName(self.tr("The board"))
        desk.changed.connect(self._frame)
        desk.pointed_elsewhere.connect(self.update)

    def _point(self, name: str) -> Point:
        place = self.scene.board.place(name)
        return self.scene.board.position(place) if place else (0.0, 0.0)

    def spot(self, name: str) -> QPointF:
        return self.to_screen(self._point(name))

    def _zoom_for(self, names: list[str]) -> float:
        xs, ys = zip(*map(self._point, names), strict=True)
        return min(
            _CLOSEST,
            (self.width() - 2 * _MARGIN) / max(1.0, max(xs) - min(xs)),
            (self.height() - 2 * _MARGIN) / max(1.0, max(ys) - min(ys)),
        )

    def _frame(self, afresh: bool = False) -> None:
        """Shows the pawn with the places in reach, or else with its destinations."""
        desk = self._desk
        if cards_to_enter(desk.state, desk.player):
            self._framed = []
            self.fit()
            return
        at, to_visit, _ = desk.state.travellers[desk.state.turn]
        names = [at, *(desk.choices or to_visit)]
        if self._zoom_for([*names, *to_visit]) >= _FARTHEST:
            names += to_visit
        if afresh or names != self._framed:
            self._framed = names
            xs, ys = zip(*map(self._point, names), strict=True)
            zoom = self._zoom_for(names)
            self.fit()
            if zoom > self.zoom:
                centre_within(self, ((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2), zoom)
        self.update()

    def showEvent(self, event: QShowEvent) -> None:
        self._frame(afresh=True)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._frame(afresh=True)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        self._pressed = event.position()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        tap = event.position()
        is_tap = (tap - self._pressed).manhattanLength() <= _TAP_SLIP
        if is_tap and event.button() == Qt.MouseButton.LeftButton:
            gaps = {
                end: math.hypot(*(self.spot(end) - tap).toTuple()) for end in self._desk.choices
            }
            if gaps and min(gaps.values()) <= TARGET * 0.6:
                self._desk.go_to(min(gaps, key=gaps.__getitem__))

    def paint_overlay(self, painter: QPainter) -> None:
        """In pixels, so that all of it stays large however far the board is zoomed out."""
        painter.resetTransform()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        radius = max(10.0, self.zoom * 5.6)
        self._paint_pointed_way(painter, radius)
        for end, choice in self._desk.choices.items():
            _paint_light(
                painter,
                self.spot(end),
                radius,
                [FACE_COLORS.get(by, YELLOW) for by in choice.faces],
            )
        self._paint_pawns(painter)
        self._paint_flags(painter, radius)
        for end, choice in self._desk.choices.items():
            if choice.visits:
                _paint_star(painter, self.spot(end) + QPointF(radius, radius) * 0.8)

    def _paint_pointed_way(self, painter: QPainter, radius: float) -> None:
        """Marks each step of the move that is pointed at, and its end most of all."""
        if choice := self._desk.choices.get(self._desk.pointed):
            painter.setPen(QPen(QColor("#26231f"), 1.5))
            painter.setBrush(QColor(f"#70{YELLOW[1:]}"))
            for name in choice.ride.way:
                size = radius + 12 if name == choice.ride.way[-1] else radius * 0.7
                painter.drawEllipse(self.spot(name), size, size)

    def named_ends(self) -> list[str]:
        """A light covers the board's own name. Of a crowd, only the one pointed at is named."""
        desk = self._desk
        wanted = desk.state.travellers[desk.state.turn].to_visit
        is_crowd = len(desk.choices) > _MOST_NAMED
        ends = [end for end in desk.choices if end == desk.pointed or not is_crowd]
        return [end for end in ends if end not in wanted]

    def _paint_flags(self, painter: QPainter, radius: float) -> None:
        state = self._desk.state
        order = reports.best_order(state, self._desk.player)
        pawns = [self._desk.state.travellers[name].at for name in state.seats]
        spots = map(self.spot, [*filter(None, pawns), *self._desk.choices])
        tags = Tags(QRectF(self.rect()), spots, QRectF(self._zoom_buttons.geometry()))
        for place in order or state.travellers[self._desk.player].to_visit:
            text = f"{order.index(place) + 1}. {place}" if order else place
            spot, color = self.spot(place), QColor(COLORS[decks_of(state).kinds[place]])
            if self.rect().contains(spot.toPoint()):
                painter.setPen(QPen(QColor("white"), 1.5))
                painter.setBrush(color)
                painter.drawEllipse(spot, 6, 6)
            else:
                spot = self._paint_pointer(painter, spot, color)
            tags.add_flag(text, spot, radius, color)
        for place in self.named_ends():
            tags.add_name(place, self.spot(place), radius, self._printed_name(place))
        tags.paint(painter)

    def _printed_name(self, name: str) -> QRectF:
        place = self.scene.board.place(name)
        for part in self.scene.captions.get(place.id, ()) if place else ():
            return QRectF(self.to_screen(part.box[:2]), self.to_screen(part.box[2:]))
        return QRectF()

    def _paint_pointer(self, painter: QPainter, beyond: QPointF, color: QColor) -> QPointF:
        """An arrow at the rim, towards a place out of view. Gives where it stands."""
        centre = QRectF(self.rect()).center()
        way = beyond - centre
        share = max(abs(way.x()) / (centre.x() - 24), abs(way.y()) / (centre.y() - 24))
        spot = centre + way / share
        painter.save()
        painter.translate(spot)
        painter.rotate(math.degrees(math.atan2(way.y(), way.x())))
        painter.setPen(QPen(QColor("white"), 2))
        painter.setBrush(color)
        painter.drawPolygon([QPointF(20, 0), QPointF(-10, -13), QPointF(-4, 0), QPointF(-10, 13)])
        painter.restore()
        return spot

    def _paint_pawns(self, painter: QPainter) -> None:
        """The player in turn stands on the spot, and any others there fan out behind."""
        state, travellers = self._desk.state, self._desk.state.travellers
        placed = (name for name in state.seats if travellers[name].at)
        names = sorted(placed, key=lambda name: name == state.turn)
        for index, name in enumerate(names):
            at = travellers[name].at
            in_front = sum(travellers[other].at == at for other in names[index + 1 :])
            side = _PAWN if name == state.turn else _PAWN * 0.75
            box = QRectF(0, 0, side, side)
            box.moveCenter(self.spot(at) + QPointF(-16, -6) * in_front)
            painter.setPen(QPen(QColor("#26231f"), 1.5))
            painter.setBrush(QColor("white"))
            painter.drawEllipse(box.adjusted(-3, -3, 3, 3))
            paint_token(painter, box, name, state.color(name))


def _paint_light(painter: QPainter, spot: QPointF, radius: float, colors: list[str]) -> None:
    """A ring, shared among the dice that lead there."""
    box = QRectF(spot.x() - radius, spot.y() - radius, 2 * radius, 2 * radius)
    glow = QColor(colors[0])
    glow.setAlpha(60)
    painter.setPen(QPen(QColor("#26231f"), 7))
    painter.setBrush(glow)
    painter.drawEllipse(box)
    span = 360 * 16 // len(colors)
    for index, color in enumerate(colors):
        painter.setPen(QPen(QColor(color), 5))
        painter.drawArc(box, 90 * 16 + index * span, span)


def _paint_star(painter: QPainter, spot: QPointF) -> None:
    painter.setPen(QPen(QColor("#26231f"), 1))
    painter.setBrush(QColor(YELLOW))
    painter.drawEllipse(spot, 11, 11)
    icon("star", "#26231f").paint(painter, round(spot.x()) - 8, round(spot.y()) - 8, 16, 16)
