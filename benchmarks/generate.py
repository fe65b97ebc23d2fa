"""Generating a map of a real region and of an invented world, as a whole process."""

import tempfile
from pathlib import Path

from benchmarks.measuring import print_table, timed_cli
from engine.generate.request import games_that_generate

PLACES = {"Italy": "--region=Italy", "Europe": "--region=Europe", "invented": "--invent"}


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
    main()
