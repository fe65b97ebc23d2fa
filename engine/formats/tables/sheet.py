"""A table as it was read, whatever the file's format, and what can be wrong with one."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from engine.core.errors import BoardwrightError
from engine.core.names import counted, letters, shorten

SUFFIXES = (".csv", ".tsv", ".xlsx")
MAX_BYTES = 20_000_000
MAX_ROWS = 20_000
MAX_COLUMNS = 200
MAX_CELLS = 500_000
_FAULTS_SHOWN = 10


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
    _cell_count: int = 0

    def add(self, number: int, cells: list[str]) -> None:
        if not any(cells):
            return
        if any(cells[MAX_COLUMNS:]):
            raise self._past(f"{MAX_COLUMNS} columns, in row {number:,}")
        self.rows.append(Row(number, cells[:MAX_COLUMNS]))
        self._cell_count += len(cells) - cells.count("")
        # A heading and a few titles do not count against the limit.
        if len(self.rows) > MAX_ROWS + 10:
            raise self._past(f"{MAX_ROWS:,} rows")
        if self._cell_count > MAX_CELLS:
            raise self._past(f"{MAX_CELLS:,} filled cells")

    def _past(self, limit: str) -> BoardwrightError:
        return BoardwrightError(f"{self.where} is past the limit of {limit}. Make it smaller.")


@dataclass
class ImportReport:
    """All that an import has to say. Bad rows are gathered, so that one attempt shows several."""

    faults: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    summary: list[str] = field(default_factory=list)

    @property
    def is_full(self) -> bool:
        """Finding a near miss is slow, so a file that is all wrong is not read to its end."""
        return len(self.faults) > _FAULTS_SHOWN

    def add(self, sheet: Sheet, row: int, cause: object, index: int = -1, title: str = "") -> None:
        column = f", column {letters(index)}" if index >= 0 else ""
        heading = f" ({shorten(title, 30)})" if title else ""
        self.faults.append(f"{sheet.where}, row {row}{column}{heading}: {cause}")

    def raise_any(self) -> None:
        if len(self.faults) == 1:
            raise BoardwrightError(f"{self.faults[0]} Nothing was changed.")
        if self.faults:
            total = counted(min(len(self.faults), _FAULTS_SHOWN), "fault")
            opening = f"Nothing was changed. {'The first ' if self.is_full else ''}{total}:"
            raise BoardwrightError("\n".join([opening, *self.faults[:_FAULTS_SHOWN]]))
