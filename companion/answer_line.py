"""What an entry did, or why it was refused, with the way to overrule that."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QPalette, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from companion.banker import Banker
from companion.touch_controls import TARGET, big_button
from engine.books.state import GameState
from engine.core.fields import Values
from engine.play.session import Outcome
from widgets import controls
from widgets.appearance import ERROR, GOOD, legible

_Direction = QBoxLayout.Direction


class AnswerLine(QWidget):
    """Its height is fixed, so that no button near it ever moves under a finger."""

    def __init__(self, banker: Banker[GameState], is_narrow: bool = False) -> None:
        super().__init__()
        self._banker, self._color = banker, ""
        self._overrulable: Values = {}
        self.text = controls.label(points=11, wrap=True)
        self.text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.text.setAlignment(
            Qt.AlignmentFlag.AlignTop if is_narrow else Qt.AlignmentFlag.AlignVCenter
        )
        self.force_button = big_button(self.tr("&Do it anyway"), self._force)
        self.setFixedHeight(116 if is_narrow else TARGET + 4)
        direction = _Direction.TopToBottom if is_narrow else _Direction.LeftToRight
        self._box = box = QBoxLayout(direction, self)
        box.setContentsMargins(4, 0, 0, 0)
        box.setSpacing(0 if is_narrow else 6)
        box.addWidget(self.text, 1)
        box.addWidget(self.force_button)
        banker.entered.connect(self._entered)
        banker.changed_elsewhere.connect(self.say_last_entry)
        banker.heard.connect(self.say)
        banker.refused.connect(self._refused)
        banker.changed.connect(self.force_button.hide)
        self.say("")

    def say(self, text: str, color: str = "") -> None:
        self._color = color
        self._tint()
        self.text.setText(text)
        self.text.setToolTip(controls.tooltip(text))
        self.force_button.hide()
        self._fit()

    def say_last_entry(self) -> None:
        last = self._banker.session.tell(self._banker.last_entry)
        self.say(self.tr("Last entry: {}").format(last))

    def _fit(self) -> None:
        self._box.activate()
        for points in (11, 10, 9):
            controls.set_font(self.text, points)
            if self.text.heightForWidth(self.text.width()) <= self.text.height():
                break

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _tint(self) -> None:
        palette = QPalette()
        if self._color:
            palette.setColor(QPalette.ColorRole.WindowText, legible(self._color))
        self.text.setPalette(palette)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._tint()

    def _entered(self, story: str) -> None:
        self.say(story, GOOD)

    def _refused(self, outcome: Outcome, action: Values | None) -> None:
        self.say(outcome.reason, ERROR)
        self._overrulable = action or {}
        self.force_button.setVisible(bool(outcome.rules))
        self._fit()

    def _force(self) -> None:
        self._banker.enter({**self._overrulable, "force": True})
