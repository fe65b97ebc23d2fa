"""What all tools share. A tool turns a gesture into a new map."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QIcon

from editor.overlay import Overlay, disc_outline
from editor.picking import Hit, pick
from editor.state import EditorState
from engine.board.grid import Grid
from engine.board.hexes import Cell, Point
from engine.board.model import Map
from engine.render.scene import Scene


@dataclass(frozen=True)
class Pointer:
    at: Point
    reach: float
    """A few pixels, in millimetres: how close counts as on something."""
    scene: Scene
    erasing: bool = False
    """The right button."""
    shift: bool = False
    control: bool = False


@dataclass(frozen=True)
class Choice:
    key: str
    label: str
    icon: Callable[[], QIcon]
    look: object = None
    """What the icon depends on, if it can change."""


@dataclass(frozen=True)
class Slider:
    label: str
    attribute: str
    """Of the `EditorState`."""
    low: int
    high: int


class Tool(QObject):
    name: str
    hint: str
    """The status line: what it does, in a sentence or two."""
    icon_name: str
    shortcut: str
    layer = ""
    """The layer that it needs to be free."""
    cursor = Qt.CursorShape.CrossCursor
    sliders: tuple[Slider, ...] = ()
    chosen = ""
    needs_grid = False
    takes_digits = False
    """Whether digits are typed to it, instead of picking from the palette."""

    def __init__(self, state: EditorState) -> None:
        super().__init__(state)
        self.state = state
        self.pointer: Pointer | None = None
        """Where the pointer is, while it is over the canvas."""

    @property
    def grid(self) -> Grid:
        assert self.state.board.grid
        return self.state.board.grid

    def is_usable(self) -> bool:
        """Whether this map has anything for it to do."""
        return self.state.board.grid is not None or not self.needs_grid

    def aims_at_corners(self) -> bool:
        """Whether the keyboard's pointer steps from corner to corner, and not from hex to hex."""
        return False

    def choices(self) -> Sequence[Choice]:
        return ()

    def current_choice(self) -> str:
        return self.chosen

    def choose(self, key: str) -> None:
        self.chosen = key
        self.state.options_changed.emit()

    def hit(self, pointer: Pointer, *layers: str) -> Hit | None:
        def is_open(layer: str) -> bool:
            return (
                layer in layers and layer not in self.state.hidden
                if layers
                else self.state.is_free(layer)
            )

        return pick(pointer.scene, pointer.at, pointer.reach, is_open)

    def outline_cell(self, overlay: Overlay) -> None:
        """The one under the pointer."""
        if self.pointer:
            overlay.area(disc_outline(self.grid, self.grid.cell_at(self.pointer.at), 0))

    def hover(self, pointer: Pointer) -> None:
        pass

    def press(self, pointer: Pointer) -> None:
        pass

    def drag(self, pointer: Pointer) -> None:
        pass

    def release(self, pointer: Pointer) -> None:
        pass

    def double_click(self, pointer: Pointer) -> bool:
        """True if it was dealt with; otherwise it counts as one more press."""
        return False

    def type_digit(self, digit: int) -> None:
        pass

    def cancel(self) -> bool:
        """Give up what is under way. True if there was anything."""
        return False

    def paint(self, overlay: Overlay) -> None:
        pass


class StrokeTool(Tool):
    """Changes the map along a drag. The whole stroke is one step in the history."""

    def __init__(self, state: EditorState) -> None:
        super().__init__(state)
        self.draft: Map | None = None
        self.stroke: list[Point] = []
        self.erasing = False

    def begin(self, pointer: Pointer) -> None:
        pass

    def extend(self, draft: Map, start: Point, pointer: Pointer) -> Map:
        """The map after one more leg of the stroke."""
        raise NotImplementedError

    def step_name(self) -> str:
        return self.name

    def finish(self, draft: Map) -> None:
        self.state.commit(self.step_name(), draft)

    def press(self, pointer: Pointer) -> None:
        """With Shift, the stroke starts with a straight line from the end of the last."""
        self.stroke = self.stroke[-1:] if pointer.shift and self.stroke else [pointer.at]
        self.draft, self.erasing = self.state.board, pointer.erasing
        self.begin(pointer)
        self.drag(pointer)

    def drag(self, pointer: Pointer) -> None:
        if self.draft is None:
            return
        after = self.extend(self.draft, self.stroke[-1], pointer)
        self.stroke.append(pointer.at)
        if after is not self.draft:
            self.draft = after
            self.state.previewed.emit(after)

    def release(self, pointer: Pointer) -> None:
        if self.stroke and pointer.at != self.stroke[-1]:
            self.drag(pointer)
        draft, self.draft = self.draft, None
        if draft is not None:
            self.finish(draft)

    def cancel(self) -> bool:
        draft, self.draft = self.draft, None
        return draft is not None


class BrushTool(StrokeTool):
    """A stroke with a round brush of any size."""

    sliders: tuple[Slider, ...] = (Slider("Size", "brush_size", 1, 50),)

    @property
    def radius(self) -> int:
        return int(getattr(self.state, self.sliders[0].attribute)) - 1

    def swept(self, start: Point, end: Point) -> set[Cell]:
        grid, radius = self.grid, self.radius
        line = grid.line(grid.cell_at(start), grid.cell_at(end))
        stops = [*line[:-1][:: max(1, radius // 3)], line[-1]]
        return {cell for stop in stops for cell in grid.within(radius, stop)}

    def paint(self, overlay: Overlay) -> None:
        if self.pointer and self.state.board.grid:
            cell = self.grid.cell_at(self.pointer.at)
            overlay.area(disc_outline(self.grid, cell, self.radius))
