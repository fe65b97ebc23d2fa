"""A run's revenue, and the steps of a turn that follow from it unasked."""

from collections import Counter
from dataclasses import dataclass
from typing import Annotated

from engine.books.actions import Decision, Refusal, refuse_if
from engine.books.draft import Draft
from engine.books.events import Event
from engine.books.ledger import BANK
from engine.core.declared import Ask
from engine.games.rails18xx.books import holdings, loans, mergers, prices, supply
from engine.games.rails18xx.books.actions import CompanyAction
from engine.games.rails18xx.books.events import Dividend, Ran, TrainMoved
from engine.games.rails18xx.books.state import (
    GONE,
    OFFERING,
    PILES,
    POOL,
    TREASURY,
    Company,
    RailsState,
    out_of_turn,
    turn_of,
)

WAYS = ("pay", "half", "withhold")
How = Annotated[str, Ask("What to do with it", choices=WAYS)]
IDLE, SPLIT = "idle", "split"
"""Entered for a company that goes on without a run, and for a minor's run."""


def ways_for(state: RailsState, company: Company) -> tuple[str, ...]:
    if state.kind_of(company).minor:
        return ("pay",)
    if holdings.is_in_receivership(state, company):
        return ("withhold",)
    return ("pay", "withhold") if state.rules.half_pay == "not allowed" else WAYS


def paid_out(state: RailsState, company: Company, revenue: int, how: str) -> int:
    """The part that goes to the shares, or to a minor's owner."""
    if state.kind_of(company).minor:
        return revenue // 2
    if how != "half":
        return revenue if how == "pay" else 0
    round_half = revenue // (2 * company.size) * company.size
    by_option = {"company": round_half, "exact": revenue // 2}
    return by_option.get(state.rules.half_pay, revenue - round_half)


def _holders(state: RailsState, company: Company) -> dict[str, int]:
    """How many of the shares pay each account."""
    if not company.size:
        return {company.president or company.name: 1}
    pays = {TREASURY: True, POOL: state.rules.pool_pays, OFFERING: state.rules.offering_pays}
    holders = {who: count for who, count in company.shares.items() if who not in PILES}
    return holders | {company.name: sum(company.held(pile) for pile in PILES if pays[pile])}


def payouts(state: RailsState, company: Company, revenue: int, how: str) -> dict[str, int]:
    """Who would get how much."""
    paid, size = paid_out(state, company, revenue, how), company.size or 1
    split = Counter({who: paid * count // size for who, count in _holders(state, company).items()})
    split[company.name] += revenue - paid
    return +split


def _running(state: RailsState, company: Company, how: str) -> tuple[str, ...]:
    """A run that is skipped may be entered only after the company has bought its first train."""
    return () if how == IDLE and not turn_of(state, company.name).had_trains else company.trains


def price_steps(state: RailsState, company: Company, revenue: int, how: str) -> int:
    """To the right, or below zero to the left."""
    rules, paid = state.rules, paid_out(state, company, revenue, how)
    trains = _running(state, company, how)
    if company.at_war and len(trains) == 1:
        return 0
    if not paid:
        return -2 if holdings.is_in_receivership(state, company) and not trains else -1
    if state.kind_of(company).minor:
        return 1
    if not rules.rises_at:
        return 1 if how == "pay" or rules.half_pay_moves else 0
    if paid < company.price * rules.falls_below // 100:
        return -1
    marks = rules.rises_at[:-1] if company.price < rules.last_rise_from else rules.rises_at
    return sum(100 * paid >= mark * company.price for mark in marks)


def enter_revenue(state: RailsState, name: str, revenue: int, how: str = "pay") -> Decision:
    company, refusals = state.companies[name], out_of_turn(state, name)
    if turn_of(state, name).ran:
        reason = f"{name} has run in this turn. Correct that entry, or undo it."
        refusals.append(Refusal("one-run", reason))
    has_no_train = revenue and state.rules.trains and not company.trains
    refusals += refuse_if(has_no_train, "no-train", f"{name} has no train to run.")
    if state.kind_of(company).minor and how != IDLE:
        how = SPLIT
    elif holdings.is_in_receivership(state, company) and how != IDLE:
        how = "withhold"
    elif how == "half" and how not in ways_for(state, company):
        refusals.append(Refusal("half-pay", "This game has no half pay. Pay out or withhold."))
    events: list[Event] = [Ran(name, revenue, how, _holders(state, company))]
    events += [
        Dividend(BANK, account, amount, f"{name}’s run")
        for account, amount in payouts(state, company, revenue, how).items()
    ]
    if steps := price_steps(state, company, revenue, how):
        events += prices.moved(state, company, "right" if steps > 0 else "left", abs(steps))
    events += [
        TrainMoved(t, name, GONE)
        for t in _running(state, company, how)
        if supply.is_obsolete(state, t)
    ]
    return Decision(events, refusals)


def skip_run(draft: Draft[RailsState]) -> None:
    if (company := draft.state.operating) and not draft.state.company_turn.ran:
        draft.add(*enter_revenue(draft.state, company.name, 0, IDLE).events)


def go_on_to_trains(draft: Draft[RailsState]) -> None:
    """A company with no train falls in price first, and fixed loans are served."""
    state = draft.state
    if not state.company_turn.had_trains:
        skip_run(draft)
    if not (company := state.operating) or not state.company_turn.ran or not state.rules.loan_size:
        return
    if loans.interest_is_due(state, company):
        if (charge := loans.Interest().rule(state)).refusals:
            mergers.nationalise(draft, company.name)
            return
        draft.add(*charge.events)
    if state.company_turn.must_repay:
        loans.repay_what_it_can(draft, company.name)


@dataclass(frozen=True)
class Revenue(
    CompanyAction,
    do="revenue",
    label="Enter a revenue",
    typed=("amount", "amount how"),
    figure="amount",
):
    amount: Annotated[int, Ask("Revenue")]
    how: How = "pay"

    def rule(self, state: RailsState) -> Decision:
        return enter_revenue(state, self.of(state).name, self.amount, self.how)
