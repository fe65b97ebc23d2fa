import math
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.board import tracing
from engine.board.hexes import LAYOUTS, edge_of
from engine.board.model import Course, Label, Link, Place, Underlay, Zone
from engine.components.checks import check_map
from engine.core.errors import BoardwrightError
from engine.editing import edits, regions
from engine.editing.motion import Motion
from engine.editing.regions import Region
from engine.editing.resize import Margins, losses, resize, with_hex_size
from tests.helpers import plain, read, written

THE_L = [(2, 2), (2, 3), (2, 4), (3, 4), (4, 4)]


def l_board(layout):
    board = plain(
        12,
        12,
        Place("Heel", "small", (2, 4)),
        Course("river", "Run", (edge_of((2, 2), (2, 3)),)),
        letter="~",
        layout=layout,
    )
    return board.with_grid(board.grid.painted(THE_L, "m"))


def outline(board, origin):
    """Where mountains and river lie in millimetres from a cell: the shape itself."""
    grid, (x, y) = board.grid, board.grid.centre(origin)

    def relative(points):
        return {(round(px - x, 6) + 0.0, round(py - y, 6) + 0.0) for px, py in points}

    mountains = (grid.centre(cell) for cell in grid.cells() if grid.terrain(cell) == "m")
    return relative(mountains), relative(grid.edge_middle(e) for c in board.edges for e in c.edges)


def motion(board, start, goal, **how):
    return Motion(board.grid, board.grid, board.grid.centre(start), board.grid.centre(goal), **how)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("goal", [(7, 7), (6, 7), (7, 6), (6, 6)])
def test_a_pasted_l_keeps_its_shape_river_and_city_on_any_row_or_column(layout, goal):
    board, region = l_board(layout), Region(frozenset(THE_L))
    piece = read(written(regions.copy(board, region)))
    empty = regions.clear(board, region)
    assert not empty.places and not empty.edges
    after, _ = regions.paste(empty, piece, motion(board, (2, 4), goal), regions.whole(piece).cells)
    assert after.place("Heel").at == goal
    assert outline(after, goal) == outline(board, (2, 4))


@given(st.sampled_from(LAYOUTS), st.tuples(*[st.integers(-1, 3)] * 4))
def test_resizing_on_any_side_keeps_every_shape(layout, sides):
    board = l_board(layout).with_items(Label("Here", l_board(layout).grid.centre((2, 4))))
    after = resize(board, Margins(*sides))
    heel = after.place("Heel").at
    assert outline(after, heel) == outline(board, (2, 4))
    assert after.labels[0].xy == pytest.approx(after.grid.centre(heel), abs=0.01)
    assert losses(board, after) == []


def test_shrinking_past_a_city_names_it_its_ferry_and_its_cards(board):
    after = resize(board, Margins(right=-9))
    assert losses(board, after) == [
        "Aldport",
        "Brim",
        "a place named on 2 cards",
        "the ferry Aldport–Brim",
        "the country East",
    ]
    assert after.cards == board.cards


def test_a_resize_past_the_limits_is_refused(board):
    with pytest.raises(BoardwrightError, match="1,000,000 cells"):
        resize(board, Margins(right=5000, bottom=5000))
    with pytest.raises(BoardwrightError, match="no cells"):
        resize(board, Margins(top=-8))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_turning_is_clockwise_and_mirroring_swaps_the_named_sides(layout):
    board = l_board(layout)
    (x, y), start = board.grid.centre((5, 5)), board.grid.centre((7, 4))
    offset = complex(start[0] - x, start[1] - y)
    expected = [
        ({"turns": 1}, offset * complex(0.5, math.sqrt(0.75))),
        ({"mirror": "across"}, -offset.conjugate()),
        ({"mirror": "down"}, offset.conjugate()),
    ]
    for how, goal in expected:
        move = motion(board, (5, 5), (5, 5), **how)
        assert board.grid.centre(move.cell((7, 4))) == pytest.approx((x + goal.real, y + goal.imag))
        assert move.point(start) == pytest.approx((x + goal.real, y + goal.imag), abs=0.01)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_six_turns_bring_a_region_back(layout):
    board = after = resize(l_board(layout), Margins(2, 2, 0, 0))
    region = Region(frozenset((c + 2, r + 2) for c, r in THE_L))
    for _ in range(6):
        turn = motion(board, (4, 6), (4, 6), turns=1)
        after, region = regions.move(after, region, turn), region.moved(turn)
    assert after == board


