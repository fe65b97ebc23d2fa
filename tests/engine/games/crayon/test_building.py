import random
from itertools import pairwise

import pytest

from engine.board.hexes import edge_of
from engine.board.model import Link
from tests.engine.games.crayon.table import ISLES, city, row
from tests.helpers import board_of


@pytest.mark.parametrize(
    ("path", "cost"),
    [
        ([[2, 2], [3, 2]], 1),
        (row(1, 4), 1 + 1 + 2),  # free inside West, then clear, then clear over a river
        (row(5, 6), 3),
        (row(9, 10), 3),
        (row(13, 17), 5 + 1),
        (row(3, 4, y=4), 2 + 2),
        (row(4, 6, y=4), 5 + 3),
        (row(6, 7, y=4), 1 + 3),  # a river and a lake on one edge: only the dearer
        (row(7, 6, y=4), 3 + 3),
        (row(18, 19), 6),
        ([*row(18, 19), *row(23, 24)], 6 + 1),
        (row(24, 23), 6),  # the ferry's price in place of the city's
    ],
)
def test_a_section_costs_by_where_it_goes(seat, path, cost):
    assert seat().price(path) == cost


@pytest.mark.parametrize(
    ("path", "why"),
    [(row(1, 2), "inside a major city"), (row(1, 3), "Ann’s already"), ([[3, 2]], "two cells")],
)
def test_a_path_with_nothing_new_says_why(seat, path, why):
    game = seat()
    game.do("build", path=row(2, 4))
    assert why in game.refused("build", path=path).reason


def test_a_maps_own_figures_count(seat):
    board = ISLES.with_table("rules", {"river_cost": 7}).with_table("terrains", {"m": {"cost": 4}})
    assert seat(board=board).price(row(3, 4, y=4)) == 11


def test_track_starts_from_a_major_city_or_ones_own_and_belongs_to_one_player(seat):
    game = seat()
    assert game.rules("build", path=row(3, 4)) == ("not-joined",)
    game.do("build", path=row(2, 4))
    assert game.price(row(2, 5)) == 1
    game.do("end_turn")
    assert game.rules("build", path=row(4, 3, y=2)) == ("not-joined", "section-taken")
    assert game.rules("build", path=row(2, 3)) == ("section-taken",)


@pytest.mark.parametrize(
    "path",
    [row(1, 2), row(19, 20), [[2, 2], [4, 2]], [[0, 2], [-1, 2]], [[2, 2]], "far", [[2, 2], [3]]],
)
def test_what_is_no_section_cannot_be_forced(seat, path):
    assert seat().rules("build", path=path, force=True) == ()


def test_twenty_a_turn_from_cash_in_hand(seat):
    game = seat()
    assert game.refused("build", path=row(2, 14)).reason == "This costs 22; 20 are left this turn."
    game.do("transfer", **{"from": "Ann", "to": "bank", "amount": 47})
    assert game.rules("build", path=row(2, 4)) == ("overdraft",)


def test_two_sections_a_turn_may_start_from_a_major_city(seat):
    game = seat()
    game.do("build", path=row(2, 3))
    game.do("build", path=row(16, 17))
    assert game.rules("build", path=row(14, 13)) == ("major-starts",)
    game.do("build", path=row(17, 18))
    game.do("give_turn", player="Ann")
    game.do("build", path=row(14, 13))


@pytest.mark.parametrize(("x", "room"), [(6, 2), (10, 3)])
def test_a_city_takes_so_many_players_with_three_sections_each(seat, x, room):
    game, ways = seat("Ann Bo Cy Dee"), [list(cell) for cell in ISLES.grid.neighbours((x, 2))]
    for name, way in zip(game.state.seats[:room], ways, strict=False):
        game.lay(name, [way, [x, 2]])
    assert "city-full" in game.rules("build", path=[ways[5], [x, 2]], player="Dee")
    game.do("build", path=[[x, 2], ways[3]])
    game.do("build", path=[[x, 2], ways[4]])
    assert game.rules("build", path=[[x, 2], ways[5]]) == ("city-sections",)


def test_a_ferry_gives_its_far_end_and_takes_two_players(seat):
    game = seat("Ann Bo Cy")
    game.do("build", path=row(16, 19))
    game.do("build", path=row(23, 24))
    game.do("end_turn")
    game.do("build", path=[[15, 1], [16, 1], [17, 1], [18, 1], [19, 2]])
    game.do("end_turn")
    assert "ferry-full" in game.rules("build", path=[[15, 3], [16, 3], [17, 3], [18, 3], [19, 2]])


