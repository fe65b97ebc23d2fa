"""The Edit menu's work on the selection: the clipboard, turning, nudging, deleting."""

from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication

from editor.state import EditorState
from engine.board.model import Loose, Map
from engine.core.errors import BoardwrightError
from engine.core.names import listing
from engine.editing import regions
from engine.editing.motion import Motion
from engine.editing.references import describe
from engine.editing.regions import Region
from engine.editing.resize import losses
from engine.formats.map_reader import parse_map
from engine.formats.map_writer import map_text


class SelectionCommands(QObject):
    def __init__(self, state: EditorState) -> None:
        super().__init__(state)
        self.state = state

    def select_all(self) -> None:
        board = self.state.unlocked(self.state.board)
        if board.grid:
            self.state.select(Region(frozenset(board.grid.cells())))
        else:
            self.state.select(
                Region(item_ids=frozenset(i.id for i in (*board.places, *board.loose)))
            )

    def copy(self) -> None:
        """As the text of a map, so that it can be pasted into another window."""
        piece = regions.copy(self.state.unlocked(self.state.board), self.state.selection)
        QGuiApplication.clipboard().setText(map_text(piece, Path()))

    def cut(self) -> None:
        self.copy()
        self._remove(self.tr("Cut {}"))

    def delete(self) -> None:
        before = self.state.board
        self._remove(self.tr("Delete {}"))
        if len(lost := losses(before, self.state.board)) > 1:
            self.state.said.emit(
                self.tr("Removed {}. Undo brings them back.").format(listing(lost, 4))
            )

    def _what(self) -> str:
        item = self.state.selected_item
        return describe(item, self.state.board) if item else self.tr("the selection")

    def _remove(self, text: str) -> None:
        state = self.state
        after = state.edited(state.board, lambda board: regions.clear(board, state.selection))
        if not state.commit(text.format(self._what()), after):
            state.said.emit(self.tr("Nothing was removed. Is its layer locked or hidden?"))
        state.select(Region())

    def copied_piece(self) -> Map | None:
        board = self.state.board
        try:
            piece = parse_map(QGuiApplication.clipboard().text(), "the clipboard", Path())
        except BoardwrightError:
            self.state.said.emit(
                self.tr("The clipboard holds no piece of a map. Select and copy one.")
            )
            return None
        if piece.game != board.game or bool(piece.grid) != bool(board.grid):
            self.state.said.emit(self.tr("That piece is from a map for another game."))
            return None
        return piece

    def _move(self, text: str, motion: Motion) -> None:
        self.state.move_selection(text.format(self._what()), motion)

    def turn(self, turns: int, mirror: str) -> None:
        board = self.state.board
        centre = self.state.pivot
        text = self.tr("Mirror {}") if mirror else self.tr("Turn {}")
        self._move(text, Motion(board.grid, board.grid, centre, centre, turns, mirror))

    def nudge(self, right: int, down: int) -> None:
        board = self.state.board
        grid = None if isinstance(self.state.selected_item, Loose) else board.grid
        x, y = start = self.state.pivot
        goal = x + right * board.unit, y + down * board.unit
        if grid:
            column, row = grid.cell_at(start)
            goal = grid.centre((column + right, row + down))
        self._move(self.tr("Move {}"), Motion(grid, grid, start, goal))
