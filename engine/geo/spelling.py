"""Names of places as people type them: without accents, hyphens or a leading article."""

import difflib
import re
import unicodedata
from collections.abc import Iterable

from engine.core.errors import BoardwrightError

_LETTERS = {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "ı": "i"}
_UNACCENTED = re.compile(f"[{''.join(_LETTERS)}]")
_NOT_SPELT = re.compile(r"[^\w\n|]|_")
_ARTICLE = re.compile(r"(?<![^\n|])the ")
_SAINT = re.compile(r"\b(?:saint|sankt)\b")


class UnclearName(BoardwrightError):
    """A name that is unknown or means several places. Each of `choices` would be understood."""

    def __init__(self, message: str, choices: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.choices = choices


def _spelt(text: str) -> str:
    text = unicodedata.normalize("NFKD", text.casefold()).replace("&", "and")
    text = _UNACCENTED.sub(lambda found: _LETTERS[found[0]], text)
    return _NOT_SPELT.sub("", _SAINT.sub("st", _ARTICLE.sub("", text)))


def key(name: str) -> str:
    return _spelt(" ".join(name.replace("|", " ").split()))


def keys(names: Iterable[str]) -> list[str]:
    """`key` of each, many times quicker. A `|` between several names in one is kept."""
    return _spelt("\n".join(names)).split("\n")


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
