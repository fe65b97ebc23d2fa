"""Striking out or correcting an entry, with who gives and gets what shown first."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QLineEdit, QWidget

from companion.banker import Banker
from companion.touch_controls import GrowingDialog, big_button, make_finger_sized
from engine.books.entries import Entry
from engine.books.events import Transfer
from engine.books.ledger import CASH
from engine.books.state import GameState
from engine.core.errors import Impossible
from engine.core.fields import Field
from engine.core.names import counted, shorten
from engine.play.session import Outcome
from engine.play.typed import parse_line
from widgets import controls, layouts
from widgets.appearance import ERROR, legible
from widgets.forms import Form
from widgets.layouts import STRETCH, Scroller

_PAID = Field("paid", "Amount paid", "whole", 0, low=1)
_SHORT_TYPES = ("text", "whole", "choice")
_MOST_CONFLICTS_SHOWN = 100


class EntryForm(QWidget):
    """What an entry asked for, to be changed, and a line to type another in its place."""

    def __init__(self, banker: Banker[GameState], entry: Entry) -> None:
        super().__init__()
        self._banker, self._entry = banker, entry
        self._asked = {key: value for key, value in (entry.action or {}).items() if key != "paid"}
        declared = banker.session.referee.actions.get(self._asked.get("do", ""))
        self._figure = (declared and declared.figure) or _PAID.key
        self._settled = {
            key: value for key, value in (entry.settled or {}).items() if type(value) in (str, int)
        }
        shown = [
            self._as_shown(field)
            for field in (declared.fields() if declared else ())
            if declared and self._is_shown(field, field in declared.typed_forms()[0])
        ]
        start = {"player": banker.state.turn, **self._who(), **self._asked, **self._settled}
        paid = [e.amount for e in entry.events if isinstance(e, Transfer) and e.asset == CASH]
        if paid and self._figure not in start and (self._figure != _PAID.key or len(paid) == 1):
            start[self._figure] = paid[-1] if self._figure == "price" else paid[0]
            shown += [_PAID] if self._figure == _PAID.key else []
        known = banker.state.known
        board = banker.session.board if any("cell" in f.type for f in shown) else None
        nobody = {"": self.tr("(none)")}
        self.form = Form(shown, start, known, nobody, closed=True, board=lambda: board, live=True)
        self._start = self.form.values()
        self.line = QLineEdit(maxLength=500)
        self.line.setPlaceholderText(self.tr("Or type what it should have been"))
        self.line.setAccessibleName(self.line.placeholderText())
        layouts.column(self.form, self.line, on=self, margin=0)

    def _who(self) -> dict[str, str]:
        who = self._entry.turn.who if self._entry.turn else ""
        return (
            {"company" if who in self._banker.state.company_colors else "player": who}
            if who
            else {}
        )

    def _is_shown(self, field: Field, is_usual: bool) -> bool:
        if field.type == "any":
            return bool(field.refers)
        is_given = field.key in self._asked or field.key in self._settled
        is_wanted = is_usual and field.type in _SHORT_TYPES and field.default not in ("", 0, -1)
        is_who = field.key in self._who()
        return field.type not in ("records", "flag") and (
            is_given or is_wanted or is_who or field.key == self._figure
        )

    def _as_shown(self, field: Field) -> Field:
        if field.type == "any":  # a player, or nobody
            return Field(
                field.key, field.label, "choice", "", choices=("", *self._banker.state.seats)
            )
        if field.type == "choice" and field.default == "":
            return replace(field, choices=("", *field.choices))
        return field

    def focus_figure(self) -> None:
        first = next(iter(self.form.widgets.values()), self.line)
        self.form.widgets.get(self._figure, first).setFocus()

    def action(self) -> dict[str, Any] | None:
        """None while nothing is changed. Raises `Impossible` for a line that cannot be read."""
        amending = {"do": "amend", "entry": self._entry.number}
        if typed := self.line.text().strip():
            state = self._banker.state
            then = replace(state, turn=self._who().get("player", state.turn))
            return amending | {"with": parse_line(typed, then, self._banker.session.game.books)}
        values = self.form.values()
        changed = {key: value for key, value in values.items() if value != self._start[key]}
        if not changed:
            return None
        if list(changed) == [self._figure] and changed[self._figure] > 0:
            return amending | {"amount": changed[self._figure]}
        action = self._asked | self._settled | changed
        action.pop(_PAID.key, None)
        if action["do"] == "answer":
            return amending | {"with": action | {"player": action["player"] or None}}
        return amending | {"with": {key: value for key, value in action.items() if value != ""}}


class CorrectionDialog(GrowingDialog):
    """For a correction that is given whole, or one that is made here from an entry's form."""

    def __init__(
        self, parent: QWidget, banker: Banker[GameState], wanted: Mapping[str, Any] | Entry
    ) -> None:
        super().__init__(parent)
        self._banker, self._outcome = banker, Outcome(False)
        self._action: dict[str, Any] | None = None if isinstance(wanted, Entry) else dict(wanted)
        self._from_form: dict[str, Any] | None = None
        self.entry_form = EntryForm(banker, wanted) if isinstance(wanted, Entry) else None
        number = wanted.number if isinstance(wanted, Entry) else wanted.get("entry")
        self.setWindowTitle(self.tr("Correct an entry"))
        self.heading = controls.label(self._line(number), 12, bold=True, wrap=True)
        self.effects, self.trouble = (controls.label(points=n, wrap=True) for n in (13, 11))
        palette = QPalette()
        palette.setColor(QPalette.ColorRole.WindowText, legible(ERROR))
        self.trouble.setPalette(palette)
        self.enter_button = big_button(self.tr("Enter"), self.accept, "circle-check")
        self.enter_button.setDefault(True)
        self.also_button = big_button("", self._strike_those_too, "x")
        self.force_button = big_button(self.tr("&Do it anyway"), self._force)
        self._lay_out()
        if self.entry_form:
            self.entry_form.form.edited.connect(self._follow_form)
            # At each key, so that Enter never enters what has not been shown.
            for line in self.entry_form.findChildren(QLineEdit):
                line.textEdited.connect(self._follow_form)
            self.entry_form.focus_figure()
        # Phones play on while this is open, which can change who gives and gets what.
        banker.changed_elsewhere.connect(self._show_anew, Qt.ConnectionType.QueuedConnection)
        self._show()

    def _lay_out(self) -> None:
        told = QWidget()
        layouts.column(self.trouble, self.effects, STRETCH, on=told, margin=0)
        cancel = big_button(self.tr("Cancel"), self.reject)
        buttons = layouts.row(
            self.also_button, self.force_button, STRETCH, cancel, self.enter_button
        )
        body = layouts.row(spacing=20)
        if self.entry_form:
            self.entry_form.setFixedWidth(340)
            body.addWidget(self.entry_form, alignment=Qt.AlignmentFlag.AlignTop)
        body.addWidget(Scroller(told), 1)
        layouts.column(self.heading, (body, 1), buttons, on=self, spacing=12)
        controls.set_font(self, 11)
        make_finger_sized(self)
        self.resize(860 if self.entry_form else 680, 440)

    def _line(self, number: object, limit: int = 240) -> str:
        entries = self._banker.session.entries
        if not isinstance(number, int) or not 0 < number < len(entries):
            return self.windowTitle()
        return shorten(next(self._banker.session.history([entries[number]])).text, limit)

    def _follow_form(self) -> None:
        assert self.entry_form
        try:
            action, fault = self.entry_form.action(), ""
        except Impossible as error:
            action, fault = None, str(error)
        if action is None or action != self._from_form:
            self._from_form, self._action = action, action and dict(action)
            self._show(fault)

    def _show_anew(self) -> None:
        if self._action and self.isVisible():
            self._show()

    def _show(self, fault: str = "") -> None:
        action = self._action
        outcome = self._banker.work_out(action) if action else Outcome(False, fault)
        self._outcome = outcome
        self._banker.note_if_telling(outcome)
        later = [self._line(number, 90) for number in outcome.conflicts[:_MOST_CONFLICTS_SHOWN]]
        if unlisted := len(outcome.conflicts) - len(later):
            later.append(self.tr("And {} more.").format(unlisted))
        self.trouble.setText("\n\n".join(filter(None, [outcome.reason, "\n".join(later)])))
        self.trouble.setVisible(bool(outcome.reason))
        if action is None:
            self.effects.setText("" if fault else self.tr("Change what was wrong."))
        elif outcome.conflicts or not outcome.story:
            self.effects.setText("")
        else:
            self.effects.setText("\n".join(outcome.changes) or self.tr("Nothing changes hands."))
            if also := action.get("also"):
                more = self.tr("With it: {} struck out.").format(
                    counted(len(also), "later entry", "later entries")
                )
                self.effects.setText(f"{more}\n{self.effects.text()}")
        count = len(outcome.conflicts)
        too = self.tr("&Strike that out too" if count == 1 else "&Strike those {} out too")
        self.also_button.setText(too.format(count))
        self.also_button.setVisible(bool(count))
        self.force_button.setVisible(bool(outcome.rules))
        self.enter_button.setEnabled(outcome.ok)

    def _strike_those_too(self) -> None:
        assert self._action
        self._action["also"] = [*self._action.get("also", ()), *self._outcome.conflicts]
        self._show()
        self.enter_button.setFocus()

    def _force(self) -> None:
        assert self._action
        self._action["force"] = True
        self._show()
        self.enter_button.setFocus()

    def accept(self) -> None:
        if self._action and self._outcome:
            super().accept()
            self._banker.enter_as_seen(self._action)


def ask_correction(
    parent: QWidget, banker: Banker[GameState], wanted: Mapping[str, Any] | Entry
) -> None:
    controls.run_dialog(CorrectionDialog(parent, banker, wanted))
