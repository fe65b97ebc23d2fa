"""A game's goods: their names, counts and symbols."""

from collections import Counter

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QPainter, QShowEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from editor.dialogs.symbol_picker import choose_symbol
from editor.state import EditorState
from engine.board.model import Map
from engine.components.symbols import Subject
from engine.core import names
from engine.core.fields import MAX_AMOUNT
from engine.editing import edits
from engine.editing.references import known_names, supplies
from engine.plugin.game import Catalog
from widgets import controls, layouts
from widgets.appearance import badge_icon

_NAME, _COUNT, _PLACES = range(3)


def _with_entry(board: Map, table: str, name: str, value: object) -> Map:
    return board.with_table(
        table, {**board.table(table), names.find_exactly(name, board.table(table)) or name: value}
    )


class _BadgeDelegate(QStyledItemDelegate):
    """Draws the symbols of just the rows that come into view."""

    def __init__(self, parent: QWidget, state: EditorState) -> None:
        super().__init__(parent)
        self._state = state

    def paint(
        self,
        painter: QPainter,
        option: QStyleOptionViewItem,
        index: QModelIndex | QPersistentModelIndex,
    ) -> None:
        option = QStyleOptionViewItem(option)
        option.features |= QStyleOptionViewItem.ViewItemFeature.HasDecoration
        option.icon = badge_icon(self._state.document.for_painting(self._state.board), index.data())
        super().paint(painter, option, index)


class CatalogPanel(QWidget):
    def __init__(self, state: EditorState, catalog: Catalog) -> None:
        super().__init__()
        self._state, self._catalog = state, catalog
        self._names: list[str] = []
        self._shown: object = None
        self.table = QTableWidget(0, 3)
        self.table.setIconSize(QSize(26, 26))
        self.table.setItemDelegateForColumn(_NAME, _BadgeDelegate(self.table, state))
        self.table.setAccessibleName(catalog.label)
        self.table.setHorizontalHeaderLabels(
            [self.tr("Name"), catalog.count_label, self.tr("Places")]
        )
        self.table.verticalHeader().hide()
        self.table.setTabKeyNavigation(False)
        self.table.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.table.horizontalHeader().setSectionResizeMode(_NAME, QHeaderView.ResizeMode.Stretch)
        # Queued, because the edit rebuilds the table whose item is still sending this.
        self.table.cellChanged.connect(self._edited, Qt.ConnectionType.QueuedConnection)
        self.picture_button = controls.button(self.tr("Picture…"), self._choose_picture)
        self._for_a_row = [self.picture_button, controls.button(self.tr("Remove"), self._remove)]
        self.table.itemSelectionChanged.connect(self._enable)
        row = layouts.row(controls.button(self.tr("Add"), self._add), *self._for_a_row)
        layouts.column(self.table, row, on=self, margin=4)
        state.document.changed.connect(self.refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def _enable(self) -> None:
        has_row = self.table.currentRow() >= 0
        for button in self._for_a_row:
            button.setEnabled(has_row)

    def refresh(self) -> None:
        board, catalog = self._state.board, self._catalog
        if not self.isVisible():
            return
        if self._shown == (board.places, board.cards, board.tables):
            return
        self._shown = board.places, board.cards, board.tables
        self._names = known_names(board, catalog.key)
        supply = Counter(names.fold(name) for _, name in supplies(board, catalog.key))
        counts = {names.fold(name): count for name, count in board.table(catalog.key).items()}
        with QSignalBlocker(self.table):
            self.table.setRowCount(len(self._names))
            for row, name in enumerate(self._names):
                count = counts.get(names.fold(name), catalog.default_count)
                places = QTableWidgetItem(str(supply[names.fold(name)]))
                places.setFlags(Qt.ItemFlag.ItemIsEnabled)
                self.table.setItem(row, _NAME, QTableWidgetItem(name))
                self.table.setItem(row, _COUNT, QTableWidgetItem(str(count)))
                self.table.setItem(row, _PLACES, places)
        self._enable()

    def _edited(self, row: int, column: int) -> None:
        state, key, item = self._state, self._catalog.key, self.table.item(row, column)
        if item is None or row >= len(self._names):
            return
        name, typed = self._names[row], item.text().strip()
        with controls.reporting(state.said.emit):
            if column == _NAME:
                if (other := names.find_exactly(typed, self._names)) and other != name:
                    state.said.emit(
                        self.tr("{} is merged into {}. Undo parts them.").format(name, other)
                    )
                state.commit(
                    self.tr("Rename {} to {}").format(name, typed),
                    edits.rename_goods(state.board, key, name, typed),
                )
            elif typed.isdecimal() and len(typed) < 11 and int(typed) <= MAX_AMOUNT:
                state.commit(
                    f"{name}: {self._catalog.count_label.lower()}",
                    _with_entry(state.board, key, name, int(typed)),
                )
            else:
                state.said.emit(self.tr("Type a whole number."))
        self._shown = ()
        self.refresh()

    def _add(self) -> None:
        catalog, board = self._catalog, self._state.board
        name = names.unused(catalog.noun.capitalize(), self._names)
        self._state.commit(
            self.tr("Add {}").format(name),
            _with_entry(board, catalog.key, name, catalog.default_count),
        )
        self.table.setCurrentCell(self._names.index(name), _NAME)
        self.table.edit(self.table.currentIndex())

    def _remove(self) -> None:
        state, name = self._state, self._names[self.table.currentRow()]
        state.commit(
            self.tr("Remove {}").format(name),
            edits.remove_goods(state.board, self._catalog.key, name),
        )
        if name in self._names:
            state.said.emit(self.tr("{} stays in the list while cards ask for it.").format(name))

    def _choose_picture(self) -> None:
        choose_symbol(self, self._state, Subject("load", self._names[self.table.currentRow()]))
