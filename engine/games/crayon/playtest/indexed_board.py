"""A board as whole numbers: cells, and the arcs along which a train might one day run."""

from copy import copy
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from engine.board.hexes import Cell
from engine.board.model import Map
from engine.core.names import fold
from engine.games.crayon.graph import Costs, graph_of

Indices = NDArray[np.intp]
Matrix: TypeAlias = "csr_array[np.float64]"


class Arcs(NamedTuple):
    tails: Indices
    heads: Indices
    weights: Costs


def together(*parts: Arcs) -> Arcs:
    tails, heads, weights = zip(*parts, strict=True)
    return Arcs(np.concatenate(tails), np.concatenate(heads), np.concatenate(weights))


class Atlas:
    """Searches run on two layers of the cells. The second is for trains on rivals' track, from
    which nobody may build; it is left only at a major city or at one's own track."""

    def __init__(self, board: Map) -> None:
        graph = graph_of(board)
        self.prices = prices = graph.prices
        self.cells, self.node, self.size = graph.cells, graph.node, len(graph.cells)
        node = self.node
        found: dict[tuple[int, int], int] = {}
        for cell in self.cells:
            for near in prices.land_around(cell):
                found[node[cell], node[near]] = self._section_price(cell, near)
        for ferry in prices.ferries.values():
            one, other = (node[end] for end in ferry.ends)
            found[one, other] = found[other, one] = ferry.price
        pairs = sorted(found)
        self.arc = {pair: number for number, pair in enumerate(pairs)}
        self.tails, self.heads = np.array(pairs, dtype=np.intp).reshape(-1, 2).T.copy()
        self.price = np.array([found[pair] for pair in pairs], dtype=float)
        self.is_inside = np.array(
            [prices.within_major(self.cells[a], self.cells[b]) for a, b in pairs], dtype=bool
        )
        self.is_major = np.zeros(self.size, dtype=bool)
        self.is_major[[node[cell] for cell in prices.major_at]] = True
        self.is_ferry = np.zeros(len(pairs), dtype=bool)
        for ferry in prices.ferries.values():
            self.is_ferry[self.both_ways(*ferry.ends)] = True
        self.arcs_into = {
            cell: [self.arc[node[near], node[cell]] for near in prices.land_around(cell)]
            for cell in prices.place_at.keys() - prices.major_at.keys()
        }
        self.nodes_of = {name: [node[c] for c in cells] for name, cells in prices.cells_of.items()}
        self.place_nodes = np.array([nodes[0] for nodes in self.nodes_of.values()], dtype=np.intp)
        self._blank = csr_array((2 * self.size, 2 * self.size), dtype=np.float64)

    def _section_price(self, start: Cell, end: Cell) -> int:
        """Into a port it is the cheapest ferry; the crossing's own arc adds what another costs."""
        prices = self.prices
        if prices.within_major(start, end):
            return 0
        ferry = next(iter(prices.ferries_at.get(end, ())), None)
        return sum(charge.amount for charge in prices.section(start, end, ferry))

    def matrix(self, *parts: Arcs) -> Matrix:
        """To search. Two arcs between the same nodes stay two, where scipy would add them up."""
        tails, heads, weights = together(*parts)
        order = tails.argsort(kind="stable")
        matrix = copy(self._blank)  # spared the checks that a new matrix goes through
        matrix.indptr = np.bincount(tails + 1, minlength=2 * self.size + 1).cumsum(dtype=np.int32)
        matrix.indices, matrix.data = heads[order].astype(np.int32), weights[order]
        return matrix

    def both_ways(self, one: Cell, other: Cell) -> list[int]:
        a, b = self.node[one], self.node[other]
        return [self.arc[a, b], self.arc[b, a]]

    def apart(self, one: str, other: str) -> int:
        """In mileposts, as the crow flies."""
        cells = self.prices.cells_of
        return self.prices.grid.distance(cells[one][0], cells[other][0])

    def suppliers(self, load: str) -> list[str]:
        return [place.name for place in self.prices.suppliers.get(fold(load), ())]

    def city_named(self, name: str) -> str:
        """As the board spells it. Empty if it is not on land."""
        place = self.prices.board.place(name)
        return place.name if place and place.name in self.nodes_of else ""


def atlas_of(board: Map) -> Atlas:
    return board.derived(Atlas)
