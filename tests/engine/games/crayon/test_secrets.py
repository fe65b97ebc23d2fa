"""Twin games differ only in Bo's cards. Nobody but Bo can tell them apart."""

import pytest

from engine.books.state import TABLE
from engine.games.crayon.remembered_cards import remember_discards, typed_cards
from engine.play.history_rows import history_rows
from engine.play.session import Session
from tests.engine.games.crayon.table import demands
from tests.engine.games.settlers.test_secrets import printed

DECK = [
    demands(n, ("West", "Coal", 20), ("Mill" if n % 2 else "East", "Fish", 30 + n))
    for n in range(1, 13)
]
BOS_CARDS = [("2", "4", "6", "8"), ("3", "5", "7", "9")]
ON_THE_TABLE = {"secret_hands": True, "moves": False, "loads": False, "opening_rounds": 0}


def draw(game, player, number):
    typed = {} if game.state.has_board else {"demands": DECK[int(number) - 1][1]["demands"]}
    return game.session.do({"do": "draw", "player": player, "card": number, **typed})


@pytest.fixture(params=["typed", "printed", "dealt"])
def twins(request, seat):
    """Bo has delivered, drawn, discarded and drawn, and that last draw was struck out."""
    games = []
    for seed, (first, second, third, fourth) in enumerate(BOS_CARDS):
        if request.param == "dealt":
            # One seed, and a deck that differs on the cards that it gives Bo.
            trial = seat(cards=DECK, **ON_THE_TABLE)
            trial.do("end_turn")
            dealt = trial.state.hand("Bo")
            trial.do("deliver", load="Coal", city="West")
            own = {*dealt, *trial.state.hand("Bo")}
            other = [demands(n, ("West", "Coal", 20), ("Mill", "Fish", 31)) for n in range(1, 13)]
            same = [demands(n, ("West", "Coal", 20), ("East", "Fish", 32)) for n in range(1, 13)]
            deck = [(other if seed and str(n + 1) in own else same)[n] for n in range(12)]
            game = seat(cards=deck, **ON_THE_TABLE)
            game.do("end_turn")
            game.do("deliver", load="Coal", city="West")
        else:
            basis = {"board": None} if request.param == "typed" else {"cards": DECK}
            game = seat(**basis, **ON_THE_TABLE, printed_deck=True)
            game.do("set_option", option="cards", value=True)
            assert draw(game, "Ann", "1") and draw(game, "Bo", first) and draw(game, "Bo", second)
            game.do("end_turn")
            game.do("deliver", load="Coal", city="West", card=first)
            assert draw(game, "Bo", third)
            game.do("discard", card=third)
            assert draw(game, "Bo", fourth)
            game.do("amend", entry=game.state.entry, amount=0)
        games.append(game)
    return games


@pytest.mark.parametrize("viewer", [(), ("--as", "Ann")])
def test_nothing_that_is_shown_or_exported_tells_them_apart(twins, cli, viewer):
    one, other = (printed(cli, game, *viewer) for game in twins)
    assert one == other
    players = one[1]["players"]
    assert players["Bo"]["hand_size"] == len(twins[0].state.hand("Bo")) > 0
    assert not players["Bo"]["demands"] and bool(players["Ann"]["demands"]) == bool(viewer)


@pytest.mark.parametrize("viewer", [("--as", "bo"), ("--reveal",)])
def test_the_owner_sees_their_cards(twins, cli, viewer):
    one, other = (printed(cli, game, *viewer) for game in twins)
    assert all("Fish to Mill" in other[n] and "Fish to East" in one[n] for n in (0, 3))
    assert one[1]["players"]["Bo"]["demands"] != other[1]["players"]["Bo"]["demands"]


@pytest.mark.parametrize("twins", ["typed", "printed"], indirect=True)
@pytest.mark.parametrize("viewer", [TABLE, "Ann"])
def test_the_views_and_the_history_are_equal(twins, viewer):
    def seen(session):
        entries = [session.view_entry(e, viewer) for e in (*session.entries, *session.entered)]
        timeless = [
            e._replace(time="", revisions=[r._replace(time="") for r in e.revisions])
            for e in entries
        ]
        view = session.view(viewer)
        return view, timeless, history_rows(session), typed_cards(view)

    assert seen(twins[0].session) == seen(twins[1].session)


def test_two_deals_look_alike_to_the_table(seat):
    one, other = (seat(seed=seed, **ON_THE_TABLE) for seed in (1, 2))
    assert one.state.hand("Ann") != other.state.hand("Ann")
    assert one.do("new_hand") == other.do("new_hand")
    assert one.session.view() == other.session.view()
    for ours, theirs in zip(one.session.entries, other.session.entries, strict=True):
        assert one.session.view_entry(ours).events == other.session.view_entry(theirs).events


@pytest.mark.parametrize(
    "action",
    [
        {"do": "deliver"},
        {"do": "deliver", "card": "4"},
        {"do": "deliver", "load": "Beer"},
        {"do": "deliver", "load": "fish", "city": "east"},
        {"do": "discard", "card": "4"},
        {"do": "draw", "card": "4"},
        {"do": "new_hand"},
    ],
)
def test_no_preview_tells_them_apart_nor_a_refusal_that_both_get(twins, action):
    one, other = (game.session.preview(action) for game in twins)
    assert one == other
    one, other = (game.session.do(action) for game in twins)
    assert one == other or {one.rules, other.rules} == {(), ("secret-hand",)}


def test_a_rule_that_all_can_see_is_told_in_place_of_the_hand(twins):
    for game in twins:
        game.do("set_option", option="loads", value=True)
        assert game.refused("deliver", load="fish", city="East").reason == "Bo carries no fish."


@pytest.mark.parametrize("twins", ["typed", "printed"], indirect=True)
def test_a_seat_learns_nothing_by_naming_anothers_card(twins):
    for game in twins:
        refused = game.session.do({"do": "discard", "card": "4"}, seat="Ann")
        assert refused.reason == "Ann holds no such card."
        assert draw(game, "Ann", "4") and draw(game, "Ann", "4").rules == ("secret-hand",)
        assert game.session.view("Ann").hand("Ann") == ["1", "4"]
        assert game.session.do({"do": "discard", "card": "4"}, seat="Ann")
        assert game.state.cards_held("Bo") == 1


def test_each_offer_to_the_owner_is_accepted_and_the_file_opens_again(twins):
    session = twins[0].session
    offers = [offer for offer in session.summary("Bo")["offers"] if "Deliver" in offer["label"]]
    assert offers
    for offer in offers:
        before = session.state.cash("Bo")
        assert session.do(offer["action"], seat="Bo")
        assert session.state.cash("Bo") == before - offer["price"]
        with Session(session.path) as again:
            assert again.summary(reveal=True) == session.summary(reveal=True)
        session.undo()


@pytest.mark.parametrize("twins", ["typed"], indirect=True)
def test_a_typed_card_is_remembered_once_it_is_discarded(twins):
    game = twins[0]
    remember_discards(game.state)
    assert sorted(typed_cards(game.session.view("Ann"))[0]) == ["1", "2", "6"]
