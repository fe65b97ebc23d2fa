import json
import shutil

import pytest

from engine.play.session import Session
from tests.helpers import FIXTURES

SAVED = sorted(FIXTURES.glob("*.game"))


def rename(game, player, name):
    return game.do({"do": "rename", "player": player, "name": name})


@pytest.mark.parametrize("saved", SAVED, ids=lambda path: path.stem)
def test_a_renamed_player_keeps_everything_in_games_with_every_kind_of_event(saved, tmp_path):
    with Session(shutil.copy(saved, tmp_path)) as game:
        before, seats = game.summary(), list(game.state.seats)
        expected = json.dumps(before | {"entries": before["entries"] + len(seats)})
        for seat, name in enumerate(seats):
            assert rename(game, name, f"Zed{seat}")
        written = json.dumps(game.summary())
        events = repr([entry.events for entry in game.entries[: -len(seats)]])
        for seat, name in enumerate(seats):
            assert repr(name) not in events
            written = written.replace(f"Zed{seat}", name)
        assert written == expected
        with Session(game.path) as reopened:
            assert reopened.summary() == game.summary()
        for _ in seats:
            game.undo()
        assert game.summary() == before


def test_an_old_payment_is_corrected_under_the_new_name_and_the_old_name_is_free(game):
    game.do({"do": "transfer", "from": "Ann", "to": "Bo", "amount": 10})
    assert rename(game, "ann", "Anna").story == "Ann is now called Anna."
    assert game.tell(game.entries[1]) == "Anna paid Bo $10."
    assert game.do({"do": "amend", "entry": 1, "amount": 4})
    assert game.do({"do": "join", "player": "Ann", "cash": 7})
    assert [game.state.cash(name) for name in game.state.seats] == [46, 54, 50, 7]


@pytest.mark.parametrize("name", ["bo", "Cy", "bank", " ", "Ann"])
def test_a_name_that_is_taken_even_by_one_who_left_is_refused(game, name):
    game.do({"do": "leave", "player": "Cy"})
    assert not rename(game, "Ann", name) and game.state.seats == ["Ann", "Bo"]
