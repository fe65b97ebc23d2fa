"""The far end of a job that runs in a process of its own. It needs no Qt."""

import signal
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress

from engine.core.errors import BoardwrightError

if sys.platform == "win32":
    from multiprocessing.connection import PipeConnection as Connection
else:
    from multiprocessing.connection import Connection

__all__ = ["ANSWER", "FAULT", "PROGRESS", "REFUSAL", "Connection", "run"]

PROGRESS, ANSWER, REFUSAL, FAULT = range(4)


def run(pipe: Connection, job: Callable[..., object], *arguments: object) -> None:
    """`job` takes the arguments and then a function for its progress."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(BrokenPipeError):  # the window has gone
        try:
            pipe.send((ANSWER, job(*arguments, lambda *share: pipe.send((PROGRESS, *share)))))
        except BoardwrightError as error:
            pipe.send((REFUSAL, str(error), getattr(error, "choices", ())))
        except Exception:
            pipe.send((FAULT, traceback.format_exc()))
