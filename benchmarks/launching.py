"""The real `edit` command, which prints a line and ends as soon as its board is sharp."""

import os
import sys

from boardwright import cli
from boardwright.cli import window_commands
from boardwright.cli.common import load_qt


def _watch_for_sharp() -> None:
    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QApplication

    from boardwright import application
    from editor.window import EditorWindow

    def look() -> None:
        for window in QApplication.topLevelWidgets():
            if isinstance(window, EditorWindow) and window.isVisible() and window.canvas.is_sharp:
                print("sharp", flush=True)
                window.filing.autosave.discard()
                os._exit(0)

    watch = QTimer(application.start(), interval=4)
    watch.timeout.connect(look)
    watch.start()


def edit(path: str) -> None:
    def load_and_watch(target: str | None) -> None:
        load_qt(target)
        _watch_for_sharp()

    sys.argv[1:] = "edit", path
    vars(window_commands)["load_qt"] = load_and_watch
    cli.script()


if __name__ == "__main__":
    edit(sys.argv[1])
