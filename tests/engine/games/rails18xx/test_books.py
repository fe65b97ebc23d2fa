import json
import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.core.errors import BoardwrightError
from engine.formats.boxes import Box, find_box, save_box
from engine.games.rails18xx.books.market import parse_market
from engine.play.session import Session
from tests.engine.games.rails18xx.bookkeeping import Books
from tests.helpers import FIXTURES


@pytest.fixture
def sbb(books):
    game = books()
    game.do("add_company", name="SBB", class_="SBB", cash=2000)
    game.do("start_turn", company="sbb")
    return game


def floated(books, box="1830", name="PRR", **options):
    """Ann has 30%, Bo 20% and Cy 10%, at 100, and the company is operating."""
    game = books(box, turns=False, **options)
    game.start(name, 100, "Ann", "Ann", "Bo", "Bo", "Cy")
    game.do("next_round")
    return game


@pytest.mark.parametrize(
    ("kind", "points", "cost"),
    [("S", 1, 0), ("S", 2, 60), ("S", 3, 180), ("SBB", 4, 0), ("SBB", 11, 480), ("SBB", 16, 1080)],
)
def test_points_cost_the_same_at_once_or_one_by_one_and_none_carry_over(books, kind, points, cost):
    game = books()
    game.do("add_company", name="X", class_=kind, cash=3000)
    game.do("start_turn", company="X")
    game.do("spend_points", company="X", points=points)
    assert game.cash("X") == [3000 - cost]
    game.do("start_turn", company="X")
    for _ in range(points):
        game.do("spend_points", company="X", points=1)
    assert game.cash("X") == [3000 - 2 * cost]
    over = {"S": 4, "SBB": 17}[kind] - points
    assert game.refused("spend_points", company="X", points=over) == ("points",)


def test_points_need_the_turn_and_the_cash_and_a_forced_one_is_dear(sbb):
    sbb.do("add_company", name="RhB", class_="s", cash=59)
    assert sbb.refused("spend_points", company="RhB", points=1) == ("turn",)
    sbb.do("spend_points", points=17, force=True)
    assert sbb.cash("SBB") == [800]
    sbb.do("start_turn", company="RhB")
    assert sbb.refused("spend_points", points=2) == ("overdraft",)


def test_borrowing_interest_and_repaying(sbb):
    sbb.do("interest")
    sbb.do("take_loan", steps=3)
    assert (sbb["SBB"]["cash"], sbb["SBB"]["debt"]) == (2120, 120)
    sbb.do("start_turn", company="SBB")
    assert sbb["SBB"]["debt"] == 120 and sbb.refused("take_loan") == ("interest",)
    sbb.do("interest")
    assert (sbb["SBB"]["cash"], sbb["SBB"]["debt"]) == (2120, 135)
    assert sbb.refused("interest") == ("interest",)
    assert "4 steps" in sbb.refused("repay", steps=5)
    sbb.do("repay", steps=4)
    assert (sbb["SBB"]["cash"], sbb["SBB"]["debt"]) == (1985, 0)


def test_on_the_last_field_interest_is_paid_in_cash(sbb):
    assert "25 steps left" in sbb.refused("take_loan", steps=26)
    sbb.do("take_loan", steps=25)
    assert sbb.refused("interest") == ("interest",)
    sbb.do("start_turn", company="SBB")
    sbb.do("interest")
    assert (sbb["SBB"]["cash"], sbb["SBB"]["debt"]) == (2960, 1050)


def test_companies_pay_and_are_paid_and_corrected_like_players(sbb):
    sbb.do("transfer", from_="sbb", to="Ann", amount=50)
    sbb.do("amend", entry=3, amount=70)
    sbb.do("amend", entry=1, amount=1000)
    assert sbb.cash("SBB", "Ann") == [930, 70]
    assert sbb.refused("transfer", from_="SBB", to="bank", amount=931) == ("overdraft",)
    assert 'Did you mean "SBB"' in sbb.refused("interest", company="SBBB")
    assert "Choose from: S, SBB" in sbb.refused("add_company", name="X", class_="Large")
    for taken in ("ann", "Bank", "sbb", ""):
        assert isinstance(sbb.refused("add_company", name=taken), str)
    assert "account" in sbb.refused("join", player="SBB")


