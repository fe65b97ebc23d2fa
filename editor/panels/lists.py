"""The tables of the lists that a game declares."""

from functools import partial

from PySide6.QtCore import QItemSelection, QItemSelectionModel, Qt
from PySide6.QtGui import QGuiApplication, QHideEvent, QShowEvent
from PySide6.QtWidgets import QTabBar, QToolButton

from editor.games.extensions import GamePanel
from editor.overlay import Overlay, outline_of
from editor.panels.list_model import CompletingDelegate, ListModel
from editor.panels.sheet_view import SheetView
from editor.state import EditorState
from editor.tools.base import Pointer
from editor.tools.cells import PickCell
from engine.board.hexes import Cell
from engine.board.model import Record
from engine.core.fields import Field
from engine.editing import records
from engine.editing.cell_fields import CELL_TYPES, cells_named, with_cells_moved
from engine.formats.tables.delimited import clipboard_text
from engine.formats.tables.record_cells import pasted, with_typed
from widgets import controls, layouts
from widgets.layouts import STRETCH

_WIDEST_PX = 260


class ListsPanel(GamePanel):
    key, title, icon_name, shortcut = "lists", "Tables", "table-2", "Ctrl+L"
    usual_height = 250

    def __init__(self, state: EditorState) -> None:
        super().__init__(state)
        self.rows = ListModel(state, state.game.lists[0])
        self.table = SheetView(
            self.tr("Rows"), self.tr("None yet. Add a row, or paste some from a spreadsheet.")
        )
        self.table.setModel(self.rows)
        self.table.setItemDelegate(CompletingDelegate(self.rows))
        self.table.horizontalHeader().setStretchLastSection(True)
        self.table.horizontalHeader().setResizeContentsPrecision(30)
        self.tabs = QTabBar(expanding=False, drawBase=False)
        self.tabs.setAccessibleName(self.tr("Tables"))
        for kind in state.game.lists:
            self.tabs.addTab(self.tr(kind.label))
        for arrow in self.tabs.findChildren(QToolButton):  # the arrow keys scroll it
            arrow.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._picker = PickCell(state)
        self.buttons = {
            "add": controls.button(self.tr("Add"), self._add, "plus"),
            "remove": controls.button(self.tr("Remove"), self._remove, "trash-2"),
            "up": controls.button("", partial(self._shift, -1), "arrow-up", self.tr("Move up")),
            "down": controls.button(
                "", partial(self._shift, 1), "arrow-down", self.tr("Move down")
            ),
            "paste": controls.button(
                self.tr("Paste"), partial(self.run_command, "paste"), "clipboard-paste"
            ),
            "cell": controls.button(self.tr("Pick on the board"), self._start_picking, "crosshair"),
            "color": controls.button(self.tr("Colour…"), self._choose_color, "palette"),
        }
        row = layouts.row(*self.buttons.values(), STRETCH)
        self.lay_out(self.tabs, (self.table, 1), row).setContentsMargins(4, 2, 4, 4)
        self.tabs.currentChanged.connect(self._refresh)
        self.table.command_wanted.connect(self.run_command)
        self.table.selectionModel().selectionChanged.connect(self._follow_cursor)
        self._picker.picked.connect(self._take_cell)
        state.document.changed.connect(self._refresh)
        state.selection_changed.connect(self._show_selected)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self.marks_changed.emit()

    def _refresh(self) -> None:
        self.rows.show(self.state.game.lists[self.tabs.currentIndex()])
        for column in range(self.rows.columnCount()) if self.isVisible() else ():
            self.table.resizeColumnToContents(column)
            self.table.setColumnWidth(
                column, min(_WIDEST_PX, max(56, self.table.columnWidth(column)))
            )
        self._follow_cursor()

    def _show_selected(self) -> None:
        """A problem that is clicked selects its record."""
        if isinstance(record := self.state.selected_item, Record):
            self.tabs.setCurrentIndex(
                [k.name for k in self.state.game.lists].index(record.listed_in)
            )
            self._choose([[row.id for row in self.rows.records].index(record.id)])
            self.wanted.emit()

    def _field(self, *types: str) -> Field | None:
        """The one under the cursor if it is of these types, else the first that is."""
        fields, column = self.rows.kind.fields, max(0, self.table.currentIndex().column())
        return next((field for field in (fields[column], *fields) if field.type in types), None)

    @property
    def _record(self) -> Record | None:
        row = self.table.currentIndex().row()
        return self.rows.records[row] if row >= 0 and self.table.chosen()[0] else None

    def _follow_cursor(self) -> None:
        for name in ("remove", "up", "down", "cell", "color"):
            self.buttons[name].setEnabled(self._record is not None)
        self.buttons["cell"].setVisible(bool(self._field(*CELL_TYPES) and self.state.board.grid))
        self.buttons["color"].setVisible(self._field("color") is not None)
        self.marks_changed.emit()

    def paint_marks(self, overlay: Overlay) -> None:
        if (record := self._record) and (grid := self.state.board.grid) and self.isVisible():
            named = cells_named(self.rows.kind.fields, record.fields)
            overlay.area(outline_of(grid, (cell for _, cell in named)))

    def _choose(self, rows: list[int]) -> None:
        self.table.setCurrentIndex(self.rows.index(rows[0], 0))
        for row in rows:
            ends = self.rows.index(row, 0), self.rows.index(row, self.rows.columnCount() - 1)
            self.table.selectionModel().select(
                QItemSelection(*ends), QItemSelectionModel.SelectionFlag.Select
            )

    def _add(self) -> None:
        board, kind = self.state.board, self.rows.kind
        after = records.with_added(board, records.new_record(board, kind))
        self.state.commit(self.tr("Add a {}").format(kind.noun), after)
        self.table.setCurrentIndex(self.rows.index(self.rows.rowCount() - 1, 0))
        self.table.setFocus()
        self.table.edit(self.table.currentIndex())

    def _remove(self) -> None:
        gone = [self.rows.records[row].id for row in self.table.chosen()[0]]
        text = self.tr("Remove from {}").format(self.rows.kind.label.lower())
        self.state.commit(text, self.state.board.without(gone))

    def _shift(self, step: int) -> None:
        rows, kind = self.table.chosen()[0], self.rows.kind
        after = records.shifted(self.state.board, kind.name, rows, step)
        if self.state.commit(self.tr("Reorder {}").format(kind.label.lower()), after):
            self._choose([row + step for row in rows])

    def _set(self, record: Record, field: Field, value: object) -> None:
        after = records.with_value(self.state.board, record, field, value)
        self.state.commit(f"{self.rows.kind.label}: {field.label.lower()}", after)

    def _choose_color(self) -> None:
        if (record := self._record) and (field := self._field("color")):
            color = controls.ask_color(self, field.label, field.of(record.fields))
            if color:
                self._set(record, field, color)

    def _start_picking(self) -> None:
        self.state.tool_wanted.emit(self._picker)

    def _take_cell(self, cell: Cell, pointer: Pointer) -> None:
        record, field = self._record, self._field(*CELL_TYPES)
        if record and field:
            held = list(field.of(record.fields) or ())
            value: object = cell
            if pointer.erasing:
                rest = with_cells_moved([field], record.fields, lambda c: None if c == cell else c)
                value = (
                    rest.get(field.key)
                    if field.type == "cell"
                    else list(filter(None, rest.get(field.key, ())))
                )
            elif field.type == "cells":
                value = list(dict.fromkeys([*held, cell]))
            elif field.type == "cell_lists":
                last = held.pop() if held and pointer.shift else []
                value = [*held, list(dict.fromkeys([*last, cell]))]
            self._set(record, field, value)
        if not record or not field or field.type == "cell":
            self.state.tool_wanted.emit(None)

    def run_command(self, command: str) -> None:
        with controls.reporting(self.state.said.emit):
            if command in ("cut", "copy"):
                self._copy()
            if command in ("cut", "delete") and self.table.has_whole_rows:
                self._remove()
            elif command in ("cut", "delete"):
                self._clear()
            elif command == "paste":
                self._paste()

    def _copy(self) -> None:
        rows, columns = self.table.chosen()
        cells = [[self.rows.text(row, column) for column in columns] for row in rows]
        if self.table.has_whole_rows:
            cells.insert(0, [field.label for field in self.rows.kind.fields])
        QGuiApplication.clipboard().setText(clipboard_text(cells))

    def _clear(self) -> None:
        board, kind = self.state.board, self.rows.kind
        for rows, columns in self.table.spans():
            for row in rows:
                board = with_typed(board, kind, row, {kind.fields[n]: "" for n in columns})
        self.state.commit(self.tr("Clear cells"), board)

    def _paste(self) -> None:
        (rows, columns), kind = self.table.chosen(), self.rows.kind
        top, left = (rows[0], columns[0]) if rows else (self.rows.rowCount(), 0)
        after, told = pasted(self.state.board, kind, QGuiApplication.clipboard().text(), top, left)
        self.state.commit(self.tr("Paste into {}").format(kind.label.lower()), after)
        self.state.said.emit(told)
