"""What it costs to bring each load to each place, from the supplier that is cheapest."""

import math

from engine.board.hexes import Cell
from engine.board.model import Map
from engine.core.names import fold
from engine.games.crayon.graph import Costs, Nodes, graph_of, nodes_to


class Hauls:
    def __init__(self, board: Map) -> None:
        self._board, self._graph = board, graph_of(board)
        self._searched: dict[str, tuple[Costs, Nodes]] = {}

    def _find(self, load: str, city: str) -> tuple[int, Costs, Nodes] | None:
        graph, key, place = self._graph, fold(load), self._board.place(city)
        suppliers = graph.prices.suppliers.get(key)
        if not suppliers or not place or not place.at or place.at not in graph.node:
            return None
        if key not in self._searched:
            self._searched[key] = graph.search(n for s in suppliers for n in graph.sources(s))
        node, (reach, before) = graph.node[place.at], self._searched[key]
        return None if math.isinf(reach[node]) else (node, reach, before)

    def cost(self, load: str, city: str) -> int | None:
        """None if nobody supplies the load, there is no such place, or no track can join them."""
        found = self._find(load, city)
        return int(found[1][found[0]]) if found else None

    def cells(self, load: str, city: str) -> list[Cell]:
        found = self._find(load, city)
        return self._graph.cells_along(nodes_to(found[0], found[2])) if found else []
