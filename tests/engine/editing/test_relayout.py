import cmath
import math
from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtTest import QTest

from engine.board.model import Label, Underlay
from engine.components.checks import check_map
from engine.editing.cell_fields import cells_named
from engine.editing.placing import look_up
from engine.editing.relayout import with_layout
from engine.formats.mapfile import load_map, save_map
from engine.games.crayon.city_costs import city_costs
from engine.games.rails18xx.position import position_of
from engine.games.settlers.fairness import fairness_of
from engine.geo.earth import earth_of
from engine.plugin.registry import game_named
from tests.hands import Hand, answering, pick, tap_button

OTHER = {"pointy": "flat", "flat": "pointy"}


def switched(board, **how):
    after = with_layout(board, OTHER[board.grid.layout], **how)
    save_map(after, "after.toml")
    assert load_map("after.toml").grid == after.grid
    assert after.grid.layout != board.grid.layout
    return after


def codes(board):
    return sorted(problem.code for problem in check_map(board))


@pytest.mark.parametrize("name", ["saxony", "plain-island"])
def test_a_turned_island_plays_the_same(name):
    board = load_map(name)
    for after in (switched(board), switched(switched(board))):
        before, now = fairness_of(board), fairness_of(after)
        assert (now.shares, now.richest_corner) == (before.shares, before.richest_corner)
        assert codes(after) == codes(board)


def test_printed_track_still_leads_to_the_same_hexes():
    def joins(board):
        position, grid = position_of(board), board.grid
        ids = {detail.at: detail.id for detail in board.hexes}
        return {
            (ids[cell], ids.get(near), grid.terrain(near))
            for cell in ids
            for near in (grid.sides(cell)[side] for side in position.at(cell).track.exits)
        }

    board = load_map("switzerland")
    after = switched(board)
    assert joins(after) == joins(switched(after)) == joins(board) != set()
    assert codes(after) == codes(board)


def test_homes_tokens_and_bonuses_stay_on_their_hexes():
    def named(board):
        game = game_named(board.game)
        cells = (c for r in board.records for _, c in cells_named(game.fields_of(r), r.fields))
        return [
            (board.details[cell].id, board.details[cell].fields.get("tokens")) for cell in cells
        ]

    board = load_map("switzerland")
    assert named(switched(board)) == named(board) != []


@pytest.mark.parametrize("name", ["anatolia", "fennoscandia", "wend-isles"])
def test_every_city_cost_is_the_same_after_a_switch(name):
    board = load_map(name)
    after = switched(board)
    assert city_costs(after)[1].tolist() == city_costs(board)[1].tolist()
    assert after.grid.cell_count == board.grid.cell_count
    assert codes(after) == codes(board)


def test_switching_back_restores_the_board(board):
    assert switched(switched(board)) == board


@pytest.mark.parametrize("times", [1, 2])
def test_real_towns_and_the_traced_picture_stay_under_the_same_cells(times):
    def under_places(board):
        picture, earth = board.underlay, earth_of(board)
        unit = cmath.rect(picture.width_mm, math.radians(picture.angle))
        points = [board.position(place) for place in board.places]
        on_picture = [(complex(*point) - complex(*picture.xy)) / unit for point in points]
        return on_picture + [complex(*earth.to_globe(point)) for point in points]

    board = replace(load_map("anatolia"), underlay=Underlay(Path("scan.png"), (7, 9), 800, 4))
    switched(board if times == 1 else switched(board))
    after = load_map("after.toml")
    assert under_places(after) == pytest.approx(under_places(board), abs=0.001)
    ankara = after.position(after.place("Ankara"))
    assert math.dist(look_up(after, "Ankara").spot, ankara) < after.grid.size_mm


def test_a_seas_name_turns_with_the_sea_and_a_title_stays_level(board):
    sea, title = Label("Sound", (95, 30), angle=80, style="water"), Label("Title", (20, 5))
    after = switched(board.with_items(sea, title))
    assert [label.angle for label in after.labels] == [-70, 0]
    assert after.grid.terrain(after.grid.cell_at(after.labels[0].xy)) == "~"


@pytest.mark.parametrize("redraw", [False, True])
def test_the_dialog_turns_the_board_unless_asked_to_redraw(windows, map_file, qtbot, redraw):
    def switch(dialog):
        pick(dialog.form.widgets["layout"], "flat")
        if redraw:
            QTest.keyClick(dialog.form.widgets["redraw"], " ")
        tap_button(dialog, "Resize")

    hand = Hand(windows.edit_file(map_file), qtbot)
    before = hand.board
    with answering(switch):
        hand.press("Ctrl+R")
    assert (
        hand.board == with_layout(before, "flat", redraw) != with_layout(before, "flat", not redraw)
    )


def test_a_redrawn_landscape_keeps_its_places_where_they_were():
    board = replace(load_map("wend-isles"), cards=())
    once = switched(board, redraw=True)
    for after in (once, switched(once, redraw=True)):
        assert after.size == pytest.approx(board.size, abs=2 * board.grid.size_mm)
        for old, new in zip(board.places, after.places, strict=True):
            assert after.position(new) == pytest.approx(board.position(old), abs=12)
        assert [c.name for c in after.edges] == [c.name for c in board.edges]
        assert not [p.message for p in check_map(after) if p.severity == "error"]
        assert "river-gap" not in codes(after)
