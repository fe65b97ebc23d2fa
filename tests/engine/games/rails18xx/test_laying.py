"""The rules of tiles and tokens, on small boards of flat hexes.

Side 0 is the bottom and side 3 the top, so a column of hexes is a straight line.
"""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.board.grid import Grid
from engine.board.hexes import edge_of
from engine.board.model import Course, HexDetail, Map, Record, Zone
from engine.games.rails18xx.books.options import Rules
from engine.games.rails18xx.laying.builder import Builder, fitting, lay_of
from engine.games.rails18xx.laying.layout import tokens_at, with_hexes
from engine.games.rails18xx.laying.reach import Reach, is_blocked
from engine.games.rails18xx.laying.upgrades import kept, links, rotations, upgrades_of
from engine.games.rails18xx.position import Hex, position_of
from engine.games.rails18xx.tiles import Tile, standard, supply
from engine.games.rails18xx.track import NODE, parse

STRAIGHT = "path=a:0,b:3"
CITY = "city=revenue:20;path=a:0,b:_0;path=a:3,b:_0"
USUAL = ["7", "8", "9", "57", "14", "15", "20", "23", "24", "58", "63"]


def hexagon(at, track, color="yellow", **more):
    return HexDetail(at, fields={"track": track, "color": color, **more})


def board_with(*hexes, tiles=USUAL, count=5, **more):
    rows = [tile if isinstance(tile, dict) else {"name": tile, "count": count} for tile in tiles]
    return Map(
        "Test",
        "18xx",
        Grid("flat", 38.0, ("." * 5,) * 7),
        hexes=hexes,
        records=tuple(Record("tiles", fields=row) for row in rows),
        **more,
    )


HOME = hexagon((2, 1), CITY, tokens=[["A"]])


def broken(board, at, tile, turns=0, **more):
    lay = lay_of(board, at, supply(board)[tile], turns)
    return [refusal.rule for refusal in Builder(board, "A", **more).against(lay)]


def legal(board, at, **more):
    return {(lay.tile.name, lay.turns) for lay in Builder(board, "A", **more).legal(at)}


def against_token(board, at, **more):
    return [refusal.rule for refusal in Builder(board, "A", **more).against_token(at, 0)]


def abroad(*cells):
    return (Zone("country", "France", cells),)


def test_a_bare_hex_takes_each_plain_tile_that_meets_the_track():
    assert legal(board_with(HOME), (2, 2)) == {("7", 2), ("7", 3), ("8", 1), ("8", 3), ("9", 0)}
    assert Builder(board_with(HOME), "A", "yellow").sites() == [(2, 0), (2, 2)]


@pytest.mark.parametrize(
    ("at", "tile", "turns", "rules"),
    [
        ((2, 2), "9", 1, ["connection"]),
        ((2, 4), "9", 0, ["connection"]),
        ((2, 2), "57", 0, ["centres"]),
        ((2, 2), "23", 0, ["color-order"]),
        ((2, 1), "63", 0, ["color-order"]),
        ((2, 1), "15", 1, ["keep-track"]),
        ((2, 0), "9", 0, ["off-board"]),
    ],
)
def test_an_illegal_lay_names_its_rule(at, tile, turns, rules):
    assert broken(board_with(HOME), at, tile, turns) == rules


def test_labels_must_match():
    board = board_with(hexagon((2, 1), CITY + ";label=Z", tokens=[["A"]]))
    assert broken(board, (2, 1), "14") == ["label"]
    assert Builder(board, "A").why_none((2, 1)).rule == "no-upgrade"


def test_the_supply_is_limited_and_an_upgraded_tile_returns_to_it():
    board = board_with(HOME, hexagon((2, 2), STRAIGHT, tile="9"), count=1)
    assert broken(board, (2, 3), "9") == ["supply"]
    board = with_hexes(board, {(2, 2): lay_of(board, (2, 2), supply(board)["23"], 3).after})
    assert broken(board, (2, 3), "9") == []


def test_track_stops_at_walls_and_at_the_blank_sides_of_an_off_board_area():
    wall = Course("impassable", "", (edge_of((2, 2), (2, 3)),))
    assert broken(board_with(HOME, edges=(wall,)), (2, 2), "9") == ["impassable"]
    for side, rules in ((3, []), (2, ["off-board"])):
        area = hexagon((2, 3), f"offboard=revenue:30;path=a:{side},b:_0", "red")
        assert broken(board_with(HOME, area), (2, 2), "9") == rules


