"""Countries, provinces, islands, ranges, seas and continents, by name."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

import shapely
import tomli
from shapely.geometry.base import BaseGeometry

from engine.core import folders
from engine.core.names import shorten
from engine.geo import spelling
from engine.geo.boxes import GeoBox, read_box
from engine.geo.layers import Feature, LayerName, layer
from engine.geo.mainland import area_km2, box_around, mainland, together
from engine.geo.spelling import UnclearName
from engine.geo.towns import towns_named

_WITH_OUTLINES = ("island", "island group", "continent")
"""Of the named areas. A range or a desert is shown with all that lies around it."""
_ALSO = {
    "GB": ("UK", "Britain"),
    "NL": ("Holland",),
    "CD": ("Congo", "DR Congo", "DRC"),
    "MM": ("Burma",),
    "TR": ("Türkiye",),
    "SZ": ("Swaziland",),
    "AE": ("UAE",),
}
_COUNTRY_WEIGHT, _CLEARLY_LARGER = 8, 4
"""A name means the largest place that has it, if that is clearly so. A country counts for more."""


@dataclass(frozen=True)
class Region:
    name: str
    box: GeoBox
    outline: tuple[BaseGeometry, ...] = ()
    """Polygons in the box's own longitudes. With none, the region is all of its box."""


@dataclass(frozen=True)
class _Entry:
    name: str
    also: tuple[str, ...]
    kind: str
    layer: LayerName
    features: tuple[Feature, ...]
    where: tuple[str, ...] = ()
    """The names of its country, the usual one first."""

    @cached_property
    def parts(self) -> list[BaseGeometry]:
        return together(layer(self.layer).parts_of(self.features))

    @cached_property
    def area(self) -> float:
        return sum(map(area_km2, self.parts))

    @property
    def full_name(self) -> str:
        return f"{self.name}, {self.where[0] if self.where else self.kind}"

    def is_known_as(self, word: str) -> bool:
        return spelling.key(word) in spelling.keys((self.kind, *self.where))

    def overlaps(self, other: "_Entry") -> bool:
        small, large = sorted((self, other), key=lambda entry: entry.area)
        spot = small.parts[0].representative_point()
        return any(part.contains(spot) for part in large.parts)

    def region(self) -> Region:
        if self.layer == "seas" or (self.layer == "areas" and self.kind not in _WITH_OUTLINES):
            west, south, east, north = box_around(self.parts)
            spare = 0.06 * max(east - west, north - south) if east - west < 300 else 0
            box = GeoBox(
                west - spare, max(-90, south - spare), east + spare, min(90, north + spare)
            )
            return Region(self.name, box)
        if self.layer == "countries" and len(self.features) > 1:
            countries = (layer(self.layer).parts_of([feature]) for feature in self.features)
            parts = mainland([part for country in countries for part in mainland(country)])
        else:
            parts = mainland(self.parts)
        return Region(self.name, box_around(parts), tuple(parts))


def _country_names(country: Feature) -> tuple[str, ...]:
    return (*country.also, *_ALSO.get(country.country, ()))


def _entries() -> Iterator[_Entry]:
    subregions: dict[str, list[Feature]] = defaultdict(list)
    names_of: dict[str, tuple[str, ...]] = {}
    for country in layer("countries").features:
        yield _Entry(country.name, _country_names(country), "country", "countries", (country,))
        subregions[country.within[1]].append(country)
        names = (country.name, country.country, *_country_names(country))
        names_of |= dict.fromkeys(names, names)
    unions: dict[tuple[str, str], list[Feature]] = defaultdict(list)
    for province in layer("provinces").features:
        state, *groups = province.within
        where = names_of.get(state, (state,))
        yield _Entry(province.name, province.also, "province", "provinces", (province,), where)
        for group in set(groups) - {state, ""}:
            unions[group, state].append(province)
    for (name, state), provinces in sorted(unions.items()):
        yield _Entry(name, (), "province", "provinces", tuple(provinces), names_of.get(state, ()))
    for name, countries in subregions.items():
        yield _Entry(name, (), "group of countries", "countries", tuple(countries))
    for source in ("areas", "seas"):
        pieces: dict[tuple[str, str], list[Feature]] = defaultdict(list)
        for area in layer(source).features:
            pieces[area.name, area.kind].append(area)
        for (name, kind), areas in pieces.items():
            kind = {"range/mtn": "mountains", "pen/cape": "peninsula"}.get(kind, kind)
            yield _Entry(name, areas[0].also, kind, source, tuple(areas))