def test_a_port_sells_each_ferry_separately(seat):
    board = ISLES.with_items(
        city("Isle", "port", (23, 5)), Link("ferry", ("Quay", "Isle"), fields={"cost": 9})
    )
    game = seat(board=board)
    assert game.price(row(18, 19), ferry="isle") == 9
    assert game.price([[19, 2], [23, 2]]) == 6
    assert game.price([[19, 2], [18, 1]]) == 1


def test_a_pass_may_not_be_closed_and_a_city_keeps_a_way_in(seat):
    board = board_of(
        "....~~~.... ....~~~.... ........... ....~~~.... ....~~~....",
        city("West", "major", (1, 2)),
        city("Town", "small", (9, 2)),
    )
    game = seat(board=board, cards=[])
    refusal = game.refused("build", path=row(2, 5))
    assert (refusal.rules, refusal.reason) == (("shut-out",), "This would shut Bo out of Town.")
    assert seat("Ann", board=board, cards=[]).do("build", path=row(2, 9))
    cape = board_of(
        "......~ ......~ ....... ......~ .....~~",
        city("West", "major", (1, 2)),
        city("Cape", "small", (6, 2)),
    )
    game = seat(board=cape, cards=[])
    game.do("build", path=row(2, 6))
    game.do("build", path=[[6, 2], [5, 1]])
    assert game.rules("build", path=[[6, 2], [5, 3]]) == ("shut-out",)


def test_major_cities_must_stay_joinable_for_everyone(seat):
    board = board_of(
        "....~~~..... ....~~~..... ............ ....~~~..... ....~~~.....",
        city("West", "major", (1, 2)),
        city("East", "major", (9, 2)),
    )
    assert seat(board=board, cards=[]).rules("build", path=row(2, 5)) == ("shut-out",)


@pytest.mark.parametrize("seed", range(6))
def test_shutting_out_agrees_with_a_plain_search(seat, seed):
    chance = random.Random(seed)
    rows = ["".join(chance.choices(".~", [4, 1], k=9)) for _ in range(7)]
    towns = [city(f"Town {n}", "medium", cell) for n, cell in enumerate([(7, 1), (6, 5)])]
    board = board_of(
        " ".join(rows), city("Home", "major", (1, 3)), *towns, layout=["pointy", "flat"][seed % 2]
    )
    board = board.with_grid(
        board.grid.painted([(7, 1), (6, 5), *board.grid.within(1, (1, 3))], ".")
    )
    game, grid = seat(board=board, cards=[]), board.grid

    def open_to_bo(taken):
        found = [(1, 3)]
        for cell in found:
            found += [
                c
                for c in grid.neighbours(cell)
                if grid.is_land(c) and c not in found and edge_of(cell, c) not in taken
            ]
        return {town.name for town in towns if town.at in found}

    land, verdicts = (
        [c for c in grid.cells() if grid.is_land(c) and grid.distance(c, (1, 3)) > 1],
        set(),
    )
    for _ in range(90):
        path = [chance.choice(land)]
        for _ in range(3):
            path += [
                chance.choice([c for c in grid.neighbours(path[-1]) if c in land] or path[-1:])
            ]
        new = {edge_of(*step) for step in pairwise(path)}
        if len(set(path)) == 4 and not new <= game.state.track.keys():
            shuts = open_to_bo(game.state.track.keys() | new) != open_to_bo(game.state.track.keys())
            assert (
                "shut-out" in game.session.preview({"do": "build", "path": path}).rules
            ) == shuts
            verdicts.add(shuts)
            if not shuts:
                game.do("build", path=path, force=True)
    assert verdicts == {True, False}


def test_joined_major_cities_are_counted_through_cities_and_ferries(seat):
    game = seat()
    game.lay("Ann", row(2, 14))
    assert game.state.majors["Ann"] == 2
    game.lay("Bo", row(16, 17))
    game.lay("Ann", [*row(17, 19), *row(23, 28)])
    assert game.state.majors["Ann"] == 2
    game.lay("Ann", [[16, 2], [16, 1], [17, 2]])
    assert game.state.majors["Ann"] == 3
