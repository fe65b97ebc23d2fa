"""18xx-maker only draws track and stops. What joins what is worked out from where they lie.

Points are complex numbers about the hex's centre, with y downwards and the sides 1 away.
"""

import cmath
import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from engine.games.rails18xx.maker.source import JsonObject, whole

HALF_HEX = 75
"""From the centre to a side, in 18xx-maker's units."""
_STEPS = 24
_FIGURES = {"M": 2, "L": 2, "T": 2, "Q": 4, "S": 4, "C": 6, "A": 7}
"""How many each stroke of an SVG path has."""
# The sides that a shape passes clockwise, and how much of it is drawn.
_SHAPES = {
    "sharp": (1, 1.0),
    "sharpInner": (1, 1.0),
    "sharpOuter": (1, 1.0),
    "sharpStop": (1, 0.5),
    "sharpStopRev": (5, 0.5),
    "gentle": (2, 1.0),
    "gentleInner": (2, 1.0),
    "gentleOuter": (2, 1.0),
    "gentleHalf": (2, 0.5),
    "gentleStop": (2, 0.75),
    "gentleHalfRev": (4, 0.5),
    "gentleStopRev": (4, 0.75),
    "straight": (3, 1.0),
    "straightLeft": (3, 1.0),
    "straightRight": (3, 1.0),
    "straightStop": (3, 0.75),
    "straightGentleHalf": (3, 0.37),
    "bent": (3, 1.0),
    "city": (3, 0.5),
    "mid": (3, 0.5),
    "stop": (3, 0.25),
    "stub": (3, 0.125),
    "offboard": (3, 0.18),
}


@dataclass
class Stop:
    kind: str
    at: complex = 0j
    slots: int = 1
    revenue: str = "0"
    groups: list[str] = field(default_factory=list)
    is_hidden: bool = False
    may_grow: bool = False
    is_halt: bool = False

    @property
    def reach(self) -> float:
        return 0.2 if self.kind == "town" else 0.34 if self.slots == 1 else 0.6


@dataclass(frozen=True)
class Piece:
    points: tuple[complex, ...]
    sides: tuple[int | None, int | None]
    """Our side at its start and at its end. None where it stops within the hex."""
    is_spike: bool = False
    gauge: str = ""
    is_tinted: bool = False
    """It has a colour of its own."""

    @property
    def is_stub(self) -> bool:
        """It only just enters the hex."""
        is_short = abs(self.points[0] - self.points[-1]) < 0.45
        return self.is_spike or (is_short and self.sides.count(None) == 1)


def towards(degrees: float) -> complex:
    """18xx-maker's angles run clockwise from straight down."""
    return 1j * cmath.exp(1j * math.radians(degrees))


def position(element: JsonObject, flat: bool) -> complex:
    shift = complex(element.number("x"), element.number("y")) / HALF_HEX
    angle = reach = 0.0
    if (shape := element.text("mid")) in _SHAPES:  # halfway along such track from its `side`
        reach, turn = cmath.polar(_along(_SHAPES[shape][0], 0.5, False) / 1j)
        angle = math.degrees(turn) + 60 * (element.number("side", 1) - 1) + (0 if flat else 90)
    return shift + towards(element.number("angle", angle)) * element.number("percent", reach)


def our_side(side: int, flat: bool) -> int:
    """Their side 1 is the bottom of a flat hex and the left of a pointy one."""
    return (side - 1 if flat else side) % 6


def side_at(point: complex, flat: bool) -> float:
    return (math.degrees(cmath.phase(point / 1j)) - (0 if flat else 30)) / 60 % 6


def _along(span: int, share: float, is_bent: bool) -> complex:
    """On track that enters at the bottom."""
    if span == 3:
        return complex(0.53 * math.sin(math.pi * share) ** 2 if is_bent else 0, 1 - 2 * share)
    if span > 3:
        return -_along(6 - span, share, False).conjugate()
    radius, angle = math.tan(math.pi * span / 6), share * math.pi * (3 - span) / 3
    return complex(radius * (math.cos(angle) - 1), 1 - radius * math.sin(angle))


def _corners(path: str) -> list[complex]:
    """Where each stroke of an SVG path ends. That tells what it joins, whatever its curves."""
    points: list[complex] = []
    for letter, text in re.findall(r"([A-DF-Za-df-z])([^A-DF-Za-df-z]*)", path)[:_STEPS]:
        figures = [float(word) for word in re.findall(r"-?[0-9]{0,6}\.?[0-9]+", text)]
        size = _FIGURES.get(letter.upper(), 0)
        if not size or not figures or len(figures) % size:
            return []
        for end in range(size, min(len(figures), _STEPS * size) + 1, size):
            origin = points[-1] if letter.islower() and points else 0j
            points.append(origin + complex(*figures[end - 2 : end]) / HALF_HEX)
    return points


def _drawn_freely(track: JsonObject, flat: bool, gauge: str) -> Piece | None:
    track.ignore("sides")
    if track.text("gauge") == "line":  # such as a river or a bridge
        track.styling("path")
        return None
    if len(corners := _corners(track.text("path"))) < 2:
        track.ignore("start", "end")
        track.skip("track of a shape of its own, which must be drawn again")
        return None
    turn = track.number("rotate") or track.number("rotation")
    facing = towards(60 * (track.number("side", 1, 1, 6.99) - 1) + turn + (0 if flat else 90)) / 1j
    corners = [corner * facing for corner in corners]
    first, last = (
        round(side_at(tip, flat)) % 6 if abs(tip) > 0.95 else None
        for tip in (corners[0], corners[-1])
    )
    return Piece(tuple(corners), (first, last), gauge=gauge)


