"""Hexes and tiles, drawn as players know them."""

import cmath
import colorsys
import math
import zlib
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import groupby

from engine.board.hexes import ROOT3, Point
from engine.board.shapes import (
    Circle,
    Line,
    Pen,
    Polygon,
    Shape,
    Text,
    between,
    corners,
    is_light,
    moved,
    turned,
)
from engine.games.rails18xx import marks
from engine.games.rails18xx.layout import (
    TOWN_RADIUS,
    TRACK_WIDTH,
    FreeSpace,
    Layout,
    direction,
    layout_of,
)
from engine.games.rails18xx.phase_marks import FILLS, phase_mark
from engine.games.rails18xx.position import NEUTRAL, Hex
from engine.games.rails18xx.track import DIESEL, NODE, Node, Path, Track

RAIL, WALL = "18xx.rail", "18xx.wall"
_BORDER_COLORS = {"impassable": WALL, "water": "water", "mountain": "peak"}
_WATERS = {"water", "river", "lake", "swamp"}
_THIN = Pen(RAIL, 0.018)
_NAME_SIZES = (0.195, 0.17, 0.15)
_MARK_OUT = 0.86
_BAND = 0.085
"""Of full colour round a hex, which is all the colour that it has where ink is saved."""
_LETTER = 0.6
"""The width of a bold letter, in sizes, where no font can be asked."""


def _xy(point: complex) -> Point:
    return point.real, point.imag


def _text(text: str, at: complex, size: float, room: float, color: str = RAIL) -> Text:
    size = min(size, room / (_LETTER * sum(2 if c > "\u2e7f" else 1 for c in text or " ")))
    return Text(text, (at.real, at.imag + size * 0.04), size, color, "bold")


def _ribbon(line: Sequence[complex], width: float, color: str, taper: bool = False) -> Polygon:
    """A stroke would have round ends, which reach onto the next hex."""
    left, right = [], []
    for index, point in enumerate(line):
        ahead = line[min(index + 1, len(line) - 1)] - line[max(index - 1, 0)]
        if index in (0, len(line) - 1) and abs(abs(point) - 1) < 1e-6:
            ahead = point if index else -point
        across = ahead / (abs(ahead) or 1) * 0.5j * width
        across *= 1.9 * (1 - index / (len(line) - 1)) if taper else 1
        left.append(point + across)
        right.append(point - across)
    return Polygon(tuple(map(_xy, [*left, *reversed(right)])), color)


def _is_spike(track: Track, path: Path) -> bool:
    low, high = sorted(path[:2])
    return low < NODE <= high and (path.terminal or track.nodes[high - NODE].kind == "offboard")


def _rails(track: Track, layout: Layout) -> Iterator[Shape]:
    """Paths that meet are drawn together, so that a casing shows only where one crosses another."""
    group = list(range(len(track.paths)))
    for index, path in enumerate(track.paths):
        met = {group[n] for n in range(index) if set(track.paths[n][:2]) & set(path[:2])}
        group = [index if own in met else own for own in group]
    for _, members in groupby(sorted(range(len(group)), key=group.__getitem__), group.__getitem__):
        paths = [(track.paths[index], layout.lines[index]) for index in members]
        for width, color in ((TRACK_WIDTH + 0.06, "white"), (TRACK_WIDTH, RAIL)):
            for path, line in paths:
                if not _is_spike(track, path):
                    yield _ribbon(line, width, color)
                elif color == RAIL:
                    yield _ribbon(line if path.a < NODE else line[::-1], width, color, taper=True)
        for path, line in paths:
            yield from _gauge(track, path, line)


def _gauge(track: Track, path: Path, line: Sequence[complex]) -> Iterator[Shape]:
    """Dual gauge is hollow, and narrow gauge is dashed."""
    if path.gauge == "dual":
        yield _ribbon(
            line if path.a < NODE else line[::-1],
            TRACK_WIDTH * 0.4,
            "white",
            _is_spike(track, path),
        )
    elif path.gauge == "narrow":
        yield Line(tuple(map(_xy, line[1:-1])), Pen("white", TRACK_WIDTH * 0.45, (1.3, 2.2)))


def _town(track: Track, layout: Layout, index: int) -> Iterator[Shape]:
    at = layout.nodes[index]
    pairs = zip(track.paths, layout.lines, strict=True)
    lines = [
        line if p.b == NODE + index else line[::-1] for p, line in pairs if NODE + index in p[:2]
    ]
    headings = [(line[-1] - line[-2]) / (abs(line[-1] - line[-2]) or 1) for line in lines]
    if len(lines) == 1 or (len(lines) == 2 and abs(sum(headings)) < 0.5):
        ahead = headings[0] - sum(headings[1:])
        across = ahead / (abs(ahead) or 1) * 1j * TOWN_RADIUS
        yield _ribbon([at - across * 1.17, at + across * 1.17], TRACK_WIDTH + 0.06, "white")
        yield from (_ribbon(line[-3:], TRACK_WIDTH, RAIL) for line in lines)
        yield _ribbon([at - across, at + across], TRACK_WIDTH, RAIL)
    else:
        yield Circle(_xy(at), 0.15 if lines else 0.115, RAIL, Pen("white", 0.035))
    if track.nodes[index].may_grow:
        yield Circle(_xy(at), TOWN_RADIUS + 0.04, pen=Pen(RAIL, 0.02, (3, 3)))


