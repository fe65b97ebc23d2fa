"""Everyone's cash and train, the events in force, and the turn timer."""

from functools import partial

from PySide6.QtCore import QElapsedTimer, QRectF, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QFrame,
    QHBoxLayout,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from companion.games.crayon.seat import Seat
from companion.players import status_of
from companion.touch_controls import (
    big_button,
    paint_fitted,
    paint_plate,
    paint_status,
    paint_token,
    rows_for,
)
from engine.books.actions import Offer
from engine.games.crayon.books.event_cards import EndEvent
from engine.games.crayon.books.offers import FEES
from engine.games.crayon.books.reports import goal, in_force
from engine.games.crayon.books.spending import Fee
from widgets import controls

_LEFT, _RIGHT = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight
_FEE_WIDTH = 54


class RosterRow(QAbstractButton):
    def __init__(self, seat: Seat, name: str) -> None:
        super().__init__()
        self._seat, self._name = seat, name
        self._shown: object = None
        tip = self.tr("Pay {} for using their track").format(name)
        self.fee_button = big_button(self.tr("Fee"), self._pay_fee, tip=tip, points=11)
        self.fee_button.setAccessibleName(tip)
        self.fee_button.setFixedWidth(_FEE_WIDTH)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 3, 4, 3)
        row.addWidget(self.fee_button, alignment=_RIGHT)
        self.setMinimumHeight(50)
        self.setMaximumHeight(84)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(lambda: seat.choose(name))

    def _fee(self) -> Offer | None:
        fee = Fee(self._name, player=self._seat.player)
        return next((offer for offer in self._seat.offers(FEES) if offer.action == fee), None)

    def _pay_fee(self) -> None:
        if fee := self._fee():
            self._seat.banker.enter(fee.action)

    def refresh(self) -> None:
        state, fee = self._seat.state, self._fee()
        self.fee_button.setVisible(bool(fee))
        self.fee_button.setEnabled(bool(fee and not fee.against))
        self.setAccessibleName(f"{self._name}, {state.money(state.cash(self._name))}")
        shown = (
            self._name == (state.winner or self._seat.player),
            self.accessibleName(),
            state.players[self._name].color,
            status_of(self._seat.banker, self._name),
            self.fee_button.isHidden(),
        )
        if shown != self._shown:
            self._shown = shown
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        state, palette, name, height = self._seat.state, self.palette(), self._name, self.height()
        if name not in state.players:
            return
        right = self.width() - 10 - (_FEE_WIDTH if self.fee_button.isVisible() else 0)
        top = QRectF(48, 3, right - 48, min(42, height * 0.58))
        is_lit = name == (state.winner or self._seat.player)
        with QPainter(self) as painter:
            paint_plate(painter, QRectF(self.rect()), palette, is_lit)
            paint_token(painter, QRectF(9, 7, 32, 32), name, state.players[name].color)
            painter.setPen(palette.text().color())
            paint_fitted(painter, top.adjusted(0, 0, -top.width() * 0.45, 0), name, 20, _LEFT)
            paint_fitted(
                painter,
                top.adjusted(top.width() * 0.55, 0, 0, 0),
                state.money(state.cash(name)),
                min(35, height * 0.46),
                _RIGHT,
            )
            painter.setPen(palette.placeholderText().color())
            left = 12 if height > 60 else 48
            below = QRectF(left, top.bottom() - 2, right - left, height - top.bottom() - 3)
            paint_status(painter, below, status_of(self._seat.banker, name), 13)


class Roster(QWidget):
    def __init__(self, seat: Seat) -> None:
        super().__init__()
        self._seat, self._turn_began = seat, -1
        self.rows: dict[str, RosterRow] = {}
        self.clock = controls.label(points=20, bold=True)
        self.goal = controls.label(muted=True, wrap=True)
        self.events = controls.listing(self.tr("Events in force"))
        self.events.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.events.setMinimumHeight(50)
        self.events.setFrameShape(QFrame.Shape.NoFrame)
        self.events.viewport().setAutoFillBackground(False)
        self.events.setAlternatingRowColors(False)
        self.events.setSpacing(3)
        controls.set_font(self.events, 10, bold=True)
        self.events.setToolTip(self.tr("Double-click an event to end it early"))
        self.events.itemActivated.connect(lambda item: self._end_event(self.events.row(item)))
        self._elapsed = QElapsedTimer()
        self._ticking = QTimer(self, interval=250)
        self._ticking.timeout.connect(self._tick)
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(3)
        self._column.addWidget(self.clock)
        self._column.addWidget(self.events)
        self._column.addStretch()
        self._column.addWidget(self.goal)
        self.setFixedWidth(280)
        seat.changed.connect(self.refresh)

    def _end_event(self, row: int) -> None:
        if row < len(self._seat.state.active_events):
            self._seat.banker.enter(EndEvent(row + 1))

    def refresh(self) -> None:
        state = self._seat.state
        self.rows = rows_for(state.seats, self.rows, self._column, partial(RosterRow, self._seat))
        for row in self.rows.values():
            row.refresh()
        self.goal.setText(goal(state))
        self.goal.setVisible(bool(self.goal.text()))
        self.events.clear()
        self.events.addItems(in_force(state))
        self._column.setStretchFactor(self.events, 100 * self.events.count())  # as a player each
        self.events.setVisible(bool(self.events.count()))
        if self._turn_began != state.turn_began:
            self._turn_began = state.turn_began
            self._elapsed.start()
        is_timed = bool(state.rules.turn_seconds and state.follows_turns and not state.winner)
        self.clock.setVisible(is_timed)
        self._ticking.start() if is_timed else self._ticking.stop()
        self._tick()

    def _tick(self) -> None:
        left = self._seat.state.rules.turn_seconds - self._elapsed.elapsed() // 1000
        text = self.tr("{}:{:02} left") if left >= 0 else self.tr("{}:{:02} over")
        self.clock.setText(text.format(*divmod(abs(left), 60)))
