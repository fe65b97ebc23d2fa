"""A whole crayon game from a real region."""

import math
from collections import Counter
from dataclasses import replace

from engine.board.hexes import Cell
from engine.board.model import Course, Map, Place, Zone
from engine.games.crayon.deck_making import make_deck
from engine.games.crayon.generating.ferries import with_ferries
from engine.games.crayon.generating.supplies import with_loads
from engine.generate.crossings import Crossings
from engine.generate.ground import Extent, Ground, islands
from engine.generate.landscape import landscape_of
from engine.generate.map_area import MapArea
from engine.generate.rivers import rivers_of
from engine.generate.sea_names import sea_names
from engine.generate.towns import Candidate, PlaceNamer, candidates_on, spaced

USUAL = Extent(land=2300, cells=6400, longest_side=112, rim=2.5)
FEWEST_CITIES, FEWEST_MAJORS = 10, 3
_CELLS_A_CITY = 46
_SMALLEST_ISLAND = 4
_MAJOR_EXITS = 5
"""Cells of land around a major city's ring, so that every player can get in."""


def _playable_land(ground: Ground, towns: list[Candidate]) -> set[Cell]:
    """The islands that have a town, room for track and a way by sea to the best of them."""
    settled = {town.cell for town in towns}
    worthy = [i for i in islands(ground.grid) if len(i) >= _SMALLEST_ISLAND and i & settled]
    worthy.sort(key=lambda island: -len(island & ground.own))
    return Crossings(ground.grid, lambda cell: 0).joining(worthy, math.inf)[1] if worthy else set()


def _with_room(ground: Ground, town: Candidate, land: set[Cell]) -> Candidate | None:
    """A major city, moved by a cell if its ring would be mostly water."""
    grid = ground.grid
    for cell in (town.cell, *grid.neighbours(town.cell)):
        ring = {cell, *grid.neighbours(cell)} & land
        exits = (ground.beside(ring) & land) - ring
        is_whole = all(map(grid.holds, grid.within(2, cell)))
        if cell in land and is_whole and len(ring) >= 5 and len(exits) >= _MAJOR_EXITS:
            return replace(town, cell=cell, spot=grid.centre(cell))
    return None


def _cities(ground: Ground, towns: list[Candidate]) -> dict[Candidate, str]:
    """Each with its kind."""
    map_area, size = ground.map_area, ground.hexes.size_mm
    land = _playable_land(ground, towns)
    towns = [town for town in towns if town.cell in land]
    usual = max(len(land) / _CELLS_A_CITY, min(len(land) / 20, 32 * map_area.size))
    count = map_area.town_count(usual, FEWEST_CITIES)
    map_area.require_towns(len(towns), FEWEST_CITIES)

    def gap(among: int) -> float:
        return size * math.sqrt(len(land) / among)

    most = len(spaced(towns, count, gap(count), 2.9 * size))
    wanted = max(FEWEST_MAJORS, round(min(most / 5.5, 8 * math.sqrt(most / 50))))
    roomy = (_with_room(ground, town, land) for town in towns[: 60 * wanted] if not town.is_foreign)
    majors = spaced(list(filter(None, roomy)), wanted, 0.6 * gap(wanted), 5.5 * size)
    if len(majors) < FEWEST_MAJORS:
        raise map_area.too_little_land()
    crowded = {cell for major in majors for cell in ground.grid.within(3, major.cell)}
    others = spaced(
        [town for town in towns if town.cell not in crowded],
        count - len(majors),
        0.85 * gap(count),
        2.9 * size,
        [major.spot for major in majors],
    )
    map_area.require_towns(len(majors) + len(others), FEWEST_CITIES)
    others.sort(key=lambda town: -town.weight)
    sizes = {town: "medium" if n < 0.45 * len(others) else "small" for n, town in enumerate(others)}
    return dict.fromkeys(majors, "major") | sizes


def _waters(ground: Ground) -> list[Course]:
    lakes, inlets = ground.narrow_waters()
    found = [Course("river", name, tuple(edges)) for name, edges in rivers_of(ground, 0.3, 6)]
    # An inlet of one edge looks like a blot.
    corners = Counter(end for edge in inlets for end in ground.grid.edge_ends(edge))
    inlets = [e for e in inlets if any(corners[end] > 1 for end in ground.grid.edge_ends(e))]
    narrow = (("lake", lakes), ("inlet", inlets))
    return found + [Course(kind, "", tuple(edges)) for kind, edges in narrow if edges]


def _countries(ground: Ground) -> list[Zone]:
    """A scrap of a country has no room for its name."""
    large = ground.countries(least=max(9, len(ground.land) // 200))
    # Along one country's border, a fringe of cells falls to its neighbours.
    if sum(map(len, list(large.values())[1:])) < 0.03 * len(ground.land):
        return []
    return [Zone("country", name, tuple(cells)) for name, cells in large.items()]


def generate(map_area: MapArea) -> Map:
    ground = Ground(map_area, USUAL)
    # A long thin country borrows a strip of its neighbours, or there would be no room to build.
    is_thin = len(ground.own) < 0.45 * USUAL.land * map_area.size
    ground.leave_out_neighbours(margin=3 if is_thin else 0)
    ground.open_straits(least_cells=25, most_edges=8)
    towns = candidates_on(ground, foreign=is_thin)
    cities, namer = _cities(ground, towns), PlaceNamer()
    map_area.reached(45)
    board = map_area.blank(ground.earth, [city.town for city in cities]).with_grid(ground.grid)
    board = board.with_items(*(Place(namer.town(c.town), k, c.cell) for c, k in cities.items()))
    board, joined = with_ferries(board, ground, towns, namer)
    map_area.require_towns(sum(place.kind != "port" for place in board.places), FEWEST_CITIES)
    ground.keep_only(joined, landmarks_from=_SMALLEST_ISLAND)
    map_area.reached(55)
    board = board.with_items(*_waters(ground), *_countries(ground))
    map_area.reached(70)
    letters = landscape_of(ground).letters()
    built_up = {cell for place in board.places for cell in map_area.game.footprint(board, place)}
    board = board.with_grid(ground.grid.stamped(letters).painted(built_up & joined, "."))
    board = with_loads(board, ground, {city.cell: city.town for city in cities})
    board = board.with_items(*sea_names(board, ground.atlas, ground.earth))
    map_area.reached(80)
    seed = map_area.rng.randrange(1_000_000)
    return make_deck(
        board, None, seed, lambda done, total: map_area.reached(80 + 19 * done // total)
    )
