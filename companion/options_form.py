"""A form for a game's options, in which each long list opens in a dialog of its own."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any

from PySide6.QtCore import QPoint
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QFormLayout,
    QGridLayout,
    QHBoxLayout,
    QPlainTextEdit,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from companion.touch_controls import big_listing, make_finger_sized
from engine.books.ruleset import RuleSet
from engine.core.fields import Field, Values, with_field
from widgets import controls, layouts
from widgets.forms import Form, Getter, Setter
from widgets.layouts import Scroller

_BLANKS = {"text": "", "whole": 0}
_HALF_A_ROW = 290


def in_step(books: RuleSet[Any], values: Values, edited: str = "") -> Values:
    """A switch brings the one that it needs. A variant sets its figures, and is ticked as long as
    they all hold."""
    result, usual = dict(values), {option.key: option.default for option in books.options.fields}
    if edited in books.options.needs and result[edited]:
        result[books.options.needs[edited]] = True
    for key in [key for key in values if usual.get(key) is False]:
        if figures := books.options.implied(usual | {key: True}):
            if key == edited:
                result |= figures if result[key] else {name: usual[name] for name in figures}
            result[key] = all(result[name] == figure for name, figure in figures.items())
    return result


def rules_of(books: RuleSet[Any]) -> list[Field]:
    return [option for option in books.options.fields if option not in books.all_switches]


class RecordsPane(QWidget):
    """The records by name, beside a form for the one that is chosen."""

    def __init__(self, field: Field, records: list[Any]) -> None:
        super().__init__()
        self._parts, self._records, self._shown = field.parts, list(records), -1
        self.rows, self.form = big_listing(field.label), Form(field.parts, {})
        self.form.edited.connect(self._keep)
        self.rows.currentRowChanged.connect(self._show)
        self.rows.addItems(list(map(self._caption, records)))
        layouts.row((self.rows, 2), (Scroller(self.form), 3), on=self, margin=0)
        self.form.setEnabled(False)
        self.rows.setCurrentRow(0)

    def _caption(self, record: Values) -> str:
        return ": ".join(str(part.of(record)) for part in self._parts if part.default is None)

    def _keep(self) -> None:
        if self._shown >= 0:
            record = self._records[self._shown]
            for part in self._parts:
                record = with_field(record, part, self.form.value(part.key))
            self._records[self._shown] = record
            self.rows.item(self._shown).setText(self._caption(record))

    def _show(self, row: int) -> None:
        self._keep()
        self._shown = row
        self.form.setEnabled(row >= 0)
        if row >= 0:
            self.form.set_values(self._records[row])

    def add(self) -> None:
        required = (part for part in self._parts if part.default is None)
        self._records.append(
            {p.key: p.choices[0] if p.choices else _BLANKS[p.type] for p in required}
        )
        self.rows.addItem("")
        self.rows.setCurrentRow(self.rows.count() - 1)
        self.form.widgets[self._parts[0].key].setFocus()

    def remove(self) -> None:
        if (row := self._shown) >= 0:
            self.rows.setCurrentRow(-1)
            del self._records[row]
            self.rows.takeItem(row)
            self.rows.setCurrentRow(min(row, self.rows.count() - 1))

    def records(self) -> list[Any]:
        self._keep()
        return self._records


class ListDialog(QDialog):
    """Records, or else lines of text."""

    def __init__(self, parent: QWidget, field: Field, items: list[Any]) -> None:
        super().__init__(parent)
        self.setWindowTitle(field.label)
        self.resize(1000, 600)
        self._field, column = field, QVBoxLayout(self)
        buttons = QHBoxLayout()
        if field.type == "records":
            self.pane = RecordsPane(field, items)
            column.addWidget(self.pane)
            buttons.addWidget(controls.button(self.tr("Add"), self.pane.add, "plus"))
            buttons.addWidget(controls.button(self.tr("Remove"), self.pane.remove, "minus"))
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

    def items(self) -> list[Any]:
        if self._field.type == "records":
            return self.pane.records()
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
        for choice in self.findChildren(QComboBox):
            choice.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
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
