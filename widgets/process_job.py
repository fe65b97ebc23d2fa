"""Long work in Python, in a spawned process so that the window keeps the interpreter."""

import multiprocessing
from collections.abc import Callable
from multiprocessing.process import BaseProcess

from PySide6.QtCore import QObject, QTimer, Signal

from engine.core import worker_process
from engine.core.errors import WorkerFault
from engine.core.worker_process import Connection

_POLL_MS = 30


class ProcessJob(QObject):
    progressed = Signal(int, int)
    answered = Signal(object)
    failed = Signal(str, object)
    """Why, and any names that were perhaps meant."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._running: tuple[BaseProcess, Connection] | None = None
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)

    @property
    def busy(self) -> bool:
        return self._running is not None

    def start(self, job: Callable[..., object], *arguments: object) -> None:
        """In place of any that is running. See `worker_process.run`."""
        self.cancel()
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe(duplex=False)
        process = context.Process(
            target=worker_process.run, args=(theirs, job, *arguments), daemon=True
        )
        process.start()
        theirs.close()
        self._running = process, ours
        self._timer.start()

    def cancel(self) -> None:
        self._timer.stop()
        if self._running:
            (process, pipe), self._running = self._running, None
            process.terminate()
            pipe.close()

    def _poll(self) -> None:
        while self._running:
            try:
                if not self._running[1].poll():
                    return
                kind, *parts = self._running[1].recv()
            except (EOFError, OSError):
                stopped = self.tr("The work stopped with no answer. Try other settings.")
                kind, parts = worker_process.REFUSAL, [stopped, ()]
            if kind == worker_process.PROGRESS:
                self.progressed.emit(*parts)
            elif kind == worker_process.FAULT:
                self.cancel()
                self.failed.emit(self.tr("The work stopped with no answer."), ())
                raise WorkerFault(*parts)
            else:
                self.cancel()
                (self.answered if kind == worker_process.ANSWER else self.failed).emit(*parts)
