"""18xx: companies lay tiles and run trains, and players trade their shares."""

from collections.abc import Callable
from pathlib import Path

from engine.board.model import Map
from engine.board.shapes import Pen
from engine.core.fields import Field, Values
from engine.games.rails18xx import board_art, board_rules, checks, lists, scenery, track
from engine.games.rails18xx.books.option_rules import OPTIONS
from engine.games.rails18xx.commands import COMMANDS
from engine.games.rails18xx.map_format import format_of
from engine.games.rails18xx.new_map import furnished
from engine.games.rails18xx.position import cell_name
from engine.plugin.game import Books, EdgeKind, Game, HexKind, Importer, PlaceKind, ZoneKind
from engine.plugin.imported import Imported
from engine.plugin.pieces import PieceSet


def _turned(values: Values, goes_to: Callable[[int], int]) -> Values:
    try:
        before = track.parse(values.get("track", ""))
    except track.TrackError:
        return values
    after = before.turned(goes_to)
    return values if after == before else {**values, "track": str(after)}


def _pieces(board: Map) -> list[PieceSet]:
    from engine.games.rails18xx.pieces import pieces

    return pieces(board)


def _from_maker(data: Values, path: Path) -> Imported | None:
    from engine.games.rails18xx.maker import read

    return read(data, path)


def _books() -> Books:
    from engine.games.rails18xx.books.ruleset import BOOKS
    from engine.games.rails18xx.laying.actions import with_board

    return with_board(BOOKS)


GAME = Game(
    name="18xx",
    title="18xx",
    load_books=_books,
    options=OPTIONS,
    terrains=scenery.TERRAINS,
    places=(PlaceKind("name", "Name of a hex", board_art.draw_name, (board_art.PRINTED_AS,)),),
    edges=(
        EdgeKind(
            "river",
            "River",
            board_art.RIVER,
            (Field("cost", "Cost", "whole", 0),),
            flows=True,
            label_color="water_ink",
        ),
        EdgeKind("impassable", "Impassable edge", board_art.IMPASSABLE, smooth=False),
        EdgeKind("border", "Border", board_art.BORDER, smooth=False),
    ),
    zones=(ZoneKind("country", "Country", (Field("home", "The home country", "flag", False),)),),
    lists=lists.LISTS,
    hexes=HexKind(lists.HEX_FIELDS, board_art.draw_hex, _turned, named_by="name", off_board="bare"),
    tiled=True,
    seam=Pen("18xx.seam", 0.06),
    ornaments=board_art.ornaments,
    legend=board_art.legend,
    cell_name=cell_name,
    board_rules=board_rules.BOARD_RULES,
    checks=checks.CHECKS,
    commands=COMMANDS,
    pieces=_pieces,
    importer=Importer("a game of 18xx-maker", _from_maker),
    also_needs="Card or thin wood to glue the tiles and tokens on.",
    usual_size_mm=38.0,
    usual_cells=(12, 9),
    bare_ground=".",
    furnish=furnished,
    judges_reach=True,
    map_format=format_of,
)
