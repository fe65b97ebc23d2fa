import random
from itertools import combinations, pairwise

import pytest

from engine.games.settlers.books.island import Island, Lane
from engine.games.settlers.books.options import Rules
from engine.games.settlers.books.roads import longest_road
from engine.games.settlers.books.state import Building, SettlersState
from tests.engine.games.settlers.table import LAND, MID, NE, NW, RING, SE, SW, E, W, island

ZIGZAG = [(0, 2), (0, 3), (1, 2), (1, 3), (2, 2), (2, 3), (3, 2), (3, 3)]
"""Each two in a row are an edge, and each three a corner, of one line."""


def line(game, player, length):
    for edge in pairwise(ZIGZAG[: length + 1]):
        game.put(player, *edge)


@pytest.mark.parametrize("rivals", [1, 2])
def test_a_rival_at_the_end_of_a_line_does_not_shorten_it(play, rivals):
    game = play(island())
    line(game, "Ann", 5)
    for corner in [ZIGZAG[4:7], [(-1, 3), *ZIGZAG[:2]]][:rivals]:
        game.put("Bo", *corner)
    assert (game.fact("Ann", "longest_road"), game.fact("Ann", "points")) == (5, 2)


def test_a_cut_line_counts_its_longer_part_and_the_card_goes_back(play):
    game = play(island())
    line(game, "Ann", 6)
    game.put("Bo", *ZIGZAG[1:4])
    assert (game.fact("Ann", "longest_road"), game.fact("Ann", "points")) == (4, 0)
    assert game.session.undo() and game.fact("Ann", "points") == 2


def test_a_ring_with_one_rival_on_it_is_still_six(play):
    game = play(island())
    for cell in RING:
        game.put("Ann", MID, cell)
    game.put("Bo", MID, E, SE)
    assert game.fact("Ann", "longest_road") == 6


def test_the_holder_keeps_the_card_on_a_tie_and_two_others_cannot_share_it(play):
    game = play(island(), "Ann", "Bo", "Cy")
    line(game, "Ann", 5)
    for player, centre in (("Bo", (4, 0)), ("Cy", (4, 5))):
        for cell in game.session.board.grid.neighbours(centre)[:5]:
            game.put(player, centre, cell)
    assert game.state.awards == {"longest road": "Ann"}
    game.put("Bo", *ZIGZAG[1:4])
    assert game.state.awards == {"longest road": ""}


def test_no_road_is_built_through_a_rival(play):
    game = play(island()).begin()
    line(game, "Ann", 2)
    game.put("Bo", *ZIGZAG[1:4])
    game.give("Ann", "wood", "brick")
    assert game.refused("place", piece="road", at=ZIGZAG[2:4]) == ["road-blocked"]


def test_a_road_walks_round_a_spring(play):
    game = play(island([(MID, E)]))
    game.put("Ann", MID, E, bank=MID)
    game.put("Ann", MID, E, bank=E)
    assert game.fact("Ann", "longest_road") == 2


def test_a_mouth_is_crossed_only_through_ones_own_building(play):
    game = play(island([(MID, E)], LAND.replace("gmpmgd", "gm~mgd")))
    game.put("Ann", MID, SE)
    game.put("Ann", E, SE)
    assert game.fact("Ann", "longest_road") == 1
    game.put("Ann", MID, E, SE)
    assert game.fact("Ann", "longest_road") == 2


def test_at_a_fork_each_hex_is_a_bank_of_its_own(play):
    game = play(island([(MID, E), (MID, SE), (E, SE)]))
    game.put("Ann", MID, E, bank=E)
    game.put("Ann", MID, SE, bank=SE)
    assert game.fact("Ann", "longest_road") == 1
    game.put("Ann", E, SE, bank=E)
    assert game.fact("Ann", "longest_road") == 2


