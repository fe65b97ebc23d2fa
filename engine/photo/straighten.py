"""From a photo to a flat picture that lies exactly under a grid."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.board.grid import SEA, Grid
from engine.board.hexes import Cell, Hexes
from engine.core.errors import BoardwrightError
from engine.core.progress import Progress, no_progress
from engine.photo.lattice import find_lattice
from engine.photo.pixels import Array, blur_of, grey, halved, is_within, sample, shrunk_point
from engine.photo.upright import TWELFTHS, top_direction
from engine.photo.warp import Warp, nearest_node
from engine.photo.work import NoLattice

PITCH = 32
"""Pixels between neighbouring mileposts, in a flat picture."""
_SIZE_MM = 10.0
_SHORTEST_SIDE, _LEAST_PITCH = 200, 10
_MOST_BLUR = 0.135
"""Of the distance between mileposts."""
_MARGIN, _WIDEST_MARGIN = 4, 40
_STRIDE = 8
_BAND = 8
"""So few rows are sampled at a time that they stay in the processor's cache."""
_ADVICE = (
    "Lay the board flat in even light, with no flash. Stand over its middle, fill the frame with "
    "it, and tap to focus. Use the photo at its full size, not a copy from a chat."
)


@dataclass(frozen=True)
class Straightened:
    grid: Grid
    """All sea, as far as the photo reaches."""
    picture: Array
    """The whole of the grid's extent, at `PITCH`."""
    cells: list[Cell]
    """Those at the pixels that were asked about. They may lie off the grid."""


@dataclass(frozen=True)
class _Frame:
    """Places a grid on a lattice."""

    hexes: Hexes
    warp: Warp
    first: complex
    """The node of cell (0, 0)."""
    right: complex

    def seen(self, mm: Array) -> Array:
        steps = (mm - complex(*self.hexes.centre((0, 0)))) / self.hexes.size_mm
        return self.warp.seen(self.first + steps * self.right)

    def cell_at(self, flat: complex) -> Cell:
        mm = (flat - self.first) / self.right * self.hexes.size_mm
        x, y = self.hexes.centre((0, 0))
        return self.hexes.cell_at((x + mm.real, y + mm.imag))


def centres_of(grid: Grid) -> Array:
    """In millimetres, row by row."""
    return np.array([complex(*grid.centre(cell)) for cell in grid.cells()])


def _refusal(photo: Array) -> BoardwrightError:
    shades = grey(photo)
    while max(shades.shape) > 1600:
        shades = halved(shades)
    if max(shades.shape) < 1000 and max(photo.shape) < 1000:
        size = f"{photo.shape[1]} by {photo.shape[0]} pixels"
        return NoLattice(
            f"The photo shows no lattice of mileposts, or is too small, at {size}. {_ADVICE}"
        )
    if shades.std() > 8 and blur_of(shades) > 2:
        return NoLattice(f"The photo is too blurred to show a lattice of mileposts. {_ADVICE}")
    return NoLattice(f"The photo shows no lattice of mileposts. {_ADVICE}")


def _filled_in(known: Array, wanted: Array) -> Array:
    """The rows between those that were worked out, which are `_STRIDE` apart."""
    before, past = np.divmod(wanted, _STRIDE)
    after, share = np.minimum(before + 1, len(known) - 1), (past / _STRIDE).astype(np.float32)
    return np.asarray(known[before] + (known[after] - known[before]) * share[:, None])


def _flattened(photo: Array, frame: _Frame, grid: Grid, pitch: float, progress: Progress) -> Array:
    times, scale = 1, PITCH / grid.size_mm
    while pitch / times > 1.8 * PITCH:
        photo, times = halved(photo), times * 2
    width, height = (round(side * scale) for side in grid.extent(grid.width, grid.height))
    picture = np.empty((height, width, 3), np.uint8)
    across, down = ((np.arange(0, n + _STRIDE, _STRIDE) + 0.5) / scale for n in (width, height))
    coarse = shrunk_point(frame.seen(across + 1j * down[:, None]), times).astype(np.complex64)
    lines = np.ascontiguousarray(_filled_in(coarse.T, np.arange(width)).T)
    for top in range(0, height, _BAND):
        seen = _filled_in(lines, np.arange(top, min(height, top + _BAND)))
        band = sample(photo, seen) + 0.5
        band[~is_within(photo, seen)] = 128
        picture[top : top + _BAND] = band
        progress(height + top, 2 * height)
    return picture


def straighten(
    photo: Array, pixels: Sequence[complex] = (), progress: Progress = no_progress
) -> Straightened:
    """The grid holds every milepost with a margin, and `pixels` unless they are far from any."""
    if min(photo.shape[:2]) < _SHORTEST_SIDE:
        size = f"{photo.shape[1]} by {photo.shape[0]} pixels"
        raise BoardwrightError(f"The photo is too small, at {size}. {_ADVICE}")
    lattice = find_lattice(photo, progress)
    if lattice is None:
        raise _refusal(photo)
    warp, pitch = lattice.warp, float(np.median(lattice.warp.pitch(lattice.nodes)))
    if pitch < _LEAST_PITCH:
        raise BoardwrightError(
            f"The photo is too small: its mileposts are {math.floor(pitch)} pixels apart, and "
            f"must be at least {_LEAST_PITCH}. {_ADVICE}"
        )
    turn, asked = top_direction(lattice), warp.flat(np.array(pixels, complex))
    right, hexes = TWELFTHS[turn], Hexes("flat" if turn % 2 else "pointy", _SIZE_MM)
    near = [p for p in asked if np.abs(lattice.nodes - p).min() < _WIDEST_MARGIN]
    held = np.concatenate([lattice.nodes, near]) / right
    corner = complex(held.real.min() - _MARGIN, held.imag.min() - _MARGIN)
    frame = _Frame(hexes, warp, nearest_node(np.array([corner * right]))[0], right)
    last = frame.cell_at(complex(held.real.max() + _MARGIN, held.imag.max() + _MARGIN) * right)
    grid = Grid(hexes.layout, _SIZE_MM, (SEA * (last[0] + 1),) * (last[1] + 1))
    picture = _flattened(photo, frame, grid, pitch, progress)
    # Among the mileposts only, since the edge of the photo itself is always sharp.
    marks = (lattice.nodes - frame.first) / right * PITCH
    among = tuple(
        slice(int(part.min()), int(part.max()) + PITCH) for part in (marks.imag, marks.real)
    )
    if blur_of(halved(grey(picture[among]))) * 2 > _MOST_BLUR * PITCH:
        raise BoardwrightError(f"The photo is too blurred to tell its marks apart. {_ADVICE}")
    return Straightened(grid, picture, [frame.cell_at(p) for p in asked])
