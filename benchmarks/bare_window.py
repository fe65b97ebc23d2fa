"""A yardstick for the machine: an empty Qt window that has imported shapely and read a map."""

import os
import sys
from pathlib import Path

import shapely  # noqa: F401
import tomli
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QApplication, QWidget


class _Window(QWidget):
    def paintEvent(self, event: QPaintEvent) -> None:
        print("shown", flush=True)
        os._exit(0)


if __name__ == "__main__":
    application, window = QApplication(), _Window()
    tomli.loads(Path(sys.argv[1]).read_text("utf-8-sig"))
    window.resize(1440, 900)
    window.show()
    application.exec()
