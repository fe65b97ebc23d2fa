"""A pointer on the board that the keyboard moves, so that every tool works with no mouse."""

import math
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QPointF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent

from editor.overlay import Overlay
from editor.tools.selecting import Select
from editor.tools.viewing import Pan
from engine.board.hexes import Point
from widgets.controls import ARROWS

if TYPE_CHECKING:
    from editor.canvas import Canvas

Key = Qt.Key
Button = Qt.MouseButton
Modifier = Qt.KeyboardModifier
_CLICKS, _ERASERS = (Key.Key_Return, Key.Key_Enter), (Key.Key_Delete, Key.Key_Backspace)
_STEP_PX, _MARGIN_PX, _STRIDE, _FINE_STEPS = 16, 30, 5, 4
_HINT = (
    "Arrows move the pointer: far with Shift, finely with Ctrl. Enter clicks, Space starts and "
    "ends a drag, Delete erases, F2 renames."
)


class KeyPointer(QObject):
    """It hands the canvas the events that a mouse would, so the tools know nothing of it."""

    def __init__(self, canvas: "Canvas") -> None:
        super().__init__(canvas)
        self._canvas = canvas
        self.is_shown = False
        self.spot: Point | None = None
        self._keys = Modifier.NoModifier
        self._heading: tuple[tuple[int, int], Point] | None = None
        """The arrow last pressed, and where the run of it began."""
        self._mouse_at = QPointF()
        canvas.installEventFilter(self)
        canvas.state.spot_wanted.connect(self._jump)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            return self._take(event)
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            event.setAccepted(self._erases(event))
            return event.isAccepted()
        if isinstance(event, QMouseEvent):
            # Qt also reports a mouse that lies still, when a box over the board closes.
            was_at, self._mouse_at = self._mouse_at, event.globalPosition()
            if event.type() == QEvent.Type.MouseMove and was_at == self._mouse_at:
                return self.is_shown
            self._put_away()
            self.spot = self._canvas.to_board(event.position())
        return False

    def _erases(self, event: QKeyEvent) -> bool:
        """With Select, those keys delete the selection as ever."""
        is_drawing = self.is_shown and not isinstance(self._canvas.tool, Select)
        return is_drawing and event.key() in _ERASERS

    def _take(self, event: QKeyEvent) -> bool:
        canvas, key, keys = self._canvas, event.key(), event.modifiers()
        is_nudging = isinstance(canvas.tool, Select) and canvas.state.selection
        if isinstance(canvas.tool, Pan):
            return False
        if not self.is_shown:
            is_wanted = key in _CLICKS or (key in ARROWS and not is_nudging)
            if is_wanted and not canvas.is_dragging:
                self._show()
            return is_wanted
        if key in ARROWS:
            self._step(ARROWS[key], keys)
        elif key == Key.Key_Escape:
            if not canvas.abandon_gesture():
                self._put_away()
        elif key in (*_CLICKS, Key.Key_Space, Key.Key_Menu) or self._erases(event):
            if not event.isAutoRepeat():
                self._use_button(key, keys)
        elif key == Key.Key_F2 and not canvas.is_dragging:
            return canvas.double_click(self._event(QEvent.Type.MouseButtonDblClick))
        else:
            return False
        return True

    def _use_button(self, key: int, keys: Modifier) -> None:
        canvas = self._canvas
        if not canvas.is_dragging:
            self._keys = keys
            is_left = key in (*_CLICKS, Key.Key_Space)
            button = Button.LeftButton if is_left else Button.RightButton
            canvas.mousePressEvent(self._event(QEvent.Type.MouseButtonPress, button))
            if key == Key.Key_Space:
                return
        canvas.mouseReleaseEvent(self._event(QEvent.Type.MouseButtonRelease, canvas.button))
        self._keys = Modifier.NoModifier

    def _event(self, kind: QEvent.Type, button: Button = Button.NoButton) -> QMouseEvent:
        at = self._canvas.to_screen(self.spot or (0, 0))
        on_screen = self._canvas.mapToGlobal(at)
        return QMouseEvent(kind, at, on_screen, button, self._canvas.button, self._keys)

    def _show(self) -> None:
        left, top, right, bottom = self._canvas.visible_box()
        spot = self.spot
        if not (spot and left < spot[0] < right and top < spot[1] < bottom):
            spot = (left + right) / 2, (top + bottom) / 2
        self.is_shown = True
        self._canvas.state.said.emit(self.tr(_HINT))
        self._move_to(self._snapped(spot))

    def _put_away(self) -> None:
        if self.is_shown:
            self.is_shown, self._keys = False, Modifier.NoModifier
            if self._canvas.is_dragging:
                self._canvas.abandon_gesture()
            self._canvas.update()

    def _jump(self, spot: Point) -> None:
        self.spot = spot
        if self.is_shown:
            self._move_to(spot)

    def _snapped(self, spot: Point) -> Point:
        grid = self._canvas.state.board.grid
        if grid and self._canvas.tool.aims_at_corners():
            return grid.point(grid.corner_at(spot))
        return grid.centre(grid.cell_at(spot)) if grid else spot

    def _step(self, way: tuple[int, int], keys: Modifier) -> None:
        assert self.spot
        if not self._heading or self._heading[0] != way:
            self._heading = way, self.spot
        for _ in range(_STRIDE if keys & Modifier.ShiftModifier else 1):
            is_fine = bool(keys & Modifier.ControlModifier)
            self._move_to(self._next(self.spot, *self._heading, is_fine))

    def _next(self, spot: Point, way: tuple[int, int], start: Point, is_fine: bool) -> Point:
        grid = self._canvas.state.board.grid
        if not grid or is_fine:
            length = grid.size_mm if grid else _STEP_PX / self._canvas.zoom
            length /= _FINE_STEPS if is_fine else 1
            return spot[0] + way[0] * length, spot[1] + way[1] * length
        if self._canvas.tool.aims_at_corners():
            here = grid.point(corner := grid.corner_at(spot))
            around = [grid.point(end) for _, end in grid.edges_from(corner)]
        else:
            here = grid.centre(cell := grid.cell_at(spot))
            around = [grid.centre(near) for near in grid.neighbours(cell) if grid.holds(near)]
            around.append(here)

        def rank(point: Point) -> tuple[float, float]:
            """The furthest that way; of two, the one that keeps to a straight line."""
            ahead = (point[0] - here[0]) * way[0] + (point[1] - here[1]) * way[1]
            aside = (point[0] - start[0]) * way[1] + (point[1] - start[1]) * way[0]
            return -round(ahead, 3), round(abs(aside), 3)

        return min(around, key=rank)

    def _move_to(self, spot: Point) -> None:
        canvas = self._canvas
        width, height = canvas.state.board.size
        inside = min(max(spot[0], 0), width), min(max(spot[1], 0), height)
        self.spot = spot if math.dist(spot, inside) < 1e-6 else self.spot or inside
        at = canvas.to_screen(self.spot)
        kept = QPointF(
            min(max(at.x(), _MARGIN_PX), canvas.width() - _MARGIN_PX),
            min(max(at.y(), _MARGIN_PX), canvas.height() - _MARGIN_PX),
        )
        if kept != at and not canvas.rect().adjusted(8, 8, -8, -8).contains(at.toPoint()):
            canvas.pan_by(kept - at)
        canvas.mouseMoveEvent(self._event(QEvent.Type.MouseMove))
        canvas.update()

    def paint(self, overlay: Overlay) -> None:
        if self.is_shown and self.spot and self._canvas.hasFocus():
            overlay.crosshair(self.spot, is_down=self._canvas.is_dragging)
