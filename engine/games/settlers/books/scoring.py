"""Points, the three cards that change hands, and the win."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated

from engine.books.actions import (
    BANKER,
    Action,
    Decision,
    PlayerName,
    Refusal,
)
from engine.books.draft import Draft
from engine.books.events import Event, Joined, OptionSet, Rolled, TurnBegan
from engine.core.declared import Ask
from engine.core.errors import Impossible
from engine.core.names import counted
from engine.games.settlers.books import options
from engine.games.settlers.books.events import (
    THINGS,
    Awarded,
    Begun,
    Built,
    Counted,
    Handed,
    Lifted,
    Thrown,
    Won,
)
from engine.games.settlers.books.roads import longest_road
from engine.games.settlers.books.state import ARMY_CARD, KING_CARD, ROAD_CARD, SettlersState

_WORTH = {ROAD_CARD: 2, ARMY_CARD: 2, KING_CARD: 1}
SOURCES = ("settlements", "cities", *_WORTH, "point chits", "point cards")
_MOST_EACH = {
    **options.PIECES,
    "longest_road": options.PIECES["road"],
    "king_chit": options.KING_CHITS_EACH,
}
_MOST_IN_ALL = {
    "knight": options.DECK["knight"],
    "point_card": options.DECK["point"],
    "king_chit": options.KING_CHITS,
    "point_chit": options.POINT_CHITS,
}


def sources(state: SettlersState, player: str, with_secrets: bool = True) -> dict[str, int]:
    """Points by where they come from. Point cards in hand are secret until the game is won."""
    in_hand = state.ledger.balance(player, "point") if with_secrets or state.winner else 0
    found = {
        "settlements": state.counts[player, "settlement"],
        "cities": 2 * state.counts[player, "city"],
        **{card: _WORTH[card] for card, holder in state.awards.items() if holder == player},
        "point chits": state.counts[player, "point_chit"],
        "point cards": state.counts[player, "point_card"] + in_hand,
    }
    return {source: worth for source, worth in found.items() if worth}


def points(state: SettlersState, player: str) -> int:
    return sum(sources(state, player).values())


def open_points(state: SettlersState, player: str) -> int:
    return sum(sources(state, player, with_secrets=False).values())


def over_supply(state: SettlersState, player: str, thing: str, more: int) -> list[Refusal]:
    for limits, held, reason in (
        (_MOST_EACH, state.counts[player, thing], "A player has {} at most."),
        (_MOST_IN_ALL, state.total(thing), "The game has only {}."),
    ):
        if more > 0 and thing in limits and held + more > limits[thing]:
            return [Refusal("no-pieces", reason.format(counted(limits[thing], *THINGS[thing])))]
    return []


def one_more(state: SettlersState, player: str, thing: str) -> Counted:
    return Counted(player, thing, state.counts[player, thing] + 1)


def king_chit(state: SettlersState, player: str) -> list[Event]:
    is_out = over_supply(state, player, "king_chit", 1)
    return [] if is_out else [one_more(state, player, "king_chit")]


@dataclass(frozen=True)
class Count(Action, do="count", label="Count", figure="change", any_time=True):
    """For a table that keeps its own board. A city takes the place of a settlement."""

    player: PlayerName
    what: Annotated[str, Ask("What", choices=tuple(THINGS))]
    change: Annotated[int, Ask("More", low=-100, high=100)] = 1

    def actor(self, state: SettlersState) -> str:
        return BANKER if state.has_board else self.player

    def decide(self, state: SettlersState) -> Decision:
        player, thing, change = self.player, self.what, self.change
        if state.has_board and thing in ("settlement", "city", "longest_road"):
            raise Impossible(f'The board counts {THINGS[thing][1]}. Use "place".')
        counts = state.counts
        if counts[player, thing] + change < 0:
            raise Impossible(f"{player} has {counted(counts[player, thing], *THINGS[thing])}.")
        events = [Counted(player, thing, counts[player, thing] + change)]
        refusals = over_supply(state, player, thing, change)
        if thing == "city":
            left = counts[player, "settlement"] - change
            events.append(Counted(player, "settlement", max(0, left), is_news=False))
            if left < 0:
                reason = f"A city replaces a settlement of {player}’s."
                refusals.append(Refusal("needs-settlement", reason))
        return Decision(events, refusals)


def _leader(figures: Mapping[str, int], least: int, keeps_a_tie: str) -> str:
    most = max([least, *figures.values()])
    leaders = [name for name, figure in figures.items() if figure == most]
    if keeps_a_tie in leaders:
        return keeps_a_tie
    return leaders[0] if len(leaders) == 1 else ""


def _award(draft: Draft[SettlersState]) -> None:
    state = draft.state
    for card, thing, least, in_play in (
        (ROAD_CARD, "longest_road", options.LEAST_ROAD, True),
        (ARMY_CARD, "knight", options.LEAST_ARMY, state.rules.largest_army),
        (KING_CARD, "king_chit", options.LEAST_KING_CHITS, state.rules.king),
    ):
        holder = state.awards.get(card, "")
        figures = {name: state.counts[name, thing] for name in state.seats if in_play}
        if holder != (leader := _leader(figures, least, "" if card == KING_CARD else holder)):
            draft.add(Awarded(card, leader))


def _measure_roads(draft: Draft[SettlersState], events: Sequence[Event]) -> None:
    state = draft.state
    changed = {event.player for event in events if isinstance(event, Built | Lifted)}
    if any(
        isinstance(e, OptionSet) or (isinstance(e, Built | Lifted) and e.piece != "road")
        for e in events
    ):
        changed |= set(state.roads.values())
    for name in sorted(changed):
        length = len(longest_road(state.island, state, name))
        if length != state.counts[name, "longest_road"]:
            draft.add(Counted(name, "longest_road", length, is_news=False))


def _pass_the_set_up_on(draft: Draft[SettlersState]) -> None:
    state = draft.state
    if not state.turn or state.has_begun:
        return
    if not (due := state.setting_up):
        draft.add(Begun(), TurnBegan(state.seats[0], 1))
    elif due != state.turn:
        draft.add(TurnBegan(due, 1))


def _judge_the_win(draft: Draft[SettlersState]) -> None:
    state, target = draft.state, draft.state.rules.target_points
    if (winner := state.winner) and points(state, winner) < target:
        draft.add(Won("", 0))
    for name in [state.turn] if state.follows_turns else state.seats:
        if not state.winner and points(state, name) >= target:
            draft.add(Won(name, points(state, name)))


def _is_routine(state: SettlersState, events: Sequence[Event]) -> bool:
    """Whether they only roll, pay out and pass the turn, to nobody who has the points to win."""
    if state.winner or not state.has_begun or not state.follows_turns:
        return False
    in_turn = state.turn
    for event in events:
        if isinstance(event, TurnBegan):
            in_turn = event.player
        elif not isinstance(event, Rolled | Thrown) and not (
            isinstance(event, Handed) and event.asset != "point"
        ):
            return False
    return points(state, in_turn) < state.rules.target_points


def aftermath(state: SettlersState, events: Sequence[Event]) -> Sequence[Event]:
    if _is_routine(state, events):  # most entries are, and a draft copies the whole state
        return ()
    draft = Draft(state)
    draft.add(*events)
    if state.has_board:
        _measure_roads(draft, events)
        _pass_the_set_up_on(draft)
    else:
        for event in events:
            if isinstance(event, Joined) and event.player not in state.players:
                draft.add(Counted(event.player, "settlement", 2, is_news=False))
    _award(draft)
    _judge_the_win(draft)
    return draft.events[len(events) :]
