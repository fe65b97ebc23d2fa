"""Bringing a spreadsheet into a map. A sheet comes in whole, or on any fault not at all."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from engine.board.model import Map
from engine.core import files, names
from engine.core.errors import BoardwrightError, Cancelled
from engine.core.progress import Progress, no_progress
from engine.editing import decks
from engine.formats.tables import defines
from engine.formats.tables.deck_import import import_deck
from engine.formats.tables.delimited import read_delimited, refuse_plain_text
from engine.formats.tables.place_import import import_places, refuse_loose_ends
from engine.formats.tables.sheet import MAX_BYTES, SUFFIXES, ImportReport, Sheet
from engine.formats.tables.table import HeadedTable
from engine.formats.tables.targets import Target, assign, key_of
from engine.formats.tables.workbook import read_workbook

Assigned = Sequence[tuple[Target, HeadedTable]]


@dataclass(frozen=True)
class ImportedTable:
    board: Map
    summary: Sequence[str]
    """A line for each deck, and for the places."""
    skipped: Sequence[str]
    remarks: Sequence[str]
    decks: Sequence[str] = ()
    """The names of those that it had rows for."""


def read_sheets(
    path: Path, progress: Progress = no_progress, where: str = "", encoding: str | None = None
) -> list[Sheet]:
    """Those that are not empty. The content tells the format, since names often lie."""
    content, where = files.read_bytes(path, MAX_BYTES), where or str(path)
    if content.startswith(b"\xd0\xcf\x11\xe0") or path.suffix.lower() == ".numbers":
        raise BoardwrightError(
            f"{path} is in an older or another format, or has a password. Save it as .xlsx, "
            ".ods or .csv, with no password."
        )
    if content.startswith(b"PK\x03\x04"):
        sheets = read_workbook(content, where, progress)
    else:
        decoded = files.decode(content, where, encoding)
        sheets = [read_delimited(decoded.text, where, path.stem)]
        sheets[0].remarks = decoded.remarks(where)
        refuse_plain_text(sheets[0], is_named_table=path.suffix.lower() in SUFFIXES)
    if not any(sheet.rows for sheet in sheets):
        raise BoardwrightError(f"{path} is empty. It needs a heading row, and rows under that.")
    return _with_defines([sheet for sheet in sheets if sheet.rows], path, encoding)


def _with_defines(sheets: list[Sheet], path: Path, encoding: str | None) -> list[Sheet]:
    """Sheets of defines that the others refer to are no tables of their own."""
    tables = [sheet for sheet in sheets if not defines.holds_defines(sheet)]
    texts = (text for sheet in tables for row in sheet.rows for text in row.cells)
    if not any(defines.SIGN in text for text in texts):
        return sheets
    sources = [sheet for sheet in sheets if defines.holds_defines(sheet)]
    sources = sources or defines.sheets_beside(path, encoding)
    for sheet in tables:
        sheet.defines = defines.defines_for(sheet, sources)
    return tables


def _sheet_named(sheets: Sequence[Sheet], name: str) -> Sheet:
    by_name = {sheet.name: sheet for sheet in sheets}
    if found := names.find(name, by_name):
        return by_name[found]
    raise BoardwrightError(
        f'There is no sheet "{names.shorten(name)}". {names.hint(name, by_name)}'
    )


def _import_tables(
    board: Map, tables: Assigned, add: bool, report: ImportReport, progress: Progress
) -> tuple[Map, dict[str, str]]:
    """With the first fault of each sheet that cannot come in, by its `where`."""
    groups: dict[str | None, tuple[Target, list[HeadedTable]]] = {}
    # Places first, since cards name them.
    for target, table in sorted(tables, key=lambda pair: pair[0] is not None):
        groups.setdefault(key_of(target), (target, []))[1].append(table)
    bad: dict[str, str] = {}
    is_alone = len({table.sheet.where for _, table in tables}) == 1 or len(groups) == 1
    for target, own in groups.values():
        mine = ImportReport(skipped=report.skipped, remarks=report.remarks, summary=report.summary)
        try:
            if target:
                board = import_deck(board, target, own, add, mine, progress)
            else:
                board = import_places(board, own, add, mine, progress)
            fault = str(next(iter(mine.faults.values()), ""))
        except Cancelled:
            raise
        except BoardwrightError as error:
            if is_alone:
                raise
            fault = str(error)
        if is_alone:
            mine.raise_any()
        elif fault:
            # All the sheets of one deck stay out together, or the deck would lose cards.
            bad |= {table.sheet.where: fault for table in own}
            report.faults |= mine.faults
            if not target:
                break  # with a bad place, the cards that name it would seem bad too
    return board, bad


def _import_sound_sheets(
    board: Map, tables: Assigned, add: bool, report: ImportReport, progress: Progress
) -> tuple[Map, list[str]]:
    """With the names of the decks. Raises if no sheet is sound."""
    while True:
        attempt = ImportReport()
        after, bad = _import_tables(board, tables, add, attempt, progress)
        if not bad:
            break
        shared = {key_of(target) for target, table in tables if table.sheet.where in bad}
        for target, table in tables:
            if key_of(target) in shared:
                bad.setdefault(table.sheet.where, "It has rows of a deck that was skipped.")
        tables = [(target, table) for target, table in tables if table.sheet.where not in bad]
        if not tables:
            attempt.raise_any()
            raise BoardwrightError(next(iter(bad.values())))
        report.skipped += [
            f"{where}, all of it: {fault.removeprefix(where).lstrip(', ')}"
            for where, fault in bad.items()
        ]
    report.summary += attempt.summary
    report.skipped += attempt.skipped
    report.remarks += attempt.remarks
    return after, list(dict.fromkeys(target.name for target, _ in tables if target))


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
    tables = assign(board, sheets, stem, asked, report)
    report.raise_any()
    after, filled = _import_sound_sheets(board, tables, add, report, progress)
    refuse_loose_ends(board, after)
    old = {card.id for card in board.cards}
    after = decks.with_numbers(after, (card.id for card in after.cards if card.id not in old))
    after = board if after == board else after
    skipped, remarks = (list(dict.fromkeys(told)) for told in (report.skipped, report.remarks))
    return ImportedTable(after, report.summary, skipped, remarks, filled)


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
