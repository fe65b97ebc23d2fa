"""The landscape on each kind of hex, around the room for its number.

Slopes and shadows are translucent, so that they suit any colour that a map gives the ground.
"""

import cmath
import math
import random
from collections.abc import Iterable, Iterator

from engine.board import motifs, themes
from engine.board.hexes import Point
from engine.board.motifs import placed, scattered, sprinkled
from engine.board.shapes import Circle, Curve, Line, Pen, Polygon, Shape, around, corners
from engine.plugin.game import Terrain

SYMBOLS = {
    "wood": "trees",
    "brick": "brick-wall",
    "wool": "yarn-ball",
    "wheat": "wheat",
    "ore": "pickaxe",
}
GROUNDS = {name: f"settlers.{name}" for name in SYMBOLS}
PIECE_COLORS = {name: f"settlers.{name}_piece" for name in SYMBOLS}
"""These stay strong where ink is saved, since only an outline has them."""
INKS = {name: f"settlers.{name}_ink" for name in SYMBOLS}
COLORS = {name: themes.palette().value(color) for name, color in GROUNDS.items()}
"""For windows, which have no theme."""
SEAM = Pen("settlers.sand", 0.45)
_REACH = 5 - SEAM.width / 2
_LIGHT, _SHADE, _LINE = "settlers.light", "settlers.shade", "settlers.line"
_MORTAR = Pen("settlers.mortar", 0.04)
_FIRS = [
    motifs.conifer(f"settlers.{name}", "settlers.fir_shade", "settlers.fir_line")
    for name in ("fir", "young_fir")
]
_OAK = motifs.round_tree("settlers.leaf", "settlers.young_fir", "settlers.fir_line")


def _rolling(flat: bool, seed: int) -> Iterator[Shape]:
    """Lit at the back, darker to the front, and with a rim like that of a cardboard tile."""
    yield Polygon(motifs.hexagon(flat, _REACH), _LIGHT)
    for index, y in enumerate((-2.7, -0.6, 1.4, 3.1)):
        yield motifs.slope(flat, y, 0.5, seed + 2.3 * index, _SHADE, _REACH)
    yield Polygon(motifs.hexagon(flat, _REACH - 0.03), pen=Pen("settlers.rim", 0.06))


def _forest(flat: bool, variant: int) -> list[Shape]:
    chance, shapes = random.Random(4), list(_rolling(flat, 0))
    for x, y in scattered(flat, 1.2, 0.85, 1.7, chance):
        tree, size = chance.choice((*_FIRS, *_FIRS, _OAK)), chance.uniform(1.25, 1.6)
        shapes += placed(tree, (x, y + size * 0.45), size)
    return shapes


def _bricks(pen: Pen = _MORTAR) -> list[Shape]:
    spots = ((-0.42, -0.12), (0, -0.12), (0.42, -0.12), (-0.21, -0.36), (0.21, -0.36), (0, -0.6))
    return [Polygon(corners(around(at, 0.21, 0.12)), "settlers.fired", pen) for at in spots]


def _kiln() -> list[Shape]:
    pen = Pen(_LINE, 0.025)
    bottle = (-0.5, 0), (-0.55, -0.5), (-0.2, -0.68), (-0.1, -0.75), (-0.11, -1.05), (0, -1.05)
    mouth = (-0.17, 0), (-0.19, -0.33), (0, -0.33), (0.19, -0.33), (0.17, 0)
    outline = (*bottle, *((-x, y) for x, y in reversed(bottle[:-1])), (0, 0.08), bottle[0])
    return [
        Curve(motifs.billows(motifs.oval((0.22, -1.24), 0.22, 0.09, 6), 0.5), fill="settlers.snow"),
        Curve(outline, pen, "settlers.fired"),
        Curve(((-0.42, -0.44), (0, -0.34), (0.42, -0.44)), Pen("settlers.mortar", 0.035)),
        Curve(mouth, pen, "settlers.fire"),
    ]


def _clay_bank() -> list[Shape]:
    """Dug in steps."""
    steps = (-1, 0), (-0.85, -0.3), (-0.66, -0.33), (-0.52, -0.62), (-0.35, -0.64), (-0.25, -0.85)
    right = (0.25, -0.87), (0.4, -0.6), (0.58, -0.57), (0.7, -0.3), (0.86, -0.28), (1.05, 0)
    shadow = (*right, (0.45, 0.07), (0.36, -0.27), (0.2, -0.3), (0.14, -0.6), (0.06, -0.86))
    stratum = Pen("settlers.fired", 0.025)
    return [
        Polygon((*steps, *right, (0.45, 0.07), (-0.4, 0.07)), "settlers.clay"),
        Polygon(shadow, "settlers.shadow"),
        Curve(((-0.66, -0.33), (0, -0.2), (0.7, -0.3)), stratum),
        Curve(((-0.35, -0.64), (0, -0.54), (0.4, -0.6)), stratum),
        Line((*steps, *right), Pen(_LINE, 0.025)),
    ]


