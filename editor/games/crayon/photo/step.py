"""What the steps share."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from editor.games.crayon.photo.reader import PhotoReader
from editor.overlay import Overlay
from editor.state import EditorState
from editor.tools.base import Tool
from engine.board.grid import Grid


class Step(QWidget):
    title: str
    shows_rings = False
    """Whether the board gives way to the photo, with a ring round each milepost."""
    tool: Tool | None = None
    marks_changed = Signal()

    def __init__(self, state: EditorState, reader: PhotoReader) -> None:
        super().__init__()
        self.state, self.reader = state, reader

    @property
    def grid(self) -> Grid:
        assert self.state.board.grid
        return self.state.board.grid

    def terrain_name(self, letter: str) -> str:
        terrain = self.state.game.terrains_of(self.state.board).get(letter)
        return terrain.name if terrain else self.tr("No cell")

    def begin(self) -> None:
        """The user has come to it."""
        self.state.tool_wanted.emit(self.tool)

    def refresh(self) -> None:
        """The map or the reading has changed."""

    def paint_marks(self, overlay: Overlay) -> None:
        pass
