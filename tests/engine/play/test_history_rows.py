import random
import shutil
from collections import Counter

import pytest

from engine.play.history_rows import history_rows
from engine.play.session import Session
from tests.engine.games.settlers.table import MID, NE, NW, E, W, island
from tests.engine.play.random_games import accepted_action, start
from tests.helpers import FIXTURES


def enter(game, *lines):
    for line in lines:
        outcome = game.do(game.read_line(line))
        assert outcome, outcome.reason


def table(game, **how):
    return [(r.number, r.who, r.what, r.amount, r.balance) for r in history_rows(game, **how)]


def test_each_side_of_a_payment_has_its_amount_and_balance(game):
    enter(game, "ann +23", "build 7", "ann bo 4 beer", "next")
    assert table(game) == [
        (4, "Ann", "Ended the turn.", None, None),
        (3, "Ann", "To Bo for beer.", -4, 62),
        (3, "Bo", "From Ann for beer.", 4, 54),
        (2, "Ann", "For track.", -7, 66),
        (1, "Ann", "From the bank.", 23, 73),
        (0, "", "The game began.", None, None),
        *((0, name, "From the bank.", 50, 50) for name in ("Ann", "Bo", "Cy")),
    ]
    assert [row.continues for row in history_rows(game, last=2)] == [False, False, True]
    assert table(game, account="Bo") == [
        (3, "Bo", "From Ann for beer.", 4, 54),
        (0, "Bo", "The game began.", 50, 50),
    ]


def test_a_payment_at_any_time_stands_under_the_turn_that_it_was_made_in(game):
    enter(game, "cy +1", "next", "cy +2")
    assert game.do({"do": "give_turn", "player": "Cy", "round": 4})
    enter(game, "ann +3")
    assert {row.number: row.turn for row in history_rows(game)} == {
        5: "Round 4 · Cy’s turn",
        4: "Round 4 · Cy’s turn",
        3: "Round 1 · Bo’s turn",
        2: "Round 1 · Ann’s turn",
        1: "Round 1 · Ann’s turn",
        0: "",
    }


def test_there_are_no_headings_while_turns_are_not_followed(game):
    for is_on in (False, True):
        enter(game, "cy +1")
        assert game.do({"do": "set_option", "option": "turns", "value": is_on})
    turns = {row.number: row.turn for row in history_rows(game)}
    assert (turns[1], turns[3]) == ("Round 1 · Ann’s turn", "")


def test_balances_follow_corrections_and_the_marks_stay(game):
    enter(game, "ann +23", "ann +5", "ann -1", "fix 1 32", "strike 2")
    assert game.do({"do": "transfer", "from": "Ann", "to": "bank", "amount": 90, "force": True})
    rows = {row.number: row for row in history_rows(game, account="Ann")}
    assert [(rows[n].amount, rows[n].balance) for n in (1, 2, 3, 4, 6)] == [
        (32, 82),
        (5, None),
        (-1, 81),
        (None, None),
        (-90, -9),
    ]
    assert rows[1].is_corrected and rows[2].is_struck and rows[6].overruled == ("overdraft",)
    assert not (rows[2].is_corrected or rows[3].is_corrected)
    assert rows[4].what == "Entry 1 was corrected. Ann gets $9."


def test_a_look_follows_its_entry(game):
    enter(game, "ann +1")
    game.note_look("Bo’s hand was shown.")
    enter(game, "ann +2")
    rows = history_rows(game, last=2)
    assert [(row.number, row.is_look) for row in rows] == [(2, False), (1, True), (1, False)]
    assert rows[1].what == "Bo’s hand was shown."


def test_a_roll_says_what_it_paid_to_whom(play):
    game = play(island()).begin(roll=0)
    game.put("Bo", W, NW, MID)
    game.put("Ann", MID, E, NE)
    game.do("roll", total=5)
    assert table(game.session, last=1)[0][1:3] == (
        "Ann",
        "The roll was 5: Ann took 1 wood and 1 brick; Bo took 1 wood.",
    )


@pytest.mark.parametrize("kind", ["crayon", "18xx"])
def test_the_amounts_of_an_evening_add_up_to_each_balance(kind, tmp_path):
    game, chance, cash = start(kind, tmp_path / "a.game"), random.Random(1), Counter()
    for _ in range(80):
        accepted_action(kind, chance, game)
    for row in sorted(history_rows(game), key=lambda row: row.number):
        if row.amount:
            cash[row.who] += row.amount
            assert row.balance == cash[row.who], row
    assert len(cash) >= 3 and all(game.state.cash(name) == cash[name] for name in cash)


@pytest.mark.parametrize("saved", sorted(FIXTURES.glob("*.game")), ids=lambda path: path.stem)
def test_every_entry_of_an_old_file_has_words(saved, tmp_path):
    with Session(shutil.copy(saved, tmp_path)) as game:
        rows = [row for row in history_rows(game) if not row.continues]
        assert [row.number for row in rows if row.what] == list(range(game.state.entry, -1, -1))
