"""Places and lines, large enough for a pawn."""

import cmath
import math

from engine.board import themes
from engine.board.hexes import Point
from engine.board.model import Map, Place
from engine.board.shapes import Caption, Circle, Pen, Polygon, Shape
from engine.core.fields import Field
from engine.plugin.game import Drawing

AIRPORT = Field("airport", "Airport", "flag", False)
NAMED = Field("named", "Show its name", "flag", False)
FILLS = {kind: f"travel.{kind}" for kind in ("capital", "city", "wonder")}
COLORS = {kind: themes.palette().value(fill) for kind, fill in (FILLS | {"stop": "white"}).items()}
"""For windows, which have no theme."""
RING = "travel.airport"
RADIUS, STOP_RADIUS, RING_GAP = 3.6, 2.2, 1.5
LAND = (Pen("halo", 1.5), Pen("travel.land_line", 0.8))
SEA = (Pen("travel.sea_line", 0.95, dash=(0.01, 2.1)),)


def _emblem(kind: str, centre: Point) -> Shape:
    """So that the three kinds differ by more than colour."""
    radii = {"capital": (2.3, 0.95) * 5, "wonder": (2.1,) * 3}.get(kind)
    if not radii:
        return Circle(centre, 1.3, "white")
    turns = (cmath.rect(r, math.tau * n / len(radii) - math.pi / 2) for n, r in enumerate(radii))
    return Polygon(tuple((centre[0] + z.real, centre[1] + z.imag) for z in turns), "white")


def draw_place(place: Place, centre: Point, board: Map) -> Drawing:
    is_stop, has_airport = place.kind == "stop", AIRPORT.of(place.fields)
    radius = STOP_RADIUS if is_stop else RADIUS
    ring = [Circle(centre, radius + RING_GAP, "white", Pen(RING, 0.85))] if has_airport else []
    clearance = radius + (RING_GAP + 0.5 if has_airport else 0.3)
    if is_stop:
        name = (
            [Caption(place.name, 2.5, clearance, color="muted")] if NAMED.of(place.fields) else []
        )
        return [*ring, Circle(centre, radius, "white", Pen("travel.land_line", 0.55)), *name]
    return [
        *ring,
        Circle(centre, radius, FILLS[place.kind], Pen("white", 0.45)),
        _emblem(place.kind, centre),
        Caption(place.name, 3.5, clearance, "italic" if place.kind == "wonder" else "bold"),
    ]
