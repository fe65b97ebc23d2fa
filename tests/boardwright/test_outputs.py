"""No command destroys what it cannot make again."""

import errno
import json
import os
import shutil
import sys
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

import boardwright
from engine.core import files
from engine.core.errors import BoardwrightError, Cancelled
from tests.helpers import TWO_RIVERS, paint_picture, run, symlink

pytestmark = pytest.mark.usefixtures("small_tabletop_board")
ISLE = """\
format = 1
title = "Isle"
game = "crayon"
[grid]
terrain = "....\\n...."
[underlay]
picture = "{scan}"
[templates.gem]
back = [{{type = "picture", picture = "{back}", x = 5, y = 5, width = 20, height = 20}}]
[[cards]]
deck = "gem"
title = "Ruby"
picture = "{art}"
count = {count}
[[cards]]
deck = "gem"
title = "Opal"
"""


def isle(count=2, scan="scan.png", back="back.png", art="art.png"):
    Path("isle.toml").write_text(ISLE.format(count=count, scan=scan, back=back, art=art))
    for name in (scan, back, art):
        paint_picture(name)


def everything():
    paths = (path for path in Path().rglob("*") if path.parts[0] != "home")
    return {str(path): path.is_file() and path.read_bytes() for path in paths}


def names_in(folder):
    return sorted(path.name for path in Path(folder).iterdir())


def backups():
    return sorted(map(str, Path().rglob("*.bak")))


@pytest.mark.parametrize(
    "pictures, command",
    [
        ({}, "export isle.toml -o scan.png"),
        ({}, "export isle.toml -o art.png"),
        ({}, "export isle.toml -o sub/../back.png"),
        ({}, "export isle.toml -o link.png"),
        ({}, "export isle.toml -o isle.toml"),
        ({}, "export isle.toml -o link.csv"),
        ({}, "print isle.toml -o link.pdf"),
        ({}, "playtest isle.toml -o link.pdf"),
        ({}, "deck isle.toml -o link.toml"),
        ({"back": "gem-back.png"}, "cards isle.toml -o ."),
        ({"art": "gem-002.png"}, "cards isle.toml -o sub/.."),
        ({"scan": "out.tiles.png"}, "export isle.toml -o out.tmx"),
        ({"scan": "out-pictures/board.png"}, "export isle.toml -o out.json"),
    ],
)
def test_a_file_that_the_map_uses_is_refused_and_nothing_is_written(cli, pictures, command):
    isle(**pictures)
    if command.startswith("deck"):
        text = Path(boardwright.load_map("wend-isles").source.path).read_text("utf-8")
        Path("isle.toml").write_text(f'{text}\n[underlay]\npicture = "scan.png"\n', "utf-8")
    Path("sub").mkdir()
    for name in command.split():
        if name.startswith("link."):
            symlink(name, "scan.png")
    before = everything()
    status, _, err = cli(*command.split())
    assert status == 2 and "would be lost" in err
    assert everything() == before


def test_art_that_a_template_puts_together_or_an_svg_refers_to_is_refused(cli):
    isle(back="{title}.png")
    paint_picture("Opal.png")
    paint_picture("inner.png")
    Path("art.png").write_text('<svg><image href="inner.png"/></svg>')
    for name in ("Opal.png", "inner.png"):
        assert cli("export", "isle.toml", "-o", name)[0] == 2


COMMANDS = [
    *(
        f"export isle.toml -o out.{end}"
        for end in ["png", "svg", "toml", "tmx", "json", "csv", "xlsx"]
    ),
    "print isle.toml -o out.pdf",
    "deck wend-isles --cards 9 -o out.toml",
    "shuffle plain-island -o out.toml",
    "generate --game settlers --region Sicily -o out.toml",
    "playtest world --games 1 --cores 1 -o out.pdf",
]


@pytest.mark.parametrize("command", COMMANDS)
def test_another_file_is_backed_up_and_an_own_output_is_only_refreshed(cli, command):
    isle()
    out = Path(command.split()[-1])
    out.write_text("by hand")
    status, text, _ = cli(*command.split())
    assert status == 0 and f"{out}.bak" in text
    isle(count=3)
    assert cli(*command.split(), "--json")[1]["backups"] == []
    out.write_bytes(edited := out.read_bytes() + b"\n# mine")
    assert cli(*command.split(), "--json")[1]["backups"] == [f"{out}.2.bak"]
    assert [Path(name).read_bytes() for name in backups()] == [edited, b"by hand"]


