"""Which towns become cities, how large, and on which mileposts."""

import math
from collections.abc import Iterable
from dataclasses import replace

from engine.board.grid import SEA
from engine.board.hexes import Cell
from engine.core.errors import BoardwrightError
from engine.generate.coast import Coast
from engine.generate.ground import LAND, islands
from engine.generate.towns import Candidate, offer, spaced, ticked_among

FEWEST_CITIES, FEWEST_MAJORS = 10, 3
SMALLEST_ISLAND = 4
_CELLS_A_CITY = 46
_MAJOR_RING, _MAJOR_EXITS = 5, 5
"""Cells of land in a major city and around it, so that every player can get in."""
_MAJORS_APART, _APART, _TIGHT = 4, 3, 2
"""In cells, from middle to middle. Only the largest cities may stand tight."""
_LARGEST_SHARE, _LARGE_SHARE, _MEDIUM_SHARE = 0.25, 0.6, 0.45
_PORT_WEIGHT, _NEVER_HIDDEN = 3, 2_000_000
_NUDGE, _SHOVE = 1.25, 1.9
"""How many cells a city may stand from its true place, to find room."""


class _Sites:
    """The cities so far, each moved to its cell."""

    def __init__(self, coast: Coast, towns: list[Candidate]) -> None:
        self.coast, self.ground = coast, coast.ground
        self.mass = dict(zip(towns, coast.masses_at([town.spot for town in towns]), strict=True))
        self.cells: dict[Candidate, Cell] = {}
        self.majors: list[Candidate] = []
        self.land: set[Cell] = set()
        self.ports = {port for ferry in self.ground.features("ferries") for port in ferry.also}

    def near(self, town: Candidate, reach: float) -> list[Cell]:
        """Its own side of the border comes first, and for a ferry port the shore."""
        cells, grid = self.coast.cells_near(town.spot, self.mass[town], reach), self.ground.grid
        if town.town.name in self.ports:
            cells.sort(key=lambda cell: SEA not in map(grid.terrain, grid.neighbours(cell)))
        return sorted(cells, key=lambda cell: town.is_foreign == (cell in self.ground.own))

    def give_ground(self, town: Candidate) -> None:
        """Its island may be too small for the grid, or its border too close."""
        cell = self.ground.grid.cell_at(town.spot)
        if self.ground.may_reshape and self.ground.grid.holds(cell) and not self.near(town, _NUDGE):
            self.coast.raise_land(cell, self.mass[town])

    def find_land(self, towns: list[Candidate], leading: list[Candidate]) -> None:
        """The islands that have a town, room for track and a way by sea to the best of them."""
        grid = self.ground.grid
        settled = {grid.cell_at(town.spot) for town in towns}
        famous = {cell for town in leading for cell in self.near(town, _NUDGE)[:1]}
        worthy = [
            island
            for island in islands(grid)
            if island & famous or (len(island) >= SMALLEST_ISLAND and island & settled)
        ]
        worthy.sort(key=lambda island: -len(island & self.ground.own))
        self.land = set(worthy[0]) if worthy else set()
        reach = grid.patch(min(self.land), LAND + SEA) if worthy else set()
        self.land.update(*(island for island in worthy if island <= reach))

    def _is_clear(self, cell: Cell, others: Iterable[Candidate], apart: int) -> bool:
        distance = self.ground.grid.distance
        return all(distance(cell, self.cells[other]) >= apart for other in others)

    def _has_room(self, cell: Cell) -> bool:
        grid = self.ground.grid
        ring = {cell, *grid.neighbours(cell)} & self.land
        exits = (self.ground.beside(ring) & self.land) - ring
        return len(ring) >= _MAJOR_RING and len(exits) >= _MAJOR_EXITS

    def _make_room(self, cell: Cell, mass: int) -> bool:
        """Builds out into the sea or over the border, as little as will do."""
        grid, dryness = self.ground.grid, self.ground.dryness
        around = [near for near in grid.within(2, cell) if grid.holds(near)]
        around.sort(key=lambda near: (grid.distance(near, cell), -dryness.get(near, 0)))
        for near in around * 2:
            ring = {cell, *grid.neighbours(cell)} & self.land
            is_needed = len(ring) < _MAJOR_RING or grid.distance(near, cell) == 2
            is_done = self._has_room(cell) or self.ground.grid.is_land(near)
            if is_needed and not is_done and self.coast.may_fill(near, mass):
                self.coast.raise_land(near, mass)
                self.land.add(near)
        return len({cell, *grid.neighbours(cell)} & self.land) >= _MAJOR_RING - 1

    def add_major(self, town: Candidate, reach: float = _NUDGE) -> bool:
        """One that is shoved may also stand ring to ring with another."""
        grid, apart = self.ground.grid, _MAJORS_APART if reach <= _NUDGE else _APART
        cells = [
            cell
            for cell in self.near(town, reach)
            if cell in self.land
            and all(map(grid.holds, grid.neighbours(cell)))
            and self._is_clear(cell, self.majors, apart)
        ]
        roomy = next(filter(self._has_room, cells), None)
        if not roomy and cells and self.ground.may_reshape:
            best = max(cells, key=lambda cell: len(self.land.intersection(grid.within(1, cell))))
            roomy = best if self._make_room(best, self.mass[town]) else None
        if roomy:
            self.cells[town] = roomy
            self.majors.append(town)
        return bool(roomy)

    def add(self, town: Candidate, is_insistent: bool) -> None:
        if town in self.cells:
            return
        tries = [(_NUDGE, _APART), (_NUDGE, _TIGHT), (_SHOVE, _TIGHT)]
        for reach, apart in tries if is_insistent else tries[:1]:
            for cell in self.near(town, reach):
                if cell in self.land and self._is_clear(cell, self.cells, apart):
                    self.cells[town] = cell
                    return


