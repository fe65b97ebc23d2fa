"""Numbers, river banks, harbours and historic regions."""

import cmath
import math
from collections.abc import Iterator
from functools import lru_cache

from engine.board.grid import SEA
from engine.board.hexes import Cell, Edge, Hexes, Node, Point
from engine.board.model import HexDetail, Map, Place
from engine.board.motifs import placed, wavelet
from engine.board.shapes import (
    Caption,
    Circle,
    Curve,
    Line,
    Pen,
    Polygon,
    Shape,
    Symbol,
    Text,
    moved,
    turned,
)
from engine.games.settlers import land
from engine.games.settlers.scenery import EMBLEMS, GROUNDS, INKS, SEAM
from engine.plugin.game import Drawing, LegendEntry, Ornament
from engine.plugin.registry import game_named

RIVER = (Pen("water_ink", 0.72), Pen("settlers.river", 0.6))
BORDER = (Pen("settlers.border", 0.16, dash=(2.5, 2)),)
"""Only scenery: no rule looks at it."""
_TIMBER = "settlers.timber"
HARBOR = (Pen(_TIMBER, 0.2),)
_PLANK = Pen(_TIMBER, 0.025)
TOKEN_RADIUS = 1.58
RED, ROYAL, PARCHMENT = "settlers.red", "settlers.royal", "settlers.parchment"
_BANK = 0.26
"""Of the way from a side to the centre: at the usual size, room for a wooden road."""


def _xy(point: complex) -> Point:
    return point.real, point.imag


def number_shapes(number: int) -> list[Shape]:
    """About the origin, for hexes of 10 mm."""
    pips = land.pips(number)
    ink, size = RED if pips == 5 else "ink", (1.05 + 0.12 * pips) * min(1, 2 / len(str(number)))
    return [
        Circle((0, 0), TOKEN_RADIUS - 0.15, pen=Pen("trim", 0.025)),
        Text(str(number), (0, -0.2), size, ink, "title"),
        *(Circle(((n - (pips - 1) / 2) * 0.3, 0.85), 0.1, ink) for n in range(pips)),
    ]


def draw_number(detail: HexDetail, board: Map) -> list[Shape]:
    assert board.grid
    if not (number := land.NUMBER.of(detail.fields)):
        return []
    shapes = [
        Circle((0.07, 0.1), TOKEN_RADIUS + 0.06, "settlers.shadow"),
        Circle((0, 0), TOKEN_RADIUS, PARCHMENT, Pen("peak", 0.06)),
        *number_shapes(number),
    ]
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
    pen = Pen("settlers.bank_line", 0.004 * hexes.size_mm, dash=(3, 3))
    shapes = (
        Polygon(tuple(map(_xy, strip)), SEAM.color),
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
        "labels",
        130,
        (Text(name[:40], _xy((start + end) / 2), size, "settlers.river_ink", "title", angle),),
    )


def harbor_sign(goods: str | None) -> list[Shape]:
    disc = Circle((0, 0), 1.35, PARCHMENT, Pen(INKS.get(goods or "", _TIMBER), 0.14))
    if goods in EMBLEMS:
        return [
            disc,
            *placed(EMBLEMS[goods], (0, -0.42), 1.35),
            Text("2:1", (0, 0.62), 0.75, face="bold"),
        ]
    return [disc, Text("3:1" if goods else "?", (0, 0.03), 1.05, face="bold")]


def _pier(start: complex, end: complex, unit: float) -> Iterator[Shape]:
    length = abs(end - start) / unit
    deck = (0, -0.2), (length, -0.2), (length, 0.2), (0, 0.2)
    # One line that winds to and fro marks all the planks.
    planks = [(n * 0.22, y * (-1) ** n) for n in range(int(length / 0.22)) for y in (-0.2, 0.2)]
    for shape in (Polygon(deck, "settlers.plank", Pen(_TIMBER, 0.05)), Line(tuple(planks), _PLANK)):
        yield turned(moved(shape, (0, 0), unit), _xy(start), cmath.phase(end - start))


def _ship() -> list[Shape]:
    pen = Pen("settlers.line", 0.035)
    hull = (-1.05, -0.42), (0, -0.05), (1.15, -0.48), (0.9, 0.25), (0.5, 0.25), (0, 0.3)
    sail = (-0.6, -1.55), (0, -1.65), (0.6, -1.55), (0.95, -1), (0.65, -0.5), (0.1, -0.68)
    return [
        Line(((0, 0), (0, -2.05)), Pen(_TIMBER, 0.07)),
        Polygon(((0, -2.05), (0.55, -1.92), (0, -1.78)), RED),
        Curve((*sail, (-0.55, -0.5), (-0.3, -1), sail[0]), pen, PARCHMENT),
        Curve((*hull, (-0.55, 0.25), (-0.9, 0.2), hull[0]), pen, _TIMBER),
        *placed(wavelet("white"), (0, 0.25), 1.2),
    ]


@lru_cache(maxsize=1024)
def _harbor(
    hexes: Hexes, edge: Edge, sea: Cell, goods: str | None, item_id: int, is_afloat: bool
) -> Ornament:
    ends, unit, centre = _ends(hexes, edge), hexes.size_mm / 10, complex(*hexes.centre(sea))
    at = (sum(ends) / 2 + centre) / 2
    piers = (shape for end in ends for shape in _pier(end, at, unit))
    berth = centre + (centre - at) * 0.45 + 0.85j * unit
    ship = placed(_ship() if is_afloat else (), _xy(berth), unit * 1.15)
    sign = placed(harbor_sign(goods), _xy(at), unit)
    return Ornament("edges", 140, (*piers, *ship, *sign), item_id)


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
    has_water = game_named(board.game).terrains_of(board)[SEA].is_water
    for course in board.edges:
        if course.kind == "river" and course.name:
            named = course.edges[len(course.edges) % 4 // 2 + 1 :: 4] or course.edges[:1]
            yield from (_river_name(hexes, edge, course.name) for edge in named)
        for edge in course.edges:
            if course.kind == "river":
                yield from (_bank(hexes, edge, cell) for cell in edge if grid.is_land(cell))
            elif course.kind == "harbor":
                sea = min(edge, key=grid.is_land)
                goods = land.harbor_goods(course.name)
                is_afloat = has_water and grid.terrain(sea) == SEA
                yield _harbor(hexes, edge, sea, goods, course.id, is_afloat)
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
        ("Forest", "Hills", "Pasture", "Grain", "Mountain"), GROUNDS, strict=True
    ):
        sample = (
            Circle((0, 0), 3.2, GROUNDS[name]),
            *placed(EMBLEMS[name], (0, 0), 5),
        )
        yield LegendEntry(f"{terrain}: {name}", sample)
    if any(course.kind == "river" for course in board.edges):
        yield LegendEntry(
            "River, with a road on each bank", (Line(((-3, 0), (3, 0)), Pen(RIVER[1].color, 2)),)
        )
    if land.historic_zones(board) or board.places:
        yield LegendEntry("A settlement here earns a king chit", tuple(_crown((0, 0), 6)))
