"""A map as the rules see it: corners, places for roads, and the banks that rivers make."""

from functools import cached_property
from typing import NamedTuple

from engine.board.hexes import Cell, Corner, Edge, edge_of
from engine.board.model import Map
from engine.core.errors import Impossible
from engine.games.settlers import land


class Lane(NamedTuple):
    """A place for one road. A river's edge has one on each bank."""

    edge: Edge
    bank: Cell | None = None


def edges_at(corner: Corner) -> tuple[Edge, Edge, Edge]:
    a, b, c = corner
    return (a, b), (a, c), (b, c)


class Island:
    def __init__(self, board: Map, with_rivers: bool) -> None:
        assert board.grid
        self.board, self.grid = board, board.grid
        self._ends: dict[Edge, tuple[Corner, Corner]] = {}
        self.rivers = {
            edge_of(*edge)
            for course in board.edges
            if with_rivers and course.kind == "river"
            for edge in course.edges
        }
        self.harbors: dict[Corner, set[str]] = {}
        for course in board.edges:
            if course.kind == "harbor" and (goods := land.harbor_goods(course.name)):
                for corner in (end for edge in course.edges for end in self.ends(edge)):
                    self.harbors.setdefault(corner, set()).add(goods)
        self.yields: dict[int, dict[Cell, str]] = {}
        """By dice number: the hexes that it pays for, and their resources."""
        for cell in board.details:
            if goods := self.resource(cell):
                self.yields.setdefault(land.number_at(board, cell), {})[cell] = goods
        self._historic_cells = {cell for zone in land.historic_zones(board) for cell in zone.cells}
        self._historic_corners = {tuple(sorted(p.corner)) for p in board.places if p.corner}

    def cells(self) -> list[Cell]:
        return [cell for cell in self.grid.cells() if self.grid.is_land(cell)]

    @cached_property
    def corners(self) -> frozenset[Corner]:
        nodes = {node for cell in self.cells() for node in self.grid.corner_nodes(cell)}
        return frozenset(map(self.grid.cells_around, nodes))

    def desert(self) -> Cell | None:
        rows = enumerate(self.grid.rows)
        return next(((row.index(land.DESERT), y) for y, row in rows if land.DESERT in row), None)

    def resource(self, cell: Cell) -> str | None:
        return land.RESOURCES.get(self.grid.terrain(cell))

    def ends(self, edge: Edge) -> tuple[Corner, Corner]:
        if edge not in self._ends:
            one, other = self.grid.edge_ends(edge)
            self._ends[edge] = self.grid.cells_around(one), self.grid.cells_around(other)
        return self._ends[edge]

    def neighbours(self, corner: Corner) -> list[Corner]:
        return [end for edge in edges_at(corner) for end in self.ends(edge) if end != corner]

    def lanes(self, edge: Edge) -> list[Lane]:
        shores = [cell for cell in edge if self.grid.is_land(cell)]
        if edge in self.rivers:
            return [Lane(edge, cell) for cell in shores]
        return [Lane(edge)] if shores else []

    def lanes_at(self, corner: Corner) -> list[Lane]:
        return [lane for edge in edges_at(corner) for lane in self.lanes(edge)]

    def on_river(self, corner: Corner) -> bool:
        return not self.rivers.isdisjoint(edges_at(corner))

    def is_historic(self, corner: Corner) -> bool:
        return corner in self._historic_corners or not self._historic_cells.isdisjoint(corner)

    def bank_at(self, lane: Lane, corner: Corner) -> Cell:
        """The bank that a road is on at one of its ends, named by the least of its hexes."""
        shores = [cell for cell in corner if self.grid.is_land(cell)]
        bank = {lane.bank or next(cell for cell in lane.edge if cell in shores)}
        for _ in range(2):  # the second time joins banks through the third hex
            bank |= {
                cell
                for cell in shores
                if any(edge_of(cell, known) not in self.rivers for known in bank)
            }
        return min(bank)


def _with_rivers(board: Map) -> Island:
    return Island(board, with_rivers=True)


def _without_rivers(board: Map) -> Island:
    return Island(board, with_rivers=False)


def island_of(board: Map, with_rivers: bool) -> Island:
    if board.grid is None:
        raise Impossible("This game’s map has no hexes. Draw some, and start a new game on it.")
    return board.derived(_with_rivers if with_rivers else _without_rivers)