def _choose_majors(sites: _Sites, ranked: list[Candidate], wanted: int) -> None:
    """The capital and the largest. Of two much alike, the one further from the rest."""
    usual_gap = 0.5 * sites.ground.hexes.size_mm * math.sqrt(len(sites.land) / wanted)
    waiting = [town for town in ranked if not town.is_suburb] + [t for t in ranked if t.is_suburb]
    waiting = waiting[: 30 * wanted]

    def claim(town: Candidate) -> tuple[bool, float]:
        gap = min((math.dist(town.spot, major.spot) for major in sites.majors), default=usual_gap)
        room = 1 if len(sites.majors) < wanted / 2 else min(1, gap / usual_gap) ** 1.5
        return town.is_seat, town.importance * room

    while waiting and len(sites.majors) < wanted:
        waiting.remove(town := max(waiting, key=claim))
        if not sites.add_major(town) and (town.is_seat or town in ranked[:FEWEST_MAJORS]):
            sites.add_major(town, _SHOVE)


def _choose(sites: _Sites, towns: list[Candidate], ranked: list[Candidate]) -> dict[Candidate, str]:
    ground, map_area, size = sites.ground, sites.ground.map_area, sites.ground.hexes.size_mm
    count = _city_count(sites, len(sites.land))
    homes = {town: c for town in towns for c in sites.near(town, 1)[:1] if c in sites.land}
    map_area.require_towns(len(set(homes.values())), FEWEST_CITIES)
    on_cells = {}
    for town, cell in homes.items():
        weight = town.weight * (_PORT_WEIGHT if town.town.name in sites.ports else 1)
        on_cells[replace(town, spot=ground.grid.centre(cell), cell=cell, weight=weight)] = town
    gap = size * math.sqrt(len(sites.land) / count)
    most = len(spaced(list(on_cells), count, gap, (_APART - 0.1) * size))
    wanted = max(FEWEST_MAJORS, round(min(most / 5.5, 8 * math.sqrt(most / 50))))
    _choose_majors(sites, ranked, wanted)
    if len(sites.majors) < FEWEST_MAJORS:
        raise map_area.too_little_land()
    for rank, town in enumerate(ranked[: round(_LARGE_SHARE * count)]):
        # On a coarse board, a neighbour on the same milepost would have to go too far.
        is_hidden = any(math.dist(town.spot, city.spot) < 0.9 * size for city in sites.cells)
        is_lost = town.is_suburb or (is_hidden and town.town.population < _NEVER_HIDDEN)
        if len(sites.cells) < count and not is_lost:
            sites.add(town, is_insistent=rank < _LARGEST_SHARE * count or town.town.is_capital)
    crowded = {c for major in sites.majors for c in ground.grid.within(3, sites.cells[major])}
    free = [t for t, town in on_cells.items() if t.cell not in crowded and town not in sites.cells]
    taken = map(ground.grid.centre, sites.cells.values())
    for town in spaced(free, count - len(sites.cells), 0.8 * gap, (_APART - 0.1) * size, taken):
        sites.cells[on_cells[town]] = town.cell
    map_area.require_towns(len(sites.cells), FEWEST_CITIES)
    others = sorted(sites.cells.keys() - set(sites.majors), key=lambda t: (-t.importance, t.spot))
    sizes = {
        t: "medium" if n < _MEDIUM_SHARE * len(others) else "small" for n, t in enumerate(others)
    }
    return dict.fromkeys(sites.majors, "major") | sizes


