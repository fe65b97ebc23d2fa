"""`correct_trade`: saying only what was wrong with a purchase or a sale."""

from collections.abc import Sequence

from engine.books.entries import Entry, entry_meant
from engine.books.events import Transfer
from engine.books.ruleset import Amendment
from engine.core.errors import Impossible
from engine.core.fields import Values
from engine.games.rails18xx.books.events import Priced, SharesMoved
from engine.games.rails18xx.books.state import PILES


def trade_in(entry: Entry) -> Values | None:
    """The action of an entry in which a player bought or sold shares. A gift is neither."""
    moved, paid, priced = entry.first(SharesMoved), entry.first(Transfer), entry.first(Priced)
    if not moved or not paid or (moved.source in PILES) == (moved.target in PILES):
        return None
    player = moved.target if moved.source in PILES else moved.source
    if player not in (paid.source, paid.target):
        return None
    trade = {"player": player, "company": moved.company}
    if priced and priced.is_par:
        return {"do": "par", **trade, "price": priced.price}
    if player == moved.source:
        return {"do": "sell", **trade, "shares": moved.count}
    return {"do": "buy", **trade, "shares": moved.count, "from": moved.source.strip("<>")}


def correct_trade(history: Sequence[Entry], action: Values) -> Amendment:
    """What is not given stays as it was. With no shares, the trade is struck out."""
    entry = entry_meant(history, action["entry"])
    if not (was := trade_in(entry)):
        raise Impossible(f"Entry {action['entry']} is no purchase or sale of shares that stands.")
    if action["shares"] == 0:
        return Amendment(entry.number)
    now = dict(was)
    if action["company"] not in ("", was["company"]):
        now.pop("from", None)
    now |= {key: action[key] for key in ("player", "company", "from") if action[key]}
    if action["shares"] > 0 and "shares" in was:
        now["shares"] = action["shares"]
    if now == was:
        raise Impossible(f"Entry {entry.number} says that already. Change what was wrong.")
    return Amendment(entry.number, now, is_same_move=True, waived=("one-share",))
