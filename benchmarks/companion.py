"""Entries and price previews in the real companion window, and reading a long game."""

import statistics
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from benchmarks.measuring import cli, map_files, median_seconds, print_table
from benchmarks.simple_bot import SimpleBot
from benchmarks.window import frames, until
from boardwright import application, load_map, new_game
from boardwright.garbage_collection import collect_between_events
from boardwright.windows import Windows
from companion.games.crayon.page import Page
from engine.games.crayon.rails.planner import Planner
from engine.play.session import Outcome

_ROUNDS = 25
_PLENTY = {"start_cash": 2000, "win_cash": 10**6, "events": False}


def measure(board: Path, game: Path) -> dict[str, float]:
    application.start()
    new_game(game, list("ABCD"), board=load_map(board), seed=1, options=_PLENTY).close()
    windows = Windows()
    window = windows.resume(game)
    window.resize(1920, 1080)
    page, banker, entries = window.game_page, window.banker, []
    jumps = [0.0]
    assert isinstance(page, Page)
    until(lambda: bool(page.view and page.view.is_sharp))
    view = page.view
    assert view
    collect_between_events()

    def do(action: Mapping[str, Any]) -> Outcome:
        started, shown = time.perf_counter(), view.visible_box()
        outcome = banker.attempt(lambda: banker.session.do(action))
        QApplication.processEvents()
        if view.visible_box() == shown:
            until(lambda: view.is_sharp)
            entries.append(time.perf_counter() - started)
        else:  # it follows the train, and sharpens as after any other jump
            entries.append(time.perf_counter() - started)
            jumps.append(until(lambda: view.is_sharp))
        return outcome

    bots = {name: SimpleBot(view.state, name, do) for name in banker.state.seats}
    while banker.state.round <= _ROUNDS:
        bots[banker.state.turn].play_turn()
    view.set_mode("build")
    previews, planner = [], Planner(view.state, banker.state.turn)
    for major in view.prices.majors[:6]:
        start = major.at or (0, 0)
        goals = [c.at for c in view.prices.cities if c.at and view.grid.distance(c.at, start) > 15]
        line = planner.cheapest_line([start], goals)[:20] or [start]
        view.centre_on(view.grid.centre(start), 2.5)
        until(lambda: view.is_sharp)
        spots = [view.to_screen(view.grid.centre(cell)).toPoint() for cell in line]
        QTest.mousePress(view, Qt.MouseButton.LeftButton, pos=spots[0])
        previews += frames(
            partial(QTest.mouseMove, view, spot) for spot in [*spots, *spots[-2::-1]]
        )
        QTest.mouseRelease(view, Qt.MouseButton.LeftButton, pos=spots[0])
    window.close()
    return {
        "a frame of dragging out track, 95th percentile (ms)": statistics.quantiles(previews, n=20)[
            -1
        ]
        * 1000,
        "an entry confirmed and shown, 95th percentile (ms)": statistics.quantiles(entries, n=20)[
            -1
        ]
        * 1000,
        "the same, slowest (ms)": max(entries) * 1000,
        "sharp again after the view has followed a train, worst (s)": max(jumps),
    }


def long_game(path: Path) -> float:
    players = ["Ann", "Bo", "Cy", "Dee"]
    with new_game(path, players, board=load_map("wend-isles")) as game:
        for number in range(10_000):
            payment = {"do": "transfer", "from": "bank", "to": players[number % 4], "amount": 7}
            assert game.do(payment if number % 3 else {"do": "end_turn"})
    return median_seconds(lambda: cli("game", "show", path))


def main(named: Sequence[str] = ()) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder, columns = Path(scratch), {}
        for number, (name, path) in enumerate(map_files(named, folder).items()):
            with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
                columns[name] = fresh.submit(measure, path, folder / f"{number}.game").result()
        print_table(columns)
        shown = long_game(folder / "long.game")
        print(f"\n`game show` with 10,000 entries, whole process: {shown:.2f} s")


if __name__ == "__main__":
    main(sys.argv[1:])