def piece_of(track: JsonObject, flat: bool, usual: str = "city") -> Piece | None:
    shape, side = track.text("type") or usual, track.number("side", 1, 1, 6.99)
    turn = (track.number("rotate") or track.number("rotation")) / 60
    if (gauge := track.text("gauge")) not in ("narrow", "dual"):
        track.styling("gauge")  # dashes and thin lines
        gauge = ""
    if shape not in _SHAPES:
        return _drawn_freely(track, flat, gauge)
    span, drawn = _SHAPES[shape]
    if len(sides := track.items("sides", 2)) > 0:
        side, *far = (whole(track.at("sides"), each, 1, 6) for each in sides)
        span, drawn = (round(far[0] - side) % 6, 1.0) if far and far[0] != side else (span, drawn)
    start = track.number(
        "start", track.number("begin", 0.25 if shape == "mid" else 0.0, 0, 1), 0, 1
    )
    end = track.number("end", track.number("stop", 1, 0, 1), 0, 1) if drawn == 1 else drawn
    first, askew = our_side(round(side + turn), flat), side + turn - round(side + turn)
    facing = towards(60 * (first + askew) + (0 if flat else 30)) / 1j
    shift = position(track, flat)
    shares = (start + (end - start) * step / _STEPS for step in range(_STEPS + 1))
    points = tuple(shift + facing * _along(span, share, shape == "bent") for share in shares)
    if shape.endswith(("Inner", "Outer", "Left", "Right")):
        track.skip("lanes, which are now one track")
    ends = first if start == 0 else None, (first + span) % 6 if end == 1 else None
    if abs(askew) > 0.25:  # it points at a corner, as between a city and its own town
        ends = None, None
    return Piece(points, ends, shape == "offboard", gauge, bool(track.text("color")))


def spokes(stops: Sequence[Stop], pieces: Sequence[Piece], flat: bool) -> Iterator[Piece]:
    """For cities that touch a side, and so were drawn with no track."""
    used = {side for piece in pieces for side in piece.sides}
    for stop in (stop for stop in stops if stop.kind == "city" and abs(stop.at) > 0.74):
        side = side_at(stop.at, flat)
        if abs(side - round(side)) < 0.05 and round(side) % 6 not in used:
            yield Piece((stop.at / abs(stop.at), stop.at), (round(side) % 6, None))


def _nearest(piece: Piece, at: complex) -> tuple[float, int]:
    """How far the point is from the piece, and at which step."""
    return min((abs(point - at), step) for step, point in enumerate(piece.points))


def _stops_on(piece: Piece, stops: Sequence[Stop]) -> list[int]:
    """In order along it. Track that brushes a second stop passes it by."""
    near = {number: _nearest(piece, stop.at) for number, stop in enumerate(stops)}
    touched = sorted((n for n in near if near[n][0] < stops[n].reach), key=near.__getitem__)
    is_through = None not in piece.sides
    met = [n for n in touched if near[n][0] < 0.13 or (is_through and n == touched[0])]
    return sorted((n for n in met if stops[n].kind != "offboard"), key=lambda n: near[n][1])


def paths(pieces: Sequence[Piece], stops: list[Stop], owner: JsonObject) -> list[str]:
    """The `path` parts. Junctions are added to `stops` where three loose ends meet."""
    centres = list(stops)
    loose: list[complex] = []

    def inner_end(piece: Piece, tip: complex) -> str:
        gaps = [(abs(stop.at - tip), n) for n, stop in enumerate(centres)]
        gaps.sort(key=lambda gap: (gap[0] > centres[gap[1]].reach, gap))
        others = (end for p in pieces if p is not piece for end in (p.points[0], p.points[-1]))
        is_met = any(abs(end - tip) < 0.1 for end in others)
        if gaps and (not is_met or len(centres) == 1 or gaps[0][0] < 2 * centres[gaps[0][1]].reach):
            return f"_{gaps[0][1]}"
        if not any(abs(spot - tip) < 0.1 for spot in loose):
            loose.append(tip)
        return f"?{min(range(len(loose)), key=lambda n: abs(loose[n] - tip))}"

    links: list[tuple[str, str, str]] = []
    for piece in pieces:
        first, last = (
            inner_end(piece, tip) if side is None else str(side)
            for side, tip in zip(piece.sides, (piece.points[0], piece.points[-1]), strict=True)
        )
        chain = dict.fromkeys([first, *(f"_{n}" for n in _stops_on(piece, centres)), last])
        is_end = piece.is_spike and not (centres and centres[0].kind == "offboard")
        more = (",terminal:1" if is_end else "") + (f",track:{piece.gauge}" if piece.gauge else "")
        links += [(a, b, more) for a, b in pairwise(chain)]
    for mark in (f"?{n}" for n in range(len(loose))):
        arms = [(b if a == mark else a, more) for a, b, more in links if mark in (a, b)]
        links = [link for link in links if mark not in link[:2]]
        if len(arms) == 2 and "terminal" not in arms[0][1]:
            kept = arms[1][1] if "dual" in arms[0][1] else arms[0][1]
            links.append((arms[0][0], arms[1][0], kept))
        elif len(arms) == 1 and "terminal" not in arms[0][1]:
            owner.skip("track that ends at no stop")
        else:
            links += [(end, f"_{len(stops)}", more) for end, more in arms]
            stops.append(Stop("junction"))
    ordered = ((*sorted((a, b)), more) for a, b, more in links if a != b)
    return list(dict.fromkeys(f"path=a:{a},b:{b}{more}" for a, b, more in ordered))
