import json
from dataclasses import replace

import pytest

from engine.board.model import Card
from engine.play.session import Session
from engine.play.start import new_game
from tests.engine.games.crayon.table import Seated
from tests.engine.games.travel.quiz import LOOP

QUESTION = {"place": "B", "text": "B has storks.", "question1": "Birds?", "answer1": "Storks"}
CARDS = (
    Card("action", fields={"title": "Lucky", "effect": "roll_again", "count": 2}),
    Card("action", fields={"title": "Swap", "effect": "swap_card"}),
    Card("destination", fields=QUESTION),
)
HANDS = {"Ann": ("A", "D", "B", "C"), "Bo": ("Isle", "Far3", "E", "F")}


@pytest.fixture
def table(tmp_path):
    board, options = replace(LOOP, cards=CARDS), {"printed_deck": True}
    with new_game(tmp_path / "a.game", list(HANDS), board=board, options=options) as session:
        yield Seated(session)


@pytest.fixture
def dealt(table):
    for player, cards in HANDS.items():
        for card in cards:
            assert table.session.do({"do": "draw", "card": card.lower()}, seat=player)
    return table


def to_fill(table, player):
    return [offer["label"] for offer in table.session.summary(player)["offers_to_fill"]]


def test_the_first_red_card_is_the_start_and_nobody_rolls_without_their_cards(table):
    assert "Enter Bo’s start card" in to_fill(table, "Bo")
    for card in ("C", "A", "D"):
        table.do("draw", card=card)
    assert "First enter the cards that Ann drew" in table.refused("roll", force=True).reason
    ann = table.session.summary()["players"]["Ann"]
    assert (ann["place"], ann["destinations"], ann["cards_to_enter"]) == ("A", ["C", "D"], ["blue"])
    assert table.refused("draw", card="F").reason == "F is green. Ann lacks only blue."
    assert "drawn already" in table.refused("draw", card="A", player="Bo").reason
    table.do("draw", card="B")
    assert table.refused("draw", card="E").reason == "Ann has no card to draw just now."
    table.do("roll", faces=["taxi", "bus"])


def test_a_player_who_cannot_move_enters_the_action_card_that_they_drew(dealt):
    dealt.do("roll", faces=["ship", "ship"])
    assert dealt.session.summary()["awaiting"] == "draw" and dealt.rules("roll") == ("turn-order",)
    assert 'Did you mean "Lucky"' in dealt.refused("draw", card="Lucki").reason
    for _ in range(3):  # once more than the deck has it, since the table reshuffles
        assert dealt.do("draw", card="lucky").endswith("Roll again.")
        dealt.do("roll", faces=["ship", "ship"])
    dealt.do("draw", card="Swap")
    assert '"take"' in dealt.refused("play", give="B").reason
    assert '"take"' in dealt.refused("play", give="B", take="E").reason
    dealt.do("play", give="B", take="far1")
    assert dealt.state.travellers["Ann"].to_visit == ("D", "Far1", "C")
    assert (dealt.state.turn, dealt.state.chances_used) == ("Bo", 0)
    with Session(dealt.session.path) as again:
        assert again.summary() == dealt.session.summary()


def test_a_wrong_card_is_corrected_turns_later_and_a_latecomer_enters_theirs(dealt):
    dealt.do("roll", faces=["plane", "plane"])
    dealt.do("move", to="F")
    dealt.do("amend", entry=8, **{"with": {"do": "draw", "player": "Bo", "card": "Far2"}})
    assert dealt.state.travellers["Bo"].to_visit == ("Far3", "E", "Far2")
    dealt.do("join", player="Cy")
    assert "Enter Cy’s start card" in to_fill(dealt, "Cy")


def test_only_the_asker_and_the_tables_screen_have_the_answers(dealt, cli):
    dealt.do("roll", faces=["taxi", "taxi"])
    dealt.do("move", to="B")

    def has_answer(*viewer):
        shown = cli("game", "show", dealt.session.path, *viewer, "--json")[1]
        assert shown["question"]["place"] == "B"
        return "storks" in json.dumps(shown).lower()

    assert has_answer() and has_answer("--as", "Ann") and not has_answer("--as", "Bo")