def test_building_across_a_river_needs_a_building_on_it(play):
    game = play(island([(MID, E), (MID, SE), (MID, NE), (MID, SW)])).begin()
    game.put("Ann", E, SE)
    game.give("Ann", "2 wood", "2 brick")
    far_bank = {"piece": "road", "at": (MID, E), "bank": MID}
    assert game.refused("place", **far_bank) == ["river-crossing"]
    game.do("place", **far_bank | {"bank": E})
    game.put("Ann", MID, E, SE)
    game.do("place", **far_bank)


@pytest.mark.parametrize(
    "wrong",
    [
        {"at": (MID, E)},
        {"at": (MID, E), "bank": W},
        {"at": (MID, W), "bank": W},
        {"at": (MID, NW)},
        {"at": (W, E)},
        {"at": (MID, MID)},
        {"at": ((-1, 0), (-2, 0))},
        {"at": (MID, E, SE)},
        {"at": (MID, E, W), "piece": "settlement"},
        {"at": (SW, MID, W), "piece": "settlement"},
        {"at": (SW, MID, W), "piece": "city"},
    ],
)
def test_an_impossible_placement_cannot_be_forced(play, wrong):
    game = play(island([(MID, E)]))
    game.put("Bo", NW, MID)
    game.put("Bo", MID, W, SW)
    assert game.refused("place", **{"player": "Ann", "piece": "road", "force": True} | wrong) == []


def brute_force(grid, rivers, roads, owners):
    """Every walk, with the rule for meeting read word for word."""

    def corners(edge):
        thirds = set(grid.neighbours(edge[0])) & set(grid.neighbours(edge[1]))
        return [tuple(sorted((*edge, third))) for third in thirds]

    def meet(one, other, corner):
        if corner in owners:
            return owners[corner] == "Ann"
        dry = [cell for cell in corner if grid.is_land(cell)]

        def open_between(a, b):
            return a == b or tuple(sorted((a, b))) not in rivers

        return any(
            open_between(a, via) and open_between(via, b)
            for a in ([one.bank] if one.bank else one.edge)
            for b in ([other.bank] if other.bank else other.edge)
            for via in dry
            if a in dry and b in dry
        )

    ends = {road: corners(road.edge) for road in roads}

    def walk(last, at, left):
        onward = [
            walk(road, next(end for end in ends[road] if end != at), left - {road})
            for road in left
            if at in ends[road] and meet(last, road, at)
        ]
        return 1 + max(onward, default=0)

    return max(walk(road, end, roads - {road}) for road in roads for end in ends[road])


@pytest.mark.parametrize("wetness", [0, 0.25, 0.6])
@pytest.mark.parametrize("layout", ["pointy", "flat"])
def test_the_longest_road_agrees_with_brute_force(layout, wetness):
    lengths = set()
    for seed in range(50):
        chance = random.Random(seed)
        terrain = "\n".join("".join(chance.choices("ffff~", k=2)) + "f" for _ in range(2))
        grid = island(terrain=terrain, layout=layout).grid
        shores = [cell for cell in grid.cells() if grid.is_land(cell)]
        edges = sorted({tuple(sorted((a, b))) for a in shores for b in grid.neighbours(a)})
        rivers = [edge for edge in edges if chance.random() < wetness]
        lanes = [Lane(edge) for edge in edges if edge not in rivers]
        lanes += [Lane(edge, bank) for edge in rivers for bank in edge if bank in shores]
        roads = chance.sample(lanes, min(len(lanes), chance.randint(6, 20)))
        corners = [
            corner
            for corner in combinations(sorted({cell for edge in edges for cell in edge}), 3)
            if all(grid.distance(*pair) == 1 for pair in combinations(corner, 2))
        ]
        owners = {c: chance.choice(["Ann", "Bo"]) for c in chance.sample(corners, seed % 6)}
        state = SettlersState(
            0,
            {},
            Rules(),
            buildings={corner: Building(owner, "settlement") for corner, owner in owners.items()},
            roads=dict.fromkeys(roads, "Ann"),
        )
        found = longest_road(Island(island(rivers, terrain, layout), True), state, "Ann")
        assert len(set(found)) == len(found) == brute_force(grid, rivers, set(roads), owners), seed
        lengths.add(len(found))
    assert len(lengths) > 6
