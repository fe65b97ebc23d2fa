"""Playing many games on all cores. A game depends on the seed and its number, and no more."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from multiprocessing.synchronize import Event
from pathlib import Path

from engine.board.model import Map
from engine.books.state import MAX_PLAYERS
from engine.core.errors import BoardwrightError, Cancelled
from engine.core.names import listing, shorten
from engine.core.progress import Progress, no_progress
from engine.playtest.match import BOT_NAMES, Match
from engine.playtest.playtester import Playtester, Result, Run
from engine.plugin.registry import game_named, games_with, has_module, module_of

MAX_GAMES = 10_000
_POLL_SECONDS = 0.05
_BATCHES = 200
_MOST_PROCESSES = 60
"""Windows can wait for no more."""
_MOST_CAUSES = 5
_MOST_ENTRIES_A_TURN = 30
"""On average. It ends a game that goes round in circles within one turn."""


def playtester_of(board: Map) -> Playtester:
    game = game_named(board.game)
    if not has_module(game, "playtest"):
        others = listing([other.name for other in games_with("playtest")])
        raise BoardwrightError(f"{game.title} has no bots. They play {others} maps.")
    tester: Playtester = module_of(game, "playtest").TESTER
    return tester


def check_playable(board: Map, games: int, players: int) -> None:
    tester = playtester_of(board)
    if not 1 <= games <= MAX_GAMES:
        raise BoardwrightError(f"Play from 1 to {MAX_GAMES:,} games, not {games:,}.")
    if not 1 <= players <= MAX_PLAYERS:
        raise BoardwrightError(f"A table seats from 1 to {MAX_PLAYERS} players, not {players:,}.")
    if causes := list(tester.obstacles(board, players)):
        told = " ".join(causes[:_MOST_CAUSES])
        if len(causes) > _MOST_CAUSES:
            told += f" There are {len(causes) - _MOST_CAUSES} more."
        raise BoardwrightError(f"{shorten(board.title)} cannot be played. {told}")


def play_game(
    board: Map,
    players: int,
    seed: int,
    number: int,
    is_stopped: Callable[[], object] = lambda: False,
) -> Match:
    """Game `number` of a run, counted from 1."""
    tester, match = playtester_of(board), Match(board, players, seed * MAX_GAMES + number)
    play, table, round_seen = tester.seat_bots(match), match.state, 0
    while not tester.winner(match) and table.round <= tester.most_turns:
        if table.round != round_seen and is_stopped():
            raise Cancelled
        round_seen, entry = table.round, table.entry
        play()
        if table.entry == entry or table.entry > _MOST_ENTRIES_A_TURN * tester.most_turns * players:
            break
    return match


def save_game(run: Run, number: int, path: Path, progress: Progress = no_progress) -> None:
    """It is played again from its seed, so a run need keep no moves."""
    play_game(run.board, run.players, run.seed, number, partial(progress, 0, 0)).save(path)


def result_of(match: Match) -> Result:
    tester = playtester_of(match.board)
    winner = tester.winner(match)
    turns = min(match.state.round, tester.most_turns)
    return Result(turns, BOT_NAMES.index(winner) if winner else None, tester.tally(match))


_worker: tuple[Map, Event]


def _leave_with_the_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _start_worker(board: Map, stop: Event) -> None:
    global _worker
    _worker = board, stop
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_leave_with_the_parent, daemon=True).start()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(500_000)


def _play_batch(players: int, seed: int, numbers: range) -> list[Result]:
    board, stop = _worker
    return [result_of(play_game(board, players, seed, number, stop.is_set)) for number in numbers]


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Workers inherit this, so that Ctrl+C prints no traceback from one that is still starting."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run_games(
    board: Map,
    games: int,
    players: int,
    seed: int,
    progress: Progress = no_progress,
    cores: int | None = None,
) -> Run:
    """`progress` is called many times a second, and may raise to stop. No worker outlives this."""
    check_playable(board, games, players)
    size, numbers = -(-games // _BATCHES), range(1, games + 1)
    batches = [numbers[first : first + size] for first in range(0, games, size)]
    context = multiprocessing.get_context("spawn")
    stop, bare = context.Event(), replace(board, source=None, underlay=None)
    processes = min(cores or usable_cores(), len(batches), _MOST_PROCESSES)
    pool = ProcessPoolExecutor(processes, context, _start_worker, (bare, stop))
    try:
        with _interrupts_held():
            futures = [pool.submit(_play_batch, players, seed, batch) for batch in batches]
        waiting, done = set(futures), 0
        while waiting:
            progress(done, games)
            ended, waiting = wait(waiting, _POLL_SECONDS, FIRST_COMPLETED)
            done += sum(len(future.result()) for future in ended)
        progress(games, games)
        return Run(board, players, seed, [result for f in futures for result in f.result()])
    except BrokenProcessPool:
        raise BoardwrightError(
            "A process that was playing games has stopped, perhaps for lack of memory. "
            "Try again on fewer cores."
        ) from None
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)
