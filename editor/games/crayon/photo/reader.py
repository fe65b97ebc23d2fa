"""Keeps a reading of the photo in step with the map's picture and examples."""

from collections.abc import Mapping
from dataclasses import replace

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from editor.state import EditorState
from engine.board.grid import SEA
from engine.board.hexes import Cell
from engine.board.model import Map
from engine.core.errors import BoardwrightError
from engine.games.crayon.photo import CLEAR
from engine.photo import work
from engine.photo.patches import Patches, measure
from engine.photo.terrain import Reading, read_terrain
from engine.render.photos import under_the_grid
from widgets.tasks import LatestJob, wait_for


def _geometry(board: Map) -> object:
    """All that decides which pixels lie under which cell."""
    grid, underlay = board.grid, board.underlay
    if not grid or not underlay:
        return None
    return grid.layout, grid.size_mm, board.size, replace(underlay, fields={}, opacity=1.0)


class PhotoReader(QObject):
    changed = Signal()

    def __init__(self, state: EditorState, parent: QWidget) -> None:
        super().__init__(parent)
        self._state, self._parent, self._job = state, parent, LatestJob(self, is_urgent=True)
        self.patches: Patches | None = None
        self.reading: Reading | None = None
        """None while it is being worked out."""
        self.trouble = ""
        self._geometry: object = None
        self._examples: Mapping[Cell, str] = {}

    def examples(self) -> dict[Cell, str]:
        board = self._state.board
        known = {*self._state.game.terrains_of(board), "-"}
        return {c: each for c, each in work.noted(board, work.EXAMPLES).items() if each in known}

    def follow(self) -> None:
        board, examples = self._state.board, self.examples()
        if (geometry := _geometry(board)) != self._geometry:
            self.patches = None
        elif examples == self._examples and not self.trouble:
            return
        self._geometry, self._examples, self.reading, kept = geometry, examples, None, self.patches

        def read() -> tuple[Patches, Reading]:
            assert board.grid
            sea = replace(board.grid, rows=(SEA * board.grid.width,) * board.grid.height)
            patches = kept or measure(sea, under_the_grid(board))
            return patches, read_terrain(patches, examples, CLEAR)

        self._job.forget()
        if geometry:
            self._job.run(read, self._take, self._fail)

    def _take(self, found: tuple[Patches, Reading]) -> None:
        (self.patches, self.reading), self.trouble = found, ""
        self.changed.emit()

    def _fail(self, error: BoardwrightError) -> None:
        self.trouble = str(error)
        self.changed.emit()

    def teach(self, step: str, examples: Mapping[Cell, str]) -> None:
        """The examples, and the terrain that follows from them, are one step in the history."""
        patches, before, state = self.patches, self.reading, self._state
        if patches is None or before is None:
            state.said.emit(self.trouble or self.tr("The photo is still being read."))
            return
        after = wait_for(
            self._parent,
            self.tr("Reading the photo…"),
            lambda _: read_terrain(patches, examples, CLEAR),
            can_cancel=False,
        )
        self._examples, self.reading = examples, after
        state.commit(step, work.with_reading(state.board, examples, before.terrain, after.terrain))
