"""What a card's template is given beyond the card's own fields."""

from engine.board.model import Map
from engine.core.fields import Values
from engine.games.travel.cards import DECK_NAMES, KINDS

FACE_SYMBOLS = {
    "plane": "plane",
    "ship": "ship",
    "train": "train-front",
    "bus": "bus",
    "taxi": "car-taxi-front",
}


def deck_names(board: Map) -> dict[str, str]:
    """What the map calls its red, blue and green cards, by the kind of their places."""
    rules = board.table("rules")
    return {kind: name.of(rules) for kind, name in zip(KINDS, DECK_NAMES, strict=True)}


def destination(board: Map, card: Values) -> Values:
    name = card.get("place") or card.get("title", "")
    place = board.place(name)
    kind = place.kind if place and place.kind in KINDS else ""
    return {
        **card,
        "place": name,
        "title": card.get("title") or (place.name if place else name),
        "kind": kind,
        "kind_name": deck_names(board).get(kind, ""),
        # The halo round the locator's pin, which a template measures in cells of 10 mm.
        "halo": max(1, round(max(board.size) / 200)),
    }


def action(board: Map, card: Values) -> Values:
    symbol = FACE_SYMBOLS.get(str(card.get("by", "")).casefold(), "")
    return {**card, "icon": card.get("icon") or symbol}
