"""Sea lines, steered over a lattice on the water from which each takes its own room."""

import math
from collections import Counter
from itertools import compress, pairwise

import numpy as np
import shapely
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra
from scipy.spatial import KDTree

from engine.board.hexes import Point
from engine.board.model import Link, Map, Place, rounded
from engine.editing import link_edits
from engine.games.travel.checks.ground import PORT_MM, Shores, strays
from engine.games.travel.generating.land_lines import CLEARANCE_MM
from engine.games.travel.generating.network import Network

_PITCH_MM, _ROADSTEAD_MM, _APART_MM = 5.0, 14.0, 2.5
_LONGEST_MM = 260
"""An island that is further off is left to the planes."""
_COASTING_MM = 45, 150
_MOST_AT_A_PORT = 3
_INSHORE_COST = 1.6
"""So that ships stand out to sea, where their dots can be seen."""


class _Waters:
    """Nodes are the lattice, then each port as a start, then each port as an end."""

    def __init__(self, board: Map, shores: Shores) -> None:
        self._shores = shores
        spots = np.array([board.position(place) for place in board.places])
        self._places = shapely.STRtree(np.asarray(shapely.points(spots)))
        self._drawn = [shapely.LineString(board.route(link)) for link in board.links]
        across, down = (np.arange(4, side - 3, _PITCH_MM) for side in board.size)
        sea = np.stack(np.meshgrid(across, down), axis=-1).reshape(-1, 2)
        sea = sea[~shores.is_wrong(sea, True, 0)]
        sea = sea[KDTree(spots).query(sea)[0] > CLEARANCE_MM + 1]
        # The edge of the water lies within a port's reach if one of these is wet.
        ring = (PORT_MM - 1) * np.array([(math.cos(n / 2), math.sin(n / 2)) for n in range(13)])
        is_dry = shores.is_wrong((spots[:, None] + ring).reshape(-1, 2), True, 0)
        is_port = np.asarray(~is_dry.reshape(-1, len(ring)).all(axis=1))
        self.ports = list(compress(board.places, is_port))
        quays = spots[is_port]
        self._spots, self._first = np.vstack([sea, quays, quays]), len(sea)
        open_sea = KDTree(sea).query_pairs(1.5 * _PITCH_MM, output_type="ndarray")
        middles = sea[open_sea].mean(axis=1)
        open_sea = open_sea[~shores.is_wrong(middles, True, 0)]
        near = KDTree(sea).query_ball_point(quays, _ROADSTEAD_MM, return_sorted=True)
        ways_out = [(self._first + port, n) for port, nodes in enumerate(near) for n in nodes]
        ways_out = [pair for pair in ways_out if self._is_wet(self._spots[list(pair)].tolist(), 1)]
        self._pairs = np.vstack([open_sea, np.array(ways_out, dtype=int).reshape(-1, 2)])
        legs = np.asarray(shapely.linestrings(self._spots[self._pairs]))
        self._legs, self._is_open = shapely.STRtree(legs), np.ones(len(legs), dtype=bool)
        is_inshore = np.bincount(open_sea.ravel(), minlength=len(self._spots)) < 8
        self._costs = shapely.length(legs) * np.where(
            is_inshore[self._pairs[:, 1]], _INSHORE_COST, 1
        )
        for line in self._drawn:
            self._close(line)
        self._graph = self._linked()

    def _is_wet(self, leg: list[Point], ends: int) -> bool:
        """`ends` says how many of its ends are ports, counting from its start."""
        probes = np.linspace(leg[0], leg[1], math.ceil(math.dist(*leg)) + 1)
        for port in leg[:ends]:
            probes = probes[np.hypot(*(probes - port).T) > PORT_MM - 0.5]
        return not self._shores.is_wrong(probes, True, 0).any()

    def _close(self, line: shapely.LineString) -> None:
        self._is_open[self._legs.query(_trimmed(line), "dwithin", distance=_APART_MM)] = False

    def _linked(self) -> csr_array:
        (one, other), costs = self._pairs[self._is_open].T, self._costs[self._is_open]
        back = np.where(one >= self._first, one + len(self.ports), one)
        ends = np.concatenate([one, other]), np.concatenate([other, back])
        return csr_array((np.tile(costs, 2), ends), shape=(len(self._spots),) * 2)

    def voyages(self) -> list[tuple[float, int, int]]:
        """Each two ports within reach of each other, the nearest first."""
        found = []
        for port in range(len(self.ports)):
            far = dijkstra(self._graph, indices=[self._first + port], limit=_LONGEST_MM)[0]
            ends = enumerate(far[self._first + len(self.ports) :].tolist())
            found += [(round(mm, 3), port, end) for end, mm in ends if end > port and mm < math.inf]
        return sorted(found)

    def _is_clear(self, route: list[Point], ends: int, gap: float) -> bool:
        line = shapely.LineString(route)
        near = self._places.query(line, "dwithin", distance=CLEARANCE_MM - 1.5)
        inner = _trimmed(line) if ends else line
        return len(near) <= ends and not shapely.dwithin(self._drawn, inner, gap).any()

    def _straightened(self, way: list[Point]) -> list[Point]:
        kept = way[:1]
        for here, after in pairwise(way[1:]):
            leg = [after, kept[-1]] if after == way[-1] else [kept[-1], after]
            ports = [kept[-1] == way[0], after == way[-1]].count(True)
            stays_near = shapely.LineString(leg).distance(shapely.Point(here)) < _PITCH_MM
            if not (stays_near and self._is_wet(leg, ports) and self._is_clear(leg, ports, 2)):
                kept.append(here)
        return [*kept, way[-1]]

    def sail(self, start: int, end: int, longest: float) -> list[Point]:
        """Takes the room for a line between two ports. Empty if there is none left."""
        node = self._first + len(self.ports) + end
        _, before = dijkstra(
            self._graph, indices=[self._first + start], limit=longest, return_predecessors=True
        )
        way: list[Point] = []
        while node >= 0:
            way.insert(0, rounded(tuple(self._spots[node].tolist())))
            node = int(before[0, node])
        if len(way) < 2:
            return []
        route = self._straightened(way)
        line = shapely.LineString(route)
        crosses = shapely.crosses(self._drawn, line).any() or not line.is_simple
        if crosses or not self._is_clear(route, 2, 1) or strays(self._shores, [route], [True]):
            return []
        self._drawn.append(line)
        self._close(line)
        self._graph = self._linked()
        return route


