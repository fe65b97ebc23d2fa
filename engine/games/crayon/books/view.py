"""What each viewer may see where hands are secret. Of other cards they see only how many."""

from collections import Counter
from dataclasses import replace

from engine.books.entries import Entry
from engine.books.events import CardMoved, Event
from engine.books.state import STOCK
from engine.core.fields import Values
from engine.games.crayon.books.events import CardEntered, EventDrawn, MovedFaceDown
from engine.games.crayon.books.state import CrayonState
from engine.games.crayon.cards import DEMAND

_TELLING_KEYS = ("card", "demands")


def view(state: CrayonState, viewer: str) -> CrayonState:
    if not state.rules.secret_hands:
        return state
    seen = replace(state.copy(), viewer=viewer, seed=0, numbers={})
    holders = state.holders.get(DEMAND, {})
    seen.face_down = dict(Counter(at for at in holders.values() if at not in (viewer, STOCK)))
    # A map's deck is no secret, but where its cards are is.
    cards = {card: STOCK for card in holders if card not in state.numbers}
    seen.demands = {card: face for card, face in state.demands.items() if card in cards}
    for card in state.hand(viewer):
        number = state.number_of(card)
        cards[number] = viewer
        seen.demands[number] = tuple(d._replace(card=number) for d in state.demands.get(card, ()))
    if DEMAND in state.holders:
        seen.holders[DEMAND] = cards
    return seen


def _event_seen(event: Event, viewer: str) -> Event:
    if isinstance(event, MovedFaceDown) and viewer not in (event.source, event.target):
        return replace(event, card="")
    if isinstance(event, CardEntered) and viewer != event.player:
        return replace(event, card="", demands=[])
    return event


def _without_cards(action: Values | None) -> Values | None:
    return action and {key: value for key, value in action.items() if key not in _TELLING_KEYS}


def view_entry(entry: Entry, viewer: str) -> Entry:
    """An action names its card only if an event shows that card, which none does once struck."""
    events = [_event_seen(event, viewer) for event in entry.events]
    if any(isinstance(e, CardMoved | CardEntered | EventDrawn) and e.card for e in events):
        return entry._replace(events=events)
    return entry._replace(
        events=events, action=_without_cards(entry.action), settled=_without_cards(entry.settled)
    )
