"""Links that go nowhere, pass over land, or cross."""

import math
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np
import shapely

from engine.board.geometry import Geometry, Shapes
from engine.board.grid import SEA, Grid
from engine.board.hexes import Cell, Point
from engine.board.model import Link, Map, rounded
from engine.board.problems import Fix, Problem
from engine.board.searching import way_to
from engine.core.names import counted, fold, sentence
from engine.editing import edits, link_edits
from engine.editing.references import describe
from engine.plugin.game import Game

MAX_CROSSINGS = 500
MAX_SEARCHED_CELLS = 3000
MAX_DETOURS = 30
JUNCTION_ROOM_MM = 5.0


def pointless(board: Map, game: Game, geometry: Geometry) -> Iterator[Problem]:
    for link in board.links:
        place = board.place(link.ends[0])
        if place and fold(link.ends[0]) == fold(link.ends[1]):
            yield Problem(
                "link-to-itself",
                "error",
                f"{sentence(describe(link))} ends where it starts. Name two different places.",
                (place.at,) if place.at else (),
                board.position(place),
                link.id,
                Fix("Remove the link", partial(edits.delete, items=[link])),
            )


def _sea_lane(grid: Grid, start: Cell, end: Cell, harbours: set[Cell]) -> list[Cell]:
    """A shortest way by sea, if there is one that is not far longer than the straight line."""
    longest = 2 * grid.distance(start, end) + 4
    came_from, frontier = {start: start}, deque([(start, 0)])
    while frontier and end not in came_from and len(came_from) < MAX_SEARCHED_CELLS:
        cell, steps = frontier.popleft()
        for near in grid.neighbours(cell):
            is_open = near in harbours or grid.terrain(near) == SEA
            if near not in came_from and is_open and steps + grid.distance(near, end) < longest:
                came_from[near] = cell
                frontier.append((near, steps + 1))
    return way_to(end, came_from)


def _detour(
    grid: Grid, geometry: Geometry, link: Link, route: list[Point], harbours: set[Cell]
) -> Fix | None:
    lane = _sea_lane(grid, grid.cell_at(route[0]), grid.cell_at(route[-1]), harbours)
    if not lane:
        return None
    points = [route[0], *(rounded(grid.centre(cell)) for cell in lane[1:-1]), route[-1]]
    kept = points[:1]
    for index in range(1, len(points) - 1):
        if geometry.land_crossed([kept[-1], points[index + 1]], but=harbours):
            kept.append(points[index])
    steered = replace(link, via=tuple(kept[1:]))
    return Fix("Steer it round the land", lambda board: board.with_items(steered))


def over_land(board: Map, game: Game, geometry: Geometry) -> Iterator[Problem]:
    found = 0
    for link in board.links:
        route = board.route(link)
        if not board.grid or not route or not game.link_kind(link.kind).over_water:
            continue
        ends = [place for place in map(board.place, link.ends) if place]
        harbours = {cell for place in ends for cell in game.footprint(board, place)}
        if cells := geometry.land_crossed(route, but=harbours):
            found += 1
            yield Problem(
                "ferry-over-land",
                "warning",
                f"{sentence(describe(link))} passes over {counted(len(cells), 'cell')} of land. "
                "Bend it round, or move an end to the shore.",
                cells,
                board.grid.centre(cells[0]),
                link.id,
                _detour(board.grid, geometry, link, route, harbours)
                if found <= MAX_DETOURS
                else None,
            )


def _meeting_pairs(lines: Shapes) -> Iterator[list[list[int]]]:
    """Those that meet other than end to end, some at a time: a bad map may have millions."""
    tree = shapely.STRtree(lines)
    for start in range(0, len(lines), 32):
        pairs = tree.query(lines[start : start + 32], predicate="intersects").T + np.array(
            [start, 0]
        )
        pairs = pairs[pairs[:, 0] < pairs[:, 1]]
        at_ends = shapely.relate_pattern(lines[pairs[:, 0]], lines[pairs[:, 1]], "FF*F*****")
        yield sorted(pairs[~at_ends].tolist())


def _junction(board: Map, game: Game, one: Link, other: Link, spot: Point) -> Fix | None:
    end_kind = game.link_kind(one.kind).end_kind
    ends = [board.route(link)[index] for link in (one, other) for index in (0, -1)]
    if board.grid or not end_kind or min(math.dist(spot, end) for end in ends) < JUNCTION_ROOM_MM:
        return None
    kind = game.place_kind(end_kind)

    def join(board: Map) -> Map:
        places = link_edits.new_places(board, kind, [spot])
        return link_edits.calling_at(link_edits.calling_at(board, one, places), other, places)

    return Fix(f"Join them at a {kind.label.lower()}", join)


def crossing(board: Map, game: Game, geometry: Geometry) -> Iterator[Problem]:
    routes = [(link, route) for link in board.links if len(set(route := board.route(link))) > 1]
    lines = np.array([geometry.line(route) for _, route in routes], dtype=object)
    found = 0
    for pairs in _meeting_pairs(lines):
        for index, other_index in pairs:
            one, route = routes[index]
            other, other_route = routes[other_index]
            shared_ends = {route[0], route[-1]} & {other_route[0], other_route[-1]}
            meeting = lines[index].intersection(lines[other_index])
            meeting -= shapely.MultiPoint(geometry.coordinates(list(shared_ends)).tolist())
            if meeting.is_empty:
                continue
            spot = geometry.spot(meeting)
            verb = "run over each other" if meeting.length else "cross"
            yield Problem(
                "links-cross",
                "warning",
                f"{sentence(describe(one))} and {describe(other)} {verb}. Bend one of them aside.",
                (board.grid.cell_at(spot),) if board.grid else (),
                spot,
                other.id,
                _junction(board, game, one, other, spot) if meeting.geom_type == "Point" else None,
            )
            if (found := found + 1) >= MAX_CROSSINGS:
                return
