"""The solver against a brute force that shares no code with it, on seeded random positions."""

import json
import random
from functools import cache
from itertools import combinations

import pytest

from engine.games.rails18xx.routes import (
    RouteError,
    best_run,
    check_run,
    crossing,
    lines,
    packing,
    search,
    tolls,
)
from tests.engine.games.rails18xx.test_routes import board_of

TRAINS = {
    "2": {"stops": 2},
    "3": {"stops": 3},
    "5": {"stops": 5},
    "D": {},
    "3T": {"stops": 3, "skip": "towns"},
    "2+2": {"stops": 2, "skip": "towns", "multiplier": 2},
    "3E": {"stops": 3, "skip": "any", "multiplier": 2},
    "4E": {"stops": 4, "skip": "any"},
}
ODD_TRAINS = {
    "1+": {"stops": 1, "towns": 99},
    "2+": {"stops": 2, "towns": 99},
    "2+1": {"stops": 2, "towns": 1},
    "2E+1": {"stops": 2, "towns": 1, "skip": "any"},
    "2/3": {"stops": 2, "skip": "any", "visits": 3},
    "3/4": {"stops": 3, "skip": "any", "visits": 4},
    "3D": {"stops": 3, "towns": 99, "multiplier": 2, "multiplies_towns": False},
    "2H": {"hexes": 2},
    "4H": {"hexes": 4, "gauge": "broad"},
    "3M": {"stops": 3, "towns": 99, "gauge": "narrow"},
    "4B": {"stops": 4, "skip": "towns", "gauge": "broad"},
}
FIRST_ODD_SEED = 100
"""From here on a position has gauges, tolls, free stops and the odd trains."""
CELLS = [(x, y) for x in range(3) for y in range(3)]


def beyond(cell, side):
    x, y = cell
    low = x % 2
    dx, dy = [(0, 1), (-1, low), (-1, low - 1), (0, -1), (1, low - 1), (1, low)][side]
    return x + dx, y + dy


