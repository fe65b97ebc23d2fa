"""Where each point of a flat, regular lattice lies in a photo.

On the flat, neighbours are 1 apart, and the point with axial coordinates (q, r) is q + r * SLANT.
"""

from dataclasses import dataclass

import numpy as np
from scipy import ndimage

from engine.photo.pixels import Array, sample

SLANT = complex(0.5, np.sqrt(3) / 2)
_FEWEST_FOR_PERSPECTIVE = 40
_BENDS = ((10.0, 0.002), (4.0, 0.005), (4.0, 0.02), (2.0, 0.02), (1.3, 0.06))
"""From broad to fine: how many steps a bend spreads over, and how much evidence it needs."""
_MARGIN = 12


def axial(flat: Array) -> Array:
    """As q + r * 1j."""
    r = flat.imag / SLANT.imag
    return np.asarray(flat.real - r / 2 + 1j * r)


def nearest_node(flat: Array) -> Array:
    """Exact for points that are near one."""
    whole = np.round(axial(flat))
    return np.asarray(whole.real + whole.imag * SLANT)


def _project(matrix: Array, points: Array) -> Array:
    x, y, depth = (row[0] * points.real + row[1] * points.imag + row[2] for row in matrix)
    return np.asarray((x + 1j * y) / np.maximum(depth, 1e-3))  # past the horizon is far away


def _perspective(flat: Array, seen: Array) -> Array:
    middle, scale = seen.mean(), seen.std()
    x, y, goal = flat.real, flat.imag, (seen - middle) / scale
    one, none = np.ones_like(x), np.zeros_like(x)
    across = [x, y, one, none, none, none, -x * goal.real, -y * goal.real]
    down = [none, none, none, x, y, one, -x * goal.imag, -y * goal.imag]
    count = 8 if len(flat) >= _FEWEST_FOR_PERSPECTIVE else 6
    terms = np.hstack([across[:count], down[:count]]).T
    matrix = np.eye(3).ravel()
    matrix[:count] = np.linalg.lstsq(terms, np.concatenate([goal.real, goal.imag]))[0]
    back = np.array([[scale, 0, middle.real], [0, scale, middle.imag], [0, 0, 1]])
    return np.asarray(back @ matrix.reshape(3, 3))


@dataclass(frozen=True)
class Warp:
    """A perspective, and what a lens, a fold or a warped board adds to it."""

    matrix: Array
    bends: Array
    """In pixels, at each node from `corner` on: the part across, and the part down."""
    corner: complex

    def seen(self, flat: Array) -> Array:
        where = axial(flat) - self.corner
        bend = sample(self.bends[0], where) + 1j * sample(self.bends[1], where)
        return np.asarray(_project(self.matrix, flat) + bend)

    def flat(self, seen: Array) -> Array:
        inverse = np.linalg.inv(self.matrix)
        flat = _project(inverse, seen)
        for _ in range(3):
            flat = _project(inverse, seen - self.seen(flat) + _project(self.matrix, flat))
        return flat

    def pitch(self, flat: Array) -> Array:
        """Pixels between neighbours, on average over the three directions."""
        steps = [self.seen(flat + SLANT**turn) - self.seen(flat) for turn in range(3)]
        return np.asarray(np.abs(steps).mean(axis=0))


def fit_warp(nodes: Array, seen: Array) -> Warp:
    matrix, where = _perspective(nodes, seen), np.round(axial(nodes))
    corner = complex(where.real.min() - _MARGIN, where.imag.min() - _MARGIN)
    index = (where - corner).imag.astype(int), (where - corner).real.astype(int)
    shape = index[0].max() + _MARGIN + 1, index[1].max() + _MARGIN + 1
    off, bends = seen - _project(matrix, nodes), np.zeros((2, *shape))
    for sigma, doubt in _BENDS:
        left = np.zeros((3, *shape))
        left[0][index], left[1][index] = off.real - bends[0][index], off.imag - bends[1][index]
        left[2][index] = 1
        left = ndimage.gaussian_filter(left, (0, sigma, sigma), mode="constant", truncate=3)
        bends += left[:2] / (left[2] + doubt)
    return Warp(matrix, bends, corner)
