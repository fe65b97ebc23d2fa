"""Demand cards: dealing, drawing and replacing them, from the app's deck or a printed one."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from engine.books.actions import Action, Decision, PlayerName, Refusal, refuse_if
from engine.books.chance import DiscardCard, was_reshuffled
from engine.books.draft import Draft
from engine.books.events import CardMoved, Event, Joined, Left, Reshuffled, Seated, TurnBegan
from engine.books.state import DISCARDS, STOCK, GameState
from engine.core.declared import Ask, values_of
from engine.core.errors import Impossible
from engine.core.names import find
from engine.games.crayon.books import event_cards, events
from engine.games.crayon.books.state import CrayonState
from engine.games.crayon.books.turns import TurnAction, in_place_of_a_turn
from engine.games.crayon.cards import DEMAND, EVENT, EventCard, PrintedDemand

SECRET_HAND = "secret-hand"
"""The rule whose refusal tells something of a hand."""


def card_moved(
    state: CrayonState, card: str, source: str, target: str, by_app: bool = False
) -> CardMoved:
    kind = events.MovedFaceDown if state.rules.secret_hands else CardMoved
    return kind(DEMAND, card, source, target, by_app)


def _discard_hand(draft: Draft[CrayonState], player: str) -> None:
    state = draft.state
    draft.add(*(card_moved(state, card, player, DISCARDS) for card in state.hand(player)))


def against_the_hand(state: CrayonState, action: Action, player: str, reason: str) -> Decision:
    """What a secret hand makes impossible. As a refusal it leaves a trace on a shared screen."""
    if not state.shows_secrets_of(player):
        raise Impossible(f"{player}’s cards are face down, so this is judged as it is entered.")
    if action.force or state.replay:
        raise Impossible(reason)
    return Decision([], [Refusal(SECRET_HAND, reason)])


def demand_face(demands: Iterable[PrintedDemand]) -> dict[str, object]:
    return {"demands": [values_of(demand) for demand in demands]}


def has_deck(state: CrayonState) -> bool:
    return state.has_board and DEMAND in state.holders


def app_deals(state: CrayonState) -> bool:
    return has_deck(state) and state.rules.cards and not state.rules.printed_deck


def hand_limit(state: CrayonState) -> int:
    """The extra card is dealt once: whoever discards it does not draw another."""
    is_choosing = state.round == 1 and not (app_deals(state) and state.cards_held(DISCARDS))
    return state.rules.hand_size + (1 if state.rules.extra_card and is_choosing else 0)


def _draw_one(draft: Draft[CrayonState], player: str, with_events: bool) -> None:
    """Events are resolved as they come, until a demand card turns up."""
    state = draft.state
    has_events = with_events and state.rules.events and EVENT in state.holders
    decks = (DEMAND, EVENT) if has_events else (DEMAND,)
    while not {STOCK, DISCARDS}.isdisjoint(state.holders.get(DEMAND, {}).values()):
        stock = [(deck, card) for deck in decks for card in state.cards_of(STOCK, deck)]
        before = state.drawn_before()
        is_reshuffle_due = was_reshuffled(state) and before and before not in stock
        if not stock or (is_reshuffle_due and Reshuffled(DEMAND) not in draft.events):
            draft.add(*(Reshuffled(deck) for deck in decks))
            continue
        deck, card = state.draw(stock)
        if deck == DEMAND:
            draft.add(card_moved(state, card, STOCK, player, by_app=True))
            return
        _draw_event(draft, player, card, by_app=True)


def _draw_event(draft: Draft[CrayonState], player: str, card: str, by_app: bool) -> None:
    draft.add(events.EventDrawn(card, by_app))
    event_cards.resolve(draft, player, draft.state.event_cards.get(card, EventCard()))


def fill_hand(draft: Draft[CrayonState], player: str, size: int, with_events: bool = True) -> None:
    if app_deals(draft.state):
        for _ in range(size - draft.state.cards_held(player)):
            _draw_one(draft, player, with_events)


def seat_highest_first(draft: Draft[CrayonState]) -> None:
    """Once every hand is full, and before anything is built."""
    state, seats = draft.state, draft.state.seats
    is_start = state.round == 1 and state.turn == seats[0] and not state.has_built
    if not (state.rules.highest_starts and is_start):
        return
    if all(len(state.hand(player)) >= hand_limit(state) for player in seats):
        payoffs = [sorted((d.pay for d in state.demands_of(p)), reverse=True) for p in seats]
        if first := payoffs.index(max(payoffs)):
            draft.add(Seated(seats[first:] + seats[:first]), TurnBegan(seats[first], 1))


def _in_hand(state: CrayonState, player: str, typed: str) -> str:
    return next((card for card in state.hand(player) if state.is_called(card, typed)), "")


@dataclass(frozen=True)
class DrawDemand(TurnAction, do="draw", label="Draw a card", typed=("card",), waits_for_turn=False):
    card: Annotated[str, Ask("Card number")] = ""
    demands: Annotated[tuple[PrintedDemand, ...], Ask("Demands")] = ()

    def _printed(self, draft: Draft[CrayonState], player: str) -> list[Refusal]:
        state, holders = draft.state, draft.state.holders
        card = find(self.card, (c for c in holders.get(DEMAND, ()) if c not in state.numbers))
        if not (card or self.demands):
            if event := find(self.card, holders.get(EVENT, ())):
                _draw_event(draft, player, event, by_app=False)
                return []
            advice = 'Check its number, or give its "demands".'
            raise Impossible(f"Card {self.card} is not known. {advice}")
        if state.rules.secret_hands:
            printed = (PrintedDemand(*demand[1:]) for demand in state.demands.get(card or "", ()))
            demands = list(map(values_of, self.demands or printed))
            draft.add(events.CardEntered(player, card or self.card or f"#{state.entry}", demands))
            return []
        card = card or self.card or f"#{len(holders.get(DEMAND, ())) + 1}"
        if self.demands:
            draft.add(events.CardsKnown(DEMAND, {card: demand_face(self.demands)}))
        holder = holders[DEMAND][card]
        draft.add(CardMoved(DEMAND, card, holder, player))
        reason = f"Card {card} is in {holder}’s hand."
        return refuse_if(holder not in (STOCK, DISCARDS), "card-taken", reason)

    def rule(self, state: CrayonState, player: str) -> Decision:
        draft, held, refusals = Draft(state), state.cards_held(player), []
        if self.card or self.demands:
            refusals = self._printed(draft, player)
        elif has_deck(state):
            _draw_one(draft, player, with_events=state.round > 1 or not state.follows_turns)
            if not draft.events:
                raise Impossible("Every demand card is in someone’s hand.")
        else:
            raise Impossible(
                'The app has no cards for this game. Give the printed "card" and its "demands".'
            )
        if draft.state.cards_held(player) > held >= hand_limit(state):
            refusals.append(Refusal("hand-full", f"{player} holds {held} cards already."))
        if state.rules.secret_hands and _in_hand(state, player, self.card):
            reason = f"{player} holds that card already."
            return against_the_hand(state, self, player, reason).also(refusals)
        seat_highest_first(draft)
        known = next((e for e in draft.events if isinstance(e, events.CardsKnown)), None)
        settled = replace(self, card=min(known.faces)) if known else None
        return Decision(draft.events, refusals, settled)


@dataclass(frozen=True)
class Discard(DiscardCard):
    """Where hands are secret, it looks in one player's alone."""

    player: PlayerName = ""

    def actor(self, state: GameState) -> str:
        return (
            self.player or state.acting if state.options["secret_hands"] else super().actor(state)
        )

    def decide(self, state: GameState) -> Decision:
        assert isinstance(state, CrayonState)
        if not state.rules.secret_hands:
            return super().decide(state)
        if not (player := self.actor(state)):
            raise Impossible('Hands are secret, so name the "player" who discards.')
        if card := _in_hand(state, player, self.card):
            return Decision([card_moved(state, card, player, DISCARDS)])
        return against_the_hand(state, self, player, f"{player} holds no such card.")


@dataclass(frozen=True)
class NewHand(TurnAction, do="new_hand", label="New hand"):
    def rule(self, state: CrayonState, player: str) -> Decision:
        draft = Draft(state)
        _discard_hand(draft, player)
        fill_hand(draft, player, state.rules.hand_size)
        if not (draft.events or state.cards_held(player) or state.follows_turns):
            raise Impossible(f"{player} holds no cards.")
        return in_place_of_a_turn(state, draft)


def comings_and_goings(state: CrayonState, entered: Sequence[Event]) -> list[Event]:
    """A newcomer is dealt a hand. Whoever leaves gives back their cards and load chips."""
    moved = [event for event in entered if isinstance(event, Joined | Left)]
    if not moved:
        return []
    draft = Draft(state)
    draft.add(*entered)
    for event in moved:
        player = event.player
        if isinstance(event, Joined):
            fill_hand(draft, player, state.rules.hand_size, with_events=False)
        else:
            _discard_hand(draft, player)
            loads = state.train(player).loads
            draft.add(*(events.Loaded(player, load, "dropped") for load in loads))
    return draft.events[len(entered) :]


ACTIONS = (DrawDemand, Discard, NewHand)
