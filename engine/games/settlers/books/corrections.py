"""Shorter ways to correct a roll, and to put the robber where it belongs."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from engine.board.hexes import Cell
from engine.books.actions import (
    Action,
    Amendment,
    Correction,
    Decision,
)
from engine.books.entries import Entry, entry_meant
from engine.books.events import TurnBegan
from engine.core.declared import Ask
from engine.core.errors import Impossible
from engine.games.settlers.books import robber
from engine.games.settlers.books.events import RobberMoved, Thrown
from engine.games.settlers.books.state import SettlersState
from engine.games.settlers.books.turns import Roll


def rolls(history: Sequence[Entry]) -> list[Entry]:
    return [entry for entry in history if entry.first(Thrown)]


@dataclass(frozen=True)
class FixRoll(Correction, do="fix_roll", label="Correct a roll"):
    """Discards and a robbery that followed a wrong 7 stand."""

    total: Annotated[int, Ask("The dice really showed", low=2, high=12)]
    entry: Annotated[int, Ask("Its entry, if not the last roll")] = 0

    def amendment(self, history: Sequence[Entry]) -> Amendment:
        if not rolls(history):
            raise Impossible("Nobody has rolled yet.")
        entry = entry_meant(history, self.entry) if self.entry else rolls(history)[-1]
        if not (thrown := entry.first(Thrown)):
            raise Impossible(f"Entry {entry.number} is not a roll.")
        if thrown.total == self.total:
            raise Impossible(
                f"That roll is {self.total} already. Give what the dice really showed."
            )
        roll = Roll(total=self.total, next_turn=bool(entry.first(TurnBegan)))
        waived = ("discard-count", "robber-rests", *entry.overruled)
        return Amendment(entry.number, roll.as_json(), is_same_move=True, waived=waived)


@dataclass(frozen=True)
class PutRobber(Action, do="put_robber", label="Put the robber right", any_time=True):
    at: Annotated[Cell, Ask("On")]

    def decide(self, state: SettlersState) -> Decision:
        robber.must_be_land(state, self.at)
        if self.at == state.robber:
            raise Impossible("The robber is there already.")
        return Decision([RobberMoved("", self.at)])
