"""XLSX, by openpyxl, which is imported only when a workbook is read or written."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from engine.core.errors import BoardwrightError, Cancelled
from engine.core.names import unused
from engine.formats.tables.sheet import MAX_CELLS, MAX_COLUMNS, ErrorCell, NumberCell, Sheet

MAX_UNPACKED = 60_000_000
_MAX_SHEETS = 100
_LAST_ROW = 2**20
_ESCAPE = re.compile("_x(00[01][0-9A-F]|005F|FFF[EF])_", re.IGNORECASE)
_UNWRITABLE = re.compile("[\0-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")
_FORMULA_WITHOUT_VALUE = re.compile(rb"(?:</f>|<f[^<>]*/>)\s*(?:<v\s*/>|<v></v>)?\s*</c>")


def _figure(value: int | float, style: str) -> str:
    # A spreadsheet keeps 15 digits, and shows 0.1 + 0.2 as 0.3.
    value = float(f"{value:.15g}") if isinstance(value, float) else value
    if isinstance(value, float) and value.is_integer() and abs(value) < 10**15:
        value = int(value)
    if style.endswith("%"):
        return NumberCell.of(value, f"{value * 100:.12g}%")
    if isinstance(value, int) and re.fullmatch("00+", style):
        return NumberCell.of(value, f"{value:0{len(style)}}")
    return NumberCell.of(value)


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
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ", "seconds").removesuffix(" 00:00:00")
    text = _ESCAPE.sub(lambda found: chr(int(found[1], 16)), str(value))
    return text.replace("\r\n", "\n").replace("\r", "\n").strip()


def _has_uncalculated(content: bytes, where: str) -> bool:
    """Also refuses, before any of it is parsed, a workbook that unpacks to too much."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = [part for part in archive.infolist() if "/media/" not in part.filename]
        if sum(part.file_size for part in parts) > MAX_UNPACKED:
            raise BoardwrightError(
                f"{where} unpacks to more than the limit of {MAX_UNPACKED // 1_000_000} MB. "
                "Copy the table alone into a new workbook."
            )
        if "content.xml" in archive.namelist():
            raise BoardwrightError(f"{where} is an OpenDocument file. Save it as .xlsx or .csv.")
        pages = [archive.read(part) for part in parts if "worksheets/" in part.filename]
    if sum(page.count(b"</c>") for page in pages) > MAX_CELLS:
        raise BoardwrightError(
            f"{where} is past the limit of {MAX_CELLS:,} filled cells. Make it smaller."
        )
    return any(_FORMULA_WITHOUT_VALUE.search(page) for page in pages)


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


def _sheets(content: bytes, where: str, progress: Callable[[int, int], None]) -> Iterator[Sheet]:
    doubtful = _has_uncalculated(content, where)
    pages = _pages(content, values=True)
    if len(pages) > _MAX_SHEETS:
        raise BoardwrightError(f"{where} is past the limit of {_MAX_SHEETS} sheets. Split it.")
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
        yield sheet


def read_workbook(content: bytes, where: str, progress: Callable[[int, int], None]) -> list[Sheet]:
    """The sheets that are not hidden."""
    try:
        with warnings.catch_warnings(action="ignore"):  # of styles and drawings that it drops
            return list(_sheets(content, where, progress))
    except (BoardwrightError, Cancelled, ImportError):
        raise
    except Exception:  # zipfile, the XML parser and openpyxl have a dozen errors between them
        raise BoardwrightError(
            f"{where} is damaged, or is not an .xlsx workbook. Open it in a spreadsheet and save "
            "it again."
        ) from None


def workbook_bytes(tables: Mapping[str, Sequence[Sequence[str]]]) -> bytes:
    """A sheet for each table, whose first row is its heading."""
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    book, bold, wrapped = Workbook(), Font(bold=True), Alignment(wrap_text=True, vertical="top")
    book.remove(book.worksheets[0])
    for name, rows in tables.items():
        title = re.sub(r"[\\/*?:\[\]'\0-\x1f\ufffe\uffff]", " ", name)[:26].strip() or "Cards"
        page = book.create_sheet(unused(title, book.sheetnames))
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
    book.save(content)
    return content.getvalue()
