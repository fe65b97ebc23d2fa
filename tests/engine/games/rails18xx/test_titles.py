"""A worked example of each mechanism that a title's box can use."""

import pytest

from engine.formats.boxes import find_box
from engine.games.rails18xx.books import sheets


def few(box, **counts):
    """The title's trains, with one of each kind unless `counts` says otherwise."""
    trains = find_box(box).rules["trains"]
    return [each | {"count": counts.get(f"n{each['name']}", 1), "counts": []} for each in trains]


def operating(books, box, name, par, buyers=("Ann", "Bo", "Bo", "Cy"), **options):
    """Ann is president, and the company is having its first turn."""
    game = books(box, turns=False, **options)
    game.start(name, par, "Ann", *buyers)
    game.do("next_round")
    return game


def running(books, box, name, par, buyers=("Ann", "Bo", "Bo", "Cy"), **options):
    """As `operating`, with a 2-train, at its par, and yet to run."""
    game = books(box, turns=False, **options)
    game.start(name, par, "Ann", *buyers)
    game.do("set_trains", company=name, trains=["2"])
    game.do("next_round")
    return game


def minors(books, bids, **options):
    game = books("1867", players=("Ann", "Ben", "Cy"), turns=False, **options)
    for (name, bid), player in zip(bids.items(), ("Ann", "Ben", "Cy"), strict=False):
        game.do("start_minor", player=player, company=name, amount=bid)
    return game


def sheet(game, title):
    found = next(each for each in sheets.sheets(game.session.state) if each.title == title)
    return {row[0]: list(row[1:]) for row in found.rows}


# The opening


def test_privates_are_sold_paid_and_the_priority_deal_is_named(books):
    game = books("1830")
    game.line("buy private ann schuylkill")
    game.line("buy private bo camden & amboy 175")
    game.line("pay privates")
    assert game.cash("Ann", "Bo", "Cy") == [785, 650, 800] and game["Bo"]["shares"] == {"PRR": 1}
    game.line("give turn cy")
    assert game.shown["turn"] == "Cy" and game.refused("pay_privates") == ("opening",)


def test_a_private_brings_a_presidency_out_of_turn_and_closes_with_the_first_train(books):
    game = books("1830")
    game.do("buy_private", buyer="Cy", private="Baltimore & Ohio")
    assert game.refused("par", player="Ann", company="B&O", price=100) == ("start-private",)
    game.do("par", player="Cy", company="B&O", price=100)
    assert game.cash("Cy") == [580] and game.shown["turn"] == "Ann"
    for _ in range(4):
        game.do("buy", company="B&O")
    game.do("next_round")
    assert game["Cy"]["privates"] == ["Baltimore & Ohio"]
    game.do("buy_train")
    assert not game["Cy"]["privates"]


def test_a_name_that_ends_in_a_figure_is_not_taken_for_a_price(books):
    game = books("1846")
    game.line("buy private ann big 4")
    assert game.cash("Ann", "BIG4") == [300, 40] and game["BIG4"]["trains"] == ["2"]


def test_lots_are_drawn_for_the_number_of_players_or_named(books):
    game = books("1846", players=("Ann", "Bo", "Cy", "Di"))
    game.line("draw lots")
    assert len(game.shown["companies"]) == 2 + 6 and len(sheet(game, "Privates")) == 4 + 4
    game.do("set_up", companies=["NYC", "IC"], privates=["Boomtown"])
    assert set(game.shown["companies"]) == {"NYC", "IC"}
    assert "closed" in game.refused("buy_private", buyer="Ann", private="Mail Contract")
    game.do("buy_private", buyer="Ann", private="Boomtown")
    assert "has begun" in game.refused("draw_lots")


def test_the_company_that_goes_with_a_private_is_named(books):
    game = books("18Chesapeake")
    game.do("set_up", shares_with_privates={"Cornelius Vanderbilt": {"company": "LV"}})
    game.do("buy_private", buyer="Bo", private="Cornelius")
    game.do("par", player="Bo", company="LV", price=70)
    assert game.cash("Bo") == [600] and game["LV"]["president"] == "Bo"


def test_unsold_privates_leave_where_the_title_says_so(books):
    game = books("18MS")
    game.do("buy_private", buyer="Ann", private="Meridian")
    game.do("give_turn", player="Ann")
    assert list(sheet(game, "Privates")) == ["Meridian and Memphis Railway"]


# Kinds of company


