"""How large a deck is, in the proportions of a published one."""

from engine.board.model import Map
from engine.games.crayon.payoffs import demand_cards

WEIGHTS = {"small": 5, "medium": 9, "major": 12}
"""Demands for a city of each size."""
MOST_CARDS = 10_000
_EVENTS_PER_CARD = 20 / 146


def suited_count(board: Map) -> int:
    """The demand cards that its cities call for."""
    wanted = round(sum(WEIGHTS.get(place.kind, 0) for place in board.places) / 3)
    return min(MOST_CARDS, max(1, wanted))


def usual_count(board: Map) -> int:
    """As many demand cards as the map has, if it has any."""
    return min(MOST_CARDS, len(demand_cards(board))) or suited_count(board)


def event_count(cards: int) -> int:
    """One of each of the six kinds, unless they would swamp the deck."""
    return max(min(6, (cards + 1) // 2), round(cards * _EVENTS_PER_CARD))
