"""The real ferries, and as many more as it takes for every player to reach every city."""

import math
from collections import Counter
from itertools import pairwise

import shapely

from engine.board.geometry import Geometry
from engine.board.grid import Grid
from engine.board.hexes import Cell, Point
from engine.board.model import Link, Map, rounded
from engine.games.crayon.board_rules import FERRY_COST
from engine.games.crayon.generating.access import ENOUGH_WAYS, Access, Bottleneck
from engine.games.crayon.generating.ports import Ports, ends_of
from engine.generate.coast import Coast
from engine.generate.crossings import Crossings, Lane
from engine.generate.ground import islands
from engine.generate.towns import Candidate, PlaceNamer

_DEAREST = 16
"""With a river to cross as well, it still fits in one turn's building."""
_FERRIES_APART, _LONGEST_RELIEF = 3, 20
_LONGEST_REAL, _MOST_REAL = 38, 14
"""In cells, and on a usual board."""
_LARGE_ISLAND, _LONGEST_ISTHMUS, _MOST_WIDENINGS = 40, 7, 20


def _is_worth_it(grid: Grid, start: Cell, goal: Cell, island: set[Cell], lanes: list[Lane]) -> bool:
    """Not if another ferry does the same, or the way by land is not much longer."""
    for lane in lanes:
        for one, other in ((lane[0], lane[-1]), (lane[-1], lane[0])):
            if max(grid.distance(one, start), grid.distance(other, goal)) <= _FERRIES_APART:
                return False
    reached = edge = {start}
    for _ in range(2 * grid.distance(start, goal) + 3 if goal in island else 0):
        edge = {near for cell in edge for near in grid.neighbours(cell) if near in island} - reached
        reached = reached | edge
    return goal not in reached


def _real_lanes(crossings: Crossings, ports: Ports, settled: list[set[Cell]]) -> list[Lane]:
    """The busiest first. Past the board's share, only those that reach a new island."""
    ground, grid, lanes = ports.coast.ground, crossings.grid, list[Lane]()
    number = {cell: n for n, island in enumerate(settled) for cell in island}
    served = Counter[int]()
    for ferry, parts in sorted(ground.features("ferries").items(), key=lambda pair: pair[0].rank):
        spots = ends_of(parts)
        length = math.dist(*spots) / grid.size_mm
        if length > _LONGEST_REAL * ground.map_area.size**0.5:
            continue
        starts, goals = (ports.berths(*port) for port in zip(ferry.also, spots, strict=True))
        for cell in starts.keys() & goals.keys():  # it goes to the port that it suits better
            del (goals if starts[cell] < goals[cell] else starts)[cell]
        if not (starts and goals):
            continue
        start, goal = (min(berths, key=berths.__getitem__) for berths in (starts, goals))
        ends = number[start], number[goal]
        is_new = ends[0] != ends[1] and not all(served[end] for end in ends)
        is_full = len(lanes) >= _MOST_REAL * ground.map_area.size or any(
            served[end] >= 2 + len(settled[end]) // 12 for end in ends
        )
        if (is_new or not is_full) and _is_worth_it(grid, start, goal, settled[ends[0]], lanes):
            berths = starts | goals
            lane = crossings.cheapest(starts, goals, 1.4 * length + 4, berths.__getitem__)
            if len(lane) > 2:
                lanes.append(lane)
                served.update({number[lane[0]], number[lane[-1]]})
                ports.open(lane[0], ferry.also[0])
                ports.open(lane[-1], ferry.also[1])
    return lanes


def _is_isthmus(coast: Coast, lane: Lane) -> bool:
    """Land too narrow for the grid is put back, and wants no ferry."""
    is_short = coast.ground.may_reshape and len(lane) <= _LONGEST_ISTHMUS
    if not is_short or coast.is_parted((lane[0], lane[-1])):
        return False
    for cell in lane[1:-1]:
        coast.raise_land(cell, coast.mass[lane[0]])
    return True


def _joining(
    crossings: Crossings, coast: Coast, settled: list[set[Cell]], lanes: list[Lane]
) -> tuple[list[Lane], set[Cell]]:
    """With a ferry to each island that has none. A ferry takes two players, so a large has two."""
    groups = [set(island) for island in settled]
    for lane in lanes:
        first, *others = (group for group in groups if lane[0] in group or lane[-1] in group)
        groups = [group for group in groups if group not in others]
        first.update(*others)
    more, joined = crossings.joining(groups, math.inf)
    more = [lane for lane in more if not _is_isthmus(coast, lane)]
    crossings.grid = coast.ground.grid
    lanes = [lane for lane in lanes if lane[0] in joined] + more
    large = [island for island in settled if len(island) > _LARGE_ISLAND and island <= joined]
    for island in large[1:]:
        own = [lane for lane in lanes if (lane[0] in island) != (lane[-1] in island)]
        if len(own) == 1:
            ends = own[0][0], own[0][-1]
            used = {cell for end in ends for cell in crossings.grid.within(_FERRIES_APART, end)}
            free = crossings.shore(set[Cell]().union(*large)) - used
            lane = crossings.cheapest(free & island, free - island, len(own[0]) + 8)
            lanes += filter(None, [lane])
    return lanes, joined


