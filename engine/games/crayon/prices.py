"""What is where on a crayon board, and what it costs to build there."""

from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

from engine.board.grid import NO_CELL, Grid
from engine.board.hexes import Cell, Edge, edge_of
from engine.board.model import Map, Place
from engine.core.names import fold
from engine.games.crayon.board_rules import CITY_COSTS, CROSSING_COSTS, FERRY_COST
from engine.plugin.registry import game_named


class Charge(NamedTuple):
    """One line of a price."""

    what: str
    amount: int


class Ferry(NamedTuple):
    number: int
    """Its position among the map's links, by which a game knows it."""
    ports: tuple[str, str]
    ends: tuple[Cell, Cell]
    price: int

    @property
    def name(self) -> str:
        return f"{self.ports[0]}–{self.ports[1]}"


class Prices:
    """A wrong map is priced as far as it can be: what is off the land is left out."""

    def __init__(self, board: Map) -> None:
        game, rules = game_named(board.game), board.table("rules")
        self.board, self.grid = board, board.grid or Grid("pointy", 10.0, (NO_CELL,))
        self.terrains = game.terrains_of(board)
        self._around: dict[Cell, tuple[Cell, ...]] = {}
        self._edges: dict[Cell, tuple[Edge, ...]] = {}
        self.places = [place for place in board.places if place.at and self.grid.is_land(place.at)]
        self.cities = [place for place in self.places if place.kind in CITY_COSTS]
        self.majors = [city for city in self.cities if city.kind == "major"]
        self.cells_of = {place.name: game.footprint(board, place) for place in self.places}
        self.city_at = {
            c: city for city in (*self.cities, *self.majors) for c in self.cells_of[city.name]
        }
        self.major_at = {cell: city for city in self.majors for cell in self.cells_of[city.name]}
        self.place_at = {p.at: p for p in self.places if p.at} | self.city_at
        self._city_costs = {
            kind: Charge(f"{kind} city", cost.of(rules)) for kind, cost in CITY_COSTS.items()
        }
        self.ferries: dict[int, Ferry] = {}
        self.ferries_at: dict[Cell, list[Ferry]] = {}
        """Cheapest first. A major city that is itself a ferry's end is so with all its cells."""
        for number, link in enumerate(board.links):
            start, end = (
                place if (place := board.place(n)) and place.name in self.cells_of else None
                for n in link.ends
            )
            if (
                link.kind == "ferry"
                and start
                and end
                and start.at
                and end.at
                and start.at != end.at
            ):
                ferry = Ferry(
                    number, (start.name, end.name), (start.at, end.at), FERRY_COST.of(link.fields)
                )
                self.ferries[number] = ferry
                for cell in (*self.cells_of[start.name], *self.cells_of[end.name]):
                    self.ferries_at[cell] = sorted(
                        [*self.ferries_at.get(cell, ()), ferry], key=lambda f: f.price
                    )
        self.crossings: dict[Edge, Charge] = {}
        """The dearest water on each edge."""
        for course in board.edges:
            charge = Charge(course.kind, CROSSING_COSTS[course.kind].of(rules))
            for edge in course.edges:
                if charge.amount >= self.crossings.get(edge, charge).amount:
                    self.crossings[edge] = charge

    def milepost(self, cell: Cell) -> Charge:
        """The price of building into a land cell, where no ferry is bought."""
        if city := self.city_at.get(cell):
            return self._city_costs[city.kind]
        terrain = self.terrains[self.grid.terrain(cell)]
        return Charge(terrain.name.lower(), 1 if terrain.cost is None else terrain.cost)

    def section(self, start: Cell, end: Cell, ferry: Ferry | None = None) -> list[Charge]:
        """The price of one section, which buys `ferry` if one is given."""
        into = Charge(f"ferry {ferry.name}", ferry.price) if ferry else self.milepost(end)
        crossing = self.crossings.get(edge_of(start, end))
        return [into, crossing] if crossing else [into]

    def within_major(self, one: Cell, other: Cell) -> bool:
        return one in self.major_at and self.major_at[one] is self.major_at.get(other)

    def ferry_between(self, one: Cell, other: Cell) -> Ferry | None:
        for ferry in self.ferries_at.get(one, ()):
            if (
                ferry in self.ferries_at.get(other, ())
                and not self.within_major(one, other)
                and one != other
            ):
                return ferry
        return None

    def far_end(self, ferry: Ferry, cell: Cell) -> Cell:
        return ferry.ends[1] if cell in self.cells_of[ferry.ports[0]] else ferry.ends[0]

    def land_around(self, cell: Cell) -> list[Cell]:
        if cell not in self._around:
            self._around[cell] = tuple(filter(self.grid.is_land, self.grid.neighbours(cell)))
        return list(self._around[cell])

    def edges_at(self, cell: Cell) -> tuple[Edge, ...]:
        """Where the sections that meet in a cell would lie."""
        if cell not in self._edges:
            self._edges[cell] = tuple(edge_of(cell, near) for near in self.land_around(cell))
        return self._edges[cell]

    @cached_property
    def suppliers(self) -> dict[str, list[Place]]:
        """By the folded name of a load."""
        found = defaultdict(list)
        for place in self.places:
            for load in place.fields.get("loads", ()):
                found[fold(load)].append(place)
        return dict(found)


def prices_of(board: Map) -> Prices:
    """Made once for each map value."""
    return board.derived(Prices)
