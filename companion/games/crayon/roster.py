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
from engine.games.crayon.books.options import figure
from engine.games.crayon.books.reports import goal, in_force
from engine.games.crayon.books.state import on_board, state_of, turn_of
from widgets import controls

_LEFT, _RIGHT = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight
_FEE_WIDTH = 54


class RosterRow(QAbstractButton):
    def __init__(self, seat: Seat, name: str) -> None:
        super().__init__()
        self._seat, self._name = seat, name
        self._shown: object = None
        tip = self.tr("Pay {} for using their track").format(name)
        self.fee_button = big_button(
            self.tr("Fee"), partial(seat.enter, "fee", to=name), tip=tip, points=11
        )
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

    def refresh(self) -> None:
        table = self._seat.table
        is_by_hand = table.is_on("fees") and not (
            on_board(table, "moves") and on_board(table, "track")
        )
        is_rival = self._name != self._seat.player and not state_of(table).winner
        self.fee_button.setVisible(is_by_hand and is_rival)
        self.fee_button.setEnabled(not table.follows_turns or self._name not in turn_of(table).owed)
        self.setAccessibleName(f"{self._name}, {table.money(table.cash(self._name))}")
        shown = (
            self._name == (state_of(table).winner or self._seat.player),
            self.accessibleName(),
            table.players[self._name].color,
            status_of(self._seat.banker, self._name),
            self.fee_button.isHidden(),
        )
        if shown != self._shown:
            self._shown = shown
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        table, palette, name, height = self._seat.table, self.palette(), self._name, self.height()
        if name not in table.players:
            return
        right = self.width() - 10 - _FEE_WIDTH * self.fee_button.isVisible()
        top = QRectF(48, 3, right - 48, min(42, height * 0.58))
        is_lit = name == (state_of(table).winner or self._seat.player)
        with QPainter(self) as painter:
            paint_plate(painter, QRectF(self.rect()), palette, is_lit)
            paint_token(painter, QRectF(9, 7, 32, 32), name, table.players[name].color)
            painter.setPen(palette.text().color())
            paint_fitted(painter, top.adjusted(0, 0, -top.width() * 0.45, 0), name, 20, _LEFT)
            paint_fitted(
                painter,
                top.adjusted(top.width() * 0.55, 0, 0, 0),
                table.money(table.cash(name)),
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
        if row < len(state_of(self._seat.table).happenings):
            self._seat.banker.enter({"do": "end_event", "number": row + 1})

    def refresh(self) -> None:
        table = self._seat.table
        self.rows = rows_for(table.seats, self.rows, self._column, partial(RosterRow, self._seat))
        for row in self.rows.values():
            row.refresh()
        self.goal.setText(goal(table))
        self.goal.setVisible(bool(self.goal.text()))
        self.events.clear()
        self.events.addItems(in_force(table))
        self._column.setStretchFactor(self.events, 100 * self.events.count())  # as a player each
        self.events.setVisible(bool(self.events.count()))
        if self._turn_began != table.turn_began:
            self._turn_began = table.turn_began
            self._elapsed.start()
        is_timed = bool(
            figure(table, "turn_seconds") and table.follows_turns and not state_of(table).winner
        )
        self.clock.setVisible(is_timed)
        self._ticking.start() if is_timed else self._ticking.stop()
        self._tick()

    def _tick(self) -> None:
        left = figure(self._seat.table, "turn_seconds") - self._elapsed.elapsed() // 1000
        text = self.tr("{}:{:02} left") if left >= 0 else self.tr("{}:{:02} over")
        self.clock.setText(text.format(*divmod(abs(left), 60)))
