"""Towns of 5,000 people and more, capitals of any size, and remote villages."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from engine.core.names import shorten
from engine.geo import spelling, store
from engine.geo.boxes import GeoBox
from engine.geo.spelling import UnclearName

_CLEARLY_LARGER = 8
"""A name means the largest town that has it, if that has this many times the people of the next."""
_NO_TOWN = re.compile(r"^Isle [oO]f |^Zona? |\b(County|District|Municipality|Province|Estate)$|\d")
"""The source lists some islands and districts among its towns."""
_RIVAL_SHARE = 0.5
_SHORT_COUNTRIES = {"US": "USA", "GB": "UK", "AE": "UAE", "CZ": "Czech Republic"}


@dataclass(frozen=True)
class Town:
    name: str
    latitude: float
    longitude: float
    population: int
    country: str
    """The two-letter code."""
    country_name: str
    province: str
    is_capital: bool
    has_airport: bool
    other_names: int
    """How many it has, in all languages. It tells Venice from its larger neighbour Mestre."""

    @property
    def full_name(self) -> str:
        province = self.province if self.province != self.name else ""
        return ", ".join(filter(None, [self.name, province, self.country_name]))

    def lies_in(self, where: str) -> bool:
        short = _SHORT_COUNTRIES.get(self.country, "")
        names = self.country, self.country_name, self.province, short
        return spelling.key(where) in map(spelling.key, names)


class _Gazetteer:
    """Largest first."""

    def __init__(self) -> None:
        self.heading, numbers = store.read("towns")
        self.names: list[str] = self.heading["names"]
        self.numbers = numbers.reshape(-1, len(self.names))

    def town(self, index: int) -> Town:
        north, east, people, country, province, *flags, others, _ = self.numbers[:, index].tolist()
        code, country_name = self.heading["countries"][country]
        return Town(
            self.names[index],
            north / store.STEPS_IN_A_DEGREE,
            east / store.STEPS_IN_A_DEGREE,
            people,
            code,
            country_name,
            self.heading["provinces"][province],
            is_capital=bool(flags[0]),
            has_airport=bool(flags[1]),
            other_names=others,
        )

    @cached_property
    def keys(self) -> list[str]:
        return spelling.keys(self.names)

    @cached_property
    def other_keys(self) -> list[str]:
        return [f"|{names}|" for names in spelling.keys(store.read("town-names")[0]["names"])]


@cache
def _gazetteer() -> _Gazetteer:
    return _Gazetteer()


def towns_in(box: GeoBox, most: int | None = None) -> list[Town]:
    """Largest first."""
    towns = _gazetteer()
    north, east = towns.numbers[:2] / store.STEPS_IN_A_DEGREE
    inside = (box.south <= north) & (north <= box.north)
    inside &= (east - box.west) % 360 <= box.east - box.west
    people, parents = towns.numbers[2], towns.numbers[-1]
    # Boroughs are left out, but Guadalajara is none of Zapopan, though it has fewer people.
    inside &= (parents < 0) | (people > _RIVAL_SHARE * people[parents])
    found = np.flatnonzero(inside)[:most].tolist()
    return [towns.town(index) for index in found if not _NO_TOWN.search(towns.names[index])]


def towns_called(names: set[str]) -> list[Town]:
    """Those spelt just so, boroughs too. Largest first."""
    towns = _gazetteer()
    return [towns.town(index) for index, name in enumerate(towns.names) if name in names]


def towns_named(name: str) -> list[Town]:
    """All that "Perth" or "Perth, Australia" may mean, the likeliest first."""
    return [town for _, town in _weighed(name)]


def _weighed(name: str) -> list[tuple[float, Town]]:
    towns, (first, *wheres) = _gazetteer(), name.split(",")
    for wanted, within in ((spelling.key(first), wheres), (spelling.key(name), [])):
        if not wanted:
            break
        among = f"|{wanted}|"
        shares = {i: 0.1 for i, others in enumerate(towns.other_keys) if among in others}
        shares |= {i: 1.0 for i, own in enumerate(towns.keys) if own == wanted}
        found = [
            (share * (town.population + 1) * (4 if town.is_capital else 1), town)
            for index, share in shares.items()
            if all(map((town := towns.town(index)).lies_in, within))
        ]
        if found:
            return sorted(found, key=lambda pair: -pair[0])
    return []


def find_town(name: str, is_wanted: Callable[[Town], bool] = lambda town: True) -> Town:
    """The one town meant. Those that are wanted, such as those on a board, come before the rest."""
    everywhere = _weighed(name)
    found = [pair for pair in everywhere if is_wanted(pair[1])] or everywhere
    if not found:
        raise _unknown(name, is_wanted)
    found = [p for p in found if spelling.key(p[1].full_name) == spelling.key(name)] or found
    rivals = [town for weight, town in found if weight * _CLEARLY_LARGER > found[0][0]]
    choices = tuple(dict.fromkeys(town.full_name for town in rivals))[:6]
    if len(choices) > 1:
        message = f'"{name}" means more than one town. Try {spelling.either(choices)}.'
        raise UnclearName(message, choices)
    return rivals[0]


def _unknown(name: str, is_wanted: Callable[[Town], bool]) -> UnclearName:
    towns, first = _gazetteer(), name.split(",")[0]
    close = towns_named(first)
    if not close:
        slips = spelling.near_misses(spelling.key(first), towns.keys, 12)
        close = [towns.town(index) for index, own in enumerate(towns.keys) if own in slips]
    choices = tuple(town.full_name for town in list(filter(is_wanted, close)) or close)[:3]
    advice = f"Did you mean {spelling.either(choices)}?" if choices else "Check its spelling."
    advice += " For a place of under 5,000 people, add its latitude and longitude."
    return UnclearName(f'No town is called "{shorten(name)}". {advice}', choices)
