"""Reading simulated photos of boards: how much is right, how fast, and in how much memory."""

import json
import tempfile
import time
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


def _figures(style: str, board: Map, shot: Shot, folder: Path) -> dict[str, float]:
    assert board.grid
    camera, photo, output = Camera(board, shot), folder / "photo.jpg", folder / "map.toml"
    photo.write_bytes(jpeg_of(camera.photo(STYLES[style], board)))
    pixels = {camera.pixel(board.grid.centre(c)): each for c, each in examples_of(board).items()}
    examples = (f"--example={each}={at.real:.0f},{at.imag:.0f}" for at, each in pixels.items())
    timed = timed_cli("trace", photo, "-o", output, "--json", *examples)
    read, doubtful = boardwright.load_map(output), json.loads(timed.output)["doubtful"]
    assert read.grid
    wrong, count = mistakes(board.grid, read.grid)
    patches, started = measure(read.grid, under_the_grid(read)), time.process_time()
    read_terrain(patches, work.noted(read, work.EXAMPLES), ".")
    return {
        "an example (CPU s)": time.process_time() - started,
        "mileposts": count,
        "wrong or false": len(wrong),
        "wrong (%)": 100 * len(wrong) / count,
        "in doubt": len(doubtful),
        "wrong and not in doubt": len(wrong.keys() - set(map(tuple, doubtful))),
        "trace (CPU s)": timed.processor_seconds,
        "MB": timed.megabytes,
    }


def main() -> None:
    _application = QGuiApplication([])
    columns: dict[str, dict[str, float]] = {}
    with tempfile.TemporaryDirectory() as folder:
        for style, name, shot in CASES:
            for heading, figure in _figures(style, _board(name), shot, Path(folder)).items():
                columns.setdefault(heading, {})[f"{style}, {name}"] = figure
    print_table(columns)


if __name__ == "__main__":
    main()
