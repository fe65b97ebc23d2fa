"""The board to play on: drag to build, tap two points for the cheapest line, tap to move."""

from collections.abc import Iterable
from itertools import pairwise

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPen, QResizeEvent

from companion.framing import centre_within
from companion.games.crayon.city_names import READABLE_ZOOM, CityNames
from companion.games.crayon.key_cursor import KeyCursor
from companion.games.crayon.seat import Seat
from companion.games.crayon.tags import paint_tag, tags_for
from companion.games.crayon.track_view import TrackView
from engine.board.hexes import Cell, Point
from engine.board.model import Place
from engine.board.shapes import bounds, contains, grown, middle
from engine.books.state import PLAYER_COLORS
from engine.core.errors import Impossible
from engine.core.names import fold
from engine.games.crayon.books.offers import BOARD
from engine.games.crayon.books.on_the_board import Build, Move, PlaceTrain, StrikeTrack
from engine.games.crayon.books.state import Demand
from engine.games.crayon.rails.building import Quote, affordable_part
from engine.games.crayon.rails.network import Network
from engine.games.crayon.rails.planner import Planner
from engine.games.crayon.rails.trains import Driver, ReachMemo, Run
from engine.render.brush import polygon
from engine.render.scene import Scene
from widgets.appearance import ERROR

_TAP_PIXELS, _FINGER_PIXELS = 6, 14
_NEAR_A_MILEPOST = 0.42
"""In hexes. A drag takes a milepost only this close to it, so cutting a corner adds none."""