def _city(slots: Sequence[complex], radius: float) -> Iterator[Shape]:
    if len(slots) > 1:
        ring = tuple(map(_xy, [*slots, slots[0]]))
        for reach, color in ((0.04, "white"), (0.012, RAIL), (-0.012, "white")):
            yield Polygon(ring, color)
            yield Line(ring, Pen(color, 2 * (radius + reach)))
    else:
        yield from (Circle(_xy(slot), radius + 0.04, "white") for slot in slots)
    yield from (Circle(_xy(slot), radius, "white", Pen(RAIL, 0.03)) for slot in slots)


def _revenue(node: Node, near: complex, room: FreeSpace) -> Iterator[Shape]:
    figures = [(phase, str(figure)) for phase, figure in node.revenues]
    if figures == [("", "0")] or not figures or node.hidden:
        return
    if not figures[0][0]:
        at = room.take(0.37, 0.37, near)
        yield Circle(_xy(at), 0.175, "white", _THIN)
        yield _text(figures[0][1], at, 0.2, 0.3)
        return
    width = min(0.34, (1.5 if node.kind == "offboard" else 1.04) / len(figures))
    at = room.take(width * len(figures) + 0.06, 0.38, near) - width * len(figures) / 2
    for phase, figure in figures:
        (left, y), middle = _xy(at), at + width / 2
        yield Polygon(corners((left, y - 0.18, left + width, y + 0.18)), "white", _THIN)
        yield Polygon(corners((left, y - 0.18, left + width, y - 0.04)), FILLS[phase], _THIN)
        yield from phase_mark(phase, _xy(middle - 0.11j), width * 0.21)
        text = f"D{figure}" if phase == DIESEL else figure
        yield _text(text, middle + 0.065j, 0.19, width * 0.9)
        at += width


def terrain_sign(terrain: str, at: complex) -> Iterator[Shape]:
    """About 0.3 wide."""
    if terrain in _WATERS:
        for down in (-0.05, 0.05):
            wave = (complex(n / 40 - 0.15, down + math.sin(n * 1.05) / 40) for n in range(13))
            yield Line(tuple(_xy(at + point) for point in wave), Pen("water_ink", 0.028))
        return
    top, left, right = at - 0.14j, at - 0.16 + 0.12j, at + 0.16 + 0.12j
    yield Polygon((_xy(top), _xy(left), _xy(right)), "18xx.peak", Pen("peak", 0.016))
    snow = top, top - 0.06 + 0.1j, top + 0.075j, top + 0.06 + 0.1j
    yield Polygon(tuple(map(_xy, snow)), "white", Pen("peak", 0.012))


def _terrain(track: Track, room: FreeSpace) -> Iterator[Shape]:
    signs, figure = track.terrains[:2], str(track.cost or "")
    length = min(0.5, len(figure) * 0.14)
    width = 0.35 * len(signs) + length
    at = room.take(width + 0.06, 0.37, 0.55j if track.nodes or track.paths else 0.1j) - width / 2
    plate = _xy(at + 0.1), _xy(at + max(0.1, width - 0.08))
    yield Line(plate, Pen("18xx.plate", 0.38))
    for sign in signs:
        yield from terrain_sign(sign, at + 0.16)
        at += 0.35
    if figure:
        yield _text(figure, at + length / 2, 0.23, length)


def _side(side: int, flat: bool) -> tuple[Point, Point]:
    start, end = (direction(side + half, flat) * 2 / ROOT3 for half in (-0.5, 0.5))
    return _xy(start), _xy(end)


def _borders(track: Track, flat: bool, room: FreeSpace) -> Iterator[Shape]:
    for border in track.borders:
        if border.kind == "province":
            start, end = _side(border.side, flat)
            for first in (0.08, 0.41, 0.74):  # the same from either hex
                dash = between(start, end, first), between(start, end, first + 0.18)
                yield Line(dash, Pen("18xx.border", 0.045))
        elif border.kind:
            inset = tuple((x * 0.965, y * 0.965) for x, y in _side(border.side, flat))
            yield Line(inset, Pen(_BORDER_COLORS.get(border.kind, "muted"), 0.07))
        if border.cost:
            at = room.take(0.24, 0.2, direction(border.side + 0.3, flat) * 0.8)
            yield _text(str(border.cost), at, 0.15, 0.26, _BORDER_COLORS.get(border.kind, RAIL))


