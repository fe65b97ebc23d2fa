"""The words on an event card whose maker gave only its effect."""

from engine.board.model import Map
from engine.core.fields import Values
from engine.core.names import counted, fold, listing
from engine.games.crayon.cards import USUAL_BRACKETS

_LASTS = "until the end of the drawer's next turn"


def event_text(event: Values) -> str:
    kind, cities = fold(event.get("kind", "")), event.get("cities", ())
    area = f"{counted(event.get('within', 0), 'milepost')} of {listing(cities, 40)}"
    if kind == "flood" and event.get("river"):
        return (
            f"Every bridge over the {event['river']} is erased. Nobody builds across it {_LASTS}."
        )
    if kind == "tax":
        brackets = event.get("brackets") or USUAL_BRACKETS
        steps = [f"From {bracket['from']}, pay {bracket['tax']}." for bracket in brackets]
        return "\n".join(["Everyone pays by their cash.", *steps])
    if kind == "strike" and not cities:
        return f"Nobody runs on the drawer's track {_LASTS}."
    if kind == "strike":
        return f"Nobody loads or delivers within {area} {_LASTS}."
    if kind == "derailment" and cities:
        return f"Every train within {area} loses a turn and a load."
    if kind in ("storm", "snow") and cities:
        text = f"Within {area}, trains go at half speed {_LASTS}."
        if closes := event.get("closes"):
            text += f" Nobody moves or builds there on {' or '.join(closes).lower()} mileposts."
        return text
    return ""


def printed_event(board: Map, event: Values) -> Values:
    return {
        **event,
        "title": event.get("title") or event.get("kind", "").capitalize() or "Event",
        "area": bool(event.get("cities") or event.get("river")),
        "text": event.get("text") or event_text(event),
    }
