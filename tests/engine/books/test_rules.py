import copy

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from engine.board.model import Card, Map
from engine.core.errors import BoardwrightError, Impossible
from engine.play.session import Session
from engine.play.start import new_game
from engine.play.typed import parse_line


def pay(source, target, amount, **more):
    return {"do": "transfer", "from": source, "to": target, "amount": amount, **more}


def cash(game):
    return [game.state.cash(name) for name in game.state.players]


def turns(game, count):
    order = []
    for _ in range(count):
        assert game.do({"do": "end_turn"})
        order.append(game.state.turn)
    return " ".join(order)


def test_money_moves_by_name_in_any_case(game):
    assert game.do(pay("BANK", " ann", 23)).story == "Ann got $23 from the bank."
    assert game.do(pay("Ann", "bo", 4, **{"for": "rent"})).story == "Ann paid Bo $4 for rent."
    assert cash(game) == [69, 54, 50]


def test_an_overdraft_is_refused_unless_the_table_overrules(game):
    refusal = game.do(pay("Ann", "Bo", 51))
    assert (refusal.ok, refusal.reason) == (False, "Ann has $50 and cannot pay $51.")
    assert (cash(game), game.state.entry) == ([50, 50, 50], 0)
    assert game.do(pay("Ann", "Bo", 51, force=True))
    assert (cash(game), game.entries[-1].overruled) == ([-1, 101, 50], ("overdraft",))


@pytest.mark.parametrize(
    ("action", "says"),
    [
        (pay("Anne", "Bo", 1), 'Did you mean "Ann"'),
        (pay("Ann", "ann", 1), "the same"),
        *(
            (pay("bank", "Bo", bad), "whole number")
            for bad in (-1, 0, 1.5, "5", True, None, 10**9 + 1, 1e400, [1])
        ),
        (pay(["Ann"], "Bo", 1), "text"),
        (pay("bank", "Bo", 1, **{"for": "\ud800"}), "broken character"),
        ({"do": "transfer", "from": "bank", "to": "Bo", "ammount": 1}, "slip"),
        ({"do": "tranfser"}, 'Did you mean "transfer"'),
        ({"do": ["transfer"]}, "text"),
        ({}, "do is missing"),
        ({"do": "amend", "entry": 1, "amount": 1}, "no entry 1"),
        ({"do": "join", "player": "BO"}, "both be called"),
        ({"do": "join", "player": "Bank"}, "an account"),
        ({"do": "join", "player": "Dee", "color": "blue"}, "Ann plays blue"),
        ({"do": "seat", "order": ["Ann", "Ann", "Bo"]}, "each player once"),
        ({"do": "set_option", "option": "build_limit", "value": "lots"}, "whole number"),
        ({"do": "roll", "faces": [7]}, 'no "7"'),
        ({"do": "roll", "face": [3]}, 'Did you mean "faces"'),
        ({"do": "draw", "player": "Ann"}, "no cards"),
    ],
)
def test_an_impossible_action_cannot_be_forced(game, action, says):
    outcome = game.do({**action, "force": True})
    assert not outcome and says in outcome.reason and not outcome.rules
    assert game.state.entry == 0


def test_a_correction_is_a_new_entry_and_later_ones_stand(game):
    game.do(pay("bank", "Ann", 5))
    game.do(pay("Ann", "Bo", 10))
    for amount, ann in ((7, 47), (2, 42), (0, 40), (9, 49)):
        assert game.do({"do": "amend", "entry": 1, "amount": amount})
        assert cash(game) == [ann, 60, 50]
    assert game.summary()["entries"] == 6
    assert game.do({"do": "amend", "entry": 2, "amount": 99}).rules == ("overdraft",)
    game.undo()
    assert cash(game) == [40, 60, 50]


def test_building_stops_at_20_a_turn_and_follows_a_correction(game):
    game.do({"do": "build", "cost": 18})
    assert game.do({"do": "build", "cost": 3}).reason == "This costs 3; 2 are left this turn."
    game.do({"do": "amend", "entry": 1, "amount": 17})
    assert game.do({"do": "build", "cost": 3})
    game.do({"do": "end_turn"})
    game.do({"do": "set_option", "option": "build_limit", "value": 25})
    assert game.do({"do": "build", "cost": 25})
    assert cash(game) == [30, 25, 50]


def test_the_second_round_runs_backwards(game):
    assert turns(game, 9) == "Bo Cy Cy Bo Ann Ann Bo Cy Ann"


def test_players_join_leave_miss_turns_and_change_seats(game):
    game.do({"do": "give_turn", "player": "Ann", "round": 3})
    game.do({"do": "join", "player": "Dee", "cash": 35})
    game.do({"do": "skip", "player": "Bo"})
    assert turns(game, 4) == "Cy Dee Ann Bo"
    game.do(pay("bank", "Bo", 5))
    game.do({"do": "leave", "player": "Bo"})
    assert game.state.turn == "Cy"
    game.do({"do": "seat", "order": ["Cy", "Ann", "Dee"]})
    game.do({"do": "join", "player": "bo"})
    assert turns(game, 4) == "Ann Dee Bo Cy"
    assert cash(game) == [50, 55, 50, 35]


