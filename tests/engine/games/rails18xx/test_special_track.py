"""Gauges, stubs, later labels, partitions, and trains that count in other ways."""

import pytest

from engine.board.model import Record
from engine.formats.boxes import all_boxes, find_box
from engine.games.rails18xx.laying.builder import lay_of
from engine.games.rails18xx.laying.layout import with_hexes
from engine.games.rails18xx.routes import RouteError, best_run, check_run, train_named
from engine.games.rails18xx.tiles import supply
from engine.games.rails18xx.track import parse
from tests.engine.games.rails18xx.test_laying import (
    CITY,
    HOME,
    STRAIGHT,
    board_with,
    broken,
    hexagon,
    legal,
)
from tests.engine.games.rails18xx.test_routes import at, board_of, column, stop

LINE = column(
    (stop(10), ["A"]), stop(10, "town"), stop(30), stop(20, "town"), stop(40), stop(50), stop(60)
)


def with_trains_of(title):
    trains = find_box(title).rules["trains"]
    return board_of(LINE).with_items(*(Record("trains", fields=row) for row in trains))


@pytest.mark.parametrize(
    ("title", "train", "revenue"),
    [
        ("1846", "3/5", 10 + 30 + 40),
        ("1846", "4/6", 10 + 30 + 40 + 50),
        ("18MS", "2+", 10 + 10 + 30 + 20),
        ("18MS", "2D", 2 * (10 + 10)),
        ("18GA", "3", 10 + 10 + 30 + 20 + 40),
        ("18AL", "4D", 2 * (10 + 30 + 40 + 50) + 10 + 20),
        ("18TN", "3'", 10 + 10 + 30),
        ("1867", "3", 10 + 30 + 40),
        ("1867", "2+2", 2 * (10 + 30)),
        ("1867", "5+5E", 2 * (10 + 30 + 40 + 50 + 60)),
    ],
)
def test_the_trains_of_a_title_run_by_its_rules(title, train, revenue):
    assert best_run(with_trains_of(title), "A", [train]).revenue == revenue


def test_every_bundled_train_has_a_reach():
    for box in (box for box in all_boxes() if box.game == "18xx"):
        board = with_trains_of(box.name)
        assert all(train_named(board, row["name"]).stops for row in box.rules["trains"])


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ('stops = 2\nskip = "any"\nvisits = 4', "visits at most 4 centres"),
        ('hexes = 3\nskip = "any"', "at most 3 hex sides, and this route crosses 4"),
        ('stops = 2\nskip = "any"\ngauge = "narrow"', "only on narrow and dual gauge"),
    ],
)
def test_a_route_out_of_a_trains_reach_is_refused_with_the_cause(keys, said):
    board = board_of(LINE, f'[[trains]]\nname = "X"\n{keys}\n')
    with pytest.raises(RouteError, match=said):
        check_run(board, "A", [("X", at(0, 4))])


def test_a_first_tile_leads_to_every_stub():
    board = board_with(HOME, hexagon((2, 2), "stub=edge:1", "white"))
    assert legal(board, (2, 2)) == {("8", 1)}
    assert broken(board, (2, 2), "9") == ["stub"]


def test_a_future_label_counts_from_its_colour_and_outlasts_earlier_tiles():
    brown = {"name": "T1", "color": "brown", "track": f"{CITY};label=T"}
    site = hexagon((2, 2), "city=revenue:0;future_label=label:T,color:brown", "white")
    board = board_with(HOME, site, tiles=["57", "14", "63", brown])
    for tile in ("57", "14"):
        assert broken(board, (2, 2), tile) in ([], ["new-track"])
        board = with_hexes(board, {(2, 2): lay_of(board, (2, 2), supply(board)[tile], 0).after})
    assert "label" in broken(board, (2, 2), "63")
    assert not {"label", "centres", "color-order"} & set(broken(board, (2, 2), "T1"))


@pytest.mark.parametrize(
    ("keys", "wanted"),
    [
        ("type:water", {("7", 3), ("8", 3)}),
        ("type:water,restrict:inner", set()),
        ("type:province", {("7", 2), ("7", 3), ("8", 1), ("8", 3), ("9", 0)}),
    ],
)
def test_track_keeps_to_one_side_of_a_partition(keys, wanted):
    board = board_with(HOME, hexagon((2, 2), f"partition=a:0+,b:3,{keys}", "white"))
    assert legal(board, (2, 2)) == wanted


@pytest.mark.parametrize("way", [1, -1])
@pytest.mark.parametrize("turns", range(6))
def test_a_partition_turns_and_mirrors_with_its_hex(turns, way):
    track = parse("partition=a:1,b:3,restrict:inner")
    (line,) = track.turned(lambda side: (way * side + turns) % 6).partitions
    allowed = {side for side in range(6) if line.allows(frozenset([side]))}
    assert allowed == {(way * side + turns) % 6 for side in (1, 2)}


def test_track_is_joined_and_kept_by_gauge():
    tiles = [
        {"name": gauge, "color": color, "track": f"{STRAIGHT},track:{gauge}"}
        for gauge, color in (("narrow", "yellow"), ("broad", "yellow"), ("dual", "green"))
    ]
    board = board_with(HOME, tiles=[*tiles, "23"])
    assert legal(board, (2, 2)) == {("broad", 0)}
    board = board_with(HOME, hexagon((2, 2), f"{STRAIGHT},track:narrow"), tiles=[*tiles, "23"])
    assert legal(board, (2, 2)) == {("dual", 0)}


def test_a_boom_town_may_become_a_city():
    for keys, wanted in ((",boom:1", {("57", 0)}), ("", set())):
        board = board_with(HOME, hexagon((2, 2), f"town=revenue:0{keys}", "white"), tiles=["57"])
        assert legal(board, (2, 2)) == wanted
