"""A Settlers map from a real region: the usual mix of resources, laid out by the real relief."""

import math
from itertools import cycle

from engine.board.grid import SEA, Grid
from engine.board.hexes import Cell, Edge, Node, edge_of
from engine.board.model import Course, Map, Place
from engine.games.settlers.land import DESERT
from engine.games.settlers.new_map import HARBOR_GOODS
from engine.games.settlers.shuffling import HARBORS, NUMBERS, shuffled
from engine.generate.crossings import Crossings
from engine.generate.ground import LAND, Extent, Ground, islands
from engine.generate.landscape import Landscape, landscape_of
from engine.generate.map_area import MapArea
from engine.generate.rivers import rivers_of
from engine.generate.towns import Candidate, PlaceNamer, candidates_on, offer, spaced, ticked_among
from engine.generate.trimming import trimmed

USUAL = Extent(land=38, cells=130, longest_side=16, rim=1.5)
FEWEST_HEXES = 7
_USUAL_TOWNS = 7
_BOXED_ISLAND, _LONGEST_CAUSEWAYS = 19, (2, 4)
"""The longer causeways are for a board that would else be smaller than the boxed game's."""
_HEXES_A_DESERT = 24
_FROM_HIGH_TO_LOW = "mmmhhhffffppppgggg"
_WHIM = 0.22
"""How far a hex may stray from its rank by ruggedness, so that no resource is all in one place."""


def _join_islands(ground: Ground) -> None:
    """Roads cannot cross the sea, so a strait is filled in and land further off is left out."""
    found = islands(ground.grid)
    worthy = found[:1] + [island for island in found[1:] if len(island) > 1]
    for longest in _LONGEST_CAUSEWAYS:
        lanes, joined = Crossings(ground.grid, lambda cell: 0).joining(worthy, longest)
        if len(joined) >= _BOXED_ISLAND:
            break
    ground.paint((cell for lane in lanes for cell in lane), LAND)
    ground.keep_only(joined, landmarks_from=2)
    if len(ground.land) < FEWEST_HEXES:
        raise ground.map_area.too_little_land()


def _resources(ground: Ground, landscape: Landscape, towns: list[Candidate]) -> dict[Cell, str]:
    """The desert goes where the real one is, or else where the fewest people live."""
    cells, rng = landscape.cells, ground.map_area.rng
    people = {town.cell: town.weight for town in towns}
    is_desert = dict(zip(cells, landscape.desert.tolist(), strict=True))
    barren = sorted(
        cells, key=lambda cell: (not is_desert[cell], people.get(cell, 0), rng.random())
    )
    deserts = barren[: max(1, round(len(cells) / _HEXES_A_DESERT))]
    by_height = [cells[index] for index in (-landscape.ruggedness).argsort(kind="stable")]
    ranks = {
        cell: rank / len(cells) + rng.uniform(-_WHIM, _WHIM)
        for rank, cell in enumerate(by_height)
        if cell not in deserts
    }
    return dict.fromkeys(deserts, DESERT) | {
        cell: _FROM_HIGH_TO_LOW[(2 * rank + 1) * len(_FROM_HIGH_TO_LOW) // (2 * len(ranks))]
        for rank, cell in enumerate(sorted(ranks, key=ranks.__getitem__))
    }


def _harbors(ground: Ground, rivers: set[Node]) -> list[Edge]:
    """Each as far as can be from the rest. With little coast, they stand on the border too."""
    grid, count = ground.grid, max(3, round(2 * math.sqrt(len(ground.land))))
    rim = [
        (edge_of(cell, near), grid.terrain(near) == SEA)
        for cell in ground.land
        for near in grid.neighbours(cell)
        if not grid.is_land(near) and grid.holds(near)
    ]
    chosen: list[Edge] = []

    def room(edge: Edge) -> float:
        here = grid.edge_middle(edge)
        gaps = (round(math.dist(here, grid.edge_middle(other)), 3) for other in chosen)
        return min(gaps, default=math.inf)

    for by_sea in (True, False):
        free = [e for e, wet in rim if wet == by_sea and rivers.isdisjoint(grid.edge_ends(e))]
        while (
            free and len(chosen) < count and room(best := max(free, key=room)) > 1.2 * grid.size_mm
        ):
            chosen.append(best)
    return chosen


def _corner_of(grid: Grid, town: Candidate, true_spot: tuple[float, float]) -> Node:
    return min(grid.corner_nodes(town.cell), key=lambda n: math.dist(grid.point(n), true_spot))


def _towns(ground: Ground, towns: list[Candidate]) -> list[Place]:
    grid, map_area, namer = ground.grid, ground.map_area, PlaceNamer()
    count = map_area.town_count(_USUAL_TOWNS * map_area.size, 1)
    ticked = list(ticked_among(map_area, towns))
    chosen = ticked or spaced(towns, count, 2.2 * grid.size_mm, 0.9 * grid.size_mm)
    kinds = {}
    corners: dict[Node, Place] = {}
    for candidate in chosen:
        town = candidate.town
        corner = _corner_of(grid, candidate, ground.earth.to_board(town.latitude, town.longitude))
        if corner not in corners:
            corners[corner] = Place(namer.town(town), "region", corner=grid.cells_around(corner))
            kinds[town] = "region"
    offer(map_area, towns, kinds)
    return list(corners.values())


def generate(map_area: MapArea) -> Map:
    ground = Ground(map_area, USUAL)
    ground.leave_out_neighbours()
    _join_islands(ground)
    towns = candidates_on(ground)
    map_area.require_towns(len(towns), 1)
    map_area.reached(45)
    rivers = rivers_of(ground, 0.25, 2)
    wet = {end for _, edges in rivers for edge in edges for end in ground.grid.edge_ends(edge)}
    borders = ground.borders(ground.countries(least=3))
    ground.grid = ground.grid.stamped(_resources(ground, landscape_of(ground), towns))
    map_area.reached(70)
    board = map_area.blank(ground.earth, [town.town for town in towns]).with_grid(ground.grid)
    board = board.with_items(
        *_towns(ground, towns),
        *(Course("river", name, tuple(edges)) for name, edges in rivers),
        *([Course("border", "", tuple(borders))] if borders else []),
        *(Course("harbor", g, (e,)) for e, g in zip(_harbors(ground, wet), cycle(HARBOR_GOODS))),
    )
    return shuffled(trimmed(board, 1), map_area.rng.randrange(1_000_000), (NUMBERS, HARBORS))