def test_a_company_has_as_many_shares_as_its_kind(books):
    kinds = [{"name": "small", "shares": 5, "presidents_shares": 2, "float_percent": 60}]
    companies = [{"name": "X", "kind": "small"}]
    game = operating(books, "", "X", 50, ["Bo"], kinds=kinds, companies=companies, start_cash=500)
    assert game.cash("X") == [250]
    assert "Ann got CHF 40" in game.do("revenue", amount=100) and game.cash("Bo") == [470]


def test_capital_comes_as_shares_are_sold_and_may_be_subsidised(books):
    game = books("1846", turns=False)
    game.start("NYC", 80, "Ann", "Bo")
    game.start("IC", 70, "Cy")
    assert game.cash("NYC", "IC") == [240, 210] and game["IC"]["floated"]
    game.do("next_round")
    assert game.shown["order"] == ["IC", "NYC"]  # cheapest first, in this round alone


def test_a_minor_runs_first_splits_its_revenue_and_joins_the_company_that_buys_it(books):
    game = books("1846", turns=False)
    game.do("buy_private", buyer="Ann", private="Michigan Southern")
    game.start("NYC", 100, "Ann")
    game.do("next_round")
    game.line("operate 70")
    assert game.cash("Ann", "MS") == [60 + 35, 60 + 35] and game.shown["turn"] == "NYC"
    game.do("buy_private", buyer="NYC", private="Michigan Southern", price=60)
    assert game.cash("NYC") == [200 - 60 + 95] and game["NYC"]["trains"] == ["2"]
    assert "MS" not in game.shown["companies"]


def test_a_minor_is_started_by_auction_and_a_major_only_from_its_phase(books):
    game = minors(books, {"CS": 155})
    assert (game["CS"]["price"], game.cash("CS", "Ann")) == (70, [155, 265])
    assert game.refused("start_minor", player="Cy", company="CV", amount=95) == ("bid",)
    assert game.refused("start_minor", player="Cy", company="BBG", amount=100) == ("start-phase",)
    assert game.refused("par", player="Cy", company="CPR", price=100) == ("start-phase",)


# Prices


@pytest.mark.parametrize(
    ("par", "revenue", "how", "price"),
    [
        (100, 40, "pay", 90),
        (100, 50, "pay", 100),
        (100, 100, "pay", 112),
        (100, 200, "half", 112),
        (100, 200, "pay", 124),
        (100, 300, "pay", 124),
        (100, 300, "withhold", 90),
    ],
)
def test_a_price_moves_by_the_size_of_the_dividend(books, par, revenue, how, price):
    game = running(books, "1846", "NYC", par, [])
    game.do("revenue", amount=revenue, how=how)
    assert game["NYC"]["price"] == price


def test_the_third_step_needs_a_high_price(books):
    game = running(books, "1846", "NYC", 100, [])
    game.do("set_price", company="NYC", price=165)
    game.do("revenue", amount=500)
    assert game["NYC"]["price"] == 212


def test_only_a_presidents_sale_lowers_the_price_and_the_pool_does_later(books):
    game = books("1846", turns=False)
    game.start("NYC", 60, "Ann", "Ann", "Ann", "Bo")
    assert game.refused("sell", player="Bo", company="NYC") == ("unoperated",)
    game.do("sell", player="Ann", company="NYC", shares=2)
    assert game["NYC"]["price"] == 50
    game.do("sell", player="Bo", company="NYC", force=True)
    assert game["NYC"]["price"] == 50
    game.do("next_round")
    assert game["NYC"]["price"] == 40


def test_shares_are_issued_and_redeemed_a_step_off_the_price(books):
    game = running(books, "1846", "NYC", 80, ["Bo"])
    assert game.refused("issue", shares=4) == ("issue",)
    game.line("issue 2")
    game.line("redeem")
    assert game.cash("NYC") == [240 + 2 * 70 - 90] and game["NYC"]["price"] == 80


def test_a_company_closes_at_the_foot_of_the_market_and_the_limit_falls(books):
    game = running(books, "1846", "NYC", 40, [])
    assert sheet(game, "Players")["Ann"][1] == "1 of 14"
    game.do("set_price", company="NYC", price=10)
    assert "closed" in game.do("revenue", amount=0)
    assert game["Ann"]["shares"] == {} and sheet(game, "Players")["Ann"][1] == "0 of 11"


def test_a_title_may_forbid_selling_after_buying(books):
    game = books("18Chesapeake", first_round_sales=True)
    game.start("PRR", 70, "Ann", "Bo")
    assert game.refused("sell", player="Bo", company="PRR") == ("sell-order",)


# Privates


