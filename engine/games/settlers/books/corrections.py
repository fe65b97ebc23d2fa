"""Mistakes found turns later. Each is put right by a new entry, and those between stand."""

from collections import Counter

from engine.books.draft import Draft
from engine.books.ledger import BANK
from engine.books.ruleset import Decision, Impossible, Refusal
from engine.books.table import Table
from engine.fields import Values
from engine.games.settlers.books import hands, robber, turns
from engine.games.settlers.books.events import RobberMoved, RollCorrected
from engine.games.settlers.books.state import ROLLS_KEPT, Roll, state_of


def _roll_of(table: Table, entry: int) -> Roll:
    rolls = state_of(table).recent_rolls
    if not rolls:
        raise Impossible("Nobody has rolled yet.")
    if found := [roll for roll in rolls if entry in (0, roll.entry)]:
        return found[-1]
    raise Impossible(f"Entry {entry} is not one of the last {ROLLS_KEPT} rolls.")


def fix_roll(table: Table, action: Values) -> Decision:
    """It pays by the buildings and the robber as they stood then."""
    roll, total = _roll_of(table, action["entry"]), action["total"]
    if total == roll.total:
        raise Impossible(f"That roll is {total} already. Give what the dice really showed.")
    if table.board() is None:
        return Decision([RollCorrected(roll.entry, roll.total, total)])
    takes = turns.production(table, total, roll)
    gains = Counter({(name, goods): count for name, goods, count in takes})
    gains.subtract({(name, goods): count for name, goods, count in roll.takes})
    changes = [(n, goods, gain) for (n, goods), gain in gains.items() if gain and n in table.seats]
    draft, refusals = Draft(table), list[Refusal]()
    for name, goods, gain in sorted(changes, key=lambda change: change[2]):
        source, target = (BANK, name) if gain > 0 else (name, BANK)
        refusals += hands.shortage(draft.table, source, {goods: abs(gain)}, "Putting it right")
        draft.add(*hands.move(draft.table, source, target, {goods: abs(gain)}, "a corrected roll"))
    is_seven_now = total == turns.ROBBER_ROLL and roll.is_this_turns(table)
    discards = turns.over_the_limit(draft.table) if is_seven_now else []
    corrected = RollCorrected(roll.entry, roll.total, total, takes, changes, discards, is_seven_now)
    return Decision([corrected, *draft.events], refusals)


def put_robber(table: Table, action: Values) -> Decision:
    robber.must_be_land(table, action["at"])
    if action["at"] == state_of(table).robber:
        raise Impossible("The robber is there already.")
    return Decision([RobberMoved("", action["at"])])
