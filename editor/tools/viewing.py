"""Tools that leave the board as it is: panning, and aligning the picture under it."""

import math

from PySide6.QtCore import Qt

from editor.overlay import ACCENT, Overlay
from editor.state import EditorState
from editor.tools.base import Pointer, Tool
from engine.board import tracing
from engine.board.hexes import Point
from engine.board.model import Map, Place
from widgets import controls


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
        "Drag a point that you know on the picture to its spot on the board, then others, far "
        "apart: two for a scan, and four for a photo."
    )

    def __init__(self, state: EditorState) -> None:
        super().__init__(state)
        self._pins: list[Point] = []
        self._start: Point | None = None

    def is_usable(self) -> bool:
        return self.state.board.underlay is not None

    def press(self, pointer: Pointer) -> None:
        self._start = pointer.at

    def _goal(self, pointer: Pointer) -> Point:
        board, hit = self.state.board, self.hit(pointer, "places")
        if hit and isinstance(hit.item, Place):
            return board.position(hit.item)
        centre = board.grid.centre(board.grid.cell_at(pointer.at)) if board.grid else pointer.at
        return centre if math.dist(centre, pointer.at) < pointer.reach else pointer.at

    def _aligned(self, start: Point, goal: Point) -> Map:
        board, pins = self.state.board, self._pins
        if not pins:
            return tracing.shifted(board, start, goal)
        if len(pins) == 1:
            return tracing.stretched(board, pins[0], start, goal)
        return tracing.pinned(board, [*zip(pins, pins, strict=True), (start, goal)])

    def release(self, pointer: Pointer) -> None:
        state, start, self._start, tr = self.state, self._start, None, self.tr
        if start is None:
            return
        goal, least = self._goal(pointer), 3 * pointer.reach
        if any(math.dist(pin, at) < least for pin in self._pins for at in (start, goal)):
            state.said.emit(tr("Choose a point further from those that are pinned."))
            return
        with controls.reporting(state.said.emit):
            step = tr("Align the picture") if self._pins else tr("Move the picture")
            state.commit(step, self._aligned(start, goal))
            told = (
                tr("The first point is pinned. Now drag the second to its spot."),
                tr("That is enough for a scan. For a photo taken at an angle, drag two more."),
                tr("Three points are pinned. Now drag the fourth, near the last corner."),
                tr("The picture is aligned at four points. Pick a tool and trace it."),
            )
            state.said.emit(told[len(self._pins)])
            self._pins = [*self._pins, goal] if len(self._pins) < 3 else []

    def cancel(self) -> bool:
        was_busy = bool(self._pins or self._start)
        self._pins, self._start = [], None
        return was_busy

    def paint(self, overlay: Overlay) -> None:
        overlay.rings(self._pins, ACCENT, 10)
        for pin in self._pins:
            overlay.handle(pin)
        if self._start and self.pointer:
            overlay.line([self._start, self.pointer.at], 2)
            overlay.handle(self._start)
