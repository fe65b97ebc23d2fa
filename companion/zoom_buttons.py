"""Zooming a board with no mouse wheel."""

from functools import partial

from PySide6.QtWidgets import QWidget

from companion.touch_controls import TARGET, big_button
from widgets import layouts
from widgets.board_view import BoardView

_STEP = 1.6


class ZoomButtons(QWidget):
    """They float in the view's bottom right corner."""

    def __init__(self, view: BoardView) -> None:
        super().__init__(view)
        self.view = view
        row = layouts.row(on=self, margin=(0, 0, 4, 4), spacing=2)
        for run, art, tip in (
            (partial(view.zoom_by, _STEP), "zoom-in", self.tr("Zoom in")),
            (partial(view.zoom_by, 1 / _STEP), "zoom-out", self.tr("Zoom out")),
            (view.fit, "maximize", self.tr("The whole board")),
        ):
            row.addWidget(button := big_button("", run, art, tip))
            button.setFixedSize(TARGET, TARGET)
        self.adjustSize()
        view.view_changed.connect(self._keep_to_corner)

    def _keep_to_corner(self) -> None:
        self.move(self.view.width() - self.width(), self.view.height() - self.height())
