"""Pointing at a cell for a table."""

from PySide6.QtCore import Signal

from editor.overlay import Overlay
from editor.tools.base import Pointer, Tool


class PickCell(Tool):
    name, icon_name, shortcut = "Pick a cell", "crosshair", ""
    hint = (
        "Click a cell. For lists of cells, a click starts a list, Shift-click adds to the last, "
        "the right button takes a cell out, and Esc ends."
    )
    picked = Signal(object, object)
    """The cell and the pointer."""

    def release(self, pointer: Pointer) -> None:
        if self.grid.holds(cell := self.grid.cell_at(pointer.at)):
            self.picked.emit(cell, pointer)

    def paint(self, overlay: Overlay) -> None:
        self.outline_cell(overlay)
