"""Recognising a file that Boardwright wrote and nobody has changed since.

Its fingerprint is kept in the user's folder, which holds when the file is moved or copied, and in
an extended attribute where the system has them, which holds when the user's folder is another.
Neither shows beside the file. Where both are lost, it is merely taken for someone else's.
"""

import hashlib
import json
import os
import sqlite3
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from engine.core import files, folders

_ATTRIBUTE = "user.boardwright.output"
_MOST_RECORDS = 100_000
_SCHEMA = (
    "CREATE TABLE IF NOT EXISTS outputs (name, fingerprint, series, UNIQUE (name, fingerprint))"
)


def digest(path: Path) -> bytes:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").digest()


class OutputRecords:
    """Of files made from one `origin`. The name counts too, so a renamed copy is the user's."""

    def __init__(self, origin: str) -> None:
        self._origin = origin
        self._new: list[tuple[bytes, str, str]] = []
        self._path = folders.user_folder() / "outputs.db"
        self._db: sqlite3.Connection | None = None
        with suppress(sqlite3.Error):
            if files.is_file(self._path):
                self._db = sqlite3.connect(self._path)

    def _fingerprint(self, path: Path) -> str:
        about = json.dumps([path.name, self._origin]).encode()
        return hashlib.sha256(about + digest(path)).hexdigest()

    def series_of(self, path: Path) -> list[str] | None:
        """The sets of files that it was written as a part of. None if it is not ours."""
        if not files.is_file(path):
            return None
        known: dict[str, str] = {}
        with suppress(sqlite3.Error):
            if self._db:
                query = "SELECT fingerprint, series FROM outputs WHERE name = ?"
                known.update(self._db.execute(query, [os.fsencode(path.name)]))
        if sys.platform == "linux":
            with suppress(OSError, ValueError):
                fingerprint, series = os.getxattr(path, _ATTRIBUTE).decode().split(" ", 1)
                known[fingerprint] = series
        with suppress(OSError, KeyError, ValueError, TypeError):
            return list(json.loads(known[self._fingerprint(path)])) if known else None
        return None

    def add(self, path: Path, series: Sequence[str]) -> None:
        with suppress(OSError):
            fingerprint, listed = self._fingerprint(path), json.dumps(series)
            self._new.append((os.fsencode(path.name), fingerprint, listed))
            if sys.platform == "linux":
                os.setxattr(path, _ATTRIBUTE, f"{fingerprint} {listed}".encode())

    def close(self) -> None:
        with suppress(OSError, sqlite3.Error):
            if self._new:
                self._path.parent.mkdir(parents=True, exist_ok=True)
                self._db = self._db or sqlite3.connect(self._path)
                with self._db as db:
                    db.execute(_SCHEMA)
                    db.executemany("INSERT OR REPLACE INTO outputs VALUES (?, ?, ?)", self._new)
                    oldest = "(SELECT max(rowid) FROM outputs) - ?"
                    db.execute(f"DELETE FROM outputs WHERE rowid <= {oldest}", [_MOST_RECORDS])
        if self._db:
            self._db.close()
