"""The entry line, the keypad, and the answer to what was entered."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QLineEdit, QPushButton, QSizePolicy, QWidget

from companion.answer_line import AnswerLine
from companion.banker import Banker
from companion.touch_controls import TARGET, big_button
from engine.books.bookkeeping import Pay
from engine.books.events import the
from engine.books.state import GameState
from engine.core.errors import Impossible
from engine.core.fields import Values
from engine.play.typed import COMMANDS
from engine.play.typed_payments import amount_of
from widgets import controls, layouts
from widgets.appearance import ERROR

ActionOf = Callable[[int], Values]


class EntryPanel(QWidget):
    """An amount and a button may come in either order; whichever is first waits for the other."""

    payer_changed = Signal()
    abandoned = Signal()

    def __init__(self, banker: Banker[GameState]) -> None:
        super().__init__()
        self._banker = banker
        self.payer = ""
        """Who is paying, while the player who gets it is still to be tapped."""
        self._waiting: ActionOf | None = None
        self._has_money = banker.session.game.books.has_money
        example = self.tr("Amount, or ann +23") if self._has_money else self.tr("roll, next, undo")
        self.line = QLineEdit(maxLength=500, placeholderText=example)
        self.line.setAccessibleName(self.tr("Amount or entry"))
        self.line.setMinimumHeight(TARGET + 8)
        self.line.setTextMargins(6, 0, 6, 0)
        controls.set_font(self.line, 18)
        self.line.textChanged.connect(self._preview)
        self.line.returnPressed.connect(self.submit)
        # Before the answer's own connections, so that it speaks last.
        banker.entered.connect(self.clear)
        banker.refused.connect(self._refused)
        reply = AnswerLine(banker, is_narrow=True)
        self.answer, self.force_button, self.say = reply.text, reply.force_button, reply.say
        self.keys: dict[str, QPushButton] = {}
        column = layouts.column(self.line, reply, on=self, margin=0)
        if self._has_money:
            column.addLayout(self._keypad(), 100)
        column.addStretch(1)
        self.clear()

    def _keypad(self) -> QGridLayout:
        self.keys = {
            digit: big_button(digit, partial(self.line.insert, digit), points=20)
            for digit in "7894561230"
        }
        self.keys["back"] = big_button("", self.line.backspace, "delete", self.tr("Rub out"))
        self.keys["enter"] = big_button(self.tr("Enter"), self.submit)
        for key in self.keys.values():
            key.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            key.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
            key.setMaximumHeight(84)
        order = [*"789456123", "back", "0", "enter"]
        return layouts.grid([self.keys[name] for name in order], across=3, spacing=4)

    def clear(self) -> None:
        self._waiting = None
        self.choose_payer("")
        self.line.clear()
        advice = self.tr(
            "Tap an amount, then + or − beside a player. Or type ann +23, ann -17, or ann bo 4."
        )
        self.say(advice if self._has_money else self.tr(COMMANDS))

    def _amount(self) -> int | None:
        try:
            return amount_of(self.line.text().strip(), self._banker.state)
        except Impossible:
            return None

    def choose_payer(self, name: str) -> None:
        self.payer = name
        self.payer_changed.emit()
        if name:
            self.say(self.tr("Whom does {} pay?").format(name))
        else:
            self._preview()

    def with_amount(self, prompt: str, action_of: ActionOf) -> None:
        amount = self._amount()
        self.choose_payer("")
        self.line.setFocus()
        if amount is not None:
            self._banker.enter(action_of(amount))
        else:
            self.line.clear()
            self._waiting = action_of
            self.say(self.tr("{}: how much? Then Enter.").format(prompt))

    def pay(self, source: str, target: str) -> None:
        prompt = self.tr("From {} to {}").format(the(source), the(target))
        self.with_amount(prompt, lambda amount: Pay(source, target, amount).as_json())

    def _action(self) -> Values:
        amount = self._amount()
        if self._waiting and amount is not None:
            return self._waiting(amount)
        if amount is not None and self._has_money:
            raise Impossible(self.tr("Now tap +, − or the arrow beside a player."))
        return self._banker.session.read_line(self.line.text())

    def _preview(self) -> None:
        if not self.line.text().strip():
            self.say("")
            return
        try:
            action = self._action()
        except Impossible as error:
            self.say(str(error))
            return
        if action["do"] in ("undo", "redo") or self._banker.is_slow(action):
            self.say(self.tr("Press Enter."))
        elif outcome := self._banker.session.preview(action):
            told = self.tr("Enter: {}").format(outcome.story)
            self.say(told if outcome.story else self.tr("Press Enter."))
        else:
            self.say(outcome.reason)

    def submit(self) -> None:
        if not self.line.text().strip():
            return
        try:
            action = self._action()
        except Impossible as error:
            self.say(str(error), ERROR)
            return
        steps = {"undo": self._banker.undo, "redo": self._banker.redo}
        steps.get(action["do"], partial(self._banker.enter, action))()

    def _refused(self) -> None:
        self._waiting = None
        self.line.selectAll()  # the next key starts afresh

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.clear()
            self.abandoned.emit()
        else:
            super().keyPressEvent(event)
