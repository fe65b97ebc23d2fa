"""Asking the worker process for a best run, without waiting for it."""

import multiprocessing
import time
from contextlib import suppress
from dataclasses import replace

from PySide6.QtCore import QObject, QTimer, Signal

from engine.core.errors import WorkerFault
from engine.core.worker_process import Connection
from engine.games.rails18xx.laying import worker
from engine.games.rails18xx.laying.worker import Question

_POLL_MS = 15


class Search(QObject):
    """The process is started at the first question, and kept until this object goes."""

    answered = Signal(object)
    """A `Run`, or a sentence that says why there is none."""
    progressed = Signal(float)
    """The seconds so far."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._pipe: Connection | None = None
        self._waiting: tuple[Question, float] | None = None
        self._is_working = self._is_wanted = False
        self._began = 0.0
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)

    @property
    def busy(self) -> bool:
        return bool(self._waiting) or self._is_wanted

    def ask(self, question: Question, seconds: float) -> None:
        self.forget()
        # A copy has neither the file's text nor what was derived from it, so it is sent quickly.
        self._waiting = question._replace(board=replace(question.board, source=None)), seconds
        self._began = time.monotonic()
        self._timer.start()
        self._poll()

    def stop(self) -> None:
        """The best so far is still answered."""
        if self._waiting:
            self._waiting = self._waiting[0], 0.0
        elif self._pipe and self._is_working:
            with suppress(OSError):
                self._pipe.send(None)

    def forget(self) -> None:
        self._waiting, self._is_wanted = None, False
        self.stop()

    def close(self) -> None:
        """Closing the pipe ends the process."""
        self._timer.stop()
        if self._pipe:
            self._pipe.close()
        self._pipe, self._waiting, self._is_working, self._is_wanted = None, None, False, False

    def _start(self) -> Connection:
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        context.Process(target=worker.serve, args=(theirs,), daemon=True).start()
        theirs.close()
        self.destroyed.connect(lambda: ours.close())
        self._is_working = True  # until it says that it is ready
        return ours

    def _poll(self) -> None:
        try:
            self._exchange()
        except (EOFError, OSError):
            was_wanted = self.busy
            self.close()
            if was_wanted:
                self.answered.emit(self.tr("The search stopped with no answer. Try it again."))
        if self.busy:
            self.progressed.emit(time.monotonic() - self._began)
        else:
            self._timer.stop()

    def _exchange(self) -> None:
        self._pipe = pipe = self._pipe or self._start()
        if self._is_working and pipe.poll():
            answer, was_wanted = pipe.recv(), self._is_wanted
            self._is_working = self._is_wanted = False
            if isinstance(answer, WorkerFault):
                if was_wanted:
                    self.answered.emit(self.tr("The search stopped with no answer."))
                raise answer
            if was_wanted:
                self.answered.emit(answer)
        if self._waiting and not self._is_working:
            pipe.send(self._waiting)
            self._waiting, self._is_working, self._is_wanted = None, True, True
