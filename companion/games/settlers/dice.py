"""One tap for a roll, and the rolls so far against their odds."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QKeySequence, QPainter, QPaintEvent, QPen, QShortcut
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from companion.banker import Banker
from companion.games.settlers.dialogs import choose
from companion.touch_controls import as_toggle, big_button, paint_fitted
from engine.core.names import shorten
from engine.games.settlers.books.corrections import FixRoll
from engine.games.settlers.books.offers import DICE
from engine.games.settlers.books.reports import dice_against_odds
from engine.games.settlers.books.state import SettlersState
from engine.games.settlers.books.turns import Roll
from widgets import layouts

_CENTRE = Qt.AlignmentFlag.AlignHCenter
_LINE = 15


class DicePad(QWidget):
    def __init__(self, banker: Banker[SettlersState]) -> None:
        super().__init__()
        self._banker = banker
        self.totals = {
            total: big_button(str(total), partial(self._roll, total=total), points=15)
            for total in range(2, 13)
        }
        self.app_button = big_button("", self._roll, "dices", self.tr("Let the app roll (Ctrl+R)"))
        self._press_with("Ctrl+R", self.app_button)
        for total, button in self.totals.items():
            self._press_with(", ".join(str(total)), button)
            button.setToolTip(self.tr("Real dice: tap their total, or type it"))
        buttons = [*self.totals.values(), self.app_button]
        layouts.grid(buttons, across=6, on=self, margin=0, spacing=3)
        for button in buttons:
            as_toggle(button).setCheckable(button is not self.app_button)
            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        banker.changed.connect(self._refresh)
        self._refresh()

    def _press_with(self, keys: str, button: QPushButton) -> None:
        QShortcut(QKeySequence(keys), self, autoRepeat=False).activated.connect(button.click)

    def _offered(self) -> Roll | None:
        rolls = (offer.action for offer in self._banker.offers(self._banker.state.turn, DICE))
        return next((roll for roll in rolls if isinstance(roll, Roll)), None)

    def _roll(self, total: int = 0) -> None:
        """A turn's second roll is most often the next player's, with End turn forgotten."""
        self._refresh()
        if roll := self._offered():
            meant = self._ask(total) if roll.next_turn and self._banker.state.has_board else "roll"
            if meant:
                self._banker.enter(
                    replace(roll, total=total) if meant == "roll" else FixRoll(total)
                )

    def _ask(self, total: int) -> str | None:
        state = self._banker.state
        player, earlier = shorten(state.turn, 20), state.this_turn.rolled
        ending = "End the turn: the next player rolled {}" if total else "End the turn, and roll"
        options = {"roll": self.tr(ending).format(total)}
        if total not in (0, earlier):
            options["fix_roll"] = self.tr("{} rolled {}, not {}").format(player, total, earlier)
        return choose(self, self.tr("{} has rolled already").format(player), options)

    def _refresh(self) -> None:
        state = self._banker.state
        self.setEnabled(bool(self._offered()))
        for total, button in self.totals.items():
            button.setChecked(total == state.this_turn.rolled)


class DiceChart(QWidget):
    def __init__(self, banker: Banker[SettlersState]) -> None:
        super().__init__()
        self._banker = banker
        self.setMaximumHeight(220)
        self.setAccessibleName(self.tr("Rolls against their odds"))
        banker.changed.connect(self.update)

    def paintEvent(self, event: QPaintEvent) -> None:
        rolls, palette = dice_against_odds(self._banker.state), self.palette()
        width, floor = self.width() / len(rolls), self.height() - _LINE
        scale = (floor - 2 * _LINE) / max(1, *map(max, rolls.values()))
        if self.height() < 5 * _LINE or not any(count for count, _ in rolls.values()):
            return  # who takes what has first call on the room
        with QPainter(self) as painter:
            painter.setPen(palette.placeholderText().color())
            caption = self.tr("Rolls so far; a line marks the odds")
            paint_fitted(painter, QRectF(0, 0, self.width(), _LINE), caption, 12, _CENTRE, False)
            for index, (total, (count, expected)) in enumerate(rolls.items()):
                left, top, mark = index * width, floor - count * scale, floor - expected * scale
                painter.fillRect(QRectF(left + 4, top, width - 8, floor - top), palette.highlight())
                painter.setPen(QPen(palette.text(), 2))
                painter.drawLine(QLineF(left + 2, mark, left + width - 2, mark))
                paint_fitted(painter, QRectF(left, floor, width, _LINE), str(total), 12, _CENTRE)
                above = QRectF(left, min(top, mark) - _LINE, width, _LINE)
                paint_fitted(painter, above, str(count or ""), 11, _CENTRE, bold=False)
