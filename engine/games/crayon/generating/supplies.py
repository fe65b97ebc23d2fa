"""Loads for cities: what each is known for, then what its province, country and land give."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from random import Random

import numpy as np

from engine.board.hexes import Cell
from engine.board.model import Map
from engine.games.crayon.loads import LOADS
from engine.generate import habitats
from engine.generate.ground import Ground
from engine.generate.habitats import DEPOSITS, INDUSTRIES, Surroundings, habitats_of, picture_of
from engine.geo import known_for
from engine.geo.boxes import GeoBox
from engine.geo.projections import Numbers
from engine.geo.towns import Town

_OWN, _NEAR_BY, _PROVINCE, _COUNTRY, _WIDER_COUNTRY, _EVERYDAY = 14, 7, 4.5, 3, 1, 0.4
"""The strength of a city's claim to a good, by where the claim comes from. A country counts for
less where the province has a line of its own."""
_SAME_TOWN_KM, _NEAR_BY_KM = 10, 160
_FARMS = ("fields", "cropland", "paddy", "range", "pasture")
_LAST_RESORT = "mail"


class _Claims:
    """For each good, how strong a claim each city has to it."""

    def __init__(self, ground: Ground, towns: list[Town]) -> None:
        self._ground, self._towns = ground, towns
        self._around = Surroundings(ground, towns)
        self.spots = np.array([ground.earth.to_board(t.latitude, t.longitude) for t in towns])
        self.strengths: dict[str, Numbers] = defaultdict(lambda: np.zeros(len(towns)))
        self.fame: dict[str, float] = defaultdict(float)
        """How much of the board is known for each good, from 0 to about 1."""
        countries = np.array([town.country for town in towns])
        provinces = np.array([self._province_of(town) for town in towns])
        for country in dict.fromkeys(countries.tolist()):
            here = countries == country
            if known_for.of_country(country):
                self._add_towns(country, here * 1.0)
                self._add_provinces(country, np.where(here, provinces, "-"))
                everyday = habitats.everyday_goods()
            else:
                everyday = habitats.invented_goods()
            for good in everyday:
                self._add(good, _EVERYDAY * here * self._around.suit(good) ** 2)
        self._add(_LAST_RESORT, np.full(len(towns), 1e-9))

    def _add(self, good: str, strengths: Numbers) -> None:
        if strengths.any():
            self.strengths[good] = np.maximum(self.strengths[good], strengths)

    def _province_of(self, town: Town) -> str:
        """A town on the shore may lie just outside its province's outline."""
        if town.province or not known_for.of_provinces(town.country):
            return town.province
        north, east = town.latitude, town.longitude
        near = self._ground.atlas.towns_in(GeoBox(east - 3, north - 2, east + 3, north + 2))
        near = [other for other in near if other.province and other.country == town.country]
        near.sort(key=lambda other: math.dist((other.latitude, other.longitude), (north, east)))
        return near[0].province if near else ""

    def _add_towns(self, country: str, here: Numbers) -> None:
        """A town that the board has no room for lends its goods to the nearest city."""
        ground = self._ground
        reach_km = min(_NEAR_BY_KM, 4 * ground.hex_km)
        for town, goods in known_for.of_towns(country).items():
            spot = ground.earth.to_board(town.latitude, town.longitude)
            km = np.where(here, np.hypot(*(self.spots - spot).T) * ground.earth.km_per_mm, np.inf)
            nearest = np.arange(len(km)) == km.argmin()
            is_own = km.min() < _SAME_TOWN_KM
            if is_own or (km.min() < reach_km and ground.grid.cell_at(spot) in ground.own):
                for rank, good in enumerate(goods):
                    lent = _NEAR_BY * (1 - 0.5 * km.min() / reach_km) * self._around.allow(good)
                    self._add(good, nearest * (_OWN if is_own else lent) * 0.8**rank)

    def _add_provinces(self, country: str, provinces: Numbers) -> None:
        """A country's good that some of its provinces are known for is left to those."""
        towns, tabled = known_for.of_towns(country), known_for.of_provinces(country)
        for name, goods in tabled.items():
            if name in provinces:
                placed = {picture_of(g) for t in towns if t.province == name for g in towns[t]}
                self._spread(goods, _PROVINCE, (provinces == name) * 1.0, placed)
        regional = {picture_of(good) for goods in tabled.values() for good in goods}
        placed = regional | {picture_of(good) for goods in towns.values() for good in goods}
        has_line = np.isin(provinces, list(tabled))
        rest = (provinces != "-") & ~has_line
        national = known_for.of_country(country)
        self._spread(national, _COUNTRY, rest * 1.0, placed, regional)
        common = [good for good in national if picture_of(good) not in regional]
        self._spread(common, _WIDER_COUNTRY, has_line.astype(float), placed)
        for rank, good in enumerate(national):
            self.fame[good] += 0.5 * 0.88**rank * has_line.mean()

    def _spread(
        self,
        goods: Sequence[str],
        strength: float,
        here: Numbers,
        placed: set[str],
        regional: Collection[str] = (),
    ) -> None:
        """Over the cities that suit them. The table says where the `placed` pictures' mines and
        works are, and that the `regional` ones belong to other provinces."""
        for rank, good in enumerate(goods):
            ground, suits = habitats_of(good)[0].ground, here * self._around.suit(good)
            if strength == _PROVINCE and ground in _FARMS and not suits.any():
                # Rice does grow in Hokkaido: a province's line knows better than a habitat.
                suits = 0.6 * here * self._around.suit("vegetables")
            if picture_of(good) in placed:
                elsewhere = 0 if strength == _WIDER_COUNTRY else 0.4
                suits *= 0 if ground in DEPOSITS else elsewhere if ground in INDUSTRIES else 1
            elif ground in (*DEPOSITS, "city"):
                suits[np.argsort(suits, kind="stable")[:-2]] = 0
            suits *= 0.3 if picture_of(good) in regional else 1
            self._add(good, strength * 0.94**rank * suits)
            self.fame[good] += 0.88**rank * float(here.mean()) * strength / _PROVINCE


