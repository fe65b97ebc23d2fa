"""A game's tables to look things up in."""

from html import escape

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QTextBrowser

from companion.banker import Banker
from engine.books.ruleset import Sheet
from engine.books.state import GameState
from widgets import controls


class SheetsView(QTextBrowser):
    """The first on its own, as it is the widest. The last stands beside the rest."""

    def __init__(self, banker: Banker[GameState], only: str = "") -> None:
        """With `only`, just the sheet of that title."""
        super().__init__()
        self._banker, self._only = banker, only
        self.setAccessibleName(self.tr("Sheets"))
        self.setFrameShape(QTextBrowser.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        controls.set_font(self, 11)
        banker.changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            self._refresh()

    def _table(self, sheet: Sheet) -> str:
        shades = self.palette().alternateBase().color().name(), self.palette().base().color().name()
        rows = [
            f'<tr bgcolor="{shades[index % 2]}"><td><b>{escape(row[0])}</b></td>'
            + "".join(f"<td>{escape(cell)}</td>" for cell in row[1:])
            + "</tr>"
            for index, row in enumerate(sheet.rows)
        ]
        heads = "".join(f"<td><small>{escape(text)}</small></td>" for text in sheet.headings[1:])
        return (
            '<table width="100%" cellspacing="0" cellpadding="3" style="margin-bottom: 10px">'
            f"<tr><td><big><b>{escape(sheet.title)}</b></big></td>{heads}</tr>{''.join(rows)}</table>"
        )

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        sheets = self._banker.session.game.books.reports.sheets(self._banker.state)
        first, *others = [self._table(s) for s in sheets if self._only in ("", s.title)] or [""]
        sides = (f'<td width="50%">{"".join(side)}</td>' for side in (others[:-1], others[-1:]))
        place = self.verticalScrollBar().value()
        self.setHtml(
            f'{first}<table width="100%" cellspacing="8"><tr>{"".join(sides)}</tr></table>'
        )
        self.verticalScrollBar().setValue(place)
