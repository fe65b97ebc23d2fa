"""A game's ledger for a spreadsheet."""

import csv
import io
from pathlib import Path

from engine import files
from engine.books.history import ledger_rows
from engine.books.journal import is_game_file
from engine.books.session import Session
from engine.books.table import TABLE
from engine.errors import BoardwrightError


def as_text(cell: str) -> str:
    """A spreadsheet would run text that starts like a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def export_ledger(session: Session, path: Path, viewer: str = TABLE) -> int:
    """Write one row for each movement, as the viewer may see it, and return how many."""
    if is_game_file(path):
        raise BoardwrightError(f"{path} is a game, and would be lost. Name a .csv file.")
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
    files.write_bytes(path, text.getvalue().encode("utf-8-sig"))
    return len(rows)
