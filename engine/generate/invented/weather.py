"""Warmth and rain, and what grows in them."""

from dataclasses import dataclass
from random import Random

import numpy as np
from numpy.typing import NDArray

from engine.generate.invented import raster
from engine.generate.invented.raster import Mask, noise
from engine.geo.climate import CLIMATES
from engine.geo.land_cover import COVERS
from engine.geo.projections import Numbers


@dataclass(frozen=True)
class Weather:
    warmth: Numbers
    """The year's mean, in degrees Celsius."""
    rain: Numbers
    """Millimetres a year."""

    @property
    def wetness(self) -> Numbers:
        """Rain against what the warmth dries up. Under 0.5 is desert, and over 1.5 is lush."""
        return np.asarray(self.rain / (380 + 26 * self.warmth.clip(0)))

    def climates(self) -> NDArray[np.uint8]:
        """Positions in `CLIMATES`. The first that fits counts."""
        warmth, wetness = self.warmth, self.wetness
        fits = {
            "polar": warmth < -4,
            "boreal": warmth < 3,
            "hot desert": (wetness < 0.5) & (warmth > 17),
            "cold desert": wetness < 0.5,
            "hot steppe": (wetness < 0.7) & (warmth > 18),
            "rainforest": (wetness > 1.5) & (warmth > 22),
            "savanna": warmth > 22,
            "mediterranean": (wetness < 1.15) & (warmth > 13),
            "cold steppe": wetness < 0.7,
            "subtropical": warmth > 15,
            "continental": wetness < 1.3,
        }
        return _first_of(fits, "oceanic", CLIMATES)

    def covers(self, heights: Numbers) -> NDArray[np.uint8]:
        """Positions in `COVERS`. People farm the mild lowlands."""
        warmth, wetness = self.warmth, self.wetness
        fits = {
            "desert": wetness < 0.5,
            "steppe": (wetness < 0.7) | (warmth < -4),
            "conifers": warmth < 3,
            "forest": (wetness > 1.6) | ((wetness > 1.1) & (heights > 500)),
            "grass": (wetness < 0.85) | (heights > 500),
            "woodland": wetness > 1.35,
        }
        return _first_of(fits, "crops", COVERS)


def _first_of(fits: dict[str, Mask], otherwise: str, names: tuple[str, ...]) -> NDArray[np.uint8]:
    numbers = [names.index(name) for name in fits]
    return np.select(list(fits.values()), numbers, names.index(otherwise)).astype(np.uint8)


def _carried(dry: Mask, heights: Numbers) -> Numbers:
    """The moisture in a west wind, which the sea restores and mountains wring out."""
    moisture, step = np.ones(dry.shape), 1 / max(dry.shape)
    for x in range(1, dry.shape[1]):
        before = moisture[:, x - 1]
        lost = step * (1.1 + heights[:, x] / 170)
        moisture[:, x] = np.where(dry[:, x], before * (1 - lost), before + (1 - before) * 9 * step)
    return moisture


def weather_of(dry: Mask, heights: Numbers, latitudes: Numbers, rng: Random) -> Weather:
    """The trade winds of the tropics blow from the east, and a dry belt lies north of them."""
    warmth = 28 - 0.0078 * latitudes**2 - 0.005 * heights
    way = -1 if latitudes.mean() < 25 else 1
    moisture = _carried(dry[:, ::way], heights[:, ::way])[:, ::way]
    belts = np.interp(
        latitudes, (5, 16, 25, 32, 42, 55, 68), (2400, 1600, 700, 800, 1050, 950, 620)
    )
    rain = belts * (0.22 + raster.blurred(moisture, 0.022 * max(dry.shape)))
    return Weather(warmth, rain * np.exp(0.2 * noise(rng, dry.shape, 7, 3)))
