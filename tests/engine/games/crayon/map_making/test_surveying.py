import heapq
import itertools
import math
import random
from dataclasses import replace

import pytest

from engine.board.hexes import edge_of
from engine.board.model import Link, Place
from engine.games.crayon import cheapest_track
from engine.games.crayon.cheapest_track import OutOfReach, cheapest_line, cheapest_network
from engine.games.crayon.city_costs import city_costs
from tests.engine.games.crayon.map_making.boards import random_board
from tests.helpers import board_of, plain


class Rules:
    """The printed rules again, sharing no code with the solvers or their graph."""

    def __init__(self, board):
        self.board, self.grid = board, board.grid
        self.price = {
            cell: {".": 1, "m": 2, "a": 5}[self.grid.terrain(cell)]
            for cell in self.grid.cells()
            if self.grid.is_land(cell)
        }
        self.comes_with = {cell: frozenset([cell]) for cell in self.price}
        for place in board.places:
            cells = frozenset(self.grid.within(int(place.kind == "major"), place.at))
            for cell in cells & self.price.keys() if place.kind != "port" else ():
                self.price[cell] = 5 if place.kind == "major" else 3
                self.comes_with[cell] = cells.intersection(self.price)
        for link in board.links:
            ends = frozenset(board.place(name).at for name in link.ends)
            for cell in ends:
                self.price[cell], self.comes_with[cell] = link.fields["cost"], ends
        self.water = {}
        for kind, cost in (("river", 2), ("lake", 3)):
            self.water |= {e: cost for c in board.edges if c.kind == kind for e in c.edges}

    def section(self, start, end):
        return self.price[end] + self.water.get(edge_of(start, end), 0)

    def brute_force(self, places):
        """Every way to grow a network, cheapest first."""
        goals, order = {place.at for place in places}, itertools.count()
        queue, seen = [(0, 0, self.comes_with[places[0].at])], set()
        while queue:
            cost, _, held = heapq.heappop(queue)
            if goals <= held:
                return cost
            if held not in seen:
                seen.add(held)
                for start in held:
                    for end in self.grid.neighbours(start):
                        if end in self.price and end not in held:
                            grown = held | self.comes_with[end]
                            more = cost + self.section(start, end)
                            heapq.heappush(queue, (more, next(order), grown))
        return None

    def build(self, places, sections):
        held, cost = set(self.comes_with[places[0].at]), 0
        for start, end in sections:
            assert start in held and end not in held and self.grid.are_neighbours(start, end)
            held |= self.comes_with[end]
            cost += self.section(start, end)
        assert {place.at for place in places} <= held
        return cost


@pytest.mark.parametrize("seed", range(60))
def test_lines_and_networks_cost_what_brute_force_finds(seed):
    board = random_board(seed, 4, 4, places=5, ferries=seed % 3)
    rules, places = Rules(board), board.places
    least = rules.brute_force(places)
    if least is None:
        with pytest.raises(OutOfReach):
            cheapest_network(board, places)
        return
    network = cheapest_network(board, places)
    assert network.exact
    assert network.cost == least == rules.build(places, network.sections)
    line = cheapest_line(board, places[0], places[-1])
    steps = [(a, b) for a, b in itertools.pairwise(line.cells) if b not in rules.comes_with[a]]
    ends = [places[0], places[-1]]
    assert (line.cells[0], line.cells[-1]) == (places[0].at, places[-1].at)
    assert line.cost == rules.brute_force(ends) == rules.build(ends, steps)


def test_beyond_eight_cities_the_network_is_sound_and_close():
    gaps = []
    for seed in range(6):
        board = random_board(seed, 18, 16, places=10, ferries=2, letters="....mma")
        close = cheapest_network(board, board.places)
        best = cheapest_network(board, board.places, most_exact=10)
        assert (close.exact, best.exact) == (False, True)
        assert close.cost == Rules(board).build(board.places, close.sections) >= best.cost
        assert cheapest_network(board, board.places[:8]).exact
        gaps.append(close.cost / best.cost)
    assert sum(gaps) / len(gaps) < 1.01


def test_a_board_too_large_for_the_exact_table_gets_a_close_network(monkeypatch):
    board = random_board(1, 12, 12, places=6, letters="..m")
    monkeypatch.setattr(cheapest_track, "_LARGEST_TABLE", 1000)
    network = cheapest_network(board, board.places)
    assert not network.exact and network.cost == Rules(board).build(board.places, network.sections)


def test_a_place_named_twice_counts_once(board):
    crown, brim = board.place("Crown"), board.place("Brim")
    assert cheapest_network(board, [crown, crown]).sections == []
    assert cheapest_line(board, crown, crown).cells == [crown.at]
    twice = cheapest_network(board, [crown, brim] * 6)
    assert twice.exact and twice.cost == cheapest_line(board, crown, brim).cost


def test_a_port_sells_each_of_its_ferries_separately():
    places = [Place(name, "port", (at, 0)) for name, at in zip("SABC", (0, 1, 3, 5), strict=True)]
    ferries = [Link("ferry", ("A", end), fields={"cost": n}) for end, n in (("B", 4), ("C", 7))]
    board = board_of("..~.~.", *places, *ferries)
    network = cheapest_network(board, places)
    assert (network.cost, network.sections, len(network.ferries)) == (11, [((0, 0), (1, 0))], 2)
    assert cheapest_network(board, places[1:]).cost == 0


def line_cost(board, start, end):
    try:
        return cheapest_line(board, start, end).cost
    except OutOfReach:
        return math.inf


@pytest.mark.parametrize("seed", range(12))
def test_the_table_of_costs_agrees_with_each_line(seed):
    chance = random.Random(seed)
    size = (70, 50) if seed < 2 else (chance.randint(2, 30), chance.randint(2, 30))
    board = random_board(seed, *size, places=12, ferries=3, letters="..ma" + "~" * (seed % 5))
    if seed % 4 == 3:  # beyond the table's 16 bits
        board = board.with_table("rules", {"small_city_cost": 10**9, "river_cost": 9000})
    cities, costs = city_costs(board)
    assert costs.tolist() == [[line_cost(board, a, b) for b in cities] for a in cities]


def test_the_table_of_a_board_with_one_city_or_none():
    assert city_costs(plain(3, 3))[1].shape == (0, 0)
    board = plain(1, 1, Place("A", "small", (0, 0)))
    assert city_costs(board)[1].tolist() == [[0]]
    assert city_costs(replace(board, grid=None))[0] == []
