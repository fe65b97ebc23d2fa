"""The designer's forms: for the card as a whole, and for one part of it."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QDoubleSpinBox, QLineEdit, QWidget

from editor.picture_picking import ask_card_picture
from editor.printing.options_form import SIZE_LABELS
from engine.board import goods
from engine.board.model import Map
from engine.components import templates
from engine.components.ornaments import ORNAMENTS
from engine.components.template_edits import shown_color
from engine.core.fields import Field, Values
from engine.plugin.pieces import SIZES
from widgets import controls, layouts
from widgets.appearance import icon
from widgets.forms import Form
from widgets.names_edit import NameCompleter

KINDS = {
    "text": "Text",
    "panel": "Panel",
    "icon": "Symbol",
    "picture": "Picture",
    "map": "Map",
    "ornament": "Ornament",
}
_LABELS = SIZE_LABELS | {
    "custom": "Custom",
    "card": "Card",
    "round": "Round token",
    "hex": "Hex tile",
    "center": "Centre",
    "title": "Title",
    **{
        w: w.title()
        for w in (
            "regular",
            "bold",
            "italic",
            "left",
            "right",
            "middle",
            "top",
            "bottom",
            *ORNAMENTS,
        )
    },
}
_SHOWN = {
    "text": ("text", "size", "font", "align", "valign", "color", "icons"),
    "panel": ("color", "radius", "line"),
    "icon": ("icon", "color"),
    "picture": ("picture", "crop"),
    "map": ("places", "suppliers", "edges", "within", "color"),
    "ornament": ("ornament", "color", "fill"),
}
_ALWAYS = ("x", "y", "width", "height", "when", "unless", "each")


def _add_chooser(form: Form, key: str, art: str, tip: str, ask: Callable[[str], str]) -> None:
    line = form.widgets[key]
    assert isinstance(line, QLineEdit)

    def choose() -> None:
        if chosen := ask(line.text()):
            line.setText(chosen)
            line.editingFinished.emit()

    action = line.addAction(icon(art), QLineEdit.ActionPosition.TrailingPosition)
    action.setToolTip(tip)
    action.triggered.connect(choose)


class _ThemeColors:
    """A form's lines for colours. One of the theme shows as its figures, and keeps its name."""

    def __init__(self, form: Form, board: Map, keys: Sequence[str]) -> None:
        self._form, self._board, self._written = form, board, dict.fromkeys(keys, "")
        tip = form.tr("Choose a colour")
        for key in keys:
            _add_chooser(form, key, "palette", tip, partial(controls.ask_color, form, tip))

    def show(self, values: Values) -> None:
        self._written = {key: values.get(key, "card") for key in self._written}
        shown = {key: shown_color(self._board, color) for key, color in self._written.items()}
        self._form.set_values({**values, **shown})

    def value(self, key: str) -> Any:
        typed, written = self._form.value(key), self._written.get(key)
        return written if written and typed == shown_color(self._board, written) else typed


class PartForm(QWidget):
    edited = Signal(str, object)

    def __init__(self, board: Map) -> None:
        super().__init__()
        self._board = board
        self.form = form = Form(templates.PART_FIELDS[1:], {}, labels=_LABELS)
        self.hint = controls.label(muted=True, wrap=True)
        layouts.column(form, self.hint, on=self, margin=0)
        self._colors = _ThemeColors(form, board, ("color", "fill"))
        form.edited.connect(lambda key: self.edited.emit(key, self._value(key)))
        _add_chooser(form, "picture", "folder-open", self.tr("Choose a file"), self._ask_picture)
        for key, widget in form.widgets.items():
            if isinstance(widget, QDoubleSpinBox):
                widget.setSingleStep(0.5)
            elif isinstance(widget, QLineEdit) and key == "icon":
                widget.setCompleter(NameCompleter({*goods.symbol_files(), *goods.names()}, widget))
            elif isinstance(widget, QLineEdit) and key == "text":
                widget.textEdited.connect(lambda: self.edited.emit("text", self._value("text")))

    def _value(self, key: str) -> Any:
        value = self._colors.value(key)
        return value.replace("\\n", "\n") if key == "text" else value

    def _ask_picture(self, before: str) -> str:
        return ask_card_picture(self, self.tr("Picture"), self._board)

    def show_part(self, part: Values, field_names: Collection[str], keep_text: bool) -> None:
        values = templates.PART_DEFAULTS | dict(part)
        line = self.form.widgets["text"]
        assert isinstance(line, QLineEdit)
        values["text"] = line.text() if keep_text else values["text"].replace("\n", "\\n")
        self._colors.show(values)
        repeats = ("step", "rows") if values["each"] else ()
        self.form.show_only({*_SHOWN[values["type"]], *_ALWAYS, *repeats})
        blanks = " ".join(f"{{{name}}}" for name in field_names)
        self.hint.setText(self.tr("In a text, symbol, picture or colour: {}").format(blanks))


class CardForm(QWidget):
    outline_edited = Signal(str)
    edited = Signal(str, object)
    color_edited = Signal(str, str)

    def __init__(self, board: Map) -> None:
        super().__init__()
        shape, size, *rest = templates.FIELDS[:-2]
        labels = _LABELS | {"square": self.tr("Square")}
        self.form = form = Form(
            (shape, replace(size, choices=(*SIZES, "custom")), *rest), {}, labels=labels
        )
        self.colors = Form((), {})
        self._heading = controls.label(self.tr("Colours by field"), bold=True)
        self._column = layouts.column(form, self._heading, self.colors, on=self, margin=0)
        self._grounds = _ThemeColors(form, board, ("ground", "back_ground"))
        form.edited.connect(self._edited)

    def _edited(self, key: str) -> None:
        if key.endswith("ground"):
            self.edited.emit(key, self._grounds.value(key) or "card")
        else:
            self.outline_edited.emit(key)

    def show_template(self, template: Values, colors: Sequence[tuple[str, str]]) -> None:
        """`colors` has each value of a field that colours something, with its colour."""
        cut = templates.cut_of(template)
        size = next((name for name, known in SIZES.items() if known == cut), "custom")
        width = cut.width if cut.shape == "card" else min(cut[1:])
        self._grounds.show({**template, "size": size, "width_mm": width, "height_mm": cut.height})
        card_only = ("size", "height_mm") if cut.shape == "card" else ()
        self.form.show_only({"shape", "width_mm", "ground", "back_ground", *card_only})
        if [value for value, _ in colors] != [field.key for field in self.colors.fields]:
            self.colors.deleteLater()
            self.colors.hide()
            self.colors = Form([Field(value, value[:20], "color", "") for value, _ in colors], {})
            self.colors.edited.connect(
                lambda key: self.color_edited.emit(key, self.colors.value(key))
            )
            self._column.addWidget(self.colors)
            controls.tab_order(self.form.widgets["back_ground"], *self.colors.widgets.values())
        self.colors.set_values(dict(colors))
        self._heading.setVisible(bool(colors))
