"""The order of a turn, and the roll."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from engine.books import seating
from engine.books.actions import (
    BANKER,
    Action,
    Decision,
    Refusal,
)
from engine.books.chance import Faces
from engine.books.draft import Draft
from engine.books.events import Event, Rolled
from engine.books.ledger import BANK
from engine.core.declared import Ask
from engine.core.errors import Impossible
from engine.core.names import listing
from engine.games.settlers.books import hands
from engine.games.settlers.books.events import Handed, Opened, Thrown
from engine.games.settlers.books.options import SAFE_HAND
from engine.games.settlers.books.state import SettlersState

ROBBER_ROLL = 7
_FACES = tuple("123456")


def out_of_turn(state: SettlersState, player: str) -> list[Refusal]:
    if winner := state.winner:
        return [Refusal("game-over", f"The game is over: {winner} won.")]
    if (due := state.acting) and due != player:
        return [Refusal("out-of-turn", f"It is {due}’s turn, not {player}’s.")]
    return []


def discards_due(state: SettlersState) -> list[tuple[str, int]]:
    owed = state.this_turn.discards if state.keeps_hands else ()
    return [(name, count) for name, count in owed if name in state.seats]


def discards_first(state: SettlersState) -> list[Refusal]:
    owed = [f"{name} must discard {count}" for name, count in discards_due(state)]
    return [Refusal("discard-first", f"First {listing(owed, 8)}.")] if owed else []


def untimely(state: SettlersState, player: str, needs_roll: bool = True) -> list[Refusal]:
    """Why a player may not do the ordinary business of a turn just now."""
    turn = state.this_turn
    if refusals := out_of_turn(state, player) or discards_first(state):
        return refusals
    if due := state.setting_up:
        piece = "road" if due in state.awaits_road else "settlement"
        return [Refusal("set-up", f"The set-up is not over: {due} places a {piece}.")]
    if turn.robber_due:
        return [Refusal("robber-first", "Move the robber first.")]
    if needs_roll and not turn.rolled and state.follows_turns and state.has_board:
        return [Refusal("roll-first", "Roll the dice first.")]
    return []


def production(state: SettlersState, total: int) -> list[tuple[str, str, int]]:
    """Who takes how many of what."""
    yields = state.island.yields.get(total, {})
    owed: dict[str, dict[str, int]] = {}
    for corner, (owner, piece) in state.buildings.items():
        for cell in corner:
            if cell in yields and cell != state.robber and owner in state.seats:
                shares = owed.setdefault(yields[cell], {})
                shares[owner] = shares.get(owner, 0) + (2 if piece == "city" else 1)
    if state.keeps_hands:
        for goods, shares in owed.items():
            if sum(shares.values()) > (stock := hands.in_the_bank(state, goods)):
                owed[goods] = dict.fromkeys(shares, stock if len(shares) == 1 else 0)
    return [(name, g, owed[g][name]) for name in state.seats for g in owed if owed[g].get(name)]


def _total_of(faces: Sequence[str]) -> int:
    return sum(int(face) for face in faces if face in _FACES)


def over_the_limit(state: SettlersState) -> list[tuple[str, int]]:
    """Who loses how many cards to a seven."""
    sizes = {name: hands.hand(state, name).total() for name in state.seats if state.keeps_hands}
    return [(name, size // 2) for name, size in sizes.items() if size > SAFE_HAND]


class EndTurn(seating.EndTurn):
    """Overruled during the set-up, it passes over the player's round of it."""

    def decide(self, state: SettlersState) -> Decision:
        if due := state.setting_up:
            return Decision([Opened(due)], untimely(state, due))
        return super().decide(state).also(untimely(state, state.turn))


@dataclass(frozen=True)
class Roll(Action, do="roll", label="Roll", figure="total"):
    faces: Faces = ()
    total: Annotated[int, Ask("Their total", low=2, high=12)] = 0
    next_turn: Annotated[bool, Ask("It ends this turn, and is the next player’s")] = False

    def actor(self, state: SettlersState) -> str:
        return BANKER if self.next_turn else state.acting

    def decide(self, state: SettlersState) -> Decision:
        if not self.next_turn:
            return self._roll(state)
        ending, draft = EndTurn().decide(state), Draft(state)
        draft.add(*ending.events)
        rolled = self._roll(draft.state)
        events = [*ending.events, *rolled.events]
        return Decision(events, ending.refusals or rolled.refusals, rolled.settled)

    def _dice(self, state: SettlersState) -> tuple[int, list[Event]]:
        faces = list(self.faces)
        if state.replay and self.total:  # the total stands, with its faces if they still make it
            shown = faces or [draw.value for die in range(2) if (draw := state.drawn_before(die))]
            if len(shown) != 2 or _total_of(shown) != self.total:
                return self.total, []
        elif self.total and not faces:
            return self.total, []
        if len(faces) == 1 and faces[0] in map(str, range(2, 13)):
            return int(faces[0]), []
        if faces and (len(faces) != 2 or not set(faces) <= set(_FACES)):
            raise Impossible("Give two faces from 1 to 6, or their total from 2 to 12.")
        shown = faces or [state.roll(_FACES, die) for die in range(2)]
        total = _total_of(shown)
        if self.total not in (0, total):
            raise Impossible(f"The faces make {total}, not {self.total}. Give one or the other.")
        return total, [Rolled(shown, by_app=not faces)]

    def _roll(self, state: SettlersState) -> Decision:
        total, events = self._dice(state)
        refusals = untimely(state, state.acting, needs_roll=False)
        if state.follows_turns and (earlier := state.this_turn.rolled):
            refusals.append(Refusal("one-roll", f"{state.turn} has rolled {earlier} in this turn."))
        if not state.has_board:
            events.append(Thrown(total))
        elif total == ROBBER_ROLL:
            events.append(Thrown(total, discards=over_the_limit(state), robber_due=True))
        else:
            events.append(Thrown(total, takes := production(state, total)))
            for name, goods, count in takes if state.keeps_hands else ():
                events.append(Handed(BANK, name, count, f"a roll of {total}", goods))
        return Decision(events, refusals, replace(self, total=total))
