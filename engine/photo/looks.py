"""Learning how each terrain looks, and which of them each cell resembles.

The examples only start it off. Each terrain's look is then averaged over the cells that resemble
it, and what varies among those (rivers, lettering, shading) is learnt and counts for less.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from engine.board.grid import NOT_LAND, SEA
from engine.photo.patches import OFFSETS, Patches, tone
from engine.photo.pixels import Array, squared_distances

_ROUNDS, _FELLOWS = 3, (6, 15, 30)
_ALIKE = 0.05
"""Looks that are no further apart are the same."""
_MOST_LEARNT_FROM = 1200
_TINT = 3
"""The weight of the ground's colour, which is all that tells some terrains apart."""


@dataclass(frozen=True)
class Fit:
    looks: Array
    """The ink of each terrain. The other arrays have a row for each cell."""
    best: Array
    lead: Array
    """The odds of the best terrain over the next, as a logarithm."""
    misfit: Array
    """What else is in the cell. It is about 1 for a usual milepost."""
    gain: Array
    """How strong marks are round it. Glare and poor focus weaken them all alike."""


def disagreeing(patches: Patches, examples: Mapping[int, str]) -> set[int]:
    """Examples that are far more like one of another terrain than like their own."""
    cells, letters = list(examples), list(examples.values())
    # Each is averaged with the cells most like it, which takes out a coast or a speck.
    first, looks = patches.impressions, patches.impressions[cells]
    for count in _FELLOWS:
        alike = np.argsort(squared_distances(first, looks), axis=0)[:count]
        looks = first[alike].mean(axis=0)
    apart = squared_distances(looks, looks)
    np.fill_diagonal(apart, np.inf)
    kinds, found = np.array([SEA if each in NOT_LAND else each for each in letters]), set()
    for at, kind in enumerate(kinds):
        own, other = apart[at, kinds == kind].min(), int(np.argmin(apart[at]))
        # A lone example has nothing to agree with. One that is itself astray is no witness.
        witness = apart[other, kinds == kinds[other]].min()
        is_astray = np.isfinite(witness) and witness > own / 2
        if np.isfinite(own) and own > 3 * apart[at, other] + _ALIKE and not is_astray:
            found.add(cells[at])
    return found


def _missing(ink: Array, looks: Array) -> Array:
    """The share of each mark that each cell lacks. Lettering adds ink, and never takes it away."""
    ink, looks = ink[:, : len(OFFSETS)], looks[:, : len(OFFSETS)]
    lacks = [np.maximum(0.7 * look**2 - np.maximum(ink * look, 0), 0).sum(axis=1) for look in looks]
    return np.asarray(np.array(lacks).T / ((looks**2).sum(axis=1) + 1e-6))


def fit_looks(patches: Patches, taught: Mapping[int, int]) -> Fit:
    """`taught` gives each example the number of its terrain, or -1 if it is no milepost."""
    cells, kinds = np.array(list(taught)), np.array(list(taught.values()))
    ink, ground, count = patches.ink, _TINT * tone(patches.ground), kinds.max() + 1
    first = patches.impressions
    apart = squared_distances(first, first[cells])
    best, nearest = kinds[np.argmin(apart, axis=1)], apart.min(axis=1)
    is_marked = (best >= 0) & (nearest < 0.5 * (first[:, :-3] ** 2).sum(axis=1))
    is_marked[cells] = kinds >= 0
    trust = is_marked / (1 + (nearest / (np.median(nearest[is_marked]) + 1e-6)) ** 2)
    gain = np.ones(len(ink), np.float32)
    for _ in range(_ROUNDS):
        best[cells], trust[cells], is_marked[cells] = kinds, kinds >= 0, kinds >= 0
        weights = ((best == np.arange(count)[:, None]) * trust).astype(np.float32)
        weights /= weights.sum(axis=1, keepdims=True)
        looks, tints = (weights / gain) @ ink, weights @ ground
        some = np.flatnonzero(is_marked)[:: 1 + is_marked.sum() // _MOST_LEARNT_FROM]
        rest = np.hstack(
            [ink[some] / gain[some, None] - looks[best[some]], ground[some] - tints[best[some]]]
        )
        scatter = rest.T @ rest / len(some)
        floor = (0.5 + 100 / len(some)) * np.trace(scatter) / len(scatter) + 1e-4
        whiten = np.linalg.inv(np.linalg.cholesky(scatter + floor * np.eye(len(scatter))))
        whiten = whiten.T.astype(np.float32)
        seen, marks = ink @ whiten[:-3], looks @ whiten[:-3]
        # The gain goes by shape alone, or a faint triangle would pass for a dot in good light.
        sizes = np.linalg.norm(marks, axis=1) + 1e-6
        along = seen @ marks.T / sizes
        shape, length = np.argmax(along, axis=1), along.max(axis=1)
        is_like = length > 0.6 * np.linalg.norm(seen, axis=1)
        strength = np.minimum(length / sizes[shape], 2)
        gain = patches.spread(strength, is_like & (strength > 0.12), 1.5, 1.0)
        gain = np.clip(gain, 0.2, 1.5).astype(np.float32)
        seen /= gain[:, None]
        seen += ground @ whiten[-3:]
        apart = squared_distances(seen, marks + tints @ whiten[-3:])
        best, nearest = np.argmin(apart, axis=1), apart.min(axis=1)
        usual = np.median(nearest[some]) + 1e-3
        misfit = nearest / usual
        is_marked = (along[np.arange(len(ink)), best] > 0.5 * gain * sizes[best]) & (misfit < 8)
        trust = is_marked / (1 + (misfit / 2) ** 2)
    odds = -12 * apart / (nearest + usual)[:, None]
    covered = np.flatnonzero(misfit > 3)
    odds[covered] -= 60 * _missing(ink[covered] / gain[covered, None], looks)
    # Terrains come in patches, which settles a close call.
    odds += 0.25 * ((best[:, None] == np.arange(count)) * trust[:, None])[patches.neighbours].sum(1)
    ranked = np.sort(odds, axis=1)
    lead = ranked[:, -1] - ranked[:, -2] if count > 1 else np.full(len(ink), np.inf)
    return Fit(looks, np.argmax(odds, axis=1), lead, misfit, gain)
