"""Asking for a picture. Whatever the user picks, they have allowed."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from engine.board.model import Map
from engine.components.picture_access import allow
from engine.components.picture_paths import name_for
from engine.render import underlay
from widgets import controls, settings


def ask_picture(parent: QWidget, title: str, folder: Path) -> Path | None:
    filters = f"{parent.tr('Pictures')} ({underlay.file_patterns()})"
    if path := controls.ask_open_path(parent, title, folder, filters):
        with controls.reporting(parent):
            allow([path])
    return path


def ask_card_picture(parent: QWidget, title: str, board: Map) -> str:
    """Its name on a card or a template. Empty if the user gave up."""
    folder = board.saved_in[-1] if board.saved_in else settings.last_folder()
    path = ask_picture(parent, title, folder)
    if path is None:
        return ""
    return name_for(board, path) if board.saved_in else path.absolute().as_posix()