def test_a_moved_island_keeps_its_ferry_zone_and_cards(board):
    island = Region(frozenset(board.grid.patch((12, 2))))
    after = regions.move(board, island, motion(board, (11, 2), (10, 2)))
    assert after.place("Brim").at == (10, 2)
    assert after.zones[0].cell_set == {(11, 3), (12, 3), (11, 4), (12, 4)}
    assert (after.links, after.cards) == (board.links, board.cards)
    assert check_map(after) == []


def test_cut_and_paste_keeps_a_ferry_and_a_copy_gets_a_new_name(board):
    region = Region(frozenset([(11, 2)]))
    piece = regions.copy(board, region)
    cut = regions.clear(board, region)
    assert cut.links == ()
    back, _ = regions.paste(cut, piece, motion(board, (11, 2), (11, 3)), region.cells)
    assert back.links == board.links
    twice, _ = regions.paste(board, piece, motion(board, (11, 2), (13, 1)), region.cells)
    assert twice.place("Brim 2").at == (13, 1) and twice.links == board.links


def test_renaming_a_city_follows_to_links_and_every_kind_of_card(board):
    after = edits.rename(board, board.place("aldport"), "Newport")
    assert after.links[0].ends == ("Newport", "Brim")
    assert after.cards[0].fields["demands"][0]["city"] == "Newport"
    assert after.cards[1].fields["cities"] == ["Newport"]
    assert check_map(after) == []


def test_renaming_a_load_or_a_river_follows_too(board):
    after = edits.rename(edits.rename_goods(board, "loads", "coal", "Peat"), board.edges[0], "Eld")
    assert after.place("Aldport").fields["loads"] == ["Peat"]
    assert after.cards[0].fields["demands"][1]["load"] == "Peat"
    assert after.cards[1].fields["river"] == "Eld"
    assert "Peat = 4  # plenty" in written(after)


def test_a_load_may_share_its_name_with_a_city(board):
    board = edits.rename_goods(board, "loads", "Coal", "Crown")
    after = edits.rename(board, board.place("Crown"), "Throne")
    assert after.cards[0].fields["demands"][1] == {"city": "Throne", "load": "Crown", "pay": 9}


@pytest.mark.parametrize("name", ["", "  brim "])
def test_a_name_that_is_empty_or_taken_is_refused(board, name):
    with pytest.raises(BoardwrightError):
        edits.rename(board, board.place("Aldport"), name)


def test_painting_a_country_takes_cells_from_its_neighbour(board):
    after = edits.paint_zone(board, Zone("country", "West", ()), {(12, 3), (11, 3)})
    assert [zone.cell_set for zone in after.zones] == [
        {(13, 3), (12, 4), (13, 4)},
        {(12, 3), (11, 3)},
    ]


def test_a_new_hex_size_scales_bends_and_labels(board):
    board = board.with_items(
        Label("Sea", (90, 10), 4), Link("route", ("Crown", "Brim"), ((50, 60),))
    )
    after = with_hex_size(board, 25)
    assert (after.labels[0].xy, after.labels[0].size_mm) == ((225, 25), 10)
    assert after.links[1].via == ((125, 150),)


def test_two_known_points_align_a_picture(board, tmp_path):
    board = replace(board, underlay=Underlay(tmp_path / "scan.png", (0, 0), 100))
    board = tracing.shifted(board, (10, 0), (50, 50))
    picture = tracing.stretched(board, (50, 50), (70, 50), (50, 90)).underlay
    assert (picture.xy, picture.width_mm, picture.angle) == ((50, 30), 200, 90)
