"""Correcting entry 100 of 1,000, against opening the same game."""

import json
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from itertools import cycle
from pathlib import Path
from typing import Any, cast

from benchmarks.measuring import RUNS, cli, median_seconds, print_table, seconds
from benchmarks.simple_bot import SimpleBot
from boardwright import Session, load_map, new_game
from engine.formats.boxes import find_box
from engine.games.crayon.books.state import CrayonState
from engine.games.settlers.books.building import legal_corners
from engine.games.settlers.books.state import SettlersState
from engine.games.travel.books.reports import on_offer
from engine.games.travel.books.state import TravelState

PLAYERS = ["Ann", "Bo", "Cy", "Di"]
MISTAKE, LENGTH = 100, 1000
_PLENTY = {"start_cash": 2000, "win_cash": 10**6}
_GIFT = {"do": "transfer", "from": "bank", "to": "Ann", "amount": 5}
Step = Callable[[], object]


def _in_rotation(game: Session, *actions: dict[str, Any]) -> Step:
    """Those that the rules refuse are left out."""
    lines = cycle(actions)
    return lambda: game.do(next(lines))


def _crayon_books(path: Path) -> tuple[Session, Step, dict[str, Any]]:
    game = new_game(path, PLAYERS, rules="crayon", options=_PLENTY)
    turn = {"do": "build", "cost": 7}, {"do": "deliver", "pay": 12}, {"do": "end_turn"}
    return game, _in_rotation(game, *turn), _GIFT


def _crayon_board(path: Path) -> tuple[Session, Step, dict[str, Any]]:
    game = new_game(path, PLAYERS, board=load_map("anatolia"), seed=1, options=_PLENTY)
    bots = {name: SimpleBot(cast(CrayonState, game.state), name, game.do) for name in PLAYERS}
    return game, lambda: bots[game.state.turn].play_turn(), _GIFT


def _18xx(path: Path) -> tuple[Session, Step, dict[str, Any]]:
    options = {**find_box("1830").rules, "bank": 10**6, "start_cash": 2000}
    game = new_game(path, PLAYERS, rules="18xx", options=options)
    for company in ("PRR", "NYC", "B&O", "C&O"):
        game.do({"do": "par", "company": company, "price": 100})
        for _ in range(4):
            game.do({"do": "buy", "company": company})
    game.do({"do": "next_round"})
    for _ in range(4):
        game.do({"do": "buy_train"})
        game.do({"do": "end_turn"})
    return game, _in_rotation(game, {"do": "revenue", "amount": 60}, {"do": "end_turn"}), _GIFT


def _settlers(path: Path) -> tuple[Session, Step, dict[str, Any]]:
    game = new_game(path, PLAYERS, board=load_map("plain-island"), seed=1)
    for player in PLAYERS * 2:
        corner = legal_corners(cast(SettlersState, game.state), player, "settlement")[0]
        game.do(
            {"do": "place", "player": player, "piece": "settlement", "at": corner, "force": True}
        )
        game.do({"do": "end_turn", "force": True})
    rolls = [{"do": "roll", "total": total} for total in (4, 5, 6, 8, 9, 10)]
    turns = (action for roll in rolls for action in (roll, {"do": "end_turn"}))
    return game, _in_rotation(game, *turns), {"do": "count", "player": "Ann", "what": "knight"}


def _travel(path: Path) -> tuple[Session, Step, dict[str, Any]]:
    options = {"two_of_each": True, "exact_landing": True}
    game = new_game(path, PLAYERS, board=load_map("world"), seed=1, options=options)

    def step() -> None:
        ends = [end for ways in on_offer(cast(TravelState, game.state)).values() for end in ways][
            :1
        ]
        moves = [{"do": how, "to": end} for end in ends for how in ("move", "play")]
        others: list[dict[str, Any]] = [
            {"do": "answer", "player": None},
            {"do": "end_turn", "force": True},
        ]
        any(game.do(action) for action in [{"do": "roll"}, *moves, *others])

    return game, step, {"do": "note", "text": "A mistake"}


def _played(start: Callable[[Path], tuple[Session, Step, dict[str, Any]]], path: Path) -> int:
    """Gives the number of the mistaken entry."""
    game, step, mistake = start(path)
    with game:
        while game.state.entry < MISTAKE - 1:
            step()
        assert game.do(mistake)
        number = game.state.entry
        while game.state.entry < LENGTH:
            step()
    return number


def _measure(path: Path, number: int) -> dict[str, float]:
    action, copy = {"do": "amend", "entry": number, "amount": 0}, path.with_name("copy.game")

    def by_command() -> float:
        shutil.copyfile(path, copy)
        command = [sys.executable, "-m", "boardwright", "game", "do", str(copy)]
        line = json.dumps(action).encode()
        return seconds(
            partial(subprocess.run, command, input=line, check=True, capture_output=True)
        )

    def in_an_open_game() -> float:
        with Session(shutil.copyfile(path, copy)) as game:
            assert game.board or not game.has_board
            return seconds(partial(game.do, action))

    shown = median_seconds(partial(cli, "game", "show", path))
    corrected = statistics.median(by_command() for _ in range(RUNS))
    opened = median_seconds(lambda: Session(path).board)
    decided = statistics.median(in_an_open_game() for _ in range(RUNS))
    return {
        "`game show` (ms)": shown * 1000,
        "`game do` with the correction (ms)": corrected * 1000,
        "times as long": corrected / shown,
        "in a running program: opening, with its map (ms)": opened * 1000,
        "the correction (ms)": decided * 1000,
        "times as long, in the program": decided / opened,
    }


def main() -> None:
    starts = {
        "crayon, books only": _crayon_books,
        "crayon, `anatolia`": _crayon_board,
        "18xx, 1830": _18xx,
        "Settlers": _settlers,
        "travel": _travel,
    }
    with tempfile.TemporaryDirectory() as scratch:
        paths = {name: Path(scratch) / f"{n}.game" for n, name in enumerate(starts)}
        print_table(
            {name: _measure(path, _played(starts[name], path)) for name, path in paths.items()}
        )


if __name__ == "__main__":
    main()
