"""Using a second core for a moment, where a command can fork. Anywhere else the work waits."""

import os
import pickle
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

Result = TypeVar("Result")


def _has_one_thread() -> bool:
    """Forking is safe only then, as in the command. Only Linux tells of Qt's threads too."""
    threads = Path("/proc/self/task")
    return threads.is_dir() and len(list(threads.iterdir())) == 1


@contextmanager
def made_elsewhere(make: Callable[[], Result]) -> Iterator[Callable[[], Result]]:
    """Start `make` in a second process where that is possible. Yields how to get its result."""
    if sys.platform != "linux" or not _has_one_thread():
        yield make
        return
    reading, writing = os.pipe()
    if (child := os.fork()) == 0:
        try:
            os.close(reading)
            with os.fdopen(writing, "wb") as pipe:
                pickle.dump(make(), pipe)
        finally:
            os._exit(0)
    os.close(writing)
    with os.fdopen(reading, "rb") as source:

        def collect() -> Result:
            try:
                result: Result = pickle.load(source)
            except (EOFError, pickle.UnpicklingError):
                return make()  # it failed there, so let it succeed or fail here
            return result

        try:
            yield collect
        finally:
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)