def test_a_stock_round_goes_round_the_table_and_ends_when_all_pass(books):
    game = books("1830")
    assert game.refused("par", player="Ann", company="PRR", price=70) == ("par",)
    game.start("PRR", 67, "Ann", "Bo", "Cy", "Ann")
    assert game.refused("buy", player="Ann", company="PRR") == ("turn",)
    assert not game["PRR"]["floated"]
    game.do("buy", player="Bo", company="PRR")
    assert game.cash("PRR", "Ann") == [670, 800 - 3 * 67]
    assert game.refused("sell", player="Bo", company="PRR") == ("first-round",)
    for _ in range(3):
        game.do("end_turn")
    assert (game.shown["stage"], game.shown["turn"]) == ("OR 1.1", "PRR")
    game.do("end_turn", no_route=True)
    assert (game.shown["stage"], game.shown["turn"]) == ("SR 2", "Cy")


def test_a_president_with_40_percent_sells_all_to_a_player_with_30(books):
    game = books("18CH", turns=False)
    game.start("SBB", 100, "Ann", "Ann", "Ann", "Bo", "Bo", "Bo")
    game.do("sell", player="Ann", company="SBB", shares=4)
    assert game["SBB"]["president"] == "Bo"
    assert game["SBB"]["shares"] == {"offering": 3, "Bo": 3, "pool": 4}
    assert (game["SBB"]["price"], game["Ann"]["cash"]) == (70, 800)
    assert game.refused("buy", player="Ann", company="SBB") == ("sold",)
    assert game.refused("sell", player="Bo", company="SBB", shares=2) == ("pool", "president")
    game.do("buy", player="Cy", company="SBB", from_="pool")
    assert game.cash("Cy") == [730]


def test_a_tie_keeps_the_president_and_challengers_go_clockwise(books):
    game = books("18CH", turns=False)
    game.start("SBB", 70, "Bo", "Ann", "Ann", "Cy", "Cy")
    assert game["SBB"]["president"] == "Bo"
    game.do("sell", player="Bo", company="SBB")
    assert game["SBB"]["president"] == "Cy"


def test_limits_on_holdings_and_certificates_and_a_rise_when_sold_out(books):
    game = books("1830", turns=False, certificate_limits=[5])
    game.start("PRR", 90, "Ann", *["Ann"] * 4)
    assert game.refused("buy", player="Ann", company="PRR") == ("holding", "certificates")
    for buyer in ("Bo", "Bo", "Cy", "Cy"):
        game.do("buy", player=buyer, company="PRR")
    game.start("NYC", 100, "Bo", "Bo", "Cy", "Cy", "Cy")
    game.do("next_round")
    assert game["PRR"]["price"] == 100 and game.shown["order"] == ["NYC", "PRR"]
    assert game.refused("start_turn", company="NYC") == ("order",)


@pytest.mark.parametrize(
    ("how", "rounding", "gains", "price"),
    [
        ("pay", "company", [39, 26, 0], 110),
        ("withhold", "company", [0, 0, 130], 90),
        ("half", "shareholders", [21, 14, 60], 100),
        ("half", "company", [18, 12, 70], 100),
        ("half", "exact", [19, 13, 65], 100),
    ],
)
def test_a_revenue_is_one_entry(books, how, rounding, gains, price):
    game = floated(books, "18CH", "SBB", half_pay=rounding, trains=[])
    before = game.cash("Ann", "Bo", "SBB")
    game.do("revenue", amount=130, how=how)
    after = game.cash("Ann", "Bo", "SBB")
    assert [now - was for now, was in zip(after, before, strict=True)] == gains
    assert game["SBB"]["price"] == price and game.refused("revenue", amount=10) == ("one-run",)


def test_the_pool_pays_the_company_and_a_revenue_is_corrected_for_those_who_held_then(books):
    game = floated(books, trains=[])
    game.do("move_shares", company="PRR", from_="Cy", to="pool")
    game.do("revenue", amount=1000)
    entry = game.shown["entries"]
    game.do("move_shares", company="PRR", from_="Bo", to="Cy")
    game.do("amend", entry=entry, amount=100)
    assert game.cash("Ann", "Bo", "Cy", "PRR") == [530, 620, 700, 1010]
    assert game["PRR"]["last_revenue"] == 100


