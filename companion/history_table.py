"""Paints the history's rows as a table. An entry is one item, so that it is chosen whole."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import (
    QListWidget,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from companion.banker import Banker
from companion.touch_controls import TARGET, paint_fitted, paint_token
from engine.books.state import GameState
from engine.core.bidi import isolated
from engine.core.names import shorten
from engine.play.history_rows import HistoryRow
from widgets.appearance import GOOD, WARNING, legible

_LEFT, _RIGHT = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight
_WRAPPED = _LEFT.value | Qt.TextFlag.TextWordWrap.value
_HEADING, _LINE, _PAD = 22, 20, 4
_NUMBER, _WHO, _FIGURE = 32, 82, 60
_TEXT_PX, _SMALL_PX = 14, 12
_LONGEST = 600
Index = QModelIndex | QPersistentModelIndex


class _Columns(NamedTuple):
    number: QRectF
    who: QRectF
    what: QRectF
    amount: QRectF
    balance: QRectF


def _columns(width: int, top: float, has_money: bool) -> _Columns:
    figure = _FIGURE if has_money else 0
    widths = _NUMBER, _WHO, max(40, width - _NUMBER - _WHO - 2 * figure - _PAD), figure, figure
    lefts = (sum(widths[:index]) for index in range(len(widths)))
    return _Columns(
        *(QRectF(x + _PAD, top, w - _PAD, _LINE) for x, w in zip(lefts, widths, strict=True))
    )


def _signed(state: GameState, amount: int) -> str:
    return f"{'+' if amount > 0 else ''}{state.money(amount)}"


class Listed(NamedTuple):
    """An entry's rows, and the heading above them if it is the first listed of its turn."""

    rows: Sequence[HistoryRow]
    heading: str

    @property
    def note(self) -> str:
        first = self.rows[0]
        notes = {
            f"overruled: {', '.join(first.overruled)}": first.overruled,
            "struck out": first.is_struck,
            "as corrected": first.is_corrected,
            f"from {shorten(first.by, 20)}’s phone": first.by,
        }
        return " · ".join(note for note, applies in notes.items() if applies)

    def read_out(self, state: GameState) -> str:
        """For a screen reader."""
        cells = [] if self.rows[0].is_look else [str(self.rows[0].number)]
        for row in self.rows:
            cells += [row.who, row.what, _signed(state, row.amount) if row.amount else ""]
            cells.append("" if row.balance is None else state.money(row.balance))
        return " · ".join(filter(None, [*cells, self.note]))


class _Line(NamedTuple):
    row: HistoryRow | None
    """None for the note under the entry."""
    text: str
    font: QFont
    height: int


