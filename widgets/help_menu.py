"""The ways to the manual."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QDialog, QMainWindow

from engine.core import folders
from widgets import controls
from widgets.manual import show_manual


def add_help_key(dialog: QDialog, link: str) -> None:
    controls.add_action(dialog, "", partial(show_manual, dialog, link), "F1")


def _show_folder(folder: Path) -> None:
    QDesktopServices.openUrl(QUrl.fromLocalFile(str(folder)))


def add_help_menu(window: QMainWindow, page: str = "", game: str = "") -> None:
    """`page` is about this window, and by default the index. A game's page is named after it."""
    menu, show = window.menuBar().addMenu(window.tr("&Help")), partial(show_manual, window)
    controls.add_action(menu, window.tr("&Manual"), partial(show, page), "F1", "book-open")
    if game:
        controls.add_action(
            menu, window.tr("This &game’s rules and rulings"), partial(show, f"{game}.md")
        )
    controls.add_action(menu, window.tr("Your &first map"), partial(show, "first-map.md"))
    menu.addSeparator()
    own = window.tr("Open the folder of settings and &logs")
    controls.add_action(menu, own, lambda: _show_folder(folders.user_folder()))
    controls.add_action(menu, window.tr("&About and credits"), partial(show, "credits.md"))
