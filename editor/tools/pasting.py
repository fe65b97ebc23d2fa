"""Putting down what was copied."""

from dataclasses import replace

from PySide6.QtCore import Signal

from editor.overlay import Overlay, outline_of
from editor.state import EditorState
from editor.tools.base import Pointer, Tool
from editor.tools.selecting import LIVE_CELLS
from engine.board.hexes import Point
from engine.board.model import Map
from engine.editing import regions
from engine.editing.motion import Motion
from engine.editing.regions import Region


class Paste(Tool):
    """Carries a copied piece under the pointer until it is put down."""

    name, icon_name, shortcut = "Paste", "clipboard-paste", ""
    hint = (
        "Click to put it down; Shift-click to stamp it and go on. The keys , and . turn it, M "
        "mirrors it, Esc gives up."
    )
    finished = Signal()

    def __init__(self, state: EditorState, piece: Map) -> None:
        super().__init__(state)
        self._piece, self._whole = piece, regions.whole(piece)
        self._pivot = regions.centre_of(piece, self._whole)
        self._turns, self._mirrored = 0, False
        self._shown: Motion | None = None

    def turn(self, turns: int, mirror: str) -> None:
        half_turn = 3 if self._piece.grid else 2
        if mirror:
            self._turns = (half_turn if mirror == "down" else 0) - self._turns
            self._mirrored = not self._mirrored
        self._turns = (self._turns + turns) % (2 * half_turn)
        if self.pointer:
            self.hover(self.pointer)

    def _motion(self, point: Point) -> Motion:
        mirror = "across" if self._mirrored else ""
        return Motion(
            self._piece.grid, self.state.board.grid, self._pivot, point, self._turns, mirror
        )

    def _pasted(self, motion: Motion) -> tuple[Map, Region]:
        state = self.state
        after, region = regions.paste(
            state.board, state.unlocked(self._piece), motion, self._whole.cells
        )
        return after if state.is_free("terrain") else replace(after, grid=state.board.grid), region

    def hover(self, pointer: Pointer) -> None:
        motion = self._motion(pointer.at)
        if motion != self._shown:
            self._shown = motion
            grid, cells = self.state.board.grid, self._whole.cells
            self._rim = outline_of(grid, map(motion.cell, cells)) if grid else None
            if len(cells) <= LIVE_CELLS:
                self.state.previewed.emit(self._pasted(motion)[0])

    def release(self, pointer: Pointer) -> None:
        if not pointer.erasing:
            after, region = self._pasted(self._motion(pointer.at))
            self.state.commit(self.tr("Paste"), after)
            self.state.select(region)
        if pointer.erasing or not pointer.shift:
            self.finished.emit()

    def cancel(self) -> bool:
        self._shown = None
        return False

    def paint(self, overlay: Overlay) -> None:
        if self._shown and self._rim:
            overlay.area(self._rim)
