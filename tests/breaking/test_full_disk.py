"""On a full disk a write is whole or is refused, says why, and leaves the old file as it was.

A limit on the size of files stands in for the disk. `BREAK_DISK` names a real one of 12 to 16 MB,
such as a tmpfs, to fill instead.
"""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from boardwright.cli import main
from engine.core.errors import BoardwrightError
from engine.formats.boxes import Box, read_box, save_box
from engine.formats.mapfile import load_map
from engine.formats.pack_writer import write_pack
from engine.play.session import Session
from engine.play.start import new_game
from tests.breaking.boards import PLAYERS, SVG, map_with_art
from tests.breaking.scale import COUNTS, IS_LONG
from tests.breaking.writers import GIFT
from tests.companion.phones.phone import Socket
from tests.engine.photo.test_trace import PLAIN, options, plain, shoot, trace
from tests.hands import answering
from tests.helpers import FIXTURES, command

resource = pytest.importorskip("resource", reason="Windows cannot limit the size of files")

DISK = os.environ.get("BREAK_DISK")
MAP, GAME = FIXTURES / "format-1.toml", FIXTURES / "format-1.game"
SHARES = [step / 10 for step in range(10)] + [0.999] if IS_LONG else [0, 0.999]
PICTURES = ("png", "tmx", "json") if IS_LONG else ("png",)


@pytest.fixture(autouse=True)
def on_the_disk(monkeypatch):
    if not DISK:
        yield
        return
    assert shutil.disk_usage(DISK).total <= 2**24, "BREAK_DISK is too large to fill"
    with tempfile.TemporaryDirectory(dir=DISK) as folder:
        monkeypatch.chdir(folder)
        monkeypatch.setenv("BOARDWRIGHT_HOME", f"{folder}/home")
        yield


@contextmanager
def room_for(size):
    COUNTS["times on a full disk"] += 1
    if DISK:
        (filler := Path("filler")).write_bytes(bytes(max(0, shutil.disk_usage(DISK).free - size)))
        try:
            yield
        finally:
            filler.unlink()
    else:
        before = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
        try:
            yield
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, before)


@pytest.mark.parametrize(
    "words",
    [
        *(["export", MAP, "-o", f"out.{kind}"] for kind in ("toml", "svg", "csv", "xlsx")),
        *(["export", MAP, "--width", 300, "-o", f"out.{kind}"] for kind in PICTURES),
        ["pack", "art.toml", "-o", "out.zip"],
        ["print", "art.toml", "--theme", "old-map", "-o", "art.pdf"],
        *(["print", MAP, "--what", what, "-o", "out.pdf"] for what in ("board", "cards")),
        *(["game", "export", "evening.game", "-o", f"out.{kind}"] for kind in ("csv", "pdf")),
        ["game", "new", "--map", MAP, "--players", "Ann,Bo", "--seed", 1, "out.game"],
    ],
    ids=lambda words: f"{words[0]}-{words[-1]}",
)
def test_commands(words, capsys):
    shutil.copy(GAME, "evening.game")
    map_with_art()
    words, out = list(map(str, words)), Path(words[-1])
    assert main(words) == 0
    size, old = out.stat().st_size, None if "new" in words else b"the old file"
    out.write_bytes(old) if old else out.unlink()
    for share in SHARES:
        with room_for(max(0, int(size * share) - 20)):
            status = main(words)
        assert status == 2 and "the disk is full" in capsys.readouterr().err
        assert (out.read_bytes() if out.exists() else None) == old
        assert not list(Path().rglob("*.tmp"))


def test_a_game_stops_at_the_last_entry_that_fits_and_goes_on_when_there_is_room():
    with new_game("evening.game", PLAYERS, rules="crayon") as session:
        confirmed = 0
        for share in SHARES:
            with room_for(int(40_000 * share)), pytest.raises(BoardwrightError, match="is full"):
                while session.do(GIFT | {"for": "x" * 1500}):
                    confirmed += 1
            with Session("evening.game") as reopened:
                assert reopened.summary() == session.summary()
            assert session.state.cash("Ann") == 50 + confirmed
            assert session.do(GIFT)
            confirmed += 1