def _trimmed(line: shapely.LineString) -> shapely.LineString:
    """Without its ends, where lines have to meet."""
    points, cut = list(line.coords), min(5.0, line.length / 3)
    first, last = line.interpolate(cut), line.interpolate(-cut)
    return shapely.LineString([*first.coords, *points[1:-1], *last.coords])


def _is_coasting(ends: tuple[Place, Place], length: float, calls: Counter[str]) -> bool:
    """Whether it gives a destination on the coast some use for the ship on the dice."""
    is_served = any(calls[place.name] > 1 for place in ends) or all(calls[p.name] for p in ends)
    is_wanted = all(place.kind != "stop" for place in ends) and not is_served
    return is_wanted and _COASTING_MM[0] < length < _COASTING_MM[1]


def with_sea_lines(board: Map, shores: Shores) -> Map:
    """First those that join islands or cut a long way short, then some along the coasts."""
    waters, network, calls, links = _Waters(board, shores), Network(board), Counter[str](), []
    voyages = waters.voyages()
    for is_coasting in (False, True):
        for length, start, end in voyages:
            ends = waters.ports[start], waters.ports[end]
            one, other = (place.name for place in ends)
            if other in network.lines[one] or max(calls[one], calls[other]) >= _MOST_AT_A_PORT:
                continue
            if is_coasting:
                is_wanted = _is_coasting(ends, length, calls)
            else:
                is_wanted = other not in network.within(one, 2.2 * length + 40)
            if is_wanted and (route := waters.sail(start, end, 1.25 * length + 10)):
                network.join(one, other, link_edits.length(route))
                calls.update((one, other))
                links.append(Link("sea", (one, other), tuple(route[1:-1])))
    return board.with_items(*links)
