"""Names in a style, put together from the parts in `resources/names.toml`."""

import re
from collections import Counter
from functools import cache
from random import Random

import tomli

from engine.core import folders
from engine.core.names import fold

_TRIES = 12
_AWKWARD = re.compile(r"(.)\1\1|(...)\2|[aeiouy]{3}|[^aeiouyäöüø ]{5}|aa|ii|uu|yy|hh|ww", re.I)


@cache
def _styles() -> dict[str, dict[str, list[str]]]:
    styles = tomli.loads((folders.bundled("resources") / "names.toml").read_text(encoding="utf-8"))
    return {
        style: {kind: [part.strip() for part in text.split(",")] for kind, text in parts.items()}
        for style, parts in styles.items()
    }


class Namer:
    """Gives no name twice, and takes its roots in turn so that the first names differ most."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._taken: set[str] = set()
        self._roots: dict[str, list[str]] = {}
        self._used: Counter[str] = Counter()

    def _root(self, style: str) -> str:
        if not self._roots.get(style):
            roots = _styles()[style]["roots"]
            self._roots[style] = self._rng.sample(roots, len(roots))
        return self._roots[style].pop()

    def name(self, style: str, kind: str) -> str:
        """`kind` is a town's setting, or `stream`, `realm` or `wild`."""
        parts, rng = _styles()[style], self._rng
        patterns = parts[kind] + (parts["plain"] if kind in ("coast", "river", "hill") else [])
        root, tries = self._root(style), 0
        while True:
            is_apt = rng.random() < 0.5
            few = rng.choices(parts[kind] if is_apt else patterns, k=2)
            pattern = min(few, key=self._used.__getitem__)
            name = pattern.replace("*", root)
            if fold(name) not in self._taken and not _AWKWARD.search(name):
                self._taken.add(fold(name))
                self._used[pattern] += 1
                return name
            tries += 1
            if tries % 3 == 0:  # a very large world runs out of short names
                root = self._root(style) + (self._root(style).lower() if tries > _TRIES else "")