@pytest.mark.parametrize(
    "side, out", [("a.tiles.png", "a.tmx"), ("a-pictures/board.png", "a.json")]
)
def test_a_side_file_is_backed_up_too(cli, side, out):
    isle()
    mine = paint_picture(side).read_bytes()
    assert cli("export", "isle.toml", "-o", out)[0] == 0
    assert Path(f"{side}.bak").read_bytes() == mine


def test_only_the_same_command_on_the_same_map_remakes_a_map(cli, map_file):
    isle()
    cli("export", map_file, "-o", "copy.toml")
    map_file.unlink()
    cli("export", "isle.toml", "-o", "copy.toml")
    assert Path("copy.toml.bak").read_text("utf-8") == TWO_RIVERS


def test_an_import_refreshes_its_own_map_and_backs_up_any_other(cli, map_file):
    cli("export", map_file, "-o", "drawn.tmx")
    again = ("import", "drawn.tmx", "-o", "in.toml")
    assert cli(*again)[0] == cli(*again)[0] == 0 and not backups()
    Path("in.toml").write_text("mine")
    assert cli(*again)[0] == 2
    assert cli(*again, "--overwrite", "--json")[1]["backups"] == ["in.toml.bak"]


def test_an_import_in_place_backs_up_the_map_when_it_takes_something_away(cli):
    def imported(rows, *flags):
        Path("gem.csv").write_text(f"Title,Text\n{rows}")
        before = Path("isle.toml").read_bytes()
        kept = cli("import", "gem.csv", "--into", "isle.toml", "--json", *flags)[1]["backups"]
        assert Path("isle.toml").read_bytes() != before
        return [Path(name).read_bytes() == before for name in kept]

    isle()
    assert imported("Jade,green", "--add") == []
    assert imported("Ruby,\nOpal,\nJade,pale") == [True]
    assert imported("Ruby,\nOpal,\nJade,dark") == []
    assert imported("Jade,dark") == [True]


@pytest.mark.parametrize("command, name", [("deck", "wend-isles"), ("shuffle", "plain-island")])
def test_a_map_is_backed_up_before_it_is_dealt_afresh_in_place(cli, command, name):
    cli("export", name, "-o", "mine.toml")
    before = Path("mine.toml").read_bytes()
    for _ in range(2):
        assert cli(command, "mine.toml", "-o", "./mine.toml", "--seed", 5)[0] == 0
    assert [Path(name).read_bytes() for name in backups()] == [before]


def test_a_smaller_deck_leaves_no_stale_pictures_but_all_of_the_users(cli):
    isle(count=5)
    cli("cards", "isle.toml", "-o", "out")
    shutil.copy2("out/gem-006.png", "out/gem-favourite.png")
    paint_picture("out/gem-005.png")
    paint_picture("out/gem-009.png")
    isle(count=1, back="out/gem-004.png")
    shutil.copy2("out/gem-003.png", "out/gem-004.png")
    done = cli("cards", "isle.toml", "-o", "out", "--json")[1]
    assert done["removed"] == [str(Path("out", f"gem-00{number}.png")) for number in (3, 6)]
    kept = ["001", "002", "004", "005", "009", "back", "favourite"]
    assert names_in("out") == [f"gem-{name}.png" for name in kept]


def test_a_renamed_deck_takes_its_pictures_along_and_other_sets_stay(cli, map_file):
    isle(count=1)
    cli("cards", map_file, "-o", "out")
    cli("cards", "isle.toml", "-o", "out", "--for", "tabletop")
    others = set(names_in("out")) - {"gem-back.png"}
    cli("cards", "isle.toml", "-o", "out")
    Path("isle.toml").write_text(Path("isle.toml").read_text().replace("gem", "ore"))
    cli("cards", "isle.toml", "-o", "out")
    assert set(names_in("out")) == others | {"ore-001.png", "ore-002.png", "ore-back.png"}


def test_tabletop_sheets_of_an_earlier_size_are_removed(cli):
    for count in (9, 1):
        isle(count=count)
        cli("export", "isle.toml", "-o", "a.json")
    saved = Path("a.json").read_text()
    assert json.loads(saved) and all(name in saved for name in names_in("a-pictures"))


@pytest.mark.parametrize("use", ["shop", "tabletop"])
def test_picking_some_cards_leaves_the_rest_of_the_deck_as_it_was(cli, use):
    isle()
    cli("cards", "isle.toml", "-o", "out", "--for", use)
    before = everything()
    assert cli("cards", "isle.toml", "-o", "out", "--for", use, "--only", "Opal")[0] == 0
    assert before.items() <= everything().items()


def has_attributes():
    try:
        os.setxattr(".", "user.test", b"")
    except (AttributeError, OSError):
        return False
    return True


