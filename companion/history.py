"""Every entry in a plain sentence, the newest first, and the way to correct one."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QListWidgetItem, QVBoxLayout, QWidget

from companion.banker import Banker
from companion.widgets import big_button, big_listing
from engine.books.history import movements
from engine.books.journal import Entry
from engine.books.money import can_amend
from engine.fields import Values
from engine.render.widgets import parts
from engine.render.widgets.appearance import WARNING, legible

_PAGE = 60
_NUMBER = Qt.ItemDataRole.UserRole


class HistoryPanel(QWidget):
    correction_wanted = Signal(int)

    def __init__(self, banker: Banker) -> None:
        super().__init__()
        self._banker = banker
        self.account, self._listed = "", _PAGE
        self.everyone_button = big_button("", lambda: self.show_account(""), "x", points=11)
        self.rows = big_listing(self.tr("History"))
        self.rows.currentRowChanged.connect(self._enable)
        self.rows.itemActivated.connect(self._correct)
        self.rows.verticalScrollBar().valueChanged.connect(self._scrolled)
        self.correct_button = big_button(self.tr("Correct…"), self._correct, "pencil", points=11)
        self.strike_button = big_button(self.tr("Strike out"), self._strike, "x", points=11)
        buttons = QHBoxLayout()
        if banker.session.game.books.has_money:
            buttons.addWidget(self.correct_button)
            buttons.addWidget(self.strike_button)
        column = QVBoxLayout(self)
        column.setContentsMargins(4, 4, 4, 4)
        column.addWidget(self.everyone_button)
        column.addWidget(self.rows)
        column.addLayout(buttons)
        banker.changed.connect(self.refresh)

    def sizeHint(self) -> QSize:
        return QSize(360, 400)

    def show_account(self, name: str) -> None:
        """Only the entries that made up one player's cash."""
        self.account = name
        self.refresh()

    def _item(self, entry: Entry, is_corrected: bool) -> QListWidgetItem:
        session, table = self._banker.session, self._banker.table
        text = f"{entry.number}.  {session.tell(entry)}" if entry.number else session.tell(entry)
        item = QListWidgetItem()
        if is_corrected and (amount := self._amount(entry.number)) is not None:
            text += (
                self.tr("  (corrected to {})").format(table.money(amount))
                if amount
                else self.tr("  (struck out)")
            )
            font = self.rows.font()
            font.setStrikeOut(not amount)
            item.setFont(font)
        if entry.overruled:
            text += self.tr("  Overruled: {}.").format(", ".join(entry.overruled))
            item.setForeground(legible(WARNING))
        item.setText(text)
        item.setData(_NUMBER, entry.number)
        return item

    def _entries(self) -> list[Entry]:
        entries = self._banker.session.entries
        if self.account and not self._banker.session.game.books.has_money:
            tell = self._banker.session.tell
            entries = [entry for entry in entries if self.account in tell(entry)]
        elif self.account:
            moves = (
                move for move in movements(entries) if self.account in (move.source, move.target)
            )
            entries = list({move.entry.number: move.entry for move in moves}.values())
        return entries[::-1]

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        if not self.isVisible():
            return
        self._listed = 0
        if self.account not in self._banker.table.accounts:
            self.account = ""
        self.rows.clear()
        self._list_more()
        self.rows.scrollToTop()
        self.everyone_button.setVisible(bool(self.account))
        self.everyone_button.setText(
            parts.caption(self.tr("Only {}’s entries").format(self.account[:20]))
        )
        self._enable()

    def _list_more(self) -> None:
        more = self._entries()[self._listed : self._listed + _PAGE]
        since = self._banker.session.entries[more[-1].number :] if more else []
        corrected = {getattr(event, "entry", 0) for entry in since for event in entry.events}
        for entry in more:
            self.rows.addItem(self._item(entry, entry.number in corrected))
        self._listed = self.rows.count()

    def _scrolled(self, position: int) -> None:
        if self._listed and position == self.rows.verticalScrollBar().maximum():
            self._list_more()

    def _payment(self) -> int:
        item = self.rows.item(self.rows.currentRow())
        number: int = item.data(_NUMBER) if item else 0
        return number if self._amount(number) is not None else 0

    def _amount(self, number: int) -> int | None:
        table = self._banker.table
        books = self._banker.session.game.books
        return books.correctable(table, number) if can_amend(table, number) else None

    def _enable(self) -> None:
        number = self._payment()
        self.correct_button.setEnabled(bool(number))
        self.strike_button.setEnabled(bool(self._striking()))

    def _correct(self) -> None:
        if number := self._payment():
            self.correction_wanted.emit(number)

    def _striking(self) -> Values | None:
        number, books = self._payment(), self._banker.session.game.books
        plain = {"do": "amend", "entry": number, "amount": 0} if self._amount(number) else None
        return books.striking(self._banker.table, number) or plain

    def _strike(self) -> None:
        if action := self._striking():
            self._banker.enter(action)