def test_a_company_buys_privates_in_their_phase_and_at_their_price(books):
    game = books("1830", turns=False, trains=few("1830"))
    for private in ("Delaware", "Baltimore"):
        game.do("buy_private", buyer="Bo", private=private)
    game.start("PRR", 100, "Ann", "Ann", "Ann", "Cy", "Cy")
    game.do("next_round")
    assert "private-phase" in game.refused("buy_private", buyer="PRR", private="Delaware")
    game.do("buy_train")
    game.do("buy_train")
    for price in (34, 141):
        refused = game.refused("buy_private", buyer="PRR", private="Delaware", price=price)
        assert refused == ("private-price",)
    assert game.refused("buy_private", buyer="PRR", private="Baltimore") == ("private-kept",)
    game.do("buy_private", buyer="PRR", private="Delaware", price=140)
    assert game.cash("PRR") == [1000 - 80 - 180 - 140]


def test_a_private_is_exchanged_for_a_share(books):
    game = books("1830")
    game.do("buy_private", buyer="Bo", private="Mohawk")
    game.line("exchange mohawk")
    assert (game["Bo"]["shares"], game["Bo"]["privates"]) == ({"NYC": 1}, [])


def test_a_private_starts_a_company_for_the_price_of_one_share(books):
    game = books("1882", turns=False)
    game.do("buy_private", buyer="Ann", private="Saskatchewan")
    game.do("par", player="Ann", company="SC", price=100)
    assert game.cash("Ann") == [450] and game["Ann"]["shares"] == {"SC": 2}
    assert not game["Ann"]["privates"]


def test_privates_give_a_train_that_is_not_sold_and_take_money_off_one(books):
    game = books("18MS", turns=False, trains=few("18MS"))
    for private in ("Mississippi", "Mobile"):
        game.do("buy_private", buyer="Ann", private=private)
    game.start("IC", 80, "Ann", "Ann", "Bo", "Bo", "Cy")
    game.start("GMO", 70, "Bo", "Bo", "Cy", "Cy", "Cy")
    game.skip_to("OR 1.2")
    game.do("buy_private", buyer="IC", private="Mississippi", price=60)
    game.do("buy_private", buyer="IC", private="Mobile", price=70)
    game.do("buy_train")
    game.do("buy_train", train="3+", with_private="Mobile")
    assert game.cash("IC") == [800 - 130 - 80 - 80] and game["IC"]["trains"] == ["2+", "2+", "3+"]
    assert not game["IC"]["privates"]
    game.do("end_turn")
    game.do("buy_train", train="2+", from_="IC", price=1)
    assert game.refused("buy_train", train="2+", from_="IC", price=1) == ("train-kept",)


def test_a_private_that_stays_with_a_player_earns_more(books):
    game = books("1889", players=("Ann", "Bo", "Cy", "Di"), turns=False, trains=few("1889"))
    game.do("buy_private", buyer="Cy", private="Uno-Takamatsu")
    game.start("AR", 100, "Ann", "Ann", "Bo", "Bo")
    game.do("next_round")
    game.set_cash("AR", 5000)
    for _ in range(4):
        game.do("buy_train", force=True)
    (terms,) = sheet(game, "Privates").values()
    assert terms[1].endswith("50") and terms[3] == "Cy"


# Trains


def test_a_trade_in_gives_its_discount_and_only_the_listed_trains_are_taken(books):
    game = operating(books, "1830", "PRR", 100, trains=few("1830", nD=5))
    game.set_cash("PRR", 3000)
    for _ in range(5):
        game.do("buy_train", force=True)
    game.do("set_trains", company="PRR", trains=["3", "5"])
    assert game.refused("buy_train", train="D", trade_in="3") == ("trade-in",)
    game.do("buy_train", train="D", trade_in="5")
    assert game.cash("PRR") == [3000 - 1640 - 800] and game["PRR"]["trains"] == ["3", "D"]


def test_a_train_has_two_sides_and_one_supply_in_the_pool_too(books):
    game = operating(books, "1846", "NYC", 100, [], trains=few("1846", n4=5))
    game.set_cash("NYC", 2000)
    for train in ("2", "3/5", "4", "3/5"):
        game.do("buy_train", train=train)
    assert sheet(game, "Trains")["4 or 3/5"][:2] == ["180 or 160", "2"]
    game.do("buy_train", train="4", force=True)
    game.do("discard_train", train="3/5")
    game.do("buy_train", train="4", from_="pool", force=True)
    assert game["NYC"]["trains"].count("4") == 3 and not game.session.state.pool_trains


