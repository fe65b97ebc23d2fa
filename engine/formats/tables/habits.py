"""What the users of Squib, nanDECK and CardMaker write in their tables, put in our own way."""

import re
from collections import Counter
from collections.abc import Sequence

from engine.components.column_roles import is_picture_name
from engine.core.names import fold
from engine.formats.tables.sheet import ErrorCell, Row

_CODES = {"\\q": '"', "<q>": '"', "\\c": ",", "<c>": ",", "\\34\\": '"', "\\44\\": ","}
_CODE = re.compile(r" *(?:\\13\\(?:\\10\\)?|\\n|%n|<(?i:br) ?/?>) *|\\[qc]|<[qc]>|\\[34]4\\")
_PATH = re.compile(r"\b[A-Za-z]:\\[^n]|^\S+\.\w{2,4}$")


def decoded(text: str) -> str:
    """With line breaks, quotes and commas in place of their codes. A file's name stays."""
    if not _CODE.search(text) or isinstance(text, ErrorCell) or is_picture_name(text):
        return text
    if "\\" in text and _PATH.search(text) and re.search(r"\\.*\.[a-z]{2,4}\b|:\\", text):
        return text
    return _CODE.sub(lambda code: _CODES.get(code[0], "\n"), text).strip()


def with_groups(heading: Row, above: Row) -> Row:
    """Headings that repeat under wider ones, as Gives and Needs each over Wood, take their name."""
    repeats = Counter(fold(text) for text in heading.cells if text)
    if sum(map(bool, above.cells)) < 2 or max(repeats.values()) > sum(map(bool, above.cells)):
        return heading
    cells, group = [], ""
    for index, text in enumerate(heading.cells):
        group = above.cell(index) or group
        cells.append(f"{group} {text}".strip() if repeats[fold(text)] > 1 else text)
    return Row(heading.number, cells)


def picture_column(rows: Sequence[Row], among: Sequence[int]) -> int | None:
    """Of those that hold only names of pictures, the most varied: the others are frames."""
    filled = {index: {row.cell(index) for row in rows} - {""} for index in among}
    found = [n for n, texts in filled.items() if texts and all(map(is_picture_name, texts))]
    return max(found, key=lambda index: len(filled[index]), default=None)
