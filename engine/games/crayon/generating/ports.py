"""Where a ferry may end, and what its port is called."""

import math
from collections import Counter, defaultdict

import shapely
from shapely.geometry.base import BaseGeometry

from engine.board.grid import NO_CELL, SEA
from engine.board.hexes import Cell, Point
from engine.board.model import Map, Place
from engine.generate.coast import Coast
from engine.generate.towns import Candidate, PlaceNamer

_NAMES_A_CELL = 2
_A_RANK, _AT_A_TOWN, _NOWHERE, _CROWDING = 0.8, 5.0, 14.0, 2.0
"""In cells of sea that a ferry would rather go. Harbours rank from 1 for a city to 10."""


def _port_of(city: str) -> str:
    """A ferry cannot end inside a major city, so its real port stands just outside."""
    return f"Port of {city}"


def ends_of(parts: list[BaseGeometry]) -> tuple[Point, Point]:
    (x, y), (last_x, last_y) = shapely.get_coordinates(parts)[[0, -1]].tolist()
    return (x, y), (last_x, last_y)


class Ports:
    def __init__(
        self, board: Map, coast: Coast, land: set[Cell], towns: list[Candidate], namer: PlaceNamer
    ) -> None:
        self.coast, self._namer, self._board = coast, namer, board
        self.grid = grid = coast.ground.grid
        self.shore = {c for c in land if SEA in map(grid.terrain, grid.neighbours(c))}
        self.places = {place.at: place for place in board.places if place.at}
        majors = (cell for cell, place in self.places.items() if place.kind == "major")
        self.built_up = {near for cell in majors for near in grid.within(1, cell)}
        self._crowded = coast.ground.beside(self.places)
        found = sorted(coast.ground.features("harbours").items(), key=lambda pair: pair[0].rank)
        self._harbours = self._by_cell([(f.name, ends_of(parts)[0]) for f, parts in found])
        self._ranks = {harbour.name: harbour.rank for harbour, _ in reversed(found)}
        self._towns = self._by_cell([(town.town.name, town.spot) for town in towns])

    def _by_cell(self, spots: list[tuple[str, Point]]) -> dict[Cell, list[str]]:
        """The names of the places at each cell of the shore, the largest first."""
        grid, found = self.grid, defaultdict[Cell, list[str]](list)
        coastal = self.coast.ground.beside(self.shore) | self.shore
        seen, near = Counter[Cell](), []
        for name, spot in spots:
            cell = grid.cell_at(spot)
            if cell in coastal and seen[cell] < _NAMES_A_CELL and grid.terrain(cell) != NO_CELL:
                seen[cell] += 1
                near.append((name, spot, cell))
        masses = self.coast.masses_at([spot for _, spot, _ in near])
        for (name, spot, cell), mass in zip(near, masses, strict=True):
            if cell in self.shore and self.coast.mass.get(cell) == mass:
                found[cell].append(name)
            elif cells := [c for c in self.coast.cells_near(spot, mass, 1) if c in self.shore]:
                found[cells[0]].append(name)
        return dict(found)

    def _name_at(self, cell: Cell, among: dict[Cell, list[str]]) -> str:
        return next((name for name in among.get(cell, ()) if not self._namer.has(name)), "")

    def landing_cost(self, cell: Cell) -> float | None:
        """A city on the sea is the best end for a ferry, then a real harbour."""
        if cell in self.built_up:
            return None
        if cell in self.places:
            return 0.0 if cell in self._harbours or not self._harbours else _AT_A_TOWN
        crowding = _CROWDING if cell in self._crowded else 0
        if name := self._name_at(cell, self._harbours):
            return crowding + _A_RANK * max(1, self._ranks[name] - 5)
        return crowding + (_AT_A_TOWN if self._name_at(cell, self._towns) else _NOWHERE)

    def berths(self, name: str, spot: Point) -> dict[Cell, float]:
        """Where a real port may stand, and how badly."""
        grid, size = self.grid, self.grid.size_mm
        (mass,) = self.coast.masses_at([spot])
        here = {place.name: place for place in self.places.values()}
        city = here.get(_port_of(name)) or here.get(name)
        is_city = city and math.dist(self._board.position(city), spot) < 3 * size
        if city and city.at and is_city and city.at in self.shore - self.built_up:
            return {city.at: 0.0}
        is_outside = is_city or not self.built_up.isdisjoint(grid.within(1, grid.cell_at(spot)))
        found = {}
        for cell in self.coast.cells_near(spot, mass, 2.8 if is_outside else 1.6):
            if cell in self.shore and cell not in self.built_up:
                gap = math.dist(grid.centre(cell), spot) / size
                found[cell] = 6 * gap + (_AT_A_TOWN if cell in self.places else 0)
        return found

    def open(self, cell: Cell, name: str = "") -> Place:
        """The place at this cell, or a new port, by this name or else that of the shore."""
        if cell not in self.places:
            if name and self._namer.has(name):
                name = "" if self._namer.has(_port_of(name)) else _port_of(name)
            name = name or self._nearest_name(cell) or self._after_a_city(cell)
            self.places[cell] = Place(self._namer.name(name), "port", cell)
        return self.places[cell]

    def _nearest_name(self, cell: Cell) -> str:
        grid, mass = self.grid, self.coast.mass
        for near in sorted(grid.within(2, cell), key=lambda other: grid.distance(other, cell)):
            name = self._name_at(near, self._harbours) or self._name_at(near, self._towns)
            if name and mass.get(near) == mass.get(cell):
                return name
        return ""

    def _after_a_city(self, cell: Cell) -> str:
        """For a shore where nobody lives."""
        cities = {at: place for at, place in self.places.items() if place.kind != "port"}
        nearest = cities[min(cities, key=lambda at: self.grid.distance(at, cell))].name
        return f"{nearest} Landing" if self._namer.has(_port_of(nearest)) else _port_of(nearest)
