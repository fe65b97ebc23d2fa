"""Forms built from declared fields."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QPushButton,
    QSpinBox,
    QWidget,
)

from engine.board.model import Map
from engine.board.shapes import Circle, Pen
from engine.core.fields import MAX_TEXT, Field, Values, with_field
from engine.editing.cell_fields import WRITTEN_TYPES
from widgets import controls, layouts
from widgets.appearance import swatch
from widgets.list_edit import ListEdit
from widgets.names_edit import NameCompleter, NamesEdit, NameTicks

Known = Callable[[str], Collection[str]]
"""The names that a field which refers to something may hold."""
Getter = Callable[[], Any]
Setter = Callable[[Any], object]

_LONGEST_CHOICE_BESIDE = 18
"""Letters. In a narrow panel, longer choices go under their label."""


class RecordsEdit(QWidget):
    """A few records, one to a line."""

    edited = Signal()

    def __init__(self, field: Field, known: Known) -> None:
        super().__init__()
        self._field, self._known = field, known
        self._forms: list[tuple[Values, Form]] = []
        self._column = layouts.column(on=self, margin=0)

    def records(self) -> list[Values]:
        found = []
        for record, form in self._forms:
            for part in form.fields:
                record = with_field(record, part, form.value(part.key))
            found.append(record)
        return found

    def set_records(self, records: Sequence[Values]) -> None:
        while len(self._forms) > len(records):
            self._forms.pop()[1].deleteLater()
        while len(self._forms) < len(records):
            form = Form(self._field.parts, {}, self._known, in_a_row=True)
            form.edited.connect(self.edited)
            self._column.addWidget(form)
            self._forms.append(({}, form))
        self._forms = [
            (record, form) for record, (_, form) in zip(records, self._forms, strict=True)
        ]
        for record, form in self._forms:
            form.set_values(record)


class Form(QWidget):
    edited = Signal(str)
    """The key of a field that the user has finished changing."""

    def __init__(
        self,
        fields: Sequence[Field],
        values: Values,
        known: Known = lambda refers: (),
        labels: Mapping[str, str] | None = None,
        closed: bool = False,
        in_a_row: bool = False,
        board: Callable[[], Map | None] = lambda: None,
        label_px: int = 0,
        live: bool = False,
    ) -> None:
        """`labels` says how to show choices. If `closed`, only known names can be chosen.

        With a `board`, cells go by the names that its players use. With `label_px`, longer
        labels wrap, so that the form fits a narrow panel. If `live`, a figure counts at each key.
        """
        super().__init__()
        self._board = board
        self.fields, self._labels = tuple(fields), labels or {}
        self._known, self._closed = known, closed
        self.widgets: dict[str, QWidget] = {}
        self._access: dict[str, tuple[Getter, Setter]] = {}
        self._shown: dict[str, Any] = {}
        layout = QHBoxLayout(self) if in_a_row else QFormLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        for field in fields:
            widget, getter, setter = self._editor(field, partial(self._finished, field.key))
            self.widgets[field.key], self._access[field.key] = widget, (getter, setter)
            widget.setAccessibleName(field.label)
            if isinstance(widget, QAbstractSpinBox):
                widget.setKeyboardTracking(live)
            if isinstance(widget, QAbstractSpinBox | QComboBox):
                widget.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
                widget.installEventFilter(self)
            if not isinstance(layout, QFormLayout):
                widget.setToolTip(controls.tooltip(field.label))
                if isinstance(widget, QLineEdit):
                    widget.setPlaceholderText(field.label)
                layout.addWidget(widget, 2 if field.type == "text" else 1)
            elif label_px and any(len(choice) > _LONGEST_CHOICE_BESIDE for choice in field.choices):
                layout.addRow(controls.label(field.label))
                layout.addRow(widget)
            elif label_px and self.fontMetrics().horizontalAdvance(field.label) > label_px * (
                1.6 if field.type == "flag" else 1
            ):
                layout.addRow(wrapped := controls.label(field.label, wrap=True), widget)
                wrapped.setFixedWidth(label_px)
                if isinstance(widget, QCheckBox):
                    widget.setText("")
            elif field.type in ("flag", "records"):
                layout.addRow(widget)
            else:
                layout.addRow(controls.label(field.label), widget)
        self.set_values(values)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Scrolling past a field must not change it, and typing replaces its figure."""
        if event.type() == QEvent.Type.FocusIn and isinstance(watched, QAbstractSpinBox):
            QTimer.singleShot(0, watched, partial(_select_figure, watched, watched.text()))
        if (
            event.type() == QEvent.Type.Wheel
            and isinstance(watched, QWidget)
            and not watched.hasFocus()
        ):
            event.ignore()
            return True
        return False

    def value(self, key: str) -> Any:
        return self._access[key][0]()

    def values(self) -> dict[str, Any]:
        return {key: self.value(key) for key in self._access}

    def set_values(self, values: Values) -> None:
        for field in self.fields:
            with QSignalBlocker(self.widgets[field.key]):
                if (value := field.of(values)) is not None:
                    self._access[field.key][1](value)
            self._shown[field.key] = self.value(field.key)

    def show_only(self, keys: Collection[str]) -> None:
        layout = self.layout()
        assert isinstance(layout, QFormLayout)
        for key, widget in self.widgets.items():
            layout.setRowVisible(widget, key in keys)

    def _finished(self, key: str, *_: object) -> None:
        if self.value(key) != self._shown[key]:
            self._shown[key] = self.value(key)
            self.edited.emit(key)

    def _editor(self, field: Field, done: Callable[..., None]) -> tuple[QWidget, Getter, Setter]:
        known = partial(self._known, field.refers) if field.refers else tuple
        if field.type in ("whole", "number"):
            return _spin_box(field, done)
        if field.type == "color":
            return _color_button(done)
        if field.type == "flag":
            check = QCheckBox(controls.caption(field.label))
            check.toggled.connect(done)
            return check, check.isChecked, check.setChecked
        if field.type == "records":
            records = RecordsEdit(field, self._known)
            records.edited.connect(done)
            return records, records.records, records.set_records
        if field.type in (*WRITTEN_TYPES, "wholes"):
            typed = ListEdit(field, self._board)
            typed.setPlaceholderText(field.unset or typed.placeholderText())
            typed.accepted.connect(done)
            return typed, typed.value, typed.set_value
        if field.type == "names" and field.choices:
            ticks = NameTicks(field.choices)
            ticks.edited.connect(done)
            return ticks, ticks.names, ticks.set_names
        if field.type == "names":
            edit = NamesEdit(known)
            edit.editingFinished.connect(done)
            return edit, edit.names, edit.set_names
        if field.type == "choice" or (self._closed and known()):
            combo = QComboBox()
            combo.setSizeAdjustPolicy(
                QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
            )
            combo.setMinimumContentsLength(8)
            for choice in field.choices or known():
                combo.addItem(self._labels.get(choice, choice), choice)
            combo.currentIndexChanged.connect(done)
            return (
                combo,
                combo.currentData,
                lambda v: combo.setCurrentIndex(max(0, combo.findData(v))),
            )
        if field.choices:
            return _suggestions(field, done)
        line = QLineEdit(maxLength=MAX_TEXT, placeholderText=field.unset)
        if field.refers:
            line.setCompleter(NameCompleter(known(), line))
        line.editingFinished.connect(done)

        def show(text: str) -> None:
            if text != line.text():
                line.setText(text)
                line.setCursorPosition(0)

        return line, lambda: line.text().strip(), show


