"""Loans, on a track of debts or of a fixed size: borrowing, repaying and interest."""

from bisect import bisect_left
from dataclasses import dataclass
from typing import Annotated

from engine.books.actions import Decision, Refusal, overdraft, refuse_if
from engine.books.draft import Draft
from engine.books.events import Event, Transfer
from engine.books.ledger import BANK
from engine.core.declared import Ask
from engine.core.errors import Impossible
from engine.core.names import counted
from engine.games.rails18xx.books.actions import CompanyAction, CompanyName, InPlay
from engine.games.rails18xx.books.events import DebtMoved
from engine.games.rails18xx.books.state import (
    Company,
    RailsState,
    company_named,
    loan_count,
    out_of_turn,
    turn_of,
)

Steps = Annotated[int, Ask("Steps", low=1)]


def track_of(state: RailsState, company: Company) -> list[int]:
    """Every debt that it can have."""
    if size := state.rules.loan_size:
        return [size * count for count in range(state.kind_of(company).loans + 1)]
    return list(state.rules.loan_track) or [0]


def step_of(state: RailsState, company: Company) -> int:
    """A merger may leave a company with more fixed loans than it could take."""
    track = track_of(state, company)
    return loan_count(state, company) or min(bisect_left(track, company.debt), len(track) - 1)


def interest_is_due(state: RailsState, company: Company) -> bool:
    turn = turn_of(state, company.name)
    if state.rules.loan_size:
        return bool(turn.had_debt) and not turn.interest_paid
    return company.debt > 0 and not turn.interest_paid and not turn.borrowed


def fixed_interest(state: RailsState, company: Company) -> int:
    """On the loans that it had when its turn began."""
    rules = state.rules
    return turn_of(state, company.name).had_debt // rules.loan_size * rules.loan_interest


def could_borrow(state: RailsState, company: Company) -> int:
    """In fixed loans."""
    left = max(0, state.kind_of(company).loans - loan_count(state, company))
    return (
        left * (state.rules.loan_size - state.rules.loan_interest) if state.rules.loan_size else 0
    )


def _lent(state: RailsState, company: Company, steps: int) -> list[Event]:
    debt = track_of(state, company)[step_of(state, company) + steps]
    fee = steps * state.rules.loan_interest if state.rules.loan_size else 0
    loan = Transfer(BANK, company.name, debt - company.debt - fee, "a loan")
    return [loan, DebtMoved(company.name, company.debt, debt)]


def _repaid(state: RailsState, company: Company, steps: int) -> list[Event]:
    step, size = step_of(state, company) - steps, state.rules.loan_size
    debt = size * step if size else track_of(state, company)[step]
    paid = Transfer(company.name, BANK, company.debt - debt, "its loan")
    return [paid, DebtMoved(company.name, company.debt, debt)]


def cover(draft: Draft[RailsState], name: str, amount: int) -> None:
    """It takes the fixed loans that it needs to pay this, if those are enough."""
    state = draft.state
    company, missing = state.companies[name], amount - state.cash(name)
    if 0 < missing <= could_borrow(state, company):
        each = state.rules.loan_size - state.rules.loan_interest
        draft.add(*_lent(state, company, -(-missing // each)))


def repay_what_it_can(draft: Draft[RailsState], name: str) -> None:
    state = draft.state
    company, size = state.companies[name], state.rules.loan_size
    if size and (count := min(loan_count(state, company), state.cash(name) // size)) > 0:
        draft.add(*_repaid(state, company, count))


@dataclass(frozen=True)
class TakeLoan(CompanyAction, do="take_loan", label="Borrow", typed=("steps", ""), figure="steps"):
    steps: Steps = 1

    def rule(self, state: RailsState) -> Decision:
        company = self.of(state)
        track, name = track_of(state, company), company.name
        if self.steps > (left := max(0, len(track) - 1 - step_of(state, company))):
            end, debt = state.money(track[-1]), state.money(company.debt)
            raise Impossible(
                f"The loan track ends at {end}. {name} owes {debt}, so it has "
                f"{counted(left, 'step')} left."
            )
        refusals = out_of_turn(state, name)
        if not refusals and not state.rules.loan_size and interest_is_due(state, company):
            reason = f"Interest falls before borrowing. Charge {name}’s interest first."
            refusals.append(Refusal("interest", reason))
        return Decision(_lent(state, company, self.steps), refusals)


@dataclass(frozen=True)
class Repay(CompanyAction, do="repay", label="Repay", typed=("steps", ""), figure="steps"):
    steps: Steps = 1

    def rule(self, state: RailsState) -> Decision:
        company = self.of(state)
        step, name = step_of(state, company), company.name
        if self.steps > step:
            raise Impossible(
                f"{name} owes {state.money(company.debt)}, which is {counted(step, 'step')} on the "
                f"loan track. It cannot repay {self.steps:,}."
            )
        draft = Draft(state)
        draft.add(*_repaid(state, company, self.steps))
        cost = state.cash(name) - draft.state.cash(name)
        return Decision(draft.events, out_of_turn(state, name) + overdraft(state, name, cost))


@dataclass(frozen=True)
class Interest(CompanyAction, do="interest", label="Charge interest"):
    def rule(self, state: RailsState) -> Decision:
        company, draft = self.of(state), Draft(state)
        track, step, name = track_of(state, company), step_of(state, company), company.name
        turn, refusals, due = turn_of(state, name), out_of_turn(state, name), 0
        reason = f"Interest falls once in a turn, and {name} has had it."
        refusals += refuse_if(turn.interest_paid, "interest", reason)
        if state.rules.loan_size:
            cover(draft, name, due := fixed_interest(state, company))
        elif turn.borrowed and not turn.interest_paid:
            reason = f"Interest falls before borrowing, and {name} has borrowed in this turn."
            refusals.append(Refusal("interest", reason))
        was = debt = draft.state.companies[name].debt
        if not state.rules.loan_size and step:
            due, debt = (
                (0, track[step + 1]) if step + 1 < len(track) else (track[-1] - track[-2], was)
            )
        refusals += overdraft(draft.state, name, due)
        draft.add(*([Transfer(name, BANK, due, "interest")] if due else []))
        return Decision([*draft.events, DebtMoved(name, was, debt, is_interest=True)], refusals)


@dataclass(frozen=True)
class SetDebt(InPlay, do="set_debt", label="Set a debt", figure="amount", any_time=True):
    """No money moves."""

    company: CompanyName
    amount: Annotated[int, Ask("Debt")]

    def rule(self, state: RailsState) -> Decision:
        company, debt = company_named(state, self.company), self.amount
        if debt not in (track := track_of(state, company)):
            nearest = min(track, key=lambda step: abs(step - debt))
            raise Impossible(f"The loan track has no {debt:,}. The nearest is {nearest:,}.")
        return Decision([DebtMoved(company.name, debt, debt)])


ACTIONS = (TakeLoan, Repay, Interest, SetDebt)
