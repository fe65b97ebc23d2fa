"""Every entry, the newest first and grouped by turn, and the way to correct one."""

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from companion.banker import Banker
from companion.correcting import ask_correction
from companion.history_table import ColumnTitles, HistoryTable
from companion.touch_controls import big_button
from engine.books.entries import Entry
from engine.books.state import GameState
from engine.play.history_rows import HistoryRow, history_rows
from widgets import layouts

_PAGE = 30


class HistoryPanel(QWidget):
    account_shown = Signal(str)

    def __init__(self, banker: Banker[GameState]) -> None:
        super().__init__()
        self._banker = banker
        self.account, self._listed = "", _PAGE
        self.everyone_button = big_button(
            self.tr("Show all"), lambda: self.show_account(""), "users", points=11
        )
        self.rows = HistoryTable(banker)
        self.rows.currentRowChanged.connect(self._enable)
        self.rows.itemActivated.connect(self._correct)
        self.rows.verticalScrollBar().valueChanged.connect(self._scrolled)
        self.correct_button = big_button(self.tr("Correct…"), self._correct, "pencil", points=11)
        self.strike_button = big_button(self.tr("Strike out…"), self._strike, "x", points=11)
        buttons = layouts.row(self.correct_button, self.strike_button, self.everyone_button)
        layouts.column(ColumnTitles(self.rows), self.rows, buttons, on=self, margin=4, spacing=2)
        banker.changed.connect(self.refresh)

    def sizeHint(self) -> QSize:
        return QSize(440, 400)

    def show_account(self, name: str) -> None:
        """Only the entries that made up one player's cash."""
        self.account = name
        self.refresh()
        self.account_shown.emit(self.account)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        if not self.isVisible():
            return
        self._listed = 0
        if self.account not in self._banker.state.accounts:
            self.account = ""
        self.rows.empty()
        self._list_more()
        self.rows.scrollToTop()
        self.everyone_button.setEnabled(bool(self.account))
        self._enable()

    def _list_more(self) -> None:
        self._listed += _PAGE
        entries: list[list[HistoryRow]] = []
        for row in history_rows(self._banker.session, self._listed, self.account):
            if row.continues:
                entries[-1].append(row)
            else:
                entries.append([row])
        for rows in entries[self.rows.count() :]:
            self.rows.add(rows)

    def _scrolled(self, position: int) -> None:
        if self._listed and position == self.rows.verticalScrollBar().maximum():
            self._list_more()

    def _chosen(self) -> Entry | None:
        """The set-up cannot be corrected, nor can a look."""
        if self.rows.currentRow() < 0:
            return None
        row = self.rows.listed[self.rows.currentRow()].rows[0]
        entries = self._banker.session.entries
        return entries[row.number] if 0 < row.number < len(entries) and not row.is_look else None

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
