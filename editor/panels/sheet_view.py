"""A table that takes keys as a spreadsheet does, though most are also keys of the window."""

from PySide6.QtCore import QEvent, QItemSelectionModel, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QStyleOptionViewItem, QTableView

from widgets import gestures
from widgets.appearance import is_dark

_Key = QKeySequence.StandardKey
_ONLY = QItemSelectionModel.SelectionFlag.ClearAndSelect
_COMMANDS = {"cut": _Key.Cut, "copy": _Key.Copy, "paste": _Key.Paste, "delete": _Key.Delete}


class SheetView(QTableView):
    command_wanted = Signal(str)
    """`cut`, `copy`, `paste` or `delete`."""

    def __init__(self, name: str, hint: str = "") -> None:
        """`hint` is shown while it has no rows."""
        super().__init__()
        self.hint = hint
        self.setAccessibleName(name)
        self.setAlternatingRowColors(True)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)  # or Tab would never leave the table
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setHighlightSections(False)  # it would ask every row
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        self.verticalHeader().setMinimumWidth(24)
        self.verticalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignCenter)

    def _command_of(self, event: QKeyEvent) -> str:
        if event.key() == Qt.Key.Key_Backspace:
            return "delete"
        # On some desktops Ctrl+D also means Delete; here it closes the panel.
        found = (name for name, key in _COMMANDS.items() if event.matches(key))
        return "" if event.key() == Qt.Key.Key_D else next(found, "")

    def event(self, event: QEvent) -> bool:
        """Typing edits the cell, though most letters and digits are also keys of tools."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            is_command = event.modifiers() & Qt.KeyboardModifier.ControlModifier
            is_typing = event.text() and event.text().isprintable() and not is_command
            if is_typing or self._command_of(event) or event.matches(_Key.SelectAll):
                event.accept()
                return True
        return super().event(event)

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab goes along the row, and leaves the table at its end."""
        here = self.currentIndex()
        beside = here.siblingAtColumn(here.column() + (1 if forward else -1))
        if not (self.hasFocus() and beside.isValid()):
            return super().focusNextPrevChild(forward)
        self.selectionModel().setCurrentIndex(beside, _ONLY)
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if command := self._command_of(event):
            self.command_wanted.emit(command)
        elif event.key() == Qt.Key.Key_Return and self.state() != QTableView.State.EditingState:
            self.edit(self.currentIndex(), QTableView.EditTrigger.EditKeyPressed, event)
        else:
            super().keyPressEvent(event)

    def initViewItemOption(self, option: QStyleOptionViewItem) -> None:
        """A tick box is outlined in a darker shade of the window, which a dark theme hides."""
        super().initViewItemOption(option)
        if is_dark():
            palette = option.palette
            palette.setColor(QPalette.ColorRole.Window, palette.mid().color().lighter(130))
            option.palette = palette

    def paintEvent(self, event: QPaintEvent) -> None:
        gestures.note_frame()  # each cell calls into Python, and would wait on a busy thread
        super().paintEvent(event)
        if not self.model().rowCount():
            painter = QPainter(self.viewport())
            painter.setPen(self.palette().color(QPalette.ColorRole.PlaceholderText))
            painter.drawText(self.viewport().rect(), Qt.AlignmentFlag.AlignCenter, self.hint)

    def chosen(self) -> tuple[list[int], list[int]]:
        """The rows and the columns that have a selected cell."""
        spans = self.spans()
        return (
            sorted({row for rows, _ in spans for row in rows}),
            sorted({column for _, columns in spans for column in columns}),
        )

    def spans(self) -> list[tuple[range, range]]:
        selection = self.selectionModel().selection()
        return [
            (range(span.top(), span.bottom() + 1), range(span.left(), span.right() + 1))
            for span in map(selection.at, range(selection.count()))
        ]

    @property
    def has_whole_rows(self) -> bool:
        spans = self.spans()
        return bool(spans) and all(len(across) == self.model().columnCount() for _, across in spans)
