"""Step 4: rivers that follow the photo, and ferries."""

from functools import partial

from editor.games.crayon.photo.reader import PhotoReader
from editor.games.crayon.photo.step import Step
from editor.state import EditorState
from editor.tools.base import Pointer
from editor.tools.edges import EdgeTool
from editor.tools.links import LinkTool
from engine.board.hexes import Node
from engine.core.names import counted
from engine.games.crayon.photo import CLEAR
from engine.photo import work
from engine.photo.rivers import follow_blue
from widgets import controls, layouts


class RiverTool(EdgeTool):
    def __init__(self, state: EditorState, reader: PhotoReader) -> None:
        super().__init__(state)
        self._reader = reader

    def settled(self, chain: list[Node]) -> list[Node]:
        patches = self._reader.patches
        return follow_blue(self.grid, patches.picture, chain, self.stroke) if patches else chain


class FerryTool(LinkTool):
    def ashore(self, pointer: Pointer) -> Pointer:
        """A port's symbol hides its milepost, which may then have been read as sea."""
        grid, state = self.grid, self.state
        cell = grid.cell_at(pointer.at)
        is_coast = not grid.is_land(cell) and any(map(grid.is_land, grid.within(2, cell)))
        if is_coast and state.is_free("terrain"):
            state.commit(self.tr("Add a milepost"), work.with_answer(state.board, cell, CLEAR))
        return pointer


class RiversStep(Step):
    title = "Rivers and ferries"

    def __init__(self, state: EditorState, reader: PhotoReader) -> None:
        super().__init__(state, reader)
        self.tool = RiverTool(state, reader)
        draw_ferries = partial(state.tool_wanted.emit, FerryTool(state))
        about = self.tr(
            "Drag roughly along a river from end to end. When you let go, it settles on the blue "
            "line beneath, and asks for its name. The palette has lakes and inlets too. For a "
            "ferry, drag from port to port, and set its price in the Inspector."
        )
        buttons = layouts.row(
            controls.button(self.tr("Draw rivers"), self.begin, "waves"),
            controls.button(self.tr("Draw ferries"), draw_ferries, "spline"),
            layouts.STRETCH,
        )
        self.status, help_line = controls.label(), controls.label(about, muted=True, wrap=True)
        layouts.column(buttons, self.status, help_line, layouts.STRETCH, on=self, margin=6)

    def refresh(self) -> None:
        board = self.state.board
        rivers = counted(len(board.edges), "river or lake", "rivers and lakes")
        self.status.setText(f"{rivers}, {counted(len(board.links), 'ferry', 'ferries')}.")
