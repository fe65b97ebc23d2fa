"""Where the badges of a place go.

Three mileposts leave just room for one between them, so badges stand on the corners of hexes: those
round their own place if they can, and otherwise farther out.
"""

import cmath
import math

from engine.board.hexes import Point
from engine.board.shapes import Caption
from engine.render.badges import BADGE_MM
from engine.render.label_obstacles import LabelObstacles

_RING = 7.25
"""Nearer in, two badges side by side would overlap."""
_ALONE, _INSIDE = 6.4, 5.2
"""How near one comes with no other beside it: against a small symbol, and within a large one."""
_SIXTH = cmath.rect(1, math.tau / 6)
_DOWN = 10j / math.sqrt(3)
_POSTS = [10 * (a + b * _SIXTH) for a in range(-5, 6) for b in range(-5, 6)]
_FARTHER = sorted(
    (spot for post in _POSTS for spot in (post + _DOWN, post - _DOWN) if 8 < abs(spot) < 32),
    key=lambda spot: round(abs(spot), 3),
)
"""From a milepost, where hexes of 10 mm have their points up."""
_SIDE_BY_SIDE_COST = 0.1
"""Two such badges cover the way from their place to the milepost between them."""


def spots_for(anchor: Point, caption: Caption, owner: int, taken: LabelObstacles) -> list[Point]:
    """One for each badge, from the left."""
    unit, count, radius = taken.unit, len(caption.badges), BADGE_MM / 2
    turn = 1j if taken.grid and taken.grid.flat else 1
    nearest = _INSIDE if caption.badges_inside else max(_ALONE, caption.clearance / unit + radius)
    ring = [1j * turn * _SIXTH**step * max(_RING, nearest) for step in range(6)]

    def point(spot: complex) -> Point:
        return anchor[0] + spot.real * unit, anchor[1] + spot.imag * unit

    def pulled_in(spot: complex) -> complex:
        return spot * nearest / abs(spot)

    def near_cost(spot: complex) -> float:
        down = spot.imag / abs(spot)
        # Below, where the name is not. A pair looks best to either side.
        handicap = 0.15 * (1 - down) + (0.3 if count == 2 and down > 0.9 else 0)
        return handicap + taken.disc_cost(point(pulled_in(spot)), radius * unit, anchor, owner)

    def is_beside(spot: complex, others: list[complex]) -> bool:
        return any(0 < abs(spot - other) < 1.3 * abs(spot) for other in others if other in ring)

    near, far = {spot: near_cost(spot) for spot in ring}, dict[complex, float]()
    chosen: list[complex] = []
    for _ in range(count):
        costs = {
            spot: cost + _SIDE_BY_SIDE_COST * is_beside(spot, chosen)
            for spot, cost in near.items()
            if spot not in chosen
        }
        least = min(costs.values(), default=math.inf)
        for spot in (each * turn for each in _FARTHER):
            if (handicap := abs(spot) - _RING) >= least:
                break
            if all(abs(spot - other) >= BADGE_MM for other in chosen):
                if spot not in far:
                    far[spot] = taken.disc_cost(point(spot), radius * unit, None, owner)
                costs[spot] = handicap + far[spot]
                least = min(least, costs[spot])
        if not costs:
            break  # dozens of loads at one place
        chosen.append(min(costs, key=lambda spot: round(costs[spot], 6)))
    alone = (spot for spot in chosen if spot in ring and not is_beside(spot, chosen))
    inward = {spot: pulled_in(spot) for spot in alone}
    return sorted(point(inward.get(spot, spot)) for spot in chosen)
