"""A read-only window for a second screen."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QWidget

from companion.banker import Banker
from companion.phone_link import PhoneLink, paint_code, short_address
from companion.players import status_of
from companion.touch_controls import paint_fitted, paint_token
from engine.books.state import GameState

_INK, _DIM, _GROUND, _LIT = (QColor(c) for c in ("#f4f1ea", "#a9b0b6", "#1b2126", "#2d4a5c"))
_NEWS, _NEWS_LINES = QColor("#f0c674"), 2
_LOW_ROW = 13
_CLOSING = ("Esc", "Ctrl+W", "Ctrl+B")
_LEFT, _RIGHT = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight


class Scoreboard(QWidget):
    def __init__(self, banker: Banker[GameState], phones: PhoneLink, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self._banker, self._phones, self.shows_cash = banker, phones, True
        self.setWindowTitle(self.tr("Scoreboard (F11 fills the screen)"))
        self.setAccessibleName(self.tr("Scoreboard"))
        self.resize(900, 560)
        banker.changed.connect(self.update)
        phones.changed.connect(self.update)

    def open(self, beside: QWidget) -> None:
        """It fills another screen if there is one."""
        others = [screen for screen in QGuiApplication.screens() if screen is not beside.screen()]
        if others and not self.isVisible():
            self.setScreen(others[0])
            self.setGeometry(others[0].geometry())
            self.showFullScreen()
        else:
            if not self.isVisible():
                self.move(beside.geometry().center() - self.rect().center())
            self.show()
            self.raise_()

    def show_cash(self, shown: bool) -> None:
        self.shows_cash = shown
        self.update()

    def _switch_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._switch_full_screen()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F11 or (
            event.key() == Qt.Key.Key_Escape and self.isFullScreen()
        ):
            self._switch_full_screen()
        elif QKeySequence(event.keyCombination()).toString() in _CLOSING:
            self.close()

    def paintEvent(self, event: QPaintEvent) -> None:
        state, margin = self._banker.state, self.height() * 0.04
        area = QRectF(self.rect()).adjusted(margin, margin, -margin, -margin)
        side = min(area.width() * 0.2, area.height() * 0.5) if self._phones.server else 0
        code = QRectF(area.right() - side, area.center().y() - side / 2, side, side)
        area.setRight(code.left() - (margin if side else 0))
        heading = QRectF(area.left(), area.top(), area.width() * 0.4, area.height() * 0.12)
        books = self._banker.session.game.books
        columns = list(filter(None, [state.seats, books.reports.companies(state)]))
        width = (area.width() + margin) / len(columns)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), _GROUND)
            painter.setPen(_DIM)
            if server := self._phones.server:
                paint_code(painter, code, server.url)
                under = QRectF(code.left(), code.bottom(), side, side / 5)
                centred = Qt.AlignmentFlag.AlignHCenter
                paint_fitted(painter, under, short_address(server.url), side / 8, centred)
            paint_fitted(
                painter, heading, self._banker.session.title, heading.height() * 0.6, _LEFT
            )
            if state.follows_turns:
                box = QRectF(heading.topRight(), heading.bottomRight()).adjusted(
                    0, 0, area.width() * 0.6, 0
                )
                paint_fitted(
                    painter,
                    box,
                    books.reports.headline(state),
                    box.height() * 0.6,
                    _RIGHT,
                )
            news, line = books.reports.in_force(state)[-_NEWS_LINES:], area.height() * 0.055
            painter.setPen(_NEWS)
            for row_up, text in enumerate(reversed(news), 1):
                box = QRectF(area.left(), area.bottom() - row_up * line, area.width(), line)
                paint_fitted(painter, box, text, line * 0.7, _LEFT, bold=False)
            for column, names in enumerate(columns):
                height = (area.height() * 0.86 - line * _NEWS_LINES) / max(
                    2 + 2 * len(columns), len(names)
                )
                for seat, name in enumerate(names):
                    top = area.top() + area.height() * 0.14 + seat * height
                    row = QRectF(area.left() + column * width, top, width - margin, height * 0.94)
                    self._paint_row(painter, row, name)

    def _paint_row(self, painter: QPainter, row: QRectF, name: str) -> None:
        state, height = self._banker.state, row.height()
        if state.acting == name:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(_LIT)
            painter.drawRoundedRect(row, height / 8, height / 8)
        token = QRectF(
            row.left() + height * 0.15, row.top() + height * 0.15, height * 0.7, height * 0.7
        )
        paint_token(painter, token, name, state.color(name))
        name_box = row.adjusted(height * 1.05, 0, -row.width() * 0.38, 0)
        status = status_of(self._banker, name) if self.shows_cash else ""
        status_box, status_size = name_box.translated(0, height * 0.3), height * 0.2
        if status and row.width() > _LOW_ROW * height:  # no room for legible words under the name
            name_box.setRight(row.left() + row.width() * 0.3)
            status_box = row.adjusted(row.width() * 0.32, 0, -row.width() * 0.16, 0)
            status_size = height * 0.34
        elif status:
            name_box.translate(0, -height * 0.12)
        painter.setPen(_INK)
        paint_fitted(painter, name_box, name, height * 0.48, _LEFT)
        if self.shows_cash:
            cash_box = row.adjusted(row.width() * 0.63, 0, -height * 0.2, 0)
            figure = self._banker.session.game.books.reports.figure(state, name)
            paint_fitted(painter, cash_box, figure, height * 0.68, _RIGHT)
        painter.setPen(_DIM)
        paint_fitted(painter, status_box, status, status_size, _LEFT, bold=False)
