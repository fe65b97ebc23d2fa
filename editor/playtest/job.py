"""A playtest behind the window. Its thread only waits: the games are played in other processes."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from engine.board.model import Map
from engine.core.errors import BoardwrightError, Cancelled

if TYPE_CHECKING:
    from engine.playtest.report import Report

_POLL_MS = 50


def _test(
    board: Map, games: int, players: int, seed: int, progress: Callable[[int, int], None]
) -> tuple["Report", list[str]]:
    from engine.playtest import comparison, runner
    from engine.playtest.report import report_on

    report = report_on(runner.run_games(board, games, players, seed, progress))
    progress(games, games)
    return report, comparison.remember(report)


class PlaytestJob(QObject):
    advanced = Signal(int)
    reported = Signal(object, list)
    """The report, and the change since the last run."""
    stopped = Signal(str)
    """With the cause, if it was not cancelled."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._future: Future[tuple[Report, list[str]]] | None = None
        self._stop, self._done = threading.Event(), [0]
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)
        stop = self._stop
        self.destroyed.connect(lambda: stop.set())

    @property
    def is_running(self) -> bool:
        return self._future is not None

    def start(self, board: Map, games: int, players: int, seed: int) -> None:
        stop, done = self._stop, self._done
        stop.clear()
        done[0] = 0

        def progress(played: int, total: int) -> None:
            done[0] = played
            if stop.is_set():
                raise Cancelled

        thread = ThreadPoolExecutor(1, "playtest")
        self._future = thread.submit(_test, board, games, players, seed, progress)
        thread.shutdown(wait=False)
        self._timer.start()

    def cancel(self) -> None:
        self._stop.set()

    def _poll(self) -> None:
        future = self._future
        if future is None or not future.done():
            self.advanced.emit(self._done[0])
            return
        self._future = None
        self._timer.stop()
        error = future.exception()
        if error is None:
            self.reported.emit(*future.result())
            return
        self.stopped.emit("" if isinstance(error, Cancelled) else str(error))
        if not isinstance(error, BoardwrightError | Cancelled):
            raise error
