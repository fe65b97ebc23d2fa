"""Demand cards: dealing, drawing and replacing them, from the app's deck or a printed one."""

from collections.abc import Sequence
from typing import Any

from engine.books.chance import was_reshuffled
from engine.books.draft import Draft
from engine.books.events import CardMoved, Event, Joined, Left, Reshuffled, Seated, TurnBegan
from engine.books.ruleset import Decision, Refusal
from engine.books.state import DISCARDS, STOCK, Draw, Table
from engine.core.errors import Impossible
from engine.core.fields import Values
from engine.core.names import find
from engine.games.crayon.books import event_cards, events
from engine.games.crayon.books.options import figure
from engine.games.crayon.books.spending import TRACK, UPGRADE, spent
from engine.games.crayon.books.state import demands_of, hand, state_of
from engine.games.crayon.books.turns import actor
from engine.games.crayon.cards import DEMAND, EVENT


def demand_face(values: Values) -> dict[str, Any]:
    return {
        "demands": [
            {key: d[key] for key in ("city", "load", "pay")} for d in values.get("demands", ())
        ]
    }


def app_deals(table: Table) -> bool:
    has_deck = state_of(table).has_board and DEMAND in table.holders
    return has_deck and table.is_on("cards") and not table.is_on("printed_deck")


def hand_limit(table: Table) -> int:
    """The extra card is dealt once: whoever discards it does not draw another."""
    is_choosing = table.round == 1 and not (app_deals(table) and table.cards_of(DISCARDS, DEMAND))
    return figure(table, "hand_size") + (table.is_on("extra_card") and is_choosing)


def _draw_one(draft: Draft, player: str, with_events: bool) -> None:
    """Events are resolved as they come, until a demand card turns up."""
    table = draft.table
    decks = [DEMAND, *[EVENT] * (with_events and table.is_on("events") and EVENT in table.holders)]
    while table.cards_of(STOCK, DEMAND) or table.cards_of(DISCARDS, DEMAND):
        stock = [Draw(deck, card) for deck in decks for card in table.cards_of(STOCK, deck)]
        before = table.drawn_before()
        is_reshuffle_due = was_reshuffled(table) and before and before not in stock
        if not stock or (is_reshuffle_due and Reshuffled(DEMAND) not in draft.events):
            draft.add(*(Reshuffled(deck) for deck in decks))
            continue
        deck, card = table.draw(stock)
        if deck == DEMAND:
            draft.add(CardMoved(deck, card, STOCK, player, by_app=True))
            return
        _draw_event(draft, player, card, by_app=True)


def _draw_event(draft: Draft, player: str, card: str, by_app: bool) -> None:
    draft.add(events.EventDrawn(card, by_app))
    face = state_of(draft.table).faces.get(EVENT, {}).get(card, {})
    event_cards.resolve(draft, player, event_cards.event_face(face))


def fill_hand(draft: Draft, player: str, size: int, with_events: bool = True) -> None:
    for _ in range(size - len(hand(draft.table, player))) if app_deals(draft.table) else ():
        _draw_one(draft, player, with_events)


def seat_highest_first(draft: Draft) -> None:
    """Once every hand is full, and before anything is built."""
    table = draft.table
    is_start = (
        table.round == 1 and table.turn == table.seats[0] and not spent(table, TRACK, UPGRADE)
    )
    if (
        table.is_on("highest_starts")
        and is_start
        and all(len(hand(table, p)) >= hand_limit(table) for p in table.seats)
    ):
        payoffs = [sorted((d.pay for d in demands_of(table, p)), reverse=True) for p in table.seats]
        if first := payoffs.index(max(payoffs)):
            draft.add(
                Seated(table.seats[first:] + table.seats[:first]), TurnBegan(table.seats[first], 1)
            )


def _printed(draft: Draft, player: str, typed: str, demands: list[Values]) -> list[Refusal]:
    table = draft.table
    card = find(typed, table.holders.get(DEMAND, ()))
    if not card and not demands and (event := find(typed, table.holders.get(EVENT, ()))):
        _draw_event(draft, player, event, by_app=False)
        return []
    if demands:
        card = card or typed or f"#{len(table.holders.get(DEMAND, ())) + 1}"
        draft.add(events.CardsKnown(DEMAND, {card: demand_face({"demands": demands})}))
    if not card:
        raise Impossible(f'Card {typed} is not known. Check its number, or give its "demands".')
    holder = table.holders[DEMAND][card]
    draft.add(CardMoved(DEMAND, card, holder, player))
    return [Refusal("card-taken", f"Card {card} is in {holder}’s hand.")] * (
        holder not in (STOCK, DISCARDS)
    )


def draw(table: Table, action: Values) -> Decision:
    (player, refusals), draft = actor(table, action, any_time=True), Draft(table)
    held = len(hand(table, player))
    if action["card"] or action["demands"]:
        refusals += _printed(draft, player, action["card"], action["demands"])
    elif state_of(table).has_board and DEMAND in table.holders:
        _draw_one(draft, player, with_events=table.round > 1 or not table.follows_turns)
        if not draft.events:
            raise Impossible("Every demand card is in someone’s hand.")
    else:
        raise Impossible(
            'The app has no cards for this game. Give the printed "card" and its "demands".'
        )
    if len(hand(draft.table, player)) > held >= hand_limit(table):
        refusals.append(Refusal("hand-full", f"{player} holds {held} cards already."))
    seat_highest_first(draft)
    known = next((e for e in draft.events if isinstance(e, events.CardsKnown)), None)
    return Decision(draft.events, refusals, {"card": next(iter(known.faces))} if known else None)


def comings_and_goings(table: Table, entered: Sequence[Event]) -> list[Event]:
    """A newcomer is dealt a hand. Whoever leaves gives back their cards and load chips."""
    moved = [event for event in entered if isinstance(event, Joined | Left)]
    if not moved:
        return []
    draft = Draft(table)
    draft.add(*entered)
    for event in moved:
        player = event.player
        if isinstance(event, Joined):
            fill_hand(draft, player, figure(table, "hand_size"), with_events=False)
        else:
            draft.add(*(CardMoved(DEMAND, card, player, DISCARDS) for card in hand(table, player)))
            loads = state_of(table).train(player).loads
            draft.add(*(events.Loaded(player, load, "dropped") for load in loads))
    return draft.events[len(entered) :]


def replace_hand(draft: Draft, player: str) -> None:
    draft.add(*(CardMoved(DEMAND, card, player, DISCARDS) for card in hand(draft.table, player)))
    fill_hand(draft, player, figure(draft.table, "hand_size"))
