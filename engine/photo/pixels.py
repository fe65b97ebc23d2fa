"""Pictures as arrays. A point is a complex number, and pixel (0, 0) has its middle at 0."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

Array = NDArray[Any]


def halved(picture: Array) -> Array:
    """Of the same type of number, grey or in colour."""
    height, width = (side // 2 * 2 for side in picture.shape[:2])
    total = picture[0:height:2, 0:width:2].astype(np.float32)
    for row, column in ((0, 1), (1, 0), (1, 1)):
        total += picture[row:height:2, column:width:2]
    total *= 0.25
    return total.astype(picture.dtype, copy=False)


def grey(picture: Array) -> Array:
    total = picture[..., 0].astype(np.float32)
    total += picture[..., 1]
    total += picture[..., 2]
    total /= 3
    return total


def shrunk_point(points: Array, times: float) -> Array:
    """Where points lie in a copy that is so many times smaller."""
    return (points + (0.5 + 0.5j)) / times - (0.5 + 0.5j)


def sample(picture: Array, points: Array) -> Array:
    """The picture at those points, with a last axis for colour if it has one."""
    if picture.ndim == 3:
        return _sample_colours(picture, points)
    where = np.array([points.imag, points.real])
    return ndimage.map_coordinates(picture, where, np.float32, order=1, mode="nearest")


def _sample_colours(picture: Array, points: Array) -> Array:
    """Bilinear. scipy would work out the weights again for each colour."""
    height, width, bands = picture.shape
    x, y = np.clip(points.real, 0, width - 1), np.clip(points.imag, 0, height - 1)
    left, top = np.minimum(np.floor(x), width - 2), np.minimum(np.floor(y), height - 2)
    across, down = (x - left).astype(np.float32), (y - top).astype(np.float32)
    first = top.astype(np.intp) * width + left.astype(np.intp)
    corners = [
        (bands * first, (1 - across) * (1 - down)),
        (bands * (first + 1), across * (1 - down)),
        (bands * (first + width), (1 - across) * down),
        (bands * (first + width + 1), across * down),
    ]
    values = picture.ravel()
    mixed = [
        sum(values[band:].take(at) * weight for at, weight in corners) for band in range(bands)
    ]
    return np.stack(mixed, axis=-1)


def is_within(picture: Array, points: Array) -> Array:
    height, width = picture.shape[:2]
    x, y = points.real, points.imag
    return np.asarray((x >= 0) & (x < width) & (y >= 0) & (y < height))


def as_pairs(points: Array) -> Array:
    return np.stack([points.real, points.imag], axis=-1)


def circle(radius: float, count: int) -> Array:
    return radius * np.exp(2j * np.pi * np.arange(count) / count)


def blur_of(shades: Array) -> float:
    """How many pixels the sharpest edges are smeared over, as a Gaussian's sigma.

    A known blur flattens a sharp edge much, and one that is blurred already hardly at all.
    """
    fine, coarse = (
        np.percentile(ndimage.gaussian_gradient_magnitude(shades, sigma), 99.7) for sigma in (1, 3)
    )
    ratio = max(1.01, float(fine / max(coarse, 1e-6)) ** 2)
    return float(np.sqrt(max(0.0, (9 - ratio) / (ratio - 1))))


def squared_distances(rows: Array, others: Array) -> Array:
    """From each of `rows` to each of `others`."""
    squares = np.einsum("ij,ij->i", rows, rows)[:, None] + (others**2).sum(axis=1)
    return np.asarray(np.maximum(squares - 2 * rows @ others.T, 0))
