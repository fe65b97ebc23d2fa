"""How well goods suit a place, by its climate, land cover, hills, coast and size."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from engine.board import goods
from engine.core import folders, toml_values
from engine.generate.ground import Ground, holds
from engine.geo.climate import CLIMATES
from engine.geo.known_for import Goods, listed
from engine.geo.land_cover import COVERS
from engine.geo.projections import Numbers
from engine.geo.towns import Town

_TURNS = np.arange(48) * 2.4
_PROBES = np.column_stack([np.cos(_TURNS), np.sin(_TURNS)]) * np.linspace(0, 1, 48)[:, None] ** 0.5
"""Spread evenly over a circle of radius 1."""
_LEAST_VIEW_KM, _MOST_VIEW_KM = 20, 70
_LEAST_COAST_KM, _MOST_COAST_KM = 9, 24
"""How far from the sea a town may be and still fish. It is less where cells are small."""
_LEAST_CLIMATE = 0.2
"""The share of a town's surroundings that must have a good's climate."""
DEPOSITS, INDUSTRIES = ("mine", "basin"), ("city", "factory", "works", "harbour")
"""Grounds whose goods come from a few spots, and not from all the land that would suit them."""


@dataclass(frozen=True)
class Habitat:
    ground: str
    climates: Goods
    degrees: tuple[float, float]
    """From the equator."""


@cache
def _table() -> dict[str, Any]:
    path = folders.bundled("resources") / "geo" / "habitats.toml"
    return toml_values.parse(path.read_text("utf-8"), str(path))


@cache
def _habitats() -> dict[str, list[Habitat]]:
    found = defaultdict(list)
    for row in _table()["habitats"]:
        climates = listed(row["climates"]) if "climates" in row else CLIMATES
        nearest, furthest = row.get("degrees", (0, 90))
        for good in listed(row["goods"]):
            found[good].append(Habitat(row["ground"], climates, (nearest, furthest)))
    return dict(found)


def picture_of(good: str) -> str:
    found = goods.find(good)
    assert found, good
    return found.name


def habitats_of(good: str) -> list[Habitat]:
    """Its own, or else those of a good with the same picture."""
    if good in _habitats():
        return _habitats()[good]
    picture = picture_of(good)
    alike = (name for name in (picture, *goods.names()[picture]) if name in _habitats())
    return _habitats()[next(alike)]


def everyday_goods() -> Goods:
    return listed(_table()["everyday"])


def invented_goods() -> Goods:
    return everyday_goods() + listed(_table()["invented"])


class Surroundings:
    """Of some towns. Each figure is an array with a value for each of them."""

    def __init__(self, ground: Ground, towns: Sequence[Town]) -> None:
        earth, atlas = ground.earth, ground.atlas
        north, east = np.array([(town.latitude, town.longitude) for town in towns]).T
        spots = np.column_stack(earth.project(north, east))[:, None]
        view_km = min(max(1.5 * ground.hex_km, _LEAST_VIEW_KM), _MOST_VIEW_KM)
        probes = spots + _PROBES * view_km / earth.km_per_mm
        around = earth.unproject(probes[..., 0], probes[..., 1])
        self._degrees = abs(north)
        self._climates = _shares(atlas.climates(*around), CLIMATES)
        cover = _shares(atlas.covers(*around), COVERS)
        low, high = np.quantile(atlas.heights(*around), [0.1, 0.9], axis=1)
        hills = np.clip((high - low) * (_LEAST_VIEW_KM / view_km) ** 0.3 / 450, 0, 1)
        coast_km = min(max(1.2 * ground.hex_km, _LEAST_COAST_KM), _MOST_COAST_KM)
        near = spots + _PROBES * coast_km / earth.km_per_mm
        coast: Numbers = np.where(holds(ground.shore, near).all(axis=1), 0.0, 1.0)
        lakeside = holds(ground.lakes, near).mean(axis=1) > 0.15
        people = np.array([town.population + 1 for town in towns])
        size = np.clip(np.log10(people / np.quantile(people, 0.4)) / 0.8, 0, 1)

        # Satellites take much farmland for savanna, grass or open woods.
        open_land = cover["savanna"] + cover["grass"]
        trees = cover["conifers"] + cover["rainforest"] + cover["forest"]
        green = 1 - cover["desert"] - cover["ice"] - cover["steppe"]
        dry = sum(self._climates[name] for name in CLIMATES if name.endswith(("steppe", "desert")))
        fields = _enough(1.6 * cover["crops"] + (0.4 * open_land + 0.25 * green) * (1 - 0.75 * dry))
        self._grounds: dict[str, Numbers] = {
            "any": np.full(len(towns), 0.7),
            "mine": 0.25 + 0.75 * np.maximum(hills, 0.7 * (1 - green)),
            "basin": 0.2 + 0.8 * (1 - hills) * np.maximum(1 - green, 0.5 * coast),
            "hills": _enough(hills) * (hills > 0.35),
            "plain": 0.8 * (1 - hills),
            "city": size * (size > 0.35) * (people > 40_000),
            "craft": (0.4 + 0.5 * size) * (people > 4000),
            "factory": size * (people > 90_000),
            "works": (0.3 + 0.7 * size) * (people > 12_000),
            "harbour": coast * size,
            "coast": coast,
            "shore": np.maximum(coast, np.where(lakeside, 0.7, 0)),
            "resort": np.maximum(0.9 * coast, 0.7 * hills * (hills > 0.6)),
            "forest": _enough(1.5 * trees + cover["woodland"] + 0.25 * cover["savanna"]),
            "pasture": _enough(open_land + 0.35 * (green + cover["crops"] + cover["steppe"])),
            "range": _enough(0.3 + 0.4 * hills + 0.6 * (open_land + cover["steppe"])),
            "fields": fields,
            "cropland": _enough(1.6 * cover["crops"]) * (1 - 0.5 * hills),
            "paddy": fields * (1 - 0.6 * hills),
            "slopes": _enough(green * hills),
        }

    def suit(self, good: str) -> Numbers:
        """From 0, where it would be absurd, to 1."""
        return np.asarray(np.max([self._fit(habitat) for habitat in habitats_of(good)], axis=0))

    def allow(self, good: str) -> Numbers:
        """For a good that is known to come from near by: 1, but 0 if it needs a coast in vain."""
        ground = habitats_of(good)[0].ground
        need = {"coast": "coast", "harbour": "coast", "shore": "shore", "city": "city"}.get(ground)
        return np.asarray(self._grounds[need or "any"] > 0, dtype=float)

    def _fit(self, habitat: Habitat) -> Numbers:
        share = np.sum([self._climates[name] for name in habitat.climates], axis=0)
        nearest, furthest = habitat.degrees
        fits = (share >= _LEAST_CLIMATE) & (nearest <= self._degrees) & (self._degrees <= furthest)
        return np.asarray(self._grounds[habitat.ground] * np.sqrt(share) * fits)


def _enough(amount: Numbers) -> Numbers:
    return np.asarray(np.minimum(amount, 1) * (amount >= 0.17))


def _shares(readings: Any, names: Sequence[str]) -> dict[str, Numbers]:
    """How much of the land in each row of readings has each name. The first name is water."""
    land = np.maximum((readings > 0).sum(axis=1), 1)
    found = {name: np.zeros(len(readings)) for name in names}
    for number, name in enumerate(names[1:], 1):
        found[name] += (readings == number).sum(axis=1) / land
    found[names[0]] += (readings == 0).all(axis=1)
    return found
