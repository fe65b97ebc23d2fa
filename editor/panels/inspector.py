"""The properties of the selected item, or of the map."""

from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from editor.dialogs.symbol_picker import choose_symbol
from editor.games import extension_of
from editor.games.extensions import PlaceForm
from editor.panels.properties import Section, item_section, map_sections
from editor.panels.text_fields import CardFields
from editor.state import EditorState
from engine.board.model import Card, HexDetail, Place
from engine.core.errors import BoardwrightError
from engine.editing.references import known_names
from widgets import controls
from widgets.forms import Form
from widgets.layouts import Scroller

_LABEL_PX = 130


class Inspector(Scroller):
    finished = Signal()
    """Enter ended a field, so the keys of the tools should work again."""

    def __init__(self, state: EditorState) -> None:
        super().__init__(sideways=False)
        self._state, self._extension = state, extension_of(state.game)
        self._apart = [key for panel in self._extension.panels for key in panel.rule_keys]
        self._sections: list[Section] = []
        self._layout_key: object = None
        self.forms: list[Form] = []
        self.place_form: PlaceForm | None = None
        self.setMinimumWidth(270)
        for signal in (state.selection_changed, state.options_changed, state.document.changed):
            signal.connect(self.refresh)
        self.refresh()

    def sizeHint(self) -> QSize:
        return QSize(300, 320)

    def editor_of(self, key: str) -> QWidget:
        return next(form.widgets[key] for form in self.forms if key in form.widgets)

    def first_declared(self) -> QWidget | None:
        """The first field that the game adds to the item, or else to its own form."""
        own = (widget for key, widget in self.forms[0].widgets.items() if key[0] != "@")
        return next(own, self.place_form and self.place_form.focusProxy())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.finished.emit()
        else:
            super().keyPressEvent(event)

    def refresh(self) -> None:
        state, item = self._state, self._state.selected_item
        self._sections = (
            [item_section(state.game, item, state.board)]
            if item
            else map_sections(state.game, state.board, state.terrain, self._apart)
        )
        if isinstance(item, HexDetail):
            self._sections = [self._extension.hex_section(self._sections[0], item)]
        # Forms are rebuilt only if their shape changed, so that typing keeps the focus.
        key = item and item.id, [(s.title, s.fields, list(s.buttons)) for s in self._sections]
        if key != self._layout_key:
            self._layout_key = key
            self._build()
        for section, form in zip(self._sections, self.forms, strict=True):
            form.set_values(section.values)
        if self.place_form:
            self.place_form.refresh()

    def _build(self) -> None:
        for form in self.forms:
            form.blockSignals(True)
        page = QWidget()
        column = QVBoxLayout(page)
        make_form = CardFields if isinstance(self._state.selected_item, Card) else Form
        self.forms = []
        for index, section in enumerate(self._sections):
            form = make_form(
                section.fields,
                section.values,
                self._known,
                section.labels,
                board=lambda: self._state.board,
                label_px=_LABEL_PX,
            )
            form.edited.connect(partial(self._edit, index))
            self.forms.append(form)
            column.addSpacing(6 if index else 0)
            column.addWidget(controls.label(self.tr(section.title), bold=True))
            column.addWidget(form)
            for text in section.buttons:
                column.addWidget(controls.button(self.tr(text), partial(self._press, index, text)))
            if section.subject:
                column.addWidget(
                    controls.button(self.tr("Picture…"), partial(self._picture, index))
                )
        if isinstance(self._state.selected_item, HexDetail) and self._extension.design_hex:
            column.insertWidget(2, controls.button(self.tr("Design…"), self._design, "pencil"))
        self.place_form = None
        if isinstance(place := self._state.selected_item, Place) and self._extension.place_form:
            self.place_form = self._extension.place_form(self._state, place.id)
            column.addWidget(self.place_form)
        column.addStretch()
        self.replace_page(page)

    def _design(self) -> None:
        if isinstance(detail := self._state.selected_item, HexDetail):
            self._state.hex_wanted.emit(detail.at)

    def _picture(self, index: int) -> None:
        if subject := self._sections[index].subject:
            choose_symbol(self, self._state, subject)

    def _known(self, refers: str) -> list[str]:
        return known_names(self._state.board, refers)

    def _press(self, index: int, text: str) -> None:
        self.finished.emit()  # the button may be about to go
        self._state.commit(self.tr(text), self._sections[index].buttons[text](self._state.board))

    def _edit(self, index: int, key: str) -> None:
        state, section = self._state, self._sections[index]
        label = next(field.label for field in section.fields if field.key == key)
        try:
            state.commit(
                f"{section.title}: {label.lower()}",
                section.change(state.board, key, self.forms[index].value(key)),
            )
        except BoardwrightError as error:
            state.said.emit(str(error))
            self.refresh()
