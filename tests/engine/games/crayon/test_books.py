"""The rules as a table with a boxed copy meets them."""

import pytest

from benchmarks.simple_bot import SimpleBot
from engine.formats.mapfile import load_map


@pytest.fixture
def boxed(seat):
    return lambda players="Ann Bo Cy", **options: seat(players, board=None, playing=True, **options)


def train(game):
    return game.state.speed("Ann"), game.state.hold("Ann")


def test_a_turn_buys_track_or_one_upgrade(boxed):
    game = boxed(start_cash=100, swap=True)
    game.do("upgrade", to="speed")
    assert game.rules("build", cost=1) == ("track-or-upgrade",)
    assert game.rules("upgrade", to="hold") == ("build-limit",)
    game.round()
    game.do("swap")
    assert (train(game), game.cash("Ann")) == ((9, 3), 75)
    game.round()
    game.do("build", cost=1)
    assert game.rules("upgrade", to="speed") == ("track-or-upgrade",)
    game.round()
    game.do("upgrade", to="speed")
    assert (train(game), game.rules("upgrade", to="hold", force=True)) == ((12, 3), ())


def test_the_fast_game(seat):
    game = seat("Ann Bo", board=None, fast_game=True)
    order = [game.state.turn]
    while game.session.preview({"do": "deliver", "pay": 1}).rules == ("opening-rounds",):
        game.do("end_turn")
        order.append(game.state.turn)
    assert order == ["Ann", "Bo", "Bo", "Ann", "Ann", "Bo", "Ann"]
    game.do("upgrade", to="speed")
    assert (game.cash("Ann"), train(game)) == (50, (16, 2))
    game.do("set_option", option="fast_game", value=False)
    assert train(game) == (12, 2)


def test_a_fee_is_owed_once_a_turn_to_each_rival(boxed):
    game = boxed()
    game.do("fee", to="Bo")
    game.do("fee", to="Cy")
    assert game.rules("fee", to="Bo") == ("fee-once",)
    game.do("skip", player="Ann")
    assert [game.cash(name) for name in game.state.seats] == [42, 54, 54]


def test_with_no_turns_an_action_names_its_player(seat):
    game = seat(board=None, turns=False)
    assert "name the" in game.refused("fee", to="Bo").reason
    game.do("fee", to="Bo", player="Ann")
    game.do("deliver", pay=9, player="Bo")
    assert (game.cash("Ann"), game.cash("Bo")) == (46, 63)


def test_a_loan_is_repaid_double_out_of_the_next_payoffs(boxed):
    assert boxed().rules("borrow", amount=5) == ("no-loans",)
    game = boxed(loans=True)
    game.do("borrow", amount=15)
    assert game.refused("borrow", amount=6).reason == "This loan is 6; Ann may borrow 5 more."
    game.do("deliver", pay=22)
    assert (game.cash("Ann"), game.state.debts["Ann"]) == (65, 8)
    game.do("deliver", pay=22)
    assert (game.cash("Ann"), game.state.debts["Ann"]) == (79, 0)


def test_typed_cards_loads_and_chips(boxed):
    game = boxed(loads=True, cards=True, chips=1)
    game.do("draw", card=41, demands=[{"city": "Wien", "load": "Oil", "pay": 33}])
    assert game.rules("deliver", load="oil") == ("not-aboard",)
    game.do("pick_up", load="oil")
    assert game.rules("pick_up", load="Oil") == ("no-chips",)
    game.do("event", kind="strike", cities=["wien"])
    assert game.rules("deliver") == ("strike",)
    game.do("end_event")
    game.do("deliver")
    assert (game.cash("Ann"), game.state.hand("Ann")) == (83, [])
    game.do("draw", card=41, player="Bo")
    game.do("pick_up", load="Oil")
    assert game.state.demands_of("Bo")[0].pay == 33


def test_tax_goes_by_brackets_for_everyone(boxed):
    game = boxed()
    game.give("Bo", 1)
    game.give("Cy", 151)
    game.do("event", kind="tax")
    assert [game.cash(name) for name in game.state.seats] == [50, 41, 176]


def test_a_derailed_player_is_passed_over(boxed):
    game = boxed()
    game.do("derail", player="Bo")
    assert game.do("end_turn") == "Bo was skipped. Cy’s turn began, in round 3."


