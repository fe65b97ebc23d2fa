"""The last resort in the windows: save the work, write the log, and say so."""

import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QApplication, QCheckBox, QMessageBox

from boardwright import error_log
from engine.core.errors import BoardwrightError, Cancelled
from widgets import controls
from widgets.rescue import Rescuable


@dataclass
class _Fault:
    """Errors of one kind from one place."""

    text: str
    """A user's error has its message here, and any other its report."""
    is_expected: bool
    is_logged: bool
    was_told: bool = False
    is_muted: bool = False


def _origin(error: BaseException) -> object:
    frames = traceback.walk_tb(error.__traceback__)
    return type(error), *[(frame.f_code, line) for frame, line in frames][-3:]


def _rescue_all() -> list[str]:
    told = []
    for window in QApplication.topLevelWidgets():
        if isinstance(window, Rescuable) and window.isVisible():
            try:
                told.append(window.rescue())
            except Exception as error:  # the other windows still have work to save
                error_log.add(error_log.report_of(error))
                name = window.windowTitle().replace("[*]", "")
                told.append(window.tr("“{}” could not be kept. Save it now.").format(name))
    return list(filter(None, told))


class FaultHandler(QObject):
    _caught = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._faults: dict[object, _Fault] = {}
        self._telling: _Fault | None = None
        # Queued: the fault may be in another thread, or in the middle of painting.
        self._caught.connect(self._tell, Qt.ConnectionType.QueuedConnection)

    @contextmanager
    def installed(self) -> Iterator[None]:
        before = sys.excepthook, threading.excepthook
        sys.excepthook = lambda kind, error, trace: self.catch(error)
        threading.excepthook = lambda caught: self.catch(caught.exc_value or caught.exc_type())
        try:
            yield
        finally:
            sys.excepthook, threading.excepthook = before

    def catch(self, error: BaseException) -> None:
        if isinstance(error, Cancelled):
            return
        if isinstance(error, BoardwrightError):
            fault = self._faults.setdefault(str(error), _Fault(str(error), True, False))
        elif known := self._faults.get(_origin(error)):
            fault = known
        else:
            report = error_log.report_of(error)
            fault = self._faults[_origin(error)] = _Fault(report, False, error_log.add(report))
        # A painter that these frames kept alive would crash Qt at the next painting.
        traceback.clear_frames(error.__traceback__)
        if not (self._telling or fault.is_muted):
            self._telling = fault
            self._caught.emit()

    def _tell(self) -> None:
        if (fault := self._telling) is None:
            return
        try:
            box = controls.message_box(QApplication.activeWindow(), fault.text)
            box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Ok))
            box.setEscapeButton(QMessageBox.StandardButton.Ok)
            if not fault.is_expected:
                self._explain(box, fault)
            if fault.was_told:  # one in painting comes back as soon as its message closes
                box.setCheckBox(mute := QCheckBox(self.tr("&Do not show this one again")))
                mute.toggled.connect(lambda is_on: setattr(fault, "is_muted", is_on))
            fault.was_told = True
            controls.run_dialog(box)
        finally:
            self._telling = None

    def _explain(self, box: QMessageBox, fault: _Fault) -> None:
        cause = self.tr(
            "Something went wrong inside Boardwright, and the last step may be unfinished. "
            "You can carry on. If it happens again, close Boardwright and start it again."
        )
        log = (
            self.tr("To report it, send this file:\n{}").format(error_log.path())
            if fault.is_logged
            else self.tr("The log could not be written. To report it, copy the details.")
        )
        box.setText("\n\n".join([cause, *_rescue_all(), log]))
        copy = box.addButton(self.tr("&Copy the details"), QMessageBox.ButtonRole.ActionRole)
        copy.clicked.disconnect()  # the message stays open
        copy.clicked.connect(lambda: QApplication.clipboard().setText(fault.text))
