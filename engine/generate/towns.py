"""Choosing towns that matter and that stand well apart."""

import heapq
import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from engine.board.hexes import Cell, Point
from engine.board.shapes import Box
from engine.core.names import fold, unused
from engine.generate.ground import Ground, holds
from engine.generate.map_area import MapArea
from engine.generate.request import CityChoice
from engine.generate.standing import seats_among, standings
from engine.geo.earth import Earth
from engine.geo.projections import Numbers
from engine.geo.towns import Town

_FOREIGN_WEIGHT = 0.05
_MOST_TOWNS = 4000
_WHIM = 0.25
"""How much the seed may change a town's weight."""


class Weighted(Protocol):
    @property
    def spot(self) -> Point: ...
    @property
    def weight(self) -> float: ...


Spaced = TypeVar("Spaced", bound=Weighted)


@dataclass(frozen=True)
class Candidate:
    town: Town
    spot: Point
    weight: float
    is_foreign: bool
    cell: Cell = (0, 0)
    importance: float = 0.0
    """Its weight, whatever the seed."""
    is_suburb: bool = False
    is_seat: bool = False
    """Whether it is the capital of the region, or of a country that makes up much of it."""


def _are_own(map_area: MapArea, earth: Earth, towns: list[Town], spots: Numbers) -> list[bool]:
    """Outlines are a little off, so near one a town goes with the rest of its province."""
    if not map_area.region.outline:
        return [True] * len(towns)
    inside = holds(map_area.outline_on(earth, 0.5 / earth.km_per_mm), spots).tolist()
    around = map_area.outline_on(earth, 2 / earth.km_per_mm).buffer(6 / earth.km_per_mm, 2)
    near = holds(around, spots).tolist()
    countries = {town.country for town in compress(towns, inside)}
    counts = Counter((town.province, town.country) for town in towns)
    owners = dict(pair for pair, _ in reversed(counts.most_common()))
    everywhere = Counter(town.country for town in towns)
    for index in np.flatnonzero(near).tolist():
        # A town with no province lies just off every coast.
        # One that the outline gives to a province abroad, like Narva, is misplaced as well.
        town = towns[index]
        is_astray = not town.province or owners[town.province] != town.country
        inside[index] |= is_astray and town.country in countries
    within, nearby = (
        Counter((t.country, part) for t in compress(towns, which) for part in {t.province, ""})
        for which in (inside, near)
    )

    def belongs(country: str, province: str = "") -> bool:
        is_stray = within[country, ""] < min(3, everywhere[country] / 2)
        return not is_stray and within[country, province] > 0.4 * nearby[country, province]

    return [
        is_near and belongs(town.country) and (is_inside or belongs(town.country, town.province))
        for town, is_near, is_inside in zip(towns, near, inside, strict=True)
    ]


