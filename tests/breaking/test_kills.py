"""A process killed while it writes leaves what it had confirmed, or that and the next step."""

import multiprocessing
import random
import signal
import sys
import time
from contextlib import suppress
from dataclasses import replace

import pytest

from engine.formats.boxes import read_box
from engine.formats.mapfile import load_map, save_map
from engine.play.session import Session
from engine.play.start import new_game
from tests.breaking import writers
from tests.breaking.boards import PLAYERS, SVG, map_with_art
from tests.breaking.scale import COUNTS, seeds

IS_WINDOWS = sys.platform == "win32"


def entries_in(folder):
    with Session(folder / "evening.game") as session:
        assert session.state.cash("Ann") == 50 + session.state.entry
        return session.state.entry


def saves_in(folder):
    board = load_map(folder / "map.toml")
    assert board.source.text.endswith("# the end\n")
    return int(board.title)


def games_in(folder):
    games = list(folder.glob("new-*.game"))
    for path in games:
        with Session(path) as session:
            assert session.state.seats == ["Ann", "Bo"]
        path.unlink()
    return len(games)


def corrections_in(folder):
    with Session(folder / "evening.game") as session:
        amount = session.state.cash("Ann") - 54
        assert session.state.entry == 4 + amount
        return amount


def boxes_in(folder):
    (path,) = folder.glob("home/boxes/*.toml")
    return read_box(path).rules["start_cash"]


def packs_in(folder):
    board = load_map(folder / "map.zip")
    assert [file.read_text("utf-8") for file in board.source.folder.glob("*.svg")] == [SVG]
    return int(board.title)


def traces_in(folder):
    assert (folder / "traced-straightened.jpg").read_bytes().endswith(b"\xff\xd9")  # a JPEG's end
    return int(load_map(folder / "traced.toml").title)


@pytest.mark.parametrize(
    ("write", "read", "kills"),
    [
        (writers.make_entries, entries_in, 10),
        (writers.save_maps, saves_in, 7),
        (writers.start_games, games_in, 3),
        (writers.correct_entries, corrections_in, 3),
        (writers.tap_on_a_phone, entries_in, 3),
        (writers.save_boxes, boxes_in, 2),
        (writers.pack_maps, packs_in, 2),
        (writers.trace_photos, traces_in, 1),
    ],
)
def test_nothing_confirmed_is_lost(tmp_path, board, write, read, kills):
    map_with_art()
    new_game("evening.game", PLAYERS, rules="crayon").close()
    save_map(replace(board, title="0"), "map.toml")
    with (tmp_path / "map.toml").open("a", newline="") as stream:
        stream.write("# the end\n")
    context = multiprocessing.get_context("spawn" if IS_WINDOWS else "forkserver")
    context.set_forkserver_preload(["pytest", "engine.games.crayon", writers.__name__])
    for seed in seeds(kills):
        ours, theirs = context.Pipe(duplex=False)
        process = context.Process(target=writers.run, args=(write, theirs, tmp_path), daemon=True)
        process.start()
        theirs.close()
        ours.recv()
        confirmed, under_way = ours.recv()  # the first write has imported what it needs
        time.sleep(random.Random(seed).uniform(0, 0.02))
        process.kill()
        process.join()
        assert process.exitcode == -(signal.SIGTERM if IS_WINDOWS else signal.SIGKILL)
        with ours, suppress(EOFError, BrokenPipeError):
            while True:
                confirmed, under_way = ours.recv()
        drafts = list(tmp_path.rglob(".*.tmp"))
        COUNTS["kills that left a write half done"] += bool(drafts or [*tmp_path.glob("*-journal")])
        COUNTS[f"kills in {write.__name__}"] += 1
        assert read(tmp_path) in (confirmed, under_way)
        for draft in drafts:
            draft.unlink()
