"""The cards that print for a map with none of its own."""

from engine.board.model import Map
from engine.core.fields import Values
from engine.games.settlers.books.options import BANK_STOCK, DECK
from engine.games.settlers.scenery import INKS, PIECE_COLORS, SYMBOLS
from engine.plugin.game import Deck

_PROGRESS = "settlers.progress"


def _resources(board: Map) -> list[Values]:
    return [
        {
            "title": name.title(),
            "icon": SYMBOLS[name],
            "emblem": f"resource:{name}",
            "color": color,
            "ink": INKS[name],
            "count": BANK_STOCK,
        }
        for name, color in PIECE_COLORS.items()
    ]


def _developments(board: Map) -> list[Values]:
    cards = (
        (
            "Knight",
            "swords",
            "settlers.knight",
            DECK["knight"],
            "Move the robber, and take a card from a player beside it.",
        ),
        (
            "Point",
            "landmark",
            "settlers.point",
            DECK["point"],
            "Worth one point, from the moment that you buy it.",
        ),
        (
            "Road building",
            "route",
            _PROGRESS,
            DECK["road_building"],
            "Build two roads for nothing.",
        ),
        ("Plenty", "gift", _PROGRESS, DECK["plenty"], "Take any two resource cards from the bank."),
        (
            "Monopoly",
            "hand-coins",
            _PROGRESS,
            DECK["monopoly"],
            "Name a resource. Everyone gives you all that they hold of it.",
        ),
    )
    return [
        dict(zip(("title", "icon", "color", "count", "text"), card, strict=True)) for card in cards
    ]


DECKS = (
    Deck("resource", "Resource", template="resource", usual=_resources),
    Deck("development", "Development", usual=_developments),
)
