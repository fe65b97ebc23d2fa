"""The panel that leads through the steps. They load numpy, so they are made when first shown."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from editor.games.extensions import GamePanel
from editor.overlay import Overlay
from editor.state import EditorState
from engine.photo import work
from widgets import controls, layouts

if TYPE_CHECKING:
    from editor.games.crayon.photo.steps import Steps


class PhotoPanel(GamePanel):
    key, title, icon_name, shortcut = "photo", "From a photo", "camera", "Ctrl+T"
    usual_height = 215

    def __init__(self, state: EditorState) -> None:
        super().__init__(state)
        self.steps: Steps | None = None
        about = self.tr(
            "This reads a board from its photo. Start a new map from one, or give this map a "
            "picture to trace and align it."
        )
        start = controls.button(self.tr("New map from a photo…"), state.photo_wanted.emit, "camera")
        self._no_picture = QWidget()
        parts = controls.label(about, muted=True, wrap=True), layouts.row(start, layouts.STRETCH)
        layouts.column(*parts, layouts.STRETCH, on=self._no_picture)
        self._column = self.lay_out(self._no_picture)
        state.document.changed.connect(self._follow)
        if work.noted(state.board, work.EXAMPLES) and not state.board.cards:
            QTimer.singleShot(0, self, self.wanted.emit)  # the work is not finished

    def _follow(self) -> None:
        if not self.isVisible():
            return
        has_picture = bool(self.state.board.grid and self.state.board.underlay)
        if has_picture and self.steps is None:
            from editor.games.crayon.photo.steps import Steps

            self.steps = Steps(self.state, self.import_wanted.emit)
            self.steps.marks_changed.connect(self.marks_changed)
            self._column.addWidget(self.steps)
        self._no_picture.setVisible(not has_picture)
        if self.steps:
            self.steps.setVisible(has_picture)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def hideEvent(self, event: QHideEvent) -> None:
        self.marks_changed.emit()

    def paint_marks(self, overlay: Overlay) -> None:
        if self.steps and self.steps.isVisible():
            self.steps.paint_marks(overlay)
