"""CardMaker's references: `@[coin]` stands for a define, or for another cell of the same row."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from engine.core import files
from engine.core.errors import BoardwrightError
from engine.core.names import fold, listing, shorten
from engine.formats.tables.delimited import read_delimited
from engine.formats.tables.sheet import MAX_BYTES, ErrorCell, Row, Sheet

SIGN = "@["
_REFERENCE = re.compile(r"@\[([^\[\]]{1,500})\]")
"""An innermost one, since a name may itself be made of references."""
_SUFFIX = "_defines"
_MOST_FILES, _MOST_DEPTH, _LONGEST, _MOST_REFERENCES = 20, 20, 20_000, 500_000


def holds_defines(sheet: Sheet) -> bool:
    return f"_{fold(sheet.name)}".endswith(_SUFFIX)


def sheets_beside(path: Path, encoding: str | None) -> list[Sheet]:
    """All in its folder, since the tables of one project share their defines."""
    found = sorted(path.parent.glob(f"*{_SUFFIX}.[cC][sS][vV]"), key=lambda f: f != _own(path))
    sheets = []
    for other in filter(files.is_file, found[:_MOST_FILES]):
        text = files.decode(files.read_bytes(other, MAX_BYTES), str(other), encoding).text
        sheets.append(read_delimited(text, str(other), other.stem))
    return sheets


def _own(path: Path) -> Path:
    return path.with_name(f"{path.stem}{_SUFFIX}.csv")


def defines_for(sheet: Sheet, sources: Iterable[Sheet]) -> dict[str, str]:
    """Its own come first. A further column of defines is known as `name.column`."""
    found: dict[str, str] = {}
    for source in sorted(sources, key=lambda other: fold(other.name) != fold(sheet.name + _SUFFIX)):
        for row in source.rows[1:]:
            found.setdefault(fold(row.cell(0)), row.cell(1))
            for title, text in zip(source.rows[0].cells[1:], row.cells[1:], strict=False):
                found.setdefault(fold(f"{row.cell(0)}.{title}"), text)
    return found


class References:
    def __init__(self, sheet: Sheet, heading: Row) -> None:
        self._sheet = sheet
        self._columns: Mapping[str, int] = {fold(t): n for n, t in enumerate(heading.cells) if t}
        self._unknown: dict[str, None] = {}
        self._count = self._letters = 0

    def _value(self, reference: re.Match[str], row: Row) -> str:
        """What follows the name's commas goes where the define has {1}, {2} and so on."""
        name, *given = reference[1].split(",")
        self._count += 1
        if self._count > _MOST_REFERENCES:
            raise self._sheet.past(f"{_MOST_REFERENCES:,} references such as @[name]")
        if (key := fold(name)) in self._sheet.defines:
            value = self._sheet.defines[key]
        elif key in self._columns:
            value = row.cell(self._columns[key])
        else:
            self._unknown[f"@[{shorten(name, 30)}]"] = None
            return reference[0]
        for number, text in enumerate(given, 1):
            value = self._within_limit(value, row).replace(f"{{{number}}}", text)
        self._letters += len(value)
        if self._letters > MAX_BYTES:
            raise self._sheet.past(f"{MAX_BYTES:,} letters for all its references")
        return value.replace("#empty", "")

    def _within_limit(self, text: str, row: Row) -> str:
        if len(text) > _LONGEST:
            raise self._sheet.past(f"{_LONGEST:,} letters for references, in row {row.number:,}")
        return text

    def _once(self, text: str, row: Row) -> str:
        done, end = "", 0
        for found in _REFERENCE.finditer(text):
            done += text[end : found.start()] + self._value(found, row)
            done, end = self._within_limit(done, row), found.end()
        return done + text[end:]

    def expanded(self, text: str, row: Row) -> str:
        if SIGN not in text or isinstance(text, ErrorCell):
            return text
        for _ in range(_MOST_DEPTH):
            if (after := self._once(text, row)) == text:
                return text.strip()
            text = after
        raise BoardwrightError(
            f"{self._sheet.where}, row {row.number}: its references such as @[name] lead round in "
            "a circle. Correct the defines."
        )

    def remarks(self) -> list[str]:
        sheet = self._sheet
        home = f"the file {sheet.name}{_SUFFIX}.csv beside it" if sheet.delimiter else ""
        advice = f"Define each in {home or 'a sheet called defines'}, and import again."
        told = f"{sheet.where}: nothing defines {listing(list(self._unknown))}. {advice}"
        return [told] if self._unknown else []
