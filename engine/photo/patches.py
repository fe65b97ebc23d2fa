"""What the photo shows at each cell, measured once, so that each new example is quick to apply."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import ndimage

from engine.board.grid import Grid
from engine.board.hexes import Cell
from engine.photo.pixels import Array, circle, sample
from engine.photo.straighten import PITCH, centres_of

_STEPS = np.arange(-7, 8) * 1.4
_SQUARE = (_STEPS + 1j * _STEPS[:, None]).ravel()
OFFSETS = _SQUARE[np.abs(_SQUARE) < 10.2]
"""In pixels from a cell's centre: as far as the largest mark reaches."""
_NEAR = np.exp(-0.5 * (np.abs(OFFSETS) / 5) ** 2).astype(np.float32)
_IS_COARSE = (np.round(OFFSETS.real / 1.4) % 2 == 0) & (np.round(OFFSETS.imag / 1.4) % 2 == 0)


@dataclass(frozen=True, eq=False)
class Patches:
    """Each array has a row for every cell of the grid, row by row."""

    grid: Grid
    picture: Array
    centres: Array
    """In pixels."""
    colors: Array
    """At each offset."""
    ink: Array
    """How much darker than its ground each offset is, and then some of their hues."""
    ground: Array
    """The colour round the mark."""
    neighbours: Array
    """Six indices. A cell at the rim stands in for those that it lacks."""

    @cached_property
    def impressions(self) -> Array:
        """Marks by their shape more than their strength. The last three columns are the ground."""
        shades, hues = self.ink[:, : len(OFFSETS)], self.ink[:, len(OFFSETS) :]
        marks = np.hstack([shades * _NEAR, hues * 0.5])
        size = np.linalg.norm(marks, axis=1, keepdims=True)
        return np.hstack([marks / np.sqrt(size + 0.1), 0.5 * tone(self.ground)])

    def index(self, cell: Cell) -> int:
        return cell[1] * self.grid.width + cell[0]

    def cell(self, index: int) -> Cell:
        row, column = divmod(int(index), self.grid.width)
        return column, row

    def spread(self, values: Array, weights: Array, sigma: float, usual: Array | float) -> Array:
        """The weighted mean round each cell. Far from any weight it is `usual`."""
        shape = self.grid.height, self.grid.width, -1
        total, weight = (
            ndimage.gaussian_filter(each.reshape(shape), (sigma, sigma, 0)).reshape(len(each), -1)
            for each in (values.reshape(len(values), -1) * weights[:, None], weights * 1.0)
        )
        return np.asarray((total + 0.01 * usual) / (weight + 0.01)).reshape(values.shape)


def tone(colors: Array) -> Array:
    """Two hues and a brightness, in which shade counts for little."""
    red, green, blue = np.moveaxis(np.log(colors + 25.0), -1, 0)
    return np.stack([red - green, (red + green) / 2 - blue, (red + green + blue) / 6], axis=-1)


def _neighbours(grid: Grid) -> Array:
    return np.array(
        [
            [(r * grid.width + c) if grid.holds((c, r)) else own for c, r in grid.neighbours(cell)]
            for own, cell in enumerate(grid.cells())
        ]
    )


def measure(grid: Grid, picture: Array) -> Patches:
    """`picture` covers the grid's extent, at `PITCH`."""
    centres = centres_of(grid) * PITCH / grid.size_mm - (0.5 + 0.5j)
    ring = np.concatenate([circle(0.27 * PITCH, 12), circle(0.36 * PITCH, 12)])
    ground = np.median(sample(picture, centres[:, None] + ring), axis=1)
    colors = sample(picture, centres[:, None] + OFFSETS)
    darker = (ground[:, None] - colors) / (
        np.maximum(ground[:, None], colors).mean(2)[..., None] + 20
    )
    red, green, blue = np.moveaxis(darker[:, _IS_COARSE], -1, 0)
    ink = np.hstack([darker.mean(axis=2), (red - green) * 0.7, ((red + green) / 2 - blue) * 0.7])
    return Patches(
        grid, picture, centres, colors, ink.astype(np.float32), ground, _neighbours(grid)
    )