@lru_cache(maxsize=2048)
def _face(track: Track, flat: bool) -> tuple[tuple[Shape, ...], tuple[tuple[complex, float], ...]]:
    """All that the notation tells, and the room that it takes."""
    layout = layout_of(track, flat)
    room = FreeSpace(flat, layout.taken)
    shapes = [*marks.under_track(track, flat, room), *_rails(track, layout)]
    for index, node in enumerate(track.nodes):
        if node.kind == "town":
            shapes += _town(track, layout, index)
        elif node.kind == "city":
            shapes += _city(layout.slots[index], layout.slot_radius)
        elif node.kind == "junction" and not all(path.terminal for path in track.paths):
            shapes.append(Circle(_xy(layout.nodes[index]), TRACK_WIDTH / 2, RAIL))
    paying = list(zip(track.nodes, layout.nodes, strict=True))
    if len(paying) > 2 and len({node.revenues for node in track.nodes}) == 1:
        paying = [(track.nodes[0], 0.01j)]  # one figure, in their midst, serves them all
    for node, at in paying:
        is_row = node.kind == "offboard" or len(node.revenues) > 1
        shapes += _revenue(node, 0.12j if is_row else at * 1.2 if at else 0.6 + 0.15j, room)
    for label in track.labels:
        width = min(0.8, len(label) * 0.17)
        shapes.append(_text(label, room.take(width + 0.05, 0.26, -0.7 + 0.1j), 0.27, width))
    if track.cost or track.terrains:
        shapes += _terrain(track, room)
    shapes += _borders(track, flat, room)
    shapes += marks.beside_track(track, room)
    return tuple(shapes), tuple(room.taken)


@lru_cache(maxsize=2048)
def _number(track: Track, flat: bool, name: str) -> Text:
    room = FreeSpace(flat, _face(track, flat)[1])
    width = min(0.5, len(name) * 0.07)
    return _text(name, room.take(width + 0.03, 0.12, 0.4 + 0.9j), 0.11, width)


@lru_cache(maxsize=2048)
def _corner_marks(track: Track, flat: bool, color: str, tile: str) -> tuple[Shape, ...]:
    """In every other corner, where no track runs. One that a figure is in goes without."""
    taken = list(_face(track, flat)[1])
    if tile:
        taken.append((complex(*_number(track, flat, tile).centre), 0.035 * len(tile) + 0.03))

    def gap(way: complex) -> float:
        ends = (way * (_MARK_OUT + along * 0.1j) for along in (-1, 0, 1))
        return min((abs(end - at) - reach for end in ends for at, reach in taken), default=1)

    ways = [direction(side + 0.5, flat) for side in range(6)]
    free = max(([w for w in ways[n::2] if gap(w) > 0.04] for n in (1, 0)), key=len)
    return tuple(
        turned(shape, _xy(way * _MARK_OUT), cmath.phase(way) + math.pi / 2)
        for way in free or [max(ways, key=gap)]
        for shape in phase_mark(color, (0, 0), 0.085)
    )


@lru_cache(maxsize=2048)
def name_spot(track: Track, flat: bool, name: str) -> tuple[complex, float, float]:
    """A hex's name: its middle, the size of its letters and its width, in halves of the hex.

    It is broken in two, and then made smaller, until it covers nothing.
    """
    taken, near = _face(track, flat)[1], -0.5j if track.nodes else -0.35j
    breaks = [max(at, len(name) - at - 1) for at, letter in enumerate(name) if letter == " "]
    shapes = [(len(name), 1), (min(breaks), 2)] if breaks else [(len(name), 1)]
    tried = []
    for size in _NAME_SIZES:
        for letters, lines in shapes:
            width, height = letters * size * 0.58, lines * size * 1.15
            spot = FreeSpace(flat, taken).take(width, height, near)
            gap = FreeSpace(flat, taken).gap(spot, max(0.0, width - height) / 2, height / 2)
            tried.append((gap, (spot, size, min(1.5, width * 1.15))))
            if gap >= 0:
                return tried[-1][1]
    return max(tried, key=lambda pair: pair[0])[1]


def usual_color(company: str) -> str:
    """For the token of a company that the map does not list."""
    hue, shade = divmod(zlib.crc32(company.casefold().encode()) % 1080, 3)
    parts = colorsys.hsv_to_rgb(hue / 360, 0.78, 0.42 + 0.18 * shade)
    return f"#{bytes(round(255 * part) for part in parts).hex()}"


