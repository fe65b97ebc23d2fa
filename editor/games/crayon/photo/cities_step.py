"""Step 3: naming the likely cities, one after another."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtCore import Qt

from editor.games.crayon.photo.reader import PhotoReader
from editor.games.crayon.photo.step import Step
from editor.overlay import ACCENT, Overlay
from editor.state import EditorState
from editor.tools.base import Pointer, Tool
from engine.board.hexes import Cell
from engine.core.errors import BoardwrightError
from engine.core.names import counted
from engine.editing.references import known_names
from engine.games.crayon import photo, remembered_cards
from engine.games.crayon.loads import LOADS
from engine.photo import work
from widgets import controls, layouts
from widgets.names_edit import NamesEdit


class CityTool(Tool):
    name, icon_name, shortcut, layer = "Cities", "map-pin", "", "places"
    hint = "Click a city on the photo, and type its name and its loads below."

    def __init__(self, state: EditorState, look_at: Callable[[Cell], None]) -> None:
        super().__init__(state)
        self._look_at = look_at

    def release(self, pointer: Pointer) -> None:
        if self.grid.holds(cell := self.grid.cell_at(pointer.at)):
            self._look_at(cell)

    def paint(self, overlay: Overlay) -> None:
        self.outline_cell(overlay)


def _remembered(key: str) -> set[str]:
    """The cities or the loads on the cards of earlier evenings."""
    found = set()
    for edition in remembered_cards.editions():
        with suppress(BoardwrightError):  # it is reported when its cards are asked for
            cards = remembered_cards.remembered_cards(edition).values()
            found |= {demand[key] for card in cards for demand in card}
    return found


class CitiesStep(Step):
    title = "Cities"

    def __init__(self, state: EditorState, reader: PhotoReader) -> None:
        super().__init__(state, reader)
        tr, cities, loads = self.tr, _remembered("city"), _remembered("load")
        self.tool = CityTool(state, self._look_at)
        self.cell: Cell | None = None
        self._clicked: Cell | None = None
        self.kind = controls.combo_box(tr("Kind"), ((k.label, k.name) for k in state.game.places))
        self.name = NamesEdit(lambda: cities - {place.name for place in state.board.places})
        self.loads = NamesEdit(lambda: [*known_names(state.board, LOADS.key), *loads])
        self.name.setPlaceholderText(tr("empty if this is no city"))
        self.status = controls.label(wrap=True)
        for box, label, run in (
            (self.name, tr("Name"), self._named),
            (self.loads, tr("Loads"), self._add),
        ):
            box.setAccessibleName(label)
            controls.on_enter(box, run)
            controls.undo_through(box)
            for key, step in (("Up", -1), ("Down", 1)):
                action = controls.add_action(box, "", partial(self._change_kind, step), key)
                action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self._add_button = controls.button(tr("Add"), self._add, "plus")
        headings = map(controls.label, (tr("Kind"), tr("Name"), tr("Loads"), ""))
        form = layouts.grid([*headings, self.kind, self.name, self.loads, self._add_button], 4)
        about = tr(
            "Type the name, Enter, the loads, Enter. Up and Down change the kind. Click a city "
            "that was missed, or one to correct."
        )
        help_line = controls.label(about, muted=True, wrap=True)
        layouts.column(form, self.status, help_line, layouts.STRETCH, on=self, margin=6)

    def begin(self) -> None:
        super().begin()
        self.name.setFocus()

    def _waiting(self) -> dict[Cell, str]:
        """Each with its likely kind."""
        board, reading = self.state.board, self.reader.reading
        done = {cell for place in board.places for cell in self.state.game.footprint(board, place)}
        done |= work.noted(board, work.NO_CITIES).keys()
        likely = reading.cities if reading else []
        return {c.cell: photo.KIND_OF_SHAPE[c.shape] for c in likely if c.cell not in done}

    def refresh(self) -> None:
        waiting, board, before = self._waiting(), self.state.board, self.cell
        self.cell = cell = self._clicked or next(iter(waiting), None)
        text = self.tr("{} so far, and {} more suggested.")
        self.status.setText(text.format(counted(len(board.places), "place"), len(waiting) or "no"))
        self._add_button.setEnabled(cell is not None)
        if cell == before:
            return
        place = next((place for place in board.places if cell and place.at == cell), None)
        kind = place.kind if place else waiting.get(cell or (-1, -1))
        self.kind.setCurrentIndex(max(0, self.kind.findData(kind)))
        self.name.setText(place.name if place else "")
        self.loads.set_names(place.fields.get("loads", ()) if place else ())
        if cell and not self._clicked:
            self.state.spot_wanted.emit(self.grid.centre(cell))

    def _look_at(self, cell: Cell) -> None:
        self._clicked = cell
        self.refresh()
        self.name.setFocus()
        self.marks_changed.emit()

    def _change_kind(self, step: int) -> None:
        self.kind.setCurrentIndex((self.kind.currentIndex() + step) % self.kind.count())

    def _named(self) -> None:
        if self.name.text().strip():
            self.loads.setFocus()
        elif cell := self.cell:
            board, self._clicked = self.state.board, None
            if cell in self._waiting():
                passed = work.noted(board, work.NO_CITIES) | {cell: self.grid.terrain(cell)}
                self.state.commit(
                    self.tr("No city"), work.with_noted(board, work.NO_CITIES, passed)
                )
            self.refresh()
            self.marks_changed.emit()

    def _add(self) -> None:
        self.name.setFocus()
        if self.cell is None:
            self.status.setText(self.tr("Click the city on the photo first."))
            return
        known = self.name.names()
        name = known[0] if len(known) == 1 else self.name.text()
        with controls.reporting(self.status.setText):
            kind, loads = self.kind.currentData(), self.loads.names()
            after = photo.with_city(self.state.board, self.cell, kind, name, loads)
            self._clicked = None
            if not self.state.commit(self.tr("Add {}").format(name), after):
                self.refresh()

    def paint_marks(self, overlay: Overlay) -> None:
        """The rings are tight, so as not to hide the name that is to be typed."""
        radius = max(8, 0.4 * self.grid.size_mm / overlay.pixel)
        overlay.rings(map(self.grid.centre, self._waiting().keys() - {self.cell}), ACCENT, radius)
        for wider in (-2, 0, 2) if self.cell else ():
            overlay.rings([self.grid.centre(self.cell or (0, 0))], ACCENT, radius + wider)
