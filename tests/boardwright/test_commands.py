import csv
import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from engine.formats.boxes import Box, save_box
from tests.helpers import TWO_RIVERS, command, pdf_pages, pdf_text, run

GIFT = '{"do": "transfer", "from": "bank", "to": "Ann", "amount": 5}'


def test_maps_lists_the_bundled_boards_and_each_opens_by_name(cli):
    (entry,) = [m for m in cli("maps", "--json")[1]["maps"] if m["name"] == "wend-isles"]
    assert (entry["game"], entry["title"]) == ("crayon", "The Wend Isles")
    assert cli("info", entry["path"], "--json") == cli("--json", "INFO", "Wend-Isles")


def test_info_counts(cli, map_file):
    info = cli("info", map_file, "--json")[1]
    assert [info[key] for key in ("game", "title", "cells", "places", "links", "cards")] == [
        "crayon",
        "Two Rivers",
        127,
        3,
        1,
        2,
    ]


def test_check_exits_1_for_errors_alone_and_a_wrong_map_still_prints(cli, map_file):
    assert cli("check", map_file) == (0, "No problems.\n", "")
    map_file.write_text(TWO_RIVERS.replace("[[4, 1], [5, 1]], ", ""))
    assert cli("check", map_file)[0] == 0
    map_file.write_text(TWO_RIVERS.replace("[3, 5]", "[9, 5]").replace('"Brim"]', '"Zed"]'))
    status, data, _ = cli("check", map_file, "--json")
    assert status == 1
    assert {"code": "place-in-sea", "severity": "error", "cells": [[9, 5]]}.items() <= data[
        "problems"
    ][1].items()
    assert cli("print", map_file, "-o", "a.pdf", "--paper", "A3", "--json")[1]["pages"] == 1
    assert pdf_pages("a.pdf")[0][0] == pytest.approx([297, 420], abs=0.3)


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ("chek x", 'Did you mean "check"'),
        ("--json game shwo x", 'Did you mean "show"'),
        ("print MAP -o a.pdf --shift -1,0", "A shift is for two sides"),
        ("info nowhere.toml", "no file or bundled map"),
        ("info two-river.toml", 'Did you mean "two-rivers.toml"'),
        ("info .", "is a folder"),
        ("print MAP -o a.pdf --paper lettre", 'Did you mean "letter"'),
        ("print bare.toml -o a.pdf --what cards", "no cards"),
        ("print MAP -o missing/a.pdf", "folder does not exist"),
        ("print MAP -o board.toml", "does not end in .pdf"),
        ("export MAP -o a.bmp", ".png, .svg, .toml"),
        ("export MAP -o a.png --width 0", "at least 1"),
        ("game show nowhere.game", "no game at"),
        ("game show two-rivers.toml", "not a Boardwright game"),
        ("game new a.game --rules chess --players Ann", "no game called"),
        ("game new a.game --rules crayon --players Ann,ann", "both be called"),
        ("game new a.game --rules crayon --players ,", "at least one"),
        ("game new a.game --rules crayon --players Ann --setup fats", "no box called"),
        ("game new two-rivers.toml --rules crayon --players Ann", "never overwritten"),
    ],
)
def test_bad_input_exits_2_with_its_cause_and_writes_nothing(
    cli, map_file, tmp_path, arguments, says
):
    (tmp_path / "bare.toml").write_text(TWO_RIVERS.split("[[cards]]")[0])
    status, out, err = cli(*arguments.replace("MAP", str(map_file)).split())
    assert (status, out) == (2, "") and says in err
    assert sorted(path.name for path in tmp_path.iterdir()) == ["bare.toml", "two-rivers.toml"]
    assert map_file.read_text() == TWO_RIVERS


def test_export_to_toml_replaces_its_output_with_the_same_text(cli, map_file, tmp_path):
    (tmp_path / "copy.toml").write_text("old")
    assert cli("export", map_file, "-o", "copy.toml")[0] == 0
    assert (tmp_path / "copy.toml").read_text() == TWO_RIVERS