def _select_figure(box: QAbstractSpinBox, text: str) -> None:
    """Unless quick fingers have typed already, or gone on."""
    if box.hasFocus() and box.text() == text:
        box.selectAll()


def _suggestions(field: Field, done: Callable[..., None]) -> tuple[QWidget, Getter, Setter]:
    combo, line = QComboBox(), QLineEdit(maxLength=MAX_TEXT)
    combo.setLineEdit(line)
    combo.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
    combo.addItems(["", *field.choices])
    combo.activated.connect(done)
    line.editingFinished.connect(done)
    return combo, lambda: combo.currentText().strip(), combo.setCurrentText


def _spin_box(field: Field, done: Callable[..., None]) -> tuple[QWidget, Getter, Setter]:
    box: QSpinBox | QDoubleSpinBox
    if field.type == "whole":
        box = QSpinBox()
        box.setRange(int(field.low), int(field.high))
    else:
        box = QDoubleSpinBox()
        box.setRange(field.low, field.high)
        box.setSingleStep(0.1 if field.high <= 1 else 1)
    box.setSuffix(f" {field.unit}" if field.unit else "")
    box.setSpecialValueText(field.unset)
    box.setMinimumWidth(64)
    box.valueChanged.connect(done)

    def typed() -> float:
        return (
            box.valueFromText(box.text())
            if box.hasFocus() and box.hasAcceptableInput()
            else box.value()
        )

    def show(value: Any) -> None:
        """A 2 on its way to 27 must not become 2.00."""
        if not (box.keyboardTracking() and box.hasFocus() and value == box.value()):
            box.setValue(value)

    return box, typed, show


def _color_button(done: Callable[..., None]) -> tuple[QWidget, Getter, Setter]:
    push = QPushButton()
    push.setAutoDefault(False)

    def show(color: str) -> None:
        push.setProperty("color", color)
        push.setIcon(swatch([Circle((0, 0), 1, color or "land", Pen("muted", 0.1))], 1.1))
        push.setText(push.tr("Choose…"))

    def choose() -> None:
        if color := controls.ask_color(push, push.accessibleName(), push.property("color")):
            show(color)
            done()

    push.clicked.connect(choose)
    return push, lambda: push.property("color"), show
