"""The map being edited, its history, and its file."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from engine.board.model import Map
from engine.components.picture_paths import board_pictures
from engine.render.fonts import one_line


class _SwapCommand(QUndoCommand):
    """Maps are values, so this one command serves every edit."""

    def __init__(self, document: "Document", text: str, after: Map) -> None:
        super().__init__(text)
        self._document, self.before, self.after = document, document.board, after

    def redo(self) -> None:
        self._document.board = self.after

    def undo(self) -> None:
        self._document.board = self.before


class Document(QObject):
    changed = Signal()

    def __init__(self, board: Map, path: Path | None, parent: QObject) -> None:
        super().__init__(parent)
        self.board, self.path = board, path
        self.saved: Map | None = board
        """What the file holds, or what a new map started as."""
        self._folders: tuple[Path, ...] = (path.absolute().parent,) if path else ()
        self._painted: tuple[Map, Map] | None = None
        self.history = QUndoStack(self)
        # Once for each step or jump through the history, however many commands that passes.
        self.history.indexChanged.connect(self.changed)

    @property
    def is_modified(self) -> bool:
        return self.board is not self.saved and self.board != self.saved

    @property
    def located(self) -> Map:
        """The map, knowing the folders that its pictures are named from."""
        return replace(self.board, saved_in=self._folders)

    def for_painting(self, board: Map) -> Map:
        """As `located`, for a draft too. It is the same object for as long as `board` is."""
        if not board_pictures(board):
            return board
        if not self._painted or self._painted[0] is not board:
            self._painted = board, replace(board, saved_in=self._folders)
        return self._painted[1]

    def forget_pictures(self) -> None:
        """A map looks for its pictures once, so it must be told when others are allowed."""
        self._painted = None

    def push(self, text: str, after: Map, even_if_same: bool = False) -> bool:
        """One step in the history. False if it would change nothing."""
        if after == self.board and not even_if_same:
            return False
        self.history.push(_SwapCommand(self, one_line(text), after))
        return True

    def has_just_added(self, item_id: int) -> bool:
        last = self.history.command(self.history.index() - 1)
        return isinstance(last, _SwapCommand) and last.before.item(item_id) is None

    def amend(self, text: str, after: Map) -> None:
        """Make `after` the result of the last step, as when what was just drawn gets its name."""
        last = self.history.command(self.history.index() - 1)
        if (
            isinstance(last, _SwapCommand)
            and not self.history.canRedo()
            and self.board is not self.saved
        ):
            self.board = last.after = after
            last.setText(one_line(text))
            self.history.indexChanged.emit(self.history.index())
        else:
            self.push(text, after)

    def mark_saved(self, board: Map | None, path: Path | None) -> None:
        self.saved, self.path = board, path
        if path and path.absolute().parent not in self._folders:
            self._folders += (path.absolute().parent,)
            self.forget_pictures()
        if board is self.board:
            self.history.setClean()
        self.changed.emit()
