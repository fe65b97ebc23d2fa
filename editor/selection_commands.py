"""The Edit menu's work on the selection: the clipboard, turning, nudging, deleting."""

from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication

from editor.workbench import Workbench
from engine.board.model import Label, Map
from engine.core.errors import BoardwrightError
from engine.core.names import listing
from engine.editing import regions
from engine.editing.motion import Motion
from engine.editing.references import describe
from engine.editing.regions import Region
from engine.editing.resize import losses
from engine.formats.map_reader import parse_map
from engine.formats.map_writer import map_text


class Arranging(QObject):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.bench = bench

    def select_all(self) -> None:
        board = self.bench.unlocked(self.bench.board)
        if board.grid:
            self.bench.select(Region(frozenset(board.grid.cells())))
        else:
            self.bench.select(
                Region(item_ids=frozenset(i.id for i in (*board.places, *board.labels)))
            )

    def copy(self) -> None:
        """As the text of a map, so that it can be pasted into another window."""
        piece = regions.copy(self.bench.unlocked(self.bench.board), self.bench.selection)
        QGuiApplication.clipboard().setText(map_text(piece, Path()))

    def cut(self) -> None:
        self.copy()
        self._remove(self.tr("Cut {}"))

    def delete(self) -> None:
        before = self.bench.board
        self._remove(self.tr("Delete {}"))
        if len(lost := losses(before, self.bench.board)) > 1:
            self.bench.said.emit(
                self.tr("Removed {}. Undo brings them back.").format(listing(lost, 4))
            )

    def _what(self) -> str:
        item = self.bench.selected_item
        return describe(item, self.bench.board) if item else self.tr("the selection")

    def _remove(self, text: str) -> None:
        bench = self.bench
        after = bench.edited(bench.board, lambda board: regions.clear(board, bench.selection))
        if not bench.commit(text.format(self._what()), after):
            bench.said.emit(self.tr("Nothing was removed. Is its layer locked or hidden?"))
        bench.select(Region())

    def copied_piece(self) -> Map | None:
        board = self.bench.board
        try:
            piece = parse_map(QGuiApplication.clipboard().text(), "the clipboard", Path())
        except BoardwrightError:
            self.bench.said.emit(
                self.tr("The clipboard holds no piece of a map. Select and copy one.")
            )
            return None
        if piece.game != board.game or bool(piece.grid) != bool(board.grid):
            self.bench.said.emit(self.tr("That piece is from a map for another game."))
            return None
        return piece

    def _move(self, text: str, motion: Motion) -> None:
        self.bench.move_selection(text.format(self._what()), motion)

    def turn(self, turns: int, mirror: str) -> None:
        board = self.bench.board
        centre = self.bench.pivot
        text = self.tr("Mirror {}") if mirror else self.tr("Turn {}")
        self._move(text, Motion(board.grid, board.grid, centre, centre, turns, mirror))

    def nudge(self, right: int, down: int) -> None:
        board = self.bench.board
        grid = None if isinstance(self.bench.selected_item, Label) else board.grid
        x, y = start = self.bench.pivot
        goal = x + right * board.unit, y + down * board.unit
        if grid:
            column, row = grid.cell_at(start)
            goal = grid.centre((column + right, row + down))
        self._move(self.tr("Move {}"), Motion(grid, grid, start, goal))
