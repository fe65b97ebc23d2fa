"""Typing a name right on the board."""

from dataclasses import replace

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from editor.state import EditorState
from engine.board.model import Course, HexDetail, Item, Label, Map, Place, Zone
from engine.core.errors import BoardwrightError
from engine.core.fields import MAX_TEXT
from engine.editing import edits
from engine.editing.references import describe

_WIDTH = 190


def with_name(board: Map, item: Item, name: str) -> Map:
    if isinstance(item, Place | Course | Zone):
        return edits.rename(board, item, name)
    if isinstance(item, HexDetail):
        return edits.with_hex_name(board, item.at, name.strip())
    assert isinstance(item, Label)
    text = name.replace("\\n", "\n").strip()
    return board.with_items(replace(item, text=text)) if text else edits.delete(board, [item])


def name_of(item: Item, board: Map | None = None) -> str:
    """A label's line breaks are typed as \\n. A hex has a name only on a `board`."""
    if board and isinstance(item, HexDetail):
        item = edits.hex_name(board, item.at) or item
    return item.text.replace("\n", "\\n") if isinstance(item, Label) else getattr(item, "name", "")


class NameBox(QLineEdit):
    continued = Signal()
    """Tab ended the name, to go on to the item's other fields."""

    def __init__(self, state: EditorState, canvas: QWidget) -> None:
        super().__init__(canvas, maxLength=MAX_TEXT)
        self._state, self._canvas = state, canvas
        self._item_id: int | None = None
        self._is_new = False
        self.setAccessibleName(self.tr("Name"))
        self.setPlaceholderText(self.tr("Type a name, then Enter"))
        self.setCursor(Qt.CursorShape.IBeamCursor)
        self.hide()

    def open(self, item: Item, position: QPointF) -> None:
        self._item_id, self._is_new = item.id, self._state.document.has_just_added(item.id)
        height, room = self.sizeHint().height(), self._canvas.size()
        x = min(max(0, round(position.x()) - _WIDTH // 2), room.width() - _WIDTH)
        y = min(max(0, round(position.y()) + 14), room.height() - height)
        self.setGeometry(x, y, _WIDTH, height)
        self.setText(name_of(item, self._state.board))
        self.selectAll()
        self.show()
        self.setFocus()

    def finish(self, keep: bool = True, insist: bool = False) -> None:
        """With `insist`, a name that is refused stays in the box to be corrected."""
        state, item_id, self._item_id = self._state, self._item_id, None
        item = state.board.item(item_id) if item_id else None
        if keep and item and self.text() != name_of(item, state.board):
            try:
                after = with_name(state.board, item, self.text())
            except BoardwrightError as error:
                state.said.emit(str(error))
                if insist:
                    self._item_id = item_id
                    return
            else:
                name = describe(after.item(item.id) or item, after)
                if self._is_new:
                    state.document.amend(self.tr("Add {}").format(name), after)
                else:
                    state.commit(self.tr("Rename to {}").format(name), after)
        if self.hasFocus():
            self._canvas.setFocus()
        self.hide()

    def focusNextPrevChild(self, is_next: bool) -> bool:
        if self._item_id is not None:
            self.finish(insist=True)
            if is_next and self.isHidden():
                self.continued.emit()
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.finish(keep=False)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.finish(insist=True)
        else:
            super().keyPressEvent(event)
            event.accept()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in (
            Qt.FocusReason.PopupFocusReason,
            Qt.FocusReason.ActiveWindowFocusReason,
        ):
            self.finish()
