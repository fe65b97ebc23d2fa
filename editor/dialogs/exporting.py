"""Saving the board as a picture, or for another program."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QDialog, QWidget

from editor.printing.options_form import LABELS, LOOK_FIELDS
from engine.core.fields import Field, Values
from engine.core.outputs import Written
from engine.core.progress import Progress
from engine.render.pictures import MAX_SIDE_PX, export_picture, usual_width
from engine.render.print.tabletop import export_tabletop
from engine.render.scene import Scene
from engine.render.tile_sheet import export_tmx
from widgets import controls, layouts
from widgets.forms import Form
from widgets.help_menu import add_help_key
from widgets.layouts import STRETCH
from widgets.tasks import wait_for

_FORMATS = {
    ".png": "PNG, in pixels",
    ".svg": "SVG, at true size",
    ".tmx": "A map for Tiled",
    ".json": "A game for Tabletop Simulator",
}


class ExportDialog(QDialog):
    def __init__(self, parent: QWidget, scene: Scene, suggested: Path) -> None:
        super().__init__(parent)
        self.setWindowTitle(self.tr("Export"))
        self._board, self.path, self.written = scene.board, suggested, Written()
        fields = (
            Field(
                "format",
                "Format",
                "choice",
                choices=tuple(f for f in _FORMATS if f != ".tmx" or scene.board.grid),
            ),
            Field(
                "width", "Width", "whole", usual_width(scene.sheet()), 16, MAX_SIDE_PX, unit="px"
            ),
            *LOOK_FIELDS,
            Field("url", "Pictures’ web address", "text", "", unset="None: they stay on this disk"),
        )
        self.form = Form(fields, {}, labels=LABELS | _FORMATS)
        self.form.edited.connect(self._show_fields)
        self._show_fields()
        self.setMinimumWidth(380)
        add_help_key(self, "exchange.md")
        buttons = controls.ok_and_cancel(self, self.tr("Export…"))
        layouts.column(self.form, STRETCH, buttons, on=self)

    def _show_fields(self) -> None:
        suffix = self.form.value("format")
        own = {".png": ["width"], ".json": ["url"]}.get(suffix, [])
        self.form.show_only(["format", *own, *(f.key for f in LOOK_FIELDS if suffix != ".tmx")])

    def _write(self, values: Values, progress: Progress) -> Written:
        look = values["theme"], values["legend"]
        if values["format"] == ".tmx":
            return export_tmx(self._board, self.path)
        if values["format"] == ".json":
            return export_tabletop(self._board, self.path, *look, values["url"], progress)
        width = values["width"] if values["format"] == ".png" else None
        return export_picture(self._board, self.path, width, *look, progress)

    def accept(self) -> None:
        values = self.form.values()
        suffix = values["format"]
        path = controls.ask_save_path(
            self, self.windowTitle(), self.path.with_suffix(suffix), suffix[1:].upper()
        )
        if path is None:
            return
        self.path = path if path.suffix.lower() == suffix else path.with_name(path.name + suffix)
        with controls.reporting(self):
            self.written = wait_for(self, self.tr("Exporting…"), partial(self._write, values))
            super().accept()
