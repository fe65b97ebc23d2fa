"""Anything that is printed and cut out. Millimetres count from the top left of the cut piece."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.board.hexes import Point
from engine.board.model import Map
from engine.board.shapes import Box, Pen, Shape

POINT_MM = 25.4 / 72
CONTRAST = "auto"
"""As a colour: dark or light, whichever can be read on what lies beneath."""


class Cut(NamedTuple):
    """The outline of a piece."""

    shape: str
    """`card`, `square`, `round`, `hex`, or `page` for what is not cut at all."""
    width: float
    height: float

    @property
    def corners(self) -> tuple[Point, ...]:
        """Of any shape but a round one. A hex that is taller than wide stands on a point."""
        w, h = self.width, self.height
        if self.shape != "hex":
            return (0, 0), (w, 0), (w, h), (0, h)
        if h > w:
            return (w / 2, 0), (w, h / 4), (w, h * 0.75), (w / 2, h), (0, h * 0.75), (0, h / 4)
        return (w / 4, 0), (w * 0.75, 0), (w, h / 2), (w * 0.75, h), (w / 4, h), (0, h / 2)


def hex_cut(across_flats: float, flat: bool = True) -> Cut:
    across_points = across_flats * 2 / math.sqrt(3)
    return Cut("hex", *((across_points, across_flats) if flat else (across_flats, across_points)))


SIZES = {
    "poker": Cut("card", 63.5, 88.9),
    "bridge": Cut("card", 57.15, 88.9),
    "mini": Cut("card", 44.45, 63.5),
    "tarot": Cut("card", 69.85, 120.65),
    "square": Cut("card", 70.0, 70.0),
}


class Panel(NamedTuple):
    """A filled box. Where it touches the piece's edge, it runs on into the bleed."""

    box: Box
    fill: str = ""
    pen: Pen | None = None
    radius: float = 0.0


class Words(NamedTuple):
    """Text that wraps and shrinks to fit its box."""

    text: str
    box: Box
    size: float
    face: str = "regular"
    color: str = CONTRAST
    align: str = "center"
    valign: str = "middle"
    icons: bool = False
    """Whether `[wine]` stands for that symbol."""
    source: str = "text"
    """The field to name if it does not fit."""


class Icon(NamedTuple):
    """A bundled symbol, or that of the goods with this name."""

    name: str
    box: Box
    color: str = CONTRAST


class Picture(NamedTuple):
    path: str
    box: Box
    covers: bool = True
    """Fills its box and is cropped. If not, all of it shows."""
    source: str = "picture"


class Engraving(NamedTuple):
    """One of `engine.components.ornaments`, by name."""

    name: str
    box: Box
    color: str = CONTRAST
    fill: str = ""


class Pin(NamedTuple):
    spot: Point
    """On the board."""
    color: str
    text: str = ""
    reach: float = 0.0
    """The radius of an area to shade around it, on the board."""
    is_supplier: bool = False
    """A hollow square, where the others are solid discs."""


class Locator(NamedTuple):
    """The whole board, small, with places and rivers marked."""

    box: Box
    pins: tuple[Pin, ...] = ()
    lines: tuple[tuple[Point, Point], ...] = ()
    color: str = "city_ink"


class Turned(NamedTuple):
    """Parts drawn about the origin, then turned clockwise and put down at a point."""

    parts: Sequence["Part"]
    at: Point
    angle: float = 0.0


@dataclass(frozen=True, eq=False)
class Cutout:
    """As much of a board as the piece covers, at true size."""

    board: Map
    corner: Point
    """The point of the board at the piece's top left."""


Part = Shape | Cutout | Panel | Words | Icon | Picture | Engraving | Locator | Turned


class PieceSide(NamedTuple):
    parts: Sequence[Part]
    ground: str = "card"


@dataclass(frozen=True)
class Piece:
    name: str
    """As a sentence would name it, such as "demand card 12"."""
    front: PieceSide
    back: PieceSide | None = None
    count: int = 1
    keys: tuple[str, ...] = ()
    """What picks it for a reprint: its number, its title."""


@dataclass(frozen=True)
class PieceSet:
    """Pieces of one kind and size."""

    name: str
    label: str
    cut: Cut
    pieces: Sequence[Piece]
    group: str = "extras"
    """`cards` for a map's decks, `tiles` for tiles and tokens, `extras` for all else."""
    advice: str = ""
    """What to do with its pages, if not the usual for its shape."""
    is_board: bool = False
    """Another form of the board, which a whole game leaves out."""
    is_optional: bool = False
    """The game can be played without it, as money can be kept in the companion."""

    @property
    def count(self) -> int:
        return sum(piece.count for piece in self.pieces)


def inset(cut: Cut, by: float) -> Box:
    return by, by, cut.width - by, cut.height - by
