"""Numbers, river banks, harbours and historic regions."""

import cmath
import math
from collections.abc import Iterator
from functools import lru_cache

from engine.board.hexes import Cell, Edge, Hexes, Node, Point
from engine.board.model import HexDetail, Map, Place
from engine.board.shapes import Caption, Circle, Line, Pen, Polygon, Shape, Symbol, Text, moved
from engine.games.settlers import land
from engine.games.settlers.scenery import COLORS, INKS, SYMBOLS
from engine.plugin.game import Drawing, LegendEntry, Ornament

RIVER = (Pen("water_ink", 0.72), Pen("#6db3dc", 0.6))
BORDER = (Pen("#7a2e3a", 0.16, dash=(2.5, 2)),)
"""Only scenery: no rule looks at it."""
HARBOR = (Pen("#7a5630", 0.28),)
TOKEN_RADIUS = 1.58
RED, ROYAL, PARCHMENT = "#b8232b", "#6a2f77", "#fbf3dc"
_SAND = "#efe3bd"
_BANK = 0.26
"""Of the way from a side to the centre: at the usual size, room for a wooden road."""


def _xy(point: complex) -> Point:
    return point.real, point.imag


def number_shapes(number: int) -> list[Shape]:
    """About the origin, for hexes of 10 mm."""
    pips = land.pips(number)
    ink, size = RED if pips == 5 else "ink", (1.05 + 0.12 * pips) * min(1, 2 / len(str(number)))
    return [
        Text(str(number), (0, -0.2), size, ink, "title"),
        *(Circle(((n - (pips - 1) / 2) * 0.3, 0.85), 0.1, ink) for n in range(pips)),
    ]


def draw_number(detail: HexDetail, board: Map) -> list[Shape]:
    assert board.grid
    if not (number := land.NUMBER.of(detail.fields)):
        return []
    shapes = [Circle((0, 0), TOKEN_RADIUS, PARCHMENT, Pen("peak", 0.06)), *number_shapes(number)]
    return [moved(shape, board.grid.centre(detail.at), board.unit) for shape in shapes]


def _crown(at: Point, unit: float) -> list[Shape]:
    return [
        Circle(at, 0.5 * unit, ROYAL, Pen("white", 0.06 * unit)),
        Symbol("crown", at, 0.62 * unit, "white"),
    ]


def draw_region(place: Place, centre: Point, board: Map) -> Drawing:
    unit = board.unit
    return [
        *_crown(centre, unit * 1.4),
        Caption(place.name, 0.7 * unit, 0.8 * unit, "title", ROYAL),
    ]


def _ends(hexes: Hexes, edge: Edge) -> list[complex]:
    return [complex(*hexes.point(node)) for node in hexes.edge_ends(edge)]


@lru_cache(maxsize=4096)
def _bank(hexes: Hexes, edge: Edge, cell: Cell) -> Ornament:
    (start, end), centre = _ends(hexes, edge), complex(*hexes.centre(cell))
    inward = centre - (start + end) / 2
    strip = start, end, end + (centre - end) * _BANK, start + (centre - start) * _BANK
    slot = (
        start + (end - start) * along + inward * across
        for along, across in ((0.23, 0.1), (0.77, 0.1), (0.77, 0.22), (0.23, 0.22))
    )
    pen = Pen("#b39b66", 0.004 * hexes.size_mm, dash=(3, 3))
    shapes = (
        Polygon(tuple(map(_xy, strip)), f"wash:{_SAND}"),
        Polygon(tuple(map(_xy, slot)), pen=pen),
    )
    return Ornament("edges", 60, shapes)


@lru_cache(maxsize=256)
def _river_name(hexes: Hexes, edge: Edge, name: str) -> Ornament:
    """On the water, where no piece will cover it."""
    start, end = sorted(_ends(hexes, edge), key=lambda end: (round(end.real, 3), -end.imag))
    size = hexes.size_mm * min(0.05, 0.85 / len(name[:40]))
    angle = math.degrees(cmath.phase(end - start))
    return Ornament(
        "labels", 130, (Text(name[:40], _xy((start + end) / 2), size, "#12405e", "title", angle),)
    )


