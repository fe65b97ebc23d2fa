"""The tools and panels that a game may add, and a canvas on which its panels can draw."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QVBoxLayout, QWidget

from editor.canvas import Canvas
from editor.overlay import Overlay
from editor.panels.properties import Section
from editor.state import EditorState
from editor.tools.base import Tool
from engine.board.hexes import Cell
from engine.board.model import HexDetail, Map
from widgets import layouts
from widgets.tasks import LatestJob

if TYPE_CHECKING:
    from engine.geo.towns import Town

Found = TypeVar("Found")


class GamePanel(QWidget):
    """Opens under the board, from the Map menu or the toolbar."""

    key: str
    title: str
    icon_name: str
    shortcut: str
    usual_height = 240
    rule_keys: tuple[str, ...] = ()
    """The rules that it edits, which the Inspector then leaves out."""
    marks_changed = Signal()
    import_wanted = Signal()
    """Of a spreadsheet."""
    wanted = Signal()
    """It has something to show, and asks to be opened."""

    def __init__(self, state: EditorState) -> None:
        super().__init__()
        self.state = state

    def sizeHint(self) -> QSize:
        return QSize(700, self.usual_height)

    def lay_out(self, *parts: layouts.Part) -> QVBoxLayout:
        """In a column that is kept tight, since height under the board is scarce."""
        return layouts.column(*parts, on=self, margin=4, spacing=2)

    def paint_marks(self, overlay: Overlay) -> None:
        """Over the board and under the tool's marks, whether or not the panel is open."""


class AnalysisPanel(GamePanel):
    """Shows something that is worked out from the whole map, in the background."""

    def __init__(self, state: EditorState, pause_ms: int = 150) -> None:
        """It waits `pause_ms` after a change, for the next."""
        super().__init__(state)
        self._analysed: Map | None = None
        self._worker = LatestJob(self, pause_ms)

    @property
    def is_current(self) -> bool:
        return self._analysed is self.state.board

    def analyse(
        self, job: Callable[[Map], Found], show: Callable[[Map, Found], None], is_wanted: bool
    ) -> None:
        """Drop any work on an older map, and begin on this one unless it is shown already."""
        board = self.state.board

        def done(found: Found) -> None:
            self._analysed = board
            show(board, found)
            self.marks_changed.emit()

        self._worker.forget()
        if is_wanted and not self.is_current:
            self._worker.run(lambda: job(board), done)


class PlaceForm(QWidget):
    """Goes under a place's own fields in the Inspector."""

    def __init__(self, state: EditorState, place_id: int) -> None:
        super().__init__()
        self.state, self.place_id = state, place_id

    def refresh(self) -> None:
        """The map has changed."""


@dataclass(frozen=True)
class EditorExtension:
    tools: tuple[type[Tool], ...] = ()
    panels: tuple[type[GamePanel], ...] = ()
    """A subclass of the Cards panel takes its place."""
    design_hex: Callable[[QWidget, EditorState, Cell], None] | None = None
    """Opens a dialog on the details of a hex."""
    hex_section: Callable[[Section, HexDetail], Section] = lambda usual, detail: usual
    """What the Inspector shows for a hex, in place of its fields as they are stored."""
    place_form: type[PlaceForm] | None = None
    kind_of_town: Callable[["Town | None"], str] | None = None
    """The kind of place that suits a real town, or a spot given by latitude and longitude."""
    next_step: Callable[[Map], str] = lambda board: ""
    """What a map still needs to be played on, which is no fault while it is being drawn."""
    before_check: Callable[[Map], None] = lambda board: None
    """Runs in the background, and loads what the check after the next edit will need."""


class MarkedCanvas(Canvas):
    _panels: Sequence[GamePanel] = ()

    def show_marks_of(self, panels: Sequence[GamePanel]) -> None:
        self._panels = panels
        for panel in panels:
            panel.marks_changed.connect(self.update)

    def paint_overlay(self, painter: QPainter) -> None:
        for panel in self._panels:
            panel.paint_marks(Overlay(painter, self.zoom))
        super().paint_overlay(painter)
