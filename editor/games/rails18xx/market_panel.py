"""The stock market and the loan track, square by square."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication

from editor.games.extensions import GamePanel
from editor.panels.sheet_view import SheetView
from editor.panels.table_model import Index, Role, TableModel
from editor.state import EditorState
from engine.core.errors import BoardwrightError
from engine.formats.tables.delimited import clipboard_text
from engine.games.rails18xx.books.faults import faults
from engine.games.rails18xx.books.market import GAP, MARKS, Spot, parse_market, tint_of
from engine.games.rails18xx.books.options import LOAN_TRACK, MARKET
from engine.games.rails18xx.new_map import usual_market
from widgets import controls, layouts
from widgets.forms import Form
from widgets.layouts import STRETCH

_MARKED = {"p": "Par", "y": "Yellow", "o": "Orange", "b": "Brown", "e": "Ends"}
_ZONES = "yob"
_LEAST, _MOST = (12, 24), 100


def _rows_of(squares: Mapping[Spot, str]) -> list[str]:
    rows: dict[int, dict[int, str]] = {}
    for (row, column), word in sorted(squares.items()):
        if word not in ("", GAP, "."):
            rows.setdefault(row, {})[column] = word
    return [" ".join(row.get(n, GAP) for n in range(max(row) + 1)) for row in rows.values()]


class MarketModel(TableModel):
    """Words as they are written, so that a faulty one can be seen and corrected."""

    def __init__(self, state: EditorState) -> None:
        super().__init__(state)
        self._state, self._size = state, _LEAST
        self.words: dict[Spot, str] = {}
        state.document.changed.connect(self._read)
        self._read()

    def _read(self) -> None:
        rows = [
            text.replace(",", " ").split() for text in MARKET.of(self._state.board.table("rules"))
        ]
        self.words = {(r, c): word for r, row in enumerate(rows) for c, word in enumerate(row)}
        size = max(self._size[0], len(rows) + 1), max([self._size[1], *(len(r) + 1 for r in rows)])
        self.layoutAboutToBeChanged.emit()
        self._size = size
        self.layoutChanged.emit()

    def shape(self) -> tuple[int, int]:
        return self._size

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        word = self.words.get((index.row(), index.column()), GAP)
        if role in (Role.DisplayRole, Role.EditRole):
            return "" if word == GAP else word
        if role == Role.BackgroundRole and word != GAP:
            return QColor(tint_of(word.lower()) or "#faf6ea")
        if role == Role.ForegroundRole and word != GAP:
            return QColor("#2e2a25")
        return Qt.AlignmentFlag.AlignCenter if role == Role.TextAlignmentRole else None

    def setData(self, index: Index, value: str, role: int = Role.EditRole) -> bool:
        return self.put({(index.row(), index.column()): value})

    def put(self, changes: Mapping[Spot, str]) -> bool:
        changes = {spot: "".join(word.split()).lower() for spot, word in changes.items()}
        try:
            for (row, column), word in changes.items():
                parse_market([GAP] * row + [f"{GAP} " * column + word.replace(",", "'")])
        except BoardwrightError as error:
            self._state.said.emit(str(error))
            return False
        return self.replace(_rows_of({**self.words, **changes}))

    def replace(self, rows: list[str]) -> bool:
        board = self._state.board
        rules = {**board.table("rules"), MARKET.key: rows}
        rules = {key: value for key, value in rules.items() if rows or key != MARKET.key}
        return self._state.commit(self.tr("Change the market"), board.with_table("rules", rules))


class MarketPanel(GamePanel):
    key, title, icon_name, shortcut = "market", "Market and loans", "chart-line", "Ctrl+M"
    usual_height = 280
    rule_keys = (MARKET.key, LOAN_TRACK.key)

    def __init__(self, state: EditorState) -> None:
        super().__init__(state)
        self.squares, self.table = MarketModel(state), SheetView(self.tr("Stock market"))
        self.table.setModel(self.squares)
        self.table.setAlternatingRowColors(False)
        self.table.horizontalHeader().setDefaultSectionSize(42)
        self.table.horizontalHeader().hide()
        self.loans = Form([LOAN_TRACK], state.board.table("rules"))
        marks = (
            controls.button(self.tr(label), partial(self._mark, mark), tip=MARKS[mark])
            for mark, label in _MARKED.items()
        )
        usual = partial(self.squares.replace, usual_market())
        row = layouts.row(*marks, STRETCH, controls.button(self.tr("Use the usual market"), usual))
        layouts.column((self.table, 1), row, self.loans, on=self).setContentsMargins(4, 2, 4, 4)
        self.table.command_wanted.connect(self.run_command)
        self.loans.edited.connect(self._edit_loans)
        state.document.changed.connect(self._show_loans)

    def _show_loans(self) -> None:
        self.loans.set_values(self.state.board.table("rules"))

    def _edit_loans(self) -> None:
        board, track = self.state.board, self.loans.values()
        if fault := next(faults(track), ""):
            self.state.said.emit(fault)
            self._show_loans()
        else:
            after = board.with_table("rules", {**board.table("rules"), **track})
            self.state.commit(self.tr("Change the loan track"), after)

    def _chosen(self) -> list[Spot]:
        return [(r, c) for rows, columns in self.table.spans() for r in rows for c in columns]

    def _mark(self, mark: str) -> None:
        """On all that are selected, or off if all have it. A square is in one zone."""
        words = {s: word for s in self._chosen() if (word := self.squares.words.get(s, GAP)) != GAP}
        if not words:
            self.state.said.emit(self.tr("Select some prices first."))
        added = "" if all(mark in word for word in words.values()) else mark
        dropped = str.maketrans("", "", _ZONES if mark in _ZONES else mark)
        self.squares.put({spot: word.translate(dropped) + added for spot, word in words.items()})

    def run_command(self, command: str) -> None:
        (rows, columns), clipboard = self.table.chosen(), QGuiApplication.clipboard()
        if command in ("cut", "copy"):
            cells = [[self.squares.words.get((r, c), "") for c in columns] for r in rows]
            clipboard.setText(clipboard_text([["" if w == GAP else w for w in r] for r in cells]))
        if command in ("cut", "delete"):
            self.squares.put(dict.fromkeys(self._chosen(), ""))
        if command == "paste":
            text = clipboard.text()
            block = [line.split("\t" if "\t" in text else None) for line in text.splitlines()]
            if max([len(block), *map(len, block)]) > _MOST:
                self.state.said.emit(
                    self.tr("A market has at most {} rows and columns.").format(_MOST)
                )
                return
            top, left = (rows[0], columns[0]) if rows else (0, 0)
            self.squares.put(
                {
                    (row, column): word.strip().rstrip(",")
                    for row, words in enumerate(block, top)
                    for column, word in enumerate(words, left)
                }
            )