def ink_on(color: str) -> str:
    """Black or white, for a colour written in hex digits. Any other counts as dark."""
    digits = color[1:] if len(color) == 7 else "".join(digit * 2 for digit in color[1:])
    if color[:1] != "#":
        return RAIL if color in ("white", "yellow", "gold", "pink", "orange", "silver") else "white"
    return RAIL if is_light(*bytes.fromhex(digits)) else "white"


def token_shapes(company: str, at: complex, radius: float, color: str) -> list[Shape]:
    if company.lower() == NEUTRAL:
        return [Circle(_xy(at), radius * 0.9, "18xx.neutral", Pen("muted", radius * 0.06))]
    return [
        Circle(_xy(at), radius * 0.94, color),
        Circle(_xy(at), radius * 0.82, pen=Pen(ink_on(color), radius * 0.035)),
        _text(company[:12], at, radius * 0.72, radius * 1.4, ink_on(color)),
    ]


def _tokens(
    held: Hex, layout: Layout, colors: Mapping[str, str], homes: Sequence[tuple[int, str]]
) -> Iterator[Shape]:
    present, radius = {name for names in held.tokens for name in names}, layout.slot_radius
    for city, index in enumerate(held.track.cities):
        slots, tokens = layout.slots[index], held.tokens[city] if city < len(held.tokens) else ()
        for slot, name in zip(slots, tokens, strict=False):
            yield from token_shapes(name, slot, radius, colors.get(name) or usual_color(name))
        waiting = [name for number, name in homes if number == city and name not in present]
        for slot, name in zip(slots[len(tokens) :], waiting, strict=False):
            ring = Pen(colors.get(name) or usual_color(name), radius * 0.12)
            yield Circle(_xy(slot), radius * 0.86, pen=ring)
            yield _text(name[:12], slot, radius * 0.66, radius * 1.35, "muted")


@lru_cache(maxsize=128)
def _field(flat: bool, joined: frozenset[int], fill: str) -> tuple[Shape, ...]:
    """The lighter middle of a coloured hex. It runs on across a side that joins two of them."""
    ways = [direction(side, flat) for side in range(6)]
    reaches = [1.008 if side in joined else 1 - _BAND for side in range(6)]
    points = ((ways[n - 1] * reaches[n] - ways[n] * reaches[n - 1]) * 2j / ROOT3 for n in range(6))
    return (Polygon(tuple(map(_xy, points)), fill),)


def hex_shapes(
    held: Hex,
    centre: Point,
    size_mm: float,
    flat: bool,
    colors: Mapping[str, str] | None = None,
    homes: Sequence[tuple[int, str]] = (),
    ground: bool = True,
) -> list[Shape]:
    """`size_mm` is across the flats. `colors` are the companies', and `homes` theirs by city."""
    shapes: list[Shape] = []
    joined = frozenset(border.side for border in held.track.borders if not border.kind)
    if ground:
        fill = FILLS.get(held.color, "land")
        shapes.append(Polygon(tuple(_side(side, flat)[0] for side in range(6)), fill))
        rim = Pen("muted", 0.012)
        shapes += [Line(_side(s, flat), Pen(fill, 0.016) if s in joined else rim) for s in range(6)]
    if held.color in FILLS:
        shapes += _field(flat, joined, "18xx.red_field" if held.color == "red" else "18xx.field")
        shapes += _corner_marks(held.track, flat, held.color, held.tile[:12])
    shapes += _face(held.track, flat)[0]
    shapes += _tokens(held, layout_of(held.track, flat), colors or {}, homes)
    if held.tile:
        shapes.append(_number(held.track, flat, held.tile[:12]))
    return [moved(shape, centre, size_mm / 2) for shape in shapes]


def _on_board(point: complex, centre: Point, size_mm: float) -> Point:
    return _xy(complex(*centre) + point * size_mm / 2)


def path_points(track: Track, path: Path, centre: Point, size_mm: float, flat: bool) -> list[Point]:
    """Along a path as it is drawn, from its end `a` to its end `b`."""
    line = layout_of(track, flat).lines[track.paths.index(path)]
    return [_on_board(point, centre, size_mm) for point in line]


def node_point(track: Track, node: int, centre: Point, size_mm: float, flat: bool) -> Point:
    return _on_board(layout_of(track, flat).nodes[node], centre, size_mm)


def node_outline(
    track: Track, node: int, centre: Point, size_mm: float, flat: bool, gap_mm: float
) -> tuple[Point, ...]:
    """Close round all its slots."""
    layout = layout_of(track, flat)
    slots = layout.slots[node] if track.nodes[node].kind == "city" else ()
    radius, points = layout.slot_radius + 2 * gap_mm / size_mm, []
    for step in range(36):
        way = cmath.rect(1, math.radians(10 * step + 5))
        slot = max(slots or [layout.nodes[node]], key=lambda at: (at / way).real)
        points.append(_on_board(slot + radius * way, centre, size_mm))
    return tuple(points)
