"""Likely cities: patches of one colour that the board uses again and again."""

from dataclasses import dataclass

import numpy as np

from engine.board.hexes import Cell
from engine.photo.patches import Patches, tone
from engine.photo.pixels import Array, circle, sample
from engine.photo.straighten import PITCH

ROUND, SQUARE, LARGE = "round", "square", "large"
_FAINTEST = 0.15
"""The least that a city's tone differs from the land's."""


@dataclass(frozen=True)
class LikelyCity:
    cell: Cell
    shape: str
    """A large one covers the six cells round it too."""


def _ring(patches: Patches, cells: Array, radius: float, count: int) -> Array:
    points = patches.centres[cells, None] + circle(radius * PITCH, count)
    return tone(sample(patches.picture, points))


def _apart(one: Array, other: Array) -> Array:
    return np.asarray(np.linalg.norm(one - other, axis=-1))


def _filled(ring: Array, fill: Array, land: Array) -> Array:
    """Which points are nearer to the fill than to the land, and not of some third colour."""
    return np.asarray(_apart(ring, fill[:, None]) < 0.5 * _apart(fill, land)[:, None])


def _is_like(shifts: Array, usual: Array) -> Array:
    """Whether colours differ from the land's as `usual` does. Glare makes them differ less."""
    length, wanted = np.linalg.norm(shifts, axis=-1), np.linalg.norm(usual, axis=-1)
    along = (shifts * usual).sum(axis=-1)
    return np.asarray((along > 0.9 * length * wanted) & (length > 0.25 * wanted))


def _is_square(patches: Patches, cells: Array, fill: Array, land: Array) -> Array:
    """A square reaches further toward its corners than toward its sides."""
    radii = np.arange(0.17, 0.56, 0.02)
    rings = [_filled(_ring(patches, cells, radius, 8), fill, land) for radius in radii]
    reach = np.asarray(np.sum(rings, axis=0))
    corners, sides = (np.median(reach[:, first::2], axis=1) * 0.02 + 0.16 for first in (1, 0))
    return np.asarray(corners > 1.15 * sides)


def likely_cities(
    patches: Patches, is_odd: Array, is_land: Array, blanks: list[int]
) -> list[LikelyCity]:
    """Among the cells that look like no terrain. `is_land` are those that plainly do."""
    ground = tone(patches.ground)
    is_near = np.asarray(is_land[patches.neighbours].any(axis=1))
    cells = np.flatnonzero(is_odd & is_near[patches.neighbours].any(axis=1))
    land = patches.spread(ground, is_land, 2, ground[is_land].mean(axis=0))[cells]
    inner = _ring(patches, cells, 0.16, 12)
    outer = np.hstack([_ring(patches, cells, radius, 12) for radius in (0.6, 0.75)])
    fill, wide_fill = np.median(inner, axis=1), np.median(outer, axis=1)
    is_solid = (_apart(fill, land) > _FAINTEST) & (_filled(inner, fill, land).mean(axis=1) > 0.7)
    for sea in ground[blanks]:
        is_solid &= _apart(fill, sea) > 0.35 * _apart(fill, land)
    is_small = is_solid & (_filled(outer, fill, land).mean(axis=1) < 0.3)
    shifts = (fill - land)[is_small][:: 1 + is_small.sum() // 500]
    if not len(shifts):
        return []
    # Cities are bolder than the bays and lakes that also make small patches.
    votes = _is_like(shifts[:, None], shifts).sum(axis=0) * np.linalg.norm(shifts, axis=1)
    usual = np.median(shifts[_is_like(shifts, shifts[np.argmax(votes)])], axis=0)
    cover = _filled(outer, wide_fill, land).mean(axis=1) * _is_like(wide_fill - land, usual)
    beyond = _filled(_ring(patches, cells, 1.3, 12), wide_fill, land).mean(axis=1)
    found, taken = [], set[int]()
    for at in np.argsort(-cover):
        if cover[at] > 0.55 and beyond[at] < 0.2 and cells[at] not in taken:
            found.append(LikelyCity(patches.cell(cells[at]), LARGE))
            taken |= {cells[at], *patches.neighbours[cells[at]]}
    small = is_small & _is_like(fill - land, usual) & ~np.isin(cells, list(taken))
    squares = _is_square(patches, cells[small], fill[small], land[small])
    for at, is_square in zip(cells[small], squares, strict=True):
        found.append(LikelyCity(patches.cell(at), SQUARE if is_square else ROUND))
    return sorted(found, key=lambda city: city.cell[::-1])
