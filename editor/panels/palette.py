"""What the tool in hand paints with, and how."""

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QListWidgetItem, QSlider, QSpinBox, QWidget

from editor.state import EditorState
from editor.tools.base import Slider, Tool
from widgets import controls, layouts

_KEY = Qt.ItemDataRole.UserRole


class _SliderRow(QWidget):
    def __init__(self, state: EditorState, about: Slider) -> None:
        super().__init__()
        self._state, self._about = state, about
        self.slider, self.number = QSlider(Qt.Orientation.Horizontal), QSpinBox()
        self.slider.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        heading = controls.label(self.tr(about.label))
        layout = layouts.grid([heading, self.number], across=2, on=self, margin=0)
        layout.addWidget(self.slider, 1, 0, 1, 2)
        for control in (self.slider, self.number):
            control.setRange(about.low, about.high)
            control.setAccessibleName(about.label)
        self.refresh()
        self.slider.valueChanged.connect(self._set)
        self.number.valueChanged.connect(self._set)

    def _set(self, value: int) -> None:
        setattr(self._state, self._about.attribute, value)
        self._state.options_changed.emit()

    def refresh(self) -> None:
        for control in (self.slider, self.number):
            with QSignalBlocker(control):
                control.setValue(getattr(self._state, self._about.attribute))


class Palette(QWidget):
    finished = Signal()

    def __init__(self, state: EditorState, tool: Tool) -> None:
        super().__init__()
        self._state, self._tool = state, tool
        self._listed: object = None
        self._rows: dict[Slider, _SliderRow] = {}
        self._heading, self._help = controls.label(bold=True), controls.label(muted=True, wrap=True)
        self._help.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.choices = controls.listing(self.tr("What to draw"), 26, wrap=False)
        # A click leaves the keys with the board; 1 to 9 pick from this list.
        self.choices.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.choices.itemPressed.connect(lambda item: self._tool.choose(item.data(_KEY)))
        self._column = layouts.column(self._heading, (self.choices, 1), (self._help, 1), on=self)
        self._column.setContentsMargins(6, 4, 4, 4)
        self.setMinimumWidth(150)
        state.options_changed.connect(self.refresh)
        state.document.changed.connect(self.refresh)

    def sizeHint(self) -> QSize:
        return QSize(170, 440)

    def set_tool(self, tool: Tool) -> None:
        self._tool = tool
        self.refresh()

    def choose_number(self, index: int) -> None:
        if index < self.choices.count():
            self._tool.choose(self.choices.item(index).data(_KEY))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
            return
        if self.choices.hasFocus() and self.choices.currentRow() >= 0:
            self.choose_number(self.choices.currentRow())
        self.finished.emit()

    def refresh(self) -> None:
        tool = self._tool
        choices = tool.choices() if tool.is_usable() else ()
        listed = (
            [(choice.key, choice.label, choice.look) for choice in choices],
            self._state.board.table("terrains"),
            self._state.board.table("symbols"),
        )
        if listed != self._listed:
            self._listed = listed
            self.choices.clear()
            for number, choice in enumerate(choices, 1):
                item = QListWidgetItem(choice.icon(), choice.label, self.choices)
                item.setData(_KEY, choice.key)
                key = f" ({number})" if number < 10 and not tool.takes_digits else ""
                item.setToolTip(controls.tooltip(choice.label + key))
        if choices:
            keys = [choice.key for choice in choices]
            self.choices.setCurrentRow(
                keys.index(tool.current_choice()) if tool.current_choice() in keys else -1
            )
        self._heading.setText(self.tr(tool.name))
        self._help.setText(self.tr(tool.hint))
        self._help.setVisible(not choices)
        self.choices.setVisible(bool(choices))
        for about in tool.sliders:
            if about not in self._rows:
                self._rows[about] = _SliderRow(self._state, about)
                self._column.addWidget(self._rows[about])
        for about, row in self._rows.items():
            row.setVisible(about in tool.sliders and self._state.board.grid is not None)
            row.refresh()
