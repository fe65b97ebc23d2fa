"""The cheapest line and the cheapest network on an empty board."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.board.hexes import Cell
from engine.board.model import Map, Place
from engine.core.names import listing, shorten
from engine.core.progress import Progress
from engine.games.crayon import steiner
from engine.games.crayon.graph import Costs, TrackGraph, graph_of, nodes_to
from engine.games.crayon.prices import Ferry

MOST_EXACT = 8
_LARGEST_TABLE = 20_000_000
"""Entries of the exact method's table, at 12 bytes each."""


class OutOfReach(Exception):
    """No track can join the places. The message says which."""


@dataclass(frozen=True)
class Line:
    cost: int
    cells: list[Cell]
    """Each step is to a neighbour, or across a ferry."""


@dataclass(frozen=True)
class Network:
    cost: int
    sections: list[tuple[Cell, Cell]]
    """In an order in which they can be built. None is across a ferry or inside a major city."""
    ferries: list[Ferry]
    exact: bool


def _start(graph: TrackGraph, places: Sequence[Place]) -> tuple[list[int], Costs]:
    """The places' nodes, and the arcs' costs to one who holds the first place and its ferries."""
    nodes = []
    for place in places:
        if place.at is None or place.at not in graph.node:
            raise OutOfReach(f"{shorten(place.name)} is not on land, so no track can reach it.")
        nodes.append(graph.node[place.at])
    costs = graph.costs.copy()
    costs[graph.arcs((nodes[0], held) for held in graph.sources(places[0])[1:])] = 0
    reach = graph.search(nodes[:1], costs)[0]
    if lost := [shorten(p.name) for p, n in zip(places, nodes, strict=True) if np.isinf(reach[n])]:
        raise OutOfReach(f"No track or ferry joins {shorten(places[0].name)} to {listing(lost)}.")
    return nodes, costs


def cheapest_line(board: Map, start: Place, end: Place) -> Line:
    graph = graph_of(board)
    (root, goal), costs = _start(graph, [start, end])
    reach, before = graph.search([root], costs)
    return Line(int(reach[goal]), graph.cells_along(nodes_to(goal, before)))


def cheapest_network(
    board: Map,
    places: Sequence[Place],
    progress: Progress | None = None,
    most_exact: int = MOST_EXACT,
) -> Network:
    """Track grows outward from the first place."""
    graph = graph_of(board)
    nodes, costs = _start(graph, places)
    root, *goals = dict.fromkeys(nodes)
    exact = len(goals) < most_exact and graph.size << len(goals) <= _LARGEST_TABLE
    solve = steiner.exact_tree if exact else steiner.close_tree
    tree = solve(graph, costs, root, goals, progress)
    prices, land = graph.prices, len(graph.cells)
    steps = (graph.cells_along([parent, node]) for node, parent in tree.items() if parent < land)
    built: dict[Cell, tuple[Cell, Cell]] = {}
    for step in steps:
        if len(step) == 2 and not prices.within_major(*step):
            # One section into a port serves all the ferries that are bought there.
            built.setdefault(step[1], (step[0], step[1]))
    return Network(
        steiner.cost_of(graph, costs, tree),
        list(built.values()),
        [prices.ferries[number] for number, node in graph.ferry_node.items() if node in tree],
        exact,
    )
