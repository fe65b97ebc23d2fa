"""Every entry in a plain sentence, the newest first, and the way to correct one."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QListWidgetItem, QVBoxLayout, QWidget

from companion.banker import Banker
from companion.correcting import ask_correction
from companion.touch_controls import big_button, big_listing
from engine.books.entries import Entry
from engine.books.state import GameState
from engine.play.history import ledger_rows
from engine.play.session import HistoryLine
from widgets import controls
from widgets.appearance import WARNING, legible

_PAGE = 60
_NUMBER = Qt.ItemDataRole.UserRole


class HistoryPanel(QWidget):
    def __init__(self, banker: Banker[GameState]) -> None:
        super().__init__()
        self._banker = banker
        self.account, self._listed = "", _PAGE
        self.everyone_button = big_button("", lambda: self.show_account(""), "x", points=11)
        self.rows = big_listing(self.tr("History"))
        self.rows.currentRowChanged.connect(self._enable)
        self.rows.itemActivated.connect(self._correct)
        self.rows.verticalScrollBar().valueChanged.connect(self._scrolled)
        self.correct_button = big_button(self.tr("Correct…"), self._correct, "pencil", points=11)
        self.strike_button = big_button(self.tr("Strike out…"), self._strike, "x", points=11)
        buttons = QHBoxLayout()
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

    def _item(self, line: HistoryLine) -> QListWidgetItem:
        item, entry, font = QListWidgetItem(line.text), line.entry, self.rows.font()
        font.setItalic(entry is None)
        font.setStrikeOut(bool(entry and entry.is_struck))
        item.setFont(font)
        if entry and entry.overruled:
            item.setText(line.text + self.tr("  Overruled: {}.").format(", ".join(entry.overruled)))
            item.setForeground(legible(WARNING))
        item.setData(_NUMBER, entry.number if entry else 0)
        return item

    def _entries(self) -> list[Entry]:
        session = self._banker.session
        entries = session.entries
        if self.account and not session.game.books.has_money:
            return [entry for entry in entries if self.account in session.tell(entry)]
        if self.account:
            moves = ledger_rows(session.entered)
            numbers = {m.entry.number for m in moves if self.account in (m.source, m.target)}
            return [entries[number] for number in sorted(numbers)]
        return entries

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        if not self.isVisible():
            return
        self._listed = 0
        if self.account not in self._banker.state.accounts:
            self.account = ""
        self.rows.clear()
        self._list_more()
        self.rows.scrollToTop()
        self.everyone_button.setVisible(bool(self.account))
        self.everyone_button.setText(
            controls.caption(self.tr("Only {}’s entries").format(self.account[:20]))
        )
        self._enable()

    def _list_more(self) -> None:
        more = self._entries()[::-1][self._listed : self._listed + _PAGE]
        for line in reversed(list(self._banker.session.history(more[::-1]))):
            self.rows.addItem(self._item(line))
        self._listed += len(more)

    def _scrolled(self, position: int) -> None:
        if self._listed and position == self.rows.verticalScrollBar().maximum():
            self._list_more()

    def _chosen(self) -> Entry | None:
        """The set-up cannot be corrected, nor can a look."""
        item, entries = self.rows.item(self.rows.currentRow()), self._banker.session.entries
        number: int = item.data(_NUMBER) if item else 0
        return entries[number] if 0 < number < len(entries) else None

    def _enable(self) -> None:
        entry = self._chosen()
        self.correct_button.setEnabled(entry is not None)
        self.strike_button.setEnabled(entry is not None and not entry.is_struck)

    def _correct(self) -> None:
        if entry := self._chosen():
            session = self._banker.session
            meant = session.corrector().as_last_made(entry.number)
            ask_correction(self, self._banker, session.view_entry(meant))

    def _strike(self) -> None:
        if entry := self._chosen():
            self._banker.enter({"do": "amend", "entry": entry.number, "amount": 0})
