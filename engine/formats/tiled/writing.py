"""A board as a TMX file, with all that is needed to bring it back whole."""

import base64
import zlib
from collections.abc import Iterable, Mapping
from itertools import count
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import numpy as np

from engine.board.grid import Grid
from engine.board.hexes import Hexes
from engine.board.model import Item, Map, Zone
from engine.core.errors import BoardwrightError
from engine.formats.map_writer import map_text
from engine.formats.tiled import frame, marks
from engine.formats.tiled.layers import MOST_IN_ALL_LAYERS, Numbers
from engine.formats.tiled.marks import Mark, plain
from engine.plugin.registry import game_named

ZONE_TILES = 7
"""They follow the terrains in the tileset."""
_TYPES = {bool: "bool", int: "int", float: "float"}
_GROUP_COLORS = {"edges": "#2f7fc1", "links": "#245f82", "places": "#c0392b"}


def tile_size(grid: Grid) -> tuple[int, int]:
    size = frame.TILE_ALONG, frame.TILE_ACROSS
    return size[::-1] if grid.flat else size


def _add(parent: Element, tag: str, **attributes: object) -> Element:
    written = {
        k: f"{round(v, 3):.10g}" if isinstance(v, float) else str(v) for k, v in attributes.items()
    }
    return SubElement(parent, tag, {key: plain(value) for key, value in written.items()})


def _add_properties(parent: Element, values: Mapping[str, object]) -> None:
    holder = _add(parent, "properties")
    for name, value in values.items():
        written = str(value).lower() if isinstance(value, bool) else str(value)
        kind = {"type": _TYPES[type(value)]} if type(value) in _TYPES else {}
        _add(holder, "property", name=name, **kind, value=written)


def _packed(content: bytes) -> str:
    return base64.b64encode(zlib.compress(content)).decode()


def _add_layer(
    root: Element, number: int, name: str, numbers: Numbers, values: Mapping[str, object]
) -> Element:
    layer = _add(
        root, "layer", id=number, name=name, width=numbers.shape[1], height=numbers.shape[0]
    )
    if values:
        _add_properties(layer, values)
        data = _add(layer, "data", encoding="base64", compression="zlib")
        data.text = _packed(numbers.astype("<u4").tobytes())
    else:
        rows = (",".join(map(str, row)) for row in numbers.tolist())
        _add(layer, "data", encoding="csv").text = "\n" + ",\n".join(rows) + "\n"
    return layer


def _add_object(group: Element, number: int, mark: Mark) -> None:
    at, is_text = mark.points[0], mark.shape == "text"
    more: dict[str, object] = {"name": mark.name} if mark.name and not is_text else {}
    if is_text:
        lines = mark.name.split("\n")
        box = complex(0.7 * (max(map(len, lines)) + 1), 1.4 * len(lines)) * mark.size
        at -= marks.turned(box / 2, mark.angle)
        more = {"width": box.real, "height": box.imag, "rotation": float(mark.angle)}
    made = _add(group, "object", id=number, type=mark.kind, x=at.real, y=at.imag, **more)
    _add_properties(made, mark.properties)
    if is_text:
        size = round(mark.size)
        _add(made, "text", pixelsize=size, halign="center", valign="center").text = mark.name
    elif mark.shape == "point":
        _add(made, "point")
    else:
        steps = (point - at for point in mark.points)
        _add(
            made,
            mark.shape,
            points=" ".join(f"{round(p.real, 3):.10g},{round(p.imag, 3):.10g}" for p in steps),
        )


def _add_tileset(root: Element, board: Map, grid: Grid, picture: str) -> dict[str, int]:
    terrains, (width, height) = game_named(board.game).terrains_of(board), tile_size(grid)
    tiles = len(terrains) + ZONE_TILES
    sizes = {"tilewidth": width, "tileheight": height, "tilecount": tiles, "columns": tiles}
    tileset = _add(root, "tileset", firstgid=1, name=f"Boardwright {board.game}", **sizes)
    _add(tileset, "image", source=picture, width=width * tiles, height=height)
    for number, (letter, terrain) in enumerate(terrains.items()):
        _add_properties(_add(tileset, "tile", id=number, type=terrain.name), {"terrain": letter})
    return {letter: number for number, letter in enumerate(terrains, 1)}


def _zone_numbers(zone: Zone, grid: Grid, tile: int) -> Numbers:
    numbers = np.zeros((grid.height, grid.width), np.uint32)
    for column, row in filter(grid.holds, zone.cells):
        numbers[row, column] = tile
    return numbers


def tmx(board: Map, folder: Path, picture: str) -> bytes:
    """`picture` names the tileset's image, which is the caller's to write."""
    if not (grid := board.grid):
        raise BoardwrightError(
            f"{board.title} has no hexes, so Tiled cannot take it. Export a picture."
        )
    if grid.width * grid.height * (1 + len(board.zones)) > MOST_IN_ALL_LAYERS:
        raise BoardwrightError(
            f"With a layer a zone, this map is past the limit of {MOST_IN_ALL_LAYERS:,} tiles."
        )
    (width, height), layer_ids, object_ids = tile_size(grid), count(1), count(1)
    root = _add(
        Element("file"), "map", version="1.8", orientation="hexagonal", renderorder="right-down",
        width=grid.width, height=grid.height, tilewidth=width, tileheight=height, infinite=0,
        hexsidelength=frame.TILE_SIDE, staggeraxis="x" if grid.flat else "y", staggerindex="odd",
    )  # fmt: skip
    own = {"title": board.title, "game": board.game, "size_mm": grid.size_mm}
    _add_properties(root, own | {marks.WHOLE_MAP: _packed(map_text(board, folder).encode())})
    tiles = _add_tileset(root, board, grid, picture)
    ground = np.array([[tiles.get(letter, 0) for letter in row] for row in grid.rows], np.uint32)
    _add_layer(root, next(layer_ids), "Terrain", ground, {})
    view, groups = frame.TiledCoordinates(Hexes(grid.layout, grid.size_mm)), dict[str, Element]()
    named: Iterable[tuple[int, tuple[str, Item]]] = enumerate(marks.originals(board))
    for index, (key, item) in named:
        if isinstance(item, Zone):
            numbers = _zone_numbers(item, grid, len(tiles) + 1 + index % ZONE_TILES)
            values = {"zone": item.kind, **marks.properties_of(item, key)}
            _add_layer(root, next(layer_ids), item.name, numbers, values).set("opacity", "0.25")
        for mark in marks.marks_of(item, key, board, view):
            if (name := key.split()[0]) not in groups:
                color = _GROUP_COLORS.get(name, "#555555")
                groups[name] = _add(
                    root, "objectgroup", id=next(layer_ids), name=name.title(), color=color
                )
            _add_object(groups[name], next(object_ids), mark)
    root.attrib |= {"nextlayerid": str(next(layer_ids)), "nextobjectid": str(next(object_ids))}
    indent(root, " ")
    return b'<?xml version="1.0" encoding="UTF-8"?>\n' + tostring(root, "unicode").encode() + b"\n"
