"""Names of places as people type them: without accents, hyphens or a leading article."""

import difflib
import re
from collections.abc import Iterable

from engine.core.errors import BoardwrightError
from engine.core.names import plain

_NOT_SPELT = re.compile(r"[^\w\0|]|_")
_ARTICLE = re.compile(r"(?<![^\0|])the ")
_SAINT = re.compile(r"\b(?:saint|sankt)\b")


class UnclearName(BoardwrightError):
    """A name that is unknown or means several places. Each of `choices` would be understood."""

    def __init__(self, message: str, choices: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.choices = choices


def key(name: str) -> str:
    return keys([name.replace("|", " ").replace("\0", " ")])[0]


def keys(names: Iterable[str]) -> list[str]:
    """`key` of each, many times quicker. A `|` between several names in one is kept."""
    text = _ARTICLE.sub("", plain("\0".join(names)).replace("&", "and"))
    return _NOT_SPELT.sub("", _SAINT.sub("st", text)).split("\0")


def near_misses(wanted: str, known: Iterable[str], count: int = 3) -> list[str]:
    """The keys that `wanted` is probably a slip for, or the start of."""
    known = list(dict.fromkeys(known))
    letters = set(wanted)
    alike = [k for k in known if abs(len(k) - len(wanted)) < 3 and len(letters ^ set(k)) < 5]
    slips = difflib.get_close_matches(wanted[:60], alike, count, 0.75)
    longer = [k for k in known if len(wanted) > 3 and k.startswith(wanted)]
    return list(dict.fromkeys(slips[:1] + longer[:count] + slips))[:count]


def either(choices: Iterable[str]) -> str:
    *first, last = (f'"{choice}"' for choice in choices)
    return f"{', '.join(first)} or {last}" if first else last
