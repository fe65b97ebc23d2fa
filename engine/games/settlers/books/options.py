"""The figures, costs and options of Settlers."""

from collections import Counter
from dataclasses import dataclass
from typing import Annotated

from engine.board.model import Map
from engine.books.options import BOARD_SWITCH, TURNS, Options
from engine.core.declared import Ask
from engine.core.fields import Values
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


@dataclass(frozen=True)
class Rules:
    scenario: Annotated[bool, Ask("Saggsen Gadan: all of its rules")] = False
    rivers: Annotated[bool, Ask("River rules")] = False
    plants: Annotated[bool, Ask("Manufacturing plants")] = False
    king: Annotated[bool, Ask("King of Saxony")] = False
    bribe_robber: Annotated[bool, Ask("Three cards send the robber away")] = False
    any_order: Annotated[bool, Ask("Trade and build in any order")] = False
    largest_army: Annotated[bool, Ask("Largest army")] = True
    target_points: Annotated[int, Ask("Points to win", low=3, high=1000)] = 10
    turns: Annotated[bool, TURNS] = False
    hands: Annotated[bool, Ask("Cards in hand, kept secret", heading=BOARD_SWITCH)] = False


def _from_map(board: Map) -> Values:
    return {
        "turns": True,
        "rivers": any(course.kind == "river" and course.edges for course in board.edges),
        "king": bool(land.historic_zones(board) or board.places),
    }


OPTIONS = Options(
    Rules, _from_map, lambda chosen: SCENARIO if chosen["scenario"] else {}, opt_in=("hands",)
)
