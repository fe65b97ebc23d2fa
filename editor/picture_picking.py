"""Asking for a picture. Whatever the user picks, they have allowed."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from engine.board.model import Map
from engine.components.own_art import image_file
from engine.components.picture_access import allow
from engine.components.picture_paths import find_picture, name_for
from engine.components.symbols import names_a_file
from engine.core.errors import BoardwrightError
from engine.core.progress import Progress
from engine.render import underlay
from engine.render.artwork import artwork_of
from engine.render.picture_reader import fault_of
from widgets import controls, settings
from widgets.tasks import wait_for


def ask_picture(parent: QWidget, title: str, folder: Path) -> Path | None:
    filters = f"{parent.tr('Pictures')} ({underlay.file_patterns()})"
    if path := controls.ask_open_path(parent, title, folder, filters):
        with controls.reporting(parent):
            allow([path])
    return path


def start_folder(board: Map) -> Path:
    return board.saved_in[-1] if board.saved_in else settings.last_folder()


def _name_in(board: Map, path: Path) -> str:
    return name_for(board, path) if board.saved_in else path.absolute().as_posix()


def ask_card_picture(parent: QWidget, title: str, board: Map) -> str:
    """Its name on a card or a template. Empty if the user gave up."""
    path = ask_picture(parent, title, start_folder(board))
    return _name_in(board, path) if path else ""


def taken_in(parent: QWidget, board: Map, path: Path) -> str:
    """Its name on the board, once it is allowed and read. Empty if the user was told why not."""
    name = _name_in(board, path)

    def read(progress: Progress) -> None:
        if not names_a_file(name):
            raise BoardwrightError(f"Cannot use {path}. Choose a PNG, JPEG or SVG.")
        allow([path])
        file = find_picture(board, name)
        if not ((source := image_file(file)) and artwork_of(source)):
            raise BoardwrightError(f"Cannot show {path}: it {fault_of(file)}.")

    with controls.reporting(parent):
        wait_for(parent, parent.tr("Reading the picture…"), read, False)
        return name
    return ""
