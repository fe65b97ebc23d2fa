"""Putting a share trade right, turns later. All that came after it stands."""

from collections import Counter

from engine.books.draft import Draft
from engine.books.events import Amended, Event, Transfer
from engine.books.ledger import BANK
from engine.books.ruleset import Decision, Impossible, overdraft
from engine.books.table import Table
from engine.games.rails18xx.books import prices, revenue, shares
from engine.games.rails18xx.books.events import SharesMoved, TradeCorrected
from engine.games.rails18xx.books.state import (
    PILES,
    POOL,
    TREASURY,
    Trade,
    market_of,
    state_of,
)


def trade_in(table: Table, entry: int) -> Trade | None:
    """A player's purchase or sale that is still in force. A gift is neither."""
    trade, paid = state_of(table).trades.get(entry), table.payments.get(entry)
    if not trade or not trade.shares or (trade.source in PILES) == (trade.target in PILES):
        return None
    # A gift that floats a company brings a payment too, but not the player's.
    return trade if paid and trade.player in (paid[0].source, paid[0].target) else None


def trades(table: Table) -> dict[int, Trade]:
    """By entry, the newest first."""
    found = ((entry, trade_in(table, entry)) for entry in reversed(state_of(table).trades))
    return {entry: trade for entry, trade in found if trade}


def described(trade: Trade) -> str:
    if trade.is_start:
        return f"{trade.player} started {trade.company}"
    what = f"{trade.shares * 10}% of {trade.company}"
    if trade.is_sale:
        return f"{trade.player} sold {what}"
    return f"{trade.player} bought {what} from {PILES[trade.source]}"


def _as_meant(was: Trade, player: str, name: str, count: int, pile: str) -> Trade:
    if was.is_start and (name, count, pile or was.source) != (was.company, was.shares, was.source):
        raise Impossible(f"That entry started {was.company}, so only its player can be changed.")
    if name not in was.before or not was.before[name].par:
        raise Impossible(f"{name} had not been started then.")
    if was.is_sale:
        return was._replace(company=name, source=player, shares=count)
    if not pile and name != was.company:
        stocked = (each for each in (was.source, *PILES) if was.before[name].held(each))
        pile = next(stocked, "")
    return was._replace(company=name, source=pile or was.source, target=player, shares=count)


def _rows_dropped(table: Table, trade: Trade) -> int:
    """Fewer than the shares sold, where the marker came to the foot of its column."""
    market, spots = market_of(table), [trade.before[trade.company].spot]
    for _ in range(trade.shares * trade.is_sale):
        spots += [market.moved(spots[-1], "down")] if spots[-1] and market.at(spots[-1]) else []
    return len(set(spots)) - 1


def _payment(trade: Trade) -> Transfer:
    then, why = trade.before[trade.company], f"shares of {trade.company}"
    if trade.is_sale:
        return Transfer(BANK, trade.player, then.price * trade.shares, why)
    payee = trade.company if trade.source == TREASURY else BANK
    return Transfer(trade.player, payee, shares.share_price(then, trade.source) * trade.shares, why)


def _settle_since(draft: Draft, was: Trade, now: Trade) -> None:
    """The markers, the presidents, and the dividends that went to the wrong holders."""
    table = draft.table
    for name in dict.fromkeys((was.company, now.company)):
        rows, gained = 0, Counter[str]()
        for sign, trade in ((-1, was), (1, now)):
            if trade.company == name:
                rows += sign * _rows_dropped(table, trade)
                gained[trade.source] -= sign * trade.shares
                gained[trade.target] += sign * trade.shares
        if rows:
            company = state_of(table).companies[name]
            draft.add(*prices.moved(table, company, "down" if rows > 0 else "up", abs(rows)))
        shares.settle(draft, name)
        draft.add(*revenue.reshared(table, name, was.made_in, gained))


def correct_trade(
    table: Table, entry: int, player: str = "", name: str = "", count: int = -1, pile: str = ""
) -> Decision:
    """What is not given stays as it was. With no shares, the trade is taken back."""
    if not (was := trade_in(table, entry)):
        raise Impossible(f"Entry {entry} is no purchase or sale of shares that is still in force.")
    count = was.shares if count < 0 else count
    now = _as_meant(was, player or was.player, name or was.company, count, pile)
    if now == was:
        raise Impossible(f"Entry {entry} says that already. Change what was wrong.")
    draft = Draft(table)
    draft.add(TradeCorrected(entry, now.company, now.source, now.target, now.shares))
    if state_of(table).companies[was.company].held(was.target) < was.shares:
        who = "The pool" if was.target == POOL else was.player
        raise Impossible(
            f"{who} no longer holds that {was.shares * 10}% of {was.company}. "
            "Take back the later trade first."
        )
    draft.add(SharesMoved(was.company, was.target, was.source, was.shares))
    if now.shares:
        draft.add(shares.handed(draft.table, now.company, now.source, now.target, now.shares))
        draft.add(_payment(now))
    _settle_since(draft, was, now)
    # A draft has no past payments to strike out, so it is given the money alone.
    paid = table.payments[entry][0]
    draft.table.ledger.post(paid.target, paid.source, paid.amount)
    struck: list[Event] = [Amended(entry, paid.source, paid.target, paid.amount, 0)]
    costs = {account: table.cash(account) - draft.table.cash(account) for account in table.accounts}
    refusals = [refusal for who, cost in costs.items() for refusal in overdraft(table, who, cost)]
    if now.shares and not now.is_sale:
        refusals += shares.too_many(table, state_of(draft.table).companies[now.company], now.player)
    return Decision([*struck, *draft.events], refusals)
