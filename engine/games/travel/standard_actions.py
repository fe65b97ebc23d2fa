"""The action cards that fit any map."""

from functools import cache

from engine.board.model import Card, Map
from engine.core import folders, toml_values
from engine.core.fields import Values, read_values
from engine.games.travel.cards import ACTION, ACTION_FIELDS


@cache
def action_values() -> tuple[Values, ...]:
    path = folders.bundled("resources") / "decks" / "travel-actions.toml"
    cards = toml_values.parse(path.read_text("utf-8"), str(path))["cards"]
    return tuple(read_values(ACTION_FIELDS, card) for card in cards)


def action_cards() -> tuple[Card, ...]:
    return tuple(Card(ACTION, fields=values) for values in action_values())


def actions_of(board: Map) -> tuple[Card, ...]:
    """The map's own, or if it has none the standard ones, which are then the ones that print."""
    return tuple(card for card in board.cards if card.deck == ACTION) or action_cards()