def _city_count(sites: _Sites, cells: int) -> int:
    map_area = sites.ground.map_area
    usual = max(cells / _CELLS_A_CITY, min(cells / 20, 38 * map_area.size))
    return map_area.town_count(usual, FEWEST_CITIES)


def _as_ticked(sites: _Sites, ticked: dict[Candidate, str]) -> dict[Candidate, str]:
    """A major city with no room for its ring is medium, and one with no room at all is left out."""
    for town in sorted(ticked, key=lambda town: not town.is_seat):
        if ticked[town] == "major" and not sites.add_major(town):
            sites.add_major(town, _SHOVE)
    for town in ticked:
        sites.add(town, is_insistent=True)
    if len(sites.cells) < FEWEST_CITIES or len(sites.majors) < FEWEST_MAJORS:
        raise BoardwrightError(
            f"Crayon rails needs {FEWEST_CITIES} cities, {FEWEST_MAJORS} of them major. Those "
            f"ticked make {len(sites.cells)}, with {len(sites.majors)} major. Tick more."
        )
    kinds = {town: "medium" if kind == "major" else kind for town, kind in ticked.items()}
    return {town: "major" if town in sites.majors else kinds[town] for town in sites.cells}


def choose_cities(coast: Coast, candidates: list[Candidate]) -> dict[Candidate, str]:
    """Each on its cell and with its kind, the major ones first."""
    ground, map_area = coast.ground, coast.ground.map_area
    firsts: dict[Cell, Candidate] = {}
    by_rank = sorted(candidates, key=lambda town: (not town.is_seat, -town.importance))
    for town in by_rank:
        firsts.setdefault(ground.grid.cell_at(town.spot), town)
    ticked = ticked_among(map_area, by_rank)
    usual = round(max(len(ground.land) / _CELLS_A_CITY, 38 * map_area.size))
    towns = list(dict.fromkeys([*by_rank[: 2 * usual], *firsts.values(), *ticked]))
    sites, ranked = _Sites(coast, towns), [town for town in towns if not town.is_foreign]
    ports = [town for town in ranked[: 5 * usual] if town.town.name in sites.ports]
    leading = [*ranked[: round(1.2 * usual)], *ports, *ticked]
    for town in leading:
        sites.give_ground(town)
    sites.find_land(towns, leading)
    kinds = _as_ticked(sites, ticked) if ticked else _choose(sites, towns, ranked)
    offer(map_area, ranked, {city.town: kind for city, kind in kinds.items()})
    return {replace(town, cell=sites.cells[town]): kind for town, kind in kinds.items()}