def test_a_game_from_new_to_its_ledger(cli, map_file, tmp_path):
    save_box(Box("Fast game", "crayon", {"start_cash": 70}))
    assert (
        cli("game", "new", "g", "--map", map_file, "--players", "Ann, =Bo", "--setup", "FAST GAME")[
            0
        ]
        == 0
    )
    lines = [
        GIFT,
        "",
        "nonsense",
        "[" * 100_000,
        "7",
        "x" * 2_000_000,
        '{"do": "amend", "entry": 1, "amount": 7}',
        '{"do": "end_turn"}',
    ]
    done = run("game", "do", "g", stdin="\n".join(lines))
    assert [json.loads(line)["ok"] for line in done.stdout.splitlines()] == [
        True,
        *[False] * 4,
        True,
        True,
    ]
    assert done.returncode == 1
    shown = cli("game", "show", "g", "--json")[1]
    assert (shown["entries"], shown["turn"], shown["players"]["Ann"]["cash"]) == (3, "=Bo", 77)
    assert [cli("game", step, "g")[0] for step in ("redo", "undo", "redo")] == [1, 0, 0]
    cli("game", "export", "g", "-o", "g.csv")
    rows = list(csv.DictReader(io.StringIO((tmp_path / "g.csv").read_text("utf-8-sig"))))
    assert [(row["to"], row["amount"]) for row in rows] == [
        ("Ann", "70"),
        ("'=Bo", "70"),
        ("Ann", "5"),
        ("Ann", "2"),
    ]
    cli("game", "export", "g", "-o", "g.pdf")
    assert "=Bo’s turn, round 1" in pdf_text("g.pdf") and "$77" in pdf_text("g.pdf")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_actions_are_read_as_windows_saves_them(game, encoding):
    done = run("game", "do", game.path, stdin=f"{GIFT}\r\n\r\n{GIFT}\r\n".encode(encoding))
    assert (done.returncode, done.stdout) == (0, '{"ok": true}\n' * 2)


def test_each_action_is_answered_before_the_next_is_read(game):
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONUNBUFFERED"}
    with subprocess.Popen(
        command("game", "do", game.path),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        env=environment,
    ) as process:
        for count in (1, 2):
            print(GIFT, file=process.stdin, flush=True)
            assert process.stdout.readline() == '{"ok": true}\n'
            assert game.refresh() and game.state.entry == count


def test_commands_that_draw_nothing_do_not_import_qt(map_file):
    script = f"""
import sys
from boardwright.cli import main
for line in ("maps", "info M", "check M", "export M -o b.toml", "game new g --map M --players A",
             "game do g", "game undo g", "game show g", "game export g -o g.csv"):
    assert main(line.replace("M", {str(map_file)!r}).split()) < 2
assert not [name for name in sys.modules if name.startswith(("PySide6", "pyqtgraph"))]
"""
    subprocess.run(
        [sys.executable, "-c", script], check=True, stdin=subprocess.DEVNULL, capture_output=True
    )


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_printing_works_and_windows_say_why_not(map_file):
    bare = {
        k: v
        for k, v in os.environ.items()
        if k not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    }
    assert run("print", map_file, "-o", "a.pdf", env=bare).returncode == 0
    done = run("edit", map_file, env=bare)
    assert done.returncode == 2 and "no display" in done.stderr


def test_commands_and_choices_match_in_any_letter_case(cli, game, map_file):
    assert cli("Game", "SHOW", game.path, "--json") == cli("game", "show", game.path, "--json")
    assert cli("PATH", map_file, "Aldport", "Crown") == cli("path", map_file, "Aldport", "Crown")
    assert cli("export", map_file, "-o", "a.csv", "--what", " Places")[0] == 0
    assert "Aldport,small" in Path("a.csv").read_text("utf-8")


def test_import_says_which_code_page_it_assumed_and_takes_another(cli, map_file):
    Path("loot.csv").write_bytes("Title\nŁódź\n".encode("cp1250"))
    cli("export", map_file, "-o", "a.tmx")
    Path("a.tmx").write_bytes(
        Path("a.tmx").read_text("utf-8").replace("Brim", "Łódź").encode("cp1250")
    )
    for words in (("loot.csv", "--into", map_file), ("a.tmx",)):
        assert "read as Windows-1252" in cli("import", *words, "-o", "b.toml", "--overwrite")[1]
        status, told, _ = cli(
            "import", *words, "-o", "b.toml", "--overwrite", "--encoding", "cp1250"
        )
        assert status == 0 and "Windows-1252" not in told
        assert "Łódź" in Path("b.toml").read_text("utf-8")
