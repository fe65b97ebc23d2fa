"""A map's decks, and all else that its game prints, as sets of pieces."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from engine.board.model import Card, Map
from engine.components import templates
from engine.components.column_roles import STANDARD, label_of
from engine.components.settings import card_cut
from engine.components.template_fields import by_key, fields_in, shown
from engine.components.template_filling import TemplateFiller
from engine.core import fields, names
from engine.core.errors import BoardwrightError
from engine.core.fields import Values
from engine.editing.references import describe
from engine.plugin.pieces import Cut, Piece, PieceSet
from engine.plugin.registry import game_named

MOST_PIECES = 20_000
GROUPS = ("cards", "tiles", "extras")
_GIVEN = {"row", "item", "deck", "map", "currency", "others", "art"}


def decks_of(board: Map) -> dict[str, list[Card]]:
    """The game's decks first. The maker's own are spelt as on their first card."""
    decks: dict[str, list[Card]] = {deck.name: [] for deck in game_named(board.game).decks}
    spelling: dict[str, str] = {}
    for card in board.cards:
        name = spelling.setdefault(names.fold(card.deck), card.deck)
        decks.setdefault(name, []).append(card)
    for deck in game_named(board.game).decks:
        decks[deck.name] = decks[deck.name] or [
            Card(deck.name, fields=f) for f in deck.usual(board)
        ]
    return {name: cards for name, cards in decks.items() if cards}


def deck_label(board: Map, deck: str) -> str:
    declared = (known.label for known in game_named(board.game).decks if known.name == deck)
    return next(declared, names.sentence(deck))


def card_values(board: Map, cards: Sequence[Card]) -> Iterator[dict[str, Any]]:
    """What a template may name, for each card of one deck."""
    game, deck = game_named(board.game), cards[0].deck
    declared = next((known for known in game.decks if known.name == deck), None)
    sign = next((rule.default for rule in game.rules if rule.key == "currency"), "$")
    common = {
        "deck": deck_label(board, deck),
        "map": board.title,
        "currency": board.table("rules").get("currency", sign),
    }
    for card in cards:
        own = declared.printed(board, card.fields) if declared and declared.printed else card.fields
        others = " · ".join(
            f"{label_of(key)}: {shown(value)}"
            for key, value in own.items()
            if names.fold(key) not in STANDARD and shown(value)
        )
        values = by_key(own)
        art = bool(values.get("picture") or values.get("icon"))
        yield {
            **common,
            "others": others,
            "art": art,
            **values,
            "number": values.get("number") or "",
        }


def copies_of(card: Card) -> int:
    count = by_key(card.fields).get("count", 1)
    try:
        return fields.whole("count", 1 if count == "" else count, high=MOST_PIECES)
    except fields.FieldError as error:
        raise BoardwrightError(f"On {describe(card)}, {error}") from None


def deck_set(board: Map, deck: str, cards: Sequence[Card], template: Values) -> PieceSet:
    filler, pieces = TemplateFiller(board, template), []
    for place, (card, values) in enumerate(zip(cards, card_values(board, cards), strict=True), 1):
        number, title = shown(values["number"]), shown(values.get("title"))
        name = number or (f'"{names.shorten(title, 40)}"' if title else f"{place}")
        front, back = (filler.face(side, values) for side in templates.SIDES)
        keys = (number or str(place), title)
        pieces.append(Piece(f"{deck} card {name}", front, back, copies_of(card), keys))
    cut = templates.cut_of(template, templates.is_flat(board))
    group = "cards" if cut.shape == "card" else "tiles"
    return PieceSet(deck, set_label(board, deck, cut), cut, pieces, group)


def set_label(board: Map, deck: str, cut: Cut) -> str:
    noun = {"card": "cards", "hex": "tiles"}.get(cut.shape, "tokens")
    label = deck_label(board, deck)
    return label if names.fold(label).endswith((noun, noun[:-1])) else f"{label} {noun}"


def unknown_fields(board: Map, deck: str, cards: Sequence[Card]) -> list[str]:
    """Sentences on the fields that the map's own template names and no card has."""
    own = board.table("templates")
    template = own.get(names.find_exactly(deck, own) or "", {})
    standard = templates.template_of(replace(board, tables={}), deck)
    known = {*_GIVEN, *STANDARD, *_named_fields(standard)}
    for values in card_values(board, cards):
        records = (r for v in values.values() if isinstance(v, list) for r in v)
        known.update(values, *(by_key(r) for r in records if isinstance(r, dict)))
    return [
        f'The template of the {deck} deck names a field "{names.shorten(name)}" that no card '
        f"has. {names.hint(name, sorted(known))}"
        for name in dict.fromkeys(_named_fields(template))
        if name not in known
    ]


def _named_fields(template: Values) -> Iterator[str]:
    for part in (part for side in templates.SIDES for part in template.get(side, ())):
        for key in ("text", "icon", "picture", "color", "fill", "within"):
            yield from fields_in(part.get(key, ""))


def sized_template(board: Map, deck: str, card_size: str) -> Values:
    """Tiles and tokens keep their own size."""
    template = templates.template_of(board, deck)
    is_resized = card_size and templates.cut_of(template).shape == "card"
    return templates.resized(template, card_cut(card_size)) if is_resized else template


def game_sets(board: Map, card_size: str) -> Iterable[PieceSet]:
    """What the game prints beside the map's decks."""
    if card_size != board.table("print").get("card_size", ""):  # for cards that join a deck
        board = board.with_table("print", {**board.table("print"), "card_size": card_size})
    own = game_named(board.game).pieces
    return own(board) if own else ()


def piece_sets(board: Map, groups: Sequence[str], card_size: str = "") -> list[PieceSet]:
    """The decks in the file's order, then the game's own pieces. No set is empty."""
    sets = []
    for deck, cards in decks_of(board).items():
        template = sized_template(board, deck, card_size)
        is_card = templates.cut_of(template).shape == "card"
        if ("cards" if is_card else "tiles") in groups:
            refuse_too_many(len(cards))
            sets.append(deck_set(board, deck, cards, template))
    sets += [made for made in game_sets(board, card_size) if made.group in groups]
    refuse_too_many(sum(made.count for made in sets))
    return sorted((made for made in sets if made.count), key=lambda s: GROUPS.index(s.group))


def refuse_too_many(count: int) -> None:
    if count > MOST_PIECES:
        raise BoardwrightError(
            f"{count:,} cards and pieces are past the limit of {MOST_PIECES:,}. Check their counts."
        )
