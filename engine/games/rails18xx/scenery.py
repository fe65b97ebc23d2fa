"""The ground of each kind of hex. It is pale, since names, costs and track go over it."""

import random

from engine.board import motifs
from engine.board.motifs import placed, scattered, sprinkled
from engine.board.shapes import Shape
from engine.plugin.game import Terrain

_SHADE, _LINE = "18xx.slope", "tiles.sketch"
_VARIANTS = 4
_PEAKS = (
    ((-1.2, -1.1, 2.6), (1.7, -0.3, 2.7), (-2.5, 1.7, 2.3), (2.4, 2.2, 1.9), (0.0, 3.6, 2.3)),
    ((0.6, -1.3, 3.0), (-2.2, -0.1, 2.4), (2.7, 1.3, 2.1), (-1.7, 2.9, 2.1), (1.0, 3.5, 1.9)),
)
"""Foot and height, from back to front."""


def _range(variant: int, size: float, lit: str, snow: str) -> list[Shape]:
    chance, way, shapes = random.Random(variant), 1 if variant < 2 else -1, list[Shape]()
    for x, y, height in _PEAKS[variant % 2]:
        shapes += placed(motifs.peak(lit, _SHADE, snow, _LINE, chance), (x * way, y), height * size)
    return shapes


def _alpine(flat: bool, variant: int) -> list[Shape]:
    return _range(variant, 1.0, "18xx.crag", "white")


def _mountain(flat: bool, variant: int) -> list[Shape]:
    return _range(variant, 0.72, "18xx.foothill", "")


def _hills(flat: bool, variant: int) -> list[Shape]:
    return list(sprinkled(motifs.hill("18xx.foothill", _SHADE, _LINE), 1.2, flat, 2.6, 1, variant))


def _forest(flat: bool, variant: int) -> list[Shape]:
    return list(sprinkled(motifs.conifer("18xx.tree", _SHADE, _LINE), 1.2, flat, 1.7, 1.4, variant))


def _grass(flat: bool, variant: int) -> list[Shape]:
    return list(sprinkled(motifs.tuft(_LINE), 0.36, flat, 2.2, 2, variant))


def _clear(flat: bool, variant: int) -> list[Shape]:
    """A copse low on some hexes, where no name goes."""
    chance, tree = random.Random(variant), motifs.round_tree("18xx.tree", "18xx.tree", _LINE)
    x = chance.choice((-1.9, 1.7))
    copse = ((x - 0.55, 2.9), 0.8), ((x + 0.5, 3.0), 0.9), ((x, 3.3), 1.05)
    tufts = chance.sample(scattered(flat, 2.4, 1.0, 2.4, chance), 3)
    return [
        *(shape for at in tufts for shape in placed(motifs.tuft(_LINE), at, 0.3)),
        *(shape for at, size in copse[: 3 * (variant % 2)] for shape in placed(tree, at, size)),
    ]


def _water(flat: bool, variant: int) -> list[Shape]:
    return list(sprinkled(motifs.wavelet("tiles.wave"), 0.6, flat, 2.8, 1.8, variant))


def _desert(flat: bool, variant: int) -> list[Shape]:
    return list(sprinkled(motifs.hill("", "", _LINE), 0.8, flat, 2.8, 1.6, variant))


TERRAINS = tuple(
    Terrain(letter, name, color, scenery=scenery, variants=_VARIANTS)
    for letter, name, color, scenery in (
        (".", "Clear", "", _clear),
        ("~", "Sea or lake", "sea", _water),
        ("m", "Mountain", "18xx.mountain", _mountain),
        ("a", "Alpine", "18xx.alpine", _alpine),
        ("s", "Swamp", "18xx.swamp", _grass),
        ("d", "Desert", "18xx.desert", _desert),
        ("f", "Forest", "18xx.forest", _forest),
        ("h", "Hills", "18xx.hills", _hills),
        ("p", "Pasture", "18xx.pasture", _grass),
        ("g", "Grain", "18xx.grain", _grass),
    )
)
