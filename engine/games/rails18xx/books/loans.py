"""The loan track: borrowing, repaying and interest."""

from bisect import bisect_left
from dataclasses import dataclass
from typing import Annotated

from engine.books.actions import (
    Decision,
    Refusal,
    overdraft,
)
from engine.books.events import Transfer
from engine.books.ledger import BANK
from engine.core.declared import Ask
from engine.core.errors import Impossible
from engine.core.names import counted
from engine.games.rails18xx.books.actions import (
    CompanyAction,
    CompanyName,
    InPlay,
)
from engine.games.rails18xx.books.events import DebtMoved
from engine.games.rails18xx.books.state import (
    Company,
    RailsState,
    company_named,
    out_of_turn,
    turn_of,
)


def track_of(state: RailsState) -> list[int]:
    return list(state.rules.loan_track) or [0]


def step_of(state: RailsState, company: Company) -> int:
    track = track_of(state)
    return min(bisect_left(track, company.debt), len(track) - 1)


def interest_is_due(state: RailsState, company: Company) -> bool:
    turn = turn_of(state, company.name)
    return company.debt > 0 and not turn.interest_paid and not turn.borrowed


@dataclass(frozen=True)
class TakeLoan(CompanyAction, do="take_loan", label="Borrow", typed=("steps",), figure="steps"):
    steps: Annotated[int, Ask("Steps", low=1)] = 1

    def rule(self, state: RailsState) -> Decision:
        company, steps = self.of(state), self.steps
        track, step, name = track_of(state), step_of(state, company), company.name
        if step + steps >= len(track):
            raise Impossible(
                f"The loan track ends at {state.money(track[-1])}. {name} owes "
                f"{state.money(company.debt)}, so it has "
                f"{counted(len(track) - 1 - step, 'step')} left."
            )
        debt, refusals = track[step + steps], out_of_turn(state, name)
        if not refusals and interest_is_due(state, company):
            reason = f"Interest falls before borrowing. Charge {name}’s interest first."
            refusals.append(Refusal("interest", reason))
        loan = Transfer(BANK, name, debt - company.debt, "a loan")
        return Decision([loan, DebtMoved(name, company.debt, debt)], refusals)


@dataclass(frozen=True)
class Repay(CompanyAction, do="repay", label="Repay", typed=("steps",), figure="steps"):
    steps: Annotated[int, Ask("Steps", low=1)] = 1

    def rule(self, state: RailsState) -> Decision:
        company, steps = self.of(state), self.steps
        step, name = step_of(state, company), company.name
        if steps > step:
            raise Impossible(
                f"{name} owes {state.money(company.debt)}, which is {counted(step, 'step')} on the "
                f"loan track. It cannot repay {steps:,}."
            )
        debt = track_of(state)[step - steps]
        return Decision(
            [
                Transfer(name, BANK, company.debt - debt, "its loan"),
                DebtMoved(name, company.debt, debt),
            ],
            [*out_of_turn(state, name), *overdraft(state, name, company.debt - debt)],
        )


@dataclass(frozen=True)
class Interest(CompanyAction, do="interest", label="Charge interest"):
    def rule(self, state: RailsState) -> Decision:
        company = self.of(state)
        track, step, name = track_of(state), step_of(state, company), company.name
        turn, refusals = turn_of(state, name), out_of_turn(state, name)
        if turn.interest_paid:
            reason = f"Interest falls once in a turn, and {name} has had it."
            refusals.append(Refusal("interest", reason))
        elif turn.borrowed:
            reason = f"Interest falls before borrowing, and {name} has borrowed in this turn."
            refusals.append(Refusal("interest", reason))
        if 0 < step == len(track) - 1:
            due = track[-1] - track[-2]
            stays = DebtMoved(name, company.debt, company.debt, True)
            payment = Transfer(name, BANK, due, "interest")
            return Decision([payment, stays], [*refusals, *overdraft(state, name, due)])
        debt = track[step + 1] if step else company.debt
        return Decision([DebtMoved(name, company.debt, debt, True)], refusals)


@dataclass(frozen=True)
class SetDebt(InPlay, do="set_debt", label="Set a debt", figure="amount", any_time=True):
    """No money moves."""

    company: CompanyName
    amount: Annotated[int, Ask("Debt")]

    def rule(self, state: RailsState) -> Decision:
        company, debt, track = company_named(state, self.company), self.amount, track_of(state)
        if debt not in track:
            nearest = min(track, key=lambda step: abs(step - debt))
            raise Impossible(f"The loan track has no {debt:,}. The nearest is {nearest:,}.")
        return Decision([DebtMoved(company.name, debt, debt)])


ACTIONS = (TakeLoan, Repay, Interest, SetDebt)
