"""CSV, TSV and the clipboard's text, as people and spreadsheets really write them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Sequence

from engine.core.errors import BoardwrightError
from engine.formats.tables.sheet import ErrorCell, NumberCell, Sheet

_DELIMITERS = "\t;,|"
_QUOTED = r'"(?:[^"]++|"")*+"'
_ANY_QUOTED = re.compile(rf"(?<![^\n{_DELIMITERS}]) *{_QUOTED} *(?![^\n{_DELIMITERS}])")
_SEP_LINE = re.compile(r'\s*"?sep=([^"\n])"?[,;\t ]*\n', re.IGNORECASE)
_FENCED = re.compile(r"\s*```\w* *(\n.*\n) *```\s*", re.DOTALL)
_LIST_HEADING = re.compile(r"(card )?(title|name|text|description|card)s?", re.IGNORECASE)
_ERROR = re.compile(r"#(?:DIV/0!|N/A|NAME\?|NULL!|NUM!|REF!|VALUE!)$")
# Text that already has apostrophes before such a sign gets one more, so the guard can be undone.
_FORMULA = re.compile(rf"'*\s*(?:[=+\-@＝＋－＠]|{_ERROR.pattern})")


def _delimiter_of(text: str) -> str:
    """The one that most lines have, and have equally often, outside quotes."""
    lines = [line for line in _ANY_QUOTED.sub("x", text[:200_000]).split("\n") if line.strip()]

    def score(delimiter: str) -> tuple[int, int]:
        counts = [count for line in lines[:200] if (count := line.count(delimiter))]
        steady = max(Counter(counts).values(), default=0)
        return (len(counts) + steady, sum(counts)) if counts else (0, delimiter == ",")

    return max(_DELIMITERS, key=score)


def _quoted(cell: str) -> str:
    return '"' + cell.replace('"', '""') + '"'


def _with_strict_quotes(text: str, delimiter: str, is_file: bool) -> str:
    """The csv module would refuse a cell such as `"Run!" she said`, or drop its quotes."""

    def mended(cell: re.Match[str]) -> str:
        if cell["loose"] is None:
            return cell[0].strip(" ")
        is_cut_short = is_file and cell["loose"].count('"') % 2
        return cell["loose"] if is_cut_short else _quoted(cell["loose"])

    ends = rf"\n{re.escape(delimiter)}"
    starts_with_quote = rf'(?<![^{ends}]) *+(?:{_QUOTED} *+(?=[{ends}])|(?P<loose>"[^{ends}]*+))'
    return re.sub(starts_with_quote, mended, text) if '"' in text else text


def _unguarded(cell: str) -> str:
    cell = cell.strip().strip("\u200b\ufeff")
    if _ERROR.match(cell):
        return ErrorCell(f"its formula gives {cell}. Mend it in the spreadsheet.")
    return cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell


def read_delimited(text: str, where: str, name: str, delimiter: str = "") -> Sheet:
    """A file's delimiter is worked out. Give that of the clipboard, which has no faults."""
    text = text.rstrip("\x1a").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    text += "" if text.endswith("\n") else "\n"
    if fenced := _FENCED.fullmatch(text):  # as copied from a forum or a chat
        text = fenced[1] if not delimiter else fenced[1][1:]
    if declared := _SEP_LINE.match(text):
        text = text[declared.end() :]
    sheet = Sheet(where, name, delimiter=declared[1] if declared else delimiter)
    sheet.delimiter = sheet.delimiter or _delimiter_of(text)
    lines = io.StringIO(_with_strict_quotes(text, sheet.delimiter, is_file=not delimiter))
    number = 0
    try:
        for number, cells in enumerate(
            csv.reader(lines, delimiter=sheet.delimiter, strict=True), 1
        ):
            if any(cells):
                sheet.add(number, [cell and _unguarded(cell) for cell in cells])
    except csv.Error:
        raise BoardwrightError(
            f"{where}, row {number + 1}: a quote is opened and not closed, or a cell is far too "
            "long. Close the quote, or check that the file is not cut short."
        ) from None
    return sheet


def refuse_plain_text(sheet: Sheet, is_named_table: bool) -> None:
    """A list in one column is a table if it has a heading, which a text file's name must back."""
    rows = sheet.rows[:200]
    lines = [row.cells[0] for row in rows if len(row.cells) == 1]
    if len(lines) < 2 or 2 * len(lines) <= len(rows):
        return
    if any(_LIST_HEADING.fullmatch(line) for line in lines[:20]):
        return
    if 2 * sum(len(re.findall(r"\S {2,}(?=\S)", line)) > 1 for line in lines) > len(lines):
        cause = "its columns are lined up with spaces"
    elif not is_named_table and len(rows[0].cells) == 1 and len(lines) > len(rows) * 0.8:
        cause = "its lines are not split into columns"
    else:
        return
    raise BoardwrightError(
        f"{sheet.where} is not a table: {cause}. Put commas or tabs between the columns, and a "
        "heading such as Title, Text above them."
    )


def _guarded(cell: str) -> str:
    """Text that a spreadsheet would run gets an apostrophe, which reading takes off again."""
    return f"'{cell}" if not isinstance(cell, NumberCell) and _FORMULA.match(cell) else cell


def _joined(rows: Iterable[Sequence[str]], delimiter: str, ending: str, special: str) -> str:
    """The csv module quotes a cell for its own delimiter alone, and not for all in `special`."""
    needs_quotes = re.compile(f'["\r\n{special}]').search
    lines = []
    for row in rows:
        cells = [_quoted(cell) if needs_quotes(cell) else cell for cell in map(_guarded, row)]
        lines.append(delimiter.join(cells) + ending)
    return "".join(lines)


def delimited_text(rows: Iterable[Sequence[str]], delimiter: str) -> str:
    """Quoted for every delimiter, since a spreadsheet may split by another than ours."""
    return _joined(rows, delimiter, "\r\n", _DELIMITERS)


def clipboard_text(rows: Iterable[Sequence[str]]) -> str:
    """Some spreadsheets show needless quotes in pasted text."""
    return _joined(rows, "\t", "\n", "\t")