def test_a_printed_border_outlasts_the_tile_laid_over_it():
    board = board_with(HOME, hexagon((2, 2), "border=edge:1,type:impassable", "white"))
    after = with_hexes(board, {(2, 2): lay_of(board, (2, 2), supply(board)["9"], 0).after})
    assert position_of(after).impassable == position_of(board).impassable != frozenset()


def test_an_upgrade_needs_new_track_unless_the_title_says_otherwise():
    board = board_with(HOME, hexagon((2, 2), STRAIGHT))
    assert broken(board, (2, 2), "23", 3) == []
    assert broken(board, (2, 2), "23", 0) == ["new-track"]  # only by reversing at the fork
    assert broken(board, (2, 2), "23", rules=Rules(upgrade_without_new_track=True)) == []


def test_a_full_city_is_upgraded_only_from_a_new_side():
    rival = hexagon((2, 2), CITY, tokens=[["B"]])
    assert legal(board_with(HOME, rival), (2, 2)) == set()
    assert Builder(board_with(HOME, rival), "A").why_none((2, 2)).rule == "blocked"
    beside = hexagon((3, 2), "city=revenue:20;path=a:2,b:_0", tokens=[["A"]])
    lays = list(Builder(board_with(HOME, rival, beside), "A").legal((2, 2)))
    assert lays and all(5 in lay.after.track.exits for lay in lays)


@pytest.mark.parametrize(("tokens", "rules"), [(["B"], ["blocked"]), (["neutral"], []), ([], [])])
def test_only_rivals_block_a_city(tokens, rules):
    assert broken(board_with(HOME, hexagon((2, 2), CITY, tokens=[tokens])), (2, 3), "9") == rules


def test_a_route_through_foreign_land_is_no_connection_but_the_site_may_be_foreign():
    assert broken(board_with(HOME, zones=abroad((2, 2))), (2, 2), "9") == []
    board = board_with(HOME, hexagon((2, 2), STRAIGHT), zones=abroad((2, 2)))
    assert broken(board, (2, 3), "9") == ["domestic"]
    assert against_token(board.with_items(hexagon((2, 3), CITY)), (2, 3)) == ["domestic"]
    assert against_token(board_with(HOME, hexagon((2, 2), CITY), zones=board.zones), (2, 2)) == []


def test_foreign_hexes_away_from_the_border_take_no_tiles():
    board = board_with(HOME, zones=abroad(*((x, y) for x in range(5) for y in range(2, 7))))
    assert Builder(board, "A").why_none((2, 4)).rule == "abroad"


def test_the_four_cities_take_the_tiles_of_the_next_phase():
    early = replace(HOME, fields={**HOME.fields, "early": True})
    phase = {"color": "yellow", "next_color": "green"}
    assert broken(board_with(HOME), (2, 1), "14", **phase) == ["phase"]
    assert broken(board_with(early), (2, 1), "14", **phase) == []


def test_colours_with_no_tile_of_the_kind_are_skipped():
    bare = Hex("white", parse("city=revenue:0"))

    def following(held, *names):
        return {tile.color for tile in upgrades_of(held, {n: standard()[n] for n in names})}

    assert following(bare, "CH1", "57") == {"beige"}
    assert following(bare, "57", "14") == following(Hex(), "CH1", "9") == {"yellow"}
    assert following(standard()["14"], "CH11", "63") == {"blue"}
    assert following(standard()["14"], "63") == {"brown"}


def test_each_token_stays_with_its_track_when_the_cities_are_listed_the_other_way():
    two = "city=revenue:30;city=revenue:30;path=a:0,b:_0;path=a:2,b:_1"
    track = "city=revenue:40;city=revenue:50;path=a:2,b:_0;path=a:0,b:_1;path=a:3,b:_1"
    board = board_with(hexagon((2, 2), two, tokens=[["A"], ["B"]]))
    after = lay_of(board, (2, 2), Tile("X", "green", parse(track)), 0).after
    assert {tokens_at(after, n): after.track.sides_of(n) for n in (0, 1)} == {
        ("B",): [2],
        ("A",): [0, 3],
    }