def test_an_obsolete_train_counts_for_no_limit_and_runs_once_more(books):
    game = operating(books, "1846", "NYC", 100, [], trains=few("1846", n2=2, n5=2))
    game.set_cash("NYC", 2000)
    for _ in range(5):
        game.do("buy_train")
    game.do("end_turn")
    assert game["NYC"]["trains"] == ["2", "2", "4", "5", "5"]
    game.do("revenue", amount=300)
    assert game["NYC"]["trains"] == ["4", "5", "5"]


def test_trains_are_exported_and_may_begin_a_phase(books):
    game = operating(books, "18Chesapeake", "PRR", 70, trains=few("18Chesapeake"))
    game.do("buy_train")
    game.do("end_turn")
    assert (game.shown["stage"], game.shown["phase"]) == ("SR 2", "3")
    assert "3" not in sheet(game, "Trains")


def test_trains_rust_by_the_round_for_scrap_and_the_game_has_a_last_round(books):
    game = operating(books, "18MS", "IC", 80)
    game.do("buy_train")
    game.skip_to("SR 3")
    assert not game["IC"]["trains"] and game.cash("IC") == [800 - 80 + 20]
    game.skip_to("OR 5.2")
    game.do("next_round", force=True)
    assert game.shown["over"]


def test_a_phase_may_allow_one_new_train_in_a_turn_and_a_war_holds_a_price(books):
    game = operating(books, "18TN", "SR", 90, trains=few("18TN"))
    game.do("buy_train")
    assert game.refused("buy_train") == ("bank-trains",)
    for _ in range(2):
        game.do("buy_train", force=True)
    game.do("set_trains", company="SR", trains=["3"])
    game.do("end_turn")
    game.do("next_round")
    game.do("revenue", amount=0)
    assert game["SR"]["price"] == 80


# Forced trains and bankruptcy


def poor(books, **options):
    """PRR has no cash, and Ann 30, with 40% of NYC at 67 beside PRR's presidency."""
    game = books("1830", turns=False, **options)
    game.start("PRR", 100, "Ann", "Bo", "Bo", "Cy", "Cy")
    game.start("NYC", 67, "Bo", "Bo", "Bo", "Ann", "Ann", "Ann", "Ann")
    game.do("next_round")
    game.set_cash("PRR", 0)
    game.set_cash("Ann", 30)
    return game


def test_a_company_with_no_train_falls_before_its_president_sells(books):
    game = operating(books, "1830", "PRR", 100)
    game.set_cash("PRR", 0)
    game.set_cash("Ann", 0)
    game.do("sell", player="Ann", company="PRR")
    assert game.cash("Ann") == [90] and game["PRR"]["price"] == 82


def test_a_president_sells_no_more_than_the_train_needs(books):
    game = poor(books)
    assert sheet(game, "Players")["Ann"][2] == "268"
    assert game.refused("sell", player="Ann", company="NYC", shares=2) == ("oversell",)
    game.do("sell", player="Ann", company="NYC")
    assert game.refused("sell", player="Ann", company="NYC") == ("round",)
    game.do("buy_train")
    assert game.cash("Ann") == [17]


def test_a_bankrupt_sells_all_that_may_be_sold(books):
    game = poor(books, trains=[{"name": "6", "price": 299}])
    game.do("bankrupt", player="Ann")
    assert game.shown["over"] and game["Ann"]["shares"] == {"PRR": 2}
    assert game["NYC"]["price"] == 50 and game["Ann"]["worth"] == 2 * 90


def test_a_company_issues_before_its_president_helps(books):
    game = operating(books, "1846", "NYC", 100, [])
    game.set_cash("NYC", 20)
    assert game.refused("buy_train") == ("issue-first",)
    game.do("issue", emergency=True)
    game.do("buy_train")
    assert game.cash("NYC") == [20 + 70 - 80] and game["NYC"]["price"] == 80


def test_a_bankrupt_leaves_and_the_company_runs_on_with_no_president(books):
    game = operating(books, "1846", "NYC", 100, ["Bo"], trains=[{"name": "2", "price": 900}])
    game.do("bankrupt", player="Ann")
    assert not game.shown["over"] and game.session.state.seats == ["Bo", "Cy"]
    assert game["NYC"]["president"] is None


def test_a_president_goes_into_debt_and_pays_interest_on_it(books):
    game = operating(books, "18MS", "IC", 80, ["Bo", "Bo", "Cy", "Cy"])
    game.set_cash("IC", 0)
    game.set_cash("Ann", 30)
    assert game.refused("bankrupt", player="Ann") == ("solvent",)
    game.do("buy_train")
    assert game.cash("Ann") == [30 - 80 - 50]
    game.skip_to("OR 2.1")
    assert game.cash("Ann") == [-150]