def test_a_whole_operating_round_with_terrain_asks_for_no_hex(books):
    game = floated(books)
    game.do("pay_terrain", amount=120)
    game.do("buy_token")
    assert game.refused("revenue", amount=50) == ("no-train",)
    assert game.refused("end_turn") == ("must-own-train",)
    game.do("buy_train")
    game.do("end_turn")
    assert game.shown["stage"] == "SR 2" and game.cash("PRR") == [760]
    assert game["PRR"]["price"] == 90
    game.do("next_round")
    assert game.refused("end_turn") == ("revenue",)


def test_trains_bring_phases_rust_others_and_close_privates(books):
    game = floated(books, privates_from_phase="")
    game.do("transfer", from_="bank", to="PRR", amount=9000)
    game.do("buy_private", buyer="Bo", private="camden & amboy", price=165)
    game.do("buy_private", buyer="PRR", private="Camden & Amboy", price=320)
    assert game.cash("Bo") == [755] and game.refused("buy_train", train="3") == ("train-order",)
    for _ in range(4):
        game.do("buy_train")
    assert game.refused("buy_train") == ("train-limit",)
    stories = [game.do("buy_train", force=True) for _ in range(12)]
    assert "Phase 3 began" in stories[2] and "2-trains rusted" in stories[7]
    assert game["PRR"]["trains"] == [*"3333344445"] and not game["PRR"]["privates"]
    assert game.shown["phase"] == "5" and "train-limit" in game.refused("end_turn")
    for train in "33333444":
        game.do("discard_train", train=train)
    assert game.refused("discard_train", train="4") == ("train-limit",)


def test_the_president_makes_up_a_forced_train_and_may_sell_for_it(books):
    game = floated(books, trains=[{"name": "6", "price": 1590}])
    assert game.refused("buy_train") == ("overdraft",)
    assert game.refused("bankrupt", player="Ann") == ("solvent",)
    assert "president" in game.refused("sell", player="Ann", company="PRR", shares=2)
    game.do("sell", player="Ann", company="PRR")
    game.do("buy_train")
    assert game.cash("Ann", "PRR") == [0, 0] and game["PRR"]["trains"] == ["6"]


def test_bankruptcy_ends_the_game(books):
    game = floated(books, trains=[{"name": "6", "price": 1591}])
    game.do("bankrupt", player="Ann")
    assert game.shown["over"] and game.refused("next_round") == ("over",)


def test_striking_out_the_end_names_an_entry_that_was_made_after_it(books):
    game = floated(books)
    game.do("end_game")
    ended = game.session.state.entry
    game.do("buy", player="Bo", company="PRR", force=True)
    outcome = game.session.do({"do": "amend", "entry": ended, "amount": 0})
    assert not outcome and "would not have come that far" in outcome.reason
    assert game.session.do({"do": "amend", "entry": ended, "amount": 0, "also": [ended + 1]})
    assert not game.session.summary()["over"]


def test_a_broken_bank_is_announced_and_ends_the_game_with_the_set(books):
    game = floated(books, "18CH", "SBB", bank=3000, trains=[])
    assert "bank is broken" in game.do("transfer", from_="bank", to="Cy", amount=5000)
    game.do("amend", entry=game.shown["entries"], amount=5)
    assert game.shown["bank"] == {"cash": 195, "broken": False}
    assert "bank is broken" in game.do("take_loan", steps=8)
    game.do("repay", steps=4)
    assert "Interest raised" in game.do("end_turn") and not game.shown["over"]
    game.do("end_turn")
    assert game.shown["over"] and (game["SBB"]["debt"], game["SBB"]["price"]) == (150, 82)
    assert game["Ann"]["worth"] == 500 + 3 * (82 - 15)


def test_with_no_market_prices_are_typed_and_capital_may_come_as_shares_sell(books):
    game = books(turns=False, start_cash=500, capital="as sold", float_percent=20)
    game.do("add_company", name="X", floated=False)
    game.start("X", 73, "Ann")
    game.do("set_price", company="X", price=91)
    game.do("buy", player="Bo", company="X")
    game.do("next_round")
    game.do("issue", shares=2)
    assert game.cash("X") == [2 * 73 + 3 * 91]


