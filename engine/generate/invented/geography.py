"""All the layers of an invented world, before anything in it has a name."""

import math
from collections.abc import Iterator
from random import Random

import numpy as np
import shapely
from numpy.typing import ArrayLike
from shapely.geometry.base import BaseGeometry

from engine.core.errors import BoardwrightError
from engine.generate.invented import raster
from engine.generate.invented.drainage import drain
from engine.generate.invented.land import invent_land, painted, sketched_land
from engine.generate.invented.ranges import heights_of, invent_ranges
from engine.generate.invented.raster import Mask, noise
from engine.generate.invented.recipe import LATITUDES, World
from engine.generate.invented.settlement import choose_capitals, find_sites, grow_realms
from engine.generate.invented.weather import weather_of
from engine.geo.boxes import KM_IN_A_DEGREE, GeoBox
from engine.geo.earth import Earth
from engine.geo.projections import Pair

_LONGER_KM, _USUAL_ASPECT, _MOST_OBLONG = 2400, 0.72, 8
_PIXELS, _MOST_PIXELS = 240, 520
"""Along the longer side."""
_MOST_SEAS = 6


def _box_of(latitude: float, width_km: float, height_km: float) -> GeoBox:
    """The box that takes up just so much of a board, though its parallels are curved."""
    across, up = width_km / KM_IN_A_DEGREE / 2, height_km / KM_IN_A_DEGREE / 2
    for _ in range(12):
        box = GeoBox(-across, latitude - up, across, latitude + up)
        left, top, right, bottom = Earth.suiting(box).extent(box)
        across, up = across * width_km / (right - left), up * height_km / (bottom - top)
    return box


