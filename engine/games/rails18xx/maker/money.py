"""The bank, and what players start with."""

from collections.abc import Mapping
from typing import Any

from engine.games.rails18xx.maker.source import ENDLESS, JsonObject

_DEEP_BANK = 100_000
# Older files name their currency by its code.
_SIGNS = {"USD": "$#", "GBP": "£#", "EUR": "€#", "JPY": "¥#"}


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
    }
    if game.data.get("floatPercent") is not None:
        percent = game.number("floatPercent", 60, 0, 100)
        if percent < 10:
            game.skip("a float below 10%, which is now 10%")
        found["float_percent"] = max(10, round(percent))
    return {key: value for key, value in found.items() if value}
