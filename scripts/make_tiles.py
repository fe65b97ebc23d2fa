"""Writes resources/tiles/library.toml from a copy of github.com/18xx-maker/18xx-maker.

    python -m scripts.make_tiles PATH/TO/18xx-maker

Each tile is read from its picture, as the importer reads a game's own tiles.
"""

import json
import sys
from collections import defaultdict
from pathlib import Path

from engine.games.rails18xx.lists import TILE_COLORS
from engine.games.rails18xx.maker.source import JsonObject, SkippedReport
from engine.games.rails18xx.maker.supply import drawn_tile

_FILES = ("yellow", "green", "brown", "gray", "other")
_HEADING = """\
# The tiles of 18xx-maker's library (MIT licence, Copyright (c) 2024 18xx Maker), in our notation.
# Written by scripts/make_tiles.py. An imported game that names one gets it as a tile of its own.
"""


def main(repository: Path) -> None:
    pictures: dict[str, object] = {}
    for stem in _FILES:
        pictures |= json.loads((repository / f"src/data/tiles/{stem}.json").read_text("utf-8"))
    report, lines = SkippedReport(), defaultdict(list)
    for name, picture in pictures.items():
        if tile := drawn_tile(name, JsonObject(picture, name, "tiles", report, (name,))):
            notation = json.dumps(str(tile.track), ensure_ascii=False)
            lines[tile.color].append(f"{json.dumps(name)} = {notation}\n")
    tables = (f"\n[{color}]\n{''.join(lines[color])}" for color in TILE_COLORS if lines[color])
    target = Path(__file__).parent.parent / "resources/tiles/library.toml"
    target.write_text(_HEADING + "".join(tables), "utf-8")
    print(f"{sum(map(len, lines.values()))} of {len(pictures)} tiles")
    print(*report.lines(), *report.remarks(), sep="\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
