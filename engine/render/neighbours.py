"""The names of the real lands that lie beyond a board's own."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from engine.board.grid import NO_CELL, NOT_LAND
from engine.board.hexes import Point
from engine.board.model import Map
from engine.board.shapes import Text
from engine.core.names import fold
from engine.core.progress import Progress
from engine.geo import outlines
from engine.geo.earth import Earth, earth_of
from engine.geo.layers import LayerName
from engine.render import fonts
from engine.render.figures import stacked
from engine.render.free_room import Room
from engine.render.scenery import scenery_of

_SIZES = (8.5, 6.5, 5, 3.8)
_HOME_SHARE = 0.25
"""A land of which the board plays this much is no neighbour."""
_WORTH_PROVINCES_CELLS = 40


def _squares(shape: BaseGeometry, side: float, size: Point, with_rim: bool = False) -> list[int]:
    """Those whose middle is in the shape, or also those that its outline visits."""
    x, y = ((np.arange(int(length / side)) + 0.5) * side for length in size)
    left, top, right, bottom = shape.bounds
    across, down = (x >= left) & (x <= right), (y >= top) & (y <= bottom)
    shapely.prepare(shape)
    inside = np.zeros((len(y), len(x)), dtype=bool)
    inside[np.ix_(down, across)] = shapely.contains_xy(shape, x[across], y[down, None])
    if with_rim:
        column, row = (shapely.get_coordinates(shape) // side).astype(int).T
        on_board = (column >= 0) & (column < len(x)) & (row >= 0) & (row < len(y))
        inside[row[on_board], column[on_board]] = True
    rows = np.packbits(inside, axis=1, bitorder="little")
    return [int.from_bytes(bits.tobytes(), "little") for bits in rows]


_kept_squares = lru_cache(maxsize=4)(_squares)


def land_squares(board: Map, room: Room) -> list[int]:
    return _kept_squares(scenery_of(board).land.whole, room.side, board.size, with_rim=True)


@lru_cache(maxsize=4)
def _lands(
    earth: Earth, size: Point, side: float, layer: LayerName
) -> list[tuple[str, str, list[int]]]:
    found = outlines.features_on(earth, (0, 0, *size), layer, side / 3)
    return [
        (
            land.name,
            land.country,
            _squares(shapely.MultiPolygon(list(outlines.polygons_of(parts))), side, size),
        )
        for land, parts in found.items()
    ]


def _written(name: str, room: Room, unit: float) -> list[Text] | None:
    middle = room.middle
    for size in (size * unit for size in _SIZES):
        for lines in (
            [name],
            fonts.wrapped(name, size, "italic", 0.75 * fonts.width(name, size, "italic")),
        )[: 1 + (" " in name)]:
            box = max(fonts.width(line, size, "italic") for line in lines), len(lines) * size * 1.1
            if spot := room.spot_for(box, (size, size / 3, 0), middle):
                style = Text("", spot, size, "beyond_ink", "italic")
                return stacked(lines, style)
    return None


def neighbour_names(board: Map, free: Room, progress: Progress) -> Iterator[list[Text]]:
    """Countries, and of a country that the board plays a small part of, its provinces."""
    grid, earth, side = board.grid, earth_of(board), free.side
    assert grid and earth
    if not any(NO_CELL in row for row in grid.rows):
        return
    free = free.only(_kept_squares(scenery_of(board).land.whole, side, board.size))
    idle = Room.all_of(board.size, side)
    idle.take_cells(grid, but="".join(NOT_LAND))
    played = Room.all_of(board.size, side).without(idle.rows)
    taken = {fold(label.text) for label in board.labels} | {fold(z.name) for z in board.zones}

    def names(lands: Sequence[tuple[str, str, list[int]]]) -> Iterator[list[Text]]:
        times = Counter(name for name, _, _ in lands)  # of two with one name, one is wrong
        for done, (name, _, squares) in enumerate(lands):
            progress(done, len(lands))
            is_home = played.only(squares).area > _HOME_SHARE * Room(side, squares).area
            if not is_home and fold(name) not in taken and times[name] == 1:
                yield from filter(None, [_written(name.upper(), free.only(squares), board.unit)])

    countries = _lands(earth, board.size, side, "countries")
    _, home, squares = max(
        countries, key=lambda c: played.only(c[2]).area, default=("", "", free.rows)
    )
    yield from names([land for land in countries if land[1] != home])
    if home and free.only(squares).area > _WORTH_PROVINCES_CELLS * grid.size_mm**2:
        provinces = _lands(earth, board.size, side, "provinces")
        yield from names([land for land in provinces if land[1] == home])
