"""Cards that the map does not hold: blank ones, and those that a printed game would lack."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from engine.board.model import Card, Map
from engine.board.shapes import Line, Pen
from engine.components import decks, templates
from engine.components.template_fields import by_key
from engine.components.template_filling import TemplateFiller
from engine.core.fields import Values
from engine.games.travel.card_values import deck_names
from engine.games.travel.cards import ACTION, DESTINATION
from engine.games.travel.map_edits import blank_card, places_without_cards
from engine.games.travel.standard_actions import action_cards
from engine.plugin.pieces import Panel, Part, Piece, PieceSet, Words

BLANKS_OF_A_COLOR = 2
BLANK_ACTIONS = 3
_RULED = Pen("cards.writing", 0.15)
_WRITING_MM = 6.0


def _template(board: Map, deck: str) -> Values:
    return decks.sized_template(board, deck, board.table("print").get("card_size", ""))


def _to_fill_in(part: Part) -> Iterator[Part]:
    """Lines to write on in place of a field's text."""
    if not isinstance(part, Words) or part.text != "?":
        yield part
        return
    left, top, right, bottom = part.box
    if part.source == "title":
        yield Panel((left, top + 0.6, right, bottom - 0.6), "white", radius=1)
        return
    if part.source.startswith("question"):
        bottom -= 1.4  # shares the room evenly with its answer
        part = part._replace(box=(left, top, right, bottom))
    rows = max(1, round((bottom - top) / _WRITING_MM))
    for y in (top + (bottom - top) * (row + 1) / rows - 0.4 for row in range(rows)):
        yield Line(((left, y), (right, y)), _RULED)
    if part.source[-1:].isdigit():
        hint = part.source[0].upper()
        yield part._replace(text=hint, size=2.2, align="left", valign="bottom", color="muted")


def _blanks(board: Map, deck: str, cards: Sequence[Values], count: int) -> PieceSet:
    """In the deck's own design, so that they can be shuffled in."""
    template = _template(board, deck)
    filler, pieces = TemplateFiller(board, template), []
    empty = dict.fromkeys(("title", "text", "question1", "answer1", "question2", "answer2"), "?")
    for card in cards:
        values = by_key({"map": board.title, "deck": deck.title(), **empty, **card})
        front, back = (filler.face(side, values) for side in templates.SIDES)
        front = front._replace(parts=[new for part in front.parts for new in _to_fill_in(part)])
        name = str(card.get("kind_name", deck))
        pieces.append(Piece(f"the blank {name} card", front, back, count, ("", f"blank {name}")))
    label = f"Blank {deck} cards"
    return PieceSet(f"blank-{deck}s", label, templates.cut_of(template), pieces, is_optional=True)


def _stand_ins(board: Map, name: str, label: str, cards: Sequence[Card]) -> PieceSet:
    made = decks.deck_set(board, cards[0].deck, cards, _template(board, cards[0].deck))
    return replace(made, name=name, label=label, group="extras")


def spare_cards(board: Map) -> Iterator[PieceSet]:
    if unwritten := [blank_card(place) for place in places_without_cards(board)]:
        yield _stand_ins(board, "unwritten", "Destination cards to write", unwritten)
    if not any(card.deck == ACTION for card in board.cards):
        yield _stand_ins(board, ACTION, "Action cards", action_cards())
    colors = [{"kind": kind, "kind_name": name} for kind, name in deck_names(board).items()]
    yield _blanks(board, DESTINATION, colors, BLANKS_OF_A_COLOR)
    yield _blanks(board, ACTION, [{"icon": "pencil", "keep": True}], BLANK_ACTIONS)
