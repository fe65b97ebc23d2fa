"""Finding the title, the legend and the compass a place in empty sea, or else on foreign land."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from engine.board import look
from engine.board.compass import compass_rose
from engine.board.grid import NO_CELL, NOT_LAND, SEA
from engine.board.hexes import Point
from engine.board.model import Map
from engine.board.shapes import around, corners, grown, moved
from engine.core.names import fold
from engine.core.progress import Progress
from engine.geo import table
from engine.plugin.game import Game
from engine.render import legend
from engine.render.cartouches import Plaque, legend_plaque, title_plaque
from engine.render.figures import Figure, figure
from engine.render.free_room import Room
from engine.render.mount import margin_of

NEIGHBOUR_DEPTH, _DEPTH = 480, 690
_MARGINS = (16, 9, 5, 2)
_TITLE_ROOMS, _SHRINKS = (150, 80), (1, 0.8, 0.62)
_COLUMNS = (4, 5, 3, 6, 7, 8, 2, 9, 10, 1)
_COMPASS_MM = 52
_MOST_ENTRIES = 150
_PIECES = 3


class Piece(NamedTuple):
    plaque: Plaque
    figure: Figure
    centre: Point
    columns: int = 0


def _piece(plaque: Plaque, centre: Point, columns: int = 0) -> Piece:
    shapes = tuple(moved(shape, centre, 1) for shape in plaque.shapes)
    box = around(centre, plaque.size[0] / 2, plaque.size[1] / 2)
    return Piece(plaque, Figure(0, "legend", _DEPTH, shapes, box), centre, columns)


@dataclass(frozen=True)
class Furniture:
    pieces: Mapping[str, Piece] = field(default_factory=dict)
    fixed: tuple[Figure, ...] = ()
    """The names of neighbouring lands, and under the board whatever found no room on it."""

    @property
    def figures(self) -> tuple[Figure, ...]:
        return (*(piece.figure for piece in self.pieces.values()), *self.fixed)

    def following(self, board: Map) -> "Furniture":
        """With each dragged piece where the map says, and all else left as it is."""
        dragged = {
            name: _piece(piece.plaque, spot, piece.columns)
            for name, spot in look.pinned(board).items()
            if (piece := self.pieces.get(name)) and piece.centre != spot
        }
        return replace(self, pieces={**self.pieces, **dragged}) if dragged else self


def _rooms(
    board: Map,
    game: Game,
    figures: Iterable[Figure],
    lines: Iterable[Sequence[Point]],
    progress: Progress,
) -> list[Room]:
    """Where furniture may go, the best first. The last is all that is not in play."""
    grid, is_real = board.grid, table.has_coasts(board) and not game.tiled
    if (board.underlay and board.underlay.prints) or not (grid or is_real):
        return []
    room = Room.all_of(board.size, 1.5 if game.tiled else 3 * board.unit)
    if not game.tiled:
        rim = corners(grown((0, 0, *board.size), -2 * board.unit))
        room.take_line([*rim, rim[0]])
    for part in figures:
        room.take(part.box)
    for line in lines:
        progress(0, _PIECES)
        room.take_line(line)
    if grid:
        room.take_cells(grid, but=NO_CELL if game.tiled else "".join(NOT_LAND))
    progress(0, _PIECES)
    if is_real:
        from engine.render.neighbours import land_squares  # numpy and shapely

        sea = room.without(land_squares(board, room))
        return [sea, room] if grid else [sea]
    sea = Room(room.side, list(room.rows))
    if grid and not game.tiled:
        sea.take_cells(grid, but=SEA)
    return [sea, room]


class _Furnisher:
    def __init__(self, board: Map, rooms: list[Room], progress: Progress) -> None:
        self._progress = progress
        self.board, self.rooms, self.pieces = board, rooms, dict[str, Piece]()
        self.scale = min(2.4, max(0.55, math.sqrt(board.size[0] * board.size[1]) / 600))

    def put(self, name: str, forms: Sequence[tuple[Plaque, float, int]], near: Point) -> None:
        """The first form that fits, each with its scale and columns. A dragged one always does."""
        self._progress(len(self.pieces), _PIECES)
        pin = look.pinned(self.board).get(name)
        margins = [margin * self.scale for margin in _MARGINS]
        spots = (
            (
                room.spot_for((plaque.size[0] * scale, plaque.size[1] * scale), margins, near),
                plaque,
                scale,
                columns,
            )
            for room in self.rooms
            for plaque, scale, columns in forms
        )
        spot, plaque, scale, columns = next((each for each in spots if each[0]), (None, *forms[-1]))
        if centre := pin or spot:
            self.pieces[name] = piece = _piece(plaque.scaled(scale), centre, columns)
            for room in self.rooms:
                room.take(piece.figure.box)


def _titles(board: Map, game: Game, scale: float) -> list[tuple[Plaque, float, int]]:
    plaques = [title_plaque(board.title, game.title, room) for room in _TITLE_ROOMS]
    return [(plaque, scale * shrink, 0) for shrink in _SHRINKS for plaque in plaques]


def _legends(board: Map, game: Game, scale: float) -> list[tuple[Plaque, float, int]]:
    groups, chosen = legend.entries(board, game), look.COLUMNS.of(board.table(look.KEY))
    if not any(groups) or sum(map(len, groups)) > _MOST_ENTRIES:
        return []
    plaques = {
        n: legend_plaque(groups, table.credit(board), n) for n in ([chosen] if chosen else _COLUMNS)
    }
    scale = max(1.0, scale * 0.8)
    return [(plaque, scale * shrink, n) for shrink in (1, 0.82) for n, plaque in plaques.items()]


def takes_compass(board: Map, game: Game) -> bool:
    """A board of separate hexes has one only if north is not at its top."""
    return not game.tiled or bool(table.ANGLE.of(board.table(table.KEY)))


def _compasses(board: Map, scale: float) -> list[tuple[Plaque, float, int]]:
    north = table.ANGLE.of(board.table(table.KEY))
    rose = Plaque(tuple(compass_rose("frame", "trim", north)), (1, 1))
    return [(rose, _COMPASS_MM * scale * shrink, 0) for shrink in (1, 0.75)]


def furnish(
    board: Map,
    game: Game,
    figures: Sequence[Figure],
    lines: Iterable[Sequence[Point]],
    has_compass: bool,
    progress: Progress,
) -> Furniture:
    """Clear of `figures` and `lines`."""
    values, (width, height) = board.table(look.KEY), board.size
    furnisher = _Furnisher(board, _rooms(board, game, figures, lines, progress), progress)
    scale = furnisher.scale
    has_title = any(fold(label.text) == fold(board.title) for label in board.labels)
    if look.ON_BOARD.of(values):
        # Near the middle, they seldom cost a page of their own.
        if board.title and not has_title:
            furnisher.put("title", _titles(board, game, scale), (width * 0.42, height * 0.25))
        if forms := _legends(board, game, scale):
            furnisher.put("legend", forms, (width * 0.55, height * 0.7))
    if look.COMPASS.of(values) and not has_compass and takes_compass(board, game):
        furnisher.put("compass", _compasses(board, scale), (width * 0.4, height * 0.7))
    pieces, fixed = furnisher.pieces, list[Figure]()
    if "legend" not in pieces:
        needs_title = not has_title and "title" not in pieces
        fixed += legend.strip(board, game, height + margin_of(board, game), needs_title)
    if board.grid and len(furnisher.rooms) > 1 and table.is_on_earth(board) and not game.tiled:
        from engine.render.neighbours import neighbour_names

        names = neighbour_names(board, furnisher.rooms[-1], progress)
        fixed += [figure(0, "labels", NEIGHBOUR_DEPTH, [*lines]) for lines in names]
    return Furniture(pieces, tuple(fixed))
