"""Showing and locking layers."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QToolButton, QWidget

from editor.state import EditorState
from engine.render.scene import LAYERS
from widgets import controls, layouts
from widgets.appearance import set_icon

_NAMES = {"picture": "Picture to trace", "edges": "Rivers and edges", "legend": "Title and legend"}


class LayersPanel(QWidget):
    visibility_changed = Signal()

    def __init__(self, state: EditorState) -> None:
        super().__init__()
        game = state.game
        absent = {
            "terrain": not game.has_grid,
            "zones": not game.zones,
            "edges": not game.edges,
            "links": not game.links,
        }
        self.hide_buttons: dict[str, QToolButton] = {}
        self.lock_buttons: dict[str, QToolButton] = {}
        grid = layouts.grid(on=self, margin=4, spacing=1)
        for row, layer in enumerate(layer for layer in reversed(LAYERS) if not absent.get(layer)):
            name = self.tr(_NAMES.get(layer, layer.capitalize()))
            self.hide_buttons[layer] = self._toggle(
                self.tr("Hide {}").format(name.lower()), state.hidden, layer, "eye", "eye-off"
            )
            self.hide_buttons[layer].toggled.connect(self.visibility_changed)
            grid.addWidget(self.hide_buttons[layer], row, 0)
            grid.addWidget(controls.label(f"  {name}"), row, 2)
            self.lock_buttons[layer] = self._toggle(
                self.tr("Lock {}").format(name.lower()),
                state.locked,
                layer,
                "lock-open",
                "lock",
            )
            grid.addWidget(self.lock_buttons[layer], row, 1)
        grid.setColumnStretch(2, 1)
        grid.setRowStretch(grid.rowCount(), 1)

    def _toggle(self, tip: str, members: set[str], layer: str, *art: str) -> QToolButton:
        button = QToolButton(autoRaise=True)
        button.setCheckable(True)
        button.setToolTip(tip)
        button.setAccessibleName(tip)
        set_icon(button, art[0])
        button.toggled.connect(partial(self._toggled, button, members, layer, art))
        return button

    def _toggled(
        self, button: QToolButton, members: set[str], layer: str, art: tuple[str, ...], on: bool
    ) -> None:
        set_icon(button, art[1] if on else art[0])
        if on:
            members.add(layer)
        else:
            members.discard(layer)
