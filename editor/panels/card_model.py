"""One deck of a map as the rows of a table, and the editors of its cells."""

from collections.abc import Callable, Collection, Sequence
from typing import Any

from PySide6.QtCore import (
    QAbstractItemModel,
    QEvent,
    QObject,
    QRect,
    Qt,
    Signal,
)
from PySide6.QtGui import QKeyEvent, QPalette
from PySide6.QtWidgets import (
    QApplication,
    QLineEdit,
    QPlainTextEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from editor.panels.table_model import Index, Role, TableModel
from engine.board.model import Card
from engine.core.fields import Field
from engine.editing.decks import COUNT
from engine.formats.tables.columns import Column
from widgets import controls
from widgets.names_edit import NameCompleter, NamesEdit

_Flag = Qt.ItemFlag
_EDITOR_LINES = 4


class CardModel(TableModel):
    edited = Signal(int, object, str)
    """A card's id, the column, and what was typed."""

    def __init__(self, parent: QWidget, remark: Callable[[Card, Column], str]) -> None:
        """`remark` may give a cell a tooltip other than its text."""
        super().__init__(parent)
        self._remark = remark
        self.cards: Sequence[Card] = []
        self.columns: Sequence[Column] = []

    def show(self, cards: Sequence[Card], columns: Sequence[Column]) -> None:
        """The table keeps its place and selection if only values have changed."""
        same_columns = [c.heading for c in columns] == [c.heading for c in self.columns]
        if not same_columns or [card.id for card in cards] != [card.id for card in self.cards]:
            self.beginResetModel()
            self.cards, self.columns = cards, columns
            self.endResetModel()
            return
        changed = [row for row, card in enumerate(cards) if card is not self.cards[row]]
        self.cards = cards
        if changed:
            last = self.index(changed[-1], self.columnCount() - 1)
            self.dataChanged.emit(self.index(changed[0], 0), last)

    def shape(self) -> tuple[int, int]:
        return len(self.cards), len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> object:
        if role != Role.DisplayRole:
            return None
        if orientation == Qt.Orientation.Vertical:
            return str(section + 1)
        return self.columns[section].heading if section < len(self.columns) else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        usual = _Flag.ItemIsEnabled | _Flag.ItemIsSelectable
        if not index.isValid():
            return usual
        is_flag = self.columns[index.column()].field.type == "flag"
        return usual | (_Flag.ItemIsUserCheckable if is_flag else _Flag.ItemIsEditable)

    def shown(self, row: int, index: int) -> str:
        column = self.columns[index]
        text = column.text(self.cards[row].fields)
        return (
            str(COUNT.default) if column.field is COUNT and not text else text.replace("\n", " ¶ ")
        )

    def data(self, index: Index, role: int = 0) -> object:
        card, column = self.cards[index.row()], self.columns[index.column()]
        if column.field.type == "flag":
            value = column.value(card.fields)
            is_set = column.field.default if value is None else value
            state = Qt.CheckState.Checked if is_set else Qt.CheckState.Unchecked
            return state if role == Role.CheckStateRole else None
        if role == Role.DisplayRole:
            return self.shown(index.row(), index.column())
        if role == Role.EditRole:
            return str(column.text(card.fields))
        if role == Role.TextAlignmentRole and column.field.type in ("whole", "number"):
            return Qt.AlignmentFlag.AlignCenter
        if role == Role.ForegroundRole and column.value(card.fields) is None:
            return QApplication.palette().brush(QPalette.ColorRole.PlaceholderText)
        if role == Role.ToolTipRole:
            tip = self._remark(card, column) or column.text(card.fields)
            return controls.tooltip(tip).replace("\n", "<br>") if tip else None
        return None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        card, column = self.cards[index.row()], self.columns[index.column()]
        if role == Role.CheckStateRole:
            value = "yes" if Qt.CheckState(value) == Qt.CheckState.Checked else "no"
        if value != column.text(card.fields):
            self.edited.emit(card.id, column, value)
        return True


class CardDelegate(QStyledItemDelegate):
    """Names are offered as they are typed, and free text may have several lines."""

    def __init__(self, rows: CardModel, choices: Callable[[Field], Collection[str]]) -> None:
        super().__init__(rows)
        self._rows, self._choices = rows, choices

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        column = self._rows.columns[index.column()]
        known = self._choices(column.field) if column.is_declared else ()
        if column.field.type == "names":
            names = NamesEdit(lambda: known)
            names.setParent(parent)
            return names
        if column.field.type == "text" and not known and not column.field.refers:
            text = QPlainTextEdit(parent, tabChangesFocus=True)
            text.setToolTip(self.tr("Shift+Enter starts a new line"))
            return text
        line = QLineEdit(parent, frame=False)
        if known:
            line.setCompleter(NameCompleter(known, line))
        return line

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        if isinstance(editor, QPlainTextEdit):
            editor.setPlainText(index.data(Role.EditRole))
            editor.selectAll()
        elif isinstance(editor, QLineEdit):
            editor.setText(index.data(Role.EditRole))
            editor.selectAll()

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if isinstance(editor, QPlainTextEdit):
            # toPlainText would turn a no-break space into a plain one.
            typed = editor.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")
            model.setData(index, typed)
        elif isinstance(editor, QLineEdit):
            model.setData(index, editor.text())

    def updateEditorGeometry(
        self, editor: QWidget, option: QStyleOptionViewItem, index: Index
    ) -> None:
        box, room = QRect(option.rect), editor.parentWidget()
        if isinstance(editor, QPlainTextEdit) and room:
            line = editor.fontMetrics().lineSpacing()
            box.setWidth(min(room.width(), max(box.width(), 12 * line)))
            box.setHeight(min(room.height(), _EDITOR_LINES * line + 12))
            box.moveRight(min(box.right(), room.width() - 1))
            box.moveBottom(min(box.bottom(), room.height() - 1))
        editor.setGeometry(box)

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        is_enter = (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.KeyPress
            and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        )
        if not (is_enter and isinstance(editor, QPlainTextEdit) and isinstance(event, QKeyEvent)):
            return super().eventFilter(editor, event)
        if event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier:
            editor.insertPlainText("\n")
        else:
            self.commitData.emit(editor)
            self.closeEditor.emit(editor)
        return True
