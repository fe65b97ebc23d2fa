"""Paying for track, trains and a rival's rails, and borrowing."""

from collections.abc import Sequence

from engine.books.events import Event, Transfer
from engine.books.ledger import BANK
from engine.books.ruleset import Decision, Refusal, overdraft
from engine.books.state import Table
from engine.core.errors import Impossible
from engine.core.fields import Values
from engine.games.crayon.books import events
from engine.games.crayon.books.options import figure
from engine.games.crayon.books.state import state_of, turn_of
from engine.games.crayon.books.turns import FEE, actor, after_the_opening

TRACK, UPGRADE, LOAN, REPAYMENT = "track", "an upgrade", "a loan", "repayment"


def spent(table: Table, *purposes: str) -> int:
    """By the player in turn, in this turn."""
    if not table.follows_turns:
        return 0
    return sum(
        payment.amount
        for entry in range(table.turn_began + 1, table.entry + 1)
        for payment in table.payments.get(entry, ())
        if payment.source == table.turn and payment.target == BANK and payment.purpose in purposes
    )


def left_to_build(table: Table) -> int:
    return (
        0 if spent(table, UPGRADE) else max(0, figure(table, "build_limit") - spent(table, TRACK))
    )


def before_building(table: Table) -> list[Refusal]:
    reason = "A turn is move, then build, and this one has built."
    return [Refusal("move-then-build", reason)] * bool(spent(table, TRACK, UPGRADE))


def set_aside(table: Table, player: str) -> int:
    return len(turn_of(table).owed) * figure(table, "track_fee") * (player == table.turn)


def affordable(table: Table, player: str, amount: int) -> list[Refusal]:
    fees, cash = set_aside(table, player), table.cash(player)
    if fees and amount <= cash < amount + fees:
        reason = f"This costs {amount}; {fees} of {player}’s {cash} are set aside for track fees."
        return [Refusal("overdraft", reason)]
    return overdraft(table, player, amount)


def pay_for_track(table: Table, player: str, cost: int, built: Sequence[Event] = ()) -> Decision:
    """The keypad passes a cost and the board works one out; both end here."""
    refusals, left = affordable(table, player, cost), left_to_build(table)
    if spent(table, UPGRADE):
        refusals.append(Refusal("track-or-upgrade", "A turn buys track or an upgrade, not both."))
    elif cost > left:
        reason = f"This costs {cost}; {left} {'is' if left == 1 else 'are'} left this turn."
        refusals.append(Refusal("build-limit", reason))
    return Decision([*built[:1], Transfer(player, BANK, cost, TRACK), *built[1:]], refusals)


def _train_change(table: Table, player: str, fast: bool, large: bool) -> Decision:
    speed = figure(table, "fast_speed" if fast else "slow_speed")
    hold = figure(table, "large_hold" if large else "small_hold")
    changed = [events.Upgraded(player, fast, large, f"{speed}/{hold}")]
    if (aboard := len(state_of(table).train(player).loads)) > hold:
        reason = f"That train holds {hold} loads; {aboard} are aboard."
        return Decision(changed, [Refusal("train-full", reason)])
    return Decision(changed)


def _new_train(table: Table, player: str, fast: bool, large: bool, cost: int) -> Decision:
    refusals = affordable(table, player, cost)
    if spent(table, TRACK):
        refusals.append(Refusal("track-or-upgrade", "A turn buys track or an upgrade, not both."))
    elif (already := spent(table, UPGRADE)) and already + cost > figure(table, "build_limit"):
        left = max(0, figure(table, "build_limit") - already)
        refusals.append(Refusal("build-limit", f"This costs {cost}; {left} are left this turn."))
    change = _train_change(table, player, fast, large)
    paid = Transfer(player, BANK, cost, UPGRADE)
    return Decision([paid, *change.events], [*refusals, *change.refusals])


