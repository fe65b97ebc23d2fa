"""The standard tiles, and a map's supply."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache

from engine.board.model import Map
from engine.core import folders, names, toml_values
from engine.core.fields import Values
from engine.games.rails18xx.lists import TILE_COLORS, TILES
from engine.games.rails18xx.track import Track, TrackError, color_name, parse


@dataclass(frozen=True)
class Tile:
    name: str
    color: str
    track: Track
    count: int = 1
    is_endless: bool = False
    """Its count then says only how many are printed."""

    def is_used_up(self, laid: int) -> bool:
        return laid >= self.count and not self.is_endless


def standard() -> Mapping[str, Tile]:
    return bundled_set("standard")


@cache
def bundled_set(stem: str) -> Mapping[str, Tile]:
    path = folders.bundled("resources") / "tiles" / f"{stem}.toml"
    return {
        name: Tile(name, color, parse(notation))
        for color, tiles in toml_values.parse(path.read_text("utf-8"), str(path)).items()
        for name, notation in tiles.items()
    }


def tile_of(values: Values) -> Tile:
    """From a row of `[[tiles]]`. Raises `TrackError`."""
    name, notation = values["name"], values.get("track", "")
    usual = standard().get(names.find(name, standard()) or "")
    if not usual and not notation:
        raise TrackError("it is not a standard tile. Give its color and track.")
    color = color_name(values.get("color", "")) or (usual.color if usual else "yellow")
    if color not in TILE_COLORS:
        raise TrackError(f'"{names.shorten(color)}" is no colour. {names.hint(color, TILE_COLORS)}')
    tile = Tile(name, color, usual.track if usual and not notation else parse(notation))
    return replace(tile, count=values.get("count", 1), is_endless=values.get("endless", False))


def _supply(board: Map) -> Mapping[str, Tile]:
    tiles = {}
    for record in board.listed(TILES.name):
        try:
            tiles[record.fields["name"]] = tile_of(record.fields)
        except TrackError:
            continue  # `check` reports it
    return tiles


def supply(board: Map) -> Mapping[str, Tile]:
    """The map's tiles by name, in its order, with the count that the game comes with."""
    return board.derived(_supply)
