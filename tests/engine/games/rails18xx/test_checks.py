from dataclasses import replace

import pytest

from engine.board.hexes import edge_of
from engine.board.model import Course
from engine.components.checks import check_map
from tests.engine.games.rails18xx.vale import vale
from tests.helpers import read, written

PLAIN = "city=revenue:0;upgrade"


def codes(board):
    return [problem.code for problem in check_map(board)]


def hex_text(at, track, color="gray"):
    return f'\n[[hexes]]\nat = {at}\ncolor = "{color}"\ntrack = "{track}"\n'


def test_a_sound_map_has_no_problems():
    assert codes(vale()) == []


@pytest.mark.parametrize(
    ("old", "new", "code", "words", "cell", "is_fixed"),
    [
        ("20;path=a:0", "20;path=a:7", "track-notation", 'part 2, "path=a:7', (1, 1), False),
        ('a:1,b:_0"\ntok', 'a:1,b:_0,lanes:2"\ntok', "track-unsupported", "lanes:2", (1, 1), False),
        ("50;path=a:1", "50;path=a:4", "track-off-board", "side 4", (5, 1), True),
        ("", hex_text([5, 2], "path=a:0,b:2"), "track-off-board", "open sea", (5, 2), True),
        ('"red"', '"redd"', "unknown-color", 'mean "red"', (5, 1), True),
        ('[["VR"]]', '[["VR", "HB"]]', "tokens-beyond-slots", "1 slot", (1, 1), True),
        ('[["VR"]]', '[[], ["HB"]]', "tokens-beyond-slots", "no such city", (1, 1), True),
        ('[["VR"]]', '[["VRR"]]', "unknown-company", "hex B4", (1, 1), True),
        ('class = "Main"', 'class = "Mian"', "unknown-class", '"VR"', (1, 1), True),
        ('rusts_on = "4"', 'rusts_on = "9"', "unknown-train", "2, 4", None, False),
        ('"Abroad"]', '"Abraod"]', "unknown-country", "Export", None, True),
        ("home = [3, 1]", "home = [2, 2]", "home-without-city", "HB", (2, 2), True),
        ("home = [3, 1]", "home = [3, 1]\ncity = 1", "home-without-city", "0 to 0", (3, 1), True),
        ("home = [3, 1]", "home = [9, 1]", "cell-off-board", "home", (9, 1), False),
        ("[[[1, 1]], [[3", "[[[0, 0]], [[3", "bonus-unearnable", "in A1", (0, 0), False),
        ("[5, 0], [5, 1],", "[5, 0],", "bonus-unearnable", "Abroad has no", None, False),
        ('name = "9"', 'name = "Q9"', "tile-faulty", "not a standard", None, False),
        ('name = "9"', 'name = "57"', "duplicate-tile", '"57"', None, True),
        ('name = "HB"', 'name = "vr"', "duplicate-company", '"vr"', (3, 1), True),
        (PLAIN, "city=revenue:0;label=Q;upgrade", "no-tile-fits", "label Q", (3, 1), False),
        ("", hex_text([3, 1], "city=revenue:10"), "duplicate-hex", "D4", (3, 1), True),
        ("", hex_text([8, 8], "label=A"), "hex-off-board", "I17", (8, 8), True),
        ("70p 80", "70q 80", "faulty-rule", "70q", None, False),
        ('"name"\nat = [1, 1]', '"name"\nat = [5, 3]', "place-in-sea", "Aldport", (5, 3), True),
    ],
)
def test_each_fault_is_named_and_its_fix_ends_it(old, new, code, words, cell, is_fixed):
    board = vale(old, new)
    (problem,) = check_map(board)
    assert problem.code == code and words in problem.message
    assert cell is None or cell in problem.cells
    assert bool(problem.fix) == is_fixed
    if is_fixed:
        assert codes(read(written(problem.fix.apply(board)))) == []


def ring(board, cell, kind):
    return Course(kind, "", tuple(edge_of(cell, near) for near in board.grid.sides(cell)))


@pytest.mark.parametrize("layout", ["flat", "pointy"])
def test_a_border_must_close_or_reach_the_rim(layout):
    board = replace(vale('"flat"', f'"{layout}"'), hexes=(), records=())
    closed = ring(board, (2, 1), "border")
    assert codes(board.with_items(closed)) == []
    halves = Course("border", "A", closed.edges[:3]), Course("border", "B", closed.edges[3:])
    assert codes(board.with_items(*halves)) == []
    west = [(c, r) for c in range(3) for r in range(4)]
    pairs = [(cell, near) for cell in west for near in board.grid.sides(cell)]
    across = tuple(edge_of(a, b) for a, b in pairs if board.grid.holds(b) and b not in west)
    assert codes(board.with_items(Course("border", "", across))) == []
    broken = board.with_items(replace(closed, edges=closed.edges[1:]))
    assert codes(broken) == ["border-open"] * 2
    problem = check_map(broken)[0]
    assert (2, 1) in problem.cells and codes(problem.fix.apply(broken)) == []


def test_a_walled_city_is_unreachable_but_a_named_port_is_sound():
    board = vale()
    (problem,) = check_map(board.with_items(ring(board, (3, 1), "impassable")))
    assert (problem.code, problem.cells) == ("unreachable", ((3, 1),))
    port = hex_text([5, 3], "offboard=revenue:20;path=a:3,b:_0", "blue")
    assert codes(vale("", port + '[[places]]\nname = "Port"\nkind = "name"\nat = [5, 3]')) == []


def bare(tables):
    return read(
        f'format = 1\ntitle = "T"\ngame = "18xx"\n[grid]\nterrain = "....\\n....\\n...."\n{tables}'
    )


@pytest.mark.parametrize(("name", "expected"), [("Aare", ["river-gap"]), ("", [])])
def test_a_named_river_must_be_in_one_piece(name, expected):
    between = "[[[1, 0], [2, 0]], [[1, 2], [2, 2]]]"
    board = bare(f'[[edges]]\nkind = "river"\nname = "{name}"\ncost = 20\nbetween = {between}')
    assert codes(board) == expected


@pytest.mark.parametrize(("column", "expected"), [(1, ["place-overlap"]), (2, [])])
def test_a_hex_has_one_name(column, expected):
    place = '[[places]]\nname = "{}"\nkind = "name"\nat = [{}, 1]\n'
    assert codes(bare(place.format("Buda", 1) + place.format("Pest", column))) == expected
