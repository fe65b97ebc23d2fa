"""The round picture of a load, which is the same on the board, on cards and on screens."""

from engine.board.goods import Bundled
from engine.board.hexes import Point
from engine.board.model import Map
from engine.board.shapes import Circle, Image, ImageFile, Pen, Shape, Symbol, Text
from engine.components import own_art, symbols
from engine.components.symbols import Subject
from engine.render.brush import squeezed

BADGE_MM = 7.2


def badge(board: Map, name: str, centre: Point, diameter: float) -> list[Shape]:
    usual = showing(symbols.of_goods(board, name), name, centre, diameter)
    own = own_art.art_for(board, Subject("load", name), centre, diameter * 0.7, usual)
    is_file = isinstance(own, Image) and isinstance(own.source, ImageFile)
    return [_disc(centre, diameter), own] if own and is_file else usual


def _disc(centre: Point, diameter: float) -> Circle:
    return Circle(centre, diameter * 0.482, "badge", Pen("ink", diameter * 0.036))


def showing(picture: Bundled | None, name: str, centre: Point, diameter: float) -> list[Shape]:
    """Goods with no picture show their first letters."""
    if picture and picture.is_colored:
        return [Image(picture.name, centre, diameter)]
    disc = _disc(centre, diameter)
    if picture:
        return [disc, Symbol(picture.name, centre, diameter * 0.68)]
    size = squeezed(name[:3], diameter * 0.45, "bold", diameter * 0.78)
    return [disc, Text(name[:3], centre, size, face="bold")]
