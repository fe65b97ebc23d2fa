"""Writing a map's cards or places as a spreadsheet."""

import os
from collections.abc import Sequence
from pathlib import Path

from engine.board.model import Map
from engine.components.picture_paths import files_used_by
from engine.core import files, names
from engine.core.errors import BoardwrightError
from engine.core.outputs import Written, safeguard
from engine.editing.decks import cards_of, decks_of, find_deck
from engine.formats.tables.columns import Layout, deck_layout
from engine.formats.tables.delimited import delimited_text
from engine.formats.tables.place_columns import place_layout
from engine.formats.tables.sheet import SUFFIXES
from engine.formats.tables.workbook import workbook_bytes
from engine.plugin.game import Deck

Rows = list[list[str]]


def _table(layout: Layout) -> Rows:
    rows = ([column.text(item) for column in layout.columns] for item in layout.items)
    return [[column.heading for column in layout.columns], *rows]


def _deck_table(board: Map, deck: Deck) -> Rows:
    heading, *rows = _table(deck_layout(board, deck))
    return [["Deck", *heading], *([deck.name, *row] for row in rows)]


def _joined(tables: Sequence[Rows]) -> Rows:
    """One under another, with the columns of all."""
    headings: dict[str, str] = {}
    rows: list[dict[str, str]] = []
    for heading, *body in tables:
        keys = [names.fold(title) for title in heading]
        headings |= {k: title for k, title in zip(keys, heading, strict=True) if k not in headings}
        rows += (dict(zip(keys, row, strict=True)) for row in body)
    return [list(headings.values()), *([row.get(key, "") for key in headings] for row in rows)]


def _chosen_decks(board: Map, name: str | None) -> list[Deck]:
    if name is None:
        if not board.cards:
            raise BoardwrightError(
                f"{board.title} has no cards. Name a deck to get its headings alone, or export "
                "the places."
            )
        return [deck for deck in decks_of(board) if cards_of(board, deck)]
    if deck := find_deck(board, name):
        return [deck]
    advice = names.hint(name, [deck.name for deck in decks_of(board)])
    raise BoardwrightError(f'There is no deck "{names.shorten(name)}". {advice}')


def export_table(
    board: Map, path: str | os.PathLike[str], what: str = "cards", deck: str | None = None
) -> tuple[int, Written]:
    """Write the `cards` (of one deck, or of all) or the `places`, and count them."""
    target = Path(path)
    suffix = target.suffix.lower()
    if suffix not in SUFFIXES:
        raise BoardwrightError(f"Cannot write a table to {path}. End it in .csv, .tsv or .xlsx.")
    if what not in ("cards", "places"):
        raise BoardwrightError(f"A spreadsheet holds cards or places, not {what}. Choose one.")
    if what == "places" and deck is not None:
        raise BoardwrightError("Places are in no deck. Ask for the places or for a deck.")
    if what == "places":
        tables = {"Places": _table(place_layout(board))}
    else:
        tables = {each.label: _deck_table(board, each) for each in _chosen_decks(board, deck)}
    if suffix == ".xlsx":
        try:
            content = workbook_bytes(tables)
        except OSError as error:  # openpyxl works through temporary files
            raise files.write_failure(target, error) from None
    else:
        text = delimited_text(_joined(list(tables.values())), "," if suffix == ".csv" else "\t")
        # The byte order mark is what tells Excel that the text is UTF-8.
        content = text.encode("utf-8-sig")
    with safeguard([target], files_used_by(board)) as written:
        files.write_bytes(target, content)
    return sum(len(table) - 1 for table in tables.values()), written
