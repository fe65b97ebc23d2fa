"""Finding the lattice of mileposts: from its most regular patch outward, refitting as it grows."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.spatial import KDTree

from engine.core.progress import Progress
from engine.photo.pixels import Array, as_pairs, grey, halved, is_within, sample, shrunk_point
from engine.photo.spots import Spots, darkness, find_spots
from engine.photo.warp import SLANT, Warp, fit_warp, nearest_node

_FEWEST_NODES, _FEWEST_REGULAR = 30, 6
_SCALES = ((1.1, 4), (1.6, 6))
"""The size of a mark, and the room round it, in pixels. Each halving of the photo tries both."""
_LONGEST_SEARCHED, _SHORTEST_SEARCHED = 2400, 100
_REACHES = (2.1, 4.1, 8.0, 16.0, 32.0)
"""Steps beyond what is known. The long ones cross the sea to islands."""
_MOST_ROUNDS, _MOST_CRAWLED = 150, 4
_FLAT_PITCH, _FLAT_MARGIN, _FARTHEST = 12, 14, 250


@dataclass(frozen=True)
class Lattice:
    warp: Warp
    nodes: Array
    """Those at which a mark was seen, on the flat."""
    shades: Array
    """The photo in grey, flattened, and negative if its marks are light."""
    corner: complex
    """Where its first pixel lies on the flat."""
    pitch: int = _FLAT_PITCH


def _pyramid(photo: Array) -> list[Array]:
    levels = [grey(photo)]
    while min(levels[-1].shape) >= 2 * _SHORTEST_SEARCHED:
        levels.append(halved(levels[-1]))
    return levels


def _candidates(shades: Array, times: int) -> Iterator[tuple[float, Spots, bool]]:
    """Each with its merit, and whether its marks are light."""
    for sigma, apart in _SCALES:
        dark = darkness(shades, sigma)
        for is_light in (False, True):
            spots = find_spots(-dark if is_light else dark, apart)
            enlarged = Spots(shrunk_point(spots.at, 1 / times), spots.strength, spots.steps * times)
            # The gaps between dark marks can pass for light ones, but they are fainter.
            merit = float(np.sqrt(spots.strength[spots.is_regular]).sum())
            yield merit * (0.6 if is_light else 1), enlarged, is_light


def _matches(warp: Warp, spots: Spots, nodes: Array, reach: float) -> tuple[Array, Array]:
    """Nodes within reach of those known that have a mark, as do their neighbours, and the marks."""
    flat = warp.flat(spots.at)
    node = nearest_node(flat)
    off, (away, _) = flat - node, KDTree(as_pairs(nodes)).query(as_pairs(node))
    # A regular spot is surely a milepost, so it may be further off: beyond a fold, or on an island.
    is_close = np.abs(off) < np.where(spots.is_regular, 0.36, 0.2)
    chosen = np.flatnonzero(is_close & (away < reach) & (np.abs(node) < _FARTHEST))
    chosen = chosen[np.argsort(np.abs(off[chosen]))]
    chosen = chosen[np.unique(np.round(node[chosen], 3), return_index=True)[1]]
    for _ in range(2):
        where = as_pairs(node[chosen])
        one, other = KDTree(where).query_pairs(1.1, output_type="ndarray").T
        agree = np.abs(off[chosen][one] - off[chosen][other]) < 0.13
        support = np.bincount(np.concatenate([one[agree], other[agree]]), minlength=len(chosen))
        chosen = chosen[support >= 2]
    return node[chosen], chosen


def _crawled(spots: Spots, nodes: Array, chosen: Array) -> tuple[Array, Array]:
    """With the marks that carry two rows straight on. This needs no warp, so it passes a fold."""
    marks, ways = KDTree(as_pairs(spots.at)), SLANT ** np.arange(6)
    for _ in range(_MOST_CRAWLED):
        away, near = KDTree(as_pairs(nodes)).query(as_pairs(nodes[:, None] + ways))
        is_known = np.asarray(away) < 0.1
        last, way = np.nonzero(~is_known & np.roll(is_known, 3, axis=1))
        step = spots.at[chosen[last]] - spots.at[chosen[np.asarray(near)[last, way - 3]]]
        off, mark = marks.query(as_pairs(spots.at[chosen[last]] + step))
        is_hit = (off < 0.2 * np.abs(step)) & ~np.isin(mark, chosen)
        hits, fresh = np.asarray(mark)[is_hit], (nodes[last] + ways[way])[is_hit]
        _, first, rows = np.unique(hits, return_index=True, return_counts=True)
        if not len(first := first[rows >= 2]):
            break
        nodes, chosen = np.concatenate([nodes, fresh[first]]), np.concatenate([chosen, hits[first]])
    return nodes, chosen


def _grown(warp: Warp, spots: Spots, nodes: Array) -> tuple[Warp, Array]:
    level, most = 0, 0
    for _ in range(_MOST_ROUNDS):
        found, chosen = _matches(warp, spots, nodes, _REACHES[level])
        if len(found) < 7:
            break
        if level == 1:  # the warp has just failed to reach further
            found, chosen = _crawled(spots, found, chosen)
        nodes, warp = found, fit_warp(found, spots.at[chosen])
        level, most = 0 if len(found) > most + 1 else level + 1, max(most, len(found))
        if level == len(_REACHES):
            break
    return warp, nodes


def _without_faint(spots: Spots) -> Spots:
    """The open sea is full of faint specks. Under glare, mileposts are faint too, but regular."""
    regular = spots.is_regular
    if not regular.any():
        return spots
    tree = KDTree(as_pairs(spots.at[regular]))
    _, near = tree.query(as_pairs(spots.at), range(1, min(8, int(regular.sum())) + 1))
    usual = np.percentile(spots.strength[regular][near], 20, axis=1)
    kept = spots.strength > 0.35 * usual
    return Spots(spots.at[kept], spots.strength[kept], spots.steps[kept])


def _largest_patch(spots: Spots) -> tuple[Warp, Array] | None:
    """A seed in a pattern that is not the board's grows little, so a few are tried."""
    seeds, best = np.flatnonzero(spots.is_regular), None
    first = np.array([0, *(SLANT**turn for turn in range(6))])
    for _ in range(3):
        if len(seeds) < max(_FEWEST_REGULAR, len(best[1]) if best else 0):
            break
        where = as_pairs(spots.at[seeds])
        apart, _ = KDTree(where).query(where, min(19, len(seeds)))
        crowding = np.asarray(apart).mean(axis=1) / np.abs(spots.steps[seeds]).mean(axis=1)
        seed = seeds[np.argmin(crowding)]
        one, other = spots.steps[seed]
        ring = spots.at[seed] + np.array([0, one, other, other - one, -one, -other, one - other])
        warp, nodes = _grown(fit_warp(first, ring), spots, first)
        if best is None or len(nodes) > len(best[1]):
            best = warp, nodes
        away, _ = KDTree(as_pairs(warp.seen(nodes))).query(where)
        seeds = seeds[away > abs(one)]
    return best if best and len(best[1]) >= _FEWEST_NODES else None


