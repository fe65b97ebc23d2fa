"""The picture on each kind of hex, around the room for its number. A side is 5 from the centre."""

import cmath
import math
from collections.abc import Callable, Sequence

from engine.board.shapes import Circle, Curve, Line, Pen, Polygon, Shape, moved
from engine.plugin.game import Terrain

COLORS = {
    "wood": "#5f9a5c",
    "brick": "#d58358",
    "wool": "#b4d47c",
    "wheat": "#f0cf62",
    "ore": "#a3a7b3",
}
INKS = {
    "wood": "#2c6136",
    "brick": "#9c4423",
    "wool": "#5b8a2a",
    "wheat": "#a5770f",
    "ore": "#565c6e",
}
SYMBOLS = {
    "wood": "trees",
    "brick": "brick-wall",
    "wool": "yarn-ball",
    "wheat": "wheat",
    "ore": "pickaxe",
}


def _tree(index: int) -> list[Shape]:
    green, rim = ("#2f6b3c", "#3d7f47", "#275c38")[index % 3], Pen("#1f4a2b", 0.035)
    tiers = ((0.5, 0.45, -0.25), (0.4, 0.1, -0.55), (0.28, -0.22, -0.82))
    return [
        Line(((0, 0.4), (0, 0.7)), Pen("#5b3d22", 0.15)),
        *(
            Polygon(((-half, base), (half, base), (0, top)), green, rim)
            for half, base, top in tiers
        ),
    ]


def _bricks(index: int) -> list[Shape]:
    spots = ((-0.4, 0.3), (0.0, 0.3), (0.4, 0.3), (-0.2, 0.06), (0.2, 0.06), (0.0, -0.18))
    if index % 2:
        mound = ((-0.8, 0.4), (0.0, -0.9), (0.8, 0.4))
        return [
            Curve(mound, Pen("#a9532d", 0.08)),
            Line(((0.1, -0.05), (0.3, 0.25)), Pen("#a9532d", 0.05)),
        ]
    return [
        Polygon(
            ((x - 0.2, y - 0.12), (x + 0.2, y - 0.12), (x + 0.2, y + 0.12), (x - 0.2, y + 0.12)),
            "#a8432a",
            Pen("#f3d2b5", 0.04),
        )
        for x, y in spots
    ]


def _sheep(index: int) -> list[Shape]:
    if index % 2:
        return [
            Line(((x / 2, 0.3), (x, -0.05 + abs(x) / 2)), Pen("#6f9e3d", 0.06))
            for x in (-0.24, 0.0, 0.24)
        ]
    way = 1 if index % 4 else -1
    fleece = ((-0.28, 0.0), (-0.12, -0.14), (0.12, -0.14), (0.26, 0.02), (0.1, 0.1), (-0.12, 0.1))
    return [
        *(Line(((x, 0.2), (x, 0.52)), Pen("#4a4238", 0.08)) for x in (-0.22, 0.2)),
        *(Circle(spot, 0.265, "#7d8a68") for spot in fleece),
        *(Circle(spot, 0.24, "#fffdf4") for spot in fleece),
        Circle((0.5 * way, -0.14), 0.17, "#4a4238"),
        Circle((0.38 * way, -0.27), 0.07, "#4a4238"),
    ]


def _ears(index: int) -> list[Shape]:
    shapes: list[Shape] = []
    for lean in (-0.3, 0.0, 0.3):
        foot, way = complex(lean * 0.4, 0.65), cmath.rect(1, lean - math.pi / 2)
        top = foot + way * 1.2
        shapes.append(Line(((foot.real, foot.imag), (top.real, top.imag)), Pen("#a5770f", 0.04)))
        for step in (0.72, 0.88, 1.04):
            root = foot + way * step
            tips = (root + way * cmath.rect(0.16, turn) for turn in (-0.7, 0.7))
            left, right = ((tip.real, tip.imag) for tip in tips)
            shapes.append(Line((left, (root.real, root.imag), right), Pen("#b98514", 0.075)))
    return shapes


def _peak(index: int) -> list[Shape]:
    return [
        Polygon(((-0.85, 0.55), (0, -0.75), (0.85, 0.55)), "#858a9a", Pen("#565c6e", 0.04)),
        Polygon(((0, -0.75), (0.85, 0.55), (0.2, 0.55), (0.05, -0.1)), "#6a7082"),
        Polygon(
            ((0, -0.75), (0.3, -0.29), (0.1, -0.36), (0, -0.18), (-0.12, -0.36), (-0.3, -0.29)),
            "white",
        ),
    ]


def _dune(index: int) -> list[Shape]:
    pen = Pen("#c0a468", 0.06)
    return [
        Curve(((-0.7, 0.2), (-0.1, -0.4), (0.6, 0.15)), pen),
        Curve(((0, 0.4), (0.4, 0.1), (0.8, 0.4)), pen),
    ]


def _ring(draw: Callable[[int], Sequence[Shape]], count: int) -> tuple[Shape, ...]:
    spots = [cmath.rect(2.85 + 0.15 * (n % 2), math.tau * (n + 0.5) / count) for n in range(count)]
    order = sorted(range(count), key=lambda n: spots[n].imag)
    return tuple(moved(s, (spots[n].real, spots[n].imag), 1) for n in order for s in draw(n))


TERRAINS = (
    Terrain("f", "Forest", COLORS["wood"], _ring(_tree, 14)),
    Terrain("h", "Hills", COLORS["brick"], _ring(_bricks, 10)),
    Terrain("p", "Pasture", COLORS["wool"], _ring(_sheep, 12)),
    Terrain("g", "Grain", COLORS["wheat"], _ring(_ears, 12)),
    Terrain("m", "Mountain", COLORS["ore"], _ring(_peak, 10)),
    Terrain("d", "Desert", "#ecdcae", _ring(_dune, 6)),
    Terrain("~", "Sea", "#9cc8de"),
    Terrain(".", "Barren land"),
    Terrain("s", "Swamp", "#c3cfb4"),
    Terrain("a", "Glacier", "#e8edf1"),
)
