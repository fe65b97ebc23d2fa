"""Mountain ranges, and the height of all the land."""

import cmath
import math
from random import Random

import numpy as np

from engine.generate.invented import raster
from engine.generate.invented.raster import Mask, noise
from engine.geo.projections import Numbers

_SUMMIT_M, _PLAIN_M = 3600, 260


def _ridge(start: complex, rng: Random, dry: Mask, length: float) -> list[tuple[int, int]]:
    """Pixels along a gentle arc both ways from `start`. Of a few, the one most on land."""
    arcs = []
    for _ in range(4):
        heading, bend = rng.uniform(0, math.tau), rng.uniform(-2, 2) / length
        steps = np.arange(-round(length / 2), round(length / 2))
        sway = 0.55 * np.sin(steps / dry.shape[1] * rng.uniform(25, 45) + heading)
        way = np.cumsum(cmath.rect(1, heading) * np.exp(1j * (bend * steps + sway)))
        spots = [(round(at.imag), round(at.real)) for at in way - way[len(way) // 2] + start]
        inside = [(y, x) for y, x in spots if 0 <= y < dry.shape[0] and 0 <= x < dry.shape[1]]
        arcs.append([spot for spot in inside if dry[spot]])
    return max(arcs, key=len)


def invent_ranges(dry: Mask, rng: Random) -> Numbers:
    """From 0 on the plains to about 1 on a high crest. Each range lies well off the others."""
    unit, lifted, taken = max(dry.shape), np.zeros(dry.shape), np.zeros(dry.shape, dtype=bool)
    inland = np.minimum(raster.distance_to(~dry), 0.04 * unit)
    girth = np.exp(0.3 * noise(rng, dry.shape, 14))
    spurs = 0.009 * unit * noise(rng, dry.shape, 38, 2)
    for number in range(rng.randint(5, 7)):
        room = np.minimum(raster.distance_to(taken), 0.22 * unit) * inland
        luck = np.exp(0.3 * noise(rng, dry.shape, 9))
        y, x = divmod(int(np.argmax(room * luck)), dry.shape[1])
        length = unit * rng.uniform(0.34, 0.46) * 0.76**number
        crest = np.zeros(dry.shape, dtype=bool)
        for spot in [(y, x), *_ridge(complex(x, y), rng, dry, length)]:
            crest[spot] = True
        taken |= crest
        width = unit * rng.uniform(0.02, 0.026) * 0.95**number
        away = (raster.distance_to(crest) / girth + spurs).clip(0)
        lifted = np.maximum(lifted, 0.88**number * np.exp(-((away / width) ** 2)))
    # Saddles in a crest are the passes that track will look for.
    return np.asarray(lifted * (0.8 + 0.24 * noise(rng, dry.shape, 22)).clip(0.12, 1.15))


def heights_of(dry: Mask, ranges: Numbers, rng: Random) -> Numbers:
    """In metres. The plains rise slowly from the sea towards the ranges."""
    unit = max(dry.shape)
    inland = np.sqrt(raster.distance_to(~dry) / (0.15 * unit)).clip(0, 1.3)
    skirts = raster.blurred(ranges, 0.04 * unit)
    crags = 1.1 - 0.35 * abs(noise(rng, dry.shape, 45, 2))
    heights = 5 + _PLAIN_M * inland + 650 * skirts + _SUMMIT_M * ranges * crags.clip(0.3)
    return np.where(dry, heights, 0)