def test_a_token_in_a_city_with_no_track_may_go_to_either_city():
    board = board_with(hexagon((2, 2), "city=revenue:0;city=revenue:0;label=OO", tokens=[["A"]]))
    assert {lay.after.tokens for lay in fitting(board, (2, 2), standard()["59"])} == {
        (("A",), ()),
        ((), ("A",)),
    }


def test_a_loop_does_not_turn_a_train_round():
    """The way from the loop back to the fork's other branch would cross one side twice."""
    fork = hexagon((2, 2), "path=a:3,b:0;path=a:2,b:0", "green")
    loop = [
        hexagon((2, 3), "path=a:3,b:0;path=a:3,b:5", "green"),
        hexagon((2, 4), "path=a:3,b:4"),
        hexagon((3, 3), "path=a:1,b:2"),
    ]
    board = board_with(HOME, fork, *loop)
    assert (1, 1) in Reach(board, "A").cells()
    assert legal(board, (1, 1)) == set()


def test_points_and_terrain():
    hill = hexagon((2, 2), "upgrade=cost:2,terrain:mountain", "white")
    river = Course("river", "", (edge_of((2, 1), (2, 2)),), fields={"cost": 1})
    board = board_with(HOME, hill, edges=(river,))
    builder = Builder(board, "A")
    assert builder.terrain(lay_of(board, (2, 2), standard()["9"], 0)) == 3
    names = ("CH1", "9", "14", "CH11", "63", "60")
    points = [builder.points(lay_of(board, (2, 2), standard()[name], 0)) for name in names]
    assert points == [1, 1, 1, 2, 3, 4]


def test_tokens_need_a_free_slot_that_is_nobodys_home():
    board = board_with(HOME, hexagon((2, 2), CITY), hexagon((2, 5), CITY))
    assert against_token(board, (2, 2)) == []
    assert against_token(board, (2, 2), reserved={((2, 2), 0): ("B",)}) == ["home-slot"]
    assert against_token(board, (2, 1)) == ["one-a-hex"]
    assert against_token(board, (2, 5)) == ["connection"]
    assert against_token(board_with(HOME, hexagon((2, 2), CITY, tokens=[["B"]])), (2, 2)) == [
        "slots"
    ]


@given(st.sampled_from(sorted(standard())), st.integers(0, 5))
def test_an_upgrade_keeps_every_exit_however_the_old_tile_lies(name, turns):
    old = standard()[name].track.rotated(turns)
    for tile in upgrades_of(standard()[name], standard()):
        ways = [tile.track.rotated(n) for n in rotations(old, tile.track)]
        assert ways and all(old.exits <= new.exits and kept(old, new) is not None for new in ways)


def steps_by_brute_force(board):
    position, found = position_of(board), set()

    def walk(cell, end, used):
        for link in links(position.at(cell).track):
            if end not in link:
                continue
            (other,) = link - {end}
            near = board.grid.sides(cell)[other] if other < NODE else None
            if (mark := frozenset((cell, near)) if near else cell) in used:
                continue
            found.add((cell, end, other))
            if near:
                walk(near, (other + 3) % 6, used | {mark})
            elif not is_blocked(position.at(cell), other - NODE, "A"):
                walk(cell, other, used | {mark})

    walk((2, 2), NODE, {(2, 2)})
    return found


@settings(max_examples=30)
@given(st.randoms(use_true_random=False))
def test_reach_agrees_with_trying_every_route(random):
    hexes = [hexagon((2, 2), str(standard()["15"].track), tokens=[["A"]])]
    for cell in sorted({(x, y) for x in (1, 2, 3) for y in (1, 2, 3)} - {(2, 2)}):
        tile = standard()[random.choice(["43", "45", "47", "39", "70", "546", "63", "63"])]
        track = str(tile.track.rotated(random.randrange(6)))
        hexes.append(hexagon(cell, track, tokens=[random.choice([[], ["B", "C"]])]))
    board = board_with(*hexes)
    expected, reach = steps_by_brute_force(board), Reach(board, "A")
    for cell, held in position_of(board).hexes.items():
        for a, b in links(held.track):
            for step in ((cell, a, b), (cell, b, a)):
                assert reach.leads_to(lambda *taken, step=step: taken == step) == (step in expected)
