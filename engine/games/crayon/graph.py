"""A crayon board as a directed graph of what building costs, for scipy to search.

Nodes are the land cells and then the ferries. A ferry's end is entered only by way of its ferry's
node, which leads on to both ends for nothing. Steps inside a major city are free.
"""

from collections.abc import Iterable
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from engine.board.grid import NOT_LAND
from engine.board.hexes import STEPS, Cell
from engine.board.model import Map, Place
from engine.games.crayon.prices import prices_of

Costs = NDArray[np.float64]
Nodes = NDArray[np.int32]
NO_NODE = -9999
"""What scipy gives as the predecessor of a source, or of a node out of reach."""


class TrackGraph:
    def __init__(self, board: Map) -> None:
        self.prices = prices = prices_of(board)
        grid = prices.grid
        self.cells: list[Cell] = [
            (column, row)
            for row, line in enumerate(grid.rows)
            for column, letter in enumerate(line)
            if letter not in NOT_LAND
        ]
        self.node = {cell: node for node, cell in enumerate(self.cells)}
        self.ferry_node = {number: len(self.cells) + i for i, number in enumerate(prices.ferries)}
        self.size = len(self.cells) + len(self.ferry_node)
        tails, heads = self._neighbour_pairs()
        self.neighbours = tails[tails < heads], heads[tails < heads]
        """Each pair of touching land cells once, in order."""
        costs = np.array([prices.milepost(cell).amount for cell in self.cells], dtype=float)[heads]
        keys = tails * self.size + heads
        for (one, other), crossing in prices.crossings.items():
            if one in self.node and other in self.node:
                a, b = self.node[one], self.node[other]
                costs[keys.searchsorted([a * self.size + b, b * self.size + a])] += crossing.amount
        major = np.full(len(self.cells), -1)
        for cell, city in prices.major_at.items():
            major[self.node[cell]] = city.id
        inside = (major[tails] == major[heads]) & (major[heads] >= 0)
        costs[inside] = 0
        kept = inside | ~np.isin(heads, [self.node[cell] for cell in prices.ferries_at])
        extra = self._ferry_arcs()
        ends = np.array(list(extra), dtype=np.int64).reshape(-1, 2)
        tails = np.concatenate([tails[kept], ends[:, 0]])
        heads = np.concatenate([heads[kept], ends[:, 1]])
        order = np.lexsort((heads, tails))
        self.tails, self.heads = tails[order], heads[order]
        self.costs: Costs = np.concatenate([costs[kept], list(extra.values())])[order]
        """One entry an arc, ordered by tail and then head."""
        self._starts = self.tails.searchsorted(np.arange(self.size + 1)).astype(np.int32)

    def _neighbour_pairs(self) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        grid = self.prices.grid
        columns, rows = np.array(self.cells, dtype=np.int64).reshape(-1, 2).T
        nodes = np.arange(len(self.cells))
        lookup = np.full((grid.width + 2, grid.height + 2), -1)
        lookup[columns + 1, rows + 1] = nodes
        q, r = (columns, rows - (columns >> 1)) if grid.flat else (columns - (rows >> 1), rows)
        found = []
        for dq, dr in STEPS:
            a, b = q + dq, r + dr
            found.append(
                lookup[a + 1, b + (a >> 1) + 1] if grid.flat else lookup[a + (b >> 1) + 1, b + 1]
            )
        heads = np.sort(np.column_stack(found), axis=1).ravel()
        return nodes.repeat(6)[heads >= 0], heads[heads >= 0]

    def _ferry_arcs(self) -> dict[tuple[int, int], float]:
        prices, arcs = self.prices, dict[tuple[int, int], float]()
        for cell, ferries in prices.ferries_at.items():
            for ferry in ferries:
                node = self.ferry_node[ferry.number]
                if cell in ferry.ends:
                    arcs[node, self.node[cell]] = 0
                for start in (cell, *prices.land_around(cell)):
                    held = start == cell or prices.within_major(start, cell)
                    cost = (
                        ferry.price
                        if held
                        else sum(c.amount for c in prices.section(start, cell, ferry))
                    )
                    key = self.node[start], node
                    arcs[key] = min(cost, arcs.get(key, cost))
        return arcs

    @cached_property
    def _keys(self) -> NDArray[np.int64]:
        return np.append(self.tails * self.size + self.heads, self.size**2)

    def arcs(self, pairs: Iterable[tuple[int, int]]) -> NDArray[np.intp]:
        """The positions of those of these arcs that exist."""
        wanted = np.array([tail * self.size + head for tail, head in pairs], dtype=np.int64)
        found = self._keys.searchsorted(wanted)
        return found.compress(self._keys[found] == wanted)

    def matrix(self, costs: Costs | None = None) -> "csr_array[np.float64]":
        """An arc that costs infinity is closed."""
        weights = self.costs if costs is None else costs
        return csr_array(
            (weights, self.heads.astype(np.int32), self._starts), shape=(self.size, self.size)
        )

    def sources(self, place: Place) -> list[int]:
        """The nodes held by starting at a place. At a ferry's end, that is both ends."""
        assert place.at
        ferries = self.prices.ferries_at.get(place.at, ())
        return [self.node[place.at], *(self.ferry_node[ferry.number] for ferry in ferries)]

    def search(self, sources: Iterable[int], costs: Costs | None = None) -> tuple[Costs, Nodes]:
        """The cost to every node from the nearest source, and each node's predecessor."""
        found = dijkstra(
            self.matrix(costs), indices=list(sources), min_only=True, return_predecessors=True
        )
        return found[0], found[1]

    def cells_along(self, nodes: list[int]) -> list[Cell]:
        """Each step of the result is to a neighbour, or across a ferry."""
        prices, cells = self.prices, list[Cell]()
        ferries = list(prices.ferries.values())
        for index, node in enumerate(nodes):
            if node < len(self.cells):
                if cells[-1:] != [self.cells[node]]:
                    cells.append(self.cells[node])
                continue
            ferry = ferries[node - len(self.cells)]
            if not cells:
                continue
            start = cells[-1]
            goal = self.cells[nodes[index + 1]] if index + 1 < len(nodes) else None
            docks = [
                c
                for c in (start, *prices.land_around(start))
                if ferry in prices.ferries_at.get(c, ())
            ]
            dock = min(
                docks,
                key=lambda c: (
                    c != start,
                    sum(x.amount for x in prices.section(start, c, ferry)),
                    c != goal,
                ),
            )
            if dock != start:
                cells.append(dock)
            if goal and goal != dock and prices.within_major(dock, goal):
                cells.append(goal)
        return cells


def nodes_to(goal: int, predecessors: Nodes) -> list[int]:
    nodes = [goal]
    while (node := predecessors.item(nodes[-1])) != NO_NODE:
        nodes.append(node)
    return nodes[::-1]


def graph_of(board: Map) -> TrackGraph:
    """Made once for each map value."""
    return board.derived(TrackGraph)
