"""Arrays over a world, in rows from the north, and the shapes in them. A pixel is at (x, y)."""

from random import Random

import numpy as np
import shapely
from numpy.typing import NDArray
from scipy import ndimage
from shapely.geometry.base import BaseGeometry

from engine.geo.projections import Numbers

Mask = NDArray[np.bool_]
Wholes = NDArray[np.intp]
Size = tuple[int, ...]
"""Rows and columns."""


def _blend(pixels: int, knots: int, knots_a_pixel: float) -> Numbers:
    away = np.arange(pixels)[:, None] * knots_a_pixel + 1.5 - np.arange(knots)
    weights = np.exp(-np.minimum(1.3 * away**2, 30))
    return np.asarray(weights / np.linalg.norm(weights, axis=1, keepdims=True))


def noise(rng: Random, size: Size, waves: float, octaves: int = 1, fade: float = 0.55) -> Numbers:
    """Smooth chance with a spread of about 1. The same at any fineness of the raster."""
    total, longest = np.zeros(size), max(size) - 1
    for octave in range(octaves):
        count = waves * 2**octave
        knots = round(count) + 5
        lattice = np.random.default_rng(rng.getrandbits(64)).standard_normal((knots, knots))
        down, across = (_blend(side, knots, count / longest) for side in size)
        total += fade**octave * (down @ lattice @ across.T)
    return total * (1 - fade**2) ** 0.5 if octaves > 1 else total


def blurred(values: Numbers | Mask, pixels: float) -> Numbers:
    return np.asarray(ndimage.gaussian_filter(values.astype(float), pixels, truncate=3))


def distance_to(mask: Mask) -> Numbers:
    if not mask.any():
        return np.full(mask.shape, float(max(mask.shape)))
    return np.asarray(ndimage.distance_transform_edt(~mask))


def spread(values: Wholes, known: Mask) -> Wholes:
    """Every pixel takes the value of the nearest known one."""
    nearest = ndimage.distance_transform_edt(~known, return_distances=False, return_indices=True)
    return np.asarray(values[tuple(np.asarray(nearest))])


def pieces(mask: Mask) -> tuple[Wholes, Wholes]:
    """The number of the connected piece at each pixel, from 1, and the pixels in each number."""
    numbers = np.asarray(ndimage.label(mask)[0], dtype=np.intp)
    counts = np.bincount(numbers.ravel())
    counts[0] = 0
    return numbers, counts


def patches(mask: Mask, least: float, most: int) -> list[Mask]:
    """The largest connected pieces of `least` pixels or more."""
    numbers, counts = pieces(mask)
    largest = np.argsort(-counts, kind="stable")[:most]
    return [numbers == number for number in largest if counts[number] >= max(1, least)]


def peaks(values: Numbers, reach: int) -> Mask:
    """Where nothing within `reach` pixels is greater."""
    return np.asarray(values == ndimage.maximum_filter(values, 2 * reach + 1))


def outline(values: Numbers) -> BaseGeometry:
    """The polygons where values are above 0, traced by marching triangles."""
    values = np.pad(np.where(values > 0, values + 1e-4, values - 1e-4), 1, constant_values=-1e-4)
    inside = values > 0
    corners = inside[:-1, :-1], inside[1:, :-1], inside[:-1, 1:], inside[1:, 1:]
    squares = np.argwhere(np.logical_or.reduce(corners) & ~np.logical_and.reduce(corners))
    halves = np.array([[(0, 0), (0, 1), (1, 1)], [(0, 0), (1, 0), (1, 1)]])
    triangles = (squares[:, None, None] + halves).reshape(-1, 3, 2)
    sides = triangles[:, [[0, 1], [1, 2], [0, 2]]].reshape(-1, 2, 2)
    ends = values[sides[..., 0], sides[..., 1]]
    is_cut = ends[:, 0] * ends[:, 1] < 0
    sides, ends = sides[is_cut], ends[is_cut]
    share = (ends[:, 0] / (ends[:, 0] - ends[:, 1]))[:, None]
    cuts = (sides[:, 0] + share * (sides[:, 1] - sides[:, 0]))[:, ::-1] - 1
    lines = shapely.multilinestrings(shapely.linestrings(cuts.reshape(-1, 2, 2)))
    area: BaseGeometry = shapely.build_area(shapely.line_merge(lines))
    return area.simplify(0.08)


def rounded_outline(mask: Mask) -> BaseGeometry:
    return outline(blurred(mask, 1.0) - 0.45)
