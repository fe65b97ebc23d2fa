"""A form for a game's options, in which each long list opens in a dialog of its own."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any

from PySide6.QtCore import QPoint
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QFormLayout,
    QGridLayout,
    QHBoxLayout,
    QPlainTextEdit,
    QPushButton,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from companion.touch_controls import Scroller, make_finger_sized
from engine.books.ruleset import RuleSet
from engine.core.fields import Field, Values
from widgets import controls
from widgets.forms import Form, Getter, RecordsEdit, Setter

_BLANKS = {"text": "", "whole": 0}
_HALF_A_ROW, _COLUMN = 290, 74


def in_step(books: RuleSet[Any], values: Values, edited: str = "") -> Values:
    """A switch brings the one that it needs. A variant sets its figures, and is ticked as long as
    they all hold."""
    result, usual = dict(values), {option.key: option.default for option in books.all_options}
    if edited in books.options.needs and result[edited]:
        result[books.options.needs[edited]] = True
    for key in [key for key in values if usual.get(key) is False]:
        if figures := books.options.implied(usual | {key: True}):
            if key == edited:
                result |= figures if result[key] else {name: usual[name] for name in figures}
            result[key] = all(result[name] == figure for name, figure in figures.items())
    return result


def rules_of(books: RuleSet[Any]) -> list[Field]:
    return [option for option in books.all_options if option not in books.all_switches]


class ListDialog(QDialog):
    """Records in rows, or else lines of text."""

    def __init__(self, parent: QWidget, field: Field, items: list[Any]) -> None:
        super().__init__(parent)
        self.setWindowTitle(field.label)
        self.resize(1000, 480)
        self._field, column = field, QVBoxLayout(self)
        buttons = QHBoxLayout()
        if field.type == "records":
            self.records = RecordsEdit(field, lambda refers: ())
            self._show(items)
            rows = QVBoxLayout(body := QWidget())
            rows.addLayout(headings := QHBoxLayout())
            for part in field.parts:
                heading = controls.label(part.label, muted=True, wrap=True)
                heading.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
                headings.addWidget(heading, 2 if part.type == "text" else 1)
            body.setMinimumWidth(_COLUMN * sum(2 if p.type == "text" else 1 for p in field.parts))
            rows.addWidget(self.records)
            rows.addStretch()
            column.addWidget(Scroller(body))
            self.add_button = controls.button(self.tr("Add a row"), self._add, "plus")
            buttons.addWidget(self.add_button)
            buttons.addWidget(controls.button(self.tr("Remove the last"), self._remove, "minus"))
        else:
            self.lines = QPlainTextEdit("\n".join(items))
            self.lines.setAccessibleName(field.label)
            self.lines.setTabChangesFocus(True)
            # The rows of a market are spaced to stand in columns.
            self.lines.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
            controls.set_font(self.lines, 12)
            column.addWidget(self.lines)
        buttons.addWidget(controls.ok_and_cancel(self, self.tr("OK")), 1)
        column.addLayout(buttons)
        make_finger_sized(self)

    def _show(self, records: list[Any]) -> None:
        """Each control takes its share of the row, so that it stands under its heading."""
        self.records.set_records(records)
        for form in self.records.findChildren(Form):
            for control in form.widgets.values():
                control.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        make_finger_sized(self.records)

    def _add(self) -> None:
        blank = {
            p.key: p.choices[0] if p.choices else _BLANKS[p.type]
            for p in self._field.parts
            if p.default is None
        }
        self._show([*self.records.records(), blank])

    def _remove(self) -> None:
        self.records.set_records(self.records.records()[:-1])

    def items(self) -> list[Any]:
        if self._field.type == "records":
            return self.records.records()
        return [line.strip() for line in self.lines.toPlainText().splitlines() if line.strip()]


class ListButton(QPushButton):
    def __init__(self, field: Field, done: Callable[..., None]) -> None:
        super().__init__()
        self._field, self._done = field, done
        self.items: list[Any] = []
        self.setAutoDefault(False)
        self.clicked.connect(self._edit)

    def set_items(self, items: list[Any]) -> None:
        self.items = list(items)
        title = self._field.label if self._field.type == "records" else self.tr("Edit")
        self.setText(f"{title} ({len(items)})…")

    def _edit(self) -> None:
        if controls.run_dialog(dialog := ListDialog(self, self._field, self.items)):
            self.set_items(dialog.items())
            self._done()


class _Tick(QCheckBox):
    def hitButton(self, at: QPoint) -> bool:
        """Qt's own takes only a tap on the box or the words."""
        return self.rect().contains(at)


class OptionsForm(Form):
    """Finger-sized, grouped under their headings, with ticks two to a row."""

    def __init__(self, fields: Sequence[Field], values: Values) -> None:
        groups: dict[str, list[Field]] = {}
        for field in fields:
            groups.setdefault(field.heading, []).append(field)
        super().__init__([field for group in groups.values() for field in group], values)
        controls.set_font(self, 11)
        make_finger_sized(self)
        layout, row = self.layout(), len(fields)
        assert isinstance(layout, QFormLayout)
        layout.setContentsMargins(0, 0, 8, 0)
        layout.setVerticalSpacing(6)
        for heading, group in reversed(groups.items()):  # so that the rows above keep their numbers
            for is_flag, run in groupby(reversed(group), lambda field: field.type == "flag"):
                ticks = [self.widgets[field.key] for field in run][::-1]
                row -= len(ticks)
                if is_flag:
                    layout.insertRow(row, self._in_pairs(layout, ticks))
            title = controls.label(self.tr(heading or "Rules"), 12, bold=True)
            title.setContentsMargins(0, 14 if row else 0, 0, 2)
            layout.insertRow(row, title)

    @staticmethod
    def _in_pairs(layout: QFormLayout, ticks: list[QWidget]) -> QGridLayout:
        grid = QGridLayout()
        grid.setVerticalSpacing(0)
        columns = 2 if all(tick.sizeHint().width() <= _HALF_A_ROW for tick in ticks) else 1
        for index, tick in enumerate(ticks):
            layout.removeWidget(tick)
            grid.addWidget(tick, *divmod(index, columns))
            grid.setColumnStretch(index % columns, 1)
        return grid

    def _editor(self, field: Field, done: Callable[..., None]) -> tuple[QWidget, Getter, Setter]:
        if field.type == "flag":
            tick = _Tick(controls.caption(field.label))
            tick.toggled.connect(done)
            return tick, tick.isChecked, tick.setChecked
        if field.type not in ("records", "names") or field.refers:
            return super()._editor(field, done)
        button = ListButton(field, done)
        return button, lambda: button.items, button.set_items
