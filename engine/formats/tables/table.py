"""The rows under a heading, with each cell given to its column."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from engine.board.model import Item
from engine.core import names
from engine.core.errors import BoardwrightError
from engine.editing.decks import column_key
from engine.formats.tables import habits, summary_rows
from engine.formats.tables.cells import decimal_mark
from engine.formats.tables.columns import EXTRA, Column, Layout, Path, undeclared
from engine.formats.tables.defines import References
from engine.formats.tables.headings import Match, heading_index, is_deck_heading, match_headings
from engine.formats.tables.rows import RowError
from engine.formats.tables.sheet import ErrorCell, ImportReport, Row, Sheet

_DATA = re.compile(r"[\d.,]+|(\S+\s+){7}.*|(\S+\s+){3,}\S*[.!]", re.DOTALL)
"""A figure or a sentence, which nobody would use as a heading."""


@dataclass(frozen=True)
class HeadedTable:
    sheet: Sheet
    heading: Row
    rows: Sequence[Row]
    decimal: str

    @property
    def deck_column(self) -> int | None:
        return next((n for n, text in enumerate(self.heading.cells) if is_deck_heading(text)), None)

    def with_rows(self, rows: Sequence[Row]) -> "HeadedTable":
        return replace(self, rows=rows)


def table_of(sheet: Sheet, layouts: Sequence[Layout], report: ImportReport) -> HeadedTable:
    start = heading_index(sheet, layouts)
    heading, *rows = sheet.rows[start:]
    titles = [text for text in heading.cells if text]
    # Joined files and printed lists repeat their heading.
    rows = [row for row in rows if len(titles) < 2 or list(filter(None, row.cells)) != titles]
    if start:
        heading = habits.with_groups(heading, sheet.rows[start - 1])
    if rows and summary_rows.is_units(rows[0], rows[1:]):
        report.skipped.append(f"{sheet.where}, row {rows.pop(0).number}: it gives the units.")
    totals = [row.number for row in summary_rows.totals(rows)]
    report.skipped += [f"{sheet.where}, row {number}: it is a total." for number in totals]
    rows = [row for row in rows if row.number not in totals]
    return HeadedTable(sheet, heading, rows, decimal_mark(sheet))


class TableRow(NamedTuple):
    """One row, ready to be read."""

    table: HeadedTable
    number: int
    cells: dict[Column, str]
    positions: dict[Path, int]
    """Of each column, by its path."""

    def text(self, key: str) -> str:
        return next((t for column, t in self.cells.items() if column.path == ("", 0, key)), "")

    def without(self, key: str) -> "TableRow":
        return self._replace(cells={c: t for c, t in self.cells.items() if c.path != ("", 0, key)})

    def _add(self, report: ImportReport, path: Path, cause: str) -> None:
        index = self.positions.get(path, -1)
        title = self.table.heading.cell(index) if index >= 0 else ""
        report.add(self.table.sheet, self.number, cause, index, title)

    def fault(self, report: ImportReport, key: str, cause: str) -> None:
        self._add(report, ("", 0, key), cause)

    def faults(self, report: ImportReport, error: RowError) -> None:
        for column, cause in error.faults:
            if column.path not in self.positions:
                lacking = f'There is no column "{column.heading}". Add it.'
                report.add(self.table.sheet, self.table.heading.number, lacking)
            else:
                self._add(report, column.path, cause)


def _list_unread(table: HeadedTable, layout: Layout, read: set[int], report: ImportReport) -> None:
    filled = {index for row in table.rows for index, text in enumerate(row.cells) if text}
    for index in sorted(n for n in filled - read if n != table.deck_column):
        where = f"{table.sheet.where}, column {names.letters(index)}"
        if not (title := names.shorten(table.heading.cell(index))):
            report.skipped.append(f"{where}: it has no heading.")
            continue
        close = names.nearest(title, [column.heading for column in layout.columns])
        advice = f'Did you mean "{close}"?' if close else f'To keep it, head it "{EXTRA}{title}".'
        report.skipped.append(f'{where}: no field is called "{title}". {advice}')


def _find_pictures(table: HeadedTable, layout: Layout, match: Match) -> None:
    """Whatever its heading, a column of pictures' files is the card's picture."""
    for index, column in list(match.columns.items()):
        title, texts = table.heading.cell(index), {row.cell(index) for row in table.rows} - {""}
        is_other_word = column.field.key == "picture" and names.fold(title) != "picture"
        if is_other_word and texts and not any(re.search(r"\.\w|[/\\]", text) for text in texts):
            # It names symbols, or tells the artist what to draw.
            are_symbols = "icon" not in map(names.fold, table.heading.cells) and not any(
                " " in text for text in texts
            )
            match.columns[index] = undeclared(
                "icon" if are_symbols else f"{column_key(title)} note", False
            )
            match.known.discard("picture")
    new = [n for n, c in match.columns.items() if not c.is_declared and c not in layout.extras]
    if "picture" not in match.known and (n := habits.picture_column(table.rows, new)) is not None:
        match.columns[n] = next(c for c in layout.columns if c.field.key == "picture")


def _is_our_own(table: HeadedTable, layout: Layout) -> bool:
    """In what was exported or copied here, a backslash is only a backslash."""
    return {column.heading for column in layout.columns if column.is_declared} - {"Count"} <= set(
        table.heading.cells
    )


def entries(
    table: HeadedTable, layout: Layout, what: str, report: ImportReport
) -> Iterator[TableRow]:
    """`what` names the deck or the places in a message."""
    heading, sheet = table.heading, table.sheet
    if heading.number != sheet.rows[0].number:
        report.remarks.append(
            f"{sheet.where}: row {heading.number} is the heading; the rows above were not read."
        )
    match = match_headings(layout, heading.cells)
    if layout.is_open:
        _find_pictures(table, layout, match)
    for first, second in match.clashes:
        cause = f"It means the same as column {names.letters(first)}. Remove or rename one."
        report.add(sheet, heading.number, cause, second, heading.cell(second))
    is_data = not match.known and any(map(_DATA.fullmatch, heading.cells))
    if not match.columns or is_data:
        usual = names.listing([column.heading for column in layout.columns if column.is_declared])
        raise BoardwrightError(
            f"{sheet.where} has no heading row for {what}. Put one above the rows, with names "
            f"such as {usual}."
        )
    _list_unread(table, layout, {*match.columns, *(second for _, second in match.clashes)}, report)
    positions = {column.path: index for index, column in reversed(match.columns.items())}
    mark = "a tab" if sheet.delimiter == "\t" else f'"{sheet.delimiter}"'
    has_codes, decoded = not _is_our_own(table, layout), 0
    references = References(sheet, heading)
    for row in table.rows:
        if sheet.delimiter and any(row.cells[len(heading.cells) :]):
            report.add(
                sheet,
                row.number,
                f"It has more cells than the heading. Put quotes around text that holds "
                f"{mark}, or add a heading.",
            )
            continue
        cells: dict[Column, str] = {}
        for index, column in match.columns.items():
            text, earlier = row.cell(index), cells.get(column)
            if has_codes or sheet.defines:
                text = references.expanded(text, row)
            if has_codes and column.field.type == "text" and column.field.key != "picture":
                coded, text = text, habits.decoded(text)
                decoded += text != coded
            if not earlier or isinstance(text, ErrorCell):
                cells[column] = text
            elif text and not isinstance(earlier, ErrorCell):
                cells[column] = f"{earlier}, {text}"
        if any(cells.values()) or (table.deck_column is not None and row.cell(table.deck_column)):
            yield TableRow(table, row.number, cells, positions)
        else:
            report.skipped.append(f"{sheet.where}, row {row.number}: it has none of the fields.")
    report.remarks += references.remarks()
    if decoded:
        report.remarks.append(
            f"{sheet.where}: codes such as \\n became line breaks, quotes or commas in "
            f"{names.counted(decoded, 'cell')}."
        )


def tally(noun: str, old: Sequence[Item], new: Sequence[Item]) -> str:
    before = {item.id: item for item in old}
    stayed = [item for item in new if item.id in before]
    counts = {
        "added": len(new) - len(stayed),
        "changed": sum(item != before[item.id] for item in stayed),
        "removed": len(old) - len(stayed),
    }
    told = ", ".join(f"{count:,} {verb}" for verb, count in counts.items() if count)
    return f"{names.counted(len(new), noun)}: {told or 'no change'}."
