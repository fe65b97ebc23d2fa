"""The process that looks for best runs, so that no window has to wait."""

import signal
import traceback
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import NamedTuple

from engine.board.model import Map
from engine.core.errors import BoardwrightError, WorkerFault
from engine.games.rails18xx.routes import Run, best_run


class Question(NamedTuple):
    board: Map
    company: str
    trains: tuple[str, ...]
    phase: str


def serve(pipe: Connection) -> None:
    """Says that it is ready, then answers each question with a run or a sentence.

    Anything sent meanwhile ends the search early. It stops when the window's end is closed.
    """
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, OSError):
        pipe.send(None)
        while True:
            if asked := pipe.recv():
                (board, company, trains, phase), seconds = asked
                answer: Run | str | WorkerFault
                try:
                    answer = best_run(board, company, trains, phase, seconds, pipe.poll)
                except BoardwrightError as error:
                    answer = str(error)
                except Exception:
                    answer = WorkerFault(traceback.format_exc())
                pipe.send(answer)
