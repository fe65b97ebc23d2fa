"""Whole playtests, the sensible bot against the simple one, and a region to a printed game."""

import json
import sys
import tempfile
from pathlib import Path

import boardwright
from benchmarks.measuring import print_table, timed_cli
from benchmarks.simple_bot import sensible_bot_wins
from engine.board.model import Map

_GAMES = {"crayon": 100, "travel": 1000}
_DUELS = 100
_BUNDLED = ("anatolia", "world")
_REGION = "Peru"


def _playtest(name: str, board: Map) -> dict[str, float]:
    games = _GAMES[board.game]
    run = timed_cli("playtest", name, "--games", games, "--players", 4, "--cores", 2, "--json")
    answer = json.loads(run.output)
    return {
        "games of four players": answer["games"],
        "finished": answer["finished"],
        "median turns each": answer["median_turns"] or 0,
        "time (s)": run.seconds,
        "processor time, all processes (s)": run.processor_seconds,
        "memory of the largest process (MB)": run.megabytes,
    }


def _duels(board: Map) -> dict[str, float]:
    wins = sum(sensible_bot_wins(board, seed) for seed in range(_DUELS))
    return {f"sensible bot's wins in {_DUELS} games against the simple one": wins}


def _from_region_to_paper(folder: Path) -> dict[str, dict[str, float]]:
    path = folder / "region.toml"
    steps = {
        "generate": timed_cli(
            "generate", "--game", "crayon", "--region", _REGION, "--seed", 1, "-o", path
        ),
        "playtest of 40 games": timed_cli("playtest", path, "--games", 40, "--cores", 2),
        "print all": timed_cli("print", path, "--what", "all", "-o", folder / "region.pdf"),
    }
    columns = {
        "time (s)": {label: step.seconds for label, step in steps.items()},
        "processor time (s)": {label: step.processor_seconds for label, step in steps.items()},
    }
    return {name: rows | {"together": sum(rows.values())} for name, rows in columns.items()}


def main() -> None:
    boards = {name: boardwright.load_map(name) for name in sys.argv[1:] or _BUNDLED}
    columns = {name: _playtest(name, b) for name, b in boards.items() if b.game in _GAMES}
    with tempfile.TemporaryDirectory() as folder:
        chain = {} if sys.argv[1:] else _from_region_to_paper(Path(folder))
    # Last, since a child's memory is counted from that of the process that starts it.
    for name, board in boards.items():
        if board.game == "crayon":
            columns[name] |= _duels(board)
    print_table({Path(name).stem: column for name, column in columns.items()})
    if chain:
        print()
        print_table(chain)


if __name__ == "__main__":
    main()
