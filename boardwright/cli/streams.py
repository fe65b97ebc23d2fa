"""Standard input and output, which may be a console, a pipe, a file or nothing at all."""

import errno
import io
import os
import sys


def prepare() -> None:
    # A program with no console has no streams. These stay open until it ends.
    sys.stdin = sys.stdin or open(os.devnull, encoding="utf-8")  # noqa: SIM115, PTH123
    sys.stdout = sys.stdout or open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115, PTH123
    sys.stderr = sys.stderr or open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115, PTH123
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write to a pipe or a file in a code page that lacks most letters.
            is_chosen = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding=None if is_chosen else "utf-8", errors="backslashreplace")


def has_console() -> bool:
    return sys.__stderr__ is not None


def is_closed_pipe(error: OSError) -> bool:
    if error.errno != errno.EINVAL:
        return isinstance(error, BrokenPipeError)
    # Windows gives this code for a closed pipe and for much else, so try the output again.
    try:
        print(flush=True)
    except OSError:
        return True
    return False


def drop_output() -> None:
    """Python would try to write what is left as it exits, and complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
