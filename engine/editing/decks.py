"""The decks of a map, and edits to them. A deck that the game does not declare is the maker's own:
it has the usual four fields, and whatever other keys its cards have."""

import itertools
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from engine.board.model import MAX_COPIES, Card, Map
from engine.core import names
from engine.core.errors import BoardwrightError
from engine.core.fields import Field, Values
from engine.editing.edits import checked_name
from engine.plugin.game import Deck
from engine.plugin.registry import game_named

COUNT = Field("count", "Count", "whole", 1, high=MAX_COPIES)
OWN_FIELDS = (
    Field("title", "Title", "text", ""),
    Field("text", "Text", "text", "", lines=3),
    COUNT,
    Field("picture", "Picture", "text", ""),
)
NUMBER = "number"
"""A game's deck that declares this key has a number on each card, so no card has copies."""


def decks_of(board: Map) -> list[Deck]:
    """The game's decks, then the maker's."""
    found = {names.fold(deck.name): deck for deck in game_named(board.game).decks}
    for name in dict.fromkeys(card.deck for card in board.cards):
        found.setdefault(names.fold(name), Deck(name, name, OWN_FIELDS))
    return list(found.values())


def find_deck(board: Map, name: str) -> Deck | None:
    """By its name or its label; one of the game's also in the plural."""
    wanted, decks = names.fold(name), decks_of(board)
    spellings = [(deck.name, deck) for deck in decks] + [
        (word + ending, deck)
        for deck in decks
        if not is_own(deck)
        for word in (deck.name, deck.label)
        for ending in ("", "s", " cards")
    ]
    return next((deck for word, deck in spellings if names.fold(word) == wanted), None)


def deck_named(board: Map, name: str) -> Deck:
    """A new one of the maker's own if the map has none of that name."""
    if not (name := checked_name(name)):
        raise BoardwrightError("A deck needs a name.")
    return find_deck(board, name) or Deck(name, name, OWN_FIELDS)


def deck_of(board: Map, card: Card) -> Deck:
    return find_deck(board, card.deck) or Deck(card.deck, card.deck, OWN_FIELDS)


def is_own(deck: Deck) -> bool:
    return deck.fields is OWN_FIELDS


def is_numbered(deck: Deck) -> bool:
    return any(field.key == NUMBER and field.type == "whole" for field in deck.fields)


def cards_of(board: Map, deck: Deck) -> list[Card]:
    spelt = {n for n in {c.deck for c in board.cards} if names.fold(n) == names.fold(deck.name)}
    return [card for card in board.cards if card.deck in spelt]


def key_in(values: Values, key: str) -> str:
    """`key` as these values spell it, since a hand-written file may have any letter case."""
    return key if key in values else names.find_exactly(key, values) or key


def with_cards(board: Map, deck: Deck, cards: Sequence[Card]) -> Map:
    """The deck becomes `cards`, in the places that its cards had among those of other decks."""
    old, fresh = {card.id for card in cards_of(board, deck)}, iter(cards)
    result: list[Card] = []
    for card in board.cards:
        if card.id not in old:
            result.append(card)
            continue
        old.remove(card.id)
        result += itertools.islice(fresh, 1 if old else None)
    return replace(board, cards=(*result, *fresh))


def _numbered_cards(board: Map) -> list[Card]:
    numbered = {deck.name for deck in game_named(board.game).decks if is_numbered(deck)}
    return [card for card in board.cards if card.deck in numbered]


def taken_numbers(board: Map) -> set[int]:
    return {card.fields[NUMBER] for card in _numbered_cards(board) if NUMBER in card.fields}


def with_numbers(board: Map, ids: Iterable[int]) -> Map:
    """Those of these cards that lack a number get the lowest that no card of the game has."""
    wanted, taken = set(ids), taken_numbers(board)
    numbers = (number for number in itertools.count(1) if number not in taken)
    lacking = (c for c in _numbered_cards(board) if c.id in wanted and NUMBER not in c.fields)
    return board.with_items(
        *(replace(card, fields={NUMBER: next(numbers), **card.fields}) for card in lacking)
    )


