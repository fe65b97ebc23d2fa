"""Reading simulated photos of boards: how much is right, how fast, and in how much memory."""

import json
import os
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from PySide6.QtGui import QGuiApplication

import boardwright
from benchmarks.camera import STYLES, Camera, Shot, examples_of, invented_board, mistakes
from benchmarks.measuring import print_table, timed_cli
from engine.board.model import Map
from engine.photo import work
from engine.photo.patches import measure
from engine.photo.terrain import read_terrain
from engine.render.photos import jpeg_of, under_the_grid

CASES = (
    ("atlas", "anatolia", Shot(tilt=20, turn=4, fold=6, glare=0.5)),
    ("classic", "flat", Shot(tilt=30, turn=100, fold=12, glare=0.7)),
    ("night", "fennoscandia", Shot(tilt=15, turn=170, fold=8, glare=0.4)),
    ("hexes", "anatolia", Shot(tilt=25, turn=-8, fold=10, glare=0.6)),
    # These styles were kept out of the tuning.
    ("old-map", "anatolia", Shot(tilt=30, turn=-12, fold=8, glare=0.5)),
    ("ink-saving", "fennoscandia", Shot(tilt=20, turn=85, fold=5, glare=0.4)),
    ("rings", "flat", Shot(tilt=40, turn=20, fold=-8, glare=0.5)),
    ("colours", "pointy", Shot(tilt=15, turn=-35, fold=10, glare=0.6)),
)


def _board(name: str) -> Map:
    is_invented = name in ("flat", "pointy")
    return invented_board(64, 48, name, "maf") if is_invented else boardwright.load_map(name)


def _take_photo(style: str, name: str, shot: Shot, path: Path) -> list[str]:
    """Gives the examples, as the command takes them."""
    board = _board(name)
    assert board.grid
    camera = Camera(board, shot)
    path.write_bytes(jpeg_of(camera.photo(STYLES[style], board)))
    pixels = {camera.pixel(board.grid.centre(c)): each for c, each in examples_of(board).items()}
    return [f"--example={each}={at.real:.0f},{at.imag:.0f}" for at, each in pixels.items()]


def _judge(name: str, path: Path, doubtful: list[list[int]]) -> dict[str, float]:
    truth, read = _board(name).grid, boardwright.load_map(path)
    assert truth and read.grid
    wrong, count = mistakes(truth, read.grid)
    patches, started = measure(read.grid, under_the_grid(read)), time.process_time()
    read_terrain(patches, work.noted(read, work.EXAMPLES), ".")
    return {
        "mileposts": count,
        "wrong or false": len(wrong),
        "in doubt": len(doubtful),
        "wrong, and not in doubt": sum(list(cell) not in doubtful for cell in wrong),
        "an example (CPU s)": time.process_time() - started,
    }


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the installed command has it
    columns: dict[str, dict[str, float]] = {}
    # The heavy work has a process of its own, or the command would inherit its peak of memory.
    pool = ProcessPoolExecutor(1, get_context("spawn"), _start_qt)
    with tempfile.TemporaryDirectory() as folder, pool:
        photo, output = Path(folder) / "photo.jpg", Path(folder) / "map.toml"
        for style, name, shot in CASES:
            examples = pool.submit(_take_photo, style, name, shot, photo).result()
            timed = timed_cli("trace", photo, "-o", output, "--json", *examples)
            figures = pool.submit(
                _judge, name, output, json.loads(timed.output)["doubtful"]
            ).result()
            figures |= {"trace (CPU s)": timed.processor_seconds, "MB": timed.megabytes}
            for heading, figure in figures.items():
                columns.setdefault(heading, {})[f"{style}, {name}"] = figure
    print_table(columns)


def _start_qt() -> None:
    QGuiApplication([])


if __name__ == "__main__":
    main()
