"""One of a game's lists as a table's model, and the editors of its cells."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import (
    QApplication,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from editor.panels.table_model import Index, Role, TableModel
from editor.state import EditorState
from engine.board.model import Record
from engine.editing.references import known_names
from engine.formats.tables.record_cells import text_of, with_typed
from engine.plugin.game import RecordList
from widgets import controls
from widgets.names_edit import NameCompleter, NamesEdit


class ListModel(TableModel):
    def __init__(self, state: EditorState, kind: RecordList) -> None:
        super().__init__(state)
        self.state, self.kind = state, kind
        self.records: list[Record] = state.board.listed(kind.name)

    def show(self, kind: RecordList) -> None:
        """The cursor stays where it is while the rows are as many."""
        records = self.state.board.listed(kind.name)
        if kind is self.kind and len(records) == len(self.records):
            self.records = records
            if records:
                last = self.index(len(records) - 1, len(kind.fields) - 1)
                self.dataChanged.emit(self.index(0, 0), last)
        else:
            self.beginResetModel()
            self.kind, self.records = kind, records
            self.endResetModel()

    def shape(self) -> tuple[int, int]:
        return len(self.records), len(self.kind.fields)

    def headerData(self, section: int, way: Qt.Orientation, role: int = Role.DisplayRole) -> object:
        if role != Role.DisplayRole:
            return None
        return section + 1 if way == Qt.Orientation.Vertical else self.kind.fields[section].label

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable

    def text(self, row: int, column: int) -> str:
        return text_of(self.state.board, self.records[row], self.kind.fields[column])

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        values, field = self.records[index.row()].fields, self.kind.fields[index.column()]
        if role in (Role.DisplayRole, Role.EditRole):
            return str(self.text(index.row(), index.column()))
        if role == Role.DecorationRole and field.type == "color" and field.of(values):
            return QColor(field.of(values))
        if role == Role.ForegroundRole and field.key not in values:
            return QApplication.palette().color(QPalette.ColorRole.PlaceholderText)
        return None

    def setData(self, index: Index, value: str, role: int = Role.EditRole) -> bool:
        state, field = self.state, self.kind.fields[index.column()]
        with controls.reporting(state.said.emit):
            after = with_typed(state.board, self.kind, index.row(), {field: value})
            return state.commit(f"{self.kind.label}: {field.label.lower()}", after)
        return False


class CompletingDelegate(QStyledItemDelegate):
    """Offers the names or the choices that a field may hold."""

    def __init__(self, rows: ListModel) -> None:
        super().__init__(rows)
        self._rows = rows

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        field, board = self._rows.kind.fields[index.column()], self._rows.state.board
        known = known_names(board, field.refers) if field.refers else list(field.choices)
        if field.type == "color":
            known = QColor.colorNames()
        line = NamesEdit(lambda: known) if field.type == "names" else QLineEdit()
        line.setParent(parent)
        if known and field.type != "names":
            line.setCompleter(NameCompleter(known, line))
        return line
