import pytest

from engine.formats.mapfile import load_map
from engine.games.settlers.books import hands, offers
from engine.play.start import new_game


@pytest.fixture
def table(tmp_path):
    board, players = load_map("plain-island"), ["Ann", "Bo", "Cy"]
    with new_game(
        tmp_path / "a.game", players, board=board, seed=1, options={"hands": True}
    ) as game:
        while due := game.state.setting_up:
            game.do(next(offers.spots(game.state, due)).action)
        game.do({"do": "roll", "total": 2})
        for name, cards in zip(players, (["5 wood"], ["2 ore"], ["2 ore"]), strict=True):
            held = list(hands.hand(game.state, name).elements())
            game.do({"do": "give_cards", "from": name, "to": "bank", "cards": held})
            game.do({"do": "give_cards", "from": "bank", "to": name, "cards": cards})
        yield game


def propose(game, seat, give, get):
    return game.do({"do": "propose", "give": [give], "get": [get]}, seat)


def test_the_first_to_accept_gets_the_trade(table):
    assert propose(table, "Ann", "2 wood", "ore")
    assert table.do({"do": "accept", "from": "Ann"}, "Cy")
    assert not table.do({"do": "accept", "from": "Ann"}, "Bo")
    assert [hands.hand(table.state, name) for name in ("Ann", "Cy")] == [
        {"wood": 3, "ore": 1},
        {"wood": 2, "ore": 1},
    ]


def test_nobody_accepts_for_another_or_on_terms_that_have_changed(table):
    propose(table, "Ann", "2 wood", "ore")
    assert not table.do({"do": "accept", "from": "Ann", "player": "Bo"}, "Ann")
    propose(table, "Ann", "wood", "2 ore")
    stale = {"do": "accept", "from": "Ann", "give": ["ore"], "get": ["2 wood"]}
    assert "changed" in table.do(stale, "Bo").reason


def test_one_side_is_in_turn_and_a_proposal_lapses_with_its_cards(table):
    assert propose(table, "Bo", "3 ore", "wood").rules == ("cards-short",)
    assert propose(table, "Bo", "ore", "wood") and propose(table, "Ann", "5 wood", "ore")
    assert not table.do({"do": "accept", "from": "Bo"}, "Cy")
    assert table.do({"do": "trade", "give": ["3 wood"], "get": ["wool"]}, "Ann")
    assert [each.player for each in table.state.this_turn.proposals] == ["Bo"]
    assert table.do({"do": "decline", "from": "Bo"}, "Ann") and not table.state.this_turn.proposals