def _hills(flat: bool, variant: int) -> list[Shape]:
    things = (
        (_clay_bank, (-0.9, -2.75), 1.55),
        (_clay_bank, (1.3, -2.3), 1.75),
        (_clay_bank, (-2.6, -1.25), 1.5),
        (_clay_bank, (3.05, -0.4), 1.3),
        (_clay_bank, (-3.2, 0.6), 1.25),
        (_bricks, (-2.9, 2.2), 1.15),
        (_kiln, (2.75, 2.45), 1.7),
        (_bricks, (-1.45, 3.3), 1.3),
        (_bricks, (1.45, 3.5), 1.0),
        (_bricks, (0.05, 4.05), 1.15),
    )
    return [*_rolling(flat, 1), *(s for draw, at, size in things for s in placed(draw(), at, size))]


def _sheep(way: int) -> list[Shape]:
    fleece = motifs.billows(motifs.oval((0, -0.5), 0.42, 0.26, 9), 0.5)
    face = (0.34, -0.72), (0.55, -0.86), (0.7, -0.52), (0.66, -0.4), (0.5, -0.48), (0.36, -0.56)
    ear = (0.46, -0.72), (0.34, -0.9), (0.2, -0.8), (0.3, -0.66), (0.46, -0.72)
    return [
        Curve(((-0.5, 0), (0.05, 0.22), (0.6, 0), (0.05, -0.16), (-0.5, 0)), fill=_SHADE),
        *(Line(((x, -0.3), (x, 0)), Pen(_LINE, 0.08)) for x in (-0.22, 0.2)),
        Curve(fleece, Pen(_LINE, 0.025), "settlers.snow"),
        Curve(tuple((x * way, y) for x, y in (*face, face[0])), fill=_LINE),
        Curve(tuple((x * way, y) for x, y in ear), fill=_LINE),
        Circle((0.55 * way, -0.65), 0.022, "settlers.snow"),
    ]


def _fence(start: Point, end: Point) -> Iterator[Shape]:
    (x1, y1), (x2, y2), pen = start, end, Pen("settlers.timber", 0.055)
    yield from (Line(((x1, y1 - up), (x2, y2 - up)), pen) for up in (0.15, 0.33))
    for share in (0.05, 0.35, 0.65, 0.95):
        x, y = x1 + (x2 - x1) * share, y1 + (y2 - y1) * share
        yield Line(((x, y), (x, y - 0.46)), pen._replace(width=0.08))


def _pasture(flat: bool, variant: int) -> list[Shape]:
    flock = (1.9, -2.1), (3.2, -0.6), (-2.9, -0.2), (2.7, 1.6), (-2.7, 2.0), (-1.1, 3.3), (1, 3.6)
    trees = ((-1.0, -3.0), 1.3), ((-1.9, -2.4), 1.55), ((-2.9, -1.7), 1.15)
    return [
        *_rolling(flat, 2),
        *sprinkled(motifs.tuft("settlers.grass"), 0.3, flat, 1.45, 1.8, 3),
        *_fence((-0.4, -3.1), (1.7, -3.35)),
        *(shape for at, size in trees for shape in placed(_OAK, at, size)),
        *(
            shape
            for index, at in enumerate(flock)
            for shape in placed(_sheep(1 if index % 3 == 2 else -1), at, 1.1 + at[1] * 0.04)
        ),
    ]


def _sheaf() -> list[Shape]:
    pen, band = Pen("settlers.wheat_ink", 0.022), -0.36j
    skirt = (-0.09, -0.36), (-0.1, -0.15), (-0.24, 0), (0, 0.08), (0.24, 0), (0.1, -0.15)
    shapes: list[Shape] = [Curve((*skirt, (0.09, -0.36)), pen, "settlers.straw")]
    # Half of a stalk with its ear, which is notched between the grains.
    half = (
        0.02j,
        0.3 + 0.015j,
        0.38 + 0.075j,
        0.4 + 0.05j,
        0.48 + 0.085j,
        0.5 + 0.055j,
        0.58 + 0.06j,
    )
    for lean in (-0.66, 0.66, -0.33, 0.33, 0):
        way = cmath.rect(1, lean - math.pi / 2)
        outline = (*half, 0.71, *(z.conjugate() for z in reversed(half)))
        points = (band + lean * 0.1 + way * z for z in outline)
        shapes.append(Polygon(tuple((z.real, z.imag) for z in points), "settlers.straw", pen))
    return [*shapes, Line(((-0.09, -0.36), (0.09, -0.36)), Pen("settlers.timber", 0.08))]


