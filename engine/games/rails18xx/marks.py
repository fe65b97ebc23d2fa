"""What a hex shows beside its track: icons, notes, stubs, lines and later labels.

Sizes are in halves of the hex, about its centre.
"""

import re
import textwrap
from collections.abc import Iterator

from engine.board.hexes import ROOT3, Point
from engine.board.shapes import Circle, Line, Pen, Polygon, Shape, Symbol, Text
from engine.games.rails18xx.icons import ICONS
from engine.games.rails18xx.layout import TRACK_WIDTH, FreeSpace, arc_between, direction
from engine.games.rails18xx.phase_marks import DARK, FILLS
from engine.games.rails18xx.track import NODE, Track

_RAIL, _PLATE = "18xx.rail", "18xx.plate"
_LINES = {"water": "water", "mountain": "peak", "province": "18xx.border"}
_MOST_MARKS, _NOTE_SIZE, _NOTE_LETTERS = 6, 0.135, 14


def _xy(point: complex) -> Point:
    return point.real, point.imag


def _corner(number: int, flat: bool) -> complex:
    return direction(number - 0.5, flat) * 2 / ROOT3


def under_track(track: Track, flat: bool, room: FreeSpace) -> Iterator[Shape]:
    for keys in track.keys_of("frame")[:1]:
        if re.fullmatch(r"#([0-9a-fA-F]{3}){1,2}", color := keys.get("color", "")):
            yield Polygon(
                tuple(_xy(_corner(n, flat) * 0.92) for n in range(6)), pen=Pen(color, 0.06)
            )
    for line in track.partitions:
        start, end = (_xy(_corner(corner, flat)) for corner in line.corners)
        yield Line((start, (0, 0), end), Pen(_LINES.get(line.kind, "18xx.wall"), 0.05))
    for low, high in (sorted(path[:2]) for path in track.planned):
        if low < NODE:
            course = arc_between(low, high, flat) if high < NODE else [direction(low, flat), 0j]
            yield Line(tuple(map(_xy, course)), Pen("muted", 0.045, (2.2, 2.6)))
    for side in sorted(track.stubs):
        way = direction(side, flat)
        across = way * 0.5j * TRACK_WIDTH
        outline = way + across, way * 0.82 + across, way * 0.74, way * 0.82 - across, way - across
        yield Polygon(tuple(map(_xy, outline)), _RAIL)
        room.taken.append((way * 0.86, 0.13))


def _note(text: str, near: complex, room: FreeSpace) -> Iterator[Shape]:
    lines = textwrap.wrap(text, _NOTE_LETTERS, max_lines=4, placeholder="…")
    size = _NOTE_SIZE * (1.3 if len(text) < 6 else 1)
    width, height = (
        max(map(len, lines), default=0) * size * (0.74 if text.isupper() else 0.58),
        len(lines) * size * 1.15,
    )
    top = room.take(width + 0.06, height + 0.04, near) - 0.5j * height
    for number, line in enumerate(lines):
        at = top + 1j * (number + 0.5) * size * 1.15
        yield Text(line, _xy(at), size, _RAIL, "bold", halo=_PLATE)


def beside_track(track: Track, room: FreeSpace) -> Iterator[Shape]:
    for label, color in track.future_labels[:_MOST_MARKS]:
        width = 0.12 * len(label[:5])
        at = room.take(width + 0.18, 0.28, -0.7 + 0.2j)
        yield Line(
            (_xy(at - width / 2 + 0.05), _xy(at + width / 2 - 0.05)), Pen(FILLS[color], 0.27)
        )
        yield Text(label[:5], _xy(at), 0.18, "white" if color in DARK else _RAIL, "bold")
    for keys in track.keys_of("icon")[:_MOST_MARKS]:
        if symbol := ICONS.get(keys.get("image", "").rpartition("/")[2]):
            at = room.take(0.36, 0.36, 0.6 + 0.35j if track.nodes else 0.3j)
            yield Circle(_xy(at), 0.17, "white", Pen(_RAIL, 0.018))
            yield Symbol(symbol, _xy(at), 0.23, _RAIL)
    tolls = sorted({f"−{path.toll}" for path in track.paths if path.toll})
    near = 0.62j if track.nodes or track.paths else 0j
    if any(node.slots and len(node.revenues) > 1 for node in track.nodes):
        near = -0.8 + 0j  # its revenues and its name need the top and the bottom
    for note in (*tolls, *filter(None, track.texts("note")))[:_MOST_MARKS]:
        yield from _note(note[:200], near, room)
