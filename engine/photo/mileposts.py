"""Whether a cell has a milepost at all. Odds are logarithms: over 0 means more likely than not."""

from dataclasses import dataclass

import numpy as np

from engine.photo.looks import Fit
from engine.photo.patches import OFFSETS, Patches, tone
from engine.photo.pixels import Array, squared_distances

_SHIFTS = OFFSETS[np.abs(OFFSETS) < 4.3]
"""A publisher nudges a milepost to keep it on the land."""
_MOVES = (np.abs(OFFSETS[:, None] - OFFSETS - _SHIFTS[:, None, None]) < 0.1).astype(np.float32)
_RIM = 2.1
"""Pixels of ground that must show round a mark."""


@dataclass(frozen=True)
class Marks:
    odds: Array
    kinds: Array
    """The terrain that each cell has, if it has any."""
    could_hide: Array
    """Whether something is drawn there that could cover a milepost."""


def _shifted(values: Array) -> Array:
    """A row for each shift."""
    return np.asarray(_MOVES @ values.astype(np.float32))


def _matches(patches: Patches, look: Array) -> tuple[Array, Array, Array]:
    """How like this mark each cell is, how strong it is there, and the colour close round it.

    Only the mark and a thin rim count, so a coast or a name beside it does no harm.
    """
    shades, look = patches.ink[:, : len(OFFSETS)], look[: len(OFFSETS)]
    is_inked = np.abs(look) >= 0.35 * np.abs(look).max()
    window = np.abs(OFFSETS[:, None] - OFFSETS[is_inked]).min(axis=1) <= _RIM
    windows, marks = _shifted(window * 1.0), _shifted(look)
    sizes = np.maximum(windows.sum(axis=1), 1)  # a mark at the very rim can be shifted out
    marks = (marks - ((marks * windows).sum(axis=1) / sizes)[:, None]) * windows
    power, along = (marks**2).sum(axis=1) + 1e-9, shades @ marks.T
    variation = shades**2 @ windows.T - (shades @ windows.T) ** 2 / sizes
    likeness = along / np.sqrt(power * (np.maximum(variation, 0) + 1e-4)) - 0.015 * np.abs(_SHIFTS)
    shift, rows = np.argmax(likeness, axis=1), np.arange(len(shades))
    rims = _shifted((window & ~is_inked) + 1e-3)
    colors = ((rims / rims.sum(axis=1, keepdims=True))[shift, None] @ patches.colors)[:, 0]
    return likeness[rows, shift], along[rows, shift] / power[shift], colors


def find_marks(patches: Patches, fit: Fit, blanks: list[int]) -> Marks:
    """By each cell's own looks. `blanks` are examples of what is no milepost."""
    each, rims, strengths = [], [], []
    for kind, look in enumerate(fit.looks):
        likeness, strength, rim = _matches(patches, look)
        strength = strength / fit.gain
        own = (fit.best == kind) & (fit.misfit < 3) & (strength > 0.5)
        usual = np.median(likeness[own]) if own.any() else 0.9
        each.append(np.minimum((likeness - usual + 0.2) * 25, (strength - 0.4) * 15))
        rims.append(rim)
        strengths.append(strength)
    best, rows = np.argmax(each, axis=0), np.arange(len(fit.best))
    odds, rim = np.max(each, axis=0), tone(np.array(rims)[best, rows])
    is_better = (fit.misfit > 3) & (odds > 0) & (odds > np.array(each)[fit.best, rows] + 3)
    kinds = np.where(is_better, best, fit.best)
    is_plain = (odds > 2) & (fit.misfit < 3)
    if not is_plain.any():
        return Marks(odds, kinds, is_plain)
    usual_rim = patches.spread(rim, is_plain, 2, rim[is_plain].mean(axis=0))
    to_land = np.linalg.norm(rim - usual_rim, axis=1)
    strangeness = to_land / (np.percentile(to_land[is_plain], 90) + 0.1)
    odds -= np.clip(2 * (strangeness - 1), 0, 4) * (fit.misfit > 3)
    odds = np.where((fit.misfit < 2) & (np.array(strengths)[fit.best, rows] > 0.6), 6, odds)
    # Far from any plain milepost there are mostly titles, legends and the table.
    company = patches.spread(is_plain * 1.0, np.ones(len(odds)), 1.2, 0.0)
    odds -= 2.5 * ((company < 0.1) & (fit.misfit > 3))
    middle = patches.ink[:, : len(OFFSETS)][:, np.abs(OFFSETS) < 3.2]
    faintest = np.percentile(np.abs(middle[is_plain]).max(axis=1) / fit.gain[is_plain], 10)
    is_bare = np.abs(middle).max(axis=1) < 0.4 * faintest * fit.gain
    is_wet = np.zeros(len(odds), bool)
    if blanks:
        centre = tone(np.median(patches.colors[:, np.abs(OFFSETS) < 3.2], axis=1))
        to_sea = squared_distances(centre, tone(patches.ground[blanks])).min(axis=1) ** 0.5
        is_wet = to_sea < 0.5 * np.linalg.norm(centre - usual_rim, axis=1)
    return Marks(np.clip(odds, -6, 6), kinds, ~is_bare & ~is_wet)


def with_hidden_ones(patches: Patches, odds: Array, could_hide: Array) -> Array:
    """Where a name or a picture covers a cell, the cells round it decide."""
    among = (odds > 0)[patches.neighbours].sum(axis=1)
    hidden = np.where(could_hide, np.maximum(odds, among - 4.3), odds)
    return np.asarray(hidden + 0.5 * (among - 2.5))