class Position:
    def __init__(self, seed):
        rng = random.Random(seed)
        self.nodes, self.paths = {}, {}
        for cell in CELLS:
            kinds = rng.choice(
                [["city"]] * 5
                + [["town"], ["town"], [], [], ["junction"], ["offboard"]]
                + [["city", "town"], ["city", "city"], ["town", "junction"]]
            )
            for n, kind in enumerate(kinds):
                slots = rng.randint(1, 2)
                tokens = rng.sample(["A", "B", "C", "neutral"], rng.randint(0, slots))
                self.nodes[cell, f"_{n}"] = {
                    "kind": kind,
                    "fare": rng.choice([0, 10, 20, 30, 45, 60]),
                    "diesel": rng.choice([None, None, 80]),
                    "slots": slots,
                    "tokens": tokens if kind == "city" else [],
                    "group": kind == "offboard" and rng.choice(["", "N"]),
                }
            sides = [side for side in range(6) if beyond(cell, side) in CELLS]
            ends = [(s, f"_{rng.randrange(len(kinds))}") for s in sides if kinds]
            ends += [("_0", "_1")] if len(kinds) > 1 else []
            ends += [
                pair for pair in combinations(sides, 2) if rng.random() < (0.05 if kinds else 0.6)
            ]
            self.paths[cell] = [(*e, rng.random() < 0.06) for e in ends if rng.random() < 0.9]
        self.one_a_hex = rng.random() < 0.5
        self.wall = (1, 1), beyond((1, 1), rng.randrange(6))
        self.lands = dict(zip(rng.sample(CELLS, 5), "XXYYZ", strict=True))
        self.needs = [[rng.sample(CELLS, 2) for _ in range(2)] for _ in range(rng.randint(0, 2))]
        self.trains = rng.choices(list(TRAINS), k=rng.randint(1, 3))
        self.gauges, self.tolls, self.free = {}, {}, set()
        if seed >= FIRST_ODD_SEED:
            pieces = [(cell, n) for cell in CELLS for n in range(len(self.paths[cell]))]
            gauges = rng.choice([["broad"], ["broad", "narrow", "dual", "dual", "dual"]])
            self.gauges = {piece: rng.choice(gauges) for piece in pieces}
            self.tolls = {piece: rng.choice([7, 25]) for piece in pieces if rng.random() < 0.1}
            self.free = {key for key in self.nodes if rng.random() < 0.15}
            self.trains = rng.choices([*ODD_TRAINS, *TRAINS], k=rng.randint(1, 3))

    def board(self):
        hexes = {}
        for cell in CELLS:
            own = {key: node for key, node in self.nodes.items() if key[0] == cell}
            nodes = own.values()
            parts = [
                f"{n['kind']}=revenue:yellow_{n['fare']}"
                + (f"|diesel_{n['diesel']}" if n["diesel"] else "")
                + f",slots:{n['slots']}"
                + (",groups:N" if n["group"] else "")
                + (",visit_cost:0" if key in self.free else "")
                for key, n in own.items()
            ]
            parts += [
                f"path=a:{a},b:{b},terminal:{int(terminal)},toll:{self.tolls.get((cell, n), 0)}"
                f",track:{self.gauges.get((cell, n), 'broad')}"
                for n, (a, b, terminal) in enumerate(self.paths[cell])
            ]
            hexes[cell] = ";".join(parts), *(n["tokens"] for n in nodes if n["kind"] == "city")
        more = f"[rules]\none_stop_per_hex = {str(self.one_a_hex).lower()}\n"
        more += f'[[edges]]\nkind = "impassable"\nbetween = [{self.wall}]\n'
        more += '[[companies]]\nname = "A"\n[[bonuses]]\npays = 70\ncountries = ["X", "Y"]\n'
        for land in "XYZ":
            cells = [cell for cell in self.lands if self.lands[cell] == land]
            more += f'[[zones]]\nkind = "country"\nname = "{land}"\ncells = {cells}\n'
        more += "".join(f"[[bonuses]]\npays = 35\nneeds = {needs}\n" for needs in self.needs)
        for name, keys in (TRAINS | ODD_TRAINS).items():
            if len(name) > 1:
                more += f'[[trains]]\nname = "{name}"\n'
                more += "".join(f"{key} = {json.dumps(value)}\n" for key, value in keys.items())
        return board_of(hexes, more.replace("(", "[").replace(")", "]"))

    def lines(self, cell, end, visited, pieces, sides):
        """Piece by piece, every way on from an end of a path."""
        for index, (a, b, _) in enumerate(self.paths[cell]):
            if end not in (a, b) or (cell, index) in pieces:
                continue
            far, now = b if end == a else a, [*pieces, (cell, index)]
            if any(self.paths[at][i][2] for at, i in now[1:-1]):
                continue
            if isinstance(end, int) and set(map(self.gauges.get, now[-2:])) == {"broad", "narrow"}:
                continue
            if isinstance(far, int):
                side = frozenset([cell, beyond(cell, far)])
                if side not in sides and side != set(self.wall):
                    onto = beyond(cell, far), (far + 3) % 6
                    yield from self.lines(*onto, visited, now, {*sides, side})
                continue
            node = self.nodes[cell, far]
            if node["kind"] == "junction":
                yield from self.lines(cell, far, visited, now, sides)
            elif not any(
                other == (cell, far)
                or (self.one_a_hex and other[0] == cell)
                or (node["group"] and self.nodes[other]["group"])
                for other in visited
            ):
                yield [*visited, (cell, far)], now, sides
                is_full = len(node["tokens"]) == node["slots"] and {*node["tokens"]} <= {"B", "C"}
                if node["kind"] != "offboard" and not is_full:
                    yield from self.lines(cell, far, [*visited, (cell, far)], now, sides)

    def pays(self, train, visited, pieces, sides):
        keys = (TRAINS | ODD_TRAINS)[train]
        skip, times, for_towns = keys.get("skip"), keys.get("multiplier", 1), keys.get("towns", 0)
        other_gauge = {"broad": "narrow", "narrow": "broad"}.get(keys.get("gauge"), "none")
        if (
            len(sides) > keys.get("hexes", 99)
            or len({*visited} - self.free) > keys.get("visits", 99)
            or other_gauge in map(self.gauges.get, pieces)
        ):
            return 0
        towns = {v for v in visited if self.nodes[v]["kind"] == "town"}
        may = [v for v in visited[1:-1] if skip == "any" or (skip == "towns" and v in towns)]
        may = [v for v in may if not (for_towns and v in towns)]
        must, best = [v for v in visited if v not in may], 0
        for extra in (some for count in range(len(may) + 1) for some in combinations(may, count)):
            stops = {*must, *extra}
            counted = stops - self.free
            if len(counted) - min(len(counted & towns), for_towns) > keys.get("stops", 99):
                continue
            cells = {cell for cell, _ in stops}
            paid = times * 35 * sum(all(cells & {*n} for n in needs) for needs in self.needs)
            if {"X", "Y"} <= {self.lands.get(cell) for cell in cells}:
                paid += times * 70 * all(self.lands.get(cell) != "Z" for cell, _ in pieces)
            for stop in stops:
                node, is_single = self.nodes[stop], stop in towns and "multiplies_towns" in keys
                fare = (train == "D" and node["diesel"]) or node["fare"]
                paid += fare if is_single else fare * times
            if any("A" in self.nodes[stop]["tokens"] for stop in stops):
                best = max(best, paid - sum(self.tolls.get(piece, 0) for piece in pieces))
        return best

    def routes(self):
        """For each train, what each set of pieces and sides pays."""
        found = {train: {} for train in self.trains}
        for start in (key for key, node in self.nodes.items() if node["kind"] != "junction"):
            for visited, pieces, sides in self.lines(*start, [start], [], set()):
                if start < visited[-1] and any("A" in self.nodes[v]["tokens"] for v in visited):
                    used = frozenset([*pieces, *sides])
                    for train, table in found.items():
                        table[used] = max(
                            table.get(used, 0), self.pays(train, visited, pieces, sides)
                        )
        return found


