"""Each player's cash, with the buttons that move it."""

from functools import partial

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from companion.banker import Banker
from companion.entry import EntryPanel
from companion.touch_controls import (
    TARGET,
    big_button,
    describe_marks,
    paint_fitted,
    paint_player,
    paint_status,
    rows_for,
)
from engine.books.ledger import BANK
from engine.books.state import GameState
from widgets import controls, layouts
from widgets.appearance import ERROR
from widgets.layouts import STRETCH

_BUTTON = TARGET + 8
_LEFT, _RIGHT = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight


def status_of(banker: Banker[GameState], name: str) -> str:
    state = banker.state
    words = [banker.session.game.books.reports.status(state, name)]
    if name in state.players and state.players[name].turns_to_miss and state.follows_turns:
        words.append(banker.tr("misses a turn"))
    return ", ".join(filter(None, words))


class PlayerRow(QFrame):
    tapped = Signal(str)
    menu_wanted = Signal(str, QWidget)

    def __init__(self, banker: Banker[GameState], entry: EntryPanel, name: str) -> None:
        super().__init__()
        self._banker, self._entry, self.name = banker, entry, name
        self._is_looked_at = False
        self._books = banker.session.game.books
        self.get_button = big_button(
            "",
            partial(entry.pay, BANK, name),
            "plus",
            self.tr("{} gets it from the bank").format(name),
        )
        self.spend_button = big_button(
            "", partial(entry.pay, name, BANK), "minus", self.tr("{} pays the bank").format(name)
        )
        self.give_button = big_button(
            "",
            partial(entry.choose_payer, name),
            "arrow-right",
            self.tr("{} pays another player").format(name),
        )
        self.receive_button = big_button("", self._receive)
        self.more_button = big_button(
            "",
            lambda: self.menu_wanted.emit(name, self.more_button),
            "ellipsis-vertical",
            self.tr("More for {}").format(name),
        )
        self.more_button.setFlat(True)
        self.more_button.setFixedWidth(TARGET)
        row = layouts.row(STRETCH, on=self, margin=(8, 6, 2, 6), spacing=4)
        for button in (self.get_button, self.spend_button, self.give_button, self.receive_button):
            button.setFixedWidth(3 * _BUTTON + 8 if button is self.receive_button else _BUTTON)
            button.setMaximumHeight(64)
            button.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Expanding)
            row.addWidget(button)
        row.addWidget(self.more_button)
        self.setMaximumHeight(112)
        self.setToolTip(
            controls.tooltip(self.tr("Tap for the entries that concern {}").format(name))
        )

    def _receive(self) -> None:
        payer = self._entry.payer
        self._entry.choose_payer("") if payer == self.name else self._entry.pay(payer, self.name)

    def refresh(self, is_looked_at: bool) -> None:
        payer, state, self._is_looked_at = self._entry.payer, self._banker.state, is_looked_at
        describe_marks(self, state.acting == self.name, is_looked_at)
        for button in (self.get_button, self.spend_button, self.give_button):
            button.setVisible(self._books.has_money and not payer)
        self.give_button.setEnabled(len(state.seats) + len(state.company_colors) > 1)
        self.receive_button.setVisible(bool(payer))
        to = self.receive_button.fontMetrics().elidedText(
            self.tr("to {}").format(self.name), Qt.TextElideMode.ElideRight, 3 * _BUTTON - 10
        )
        self.receive_button.setText(
            self.tr("Cancel") if payer == self.name else controls.caption(to)
        )
        self.setAccessibleName(f"{self.name}, {self._books.reports.standing(state, self.name)}")
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._receive() if self._entry.payer else self.tapped.emit(self.name)

    def paintEvent(self, event: QPaintEvent) -> None:
        state, palette = self._banker.state, self.palette()
        if self.name not in state.accounts:
            return
        height = self.height()
        cash = state.cash(self.name)
        status = status_of(self._banker, self.name)
        token = min(48.0, height - 20.0)
        buttons = (3 * _BUTTON if self._books.has_money else 0) + TARGET + 26
        room = QRectF(self.rect()).adjusted(token + 22, 0, -buttons, 0)
        share = 0.46 if self._books.has_money else 0.82
        below = room.adjusted(0, height * 0.6, 0, -height * 0.07)
        room.adjust(0, 0, 0, -height * 0.24 if status else 0)
        name_box = room.adjusted(0, 0, -room.width() * (1 - share), 0)
        with QPainter(self) as painter:
            disc = QRectF(12, (height - token) / 2, token, token)
            paint_player(painter, self, disc, state, self.name, self._is_looked_at)
            paint_fitted(
                painter,
                name_box,
                self.name,
                min(28, height * 0.36),
                _LEFT,
            )
            painter.setPen(QColor(ERROR) if cash < 0 else palette.text().color())
            paint_fitted(
                painter,
                room.adjusted(name_box.width() + 4, 0, 0, 0),
                self._books.reports.figure(state, self.name),
                min(46, room.height() * 0.62),
                _RIGHT,
            )
            painter.setPen(palette.placeholderText().color())
            paint_status(painter, below, status, 14)


class PlayersPanel(QWidget):
    tapped = Signal(str)
    menu_wanted = Signal(str, QWidget)

    def __init__(self, banker: Banker[GameState], entry: EntryPanel) -> None:
        super().__init__()
        self._banker, self._entry = banker, entry
        self.rows: dict[str, PlayerRow] = {}
        self._looked_at = ""
        self._column = layouts.column(STRETCH, on=self, margin=0, spacing=4)
        self.setMinimumWidth(470)
        banker.changed.connect(self.refresh)
        entry.payer_changed.connect(self.refresh)
        self.refresh()

    def _make_row(self, name: str) -> PlayerRow:
        row = PlayerRow(self._banker, self._entry, name)
        row.tapped.connect(self.tapped)
        row.menu_wanted.connect(self.menu_wanted)
        return row

    def mark_looked_at(self, name: str) -> None:
        self._looked_at = name
        self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        if self.rows and not self.isVisible():
            return
        state = self._banker.state
        seats = [*state.seats, *self._banker.session.game.books.reports.companies(state)]
        self.rows = rows_for(seats, self.rows, self._column, self._make_row)
        for name, row in self.rows.items():
            row.refresh(name == self._looked_at)
