"""Where the land is. Points here are complex, with the world's longer side as the unit."""

import cmath
import math
from dataclasses import dataclass
from random import Random

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage
from shapely.affinity import scale
from shapely.geometry.base import BaseGeometry

from engine.board.grid import NOT_LAND, Grid
from engine.generate.invented import raster
from engine.generate.invented.raster import Mask, Size, noise
from engine.geo.projections import Numbers

Plane = NDArray[np.complex128]
_FINER = 2
"""Coasts are traced on a raster this much finer than the rest."""
_LAND_SHARES = {"continent": 0.43, "islands": 0.37, "inland-sea": 0.43}


@dataclass(frozen=True)
class Land:
    dry: Mask
    outline: BaseGeometry


def _finer(size: Size) -> Size:
    return tuple((side - 1) * _FINER + 1 for side in size)


def _refined(values: Numbers) -> Numbers:
    return np.asarray(ndimage.zoom(values, np.divide(_finer(values.shape), values.shape), order=1))


def _roughened(dry: Mask, rng: Random) -> Numbers:
    """Above 0 on land. Some shores stay smooth, and others break into sounds and skerries."""
    inland = raster.blurred(raster.distance_to(~dry) - raster.distance_to(dry), 1) / max(dry.shape)
    fine = _finer(dry.shape)
    ragged = (0.0125 + 0.005 * noise(rng, fine, 5)).clip(0.006)
    return np.asarray(_refined(inland) + ragged * noise(rng, fine, 21, 4, 0.66))


def _tidied(level: Numbers, least_water: float) -> Numbers:
    """Without specks of land, or waters under this share of the world."""
    for sign, least in ((-1, least_water), (1, 0.00012)):
        numbers, counts = raster.pieces(sign * level > 0)
        is_small = (numbers > 0) & (counts[numbers] < least * level.size)
        level = np.where(is_small, -level, level)
    return level


def _land_above(level: Numbers) -> Land:
    shape = scale(raster.outline(level), 1 / _FINER, 1 / _FINER, origin=(0, 0))
    return Land(level[::_FINER, ::_FINER] > 0, shape)


def _blob(plane: Plane, at: complex, length: float, width: float, turn: float) -> Numbers:
    local = (plane - at) * cmath.rect(1, -turn)
    return np.asarray(np.exp(-((local.real / length) ** 2) - (local.imag / width) ** 2))


def _out(reach: float, turn: float) -> complex:
    """A point on an oval as wide as the world."""
    return complex(reach * math.cos(turn), 0.7 * reach * math.sin(turn))


def _continent(plane: Plane, rng: Random) -> Numbers:
    """A body with peninsulas, gulfs between them, and an island or two beyond."""
    level = 1.1 * _blob(plane, 0j, 0.32, 0.19, rng.uniform(-0.6, 0.6))
    arms, first = rng.randint(4, 6), rng.uniform(0, math.tau)
    for arm in range(arms):
        turn = first + math.tau * (arm + rng.uniform(-0.2, 0.2)) / arms
        at, lean = _out(rng.uniform(0.24, 0.34), turn), rng.uniform(-0.7, 0.7)
        limb = _blob(plane, at, rng.uniform(0.12, 0.19), rng.uniform(0.05, 0.11), turn + lean)
        level = np.maximum(level, limb) + 0.2 * np.minimum(level, limb)
    for arm in rng.sample(range(arms), 3):
        turn = first + math.tau * (arm + 0.5) / arms
        gulf = _blob(plane, _out(rng.uniform(0.22, 0.3), turn), 0.12, rng.uniform(0.04, 0.07), turn)
        level -= 0.9 * gulf
    for arm in rng.sample(range(arms), rng.randint(1, 2)):
        turn = first + math.tau * (arm + 0.5) / arms
        isle = _blob(plane, _out(0.4, turn), rng.uniform(0.06, 0.1), 0.045, turn + math.pi / 2)
        level += 1.2 * isle - 2.4 * np.sqrt(isle) * (1 - np.sqrt(isle)) * level.clip(0)
    return level


