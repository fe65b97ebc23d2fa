"""The market, the bank, and what players start with."""

import re
from collections.abc import Mapping
from typing import Any

from engine.core.fields import FieldError
from engine.games.rails18xx.books.market import GAP
from engine.games.rails18xx.lists import TILE_COLORS
from engine.games.rails18xx.maker.source import ENDLESS, JsonObject, figure

_DEEP_BANK = 100_000
_MOST_SQUARES = 5000
# Older files name their currency by its code.
_SIGNS = {"USD": "$#", "GBP": "£#", "EUR": "€#", "JPY": "¥#"}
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


def _meaning(words: str) -> str:
    return next((mark for mark, sign in _MEANINGS.items() if re.search(sign, words, re.I)), "")


def _mark(legend: JsonObject) -> str:
    words = legend.text("description")
    mark = _meaning(words)
    if not mark:
        legend.report.skip("zones of the market that the books do not know", words)
    elif mark == "p" and re.search(r"(?i)minor|major|only|restart|chartered", words):
        legend.report.skip("which companies may start at which par price")
    return mark


def _square(stock: JsonObject, place: str, given: object, marks: list[str]) -> tuple[str, str]:
    """As we write it, and its own colour."""
    square = stock.inner(given if isinstance(given, dict) else {"value": given}, place, "squares")
    label, value = square.text("label"), square.text("value")
    price = figure(value) or figure(label)
    zone = square.whole("legend", len(marks))
    mark = ("p" if square.raw("par") else "") + "".join(marks[zone : zone + 1])
    if not price and (value == "0" or re.search(_MEANINGS["c"], label or value, re.I)):
        square.styling("subLabel")
        return "0c", ""
    if told := _meaning(str(square.data.get("subLabel"))[:200]):
        square.ignore("subLabel")
        mark += told
    if (label or value) and not price:
        stock.report.skip("the words in squares of the market that have no price", label or value)
    return f"{price}{''.join(dict.fromkeys(mark))}" if price else GAP, square.text("color")


def _mark_ranges(stock: JsonObject, squares: list[list[str]]) -> None:
    """A limit is a legend for the prices from its `min` to its `max`."""
    for limit in stock.children("limits", "the market’s limits", 20):
        mark, low, high = _mark(limit), limit.amount("min"), limit.amount("max", 10**7)
        for row in squares:
            for index, word in enumerate(row):
                if word != GAP and low <= (figure(word) or 0) <= high and mark not in word:
                    row[index] += mark


def _mark_colors(
    game: JsonObject, squares: list[list[str]], colors: list[list[str]], marks: list[str]
) -> None:
    """Squares that have a colour and no mark.

    The colour of a train is a par price of its phase. If no square is a par price, and the legend
    has as many kinds of par price as there are colours, they go together in rising order.
    """
    plain = sorted(
        (int(word), color, row, column)
        for row, words in enumerate(squares)
        for column, (word, color) in enumerate(zip(words, colors[row], strict=True))
        if color and word.isdecimal()
    )
    trains = (train for train in game.items("trains") if isinstance(train, dict))
    meant = {
        str(train.get("color")): "p" for train in trains if train.get("color") not in TILE_COLORS
    }
    used = list(dict.fromkeys(color for _, color, _, _ in plain))
    pars = [mark for mark in "mpz" if mark in marks]
    if len(used) == len(pars) and not any(
        set("mpz") & set(word) for row in squares for word in row
    ):
        meant = dict(zip(used, pars, strict=True))
    for price, color, row, column in plain:
        if color in meant:
            squares[row][column] += meant[color]
            game.report.remark("These coloured squares were taken as par prices", str(price))
        else:
            what = "the colours of squares of the market that no legend explains"
            game.report.skip(what, str(price))


