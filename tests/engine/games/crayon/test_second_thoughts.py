"""Track that is struck out, players who come and go, and a cash to win that suits the board."""

import pytest

from engine.board.model import Card
from engine.games.crayon.books import reports
from engine.games.crayon.game_length import with_suited_win_cash
from engine.play.session import Session
from engine.play.typed import parse_line
from tests.engine.games.crayon.table import ISLES, demands, row


def test_struck_track_is_paid_back_and_later_entries_stand(seat):
    game = seat()
    game.do("build", path=row(2, 14), force=True)
    game.do("end_turn")
    game.do("build", path=[[16, 2], [17, 2], [18, 2], [19, 2]])
    game.do("strike_track", entry=1)
    assert set(game.state.track.values()) == {"Bo"} and game.cash("Ann") == 50
    assert game.state.majors.get("Ann", 0) == 0
    assert "no track" in game.refused("strike_track", entry=1).reason
    game.do("strike_track", entry=3)
    assert not game.state.track and not game.state.ferries and game.cash("Bo") == 50
    with Session(game.session.path) as again:
        assert again.summary() == game.session.summary()
    game.session.undo()
    assert game.state.ferries == {0: ("Bo",)}


def test_striking_this_turns_track_gives_back_its_allowances(seat):
    game = seat()
    game.do("build", path=row(2, 3))
    game.do("build", path=row(16, 17))
    game.do("strike_track", entry=1)
    assert game.state.left_to_build == 19
    game.do("build", path=row(14, 13))


def test_track_that_was_built_on_or_carries_a_train_is_struck_only_by_force(seat):
    game = seat(playing=True)
    game.do("build", path=row(2, 4))
    first = game.state.entry
    game.do("build", path=row(4, 6))
    game.round()
    game.do("place_train", city="West")
    game.do("move", path=row(1, 3))
    outcome = game.refused("strike_track", entry=first)
    assert (outcome.rules, outcome.conflicts) == (
        ("not-joined", "no-track"),
        (first + 1, first + 5),
    )
    game.do("strike_track", entry=first, force=True)
    assert len(game.state.track) == 2


def test_a_bridge_that_was_washed_out_and_rebuilt_stays(seat):
    game = seat()
    game.do("build", path=row(2, 4))
    game.do("event", kind="flood", river="Ald")
    game.do("build", path=row(3, 4), force=True)
    game.do("strike_track", entry=1, force=True)
    assert list(game.state.track) == [((3, 2), (4, 2))]


def test_a_newcomer_is_dealt_a_hand_and_a_leaver_gives_back_cards_and_chips(seat):
    game = seat(playing=True)
    game.do("join", player="Cy")
    assert len(game.state.hand("Cy")) == 3
    game.do("pick_up", load="Coal", force=True)
    game.do("leave", player="Ann")
    assert game.state.hand("Ann") == [] and game.state.chips_left("Coal") == 2


def test_the_goal_and_the_cities_joined_are_told(seat):
    game = seat(win_cash=125)
    assert reports.goal(game.state) == "To win: $125 and 2 major cities joined."
    for count, told in ((1, "1 of 2 cities"), (3, "3 cities")):
        game.do("majors", count=count)
        assert reports.status(game.state, "Ann").endswith(f" · {told}")


@pytest.mark.parametrize(("pay", "cash"), [(2, 100), (10, 125), (14, 175), (25, None)])
def test_small_payoffs_lower_the_cash_to_win(pay, cash):
    deck, face = demands(1, ("West", "Coal", pay))
    suited = with_suited_win_cash(ISLES.with_items(Card(deck, fields=face)))
    assert suited.table("rules").get("win_cash") == cash


def test_a_typed_deed_may_begin_with_its_player(seat):
    game = seat(board=None, turns=False)
    assert game.session.do(parse_line("b build 7", game.state, game.session.game.books))
    assert game.cash("Bo") == 43
    typed = parse_line("ann Pick up iron ore", game.state, game.session.game.books)
    assert typed == {"do": "pick_up", "load": "iron ore", "player": "Ann"}
