"""Step 1: tapping examples of each terrain."""

from collections import Counter

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QListWidgetItem

from editor.games.crayon.photo.reader import PhotoReader
from editor.games.crayon.photo.ringed_photo import ring
from editor.games.crayon.photo.step import Step
from editor.overlay import Overlay
from editor.state import EditorState
from editor.tools.base import Pointer
from editor.tools.terrain import TerrainTool
from engine.board.hexes import Cell
from engine.core.names import counted
from widgets import appearance, controls, layouts

_CELL = Qt.ItemDataRole.UserRole


class ExampleTool(TerrainTool):
    name, icon_name, shortcut = "Examples", "pipette", ""
    hint = (
        "Pick a terrain, and click two or three of it on the photo. Click again to take one back."
    )

    def __init__(self, state: EditorState, reader: PhotoReader) -> None:
        super().__init__(state)
        self._reader = reader

    def release(self, pointer: Pointer) -> None:
        cell, examples = self.grid.cell_at(pointer.at), self._reader.examples()
        if cell in examples and (pointer.erasing or examples[cell] == self.state.terrain):
            del examples[cell]
            self._reader.teach(self.tr("Take back an example"), examples)
        elif self.grid.holds(cell) and not pointer.erasing:
            step = self.tr("Example of {}").format(self.ink(False).name.lower())
            self._reader.teach(step, examples | {cell: self.state.terrain})

    def paint(self, overlay: Overlay) -> None:
        self.outline_cell(overlay)


class TerrainStep(Step):
    title, shows_rings = "Terrain", True

    def __init__(self, state: EditorState, reader: PhotoReader) -> None:
        super().__init__(state, reader)
        self.tool = ExampleTool(state, reader)
        about = self.tr(
            "Zoom in with the wheel. Pick a terrain in the palette, and click two or three plain "
            "mileposts of it on the photo. Do so for each terrain, and for the sea. A ring shows "
            "how each milepost was read. Click an example again to take it back."
        )
        self.status, self.found = controls.label(wrap=True), controls.listing(self.tr("Read"))
        self.found.itemClicked.connect(self._show_example)
        button = controls.button(self.tr("Click examples"), self.begin, "pipette")
        left = layouts.column(
            controls.label(about, muted=True, wrap=True),
            self.status,
            layouts.STRETCH,
            layouts.row(button, layouts.STRETCH),
        )
        layouts.row((left, 1), (self.found, 1), on=self, margin=6)

    def _disagreeing(self) -> dict[Cell, str]:
        return self.reader.reading.disagreeing if self.reader.reading else {}

    def refresh(self) -> None:
        reading, examples = self.reader.reading, self.reader.examples()
        self.status.setText(
            self.reader.trouble or ("" if reading else self.tr("Reading the photo…"))
        )
        self.found.clear()
        for cell, like in self._disagreeing().items():
            text = self.tr("An example of {} looks like {}. Click to see it.")
            called = (self.terrain_name(letter).lower() for letter in (examples[cell], like))
            row = QListWidgetItem(
                appearance.icon("triangle-alert"), text.format(*called), self.found
            )
            row.setData(_CELL, cell)
        if not examples:
            controls.add_note(self.found, self.tr("Each terrain that you click is counted here."))
        cells = Counter("".join(self.grid.rows))
        for letter, count in Counter(examples.values()).items():
            text = self.tr("{}: {:,}, from {}").format(
                self.terrain_name(letter), cells[letter], counted(count, "example")
            )
            QListWidgetItem(QIcon(QPixmap.fromImage(ring(letter))), text, self.found)

    def _show_example(self, row: QListWidgetItem) -> None:
        if cell := row.data(_CELL):
            self.state.spot_wanted.emit(self.grid.centre(cell))

    def paint_marks(self, overlay: Overlay) -> None:
        radius = max(7, 0.55 * self.grid.size_mm / overlay.pixel)
        overlay.rings(map(self.grid.centre, self.reader.examples()), "black", radius)
        for wider in (3, 5, 7):
            odd = map(self.grid.centre, self._disagreeing())
            overlay.rings(odd, appearance.ERROR, radius + wider)