@cache
def _index() -> dict[str, list[_Entry]]:
    index: dict[str, list[_Entry]] = defaultdict(list)
    entries = [entry for entry in _entries() if entry.name]
    spelt = spelling.keys("|".join((entry.name, *entry.also)) for entry in entries)
    for entry, keys in zip(entries, spelt, strict=True):
        for key in dict.fromkeys(filter(None, keys.split("|"))):
            index[key].append(entry)
    return dict(index)


@cache
def _groups() -> dict[str, tuple[str, dict[str, Any]]]:
    groups = tomli.loads((folders.bundled("resources") / "geo" / "groups.toml").read_text("utf-8"))
    return {
        spelling.key(alias): (name, group)
        for name, group in groups.items()
        for alias in (name, *group.get("also", ()))
    }


def region_names() -> list[str]:
    """For completing what is typed."""
    names = {entry.name for entries in _index().values() for entry in entries}
    return sorted(names | {name for name, _ in _groups().values()}, key=spelling.key)


def _joined(name: str, regions: list[Region]) -> Region:
    parts = together([p for r in regions for p in r.outline or [shapely.box(*r.box)]])
    return Region(name, box_around(parts), tuple(parts))


def _meant(name: str, entries: list[_Entry]) -> _Entry:
    wanted = spelling.key(name.split(",")[0])

    def weight(entry: _Entry) -> float:
        if entry.kind == "country":
            return entry.area * _COUNTRY_WEIGHT
        share = 1 if spelling.key(entry.name) == wanted else 0.1
        return entry.area * share * (1 if entry.layer == "provinces" else 0.2)

    # A full name, as offered among the choices, is never unclear.
    exact = [entry for entry in entries if spelling.key(entry.full_name) == spelling.key(name)]
    best, *others = sorted(exact or entries, key=weight, reverse=True)
    apart = [other for other in others if not other.overlaps(best)]
    is_shared = sum(entry.kind == "country" for entry in (best, *apart)) > 1
    rivals = [
        other
        for other in apart
        if weight(other) * _CLEARLY_LARGER > weight(best) or (is_shared and other.kind == "country")
    ]
    choices = tuple(dict.fromkeys(entry.full_name for entry in (best, *rivals)))[:6]
    if len(choices) > 1:
        message = f'"{name}" means more than one place. Try {spelling.either(choices)}.'
        raise UnclearName(message, choices)
    # "Ireland" is better as the island, which holds the country and little more.
    islands = (e for e in others if e.kind == "island" and e not in apart and e.name == best.name)
    whole = next((e for e in islands if 1.15 < e.area / best.area < 1.6), None)
    return whole if whole and best.kind == "country" else best


def find_region(name: str) -> Region:
    """Such as "Peru", "Georgia, USA" or "Spain + Portugal"."""
    if len(several := [part.strip() for part in name.split("+") if part.strip()]) > 1:
        regions = [find_region(part) for part in several]
        return _joined(" and ".join(region.name for region in regions), regions)
    if spelling.key(name) in _groups():
        title, group = _groups()[spelling.key(name)]
        if "box" in group:
            return Region(title, read_box(group["box"]))
        return _joined(title, [find_region(part) for part in group["parts"]])
    first, *wheres = name.split(",")
    named = _index().get(spelling.key(first), [])
    found = [entry for entry in named if all(map(entry.is_known_as, wheres))]
    if found := found or _index().get(spelling.key(name), []):
        return _meant(name, found).region()
    if " and " in name:  # "Britain and Ireland", but only now, for there is Trinidad and Tobago
        with suppress(UnclearName):
            return find_region(name.replace(" and ", "+"))
    raise _unknown(name, named)


def _unknown(name: str, namesakes: list[_Entry]) -> UnclearName:
    choices = [entry.full_name for entry in namesakes]
    if not choices:
        for key in spelling.near_misses(spelling.key(name), [*_groups(), *_index()]):
            choices.append(_groups()[key][0] if key in _groups() else _index()[key][0].name)
    advice = "Name a country, a province, an island or a continent, or give a box."
    if (towns := towns_named(name)) and towns[0].population > 50_000:
        choices = list(filter(None, [towns[0].province, towns[0].country_name]))
        advice = f"It is a town. Try {spelling.either(choices)}, or give a box around it."
    elif choices:
        advice = f"Did you mean {spelling.either(dict.fromkeys(choices))}?"
    message = f'No region is called "{shorten(name)}". {advice}'
    return UnclearName(message, tuple(dict.fromkeys(choices)))
