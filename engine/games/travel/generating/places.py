"""Destinations of three colours, and the stops between them."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from engine.board.hexes import Point
from engine.board.model import Place, rounded
from engine.board.shapes import contains, grown
from engine.generate.ground import holds
from engine.generate.map_area import MapArea
from engine.generate.towns import Candidate, PlaceNamer, candidates_in, offer, spaced, ticked_among
from engine.geo import outlines
from engine.geo.earth import Earth
from engine.geo.towns import Town

FEWEST_DESTINATIONS = 9
_MM2_A_DESTINATION = 2100
_DESTINATIONS_APART_MM, _STOPS_APART_MM, _RIM_MM = 15.0, 17.0, 9.0
_IN_CITY_KM, _FEWEST_GREENS = 8, 4
_COMPACT = ("castle", "palace", "church", "temple", "town", "village", "ancient site", "waterfall")
"""Other sights may stretch for some way."""
_SAYS_LAKE = re.compile(r" |(?:see|meer|järvi|vatn|kol?)$")
_LANDMARKS = {
    "range/mtn": (3, "mountain range"), "desert": (3, "desert"), "gorge": (9, "gorge"),
    "delta": (3, "river delta"), "wetlands": (3, "wetland"), "valley": (2, "valley"),
    "lake": (6, "lake"), "island": (1, "island"), "pen/cape": (1, "peninsula"),
    "peninsula": (0.3, "peninsula"), "plateau": (0.5, "plateau"), "forest": (2, "forest"),
}  # fmt: skip
"""For each kind of named area: how much of a sight it is for its size, and what it is called."""
_FAME_WEIGHTS = {1: 1.0, 2: 12.0, 3: 3000.0, 4: 200_000.0}
_STEPS = [(0.0, 0.0)] + [
    (mm * math.cos(n * math.tau / 12), mm * math.sin(n * math.tau / 12))
    for mm in (1, 2, 3.5, 5, 7)
    for n in range(12)
]
"""How a sight may be moved, to stand on dry land and clear of a city. The shortest first."""


@dataclass(frozen=True)
class ChosenPlace:
    place: Place
    weight: float
    country: str
    position: tuple[float, float]
    """Its true latitude and longitude."""
    town: Town | None = None
    what: str = ""
    """Of what is no town: "castle", say."""
    outline: BaseGeometry | None = None
    """Of a range, desert, island or lake, on the board."""
    span_km: float = 0.0
    note: str = ""

    @property
    def spot(self) -> Point:
        assert self.place.xy
        return self.place.xy


def _of_town(candidate: Candidate) -> ChosenPlace:
    town = candidate.town
    place = Place(town.name, "stop", xy=rounded(candidate.spot))
    position = town.latitude, town.longitude
    return ChosenPlace(place, candidate.weight, town.country_name, position, town)


def _sights(
    map_area: MapArea, earth: Earth, size: Point, towns: list[ChosenPlace], reds: list[ChosenPlace]
) -> Iterator[ChosenPlace]:
    """Those of the region, but for those within a red city."""
    atlas, area = map_area.atlas, grown((0.0, 0.0, *size), -_RIM_MM)
    countries = {choice.town.country: choice.country for choice in towns if choice.town}
    outline = map_area.outline_on(earth, 0.5)
    land, lakes = atlas.land(earth, size), atlas.lakes(earth, size)
    taken = np.array([red.spot for red in reds]).reshape(-1, 1, 2)
    before = Counter[tuple[str, int]]()
    for sight in atlas.sights_in(earth.box_under(area)):
        position = sight.latitude, sight.longitude
        spot = earth.to_board(*position)
        point, spots = shapely.Point(spot), np.array(_STEPS) + spot
        if sight.country not in countries or not contains(area, spot):
            continue
        # What lies off the shore may be further from the outline than what lies over a border.
        slack_km = 3 if land.intersects(point) and not lakes.intersects(point) else 25
        if not shapely.dwithin(outline, point, 0.5 + slack_km / earth.km_per_mm):
            continue
        gaps = np.linalg.norm(taken - spots, axis=2).min(axis=0, initial=np.inf)
        fits = holds(land, spots) & ~holds(lakes, spots) & (gaps > _DESTINATIONS_APART_MM + 0.1)
        if fits.any() and gaps[0] * earth.km_per_mm > _IN_CITY_KM:
            # Each country's best come first, and then no one country has them all.
            rank = before[sight.country, sight.fame]
            before[sight.country, sight.fame] += 1
            weight = _FAME_WEIGHTS[sight.fame] * (0.4 + 0.6 * 0.6**rank) ** 2
            yield ChosenPlace(
                Place(sight.name, "wonder", xy=rounded(spots[fits.argmax()].tolist())),
                weight * map_area.town_rng.uniform(0.85, 1.15),
                countries[sight.country],
                position,
                what=sight.kind,
                span_km=0 if sight.kind in _COMPACT else 40,
                note=sight.note,
            )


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
            interest, what = _LANDMARKS.get("lake" if source == "lakes" else feature.kind, (0, ""))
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
            country, position = names[int(borders.nearest(spot))], earth.to_globe((spot.x, spot.y))
            span_km = 2 * float(shapely.minimum_bounding_radius(shape)) * earth.km_per_mm
            yield ChosenPlace(place, weight, country, position, None, what, shape, span_km)


def _importance(town: ChosenPlace) -> ChosenPlace:
    """A town with many foreign names has something to see."""
    assert town.town
    return replace(town, weight=town.town.other_names**3 * math.log10(town.town.population + 1))


def choose_places(
    map_area: MapArea, earth: Earth, size: Point, land_mm2: float
) -> list[ChosenPlace]:
    """Red for capitals or else the largest cities, blue for the next, green for sights."""
    candidates = candidates_in(map_area, earth, grown((0.0, 0.0, *size), -_RIM_MM))
    towns = [_of_town(candidate) for candidate in candidates if not candidate.is_foreign]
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

    reds, greens = max(4, round(count / 3)), max(2, round(count / 3.4))
    capitals = [choice for choice in towns if choice.town and choice.town.is_capital]
    has_capitals = len(spaced(capitals, reds, 1, _DESTINATIONS_APART_MM)) == reds
    others = [c for c in towns if c.town and not (has_capitals and c.town.is_capital)]
    blues, ticked = others, ticked_among(map_area, candidates)
    if ticked:
        blues = []
        for kind in ("capital", "city"):
            asked = [_of_town(town) for town in ticked if ticked[town] == kind]
            map_area.require_towns(take(kind, asked, len(asked), 1, _DESTINATIONS_APART_MM), 3)
    else:
        take("capital", capitals if has_capitals else towns, reds, gap, _DESTINATIONS_APART_MM)
    sights = list(_sights(map_area, earth, size, towns, chosen))
    # The largest of the blue cities come before the sights, which would crowd them out.
    famous = [sight for sight in sights if sight.note]  # only they have one
    found = take("wonder", famous, greens, 0.7 * gap, _DESTINATIONS_APART_MM)
    take("city", blues, (count - reds - greens) // 2, 0.9 * gap, _DESTINATIONS_APART_MM)
    found += take("wonder", sights, greens - found, 0.7 * gap, _DESTINATIONS_APART_MM)
    if found < greens:
        known = shapely.MultiPoint([sight.spot for sight in sights]).buffer(2, 1)
        areas = [a for a in _landmarks(map_area, earth, size) if not known.intersects(a.outline)]
        found += take("wonder", areas, greens - found, 0.6 * gap, _DESTINATIONS_APART_MM)
    # Towns stand in only as far as four players need green cards.
    lacking = min(greens, _FEWEST_GREENS) - found
    take("wonder", list(map(_importance, others)), lacking, 0.8 * gap, _DESTINATIONS_APART_MM)
    take("city", blues, count - len(chosen), 0.9 * gap, _DESTINATIONS_APART_MM)
    cities = [one for one in chosen if one.place.kind != "wonder"]
    offer(map_area, candidates, {one.town: one.place.kind for one in cities if one.town})
    stops = int(np.clip(land_mm2 / 900 - len(chosen), len(chosen) / 2, 4 * len(chosen)))
    take("stop", towns, stops, 1.7 * _STOPS_APART_MM, _STOPS_APART_MM)
    return chosen
