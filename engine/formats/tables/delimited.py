"""CSV, TSV and the clipboard's text, as people and spreadsheets really write them."""

import codecs
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from engine.core.errors import BoardwrightError
from engine.core.files import encoding_of
from engine.formats.tables.sheet import MAX_COLUMNS, Figure, Sheet, Unreadable

_DELIMITERS = "\t;,|"
_QUOTED = r'"((?:[^"]++|"")*+)"'
_ANY_QUOTED = re.compile(rf"(?<![^\n{_DELIMITERS}]) *{_QUOTED} *(?![^\n{_DELIMITERS}])")
_SEP_LINE = re.compile(r'\s*"?sep=(.)"?[,;\t ]*\n', re.IGNORECASE)
_FENCED = re.compile(r"\s*```\w* *(\n.*\n) *```\s*", re.DOTALL)
_ERROR = re.compile(r"#(?:DIV/0!|N/A|NAME\?|NULL!|NUM!|REF!|VALUE!)$")
# Text that already has apostrophes before such a sign gets one more, so the guard can be undone.
_FORMULA = re.compile(rf"'*\s*(?:[=+\-@＝＋－＠]|{_ERROR.pattern})")
_NEEDS_QUOTES = re.compile(f'["\r\n{_DELIMITERS}]')
_NOT_TEXT = re.compile("[\0-\x06\x0e-\x19]")


def decode(content: bytes, where: str) -> tuple[str, str]:
    """The text, and a remark if its encoding had to be assumed."""
    encoding, remark = encoding_of(content[:4]), ""
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError as error:
        is_marked = encoding != "utf-8-sig" or content.startswith(codecs.BOM_UTF8)
        text = content.decode("cp1252", "replace")
        mostly_utf8 = re.search("[ÂÃ][\xa0-\xbf]", text)
        if (is_marked or mostly_utf8 or "\ufffd" in text) and not _NOT_TEXT.search(text):
            line = content.count(b"\n", 0, error.start) + 1
            raise BoardwrightError(
                f"{where}, line {line}: the text is in none of the encodings UTF-8, UTF-16 and "
                'Windows-1252. Save it as "CSV UTF-8" or as .xlsx.'
            ) from None
        remark = f"{where} was read as Windows-1252. If letters look wrong, save it as UTF-8."
    if "\0" in text or (remark and _NOT_TEXT.search(text)):
        raise BoardwrightError(f"{where} is not a table. Save it as .csv or .xlsx.")
    return text.lstrip("\ufeff").rstrip("\x1a"), remark


def _delimiter_of(text: str) -> str:
    """The one that most lines have, and have equally often, outside quotes."""
    lines = [line for line in _ANY_QUOTED.sub("x", text[:200_000]).split("\n") if line.strip()]

    def score(delimiter: str) -> tuple[int, int]:
        counts = [count for line in lines[:200] if (count := line.count(delimiter))]
        steady = max(Counter(counts).values(), default=0)
        return (len(counts) + steady, sum(counts)) if counts else (0, delimiter == ",")

    return max(_DELIMITERS, key=score)


def _rows(text: str, sheet: Sheet, is_file: bool) -> Iterator[tuple[int, list[str]]]:
    """The csv module would either refuse `"Run!" she said` or drop its quotes."""
    mark = re.escape(sheet.delimiter)
    empty, plain = re.compile(f"[\n{mark}]*\n"), re.compile(r'[^"\n]*+\n')
    cell = re.compile(f"(?: *+{_QUOTED} *+|([^\n{mark}]*+))([\n{mark}])")
    at = number = 0
    while at < len(text):
        if found := empty.match(text, at):
            at, number = found.end(), number + found[0].count("\n")
            continue
        number += 1
        if found := plain.match(text, at):
            at = found.end()
            *cells, rest = found[0].split(sheet.delimiter, MAX_COLUMNS)
            yield number, [*cells, rest.strip(sheet.delimiter + "\n")]
            continue
        cells = []
        while found := cell.match(text, at):
            quoted, bare, end = found.groups()
            if is_file and bare and bare.lstrip(" ")[:1] == '"' and bare.count('"') % 2:
                raise BoardwrightError(
                    f"{sheet.where}, row {number}: a quote is opened and not closed. Close it, "
                    "or check that the file is not cut short."
                )
            cells.append(bare if quoted is None else quoted.replace('""', '"'))
            at = found.end()
            if end == "\n":
                break
        yield number, cells


def _unguarded(cell: str) -> str:
    cell = cell.strip().strip("\u200b\ufeff")
    if _ERROR.match(cell):
        return Unreadable(f"its formula gives {cell}. Mend it in the spreadsheet.")
    return cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell


def read_delimited(text: str, where: str, name: str, delimiter: str = "") -> Sheet:
    """A file's delimiter is worked out. Give that of the clipboard, which has no faults."""
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    text += "" if text.endswith("\n") else "\n"
    if fenced := _FENCED.fullmatch(text):  # as copied from a forum or a chat
        text = fenced[1] if not delimiter else fenced[1][1:]
    if declared := _SEP_LINE.match(text):
        text = text[declared.end() :]
    sheet = Sheet(where, name, delimiter=declared[1] if declared else delimiter)
    sheet.delimiter = sheet.delimiter or _delimiter_of(text)
    for number, cells in _rows(text, sheet, is_file=not delimiter):
        sheet.add(number, [cell and _unguarded(cell) for cell in cells])
    return sheet


def _written(cell: str) -> str:
    if not isinstance(cell, Figure) and _FORMULA.match(cell):
        cell = f"'{cell}"
    # Quoted for every delimiter, since a spreadsheet may split by another than ours.
    return '"' + cell.replace('"', '""') + '"' if _NEEDS_QUOTES.search(cell) else cell


def _copied(cell: str) -> str:
    """Some spreadsheets show needless quotes in pasted text."""
    written = _written(cell)
    return written[1:-1] if written[:1] == '"' and not re.search('["\t\r\n]', cell) else written


def delimited_text(rows: Iterable[Sequence[str]], delimiter: str) -> str:
    """Text that a spreadsheet would run gets an apostrophe, which reading takes off again."""
    return "".join(delimiter.join(map(_written, row)) + "\r\n" for row in rows)


def clipboard_text(rows: Iterable[Sequence[str]]) -> str:
    return "".join("\t".join(map(_copied, row)) + "\n" for row in rows)
