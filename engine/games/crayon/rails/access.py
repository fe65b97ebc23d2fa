"""The rule that no section may shut a player out of a city."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from engine.board.hexes import Edge, edge_of
from engine.board.model import Place
from engine.books.actions import Refusal
from engine.core.names import listing
from engine.games.crayon.graph import graph_of
from engine.games.crayon.rails.network import Network

_NEARBY_CELLS = 40


def _is_in_open_country(network: Network, section: Edge) -> bool:
    """Then anyone can pass it by the cell beside it."""
    (one, other), prices, track = section, network.prices, network.track
    return any(
        edge_of(one, near) not in track and edge_of(near, other) not in track
        for near in set(prices.land_around(one)).intersection(prices.land_around(other))
        if near not in prices.place_at
    )


def _has_way_round(before: Network, after: Network, player: str, section: Edge) -> bool:
    """Nearly every section can be passed within a few cells, which settles the matter."""
    prices, seen = after.prices, [section[0]]
    for cell in seen:
        for near in prices.land_around(cell):
            if near not in seen and after.track.get(edge_of(cell, near), player) == player:
                if near == section[1]:
                    return True
                if len(seen) < _NEARBY_CELLS and not before.is_closed(near, player):
                    seen.append(near)
    return False


def _regions(limits: Network, network: Network, player: str) -> NDArray[np.int32]:
    """For each cell, a number shared by all that the player has joined or could join to it."""
    prices, graph = network.prices, graph_of(network.prices.board)
    node, (tails, heads) = graph.node, graph.neighbours
    closed = np.zeros(len(graph.cells), dtype=bool)
    closed[[node[cell] for cell in limits.closed_cells(player)]] = True
    is_open = ~closed[tails] & ~closed[heads]
    taken = [
        sorted((node[a], node[b])) for (a, b), owner in network.track.items() if owner != player
    ]
    is_open[(tails * graph.size + heads).searchsorted([a * graph.size + b for a, b in taken])] = (
        False
    )
    crossings = [
        [node[end] for end in f.ends] for f in prices.ferries.values() if limits.has_room(f, player)
    ]
    ferries = np.array(crossings, dtype=np.int64).reshape(-1, 2)
    ferries = ferries[~closed[ferries].any(axis=1)]
    ends = (
        np.concatenate([tails[is_open], ferries[:, 0]]),
        np.concatenate([heads[is_open], ferries[:, 1]]),
    )
    matrix = coo_array((np.ones(len(ends[0])), ends), shape=(len(closed), len(closed)))
    return connected_components(matrix, directed=False)[1]


def _cities_lost(
    before: Network, after: Network, player: str, sections: Sequence[Edge]
) -> list[Place]:
    prices, node = after.prices, graph_of(after.prices.board).node
    # A ferry or city that this very build fills has been taken fairly, so limits are as before.
    now = _regions(before, after, player)
    was = now.copy()
    for one, other in sections:
        was_open = before.track.get((one, other), player) == player
        if was_open and not before.is_closed(one, player) and not before.is_closed(other, player):
            was[was == was[node[one]]] = was[node[other]]
    homes = [node[cell] for cell in (*prices.major_at, *after.cells_of(player))]
    reached, reaches = set(was[homes].tolist()), set(now[homes].tolist())
    majors = [(city, node[city.at]) for city in prices.majors if city.at]
    sizes = np.bincount(now)
    # Where major cities are parted, those outside the largest part count as lost.
    largest = {
        was[at]: now[at] for _, at in sorted(majors, key=lambda m: (sizes[now[m[1]]], now[m[1]]))
    }
    lost = [city for city, at in majors if now[at] != largest[was[at]]]
    for city in prices.cities:
        if (
            city.at
            and city.kind != "major"
            and was[node[city.at]] in reached
            and now[node[city.at]] not in reaches
            and not after.is_closed(city.at, player)
        ):
            lost.append(city)
    return lost


def shutting_out(
    before: Network, after: Network, builder: str, sections: Sequence[Edge]
) -> list[Refusal]:
    tight = [section for section in sections if not _is_in_open_country(after, section)]
    for player in before.state.seats:
        if player == builder or all(_has_way_round(before, after, player, s) for s in tight):
            continue
        if lost := _cities_lost(before, after, player, sections):
            return [
                Refusal(
                    "shut-out",
                    f"This would shut {player} out of {listing([c.name for c in lost], 3)}.",
                )
            ]
    return []
