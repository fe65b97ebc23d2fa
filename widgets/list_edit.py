"""A line for a list of figures, of cells or of lists, which says what it cannot read."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QToolTip

from engine.board.model import Map
from engine.core.fields import Field, FieldError
from engine.editing.cell_fields import name_of_cell, read_written, written
from engine.formats.tables.cells import cell_text, read_cell
from widgets import controls


class ListEdit(QLineEdit):
    accepted = Signal()

    def __init__(self, field: Field, board: Callable[[], Map | None]) -> None:
        super().__init__()
        self._field, self._board = field, board
        self._good = self._read("")
        self.fault = ""
        examples = {
            "cell": self.tr("such as {}").format(name_of_cell(board(), (2, 3))),
            "cell_lists": self.tr("cells; a ; starts the next list"),
            "name_lists": self.tr("names; a ; starts the next list"),
        }
        self.setPlaceholderText(examples.get(field.type, self.tr("with commas between")))
        self.editingFinished.connect(self._finish)

    def _read(self, text: str) -> Any:
        if self._field.type == "wholes":
            return read_cell(self._field, text)
        return read_written(self._field, text, self._board())

    def value(self) -> Any:
        """The last one that could be read."""
        try:
            self._good, self.fault = self._read(self.text()), ""
        except FieldError as error:
            self.fault = str(error)
        return self._good

    def set_value(self, value: Any) -> None:
        field, board = self._field, self._board()
        text = cell_text(value, field) if field.type == "wholes" else written(field, value, board)
        if text != self.text():
            self.setText(text)
            self.setCursorPosition(0)
        self.value()

    def _finish(self) -> None:
        good = self.value()
        if self.fault:
            QToolTip.showText(
                self.mapToGlobal(self.rect().bottomLeft()), controls.tooltip(self.fault)
            )
            self.set_value(good)
        else:
            self.accepted.emit()
