"""The stock market: rows of text such as "60y 67 71 76p", and how a marker moves on them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from engine.board import themes
from engine.core.errors import BoardwrightError
from engine.core.names import shorten

Spot = tuple[int, int]
"""Row and column, from the top left."""

MARKS = {
    "p": "a par price",
    "y": "yellow: outside the certificate limit",
    "o": "orange: as yellow, and a player may hold any number",
    "b": "brown: as orange, and several may be bought at once",
    "e": "ends the game",
    "c": "the company closes",
    "m": "a par price for minors only",
    "z": "a par price for majors only",
    "v": "a minor here may convert",
    "x": "a minor moves no further right",
}
_TINTS = {mark: f"18xx.market_{mark}" for mark in "ecboyv"} | dict.fromkeys("pmz", "18xx.market_p")
GAP = "-"
LINE_RIGHT, LINE_BELOW = "|", "_"
"""Written as marks are, but only drawn: a heavy line along that side of the square."""


def tint_name(marks: str) -> str:
    return next((color for mark, color in _TINTS.items() if mark in marks), "")


def tint_of(marks: str) -> str:
    """For screens, which have no theme."""
    return themes.palette().value(tint_name(marks))


class MarketError(BoardwrightError):
    pass


class Square(NamedTuple):
    price: int
    marks: str = ""

    @property
    def is_par(self) -> bool:
        return self.has_any("pmz")

    def has_any(self, marks: str) -> bool:
        return any(mark in self.marks for mark in marks)


@dataclass(frozen=True)
class Market:
    rows: tuple[tuple[Square | None, ...], ...]

    def __bool__(self) -> bool:
        return bool(self.rows)

    @property
    def width(self) -> int:
        return max(map(len, self.rows), default=0)

    def at(self, spot: Spot | None) -> Square | None:
        if spot and 0 <= spot[0] < len(self.rows) and 0 <= spot[1] < len(self.rows[spot[0]]):
            return self.rows[spot[0]][spot[1]]
        return None

    def squares(self) -> Iterator[tuple[Spot, Square]]:
        for row, squares in enumerate(self.rows):
            yield from (((row, column), s) for column, s in enumerate(squares) if s)

    @cached_property
    def _par_squares(self) -> list[tuple[Spot, Square]]:
        return [(spot, square) for spot, square in self.squares() if square.is_par]

    def pars(self, for_minor: bool = False) -> dict[int, Spot]:
        """By price, rising. Where no square is marked, the whole top row serves."""
        marks = "pm" if for_minor else "pz"
        found = [(s.price, spot) for spot, s in self._par_squares if s.has_any(marks)]
        found = found or [(s.price, spot) for spot, s in self.squares() if spot[0] == 0 and s.price]
        return dict(sorted(found, key=lambda par: (par[0], -par[1][0])))

    def nearest(self, price: int) -> Spot:
        return min(self.squares(), key=lambda found: abs(found[1].price - price))[0]

    def moved(self, spot: Spot, way: str, is_minor: bool = False) -> Spot:
        """At a row's end, right goes up and left goes down. A single row has only those two.

        For a minor, a row ends at its highest price.
        """
        if len(self.rows) == 1:
            way = {"up": "right", "down": "left"}.get(way, way)
        up, down, left, right = (-1, 0), (1, 0), (0, -1), (0, 1)
        steps = {"up": [up], "down": [down], "left": [left, down], "right": [right, up]}[way]
        if is_minor and way == "right" and (here := self.at(spot)) and here.has_any("x"):
            steps = [up]
        tried = ((spot[0] + rows, spot[1] + columns) for rows, columns in steps)
        return next((target for target in tried if self.at(target)), spot)


def parse_market(rows: Sequence[str]) -> Market:
    """Raises `MarketError`, naming the row and the square."""
    return _parsed(tuple(rows))


@lru_cache(maxsize=16)
def _parsed(rows: tuple[str, ...]) -> Market:
    parsed = (
        tuple(_square(word, row, column) for column, word in enumerate(_words(text), 1))
        for row, text in enumerate(rows, 1)
    )
    return Market(tuple(squares for squares in parsed if any(squares)))


def _words(row: str) -> list[str]:
    return row.replace(",", " ").split()


def _square(word: str, row: int, column: int) -> Square | None:
    if word in (GAP, "."):
        return None
    # The case of a mark matters, so that "6O" is not taken for an orange 6.
    found = re.fullmatch(rf"([0-9]{{1,7}})([{''.join(MARKS)}{LINE_RIGHT}{LINE_BELOW}]*)", word)
    if not found or not (int(found[1]) or "c" in found[2]):
        raise MarketError(
            f'Row {row} of the market has "{shorten(word)}" as square {column}. Write a price '
            f"above 0, with any of the marks {', '.join(MARKS)} after it, or {GAP} for a gap."
        )
    return Square(int(found[1]), found[2])
