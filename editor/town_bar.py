"""Over the board of a real place: adding a town or river by name, or a place by its position."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QListWidget, QWidget

from editor.games.extensions import EditorExtension
from editor.state import EditorState
from engine.board.model import Course, Map
from engine.core.errors import BoardwrightError
from engine.editing.references import describe
from engine.geo import table
from engine.geo.spelling import UnclearName
from widgets import controls, layouts
from widgets.tasks import LatestJob

if TYPE_CHECKING:
    from engine.editing.placing import FoundPlace

_MOST_REFUSALS = 4


def _look_up(board: Map, typed: str) -> "FoundPlace | Course":
    """A town comes first, unless the word "river" is typed and there is such a river."""
    from engine.editing.placing import look_up
    from engine.generate.named_rivers import has_rivers, river_named, says_river

    searches: list[Callable[[Map, str], FoundPlace | Course]] = [look_up]
    if has_rivers(board):
        searches.append(river_named)
    first, *others = reversed(searches) if says_river(typed) else searches
    try:
        return first(board, typed)
    except BoardwrightError:
        for other in others:
            with suppress(BoardwrightError):
                return other(board, typed)
        raise


class TownBar(QWidget):
    finished = Signal()

    def __init__(self, state: EditorState, extension: EditorExtension) -> None:
        super().__init__()
        self._state, self._kind_of_town = state, extension.kind_of_town
        self._search = LatestJob(self)
        self._queue: list[str] = []
        self._refusals: list[str] = []
        """Of the names that were in the queue together."""
        self.typed = QLineEdit(maxLength=300, clearButtonEnabled=True)
        hint = self.tr("Add a town by name, or: Ben Nevis 56.80, -5.00")
        if any(kind.name == "river" for kind in state.game.edges):
            hint = self.tr("Add a town by name, or: River Spey, or: Ben Nevis 56.80, -5.00")
        self._hint = hint
        self.typed.setPlaceholderText(hint)
        self.typed.setAccessibleName(self.tr("A town's name, or latitude and longitude"))
        controls.undo_through(self.typed)
        self.typed.returnPressed.connect(self._enter)
        suited = [(self.tr("As suits it"), "")] if extension.kind_of_town else []
        kinds = [(kind.label, kind.name) for kind in state.game.places]
        self.kind = controls.combo_box(self.tr("Kind of place"), suited + kinds)
        self.note = controls.label(wrap=True)
        self.choices: QListWidget = controls.listing(self.tr("Towns that may be meant"), wrap=False)
        self.choices.itemClicked.connect(lambda item: self._ask(item.text()))
        self.choices.itemActivated.connect(lambda item: self._ask(item.text()))
        add = controls.button(self.tr("Add"), self._enter, "map-pin-plus")
        row = layouts.row((self.typed, 1), self.kind, add)
        layouts.column(row, self.note, self.choices, on=self, margin=4)
        self._tell("")
        self.typed.textEdited.connect(lambda: self._tell(""))
        state.document.changed.connect(self._follow)
        self._follow()

    @property
    def is_usable(self) -> bool:
        return table.KEY in self._state.board.tables and bool(self._state.game.places)

    @property
    def busy(self) -> bool:
        return bool(self._queue)

    def _follow(self) -> None:
        if not self.typed.hasFocus():
            self._tell("")
        if not self.is_usable or self.parent():
            self.setVisible(self.is_usable)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._tell("")
            self.finished.emit()
        elif event.key() == Qt.Key.Key_Down and self.choices.count():
            self.choices.setFocus()
            self.choices.setCurrentRow(max(0, self.choices.currentRow()))

    def _tell(self, text: str, choices: tuple[str, ...] = ()) -> None:
        self.note.setText(text)
        self.note.setVisible(bool(text))
        controls.show_rows(self.choices, choices)

    def _enter(self) -> None:
        if typed := self.typed.text().strip():
            self._ask(typed)

    def _ask(self, typed: str) -> None:
        """Names wait their turn, so that a quick typist loses none."""
        self.typed.clear()
        self.typed.setFocus()
        if typed not in self._queue:
            self._queue.append(typed)
            if len(self._queue) == 1:
                self._refusals.clear()
                self._search_next()

    def _search_next(self) -> None:
        self.typed.setPlaceholderText(self.tr("Looking for {}…").format(self._queue[0]))
        search = partial(_look_up, self._state.board, self._queue[0])
        self._search.run(search, self._answer, self._answer)

    def _answer(self, answer: "FoundPlace | Course | BoardwrightError") -> None:
        typed = self._queue.pop(0)
        try:
            if isinstance(answer, BoardwrightError):
                raise answer
            if isinstance(answer, Course):
                self._add_river(answer)
            else:
                self._add(answer)
            if typed in (self.choices.item(row).text() for row in range(self.choices.count())):
                self._tell("")
        except BoardwrightError as error:
            self._refusals.append(str(error))
            choices = error.choices if isinstance(error, UnclearName) else ()
            self._tell("\n".join(self._refusals[-_MOST_REFUSALS:]), choices)
            if not (self.typed.text() and self.typed.isModified()):
                self.typed.setText(typed)
                self.typed.selectAll()
        self.typed.setPlaceholderText(self._hint)
        if self._queue:
            self._search_next()

    def _add_river(self, river: Course) -> None:
        state = self._state
        if not state.is_free("edges"):
            raise BoardwrightError(self.tr("Edges are locked or hidden. Change that under Layers."))
        state.commit(self.tr("Add {}").format(describe(river)), state.board.with_items(river))
        state.select_item(river.id)
        if grid := state.board.grid:
            state.reveal_wanted.emit(grid.edge_middle(river.edges[len(river.edges) // 2]))
        state.said.emit(self.tr("Added {}.").format(describe(river)))

    def _add(self, found: "FoundPlace") -> None:
        from engine.editing.placing import place_for

        state, kind = self._state, self.kind.currentData()
        if not state.is_free("places"):
            raise BoardwrightError(
                self.tr("Places are locked or hidden. Change that under Layers.")
            )
        if not kind and self._kind_of_town:
            kind = self._kind_of_town(found.town)
        place = place_for(state.board, found, state.game.place_kind(kind))
        state.commit(self.tr("Add {}").format(describe(place)), state.board.with_items(place))
        state.select_item(place.id)
        state.reveal_wanted.emit(spot := state.board.position(place))
        state.said.emit(
            self.tr("Added {}.").format(found.town.full_name if found.town else describe(place))
        )
        if not found.name:
            state.name_wanted.emit(place, spot)