def test_a_correction_is_whole_or_is_not_made():
    with new_game("evening.game", PLAYERS, rules="crayon") as session:
        for _ in range(30):
            session.do(GIFT | {"for": "x" * 200})
        amount = 1
        for share in SHARES:
            with room_for(int(40_000 * share)), pytest.raises(BoardwrightError, match="is full"):
                while session.do({"do": "amend", "entry": 1, "amount": amount + 1}):
                    amount += 1
            with Session("evening.game") as reopened:
                assert reopened.summary() == session.summary()
            assert session.state.cash("Ann") == 79 + amount


def test_a_box_stays_as_it_was():
    size = (path := save_box(Box("Ours", "crayon", {"start_cash": 7}))).stat().st_size
    for share in SHARES:
        with room_for(int(size * share)), pytest.raises(BoardwrightError, match="disk is full"):
            save_box(Box("Ours", "crayon", {"start_cash": 8}))
        assert read_box(path).rules["start_cash"] == 7 and list(path.parent.iterdir()) == [path]


def test_a_pack_opens_with_its_pictures_once_there_is_room():
    write_pack(load_map(map_with_art()), pack := Path("map.zip"))
    for share in SHARES:
        with room_for(int(len(SVG) * share)), pytest.raises(BoardwrightError, match="Make room"):
            load_map(pack)
    assert (load_map(pack).source.folder / "ship.svg").read_text("utf-8") == SVG


def test_a_photo_leaves_the_last_map_with_its_own_picture(cli, qapp):
    board, camera, _ = shoot("pointy", "classic", PLAIN)
    examples = list(options(board, camera))
    assert trace(cli, plain(), *examples)[0] == 0
    before = {path: path.read_bytes() for path in Path().glob("map*")}
    size = Path("map-straightened.jpg").stat().st_size
    for share in SHARES[1:]:
        with room_for(int(size * share)):
            status, _, said = cli("trace", "photo.jpg", "-o", "map.toml", *examples)
        assert status == 2 and "the disk is full" in said
        assert {path: path.read_bytes() for path in Path().glob("map*")} == before


def test_a_phones_tap_is_refused_and_counts_once_when_there_is_room(serve):
    new_game(path := Path("evening.game"), PLAYERS, rules="crayon").close()
    server = serve(path)
    phone, confirmed = Socket(server, server.seats[0].key), 0
    for share in SHARES:
        with room_for(int(12_000 * share)):
            while (answer := phone.send(tap := phone.tap(action=GIFT)))["ok"]:
                confirmed += 1
        assert "the disk is full" in answer["text"]
        assert phone.send(tap)["ok"] and phone.send(tap)["ok"]
        confirmed += 1
    with Session(path) as session:
        assert session.state.cash("Ann") == 50 + confirmed


def test_seats_can_be_picked_and_a_freed_one_stays_free(serve):
    new_game(path := Path("evening.game"), PLAYERS, rules="crayon").close()
    server = serve(path)
    ann, bo = Socket(server, key := server.seats[0].key), Socket(server)
    with room_for(0):
        assert bo.ask("claim", player="Bo")["ok"]
        server.free("Ann")
        ann.until(lambda page: not page["lobby"]["mine"])
    server.stop()
    assert Socket(serve(path), key).page["lobby"]["mine"] == []


def test_the_editor_keeps_the_map_and_its_changes(windows, qtbot):
    path = Path(shutil.copy(MAP, "map.toml"))
    window, told = windows.edit_file(path), []
    window.document.push("Change", window.document.board.with_table("rules", {"start_cash": 7}))

    def read(box):
        told.append(box.text())
        box.accept()

    with room_for(0), answering(read):
        window.commands["save"].trigger()
        assert "could not be kept" in window.rescue()
    assert "the disk is full" in told[0]
    assert path.read_bytes() == MAP.read_bytes() and window.document.is_modified
    window.commands["save"].trigger()
    assert "start_cash = 7" in path.read_text("utf-8")


def test_the_companion_says_that_the_entry_was_not_made(windows, qtbot):
    new_game("evening.game", PLAYERS, rules="crayon").close()
    banker = windows.resume(Path("evening.game")).banker
    with room_for(0), qtbot.waitSignal(banker.refused) as refused:
        assert not banker.enter(GIFT)
    assert "the disk is full" in refused.args[0].reason
    assert banker.state.cash("Ann") == 50
    assert banker.enter(GIFT) and banker.state.cash("Ann") == 51


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_output_that_cannot_be_written():
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run(command("maps"), stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 2
    assert done.stderr == "boardwright: Cannot write the output: the disk is full.\n"
