"""Settlers: players gather resources and build, in the base game or the Saggsen Gadan scenario."""

from engine.board.model import Map
from engine.games.settlers import cards, checks, drawing, land, scenery
from engine.games.settlers.books.options import OPTIONS
from engine.games.settlers.new_map import furnished
from engine.games.settlers.openings import PLAYERS
from engine.games.settlers.shuffle_command import SHUFFLE
from engine.plugin.game import Books, EdgeKind, Game, HexKind, PlaceKind, ZoneKind
from engine.plugin.pieces import PieceSet


def _pieces(board: Map) -> list[PieceSet]:
    from engine.games.settlers.pieces import pieces

    return pieces(board)


def _books() -> Books:
    from engine.games.settlers.books.ruleset import BOOKS

    return BOOKS


GAME = Game(
    name="settlers",
    title="Settlers",
    load_books=_books,
    options=OPTIONS,
    terrains=scenery.TERRAINS,
    places=(
        PlaceKind(
            "region", "Historic corner", drawing.draw_region, exclusive=False, on_corner=True
        ),
    ),
    edges=(
        EdgeKind("river", "River", drawing.RIVER, smooth=False, flows=True, captioned=False),
        EdgeKind("harbor", "Harbour", drawing.HARBOR, smooth=False, captioned=False, stroked=False),
        EdgeKind("border", "Border", drawing.BORDER, smooth=False, captioned=False),
    ),
    zones=(ZoneKind("region", "Historic region", captioned=False), ZoneKind("country", "Country")),
    hexes=HexKind((land.NUMBER, land.LOCKED), drawing.draw_number),
    tiled=True,
    seam=scenery.SEAM,
    ornaments=drawing.ornaments,
    legend=drawing.legend,
    board_rules=(PLAYERS,),
    checks=checks.CHECKS,
    commands=(SHUFFLE,),
    furnish=furnished,
    ready_made="A fair island",
    decks=cards.DECKS,
    pieces=_pieces,
    emblems={f"resource:{name}": emblem for name, emblem in scenery.EMBLEMS.items()},
    also_needs="Two dice.",
    usual_size_mm=79.0,
    usual_cells=(7, 7),
    judges_reach=True,
)
