"""What a game of 18xx-maker means: its trains, shares, tiles, marks and bonuses."""

import pytest

from boardwright import check_map, load_map, print_map, save_map
from engine.games.rails18xx.board_art import draw_hex
from engine.games.rails18xx.books.privates import income_of
from engine.games.rails18xx.laying.distance import token_distance
from engine.games.rails18xx.laying.layout import with_hexes as with_laid
from engine.games.rails18xx.laying.layout import with_tokens
from engine.games.rails18xx.position import position_of
from engine.games.rails18xx.routes import best_run
from engine.games.rails18xx.tiles import standard, supply
from engine.play.start import new_game
from tests.engine.games.rails18xx.line import do
from tests.engine.games.rails18xx.test_maker import cells, imported, rows, with_hexes
from tests.helpers import pdf_text

TITLE = {"info": {"title": "T"}}


def held(board, name):
    return position_of(board).at(cells(board)[name])


def with_token(board, name):
    return with_laid(board, {cells(board)[name]: with_tokens(held(board, name), 0, ("A",))})


def area(name, at, side, *more):
    revenue = {"name": {"name": name}, "revenues": [{"color": "yellow", "cost": 30}]}
    spike = {"type": "offboard", "side": side}
    return {
        "hexes": [at],
        "color": "offboard",
        "offBoardRevenue": revenue,
        "track": [spike],
    } | dict(more)


CITY = {"color": "gray", "cities": [{}], "values": [{"value": 20}], "track": [{"type": "straight"}]}


def test_trains_that_share_a_name_all_come_and_the_bank_sells_those_with_a_price():
    trains = [
        {"name": "3", "quantity": 2, "price": "Gift", "rust": "5"},
        {"name": "3", "quantity": 4, "price": 150, "rust": "5"},
        {"name": "5", "quantity": 1, "price": 400},
        {"name": "5", "quantity": 2, "price": 450},
    ]
    board = imported(with_hexes({"hexes": ["A1"]}) | {"trains": trains}).board
    assert list(rows(board, "trains").values()) == [
        {"name": "3'", "stops": 3, "count": 2, "rusts_on": "5", "reserved": True},
        {"name": "3", "price": 150, "count": 4, "rusts_on": "5"},
        {"name": "5", "price": 400, "count": 1},
        {"name": "5'", "stops": 5, "price": 450, "count": 2},
    ]
    with new_game("t.game", ["Ann", "Bo"], board=board) as game:
        do(game, "add_company", name="A", cash=500)
        do(game, "start_turn", company="A")
        do(game, "buy_train")
        assert (game.state.companies["A"].trains, game.state.cash("A")) == (("3",), 350)


@pytest.mark.parametrize(
    ("names", "wanted"),
    [
        (["2/4"], {"stops": 2, "skip": "any", "visits": 4}),
        (["3+"], {"stops": 3, "towns": 99}),
        (["3+2"], {"stops": 3, "towns": 2}),
        (["4H"], {"hexes": 4}),
        (["4H", "2M"], {"hexes": 4, "gauge": "broad"}),
        (["2M"], {"stops": 2, "towns": 99, "gauge": "narrow"}),
        (["2+2", *"2345678", "5+5E"], {"stops": 2, "skip": "towns", "multiplier": 2}),
    ],
)
def test_a_train_runs_as_its_name_says(names, wanted):
    board = imported(TITLE | {"trains": [{"name": name} for name in names]}).board
    assert rows(board, "trains")[names[0]] == {"name": names[0], **wanted}


def test_phases_sides_trade_ins_and_limits():
    trains = [
        {"name": "2", "quantity": 4, "phased": ["3", "2/4"], "rust": "X"},
        {"name": "3", "quantity": 3},
        {"name": "2/4", "quantity": 3},
        {"name": "6X", "quantity": 2, "discount": {"3": 120}},
    ]
    phases = [
        {"name": "2", "tiles": "yellow", "limit": 4},
        {"name": "Mid", "train": ["3", "2/4"], "tiles": "green", "limit": 3, "buy_companies": True},
        {"name": "X", "tiles": "brown", "limit": "1/2"},
        {"name": "Mid", "minor": True, "limit": 2},
    ]
    done = imported(TITLE | {"trains": trains, "phases": phases})
    trains, phases, rules = (
        *(rows(done.board, k) for k in ("trains", "phases")),
        done.board.table("rules"),
    )
    assert (trains["2"]["obsolete_on"], trains["2"]["rusts_on"]) == ("3", "6X")
    assert (trains["2/4"]["side_of"], phases["X"]["train"]) == ("3", "6X")
    assert (trains["6X"]["trade_ins"], trains["6X"]["trade_in_values"]) == (["3"], [120])
    limits = [(row.get("minor_train_limit"), row["train_limit"]) for row in phases.values()]
    assert limits == [(None, 4), (2, 3), (1, 2)]
    assert (rules["privates_from_phase"], rules["any_trade_in"]) == ("Mid", False)
    assert not done.skipped and not check_map(done.board)


