"""Typing, copying and pasting in the table of one of a game's lists."""

from collections.abc import Mapping, Sequence

from engine.board.model import Map, Record
from engine.core import names
from engine.core.errors import BoardwrightError
from engine.core.fields import Field, FieldError
from engine.editing import records
from engine.editing.cell_fields import WRITTEN_TYPES, read_written, written
from engine.formats.tables.cells import cell_text, read_cell
from engine.formats.tables.delimited import read_delimited
from engine.formats.tables.sheet import ErrorCell
from engine.plugin.game import RecordList

MOST_PASTED = 500


def text_of(board: Map, record: Record, field: Field) -> str:
    value = field.of(record.fields)
    return written(field, value, board) if field.type in WRITTEN_TYPES else cell_text(value, field)


def with_typed(board: Map, kind: RecordList, row: int, cells: Mapping[Field, str]) -> Map:
    """An empty text gives a field its default. A row past the end is added."""
    if row >= len(board.listed(kind.name)):
        board = records.with_added(board, records.new_record(board, kind))
        row = -1
    for field, text in cells.items():
        record = board.listed(kind.name)[row]
        if isinstance(text, ErrorCell):
            raise BoardwrightError(f"{field.label}: {text}")
        if text.strip() == text_of(board, record, field):
            continue
        try:
            if not text.strip():
                value = None
            elif field.type in WRITTEN_TYPES:
                value = read_written(field, text, board)
            else:
                value = read_cell(field, text.strip())
        except FieldError as error:
            raise BoardwrightError(str(error)) from None
        board = records.with_value(board, record, field, value)
    return board


def _headed(kind: RecordList, cells: Sequence[str]) -> list[Field | None]:
    """The field of each column, if these cells are a heading."""
    known = {names.fold(word): f for f in kind.fields for word in (f.key, f.label)}
    found = [known.get(names.fold(cell)) for cell in cells]
    return found if 2 * sum(map(bool, found)) > sum(map(bool, cells)) else []


def pasted(board: Map, kind: RecordList, text: str, top: int, left: int) -> tuple[Map, str]:
    """The map, and what happened in words.

    Cells go in from the cursor. Under a heading, each row goes to the record of its name, or is
    added.
    """
    rows = read_delimited(text, "The clipboard", kind.name, "\t").rows
    if not rows:
        raise BoardwrightError("The clipboard holds no cells. Copy some in a spreadsheet first.")
    if len(rows) > MOST_PASTED:
        raise BoardwrightError(f"That is more than {MOST_PASTED} rows. Paste fewer at a time.")
    heading = _headed(kind, rows[0].cells) if len(rows) > 1 else []
    skipped = [cell for cell, f in zip(rows[0].cells, heading, strict=False) if cell and not f]
    columns, rows = (heading, rows[1:]) if heading else (list(kind.fields[left:]), rows)
    for at, row in enumerate(rows, top):
        if any(row.cells[len(columns) :]):
            raise BoardwrightError(
                f"Row {row.number} of the clipboard has {len(row.cells)} columns, and there is "
                f"room for {len(columns)}. Paste further left, or copy the rows with their heading."
            )
        cells = {field: cell for field, cell in zip(columns, row.cells, strict=False) if field}
        if heading:
            had = [names.fold(r.fields.get(records.NAME, "")) for r in board.listed(kind.name)]
            name = next((names.fold(c) for f, c in cells.items() if f.key == records.NAME), "")
            at = had.index(name) if name and name in had else len(had)
        try:
            board = with_typed(board, kind, at, cells)
        except BoardwrightError as error:
            raise BoardwrightError(f"Row {row.number} of the clipboard: {error}") from None
    told = f"Pasted {names.counted(len(rows), 'row')}."
    return board, told + (f" There is no column for {names.listing(skipped)}." if skipped else "")