def market(game: JsonObject) -> list[str]:
    stock = game.child("stock", "the market")
    legends = stock.children("legend", "the market’s legend", 100)
    marks, colors = list(map(_mark, legends)), list[list[str]]()
    stock.styling("title")
    stock.ignore("movement")
    rows, kind = stock.items("market"), stock.text("type")
    is_grid = any(isinstance(row, list) for row in rows)
    if kind == "1Diag":
        stock.skip("the zigzag of the market, now one row on which every move is one step")
    squares: list[list[str]] = []
    for number, row in enumerate(rows if is_grid else [rows]):
        place = stock.at("market") + (f"[{number}]" if is_grid else "")
        if not isinstance(row, list) or sum(map(len, squares)) + len(row) > _MOST_SQUARES:
            raise FieldError(place, f"{place} must be a list, within {_MOST_SQUARES:,} squares.")
        if len(row) > 150:
            raise FieldError(place, f"{place} has more than the limit of 150 squares in a row.")
        read = [_square(stock, f"{place}[{n}]", given, marks) for n, given in enumerate(row)]
        squares.append([word for word, _ in read])
        colors.append([color for _, color in read])
    _mark_ranges(stock, squares)
    par = stock.child("par", "the par prices")
    pars = (
        p for row in par.items("values", 100) for p in (row if isinstance(row, list) else [row])
    )
    for given in list(pars)[:100]:
        price = figure(_square(stock, par.at("values"), given, [])[0])
        found = [(r, n) for r in squares for n, word in enumerate(r) if figure(word) == price]
        if price and not found:
            stock.report.skip("par prices that are not on the market", str(price))
        elif price and not any(set("pmz") & set(row[n]) for row, n in found):
            found[0][0][found[0][1]] += "p"
    _mark_colors(game, squares, colors, marks)
    return [" ".join(row).rstrip(f" {GAP}") for row in squares if set(row) - {GAP}]


def _for_each(seats: Mapping[int, JsonObject], game: JsonObject, key: str) -> list[int]:
    """For 2, 3… players. A number that the game does not list takes the nearest that it does."""

    def read(table: JsonObject) -> int:
        return 0 if table.raw(key) == ENDLESS else table.amount(key)

    usual = read(game)
    given = {n: read(seat) if key in seat.data else usual for n, seat in seats.items()}
    shared = {n * amount for n, amount in given.items() if amount}
    if key == "capital" and len(shared) == 1:  # the cash is divided, so a gap can be filled
        given = {n: amount or min(shared) // n for n, amount in given.items()}
    given = given or {2: usual, 6: usual}
    nearest = (min(given, key=lambda n: abs(n - count)) for count in range(2, max(3, *given) + 1))
    figures = [given[count] for count in nearest]
    return figures if any(figures) else []


def rules(game: JsonObject, info: JsonObject) -> dict[str, Any]:
    seats = {}
    for seat in game.children("players", "players", 50):
        seats[seat.whole("number", 2, 1, 50)] = seat
    if 1 in seats:
        game.skip("the figures for one player alone")
    banks = _for_each(seats, game, "bank")
    is_endless = any(table.data.get("bank") == ENDLESS for table in (game, *seats.values()))
    if is_endless:
        banks = [_DEEP_BANK]
    currency = info.text("currency", "$#")
    before, _, after = _SIGNS.get(currency, currency).partition("#")
    if after.strip():
        info.styling("currency")  # the sign now goes before the figure
    found = {
        "currency": before.strip() or after.strip(),
        "bank": max(banks, default=0),
        "bank_by_players": banks if len(set(banks)) > 1 and all(banks) else [],
        "bank_ends": "never" if is_endless else "",
        "designer": info.text("designer"),
        "cash_by_players": _for_each(seats, game, "capital"),
        "certificate_limits": _for_each(seats, game, "certLimit"),
        "capital": "as sold" if info.text("capitalization") == "incremental" else "",
        "market": market(game),
    }
    if game.data.get("floatPercent") is not None:
        percent = game.number("floatPercent", 60, 0, 100)
        if percent < 10:
            game.skip("a float below 10%, which is now 10%")
        found["float_percent"] = max(10, round(percent))
    return {key: value for key, value in found.items() if value}