class _EntryPainter(QStyledItemDelegate):
    def __init__(self, table: "HistoryTable", banker: Banker[GameState]) -> None:
        super().__init__(table)
        self._table, self._banker = table, banker

    def _lines(self, item: Listed) -> Iterator[_Line]:
        room = QRect(0, 0, int(self._table.columns(0).what.width()), 0)
        texts = [(row, shorten(row.what, _LONGEST)) for row in item.rows]
        for row, text in [*texts, (None, item.note)] if item.note else texts:
            text, font = isolated(text), self._table.font()
            font.setPixelSize(_TEXT_PX if row else _SMALL_PX)
            font.setItalic(bool(row and row.is_look))
            font.setStrikeOut(bool(row and row.is_struck))
            yield _Line(
                row, text, font, QFontMetrics(font).boundingRect(room, _WRAPPED, text).height()
            )

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        item = self._table.listed[index.row()]
        height = max(TARGET, sum(line.height for line in self._lines(item)) + 2 * _PAD)
        return QSize(self._table.viewport().width(), height + (_HEADING if item.heading else 0))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        item, box, palette = self._table.listed[index.row()], QRectF(option.rect), option.palette
        painter.save()
        if item.heading:
            band = QRectF(box.left(), box.top(), box.width(), _HEADING)
            painter.fillRect(band, palette.window())
            painter.setPen(palette.text().color())
            paint_fitted(painter, band.adjusted(_PAD, 0, -_PAD, 0), item.heading, 13, _LEFT)
            box.setTop(band.bottom())
        if option.state & QStyle.StateFlag.State_Selected:
            tint = palette.color(QPalette.ColorGroup.Active, QPalette.ColorRole.Highlight)
            painter.fillRect(QRectF(box.left(), box.top(), 3, box.height()), tint)
            tint.setAlpha(55)
            painter.fillRect(box, tint)
        painter.fillRect(QRectF(box.left(), box.bottom() - 1, box.width(), 1), palette.window())
        lines = list(self._lines(item))
        top = box.center().y() - sum(line.height for line in lines) / 2
        for row, text, font, height in lines:
            columns, is_faint = self._table.columns(top), not row or row.is_struck or row.is_look
            ink = palette.placeholderText().color() if is_faint else palette.text().color()
            painter.setFont(font)
            painter.setPen(legible(WARNING) if not row and item.rows[0].overruled else ink)
            painter.drawText(columns.what.adjusted(0, 0, 0, height), _WRAPPED, text)
            if row and not row.is_look:
                self._paint_cells(painter, row, columns, ink)
            top += height
        painter.restore()

    def _paint_cells(self, painter: QPainter, row: HistoryRow, at: _Columns, ink: QColor) -> None:
        state = self._banker.state
        if row.who in state.players or row.who in state.company_colors:
            token = QRectF(at.who.left(), at.who.top() + 1, 18, 18)
            paint_token(painter, token, row.who, state.color(row.who))
        painter.setPen(ink)
        name = at.who.adjusted(22, 0, 0, 0)
        paint_fitted(painter, name, shorten(row.who, 10), _TEXT_PX, _LEFT, not row.continues)
        if row.balance is not None:
            paint_fitted(painter, at.balance, state.money(row.balance), _TEXT_PX, _RIGHT, False)
        if row.amount:
            painter.setPen(legible(GOOD) if row.amount > 0 and not row.is_struck else ink)
            paint_fitted(painter, at.amount, _signed(state, row.amount), _TEXT_PX, _RIGHT)
            if row.is_struck:
                width = painter.fontMetrics().horizontalAdvance(_signed(state, row.amount))
                line = QRectF(at.amount.right() - width, at.amount.center().y(), width, 1)
                painter.fillRect(line, ink)
        if row.number and not row.continues:
            painter.setPen(self._table.palette().placeholderText().color())
            paint_fitted(painter, at.number, str(row.number), _SMALL_PX, _LEFT, bold=False)


class HistoryTable(QListWidget):
    def __init__(self, banker: Banker[GameState]) -> None:
        super().__init__()
        self._banker = banker
        self.listed: list[Listed] = []
        self.has_money = banker.session.game.books.has_money
        self.setAccessibleName(self.tr("History"))
        self.setItemDelegate(_EntryPainter(self, banker))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # Always, or the columns would jump when the list first fills the window.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setWordWrap(True)

    def add(self, rows: Sequence[HistoryRow]) -> None:
        is_same_turn = self.listed and self.listed[-1].rows[0].turn == rows[0].turn
        self.listed.append(Listed(rows, "" if is_same_turn else rows[0].turn))
        self.addItem(self.listed[-1].read_out(self._banker.state))

    def empty(self) -> None:
        self.setCurrentRow(-1)
        self.clear()
        self.listed = []

    def columns(self, top: float) -> _Columns:
        return _columns(self.viewport().width(), top, self.has_money)


class ColumnTitles(QWidget):
    def __init__(self, table: HistoryTable) -> None:
        super().__init__()
        self._table = table
        self.setFixedHeight(_LINE)

    def paintEvent(self, event: QPaintEvent) -> None:
        at = self._table.columns(0)
        titles = [("No.", at.number, _LEFT), ("Who", at.who, _LEFT), ("What", at.what, _LEFT)]
        if self._table.has_money:
            titles += [("Amount", at.amount, _RIGHT), ("Balance", at.balance, _RIGHT)]
        with QPainter(self) as painter:
            painter.setPen(self.palette().placeholderText().color())
            for title, box, side in titles:
                paint_fitted(painter, box, self.tr(title), _SMALL_PX, side, bold=False)
