"""Reading another program's map. The engine's readers have no Qt, which a tile's colour needs."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from engine.formats.importing import read_map
from engine.plugin.imported import Imported

if TYPE_CHECKING:
    from engine.formats.tiled.tile_colors import TileColor
    from engine.formats.tiled.tilesets import Tile


def _tile_colors(tiles: "Mapping[int, Tile]") -> "Mapping[int, TileColor]":
    from engine.render import fonts
    from engine.render.tile_pictures import read_tile_pictures

    fonts.start()  # an SVG may have text
    return read_tile_pictures(tiles).colors


def import_map(
    path: str | os.PathLike[str],
    *,
    game: str | None = None,
    tiles: Mapping[str, str] | None = None,
    variation: str | None = None,
    encoding: str | None = None,
) -> Imported:
    """Read a map that another program made. Nothing is written.

    The result has the `board`, and the lists `skipped` and `remarks`. For a Tiled map, `game` names
    the rule set, and `tiles` gives the letter of a terrain for a tile, such as {"hex mini 3": "m"}.
    Of a file with several maps, `variation` chooses one by its name, or its number from 1.
    `encoding` is the file's, where it is neither Unicode nor the system's code page.
    """
    return read_map(Path(path), game, tiles or {}, variation, encoding, _tile_colors)
