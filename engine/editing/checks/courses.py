"""Rivers that are broken or run in circles."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from engine.board import chains
from engine.board.geometry import Geometry, edge_lines
from engine.board.grid import Grid
from engine.board.hexes import Edge, Node
from engine.board.model import Course, Map
from engine.board.problems import Fix, Problem
from engine.core.names import fold, sentence
from engine.editing import edits
from engine.editing.references import describe
from engine.plugin.game import Game

BRIDGEABLE_EDGES = 6
"""A gap wider than this has no obvious fix."""
MAX_LOOPS = 20


def _rivers(board: Map, game: Game) -> list[tuple[Course, list[Edge]]]:
    """Each river with all its edges. Courses of one kind and name are one river."""
    grouped: dict[tuple[str, str | int], list[Course]] = defaultdict(list)
    for course in board.edges:
        if game.edge_kind(course.kind).flows:
            grouped[course.kind, fold(course.name) or course.id].append(course)
    return [
        (courses[0], list(dict.fromkeys(edge for course in courses for edge in course.edges)))
        for courses in grouped.values()
    ]


def _nearest_corners(one: set[Node], other: set[Node], grid: Grid) -> tuple[Node, Node]:
    shapes = [shapely.multipoints(np.array(sorted(nodes)) * grid.pitch) for nodes in (one, other)]
    start, end = shapely.get_coordinates(shapely.shortest_line(*shapes)) / grid.pitch
    return (round(start[0]), round(start[1])), (round(end[0]), round(end[1]))


def _bridges(grid: Grid, parts: list[set[Node]]) -> list[Edge]:
    """Edges that close every narrow gap."""
    added: list[Edge] = []
    waiting = parts[: BRIDGEABLE_EDGES * 2]
    while len(waiting) > 1:
        part = waiting.pop()
        start, end = _nearest_corners(part, set().union(*waiting), grid)
        if chain := chains.shortest_chain(grid, [start], end.__eq__, BRIDGEABLE_EDGES):
            added += grid.edges_along(chain)
            waiting = [other | part | set(chain) if end in other else other for other in waiting]
    return added


def gaps(board: Map, game: Game, geometry: Geometry) -> Iterator[Problem]:
    grid = board.grid
    if grid is None:
        return
    lake_edges = [e for c in board.edges if game.edge_kind(c.kind).carries_flow for e in c.edges]
    lakes = chains.pieces(grid, lake_edges)
    for river, edges in _rivers(board, game):
        parts = chains.pieces(grid, edges) if river.name else []
        for lake in lakes if len(parts) > 1 else ():
            if len(joined := [part for part in parts if not part.isdisjoint(lake)]) > 1:
                parts = [set().union(*joined), *(p for p in parts if p.isdisjoint(lake))]
        if len(parts) < 2:
            continue
        start, end = _nearest_corners(parts[0], set().union(*parts[1:]), grid)
        bridges = _bridges(grid, parts)
        yield Problem(
            "river-gap",
            "warning",
            f"T{describe(river)[1:]} is in {len(parts)} pieces. Join them, or name them apart.",
            tuple(dict.fromkeys([*grid.cells_around(start), *grid.cells_around(end)])),
            grid.point(end),
            river.id,
            Fix("Close the gap", partial(edits.add_edges, course=river, edges=bridges))
            if bridges
            else None,
        )


def _rings(grid: Grid, edges: list[Edge]) -> list[BaseGeometry]:
    return list(shapely.get_parts(shapely.polygonize(edge_lines(grid, edges))))


def loops(board: Map, game: Game, geometry: Geometry) -> Iterator[Problem]:
    grid = board.grid
    if grid is None:
        return
    for river, edges in _rivers(board, game):
        for ring in _rings(grid, edges)[:MAX_LOOPS] if len(edges) >= 6 else ():
            spot, name = geometry.spot(ring), describe(river)
            yield Problem(
                "river-loop",
                "warning",
                f"{sentence(name)} runs in a loop. Erase an edge, unless it is meant "
                "to flow round an island.",
                (grid.cell_at(spot),),
                spot,
                river.id,
            )