class PlayView(TrackView):
    offer_changed = Signal()

    def __init__(self, scene: Scene, seat: Seat) -> None:
        super().__init__(scene, seat.state)
        self._seat = seat
        self._chosen = self.mode = ""
        """`build`, `move`, `strike`, or empty when the board only shows."""
        self.modes: list[str] = []
        self.path: list[Cell] = []
        self.offer: list[Cell] = []
        """The part of a cheapest line that can be paid for now."""
        self.doomed = 0
        """The entry whose track was pointed at, to be struck out."""
        self.reach: dict[Cell, Run] = {}
        self._is_legal, self._is_drawing = True, False
        self._pressed = QPointF()
        self._before: list[Cell] = []
        self._lit: Demand | None = None
        self._turn: object = None
        self._reaches = ReachMemo()
        self._train_at: Cell | None = None
        self._is_following = False
        """Whether the view is still where following the player put it."""
        self.city_names = CityNames(scene, self.font())
        self.view_changed.connect(self._stop_following)
        self.keys = KeyCursor(self, self._tap_by_key, lambda: self.state.train(seat.player).at)
        self.offer_changed.connect(self.update)
        seat.changed.connect(self.refresh)
        seat.lit.connect(self._light)
        seat.planned.connect(self._show_plans)
        self.refresh()

    def refresh(self) -> None:
        state, player = self._seat.state, self._seat.player
        kinds = (
            "build" if isinstance(o.action, Build) else "move" for o in self._seat.offers(BOARD)
        )
        self.modes = list(dict.fromkeys(kinds))
        turn, at = (state.turn_began, player), state.train(player).at
        is_new_turn, has_moved = self._turn != turn, self._train_at != at
        self._turn, self._train_at = turn, at
        if is_new_turn:
            self._chosen, self._lit = "", None
        if self._lit not in state.demands_of(player) or not state.uses_planner:
            self._lit = None
        self.show_state(state)
        self._show_mode(self._chosen if self._chosen in self.modes else "".join(self.modes[:1]))
        if not self._chosen and state.this_turn.steps_left is not None and not self.reach:
            self._show_mode("".join(self.modes[-1:]))  # the move is used up
        if is_new_turn or (has_moved and not self._shows_the_train()):
            self._follow()

    def _round_the_train(self) -> list[Point]:
        return list(map(self.grid.centre, [self._train_at, *self.reach] if self._train_at else []))

    def _shows_the_train(self) -> bool:
        """With all of its reach."""
        inner = grown(self.visible_box(), -self.grid.size_mm / 2)
        return all(contains(inner, point) for point in self._round_the_train())

    def _follow(self, afresh: bool = False) -> None:
        """Near enough to read the board. A player with no train yet is shown the whole of it."""
        zoom = max(self.zoom, READABLE_ZOOM / self.scene.board.unit)
        if not (points := self._round_the_train()):
            self.fit()
        elif afresh or zoom > self.zoom or not self.reach or not self._shows_the_train():
            box = bounds(points, 0)
            centre_within(self, middle(box[:2], box[2:]), zoom)
            if not contains(grown(self.visible_box(), -self.grid.size_mm), points[0]):
                centre_within(self, points[0], zoom)  # a ferry takes its reach far afield
        self._is_following = True

    def _stop_following(self) -> None:
        self._is_following = False

    def resizeEvent(self, event: QResizeEvent) -> None:
        was_following = self._is_following
        super().resizeEvent(event)
        if was_following:
            self._follow(afresh=True)

    def set_mode(self, mode: str) -> None:
        """The player's choice, for the rest of their turn."""
        self._chosen = mode if mode in self.modes else self._chosen
        self._show_mode(mode)

    def _show_mode(self, mode: str) -> None:
        state, player = self.state, self._seat.player
        self.mode, self.path, self.offer, self._is_drawing = mode, [], [], False
        self.doomed = 0
        is_moving = mode == "move" and state.train(player).at
        self.reach = self._reaches.of(state, player) if is_moving else {}
        self.offer_changed.emit()

    def _light(self, demand: Demand) -> None:
        self._lit = None if self._lit == demand else demand
        plan, visible = self._seat.plans.get(demand), self.visible_box()
        if self._lit and not (
            plan and all(contains(visible, self.grid.centre(c)) for c in plan.route)
        ):
            self.fit()
        self.update()

    def _show_plans(self) -> None:
        if self._lit:
            self.update()

    # Building.

    def _building(self, path: list[Cell]) -> Build:
        return Build(path=tuple(path), player=self._seat.player)

    def _price(self, path: list[Cell], note: str = "") -> None:
        with self.changing(self._paint_path):
            self.path, self._is_legal = path, True
        if len(path) > 1:
            outcome = self._seat.banker.session.preview(self._building(path))
            self._is_legal, money = outcome.ok, self.state.money
            try:
                quote = Quote(self.state, self._seat.player, path)
                price = f"{money(quote.cost)} = {quote.items}.  " if quote.charges else ""
            except Impossible:
                price = ""
            self._seat.said.emit(price + (note or outcome.reason))

    def _drawn_to(self, goal: Cell) -> list[Cell]:
        path = list(self.path)
        if goal in path:
            return path[: path.index(goal) + 1]
        if self.prices.ferry_between(path[-1], goal) and not self.grid.are_neighbours(
            path[-1], goal
        ):
            return [*path, goal]
        steps = self.grid.line(path[-1], goal)[1:]
        return path + steps if all(map(self.grid.is_land, steps)) else path

    def _offer_line(self, start: Cell, goal: Cell) -> None:
        seat = self._seat
        held = Network(self.state).cells_of(self._seat.player) | self.prices.major_at.keys()
        start, goal = (goal, start) if start not in held and goal in held else (start, goal)
        line = Planner(self.state, seat.player).cheapest_line([start], [goal])
        self.offer = affordable_part(self.state, seat.player, line) or line
        part = self.state.money(Quote(self.state, seat.player, self.offer).cost)
        note = self.tr("This turn pays for {} of it, as far as the ring.").format(part)
        self._price(line, note if self.offer != line else "")
        self._is_legal = (
            bool(self.offer) and seat.banker.session.preview(self._building(self.offer)).ok
        )
        if not line:
            seat.said.emit(self.tr("No line is open between those two."))
        self.offer_changed.emit()

    def accept_offer(self) -> None:
        if self.doomed:
            self._seat.banker.enter(StrikeTrack(self.doomed))
        else:
            self._seat.banker.enter(self._building(self.offer))

    def _tap_to_build(self, cell: Cell) -> None:
        if len(self._before) == 1 and self._before[0] != cell:
            self._offer_line(self._before[0], cell)
        else:
            self._price([] if self._before == [cell] else [cell])
            self._seat.said.emit(
                self.tr("Tap the other end for the cheapest line.") if self.path else ""
            )

    def _tap_to_strike(self, cell: Cell) -> None:
        state, spot = self.state, QPointF(*self.to_board(self._pressed))
        near = [
            (gap, entry)
            for entry in state.lines
            for line in self.lines(state.sections_of(entry))
            if (gap := QLineF(line.center(), spot).length())
            < max(self.grid.size_mm, _FINGER_PIXELS / self.zoom)
        ]
        self.doomed, told = min(near, default=(0, 0))[1], self.tr("Tap the track that is wrong.")
        if self.doomed:
            session = self._seat.banker.session
            told = self.tr("Entry {}: {}").format(
                self.doomed, session.tell(session.entries[self.doomed])
            )
        self._seat.said.emit(told)
        self.offer_changed.emit()

    # Moving.

    def _aimed_at(self, cell: Cell, targets: Iterable[Cell]) -> Cell:
        """On a whole board mileposts are smaller than a finger, so a near miss counts."""
        gaps = {
            near: QLineF(self._pressed, self.to_screen(self.grid.centre(near))).length()
            for near in targets
        }
        return min(
            (near for near in gaps if gaps[near] < _FINGER_PIXELS),
            key=gaps.__getitem__,
            default=cell,
        )

    def _city_tapped(self, cell: Cell) -> Place | None:
        """By its milepost or its name."""
        boxes = [*self.tags(), *self.plain_names()]
        named = (city for city, box in boxes if box.contains(self._pressed))
        places = self.prices.place_at
        return places.get(cell) or next(named, None) or places.get(self._aimed_at(cell, places))

    def _tap_to_move(self, cell: Cell) -> None:
        seat, at = self._seat, self.state.train(self._seat.player).at
        city = self._city_tapped(cell)
        is_astray = cell not in self.prices.place_at and cell != at
        if at and is_astray and not Driver(self.state, seat.player).ways_from(cell):
            cell = self._aimed_at(cell, self.reach)
        if at is None:
            cell = city.at if city and city.at and is_astray else cell
            seat.banker.enter(PlaceTrain(at=(cell,), player=seat.player))
        elif run := self.reach.get(cell):
            seat.banker.enter(Move(run.path))
        elif city and cell != at and city is not self.prices.place_at.get(at):
            is_near = not self.reach.keys().isdisjoint(self.prices.cells_of[city.name])
            seat.banker.enter(Move(to=city.name) if is_near else Move(towards=city.name))
        elif cell != at:
            # Entered all the same, so that the rules say why not and the table may overrule them.
            seat.banker.enter(Move(tuple(Driver(self.state, seat.player).along_any_track(cell))))

    # Events.

    def _cell(self, event: QMouseEvent) -> Cell:
        return self.grid.cell_at(self.to_board(event.position()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        cell, self._pressed, self._before = self._cell(event), event.position(), self.path
        can_start = cell in self.prices.major_at or cell in Network(self.state).cells_of(
            self._seat.player
        )
        self._is_drawing = (
            self.mode == "build" and event.button() == Qt.MouseButton.LeftButton and can_start
        )
        if self._is_drawing:
            self._price([cell])
        else:
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        cell, (x, y) = self._cell(event), self.to_board(event.position())
        off = abs(complex(x, y) - complex(*self.grid.centre(cell))) / self.grid.size_mm
        if (
            self._is_drawing
            and off < _NEAR_A_MILEPOST
            and (path := self._drawn_to(cell)) != self.path
        ):
            self._price(path)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        cell, was_drawing, self._is_drawing = self._cell(event), self._is_drawing, False
        is_tap = (event.position() - self._pressed).manhattanLength() < _TAP_PIXELS
        if was_drawing or is_tap:
            self.offer = []
            self.offer_changed.emit()
        if was_drawing and len(self.path) > 1:
            self._seat.banker.enter(self._building(self.path))
        elif is_tap and event.button() == Qt.MouseButton.LeftButton:
            self._tap(cell)

    def _tap(self, cell: Cell) -> None:
        is_on_a_name = self.mode == "move" and self._city_tapped(cell)  # it may lie over the sea
        if self.mode and (self.grid.is_land(cell) or is_on_a_name):
            taps = {"build": self._tap_to_build, "strike": self._tap_to_strike}
            taps.get(self.mode, self._tap_to_move)(cell)

    def _tap_by_key(self, cell: Cell) -> None:
        """A third Enter, on either end of the line on offer, builds it."""
        if self.offer and cell in (self.path[0], self.path[-1]):
            self.accept_offer()
        else:
            self._pressed, self._before = self.to_screen(self.grid.centre(cell)), self.path
            self.offer = []
            self.offer_changed.emit()
            self._tap(cell)

    def _ringed(self) -> list[tuple[Place, str, float]]:
        if not (demand := self._lit):
            return []
        city, suppliers = self.scene.board.place(demand.city), self.prices.suppliers
        ringed = [(place, "#17804a", 7.0) for place in suppliers.get(fold(demand.load), ())]
        if city and city.name in self.prices.cells_of:  # one in the sea cannot be driven to
            ringed.append((city, "#8c3cbe", 9.0))
        return ringed

    def tags(self) -> list[tuple[Place, QRectF]]:
        """For the cities of the demand that is shown."""
        return tags_for(self, [place for place, _, _ in self._ringed()])

    def plain_names(self) -> list[tuple[Place, QRectF]]:
        """On the screen, without those that a tag repeats or would half cover."""
        tags, corner = self.tags(), self.to_screen((0, 0))
        named = ((city, box.translated(corner)) for city, box in self.city_names.boxes(self.zoom))
        return [
            (city, box)
            for city, box in named
            if not any(place.id == city.id or tag.intersects(box) for place, tag in tags)
        ]

    def paint_overlay(self, painter: QPainter) -> None:
        super().paint_overlay(painter)
        for (place, box), (_, ink, _) in zip(self.tags(), self._ringed(), strict=True):
            paint_tag(painter, place, box, ink)
        self.keys.paint(painter)

    def paint_marks(self, painter: QPainter) -> None:
        self.city_names.paint(painter, self.plain_names())
        if demand := self._lit:
            if plan := self._seat.plans.get(demand):
                painter.setPen(self.pen(QColor(140, 60, 190, 60), 4, 8))
                painter.drawPolyline(polygon(map(self.grid.centre, plan.route)))
                painter.setPen(self.pen(QColor(140, 60, 190, 190), 1.4, 3))
                painter.drawLines(self.lines(plan.to_build))
            for place, ink, mm in self._ringed():
                self.rings(painter, [place.at] if place.at else [], ink, mm)
        owed = len(self.state.this_turn.owed)
        radius = max(1.7 * self.scene.board.unit, 2.6 / self.zoom)
        painter.setPen(QPen(QColor("black"), 0))
        for cell, run in self.reach.items():
            painter.setBrush(QColor("white" if len(run.owed) == owed else "black"))
            painter.drawEllipse(QPointF(*self.grid.centre(cell)), radius, radius)
        if self.doomed:
            for pen in (self.pen("#2e2a25", 3.6, 9), self.pen(ERROR, 2.4, 6)):
                painter.setPen(pen)
                painter.drawLines(self.lines(self.state.sections_of(self.doomed)))
        self._paint_path(painter)

    def _paint_path(self, painter: QPainter) -> None:
        if self.path:
            color = PLAYER_COLORS[self.state.players[self._seat.player].color]
            now = self.offer or self.path
            later = self.pen(color, 1.0, 2.2)
            later.setDashPattern([1, 2.2])
            painter.setPen(later)
            painter.drawLines(self.lines(pairwise(self.path[len(now) - 1 :])))
            line, ink = polygon(map(self.grid.centre, now)), color if self._is_legal else ERROR
            for pen in (self.pen("#2e2a25", 2.8, 6.5), self.pen(ink, 1.6, 3.8)):
                painter.setPen(pen)
                painter.drawPolyline(line)
            self.rings(painter, {self.path[0], now[-1]}, color, 2.6)