def test_a_president_may_help_with_a_further_train_for_a_fee(books):
    game = operating(books, "18MS", "IC", 80, trains=[{"name": "5", "price": 500}])
    game.do("buy_train")
    game.do("buy_train")
    assert game.cash("IC", "Ann") == [0, 625 - 240 - 200 - 50]


# Fixed loans, mergers and nationalisation


def test_fixed_loans_cost_a_fee_and_interest_and_are_repaid_when_they_can_be(books):
    game = minors(books, {"CS": 100})
    game.do("next_round")
    game.line("take loan 2")
    assert game.cash("CS") == [190] and "ends at $100" in game.refused("take_loan")
    game.do("buy_train")
    game.do("buy_train", price=60)
    game.do("end_turn")
    game.line("operate 80")
    assert game.cash("CS") == [30 + 40 - 10 - 50] and game["CS"]["debt"] == 50


def test_loans_lower_a_price_at_the_end(books):
    game = minors(books, {"CS": 200})
    game.do("next_round")
    game.do("take_loan", steps=2)
    game.do("end_game")
    assert game["CS"]["price"] == 80 and game["Ann"]["worth"] == 220 + 2 * 80


def merger_round(books):
    game = minors(books, {"CS": 240, "CV": 160, "KP": 120}, trains=few("1867", n3=9))
    game.do("next_round")
    for name in ("CS", "CV", "KP"):
        game.set_cash(name, 300)
        game.do("buy_train")
        game.do("end_turn")
    assert game.shown["stage"] == "MR 1.1"
    return game


def test_a_minor_converts_at_its_price_and_keeps_what_it_had(books):
    game = merger_round(books)
    assert game.refused("convert", company="CV", into="CPR") == ("convert-price",)
    game.line("convert cs cpr")
    assert game["CPR"]["price"] == 110 and game["Ann"]["shares"] == {"CPR": 2}
    game.do("buy", player="Ben", company="CPR")
    assert game.cash("CPR") == [200 + 110] and game["CPR"]["trains"] == ["2"]
    game.do("next_round")
    assert game.shown["order"] == ["CV", "KP", "CPR"]


def test_minors_merge_at_the_sum_of_their_prices_and_need_a_president(books):
    game = merger_round(books)
    game.line("merge cv kp cpr")
    assert game["CPR"]["price"] == 120 and game.cash("CPR") == [150]  # 70 + 55
    assert game.refused("next_round") == ("president",)
    game.do("buy", player="Cy", company="CPR")
    assert game["CPR"]["president"] == "Cy" and game["CPR"]["trains"] == ["3", "3"]


def test_a_minor_that_cannot_get_a_train_is_nationalised(books):
    game = minors(books, {"CS": 200})
    game.do("next_round")
    assert game.refused("end_turn") == ("must-own-train",)
    game.set_cash("CS", 5)
    assert "nationalised" in game.do("end_turn")
    assert game.cash("Ann") == [220 + 2 * 80] and "CS" not in game.shown["companies"]


def test_a_phase_nationalises_the_minors_and_fixes_the_last_set(books):
    game = minors(books, {"CS": 200}, trains=few("1867"))
    game.do("buy_private", buyer="Ben", private="Quebec")
    game.do("next_round")
    game.set_cash("CS", 9000)
    for _ in range(7):
        game.do("buy_train", force=True)
    assert "CS" not in game.shown["companies"] and game.session.state.last_set == (2, 3)
    assert game.cash("Ben") == [420 - 50 + 25 + 75]


# The end


def test_a_broken_bank_ends_some_titles_with_the_round(books):
    game = running(books, "18AL", "L&N", 90, phases=[{"name": "2", "rounds": 2}], bank=3000)
    game.do("operate", amount=5000)
    assert game.shown["over"]


def test_operate_is_one_entry_and_is_refused_whole(books):
    game = operating(books, "1830", "PRR", 100)
    assert game.refused("operate", amount=0) == ("must-own-train",)
    game.do("buy_train")
    game.skip_to("OR 2.1")
    game.line("operate 100 withhold")
    game.do("amend", entry=game.shown["entries"], amount=70)
    assert game.cash("PRR") == [990] and game.shown["stage"] == "SR 3"


def test_the_sheets_say_what_the_next_trains_bring(books):
    game = operating(books, "1830", "PRR", 100)
    game.do("buy_train")
    assert sheet(game, "Trains")["4"] == ["300", "4", "Phase 4; rusts 2"]
    assert sheet(game, "Companies")["PRR"] == ["Ann", "920", "2", "", "", "4 + 0", ""]
    said = "After 10 more trains, the first 4-train rusts the 2-trains."
    assert sheets.next_rust(game.session.state) == said
