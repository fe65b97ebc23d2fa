from itertools import combinations
from random import Random

import pytest

import boardwright
from engine.board.grid import Grid
from engine.components.checks import check_map
from engine.games.settlers import hex_edits, openings
from tests.helpers import FIXTURES

SEVEN = FIXTURES / "format-1-settlers.toml"
HARBOR = "[[[3, 2], [4, 2]]]"


@pytest.fixture
def changed(tmp_path):
    def load(old="", new=""):
        text = SEVEN.read_text("utf-8")
        assert old in text
        (tmp_path / "m.toml").write_text(text.replace(old, new, 1), "utf-8")
        return boardwright.load_map(tmp_path / "m.toml")

    return load


def test_a_sound_map_has_no_problems_as_windows_saves_it(tmp_path):
    (tmp_path / "m.toml").write_text(SEVEN.read_text("utf-8"), "utf-16", newline="\r\n")
    board = boardwright.load_map(tmp_path / "m.toml")
    assert board == boardwright.load_map(SEVEN) and check_map(board) == []


@pytest.mark.parametrize(
    ("code", "old", "new", "cell"),
    [
        ("number-missing", "number = 9", "", (1, 2)),
        ("number-unused", "~pgm~", "~dgm~", (1, 2)),
        ("number-unused", "~pgm~", "~~gm~", (1, 2)),
        ("harbor-no-land", HARBOR, "[[[3, 1], [4, 2]]]", (4, 2)),
        ("harbor-no-sea", HARBOR, "[[[2, 2], [3, 2]]]", (3, 2)),
        ("harbor-goods", '"wool"', '"wol"', (3, 2)),
        ("river-gap", "[[1, 1], [2, 2]], ", "", (2, 2)),
    ],
)
def test_a_fault_is_found_where_it_is_and_its_fix_mends_it(changed, code, old, new, cell):
    board = changed(old, new)
    (problem,) = check_map(board)
    assert problem.code == code and cell in problem.cells
    assert check_map(problem.fix.apply(board)) == []


def test_red_neighbours_are_parted_if_a_swap_can_do_it(changed):
    board = hex_edits.with_numbers(changed(), {(1, 2): 8, (3, 2): 9})
    (problem,) = check_map(board)
    assert (problem.code, problem.cells) == ("red-numbers-touch", ((1, 1), (1, 2)))
    assert check_map(problem.fix.apply(board)) == []
    (stuck,) = check_map(changed("number = 9", "number = 8"))
    assert stuck.code == "red-numbers-touch" and stuck.fix is None


@pytest.mark.parametrize("number", [1, 7, 13, 10**9])
def test_a_number_that_never_pays_is_an_error(changed, number):
    (problem,) = check_map(changed("number = 9", f"number = {number}"))
    assert (problem.code, problem.severity) == ("number-impossible", "error")


def test_land_beyond_the_sea_is_reported(changed):
    (problem,) = check_map(changed('~~~~~\n"""', '~~~~d\n"""'))
    assert (problem.code, problem.cells) == ("unreachable-land", ((4, 4),))


def test_room_for_the_set_up_leaves_out_river_corners(changed):
    assert len(list(openings.starting_corners(changed()))) == 24 - 4
    (crowded,) = check_map(changed("players = 2", "players = 5"))
    assert crowded.code == "too-few-corners" and "can block every corner" in crowded.message
    (full,) = check_map(changed("players = 2", "players = 6"))
    assert "takes 12 settlements, and only 10 fit" in full.message


@pytest.mark.parametrize("seed", range(8))
def test_the_most_settlements_agree_with_brute_force(seed):
    grid = Grid(("pointy", "flat")[seed % 2], 10, ("ff", "ff"))
    corners = Random(seed).sample(
        sorted({n for c in grid.cells() for n in grid.corner_nodes(c)}), 11
    )
    beside = {node: {end for _, end in grid.edges_from(node)} for node in corners}
    most = max(
        size
        for size in range(12)
        for chosen in combinations(corners, size)
        if all(beside[node].isdisjoint(chosen) for node in chosen)
    )
    assert openings.most_settlements(grid, corners) == most
