"""Which hex lies where: variations, copies and coordinates."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Any

from engine.board.hexes import Cell
from engine.core import fields
from engine.core.fields import FieldError
from engine.games.rails18xx.maker.source import JsonObject, refuse_too_many

MOST_HEXES = 3000
_LONGEST_COPY = 12
COORDINATE = re.compile(r"([A-Z]{1,2})([0-9]{1,3})")


@dataclass(frozen=True)
class MakerCoordinates:
    flat: bool
    first_number: int
    """That of our top left cell, chosen so that every hex keeps its name."""

    def cell(self, name: str) -> Cell | None:
        """None for a name that falls between two hexes."""
        line, number = _split(name)
        step, is_between = divmod(number - self.first_number - line % 2, 2)
        return None if is_between else (line, step) if self.flat else (step, line)

    def cells_at(self, name: str) -> list[Cell]:
        """Its own hex, or those that it lies between."""
        return [cell] if (cell := self.cell(name)) else self.cells_around(name)

    def cells_around(self, name: str) -> list[Cell]:
        """The two that a name falls between."""
        line, number = _split(name)
        step = (number - self.first_number - line % 2) // 2
        return [(line, each) if self.flat else (each, line) for each in (step, step + 1)]


def _split(name: str) -> tuple[int, int]:
    found = COORDINATE.fullmatch(name)
    assert found
    line = 0
    for letter in found[1]:
        line = line * 26 + ord(letter) - ord("A") + 1
    return line - 1, int(found[2])


def frame_for(hexes: list[str], flat: bool) -> MakerCoordinates:
    firsts = [number - line % 2 for line, number in map(_split, hexes)]
    parity = Counter(first % 2 for first in firsts).most_common(1)[0][0]
    return MakerCoordinates(flat, min(parity, *(first for first in firsts if first % 2 == parity)))


def _coordinates(table: JsonObject, key: str) -> list[str]:
    found = [name.upper() for name in table.texts(key)]
    for index, name in enumerate(found):
        if not COORDINATE.fullmatch(name):
            raise fields.wrong(f"{table.at(key)}[{index}]", 'a hex from "A1" to "ZZ999"', name)
    return found


def lineage(maps: list[JsonObject], index: int) -> list[JsonObject]:
    """A variation, after those that it copies."""
    line = [maps[index]]
    while line[0].data.get("copy") is not None:
        copied = maps[line[0].whole("copy", high=len(maps) - 1)]
        if copied in line:
            raise FieldError("copy", f"{line[0].at('copy')} leads round in a circle.")
        line.insert(0, copied)
    return line


def _merged(own: Any, copied: Any, key: str = "", depth: int = 0) -> Any:
    """A hex that copies another adds to its track, and changes the rest entry by entry."""
    if depth > 6:
        return own
    if isinstance(own, dict) and isinstance(copied, dict):
        return copied | {k: _merged(v, copied.get(k), k, depth + 1) for k, v in own.items()}
    if not (isinstance(own, list) and isinstance(copied, list)):
        return own
    if key in ("track", "offBoardTrack"):
        return own + copied
    if key in ("companies", "hexes", "removeBorders"):
        return own
    return [_merged(a, b, key, depth + 1) for a, b in zip(own, copied, strict=False)]


def _resolved(entry: JsonObject, first: dict[str, JsonObject]) -> JsonObject:
    data, last = entry.data, entry
    for _ in range(_LONGEST_COPY):
        if not (name := last.text("copy")):
            whole = JsonObject(data, entry.place, "hexes", entry.report)
            whole.ignore("copy", "hexes")
            return whole
        if name not in first:
            raise fields.wrong(last.at("copy"), "a hex of the map", name)
        last = first[name]
        data = _merged(data, last.data)
    raise FieldError("copy", f"{entry.at('copy')} leads round in a circle, or too far.")


def hexes_of(line: list[JsonObject]) -> dict[str, JsonObject]:
    """By name. Of two entries for one hex the later is drawn on top, and so counts."""
    chosen: dict[str, JsonObject] = {}
    first: dict[str, JsonObject] = {}
    count = 0
    for variation in line:
        for name in _coordinates(variation, "remove"):
            chosen.pop(name, None)
        own: dict[str, JsonObject] = {}
        for entry in variation.children("hexes", "hexes"):
            for name in _coordinates(entry, "hexes"):
                earlier = own.get(name, entry)
                if {**earlier.data, "hexes": 0} != {**entry.data, "hexes": 0}:
                    entry.report.skip("the earlier of two entries for one hex", name)
                own[name], count = entry, count + 1
                first.setdefault(name, entry)
            if count > MOST_HEXES:
                limit = f"more than the limit of {MOST_HEXES:,} hexes"
                raise FieldError("hexes", f"{variation.place} has {limit}.")
            entry.ignore(*entry.data)
        chosen |= own
    resolved = {entry: _resolved(entry, first) for entry in dict.fromkeys(chosen.values())}
    refuse_too_many({"with the copies": [each.data for each in resolved.values()]})
    for name, entry in chosen.items():
        resolved[entry].owners += (name,)
    return {name: resolved[entry] for name, entry in chosen.items()}
