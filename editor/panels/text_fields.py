"""Fields for sentences, which one line of a narrow panel would cut short."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from engine.core.fields import MAX_TEXT, Field
from widgets.forms import Form, Getter, Setter


class WrappingEdit(QPlainTextEdit):
    """Wraps, and grows with its text. Tab and Enter go on to the next field."""

    finished = Signal()

    def __init__(self, lines: int) -> None:
        super().__init__(tabChangesFocus=True)
        self._lines = lines
        self.document().setDocumentMargin(3)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # A line that fills the width can be one pixel too long, and the bar would hide the last.
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self._fit()

    def _fit(self) -> None:
        lines = max(self._lines, round(self.document().size().height()))
        self.setFixedHeight(lines * (self.fontMetrics().lineSpacing() + 1) + 9)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Qt counts a paragraph's lines only when it is asked for them."""
        super().resizeEvent(event)
        block = self.document().firstBlock()
        while block.isValid():
            self.blockBoundingRect(block)
            block = block.next()
        self._fit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if is_enter and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.focusNextChild()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self.finished.emit()


class CardFields(Form):
    """A card's form, in which its sentences wrap."""

    def _editor(self, field: Field, done: Callable[..., None]) -> tuple[QWidget, Getter, Setter]:
        if not field.lines:
            return super()._editor(field, done)
        box = WrappingEdit(field.lines)
        box.finished.connect(done)

        def show(text: str) -> None:
            if text != box.toPlainText():
                box.setPlainText(text)

        return box, lambda: box.toPlainText().strip()[:MAX_TEXT], show
