"""What a new board with no grid is drawn on."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QSignalBlocker, Signal
from PySide6.QtWidgets import QFormLayout

from editor.dialogs.region_box import RegionBox
from editor.picture_picking import ask_picture
from engine.board import tracing
from engine.board.model import Map
from engine.core.errors import BoardwrightError
from engine.render.artwork import Artwork
from widgets import controls, settings

WORLD, REGION, PICTURE, PLAIN = "world", "region", "picture", "plain"


def _on_earth(name: str, board: Map) -> Map:
    from engine.geo.backgrounds import with_coasts

    return with_coasts(board, name)


def _on_picture(path: Path | None, board: Map) -> Map:
    if path is None:
        raise BoardwrightError("Choose a picture, or another background.")
    return tracing.with_background(board, path, Artwork(path).aspect)


class BackgroundRows(QObject):
    changed = Signal()

    def __init__(self, form: QFormLayout, row: int) -> None:
        super().__init__(form)
        self._form = form
        self._path: Path | None = None
        kinds = (
            (self.tr("A country or region"), REGION),
            (self.tr("The world"), WORLD),
            (self.tr("A picture of your own"), PICTURE),
            (self.tr("Plain"), PLAIN),
        )
        self.kind, self.region = controls.combo_box(self.tr("Background"), kinds), RegionBox()
        self.picture = controls.button(self.tr("Choose…"), self._choose_picture, "image")
        form.insertRow(row, controls.label(self.tr("Background")), self.kind)
        form.insertRow(row + 1, controls.label(self.tr("Region")), self.region)
        form.insertRow(row + 2, controls.label(self.tr("Picture")), self.picture)
        self.kind.currentIndexChanged.connect(self.changed)
        self.region.editingFinished.connect(self.changed)

    @property
    def chosen(self) -> str:
        return str(self.kind.currentData())

    def choose(self, kind: str) -> None:
        with QSignalBlocker(self.kind):
            self.kind.setCurrentIndex(self.kind.findData(kind))

    def show(self, is_wanted: bool) -> None:
        self._form.setRowVisible(self.kind, is_wanted)
        self._form.setRowVisible(self.region, is_wanted and self.chosen == REGION)
        self._form.setRowVisible(self.picture, is_wanted and self.chosen == PICTURE)

    def _choose_picture(self) -> None:
        title = self.tr("Background picture")
        if path := ask_picture(self.kind.window(), title, settings.last_folder()):
            self._path = path
            self.picture.setText(controls.caption(path.name))
            self.changed.emit()

    def background_edit(self) -> Callable[[Map], Map]:
        """Gives a board the background and its shape. It may be slow, and needs no widget."""
        if self.chosen == PICTURE:
            return partial(_on_picture, self._path)
        if self.chosen == PLAIN:
            return lambda board: board
        return partial(_on_earth, "World" if self.chosen == WORLD else self.region.text())