def _dealt(claims: _Claims, room: list[int], reach: float, rng: Random) -> list[list[str]]:
    """The strongest claim is met first. Each source of a load weakens the other claims to it, the
    far ones most, so that a load is worth carrying."""
    goods = sorted(claims.strengths)
    strengths = np.array([claims.strengths[good] for good in goods])
    luck = np.random.default_rng(rng.getrandbits(32)).uniform(0.8, 1, strengths.shape)
    is_foremost = strengths >= _OWN
    strengths *= luck * (1 + is_foremost)
    pictures = np.array([picture_of(good) for good in goods])
    most_loads = min(max(12, 0.52 * sum(room)), 26 + 1.4 * math.sqrt(sum(room)))
    fading = 0.55 ** min(1, 2 * most_loads / sum(room))
    fame = np.array([claims.fame[good] for good in goods])
    welcome = np.outer(1 + 4 * fame / max(fame.max(), 0.01), np.ones(len(room)))
    gaps = np.full(strengths.shape, np.inf)
    sources = np.zeros(len(goods))
    loads: list[list[str]] = [[] for _ in room]
    for _ in range(sum(room)):
        # Past the usual number of loads, little is let in but what a city is best known for.
        crowding = 0.75 ** max(0, np.count_nonzero(sources) - 0.8 * most_loads)
        scores = (
            strengths
            * welcome
            * np.where((sources > 0)[:, None] | is_foremost, 1, max(crowding, 0.02))
        )
        good, city = divmod(int(scores.argmax()), len(room))
        if not scores[good, city]:
            break
        loads[city].append(goods[good])
        sources[good] += 1
        gaps[good] = np.minimum(gaps[good], np.hypot(*(claims.spots - claims.spots[city]).T))
        welcome[good] = fading ** (sources[good] - 1) * np.where(gaps[good] < reach, 1, 0.7)
        strengths[good, city] = 0
        # Two loads with one picture could not be told apart.
        strengths[(pictures == pictures[good]) & (np.arange(len(goods)) != good)] = 0
        strengths[:, city] *= 0.8 if len(loads[city]) < room[city] else 0
    return loads


def with_loads(board: Map, ground: Ground, towns: Mapping[Cell, Town]) -> Map:
    """`towns` has the town in the cell of each city."""
    cities, rng = [place for place in board.places if place.kind != "port"], ground.map_area.rng
    claims = _Claims(ground, [towns[city.at] for city in cities if city.at])
    # A second load goes to the major cities, and to those others that have most to offer.
    second = np.sort(list(claims.strengths.values()), axis=0)[-2:][0]
    second *= [rng.uniform(0.7, 1) for _ in cities]
    rich = (second > np.quantile(second, 0.58)).tolist()
    room = [1 + (c.kind == "major" or is_rich) for c, is_rich in zip(cities, rich, strict=True)]
    loads = [
        [good.capitalize() for good in goods]
        for goods in _dealt(claims, room, 0.2 * max(board.size), rng)
    ]
    sources = Counter(load for names in loads for load in names)
    chips = {load: count + 1 for load, count in sorted(sources.items()) if count > 2}
    stocked = (replace(c, fields={LOADS.key: n}) for c, n in zip(cities, loads, strict=True))
    return board.with_items(*stocked).with_table(LOADS.key, chips)