def _refined(levels: list[Array], warp: Warp, nodes: Array, is_light: bool) -> Lattice:
    """Once the photo is flattened, marks near and far are of one size, and more are found."""
    level = int(np.clip(np.log2(np.median(warp.pitch(nodes)) / _FLAT_PITCH), 0, len(levels) - 1))
    across, down = (
        np.arange(part.min() - _FLAT_MARGIN, part.max() + _FLAT_MARGIN, 1 / _FLAT_PITCH)
        for part in (nodes.real, nodes.imag)
    )
    corner = complex(across[0], down[0])
    seen = shrunk_point(warp.seen(across + 1j * down[:, None]), 2**level)
    shades, is_seen = sample(levels[level], seen), is_within(levels[level], seen)
    dark = darkness(shades, 1.2) * is_seen
    spots = _without_faint(find_spots(-dark if is_light else dark, 4))
    in_photo = Spots(warp.seen(corner + spots.at / _FLAT_PITCH), spots.strength, spots.steps)
    shades[~is_seen] = np.nan
    return Lattice(*_grown(warp, in_photo, nodes), -shades if is_light else shades, corner)


def find_lattice(photo: Array, progress: Progress) -> Lattice | None:
    levels = _pyramid(photo)
    found: list[tuple[float, Spots, bool]] = []
    for level, shades in reversed(list(enumerate(levels))):
        progress(len(levels) - level, 2 * len(levels))
        # Each level costs four times the last, so it is spared once the lattice is plain.
        most = max((spots.is_regular.sum() for _, spots, _ in found), default=0)
        if most < (400 if max(shades.shape) <= _LONGEST_SEARCHED else 40):
            found += _candidates(shades, 2**level)
    for _, spots, is_light in sorted(found, key=lambda each: -each[0])[:3]:
        progress(1, 2)
        if patch := _largest_patch(_without_faint(spots)):
            return _refined(levels, *patch, is_light)
    return None
