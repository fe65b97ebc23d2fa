"""A game's file: one SQLite database that holds its set-up, its map and its entries."""

import json
import os
import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from engine.books.entries import Entry
from engine.books.events import EVENT_TYPES
from engine.books.state import TurnId
from engine.core import files, names
from engine.core.errors import BoardwrightError

SUFFIX = ".game"
FORMAT = 2
APPLICATION_ID = int.from_bytes(b"Bdwr")

_SCHEMA = """
CREATE TABLE setup (json TEXT NOT NULL, map TEXT, crc INTEGER NOT NULL);
CREATE TABLE head (cursor INTEGER NOT NULL, last INTEGER NOT NULL, rewrites INTEGER NOT NULL);
CREATE TABLE entries (number INTEGER PRIMARY KEY, json TEXT NOT NULL, crc INTEGER NOT NULL);
"""
_LOOKS = "CREATE TABLE IF NOT EXISTS looks (after INTEGER NOT NULL, time TEXT, text TEXT NOT NULL)"
_TAPS = "CREATE TABLE IF NOT EXISTS taps (id TEXT PRIMARY KEY)"


class StorageError(BoardwrightError):
    """The game's file cannot be read or written. It is as it was."""


class Look(NamedTuple):
    """A glimpse of a secret on the shared screen. It is no entry, so Undo cannot hide it."""

    after: int
    """The last entry in force at the time."""
    time: str
    text: str


class Head(NamedTuple):
    cursor: int
    """The last entry in force."""
    last: int
    """The last entry that redo could bring back."""
    rewrites: int
    """Counts the times that undone entries were replaced; other readers then start again."""


def is_game_file(path: Path) -> bool:
    try:
        with path.open("rb") as stream:
            return stream.read(16) == b"SQLite format 3\0"
    except OSError:
        return False


def _as_json(entry: Entry) -> list[Any]:
    """The first three items are all that format 1 has."""
    return [
        entry.time,
        [event.as_json() for event in entry.events],
        entry.overruled,
        entry.action,
        entry.settled,
        entry.turn,
        entry.is_struck,
        [[revision.number, *_as_json(revision)] for revision in entry.revisions],
        entry.by,
    ]


def _from_json(
    number: int,
    time: str,
    events: list[dict[str, Any]],
    overruled: list[str],
    action: dict[str, Any] | None = None,
    settled: dict[str, Any] | None = None,
    turn: list[str] | None = None,
    is_struck: bool = False,
    revisions: Sequence[list[Any]] = (),
    by: str = "",
) -> Entry:
    return Entry(
        number,
        time,
        [EVENT_TYPES[event.pop("event")](**event) for event in events],
        tuple(overruled),
        action,
        settled,
        TurnId(*turn) if turn else None,
        is_struck,
        [_from_json(*revision) for revision in revisions] or (),
        by,
    )


def _row(entry: Entry) -> tuple[int, str, int]:
    text = json.dumps(_as_json(entry), separators=(",", ":"))
    return entry.number, text, zlib.crc32(text.encode(), entry.number)


def _setup_crc(setup: str, map_text: str | None) -> int:
    return zlib.crc32((setup + (map_text or "")).encode())


def create(
    path: Path,
    setup: dict[str, Any],
    map_text: str | None,
    entries: Sequence[Entry],
    cursor: int = 0,
) -> None:
    """Write a new game whole, and never over another file. `entries` begin with the set-up."""
    exists = StorageError(f"{path} exists already, and is never overwritten. Choose another name.")
    files.refuse_forbidden_name(path)
    if os.path.lexists(path):
        raise exists
    memory, text = sqlite3.connect(":memory:"), json.dumps(setup)
    memory.executescript(
        f"PRAGMA application_id={APPLICATION_ID}; PRAGMA user_version={FORMAT};{_SCHEMA}{_LOOKS}"
    )
    with memory:
        memory.execute(
            "INSERT INTO setup VALUES (?, ?, ?)", (text, map_text, _setup_crc(text, map_text))
        )
        memory.execute("INSERT INTO head VALUES (?, ?, 0)", (cursor, len(entries) - 1))
        memory.executemany("INSERT INTO entries VALUES (?, ?, ?)", map(_row, entries))
    content = memory.serialize()
    memory.close()
    with files.draft_beside(path) as draft:
        with draft.open("wb") as stream:
            stream.write(content)
            stream.flush()
            files.full_sync(stream.fileno())
        # SQLite would play the leftover journal of a deleted namesake into the new game.
        Path(f"{path}-journal").unlink(missing_ok=True)
        try:
            try:
                os.link(draft, path)
            except FileExistsError:
                raise
            except OSError:  # a memory stick has no hard links
                path.touch(exist_ok=False)
                draft.replace(path)
        except FileExistsError:
            raise exists from None
    files.sync_folder(path.parent)


