"""The board in the editor: it hands gestures to the tool, and shows the selection."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPainterPath

from editor import picture_handles
from editor.key_pointer import KeyPointer
from editor.name_box import NameBox
from editor.overlay import Overlay, outline_of
from editor.state import EditorState
from editor.tools.base import Pointer, Tool
from editor.tools.selecting import Select
from editor.tools.viewing import Pan
from engine.board.hexes import Point
from engine.board.model import HexDetail, Item, Link, Map, PlacedPicture, Zone
from engine.board.problems import Problem
from engine.board.shapes import contains, grown, union
from engine.render.artwork import Artwork
from engine.render.figures import Drawn
from engine.render.scene import Scene
from engine.render.underlay import paint_underlay, picture_to_trace
from widgets.appearance import ERROR, WARNING
from widgets.board_view import BoardView
from widgets.controls import ARROWS
from widgets.tasks import LatestJob

_REACH_PX = 5
_READABLE_ZOOM = 3.2
_READABLE_TILE_ZOOM = 9.0
_MOST_MARKED = 150


class Canvas(BoardView):
    pointed = Signal(object)
    """The point under the pointer, or None."""
    nudged = Signal(int, int)
    escaped = Signal()
    rename_wanted = Signal()
    menu_wanted = Signal(QPointF)

    def __init__(self, state: EditorState, scene: Scene, tool: Tool) -> None:
        super().__init__(scene)
        self.state, self.tool = state, tool
        self.name_box = NameBox(state, self)
        self._problems: Sequence[Problem] = ()
        self._rim: QPainterPath | None = None
        self.button = Qt.MouseButton.NoButton
        self._pressed_on = state.board
        self._space_held = self._committing = False
        self._picture_path: Path | None = None
        self._picture_reader = LatestJob(self)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        state.document.changed.connect(self._show_document)
        state.previewed.connect(self._show_draft)
        state.selection_changed.connect(self._show_selection)
        state.options_changed.connect(self.update)
        state.spot_wanted.connect(self._go_to)
        state.reveal_wanted.connect(self._bring_into_view)
        state.name_wanted.connect(self._ask_name)
        self.key_pointer = KeyPointer(self)
        self._follow_picture()

    @property
    def is_dragging(self) -> bool:
        return self.button != Qt.MouseButton.NoButton

    def set_tool(self, tool: Tool) -> None:
        pointer = self.tool.pointer
        self.abandon_gesture()
        self.tool.pointer, self.tool = None, tool
        tool.pointer = pointer
        self.setCursor(tool.cursor)
        if pointer:
            tool.hover(pointer)

    def abandon_gesture(self) -> bool:
        was_busy = self.tool.cancel()
        self.button = Qt.MouseButton.NoButton
        self._show_draft(None)
        return was_busy

    def mark_problems(self, problems: Sequence[Problem]) -> None:
        self._problems = [problem for problem in problems if problem.spot][:_MOST_MARKED]
        self.update()

    def show_board(self, board: Map, draft: bool = False) -> None:
        super().show_board(self.state.document.for_painting(board), draft)

    def _show_document(self) -> None:
        if not self._committing:
            # Undo or a reload came in mid-gesture, whose draft is of a map that is gone.
            self.tool.cancel()
        self.show_board(self.state.board)
        self._show_selection()
        self._follow_picture()

    def _show_draft(self, board: Map | None) -> None:
        if board is not None:
            with self.changing(self._paint_selected_items):
                self.show_board(board, draft=True)
            return
        shown = self.state.document.for_painting(self.state.board)
        if self.scene.board is not shown or not self.scene.labels_placed:
            self.show_board(self.state.board)
        self.update()

    def _show_selection(self) -> None:
        self._rim = None
        self.update()

    def _go_to(self, spot: Point) -> None:
        zoom = _READABLE_TILE_ZOOM if self.state.game.tiled else _READABLE_ZOOM
        zoom /= self.state.board.unit
        # Near enough already: moving would only push the rest of the board out of view.
        if self.zoom < 0.7 * zoom or not contains(grown(self.visible_box(), -20 / self.zoom), spot):
            self.centre_on(spot, zoom)

    def _bring_into_view(self, spot: Point) -> None:
        if not contains(self.visible_box(), spot):
            self.centre_on(spot)

    def _ask_name(self, item: Item, spot: Point) -> None:
        self.name_box.open(item, self.to_screen(spot))

    def _follow_picture(self) -> None:
        underlay = self.state.board.underlay
        path = underlay.picture if underlay and not underlay.prints else None
        if path != self._picture_path:
            self._picture_path = path
            self._picture_reader.forget()
            self.set_render_options(paint_picture=None)
            if path and underlay:
                self._picture_reader.run(
                    partial(picture_to_trace, underlay),
                    self._show_picture,
                    lambda error: self.state.said.emit(str(error)),
                )

    def reload_picture(self) -> None:
        self.state.document.forget_pictures()
        self._picture_path = None
        self._follow_picture()
        self.set_render_options()
        self.show_board(self.state.board)

    def _show_picture(self, picture: Artwork) -> None:
        self.set_render_options(
            paint_picture=lambda painter, scene: paint_underlay(painter, picture, scene.board)
        )

    # Events.

    def _pointer(self, event: QMouseEvent) -> Pointer:
        keys = event.modifiers()
        self.tool.pointer = Pointer(
            self.to_board(event.position()),
            _REACH_PX / self.zoom,
            self.scene,
            self.button == Qt.MouseButton.RightButton,
            bool(keys & Qt.KeyboardModifier.ShiftModifier),
            bool(keys & Qt.KeyboardModifier.ControlModifier),
        )
        return self.tool.pointer

    def _let_tool(self, handle: Callable[[Pointer], object], pointer: Pointer) -> object:
        self._committing = True
        try:
            return handle(pointer)
        finally:
            self._committing = False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.name_box.finish()
        self.update()
        tool, state = self.tool, self.state
        if (
            event.button() == Qt.MouseButton.MiddleButton
            or self._space_held
            or isinstance(tool, Pan)
        ):
            super().mousePressEvent(event)
        elif self.is_dragging:
            self.abandon_gesture()
        elif tool.layer and not state.is_free(tool.layer):
            why = self.tr("locked") if tool.layer in state.locked else self.tr("hidden")
            state.said.emit(
                self.tr("The {} layer is {}. Change that under Layers.").format(tool.layer, why)
            )
        elif event.button() in (Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton):
            self.button, self._pressed_on = event.button(), state.board
            self._let_tool(tool.press, self._pointer(event))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        with self.changing(self._paint_tool):
            pointer = self._pointer(event)
            if not self.is_panning:
                self._let_tool(self.tool.drag if self.is_dragging else self.tool.hover, pointer)
        if self.is_dragging and isinstance(self.tool, Select):
            self.update()  # the selection's rim may have moved
        self.pointed.emit(pointer.at)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self.update()
        if event.button() == self.button:
            pointer, tool = self._pointer(event), self.tool
            self.button = Qt.MouseButton.NoButton
            self._let_tool(tool.release, pointer)
            if (
                pointer.erasing
                and isinstance(tool, Select)
                and self.state.board is self._pressed_on
            ):
                self.menu_wanted.emit(event.globalPosition())

    def double_click(self, event: QMouseEvent) -> bool:
        self.update()
        return bool(self._let_tool(self.tool.double_click, self._pointer(event)))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not (event.button() == Qt.MouseButton.LeftButton and self.double_click(event)):
            self.mousePressEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self.tool.pointer = None
        self.pointed.emit(None)
        self.update()

    def _hold_space(self, held: bool) -> None:
        self._space_held = held
        self.update()
        self.setCursor(Pan.cursor if held else self.tool.cursor)

    def _is_for_tool(self, event: QKeyEvent) -> bool:
        is_command = event.modifiers() & Qt.KeyboardModifier.ControlModifier
        return self.tool.takes_digits and event.text().isdecimal() and not is_command

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            event.setAccepted(self._is_for_tool(event))
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = ARROWS.get(event.key())
        if event.key() == Qt.Key.Key_Space:
            self._hold_space(True)
        elif self._is_for_tool(event):
            self.tool.type_digit(int(event.text()))
        elif event.key() == Qt.Key.Key_F2:
            self.rename_wanted.emit()
        elif event.key() == Qt.Key.Key_Escape:
            if not self.abandon_gesture():
                self.escaped.emit()
        elif step and self.state.selection and isinstance(self.tool, Select):
            self.nudged.emit(*step)
        elif step:
            self.pan_by(QPointF(*step) * -60)
        else:
            super().keyPressEvent(event)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and not event.isAutoRepeat():
            self._hold_space(False)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._hold_space(False)

    # Painting.

    def paint_overlay(self, painter: QPainter) -> None:
        overlay = Overlay(painter, self.zoom)
        radius = max(10, 9 * self.scene.board.unit * self.zoom)
        visible = grown(self.exposed, (radius + 3) / self.zoom)
        for severity, color in (("warning", WARNING), ("error", ERROR)):
            spots = (p.spot for p in self._problems if p.severity == severity and p.spot)
            overlay.rings((spot for spot in spots if contains(visible, spot)), color, radius)
        if self.state.selection:
            self._paint_rim(overlay)
            self._paint_selected_items(painter)
        self._paint_tool(painter)
        self.key_pointer.paint(overlay)

    def _paint_tool(self, painter: QPainter) -> None:
        if not self._space_held and not self.is_panning:
            self.tool.paint(Overlay(painter, self.zoom))

    def _chosen(self) -> list[Drawn]:
        drawn = self.scene.drawn
        return [drawn[key] for key in self.state.selection.item_ids if key in drawn]

    def _paint_rim(self, overlay: Overlay) -> None:
        selection, scene = self.state.selection, self.scene
        if self._rim is None and scene.board.grid:
            zones = [
                cell
                for drawn in self._chosen()
                if isinstance(drawn.item, Zone)
                for cell in drawn.item.cells
            ]
            hexes = [d.at for d in self.state.board.hexes if d.id in selection.item_ids]
            self._rim = outline_of(scene.board.grid, [*selection.cells, *zones, *hexes])
        # While zones are painted, the outline would lag behind the brush.
        if self._rim and (selection.cells or isinstance(self.tool, Select)):
            shift = self.tool.selection_shift if isinstance(self.tool, Select) else (0.0, 0.0)
            overlay.area(self._rim.translated(*shift))

    def _paint_selected_items(self, painter: QPainter) -> None:
        overlay, scene = Overlay(painter, self.zoom), self.scene
        for drawn in self._chosen()[:_MOST_MARKED]:
            for line in drawn.lines:
                overlay.line(line, 7, alpha=70)
            if isinstance(drawn.item, PlacedPicture):
                picture_handles.paint(overlay, scene.board, drawn.item)
            elif drawn.figures and not drawn.lines and not isinstance(drawn.item, HexDetail):
                parts = [*drawn.figures, *scene.captions.get(drawn.item.id, ())]
                overlay.frame(union([part.box for part in parts]))
            for bend in drawn.item.via if isinstance(drawn.item, Link) else ():
                overlay.handle(bend)
