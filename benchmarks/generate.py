"""Generating a map of a real region and of an invented world, as a whole process.

Name the folder of another version's source to compare usual drafts with its own.
"""

import contextlib
import statistics
import sys
import tempfile
from pathlib import Path

from benchmarks.measuring import print_table, timed_cli
from engine.generate.request import games_that_generate

PLACES = {"Italy": "--region=Italy", "Europe": "--region=Europe", "invented": "--invent"}


def compare(other: Path) -> None:
    """Processor time here over that there: medians of three, taken in turn."""
    columns: dict[str, dict[str, float]] = {}
    with tempfile.TemporaryDirectory() as folder:
        for game in games_that_generate():
            for region in ("Italy", "Europe"):
                asked = "generate", "--game", game.name, PLACES[region], "-o"
                ratios = []
                for _ in range(3):
                    ours = timed_cli(*asked, Path(folder) / "ours.toml")
                    with contextlib.chdir(other):  # `python -m` looks here first
                        theirs = timed_cli(*asked, Path(folder) / "theirs.toml")
                    ratios.append(ours.processor_seconds / theirs.processor_seconds)
                columns.setdefault(f"{region}, ratio", {})[game.name] = statistics.median(ratios)
                columns.setdefault(f"{region} (MB)", {})[game.name] = ours.megabytes
    print_table(columns)


def main() -> None:
    columns: dict[str, dict[str, float]] = {}
    with tempfile.TemporaryDirectory() as folder:
        output = str(Path(folder) / "a.toml")
        for game in games_that_generate():
            for region, where in PLACES.items():
                for name, size in (("usual", "1"), ("×10", "10")):
                    asked = "--game", game.name, where, "--size", size, "-o", output
                    figures = timed_cli("generate", *asked)[1:]
                    for unit, figure in zip(("s", "CPU s", "MB"), figures, strict=True):
                        columns.setdefault(f"{name} ({unit})", {})[f"{game.name}, {region}"] = (
                            figure
                        )
    print_table(columns)


if __name__ == "__main__":
    if sys.argv[1:]:
        compare(Path(sys.argv[1]))
    else:
        main()
