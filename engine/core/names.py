"""Matching names as people type them."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache

from engine.core.errors import BoardwrightError

WINDOWS_DEVICES = {"con", "prn", "aux", "nul"} | {
    f"{port}{number}" for port in ("com", "lpt") for number in range(10)
}
_ACCENTS = re.compile("[\u0300-\u036f]")
_UNACCENTED = str.maketrans(
    {"ı": "i", "ł": "l", "ø": "o", "đ": "d", "ð": "d", "ħ": "h", "þ": "th", "æ": "ae", "œ": "oe"}
    | {"’": "'"}
)
"""Letters that Unicode does not take apart."""


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """The form in which two names are compared: case and stray spaces do not count."""
    if not name.isascii():
        name = unicodedata.normalize("NFKC", name)
    return " ".join(name.casefold().split())


def plain(name: str) -> str:
    """As `fold`, and as typed on a keyboard that has no accents."""
    if name.isascii():
        return fold(name)
    letters = unicodedata.normalize("NFD", fold(name).translate(_UNACCENTED))
    return unicodedata.normalize("NFC", _ACCENTS.sub("", letters))


def find_exactly(name: str, known: Iterable[str]) -> str | None:
    """For telling whether a name is taken: Jose and José may both play."""
    wanted = fold(name)
    return next((candidate for candidate in known if fold(candidate) == wanted), None)


def find(name: str, known: Iterable[str]) -> str | None:
    """The name that is meant. Accents count only where they tell two names apart."""
    if name in (known := list(known)):
        return name
    if found := find_exactly(name, known):
        return found
    wanted = plain(name)
    alike = {fold(other): other for other in known if plain(other) == wanted}
    return next(iter(alike.values())) if len(alike) == 1 else None


def nearest(name: str, known: Iterable[str]) -> str | None:
    """The known name that `name` is probably a slip for."""
    import difflib

    by_folded = {fold(candidate): candidate for candidate in known}
    wanted = fold(name)[:200]
    swapped = (f for f in by_folded if len(f) == len(wanted) and sorted(f) == sorted(wanted))
    close = difflib.get_close_matches(wanted, by_folded, n=1, cutoff=0.7) or list(swapped)
    close = close or [
        f for f in by_folded if wanted and f.startswith((f"{wanted}.", f"{wanted}-", f"{wanted} "))
    ]
    return by_folded[close[0]] if close else None


def hint(name: str, known: Collection[str]) -> str:
    """A sentence to follow 'There is no X': the near miss, or else what there is."""
    if close := nearest(name, known):
        return f'Did you mean "{close}"?'
    if 0 < len(known) <= 24:
        return f"Choose from: {', '.join(known)}."
    return "Check its spelling."


def shorten(text: str, limit: int = 60) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def listing(items: Sequence[str], limit: int = 6) -> str:
    """'A, B and C', cut short past `limit`."""
    shown = [*items[:limit], f"{len(items) - limit} more"] if len(items) > limit else list(items)
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def letters(index: int) -> str:
    """A, B, … Z, AA, AB, counting from 0."""
    return (letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def unused(name: str, taken: Iterable[str]) -> str:
    """`name`, or with the lowest number after it that makes it unique."""
    folded = {fold(other) for other in taken}
    stem, _, tail = name.rpartition(" ")
    stem = stem if stem and tail.isdigit() else name
    number, candidate = 1, name
    while fold(candidate) in folded:
        number += 1
        candidate = f"{stem} {number}"
    return candidate


def file_stem(name: str) -> str:
    """A name made safe for a file on any system."""
    kept = "".join(letter if letter.isalnum() else " " for letter in fold(name))
    stem = "-".join(kept.split())[:50] or "untitled"
    return f"{stem}_" if stem in WINDOWS_DEVICES else stem


def one_of(what: str, word: str, choices: Sequence[str]) -> str:
    found = find(word, choices)
    if found is None:
        raise BoardwrightError(f'There is no {what} called "{word}". {hint(word, choices)}')
    return found
