"""Tools that leave the board as it is: panning, and aligning the picture under it."""

import math

from PySide6.QtCore import Qt

from editor.overlay import ACCENT, Overlay
from editor.state import EditorState
from editor.tools.base import Pointer, Tool
from engine.board import tracing
from engine.board.hexes import Point
from engine.board.model import Place


class Pan(Tool):
    name, icon_name, shortcut = "Pan", "hand", "H"
    hint = (
        "Drag to move about. With any tool: hold Space or the middle button to pan, and turn the "
        "wheel to zoom."
    )
    cursor = Qt.CursorShape.OpenHandCursor


class AlignPicture(Tool):
    name, icon_name, shortcut, layer = "Align the picture", "crosshair", "A", "picture"
    hint = (
        "Drag a point that you know on the picture to its spot on the board, then a second, far "
        "from the first."
    )

    def __init__(self, state: EditorState) -> None:
        super().__init__(state)
        self._pin: Point | None = None
        self._start: Point | None = None

    def is_usable(self) -> bool:
        return self.state.board.underlay is not None

    def press(self, pointer: Pointer) -> None:
        self._start = pointer.at

    def release(self, pointer: Pointer) -> None:
        state, start, pin, self._start = self.state, self._start, self._pin, None
        if start is None:
            return
        hit = self.hit(pointer, "places")
        goal = state.board.position(hit.item) if hit and isinstance(hit.item, Place) else pointer.at
        if pin is None:
            state.commit(self.tr("Move the picture"), tracing.shifted(state.board, start, goal))
            self._pin = goal
            state.said.emit(self.tr("The first point is pinned. Now drag the second to its spot."))
        elif min(math.dist(pin, start), math.dist(pin, goal)) < 3 * pointer.reach:
            state.said.emit(self.tr("Choose a second point further from the first."))
        else:
            state.commit(
                self.tr("Align the picture"), tracing.stretched(state.board, pin, start, goal)
            )
            self._pin = None
            state.said.emit(self.tr("The picture is aligned. Pick a tool and trace it."))

    def cancel(self) -> bool:
        was_busy = bool(self._pin or self._start)
        self._pin = self._start = None
        return was_busy

    def paint(self, overlay: Overlay) -> None:
        if self._pin:
            overlay.rings([self._pin], ACCENT, 10)
            overlay.handle(self._pin)
        if self._start and self.pointer:
            overlay.line([self._start, self.pointer.at], 2)
            overlay.handle(self._start)