def refuse_shared_numbers(board: Map, changed: Iterable[Card]) -> None:
    holders: dict[object, list[Card]] = {}
    for card in _numbered_cards(board):
        holders.setdefault(card.fields.get(NUMBER), []).append(card)
    for card in changed:
        number = card.fields.get(NUMBER)
        for other in holders.get(number, ()) if number else ():
            if other.id != card.id:
                raise BoardwrightError(
                    f"There is already {other.deck} card {number}. Choose another number."
                )


def _blank(field: Field) -> object:
    if field.type in ("whole", "number"):
        return int(field.low)
    first = field.choices[0] if field.choices else ""
    return {"text": "", "choice": first, "color": "black", "flag": False}.get(field.type, [])


def with_new_card(board: Map, deck: Deck) -> Map:
    values = {field.key: _blank(field) for field in deck.fields if field.default is None}
    if any(field.key == "title" for field in deck.fields):
        titles = (str(card.fields.get("title", "")) for card in cards_of(board, deck))
        values["title"] = names.unused("Card" if is_own(deck) else deck.label, titles)
    card = Card(deck.name, fields=values)
    return with_numbers(with_cards(board, deck, [*cards_of(board, deck), card]), [card.id])


def with_duplicates(board: Map, deck: Deck, ids: Iterable[int]) -> Map:
    """The copies follow the last of their originals."""
    wanted, cards = set(ids), cards_of(board, deck)
    rows = [row for row, card in enumerate(cards) if card.id in wanted]
    dropped = NUMBER if is_numbered(deck) else None
    copies = [
        Card(deck.name, fields={k: v for k, v in cards[row].fields.items() if k != dropped})
        for row in rows
    ]
    end = rows[-1] + 1 if rows else 0
    after = with_cards(board, deck, [*cards[:end], *copies, *cards[end:]])
    return with_numbers(after, (card.id for card in copies))


def _unused_deck_name(board: Map, name: str) -> str:
    deck = deck_named(board, name)
    if find_deck(board, name):
        raise BoardwrightError(f'There is already a deck "{deck.name}". Choose another name.')
    return deck.name


def with_new_deck(board: Map, name: str) -> Map:
    """A deck is its cards, so it starts with one."""
    return with_new_card(board, deck_named(board, _unused_deck_name(board, name)))


def with_deck_renamed(board: Map, deck: Deck, name: str) -> Map:
    cards = cards_of(board, deck)
    name = _unused_deck_name(board.without(card.id for card in cards), name)
    return board.with_items(*(replace(card, deck=name) for card in cards))


def column_key(heading: str) -> str:
    """In small letters, but for words such as VP and HitPoints, whose capitals are needed."""
    words = heading.split()
    return " ".join(
        w if re.fullmatch(r"[A-Z]{2,3}s?\d*|[A-Za-z][a-z]+[A-Z][a-z]\w*", w) else w.lower()
        for w in words
    )


def _unused_key(board: Map, deck: Deck, heading: str) -> str:
    if not (key := column_key(checked_name(heading))):
        raise BoardwrightError("A column needs a name.")
    declared = [word for field in (*deck.fields, COUNT) for word in (field.key, field.label)]
    if names.find_exactly(
        key, ["deck", *declared, *{k for c in cards_of(board, deck) for k in c.fields}]
    ):
        raise BoardwrightError(
            f'There is already a column "{names.shorten(heading)}". Choose another name.'
        )
    return key


def with_column(board: Map, deck: Deck, heading: str) -> Map:
    key, cards = _unused_key(board, deck, heading), cards_of(board, deck)
    if not cards:
        raise BoardwrightError("Add a card first: a column is kept on the deck's cards.")
    return board.with_items(*(replace(card, fields={**card.fields, key: ""}) for card in cards))


def with_column_renamed(board: Map, deck: Deck, key: str, heading: str) -> Map:
    new = _unused_key(without_column(board, deck, key), deck, heading)
    return board.with_items(
        *(
            replace(card, fields={new if k == old else k: v for k, v in card.fields.items()})
            for card in cards_of(board, deck)
            if (old := key_in(card.fields, key)) in card.fields
        )
    )


def without_column(board: Map, deck: Deck, key: str) -> Map:
    return board.with_items(
        *(
            replace(card, fields={k: v for k, v in card.fields.items() if k != old})
            for card in cards_of(board, deck)
            if (old := key_in(card.fields, key)) in card.fields
        )
    )
