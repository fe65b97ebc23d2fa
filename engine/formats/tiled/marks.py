"""A map's items as Tiled's objects. Reading compares with these, to tell what was edited."""

import cmath
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from engine.board import chains
from engine.board.model import GROUPS, Course, HexDetail, Item, Label, Link, Map, Place, Zone
from engine.core import toml_values
from engine.formats.map_writer import item_pairs
from engine.formats.tiled.frame import TiledCoordinates

WHOLE_MAP, ORIGINAL = "boardwright", "original"
"""The properties that hold the map's own file, and an object's place in it."""
HEX, LABEL = "hex", "label"
_NOT_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]")
_SHOWN_OTHERWISE = ("name", "kind", "at", "corner", "xy", "between", "via", "ends", "cells")
_NEAR_PIXELS = 0.6


@dataclass(frozen=True)
class Mark:
    shape: str
    """`point`, `polyline`, `polygon` or `text`."""
    kind: str
    name: str
    points: tuple[complex, ...]
    properties: dict[str, Any] = field(default_factory=dict)
    size: float = 0.0
    angle: float = 0.0

    def is_like(self, other: "Mark") -> bool:
        def words(mark: Mark) -> object:
            return mark.shape, mark.kind, mark.name, len(mark.points), mark.properties

        moves = [abs(a - b) for a, b in zip(self.points, other.points, strict=False)]
        moves += [abs(self.size - other.size), abs(self.angle - other.angle)]
        return words(self) == words(other) and max(moves) < _NEAR_PIXELS


def plain(text: str) -> str:
    return _NOT_IN_XML.sub(" ", text)


def _as_property(value: object) -> object:
    """Tiled has no lists, so they are written as in a map's file."""
    if isinstance(value, float) and not abs(value) < 1e18:
        return str(value)
    if isinstance(value, bool | float) or (isinstance(value, int) and abs(value) < 2**31):
        return value
    return plain(value if isinstance(value, str) else toml_values.inline(value))


def properties_of(item: Item, original: str) -> dict[str, object]:
    own = _SHOWN_OTHERWISE + (("text", "size_mm", "angle") if isinstance(item, Label) else ())
    pairs = {key: value for key, value in item_pairs(item).items() if key not in own}
    if isinstance(item, Link):
        pairs = {"from": item.ends[0], "to": item.ends[1], **pairs}
    return {plain(key): _as_property(value) for key, value in pairs.items()} | {ORIGINAL: original}


def originals(board: Map) -> Iterator[tuple[str, Item]]:
    for kind in (Zone, Course, Link, HexDetail, Place, Label):
        for number, item in enumerate(getattr(board, GROUPS[kind]), 1):
            yield f"{GROUPS[kind]} {number}", item


def marks_of(item: Item, original: str, board: Map, frame: TiledCoordinates) -> list[Mark]:
    """None for a zone, which is a layer of tiles, or for what has nowhere to be."""
    hexes, values = frame.hexes, properties_of(item, original)
    match item:
        case Place():
            spot = frame.to_pixels(board.position(item))
            return [Mark("point", item.kind, plain(item.name), (spot,), values)]
        case HexDetail():
            return [Mark("point", HEX, "", (frame.to_pixels(hexes.centre(item.at)),), values)]
        case Link() if route := board.route(item):
            return [Mark("polyline", item.kind, "", tuple(map(frame.to_pixels, route)), values)]
        case Course():
            runs = (map(hexes.point, run) for run in chains.runs(hexes, item.edges))
            lines = (tuple(map(frame.to_pixels, run)) for run in runs)
            return [Mark("polyline", item.kind, plain(item.name), line, values) for line in lines]
        case Label():
            size, spot = max(1, round(item.size_mm * frame.pixels_per_mm)), frame.to_pixels(item.xy)
            return [Mark("text", LABEL, plain(item.text), (spot,), values, size, item.angle)]
    return []


def turned(offset: complex, degrees: float) -> complex:
    return offset * cmath.rect(1, math.radians(degrees))