@pytest.mark.parametrize("change", ["folder", "home"])
def test_a_new_process_knows_its_outputs_elsewhere(monkeypatch, change):
    isle(count=3)
    run("cards", "isle.toml", "-o", "out")
    if change == "folder":
        shutil.copytree("out", "moved", copy_function=shutil.copyfile)
    elif has_attributes():
        Path("out").rename("moved")
        monkeypatch.setenv("BOARDWRIGHT_HOME", str(Path("another").absolute()))
    else:
        pytest.skip("this file system has no extended attributes")
    isle(count=1)
    run("cards", "isle.toml", "-o", "moved")
    assert names_in("moved") == ["gem-001.png", "gem-002.png", "gem-back.png"]


def test_a_damaged_record_stops_nothing(cli):
    isle()
    Path("home").mkdir()
    Path("home/outputs.db").write_text("not a database, whatever its name says")
    Path("out.svg").write_text("mine")
    assert cli("export", "isle.toml", "-o", "out.svg")[0] == 0 and backups() == ["out.svg.bak"]


def test_a_failed_or_cancelled_export_leaves_no_backup(board):
    def cancel(done, total):
        raise Cancelled

    Path("out.png").write_text("mine")
    with pytest.raises(Cancelled):
        boardwright.export_map(board, "out.png", progress=cancel)
    with pytest.raises(BoardwrightError, match="limit"):
        boardwright.export_map(board, "out.png", width=99_000)
    assert everything() == {"out.png": b"mine"}


def test_a_script_is_protected_and_told_too():
    isle()
    board, told = boardwright.load_map("isle.toml"), []
    with pytest.raises(BoardwrightError, match="the picture to trace"):
        boardwright.export_map(board, "scan.png")
    Path("out.pdf").write_text("mine")
    boardwright.print_map(board, "out.pdf", warn=told.append)
    assert "out.pdf.bak" in told[0].message
    boardwright.export_map(replace(board, title="Only here"), "copy.toml")
    assert boardwright.export_map(board, "copy.toml").backups == [Path("copy.toml.bak")]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot open a folder to sync it")
@pytest.mark.parametrize("error, fallbacks", [(0, 0), (errno.ENOTSUP, 2), (errno.EIO, 0)])
def test_macos_is_asked_for_a_full_sync(monkeypatch, error, fallbacks):
    full, plain = [], []

    def fcntl(descriptor, command):
        full.append(command)
        if error:
            raise OSError(error, os.strerror(error))

    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "darwin")
        patch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=fcntl, F_FULLFSYNC=51))
        patch.setattr(os, "fsync", plain.append)
        if error == errno.EIO:
            with pytest.raises(BoardwrightError, match="Cannot write"):
                files.write_bytes(Path("a"), b"1")
        else:
            files.write_bytes(Path("a"), b"1")
            assert full == [51, 51]  # the file, then its folder
    assert len(plain) == fallbacks


CARD = '[[cards]]\ndeck = "gem"\ntitle = "Ruby"\n'
TOWNS = "".join(
    f'[[places]]\nname = "P{n}"\nkind = "small"\nat = [{n}, 0]\nloads = ["L{n}"]\n'
    for n in range(30)
)


@pytest.mark.parametrize(
    "text, code",
    [
        (f"{CARD}count = 900000000", "unprintable"),
        (f"{CARD}count = -1", "unprintable"),
        (f'{CARD}Count = "many"', "unprintable"),
        (f"{CARD}count = 15000\n" * 2, "unprintable"),
        (f"[templates.gem]\nwidth_mm = 390\nheight_mm = 390\n{CARD}", "unprintable"),
        (f'[print]\ncard_size = "150x200"\nsides = "fold"\n{CARD}', "unprintable"),
        (f"[rules]\nchips = 1000\n{TOWNS}", "unprintable"),
        ("[print]\nhex_mm = 1000", "board-too-large"),
        ('[print]\nhex_mm = 200\npaper = "single"', "board-too-large"),
    ],
    ids=range(9),
)
def test_check_reports_what_print_refuses(cli, text, code):
    terrain = ("." * 30 + "\\n") * 10
    Path("a.toml").write_text(
        f'format = 1\ntitle = "A"\ngame = "crayon"\n[grid]\nterrain = "{terrain}"\n{text}\n'
    )
    status, _, refusal = cli("print", "a.toml", "--what", "all", "-o", "a.pdf")
    problems = cli("check", "a.toml", "--json")[1]["problems"]
    assert status == 2
    assert any(p["code"] == code and p["message"][:18] in refusal for p in problems)
