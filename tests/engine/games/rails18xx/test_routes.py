"""Worked examples of routes, and the `routes` command."""

import json
import pickle
import signal
import tempfile
from itertools import count
from pathlib import Path

import pytest

import boardwright
from boardwright.cli import main
from engine.games.rails18xx.routes import RouteError, best_run, check_run, search


def map_text(hexes, more=""):
    """Each hex is its track, or that and the tokens of each city."""
    rows = "\n".join(["." * 9] * 9)
    text = 'format = 1\ntitle = "T"\ngame = "18xx"\n[grid]\nlayout = "flat"\nsize_mm = 38.0\n'
    text += f'terrain = """\n{rows}\n"""\n'
    for cell, held in hexes.items():
        track, *tokens = [held] if isinstance(held, str) else held
        text += f'[[hexes]]\nat = {list(cell)}\ncolor = "yellow"\ntrack = "{track}"\n'
        text += f"tokens = {json.dumps(tokens)}\n"
    return text + more


def board_of(hexes, more=""):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "map.toml")
        path.write_text(map_text(hexes, more), "utf-8")
        return boardwright.load_map(path)


def stop(revenue, kind="city", sides=(0, 3)):
    return f"{kind}=revenue:{revenue};" + ";".join(f"path=a:{side},b:_0" for side in sides)


def column(*hexes):
    return {(0, row): held for row, held in enumerate(hexes)}


def at(*rows):
    return [((0, row), 0) for row in rows]


def crowded():
    hexes = {
        (x, y): stop(10 + (7 * x + 13 * y) % 50, sides=range(6)) for x in range(7) for y in range(7)
    }
    return hexes | {(3, 3): (stop(20, sides=range(6)), ["A"])}


HOME = stop(20), ["A"]
SHORT = column(stop(40), HOME, stop(20))


def test_a_bonus_can_make_the_cheaper_city_the_better():
    run = best_run(
        board_of(SHORT, "[[bonuses]]\npays = 30\nneeds = [[[0, 1]], [[0, 2]]]"), "a", ["2"]
    )
    assert (run.revenue, run.routes[0].bonuses) == (70, (("Bonus", 30),))
    assert pickle.loads(pickle.dumps(run)) == run


def test_a_new_tile_gives_a_new_figure():
    assert best_run(board_of(SHORT), "A", ["3"]).revenue == 80
    assert best_run(board_of(SHORT | {(0, 3): stop(90)}), "A", ["3"]).revenue == 130


def test_the_best_route_need_not_be_in_the_best_pair():
    board = board_of(column(stop(10), stop(50), HOME, stop(50), stop(10)))
    assert best_run(board, "A", ["3"]).revenue == 120
    assert [route.revenue for route in best_run(board, "A", ["3", "3"]).routes] == [80, 80]


@pytest.mark.parametrize(
    ("middle", "revenue"),
    [
        ((stop(30), ["B"]), 50),
        ((stop(30), ["neutral"]), 150),
        ((stop("30,slots:2"), ["B"]), 150),
        (stop(30, "offboard"), 50),
        (stop(30) + ",terminal:1", 50),
        (stop(30) + ";border=edge:0,type:impassable", 50),
        (stop("yellow_30|brown_90|diesel_70"), 190),
    ],
)
def test_what_lies_between(middle, revenue):
    assert best_run(board_of(column(HOME, middle, stop(100))), "A", ["D"]).revenue == revenue


def test_the_phase_is_the_latest_colour_unless_given():
    track = stop("yellow_10|brown_50")
    board = board_of(column(HOME), f'[[hexes]]\nat = [0, 1]\ncolor = "Grey"\ntrack = "{track}"')
    assert [best_run(board, "A", ["2"], phase).revenue for phase in ("", "green")] == [70, 30]


