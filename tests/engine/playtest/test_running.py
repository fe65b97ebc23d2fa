import json
import multiprocessing
import os
import re
import signal
import subprocess
import sys
import time
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest

import boardwright
from boardwright.cli import main
from engine.core.errors import BoardwrightError, Cancelled
from engine.play.session import Session
from engine.playtest import runner
from engine.playtest.report import report_on
from tests.engine.playtest.boards import clean, overpaid, played
from tests.helpers import command, pdf_text, run


def world():
    return boardwright.load_map("world")


def cut_off(board, names):
    places = [replace(p, fields={}) if p.name in names else p for p in board.places]
    links = [link for link in board.links if names.isdisjoint(link.ends)]
    return replace(board, places=tuple(places), links=tuple(links))


def with_no_way_to_any_wonder():
    return cut_off(world(), {place.name for place in world().places if place.kind == "wonder"})


def test_a_quiz_with_one_destination_out_of_reach_is_played_and_the_place_named():
    games = runner.run_games(cut_off(world(), {"Easter Island"}), 6, 3, seed=1, cores=1)
    assert len(games.finished) == 6
    found = [(finding.code, finding.subject) for finding in report_on(games).findings]
    assert found == [("unreachable", "Easter Island")]


@pytest.mark.parametrize("maker", [clean, world])
def test_results_follow_the_seed_and_not_the_cores(maker):
    """Each worker also has its own order of sets, and has played other games before."""
    here = played(maker(), 4, seed=7).results
    assert runner.run_games(maker(), 4, 2, seed=7, cores=2).results == here
    assert played(maker(), 1, seed=8).results != here[:1]


def test_cancel_leaves_no_process():
    workers = []

    def progress(done, total):
        workers[:] = multiprocessing.active_children()
        if done:
            raise Cancelled

    before = set(multiprocessing.active_children())
    with pytest.raises(Cancelled):
        runner.run_games(clean(), 200, 2, 1, progress, cores=2)
    assert len(set(workers) - before) == 2 and set(multiprocessing.active_children()) <= before


def ignores_interrupts(pid):
    """As a worker does once it has started."""
    mask = re.search(r"SigIgn:\s*(\w+)", Path(f"/proc/{pid}/status").read_text())[1]
    return bool(int(mask, 16) & 1 << signal.SIGINT - 1)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("is_killed", [False, True])
def test_no_worker_outlives_an_interrupted_or_killed_command(is_killed):
    words = command("playtest", "wend-isles", "--games", 5000, "--cores", 2)
    heed = partial(signal.signal, signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen(
        words, stderr=subprocess.PIPE, process_group=0, preexec_fn=heed
    ) as parent:
        children = Path(f"/proc/{parent.pid}/task/{parent.pid}/children")
        while sum(map(ignores_interrupts, children.read_text().split())) < 3:
            assert parent.poll() is None  # two workers, and Python's own helper
            time.sleep(0.01)
        if is_killed:
            parent.kill()
        else:
            os.killpg(parent.pid, signal.SIGINT)
        # The pipe closes only when the last worker has gone.
        said = parent.communicate(timeout=60)[1]
    assert is_killed or (parent.returncode, b"Traceback" in said) == (130, False)


@pytest.mark.parametrize("maker", [clean, world])
def test_a_saved_game_replays_to_the_same_end(maker, tmp_path):
    runner.save_game(played(maker(), 0, seed=3), 2, tmp_path / "bots.game")
    match = runner.play_game(maker(), 2, 3, 2)
    with Session(tmp_path / "bots.game") as session:
        assert not session.can_undo
        while session.can_redo:
            assert session.redo()
        assert session.state.ledger == match.state.ledger
        assert replace(session.state, options={}) == replace(match.state, options={})
        assert all(map(session.tell, session.entries))


def flooded(name):
    board = clean()
    moat = set(board.grid.within(2, board.place(name).at)) - set(
        board.grid.within(1, board.place(name).at)
    )
    return replace(board, grid=board.grid.painted(moat, "~"))


def with_one_major():
    board = clean()
    return board.with_items(
        *[replace(p, kind="small") for p in board.places if p.kind == "major"][1:]
    )


def with_wine_only_on_an_island():
    board = flooded("Town 5")
    dry = [p for p in board.places if p.fields["loads"] == ["Wine"] and p.name != "Town 5"]
    return board.with_items(*(replace(place, fields={}) for place in dry))


@pytest.mark.parametrize(
    ("board", "players", "cause"),
    [
        (lambda: replace(clean(), cards=()), 2, "It has no deck of demand cards"),
        (
            lambda: replace(clean(), cards=clean().cards[:7]),
            3,
            "7 demand cards, and 3 players hold 9",
        ),
        (with_one_major, 2, "It has 1 major city on land"),
        (with_wine_only_on_an_island, 2, 'The load "Wine" cannot be reached'),
        (lambda: flooded("Town 6"), 2, "Town 6, which cannot be reached by track"),
        (with_no_way_to_any_wonder, 2, "cannot be reached. Add a line or an airport"),
        (lambda: replace(world(), places=(), links=()), 2, "too few destinations for 2 players"),
        (lambda: boardwright.load_map("saxony"), 2, "has no bots. They play crayon and travel"),
        (clean, 9, "from 1 to 8 players, not 9"),
    ],
)
def test_a_map_that_cannot_be_played_is_refused_with_the_cause(board, players, cause):
    with pytest.raises(BoardwrightError) as refusal:
        runner.run_games(board(), 10, players, 1)
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--games 0", "from 1 to 10,000 games"),
        ("--cores 0", "1 or more"),
        ("--game 2", "--save"),
        ("--games 3 --game 4 --save a.game", "no game 4"),
        ("-o report.txt", "does not end in .pdf"),
        ("-o nowhere/report.pdf", "no such folder"),
        ("--save .", "never overwritten"),
    ],
)
def test_bad_usage_is_refused_before_any_game(words, cause, capsys):
    assert main(["playtest", "world", *words.split()]) == 2
    assert cause in capsys.readouterr().err


def test_the_command_gives_figures_a_report_and_a_game(tmp_path):
    boardwright.save_map(replace(overpaid(), title="<b>Görlitz & Co"), tmp_path / "map.toml")
    words = "playtest map.toml --games 10 --players 2 -o report.pdf --save bots.game --json"
    figures = json.loads(run(*words.split()).stdout)
    assert figures["games"] == figures["finished"] == sum(figures["wins_by_seat"]) == 10
    assert [finding["code"] for finding in figures["findings"]] == ["load-overpaid"]
    text = " ".join(pdf_text(tmp_path / "report.pdf").split())
    assert "Playtest of <b>Görlitz & Co" in text and "Wine pays too well" in text
    assert f"The median is {figures['median_turns']:g} turns" in text
    assert all(title in text for title in ("Length", "Wins by seat", "Track that trains ran on"))
    with Session(tmp_path / "bots.game") as session:
        assert session.can_redo
