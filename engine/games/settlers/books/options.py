"""The figures, costs and options of Settlers."""

from collections import Counter

from engine.board.model import Map
from engine.books.state import Table
from engine.core.fields import Field, Values
from engine.games.settlers import land

GOODS = tuple(land.RESOURCES.values())
BANK_STOCK = 19
COSTS = {
    "road": Counter(wood=1, brick=1),
    "settlement": Counter(wood=1, brick=1, wool=1, wheat=1),
    "river settlement": Counter(wood=2, brick=1, wool=1, wheat=1),
    "city": Counter(wheat=2, ore=3),
    "development card": Counter(wool=1, wheat=1, ore=1),
}
PIECES = {"road": 15, "settlement": 5, "city": 4}
DECK = {"knight": 14, "point": 5, "road_building": 2, "plenty": 2, "monopoly": 2}
FACE_DOWN = "face_down"
"""A development card from a real deck, of which the books know only the back."""
UNKNOWN = "unknown"
"""Likewise a resource card, such as one that was stolen or discarded unseen."""
SAFE_HAND = 7
LEAST_ROAD, LEAST_ARMY, LEAST_KING_CHITS = 5, 3, 3
KING_CHITS_EACH, KING_CHITS, POINT_CHITS = 7, 21, 15
BRIBE, PLANT_CARDS, PLANT_INPUT = 3, 2, 3

SCENARIO = {
    "rivers": True,
    "plants": True,
    "king": True,
    "bribe_robber": True,
    "any_order": True,
    "largest_army": False,
}
OPTIONS = (
    Field("scenario", "Saggsen Gadan: all of its rules", "flag", False),
    Field("rivers", "River rules", "flag", False),
    Field("plants", "Manufacturing plants", "flag", False),
    Field("king", "King of Saxony", "flag", False),
    Field("bribe_robber", "Three cards send the robber away", "flag", False),
    Field("any_order", "Trade and build in any order", "flag", False),
    Field("largest_army", "Largest army", "flag", True),
    Field("target_points", "Points to win", "whole", 10, low=3, high=1000),
)
HANDS = Field("hands", "Cards in hand, kept secret", "flag", False)


def keeps_hands(table: Table) -> bool:
    return table.is_on(HANDS.key) and table.board() is not None


def usual_options(board: Map) -> Values:
    return {
        "turns": True,
        "rivers": any(course.kind == "river" and course.edges for course in board.edges),
        "king": bool(land.historic_zones(board) or board.places),
    }
