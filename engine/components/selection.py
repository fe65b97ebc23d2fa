"""Choosing some cards or pieces to print again."""

import re
from collections.abc import Sequence
from dataclasses import replace

from engine.core import names
from engine.core.errors import BoardwrightError
from engine.plugin.pieces import Piece, PieceSet


def _matches(word: str, piece: Piece) -> bool:
    if span := re.fullmatch(r"(\d{1,9})\s*[-–]\s*(\d{1,9})", word):
        low, high = sorted(map(int, span.groups()))
        numbers = (int(key) for key in piece.keys[:1] if key.isdecimal() and len(key) < 10)
        if any(low <= number <= high for number in numbers):
            return True
    return names.find(word, piece.keys) is not None


def _chosen_by(word: str, sets: Sequence[PieceSet]) -> set[int]:
    """The identities of the pieces that one word picks."""
    whole = [made for made in sets if names.find(word, (made.name, made.label))]
    if whole:
        return {id(piece) for made in whole for piece in made.pieces}
    name, _, rest = word.partition(":")
    if within := [made for made in sets if rest and names.find(name, (made.name, made.label))]:
        sets, word = within, rest.strip()
    found = [(made, piece) for made in sets for piece in made.pieces if _matches(word, piece)]
    # Money and tokens have figures too, but a bare number means a card where there is one.
    cards = [piece for made, piece in found if made.group == "cards"]
    return set(map(id, cards or [piece for _, piece in found]))


def picked(sets: Sequence[PieceSet], only: str) -> list[PieceSet]:
    """`only` lists numbers, ranges, titles and names of sets, such as "1-9, Tax, event:3"."""
    words = [word.strip() for word in re.split("[,;]", only) if word.strip()]
    if not words:
        return list(sets)
    chosen = _chosen_by(only.strip(), sets)  # a title may have a comma in it
    for word in () if chosen else words:
        if not (found := _chosen_by(word, sets)):
            titles = [key for made in sets for piece in made.pieces for key in piece.keys[1:]]
            close = names.nearest(word, [*(made.name for made in sets), *titles])
            advice = f"Give numbers, titles, or one of: {', '.join(made.name for made in sets)}."
            raise BoardwrightError(
                f'There is no card or piece "{names.shorten(word)}". '
                + (f'Did you mean "{close}"?' if close else advice)
            )
        chosen |= found
    kept = (replace(made, pieces=[p for p in made.pieces if id(p) in chosen]) for made in sets)
    return [made for made in kept if made.count]
