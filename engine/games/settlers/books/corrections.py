"""Shorter ways to correct a roll, and to put the robber where it belongs."""

from collections.abc import Sequence

from engine.books.entries import Entry, entry_meant
from engine.books.events import TurnBegan
from engine.books.ruleset import Amendment, Decision
from engine.books.state import Table
from engine.core.errors import Impossible
from engine.core.fields import Values
from engine.games.settlers.books import robber
from engine.games.settlers.books.events import RobberMoved, Thrown
from engine.games.settlers.books.state import state_of


def rolls(history: Sequence[Entry]) -> list[Entry]:
    return [entry for entry in history if entry.first(Thrown)]


def fix_roll(history: Sequence[Entry], action: Values) -> Amendment:
    """Discards and a robbery that followed a wrong 7 stand."""
    if not rolls(history):
        raise Impossible("Nobody has rolled yet.")
    entry = entry_meant(history, action["entry"]) if action["entry"] else rolls(history)[-1]
    if not (thrown := entry.first(Thrown)):
        raise Impossible(f"Entry {entry.number} is not a roll.")
    if thrown.total == action["total"]:
        raise Impossible(f"That roll is {thrown.total} already. Give what the dice really showed.")
    roll = {"do": "roll", "total": action["total"], "next_turn": bool(entry.first(TurnBegan))}
    waived = ("discard-count", "robber-rests", *entry.overruled)
    return Amendment(entry.number, roll, is_same_move=True, waived=waived)


def put_robber(table: Table, action: Values) -> Decision:
    robber.must_be_land(table, action["at"])
    if action["at"] == state_of(table).robber:
        raise Impossible("The robber is there already.")
    return Decision([RobberMoved("", action["at"])])
