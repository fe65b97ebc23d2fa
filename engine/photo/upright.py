"""Which way is up on a board, however the camera was held."""

import numpy as np
from scipy import ndimage

from engine.photo.lattice import Lattice
from engine.photo.pixels import Array, circle, sample

TWELFTHS = np.exp(2j * np.pi * np.arange(12) / 12)
"""The directions that the top of a board may run in. The even ones are along rows of mileposts."""


def _straight_edges(lattice: Lattice) -> Array:
    """How much runs along or square to each of the first three directions: frames and text."""
    smooth = ndimage.gaussian_filter(lattice.shades[::2, ::2], 1.5)
    down, across = np.gradient(smooth)
    slope = np.nan_to_num(across + 1j * down).ravel()
    steep = slope[np.abs(slope) >= np.percentile(np.abs(slope), 90)]
    off = np.angle((steep / TWELFTHS[:3, None]) ** 4) / 4
    return np.asarray((np.abs(steep) * (np.abs(off) < np.radians(3))).sum(axis=1))


def _peaks(lattice: Lattice) -> complex:
    """The cube of the direction that triangles point in. Its length is how well marks agree."""
    centres = (lattice.nodes - lattice.corner) * lattice.pitch
    ring = circle(0.16 * lattice.pitch, 12)
    shades = np.nan_to_num(sample(lattice.shades, centres[:, None] + ring))
    each = -(shades * TWELFTHS**3).sum(axis=1)
    return complex((each * np.abs(each)).sum() / ((np.abs(each) ** 2).sum() + 1e-9))


def top_direction(lattice: Lattice) -> int:
    """Which of `TWELFTHS` runs left to right. It is as in the photo, unless that is plainly off."""
    middle = np.array([lattice.nodes.mean()])
    seen = lattice.warp.seen(middle + TWELFTHS) - lattice.warp.seen(middle)
    tilt, edges = np.abs(np.angle(seen)), _straight_edges(lattice)
    best = int(np.argmin(tilt))
    if edges.max() > 1.6 * edges[best % 3]:
        best = min(range(int(np.argmax(edges)), 12, 3), key=lambda turn: tilt[turn])
    peaks = _peaks(lattice)
    for turn in range(best % 3, 12, 3):
        if (peaks / (-1j * TWELFTHS[turn]) ** 3).real > 0.45:
            return turn
    return best
