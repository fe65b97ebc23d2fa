"""What each viewer may see. A card that is hidden from them is there as an unknown one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from engine.books.entries import Entry
from engine.books.events import Event
from engine.books.ledger import BANK
from engine.books.state import DISCARDS
from engine.core.fields import Values
from engine.games.settlers.books import hands
from engine.games.settlers.books.events import RESORTED, CardBought, Handed, Robbed
from engine.games.settlers.books.options import DECK, FACE_DOWN, GOODS, UNKNOWN
from engine.games.settlers.books.state import SettlersState

_BACKS = dict.fromkeys(GOODS, UNKNOWN) | dict.fromkeys(DECK, FACE_DOWN)


def view(state: SettlersState, viewer: str) -> SettlersState:
    seen = replace(state.copy(), viewer=viewer, seed=0)
    for holder in (*state.players, DISCARDS):
        for card, back in _BACKS.items():
            is_shown = holder == viewer or (card == "point" and state.winner and holder != DISCARDS)
            if not is_shown and (count := seen.ledger.balance(holder, card)):
                seen.ledger.post(holder, BANK, count, card)
                seen.ledger.post(BANK, holder, count, back)
    # Not even an empty pile may show which kinds have been held.
    seen.ledger.balances = {
        asset: kept
        for asset, held in sorted(seen.ledger.balances.items())
        if (kept := {account: count for account, count in held.items() if count})
    }
    if viewer != state.turn:
        backs = (FACE_DOWN,) * len(seen.last_turn.new_cards)
        seen.last_turn = seen.last_turn._replace(new_cards=backs)
    return seen


def _events_seen(events: Sequence[Event], viewer: str) -> Iterator[Event]:
    """Cards that went the same way are one pile, or the number of rows would tell their kinds."""
    piles = Counter[tuple[str, str, str, str]]()
    for event in events:
        if isinstance(event, Handed) and viewer not in (event.source, event.target):
            if event.purpose != RESORTED:
                back = _BACKS.get(event.asset, event.asset)
                piles[event.source, event.target, event.purpose, back] += event.amount
        elif isinstance(event, CardBought) and event.player != viewer:
            yield replace(event, card=FACE_DOWN)
        elif isinstance(event, Robbed) and viewer not in (event.player, event.victim):
            yield replace(event, card=UNKNOWN)
        else:
            yield event
    for (source, target, purpose, back), count in piles.items():
        yield Handed(source, target, count, purpose, back)


def _action_seen(action: Values) -> Values:
    match action["do"]:
        case "discard" | "bribe" | "give_cards" if action.get("cards"):
            return {**action, "cards": [f"{hands.read_cards(action['cards']).total()} {UNKNOWN}"]}
        case "robber" if action.get("card"):
            return {**action, "card": UNKNOWN}
        case "buy_card" if action.get("card"):
            return {**action, "card": FACE_DOWN}
        case "build_plant":
            return {key: value for key, value in action.items() if key != "cards"}
    return action


def view_entry(entry: Entry, viewer: str) -> Entry:
    return entry._replace(
        events=list(_events_seen(entry.events, viewer)),
        action=entry.action and _action_seen(entry.action),
    )
