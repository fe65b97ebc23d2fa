"""Rolls and the robber, put right turns later."""

import pytest

from engine.play.session import Session
from tests.engine.games.settlers.table import MID, NE, NW, E, W, island

SIX = f"[[hexes]]\nat = {list(W)}\nnumber = 6\n"


@pytest.fixture
def game(play):
    """A 5 pays Ann wood and brick, and a 6 pays Bo wheat."""
    game = play(island(more=SIX)).begin(roll=0)
    game.put("Ann", MID, E, NE)
    game.put("Bo", W, NW, (0, 1))
    return game


def test_a_past_roll_pays_by_the_board_as_it_stood(game):
    game.do("roll", total=5)
    wrong = game.session.state.entry
    game.put("Bo", W, NW, (0, 1), piece="city")
    game.do("put_robber", at=W)
    game.next_round()
    told = game.do("fix_roll", entry=wrong, total=6)
    assert told.endswith("corrected. Ann gives back 1 wood and 1 brick. Bo gets 1 wheat.")
    assert [game.fact(name, "hand") for name in ("Ann", "Bo")] == [{}, {"wheat": 1}]
    assert game.state.rolls == {2: 2, 6: 1} and game.session.state.this_turn.rolled == 2
    game.do("rename", player="Bo", name="Bob")
    game.do("fix_roll", entry=wrong, total=7)
    assert game.fact("Bob", "hand") == {} and not game.session.state.this_turn.robber_due
    with Session(game.session.path) as again:
        assert again.summary() == game.session.summary()


def test_cards_that_were_never_there_are_not_passed_on_even_by_force(game):
    game.do("roll", total=5)
    game.do("give_cards", cards=["wood"], to="Bo", **{"from": "Ann"})
    assert game.refused("fix_roll", total=6) == ["cards-short"]
    game.do("fix_roll", total=6, force=True)
    assert game.fact("Ann", "hand") == {} and game.fact("Bo", "hand") == {"wheat": 1}


def test_this_turns_roll_becomes_a_seven_and_stops_being_one(game):
    game.give("Ann", "6 ore")
    game.give("Bo", "8 wool")
    game.do("roll", total=5)
    game.do("fix_roll", total=7)
    assert game.session.summary()["in_force"] == ["First Bo must discard 4."]
    game.do("put_robber", at=NW)
    assert game.session.state.this_turn.robber_due
    game.do("fix_roll", total=6)
    game.do("end_turn")
    assert game.fact("Bo", "hand") == {"wool": 8, "wheat": 1}


def test_any_roll_is_corrected_but_only_to_another_total(play):
    game = play(None, turns=False)
    assert game.refused("fix_roll", total=6) == []
    for _ in range(30):
        game.do("roll", total=5)
    assert game.refused("fix_roll", total=5) == []
    game.do("fix_roll", entry=2, total=6)
    assert game.state.rolls == {5: 29, 6: 1}


def test_a_roll_may_end_the_turn_but_not_one_that_is_unfinished(game):
    game.do("roll", total=2)
    game.do("roll", total=7, next_turn=True)
    assert game.session.state.turn == "Bo"
    assert game.refused("roll", total=5, next_turn=True) == ["robber-first"]
