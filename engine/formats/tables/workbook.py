"""Workbooks. XLSX is by openpyxl, which is imported only when one is read or written."""

import errno
import io
import os
import re
import warnings
import zipfile
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from engine.core.errors import BoardwrightError, Cancelled
from engine.core.names import unused
from engine.formats.tables.number_formats import Moment, shown_moment, shown_number
from engine.formats.tables.opendocument import ods_sheets
from engine.formats.tables.sheet import MAX_CELLS, MAX_COLUMNS, ErrorCell, NumberCell, Sheet

MAX_UNPACKED = 60_000_000
_MAX_SHEETS = 100
_LAST_ROW = 2**20
_RESERVED = "History"
"""Excel keeps this name for a sheet of its own."""
_ESCAPE = re.compile("_x(00[01][0-9A-F]|005F|FFF[EF])_", re.IGNORECASE)
_UNWRITABLE = re.compile("[\0-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,2})(\d{1,7}):[A-Z]+(\d{1,7})"')
_FORMULA_WITHOUT_VALUE = re.compile(rb"(?:</f>|<f[^<>]*/>)\s*(?:<v\s*/>|<v></v>)?\s*</c>")


def _figure(value: int | float, style: str) -> str:
    # A spreadsheet keeps 15 digits, and shows 0.1 + 0.2 as 0.3.
    value = float(f"{value:.15g}") if isinstance(value, float) else value
    if isinstance(value, float) and value.is_integer() and abs(value) < 10**15:
        value = int(value)
    return NumberCell.of(value, shown_number(value, style) if abs(value) < 10**15 else "")


def _text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if cell.data_type == "e":
        return ErrorCell(f"its formula gives {value}. Mend it in the spreadsheet.")
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return _figure(value, cell.number_format or "")
    if isinstance(value, Moment):
        return shown_moment(value, cell.number_format or "")
    text = _ESCAPE.sub(lambda found: chr(int(found[1], 16)), str(value))
    return text.replace("\r\n", "\n").replace("\r", "\n").strip()


def _refuse_many_sheets(count: int, where: str) -> None:
    if count > _MAX_SHEETS:
        raise BoardwrightError(f"{where} is past the limit of {_MAX_SHEETS} sheets. Split it.")


def _refuse_many_cells(count: int, where: str) -> None:
    if count > MAX_CELLS:
        raise BoardwrightError(
            f"{where} is past the limit of {MAX_CELLS:,} filled cells. Make it smaller."
        )


def _sheet_parts(content: bytes, where: str) -> dict[str, bytes]:
    """The XML that holds cells. Refuses, before any is parsed, a workbook with too much of it."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        is_ods = "content.xml" in archive.namelist()
        parts = [part for part in archive.infolist() if is_ods or "/media/" not in part.filename]
        if sum(part.file_size for part in parts) > MAX_UNPACKED:
            raise BoardwrightError(
                f"{where} unpacks to more than the limit of {MAX_UNPACKED // 1_000_000} MB. "
                "Copy the table alone into a new workbook."
            )
        pages = {
            part.filename: archive.read(part)
            for part in parts
            if "worksheets/" in part.filename or part.filename == "content.xml"
        }
    ending = b"</table:table-cell>" if is_ods else b"</c>"
    _refuse_many_cells(sum(page.count(ending) for page in pages.values()), where)
    if is_ods:
        xml = pages["content.xml"]
        _refuse_many_sheets(xml.count(b"<table:table "), where)
        spaces = sum(map(int, re.findall(rb""":c\s*=\s*["']([^"']*)""", xml)))
        if b"<!ENTITY" in xml or b":spreadsheet" not in xml or spaces > MAX_UNPACKED:
            raise ValueError("no spreadsheet writes this")
    return pages


def _pages(content: bytes, values: bool) -> list[Any]:
    from openpyxl import load_workbook

    book = load_workbook(io.BytesIO(content), read_only=True, data_only=values, keep_links=False)
    return [page for page in book.worksheets if page.sheet_state == "visible"]


def _cells(page: Any) -> Iterator[tuple[int, Sequence[Any]]]:
    page.reset_dimensions()  # the size that a file states is often wrong
    for number, row in enumerate(page.iter_rows(), 1):
        if number > _LAST_ROW:  # openpyxl would make up every empty row on the way to it
            raise ValueError("no spreadsheet has such a row")
        # Formatting may reach to the last of 16,384 columns.
        beyond = [cell for cell in row[MAX_COLUMNS:] if cell.value is not None]
        if row:
            yield number, [*row[:MAX_COLUMNS], *beyond[:1]]


def _formulas(page: Any) -> set[tuple[int, int]]:
    return {
        (number, index)
        for number, row in _cells(page)
        for index, cell in enumerate(row)
        if cell.data_type == "f"
    }


def _fill_merged(sheet: Sheet, xml: bytes) -> None:
    """A cell that reaches down over several rows belongs to each of them."""
    from openpyxl.utils import column_index_from_string

    numbers, filled = [row.number for row in sheet.rows], 0
    for letters, first, last in _MERGED.findall(xml):
        index = column_index_from_string(letters.decode()) - 1
        rows = sheet.rows[bisect_left(numbers, int(first)) : bisect_right(numbers, int(last))]
        if (filled := filled + len(rows)) > MAX_CELLS:
            raise ValueError("merged cells overlap")
        if rows and rows[0].number == int(first) and (text := rows[0].cell(index)):
            for row in rows[1:]:
                row.cells.extend([""] * (index + 1 - len(row.cells)))
                row.cells[index] = text


def _xlsx_sheets(
    content: bytes, parts: Mapping[str, bytes], where: str, progress: Callable[[int, int], None]
) -> Iterator[Sheet]:
    doubtful = any(map(_FORMULA_WITHOUT_VALUE.search, parts.values()))
    pages = _pages(content, values=True)
    _refuse_many_sheets(len(pages), where)
    formulas = map(_formulas, _pages(content, values=False) if doubtful else ())
    for done, page in enumerate(pages):
        sheet = Sheet(f'{where}, sheet "{page.title}"', page.title)
        calculated = next(formulas, set())
        for number, row in _cells(page):
            cells = [_text(cell) for cell in row]
            for index, cell in enumerate(row) if calculated else ():
                # A formula that gives empty text has the type "str".
                if cell.value is None and cell.data_type != "str" and (number, index) in calculated:
                    cells[index] = ErrorCell(
                        "its formula has never been worked out. Open the file in a spreadsheet "
                        "and save it again."
                    )
            sheet.add(number, cells)
            if number % 500 == 0:
                progress(done, len(pages))
        _fill_merged(sheet, parts.get(page._worksheet_path, b""))
        yield sheet


def read_workbook(content: bytes, where: str, progress: Callable[[int, int], None]) -> list[Sheet]:
    """The sheets that are not hidden."""
    try:
        with warnings.catch_warnings(action="ignore"):  # of styles and drawings that it drops
            parts = _sheet_parts(content, where)
            if "content.xml" not in parts:
                return list(_xlsx_sheets(content, parts, where, progress))
            sheets, cells = [], 0
            for sheet in ods_sheets(content, where, progress):
                sheets.append(sheet)
                cells += sheet.cell_count  # a few bytes can ask for any number of repeats
                _refuse_many_cells(cells, where)
            return sheets
    except (BoardwrightError, Cancelled, ImportError):
        raise
    except Exception:  # zipfile, the XML parser and openpyxl have a dozen errors between them
        raise BoardwrightError(
            f"{where} is damaged, or is not an .xlsx or .ods workbook. Open it in a spreadsheet "
            "and save it again."
        ) from None


def workbook_bytes(tables: Mapping[str, Sequence[Sequence[str]]]) -> bytes:
    """A sheet for each table, whose first row is its heading."""
    from lxml.etree import SerialisationError
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    book, bold, wrapped = Workbook(), Font(bold=True), Alignment(wrap_text=True, vertical="top")
    book.remove(book.worksheets[0])
    for name, rows in tables.items():
        title = re.sub(r"[\\/*?:\[\]'\0-\x1f\ufffe\uffff]", " ", name)[:26].strip() or "Cards"
        page = book.create_sheet(unused(title, [*book.sheetnames, _RESERVED]))
        page.freeze_panes = "A2"
        for index, column in enumerate(zip(*rows, strict=True), 1):
            width = min(60, max(map(len, column)) + 3)
            page.column_dimensions[get_column_letter(index)].width = width
            for number, text in enumerate(column, 1):
                if isinstance(text, NumberCell) and abs(text.value) < 10**15:
                    page.cell(number, index, text.value)
                elif text:
                    safe = _UNWRITABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)
                    cell = page.cell(number, index, safe)
                    cell.data_type = "s"  # or "=1+1" would be stored as a formula
                    if not text[0].isalpha():
                        cell.quotePrefix = True  # and so that editing it leaves it text
                    if "\n" in text or len(text) > width:
                        cell.alignment = wrapped
            page.cell(1, index).font = bold
    content = io.BytesIO()
    try:
        book.save(content)
    except SerialisationError as error:  # how lxml reports a full disk, for a temporary file
        code = getattr(errno, str(error).removeprefix("IO_"), errno.EIO)
        raise OSError(code, os.strerror(code)) from None
    return content.getvalue()
