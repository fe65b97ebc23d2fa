"""The stock market: its squares, the zones of its legend, and what is drawn over them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from engine.core import fields, names
from engine.core.fields import FieldError, Values
from engine.games.rails18xx.books.market import GAP, LINE_BELOW, LINE_RIGHT, Spot
from engine.games.rails18xx.lists import TILE_COLORS
from engine.games.rails18xx.maker.colors import hex_digits
from engine.games.rails18xx.maker.source import JsonObject, figure

_MOST_SQUARES, _LONGEST_ROW, _MOST_CORNERS = 5000, 150, 100
# A legend says in words what its colour means.
_MEANINGS = {
    "b": r"any number of shares|bought at once",
    "o": r"(own|hold) more than",
    "y": r"not count",
    "v": r"minor.* convert",
    "m": r"^minor.* start",
    "z": r"^(major|only public).* start",
    "p": r"\bpar\b|may start",
    "c": r"bankrupt|absorbed|\bclose[sd]\b",
    "e": r"game end|end\w* (of )?(the )?game",
}
Corner = tuple[int, int]
"""Of a square: across and down, from the top left of the market."""


@dataclass
class _Square:
    price: int | None
    """None for a gap."""
    marks: str = ""
    color: str = ""
    words: str = ""

    @property
    def is_par(self) -> bool:
        return bool(set("pmz") & set(self.marks))

    def __str__(self) -> str:
        return GAP if self.price is None else f"{self.price}{''.join(dict.fromkeys(self.marks))}"


@dataclass(frozen=True)
class _Zone:
    mark: str
    color: str
    words: str


def _meaning(words: str) -> str:
    return next((mark for mark, sign in _MEANINGS.items() if re.search(sign, words, re.I)), "")


def _zone(legend: JsonObject) -> _Zone:
    words = legend.text("description")
    mark = _meaning(words[:500])
    if not mark:
        legend.report.skip("zones of the market that the books do not know", words)
    elif mark == "p" and re.search(r"(?i)minor|major|only|restart|chartered", words):
        legend.report.skip("which companies may start at which par price")
    return _Zone(mark, legend.text("color"), words)


def _square(stock: JsonObject, place: str, given: object, legend: Sequence[_Zone]) -> _Square:
    square = stock.inner(given if isinstance(given, dict) else {"value": given}, place, "squares")
    label, value, small = square.text("label"), square.text("value"), square.text("subLabel")
    price, number = figure(value) or figure(label), square.whole("legend", len(legend))
    marks = "p" * bool(square.raw("par")) + "".join(z.mark for z in legend[number : number + 1])
    if not price and (value == "0" or re.search(_MEANINGS["c"], label or value, re.I)):
        return _Square(0, "c", words=small)
    if not price:
        return _Square(None, "", square.text("color"), f"{label or value} {small}".strip())
    told = _meaning(small[:200])
    return _Square(price, marks + told, square.text("color"), "" if told else small)


def _corners(ledge: JsonObject) -> list[Corner]:
    corners = []
    for written in ledge.texts("coords")[:_MOST_CORNERS]:
        if not (found := re.fullmatch(r"(-?[0-9]{1,3})\S* (-?[0-9]{1,3})\S*", written)):
            raise fields.wrong(ledge.at("coords"), 'a corner such as "5 2"', written)
        corners.append((int(found[1]), int(found[2])))
    return corners


def _left_of(corners: Sequence[Corner]) -> Iterator[Spot]:
    """The squares that have the line on their right."""
    for (x, y), (next_x, next_y) in pairwise(corners):
        if x == next_x:
            yield from ((row, x - 1) for row in range(min(y, next_y), max(y, next_y)))


def _above(corners: Sequence[Corner]) -> Iterator[Spot]:
    return ((row, column) for column, row in _left_of([(y, x) for x, y in corners]))


class StockMarket:
    def __init__(self, game: JsonObject) -> None:
        self._game, self._report = game, game.report
        stock = self._stock = game.child("stock", "the market")
        stock.styling("title")
        stock.ignore("movement")
        self._legend = list(map(_zone, stock.children("legend", "the market’s legend", 100)))
        self._squares = dict(self._read_squares())
        self._priced = {spot: s for spot, s in self._squares.items() if s.price is not None}
        self._limits = list(self._mark_limits())
        self._mark_pars()
        self._mark_colors()
        self._mark_ledges()
        if words := [square.words for square in self._squares.values() if square.words]:
            what = "The market has these words on it. They are printed, for the players to apply"
            self._report.remark(what, *words)

    def _read_squares(self) -> Iterator[tuple[Spot, _Square]]:
        stock, count = self._stock, 0
        rows = stock.items("market")
        is_grid = any(isinstance(row, list) for row in rows)
        if stock.text("type") == "1Diag":
            stock.skip("the zigzag of the market, now one row on which every move is one step")
        for number, row in enumerate(rows if is_grid else [rows]):
            place = stock.at("market") + (f"[{number}]" if is_grid else "")
            if not isinstance(row, list) or (count := count + len(row)) > _MOST_SQUARES:
                raise FieldError(
                    place, f"{place} must be a list, within {_MOST_SQUARES:,} squares."
                )
            if len(row) > _LONGEST_ROW:
                limit = f"the limit of {_LONGEST_ROW} squares in a row"
                raise FieldError(place, f"{place} has more than {limit}.")
            for column, given in enumerate(row):
                yield (number, column), _square(stock, f"{place}[{column}]", given, self._legend)

    def _mark_limits(self) -> Iterator[_Zone]:
        """A limit is a legend for the prices from its `min` to its `max`."""
        for limit in self._stock.children("limits", "the market’s limits", 20):
            zone, low, high = _zone(limit), limit.amount("min"), limit.amount("max", 10**7)
            for square in self._priced.values():
                if low <= (square.price or 0) <= high:
                    square.marks += zone.mark
            yield zone

    def _mark_pars(self) -> None:
        par = self._stock.child("par", "the par prices")
        rows = (row if isinstance(row, list) else [row] for row in par.items("values", 100))
        for given in [given for row in rows for given in row][:100]:
            price = _square(self._stock, par.at("values"), given, []).price
            found = [square for square in self._priced.values() if square.price == price]
            if price and not found:
                self._report.skip("par prices that are not on the market", str(price))
            elif price and not any(square.is_par for square in found):
                found[0].marks += "p"

    def _mark_colors(self) -> None:
        """Squares that have a colour and no mark.

        The colour of a train is a par price of its phase. If no square is a par price, and the
        legend has as many kinds of par price as there are colours, they pair up in rising order.
        """
        plain = [square for square in self._priced.values() if square.color and not square.marks]
        plain.sort(key=lambda square: (square.price or 0, square.color))
        trains = (train for train in self._game.items("trains") if isinstance(train, dict))
        of_trains = {str(t.get("color")) for t in trains if t.get("color") not in TILE_COLORS}
        meant = dict.fromkeys(of_trains, "p")
        used = list(dict.fromkeys(square.color for square in plain))
        pars = [mark for mark in "mpz" if any(zone.mark == mark for zone in self._legend)]
        if len(used) == len(pars) and not any(s.is_par for s in self._priced.values()):
            meant = dict(zip(used, pars, strict=True))
        for square in plain:
            square.marks += meant.get(square.color, "")
            what = (
                "These coloured squares were taken as par prices"
                if square.marks
                else "No legend explains the colour of these squares, so it is only printed"
            )
            self._report.remark(what, str(square.price))
        for square in self._priced.values():
            if square.marks and square.color not in of_trains:
                square.color = ""  # its mark has a tint of its own

    def _zone_for(self, box: JsonObject) -> _Zone | None:
        """The one of its colour, or else the only one that no square has."""
        marks = {mark for square in self._priced.values() for mark in square.marks}
        alike = [z for z in (*self._legend, *self._limits) if z.color == box.text("color")]
        unused = [zone for zone in self._legend if zone.mark and zone.mark not in marks]
        return alike[0] if alike else unused[0] if len(unused) == 1 else None

    def _mark_ledges(self) -> None:
        """A box is a zone of the legend. A line at the end of a minor's zone stops the minors."""
        ledges = {ledge: _corners(ledge) for ledge in self._stock.children("ledges", "lines", 20)}
        for ledge, corners in list(ledges.items()):
            is_box = len(corners) > 4 and corners[0] == corners[-1]
            if is_box and (zone := self._zone_for(ledge)) and zone.mark:
                del ledges[ledge]
                sides = set(_left_of(corners))
                is_inside = False
                for (row, column), square in self._squares.items():
                    is_inside = (is_inside and column > 0) != ((row, column - 1) in sides)
                    square.marks += zone.mark if is_inside else ""
        for corners in ledges.values():
            left, above = (
                [self._priced[spot] for spot in spots if spot in self._priced]
                for spots in (set(_left_of(corners)), set(_above(corners)))
            )
            is_limit = bool(left) and not above and all("v" in square.marks for square in left)
            for square in left:
                square.marks += f"x{LINE_RIGHT}" if is_limit else LINE_RIGHT
            for square in above:
                square.marks += LINE_BELOW
            self._report.remark(
                "The line after the squares where minors convert was taken as their highest price"
                if is_limit
                else "The file does not say what the line on the market does, so it is only drawn"
            )

    def _rows_kept(self) -> dict[int, int]:
        """Our number for each row that has a price, from 1."""
        return {row: n for n, row in enumerate(sorted({row for row, _ in self._priced}), 1)}

    def rows(self) -> list[str]:
        words: dict[int, list[str]] = {row: [] for row in self._rows_kept()}
        for (row, _), square in self._squares.items():
            if row in words:
                words[row].append(str(square))
        return [" ".join(row).rstrip(f" {GAP}") for row in words.values()]

    def notes(self) -> Iterator[Values]:
        kept = self._rows_kept()
        for (row, column), square in self._squares.items():
            told = {
                "text": names.shorten(square.words, 60),
                "color": hex_digits(square.color, self._game),
            }
            if row not in kept and square.words:
                self._report.skip("words in rows of the market that have no price", square.words)
            elif row in kept and any(told.values()):
                given = {key: value for key, value in told.items() if value}
                yield {"row": kept[row], "column": column + 1, **given}

    def legend(self) -> list[str]:
        """In the file's own words, which may say more than the marks do."""
        zones = (*self._legend, *self._limits)
        return [f"({zone.mark}) {zone.words}" if zone.mark else zone.words for zone in zones]
