"""The little round pictures of goods beside a place."""

from engine.board.hexes import Point
from engine.board.model import Map
from engine.board.shapes import Circle, Pen, Shape, Symbol, Text
from engine.core.names import find, fold
from engine.plugin.game import Game
from engine.render.brush import squeezed, symbol_files

BADGE_MM = 4.4


def symbol_for(board: Map, game: Game, catalog: str, name: str) -> str:
    """The maker's choice, else the usual one for that name. Empty if there is none."""
    chosen = board.table("symbols")
    if chosen and (key := find(name, chosen)):
        return fold(chosen[key]) if fold(chosen[key]) in symbol_files() else ""
    usual = next(entry for entry in game.catalogs if entry.key == catalog).symbols
    return usual.get(fold(name), "")


def badge(symbol: str, name: str, centre: Point, diameter: float) -> list[Shape]:
    """Goods with no symbol show their first letters."""
    disc = Circle(centre, diameter * 0.48, "badge", Pen("muted", diameter * 0.04))
    if symbol:
        return [disc, Symbol(symbol, centre, diameter * 0.68)]
    letters = name[:3]
    return [
        disc,
        Text(
            letters,
            centre,
            squeezed(letters, diameter * 0.45, "bold", diameter * 0.78),
            face="bold",
        ),
    ]
