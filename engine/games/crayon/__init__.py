"""Crayon rails: players draw track between mileposts and haul loads between cities."""

from engine.board.model import Map
from engine.board.shapes import Pen
from engine.core.fields import Field
from engine.games.crayon import board_rules, cards, checks, drawing
from engine.games.crayon.books.options import OPTIONS
from engine.games.crayon.commands import COMMANDS
from engine.games.crayon.event_text import printed_event
from engine.games.crayon.loads import LOADS
from engine.plugin.game import Books, Deck, EdgeKind, Game, LinkKind, PlaceKind, ZoneKind
from engine.plugin.pieces import PieceSet

_SUPPLIES = (Field("loads", "Loads", "names", (), refers=LOADS.key),)


def _pieces(board: Map) -> list[PieceSet]:
    from engine.games.crayon.pieces import pieces

    return pieces(board)


def _books() -> Books:
    from engine.games.crayon.books.ruleset import BOOKS

    return BOOKS


GAME = Game(
    name="crayon",
    title="Crayon rails",
    load_books=_books,
    options=OPTIONS,
    terrains=drawing.TERRAINS,
    places=(
        PlaceKind("small", "Small city", drawing.small_city, _SUPPLIES),
        PlaceKind("medium", "Medium city", drawing.medium_city, _SUPPLIES),
        PlaceKind("major", "Major city", drawing.major_city, _SUPPLIES, radius=1),
        PlaceKind("port", "Port", drawing.port, _SUPPLIES, exclusive=False),
    ),
    edges=(
        EdgeKind("river", "River", drawing.RIVER, flows=True, label_color="water_ink"),
        EdgeKind("lake", "Lake", drawing.LAKE, carries_flow=True, label_color="water_ink"),
        EdgeKind("inlet", "Inlet", drawing.INLET, label_color="water_ink"),
    ),
    links=(
        LinkKind(
            "ferry",
            "Ferry",
            drawing.FERRY,
            (board_rules.FERRY_COST,),
            over_water=True,
            badge=lambda link: str(board_rules.FERRY_COST.of(link.fields)),
            end_kind="port",
        ),
        LinkKind("route", "Route", (Pen("muted", 0.5, dash=(0.01, 2.4)),), joins=False),
    ),
    zones=(ZoneKind("country", "Country"),),
    decks=(
        Deck(cards.DEMAND, "Demand", cards.DEMAND_FIELDS, "demand"),
        Deck(cards.EVENT, "Event", cards.EVENT_FIELDS, "event", printed_event),
    ),
    catalogs=(LOADS,),
    board_rules=board_rules.BOARD_RULES,
    checks=(
        checks.unsupplied_loads,
        checks.stale_payoffs,
        checks.left_off_the_deck,
        checks.unknown_events,
    ),
    legend=drawing.legend,
    commands=COMMANDS,
    pieces=_pieces,
    also_needs="A crayon or a wipe-off pen for each player, and clear film over the board.",
)
