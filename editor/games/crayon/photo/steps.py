"""The five steps, as tabs."""

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QTabWidget

from editor.games.crayon.photo.cards_step import CardsStep
from editor.games.crayon.photo.cities_step import CitiesStep
from editor.games.crayon.photo.reader import PhotoReader
from editor.games.crayon.photo.review_step import ReviewStep
from editor.games.crayon.photo.ringed_photo import RingedPhoto
from editor.games.crayon.photo.rivers_step import RiversStep
from editor.games.crayon.photo.step import Step
from editor.games.crayon.photo.terrain_step import TerrainStep
from editor.overlay import Overlay
from editor.state import EditorState
from engine.board.model import Map
from engine.photo import work
from widgets import controls


def _last_worked_on(board: Map) -> int:
    begun = True, work.noted(board, work.REVIEWED), board.places, board.edges, board.cards
    return max(index for index, has_work in enumerate(begun) if has_work)


class Steps(QTabWidget):
    marks_changed = Signal()

    def __init__(self, state: EditorState, import_sheet: controls.Handler) -> None:
        super().__init__(documentMode=True)
        self._state, self.reader = state, PhotoReader(state, self)
        self._photo: RingedPhoto | None = None
        self.terrain, self.review = TerrainStep(state, self.reader), ReviewStep(state, self.reader)
        self.cities, self.rivers = CitiesStep(state, self.reader), RiversStep(state, self.reader)
        self.cards = CardsStep(state, self.reader, import_sheet)
        self._steps = self.terrain, self.review, self.cities, self.rivers, self.cards
        for number, step in enumerate(self._steps, 1):
            self.addTab(step, f"{number}  {self.tr(step.title)}")
            step.marks_changed.connect(self.marks_changed)
        self.tabBar().setAccessibleName(self.tr("Steps"))
        self.setCurrentIndex(_last_worked_on(state.board))
        self.currentChanged.connect(self._begin_soon)
        self.tabBarClicked.connect(self._begin_soon)
        self.reader.changed.connect(self._refresh)
        state.document.changed.connect(self._refresh)

    @property
    def _step(self) -> Step:
        return self._steps[self.currentIndex()]

    def _begin_soon(self) -> None:
        """Once the tabs have done with the keyboard's focus."""
        QTimer.singleShot(0, self, self._begin)

    def _begin(self) -> None:
        if self.isVisible():
            self._refresh()
            self._step.begin()

    def _refresh(self) -> None:
        if self.isVisible() and self._state.board.underlay:
            self.reader.follow()
            self._step.refresh()
            self.marks_changed.emit()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not event.spontaneous():
            self._begin_soon()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous() and self.window().isVisible():
            self._state.tool_wanted.emit(None)

    def paint_marks(self, overlay: Overlay) -> None:
        patches, grid = self.reader.patches, self._state.board.grid
        if patches and grid and self._step.shows_rings:
            if self._photo is None or self._photo.patches is not patches:
                self._photo = RingedPhoto(patches)
            self._photo.paint(overlay, grid)
        self._step.paint_marks(overlay)
