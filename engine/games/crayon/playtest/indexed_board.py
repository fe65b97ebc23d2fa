"""A board as whole numbers: cells, and the arcs along which a train might one day run."""

from copy import copy

import numpy as np
from scipy.sparse import csr_array

from engine.board.hexes import Cell
from engine.board.model import Map
from engine.core.names import fold
from engine.games.crayon.graph import Costs, graph_of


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
        self.tails, self.heads = np.array(pairs, dtype=np.int32).reshape(-1, 2).T.copy()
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
        self._lay_out_layers()

    def _section_price(self, start: Cell, end: Cell) -> int:
        """Into a port it is the cheapest ferry; the crossing's own arc adds what another costs."""
        prices = self.prices
        if prices.within_major(start, end):
            return 0
        ferry = next(iter(prices.ferries_at.get(end, ())), None)
        return sum(charge.amount for charge in prices.section(start, end, ferry))

    def _lay_out_layers(self) -> None:
        """Weights come as four runs: own arcs, rivals' arcs, getting on and getting off."""
        size, every = self.size, np.arange(self.size)
        tails = np.concatenate([self.tails, self.tails + size, every, every + size])
        heads = np.concatenate([self.heads, self.heads + size, every + size, every])
        self._order = order = np.lexsort((heads, tails))
        starts = tails[order].searchsorted(np.arange(2 * size + 1)).astype(np.int32)
        arcs = np.ones(len(order)), heads[order].astype(np.int32), starts
        self._layers = csr_array(arcs, shape=(2 * size, 2 * size))

    def weighted(self, weights: Costs) -> "csr_array[np.float64]":
        """Both layers, to search. A copy is spared the checks that a new matrix goes through."""
        matrix = copy(self._layers)
        matrix.data = weights.take(self._order)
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