def _widen(coast: Coast, narrows: Bottleneck, lanes: list[Lane]) -> bool:
    """An isthmus gains a little land, since no ferry would run along it."""
    ground, sailed = coast.ground, {cell for lane in lanes for cell in lane}
    neck = set(filter(ground.grid.is_land, ground.beside(narrows.before) - narrows.before))
    before = narrows.before & ground.beside(neck)
    beside = (ground.beside(before) & ground.beside(neck)) - sailed
    is_widened = False
    for cell in sorted(beside) if ground.may_reshape else ():
        grid = ground.grid
        mass = coast.mass.get(min(neck.intersection(grid.neighbours(cell))), -1)
        if grid.holds(cell) and not grid.is_land(cell) and coast.may_fill(cell, mass):
            coast.raise_land(cell, mass)
            is_widened = True
    return is_widened


def _new_lane(crossings: Crossings, lanes: list[Lane], starts: set[Cell], goals: set[Cell]) -> Lane:
    """It may share a port with another, but not both, and no port stands beside another."""
    ends = {lane[end] for lane in lanes for end in (0, -1)}
    near = {cell for end in ends for cell in crossings.grid.neighbours(end)} - ends
    starts, goals, closed = starts - near, goals - near, set(crossings.closed)
    lane = crossings.cheapest(starts, goals, _LONGEST_RELIEF)
    while lane and any({lane[0], lane[-1]} == {other[0], other[-1]} for other in lanes):
        crossings.closed = set(closed)
        if len(starts) > len(goals):
            starts.discard(lane[0])
        else:
            goals.discard(lane[-1])
        lane = crossings.cheapest(starts, goals, _LONGEST_RELIEF)
    return lane


def _extra_lanes(
    crossings: Crossings, coast: Coast, lanes: list[Lane], majors: list[Cell]
) -> list[Lane]:
    """With more, round any isthmus or lone ferry that lets too few through to a major city."""
    lanes, access = list(lanes), Access(crossings.grid, majors)
    for major in majors[1:]:
        widenings = 0
        while (narrows := access.between(majors[0], major, lanes)).ways < ENOUGH_WAYS:
            if widenings < _MOST_WIDENINGS and _widen(coast, narrows, lanes):
                widenings += 1
                crossings.grid = coast.ground.grid
                access = Access(crossings.grid, majors)
                continue
            sides = crossings.shore(narrows.before), crossings.shore(narrows.beyond)
            if not (lane := _new_lane(crossings, lanes, *sides)):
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


def with_ferries(
    board: Map, coast: Coast, towns: list[Candidate], namer: PlaceNamer
) -> tuple[Map, set[Cell]]:
    """Also the land that is now joined. A city that no ferry can reach is taken away."""
    ground, cells = coast.ground, {place.at: place for place in board.places if place.at}
    settled = [island for island in islands(ground.grid) if island & cells.keys()]
    settled.sort(key=lambda island: -len(island & cells.keys()))
    before = set(ground.land)
    ports = Ports(board, coast, set[Cell]().union(*settled), towns, namer)
    crossings = Crossings(ground.grid, ports.landing_cost)
    lanes, joined = _joining(crossings, coast, settled, _real_lanes(crossings, ports, settled))
    majors = [cell for cell, place in cells.items() if place.kind == "major" and cell in joined]
    lanes = _extra_lanes(crossings, coast, lanes, majors)
    board, joined = board.with_grid(ground.grid), joined | (set(ground.land) - before)
    board = board.without(place.id for cell, place in cells.items() if cell not in joined)
    for lane, route in zip(lanes, _straightened(lanes, board), strict=True):
        start, goal = ports.open(lane[0]), ports.open(lane[-1])
        length = sum(math.dist(*leg) for leg in pairwise(route)) / ground.hexes.size_mm
        price = {FERRY_COST.key: min(_DEAREST, round(2 + 1.1 * length))}
        ferry = Link("ferry", (start.name, goal.name), tuple(route[1:-1]), fields=price)
        board = board.with_items(start, goal, ferry)
    return board, joined
