import json
import os
import random
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import pytest

from engine.formats.boxes import read_box
from engine.play.journal import StorageError
from engine.play.session import Session
from engine.play.start import new_game
from tests.helpers import FIXTURES, command, run

GIFT = {"do": "transfer", "from": "bank", "to": "Ann", "amount": 1}
LINE = json.dumps(GIFT).encode() + b"\n"


def summary(path):
    with Session(path) as game:
        return game.summary()


def test_a_forced_entry_undo_redo_and_two_more_reopen_the_same(game):
    game.do({"do": "transfer", "from": "Bo", "to": "Ann", "amount": 80, "force": True})
    assert game.undo() and game.redo() and game.do(GIFT) and game.do({"do": "end_turn"})
    with Session(game.path) as again:
        assert again.summary() == game.summary()
        assert [(again.tell(e), e.overruled) for e in again.entries[1:]] == [
            ("Bo paid Ann $80.", ("overdraft",)),
            ("Ann got $1 from the bank.", ()),
            ("Bo’s turn began, in round 1.", ()),
        ]


def test_redo_survives_a_reopening_but_not_a_new_entry(game):
    game.do(GIFT)
    game.undo()
    with Session(game.path) as again:
        assert again.can_redo and again.do({"do": "end_turn"})
    assert not game.redo() and game.state.turn == "Bo"


def test_a_game_keeps_its_own_copy_of_the_map(map_file, tmp_path):
    run("game", "new", "a.game", "--map", map_file, "--players", "Ann")
    map_file.unlink()
    with Session(tmp_path / "a.game") as game:
        assert game.board.place("Brim").at == (11, 2)


def test_killing_the_writer_loses_no_confirmed_entry(game):
    chance, confirmed = random.Random(1), 0
    Path("lines").write_bytes(LINE * 500)  # more than a pipe holds on Windows
    for _ in range(10):
        with (
            Path("lines").open("rb") as lines,
            subprocess.Popen(
                command("game", "do", game.path), stdin=lines, stdout=subprocess.PIPE
            ) as writer,
        ):
            first = writer.stdout.readline()
            time.sleep(chance.uniform(0, 0.03))
            writer.kill()
            confirmed += (first + writer.stdout.read()).count(b'{"ok": true}')
        state = summary(game.path)
        assert confirmed <= state["entries"] <= confirmed + 1
        assert state["players"]["Ann"]["cash"] == 50 + state["entries"]
        confirmed = state["entries"]
    assert confirmed >= 10


def test_racing_writers_are_each_judged_against_the_latest_state(game, tmp_path):
    (tmp_path / "lines").write_text((json.dumps({**GIFT, "from": "Bo"}) + "\n") * 40)
    writers = []
    for _ in range(3):
        with (tmp_path / "lines").open() as lines:
            writers.append(
                subprocess.Popen(
                    command("game", "do", game.path), stdin=lines, stdout=subprocess.PIPE
                )
            )
    answers = b"".join(writer.communicate()[0] for writer in writers)
    assert (answers.count(b"true"), answers.count(b"cannot pay")) == (50, 70)
    assert game.refresh() and (game.state.entry, game.state.cash("Bo")) == (50, 0)


def test_a_file_held_by_another_program_gets_a_message(game):
    with (
        Session(game.path, patience_seconds=0.01) as hasty,
        closing(sqlite3.connect(game.path)) as other,
    ):
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(StorageError, match="another program"):
            hasty.do(GIFT)
        other.rollback()
        assert hasty.state.entry == 0 and hasty.do(GIFT)


def test_a_full_disk_stops_with_a_message_and_keeps_what_was_confirmed(game):
    resource = pytest.importorskip("resource", reason="Windows cannot limit the size of files")
    limit = game.path.stat().st_size + 4096

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))

    done = run("game", "do", game.path, stdin=LINE * 500, preexec_fn=small_disk)
    assert done.returncode == 2 and "disk is full" in done.stderr
    assert 0 < done.stdout.count('"ok": true') == summary(game.path)["entries"] < 500


READ_ONLY = """
import os, sys
from boardwright.cli import main
main(["game", "show", sys.argv[1]])  # loads all modules while they can still be read
main(["game", "new", sys.argv[1], "--rules", "crayon", "--players", "Ann"])
from engine.core.files import encoding_of; encoding_of(b"{}")
if os.geteuid() == 0:
    os.setuid(65534)
print([main(["game", *words]) for words in (
    ["show", sys.argv[1]], ["do", sys.argv[1]],
    ["new", sys.argv[1] + "2", "--rules", "crayon", "--players", "Ann"])])
"""


@pytest.mark.skipif(sys.platform == "win32", reason="chmod does not protect a folder on Windows")
@pytest.mark.parametrize("file_mode", [0o444, 0o666])
def test_a_read_only_folder_can_be_read_and_is_left_untouched(game, file_mode):
    with tempfile.TemporaryDirectory() as name:
        path = Path(shutil.copy(game.path, name))
        path.chmod(file_mode)
        path.parent.chmod(0o555)
        done = subprocess.run(
            [sys.executable, "-c", READ_ONLY, path], input=LINE, capture_output=True
        )
        assert done.stdout.endswith(b"[0, 2, 2]\n") and done.stderr.count(b"read-only") == 2, (
            done.stderr
        )
        assert path.read_bytes() == game.path.read_bytes() and list(path.parent.iterdir()) == [path]


