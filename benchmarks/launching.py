"""The real `edit` command, which prints a line and ends as soon as its board is sharp.

With `named` after the map, it also waits for the names, which on a large board come later.
"""

import gc
import os
import sys

from boardwright import cli


def edit(path: str, named: str = "") -> None:
    gc.disable()  # the command does so before it imports these
    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QApplication

    from boardwright import application
    from editor.window import EditorWindow

    def look() -> None:
        for window in QApplication.topLevelWidgets():
            if not isinstance(window, EditorWindow) or not window.isVisible():
                continue
            if window.canvas.is_sharp if named else window.canvas.is_painted:
                print("sharp", flush=True)
                window.file_commands.autosave.discard()
                os._exit(0)

    watch = QTimer(application.start(), interval=4)
    watch.timeout.connect(look)
    watch.start()
    sys.argv[1:] = "edit", path
    cli.script()


if __name__ == "__main__":
    edit(*sys.argv[1:])
