"""The pieces on the board, as shapes. Sizes are for hexes of 10 mm."""

from collections.abc import Iterator

from engine.board.hexes import Cell, Point
from engine.board.shapes import Circle, Line, Pen, Polygon, Shape, Text, middle, moved
from engine.books.pawns import fill_and_ink
from engine.games.settlers.books.island import Island, Lane
from engine.games.settlers.books.roads import longest_road
from engine.games.settlers.books.state import ROAD_CARD, SettlersState

_DARK = "settlers.piece_line"
_OUTLINES = {
    "settlement": ((-0.9, 0.85), (0.9, 0.85), (0.9, -0.3), (0, -1.15), (-0.9, -0.3)),
    "city": (
        (-1.3, 1),
        (1.3, 1),
        (1.3, -0.35),
        (0.1, -0.35),
        (0.1, -0.9),
        (-0.6, -1.6),
        (-1.3, -0.9),
    ),
    "plant": (
        (-1.1, 0.8),
        (1.1, 0.8),
        (1.1, -1.2),
        (0.65, -1.2),
        (0.65, -0.3),
        (-0.2, -0.75),
        (-0.2, -0.3),
        (-1.1, -0.75),
    ),
}
_ROBBER = (
    Polygon(((-0.9, 1.3), (0.9, 1.3), (0.3, -0.5), (-0.3, -0.5)), _DARK, Pen("white", 0.14)),
    Circle((0, -0.8), 0.62, _DARK, Pen("white", 0.14)),
)
_BANK_SHIFT = 0.17
"""Of the way from the river to the centre of the hex."""


def lane_line(island: Island, lane: Lane) -> tuple[Point, Point]:
    grid = island.grid
    start, end = (complex(*grid.point(node)) for node in grid.edge_ends(lane.edge))
    shift = (complex(*grid.centre(lane.bank)) - (start + end) / 2) * _BANK_SHIFT if lane.bank else 0
    one, other = (start + (end - start) * along + shift for along in (0.22, 0.78))
    return (one.real, one.imag), (other.real, other.imag)


def _marker(state: SettlersState, owner: str, piece: str) -> list[Shape]:
    fill, ink = fill_and_ink(state, owner)
    return [
        Polygon(_OUTLINES[piece], fill, Pen("white", 0.32)),
        Polygon(_OUTLINES[piece], fill, Pen(_DARK, 0.1)),
        Text(owner[:1].upper(), (0, 0.22), 1.05, ink, "bold"),
    ]


def _beside_number(island: Island, cell: Cell, dx: float, dy: float) -> Point:
    (x, y), unit = island.grid.centre(cell), island.board.unit
    return x + dx * unit, y + dy * unit


def robber_point(island: Island, cell: Cell) -> Point:
    return _beside_number(island, cell, -2.4, 0.2)


def piece_shapes(state: SettlersState) -> Iterator[Shape]:
    island = state.island
    unit, holder = island.board.unit, state.awards.get(ROAD_CARD)
    for lane, owner in state.roads.items():
        fill, _ = fill_and_ink(state, owner)
        for color, width in (("white", 1.0), (_DARK, 0.8), (fill, 0.64)):
            yield Line(lane_line(island, lane), Pen(color, width * unit))
    if holder:
        _, ink = fill_and_ink(state, holder)
        for lane in longest_road(island, state, holder):
            start, end = lane_line(island, lane)
            yield from (Circle(at, 0.22 * unit, ink) for at in (start, middle(start, end), end))
    for corner, (owner, piece) in state.buildings.items():
        at = island.grid.corner_point(corner)
        yield from (moved(shape, at, 1.2 * unit) for shape in _marker(state, owner, piece))
    for owner, cell in state.plants.values():
        if cell:
            at = _beside_number(island, cell, 2.6, 0.4)
            yield from (moved(shape, at, unit) for shape in _marker(state, owner, "plant"))
    if state.robber:
        at = robber_point(island, state.robber)
        yield from (moved(shape, at, unit * 1.15) for shape in _ROBBER)