def test_options_come_from_the_game_then_the_map_then_the_table(board, tmp_path):
    board = board.with_table("rules", {"start_cash": 70, "build_limit": 30})
    with new_game(
        tmp_path / "a", ["A", "B"], board=board, options={"build_limit": 9}, cash={"B": 3}
    ) as game:
        assert (cash(game), game.state.options["build_limit"]) == ([70, 3], 9)
    with pytest.raises(BoardwrightError, match='Did you mean "start_cash"'):
        new_game(tmp_path / "b", ["A"], rules="crayon", options={"startcash": 1})


def test_undo_never_rerolls_and_real_dice_use_no_chance(game):
    rolls = [game.do({"do": "roll"}).story for _ in range(12)]
    for _ in rolls:
        game.undo()
    assert game.do({"do": "roll", "faces": [4]}).story == "The dice showed 4."
    assert [game.do({"do": "roll"}).story for _ in rolls] == rolls
    assert len(set(rolls)) > 2


def test_a_deck_deals_each_card_once_and_is_reshuffled(tmp_path, stones):
    board = Map("Pond", "stones").with_items(*(Card("demand") for _ in range(30)))
    with new_game(tmp_path / "a", ["Ann", "Bo"], board=board, seed=5) as game:
        assert game.do({"do": "draw", "player": "Bo", "card": 7})
        assert game.do({"do": "draw", "player": "Ann", "card": 7}).rules == ("card-taken",)
        while game.do({"do": "draw", "player": "Ann"}):
            pass
        assert len(game.state.cards_of("Ann", "demand")) == 29
        game.do({"do": "discard", "card": 7})
        story = game.do({"do": "draw", "player": "Ann"}).story
        assert story == "The demand deck was reshuffled. Ann drew demand card 7."


people = st.sampled_from(["Ann", "Bo", "Cy", "Dee", "bank"])
actions = st.one_of(
    st.builds(pay, people, people, st.integers(1, 80), force=st.booleans()),
    st.fixed_dictionaries(
        {"do": st.just("amend"), "entry": st.integers(1, 9), "amount": st.integers(0, 60)}
    ),
    st.fixed_dictionaries(
        {"do": st.sampled_from(["join", "leave", "skip", "give_turn"]), "player": people}
    ),
    st.sampled_from(
        [{"do": "end_turn"}, {"do": "roll"}, {"do": "build", "cost": 12}, "undo", "redo"]
    ),
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(actions, min_size=5, max_size=25))
def test_any_evening_balances_reopens_the_same_and_undoes_to_its_start(tmp_path, evening):
    (path := tmp_path / "evening.game").unlink(missing_ok=True)
    with new_game(path, ["Ann", "Bo", "Cy"], rules="crayon", seed=2) as game:
        start = game.summary()
        for action in evening:
            before = copy.deepcopy(game.state)
            outcome = getattr(game, action)() if isinstance(action, str) else game.do(action)
            assert outcome or game.state == before
            assert sum(game.state.ledger.balances["cash"].values()) == 0
            assert game.state.turn in game.state.seats
        with Session(path) as again:
            assert (again.state, again.entries) == (game.state, game.entries)
        while game.undo():
            pass
        assert game.summary() == start


@pytest.mark.parametrize(
    ("line", "action"),
    [
        ("ann +23", pay("bank", "Ann", 23)),
        ("  ANN  -17 ", pay("Ann", "bank", 17)),
        ("ann+23", pay("bank", "Ann", 23)),
        ("ann − 17", pay("Ann", "bank", 17)),
        ("ann bo 4", pay("Ann", "Bo", 4)),
        ("ann pays c $4 for rent", pay("Ann", "Cy", 4, **{"for": "rent"})),
        ("bank to bo 1,200", pay("bank", "Bo", 1200)),
        ("ann marie +2", pay("bank", "Ann Marie", 2)),
        ("ann marie ann 2", pay("Ann Marie", "Ann", 2)),
        ("b -3", pay("Bo", "bank", 3)),
        ("+5", pay("bank", "Ann", 5)),
        ("fix 3 17", {"do": "amend", "entry": 3, "amount": 17}),
        ("build 7", {"do": "build", "cost": 7}),
        ("Next", {"do": "end_turn"}),
    ],
)
def test_typed_lines(game, line, action):
    game.do({"do": "join", "player": "Ann Marie"})
    assert parse_line(line, game.state, game.game.books) == action


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("ann 5", r"Type \+5 or -5"),
        ("an +5", "Ann or Ann Marie"),
        ("zed +5", "no player"),
        ("bo +2.50", "whole numbers"),
        ("bo cy -5", "Leave the sign out"),
        ("bo", "amount is missing"),
        ("bo +2 3", "2 or 23"),
        ("bo +" + "9" * 400, "too large"),
    ],
)
def test_a_doubtful_line_is_not_guessed_at(game, line, says):
    game.do({"do": "join", "player": "Ann Marie"})
    with pytest.raises(Impossible, match=says):
        parse_line(line, game.state, game.game.books)
