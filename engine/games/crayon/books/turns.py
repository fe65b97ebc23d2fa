"""Whose action it is, what the end of a turn settles, and the win."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, ClassVar

from engine.books import seating
from engine.books.actions import Decision, PlayerAction, Refusal, refuse_if
from engine.books.draft import Draft
from engine.books.events import Event, Transfer, TurnBegan, TurnsToMiss
from engine.core.declared import Ask
from engine.core.errors import Impossible
from engine.games.crayon.books import events
from engine.games.crayon.books.state import CrayonState

FEE = "track fee"


@dataclass(frozen=True, kw_only=True)
class TurnAction(PlayerAction):
    """Refused out of turn, and once the game is over."""

    waits_for_turn: ClassVar[bool] = True

    def rule(self, state: CrayonState, player: str) -> Decision:
        raise NotImplementedError

    def decide(self, state: CrayonState) -> Decision:
        player = self.by(state)
        if state.winner:
            refusals = [Refusal("game-over", f"The game is over: {state.winner} won.")]
        else:
            is_early = self.waits_for_turn and state.follows_turns and player != state.turn
            reason = f"It is {state.turn}’s turn, not {player}’s."
            refusals = refuse_if(is_early, "out-of-turn", reason)
        return self.rule(state, player).also(refusals)


def after_the_opening(state: CrayonState) -> list[Refusal]:
    reason = f"The first {state.rules.opening_rounds} rounds are for building only."
    return refuse_if(state.is_opening, "opening-rounds", reason)


def before_building(state: CrayonState) -> list[Refusal]:
    reason = "A turn is move, then build, and this one has built."
    return refuse_if(state.has_built, "move-then-build", reason)


def _short_of_winning(state: CrayonState, player: str) -> list[Refusal]:
    joined, needed = state.majors.get(player, 0), state.majors_needed
    cash, mark = state.spendable(player), state.win_mark
    poor = f"It takes {state.money(mark)}; {player} has {state.money(cash)}."
    apart = f"It takes {needed} major cities; {player} joins {joined}."
    return refuse_if(cash < mark, "win-cash", poor) + refuse_if(
        joined < needed, "win-majors", apart
    )


@dataclass(frozen=True)
class Declare(TurnAction, do="declare", label="Declare"):
    def rule(self, state: CrayonState, player: str) -> Decision:
        if not state.follows_turns:
            raise Impossible('The last round needs turns. Switch on the option "turns".')
        if player in state.declared:
            raise Impossible(f"{player} has declared already.")
        return Decision([events.Declared(player)], _short_of_winning(state, player))


@dataclass(frozen=True)
class SetMajors(
    TurnAction, do="majors", label="Major cities joined", figure="count", waits_for_turn=False
):
    count: Annotated[int, Ask("Cities", high=100)]

    def rule(self, state: CrayonState, player: str) -> Decision:
        return Decision([events.MajorsJoined(player, self.count)])


def standings(state: CrayonState) -> list[str]:
    return sorted(state.seats, key=lambda name: (name != state.winner, -state.cash(name)))


def _last_round_ends(state: CrayonState) -> Event | None:
    declared = [name for name in state.declared if name in state.seats]
    if not declared:
        return None
    contenders = state.seats if state.rules.anyone_wins else declared
    most = max(map(state.cash, contenders))
    leaders = [name for name in contenders if state.cash(name) == most]
    if len(leaders) == 1:
        return events.Won(leaders[0], most)
    return events.Tied(leaders, state.win_mark + state.rules.tie_step)


def close_turn(state: CrayonState, passing: Sequence[Event]) -> list[Event]:
    """`passing` hands the turn on. Fees, events that end and the win come before it."""
    player, closing = state.turn, list[Event]()
    if state.winner:
        raise Impossible(f"The game is over: {state.winner} won. Undo to play on.")
    if (
        state.rules.winning
        and state.majors.get(player, 0) > 1
        and state.cash(player) >= state.win_mark
        and not (player in state.declared or state.is_opening or _short_of_winning(state, player))
    ):
        closing.append(events.Declared(player))
    for rival in state.this_turn.owed:
        closing.append(Transfer(player, rival, state.rules.track_fee, FEE))
    skipped = [e.player for e in passing if isinstance(e, TurnsToMiss) and e.change < 0]
    for name in (player, *skipped):
        ferried = state.train(name).ferried
        if ferried >= 0 and (ferried != state.turn_began or name in skipped):
            closing.append(events.FerryBehind(name))
    for position, (card, drawer, drawn) in reversed(list(enumerate(state.active_events))):
        is_next_turn = drawer == player and drawn <= state.turn_began
        if is_next_turn or drawer in skipped or drawer not in state.seats:
            closing.append(events.Passed(position, card.name))
    began = passing[-1]
    is_new_round = isinstance(began, TurnBegan) and began.round > state.round
    if is_new_round and (state.declared or events.Declared(player) in closing):
        draft = Draft(state)
        draft.add(*closing)
        if end := _last_round_ends(draft.state):
            return [*closing, end] if isinstance(end, events.Won) else [*closing, end, *passing]
    return [*closing, *passing]


def in_place_of_a_turn(state: CrayonState, draft: Draft[CrayonState]) -> Decision:
    if not state.follows_turns:
        return Decision(draft.events)
    turn = state.this_turn
    has_begun = turn.steps_left is not None or turn.hauled or turn.owed or state.has_built
    refusals = refuse_if(
        has_begun, "whole-turn", "This takes a whole turn, and this one has begun."
    )
    passing = close_turn(draft.state, seating.next_turn(draft.state))
    return Decision([*draft.events, *passing], refusals + after_the_opening(state))


class _ClosesTurn(seating.EndsTurn):
    def closing(self, state: CrayonState, passing: Sequence[Event]) -> list[Event]:
        return close_turn(state, passing)


class EndTurn(_ClosesTurn, seating.EndTurn):
    def decide(self, state: CrayonState) -> Decision:
        decision, size = super().decide(state), state.rules.hand_size
        if state.rules.extra_card and (held := state.cards_held(state.turn)) > size:
            reason = f"{state.turn} holds {held} cards, and must keep {size}."
            return decision.also([Refusal("hand-full", reason)])
        return decision


class GiveTurn(_ClosesTurn, seating.GiveTurn): ...


class Skip(_ClosesTurn, seating.Skip): ...


class Leave(_ClosesTurn, seating.Leave): ...


ACTIONS = (SetMajors, Declare, EndTurn, GiveTurn, Skip, Leave)
