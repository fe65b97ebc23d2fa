"""A table as it was read, whatever the file's format, and what can be wrong with one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Self

from engine.core.errors import BoardwrightError
from engine.core.names import counted, letters, listing, shorten

SUFFIXES = (".csv", ".tsv", ".xlsx")
_OTHER_SPREADSHEETS = (".txt", ".tab", ".xlsm", ".xls", ".ods", ".numbers")
"""Read if they can be, and otherwise refused with advice."""
MAX_BYTES = 20_000_000
MAX_ROWS = 20_000
TITLE_ROWS = 10
"""A heading and a few titles do not count against the limit."""
MAX_COLUMNS = 200
MAX_CELLS = 500_000
_FAULTS_SHOWN = 10
_MOST_BAD_CELLS = 200


class NumberCell(str):
    """A cell that is known to be a number, so that no decimal mark need be guessed."""

    value: int | float

    @classmethod
    def of(cls, value: int | float, text: str = "") -> Self:
        figure = cls(text or repr(value))
        figure.value = value
        return figure


class ErrorCell(str):
    """In place of a cell that has no value: why, and what to do."""


class Row(NamedTuple):
    number: int
    """As a spreadsheet counts it, from 1."""
    cells: list[str]

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""


def is_table(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES + _OTHER_SPREADSHEETS


@dataclass
class Sheet:
    where: str
    """Names it in a message."""
    name: str
    rows: list[Row] = field(default_factory=list)
    """Those that are not empty."""
    delimiter: str = ""
    """Empty for a sheet of a workbook."""
    remarks: Sequence[str] = ()
    """What had to be assumed in order to read it."""
    defines: Mapping[str, str] = field(default_factory=dict)
    """What its references such as `@[coin]` stand for."""
    cell_count: int = 0

    def add(self, number: int, cells: list[str]) -> None:
        if not any(cells):
            return
        if any(cells[MAX_COLUMNS:]):
            raise self.past(f"{MAX_COLUMNS} columns, in row {number:,}")
        self.rows.append(Row(number, cells[:MAX_COLUMNS]))
        self.cell_count += len(cells) - cells.count("")
        if len(self.rows) > MAX_ROWS + TITLE_ROWS:
            raise self.past(f"{MAX_ROWS:,} rows")
        if self.cell_count > MAX_CELLS:
            raise self.past(f"{MAX_CELLS:,} filled cells")

    def past(self, limit: str) -> BoardwrightError:
        return BoardwrightError(f"{self.where} is past the limit of {limit}. Make it smaller.")


@dataclass
class Fault:
    sheet: Sheet
    rows: list[int]
    """All that have it."""
    column: str
    cause: str

    def __str__(self) -> str:
        others = [f"{row:,}" for row in self.rows[1:]]
        noun = "row" if len(others) == 1 else "rows"
        again = f" Likewise {noun} {listing(others, 5)}." if others else ""
        return f"{self.sheet.where}, row {self.rows[0]}{self.column}: {self.cause}{again}"


@dataclass
class ImportReport:
    """All that an import has to say. Bad rows are gathered, so that one attempt shows several."""

    faults: dict[tuple[str, int, str], Fault] = field(default_factory=dict)
    """By sheet, column and kind of cause."""
    skipped: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    summary: list[str] = field(default_factory=list)
    _bad_cells: int = 0

    @property
    def is_full(self) -> bool:
        """Finding a near miss is slow, so a file that is all wrong is not read to its end."""
        return len(self.faults) > _FAULTS_SHOWN or self._bad_cells >= _MOST_BAD_CELLS

    def add(self, sheet: Sheet, row: int, cause: object, index: int = -1, title: str = "") -> None:
        column = f", column {letters(index)}" if index >= 0 else ""
        heading = f" ({shorten(title, 30)})" if title else ""
        key = sheet.where, index, str(cause).partition(", not ")[0]
        fault = self.faults.setdefault(key, Fault(sheet, [], column + heading, str(cause)))
        if row not in fault.rows[-1:]:
            fault.rows.append(row)
        self._bad_cells += 1

    def raise_any(self) -> None:
        lines = [str(fault) for fault in self.faults.values()]
        if len(lines) == 1:
            rest = " Later rows were not read." if self.is_full else ""
            raise BoardwrightError(f"{lines[0]}{rest} Nothing was changed.")
        if lines:
            total = counted(min(len(lines), _FAULTS_SHOWN), "fault")
            opening = f"Nothing was changed. {'The first ' if self.is_full else ''}{total}:"
            raise BoardwrightError("\n".join([opening, *lines[:_FAULTS_SHOWN]]))
