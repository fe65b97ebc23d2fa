"""What the maker of a travel map does to it."""

from collections.abc import Iterable
from dataclasses import replace

from engine.board.model import Card, Map, Place
from engine.core.fields import Field
from engine.core.names import fold
from engine.games.travel import cards, standard_actions
from engine.games.travel.drawing import AIRPORT

PAWN = Field("pawn_mm", "Room for a pawn", "number", 8.0, low=3, high=100, unit="mm")


def furnish(board: Map) -> Map:
    return board.with_items(*standard_actions.action_cards())


def with_airport(board: Map, place: Place, has_one: bool = True) -> Map:
    others = {key: value for key, value in place.fields.items() if key != AIRPORT.key}
    return board.with_items(
        replace(place, fields={**others, AIRPORT.key: True} if has_one else others)
    )


def with_red_cities(board: Map, places: Iterable[Place]) -> Map:
    """Decks with no names of their own are renamed, so that no card calls a mere city a capital."""
    rules = dict(board.table("rules"))
    if rules.keys().isdisjoint(cards.NAMES_WITHOUT_CAPITALS):
        board = board.with_table("rules", rules | cards.NAMES_WITHOUT_CAPITALS)
    return board.with_items(*(replace(place, kind="capital") for place in places))


def place_named_by(card: Card) -> str:
    return str(card.fields.get("place") or card.fields.get("title") or "")


def cards_by_place(board: Map) -> dict[str, Card]:
    """The first card of each place, by its folded name."""
    deck = (card for card in reversed(board.cards) if card.deck == cards.DESTINATION)
    return {fold(place_named_by(card)): card for card in deck}


def places_without_cards(board: Map) -> list[Place]:
    return [p for p in board.places if p.kind in cards.KINDS and not card_of(board, p)]


def blank_card(place: Place) -> Card:
    return Card(cards.DESTINATION, fields={"place": place.name})


def with_blank_cards(board: Map, places: Iterable[Place]) -> Map:
    return board.with_items(*map(blank_card, places))


def card_of(board: Map, place: Place) -> Card | None:
    return board.derived(cards_by_place).get(fold(place.name))


def with_card_text(board: Map, place: Place, key: str, text: str) -> Map:
    """The place gets a card if it has none."""
    card = card_of(board, place) or blank_card(place)
    written = {k: value for k, value in {**card.fields, key: text}.items() if k != key or value}
    return board.with_items(replace(card, fields=written))
