"""The bundled pictures, and the names that find them: goods in colour, and symbols in line."""

import re
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from io import BytesIO
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile

from engine.core import folders, toml_values
from engine.core.names import plain

_TABLE = folders.bundled("resources") / "goods" / "goods.toml"
PICTURES = _TABLE.with_name("pictures.zip")


class Bundled(NamedTuple):
    name: str
    is_colored: bool
    """One of `names()`. Otherwise it is one of `symbol_files()`."""


@cache
def families() -> Mapping[str, Mapping[str, list[str]]]:
    """For each name in each family: its drawing, and then its other names."""
    return toml_values.parse(_TABLE.read_text("utf-8"), str(_TABLE))


@cache
def names() -> Mapping[str, tuple[str, ...]]:
    """Each coloured picture, with its other names."""
    return {name: tuple(row[1:]) for table in families().values() for name, row in table.items()}


@cache
def symbol_files() -> Mapping[str, Path]:
    folder = folders.bundled("resources") / "symbols"
    return {path.stem: path for path in sorted(folder.glob("*.svg"))}


@cache
def svg_of(name: str) -> bytes:
    """The coloured picture of one of `names()`, on its disc."""
    return _archive().read(f"{name}.svg")


@cache
def _archive() -> ZipFile:
    return ZipFile(BytesIO(PICTURES.read_bytes()))


def _words(name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", plain(name)))


@cache
def _colored() -> Mapping[str, Bundled]:
    others = {other: name for name, row in names().items() for other in row}
    return {word: Bundled(name, True) for word, name in (others | {n: n for n in names()}).items()}


@cache
def _lines() -> Mapping[str, Bundled]:
    return {_words(name): Bundled(name, False) for name in symbol_files()}


def _forms(word: str) -> Iterator[str]:
    """As written, and then as its singular or plural might be."""
    yield from (word, f"{word}s", f"{word}es", word.removesuffix("s"), word.removesuffix("es"))
    yield from (re.sub("y$", "ies", word), re.sub("ies$", "y", word))


@lru_cache(maxsize=4096)
def find(name: str) -> Bundled | None:
    """Whatever its case, accents or number, and in colour if there is a choice."""
    forms = list(_forms(_words(name)))
    found = (known[form] for known in (_colored(), _lines()) for form in forms if form in known)
    return next(found, None)


def find_chosen(name: str) -> Bundled | None:
    """As `find`, for what a maker has picked: a symbol's own name counts before other names."""
    word = _words(name)
    return _lines()[word] if word in _lines() and word not in names() else find(name)


def find_usual(name: str) -> Bundled | None:
    """As `find`, or else by one of its words, the last first: "Smoked salmon" is salmon."""
    return next(filter(None, map(find, [name, *reversed(_words(name).split()[-4:])])), None)