def _worth_weighing(towns: list[Town], spots: Numbers, area: Box, size: float) -> NDArray[np.bool_]:
    """On the board. Of a continent's many, only the largest of all and of each small square."""
    inside = np.flatnonzero(((spots >= area[:2]) & (spots <= area[2:])).all(axis=1))
    side = math.sqrt((area[2] - area[0]) * (area[3] - area[1]) / (_MOST_TOWNS * size))
    columns, rows = ((spots[inside] - area[:2]) // side).astype(int).T
    kept = np.zeros(len(towns), dtype=bool)
    kept[inside[: round(_MOST_TOWNS * size)]] = True
    kept[inside[np.unique(columns * 100_000 + rows, return_index=True)[1]]] = True
    kept[[number for number in inside.tolist() if towns[number].is_capital]] = True
    return kept


def candidates_in(map_area: MapArea, earth: Earth, area: Box) -> list[Candidate]:
    """The towns on a board, weightiest first."""
    towns = map_area.atlas.towns_in(earth.box_under(area))
    spots = np.column_stack(
        earth.project([t.latitude for t in towns], [t.longitude for t in towns])
    )
    kept = _worth_weighing(towns, spots, area, map_area.size)
    towns, spots = list(compress(towns, kept.tolist())), spots[kept]
    own = _are_own(map_area, earth, towns, spots)
    seats = seats_among(list(compress(towns, own)), map_area.region.name)
    ranks, found = standings(towns, spots * earth.km_per_mm, seats), []
    for town, (x, y), is_own, rank in zip(towns, spots.tolist(), own, ranks, strict=True):
        importance = rank.importance * (1 if is_own else _FOREIGN_WEIGHT)
        weight = importance * (1 + map_area.town_rng.uniform(-_WHIM, _WHIM))
        is_seat = town.is_capital and town in seats
        found.append(
            Candidate(town, (x, y), weight, not is_own, (0, 0), importance, rank.is_suburb, is_seat)
        )
    # A capital is among the first, however small it is.
    third = min(heapq.nlargest(3, (candidate.weight for candidate in found)), default=0)
    found = [replace(c, weight=max(c.weight, third)) if c.is_seat else c for c in found]
    return sorted(found, key=lambda candidate: -candidate.weight)


def ticked_among(map_area: MapArea, candidates: Iterable[Candidate]) -> dict[Candidate, str]:
    """Those that the maker has ticked, each with its kind. Empty if the draft is to choose."""
    asked = dict(map_area.ticked)
    return {
        c: asked.pop(c.town.full_name) for c in candidates if asked and c.town.full_name in asked
    }


def offer(map_area: MapArea, candidates: Sequence[Candidate], kinds: dict[Town, str]) -> None:
    """Lists the draft's towns for the maker to tick, with the next few that it left out."""
    others = [c.town for c in candidates if not c.is_foreign][: max(60, 4 * len(kinds))]
    towns = sorted(dict.fromkeys([*kinds, *others]), key=lambda town: -town.population)
    map_area.choices.extend(
        CityChoice(town.full_name, town.name, town.population, kinds.get(town, ""))
        for town in towns
    )


def candidates_on(ground: Ground, foreign: bool = False) -> list[Candidate]:
    """The weightiest town of each cell of land. One that the grid puts in the sea steps ashore."""
    grid, found = ground.grid, dict[Cell, Candidate]()
    for candidate in candidates_in(ground.map_area, ground.earth, ground.area):
        if candidate.is_foreign and not foreign:
            continue
        cell = grid.cell_at(candidate.spot)
        if not grid.is_land(cell) or candidate.is_foreign == (cell in ground.own):
            near = [
                other
                for other in grid.neighbours(cell)
                if grid.is_land(other) and candidate.is_foreign != (other in ground.own)
            ]
            if not near:
                continue
            cell = min(near, key=lambda other: math.dist(grid.centre(other), candidate.spot))
        if cell not in found:
            found[cell] = replace(candidate, cell=cell, spot=grid.centre(cell))
    return list(found.values())


def spaced(
    candidates: Sequence[Spaced],
    count: int,
    usual_gap: float,
    least_gap: float,
    taken: Iterable[Point] = (),
) -> list[Spaced]:
    """Up to `count`. Each next is the one with the best mix of weight and room around it."""
    spots = np.array([candidate.spot for candidate in candidates]).reshape(-1, 2)
    weights = np.array([candidate.weight for candidate in candidates]) ** 0.4
    gaps = np.full(len(candidates), np.inf)
    for spot in taken:
        gaps = np.minimum(gaps, np.hypot(*(spots - spot).T))
    chosen: list[Spaced] = []
    while len(chosen) < count and (gaps >= least_gap).any():
        room = np.minimum(gaps / usual_gap, 1) ** 2.5 * np.clip(gaps / usual_gap, 1, 2)
        best = int(np.argmax(np.where(gaps >= least_gap, weights * room, 0)))
        chosen.append(candidates[best])
        gaps = np.minimum(gaps, np.hypot(*(spots - spots[best]).T))
    return chosen


class PlaceNamer:
    """Gives each place a name of its own."""

    def __init__(self) -> None:
        self._taken: set[str] = set()

    def has(self, name: str) -> bool:
        return fold(name) in self._taken

    def name(self, wanted: str, *qualifiers: str) -> str:
        options = [wanted, *(f"{wanted} ({word})" for word in qualifiers if word)]
        name = next((n for n in options if not self.has(n)), None) or unused(wanted, self._taken)
        self._taken.add(fold(name))
        return name

    def town(self, town: Town) -> str:
        name = re.sub(
            r" \([a-z ]+\)$|-sh?i$| / .*", "", town.name
        )  # "Kalibo (poblacion)", "Fukui-shi"
        return self.name(name, town.province, town.country_name)
