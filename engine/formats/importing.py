"""Maps that other programs made. A file is told by what it holds, and not by its name."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from engine.core import files, names
from engine.core.errors import BoardwrightError
from engine.plugin.imported import Imported
from engine.plugin.registry import all_games, game_named

if TYPE_CHECKING:
    from engine.formats.tiled.reading import TiledMap
    from engine.formats.tiled.tile_colors import TileColor
    from engine.formats.tiled.tilesets import Tile

SUFFIXES = (".tmx", ".tmj", ".json", ".xml", ".tsx")


class ImportableFile(NamedTuple):
    content: "TiledMap | Imported"
    """A Tiled map still needs a game and terrains. Any other is ready."""
    remarks: tuple[str, ...]
    """On its encoding."""


def is_importable(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES


@contextmanager
def reporting_damage(path: Path) -> Iterator[None]:
    from engine.formats.tiled import documents, layers, reading

    try:
        yield
    except documents.DamagedFile as error:
        advice = {
            layers.TooLarge: "Make the map smaller in the program that made it.",
            reading.NotHexagonal: "Give a hexagonal Tiled map with tiles on it.",
        }.get(type(error), "Save it again from the program that made it.")
        raise BoardwrightError(f"Cannot import {path}: {error}. {advice}") from None


def read_importable(path: Path, encoding: str | None = None) -> ImportableFile:
    decoded = files.decode(files.read_bytes(path), str(path), encoding)
    return ImportableFile(_parse(decoded.text, path), decoded.remarks(path.name))


def _parse(written: str, path: Path) -> "TiledMap | Imported":
    from engine.formats.tiled import documents, reading

    start = written.lstrip()[:1]
    with reporting_damage(path):
        if start == "<":
            reading.refuse_unfit(documents.heading(written))
            return reading.TiledMap(documents.from_xml(written), path)
        is_json = start in ("{", "[") or (start and path.suffix.lower() in (".json", ".tmj"))
        data = documents.from_json(written) if is_json else {}
        if "tilewidth" in data or "layers" in data:
            return reading.TiledMap(data, path)
    readers = [game.importer for game in all_games() if game.importer]
    for reader in readers:
        if done := reader.read(data, path):
            return done
    kinds = " or ".join(["a Tiled map", *(reader.label for reader in readers)])
    cause = "it is empty" if not start else f"it is not {kinds}"
    raise BoardwrightError(f"Cannot import {path}: {cause}. Check that it is the right file.")


def _variation(found: "TiledMap | Imported", wanted: str, path: Path) -> Imported:
    offered = found.variations if isinstance(found, Imported) else {}
    numbered = {str(number): name for number, name in enumerate(offered, 1)}
    name = names.find(wanted, offered) or numbered.get(wanted)
    if name and (done := offered[name]()):
        return done
    advice = names.hint(wanted, offered) if len(offered) > 1 else "It holds one map only."
    raise BoardwrightError(f'{path} has no variation "{names.shorten(wanted)}". {advice}')


def read_map(
    path: Path,
    game: str | None,
    tiles: Mapping[str, str],
    variation: str | None,
    encoding: str | None,
    colors_of: "Callable[[Mapping[int, Tile]], Mapping[int, TileColor]]",
) -> Imported:
    """`colors_of` is asked only about tiles that have a picture and no terrain."""
    from engine.formats.tiled.tilesets import remembered

    found, remarks = read_importable(path, encoding)
    wanted = game_named(game) if game else None
    if variation:
        found = _variation(found, variation, path)
    if isinstance(found, Imported):
        if wanted and wanted.name != found.board.game:
            raise BoardwrightError(f"{path} is a game of {found.board.game}, not {wanted.name}.")
    else:
        wanted = wanted or found.usual_game
        with reporting_damage(path):
            given = found.checked(wanted, tiles)
            chosen = remembered() | given
            matches = found.matches(wanted, chosen)
            nameless = {n: t for n, t in found.tiles.items() if t.picture and matches[n] is None}
            colors = colors_of(nameless) if nameless else {}
            remarks += tuple(found.guess_remarks(wanted, found.guesses(wanted, chosen, colors)))
            found = replace(found.board(wanted, chosen, colors), matches=given)
    return replace(found, remarks=[*remarks, *found.remarks])
