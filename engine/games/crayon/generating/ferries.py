"""Ferries to every island that has a city, and more than one to a large island."""

import math
from itertools import pairwise

import shapely

from engine.board.geometry import Geometry
from engine.board.hexes import Cell, Point
from engine.board.model import Link, Map, Place, rounded
from engine.games.crayon.board_rules import FERRY_COST
from engine.games.crayon.generating.access import ENOUGH_WAYS, Access
from engine.generate.crossings import Crossings, Lane
from engine.generate.ground import Ground, islands
from engine.generate.towns import Candidate, PlaceNamer

_DEAREST = 16
"""With a river to cross as well, it still fits in one turn's building."""
_FERRIES_APART, _LONGEST_RELIEF = 4, 20


def _landing_costs(board: Map, ground: Ground, towns: list[Candidate]) -> dict[Cell, float | None]:
    """A city is the best end for a ferry, then a real town. No port may crowd a city."""
    grid = ground.grid
    costs: dict[Cell, float | None] = {town.cell: 1.0 for town in towns}
    for place in board.places:
        assert place.at
        costs |= dict.fromkeys(grid.within(2 if place.kind == "major" else 1, place.at), 4.0)
    for place in board.places:
        for cell in ground.map_area.game.footprint(board, place):
            costs[cell] = None if place.kind == "major" else 0.0
    return costs


def _lanes(
    crossings: Crossings, settled: list[set[Cell]], majors: set[Cell]
) -> tuple[list[Lane], set[Cell]]:
    """A ferry takes two players, so an island that all must reach gets three if it can."""
    lanes, joined = crossings.joining(settled, math.inf)
    shores = crossings.shore(joined)
    for first in list(lanes):
        island = next(island for island in settled if first[-1] in island)
        for _ in range(2 if island & majors else len(island) > 40):
            ends = (lane[end] for lane in lanes for end in (0, -1))
            used = {cell for end in ends for cell in crossings.grid.within(_FERRIES_APART, end)}
            free, large = shores - used, (i for i in settled if len(i) > 40 and i is not island)
            goals = free & set[Cell]().union(*large)
            lanes += filter(None, [crossings.cheapest(free & island, goals, len(first) + 8)])
    return lanes, joined


def _extra_lanes(crossings: Crossings, lanes: list[Lane], majors: list[Cell]) -> list[Lane]:
    """With more, round any isthmus or lone ferry that lets too few through to a major city."""
    grid, lanes = crossings.grid, list(lanes)
    access = Access(grid, majors)
    for major in majors[1:]:
        while (narrows := access.between(majors[0], major, lanes)).ways < ENOUGH_WAYS:
            used = {cell for lane in lanes for end in (0, -1) for cell in grid.within(1, lane[end])}
            starts, goals = (crossings.shore(side - used) for side in narrows[1:])
            if not (lane := crossings.cheapest(starts, goals, _LONGEST_RELIEF)):
                break
            lanes.append(lane)
    return lanes


def _straightened(lanes: list[Lane], board: Map) -> list[list[Point]]:
    """Each lane with only the bends that keep it off the land and clear of the others."""
    assert board.grid
    geometry, centre = Geometry(board), board.grid.centre
    routes = [[centre(cell) for cell in lane] for lane in lanes]
    for index, lane in enumerate(lanes):
        points = routes[index]
        others = shapely.MultiLineString(routes[:index] + routes[index + 1 :])
        others_at_sea = others - shapely.MultiPoint([points[0], points[-1]]).buffer(1)
        kept, at = points[:1], 0
        while at < len(points) - 1:
            at = next(
                to
                for to in range(min(len(points) - 1, at + 40), at, -1)
                if to == at + 1
                or not (
                    geometry.land_crossed([kept[-1], points[to]], but=(lane[0], lane[-1]))
                    or others_at_sea.intersects(shapely.LineString([kept[-1], points[to]]))
                )
            )
            kept.append(points[at] if at == len(points) - 1 else rounded(points[at]))
        routes[index] = kept
    return routes


def _port(
    cell: Cell, board: Map, ground: Ground, towns: list[Candidate], namer: PlaceNamer
) -> Place:
    here = ground.grid.centre(cell)
    near = (town for town in towns if ground.grid.distance(town.cell, cell) <= 2)
    for town in sorted(near, key=lambda town: ground.grid.distance(town.cell, cell)):
        if not namer.has(town.town.name):
            return Place(namer.town(town.town), "port", cell)
    cities = (place for place in board.places if place.kind != "port")
    city = min(cities, key=lambda place: math.dist(board.position(place), here))
    return Place(namer.name(f"{city.name} Quay"), "port", cell)


def with_ferries(
    board: Map, ground: Ground, towns: list[Candidate], namer: PlaceNamer
) -> tuple[Map, set[Cell]]:
    """Also the land that is now joined. A city that no ferry can reach is taken away."""
    cells = {place.at: place for place in board.places if place.at}
    settled = [island for island in islands(ground.grid) if island & cells.keys()]
    settled.sort(key=lambda island: -len(island & cells.keys()))
    costs = _landing_costs(board, ground, towns)
    majors = {cell for cell, place in cells.items() if place.kind == "major"}
    crossings = Crossings(ground.grid, lambda cell: costs.get(cell, 2.5))
    lanes, joined = _lanes(crossings, settled, majors)
    lanes = _extra_lanes(crossings, lanes, [cell for cell in cells if cell in majors & joined])
    board = board.without(place.id for cell, place in cells.items() if cell not in joined)
    for lane, route in zip(lanes, _straightened(lanes, board), strict=True):
        for end in (lane[0], lane[-1]):
            if end not in cells:
                cells[end] = _port(end, board, ground, towns, namer)
        start, goal = cells[lane[0]], cells[lane[-1]]
        length = sum(math.dist(*leg) for leg in pairwise(route)) / ground.hexes.size_mm
        price = {FERRY_COST.key: min(_DEAREST, round(2 + 1.1 * length))}
        ferry = Link("ferry", (start.name, goal.name), tuple(route[1:-1]), fields=price)
        board = board.with_items(start, goal, ferry)
    return board, joined