def _islands(plane: Plane, rng: Random) -> Numbers:
    """One land, broken by straits into a few large islands and some small ones."""
    middles: list[complex] = []
    for _ in range(rng.randint(4, 7)):
        tries = [_out(0.4 * rng.random() ** 0.5, rng.uniform(0, math.tau)) for _ in range(5)]
        middles.append(max(tries, key=lambda at: min((abs(at - m) for m in middles), default=0)))
    # The islands share a grain, as those of one old range do.
    grain = cmath.rect(1, rng.uniform(0, math.pi))
    offsets = [(plane - at) / grain for at in middles]
    away = np.sort(
        [np.hypot(0.72 * o.real, 1.3 * o.imag) - rng.uniform(0, 0.1) for o in offsets], axis=0
    )
    # A product rounds the corners where straits meet.
    level = np.tanh((away[1] - away[0]) * 9) * (1 - 2.6 * away[0].clip(0))
    for _ in range(5):  # bays
        at = _out(rng.uniform(0.25, 0.42), turn := rng.uniform(0, math.tau))
        level -= 0.5 * _blob(plane, at, 0.09, 0.04, turn + rng.uniform(-0.6, 0.6))
    return np.asarray(level)


def _inland_sea(plane: Plane, rng: Random) -> Numbers:
    """A ring of land round a sea with gulfs, an island, and one strait to the ocean."""
    lean = rng.uniform(-0.4, 0.4)
    level = 1.5 * _blob(plane, 0j, 0.4, 0.28, lean).clip(0, 0.6)
    for _ in range(5):
        turn = rng.uniform(0, math.tau)
        level += rng.choice((-0.5, 0.5)) * _blob(plane, _out(0.42, turn), 0.1, 0.07, turn)
    water = _blob(plane, 0j, 0.21, 0.105, lean)
    first = rng.uniform(0, math.tau)
    for gulf in range(3):
        turn = first + gulf * 2.1 + rng.uniform(-0.4, 0.4)
        water = np.maximum(water, 0.8 * _blob(plane, _out(0.16, turn), 0.09, 0.04, turn))
    level -= 1.7 * water
    level += 1.7 * _blob(plane, _out(0.07, rng.uniform(0, math.tau)), 0.05, 0.03, lean + 0.5)
    turn = lean + rng.choice((0, math.pi)) + rng.uniform(-0.7, 0.7)
    way_out = _out(0.36, turn)
    return np.asarray(level - 1.3 * _blob(plane, way_out, 0.2, 0.02, cmath.phase(way_out)))


_TEMPLATES = {"continent": _continent, "islands": _islands, "inland-sea": _inland_sea}


def invent_land(shape: str, size: Size, rng: Random) -> Land:
    """The rim and the corners stay open sea, which leaves room for a title and a legend."""
    y, x = np.meshgrid(*(np.linspace(-1, 1, side) for side in size), indexing="ij")
    plane = (x * size[1] + 1j * y * size[0]) / (2 * max(size))
    warp = noise(rng, size, 5, 3, 0.55) + 1j * noise(rng, size, 5, 3, 0.55)
    level = _TEMPLATES[shape](np.asarray(plane + 0.036 * warp, dtype=complex), rng) + 0.07 * noise(
        rng, size, 9
    )
    rim = (abs(x) ** 2.8 + abs(y) ** 2.8) ** (1 / 2.8) + 0.09 * abs(noise(rng, size, 11, 2))
    level -= 1.5 * ((rim - 0.84) / 0.17).clip(0) ** 2
    level = _roughened(level > np.quantile(level, 1 - _LAND_SHARES[shape]), rng)
    to_edge = np.minimum((1 - abs(x)) * size[1], (1 - abs(y)) * size[0]) / (2 * max(size))
    level -= _refined((0.035 - to_edge).clip(0) * 2.5)
    return _land_above(_tidied(level, least_water=0.012))


def painted(grid: Grid, size: Size, letters: str) -> Numbers:
    """How much of each pixel a sketch covers with these terrains."""
    cells = list(grid.cells())
    extent = np.array(grid.extent(grid.width, grid.height))
    spots = np.array([grid.centre(cell) for cell in cells]) / extent * (np.array(size[::-1]) - 1)
    x, y = spots.round().astype(int).T
    has, known = np.zeros(size, dtype=np.intp), np.zeros(size, dtype=bool)
    has[y, x], known[y, x] = [grid.terrain(cell) in letters for cell in cells], True
    return raster.blurred(raster.spread(has, known) > 0, 0.3 * size[1] / grid.width)


def sketched_land(grid: Grid, size: Size, rng: Random, is_exact: bool) -> Land:
    """A rough sketch gets the capes and coves that a brush cannot make."""
    if is_exact:
        return _land_above(0.5 - painted(grid, _finer(size), NOT_LAND))
    return _land_above(_tidied(_roughened(painted(grid, size, NOT_LAND) < 0.5, rng), 0.003))
