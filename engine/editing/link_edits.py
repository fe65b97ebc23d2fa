"""Places along a link, on a board with no grid."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, count, pairwise

from engine.board.hexes import Point
from engine.board.model import Link, Map, Place, new_id, rounded
from engine.core.names import fold
from engine.plugin.game import PlaceKind

_SAME_SPOT_MM = 2.0


def _marks(route: Sequence[Point]) -> list[float]:
    """How far along the route each of its points is."""
    return list(accumulate((math.dist(*leg) for leg in pairwise(route)), initial=0.0))


def length(route: Sequence[Point]) -> float:
    return _marks(route)[-1]


def point_along(route: Sequence[Point], distance: float) -> Point:
    for (start, end), (before, after) in zip(pairwise(route), pairwise(_marks(route)), strict=True):
        if before < distance <= after:
            share = (distance - before) / (after - before)
            return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
    return route[-1 if distance > 0 else 0]


def distance_along(route: Sequence[Point], point: Point) -> float:
    """Of the route's nearest point to `point`."""
    import shapely

    return float(shapely.LineString(route).project(shapely.Point(point)))


def spread(route: Sequence[Point], number: int) -> list[Point]:
    step = length(route) / (number + 1)
    return [rounded(point_along(route, step * (index + 1))) for index in range(number)]


def new_places(board: Map, kind: PlaceKind, points: Sequence[Point]) -> list[Place]:
    """Named by their kind and a number."""
    free = (name for n in count(1) if not board.place(name := f"{kind.label} {n}"))
    return [Place(next(free), kind.name, xy=rounded(point)) for point in points]


def calling_at(board: Map, link: Link, places: Sequence[Place]) -> Map:
    """With the link cut in pieces at these places, given in order. Its bends stay."""
    route = board.route(link)
    marks = _marks(route)
    cuts = [0.0, *(distance_along(route, board.position(place)) for place in places), marks[-1]]
    names = [link.ends[0], *(place.name for place in places), link.ends[1]]
    joined = {frozenset(map(fold, other.ends)) for other in board.links if other.kind == link.kind}
    pieces: list[Link] = []
    for ends, (start, end) in zip(pairwise(names), pairwise(cuts), strict=True):
        bends = zip(link.via, marks[1:], strict=False)
        via = tuple(p for p, mark in bends if start + _SAME_SPOT_MM < mark < end - _SAME_SPOT_MM)
        if frozenset(map(fold, ends)) not in joined:
            pieces.append(replace(link, ends=ends, via=via, id=new_id() if pieces else link.id))
    return board.with_items(*places, *pieces) if pieces else board.without([link.id])


def _onward(board: Map, link: Link, name: str, kind: str) -> Link | None:
    """The link that goes on from the place `name`, if that is a mere point along one line."""
    place = board.place(name)
    if not place or place.kind != kind or any(place.fields.values()):
        return None
    others = [o for o in board.links if o.id != link.id and fold(name) in map(fold, o.ends)]
    return others[0] if len(others) == 1 and others[0].kind == link.kind else None


def _reversed(link: Link) -> Link:
    return replace(link, ends=(link.ends[1], link.ends[0]), via=link.via[::-1])


def whole_line(board: Map, link: Link, kind: PlaceKind) -> tuple[Link, set[int]]:
    """The link run on through the places of `kind` that `new_places` made, and the ids of all that
    it then stands for. Places that have been named, or where lines meet, end it."""
    import shapely

    whole, covered = link, set[int]()
    for _ in range(2):
        last = link
        while whole.ends[1].removeprefix(f"{kind.label} ").isdigit():
            onward = _onward(board, last, whole.ends[1], kind.name)
            if (
                not onward
                or not board.route(onward)
                or fold(whole.ends[0]) in map(fold, onward.ends)
            ):
                break
            passed = board.place(whole.ends[1])
            assert passed
            last = onward if fold(onward.ends[0]) == fold(passed.name) else _reversed(onward)
            via = (*whole.via, board.position(passed), *last.via)
            whole = replace(whole, ends=(whole.ends[0], last.ends[1]), via=via)
            covered |= {passed.id, last.id}
        whole = _reversed(whole)
    if covered:
        straightened = shapely.LineString(board.route(whole)).simplify(0.1)
        whole = replace(whole, via=tuple((x, y) for x, y in straightened.coords)[1:-1])
    return whole, covered


def with_places_along(board: Map, link: Link, kind: PlaceKind, number: int) -> Map:
    """With this many evenly along the whole line, in place of those that it had."""
    whole, covered = whole_line(board, link, kind)
    board = board.without(covered).with_items(whole)
    if not number:
        return board
    return calling_at(board, whole, new_places(board, kind, spread(board.route(whole), number)))
