import subprocess
import sys

import pytest

from engine.editing.edits import new_map
from engine.formats.mapfile import bundled_maps, save_map
from tests.helpers import ROOT, TWO_RIVERS


def test_path_network_and_costs_agree(cli, map_file):
    assert cli("path", map_file, "aldport", "BRIM", "--json")[:2] == (
        0,
        {"cost": 0, "cells": [[7, 2], [11, 2]]},
    )
    assert "Crown to Brim costs 7." in cli("path", map_file, "Crown", "Brim")[1]
    status, network, _ = cli("network", map_file, "Crown", "Brim", "Aldport", "--json")
    assert (status, network["cost"], network["exact"]) == (0, 7, True)
    assert network["ferries"] == [["Aldport", "Brim"]]
    assert len(network["sections"]) == 4 and network["sections"][-1][1] == [7, 2]
    assert cli("costs", map_file, "--json")[1] == {
        "cities": ["Aldport", "Brim", "Crown"],
        "costs": [[0, 0, 8], [0, 0, 8], [7, 7, 0]],
    }


@pytest.mark.parametrize("command", ["path", "network"])
@pytest.mark.parametrize(
    ("change", "why"),
    [(('"ferry"', '"route"'), "joins Crown to Brim"), (("at = [11, 2]", "at = [9, 2]"), "on land")],
)
def test_where_no_track_leads_the_answer_is_no(cli, map_file, command, change, why):
    map_file.write_text(TWO_RIVERS.replace(*change))
    status, answer, _ = cli(command, map_file, "Crown", "Brim", "--json")
    assert (status, answer["cost"]) == (1, None) and why in answer["reason"]
    assert cli("costs", map_file, "--json")[0] == cli("costs", map_file)[0] == 0


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("path wend-isles Skery Vinham", 'Did you mean "Skerry"'),
        ("network wend-isles Skerry", "required"),
        ("deck wend-isles -o a.toml --cards 0", "from 1 to 10,000"),
        ("deck wend-isles -o a.toml --cards 99999999999", "from 1 to 10,000"),
        ("deck wend-isles -o a.toml --seed x", "--seed"),
        ("deck wend-isles -o missing/a.toml", "missing"),
        ("deck wend-isles -o notes.txt", "is not a map"),
        ("deck two-rivers.toml -o a.toml", "Add cities, loads or ferries"),
        ("path pond.toml A B", "is for crayon maps"),
    ],
)
def test_bad_input_is_explained_and_writes_nothing(cli, map_file, stones, tmp_path, line, said):
    save_map(new_map(stones, "Pond"), "pond.toml")
    (tmp_path / "notes.txt").write_text("mine")
    status, _, text = cli(*line.split())
    assert status == 2 and said in text
    assert not (tmp_path / "a.toml").exists() and (tmp_path / "notes.txt").read_text() == "mine"


def test_the_bundled_deck_is_what_its_header_says(cli, tmp_path):
    status, made, _ = cli(
        "deck", "wend-isles", "-o", "a.toml", "--cards", 30, "--seed", 1, "--json"
    )
    assert (status, made["cards"], made["events"]) == (0, 30, 6)
    assert (tmp_path / "a.toml").read_bytes() == bundled_maps()["wend-isles"].read_bytes()


def test_a_deck_with_no_seed_tells_the_one_that_it_used(cli, tmp_path):
    seed = cli("deck", "wend-isles", "-o", "a.toml", "--json")[1]["seed"]
    cli("deck", "wend-isles", "-o", "b.toml", "--seed", seed)
    assert (tmp_path / "a.toml").read_bytes() == (tmp_path / "b.toml").read_bytes()


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        ("main(['network', 'wend-isles', 'Skerry', 'Vinham'])", ["PySide6"]),
        ("main(['check', 'wend-isles'])", ["PySide6", "scipy"]),
        ("import editor.window, editor.games.crayon", ["scipy", "pyqtgraph"]),
    ],
)
def test_heavy_libraries_wait_until_they_are_needed(code, unwanted):
    script = f"import sys; from boardwright.cli import main; {code}; print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True, cwd=ROOT)
    assert not set(unwanted) & set(done.stdout.decode().split())
