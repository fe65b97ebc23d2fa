"""Saying where a pawn stands, so that it can be found on the printed board."""

from engine.board.model import Map
from engine.core.names import counted
from engine.games.travel.drawing import NAMED
from engine.games.travel.routes import routes_of


def _has_printed_name(board: Map, name: str) -> bool:
    place = board.place(name)
    return place is None or place.kind != "stop" or bool(NAMED.of(place.fields))


def whereabouts(board: Map, name: str) -> str:
    """A stop is a bare dot, so it is told by the two nearest places that have their names."""
    if _has_printed_name(board, name):
        return name
    near: list[tuple[int, str]] = []
    for steps, ring in enumerate(routes_of(board).spread(name), 1):
        near += [(steps, other) for other in ring if _has_printed_name(board, other)]
        if len(near) >= 2:
            break
    ways = [f"{counted(steps, 'step')} from {other}" for steps, other in near[:2]]
    return f"{name} ({', '.join(ways)})" if ways else name
