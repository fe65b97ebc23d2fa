"""Everyone's cash and train."""

from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QBoxLayout, QSizePolicy, QWidget

from companion.games.crayon.seat import Seat
from companion.players import status_of
from companion.touch_controls import (
    big_button,
    describe_marks,
    paint_fitted,
    paint_player,
    paint_status,
    rows_for,
)
from engine.books.actions import Offer
from engine.games.crayon.books.offers import FEES
from engine.games.crayon.books.spending import Fee
from widgets import layouts
from widgets.layouts import STRETCH

_LEFT, _RIGHT = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight
_FEE_WIDTH = 54
_TOKEN = QRectF(9, 7, 32, 32)
_COLUMN_WIDTH, _STRIP_HEIGHT, _MOST_IN_A_STRIP = 280, 76, 5


class RosterRow(QAbstractButton):
    def __init__(self, seat: Seat, name: str) -> None:
        super().__init__()
        self._seat, self._name = seat, name
        self._shown: object = None
        tip = self.tr("The fee for using {}’s track").format(name)
        self.fee_button = big_button(self.tr("Fee"), self._pay_fee, tip=tip, points=11)
        self.fee_button.setAccessibleName(tip)
        self.fee_button.setFixedWidth(_FEE_WIDTH)
        row = layouts.row(on=self, margin=(0, 3, 4, 3))
        row.addWidget(self.fee_button, alignment=_RIGHT)
        self.setMinimumHeight(50)
        self.setMaximumHeight(84)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(lambda: seat.choose(name))

    def _fee(self) -> Offer | None:
        fee = Fee(self._name, player=self._seat.player)
        return next((offer for offer in self._seat.offers(FEES) if offer.action == fee), None)

    def _pay_fee(self) -> None:
        if fee := self._fee():
            self._seat.banker.enter(fee.action)

    def _is_looked_at(self) -> bool:
        state = self._seat.state
        return self._name == self._seat.player != state.acting and not state.winner

    def refresh(self) -> None:
        state, fee = self._seat.state, self._fee()
        self.fee_button.setVisible(bool(fee))
        self.fee_button.setEnabled(bool(fee and not fee.against))
        self.setAccessibleName(f"{self._name}, {state.money(state.cash(self._name))}")
        describe_marks(self, self._name == state.acting, self._is_looked_at())
        shown = (
            self.accessibleDescription(),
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
        top = QRectF(48, 3, right - 48, min(38, height * 0.58))
        with QPainter(self) as painter:
            paint_player(painter, self, _TOKEN, state, name, self._is_looked_at())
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
            below = QRectF(left, top.bottom() - 2, right - left, height - top.bottom() - 4)
            paint_status(painter, below, status_of(self._seat.banker, name), 13)


class Roster(QWidget):
    """A strip above the board where its rows fit in one, or else a column."""

    def __init__(self, seat: Seat) -> None:
        super().__init__()
        self._seat = seat
        self.rows: dict[str, RosterRow] = {}
        self.is_a_strip = False
        self._box = layouts.column(STRETCH, on=self, margin=0, spacing=3)
        seat.changed.connect(self.refresh)

    def refresh(self) -> None:
        state, Direction = self._seat.state, QBoxLayout.Direction
        has_fee_buttons = state.rules.fees and not (state.uses_moves and state.uses_track)
        fits = len(state.seats) <= _MOST_IN_A_STRIP - (1 if has_fee_buttons else 0)
        self.is_a_strip = state.uses_board and fits
        self._box.setDirection(Direction.LeftToRight if self.is_a_strip else Direction.TopToBottom)
        self.setMinimumSize(*((0, _STRIP_HEIGHT) if self.is_a_strip else (_COLUMN_WIDTH, 0)))
        self.rows = rows_for(state.seats, self.rows, self._box, partial(RosterRow, self._seat))
        for row in self.rows.values():
            row.refresh()
