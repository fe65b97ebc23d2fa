"""Each game can be played from its offers alone, and a seat has only its own rights."""

import json
import random
from collections import Counter, defaultdict

import pytest

from engine.formats.boxes import find_box
from engine.formats.mapfile import load_map
from engine.play.start import new_game
from tests.engine.play.random_games import GAMES, PLAYERS, start

EVERYTHING = dict.fromkeys(["cards", "trains", "loads", "fees", "events", "winning", "loans"], True)
TABLES = {
    "crayon on a map": (
        {"board": GAMES["crayon"][1]["board"]},
        150,
        "build place_train move pick_up deliver",
    ),
    "crayon in a box": ({"rules": "crayon", "options": EVERYTHING}, 80, "fee upgrade borrow event"),
    "18xx on a map": ({"board": load_map("switzerland")}, 200, "par buy lay buy_train take_loan"),
    "18xx in a box": (
        {"rules": "18xx", "options": find_box("1830").rules},
        250,
        "par buy sell revenue buy_train",
    ),
    "settlers on a map": (
        {"board": load_map("saxony")},
        400,
        "place roll robber trade buy_card play_card",
    ),
    "settlers in a box": ({"rules": "settlers"}, 30, "roll count"),
    "travel on a map": ({"board": load_map("world")}, 250, "roll move answer"),
    "travel in a box": ({"rules": "travel"}, 30, "roll visit"),
}
SELDOM = ("end_turn", "new_hand", "reverse", "drop", "sell", "team", "bankrupt", "buy_private")


def offers_of(game, player):
    return json.loads(json.dumps(game.summary(player)))["offers"]


def pick(chance, offers):
    """Any kind of action is as likely as another, but for those that would stall the game."""
    by_kind = defaultdict(list)
    for player, offer in offers:
        by_kind[offer["action"]["do"]].append((player, offer))
    weights = [0.15 if kind in SELDOM else 1 for kind in by_kind]
    return chance.choice(chance.choices(list(by_kind.values()), weights)[0])


@pytest.mark.parametrize("name", TABLES)
def test_a_game_is_played_from_its_offers_and_none_is_refused(name, tmp_path):
    basis, length, expected = TABLES[name]
    chance, played = random.Random(1), Counter()
    with new_game(tmp_path / "offers.game", PLAYERS, seed=1, **basis) as game:
        for _ in range(length):
            if game.summary().get("winner") or game.summary().get("over"):
                break
            offers = [(player, offer) for player in PLAYERS for offer in offers_of(game, player)]
            player, offer = pick(chance, offers)
            assert offer["label"]
            outcome = game.do(offer["action"], seat=player)
            assert outcome, (offer, outcome.reason)
            played[offer["action"]["do"]] += 1
    assert set(expected.split()) <= set(played), played


@pytest.mark.parametrize("kind", GAMES)
def test_a_seat_cannot_force_correct_or_act_for_another(kind, tmp_path):
    with start(kind, tmp_path / "seats.game") as game:
        theirs = [offer["action"] for offer in offers_of(game, "Ann")]
        own = next(
            action for action in theirs if action["do"] in ("end_turn", "place", "roll", "par")
        )
        assert "Only the banker" in game.do(own | {"force": True}, seat="Ann").reason
        assert "for Ann to do" in game.do(own, seat="Bo").reason
        assert game.do(own, seat="Ann")
        for action in (
            {"do": "amend", "entry": 1, "amount": 0},
            {"do": "set_option", "option": "turns", "value": False},
            {"do": "give_turn", "player": "Bo"},
            {"do": "join", "player": "Di"},
        ):
            assert "for the banker" in game.do(action, seat="Bo").reason
        assert "for Ann to do" in game.do({"do": "leave", "player": "Ann"}, seat="Bo").reason
        assert game.state.entry == 1


@pytest.mark.parametrize(
    ("kind", "action"),
    [
        ("crayon", {"do": "transfer", "from": "Bo", "to": "Ann", "amount": 1}),
        ("crayon", {"do": "transfer", "from": "bank", "to": "Bo", "amount": 1}),
        ("crayon", {"do": "set_debt", "amount": 0}),
        ("crayon", {"do": "build", "cost": 3, "player": "Bo"}),
        ("18xx", {"do": "par", "company": "PRR", "price": 100, "free": True}),
        ("18xx", {"do": "move_shares", "company": "PRR", "from": "offering", "to": "Ann"}),
        ("18xx", {"do": "next_round"}),
        ("settlers", {"do": "trade", "with": "Bo", "give": ["wood"], "get": ["ore"]}),
        ("settlers", {"do": "robber", "at": [2, 2], "victim": "Bo", "card": "ore"}),
        ("settlers", {"do": "buy_card", "card": "point"}),
        ("settlers", {"do": "give_cards", "from": "bank", "to": "Ann", "cards": ["ore"]}),
        ("travel", {"do": "put", "player": "Ann", "to": "B"}),
    ],
)
def test_what_takes_from_another_or_chooses_a_secret_is_not_a_seats(kind, action, tmp_path):
    with start(kind, tmp_path / "seats.game") as game:
        assert game.do(action, seat="Ann").reason.endswith("not for Ann.")
