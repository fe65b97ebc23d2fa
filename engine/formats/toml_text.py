"""Changing a TOML text in place, so that comments, order and layout survive.

The text is cut into tables and statements, and only statements whose value changed are written
again. General libraries that do this take seconds on a large map.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from typing import Any

import tomli

from engine.core.toml_values import STRING, Block, block_row, inline, key_text, packed, value_text

_TOKEN = re.compile(rf"{STRING}|#[^\n]*|[\[\]{{}}\n]", re.DOTALL)
_QUOTED_OR_COMMENT = re.compile(rf"{STRING}|#[^\n]*", re.DOTALL)
_KEY = re.compile(rf"""((?:{STRING}|[^="'])*+)=[ \t]*""")
_PLAIN_PATH = re.compile(r"[\w. \t-]+\Z")


@dataclass
class Statement:
    lead: str
    """The blank lines and comments above it."""
    key: str
    """The first part of its key."""
    dotted: bool
    prefix: str
    """Up to the value."""
    value: str
    tail: str
    """A comment after the value, and the line's end."""
    line: int = 0

    @property
    def text(self) -> str:
        return self.lead + self.prefix + self.value + self.tail

    @property
    def remarks(self) -> str:
        """Its comments alone, for when the statement itself goes."""
        return comments_in(self.text)


@dataclass
class TomlTable:
    lead: str = ""
    header: str = ""
    path: tuple[str, ...] = ()
    is_element: bool = False
    """Whether its header has double brackets."""
    line: int = 1
    statements: list[Statement] = field(default_factory=list)
    children: list["TomlTable"] = field(default_factory=list)
    """The `[a.b]` tables that belong to a `[[a]]`."""

    @property
    def text(self) -> str:
        body = "".join(part.text for part in self.statements)
        return self.lead + self.header + body + "".join(child.text for child in self.children)


@dataclass
class TomlDocument:
    root: TomlTable
    tables: list[TomlTable]
    tail: str

    @property
    def text(self) -> str:
        return self.root.text + "".join(table.text for table in self.tables) + self.tail

    def named(self, name: str) -> list[TomlTable]:
        return [table for table in self.tables if keyword(table.path[0]) == name]

    def drop(self, tables: list[TomlTable]) -> None:
        """Remove tables with their own comments. One set apart by a blank line stays."""
        gone, kept, carried = {id(table) for table in tables}, [], ""
        for table in self.tables:
            if id(table) in gone:
                apart = table.lead.rpartition("\n\n")[0]
                carried += apart + "\n" if apart.strip() else ""
            else:
                table.lead, carried = carried + table.lead, ""
                kept.append(table)
        self.tables, self.tail = kept, carried + self.tail

    def line_of(self, name: str, index: int | None, key: str) -> int | None:
        """Where a key of a table, or of the top of the file, is written."""
        name, _, inner = name.partition(".")
        tables = self.named(name) if name else [self.root]
        tables = [table for table in tables if table.path[1:2] == (inner,)] or tables
        if not tables:
            return self.line_of("", None, name)
        if index is not None:
            tables = tables[index : index + 1]
        lines = [s.line for t in tables for s in t.statements if keyword(s.key) == keyword(key)]
        return lines[0] if lines else tables[0].line if name and tables else None


def keyword(key: str) -> str:
    return key.strip().lower()


def comments_in(text: str) -> str:
    found = _QUOTED_OR_COMMENT.findall(text)
    return "".join(token + "\n" for token in found if token.startswith("#"))


def _path(written: str) -> tuple[str, ...]:
    if _PLAIN_PATH.match(written):
        return tuple(part.strip() for part in written.split("."))
    parts, level = [], tomli.loads(f"{written} = 0")
    while isinstance(level, dict):
        ((part, level),) = level.items()
        parts.append(part)
    return tuple(parts)


def _logical_lines(text: str) -> list[tuple[str, str]]:
    """Each statement, header or blank line, and the comment and newline that end it."""
    lines, start, depth, comment = [], 0, 0, -1
    for token in _TOKEN.finditer(text):
        first = text[token.start()]
        if first in "[{":
            depth += 1
        elif first in "]}":
            depth -= 1
        elif depth == 0 and first == "#":
            comment = token.start()
        elif depth == 0 and first == "\n":
            code = text[start : comment if comment >= start else token.start()].rstrip()
            lines.append((code, text[start + len(code) : token.end()]))
            start = token.end()
    return lines


def cut(text: str) -> TomlDocument:
    """Cut up valid TOML with newlines alone as line ends. Joined, the parts give it back."""
    document = TomlDocument(TomlTable(), [], "")
    current, lead, line = document.root, list[str](), 1
    elements: dict[str, TomlTable] = {}
    for code, tail in _logical_lines(text if text.endswith("\n") else text + "\n"):
        bare = code.strip()
        if not bare:
            lead.append(tail)
        elif bare.startswith("["):
            double = bare.startswith("[[")
            path = _path(bare[2:-2] if double else bare[1:-1])
            current, lead = TomlTable("".join(lead), code + tail, path, double, line), []
            if len(path) > 1 and path[0] in elements:
                elements[path[0]].children.append(current)
            else:
                document.tables.append(current)
                if double and len(path) == 1:
                    elements[path[0]] = current
        elif found := _KEY.match(code):
            path, value = _path(found[1].strip()), code[found.end() :]
            statement = Statement(
                "".join(lead), path[0], len(path) > 1, found[0], value, tail, line
            )
            current.statements.append(statement)
            lead = []
        line += code.count("\n") + 1
    document.tail = "".join(lead)
    return document


def patch(table: TomlTable, old: Mapping[str, Any], new: Mapping[str, Any]) -> None:
    """Make a table that means `old` mean `new`. Keys in neither are left alone."""
    gone = [key for key in old if key not in new]
    added = [key for key in new if key not in old]
    if len(gone) == len(added) == 1 and old[gone[0]] == new[added[0]]:
        for statement in _statements_for(table, gone[0]):
            if not statement.dotted:
                statement.key, statement.prefix = added[0], f"{key_text(added[0])} = "
                old = {added[0] if key == gone[0] else key: value for key, value in old.items()}
                gone = []
    for key in gone:
        remove(table, key)
    for key, value in new.items():
        if key in old and old[key] == value:
            continue
        found = _statements_for(table, key, others=new)
        if len(found) == 1 and not found[0].dotted:
            _rewrite(found[0], old.get(key), value)
        else:
            remove(table, key, others=new)
            prefix = f"{key_text(key)} = "
            table.statements.append(Statement("", key, False, prefix, value_text(value), "\n"))


def _statements_for(table: TomlTable, key: str, others: Mapping[str, Any] = {}) -> list[Statement]:
    exact = [part for part in table.statements if part.key == key]
    return exact or [
        part
        for part in table.statements
        if keyword(part.key) == keyword(key) and part.key not in others
    ]


def remove(table: TomlTable, key: str, others: Mapping[str, Any] = {}) -> None:
    """Take a key out of a table and leave its comments."""
    for statement in _statements_for(table, key, others):
        statement.lead, statement.key = statement.remarks, "\0"
        statement.prefix = statement.value = statement.tail = ""
    for child in [child for child in table.children if keyword(child.path[1]) == keyword(key)]:
        table.children.remove(child)
        table.statements.append(Statement(comments_in(child.text), "\0", False, "", "", ""))


def _rewrite(statement: Statement, old: object, new: object) -> None:
    text = None
    if isinstance(new, Block) and isinstance(old, Block):
        text = _patched_block(statement.value, old.splitlines(), new.splitlines())
    elif isinstance(new, list | tuple) and isinstance(old, list | tuple):
        text = _patched_list(statement.value, old, new)
    if text is None:
        statement.lead += comments_in(statement.value)
        text = value_text(new)
    statement.value = text


def _patched_block(written: str, old: list[str], new: list[str]) -> str | None:
    """Write only the rows that changed, each with the indent that it had."""
    lines = written[3:-3].split("\n")
    rows = [index for index, line in enumerate(lines) if line.strip()]
    plain = all(block_row(row) == row and "'" not in row for row in new) and "\\" not in written
    same_size = len(rows) == len(old) == len(new) and len(old[0]) == len(new[0])
    if written[:3] not in ('"""', "'''") or not plain or not same_size:
        return None
    for index, before, after in zip(rows, old, new, strict=True):
        if before != after:
            line = lines[index]
            gap = " " if " " in line.strip() else ""
            lines[index] = line[: len(line) - len(line.lstrip())] + gap.join(after)
    return written[:3] + "\n".join(lines) + written[-3:]


def _patched_list(written: str, old: Sequence[Any], new: Sequence[Any]) -> str | None:
    """Write only those lines of a list, laid out on several, whose elements changed."""
    first, *lines = written.split("\n")
    if not lines or first.split("#")[0].strip() != "[" or lines.pop().strip() != "]":
        return None
    try:
        counts = [len(tomli.loads(f"x = [{line}\n]")["x"]) for line in lines]
    except tomli.TOMLDecodeError:
        return None  # an element spans lines
    if sum(counts) != len(old):
        return None
    before, after = [inline(element) for element in old], [inline(element) for element in new]
    becomes: list[list[str]] = [[] for _ in before]
    appended: list[str] = []
    for tag, i1, i2, j1, j2 in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        if i1 == len(before):
            appended = after[j1:j2]
        elif tag == "insert":
            becomes[i1] += after[j1:j2]
        else:
            for offset, element in enumerate(after[j1:j2]):
                becomes[min(i1 + offset, i2 - 1)].append(element)
    result, start = [first], 0
    for line, count in zip(lines, counts, strict=True):
        now = [element for slot in becomes[start : start + count] for element in slot]
        remark = comments_in(line).strip()
        open_ended = count and not line.removesuffix(remark).rstrip().endswith(",")
        if now == before[start : start + count] and not (open_ended and appended):
            result.append(line)
        else:
            rewritten = packed(now) or ([""] if remark else [])
            if remark:
                rewritten[-1] += f"  {remark}"
            result += rewritten
        start += count
    return "\n".join([*result, *packed(appended), "]"])
