"""The parts of the top bar whose words change. None of them moves another."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QPushButton, QSizePolicy

from companion.touch_controls import paint_fitted
from widgets import controls


class Heading(QLabel):
    """It shrinks to the room that the buttons leave."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def say(self, text: str) -> None:
        self.setText(text)
        self.setToolTip(controls.tooltip(text))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_fitted(painter, QRectF(self.rect()), self.text(), 23, Qt.AlignmentFlag.AlignLeft)


def keep_place(button: QPushButton, *texts: str) -> None:
    """It is as wide as the longest of its texts, and keeps that room while it is hidden."""
    shown, widths = button.text(), [96]
    for text in texts:
        button.setText(text)
        widths.append(button.sizeHint().width() + 8)
    button.setText(shown)
    button.setFixedWidth(max(widths))
    policy = button.sizePolicy()
    policy.setRetainSizeWhenHidden(True)
    button.setSizePolicy(policy)


class PressGuard(QObject):
    """Drops a tap on a button that has come to mean something else since the finger went down.

    A phone may end the turn meanwhile, and the first half of a double tap may change the words.
    """

    def __init__(self, button: QPushButton, turn: Callable[[], object]) -> None:
        super().__init__(button)
        self._button, self._turn = button, turn
        self._pressed_text, self._pressed_turn = "", turn()
        button.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        text, kind = self._button.text(), event.type()
        if kind == QEvent.Type.MouseButtonDblClick and text != self._pressed_text:
            return True
        if kind in (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick):
            self._pressed_text, self._pressed_turn = text, self._turn()
        elif kind == QEvent.Type.MouseButtonRelease and (text, self._turn()) != (
            self._pressed_text,
            self._pressed_turn,
        ):
            self._button.setDown(False)  # Qt then makes no click of it
        return False
