"""A run's revenue: paid out, half paid or withheld."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

from engine.books.actions import (
    Decision,
    Refusal,
)
from engine.books.events import Event
from engine.books.ledger import BANK
from engine.core.declared import Ask
from engine.games.rails18xx.books import prices
from engine.games.rails18xx.books.actions import (
    CompanyAction,
)
from engine.games.rails18xx.books.events import Dividend, Ran
from engine.games.rails18xx.books.state import (
    OFFERING,
    PILES,
    POOL,
    SHARES,
    TREASURY,
    Company,
    RailsState,
    out_of_turn,
    turn_of,
)

WAYS = ("pay", "half", "withhold")
How = Annotated[str, Ask("What to do with it", choices=WAYS)]
IDLE = "idle"
"""Entered for a company that ends its turn without a run."""


def paid_out(state: RailsState, revenue: int, how: str) -> int:
    """The part that goes to the shares."""
    if how != "half":
        return revenue if how == "pay" else 0
    round_half = revenue // (2 * SHARES) * SHARES
    by_option = {"company": round_half, "exact": revenue // 2}
    return by_option.get(state.rules.half_pay, revenue - round_half)


def _holders(state: RailsState, company: str, shares: Mapping[str, int]) -> dict[str, int]:
    """How many of the shares pay each account."""
    pays = {
        TREASURY: True,
        POOL: state.rules.pool_pays,
        OFFERING: state.rules.offering_pays,
    }
    holders = {who: count for who, count in shares.items() if who not in PILES}
    return holders | {company: sum(shares.get(pile, 0) for pile in PILES if pays[pile])}


def _split(
    state: RailsState, company: str, holders: Mapping[str, int], revenue: int, how: str
) -> Counter[str]:
    paid = paid_out(state, revenue, how)
    split = Counter({account: paid * count // SHARES for account, count in holders.items()})
    split[company] += revenue - paid
    return split


def payouts(state: RailsState, company: Company, revenue: int, how: str) -> dict[str, int]:
    """Who would get how much."""
    return +_split(state, company.name, _holders(state, company.name, company.shares), revenue, how)


def enter_revenue(state: RailsState, name: str, revenue: int, how: str = "pay") -> Decision:
    company = state.companies[name]
    refusals = out_of_turn(state, name)
    if turn_of(state, name).ran:
        reason = f"{name} has run in this turn. Correct that entry, or undo it."
        refusals.append(Refusal("one-run", reason))
    if revenue and state.rules.trains and not company.trains:
        refusals.append(Refusal("no-train", f"{name} has no train to run."))
    if how == "half" and state.rules.half_pay == "not allowed":
        refusals.append(Refusal("half-pay", "This game has no half pay. Pay out or withhold."))
    events: list[Event] = [Ran(name, revenue, how, _holders(state, name, company.shares))]
    events += [
        Dividend(BANK, account, amount, f"{name}’s run")
        for account, amount in payouts(state, company, revenue, how).items()
    ]
    if not revenue or how == "withhold":
        events += prices.moved(state, company, "left")
    elif how == "pay" or state.rules.half_pay_moves:
        events += prices.moved(state, company, "right")
    return Decision(events, refusals)


@dataclass(frozen=True)
class Revenue(
    CompanyAction, do="revenue", label="Enter a revenue", typed=("amount how",), figure="amount"
):
    amount: Annotated[int, Ask("Revenue")]
    how: How = "pay"

    def rule(self, state: RailsState) -> Decision:
        return enter_revenue(state, self.of(state).name, self.amount, self.how)
