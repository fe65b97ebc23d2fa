"""Where people live, and who rules them."""

import heapq
import math
from dataclasses import dataclass
from random import Random

import numpy as np

from engine.generate.invented import raster
from engine.generate.invented.drainage import Drainage
from engine.generate.invented.raster import Mask, Wholes, noise
from engine.generate.invented.weather import Weather

_REACHES = (1, 3, 6, 11, 19)
"""In pixels. A town is the best site this near, and is larger the further that holds."""
_COARSER = 2
"""Realms grow on a raster this much coarser."""


@dataclass(frozen=True)
class Site:
    x: int
    y: int
    population: int
    setting: str
    """`coast`, `river`, `hill` or `plain`."""


def find_sites(dry: Mask, water: Drainage, weather: Weather, rng: Random) -> list[Site]:
    """Largest first. People want farmland, a river and a sheltered harbour, and best all three."""
    unit = max(dry.shape)
    lakes = np.logical_or.reduce([np.zeros_like(dry), *water.lakes])
    is_coast, is_river = raster.distance_to(~dry) < 1.5, water.flow > 0.8
    mild = np.interp(weather.warmth, (-8, 2, 9, 30), (0.05, 0.5, 1, 1))
    low = np.interp(water.heights, (400, 1000, 2500), (1, 0.45, 0.1))
    farms = raster.blurred(dry * mild * low * weather.wetness.clip(0.15, 1), 0.015 * unit)
    harbour = is_coast * (1.9 * raster.blurred(dry, 0.02 * unit) ** 2)
    river = 0.3 * np.log1p(2 * water.flow) * np.where(is_coast, 0.5, 1)
    # A market town has fields on every side, and a mining town ore above it.
    market = 0.45 * (raster.distance_to(~dry) / (0.05 * unit)).clip(0, 1)
    mines = 0.8 * raster.blurred(water.heights > 1200, 0.015 * unit)
    lakeside = 0.3 * (raster.distance_to(lakes) < 1.5)
    luck = np.exp(0.2 * noise(rng, dry.shape, unit / 4, 2, 0.9))
    appeal = (
        (0.5 + farms)
        * low
        * (0.55 + harbour + river + lakeside + market + mines)
        * luck
        * (dry & ~lakes)
    )
    rank = np.sum([raster.peaks(appeal, reach) for reach in _REACHES], axis=0) * (appeal > 0)
    people = 2500 * appeal**1.5 * 2.6**rank
    settings = np.select(
        [is_coast, is_river, water.heights > 650], ["coast", "river", "hill"], "plain"
    )
    sites = [
        Site(x, y, 500 + round(people[y, x]), str(settings[y, x]))
        for y, x in np.argwhere(rank).tolist()
    ]
    return sorted(sites, key=lambda site: -site.population)


def choose_capitals(sites: list[Site], count: int, land_pixels: int) -> list[Site]:
    """Large towns that stand well apart."""
    gap, capitals = math.sqrt(land_pixels / count), sites[:1]

    def claim(site: Site) -> float:
        room = min(math.hypot(site.x - other.x, site.y - other.y) for other in capitals)
        return site.population * min(1, room / gap) ** 5

    while len(capitals) < min(count, len(sites)):
        capitals.append(max(sites[: 12 * count], key=claim))
    return capitals


def grow_realms(dry: Mask, water: Drainage, capitals: list[Site], rng: Random) -> Wholes:
    """The number of each pixel's realm. They spread until ranges, rivers and seas slow them."""
    toil = 1 + water.heights / 350 + 60 * raster.blurred(water.flow > 4, 1)
    toil = np.where(dry, toil * np.exp(0.7 * noise(rng, dry.shape, 14, 3, 0.8)), 14)
    coarse = np.pad(toil[::_COARSER, ::_COARSER], 1, constant_values=np.inf)
    width, costs = coarse.shape[1], coarse.ravel().tolist()
    steps = [(dy * width + dx, math.hypot(dx, dy)) for dy in (-1, 0, 1) for dx in (-1, 0, 1)]
    sloth = [rng.uniform(0.7, 1.4) for _ in capitals]
    queue = [
        (0.0, (site.y // _COARSER + 1) * width + site.x // _COARSER + 1, realm)
        for realm, site in enumerate(capitals)
    ]
    heapq.heapify(queue)
    owners, best = [-1] * len(costs), [math.inf] * len(costs)
    while queue:
        cost, at, realm = heapq.heappop(queue)
        if owners[at] < 0:
            owners[at] = realm
            for step, length in steps:
                further = cost + costs[at + step] * length * sloth[realm]
                if further < best[at + step]:
                    best[at + step] = further
                    heapq.heappush(queue, (further, at + step, realm))
    realms = np.array(owners).reshape(coarse.shape)[1:-1, 1:-1]
    realms = realms.repeat(_COARSER, 0).repeat(_COARSER, 1)[: dry.shape[0], : dry.shape[1]]
    return raster.spread(realms, dry)
