"""Players' pieces as shapes, for a picture of a game."""

from collections import Counter
from collections.abc import Iterator, Mapping

from engine.board.hexes import Point
from engine.board.shapes import Circle, Pen, Shape, Text
from engine.books.state import PLAYER_COLORS, GameState


def ink_for(fill: str) -> str:
    """Black or white, whichever can be read on a colour written as #rrggbb."""
    red, green, blue = bytes.fromhex(fill[1:])
    return "#000000" if 0.3 * red + 0.59 * green + 0.11 * blue > 140 else "#ffffff"


def fill_and_ink(state: GameState, player: str) -> tuple[str, str]:
    """Their colour, and what can be read on it."""
    fill = PLAYER_COLORS[state.color(player)]
    return fill, ink_for(fill)


def pawns(state: GameState, spots: Mapping[str, Point], radius: float) -> Iterator[Shape]:
    """A disc with each player's first letter. Those who share a spot fan out from it."""
    crowd = Counter[Point]()
    for player, (x, y) in spots.items():
        fill, ink = fill_and_ink(state, player)
        centre = x + 1.3 * radius * crowd[x, y], y - 0.6 * radius * crowd[x, y]
        crowd[x, y] += 1
        yield Circle(centre, radius, fill, Pen("ink", radius / 7))
        yield Text(player[:1].upper(), centre, 1.3 * radius, ink, "bold")
