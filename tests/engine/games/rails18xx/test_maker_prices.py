"""What 18xx-maker draws that changes a price or a route: on the market, the map and the cards."""

import pytest

from boardwright import check_map, load_map, print_map, save_map
from engine.games.rails18xx.books import privates
from engine.games.rails18xx.books.market import parse_market
from engine.games.rails18xx.laying import in_play
from engine.games.rails18xx.routes import RouteError, best_run, check_run
from engine.games.rails18xx.tiles import supply
from engine.play.start import new_game
from tests.engine.games.rails18xx.line import do
from tests.engine.games.rails18xx.test_laying_game import refused
from tests.engine.games.rails18xx.test_maker import cells, imported, rows, with_hexes
from tests.engine.games.rails18xx.test_maker_rules import CITY, TITLE, area, held, with_token
from tests.helpers import pdf_text

GRID = [[60, 70, 80, 90], [50, 60, 70, 80], [40, 50, 60]]


def market_of(done):
    return list(done.board.table("rules")["market"])


def printed(board):
    save_map(board, "game.toml")
    print_map(load_map("game.toml"), "pieces.pdf", what="pieces")
    return pdf_text("pieces.pdf")


def test_a_box_on_the_market_is_its_legends_zone_and_the_line_after_it_stops_minors():
    box = {"color": "teal", "dashed": True, "coords": ["1 0", "3 0", "3 2", "1 2", "1 0"]}
    legend = [{"color": "pink", "description": "Minor companies may convert here"}]
    stock = {"market": GRID, "legend": legend, "ledges": [box, {"coords": ["3 0", "3 2"]}]}
    done = imported(TITLE | {"stock": stock})
    assert market_of(done) == ["60 70v 80vx| 90", "50 60v 70vx| 80", "40 50 60"]
    assert not any("market" in line for line in done.skipped)
    market = parse_market(market_of(done))
    assert market.moved((1, 2), "right") == (1, 3)
    assert market.moved((1, 2), "right", is_minor=True) == (0, 2)
    assert market.moved((1, 2), "up", is_minor=True) == (0, 2)
    assert market.moved((0, 2), "right", is_minor=True) == (0, 2)


def test_lines_words_and_colours_that_nothing_explains_are_printed_on_the_market():
    top = [60, 70, {"value": 80, "color": "red"}, {"value": 90, "subLabel": "+25"}]
    squares = [top, [50, 60, 70, None, {"label": "Waiting"}]]
    stock = {"market": squares, "ledges": [{"coords": ["1 0", "1 1", "2 1", "2 2"]}]}
    done = imported(TITLE | {"stock": stock})
    assert market_of(done) == ["60| 70_ 80 90", "50 60| 70"] and not done.skipped
    assert [dict(note.fields) for note in done.board.listed("market_notes")] == [
        {"row": 1, "column": 3, "color": "#cf2e2e"},
        {"row": 1, "column": 4, "text": "+25"},
        {"row": 2, "column": 5, "text": "Waiting"},
    ]
    assert "+25" in (text := printed(done.board)) and "Waiting" in text


def test_bonds_are_sold_after_the_opening_and_pay_their_income():
    bond = {"quantity": 2, "label": "Bond", "cost": 90, "revenue": 15, "subtext": "Due in May"}
    company = {"abbrev": "A", "shares": [{"percent": 20}, {"quantity": 8, "percent": 10}, bond]}
    game = TITLE | {"capital": 300, "companies": [company], "privates": [{"name": "Inn"}]}
    done = imported(game)
    assert "shares" not in str(done.skipped) and not rows(done.board, "kinds")
    with new_game("a.game", ["Ann", "Bo"], board=done.board) as table:
        assert list(privates.in_the_opening(table.state)) == ["Inn"]
        do(table, "buy_private", buyer="Ann", private="A Bond 2")
        assert table.state.cash("Ann") == 210
        assert [event.amount for event in privates.income(table.state)] == [15]


def line_of_two(*more, **game):
    ends = CITY | {"hexes": ["A1"], "track": [{"side": 1}]}, area("South", "A3", 4, *more)
    return imported(with_hexes(*ends) | game)


def test_a_car_is_on_sale_with_its_colour_and_runs_no_route_and_an_e_train_has_no_limit():
    listed = ("2", "yellow"), ("E", "brown"), ("Pullman", "brown")
    trains = [{"name": name, "color": color, "price": 50} for name, color in listed]
    board = with_token(line_of_two(trains=trains).board, "A1")
    assert rows(board, "trains")["Pullman"]["available_on"] == "E"
    assert best_run(board, "A", ["Pullman", "E"]).revenue == 50
    assert best_run(board, "A", ["Pullman"]).revenue == 0
    with pytest.raises(RouteError, match="is a car"):
        check_run(board, "A", [("Pullman", [(cells(board)["A1"], 0)])])


def test_a_figure_in_a_slot_is_paid_to_the_company_with_a_token_there():
    board = line_of_two(("cities", [{}]), ("shapes", [{"type": "diamond", "text": "+15"}])).board
    assert best_run(with_token(board, "A1"), "A", ["2"]).revenue == 50
    assert best_run(with_token(board, "A3"), "A", ["2"]).revenue == 65