def test_markers_turn_at_the_edges_of_the_market():
    market = parse_market(["60y 70 80p", "50 60", "- 40"])
    moves = [((1, 1), "right"), ((0, 2), "right"), ((0, 0), "left"), ((1, 0), "down")]
    assert [market.moved(*move) for move in moves] == [(0, 1), (0, 2), (1, 0), (1, 0)]
    assert parse_market(["10 20 30"]).moved((0, 1), "down") == (0, 0)


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"market": ["60 70", "50 6O"]}, 'Row 2 of the market has "6O" as square 2'),
        ({"loan_track": [0, 100, 90]}, "loan track must start at 0 and rise"),
        ({"trains": [{"name": "D"}, {"name": "d"}]}, "Two of the trains"),
        ({"companies": [{"name": "Bo"}]}, "as well as Bo"),
    ],
)
def test_figures_that_cannot_be_played_with_are_refused(books, options, said):
    with pytest.raises(BoardwrightError, match=said):
        books(**options)
    ((option, value),) = options.items()
    assert said in books().refused("set_option", option=option, value=value)


def test_a_saved_box_takes_the_place_of_a_bundled_one():
    assert find_box("18ch").rules["market"]
    save_box(Box("18CH", "18xx", {"bank": 9000}))
    assert find_box("18ch").rules == {"bank": 9000}


PLAYER, COMPANY = st.sampled_from(["Ann", "Bo", "Cy"]), st.sampled_from(["SBB", "NOB"])
FEW, AMOUNT = st.integers(1, 4), st.integers(0, 900)
KEYS = {
    "par": {"player": PLAYER, "company": COMPANY, "price": st.sampled_from([70, 100, 5])},
    "buy": {"player": PLAYER, "company": COMPANY, "shares": FEW},
    "sell": {"player": PLAYER, "company": COMPANY, "shares": FEW},
    "start_turn": {"company": COMPANY},
    "spend_points": {"points": FEW},
    "take_loan": {"steps": FEW},
    "repay": {"steps": FEW},
    "revenue": {"amount": AMOUNT, "how": st.sampled_from(["pay", "half", "withhold"])},
    "amend": {"entry": st.integers(1, 20), "amount": AMOUNT},
    "buy_private": {"buyer": PLAYER | COMPANY, "private": st.just("Rigibahn")},
    "bankrupt": {"player": PLAYER},
    "leave": {"player": PLAYER},
} | {
    do: {} for do in ("interest", "buy_train", "end_turn", "next_round", "issue", "redeem", "roll")
}
ACTION = st.one_of(
    st.fixed_dictionaries({"do": st.just(do), "force": st.booleans(), **keys})
    for do, keys in KEYS.items()
)


@settings(max_examples=15)
@given(st.lists(ACTION, min_size=25, max_size=50))
def test_money_and_shares_are_never_lost_and_undo_leads_back(actions):
    with tempfile.TemporaryDirectory() as folder:
        game = Books(Path(folder) / "g.game", "18CH")
        with game.session as session:
            first = game.shown
            game.start("SBB", 100, "Ann", "Bo", "Cy", "Ann", "Bo")
            for action in actions:
                before = game.shown
                assert session.do(action) or game.shown == before
                shown = game.shown
                accounts = [shown["bank"], *shown["players"].values(), *shown["companies"].values()]
                assert sum(account["cash"] for account in accounts) == 12_000
                for company in shown["companies"].values():
                    assert sum(company["shares"].values()) == 10
                    assert min(company["shares"].values()) > 0
                    assert company["debt"] in shown["options"]["loan_track"]
            with Session(session.path) as reopened:
                assert reopened.state == session.state
            while session.undo():
                pass
            assert game.shown == first


def test_games_saved_in_format_1_with_every_kind_of_event_open_whole(tmp_path):
    kinds = set()
    for name in ("format-1-18xx-corrected.game", "format-1-18xx.game"):
        saved = json.loads((FIXTURES / f"{name}.json").read_text("utf-8"))
        with Session(shutil.copy(FIXTURES / name, tmp_path)) as game:
            kinds |= {event.stored_as for entry in game.entries for event in entry.events}
            assert [game.tell(entry) for entry in game.entries] == saved["stories"]
            assert {name: game.state.cash(name) for name in game.state.accounts} == saved["cash"]
    assert game.state.ending == "the bank is broken"
    assert len({kind for kind in kinds if kind.startswith("18xx.")}) == 27
