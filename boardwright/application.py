"""Starting Qt and the first window."""

import gc
import signal
import sys

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from boardwright import error_log
from boardwright.cli.common import FAULT
from boardwright.cli.streams import has_console
from boardwright.fault_handler import FaultHandler
from boardwright.garbage_collection import collect_between_events
from boardwright.overrides import guard_overrides
from boardwright.windows import Windows
from engine.core import folders
from engine.core.errors import BoardwrightError, Cancelled
from widgets import appearance, controls

_SWITCH_SECONDS = 0.0005
"""How long background Python may keep the window waiting, each time the window calls Qt."""


def start() -> QApplication:
    guard_overrides()
    application = QApplication.instance()
    if not isinstance(application, QApplication):
        application = QApplication(sys.argv[:1])
    application.setApplicationName("Boardwright")
    appearance.apply_theme()
    application.setWindowIcon(QIcon(str(folders.bundled("resources/desktop") / "boardwright.svg")))
    application.setDesktopFileName("boardwright")
    sys.setswitchinterval(_SWITCH_SECONDS)
    return application


def run(mode: str, target: str | None) -> int:
    gc.disable()  # until `collect_between_events` takes over
    application, windows = start(), Windows()
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    error_log.note_crashes()
    with (fault_handler := FaultHandler()).installed():
        try:
            windows.launch(mode, target)
        except Cancelled:
            pass
        except BoardwrightError as error:
            if not has_console():
                controls.show_error(None, error)
            raise
        except Exception as error:  # started from a menu, there is no terminal to tell
            fault_handler.catch(error)
            application.processEvents()
            return FAULT
        if not any(window.isVisible() for window in application.topLevelWidgets()):
            return 0
        collect_between_events()
        return application.exec()
