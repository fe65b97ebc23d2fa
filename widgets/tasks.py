"""Work off the UI thread. Maps are immutable, so it needs no locks."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, ClassVar, NamedTuple, TypeVar

from PySide6.QtCore import QEventLoop, QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication, QProgressDialog, QPushButton, QWidget

from engine.core.errors import BoardwrightError, Cancelled
from engine.core.progress import Progress
from widgets import gestures
from widgets.warm_up import warm_up

Result = TypeVar("Result")

_POLL_MS = 8
_QUIET_SECONDS = 0.3
_background = ThreadPoolExecutor(2, "background")

warm_up()


class _Request(NamedTuple):
    job: Callable[[], Any]
    done: Callable[[Any], object]
    failed: Callable[[BoardwrightError], object] | None


class LatestJob(QObject):
    """Runs one job at a time and drops those that a newer one has overtaken.

    None starts during a gesture.
    """

    _urgent: ClassVar[list[Future[object]]] = []

    def __init__(self, parent: QObject, delay_ms: int = 0, is_urgent: bool = False) -> None:
        """While an urgent job runs no other starts, since threads share one interpreter."""
        super().__init__(parent)
        self._delay_ms, self._is_urgent = delay_ms, is_urgent
        self._waiting: _Request | None = None
        self._started: _Request | None = None
        self._future: Future[object] | None = None
        # Polling, where a signal would do, keeps the worker from touching a window that has gone.
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._step)

    @property
    def busy(self) -> bool:
        return bool(self._waiting or self._future)

    @property
    def is_running(self) -> bool:
        return bool(self._future and self._future.running())

    def run(
        self,
        job: Callable[[], Result],
        done: Callable[[Result], object],
        failed: Callable[[BoardwrightError], object] | None = None,
    ) -> None:
        """`done` or `failed` is called on the UI thread, unless a newer job has come by then."""
        self._waiting, self._started = _Request(job, done, failed), None
        self._timer.start(self._delay_ms)

    def forget(self) -> None:
        self._waiting = self._started = None

    def finish(self) -> None:
        """Wait for whatever is running, and start nothing more."""
        self.forget()
        if self._future:
            wait([self._future])

    def _step(self) -> None:
        if (future := self._future) and future.done():
            request, self._started, self._future = self._started, None, None
            error = future.exception()
            if request and request.failed and isinstance(error, BoardwrightError):
                request.failed(error)
            elif request:
                request.done(future.result())
        self._urgent[:] = (future for future in self._urgent if not future.done())
        may_start = not gestures.is_under_way() and (self._is_urgent or not self._urgent)
        if self._waiting and not self._future and may_start:
            self._started, self._waiting = self._waiting, None
            self._future = _background.submit(self._started.job)
            if self._is_urgent:
                self._urgent.append(self._future)
        if self.busy:
            self._timer.start(_POLL_MS)


def _progress_dialog(parent: QWidget | None, text: str, can_cancel: bool) -> QProgressDialog:
    dialog = QProgressDialog(text, "", 0, 0, parent)
    dialog.setWindowTitle("Boardwright")
    dialog.setWindowModality(Qt.WindowModality.ApplicationModal)
    # Enter often starts a job, and pressing it once more must not stop it.
    cancel = QPushButton(QApplication.translate("tasks", "Cancel"), autoDefault=False)
    dialog.setCancelButton(cancel if can_cancel else None)
    return dialog


def wait_for(
    parent: QWidget | None, text: str, job: Callable[[Progress], Result], can_cancel: bool = True
) -> Result:
    """Run a job while the window stays alive. If it lasts, show its progress and Cancel."""
    stop, share = threading.Event(), [0, 0]

    def progress(done: int, total: int) -> None:
        share[:] = done, total
        if stop.is_set():
            raise Cancelled

    pool = ThreadPoolExecutor(1)
    future, started = pool.submit(job, progress), time.monotonic()
    pool.shutdown(wait=False)
    dialog = None
    try:
        while not wait([future], timeout=_POLL_MS / 1000).done:
            if dialog is None and time.monotonic() - started < _QUIET_SECONDS:
                QApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
                continue
            if dialog is None:
                dialog = _progress_dialog(parent, text, can_cancel)
            if can_cancel and dialog.wasCanceled():
                stop.set()
                raise Cancelled
            dialog.show()
            dialog.setMaximum(share[1])
            dialog.setValue(share[0])
            QApplication.processEvents()
    finally:
        if dialog:
            dialog.reset()  # else its own timer shows it again, over the next dialog
            dialog.hide()
            dialog.deleteLater()
    return future.result()
