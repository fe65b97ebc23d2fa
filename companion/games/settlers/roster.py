"""The players, with their points and what anyone at the table could count."""

import re

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from companion.banker import Banker
from companion.touch_controls import describe_marks, paint_fitted, paint_player, rows_for
from engine.games.settlers.books import reports, scoring
from engine.games.settlers.books.state import SettlersState
from widgets import layouts
from widgets.layouts import STRETCH

_LEFT, _RIGHT = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight
_TOKEN = QRectF(9, 7, 28, 28)


def _unbroken(details: str) -> str:
    """Lines break between items, never between a figure and its noun."""
    return re.sub(r"(?<![,·]) ", "\N{NO-BREAK SPACE}", details)


class PlayerCard(QAbstractButton):
    def __init__(self, banker: Banker[SettlersState], name: str) -> None:
        super().__init__()
        self._banker, self._name = banker, name
        self.details, self.is_lit, self._is_looked_at = "", False, False
        self.setMinimumSize(124, 72)
        self.setMaximumHeight(108)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_details(self, details: str, is_lit: bool, is_looked_at: bool = False) -> None:
        self.details, self.is_lit, self._is_looked_at = details, is_lit, is_looked_at
        describe_marks(self, is_lit, is_looked_at)
        points = self._banker.session.game.books.reports.standing(self._banker.state, self._name)
        self.setAccessibleName(f"{self._name}, {points}, {details}")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        state, width = self._banker.state, self.width()
        if self._name not in state.players:
            return
        with QPainter(self) as painter:
            paint_player(painter, self, _TOKEN, state, self._name, self._is_looked_at)
            # A narrow card gives the name a line of its own.
            line = QRectF(44, 4, width - 98, 34) if width > 170 else QRectF(10, 36, width - 18, 24)
            paint_fitted(painter, line, self._name, 20, _LEFT)
            points = str(scoring.open_points(state, self._name))
            paint_fitted(painter, QRectF(width - 54, 4, 44, 34), points, 30, _RIGHT)
            font, top = self.font(), line.bottom()
            box = QRectF(10, top, width - 18, self.height() - top - 3)
            details = _unbroken(self.details)
            for pixels in (15, 14, 13, 12, 11, 10, 9):
                font.setPixelSize(pixels)
                painter.setFont(font)
                needed = painter.boundingRect(box, Qt.TextFlag.TextWordWrap, details)
                if needed.height() <= box.height() and needed.width() <= box.width():
                    break
            painter.drawText(box, Qt.TextFlag.TextWordWrap, details)


class Roster(QWidget):
    tapped = Signal(str)

    def __init__(self, banker: Banker[SettlersState]) -> None:
        super().__init__()
        self._banker = banker
        self.cards: dict[str, PlayerCard] = {}
        self._column = layouts.column(STRETCH, on=self, margin=0, spacing=4)

    def refresh(self, chosen: str) -> None:
        state = self._banker.state
        self.cards = rows_for(state.seats, self.cards, self._column, self._make_card)
        for name, card in self.cards.items():
            is_in_turn = name == state.acting
            card.show_details(
                reports.status(state, name), is_in_turn, name == chosen and not is_in_turn
            )

    def _make_card(self, name: str) -> PlayerCard:
        card = PlayerCard(self._banker, name)
        card.clicked.connect(lambda: self.tapped.emit(name))
        return card
