"""The loan track: borrowing, repaying and interest."""

from bisect import bisect_left

from engine.books.events import Transfer
from engine.books.ledger import BANK
from engine.books.ruleset import Decision, Refusal, overdraft
from engine.books.state import Table
from engine.core.errors import Impossible
from engine.core.fields import Values
from engine.core.names import counted
from engine.games.rails18xx.books.events import DebtMoved
from engine.games.rails18xx.books.state import Company, company_named, out_of_turn, turn_of


def track_of(table: Table) -> list[int]:
    return list(table.options["loan_track"]) or [0]


def step_of(table: Table, company: Company) -> int:
    track = track_of(table)
    return min(bisect_left(track, company.debt), len(track) - 1)


def interest_is_due(table: Table, company: Company) -> bool:
    turn = turn_of(table, company.name)
    return company.debt > 0 and not turn.interest_paid and not turn.borrowed


def borrow(table: Table, company: Company, steps: int) -> Decision:
    track, step, name = track_of(table), step_of(table, company), company.name
    if step + steps >= len(track):
        raise Impossible(
            f"The loan track ends at {table.money(track[-1])}. {name} owes "
            f"{table.money(company.debt)}, so it has {counted(len(track) - 1 - step, 'step')} left."
        )
    debt, refusals = track[step + steps], out_of_turn(table, name)
    if not refusals and interest_is_due(table, company):
        reason = f"Interest falls before borrowing. Charge {name}’s interest first."
        refusals.append(Refusal("interest", reason))
    loan = Transfer(BANK, name, debt - company.debt, "a loan")
    return Decision([loan, DebtMoved(name, company.debt, debt)], refusals)


def repay(table: Table, company: Company, steps: int) -> Decision:
    step, name = step_of(table, company), company.name
    if steps > step:
        raise Impossible(
            f"{name} owes {table.money(company.debt)}, which is {counted(step, 'step')} on the "
            f"loan track. It cannot repay {steps:,}."
        )
    debt = track_of(table)[step - steps]
    return Decision(
        [
            Transfer(name, BANK, company.debt - debt, "its loan"),
            DebtMoved(name, company.debt, debt),
        ],
        [*out_of_turn(table, name), *overdraft(table, name, company.debt - debt)],
    )


def interest(table: Table, company: Company) -> Decision:
    track, step, name = track_of(table), step_of(table, company), company.name
    turn, refusals = turn_of(table, name), out_of_turn(table, name)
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
        return Decision([payment, stays], [*refusals, *overdraft(table, name, due)])
    debt = track[step + 1] if step else company.debt
    return Decision([DebtMoved(name, company.debt, debt, True)], refusals)


def set_debt(table: Table, action: Values) -> Decision:
    """No money moves."""
    company, debt, track = (
        company_named(table, action["company"]),
        action["amount"],
        track_of(table),
    )
    if debt not in track:
        nearest = min(track, key=lambda step: abs(step - debt))
        raise Impossible(f"The loan track has no {debt:,}. The nearest is {nearest:,}.")
    return Decision([DebtMoved(company.name, debt, debt)])