def test_divisions_of_shares_and_the_moves_of_the_market():
    five = [{"quantity": 1, "percent": 40}, {"quantity": 3, "percent": 20}]
    movement = {
        "right": ["Dividend at least the price, but less than double", "Two times the price"],
        "left": ["Dividend less than half the price", "President sold shares"],
    }
    legend = [{"description": "Minor companies may start here"}]
    game = TITLE | {
        "companies": [{"abbrev": "F", "shares": five}, {"abbrev": "M", "minor": True}],
        "stock": {"movement": movement, "legend": legend, "market": [{"value": 50, "legend": 0}]},
        "players": [{"number": 2, "bank": 4000}, {"number": 3, "bank": 5000}],
    }
    done = imported(game)
    kinds, rules = rows(done.board, "kinds"), done.board.table("rules")
    five, minor = (kinds[row["kind"]] for row in rows(done.board, "companies").values())
    assert (five["shares"], five["presidents_shares"], minor["minor"]) == (5, 2, True)
    assert (rules["rises_at"], rules["falls_below"]) == ([100, 200], 50)
    assert rules["sale_moves"] == "once, for the president"
    assert (rules["market"], rules["bank_by_players"]) == (["50m"], [4000, 5000])
    assert not done.skipped and not check_map(done.board)


def test_colours_and_small_print_on_the_market_become_marks():
    legend = [{"description": f"{who} may start here"} for who in ("Any company", "Minors")]
    market = [{"value": 40, "color": "a"}, {"value": 60, "color": "b"}]
    market.append({"value": 90, "subLabel": "Game end"})
    done = imported(TITLE | {"stock": {"legend": legend, "market": market}})
    assert done.board.table("rules")["market"] == ["40m 60p 90e"] and not done.skipped


def test_a_private_has_its_bid_its_players_and_a_later_income():
    game = with_hexes({"hexes": ["A1"]}) | {
        "privates": [
            {"name": "Mill", "price": 60, "bid": 40, "revenue": [10, 25]},
            {"name": "Dock", "price": 80, "minPlayers": 3},
        ],
        "trains": [{"name": "2", "quantity": 1, "price": 10}, {"name": "3", "price": 20}],
        "phases": [{"name": "2", "tiles": "yellow"}, {"name": "3", "tiles": "green"}],
    }
    board = imported(game).board
    assert rows(board, "privates")["Mill"]["opening_price"] == 40
    assert rows(board, "privates")["Dock"]["min_players"] == 3
    with new_game("t.game", ["Ann", "Bo"], board=board) as game:
        do(game, "add_company", name="A", cash=500)
        do(game, "start_turn", company="A")
        incomes = []
        for _ in range(2):
            do(game, "buy_train")
            incomes.append(income_of(game.state, "Mill"))
    assert incomes == [10, 25]


def test_a_token_is_priced_by_its_distance():
    dashes = [{"side": 1, "color": "orange", "dashed": True}]
    home = CITY | {"hexes": ["B1"], "cities": [{"companies": ["A"]}], "track": [{}]}
    line = {
        "hexes": ["B3", "B5"],
        "color": "gray",
        "track": [{"type": "straight"}],
        "borders": dashes,
    }
    beside = {"hexes": ["A2", "A4", "A6", "C2", "C4", "C6"]}
    game = with_hexes(home, line, CITY | {"hexes": ["B7"], "track": [{"side": 4}]}, beside)
    board = imported(game | {"companies": [{"abbrev": "A", "tokens": [0, "$20/hex"]}]}).board
    with new_game("t.game", ["Ann", "Bo"], board=board) as game:
        do(game, "add_company", name="A", cash=500)
        do(game, "start_turn", company="A")
        do(game, "token", at=cells(board)["B7"])
        assert game.state.cash("A") == 500 - 3 * 20
    board = imported(with_hexes(home, line, {"hexes": ["B7"]})).board
    assert token_distance(with_token(board, "B1"), "A", cells(board)["B7"], "province") == 2


