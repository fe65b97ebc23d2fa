"""Land lines. They are sides of one triangulation, so no two can cross."""

import math

import numpy as np
import shapely

from engine.board.hexes import Point
from engine.board.model import Link, Map
from engine.editing import link_edits
from engine.games.travel.checks.ground import Shores, strays
from engine.games.travel.generating.network import Network
from engine.plugin.registry import game_named

CLEARANCE_MM = 6.5
"""Between a line and a place at which it does not call."""
_DETOUR = 2.3
"""A line is drawn if the way round is more than this many times as long."""
_STEP_MM, _LONGEST_BRIDGE_MM = 30, 4


def _is_dry(shores: Shores, start: Point, end: Point) -> bool:
    probes = np.linspace(start, end, math.ceil(math.dist(start, end)))
    is_bridged = shores.is_wrong(probes, False, 0.5).sum() <= _LONGEST_BRIDGE_MM
    return bool(is_bridged) and not strays(shores, [[start, end]], [False])


def _with_stops(board: Map, shores: Shores) -> Map:
    """Empty country has no towns to stop at, and would be crossed in one step."""
    stop = next(kind for kind in game_named(board.game).places if kind.name == "stop")
    lines = shapely.STRtree([shapely.LineString(board.route(link)) for link in board.links])
    taken = [board.position(place) for place in board.places]
    for link in board.links:
        route = board.route(link)
        spots = [
            spot
            for spot in link_edits.spread(route, max(0, round(math.dist(*route) / _STEP_MM) - 1))
            if len(lines.query(shapely.Point(spot), "dwithin", distance=CLEARANCE_MM)) == 1
            and np.hypot(*(np.array(taken) - spot).T).min() > 10
            and not shores.is_wrong(np.array([spot]), False, 0)[0]
        ]
        if spots:
            taken += spots
            board = link_edits.calling_at(board, link, link_edits.new_places(board, stop, spots))
    return board


def with_land_lines(board: Map, shores: Shores) -> Map:
    names = {board.position(place): place.name for place in board.places}
    places = shapely.STRtree(np.asarray(shapely.points(list(names))))
    sides = shapely.delaunay_triangles(shapely.MultiPoint(list(names)), only_edges=True)
    network, links = Network(board), []
    for side in sorted(shapely.get_parts(sides), key=lambda side: (side.length, side.bounds)):
        start, end = side.coords
        if (
            len(places.query(side, "dwithin", distance=CLEARANCE_MM)) == 2
            and names[end] not in network.within(names[start], _DETOUR * side.length)
            and _is_dry(shores, start, end)
        ):
            network.join(names[start], names[end], side.length)
            links.append(Link("land", (names[start], names[end])))
    return _with_stops(board.with_items(*links), shores)
