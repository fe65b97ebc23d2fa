"""What the windows remember: their places, the theme, recent files."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings
from PySide6.QtWidgets import QMainWindow

from engine.core import files, folders
from engine.render.pages import locale_paper

MAX_RECENT = 12


def settings() -> QSettings:
    return QSettings(str(folders.user_folder() / "settings.ini"), QSettings.Format.IniFormat)


def choice(key: str, allowed: tuple[str, ...] | list[str], default: str) -> str:
    value = settings().value(key)
    return str(value) if value in allowed else default


def usual_paper() -> str:
    return choice("print/paper", ("a4", "letter", "a3"), locale_paper())


def _remembered() -> list[str]:
    stored = settings().value("recent")
    return [n for n in (stored if isinstance(stored, list) else [stored]) if isinstance(n, str)]


def recent_files() -> list[Path]:
    return [Path(name) for name in _remembered() if files.is_file(name)]


def remember_file(path: Path) -> None:
    names = dict.fromkeys([str(path.absolute()), *_remembered()])
    settings().setValue("recent", list(names)[:MAX_RECENT])


def last_folder() -> Path:
    own = folders.user_folder()
    return next((path.parent for path in recent_files() if own not in path.parents), Path.home())


def restore_window(window: QMainWindow, name: str, width: int, height: int) -> None:
    stored = settings()
    geometry, docks = stored.value(f"{name}/geometry"), stored.value(f"{name}/docks")
    if not (isinstance(geometry, QByteArray) and window.restoreGeometry(geometry)):
        room = window.screen().availableGeometry()
        window.resize(min(width, room.width()), min(height, room.height() - 30))
    if isinstance(docks, QByteArray):
        window.restoreState(docks)


def remember_window(window: QMainWindow, name: str) -> None:
    stored = settings()
    stored.setValue(f"{name}/geometry", window.saveGeometry())
    stored.setValue(f"{name}/docks", window.saveState())
