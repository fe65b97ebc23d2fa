"""Twin games that differ only in Bo's secrets look the same to everyone but Bo."""

import csv
import io

import pytest

from engine.books.state import TABLE
from tests.engine.games.settlers.table import MID, NE, NW, E, Game, W, island
from tests.helpers import pdf_text

HANDS = (["2 wood", "3 ore", "3 brick"], ["5 brick", "2 wood", "wheat"])
DISCARDS = (["2 wood", "3 brick"], ["5 brick"])
CARDS = ("point", "monopoly")


@pytest.fixture
def twins(tmp_path):
    games = []
    for number, (cards, card) in enumerate(zip(HANDS, CARDS, strict=True)):
        (tmp_path / str(number)).mkdir()
        game = Game(island(), ("Ann", "Bo", "Cy"), tmp_path / str(number) / "a.game").begin()
        game.put("Bo", W, NW, MID)
        game.put("Ann", MID, E, NE)
        game.give("Ann", "wool")
        game.give("Bo", *cards, "wool", "wheat", "ore")
        game.do("end_turn")
        game.do("roll", total=7)
        game.do("discard", player="Bo", cards=DISCARDS[number])
        game.do("robber", at=(5, 0))
        game.do("buy_card", card=card)
        games.append(game)
    return games


def printed(cli, game, *viewer):
    path = game.session.path
    cli("game", "export", path, "-o", ledger := path.with_suffix(".csv"), *viewer)
    cli("game", "export", path, "-o", sheet := path.with_suffix(".pdf"), *viewer)
    rows = csv.reader(io.StringIO(ledger.read_text("utf-8-sig")))
    return (
        cli("game", "show", path, *viewer)[1],
        cli("game", "show", path, *viewer, "--json")[1],
        [row[:1] + row[2:] for row in rows],
        pdf_text(sheet).partition("To go on")[0],
    )


@pytest.mark.parametrize("viewer", [(), ("--as", "Ann")])
def test_nothing_that_is_shown_or_exported_tells_them_apart(twins, cli, viewer):
    one, other = (printed(cli, game, *viewer) for game in twins)
    assert one == other
    assert one[1]["players"]["Bo"]["hand_size"] == 3 and "hand" not in one[1]["players"]["Bo"]
    assert ("hand" in one[1]["players"]["Ann"]) == bool(viewer)


@pytest.mark.parametrize("viewer", [("--as", "bo"), ("--reveal",)])
def test_each_shows_the_secrets_to_their_owner_or_when_asked(twins, cli, viewer):
    one, other = (printed(cli, game, *viewer) for game in twins)
    assert all(mine != theirs for mine, theirs in zip(one, other, strict=True))
    assert one[1]["players"]["Bo"]["development"] == {"point": 1}


@pytest.mark.parametrize("viewer", [TABLE, "Ann", "Cy"])
def test_the_views_themselves_are_equal(twins, viewer):
    one, other = (
        (s.view(viewer), [s.view_entry(entry, viewer)._replace(time="") for entry in s.entries])
        for s in (game.session for game in twins)
    )
    assert one == other


@pytest.mark.parametrize(
    "action",
    [
        {"do": "trade", "with": "Ann", "give": ["3 ore"], "get": ["wool"]},
        {"do": "trade", "with": "Ann", "give": ["2 wool", "ore"], "get": ["brick"]},
        {"do": "play_card", "card": "monopoly", "take": ["wool"]},
        {"do": "play_card", "card": "point"},
        {"do": "buy_card"},
        {"do": "place", "piece": "road", "at": [W, NW]},
    ],
)
def test_no_preview_tells_them_apart_nor_a_refusal_that_both_get(twins, action):
    one, other = (game.session.preview(action) for game in twins)
    assert one == other
    one, other = (game.session.do(action) for game in twins)
    assert one.ok != other.ok or one == other


def test_a_preview_stops_short_of_the_apps_dice(play):
    game = play(None)
    assert game.session.preview({"do": "roll"}).story == ""
    assert game.session.preview({"do": "roll", "total": 8}).story == "The roll was 8."


def test_a_real_card_is_stolen_or_discarded_unseen_and_spent_as_what_it_was(play):
    game = play(island()).begin(roll=0)
    game.put("Bo", W, NW, MID)
    game.put("Ann", MID, E, NE)
    game.give("Ann", "brick")
    game.give("Bo", "7 wood", "ore")
    game.do("roll", total=7)
    game.do("discard", player="Bo", cards=["4 unknown"])
    assert game.fact("Bo", "hand") == {"wood": 3, "unknown": 1}
    game.do("robber", at=W, card="unknown")
    assert game.fact("Bo", "hand") == {"wood": 2, "unknown": 1}
    game.do("place", piece="road", at=[MID, E])
    assert game.fact("Ann", "hand") == {}
    assert game.refused("place", piece="road", at=[MID, NE]) == ["cards-short"]
    loot = [{"player": "bo", "count": 3}]
    game.do("play_card", card="monopoly", take=["wood"], loot=loot, force=True)
    assert (game.fact("Ann", "hand"), game.fact("Bo", "hand")) == ({"wood": 3}, {})
    assert game.session.summary(reveal=True)["bank"]["wood"] == 19 - 3
