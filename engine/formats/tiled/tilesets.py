"""What a map's tiles are, and which terrain each stands for."""

import re
from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from engine.board.grid import NO_CELL, SEA
from engine.core import fields, files, folders, names, toml_values
from engine.core.errors import BoardwrightError
from engine.formats.tiled import documents
from engine.formats.tiled.documents import Node, children, properties, text, whole
from engine.plugin.game import Terrain

CLEAR = "."
SEE_THROUGH = ""
"""As a match: the tile is decoration, and what lies under it counts."""
_USUAL_WORDS = {
    SEA: "sea water ocean lake",
    CLEAR: "clear plain grass grassland land",
    "m": "mountain",
    "a": "alpine alps glacier",
    "s": "swamp marsh bog",
    "d": "desert sand",
    "f": "forest wood tree",
    "h": "hill",
    "p": "pasture meadow",
    "g": "grain wheat field",
}


@dataclass(frozen=True)
class Tile:
    key: str
    """The same in every map that uses its tileset."""
    hints: tuple[str, ...] = ()
    """What its maker calls it, the most telling first."""
    picture: Path | None = None
    cut: tuple[int, int, int, int, int] | None = None
    """In a sheet: its number, width, height, margin and spacing."""
    cell_area: float = 0
    """In pixels. The picture may be far larger, to leave room for what stands on the ground."""
    words: tuple[str, ...] = ()
    """Of its other properties: each text, and the name of each flag that is on."""

    @property
    def label(self) -> str:
        return self.key + "".join(f" ({names.shorten(hint, 30)})" for hint in self.hints[:1])


class Tilesets:
    def __init__(self, top: Node, folder: Path, skipped: list[str]) -> None:
        self._sets: list[tuple[int, Node, Path, dict[int, Node]]] = []
        self._cell_area = documents.number(top, "tilewidth") * documents.number(top, "tileheight")
        for written in children(top, "tilesets"):
            node, home = written, folder
            if source := text(written, "source"):
                try:
                    node, home = documents.outside(folder, source)
                except BoardwrightError as error:
                    node = {"name": Path(source).stem}
                    skipped.append(f'the tileset "{names.shorten(source)}": {error}')
            tiles = {whole(tile, "id"): tile for tile in children(node, "tiles")}
            before_1_2 = node.get("tileproperties")
            for number, old in before_1_2.items() if isinstance(before_1_2, dict) else ():
                tiles.setdefault(whole({"id": number}, "id"), {})["properties"] = old
            self._sets.append((whole(written, "firstgid", 1), node, home, tiles))
        self._sets.sort(key=lambda entry: entry[0])
        self._firsts = [entry[0] for entry in self._sets]

    def _set_of(self, number: int) -> tuple[int, Node, Path, dict[int, Node]]:
        index = bisect_right(self._firsts, number) - 1
        return self._sets[index] if index >= 0 else (1, {}, Path(), {})

    def alignment(self, number: int) -> str:
        return text(self._set_of(number)[1], "objectalignment")

    def node(self, number: int) -> Node:
        first, _, _, tiles = self._set_of(number)
        return tiles.get(number - first, {})

    def tile(self, number: int) -> Tile:
        (first, sheet, home, _), own = self._set_of(number), self.node(number)
        given = {names.fold(key): value for key, value in properties(own).items()}
        hints = [text(given, "terrain"), text(own, "type", "class"), text(given, "name")]
        hints.append(Path(text(own, "image")).stem)
        key = f"{names.shorten(text(sheet, 'name')) or 'tile'} {number - first}"
        picture, cut = text(own, "image") or text(sheet, "image"), None
        if not own.get("image"):
            sizes = (
                whole(sheet, key, 0) for key in ("tilewidth", "tileheight", "margin", "spacing")
            )
            width, height, margin, spacing = sizes
            cut = number - first, width, height, margin, spacing
        picture = "" if files.is_on_another_machine(picture, home) else picture
        words = (name if value is True else value for name, value in given.items())
        return Tile(
            key,
            tuple(filter(None, hints)),
            home / picture.replace("\\", "/") if picture else None,
            cut,
            self._cell_area,
            tuple(word[:200] for word in words if isinstance(word, str) and len(word) > 2),
        )


def terrain_by_name(tile: Tile, terrains: Mapping[str, Terrain]) -> str | None:
    by_name = {names.fold(terrain.name): letter for letter, terrain in terrains.items()}
    by_word = {w: t for t, words in _USUAL_WORDS.items() for w in words.split() if t in terrains}
    for hint in (*tile.hints, *tile.words):
        if hint in terrains:
            return hint
        if names.fold(hint) in by_name:
            return by_name[names.fold(hint)]
        words = (
            word.lower().removesuffix("s") for word in re.findall("[A-Za-z][a-z]+|[A-Z]+", hint)
        )
        meant = {by_word.get(word) or by_word.get(f"{word}s") for word in words} - {None}
        if len(meant) == 1:
            return meant.pop()
    return None


def is_match(letter: str, terrains: Mapping[str, Terrain]) -> bool:
    return letter in terrains or letter in (NO_CELL, SEE_THROUGH)


def _memory() -> Path:
    return folders.user_folder() / "tiles.toml"


def remembered() -> dict[str, str]:
    path = _memory()
    if not files.is_file(path):
        return {}
    try:
        top = fields.table("", toml_values.parse(files.read_text(path), str(path)), ["tiles"])
        return {
            k: fields.text(k, v) for k, v in fields.table("tiles", top.get("tiles", {})).items()
        }
    except fields.FieldError as error:
        raise BoardwrightError(f"{path}: {error} Correct the file, or delete it.") from None


def remember(matches: Mapping[str, str]) -> None:
    if matches:
        written = f"format = 1\n\n[tiles]\n{toml_values.pairs_text(remembered() | dict(matches))}"
        files.ensure_folder(_memory().parent)
        files.write_bytes(_memory(), written.encode(errors="replace"))