class Geography:
    """`world` has its shape and climate settled. `is_exact` keeps to the cells of its sketch."""

    def __init__(self, world: World, seed: int, size: float, is_exact: bool) -> None:
        grid = world.sketch and world.sketch.grid
        width, height = grid.extent(grid.width, grid.height) if grid else (1, _USUAL_ASPECT)
        if max(width, height) > _MOST_OBLONG * min(width, height):
            raise BoardwrightError(
                f"The sketch is more than {_MOST_OBLONG} times as long as it is wide. Widen it."
            )
        shares = height / max(width, height), width / max(width, height)
        wanted = 3 * max(grid.width, grid.height) if grid and is_exact else _PIXELS * size**0.5
        pixels = min(max(wanted, _PIXELS), _MOST_PIXELS)
        self.size = tuple(round(pixels * share) for share in shares)
        self.box = _box_of(LATITUDES[world.climate], *(_LONGER_KM * s for s in shares[::-1]))
        plain = Earth.suiting(self.box)
        left, top, right, _ = plain.extent(self.box)
        self._globe = plain.framed((left, top), (self.size[1] - 1) / (right - left))

        rng = world.chance(seed, "land")
        if grid:
            self.land = sketched_land(grid, self.size, rng, is_exact)
        else:
            self.land = invent_land(world.shape, self.size, rng)
        dry = self.land.dry
        if dry.mean() < 0.02:
            raise BoardwrightError("The sketch has too little land for a world. Paint more.")

        rng = world.chance(seed, "mountains")
        if grid and world.sketch and world.sketch.has_mountains:
            drawn = 0.6 * painted(grid, self.size, "ma") + 0.4 * painted(grid, self.size, "a")
            if not is_exact:  # spurs and passes
                drawn = raster.blurred(drawn, pixels / 120) * np.exp(
                    0.4 * noise(rng, self.size, 30, 2)
                )
            self.ranges = drawn.clip(0, 1) * (1 + 0.25 * noise(rng, self.size, 22)).clip(0.4)
        else:
            self.ranges = invent_ranges(dry, rng)
        heights = heights_of(dry, self.ranges, rng)
        y, x = np.indices(self.size)
        self.weather = weather_of(dry, heights, self.to_globe(x, y)[0], rng)
        self._patchy = noise(rng, self.size, 20, 3, 0.65)

        rng = world.chance(seed, "rivers")
        self.water = drain(dry, heights, self.weather.rain, rng, has_lakes=not is_exact)

        rng = world.chance(seed, "cities")
        self.sites = find_sites(dry, self.water, self.weather, rng)
        count = round(Random(seed).randint(4, 7) * (pixels / _PIXELS))
        self.capitals = choose_capitals(self.sites, count, int(dry.sum()))
        self.realms = grow_realms(dry, self.water, self.capitals, world.chance(seed, "realms"))

    def to_globe(self, x: ArrayLike, y: ArrayLike) -> Pair:
        return self._globe.unproject(x, y)

    def to_raster(self, latitudes: ArrayLike, longitudes: ArrayLike) -> Pair:
        return self._globe.project(latitudes, longitudes)

    def cover(self) -> dict[str, Mask]:
        """The wild land, by the kinds that the Earth's areas have. The rest is farmed or grazed."""
        dry, water, wetness = self.land.dry, self.water, self.weather.wetness
        low = dry & (self.ranges < 0.2)
        desert = low & (wetness + 0.03 * self._patchy < 0.48) & (self.weather.warmth > 5)
        sodden = raster.blurred(np.sqrt(water.flow) * (water.heights < 170), max(self.size) / 90)
        marsh = low & ~desert & (sodden * (1 - 0.3 * self._patchy) > 0.55)
        lush = np.log(wetness) + 0.42 * self._patchy
        forest = low & ~desert & ~marsh & (lush > max(0.2, np.quantile(lush[dry], 0.76)))
        return {"range/mtn": dry & ~low, "desert": desert, "wetlands": marsh, "forest": forest}

    def _seas(self) -> Iterator[tuple[str, BaseGeometry]]:
        """Round the widest waters, with a liking for those that land encloses."""
        dry, unit = self.land.dry, max(self.size)
        room = raster.distance_to(np.pad(dry[1:-1, 1:-1], 1, constant_values=True))
        enclosed = raster.blurred(dry, 0.07 * unit)
        worth = room * (0.1 + enclosed)
        chosen: list[tuple[int, int]] = []
        spots = np.argwhere(raster.peaks(worth, unit // 20) & (room > 0.025 * unit)).tolist()
        for y, x in sorted(spots, key=lambda spot: -worth[spot[0], spot[1]]):
            is_corner = all(
                abs(at / side - 0.5) > 0.3 for at, side in zip((y, x), self.size, strict=True)
            )
            is_outer = min(y, x, self.size[0] - y, self.size[1] - x) < 0.1 * unit
            is_apart = all(math.dist((y, x), other) > 0.24 * unit for other in chosen)
            if is_apart and not is_corner and len(chosen) < _MOST_SEAS:
                chosen.append((y, x))
                is_gulf = enclosed[y, x] > 0.42 and room[y, x] < 0.05 * unit and not is_outer
                disc = shapely.Point(x, y).buffer(max(1.4 * room[y, x], 0.075 * unit))
                yield "gulf" if is_gulf else "sea", disc

    def areas(self) -> Iterator[tuple[str, BaseGeometry]]:
        """The kind and shape of each stretch of land or water that deserves a name."""
        pixels = self.land.dry.size
        for kind, mask in self.cover().items():
            for patch in raster.patches(mask, 0.0008 * pixels, 9):
                yield kind, raster.rounded_outline(patch)
        for island in shapely.get_parts(self.land.outline):
            if 0.0005 * pixels < island.area < 0.02 * pixels:
                yield "island", island
        yield from (("lake", raster.rounded_outline(lake)) for lake in self.water.lakes)
        yield from self._seas()

    def realm_outlines(self) -> list[BaseGeometry]:
        """They run on over the sea, so that every shore is in one."""
        holds = np.array([raster.blurred(self.realms == n, 1.2) for n in range(len(self.capitals))])
        return [
            raster.outline(hold - np.delete(holds, n, axis=0).max(axis=0, initial=0))
            for n, hold in enumerate(holds)
        ]