def sql(statement):
    def change(path):
        with closing(sqlite3.connect(path)) as database, database:
            database.execute(statement)

    return change


@pytest.mark.parametrize(
    ("spoil", "says"),
    [
        (lambda path: path.write_bytes(b""), "not a Boardwright game"),
        (lambda path: path.write_text("format = 1"), "not a Boardwright game"),
        (sql("PRAGMA application_id = 7"), "not a Boardwright game"),
        (lambda path: os.truncate(path, 6000), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:4096] + os.urandom(12288)), "damaged"),
        (
            lambda path: path.write_bytes(
                path.read_bytes().replace(b'"amount":1,', b'"amount":9,')
            ),
            "damaged",
        ),
        (sql("DELETE FROM entries WHERE number = 1"), "damaged"),
        (sql("UPDATE head SET cursor = 9"), "damaged"),
        (sql("DROP TABLE setup"), "damaged"),
        (sql("PRAGMA user_version = 3"), "newer release"),
    ],
)
def test_a_damaged_or_newer_file_gets_a_message_and_is_left_untouched(game, spoil, says):
    game.do(GIFT)
    game.do(GIFT)
    game.close()
    spoil(game.path)
    before = game.path.read_bytes()
    with pytest.raises(StorageError, match=says):
        Session(game.path)
    assert game.path.read_bytes() == before


def test_an_event_from_a_later_release_is_not_taken_for_damage(game, monkeypatch):
    from engine.books.events import EVENT_TYPES

    game.do({"do": "note", "text": "Hello"})
    monkeypatch.delitem(EVENT_TYPES, "noted")
    with pytest.raises(StorageError, match="newer release"):
        Session(game.path)


def test_a_new_game_never_overwrites(game):
    before = game.path.read_bytes()
    with pytest.raises(StorageError, match="never overwritten"):
        new_game(game.path, ["Zed"], rules="crayon")
    assert game.path.read_bytes() == before


def test_a_game_and_a_box_saved_in_format_1_open_whole(tmp_path):
    with Session(shutil.copy(FIXTURES / "format-1.game", tmp_path)) as game:
        expected = json.loads((FIXTURES / "format-1.game.json").read_text(encoding="utf-8"))
        state = game.summary()
        assert (state["entries"], state["turn"], state["round"]) == (15, "Dee", 1)
        assert {name: player["cash"] for name, player in state["players"].items()} == {
            "Bo": 130,
            "Dee": 35,
            "Ann": -20,
            "Cy": 50,
        }
        assert [game.tell(entry) for entry in game.entries] == expected
        assert game.board.title == "Two Rivers" and game.redo() and game.do(GIFT)
    box = read_box(FIXTURES / "format-1-box.toml")
    assert (box.name, box.game, box.rules) == ("Fast", "crayon", {"start_cash": 70, "turns": True})


@pytest.mark.parametrize("put_in_place", [shutil.copyfile, os.replace])
@pytest.mark.parametrize("theirs", [0, 1, 2])
def test_a_copy_put_in_the_place_of_an_open_game_is_noticed_and_neither_is_lost(
    game, tmp_path, put_in_place, theirs
):
    with Session(shutil.copy(game.path, tmp_path / "copy.game")) as copy:
        for _ in range(theirs):
            copy.do({"do": "transfer", "from": "bank", "to": "Cy", "amount": 7})
    game.do(GIFT)
    ours = game.summary()
    put_in_place(copy.path, game.path)
    refused = game.do(GIFT)
    assert not refused and "replaced by another copy" in refused.reason
    assert game.do(GIFT)
    with Session(game.path) as stored, Session(tmp_path / "test-replaced.game") as kept:
        assert (stored.state.entry, stored.state.cash("Cy")) == (theirs + 1, 50 + 7 * theirs)
        assert (stored.summary(), kept.summary()) == (game.summary(), ours)


def test_another_game_in_its_place_is_left_alone_and_not_called_damaged(game, tmp_path):
    new_game(tmp_path / "other.game", ["Di"], rules="crayon", seed=2).close()
    other = (tmp_path / "other.game").read_bytes()
    game.path.write_bytes(other)
    with pytest.raises(StorageError, match="another game has taken its place"):
        game.do(GIFT)
    assert game.path.read_bytes() == other


def test_sqlite_is_asked_for_a_full_sync(game):
    with game._journal.transaction(writing=True):
        assert game._journal._db.execute("PRAGMA fullfsync").fetchone() == (1,)


def test_a_look_is_no_entry_and_undo_does_not_hide_it(game):
    game.do(GIFT)
    game.note_look("Ann’s hand was shown.")
    game.undo()
    with Session(game.path) as again:
        assert [line.text for line in again.history(again.entries)][1:] == ["Ann’s hand was shown."]
        assert again.can_redo