def _windmill() -> Iterator[Shape]:
    pen, hub = Pen(_LINE, 0.022), -0.72j
    yield Polygon(((-0.26, 0), (-0.15, -0.66), (0.15, -0.66), (0.26, 0)), "settlers.snow", pen)
    yield Polygon(((-0.2, -0.66), (0, -0.9), (0.2, -0.66)), "settlers.fired", pen)
    yield Polygon(corners((-0.06, -0.18, 0.06, 0)), "settlers.timber")
    for turn in range(4):
        way = (0.8 + 0.6j) * 1j**turn
        sail = (hub + way * z for z in (0, 0.62, 0.62 + 0.15j, 0.16 + 0.12j, 0.16))
        yield Polygon(tuple((z.real, z.imag) for z in sail), "settlers.mortar", pen)


def _furrows(flat: bool, field: Iterable[Point], lean: float) -> Iterator[Shape]:
    """Strips across a four-sided field, from its first side to its third."""
    a, b, c, d = (complex(*point) for point in field)
    count = round(abs(b - a) / lean)
    for index in range(count):
        near, far = (index / count, (index + 0.4) / count)
        strip = a + (b - a) * near, a + (b - a) * far, d + (c - d) * far, d + (c - d) * near
        if points := motifs.cut_to_hex(((z.real, z.imag) for z in strip), flat, _REACH):
            yield Polygon(points, "settlers.furrow")


def _grain(flat: bool, variant: int) -> list[Shape]:
    fields = (
        ((-6, -6), (-6, -1.2), (0.2, -2.4), (-1, -7)),
        ((-0.6, -6), (6, -6), (7.5, -0.4), (0.4, -2.4)),
        ((-6, -1.0), (0, -2.2), (-1, 2.0), (-8, 1.3)),
        ((0.3, -2.1), (0, 2), (6, 1.6), (6, -0.6)),
        ((-5.5, 1.7), (5.5, 1.9), (9, 6), (-9, 6)),
    )
    sheaves = (-3.3, 0.3), (3.3, 1.0), (-2.8, 2.4), (2.3, 2.9), (-1.4, 3.5), (0.6, 4.1)
    return [
        *_rolling(flat, 4),
        *(strip for field in fields for strip in _furrows(flat, field, 0.55)),
        *placed(_OAK, (-2.3, -1.9), 1.25),
        *placed(_OAK, (-1.5, -2.15), 0.95),
        *placed(_windmill(), (2.1, -1.35), 1.85),
        *(shape for at in sheaves for shape in placed(_sheaf(), at, 1.15 + at[1] * 0.05)),
    ]


def _peak(chance: random.Random, rock: str = "settlers.rock") -> list[Shape]:
    return motifs.peak(rock, "settlers.shadow", "settlers.snow", _LINE, chance)


def _mine() -> list[Shape]:
    frame = (-0.36, 0), (-0.3, -0.62), (0.3, -0.62), (0.36, 0)
    return [Polygon(frame, _LINE), Line(frame, Pen("settlers.timber", 0.13))]


def _range(flat: bool, rock: str) -> Iterator[Shape]:
    chance = random.Random(2)
    peaks = (
        *((0.0, -2.1, 2.4), (-1.9, -1.3, 2.1), (2.0, -1.1, 2.3), (-3.0, 0.5, 1.8)),
        *((3.1, 0.7, 1.7), (-2.3, 2.2, 1.7), (2.3, 2.3, 1.6), (-1.0, 3.4, 1.5), (0.7, 3.75, 1.9)),
    )
    yield from _rolling(flat, 5)
    for x, y, size in peaks:
        yield from placed(_peak(chance, rock), (x, y), size)


def _mountain(flat: bool, variant: int) -> list[Shape]:
    return [*_range(flat, "settlers.rock"), *placed(_mine(), (0.55, 3.85), 0.95)]


def _glacier(flat: bool, variant: int) -> list[Shape]:
    return list(_range(flat, "settlers.snow"))