@cache
def solved(seed):
    position = Position(seed)
    routes = position.routes()

    def most(options):
        if len(options) == 1:
            return max((paid for _, paid in options[0]), default=0)
        first, *rest = options
        return max(
            paid + most([[o for o in later if used.isdisjoint(o[0])] for later in rest])
            for used, paid in [(frozenset(), 0), *first]
        )

    options = [[o for o in routes[train].items() if o[1]] for train in position.trains]
    return position, routes, most(options)


@pytest.fixture(params=["as shipped", "as if routes were many", "as if the board were wide too"])
def limits(request, monkeypatch):
    if request.param == "as if routes were many":
        monkeypatch.setattr(search, "_FEW", -1)
        monkeypatch.setattr(search._Search, "guess", lambda self: None)
        if request.node.callspec.params["seed"] < FIRST_ODD_SEED:  # odd trains may have no diagram
            monkeypatch.delattr(search._Search, "_sample")
        monkeypatch.setattr(crossing, "_FIRST_BEAM", 1)
        monkeypatch.setattr(crossing, "_ROUNDS", 3)
    elif request.param != "as shipped":
        monkeypatch.setattr(lines, "_MOST_NODES", 0)
        for name in ("_BEAM", "_FEW", "_SAMPLE_BEAM", "_SAMPLE_KEPT"):
            monkeypatch.setattr(search, name, 2)
        monkeypatch.setattr(packing, "_MOST_ROUTES", 2)
        monkeypatch.setattr(tolls, "_SHORTLIST", 4)
        monkeypatch.setattr(tolls, "_ADDED", 2)


@pytest.mark.parametrize("seed", [*range(FIRST_ODD_SEED + 40), 465])
def test_the_best_run_is_that_of_brute_force_and_is_legal(seed, limits):
    position, routes, revenue = solved(seed)
    board = position.board()
    run = best_run(board, "A", position.trains)
    assert (run.revenue, run.exact) == (revenue, True)
    taken = []
    for route in run.routes:
        ends = [(cell, end) for cell, i in route.track for end in position.paths[cell][i][:2]]
        sides = {frozenset([cell, beyond(cell, end)]) for cell, end in ends if end in range(6)}
        assert routes[route.train][frozenset([*route.track, *sides])] == route.revenue
        taken += [*route.track, *sides]
    assert len(taken) == len(set(taken))
    assert check_run(board, "A", [(r.train, r.stops) for r in run.routes]).revenue == revenue


@pytest.mark.parametrize("seed", range(30))
def test_stops_clicked_at_random_are_accepted_only_if_a_route_makes_them(seed):
    position, rng = Position(seed), random.Random(seed)
    board = position.board()
    centres = [key for key, node in position.nodes.items() if node["kind"] != "junction"]
    legal = [line for at in centres for line, _, _ in position.lines(*at, [at], [], set())]
    for stops in (rng.sample(centres, min(3, len(centres))) for _ in range(20)):
        is_legal = stops in legal and any("A" in position.nodes[v]["tokens"] for v in stops)
        try:
            check_run(board, "A", [("3", [(cell, int(node[1:])) for cell, node in stops])])
        except RouteError:
            assert not is_legal
        else:
            assert is_legal
