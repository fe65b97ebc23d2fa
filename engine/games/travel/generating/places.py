"""Destinations of three colours, and the stops between them."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import shapely

from engine.board.hexes import Point
from engine.board.model import Place, rounded
from engine.board.shapes import grown
from engine.generate.map_area import MapArea
from engine.generate.towns import Candidate, PlaceNamer, candidates_in, spaced
from engine.geo import outlines
from engine.geo.earth import Earth
from engine.geo.towns import Town

FEWEST_DESTINATIONS = 9
_MM2_A_DESTINATION = 2100
_DESTINATIONS_APART_MM, _STOPS_APART_MM, _RIM_MM = 15.0, 17.0, 9.0
_SAYS_LAKE = re.compile(r" |(?:see|meer|järvi|vatn|kol?)$")
_SIGHTS = {
    "range/mtn": 3, "desert": 3, "gorge": 9, "delta": 3, "wetlands": 3, "valley": 2, "lake": 6,
    "island": 1, "pen/cape": 1, "peninsula": 0.3, "plateau": 0.5, "depression": 1,
}  # fmt: skip
"""How much of a sight each kind of named area is, for its size."""


@dataclass(frozen=True)
class ChosenPlace:
    place: Place
    weight: float
    country: str
    town: Town | None = None

    @property
    def spot(self) -> Point:
        assert self.place.xy
        return self.place.xy


def _of_town(candidate: Candidate) -> ChosenPlace:
    town = candidate.town
    place = Place(town.name, "stop", xy=rounded(candidate.spot))
    return ChosenPlace(place, candidate.weight, town.country_name, town)


def _landmarks(map_area: MapArea, earth: Earth, size: Point) -> Iterator[ChosenPlace]:
    """Ranges, deserts, islands and lakes, each at a dry spot within the region."""
    atlas, area = map_area.atlas, grown((0.0, 0.0, *size), -_RIM_MM)
    frame = map_area.outline_on(earth, 0.5).intersection(shapely.box(*area))
    dry = (atlas.land(earth, size) - atlas.lakes(earth, size)).intersection(frame)
    dry = outlines.merged([dry.simplify(0.3).buffer(0)])
    countries = atlas.features_on(earth, area, "countries", 1.0)
    names = [country.name for country, parts in countries.items() for _ in parts]
    borders = shapely.STRtree([part for parts in countries.values() for part in parts])
    for source in ("areas", "lakes"):
        for feature, parts in atlas.features_on(earth, area, source, 0.5).items():
            interest = _SIGHTS.get("lake" if source == "lakes" else feature.kind, 0)
            if not feature.name or not interest or len(feature.name) > 26 or not names:
                continue
            shape = max(outlines.polygons_of(parts), key=shapely.area, default=None)
            # What fills much of the board is no place to go to.
            if shape is None or not 2 < shape.area < 0.25 * dry.area:
                continue
            ground = dry.intersection(shape.buffer(2, 2) if source == "lakes" else shape)
            if ground.is_empty or (source == "areas" and ground.area < 0.3 * shape.area):
                continue
            spot = max(shapely.get_parts(ground), key=shapely.area).representative_point()
            is_bare = source == "lakes" and not _SAYS_LAKE.search(feature.name)
            name = f"Lake {feature.name}" if is_bare else feature.name
            place = Place(name, "wonder", xy=rounded((spot.x, spot.y)))
            weight = interest * math.sqrt(shape.area) * map_area.town_rng.uniform(0.75, 1.25)
            yield ChosenPlace(place, weight, names[int(borders.nearest(spot))])


def _importance(town: ChosenPlace) -> ChosenPlace:
    """A small town with many foreign names has something to see."""
    assert town.town
    return replace(town, weight=(1 + town.town.other_names) ** 4 / (town.town.population + 9000))


def choose_places(
    map_area: MapArea, earth: Earth, size: Point, land_mm2: float
) -> list[ChosenPlace]:
    """Red for capitals or else the largest cities, blue for the next, green for landmarks."""
    found = candidates_in(map_area, earth, grown((0.0, 0.0, *size), -_RIM_MM))
    towns = [_of_town(candidate) for candidate in found if not candidate.is_foreign]
    usual = max(land_mm2 / _MM2_A_DESTINATION, min(land_mm2 / 700, 30 * map_area.size))
    count = map_area.town_count(usual, FEWEST_DESTINATIONS)
    count = max(FEWEST_DESTINATIONS, len(spaced(towns, count, 1, _DESTINATIONS_APART_MM)))
    gap = max(_DESTINATIONS_APART_MM, math.sqrt(land_mm2 / count))
    chosen: list[ChosenPlace] = []
    namer = PlaceNamer()

    def take(kind: str, among: list[ChosenPlace], most: int, usual: float, least: float) -> int:
        picked = spaced(among, most, usual, least, [choice.spot for choice in chosen])
        for one in picked:
            name = namer.town(one.town) if one.town else namer.name(one.place.name, one.country)
            chosen.append(replace(one, place=replace(one.place, name=name, kind=kind)))
        return len(picked)

    reds, greens = max(4, round(count / 3)), max(2, round(count / 4))
    capitals = [choice for choice in towns if choice.town and choice.town.is_capital]
    has_capitals = len(spaced(capitals, reds, 1, _DESTINATIONS_APART_MM)) == reds
    take("capital", capitals if has_capitals else towns, reds, gap, _DESTINATIONS_APART_MM)
    others = [c for c in towns if c.town and not (has_capitals and c.town.is_capital)]
    take("city", others, count - reds - greens, 0.9 * gap, _DESTINATIONS_APART_MM)
    landmarks = list(_landmarks(map_area, earth, size))
    greens -= take("wonder", landmarks, greens, 0.6 * gap, _DESTINATIONS_APART_MM)
    take("wonder", list(map(_importance, others)), greens, 0.8 * gap, _DESTINATIONS_APART_MM)
    stops = int(np.clip(land_mm2 / 900 - len(chosen), len(chosen) / 2, 4 * len(chosen)))
    take("stop", towns, stops, 1.7 * _STOPS_APART_MM, _STOPS_APART_MM)
    return chosen