def test_a_tile_is_found_by_its_whole_name_and_a_standard_one_keeps_its_number():
    board = imported(TITLE | {"tiles": {"581|L": 1, "581|2": 1, "148": 1, "72": 1, "9": 1}}).board
    tiles = supply(board)
    facts = {
        n: (t.color, [(x.kind, x.revenue("gray")) for x in t.track.nodes]) for n, t in tiles.items()
    }
    assert facts["581|L"] == ("yellow", [("town", 10)])
    assert facts["581|2"] == ("green", [("city", 50)] * 3)
    assert facts["148"] == ("yellow", [("city", 30)])
    assert {path.gauge for path in tiles["72"].track.paths} == {"narrow"}
    assert rows(board, "tiles")["9"] == {"name": "9", "count": 1} and tiles["9"] == standard()["9"]


@pytest.mark.parametrize(
    ("drawn", "wanted"),
    [
        (
            {"track": [{"type": "straight", "end": 0.15}], "cities": [{}]},
            "city=revenue:0;stub=edge:0",
        ),
        ({"track": [{"type": "straight", "color": "pale"}]}, "path=a:0,b:3,track:future"),
        (
            {"cities": [{}], "labels": [{"label": "Q"}, {"label": "Y"}, {"label": "N"}]},
            "city=revenue:0;label=Y;note=N;future_label=label:Q,color:brown",
        ),
        ({"boomtowns": [{}], "icons": [{"type": "port"}]}, "town=revenue:0,boom:1;icon=image:port"),
        (
            {"tunnels": [{"cost": 70}, {"cost": 70, "percent": 1}]},
            "upgrade=cost:70,terrain:mountain",
        ),
        (
            {"color": "gray", "track": [{"type": "custom", "path": "M 0 85 C 0 0, 0 0, -74 -42"}]},
            "path=a:0,b:2",
        ),
    ],
)
def test_what_is_printed_on_a_hex(drawn, wanted):
    late = {"color": "brown", "cities": [{}], "track": [{}], "labels": [{"label": "Q"}]}
    game = with_hexes({"hexes": ["B2", "B4", "C1", "C5", "D2", "D4"]}, {"hexes": ["C3"], **drawn})
    board = imported(game | {"tiles": {"57": 1, "201": 1, "Q1": late}}).board
    assert str(held(board, "C3").track) == wanted


def test_bonuses_tolls_and_nameless_parts_of_an_area_pay_as_printed():
    west = area("Tor", "B1", 1, ("routeBonuses", [{"value": "West +40"}]))
    east = area("Fen", "C8", 2, ("routeBonuses", [{"value": "+10"}]), ("labels", [{"label": "E"}]))
    more_east = {"hexes": ["B7"], "color": "offboard", "track": [{"type": "offboard", "side": 4}]}
    ferry = {"hexes": ["B5"], "color": "water", "track": [{"type": "straight"}]}
    hexes = west, CITY | {"hexes": ["B3"]}, ferry | {"values": [{"value": "-10"}]}, more_east, east
    board = with_token(imported(with_hexes(*hexes)).board, "B3")
    assert best_run(board, "A", ["3"]).revenue == 30 + 20 + 30 + 40 + 10 - 10


def test_a_white_arrow_stands_bare_beside_the_board():
    arrow = {"color": "white", "track": [{"type": "offboard", "side": 4}], "removeBorders": True}
    save_map(imported(with_hexes({"hexes": ["A1"]}, arrow | {"hexes": ["A3"]})).board, "t.toml")
    board = load_map("t.toml")
    (detail,) = board.hexes
    assert board.grid.terrain(detail.at) == "-" and not check_map(board)
    assert [shape.fill for shape in draw_hex(detail, board)] == ["18xx.rail"]


def test_names_notes_markers_and_rules_are_printed():
    quarry = {"hexes": ["A1", "A3", "A5"], "names": [{"name": "Quarry"}]}
    game = with_hexes(quarry, {"hexes": ["B2"], "companies": [{"label": "TRAM"}]}) | {
        "turns": [{"name": "Stock round", "steps": ["Sell", "Buy"], "ordered": True}],
        "tokens": ["Phase"],
    }
    game["info"]["designer"] = "A. Nother"
    done = imported(game)
    assert not done.skipped and not check_map(done.board)
    print_map(done.board, "t.pdf", what="all")
    text = " ".join(pdf_text("t.pdf").split())
    assert text.count("Quarry") >= 3 and "Quarry A" not in text
    for words in ("TRAM", "(1) Sell. (2) Buy.", "Phase", "Designed by A. Nother"):
        assert words in text
