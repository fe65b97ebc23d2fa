"""The tile designer, for a printed hex or a tile. The notation is the one thing that it edits."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QPushButton, QTabBar, QWidget

from editor.games.rails18xx import centre_form
from editor.games.rails18xx.hex_editor import HexEditor
from editor.state import EditorState
from engine.board.hexes import Cell
from engine.board.model import Map
from engine.core.fields import MAX_TEXT, Field, Values
from engine.core.names import sentence
from engine.editing import edits
from engine.games.rails18xx import track_edits
from engine.games.rails18xx.lists import HEX_COLORS, NAME
from engine.games.rails18xx.position import Hex, cell_name
from engine.games.rails18xx.track import Track, TrackError, color_name, parse
from widgets import controls, layouts
from widgets.appearance import ERROR, WARNING
from widgets.forms import Form
from widgets.layouts import STRETCH

_KINDS = {"city": "City", "town": "Town", "offboard": "Off-board", "junction": "Junction"}
_HEX_FIELDS = (
    Field("label", "Labels", "names", ()),
    Field("terrain", "Terrain", "text", "", refers="terrains"),
    Field("cost", "Terrain cost", "whole", 0),
)


class TileDesigner(QDialog):
    def __init__(
        self,
        parent: QWidget,
        title: str,
        flat: bool,
        own: tuple[Field, ...],
        values: Values,
        make: Callable[[Values, Track], Map],
    ) -> None:
        """`own` has `color` among it, and `values` has `track`. `make` may refuse them."""
        super().__init__(parent)
        self.setWindowTitle(title)
        self._make, self.track = make, Track()
        self.board: Map | None = None
        self.hex_editor = HexEditor(flat)
        colors = {color: color.capitalize() for color in HEX_COLORS}
        self.form = Form((*own, *_HEX_FIELDS), values, lambda _: ("mountain", "water"), colors)
        self.centres = QTabBar(expanding=False)
        self.centres.setAccessibleName(self.tr("Centres"))
        self.centre = Form(centre_form.FIELDS, {})
        self.phases = Form(centre_form.PHASE_FIELDS, {})
        self.notation = QPlainTextEdit(values.get("track", ""), tabChangesFocus=True)
        self.notation.setAccessibleName(self.tr("Notation"))
        self.notation.setPlaceholderText("city=revenue:20;path=a:0,b:_0;path=a:3,b:_0")
        self.notation.setFixedHeight(64)
        self.fault = controls.label(wrap=True)
        self.fault.setMinimumHeight(36)
        self.fault.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.remove = controls.button(self.tr("Remove"), self._remove_centre, "trash-2")
        self._lay_out()
        self.hex_editor.joined.connect(
            lambda a, b: self._change(lambda t: track_edits.toggled(t, a, b))
        )
        self.hex_editor.node_touched.connect(self.centres.setCurrentIndex)
        self.centres.currentChanged.connect(self._show_centre)
        self.form.edited.connect(self._edit_hex)
        self.centre.edited.connect(self._edit_centre)
        self.phases.edited.connect(self._edit_centre)
        self.notation.textChanged.connect(self._read)
        controls.add_action(
            self, self.tr("Undo"), self.notation.undo, QKeySequence.StandardKey.Undo
        )
        controls.add_action(self, self.tr("Redo"), self.notation.redo, ["Ctrl+Shift+Z", "Ctrl+Y"])
        self.form.widgets[own[0].key].setFocus()
        self._read()

    def _turning(self, tip: str, icon_name: str, goes_to: Callable[[int], int]) -> QPushButton:
        return controls.button(
            "", partial(self._change, lambda t: t.turned(goes_to)), icon_name, tip
        )

    def _lay_out(self) -> None:
        turning = layouts.row(
            self._turning(self.tr("Turn anticlockwise"), "rotate-ccw", lambda s: (s - 1) % 6),
            self._turning(self.tr("Turn clockwise"), "rotate-cw", lambda s: (s + 1) % 6),
            self._turning(self.tr("Mirror"), "flip-vertical-2", lambda s: -s % 6),
            controls.button("", self.notation.undo, "undo-2", self.tr("Undo")),
        )
        adders = [
            controls.button(self.tr(label), partial(self._add_centre, kind), "plus")
            for kind, label in _KINDS.items()
        ]
        adding = layouts.grid(adders, across=2)
        hint = self.tr("Click two sides or centres to join them, and again to part them.")
        self.form.setFixedWidth(240)
        top = layouts.row(
            layouts.column(self.hex_editor, turning),
            layouts.column(self.form, adding, controls.label(hint, muted=True, wrap=True), STRETCH),
            (layouts.column(self.centres, self.centre, self.phases, self.remove, STRETCH), 1),
            spacing=8,
        )
        buttons = controls.ok_and_cancel(self, self.tr("OK"))
        layouts.column(top, self.notation, self.fault, buttons, on=self)
        self.setMinimumSize(880, 580)

    def _say(self, text: str, color: str = ERROR) -> None:
        self.fault.setText(sentence(text))
        self.fault.setStyleSheet(f"color: {color}")

    def _parsed(self) -> Track:
        """A new line parts the notation as a semicolon does."""
        text = self.notation.toPlainText()
        if len(text) > MAX_TEXT:
            raise TrackError(f"the notation is longer than the limit of {MAX_TEXT:,} letters.")
        return parse(text.replace("\n", ";"))

    def _read(self) -> None:
        """While the notation is faulty, the picture shows the last that was not."""
        try:
            self.track = track = self._parsed()
        except TrackError as error:
            self._say(str(error))
            return
        self._say("; ".join(track.unsupported), WARNING)
        self.hex_editor.show_hex(Hex(self.form.value("color"), track))
        hex_editor = {
            "label": track.labels,
            "terrain": "|".join(track.terrains),
            "cost": track.cost,
        }
        self.form.set_values({**self.form.values(), **hex_editor})
        with QSignalBlocker(self.centres):
            while self.centres.count() > len(track.nodes):
                self.centres.removeTab(self.centres.count() - 1)
            for number, node in enumerate(track.nodes):
                if number == self.centres.count():
                    self.centres.addTab("")
                self.centres.setTabText(number, f"{self.tr(_KINDS[node.kind])} _{number}")
        self.centres.setVisible(bool(track.nodes))
        self._show_centre()

    def _show_centre(self) -> None:
        node = self.track.nodes[self.centres.currentIndex()] if self.track.nodes else None
        values = centre_form.values_of(node) if node else {}
        self.centre.set_values(values)
        self.phases.set_values(values)
        self.centre.show_only(centre_form.shown_keys(node))
        self.phases.setVisible(bool(values.get("by_phase")))
        self.remove.setVisible(node is not None)

    def _change(self, edit: Callable[[Track], Track]) -> None:
        """Through the cursor, so that the notation's own undo takes it back."""
        try:
            after = edit(self._parsed())
        except TrackError as error:
            self._say(str(error))
            return
        cursor = self.notation.textCursor()
        cursor.beginEditBlock()
        cursor.select(cursor.SelectionType.Document)
        cursor.insertText(str(after))
        cursor.endEditBlock()
        self.notation.document().setModified(False)  # or what is typed next would join this step

    def _add_centre(self, kind: str) -> None:
        is_bare = self.form.value("color") == "white" and kind in ("city", "town")
        self._change(lambda t: track_edits.with_node(t, kind, "revenue:0" if is_bare else None))
        self.centres.setCurrentIndex(self.centres.count() - 1)

    def _remove_centre(self) -> None:
        self._change(lambda track: track_edits.without_node(track, self.centres.currentIndex()))

    def _edit_centre(self, key: str) -> None:
        keys = centre_form.changed_keys(key, self.centre, self.phases)
        self._change(lambda t: track_edits.with_node_keys(t, self.centres.currentIndex(), keys))

    def _edit_hex(self, key: str) -> None:
        values = self.form.values()
        if key == "label":
            self._change(lambda track: track_edits.with_parts(track, key, values[key]))
        elif key in ("terrain", "cost"):
            self._change(lambda t: track_edits.with_terrain(t, values["cost"], values["terrain"]))
        else:
            self._read()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter ends a figure, and only Ctrl+Enter the design."""
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.accept()

    def accept(self) -> None:
        self.setFocus()  # so that a figure still being typed counts
        with controls.reporting(self._say):
            self.board = self._make(self.form.values(), self._parsed())
            super().accept()


def design_hex(parent: QWidget, state: EditorState, cell: Cell) -> None:
    board = state.board
    if not board.grid or not board.grid.holds(cell) or not state.is_free("places"):
        return
    had = board.details[cell].fields if cell in board.details else {}

    def make(values: Values, track: Track) -> Map:
        """A laid tile that is changed is no longer the one of that number."""
        tile = had.get("tile", "") if str(track) == had.get("track") else ""
        after = track_edits.printed(board, cell, values["color"], track, tile=tile)
        return edits.with_hex_name(after, cell, values["name"])

    name, color = cell_name(board, cell), Field("color", "Colour", "choice", choices=HEX_COLORS)
    place = edits.hex_name(board, cell)
    values = {**had, "color": color_name(had.get("color", "")), "name": place.name if place else ""}
    dialog = TileDesigner(parent, f"Hex {name}", board.grid.flat, (NAME, color), values, make)
    if controls.run_dialog(dialog) and dialog.board:
        state.commit(parent.tr("Design hex {}").format(name), dialog.board)
        if detail := state.board.details.get(cell):
            state.select_item(detail.id)
