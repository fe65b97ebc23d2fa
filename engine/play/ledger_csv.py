"""A game's ledger for a spreadsheet."""

import csv
import io
from contextlib import AbstractContextManager
from pathlib import Path

from engine.books.state import TABLE
from engine.components.picture_paths import files_used_by
from engine.core import files
from engine.core.errors import BoardwrightError
from engine.core.outputs import Written, safeguard
from engine.play.history import ledger_rows
from engine.play.journal import is_game_file
from engine.play.session import Session


def as_text(cell: str) -> str:
    """A spreadsheet would run text that starts like a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def game_output(session: Session, path: Path) -> AbstractContextManager[Written]:
    """For writing anything about a game."""
    if is_game_file(path):
        raise BoardwrightError(f"{path} is a game, and would be lost. Choose another name.")
    used = files_used_by(session.board) if session.board and path.exists() else {}
    return safeguard([path], used, origin=f"game {session.path.name}")


def export_ledger(session: Session, path: Path, viewer: str = TABLE) -> Written:
    """One row for each movement, as the viewer may see it."""
    rows = [
        [
            move.entry.number,
            move.entry.time,
            *map(as_text, (move.source, move.target)),
            move.amount,
            *map(as_text, (move.asset, move.purpose, " ".join(move.entry.overruled))),
        ]
        for move in ledger_rows([session.view_entry(e, viewer) for e in session.entered])
    ]
    text = io.StringIO()
    heading = ["entry", "time", "from", "to", "amount", "asset", "for", "overruled"]
    csv.writer(text).writerows([heading, *rows])
    # The byte order mark is what tells Excel that the names are UTF-8.
    with game_output(session, path) as written:
        files.write_bytes(path, text.getvalue().encode("utf-8-sig"))
    return written
