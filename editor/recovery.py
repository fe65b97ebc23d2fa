"""Autosave, and finding what a crash left behind."""

import json
import os
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from editor.document import Document
from engine.board.model import Map
from engine.core import files, folders
from engine.core.errors import BoardwrightError
from engine.formats.map_writer import map_text
from widgets.tasks import LatestJob

AUTOSAVE_MS = 2000


def _folder() -> Path:
    return folders.user_folder() / "recovery"


def _lock(copy: Path) -> QLockFile:
    """Held while the editor that owns a copy runs; a dead process's lock gives way."""
    lock = QLockFile(str(copy.with_suffix(".lock")))
    lock.setStaleLockTime(0)
    return lock


def _remove(copy: Path) -> None:
    for path in (copy, copy.with_suffix(".json")):
        with suppress(OSError):
            path.unlink()


@dataclass(frozen=True)
class RecoveryFile:
    """Unsaved work whose editor is no longer running."""

    copy: Path
    title: str
    original: Path | None

    def discard(self) -> None:
        _remove(self.copy)


def recovery_files() -> list[RecoveryFile]:
    found = []
    for copy in sorted(_folder().glob("*.toml")):
        lock = _lock(copy)
        if lock.tryLock(0):
            lock.unlock()
            try:
                about = json.loads(copy.with_suffix(".json").read_bytes())
                original = Path(about["path"]) if about["path"] else None
                found.append(RecoveryFile(copy, str(about["title"]), original))
            except (OSError, ValueError, KeyError, TypeError):
                found.append(RecoveryFile(copy, "a map", None))
    return found


def _write(board: Map, original: Path | None, copy: Path) -> str:
    """Returns what went wrong, if anything did."""
    try:
        about = {"title": board.title, "path": original and str(original.absolute())}
        files.write_bytes(copy.with_suffix(".json"), json.dumps(about).encode())
        files.write_bytes(copy, map_text(board, copy.parent).encode())
    except BoardwrightError as error:
        return str(error)
    return ""


class Autosave(QObject):
    failed = Signal(str)

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document = document
        self._copy = _folder() / f"{os.urandom(6).hex()}.toml"
        self._lock = _lock(self._copy)
        self._writer = LatestJob(self)
        self._has_failed = False
        # Not restarted by further edits, so that steady drawing is saved too.
        self._timer = QTimer(self, singleShot=True, interval=AUTOSAVE_MS)
        self._timer.timeout.connect(self._save)
        document.changed.connect(self._schedule)

    def _schedule(self) -> None:
        if not self._document.is_modified:
            self.discard()
        elif not self._timer.isActive():
            self._timer.start()

    def _job(self) -> "partial[str]":
        with suppress(BoardwrightError):  # the write reports it
            files.ensure_folder(_folder())
        if not self._lock.isLocked():
            self._lock.tryLock(0)
        return partial(_write, self._document.located, self._document.path, self._copy)

    def _save(self) -> None:
        self._writer.run(self._job(), self._report)

    def _report(self, trouble: str) -> None:
        if trouble and not self._has_failed:
            self.failed.emit(trouble)
        self._has_failed = bool(trouble)

    def save_now(self) -> bool:
        self._writer.finish()
        return not self._document.is_modified or not self._job()()

    def discard(self) -> None:
        self._timer.stop()
        self._writer.finish()
        _remove(self._copy)
        self._lock.unlock()
