"""Bringing a spreadsheet into a map: all of it, or on any fault nothing."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from engine.board.model import Map
from engine.core import files, names
from engine.core.errors import BoardwrightError
from engine.core.progress import Progress, no_progress
from engine.editing import decks
from engine.formats.tables.deck_import import import_deck
from engine.formats.tables.delimited import read_delimited
from engine.formats.tables.place_import import import_places, refuse_loose_ends
from engine.formats.tables.sheet import MAX_BYTES, SUFFIXES, ImportReport, Sheet
from engine.formats.tables.table import HeadedTable
from engine.formats.tables.targets import Target, assign, key_of
from engine.formats.tables.workbook import read_workbook

_OTHER_SPREADSHEETS = (".txt", ".tab", ".xlsm", ".xls", ".ods", ".numbers")
"""Read if they can be, and otherwise refused with advice."""


@dataclass(frozen=True)
class ImportedTable:
    board: Map
    summary: Sequence[str]
    """A line for each deck, and for the places."""
    skipped: Sequence[str]
    remarks: Sequence[str]
    decks: Sequence[str] = ()
    """The names of those that it had rows for."""


def is_table(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES + _OTHER_SPREADSHEETS


def read_sheets(
    path: Path, progress: Progress = no_progress, where: str = "", encoding: str | None = None
) -> list[Sheet]:
    """Those that are not empty. The content tells the format, since names often lie."""
    content, where = files.read_bytes(path, MAX_BYTES), where or str(path)
    if content.startswith(b"\xd0\xcf\x11\xe0") or path.suffix.lower() == ".numbers":
        raise BoardwrightError(
            f"{path} is in an older or another format, or has a password. Save it as .xlsx or "
            ".csv, with no password."
        )
    if content.startswith(b"PK\x03\x04"):
        sheets = read_workbook(content, where, progress)
    else:
        decoded = files.decode(content, where, encoding)
        sheets = [read_delimited(decoded.text, where, path.stem)]
        sheets[0].remarks = decoded.remarks(where)
    if not any(sheet.rows for sheet in sheets):
        raise BoardwrightError(f"{path} is empty. It needs a heading row, and rows under that.")
    return [sheet for sheet in sheets if sheet.rows]


def _sheet_named(sheets: Sequence[Sheet], name: str) -> Sheet:
    by_name = {sheet.name: sheet for sheet in sheets}
    if found := names.find(name, by_name):
        return by_name[found]
    raise BoardwrightError(
        f'There is no sheet "{names.shorten(name)}". {names.hint(name, by_name)}'
    )


def import_sheets(
    board: Map,
    sheets: Sequence[Sheet],
    stem: str,
    *,
    deck: str | None = None,
    places: bool = False,
    add: bool = False,
    sheet: str | None = None,
    progress: Progress = no_progress,
) -> ImportedTable:
    """`stem` names a deck that nothing else does."""
    if places and deck is not None:
        raise BoardwrightError("Places are in no deck. Ask for the places or for a deck.")
    sheets = sheets if sheet is None else [_sheet_named(sheets, sheet)]
    report = ImportReport(remarks=[remark for each in sheets for remark in each.remarks])
    asked: list[Target] = (
        [None] if places else [] if deck is None else [decks.deck_named(board, deck)]
    )
    groups: dict[str | None, tuple[Target, list[HeadedTable]]] = {}
    for target, table in assign(board, sheets, stem, asked, report):
        groups.setdefault(key_of(target), (target, []))[1].append(table)
    after = board
    # Places first, since cards name them; with a bad place, those cards would seem bad too.
    if None in groups:
        after = import_places(after, groups[None][1], add, report, progress)
        report.raise_any()
    for target, tables in groups.values():
        if target:
            after = import_deck(after, target, tables, add, report, progress)
    report.raise_any()
    refuse_loose_ends(board, after)
    old = {card.id for card in board.cards}
    after = decks.with_numbers(after, (card.id for card in after.cards if card.id not in old))
    filled = [target.name for target, _ in groups.values() if target]
    after = board if after == board else after
    return ImportedTable(after, report.summary, report.skipped, report.remarks, filled)


def import_table(
    board: Map,
    path: str | os.PathLike[str],
    *,
    deck: str | None = None,
    places: bool = False,
    add: bool = False,
    sheet: str | None = None,
    encoding: str | None = None,
    progress: Progress = no_progress,
) -> ImportedTable:
    """The map with the cards or places of a spreadsheet in it, and what could not be carried over.

    The rows replace their deck, or the places, unless `add` is set. With neither `deck` nor
    `places`, the file's columns and names say what it holds. `encoding` is that of a text file,
    such as "windows-1250", where it is neither Unicode nor the system's code page.
    """
    sheets = read_sheets(Path(path), progress, encoding=encoding)
    return import_sheets(
        board,
        sheets,
        Path(path).stem,
        deck=deck,
        places=places,
        add=add,
        sheet=sheet,
        progress=progress,
    )
