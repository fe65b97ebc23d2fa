"""A typed line means what it says, or is refused with its readings."""

import json

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit

from engine.core.errors import Impossible
from engine.core.names import find
from engine.formats.mapfile import load_map
from engine.play.start import new_game
from tests.helpers import run
from widgets.names_edit import NameCompleter


@pytest.fixture
def game():
    return new_game("a.game", ["Ann", "Bo", "José", "Mary Jo"], rules="crayon")


@pytest.mark.parametrize(
    ("line", "payment"),
    [
        ("ann -4 to bo", ("Ann", "Bo", 4)),
        ("ann +4 from bo", ("Bo", "Ann", 4)),
        ("ann 4 to bo for coal", ("Ann", "Bo", 4, "coal")),
        ("ann from bo 4", ("Bo", "Ann", 4)),
        ("4 from bo to mary jo", ("Bo", "Mary Jo", 4)),
        ("to bo from ann 4", ("Ann", "Bo", 4)),
        ("ann pays 4 to bo", ("Ann", "Bo", 4)),
        ("bo pays bank 4", ("Bo", "bank", 4)),
        ("bo gets 4", ("bank", "Bo", 4)),
        ("-4 to bo", ("Ann", "Bo", 4)),
        ("+4 from bo", ("Bo", "Ann", 4)),
        ("+23 to bo", ("bank", "Bo", 23)),
        ("-23 from bo", ("Bo", "bank", 23)),
        ("ann +23 from bank", ("bank", "Ann", 23)),
        ("ann +23$", ("bank", "Ann", 23)),
        ("ann +23M", ("bank", "Ann", 23)),
        ("ann +$23m for a delivery", ("bank", "Ann", 23, "a delivery")),
        ("bo -23 €", ("Bo", "bank", 23)),
        ("jose +1,200", ("bank", "José", 1200)),
        ("ann -80 for a 2-train", ("Ann", "bank", 80, "a 2-train")),
        ("ann +23 for coal to Berlin", ("bank", "Ann", 23, "coal to Berlin")),
        ('ann +5 "3 beers for Bo"', ("bank", "Ann", 5, "3 beers for Bo")),
        ("ann bo 4 for bo’s track", ("Ann", "Bo", 4, "bo’s track")),
    ],
)
def test_a_payment_is_read(game, line, payment):
    assert tuple(game.read_line(line).values()) == ("transfer", *payment)


@pytest.mark.parametrize(
    ("line", "readings"),
    [
        ("+23 bo", ["Bo +23", "Bo Ann 23"]),
        ("ann -4 bo", ["Ann Bo 4", 'Ann -4 "bo"']),
        ("ann -4 b", ["Ann Bo 4"]),
        ("ann -4 for coal to jo", ["Ann José 4"]),
        ("ann +5 for jose", ["José +5"]),
        ("ann +4 to bo", ["Ann Bo 4", "Bo Ann 4"]),
        ("4 to bo", ["Bo +4"]),
        ("ann +1 200 for coal", ["1 or 1200"]),
        ("ann +3 x 12", ["Ann +36", 'Ann +3 "x 12"']),
        ("ann +3 for coal*12", ["rest change it"]),
        ("ann +2 hundred", ["rest change it"]),
        ("ann +10 + 5", ["rest change it"]),
        ("ann +5 and bo +5", ["Bo +5"]),
        ("ann bo 4 jose", ["its own line"]),
        ("ann -4 to boo", ['Did you mean "Bo"']),
        ("ann +2k", ["whole numbers"]),
        ("ann -4 m", ["Ann Mary Jo 4"]),
    ],
)
def test_what_could_change_a_payment_is_refused_with_its_readings(game, line, readings):
    with pytest.raises(Impossible) as refusal:
        game.read_line(line)
    assert all(reading in str(refusal.value) for reading in readings), refusal.value


def test_a_delivery_needs_no_card_once_its_payoff_is_typed(game):
    game.do({"do": "set_option", "option": "cards", "value": True})
    game.do({"do": "give_turn", "player": "Ann", "round": 3})
    assert "deliver steel 25" in game.do(game.read_line("deliver steel")).reason
    assert game.do(game.read_line("deliver iron ore 25M")) and game.state.cash("Ann") == 75
    demands = [{"city": "Wien", "load": "Steel", "pay": 25}]
    game.do({"do": "draw", "card": "7", "demands": demands})
    assert game.do(game.read_line("deliver steel 25"))
    assert game.summary()["players"]["Ann"]["demands"] == []


def test_names_match_without_their_accents_unless_those_tell_them_apart(cli):
    assert find("lodz", ["Łódź"]) and find("balikesir", ["Balıkesir"]) and find("izmir", ["İzmir"])
    assert find("jose", ["José", "Jose"]) == "Jose" and find("jose", ["José", "Josè"]) is None
    assert find("ば", ["は"]) is None
    accented, plain = (
        cli("path", "anatolia", *ends, "--json")[1]
        for ends in (("İzmir", "Balıkesir"), ("izmir", "balikesir"))
    )
    assert plain == accented and plain["cost"] > 0
    game = new_game("b.game", ["Ann"], board=load_map("anatolia"), options={"opening_rounds": 0})
    assert "İzmir" in game.do(game.read_line("place train izmir")).story


def test_game_do_takes_typed_lines(game):
    lines = "ann +23\n+23 bo\nann -4 to bo\nfix 1 20\nbo +9\nundo\nstrike 2\n"
    done = run("game", "do", game.path, "--typed", stdin=lines)
    answers = [json.loads(line)["ok"] for line in done.stdout.splitlines()]
    assert (answers, done.returncode) == ([True, False, *[True] * 5], 1)
    game.refresh()
    assert (game.state.cash("Ann"), game.state.cash("Bo")) == (70, 50)


def test_completion_takes_no_notice_of_accents(qtbot):
    line = QLineEdit()
    qtbot.addWidget(line)
    line.setCompleter(offers := NameCompleter(["Bursa", "İzmir", "Balıkesir"], line))
    for typed, meant in (("izm", "İzmir"), ("BALI", "Balıkesir")):
        line.clear()
        QTest.keyClicks(line, typed)
        assert offers.currentCompletion() == meant
    offers.popup().hide()


@pytest.mark.parametrize("name", ["notes.csv", "notes.pdf"])
def test_game_export_keeps_a_file_of_the_users_and_refreshes_its_own(game, cli, tmp_path, name):
    (tmp_path / name).write_text("mine")
    assert f"{name}.bak" in cli("game", "export", game.path, "-o", name)[1]
    game.do(game.read_line("ann +1"))
    assert cli("game", "export", game.path, "-o", name, "--json")[1]["backups"] == []
    assert [path.read_text() for path in tmp_path.glob("*.bak")] == ["mine"]