def address_of(uri: str) -> str:
    """SQLite refuses a host, as in `file://nas/games`. It takes a share as part of the path."""
    place = uri.removeprefix("file://")
    return f"file://{place if place.startswith('/') else f'//{place}'}?mode=rw"


class Journal:
    """It connects anew for each transaction. A connection that stayed open would go on reading
    its own cache, or a deleted file, after a sync program had put another copy in its place."""

    def __init__(self, path: Path, patience_seconds: float) -> None:
        self.path, self._patience_seconds = path, patience_seconds
        self._address = address_of(path.absolute().as_uri())
        self._check_header()
        try:
            with self.transaction(writing=False):
                if self._db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                    raise self.damaged()
                ((text, self.map_text, crc),) = self._db.execute("SELECT json, map, crc FROM setup")
                if _setup_crc(text, self.map_text) != crc:
                    raise self.damaged()
                self.setup: dict[str, Any] = json.loads(text)
                self._setup_crc = crc
        except (ValueError, TypeError):
            raise self.damaged() from None

    def _check_header(self) -> None:
        """Judge the file before SQLite opens it, which might tidy a file that is not ours."""
        try:
            with self.path.open("rb") as stream:
                header = stream.read(100)
        except FileNotFoundError:
            close = names.nearest(str(self.path), map(str, self.path.parent.glob(f"*{SUFFIX}")))
            advice = f'Did you mean "{close}"?' if close else "Check its name and folder."
            raise StorageError(f"There is no game at {self.path}. {advice}") from None
        except OSError as error:
            raise StorageError(files.why_unreadable(self.path, error)) from None
        if (
            not header.startswith(b"SQLite format 3\0")
            or int.from_bytes(header[68:72]) != APPLICATION_ID
        ):
            raise StorageError(
                f"{self.path} is not a Boardwright game, or is damaged. It was left as it is. "
                "Check that it is the right file."
            )
        if int.from_bytes(header[60:64]) > FORMAT:
            raise self.newer()

    def damaged(self) -> StorageError:
        return StorageError(
            f"{self.path} is damaged, and was left as it is. Use a copy of it if you have one, or "
            "start a new game from the balances on the table."
        )

    def newer(self) -> StorageError:
        return StorageError(
            f"{self.path} is from a newer release, and was left as it is. Update Boardwright to "
            "open it."
        )

    @contextmanager
    def _translating(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorcode", 0)
            is_barred = code & 0xFF in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN)
            if code & 0xFF in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED) or (
                is_barred and files.is_held(self.path)
            ):
                cause = "another program is holding it. Close that program and try again."
            elif code == sqlite3.SQLITE_READONLY_DBMOVED or not os.path.lexists(self.path):
                cause = "it was moved or deleted while open. Put it back, or open it where it is."
            elif is_barred or code & 0xFF == sqlite3.SQLITE_PERM:
                cause = "it or its folder is read-only. Copy it to a folder that you may write to."
            elif code & 0xFF in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
                cause = "the disk is full or cannot be written. Free some space and try again."
            else:
                raise self.damaged() from None
            raise StorageError(f"Nothing was changed in {self.path}: {cause}") from None

    @contextmanager
    def transaction(self, writing: bool, wait: bool = True) -> Iterator[None]:
        """A writing one holds off other writers, and is on disk when the block has ended.

        Unless it may `wait`, a file that another program holds is an error at once.
        """
        timeout = self._patience_seconds if wait else 0
        with self._translating():
            db = sqlite3.connect(self._address, timeout=timeout, uri=True, isolation_level=None)
            with closing(db):
                self._db = db
                db.execute("PRAGMA synchronous=EXTRA")
                db.execute("PRAGMA fullfsync=ON")  # on macOS, fsync alone stops at the disk's cache
                db.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
                (self._format,) = db.execute("PRAGMA user_version").fetchone()
                if self._format > FORMAT:
                    raise self.newer()
                yield
                db.execute("COMMIT")

    def head(self) -> Head:
        if self._db.execute("SELECT crc FROM setup").fetchone() != (self._setup_crc,):
            raise StorageError(
                f"Nothing was changed in {self.path}: another game has taken its place. Put this "
                "one back, or close it and open the other."
            )
        row = self._db.execute("SELECT cursor, last, rewrites FROM head").fetchone()
        if not row or any(type(value) is not int for value in row) or not 0 <= row[0] <= row[1]:
            raise self.damaged()
        return Head(*row)

    def checksum(self, last: int) -> int:
        """Of the entries up to `last`. It tells one copy of a game from another."""
        query = "SELECT total(crc) FROM entries WHERE number <= ?"
        return int(self._db.execute(query, (last,)).fetchone()[0])

    def entries(self, first: int, head: Head) -> list[Entry]:
        """From `first` to the last, including those that are undone."""
        query = (
            "SELECT number, CAST(json AS BLOB), crc FROM entries WHERE number >= ? ORDER BY number"
        )
        rows = self._db.execute(query, (first,)).fetchall()
        if len(rows) != head.last + 1 - first or any(
            number != expected or not text or zlib.crc32(text, number) != crc
            for expected, (number, text, crc) in enumerate(rows, first)
        ):
            raise self.damaged()
        try:
            parsed = json.loads(b"[" + b",".join(row[1] for row in rows) + b"]")
            return [_from_json(number, *row) for number, row in enumerate(parsed, first)]
        except (KeyError, TypeError, ValueError):
            raise self.newer() from None  # intact, yet not understood

    def _upgrade(self) -> None:
        if self._format < FORMAT:
            self._db.execute(_LOOKS)
            self._db.execute(f"PRAGMA user_version={FORMAT}")

    def looks(self) -> list[Look]:
        if self._format < 2:
            return []
        query = "SELECT CAST(after AS INTEGER), time, CAST(text AS TEXT) FROM looks ORDER BY rowid"
        return [Look(*row) for row in self._db.execute(query)]

    def add_look(self, look: Look) -> None:
        self._upgrade()
        self._db.execute("INSERT INTO looks VALUES (?, ?, ?)", look)

    def has_tap(self, tap: str) -> bool:
        if not self._db.execute("SELECT 1 FROM sqlite_schema WHERE name = 'taps'").fetchone():
            return False
        return bool(self._db.execute("SELECT 1 FROM taps WHERE id = ?", (tap,)).fetchone())

    def add_tap(self, tap: str) -> None:
        """It stays when its entry is undone, so that it never counts again."""
        self._db.execute(_TAPS)
        self._db.execute("INSERT INTO taps VALUES (?)", (tap,))

    def append(self, entry: Entry, head: Head) -> Head:
        """Add an entry after the cursor, in place of any that were undone."""
        self._upgrade()
        self._db.execute("DELETE FROM entries WHERE number >= ?", (entry.number,))
        self._db.execute("INSERT INTO entries VALUES (?, ?, ?)", _row(entry))
        return self.move(
            Head(entry.number, entry.number, head.rewrites + (head.last > head.cursor))
        )

    def move(self, head: Head) -> Head:
        self._db.execute("UPDATE head SET cursor = ?, last = ?, rewrites = ?", head)
        return head