def upgrade(table: Table, action: Values) -> Decision:
    player, refusals = actor(table, action)
    train = state_of(table).train(player)
    fast, large = train.fast or action["to"] == "speed", train.large or action["to"] == "hold"
    if (fast, large) == (train.fast, train.large):
        raise Impossible(f"{player}’s train has that upgrade already.")
    return _new_train(table, player, fast, large, figure(table, "upgrade_cost")).also(refusals)


def swap(table: Table, action: Values) -> Decision:
    player, refusals = actor(table, action)
    train = state_of(table).train(player)
    if train.fast == train.large:
        raise Impossible("Only a train with one upgrade can be swapped for the other.")
    refusals += [Refusal("no-swap", "Swapping trains is not played in this game.")] * (
        not table.is_on("swap")
    )
    return _new_train(table, player, train.large, train.fast, figure(table, "swap_cost")).also(
        refusals
    )


def fee(table: Table, action: Values) -> Decision:
    (player, refusals), rival = actor(table, action), action["to"]
    if rival == player:
        raise Impossible("One’s own track is free.")
    amount = figure(table, "track_fee")
    refusals += affordable(table, player, amount) + after_the_opening(table)
    if not table.follows_turns or player != table.turn:
        return Decision([Transfer(player, rival, amount, FEE)], refusals)
    if rival in turn_of(table).owed:
        refusals.append(
            Refusal("fee-once", f"The fee is paid once a turn, and {rival} is owed it already.")
        )
    return Decision([events.FeeOwed(player, rival)], refusals)


def left_to_borrow(table: Table, player: str) -> int:
    outstanding = -(-state_of(table).debts.get(player, 0) // max(1, figure(table, "loan_factor")))
    return max(0, figure(table, "loan_limit") - outstanding)


def borrow(table: Table, action: Values) -> Decision:
    (player, refusals), amount = actor(table, action), action["amount"]
    if not table.is_on("loans"):
        refusals.append(Refusal("no-loans", "Loans are not played in this game."))
    if amount > (left := left_to_borrow(table, player)):
        refusals.append(
            Refusal("loan-limit", f"This loan is {amount}; {player} may borrow {left} more.")
        )
    debt = state_of(table).debts.get(player, 0) + amount * figure(table, "loan_factor")
    return Decision(
        [Transfer(BANK, player, amount, LOAN), events.DebtChanged(player, debt)], refusals
    )


def repay(table: Table, action: Values) -> Decision:
    """With no amount, as much as the player can."""
    player, refusals = actor(table, action, any_time=True)
    debt = state_of(table).debts.get(player, 0)
    if not debt:
        raise Impossible(f"{player} owes the bank nothing.")
    amount = action["amount"] or max(1, min(debt, table.cash(player) - set_aside(table, player)))
    if amount > debt:
        raise Impossible(f"{player} owes only {table.money(debt)}. Repay that much or less.")
    repaid = [Transfer(player, BANK, amount, REPAYMENT), events.DebtChanged(player, debt - amount)]
    return Decision(repaid, refusals + affordable(table, player, amount), {"amount": amount})


def set_debt(table: Table, action: Values) -> Decision:
    """No money moves."""
    player, refusals = actor(table, action, any_time=True)
    return Decision([events.DebtChanged(player, action["amount"])], refusals)


def _is_upgraded(table: Table, wanted: int, has_it: bool, usual: str, upgraded: str) -> bool:
    figures = figure(table, usual), figure(table, upgraded)
    if wanted and wanted not in figures:
        noun = usual.partition("_")[2]
        raise Impossible(f"A train’s {noun} is {figures[0]} or {figures[1]}, not {wanted}.")
    return wanted != figures[0] if wanted else has_it


def set_train(table: Table, action: Values) -> Decision:
    """For nothing. What is not given stays as it is."""
    player, refusals = actor(table, action, any_time=True)
    if not action["speed"] and not action["hold"]:
        raise Impossible('Give the train’s "speed", its "hold", or both.')
    train = state_of(table).train(player)
    fast = _is_upgraded(table, action["speed"], train.fast, "slow_speed", "fast_speed")
    large = _is_upgraded(table, action["hold"], train.large, "small_hold", "large_hold")
    return _train_change(table, player, fast, large).also(refusals)
