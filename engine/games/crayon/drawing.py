"""How a crayon board looks: dots and triangles, red cities, blue water."""

import math
from collections.abc import Iterator

from engine.board.grid import NOT_LAND, SEA
from engine.board.hexes import Point
from engine.board.model import Map, Place
from engine.board.shapes import (
    Caption,
    Circle,
    Curve,
    Gradient,
    Line,
    Pen,
    Polygon,
    Shape,
    Symbol,
    around,
    corners,
)
from engine.components.own_art import terrains_of
from engine.games.crayon.board_rules import CITY_COSTS, CROSSING_COSTS
from engine.games.crayon.loads import LOADS
from engine.plugin.game import Drawing, LegendEntry, Terrain
from engine.plugin.registry import game_named

_ORIGIN = (0.0, 0.0)
_MAJOR = Gradient(("crayon.city_heart", "city"), is_radial=True)
_DOT = Circle(_ORIGIN, 0.62, "ink")
_REED = Pen("crayon.reed", 0.24)
_PEAK = (Polygon(((0, -1.45), (1.4, 0.95), (-1.4, 0.95)), "peak"),)
_SNOWY_PEAK = (
    Polygon(((0, -2.1), (1.95, 1.25), (-1.95, 1.25)), "white", Pen("ink", 0.3)),
    Polygon(
        (
            (-1, -0.35),
            (-0.45, 0.15),
            (0, -0.35),
            (0.45, 0.15),
            (1, -0.35),
            (1.95, 1.25),
            (-1.95, 1.25),
        ),
        "ink",
    ),
)
_REEDS = (
    Line(((0, 0), (0, -1.9)), _REED),
    Line(((-1.2, -1.4), (0, 0), (1.2, -1.4)), _REED),
    Line(((-1.7, 0.9), (1.7, 0.9)), _REED),
    _DOT,
)
_RING = (Circle(_ORIGIN, 0.7, "white", Pen("ink", 0.3)),)
_TREE = (Circle((0, -1.0), 1.05, "crayon.tree"), _DOT)
_HILL = (Curve(((-1.7, 0.4), (0, -2.9), (1.7, 0.4)), Pen("peak", 0.28)), _DOT)

TERRAINS = (
    Terrain(".", "Clear", "", (_DOT,), 1),
    Terrain("m", "Mountain", "crayon.mountain", _PEAK, 2, roughness=0.7),
    Terrain("a", "Alpine", "crayon.alpine", _SNOWY_PEAK, 5, roughness=1),
    Terrain("s", "Swamp", "crayon.swamp", _REEDS, 3),
    Terrain("d", "Desert", "crayon.desert", _RING, 1, roughness=0.12),
    Terrain("f", "Forest", "crayon.forest", _TREE, 1, roughness=0.15),
    Terrain("h", "Hills", "crayon.hills", _HILL, 1, roughness=0.4),
    Terrain("p", "Pasture", "crayon.pasture", (_DOT,), 1),
    Terrain("g", "Grain", "crayon.grain", (_DOT,), 1),
    Terrain(SEA, "Sea", "sea"),
)

RIVER = (Pen("water", 0.75),)
LAKE = (Pen("water", 2.7), Pen("shallows", 2.1))
INLET = (Pen("coast", 2.3), Pen("shallows", 1.8))
FERRY = (Pen("water_ink", 0.5, dash=(3.0, 2.4)),)


def _caption(place: Place, size: float, clearance: float, unit: float) -> Caption:
    badges = tuple((LOADS.key, load) for load in place.fields.get("loads", ()))
    return Caption(place.name, size * unit, clearance * unit, "title", badges=badges)


def _small(centre: Point, unit: float) -> list[Shape]:
    disc = Circle(centre, 2.4 * unit, "city", Pen("city_ink", 0.3 * unit))
    return [disc, Circle(centre, _DOT.radius * unit, "ink")]


def _medium(centre: Point, unit: float) -> list[Shape]:
    square = Polygon(
        corners(around(centre, 2.4 * unit, 2.4 * unit)), "city", Pen("city_ink", 0.3 * unit)
    )
    return [square, Circle(centre, _DOT.radius * unit, "ink")]


def _ring(centre: Point, radius: float, turn: float = 0.0) -> tuple[Point, ...]:
    angles = (turn + math.tau * index / 6 for index in range(6))
    return tuple(
        (centre[0] + radius * math.cos(a), centre[1] + radius * math.sin(a)) for a in angles
    )


def _port(centre: Point, unit: float) -> list[Shape]:
    disc = Circle(centre, 2.1 * unit, "white", Pen("water_ink", 0.3 * unit))
    return [disc, Symbol("anchor", centre, 2.8 * unit, "water_ink")]


def small_city(place: Place, centre: Point, board: Map) -> Drawing:
    return [*_small(centre, board.unit), _caption(place, 3.3, 2.6, board.unit)]


def medium_city(place: Place, centre: Point, board: Map) -> Drawing:
    return [*_medium(centre, board.unit), _caption(place, 3.7, 2.6, board.unit)]


def major_city(place: Place, centre: Point, board: Map) -> Drawing:
    grid, unit = board.grid, board.unit
    assert grid and place.at
    ring = grid.neighbours(place.at)
    posts = [grid.centre(cell) for cell in [place.at, *ring] if grid.is_land(cell)]
    return [
        Polygon(tuple(map(grid.centre, ring)), _MAJOR, Pen("city_ink", 0.5 * unit)),
        *(Circle(post, 0.8 * unit, "ink", Pen("white", 0.25 * unit)) for post in posts),
        _caption(place, 5.0, 9.4, unit)._replace(badges_inside=True),
    ]


def port(place: Place, centre: Point, board: Map) -> Drawing:
    unit = board.unit
    badges = _caption(place, 0, 0, unit).badges
    return [
        *_port(centre, unit),
        Caption(place.name, 2.9 * unit, 2.4 * unit, "italic", "water_ink", badges),
    ]


def legend(board: Map) -> Iterator[LegendEntry]:
    """What it costs to build, for all that is on this board."""
    game, rules = game_named(board.game), board.table("rules")
    letters = set().union(*board.grid.rows) if board.grid else set()
    for terrain in terrains_of(board).values():
        if terrain.letter in letters and terrain.letter not in NOT_LAND:
            ground = Circle(_ORIGIN, 3.0, terrain.color or "land")
            yield LegendEntry(f"{terrain.name}  ${terrain.cost}", (ground, *terrain.mark))
    samples: dict[str, list[Shape]] = {
        "small": _small(_ORIGIN, 0.9),
        "medium": _medium(_ORIGIN, 0.9),
        "major": [Polygon(_ring(_ORIGIN, 3.2), "city", Pen("city_ink", 0.3)), _DOT],
    }
    for kind, cost in CITY_COSTS.items():
        if any(place.kind == kind for place in board.places):
            label = game.place_kind(kind).label
            yield LegendEntry(f"{label}  ${cost.of(rules)}", tuple(samples[kind]))
    wave = ((-2.6, 1.2), (-1.6, -1.6), (0.0, 0.0), (1.6, 1.6), (2.6, -1.2))
    for name, cost in CROSSING_COSTS.items():
        if any(course.kind == name for course in board.edges):
            water = game.edge_kind(name)
            sample = tuple(Curve(wave, pen) for pen in water.pens)
            yield LegendEntry(f"{water.label}  +${cost.of(rules)}", sample)
    if any(link.kind == "ferry" for link in board.links):
        yield LegendEntry("Ferry  as marked", (Line(((-3, 0), (3.4, 0)), FERRY[0]),))
