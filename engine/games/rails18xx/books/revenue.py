"""A run's revenue: paid out, half paid or withheld."""

from collections import Counter
from collections.abc import Mapping

from engine.books.events import Event
from engine.books.ledger import BANK
from engine.books.ruleset import Decision, Refusal
from engine.books.state import Table
from engine.games.rails18xx.books import prices
from engine.games.rails18xx.books.events import Dividend, Ran
from engine.games.rails18xx.books.state import (
    OFFERING,
    PILES,
    POOL,
    SHARES,
    TREASURY,
    Company,
    out_of_turn,
    state_of,
    turn_of,
)

WAYS = ("pay", "half", "withhold")
IDLE = "idle"
"""Entered for a company that ends its turn without a run."""


def paid_out(table: Table, revenue: int, how: str) -> int:
    """The part that goes to the shares."""
    if how != "half":
        return revenue if how == "pay" else 0
    round_half = revenue // (2 * SHARES) * SHARES
    by_option = {"company": round_half, "exact": revenue // 2}
    return by_option.get(table.options["half_pay"], revenue - round_half)


def _holders(table: Table, company: str, shares: Mapping[str, int]) -> dict[str, int]:
    """How many of the shares pay each account."""
    pays = {
        TREASURY: True,
        POOL: table.options["pool_pays"],
        OFFERING: table.options["offering_pays"],
    }
    holders = {who: count for who, count in shares.items() if who not in PILES}
    return holders | {company: sum(shares.get(pile, 0) for pile in PILES if pays[pile])}


def _split(
    table: Table, company: str, holders: Mapping[str, int], revenue: int, how: str
) -> Counter[str]:
    paid = paid_out(table, revenue, how)
    split = Counter({account: paid * count // SHARES for account, count in holders.items()})
    split[company] += revenue - paid
    return split


def payouts(table: Table, company: Company, revenue: int, how: str) -> dict[str, int]:
    """Who would get how much."""
    return +_split(table, company.name, _holders(table, company.name, company.shares), revenue, how)


def enter_revenue(table: Table, name: str, revenue: int, how: str = "pay") -> Decision:
    company = state_of(table).companies[name]
    refusals = out_of_turn(table, name)
    if turn_of(table, name).ran:
        reason = f"{name} has run in this turn. Correct that entry, or undo it."
        refusals.append(Refusal("one-run", reason))
    if revenue and table.options["trains"] and not company.trains:
        refusals.append(Refusal("no-train", f"{name} has no train to run."))
    if how == "half" and table.options["half_pay"] == "not allowed":
        refusals.append(Refusal("half-pay", "This game has no half pay. Pay out or withhold."))
    events: list[Event] = [Ran(name, revenue, how, _holders(table, name, company.shares))]
    events += [
        Dividend(BANK, account, amount, f"{name}’s run")
        for account, amount in payouts(table, company, revenue, how).items()
    ]
    if not revenue or how == "withhold":
        events += prices.moved(table, company, "left")
    elif how == "pay" or table.options["half_pay_moves"]:
        events += prices.moved(table, company, "right")
    return Decision(events, refusals)
