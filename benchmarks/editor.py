"""Drawing, launching, checking, printing and exporting a board."""

import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

import boardwright
from benchmarks import boards
from benchmarks.measuring import RUNS, cli, map_files, median_seconds, print_table, run, seconds

ROWS = {
    "pan": "a frame of panning, 95th percentile (ms)",
    "zoom": "a frame of zooming, 95th percentile (ms)",
    "paint": "a frame of painting, 95th percentile (ms)",
    "checking": "a frame of a drag begun while a check runs, 95th percentile (ms)",
    "slowest": "the same, slowest (ms)",
    "sharp": "sharp again after a zoom, worst of 24 (s)",
    "launch": "launch to a sharp, usable board (s)",
    "named": "the same, until all names are placed (s)",
    "bare": "a bare Qt window, with shapely and the file read (s)",
    "times bare": "launch against the bare window, where the target is 3 (times)",
    "check": "full check (s)",
    "pdf": "tiled A4 PDF, whole process (s)",
    "png": "4096 px PNG, whole process (s)",
    "plain": "the same, plain: in the ink-saving theme (s)",
    "tiled": "the terrain alone by `tmxrasterizer` (s)",
    "ratio": "the plain PNG against `tmxrasterizer` (times)",
    "memory": "peak memory of the editor (MB)",
}


def launch(module: str, *arguments: object) -> float:
    started = time.perf_counter()
    command = [sys.executable, "-m", f"benchmarks.{module}", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as child:
        assert child.stdout and child.stdout.readline()
        return time.perf_counter() - started


def _in_turns(timers: Mapping[str, Callable[[], float]]) -> dict[str, float]:
    """Medians, for which all meet the same load on the machine."""
    rounds = [{key: timer() for key, timer in timers.items()} for _ in range(2 * RUNS + 1)]
    return {key: statistics.median(times[key] for times in rounds) for key in timers}


def measure(path: Path, folder: Path) -> dict[str, float]:
    board = boardwright.load_map(path)
    results: dict[str, float] = json.loads(run(sys.executable, "-m", "benchmarks.window", path))
    results |= _in_turns(
        {
            "launch": partial(launch, "launching", path),
            "named": partial(launch, "launching", path, "named"),
            "bare": partial(launch, "bare_window", path),
        }
    )
    results["times bare"] = results["launch"] / results["bare"]
    results["check"] = median_seconds(lambda: boardwright.check_map(board))
    results["pdf"] = median_seconds(lambda: cli("print", path, "-o", folder / "out.pdf"))
    export = partial(cli, "export", path, "-o", folder / "out.png", "--width", 4096)
    jobs: dict[str, Callable[[], object]] = {
        "png": export,
        "plain": partial(export, "--theme", "ink-saving"),
    }
    if board.grid and shutil.which("tmxrasterizer"):
        boards.write_tiled_map(board.grid, folder / "map.tmx", 4096)
        jobs["tiled"] = lambda: run("tmxrasterizer", folder / "map.tmx", folder / "tiled.png")
    results |= _in_turns({key: partial(seconds, job) for key, job in jobs.items()})
    if "tiled" in jobs:
        results["ratio"] = results["plain"] / results["tiled"]
    return {label: results[key] for key, label in ROWS.items() if key in results}


def main(named: Sequence[str] = ()) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        paths = map_files(named, Path(scratch))
        print_table({name: measure(path, Path(scratch)) for name, path in paths.items()})


if __name__ == "__main__":
    main(sys.argv[1:])