def harbor_sign(goods: str | None) -> list[Shape]:
    disc = Circle((0, 0), 1.35, PARCHMENT, Pen(INKS.get(goods or "", "#7a5630"), 0.14))
    if goods in SYMBOLS:
        return [
            disc,
            Symbol(SYMBOLS[goods], (0, -0.42), 1.1, INKS[goods]),
            Text("2:1", (0, 0.62), 0.75, face="bold"),
        ]
    return [disc, Text("3:1" if goods else "?", (0, 0.03), 1.05, face="bold")]


@lru_cache(maxsize=1024)
def _harbor(hexes: Hexes, edge: Edge, sea: Cell, goods: str | None, item_id: int) -> Ornament:
    ends, unit = _ends(hexes, edge), hexes.size_mm / 10
    at = (sum(ends) / 2 + complex(*hexes.centre(sea))) / 2
    piers = [
        Line((_xy(end), _xy(at)), Pen(color, width * unit))
        for color, width in (("#7a5630", 0.4), ("#c79f68", 0.28))
        for end in ends
    ]
    sign = (moved(shape, _xy(at), unit) for shape in harbor_sign(goods))
    return Ornament("edges", 140, (*piers, *sign), item_id)


@lru_cache(maxsize=4096)
def _region_corner(hexes: Hexes, node: Node) -> Ornament:
    return Ornament("zones", 200, tuple(_crown(hexes.point(node), hexes.size_mm / 10)))


@lru_cache(maxsize=256)
def _banner(name: str, at: Point, unit: float, item_id: int) -> Ornament:
    name = name if len(name) <= 40 else f"{name[:39]}…"
    letters = sum(2 if letter > "\u2e7f" else 1 for letter in name)
    size = min(0.68, 9.5 / letters)
    half, tall = 0.3 * size * letters + 0.35, 0.5
    ribbon = (
        (-half - 0.3, -tall),
        (half + 0.3, -tall),
        (half, 0),
        (half + 0.3, tall),
        (-half - 0.3, tall),
        (-half, 0),
    )
    shapes = Polygon(ribbon, ROYAL, Pen("white", 0.05)), Text(name, (0, 0), size, "white", "title")
    return Ornament("labels", 210, tuple(moved(shape, at, unit) for shape in shapes), item_id)


def ornaments(board: Map) -> Iterator[Ornament]:
    if not (grid := board.grid):
        return
    hexes = Hexes(grid.layout, grid.size_mm)
    for course in board.edges:
        if course.kind == "river" and course.name:
            named = course.edges[len(course.edges) % 4 // 2 + 1 :: 4] or course.edges[:1]
            yield from (_river_name(hexes, edge, course.name) for edge in named)
        for edge in course.edges:
            if course.kind == "river":
                yield from (_bank(hexes, edge, cell) for cell in edge if grid.is_land(cell))
            elif course.kind == "harbor":
                sea = min(edge, key=grid.is_land)
                yield _harbor(hexes, edge, sea, land.harbor_goods(course.name), course.id)
    for zone in land.historic_zones(board):
        yield from (
            _region_corner(hexes, n) for cell in zone.cells for n in grid.corner_nodes(cell)
        )
        if zone.name and zone.cells:
            x, y = grid.centre(sorted(zone.cells)[len(zone.cells) // 2])
            yield _banner(
                zone.name, zone.label_xy or (x, y - 2.25 * board.unit), board.unit, zone.id
            )


def legend(board: Map) -> Iterator[LegendEntry]:
    for terrain, name in zip(
        ("Forest", "Hills", "Pasture", "Grain", "Mountain"), COLORS, strict=True
    ):
        sample = (
            Circle((0, 0), 3.2, f"wash:{COLORS[name]}"),
            Symbol(SYMBOLS[name], (0, 0), 4, "ink"),
        )
        yield LegendEntry(f"{terrain}: {name}", sample)
    if any(course.kind == "river" for course in board.edges):
        yield LegendEntry(
            "River, with a road on each bank", (Line(((-3, 0), (3, 0)), Pen(RIVER[1].color, 2)),)
        )
    if land.historic_zones(board) or board.places:
        yield LegendEntry("A settlement here earns a king chit", tuple(_crown((0, 0), 6)))
