"""The board in play: pieces, the lit spots, and what a tap means."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter

from companion.banker import Banker
from companion.games.settlers.action_dialogs import Prompts
from engine.board.hexes import Cell, Corner, Point
from engine.board.shapes import Circle, Line, Pen, Polygon, Shape, middle
from engine.books.actions import Offer
from engine.books.state import PLAYER_COLORS
from engine.games.settlers import land
from engine.games.settlers.books import building, development, offers, robber
from engine.games.settlers.books.corrections import PutRobber
from engine.games.settlers.books.events import Lifted
from engine.games.settlers.books.island import Lane
from engine.games.settlers.books.state import SettlersState
from engine.games.settlers.drawing import ROYAL
from engine.games.settlers.position import lane_line, piece_shapes, robber_point
from engine.render.brush import Brush
from engine.render.scene import Scene
from widgets.board_view import BoardView
from widgets.controls import ARROWS

_SLIP_PX, _FINGER_PX = 8, 22
_GLOW, _CURSOR = "#fffbe0", "#d4007a"


class Spot(NamedTuple):
    piece: str
    at: Any
    """A lane, a corner or a cell, as the piece needs."""
    point: Point


def _reading_order(spot: Spot) -> Point:
    return round(spot.point[1], 1), spot.point[0]


class Lifting(NamedTuple):
    """A piece on its way to where it belongs."""

    owner: str
    piece: str
    is_paid: bool = True


class PlayView(BoardView):
    plant_sited = Signal()
    piece_lifted = Signal(Lifting)

    def __init__(self, scene: Scene, banker: Banker[SettlersState], prompts: Prompts) -> None:
        super().__init__(scene, with_legend=False)
        self._banker, self._prompts = banker, prompts
        self.spots: list[Spot] = []
        self._shapes: list[Shape] = []
        self._pressed: QPointF | None = None
        self._cursor: int | None = None
        self._hex_piece = ""
        self.is_correcting = False
        self.lifted: Lifting | None = None
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleDescription(self.tr("Arrow keys go through the lit spots; Enter builds."))

    def fit(self) -> None:
        """To the land and its harbours, since open sea only makes the spots smaller."""
        super().fit()
        island = self._banker.state.island
        if centres := [island.grid.centre(cell) for cell in island.cells()]:
            (xs, ys), shore = zip(*centres, strict=True), 2 * island.grid.size_mm
            width, height = max(xs) - min(xs) + shore, max(ys) - min(ys) + shore
            zoom = min(self.width() / width, self.height() / height)
            self.centre_on(middle((min(xs), min(ys)), (max(xs), max(ys))), zoom)
            self._fitted = True

    def _road(self, lane: Lane) -> Spot:
        return Spot("road", lane, middle(*lane_line(self._banker.state.island, lane)))

    def _building(self, piece: str, corner: Corner) -> Spot:
        return Spot(piece, corner, self._banker.state.island.grid.corner_point(corner))

    def _hex(self, cell: Cell) -> Spot:
        return Spot(self._hex_piece, cell, self._banker.state.island.grid.centre(cell))

    def _legal(self) -> Iterator[Spot]:
        state, player = self._banker.state, self._prompts.player
        if self.lifted and self.lifted.piece == "robber":
            yield from map(self._hex, robber.legal_cells(state))
        elif self.lifted:
            yield from map(
                self._offered, offers.placings(state, self.lifted.owner, self.lifted.piece)
            )
        elif self.is_correcting:
            yield from self._robber()
            yield from map(self._road, state.roads)
            yield from (self._building("city", corner) for corner in state.buildings)
        elif self._hex_piece == "plant":
            yield from map(self._hex, development.plant_cells(state, player))
        else:
            yield from dict.fromkeys(map(self._offered, offers.spots(state, player)))

    def _offered(self, offer: Offer) -> Spot:
        match offer.action:
            case building.Place(piece="road", at=(one, other), bank=bank):
                return self._road(Lane((one, other), bank))
            case building.Place(piece=piece, at=(a, b, c)):
                return self._building(piece, (a, b, c))
            case robber.MoveRobber(at=cell):
                return self._hex(cell)
        raise ValueError(offer)

    def _robber(self) -> list[Spot]:
        state = self._banker.state
        cell = state.robber
        return [Spot("robber", cell, robber_point(state.island, cell))] if cell else []

    def _light(self, spot: Spot) -> list[Shape]:
        state, unit = self._banker.state, self.scene.board.unit
        player = self.lifted.owner if self.lifted else self._prompts.player
        color = PLAYER_COLORS[state.players[player].color]
        if spot.piece == "road":
            line = lane_line(state.island, spot.at)
            return [Line(line, Pen(color, 0.95 * unit)), Line(line, Pen(_GLOW, 0.55 * unit))]
        if spot.piece == "settlement":
            glow = Circle(spot.point, 0.75 * unit, _GLOW, Pen(color, 0.22 * unit))
            is_royal = state.rules.king and state.island.is_historic(spot.at)
            return [glow, Circle(spot.point, 0.4 * unit, ROYAL)] if is_royal else [glow]
        if self._hex_piece:
            rim = self._inside(spot.at, 0.72)
            return [Polygon(rim, pen=Pen(ink, w * unit)) for ink, w in ((color, 0.6), (_GLOW, 0.3))]
        radius = 2 * unit
        pens = Pen(color, 0.42 * unit), Pen(_GLOW, 0.2 * unit)
        return [Circle(spot.point, radius, pen=pen) for pen in pens]

    def _inside(self, cell: Cell, share: float) -> tuple[Point, ...]:
        grid = self._banker.state.island.grid
        x, y = grid.centre(cell)
        return tuple((x + (a - x) * share, y + (b - y) * share) for a, b in grid.outline(cell))

    def _paying_hexes(self) -> Iterator[Shape]:
        state = self._banker.state
        island, rolled = state.island, state.this_turn.rolled
        for cell in island.board.details if rolled else ():
            if land.number_at(island.board, cell) == rolled and cell != state.robber:
                yield Polygon(self._inside(cell, 0.7), pen=Pen(_GLOW, 0.35 * island.board.unit))

    def refresh(self, wants_plant: bool, is_correcting: bool, lifted: Lifting | None) -> None:
        state, self.is_correcting, self.lifted = self._banker.state, is_correcting, lifted
        self._hex_piece = "robber" if state.this_turn.robber_due else "plant" if wants_plant else ""
        if is_correcting:
            self._hex_piece = "robber" if lifted and lifted.piece == "robber" else ""
        self.spots, self._cursor = sorted(self._legal(), key=_reading_order), None
        lights = (shape for spot in self.spots for shape in self._light(spot))
        self._shapes = [
            *(() if self._hex_piece else self._paying_hexes()),
            *lights,
            *piece_shapes(state),
        ]
        self.update()

    def paint_overlay(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        brush, unit = Brush(painter, self.render_options.theme), self.scene.board.unit
        brush.draw(self._shapes)
        if self._cursor is not None:
            ring = Circle(self.spots[self._cursor].point, 1.4 * unit, pen=Pen(_CURSOR, 0.3 * unit))
            brush.draw([ring])

    def _spot_at(self, point: Point) -> Spot | None:
        """A lit spot draws a finger that is nearly on it. Any other gets the rule against it."""
        state = self._banker.state
        island, built = state.island, state.buildings
        cell = island.grid.cell_at(point)
        if self._hex_piece:
            return self._hex(cell) if island.grid.is_land(cell) else None
        corners = [c for c in land.corners_of(island.grid, cell) if island.lanes_at(c)]
        near = [self._building("city" if c in built else "settlement", c) for c in corners]
        near += [self._road(lane) for corner in corners for lane in island.lanes_at(corner)]
        unit = island.board.unit
        pull = min(_FINGER_PX / self.zoom / 2, 0.8 * unit)

        def distance(spot: Spot) -> float:
            return math.dist(spot.point, point) - (pull if spot in self.spots else 0)

        if self.lifted:
            near = [
                spot for spot in near if (spot.piece == "road") == (self.lifted.piece == "road")
            ]
        elif self.is_correcting:
            near += self._robber()
        nearest = min(near, key=distance, default=None)
        return nearest if nearest and distance(nearest) < 2.2 * unit else None

    def _use(self, spot: Spot) -> None:
        if spot.piece == "robber" and self.lifted:
            self._banker.enter(PutRobber(spot.at))
        elif spot.piece == "robber" and self.is_correcting:
            self.piece_lifted.emit(Lifting(self._prompts.player, "robber"))
        elif spot.piece == "robber":
            self._prompts.rob(spot.at)
        elif spot.piece == "plant":
            self.plant_sited.emit()
            self._prompts.build_plant(spot.at)
        else:
            at, bank = spot.at if spot.piece == "road" else (spot.at, None)
            if self.lifted:
                owner, piece, is_paid = self.lifted
                self._banker.enter(
                    building.Place(piece, at, bank, not is_paid, player=owner, force=True)
                )
            elif not self.is_correcting:
                self._banker.enter(
                    building.Place(spot.piece, at, bank, True, player=self._prompts.player)
                )
            elif self._banker.enter(building.Lift(at, bank)):
                event = self._banker.last_entry.events[0]
                assert isinstance(event, Lifted)
                self.piece_lifted.emit(Lifting(event.player, event.piece))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = event.position() if event.button() == Qt.MouseButton.LeftButton else None
        super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """A finger that bounces must not turn a new settlement into a city."""

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed is None or (event.position() - self._pressed).manhattanLength() > _SLIP_PX:
            self._pressed = None
            super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        pressed, self._pressed = self._pressed, None
        if pressed is not None and (spot := self._spot_at(self.to_board(pressed))):
            self._use(spot)

    def _stepped(self, start: int, across: int, down: int) -> int:
        """Sideways in reading order, which reaches every spot. Up and down to the nearest."""
        (x, y), unit = self.spots[start].point, self.scene.board.unit
        ahead = {
            index: math.hypot(1.5 * (spot.point[0] - x), spot.point[1] - y)
            for index, spot in enumerate(self.spots)
            if (spot.point[1] - y) * down > unit / 2
        }
        return min(ahead, key=ahead.__getitem__, default=(start + across) % len(self.spots))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        Key = Qt.Key
        if self.spots and (step := ARROWS.get(event.key())):
            self._cursor = 0 if self._cursor is None else self._stepped(self._cursor, *step)
            self.update()
        elif self._cursor is not None and event.key() in (Key.Key_Return, Key.Key_Enter):
            self._use(self.spots[self._cursor])
        else:
            super().keyPressEvent(event)
