"""Small marks in a picture, and those of them that have six others evenly round them."""

from dataclasses import dataclass

import numpy as np
from scipy import ndimage
from scipy.spatial import KDTree

from engine.photo.pixels import Array, as_pairs

_FAINTEST = 0.004
_MOST_UNEVEN = 1.37
"""The longest step to a neighbour over the shortest. A square pattern has 1.41."""


@dataclass(frozen=True)
class Spots:
    at: Array
    strength: Array
    steps: Array
    """To two neighbours, the second clockwise of the first. Zero unless the spot is regular."""

    @property
    def is_regular(self) -> Array:
        return np.asarray(self.steps[:, 0] != 0)


def darkness(shades: Array, sigma: float) -> Array:
    """How much darker each point is than its surroundings, in any light."""
    inner = ndimage.gaussian_filter(shades, sigma, truncate=3)
    outer = ndimage.uniform_filter(inner, 2 * round(2 * sigma) + 1)
    return np.asarray((outer - inner) / (outer + 12))


def find_spots(dark: Array, apart: int) -> Spots:
    """The peaks of `dark` that have no higher one within `apart` pixels."""
    is_peak = (dark == ndimage.maximum_filter(dark, 2 * apart + 1)) & (dark > _FAINTEST)
    rows, columns = np.nonzero(is_peak[1:-1, 1:-1])
    rows, columns = rows + 1, columns + 1
    peak = dark[rows, columns]

    def between(before: Array, after: Array) -> Array:
        return np.asarray((after - before) / (2 * (2 * peak - before - after) + 1e-9))

    across = columns + between(dark[rows, columns - 1], dark[rows, columns + 1])
    down = rows + between(dark[rows - 1, columns], dark[rows + 1, columns])
    at = across + 1j * down
    if len(at) < 7:
        return Spots(at, peak, np.zeros((len(at), 2), complex))
    # The grain of the paper makes faint peaks between the marks.
    _, near = KDTree(as_pairs(at)).query(as_pairs(at), 7)
    is_plain = peak > 0.15 * np.sort(peak[near], axis=1)[:, -3]
    return Spots(at[is_plain], peak[is_plain], _steps(at[is_plain]))


def _steps(at: Array) -> Array:
    if len(at) < 7:
        return np.zeros((len(at), 2), complex)
    _, near = KDTree(as_pairs(at)).query(as_pairs(at), 7)
    ways = at[np.asarray(near)[:, 1:]] - at[:, None]
    ways = np.take_along_axis(ways, np.argsort(np.angle(ways), axis=1), axis=1)
    # In a hexagon, however it is slanted, each spoke is the sum of those beside it.
    error = np.abs(np.roll(ways, 1, axis=1) + np.roll(ways, -1, axis=1) - ways).max(axis=1)
    spokes = (ways[:, :3] - ways[:, 3:]) / 2
    shortest, longest = np.abs(spokes).min(axis=1), np.abs(spokes).max(axis=1)
    is_regular = (error < 0.22 * shortest) & (longest < _MOST_UNEVEN * shortest)
    return np.asarray(spokes[:, :2] * is_regular[:, None])