def test_sums_of_money_and_a_key_of_coloured_strokes_become_costs_revenues_and_bonuses():
    bare = {"color": "white", "removeBorders": True}

    def arrow(at, side):
        spike = {"type": "offboard", "side": side}
        return bare | {"hexes": [at], "labels": [{"label": "10c"}], "track": [spike]}

    def badge(at, color, text):
        return bare | {"hexes": [at], "shapes": [{"color": color, "text": text, "percent": 0.5}]}

    strokes = [("red", "A3p2 A3p3"), ("green", "A3p5 A3p6"), ("red", "D4p1 D4p2")]
    strokes.append(("green", "G3p4 G3p5"))
    game = with_hexes(
        *(arrow("A1", 1), CITY | {"hexes": ["A3"]}, arrow("A5", 4)),
        {"hexes": ["B4"], "names": [{"name": "40c"}]},
        {"hexes": ["B2"], "tokens": [{"company": "A"}]},
        *(badge("E3", "brown", "+50"), badge("F3", "gray", "+80")),
        borders=[{"color": color, "coords": coords.split()} for color, coords in strokes],
    )
    game["info"]["currency"], game["companies"] = "#c", [{"abbrev": "A"}]
    board = imported(game).board
    assert held(board, "B4").track.cost == 40 and not board.edges
    assert rows(board, "companies")["A"]["home"] == cells(board)["B2"]
    assert [p.message for p in check_map(board) if p.severity == "error"] == []
    board, phases = with_token(board, "A3"), ("green", "brown", "gray")
    assert [best_run(board, "A", ["3"], phase).revenue for phase in phases] == [40, 90, 120]


@pytest.fixture
def table():
    """A is at home in B2, and in turn. Ann runs it, and owns all the privates."""
    mountain, river = ({"type": kind, "cost": 40} for kind in ("mountain", "river"))
    game = with_hexes(
        CITY | {"hexes": ["B2"], "cities": [{"companies": ["A"]}], "track": [{"side": 1}]},
        {"hexes": ["B4"], "terrain": [mountain]},
        {"hexes": ["B6"], "terrain": [mountain, {"type": "river"}]},
        {"hexes": ["B8", "A3", "A5", "A7", "C3", "C5", "C7", "D4", "D8"], "terrain": [river]},
        {"hexes": ["D6"], "centerTowns": [{}]},
        CITY | {"hexes": ["D2"], "cities": [{"companies": [{"abbrev": "B", "reserved": True}]}]},
    )
    abilities = {
        "Toll": {"type": "blocks_hexes", "hexes": ["B4"]},
        "Mine": {"type": "ignore_terrain", "terrain": "mountain", "owner_type": "corporation"},
        "Ferry": {"type": "tile_lay", "hexes": ["D6"], "tiles": ["437"], "owner_type": "player"},
    }
    game |= {
        "capital": 900,
        "companies": [{"abbrev": "A"}, {"abbrev": "B"}],
        "privates": [{"name": name, "abilities": [one]} for name, one in abilities.items()],
        "tiles": {"9": {"quantity": "∞", "print": 1}, "437": 1},
    }
    with new_game("a.game", ["Ann", "Bo"], board=imported(game).board) as session:
        for name in abilities:
            do(session, "buy_private", buyer="Ann", private=name, price=0)
        do(session, "par", company="A", player="Ann", price=100, force=True)
        do(session, "transfer", **{"from": "bank", "to": "A", "amount": 500})
        do(session, "start_turn", company="A", force=True)
        yield session


def test_privates_block_hexes_and_pay_for_terrain_and_an_endless_tile_never_runs_out(table):
    at, cash = cells(table.state.board), table.state.cash("A")
    assert refused(table, "lay", at=at["B4"], tile="9") == ("private-hex",)
    for name in ("Toll", "Mine"):
        do(table, "buy_private", buyer="A", private=name, price=0)
    do(table, "lay", at=at["B4"], tile="9")
    assert table.state.cash("A") == cash
    do(table, "start_turn", company="A", force=True)
    do(table, "lay", at=at["B6"], tile="9")
    assert table.state.cash("A") == cash - 40 and supply(table.state.board)["9"].count == 1


def test_a_privates_tile_needs_no_connection_and_comes_on_top_of_the_turns(table):
    at = cells(table.state.board)
    do(table, "close_private", private="Toll")
    do(table, "lay", at=at["B4"], tile="9")
    builder = in_play.builder_of(table.state, "A")
    assert in_play.may_build(table.state, builder) and builder.sites() == [at["D6"]]
    assert not any(in_play.builder_of(table.state, "B").legal(at["D6"]))
    do(table, "lay", at=at["D6"], tile="437", turns=next(builder.legal(at["D6"])).turns)
    assert not in_play.may_build(table.state, in_play.builder_of(table.state, "A"))


def test_a_reserved_slot_is_kept_for_its_company(table):
    at = cells(table.state.board)
    assert "home-slot" in refused(table, "token", at=at["D2"])
    assert not any(in_play.builder_of(table.state, "B").against_token(at["D2"], 0))
