"""From Tiled's objects to a map's items."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path
from typing import Any

from engine.board import chains
from engine.board.contours import span
from engine.board.hexes import Cell, Point
from engine.board.model import Item, Map, rounded
from engine.board.shapes import bounds, contains, grown
from engine.core import names, toml_values
from engine.core.errors import BoardwrightError
from engine.core.fields import Field, FieldError
from engine.formats.item_reader import ItemReader
from engine.formats.tiled import documents
from engine.formats.tiled.documents import (
    DamagedFile,
    Node,
    children,
    number,
    properties,
    text,
    whole,
)
from engine.formats.tiled.frame import TiledCoordinates
from engine.formats.tiled.layers import TILE_BITS
from engine.formats.tiled.marks import HEX, LABEL, ORIGINAL, Mark, turned
from engine.formats.tiled.tilesets import Tilesets
from engine.plugin.registry import game_named

_MOST_EDGES = 20_000


@dataclass(frozen=True)
class Template:
    node: Node
    tilesets: Tilesets
    """Its own, by which its tile is numbered."""


def read_template(name: str, folder: Path, skipped: list[str]) -> Template:
    try:
        top, home = documents.outside(folder, name)
    except BoardwrightError as error:
        raise DamagedFile(f'its template "{names.shorten(name)}" cannot be used: {error}') from None
    node = top.get("object") or next(iter(children(top, "objects")), {})
    if not isinstance(node, dict):
        raise DamagedFile(f'its template "{names.shorten(name)}" holds no object')
    if isinstance(top.get("tileset"), dict):  # as JSON has it
        top = {"tilesets": [top["tileset"]]}
    return Template(node, Tilesets(top, home, skipped))


def with_template(node: Node, template: Template) -> Node:
    return template.node | node | {"properties": properties(template.node) | properties(node)}


def mark_of(node: Node, offset: complex, tilesets: Tilesets) -> Mark:
    """A box, an ellipse or a tile counts as the point in its middle."""
    at, angle = complex(number(node, "x"), number(node, "y")) + offset, number(node, "rotation")
    width, height = number(node, "width"), number(node, "height")
    kind, name, values = text(node, "type", "class"), text(node, "name"), properties(node)
    for shape in ("polyline", "polygon"):
        if points := [complex(number(p, "x"), number(p, "y")) for p in children(node, shape)]:
            return Mark(shape, kind, name, tuple(at + turned(p, angle) for p in points), values)
    middle = complex(width, height) / 2
    if isinstance(words := node.get("text"), dict):
        spot, size = at + turned(middle, angle), number(words, "pixelsize", 16)
        return Mark("text", LABEL, text(words, "text"), (spot,), values, size, angle)
    if tile := whole(node, "gid", 0) & TILE_BITS:
        anchor, own = tilesets.alignment(tile), tilesets.node(tile)
        anchor = "bottomleft" if anchor in ("", "unspecified") else anchor
        right = 1 if "left" in anchor else -1 if "right" in anchor else 0
        down = 1 if "top" in anchor else -1 if "bottom" in anchor else 0
        middle = complex(right * width, down * height) / 2
        kind, values = kind or text(own, "type", "class"), properties(own) | values
    return Mark("point", kind, name, (at + turned(middle, angle),), values)


def _value(value: Any, field: Field | None) -> Any:
    if not isinstance(value, str) or (field and field.type in ("text", "choice", "color")):
        return value
    if value[:1] in ("[", "{") or (field and field.type != "names"):
        try:
            return toml_values.parse(f"value = {value}", "")["value"]
        except BoardwrightError:
            return value
    return [name.strip() for name in value.split(",")] if field else value


class ItemMaker:
    """Each method raises `FieldError`, with the reason why something cannot come over."""

    def __init__(self, board: Map, frame: TiledCoordinates) -> None:
        self.board, self._frame, self._hexes = board, frame, frame.hexes
        self._game = game_named(board.game)
        self._readers = ItemReader(self._game, board.grid).by_group

    def _made(
        self, group: str, own: dict[str, Any], given: dict[str, Any], declared: Sequence[Field]
    ) -> Item:
        known = {field.key: field for field in declared}
        values = {
            key: _value(value, known.get(names.fold(key)))
            for key, value in given.items()
            if key != ORIGINAL and value is not None
        }
        try:
            toml_values.inline(values).encode()
        except (TypeError, ValueError, RecursionError):
            raise FieldError(
                "", "one of its properties has a value that no map can hold."
            ) from None
        return self._readers[group]({**values, **own})

    def zone(self, kind: str, name: str, cells: Sequence[Cell], given: dict[str, Any]) -> Item:
        declared = next(zone for zone in self._game.zones if zone.name == kind).fields
        own = {"kind": kind, "name": name, "cells": [list(cell) for cell in cells]}
        return self._made("zones", own, given, declared)

    def is_link(self, mark: Mark) -> bool:
        return mark.shape == "polyline" and bool(
            names.find(mark.kind, (k.name for k in self._game.links))
        )

    def item(self, marks: Sequence[Mark]) -> Item:
        """Only a course has more than one mark."""
        mark, game = marks[0], self._game
        points = [self._frame.to_board(point) for point in mark.points]
        near = grown((0, 0, *self.board.size), 3 * self._hexes.size_mm)
        lines = [[self._frame.to_board(point) for point in other.points] for other in marks]
        if not all(contains(near, point) for line in lines for point in line):
            raise FieldError("", "it lies off the board.")
        if mark.shape == "text":
            size = round(mark.size / self._frame.pixels_per_mm, 1)
            own = {"text": mark.name, "xy": list(rounded(points[0])), "size_mm": size}
            return self._made(
                "labels", own | {"angle": math.fmod(mark.angle, 360)}, mark.properties, ()
            )
        if mark.shape == "point" and names.fold(mark.kind) == HEX and game.hexes:
            at = {"at": list(self._hexes.cell_at(points[0]))}
            return self._made("hexes", at, mark.properties, game.hexes.fields)
        makers: dict[str, Callable[[str], Item]] = {}
        if mark.shape == "point":
            makers |= {k.name: lambda kind: self._place(kind, mark, points[0]) for k in game.places}
        else:
            closed = [line + line[:1] for line in lines] if mark.shape == "polygon" else lines
            makers |= {k.name: lambda kind: self._course(kind, mark, closed) for k in game.edges}
        if mark.shape == "polyline":
            makers |= {k.name: lambda kind: self._link(kind, mark, points) for k in game.links}
        if mark.shape == "polygon":
            makers |= {k.name: lambda kind: self._area(kind, mark, points) for k in game.zones}
        if kind := names.find(mark.kind, makers):
            return makers[kind](kind)
        raise FieldError("", f"a {mark.shape} needs one of the classes {', '.join(makers)}.")

    def _place(self, kind: str, mark: Mark, point: Point) -> Item:
        declared, hexes = self._game.place_kind(kind), self._hexes
        own: dict[str, Any] = {"name": mark.name, "kind": kind}
        if declared.on_corner:
            own["corner"] = [list(cell) for cell in hexes.cells_around(hexes.corner_at(point))]
        else:
            own["at"] = list(hexes.cell_at(point))
        return self._made("places", own, mark.properties, declared.fields)

    def _course(self, kind: str, mark: Mark, lines: Sequence[Sequence[Point]]) -> Item:
        length = sum(math.dist(*leg) for line in lines for leg in pairwise(line))
        if length > _MOST_EDGES * self._hexes.size_mm / 2:
            raise FieldError("", f"it is longer than the limit of {_MOST_EDGES:,} edges.")
        edges = dict.fromkeys(edge for line in lines for edge in chains.snap(self._hexes, line))
        if not edges:
            raise FieldError("", "it is shorter than the side of a hex.")
        own = {"kind": kind, "name": mark.name, "between": [list(map(list, e)) for e in edges]}
        return self._made("edges", own, mark.properties, self._game.edge_kind(kind).fields)

    def _end(self, point: Point, named: object) -> str:
        """The place that it lies on; failing that, the one that it names."""
        board, reach = self.board, self._hexes.size_mm * 0.8
        near = [p for p in board.places if math.dist(board.position(p), point) < reach]
        near.sort(key=lambda p: (p.name != named, math.dist(board.position(p), point)))
        if not near and not named:
            raise FieldError("", "one of its ends is at no place.")
        return near[0].name if near else str(named)

    def _link(self, kind: str, mark: Mark, points: Sequence[Point]) -> Item:
        given = dict(mark.properties)
        ends = [self._end(points[at], given.pop(key, "")) for at, key in ((0, "from"), (-1, "to"))]
        own = {"kind": kind, "ends": ends, "via": [list(rounded(p)) for p in points[1:-1]]}
        return self._made("links", own, given, self._game.link_kind(kind).fields)

    def _area(self, kind: str, mark: Mark, points: Sequence[Point]) -> Item:
        import shapely

        if len(points) < 3:
            raise FieldError("", "it has fewer than three corners.")
        columns, rows = span(self._hexes, bounds(list(points)))
        cells = [
            (c, r)
            for r in rows
            for c in columns
            if self.board.grid and self.board.grid.holds((c, r))
        ]
        inside = shapely.contains_xy(
            shapely.Polygon(points), [*map(self._hexes.centre, cells)] or [(0, 0)]
        )
        chosen = [cell for cell, is_in in zip(cells, inside, strict=False) if is_in]
        return self.zone(kind, mark.name, chosen, mark.properties)


def in_place_of(item: Item, original: Item | None) -> Item:
    """With the original's id, so that the comments on it stay in the file."""
    return replace(item, id=original.id) if type(original) is type(item) and original else item
