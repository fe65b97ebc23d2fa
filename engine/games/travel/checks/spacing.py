"""Room for pawns, and lines that seem to call where they do not."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

import numpy as np
import shapely

from engine.board.hexes import Point
from engine.board.model import Map, Place, rounded
from engine.board.problems import Fix, Problem
from engine.core.names import fold, sentence
from engine.editing import link_edits
from engine.editing.checks.places import CROWDED_MM
from engine.editing.references import describe
from engine.games.travel.drawing import RADIUS, STOP_RADIUS
from engine.games.travel.map_edits import PAWN

MAX_REPORTS = 200


def _points(board: Map) -> shapely.STRtree:
    spots = np.array([board.position(place) for place in board.places]).reshape(-1, 2)
    return shapely.STRtree(np.asarray(shapely.points(spots)))


def _free_spot(board: Map, tree: shapely.STRtree, index: int, room: float) -> Point | None:
    """The nearest that leaves room all round."""
    radii, turns = np.meshgrid(np.linspace(0.1, 1.5, 15) * room, np.arange(24), indexing="ij")
    steps = (radii * np.exp(1j * turns * math.tau / 24)).ravel()
    spots = np.column_stack([steps.real, steps.imag]) + board.position(board.places[index])
    tried, near = tree.query(shapely.points(spots), "dwithin", distance=room + 0.02)
    is_free = ((spots >= RADIUS) & (spots <= np.array(board.size) - RADIUS)).all(axis=1)
    is_free[tried[near != index]] = False
    return rounded(tuple(spots[is_free][0].tolist())) if is_free.any() else None


def _close_pairs(tree: shapely.STRtree, distance: float) -> Iterator[tuple[int, int]]:
    for start in range(0, len(tree), 100):
        some = tree.geometries[start : start + 100]
        one, other = tree.query(some, "dwithin", distance=distance)
        one = one + start
        # Places that are closer still overlap, which is reported for every game.
        apart = shapely.distance(tree.geometries[one], tree.geometries[other]) > CROWDED_MM
        yield from sorted(np.column_stack([one, other])[apart & (one < other)].tolist())


def _moved(board: Map, place: Place, spot: Point) -> Map:
    return board.with_items(replace(place, xy=spot))


def crowded(board: Map) -> Iterator[Problem]:
    room, tree = PAWN.of(board.table("rules")), _points(board)
    for pair in islice(_close_pairs(tree, room - 0.05), MAX_REPORTS):
        first, second = sorted(pair, key=lambda index: board.places[index].kind == "stop")
        stays, goes = board.places[first], board.places[second]
        gap = math.dist(board.position(stays), board.position(goes))
        spot = _free_spot(board, tree, second, room)
        yield Problem(
            "places-crowded",
            "warning",
            f"{describe(stays)} and {describe(goes)} are {gap:.1f} mm apart, and pawns need "
            f"{room:g} mm. Move one of them.",
            spot=board.position(goes),
            item_id=goes.id,
            fix=Fix(f"Move {describe(goes)} aside", partial(_moved, place=goes, spot=spot))
            if spot
            else None,
        )


def passed_through(board: Map) -> Iterator[Problem]:
    routes = [(link, route) for link in board.links if len(set(route := board.route(link))) > 1]
    tree, found = _points(board), 0
    for link, route in routes:
        line = shapely.LineString(route)
        for index in sorted(tree.query(line, "dwithin", distance=RADIUS).tolist()):
            place = board.places[index]
            if fold(place.name) in map(fold, link.ends):
                continue
            spot = board.position(place)
            overlaps_an_end = min(math.dist(spot, route[i]) for i in (0, -1)) <= RADIUS
            is_clear = place.kind == "stop" and line.distance(shapely.Point(spot)) > STOP_RADIUS
            if overlaps_an_end or is_clear:
                continue
            yield Problem(
                "line-through-place",
                "warning",
                f"{sentence(describe(link))} passes through {describe(place)} without calling "
                "there. Let it call, or bend it aside.",
                spot=spot,
                item_id=link.id,
                fix=Fix(
                    f"Let it call at {describe(place)}",
                    partial(link_edits.calling_at, link=link, places=[place]),
                ),
            )
            if (found := found + 1) >= MAX_REPORTS:
                return
