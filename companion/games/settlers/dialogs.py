"""Dialogs in which cards and choices are tapped, never typed."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QPushButton, QWidget

from companion.banker import Banker
from companion.dialogs import TableDialog
from companion.touch_controls import TARGET, as_toggle, big_button
from engine.core.fields import Values
from engine.games.settlers.books import hands
from engine.games.settlers.books.options import GOODS, UNKNOWN
from engine.games.settlers.books.state import SettlersState
from engine.games.settlers.scenery import COLORS, SYMBOLS
from widgets import controls, layouts
from widgets.appearance import ERROR, icon, legible

_BACK = "#c9c4b8"
_CARD = "background: {}; color: black; border: 4px solid {}; border-radius: 6px; min-height: 48px"
_MOST_IN_A_COLUMN = 9


class CardPicker(QWidget):
    changed = Signal()

    def __init__(self, title: str, may_be_unseen: bool = False) -> None:
        super().__init__()
        self.cards: Counter[str] = Counter()
        self.steps: Mapping[str, int] = {}
        """How many cards a tap adds, where more than one."""
        self.buttons: dict[str, QPushButton] = {}
        grid = layouts.grid(on=self, margin=0)
        grid.addWidget(controls.label(title, 11, bold=True), 0, 0, 1, len(GOODS))
        kinds = (*GOODS, UNKNOWN) if may_be_unseen else GOODS
        for column, goods in enumerate(kinds):
            button = self.buttons[goods] = big_button(goods, partial(self._add, goods))
            button.setIcon(icon(SYMBOLS.get(goods, "eye-off"), "#202020"))
            button.setFixedWidth(140 if goods == UNKNOWN else 120)
            grid.addWidget(button, 1, column)
        grid.addWidget(big_button("", self.clear, "x", self.tr("Start again")), 1, len(kinds))
        self._title = title
        self._show()

    def _add(self, goods: str) -> None:
        self.cards[goods] += self.steps.get(goods, 1)
        self._show()

    def clear(self) -> None:
        self.cards.clear()
        self._show()

    def _show(self) -> None:
        for goods, button in self.buttons.items():
            count = self.cards[goods]
            button.setText(f"{count or ''} {goods}".strip())
            button.setAccessibleName(f"{self._title}: {count} {goods}")
            color = COLORS.get(goods, _BACK)
            button.setStyleSheet(_CARD.format(color, "palette(text)" if count else color))
            controls.set_font(button, 12, bold=bool(count))
        self.changed.emit()

    def listed(self) -> list[str]:
        return [f"{count} {goods}" for goods, count in self.cards.items()]


class Choice(QWidget):
    """A row of buttons of which one is down."""

    changed = Signal()

    def __init__(self, options: Mapping[str, str]) -> None:
        super().__init__()
        self.value = next(iter(options))
        self.buttons: dict[str, QPushButton] = {}
        grid = layouts.grid(on=self, margin=0)
        for index, (value, text) in enumerate(options.items()):
            button = big_button(controls.caption(text[:20]), partial(self._choose, value))
            as_toggle(button).setAutoExclusive(True)
            button.setChecked(value == self.value)
            width = button.fontMetrics().horizontalAdvance(text[:20]) + 24
            button.setMinimumWidth(max(2 * TARGET, width))
            grid.addWidget(self.buttons.setdefault(value, button), *divmod(index, 6))

    def _choose(self, value: str) -> None:
        self.value = value
        self.changed.emit()


class Peek(QWidget):
    """A hand stays face down until its owner asks. The history notes that they did."""

    def __init__(self, banker: Banker[SettlersState], player: str, one_card: bool = False) -> None:
        """`one_card` shows only the card that the last entry gave them."""
        super().__init__()
        self._banker, self._player, self._one_card = banker, player, one_card
        self.text = controls.label(points=14 if one_card else 11, wrap=True)
        label = self.tr("Show the card") if one_card else self.tr("Show my hand")
        self.button = big_button(label, self._turn_over, "eye")
        as_toggle(self.button).setMinimumWidth(self.button.sizeHint().width())
        layouts.row(self.button, (self.text, 1), on=self, margin=0)
        if not banker.state.keeps_hands:
            self.hide()

    def _turn_over(self) -> None:
        banker, player, words = self._banker, self._player, ""
        what = self.tr("new card") if self._one_card else self.tr("hand")
        if self.button.isChecked() and (own := banker.look(player, what)):
            held = hands.hand(own, player), hands.development_cards(own, player)
            words = self.tr("Resources: {}.\nDevelopment: {}.").format(*map(hands.in_words, held))
            if self._one_card:
                entry = banker.session.view_entry(banker.session.entries[-1], player)
                words = card_name(entry.draws[0].value)
        self.button.setChecked(bool(words))
        ink = self.palette().highlightedText().color().name() if words else ""
        self.button.setIcon(icon("eye", ink))
        self.text.setText(words)


def card_name(card: str) -> str:
    return card.replace("_", " ").capitalize()


def stacked(*widgets: QWidget) -> QWidget:
    layouts.column(*widgets, on=(body := QWidget()), margin=0)
    return body


class EntryDialog(TableDialog):
    """A wrong entry stays here to be put right. The table may then overrule its refusal."""

    def __init__(
        self,
        parent: QWidget,
        banker: Banker[SettlersState],
        title: str,
        action: Callable[[], Values],
        *rows: QWidget,
    ) -> None:
        self._banker, self._action = banker, action
        self._refused: Values = {}
        super().__init__(parent, title, stacked(controls.label(title, 14, bold=True), *rows))
        controls.set_font(self.note, 11)
        self.note.setMinimumHeight(2 * self.note.fontMetrics().lineSpacing())
        (box,) = self.findChildren(QDialogButtonBox)
        self._enter = box.button(QDialogButtonBox.StandardButton.Ok)
        for row in rows:
            if isinstance(row, CardPicker | Choice):
                row.changed.connect(self._changed)

    def say(self, text: str, is_refusal: bool = False) -> None:
        palette = QPalette()
        if is_refusal:
            palette.setColor(QPalette.ColorRole.WindowText, legible(ERROR))
        self.note.setForegroundRole(QPalette.ColorRole.WindowText)
        self.note.setPalette(palette)
        self.note.setText(text)
        if self.isVisible():
            needed = self.note.heightForWidth(self.note.width())
            self.note.setMinimumHeight(max(needed, self.note.minimumHeight()))

    def _changed(self) -> None:
        if self._refused:
            self._refused = {}
            self._enter.setText(self.tr("Enter"))
            self.say("")

    def accept(self) -> None:
        action = self._action()
        outcome = self._banker.enter({**action, "force": self._refused == action})
        if outcome:
            super().accept()
        else:
            self._refused = action if outcome.rules else {}
            self.say(outcome.reason, is_refusal=True)
            self._enter.setText(self.tr("Do it anyway" if outcome.rules else "Enter"))


def choose(parent: QWidget, title: str, options: Mapping[str, str], *above: QWidget) -> str | None:
    """One tap answers. None if it was closed."""
    dialog, chosen = QDialog(parent), []

    def answer(value: str) -> None:
        chosen.append(value)
        dialog.accept()

    dialog.setWindowTitle(title)
    dialog.setMinimumWidth(440)
    heading = controls.label(title, 14, bold=True, wrap=True)
    buttons = [
        big_button(controls.caption(t), partial(answer, value)) for value, t in options.items()
    ]
    grid, columns = layouts.grid(spacing=6), 2 if len(buttons) > _MOST_IN_A_COLUMN else 1
    for index, button in enumerate(buttons):
        grid.addWidget(button, *divmod(index, columns))
    buttons.append(big_button(parent.tr("Close"), dialog.reject, "x"))
    layouts.column(heading, *above, grid, buttons[-1], on=dialog)
    for button in dialog.findChildren(QPushButton):
        button.setAutoDefault(True)  # Enter presses the one that the keyboard is on
    buttons[0].setFocus()
    controls.run_dialog(dialog)
    return chosen[0] if chosen else None
