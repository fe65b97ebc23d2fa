import itertools
import math
import random

import networkx
import pytest

import boardwright
from engine.board.model import Link, Map, Place
from engine.games.travel.routes import LAND_STEPS, routes_of
from engine.games.travel.trips import planner_of
from engine.games.travel.walks import walks
from tests.engine.games.travel.quiz import LOOP

USUAL = ("plane", "ship", "train", "bus", "bus", "taxi")


def tangle(seed):
    """With loops, dead ends, parallel lines, lines to nowhere and places with no line."""
    chance = random.Random(seed)
    names = "ABCDEFGH"[: chance.randint(2, 8)]
    places = [Place(n, "stop", xy=(0, 0), fields={"airport": chance.random() < 0.3}) for n in names]
    links = [
        Link(chance.choice(["land", "land", "sea"]), tuple(chance.choices(names + "?", k=2)))
        for _ in range(chance.randint(0, 16))
    ]
    return Map("Tangle", "travel", places=tuple(places), links=tuple(links)), names


def lines(board, *kinds):
    pairs = [link.ends for link in board.links if link.kind in kinds and "?" not in link.ends]
    return {(a, b) for pair in pairs for a, b in (pair, pair[::-1]) if a != b}


@pytest.mark.parametrize("seeds", [range(n, n + 50) for n in (0, 50, 100)])
def test_every_way_is_that_of_brute_force(seeds):
    for board, names in map(tangle, seeds):
        land, routes = lines(board, "land"), routes_of(board)
        for start in names:
            others = [name for name in names if name != start]
            expected = {
                "plane": {(n,) for n in others if board.place(n).fields["airport"]},
                "ship": {(n,) for n in others if (start, n) in lines(board, "sea")},
            }
            for face, steps in LAND_STEPS.items():
                expected[face] = {
                    way
                    for length in range(1, steps + 1)
                    for way in itertools.permutations(others, length)
                    if land.issuperset(itertools.pairwise((start, *way)))
                    if length == steps or all((way[-1], n) not in land or n in way for n in others)
                }
            for face, ways in expected.items():
                found = routes.ways(start, face)
                assert sorted(way for end in found for way in found[end]) == sorted(ways)
                assert all(way[-1] == end for end in found for way in found[end])
                assert routes.can_move(start, face) == bool(ways)


def test_a_walk_passes_as_many_destinations_as_any_could():
    for seed in range(80):
        board, names = tangle(seed)
        joined, steps, wanted = lines(board, "land", "sea"), 1 + seed % 5, names[-3:].strip("A")
        most, trails = {}, [("A",)]
        for _ in range(steps):
            trails = [(*trail, n) for trail in trails for n in names if (trail[-1], n) in joined]
            for trail in trails:
                most[trail[-1]] = max(most.get(trail[-1], 0), len(set(wanted) & set(trail)))
        most.pop("A", None)
        found = walks(routes_of(board), "A", steps, wanted)
        assert {end: len(set(wanted) & set(way)) for end, way in found.items()} == most
        for way in found.values():
            assert len(way) <= steps and joined.issuperset(itertools.pairwise(("A", *way)))


def test_the_best_order_is_that_of_brute_force():
    wait, step = 36 / 11, 36 / 70  # of 36 rolls, 11 have a ship; their best land dice add up to 70
    for board, names in map(tangle, range(60)):
        graph = networkx.DiGraph()
        graph.add_nodes_from(names)
        airports = routes_of(board).airports
        graph.add_edges_from(
            [*itertools.product(names, airports), *lines(board, "sea")], weight=wait
        )
        graph.add_edges_from(lines(board, "land"), weight=step)
        turns = networkx.floyd_warshall(graph)
        length = {
            order: sum(turns[a][b] for a, b in itertools.pairwise(("A", *order)) if a != b)
            for order in itertools.permutations(names[1:7])
        }
        trip = planner_of(board, USUAL).best_order("A", names[1:7])
        assert trip.turns == pytest.approx(min(length.values())) == length[trip.order]


def test_a_trip_never_counts_on_a_face_that_the_dice_lack():
    assert planner_of(LOOP, USUAL).turns("A", "Isle") < math.inf
    assert planner_of(LOOP, ["bus"] * 6).turns("A", "Isle") == math.inf


def test_the_command(cli, tmp_path):
    boardwright.save_map(LOOP, tmp_path / "loop.toml")

    def ends(*words):
        status, answer, _ = cli("moves", "loop.toml", *words, "--json")
        return status, answer["ends"]

    assert ends("a", "--roll", "Train") == (0, ["B", "C", "E"])
    assert ends("A", "--roll", "ship") == (0, [])
    for words, cause in (
        (["Ilse", "--roll", "bus"], 'Did you mean "Isle"?'),
        (["A", "--roll", "trian"], 'Did you mean "train"?'),
        (["A"], "--roll"),
    ):
        status, _, told = cli("moves", "loop.toml", *words)
        assert status == 2 and cause in told
