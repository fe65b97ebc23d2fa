"""Telling the terrain of every cell from a few examples."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from engine.board.grid import NOT_LAND, SEA
from engine.board.hexes import Cell
from engine.photo.cities import LARGE, LikelyCity, likely_cities
from engine.photo.looks import disagreeing, fit_looks
from engine.photo.mileposts import find_marks, with_hidden_ones
from engine.photo.patches import Patches, tone
from engine.photo.pixels import Array, squared_distances

_SURE = 3.0
"""The odds, as a logarithm, from which a cell needs no second look."""


@dataclass(frozen=True)
class Reading:
    terrain: dict[Cell, str]
    doubtful: list[Cell]
    """The worst first."""
    disagreeing: dict[Cell, str]
    """Examples that look like another terrain, with that terrain."""
    cities: list[LikelyCity]


def _blank_letters(patches: Patches, blanks: Mapping[int, str]) -> Array:
    """Sea or no cell, whichever example is nearest in colour."""
    if not blanks:
        return np.full(len(patches.ground), SEA)
    ground = tone(patches.ground)
    nearest = np.argmin(squared_distances(ground, ground[list(blanks)]), axis=1)
    return np.asarray(np.array(list(blanks.values()))[nearest])


def read_terrain(patches: Patches, examples: Mapping[Cell, str], under_cities: str) -> Reading:
    """Every example is a cell of the grid, and keeps the terrain that it was given."""
    given = {patches.index(cell): letter for cell, letter in examples.items()}
    if all(letter in NOT_LAND for letter in given.values()):
        return Reading(dict.fromkeys(patches.grid.cells(), SEA) | dict(examples), [], {}, [])
    odd = disagreeing(patches, given)
    trusted = {at: letter for at, letter in given.items() if at not in odd}
    if set(trusted.values()) != set(given.values()):
        trusted = given  # a terrain must keep some example to be learnt from
    letters = sorted(set(given.values()) - set(NOT_LAND))
    blanks = {at: letter for at, letter in trusted.items() if letter in NOT_LAND}
    taught = {at: -1 if at in blanks else letters.index(each) for at, each in trusted.items()}
    fit = fit_looks(patches, taught)
    marks = find_marks(patches, fit, list(blanks))
    is_plain = (marks.odds > 2) & (fit.misfit < 3)
    cities = (
        likely_cities(patches, fit.misfit > 3, is_plain, list(blanks)) if is_plain.any() else []
    )
    in_city = np.zeros(len(is_plain), bool)
    for city in cities:
        at = patches.index(city.cell)
        in_city[[at, *patches.neighbours[at]] if city.shape == LARGE else at] = True
    odds = np.where(in_city, 2 * _SURE, marks.odds)
    odds = with_hidden_ones(patches, odds, marks.could_hide & ~in_city)
    terrain = np.where(odds > 0, np.array(letters)[marks.kinds], _blank_letters(patches, blanks))
    sureness = np.where(odds > 0, np.minimum(odds, fit.lead), -odds)
    terrain[in_city], sureness[in_city] = under_cities, _SURE
    disputed = {
        patches.cell(at): str(terrain[at])
        for at, letter in given.items()
        if terrain[at] != letter
        and not {terrain[at], letter} <= set(NOT_LAND)
        and (at in odd or (sureness[at] >= _SURE and fit.misfit[at] < 3))
    }
    terrain[list(given)], sureness[list(given)] = list(given.values()), _SURE
    worst = np.argsort(sureness, kind="stable")[: int((sureness < _SURE).sum())]
    return Reading(
        dict(zip(patches.grid.cells(), terrain.tolist(), strict=True)),
        list(map(patches.cell, worst)),
        disputed,
        cities,
    )
