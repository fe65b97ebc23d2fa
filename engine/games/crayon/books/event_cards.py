"""Event cards: what each kind does when it is drawn."""

from dataclasses import dataclass, replace
from typing import Annotated

from engine.books.actions import BANKER, Action, Decision
from engine.books.draft import Draft
from engine.books.events import Transfer, TurnsToMiss
from engine.books.ledger import BANK
from engine.core.declared import Ask, build, values_of
from engine.core.errors import Impossible
from engine.core.fields import Values
from engine.core.names import find, fold, hint, listing
from engine.games.crayon.books import events
from engine.games.crayon.books.state import CrayonState
from engine.games.crayon.books.turns import TurnAction
from engine.games.crayon.cards import EVENT_KINDS, USUAL_BRACKETS, Bracket, EventCard
from engine.games.crayon.rails import event_areas

LASTING = ("storm", "snow", "flood", "strike")


def event_card(values: Values) -> EventCard:
    card = build(EventCard, values)
    return replace(card, kind=fold(card.kind))


def summary(card: EventCard, drawer: str) -> str:
    area = f" within {card.within} of " if card.within else " in "
    area = area + listing(card.cities) if card.cities else ""
    closed = f"; no moving or building on {listing(card.closes).lower()}" if card.closes else ""
    effects = {
        "derailment": f"Trains{area} lose a turn and a load.",
        "storm": f"Half speed{area}{closed}.",
        "snow": f"Half speed{area}{closed}.",
        "flood": f"Bridges over the {card.river or 'river'} are gone; none may be built.",
        "strike": f"No loading or delivery{area}."
        if area
        else f"No train may use {drawer}’s track.",
        "tax": "Everyone pays by their cash.",
    }
    return f"{card.name}. {effects.get(card.kind, card.text)}".strip()


def _derail(draft: Draft[CrayonState], player: str, load: str = "") -> None:
    aboard = draft.state.train(player).loads
    if draft.state.follows_turns:
        draft.add(TurnsToMiss(player, 1))
    if load or aboard:
        draft.add(events.Loaded(player, load or aboard[-1], "lost"))


def _tax(card: EventCard, cash: int) -> int:
    brackets = card.brackets or [build(Bracket, usual) for usual in USUAL_BRACKETS]
    reached = [bracket for bracket in brackets if bracket.from_ <= cash]
    return min(cash, max(reached).tax) if reached else 0


def resolve(draft: Draft[CrayonState], drawer: str, card: EventCard) -> None:
    state = draft.state
    draft.add(events.Happened(drawer, values_of(card), card.kind in LASTING, summary(card, drawer)))
    if card.kind == "tax":
        for player in state.seats:
            if (tax := _tax(card, state.cash(player))) > 0:
                draft.add(Transfer(player, BANK, tax, "tax"))
    elif card.kind == "flood" and state.has_board:
        draft.add(*event_areas.wash_out(state, card))
    elif card.kind == "derailment" and state.uses_moves:
        for player in event_areas.trains_within(state, card):
            _derail(draft, player)


@dataclass(frozen=True)
class EnterEvent(
    EventCard, TurnAction, do="event", label="Event", typed=("kind",), waits_for_turn=False
):
    """An event from a printed card, as the table types it."""

    def rule(self, state: CrayonState, player: str) -> Decision:
        card, draft = event_card(values_of(self)), Draft(state)
        if card.kind not in EVENT_KINDS:
            advice = hint(card.kind, EVENT_KINDS)
            raise Impossible(f'There is no kind of event called "{card.kind}". {advice}')
        if state.has_board:
            event_areas.check_names(state, card)
        resolve(draft, player, card)
        return Decision(draft.events)


@dataclass(frozen=True)
class Derail(TurnAction, do="derail", label="Derail", typed=("player",), waits_for_turn=False):
    load: Annotated[str, Ask("Load")] = ""

    def rule(self, state: CrayonState, player: str) -> Decision:
        load, draft = self.load and find(self.load, state.train(player).loads), Draft(state)
        if load is None:
            raise Impossible(f"{player} carries no {self.load}.")
        _derail(draft, player, load)
        if not draft.events:
            raise Impossible(f"{player} has no load to lose, and turns are not followed.")
        return Decision(draft.events)


@dataclass(frozen=True)
class EndEvent(Action, do="end_event", label="End an event"):
    number: Annotated[int, Ask("Event", low=1)] = 1

    def actor(self, state: CrayonState) -> str:
        return BANKER

    def decide(self, state: CrayonState) -> Decision:
        titles, position = [active.card.name for active in state.active_events], self.number - 1
        if state.replay and state.is_replaying:  # the events before it in the list may have changed
            title = next((e.title for e in state.replay.events if isinstance(e, events.Passed)), "")
            if title not in titles:
                raise Impossible(f"“{title}” would not be in force.")
            if titles[position : position + 1] != [title]:
                position = titles.index(title)
        if position >= len(titles):
            raise Impossible(f"There is no event {position + 1}; {len(titles)} are in force.")
        return Decision([events.Passed(position, titles[position])])


ACTIONS = (EnterEvent, Derail, EndEvent)
