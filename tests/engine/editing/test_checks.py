from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.board.hexes import LAYOUTS, edge_of
from engine.board.model import Course, Link, Place
from engine.components.checks import check_map
from engine.formats.mapfile import bundled_maps, load_map
from tests.helpers import TWO_RIVERS, board_of, plain, read


def codes(board):
    return [problem.code for problem in check_map(board)]


def ports(*cells):
    return [Place(name, "port", cell) for name, cell in zip("ABCD", cells, strict=False)]


def test_sound_maps_have_no_problems(board):
    assert codes(board) == []
    assert [codes(load_map(name)) for name in bundled_maps()] == [[]] * len(bundled_maps())


FAULTS = [
    ("place-in-sea", "at = [3, 5]", "at = [0, 7]", (0, 7)),
    ("place-in-sea", "at = [3, 5]", "at = [0, 6]", (0, 6)),
    ("place-in-sea", "at = [3, 5]", "at = [-1, 3]", (-1, 3)),
    ("place-overlap", "at = [3, 5]", "at = [6, 2]", (7, 2)),
    ("unknown-place", '{ city = "Crown"', '{ city = "Crwon"', None),
    ("load-unsupplied", 'load = "Coal"', 'load = "Cole"', None),
    ("unknown-river", 'river = "Ald"', 'river = "Adl"', None),
    ("river-gap", "[[4, 1], [5, 1]], ", "", (5, 1)),
    ("ferry-over-land", "cost = 4", "cost = 4\nvia = [[125, 6]]", (12, 0)),
    (
        "duplicate-name",
        "[[edges]]",
        '[[places]]\nname="BRIM"\nkind="small"\nat=[1,2]\n[[edges]]',
        (1, 2),
    ),
    (
        "link-to-itself",
        "[[zones]]",
        '[[links]]\nkind="ferry"\nends=["Brim","brim"]\n[[zones]]',
        (11, 2),
    ),
    ("unreachable-land", "~.......~~~~~~~~", "~.......~~.~~~~~", (10, 7)),
    ("picture-missing", "[loads]", '[underlay]\npicture = "gone.png"\n[loads]', None),
]


@pytest.mark.parametrize(("code", "old", "new", "cell"), FAULTS)
def test_each_planted_fault_is_found_alone_and_its_fix_cures_it(code, old, new, cell):
    board = read(TWO_RIVERS.replace(old, new).replace('"Cole"', '"Coall"'))
    (problem,) = check_map(board)
    assert problem.code == code
    assert cell is None or cell in problem.cells
    assert codes(problem.fix.apply(board)) == []


def test_a_river_with_two_letters_swapped_is_suggested():
    (problem,) = check_map(read(TWO_RIVERS.replace('river = "Ald"', 'river = "Adl"')))
    assert 'Did you mean "Ald"?' in problem.message


def test_everything_is_listed_at_once_with_errors_first():
    text = TWO_RIVERS.replace("[[4, 1], [5, 1]], ", "").replace(
        '["Aldport", "Brim"]', '["Aldport", "Zed"]'
    )
    assert codes(read(text)) == ["unknown-place", "unreachable", "river-gap"]


def test_a_route_is_a_drawing_and_joins_nothing(board):
    assert codes(board.with_items(replace(board.links[0], kind="route"))) == ["unreachable"]


def test_a_major_city_on_the_coast_works_with_the_cells_it_has():
    cities = Place("West", "major", (1, 1)), Place("East", "major", (3, 1))
    assert codes(board_of("..... ..~.. .....", *cities)) == []
    assert codes(board_of("..... ..... .....", *cities)) == ["place-overlap"]


def test_a_port_may_stand_in_a_city():
    assert codes(plain(3, 3, Place("City", "major", (1, 1)), Place("Quay", "port", (1, 0)))) == []


def test_links_that_cross_are_found_and_a_shared_end_is_not_a_crossing():
    sea, ends = ".~~~. .~~~. .~~~. .~~~. .~~~.", ports((0, 1), (4, 3), (0, 3), (4, 1))
    crossed = board_of(sea, *ends, Link("ferry", ("A", "B")), Link("ferry", ("C", "D")))
    (problem,) = check_map(crossed)
    assert (problem.code, problem.cells[0][1]) == ("links-cross", 2)
    assert codes(board_of(sea, *ends, Link("ferry", ("A", "B")), Link("ferry", ("A", "D")))) == []


def test_a_ferry_may_run_along_a_shore_but_not_between_two_lands():
    items = [*ports((1, 0), (1, 2)), Link("ferry", ("A", "B"))]
    assert codes(board_of("~.~ .~~ ~.~", *items)) == []
    assert codes(board_of("~.~ ..~ ~.~", *items)) == ["ferry-over-land"]


def test_a_river_is_whole_across_tables_and_through_a_lake(board):
    river = board.edges[0]
    upper, middle, lower = river.edges[:2], river.edges[2:3], river.edges[3:]
    broken = board.with_items(replace(river, edges=upper), Course("river", "ALD", lower))
    assert codes(broken) == ["river-gap"]
    assert codes(broken.with_items(Course("river", "Ald", middle))) == []
    assert codes(broken.with_items(Course("lake", "", middle))) == []


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_river_round_a_hex_is_a_loop(layout):
    board = plain(5, 5, layout=layout)
    ring = tuple(edge_of((2, 2), near) for near in board.grid.neighbours((2, 2)))
    (problem,) = check_map(board.with_items(Course("river", "Round", ring)))
    assert (problem.code, problem.cells) == ("river-loop", ((2, 2),))
    assert codes(board.with_items(Course("river", "Round", ring[1:]))) == []


@given(
    st.sampled_from(LAYOUTS),
    st.lists(st.text(".~-", min_size=6, max_size=6), min_size=5, max_size=5),
)
def test_shapely_agrees_with_walking_on_what_can_be_reached(layout, rows):
    board = board_of(" ".join(rows), *ports((0, 0), (5, 4)), layout=layout)
    board = board.with_grid(board.grid.painted([(0, 0), (5, 4)], "."))
    assert ("unreachable" in codes(board)) == ((5, 4) not in board.grid.patch((0, 0)))


def test_doubts_about_a_file_are_warnings():
    text = TWO_RIVERS.replace("[[zones]]", "[[zone]]") + "\n[rules]\nstart_csh = 70\n"
    assert [(p.severity, p.message.split(". ")[-1]) for p in check_map(read(text))] == [
        ("warning", 'Did you mean "zones"?'),
        ("warning", 'Did you mean "start_cash"?'),
    ]
