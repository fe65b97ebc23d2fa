"""Starting a map from a photo of its board."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QApplication, QMessageBox, QWidget

from editor.tools.viewing import AlignPicture
from engine.board import look, tracing
from engine.board.model import Map
from engine.components.picture_access import allow
from engine.core import files, folders, names
from engine.core.progress import Progress
from engine.editing import edits
from engine.photo import work
from engine.render import underlay
from engine.render.artwork import Artwork
from widgets import controls, settings
from widgets.tasks import wait_for

if TYPE_CHECKING:
    from editor.window import EditorWindow

_PANEL = "photo"
_ROOMY = 90, 80
"""Columns and rows, enough for any published board."""


def _straightened(path: Path, progress: Progress) -> Map:
    """Its picture is kept in the user's own folder, since the map has no folder yet."""
    from engine.photo.straighten import straighten
    from engine.render.photos import jpeg_of, read_photo

    flat = straighten(read_photo(path)[0], progress=progress)
    folder = files.ensure_folder(folders.user_folder() / "photos")
    picture = files.unused_path(folder, names.file_stem(path.stem), ".jpg")
    files.write_bytes(picture, jpeg_of(flat.picture))
    allow([picture])
    return work.new_map(path.stem, flat.grid, picture)


def _to_align(path: Path, layout: str, progress: Progress) -> Map:
    board = edits.new_map(work.photographed_game(), path.stem, *_ROOMY, layout)
    allow([path])
    board = look.with_look(board, on_board=False, compass=False)
    return tracing.with_picture(board, path, Artwork(path).aspect)


def _ask_layout(parent: QWidget | None, trouble: str) -> str:
    box = controls.message_box(parent, trouble)
    box.setInformativeText(
        box.tr("Or line this photo up by hand, at four mileposts. Which way do its mileposts run?")
    )
    ways = {"pointy": box.tr("In straight &rows"), "flat": box.tr("In straight &columns")}
    buttons = {
        key: box.addButton(text, QMessageBox.ButtonRole.AcceptRole) for key, text in ways.items()
    }
    box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel))
    box.exec()
    return next((key for key, button in buttons.items() if box.clickedButton() is button), "")


def ask_for_photo(parent: QWidget | None) -> tuple[Map, bool] | None:
    """A map with the photo under it, and whether that is aligned. None if the user gave up."""
    tr = partial(QApplication.translate, "from_photo")
    filters = f"{tr('Photos')} ({underlay.file_patterns()} *.heic *.HEIC *.JPG)"
    path = controls.ask_open_path(
        parent, tr("A photo of the whole board"), settings.last_folder(), filters
    )
    if path is None:
        return None
    try:
        return wait_for(parent, tr("Finding the mileposts…"), partial(_straightened, path)), True
    except work.NoLattice as error:
        if layout := _ask_layout(parent, str(error)):
            return wait_for(
                parent, tr("Reading the photo…"), partial(_to_align, path, layout)
            ), False
    return None


def start_work(window: "EditorWindow", is_aligned: bool) -> None:
    window.document.mark_saved(None, None)
    if is_aligned:
        window.open_game_panel(_PANEL)
        return
    window.commands["hex_lines"].setChecked(True)
    window.show_layers()
    window.toolbox.pick(window.toolbox.of_kind(AlignPicture))
    text = window.tr(
        "Choose four mileposts near the corners of the board, and count the rows and columns "
        "between them. Drag each to the middle of its hex; the status line names the hex."
    )
    window.banner.tell(text, (window.tr("They are in &place"), partial(_go_on, window)))


def _go_on(window: "EditorWindow") -> None:
    window.banner.hide()
    window.open_game_panel(_PANEL)