@pytest.mark.parametrize(
    ("routes", "rule"),
    [
        ([("2", at(2))], "at least two stops"),
        ([("2", at(1, 2, 3))], "at most 2 stops, and this route has 3"),
        ([("3", at(2, 3, 2))], "A5 twice"),
        ([("2", at(3, 4))], "a token of A"),
        ([("3", at(0, 1, 2))], "A3 is full"),
        ([("2", at(2, 4))], "no track leads from A5 to A9"),
        ([("2", at(2, 8))], "no such city"),
        ([("2", at(1, 2)), ("3", at(2, 3)), ("4", at(4, 3, 2))], "Trains 3 and 4 would share"),
    ],
)
def test_a_route_by_hand_is_told_its_rule(routes, rule):
    board = board_of(column(stop(10), (stop(30), ["B"]), HOME, stop(10, "town"), stop(40)))
    with pytest.raises(RouteError, match=rule):
        check_run(board, "A", routes)


@pytest.mark.parametrize("trains", [["D"], ["D", "D"]])
def test_cancelling_gives_a_legal_run_that_is_not_proven(trains):
    hexes = crowded() | {cell: stop(500, "offboard", range(6)) for cell in [(0, 0), (6, 0), (0, 6)]}
    board, asked = board_of(hexes | {(6, 6): stop(500, "offboard", range(6))}), count()
    run = best_run(board, "A", trains, cancelled=lambda: next(asked) > 5)
    assert run.revenue > 0 and not run.exact
    assert check_run(board, "A", [(r.train, r.stops) for r in run.routes]).revenue == run.revenue


@pytest.fixture
def routes(tmp_path, capsys):
    def ask(hexes, *words):
        (tmp_path / "map.toml").write_text(map_text(hexes), "utf-8")
        status = main(["routes", str(tmp_path / "map.toml"), "--company", "A", "--json", *words])
        out, err = capsys.readouterr()
        return status, json.loads(out) if out else err

    return ask


def test_the_command_lists_routes_and_idle_trains(routes):
    status, answer = routes(column(HOME, stop(30)), "--trains", "2, d")
    assert (status, answer["revenue"], answer["exact"], len(answer["idle"])) == (0, 50, True, 1)
    assert sorted(answer["routes"][0]["stops"]) == [[0, 0], [0, 1]]


def test_the_time_limit_and_ctrl_c_give_the_best_so_far(routes, monkeypatch):
    answers = [routes(crowded(), "--trains", "D,D", "--time-limit", "0")]
    guess = search._Search.guess
    monkeypatch.setattr(
        search._Search, "guess", lambda self: (signal.raise_signal(signal.SIGINT), guess(self))
    )
    answers.append(routes(crowded(), "--trains", "D,D"))
    assert [(s, a["exact"], a["revenue"] > 0) for s, a in answers] == [(0, False, True)] * 2


@pytest.mark.parametrize(
    ("track", "words", "message"),
    [
        (stop(30), ["--company", "Z"], 'no company "Z". Choose from: A.'),
        (stop(30), ["--trains", "5+5E"], 'no train "5+5E". Choose from: D, or a number'),
        (stop(30), ["--trains", ","], "Name the trains"),
        (stop(30), ["--phase", "gren"], 'Did you mean "green"'),
        (stop(30), ["--time-limit", "nan"], "0 or more seconds"),
        ("city=revenue:30;path=a:9,b:_0", [], 'A3 [0, 1], part 2, "path=a:9,b:_0"'),
        (stop(30) + ",lanes:2", [], 'A3 [0, 1], "lanes:2"'),
    ],
)
def test_bad_input_is_named(routes, track, words, message):
    status, said = routes(column(HOME, track), "--trains", "2", *words)
    assert status == 2 and message in said


def test_unsupported_track_out_of_reach_is_a_warning(routes):
    status, answer = routes(SHORT | {(5, 5): "path=a:0,b:3,lanes:2"}, "--trains", "2")
    assert (status, answer["revenue"]) == (0, 60) and "lanes:2" in answer["warnings"][0]
