import json
import shutil

import pytest

from engine.books.events import EVENT_TYPES
from engine.core import folders
from engine.core.errors import BoardwrightError
from engine.games.crayon.remembered_cards import remember_card, remembered_cards
from engine.play.session import Session
from tests.helpers import FIXTURES

CARDS = (FIXTURES / "format-1-cards.toml").read_text("utf-8")
OIL = [{"city": "Aldport", "load": "Oil", "pay": 9}]


def test_a_game_saved_in_format_1_with_every_kind_of_event_opens_whole(tmp_path):
    stories = json.loads((FIXTURES / "format-1-crayon.game.json").read_text("utf-8"))
    with Session(shutil.copy(FIXTURES / "format-1-crayon.game", tmp_path)) as game:
        kinds = {event.stored_as for entry in game.entries for event in entry.events}
        assert {kind for kind in EVENT_TYPES if kind.startswith("crayon.")} - kinds == {
            "crayon.unbuilt",
            "crayon.starts_counted",
            "crayon.moved_face_down",
            "crayon.card_entered",
        }
        assert [game.tell(entry) for entry in game.entries] == stories
        keys = ("cash", "speed", "at", "sections", "majors", "debt", "won")
        players = game.summary()["players"]
        assert [players["Ann"][key] for key in keys] == [305, 9, [5, 2], 14, 1, 0, True]
        assert [players["Bo"][key] for key in keys] == [300, 12, [23, 2], 0, 0, 20, False]
        assert game.undo() and game.do({"do": "move", "to": "Quay"})
        while game.undo():
            pass
        assert game.state.cash("Ann") == 50 and not game.state.track


def test_a_saved_game_with_struck_track_opens(tmp_path):
    with Session(shutil.copy(FIXTURES / "format-1-crayon-struck.game", tmp_path)) as game:
        assert game.entries[-1].events[0].stored_as == "crayon.unbuilt"
        assert game.state.cash("Ann") == 50 and not game.state.track


def saved(content):
    path = folders.user_folder() / "cards" / "my-box.toml"
    path.parent.mkdir(parents=True)
    path.write_bytes(content)
    return path


@pytest.mark.parametrize(
    "content",
    [
        CARDS.encode(),
        CARDS.replace("\n", "\r\n").encode("utf-16"),
        CARDS.replace("\n", "\r").replace(" = ", "\u00a0= ").encode("utf-8-sig"),
        CARDS.replace("[cards]", "[Cards]").replace("city", "City").encode(),
    ],
    ids=["as saved", "utf-16", "odd spaces", "capitals"],
)
def test_cards_remembered_in_format_1_open_and_take_another(content):
    saved(content)
    remember_card("My box", "7 B", OIL * 2)
    cards = remembered_cards("My box")
    assert list(cards) == ["41", "7 b"] and cards["7 b"] == OIL * 2
    assert cards["41"][0] == {"city": "Görlitz", "load": "Oil", "pay": 23}


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("format = 1", "format = 2", "newer release"),
        ("[cards]", "", "41 belongs under"),
        ("pay = 40", 'pay = "lots"', "card 41: pay"),
    ],
)
def test_cards_that_cannot_be_read_are_reported_and_left_alone(old, new, cause):
    path = saved(content := CARDS.replace(old, new).encode())
    with pytest.raises(BoardwrightError, match=cause):
        remember_card("My box", "8", OIL)
    assert path.read_bytes() == content
