"""`correct_trade`: saying only what was wrong with a purchase or a sale."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from engine.books.actions import (
    Amendment,
    Correction,
    EntryNumber,
)
from engine.books.entries import Entry, entry_meant
from engine.books.events import Transfer
from engine.core.declared import Ask
from engine.core.errors import Impossible
from engine.core.fields import Values
from engine.games.rails18xx.books.actions import (
    CompanyName,
    Pile,
)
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


@dataclass(frozen=True)
class CorrectTrade(
    Correction,
    do="correct_trade",
    label="Put a share trade right",
    typed=("entry player company shares",),
):
    """What is not given stays as it was. With no shares, the trade is struck out."""

    entry: EntryNumber
    player: Annotated[str, Ask("Player", refers="accounts")] = ""
    company: CompanyName = ""
    shares: Annotated[int | None, Ask("Shares", high=100)] = None
    from_: Pile = ""

    def amendment(self, history: Sequence[Entry]) -> Amendment:
        entry = entry_meant(history, self.entry)
        if not (was := trade_in(entry)):
            raise Impossible(f"Entry {self.entry} is no purchase or sale of shares that stands.")
        if self.shares == 0:
            return Amendment(entry.number)
        now = dict(was)
        if self.company not in ("", was["company"]):
            now.pop("from", None)
        given = {"player": self.player, "company": self.company, "from": self.from_}
        now |= {key: value for key, value in given.items() if value}
        if self.shares and "shares" in was:
            now["shares"] = self.shares
        if now == was:
            raise Impossible(f"Entry {entry.number} says that already. Change what was wrong.")
        return Amendment(entry.number, now, is_same_move=True, waived=("one-share",))