def test_the_highest_payoff_starts_and_three_of_four_cards_are_kept(seat):
    starters = set()
    for seed in range(4):
        game = seat(seed=seed, highest_starts=True, extra_card=True)
        best = {
            name: sorted((d.pay for d in game.state.demands_of(name)), reverse=True)
            for name in ("Ann", "Bo")
        }
        assert game.state.turn == game.state.seats[0] == max(best, key=best.get)
        starters.add(game.state.turn)
    assert starters == {"Ann", "Bo"} and game.rules("end_turn") == ("hand-full",)
    game.do("discard", card=game.state.hand(game.state.turn)[0])
    game.do("end_turn")


def ready_to_win(game, player, cash):
    game.give(player, cash - game.cash(player))
    game.do("majors", count=7, player=player)


def test_the_round_is_finished_and_the_most_cash_among_those_who_declared_wins(boxed):
    game = boxed(winning=True)
    assert game.rules("declare") == ("win-cash", "win-majors")
    ready_to_win(game, "Ann", 250)
    ready_to_win(game, "Bo", 260)
    game.give("Cy", 900)
    assert "Ann declared" in game.do("end_turn")
    game.do("end_turn")
    assert game.do("end_turn") == "Bo won, with $260."
    assert game.rules("build", cost=1) == ("game-over",) and not game.rules("end_turn")
    game.session.undo()
    game.do("set_option", option="anyone_wins", value=True)
    assert game.do("end_turn") == "Cy won, with $950."


def test_a_fee_still_owed_does_not_count_towards_the_mark(boxed):
    game = boxed(winning=True)
    ready_to_win(game, "Ann", 253)
    game.do("fee", to="Bo")
    assert "declared" not in game.do("end_turn")


def test_on_a_tie_play_goes_on_with_the_mark_50_higher(boxed):
    game = boxed("Ann Bo", winning=True)
    ready_to_win(game, "Ann", 270)
    ready_to_win(game, "Bo", 270)
    game.do("end_turn")
    assert "Ann and Bo tied. Play goes on to $300." in game.do("end_turn")
    game.round()
    game.give("Bo", 30)
    game.round()
    assert game.state.winner == "Bo"


@pytest.mark.parametrize("seed", range(3))
def test_bots_finish_a_game_that_balances_and_undoes_to_its_start(seat, seed):
    game = seat(
        "Ann Bo Cy"[: 6 + 3 * (seed % 2)], board=load_map("wend-isles"), cards=[], seed=seed
    )
    start = game.session.summary()

    def do(action):
        outcome = game.session.do(action)
        assert all(sum(held.values()) == 0 for held in game.state.ledger.balances.values())
        return outcome

    bots = {name: SimpleBot(game.state, name, do) for name in game.state.seats}
    while not game.state.winner and game.state.round < 200:
        bots[game.state.turn].play_turn()
    assert game.cash(game.state.winner) >= 230 and game.state.majors[game.state.winner] >= 2
    assert not any(entry.overruled for entry in game.session.entries)
    while game.session.undo():
        pass
    assert game.session.summary() == start and not game.state.track


def test_the_extra_card_is_dealt_only_once(seat):
    game = seat(extra_card=True)
    game.do("discard", card=game.state.cards_of("Ann", "demand")[0])
    assert game.rules("draw") == ("hand-full",)


def test_a_switch_brings_on_the_one_that_it_needs(seat):
    game = seat(turns=False, moves=False)
    game.do("set_option", option="moves", value=True)
    game.do("set_option", option="moves", value=False)
    assert game.state.follows_turns


def test_the_last_player_of_the_last_round_may_leave(seat):
    game = seat(playing=True)
    game.do("declare", force=True)
    game.do("end_turn")
    game.do("leave", player="Bo")
    assert game.state.winner == game.state.turn == "Ann"
    assert "Ann won" in game.refused("end_turn").reason


def test_starts_from_a_major_city_are_counted_with_the_books_alone(seat):
    game = seat(board=None)
    game.do("build", cost=3, major_starts=1)
    refused = game.refused("build", cost=4, major_starts=2)
    assert refused.reason == "2 sections a turn may start from a major city; this makes 3."
    game.do("build", cost=4, major_starts=1)
    game.do("build", cost=1)
    game.do("end_turn")
    game.do("build", cost=4, major_starts=2)
    assert (game.cash("Ann"), game.cash("Bo")) == (42, 46)


def test_no_more_is_said_to_be_left_to_build_than_the_player_can_pay(seat):
    game = seat(board=None, playing=True, start_cash=8, fees=True)
    status = game.session.game.books.reports.status
    assert status(game.state, "Ann") == "$8 left to build"
    game.do("fee", to="Bo")
    assert status(game.state, "Ann") == "$4 left to build · $4 in fees due"
