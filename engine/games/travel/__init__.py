"""The travel quiz: players roll picture dice, visit their cards' places and ask questions."""

from engine.board.model import Map
from engine.core.fields import under
from engine.games.travel import card_values, cards, checks, drawing, map_edits
from engine.games.travel.books.options import OPTIONS
from engine.games.travel.commands import COMMANDS
from engine.games.travel.legend import legend
from engine.games.travel.ornaments import ORNAMENTS, ornaments
from engine.plugin.game import Books, Deck, Game, LinkKind, PlaceKind
from engine.plugin.pieces import PieceSet

_PLACES = {"capital": "Capital", "city": "City", "wonder": "Wonder", "stop": "Stop"}


def _pieces(board: Map) -> list[PieceSet]:
    from engine.games.travel.pieces import pieces

    return pieces(board)


def _books() -> Books:
    from engine.games.travel.books.ruleset import BOOKS

    return BOOKS


GAME = Game(
    name="travel",
    title="Travel quiz",
    load_books=_books,
    options=OPTIONS,
    commands=COMMANDS,
    places=tuple(
        PlaceKind(
            name,
            label,
            drawing.draw_place,
            (drawing.AIRPORT, drawing.NAMED) if name == "stop" else (drawing.AIRPORT,),
        )
        for name, label in _PLACES.items()
    ),
    links=(
        LinkKind("land", "Land line", drawing.LAND, end_kind="stop"),
        LinkKind("sea", "Sea line", drawing.SEA, end_kind="stop"),
    ),
    decks=(
        Deck(
            cards.DESTINATION,
            "Destination",
            cards.DESTINATION_FIELDS,
            "destination",
            card_values.destination,
        ),
        Deck(cards.ACTION, "Action", cards.ACTION_FIELDS, "action", card_values.action),
    ),
    lists=(ORNAMENTS,),
    ornaments=ornaments,
    legend=legend,
    pieces=_pieces,
    also_needs="Scissors and glue.",
    board_rules=under("Cards and pawns", *cards.DECK_NAMES, map_edits.PAWN),
    checks=checks.CHECKS,
    judges_reach=True,
    furnish=map_edits.furnish,
)
