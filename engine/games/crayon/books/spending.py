"""Paying for track, trains and a rival's rails, and borrowing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from engine.books.actions import BANKER, Decision, Refusal, overdraft, refuse_if
from engine.books.events import Event, Transfer
from engine.books.ledger import BANK
from engine.core.declared import Ask
from engine.core.errors import Impossible
from engine.games.crayon.books import events
from engine.games.crayon.books.state import TRACK, UPGRADE, CrayonState
from engine.games.crayon.books.turns import FEE, TurnAction, after_the_opening

LOAN, REPAYMENT = "a loan", "repayment"
_NOT_BOTH = Refusal("track-or-upgrade", "A turn buys track or an upgrade, not both.")


def affordable(state: CrayonState, player: str, amount: int) -> list[Refusal]:
    fees, cash = state.fees_due(player), state.cash(player)
    if fees and amount <= cash < amount + fees:
        reason = f"This costs {amount}; {fees} of {player}’s {cash} are set aside for track fees."
        return [Refusal("overdraft", reason)]
    return overdraft(state, player, amount)


def pay_for_track(
    state: CrayonState, player: str, cost: int, built: Sequence[Event] = ()
) -> Decision:
    """The keypad passes a cost and the board works one out; both end here."""
    refusals, left = affordable(state, player, cost), state.left_to_build
    if state.spent(UPGRADE):
        refusals.append(_NOT_BOTH)
    elif cost > left:
        reason = f"This costs {cost}; {left} {'is' if left == 1 else 'are'} left this turn."
        refusals.append(Refusal("build-limit", reason))
    return Decision([*built[:1], Transfer(player, BANK, cost, TRACK), *built[1:]], refusals)


def too_many_starts(state: CrayonState, more: int) -> list[Refusal]:
    starts, most = state.major_starts + more, state.rules.major_starts
    reason = f"{most} sections a turn may start from a major city; this makes {starts}."
    return refuse_if(more and starts > most, "major-starts", reason)


def _train_change(state: CrayonState, player: str, fast: bool, large: bool) -> Decision:
    hold, aboard = state.rules.hold(large), len(state.train(player).loads)
    changed = events.Upgraded(player, fast, large, f"{state.rules.speed(fast)}/{hold}")
    reason = f"That train holds {hold} loads; {aboard} are aboard."
    return Decision([changed], refuse_if(aboard > hold, "train-full", reason))


def _new_train(state: CrayonState, player: str, fast: bool, large: bool, cost: int) -> Decision:
    refusals = affordable(state, player, cost)
    if state.spent(TRACK):
        refusals.append(_NOT_BOTH)
    elif (already := state.spent(UPGRADE)) and already + cost > state.rules.build_limit:
        left = max(0, state.rules.build_limit - already)
        refusals.append(Refusal("build-limit", f"This costs {cost}; {left} are left this turn."))
    change = _train_change(state, player, fast, large)
    paid = Transfer(player, BANK, cost, UPGRADE)
    return Decision([paid, *change.events], [*refusals, *change.refusals])


@dataclass(frozen=True)
class Upgrade(TurnAction, do="upgrade", label="Upgrade"):
    to: Annotated[Literal["speed", "hold"], Ask("Upgrade")]

    def rule(self, state: CrayonState, player: str) -> Decision:
        train = state.train(player)
        fast, large = train.fast or self.to == "speed", train.large or self.to == "hold"
        if (fast, large) == (train.fast, train.large):
            raise Impossible(f"{player}’s train has that upgrade already.")
        return _new_train(state, player, fast, large, state.rules.upgrade_cost)


@dataclass(frozen=True)
class Swap(TurnAction, do="swap", label="Swap trains"):
    def rule(self, state: CrayonState, player: str) -> Decision:
        train = state.train(player)
        if train.fast == train.large:
            raise Impossible("Only a train with one upgrade can be swapped for the other.")
        swapped = _new_train(state, player, train.large, train.fast, state.rules.swap_cost)
        reason = "Swapping trains is not played in this game."
        return swapped.also(refuse_if(not state.rules.swap, "no-swap", reason))


@dataclass(frozen=True)
class Fee(TurnAction, do="fee", label="Track fee"):
    to: Annotated[str, Ask("To", refers="players")]

    def rule(self, state: CrayonState, player: str) -> Decision:
        if self.to == player:
            raise Impossible("One’s own track is free.")
        amount = state.rules.track_fee
        refusals = affordable(state, player, amount) + after_the_opening(state)
        if not state.follows_turns or player != state.turn:
            return Decision([Transfer(player, self.to, amount, FEE)], refusals)
        reason = f"The fee is paid once a turn, and {self.to} is owed it already."
        refusals += refuse_if(self.to in state.this_turn.owed, "fee-once", reason)
        return Decision([events.FeeOwed(player, self.to)], refusals)


def left_to_borrow(state: CrayonState, player: str) -> int:
    outstanding = -(-state.debts.get(player, 0) // max(1, state.rules.loan_factor))
    return max(0, state.rules.loan_limit - outstanding)


@dataclass(frozen=True)
class Borrow(TurnAction, do="borrow", label="Borrow", figure="amount"):
    amount: Annotated[int, Ask("Amount", low=1)]

    def rule(self, state: CrayonState, player: str) -> Decision:
        refusals = refuse_if(
            not state.rules.loans, "no-loans", "Loans are not played in this game."
        )
        if self.amount > (left := left_to_borrow(state, player)):
            reason = f"This loan is {self.amount}; {player} may borrow {left} more."
            refusals.append(Refusal("loan-limit", reason))
        debt = state.debts.get(player, 0) + self.amount * state.rules.loan_factor
        lent = Transfer(BANK, player, self.amount, LOAN)
        return Decision([lent, events.DebtChanged(player, debt)], refusals)


@dataclass(frozen=True)
class Repay(
    TurnAction, do="repay", label="Repay", typed=("amount",), figure="amount", waits_for_turn=False
):
    """With no amount, as much as the player can."""

    amount: Annotated[int, Ask("Amount", low=1)] = 0

    def rule(self, state: CrayonState, player: str) -> Decision:
        debt = state.debts.get(player, 0)
        if not debt:
            raise Impossible(f"{player} owes the bank nothing.")
        amount = self.amount or max(1, min(debt, state.spendable(player)))
        if amount > debt:
            raise Impossible(f"{player} owes only {state.money(debt)}. Repay that much or less.")
        paid = [
            Transfer(player, BANK, amount, REPAYMENT),
            events.DebtChanged(player, debt - amount),
        ]
        return Decision(paid, affordable(state, player, amount), replace(self, amount=amount))


class _PutRight(TurnAction, waits_for_turn=False):
    """No money moves."""

    def actor(self, state: CrayonState) -> str:
        return BANKER


@dataclass(frozen=True)
class SetDebt(_PutRight, do="set_debt", label="Set a debt", figure="amount"):
    amount: Annotated[int, Ask("Owes the bank")]

    def rule(self, state: CrayonState, player: str) -> Decision:
        return Decision([events.DebtChanged(player, self.amount)])


def _is_upgraded(noun: str, wanted: int, usual: int, upgraded: int, has_it: bool) -> bool:
    if wanted and wanted not in (usual, upgraded):
        raise Impossible(f"A train’s {noun} is {usual} or {upgraded}, not {wanted}.")
    return wanted != usual if wanted else has_it


@dataclass(frozen=True)
class SetTrain(_PutRight, do="set_train", label="Set a train", typed=("speed hold",)):
    """What is not given stays as it is."""

    speed: Annotated[int, Ask("Speed", high=100)] = 0
    hold: Annotated[int, Ask("Loads that it holds", high=10)] = 0

    def rule(self, state: CrayonState, player: str) -> Decision:
        if not self.speed and not self.hold:
            raise Impossible('Give the train’s "speed", its "hold", or both.')
        train, rules = state.train(player), state.rules
        fast = _is_upgraded("speed", self.speed, rules.slow_speed, rules.fast_speed, train.fast)
        large = _is_upgraded("hold", self.hold, rules.small_hold, rules.large_hold, train.large)
        return _train_change(state, player, fast, large)


ACTIONS = (Upgrade, Swap, Fee, Borrow, Repay, SetDebt, SetTrain)
