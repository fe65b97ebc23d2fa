"""The log of faults, for a user to send. It holds no map, game or setting."""

import faulthandler
import platform
import sys
import time
import traceback
from contextlib import suppress
from pathlib import Path

import boardwright
from engine.core import folders

MAX_BYTES = 500_000


def path() -> Path:
    return folders.user_folder() / "errors.log"


def report_of(error: BaseException) -> str:
    qt = sys.modules.get("PySide6")
    versions = [
        f"Boardwright {boardwright.__version__}",
        f"Python {platform.python_version()}",
        *([f"PySide6 {qt.__version__}"] if qt else []),
        f"{platform.system()} {platform.release()} {platform.machine()}",
    ]
    trace = "".join(traceback.format_exception(error))
    return f"{time.strftime('%Y-%m-%d %H:%M:%S')}, {', '.join(versions)}\n{trace}\n"


def add(report: str) -> bool:
    """Whether it was written. A long log loses its older half."""
    try:
        path().parent.mkdir(parents=True, exist_ok=True)
        with path().open("ab") as log:
            if log.tell() > MAX_BYTES:
                newer = path().read_bytes()[-MAX_BYTES // 2 :]
                log.truncate(0)
                log.write(newer)
            log.write(report.encode(errors="backslashreplace"))
    except OSError:
        return False
    return True


def note_crashes() -> None:
    """A crash inside Qt ends the process at once, but leaves in the log where that was."""
    with suppress(OSError):
        path().parent.mkdir(parents=True, exist_ok=True)
        faulthandler.enable(path().open("ab"))
