"""Finding anything on the map by its name."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit

from editor.name_box import name_of
from editor.state import EditorState
from engine.core import names
from engine.editing import regions
from engine.editing.cell_fields import cell_called
from engine.editing.references import supplies
from engine.editing.regions import Region
from widgets.names_edit import NameCompleter


class Finder(QLineEdit):
    finished = Signal()

    def __init__(self, state: EditorState) -> None:
        super().__init__(clearButtonEnabled=True)
        self._state = state
        self.setPlaceholderText(self.tr("Find by name (Ctrl+F)"))
        self.setAccessibleName(self.tr("Find by name"))
        self.setFixedWidth(230)
        self._completer = offers = NameCompleter((), self)
        offers.setFilterMode(Qt.MatchFlag.MatchContains)
        offers.activated.connect(self._find)
        self.setCompleter(offers)
        self.returnPressed.connect(lambda: self._find(self.text()))

    def _index(self) -> dict[str, set[int]]:
        """Items by name. The name of goods finds the places that have them."""
        board, found = self._state.board, dict[str, set[int]]()
        for item in board.items():
            if name := name_of(item):
                found.setdefault(name, set()).add(item.id)
        for catalog in self._state.game.catalogs:
            having = dict[str, set[int]]()
            for item, name in supplies(board, catalog.key):
                having.setdefault(name, set()).add(item.id)
            found |= {f"{name} ({catalog.noun})": ids for name, ids in having.items()}
        return found

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self._completer.set_names(sorted(self._index(), key=names.plain))
            self.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.finished.emit()
        super().keyPressEvent(event)

    def _find(self, typed: str) -> None:
        state, index, wanted = self._state, self._index(), names.plain(typed)
        matching = sorted(
            (name for name in index if wanted in names.plain(name)),
            key=lambda name: (not names.plain(name).startswith(wanted), len(name)),
        )
        board = state.board
        cell = None if names.find(typed, index) else cell_called(board, typed)
        if cell and board.grid and board.grid.holds(cell):
            detail = board.details.get(cell)
            state.select(
                Region(item_ids=frozenset([detail.id])) if detail else Region(frozenset([cell]))
            )
            state.spot_wanted.emit(board.grid.centre(cell))
            self.finished.emit()
            return
        name = matching[0] if matching else names.nearest(typed, index)
        if not wanted or name is None:
            state.said.emit(self.tr("Nothing on the map is called “{}”.").format(typed))
            return
        state.select(Region(item_ids=frozenset(index[name])))
        state.spot_wanted.emit(
            regions.centre_of(state.board, Region(item_ids=frozenset([min(index[name])])))
        )
        if len(index[name]) > 1:
            found = [name_of(item) for item in state.board.items() if item.id in index[name]]
            state.said.emit(f"{name}: {names.listing(found, 10)}")
        self.finished.emit()
