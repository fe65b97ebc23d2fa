"""ODS, by odfdo, which is imported only when one is read. A cell holds its text as shown."""

import io
from collections.abc import Callable, Iterator
from typing import Any

from engine.formats.tables.sheet import (
    MAX_COLUMNS,
    MAX_ROWS,
    TITLE_ROWS,
    ErrorCell,
    NumberCell,
    Sheet,
)

_NUMBERS = ("float", "currency", "percentage")
_HIDDEN = "//style:style[style:table-properties/@table:display='false']/@style:name"
_TOO_LONG = (
    f"table:table[not(@table:style-name = {_HIDDEN})]"
    f"[count(descendant::table:table-row[*/text:p/node()]) > {MAX_ROWS + TITLE_ROWS}]/@table:name"
)


def _times(element: Any, attribute: str) -> int:
    return max(1, int(element.get_attribute_string(f"table:number-{attribute}") or 1))


def _text(cell: Any) -> str:
    lines = (part.inner_text for part in cell.children if part.tag == "text:p")
    shown = "\n".join(lines).strip()
    is_formula = bool(cell.get_attribute_string("table:formula"))
    kind = cell.get_attribute_string("office:value-type")
    if is_formula and shown.startswith(("#", "Err:")) and kind not in _NUMBERS:
        return ErrorCell(f"its formula gives {shown}. Mend it in the spreadsheet.")
    if kind in _NUMBERS:
        value = float(cell.get_attribute_string("office:value"))
        return NumberCell.of(int(value) if value.is_integer() else value, shown)
    return shown


def _cells(row: Any, merged: dict[int, tuple[int, str]], number: int) -> list[str]:
    """`merged` holds, by column, the last row and the text of a cell that reaches down."""
    cells: list[str] = []
    for cell in row.children:
        text = _text(cell)
        if (span := _times(cell, "rows-spanned")) > 1:
            merged[len(cells)] = number + span - 1, text
        # One past the limit is enough for the sheet to be refused.
        room = max(MAX_COLUMNS - len(cells), 0) + bool(text)
        cells += [text] * min(_times(cell, "columns-repeated"), room)
    for index, (last, text) in merged.items() if any(cells) else ():
        if number <= last and index < len(cells):
            cells[index] = text
    while cells and not cells[-1]:
        cells.pop()
    return cells


def ods_sheets(content: bytes, where: str, progress: Callable[[int, int], None]) -> Iterator[Sheet]:
    """Those that are not hidden."""
    from odfdo import Document

    body: Any = Document(io.BytesIO(content)).body
    for name in body.xpath(_TOO_LONG):  # before odfdo goes through every row
        raise Sheet(f'{where}, sheet "{name}"', name).past(f"{MAX_ROWS:,} rows")
    hidden = set(map(str, body.xpath(_HIDDEN)))
    pages = [page for page in body.get_elements("table:table") if page.style not in hidden]
    for done, page in enumerate(pages):
        sheet, number = Sheet(f'{where}, sheet "{page.name}"', page.name), 1
        merged: dict[int, tuple[int, str]] = {}
        for index, row in enumerate(page.get_elements("descendant::table:table-row")):
            cells, times = _cells(row, merged, number), _times(row, "rows-repeated")
            for copy in range(times if cells else 0):
                sheet.add(number + copy, cells)
            number += times
            if index % 200 == 0:
                progress(done, len(pages))
        yield sheet
