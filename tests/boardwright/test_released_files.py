"""Files saved by release 0.1.0, with its corrections in them. Their figures never change."""

import csv
import json
import shutil

import pytest

from tests.helpers import FIXTURES

RELEASED = FIXTURES / "released"


def part_of(now, then):
    """`now`, without the keys that later releases have added."""
    if isinstance(now, dict) and isinstance(then, dict) and then:
        return {key: part_of(now[key], then[key]) for key in then}
    return now


@pytest.mark.parametrize("name", ["crayon", "18xx", "settlers", "travel"])
def test_a_released_game_shows_the_figures_that_it_showed_then(name, cli, tmp_path):
    path = shutil.copy(RELEASED / f"{name}.game", tmp_path)
    then = json.loads((RELEASED / f"{name}.json").read_text("utf-8"))
    shown = cli("game", "show", path, "--reveal", "--json")[1]
    assert part_of(shown, then["shown"]) == then["shown"]
    cli("game", "export", path, "-o", "ledger.csv", "--reveal")
    with (tmp_path / "ledger.csv").open(encoding="utf-8-sig") as ledger:
        assert [[row[0], *row[2:]] for row in csv.reader(ledger)][1:] == then["ledger"]
    assert (tmp_path / f"{name}.game").read_bytes() == (RELEASED / f"{name}.game").read_bytes()


def test_a_released_map_prices_its_track_as_it_did(cli):
    found = cli("costs", RELEASED / "isles.toml", "--json")[1]
    assert found["cities"] == ["West", "East", "Far", "Mine", "Mill", "Haven"]
    assert found["costs"][0] == [0, 17, 33, 7, 11, 24]
    assert found["costs"][5] == [23, 7, 9, 17, 13, 0]
    assert cli("info", RELEASED / "isles.toml", "--json")[1]["cards"] == 12
