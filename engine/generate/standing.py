"""How much each town matters: its people, those of its suburbs, its fame and its government."""

import math
from collections import Counter
from functools import cache
from typing import NamedTuple

import numpy as np
import tomli

from engine.core import folders
from engine.geo import spelling
from engine.geo.projections import Numbers
from engine.geo.towns import Town

_CAPITAL_WEIGHT, _SEAT_WEIGHT, _SUBURB_WEIGHT = 1.6, 3.0, 0.05
_SUBURBS_FROM, _MOST_CHIEFS = 40_000, 1500
_SUBURBS_SHARE = 0.5
"""Of the people around a city, the share that counts for it. Some are counted in it already."""
_RIVAL_SHARE = 0.3
"""A neighbour with this share of a city's people, like Yokohama, is a city in its own right."""
_ALWAYS_A_CITY, _SAME_CITY_KM = 2_500_000, 8
_OTHER_SCRIPTS_FROM = 300_000
"""The data keeps the names of larger towns in other scripts too."""
_LEADING_COUNTRY = 0.15


class Standing(NamedTuple):
    importance: float
    is_suburb: bool


@cache
def _provincial_seats() -> dict[tuple[str, str], str]:
    table = tomli.loads((folders.bundled("resources") / "geo" / "seats.toml").read_text("utf-8"))
    return {(code, spelling.key(p)): seat for code in table for p, seat in table[code].items()}


def seats_among(towns: list[Town], region: str) -> set[Town]:
    """The region's own capital, or those of the countries with a good share of its people."""
    people = Counter[str]()
    for town in towns:
        people[town.country] += town.population
    leading = {code for code in people if people[code] >= _LEADING_COUNTRY * people.total()}
    seats = {town for town in towns if town.is_capital and town.country in leading}
    for code in leading:
        if name := _provincial_seats().get((code, spelling.key(region))):
            seats.update([town for town in towns if town.name == name][:1])
    return seats


def _reach_km(people: float) -> float:
    """12 km for a city of 100,000, 20 for a million and at most 35."""
    return min(35, 8 + 0.012 * math.sqrt(people))


def standings(towns: list[Town], spots_km: Numbers, seats: set[Town]) -> list[Standing]:
    """A conurbation goes to its chief city, which need not have the most people."""
    people = np.array([town.population + 300.0 for town in towns])
    names = np.array([town.other_names for town in towns])
    fame = np.clip(names, 0.2, 12) ** 0.5 / 2
    office = [
        (_SEAT_WEIGHT if t in seats else _CAPITAL_WEIGHT if t.is_capital else 1) for t in towns
    ]
    # Within a conurbation, fame counts for more: Venice is chief over Mestre.
    latin = np.where(people < _OTHER_SCRIPTS_FROM, names, 0.6 * names)
    renown = (latin + 1) ** 0.4 * [1.3 if town.name == town.province else 1 for town in towns]
    factor, countries = fame * np.array(office), np.array([town.country for town in towns])
    is_free, is_suburb, around = np.ones(len(towns), bool), np.zeros(len(towns), bool), 0 * people
    is_open = np.array([town not in seats and not town.is_capital for town in towns], dtype=bool)
    for seat in (number for number, town in enumerate(towns) if town.is_capital and town in seats):
        is_here = np.hypot(*(spots_km - spots_km[seat]).T) < _SAME_CITY_KM  # New Delhi is in Delhi
        people[seat] = people[is_here & (countries == countries[seat])].max()
    by_x = np.argsort(spots_km[:, 0], kind="stable")
    xs = spots_km[by_x, 0]
    for chief in np.argsort(-people * factor * renown, kind="stable")[:_MOST_CHIEFS].tolist():
        is_open[chief] = False
        if is_suburb[chief] or people[chief] < _SUBURBS_FROM:
            continue
        reach, x = _reach_km(people[chief]), spots_km[chief, 0]
        near = by_x[slice(*np.searchsorted(xs, (x - 2 * reach, x + 2 * reach)))]
        near = near[is_open[near] & (countries[near] == countries[chief])]
        km = np.hypot(*(spots_km[near] - spots_km[chief]).T)
        is_lesser = people[near] < min(_RIVAL_SHARE * people[chief], _ALWAYS_A_CITY)
        is_suburb[near[km < np.where(is_lesser, reach, 0.6 * reach)]] = True
        people[chief] = people[near[is_suburb[near] & (km < reach)]].max(initial=people[chief])
        commuters = near[(km < 2 * reach) & is_free[near]]
        is_free[commuters] = False
        around[chief] = min(_SUBURBS_SHARE * people[commuters].sum(), 3 * people[chief])
    namesakes: dict[str, int] = {}  # the source has some towns twice
    for number, town in enumerate(towns[:_MOST_CHIEFS]):
        first = namesakes.setdefault(town.name, number)
        is_suburb[number] |= first != number and math.dist(spots_km[first], spots_km[number]) < 60
    importance = (people + around) * factor * np.where(is_suburb, _SUBURB_WEIGHT, 1)
    return list(map(Standing, importance.tolist(), is_suburb.tolist()))