def _cactus() -> Iterator[Shape]:
    arms = ((0, 0), (0, -0.5), (0, -1)), ((0, -0.35), (-0.32, -0.3), (-0.3, -0.7))
    for pen in (Pen("settlers.fir_line", 0.19), Pen("settlers.young_fir", 0.14)):
        yield from (Curve(arm, pen) for arm in (*arms, ((0, -0.5), (0.3, -0.45), (0.28, -0.82))))


_DUNE = motifs.hill("settlers.dune", "settlers.furrow", "settlers.bank_line")


def _desert(flat: bool, variant: int) -> list[Shape]:
    dunes = (0.6, -2.7), (-1.9, -1.7), (2.4, -0.9), (-0.2, 0), (-2.5, 1.1), (1.7, 1.8), (-0.4, 3.3)
    return [
        *_rolling(flat, 3),
        Circle((-1.2, -3.6), 0.45, "settlers.fire"),
        *(shape for at in dunes for shape in placed(_DUNE, at, 1.55)),
        *placed(_cactus(), (2.3, 3.0), 1.3),
        *placed(_cactus(), (-3.4, -0.2), 1.0),
    ]


def _sea(flat: bool, variant: int) -> list[Shape]:
    return list(sprinkled(motifs.wavelet("tiles.wave"), 0.6, flat, 3.1, 0, variant))


def _barren(flat: bool, variant: int) -> list[Shape]:
    chance, shapes = random.Random(variant), list[Shape]()
    hill = motifs.hill("", "tiles.shadow", "tiles.sketch")
    trees = [
        *placed(motifs.conifer("tiles.shadow", "tiles.shadow", "tiles.sketch"), (-0.35, 0.3), 0.9),
        *placed(motifs.conifer("tiles.shadow", "tiles.shadow", "tiles.sketch"), (0.35, 0.45), 1.1),
    ]
    tuft = list(placed(motifs.tuft("tiles.sketch"), (0, 0), 0.3))
    for spot in scattered(flat, 2.7, 1.5, 0, chance):
        shapes += placed(chance.choice((hill, hill, trees, tuft)), spot, 1)
    return shapes


def _swamp(flat: bool, variant: int) -> list[Shape]:
    return [
        *_rolling(flat, 6),
        *sprinkled(motifs.wavelet("water"), 0.5, flat, 2.2, 1.8, 1),
        *sprinkled(motifs.tuft("settlers.wood_ink"), 0.55, flat, 1.7, 1.8, 2),
    ]


def _sample(motif: Iterable[Shape], size: float = 4.2) -> tuple[Shape, ...]:
    return tuple(placed(motif, (0, size * 0.45), size))


EMBLEMS = {
    "wood": (
        *placed(_FIRS[1], (-0.25, 0.3), 0.66),
        *placed(_FIRS[1], (0.26, 0.32), 0.62),
        *placed(_FIRS[0], (0, 0.42), 0.92),
    ),
    "brick": tuple(placed(_bricks(Pen(_LINE, 0.025)), (0, 0.22), 0.7)),
    "wool": tuple(placed(_sheep(1)[1:], (-0.05, 0.37), 0.78)),
    "wheat": tuple(placed(_sheaf(), (0, 0.43), 0.85)),
    "ore": (*placed(_peak(random.Random(3)), (0, 0.2), 0.56), *placed(_mine(), (0, 0.3), 0.36)),
}
"""Of each resource, as on its hexes. They are 1 across."""
TERRAINS = (
    Terrain("f", "Forest", GROUNDS["wood"], _sample(_FIRS[0]), scenery=_forest),
    Terrain("h", "Hills", GROUNDS["brick"], _sample(_bricks(), 3.2), scenery=_hills),
    Terrain("p", "Pasture", GROUNDS["wool"], _sample(_sheep(1), 3.6), scenery=_pasture),
    Terrain("g", "Grain", GROUNDS["wheat"], _sample(_sheaf()), scenery=_grain),
    Terrain(
        "m", "Mountain", GROUNDS["ore"], _sample(_peak(random.Random(0)), 3), scenery=_mountain
    ),
    Terrain("d", "Desert", "settlers.desert", _sample(_cactus(), 3.6), scenery=_desert),
    Terrain("~", "Sea", "sea", scenery=_sea, variants=3),
    Terrain(".", "Barren land", scenery=_barren, variants=3),
    Terrain("s", "Swamp", "settlers.swamp", scenery=_swamp),
    Terrain("a", "Glacier", "settlers.glacier", scenery=_glacier),
)
