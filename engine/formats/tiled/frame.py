"""Between Tiled's pixels and a board's millimetres."""

import re
from dataclasses import dataclass

from engine.board.hexes import Cell, Hexes, Point
from engine.formats.tiled.documents import DamagedFile, Node, text, whole

TILE_ALONG, TILE_ACROSS, TILE_SIDE = 56, 64, 32
"""What we write: nearly regular, and with every corner on a whole pixel."""
_UNEVEN_SIZES_FROM = (1, 10, 1)
"""Earlier releases round both sizes of a tile down to even figures."""


@dataclass(frozen=True)
class TiledCoordinates:
    """A line is a row of pointy hexes, or a column of flat ones."""

    hexes: Hexes
    along: float = TILE_ALONG
    across: float = TILE_ACROSS
    side: float = TILE_SIDE
    origin: Cell = (0, 0)
    """Tiled's name for our first cell. Its line is one that Tiled does not indent."""

    @property
    def pixels_per_mm(self) -> float:
        return self.along / self.hexes.size_mm

    def _swapped(self, pair: Point) -> Point:
        return (pair[1], pair[0]) if self.hexes.flat else pair

    def to_board(self, pixel: complex) -> Point:
        (along, across), (step, line) = map(self._swapped, ((pixel.real, pixel.imag), self.origin))
        lines = (across - self.across / 2) / ((self.across + self.side) / 2) - line
        return self.hexes.point(self._swapped((2 * (along / self.along - step), 3 * lines + 2)))

    def to_pixels(self, point: Point) -> complex:
        (dx, dy), (step, line) = self.hexes.pitch, self._swapped(self.origin)
        along, across = self._swapped((point[0] / dx, point[1] / dy))
        down = ((across - 2) / 3 + line) * (self.across + self.side) / 2 + self.across / 2
        return complex(*self._swapped(((along / 2 + step) * self.along, down)))


def word(top: Node, key: str, *choices: str) -> str:
    """The first choice is Tiled's default."""
    value = text(top, key).strip().lower() or choices[0]
    if value not in choices:
        raise DamagedFile(f'{key} must be {" or ".join(choices)}, not "{value[:20]}"')
    return value


def frame_of(top: Node, hexes: Hexes, origin: Cell) -> TiledCoordinates:
    width = whole(top, "tilewidth")
    height = whole(top, "tileheight")
    side = whole(top, "hexsidelength", 0)
    version = tuple(map(int, re.findall(r"\d{1,4}", text(top, "tiledversion"))))
    along, across = (height, width) if hexes.flat else (width, height)
    if version < _UNEVEN_SIZES_FROM or version[0] > 2000:  # snapshots are named by their date
        across &= ~1
    across = (across - side) // 2 * 2 + side
    if along < 2 or across + side < 2:
        raise DamagedFile(f"its tiles are {width} by {height} pixels, with a side of {side}")
    return TiledCoordinates(hexes, along & ~1, across, side, origin)
