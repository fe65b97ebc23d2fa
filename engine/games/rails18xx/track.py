"""The tile notation, such as `city=revenue:30,slots:2;path=a:0,b:_0;label=Z`.

A track keeps every part as it was written, so that what is not understood here survives.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from engine.core import names
from engine.core.errors import BoardwrightError

NODE = 6
"""An end of a path is a side from 0 to 5, or `NODE` plus the number of a node."""
NODE_KINDS = ("city", "town", "offboard", "junction")
PHASES = ("beige", "yellow", "green", "blue", "brown", "gray")
DIESEL = "diesel"
MOST_PARTS = 100
GAUGES = ("broad", "narrow", "dual")
PLANNED = "future"
"""As a gauge: the path only shows where a line is meant to go."""
_OTHER_KINDS = ("path", "label", "upgrade", "border", "icon", "frame", "stub", "partition", "note")
_KEYS = ("a", "b", "revenue", "slots", "groups", "terminal", "loc", "hide", "edge", "cost", "type")
_SIDE_KEYS = {"path": "ab", "border": ("edge",), "stub": ("edge",)}
_ONLY_DRAWN = ("province", "divider")
"""Types of partition that track may cross."""
# A key that changes routes, with the values at which it does not.
_UNSUPPORTED: Mapping[str, tuple[str, ...]] = {
    "lanes": ("1",),
    "a_lane": ("1.0",),
    "b_lane": ("1.0",),
    "track": (*GAUGES, PLANNED),
    "visit_cost": ("0", "1"),
    "route": ("mandatory",),
    "ignore": ("0",),
    "terminal": ("0", "1", "2"),
}


class TrackError(BoardwrightError):
    """Names the faulty part. Whoever catches it adds the hex or the tile."""


def color_name(written: str) -> str:
    word = written.strip().lower()
    return "gray" if word == "grey" else word


def gauges_meet(one: str, other: str) -> bool:
    return one == other or "dual" in (one, other)


class Part(NamedTuple):
    kind: str
    text: str = ""
    """All that follows the `=`."""

    def __str__(self) -> str:
        return f"{self.kind}={self.text}" if self.text else self.kind

    @property
    def keys(self) -> dict[str, str]:
        pairs = (pair.partition(":") for pair in self.text.split(",") if pair.strip())
        return {key.strip().lower(): value.strip() for key, _, value in pairs}

    def with_keys(self, keys: Mapping[str, str]) -> "Part":
        return Part(self.kind, ",".join(f"{k}:{v}" if v else k for k, v in keys.items()))


@dataclass(frozen=True)
class Node:
    kind: str
    revenues: tuple[tuple[str, int], ...] = ()
    """By phase. A plain figure has the phase ""."""
    slots: int = 0
    groups: tuple[str, ...] = ()
    loc: float | None = None
    """The side that it is drawn towards; x.5 is a corner."""
    hidden: bool = False
    is_free: bool = False
    """It pays, but counts against no train's stops."""
    may_grow: bool = False
    """A town that a later tile may make a city."""

    def revenue(self, phase: str, diesel: bool = False) -> int:
        """A phase with no figure takes the latest earlier one, or failing that the first."""
        figures = dict(self.revenues)
        if diesel and DIESEL in figures:
            return figures[DIESEL]
        reached = PHASES[: PHASES.index(phase) + 1]
        known = (figures[name] for name in ("", *reversed(reached), *PHASES) if name in figures)
        return next(known, 0)


class Path(NamedTuple):
    a: int
    b: int
    terminal: bool = False
    gauge: str = "broad"
    toll: int = 0
    """Taken off the revenue of a route that uses it."""


class Border(NamedTuple):
    side: int
    kind: str
    """`impassable`, `water`, `mountain`; empty where two hexes are drawn as one."""
    cost: int


class FutureLabel(NamedTuple):
    label: str
    color: str
    """Tiles of this colour and later must have the label."""


class Partition(NamedTuple):
    """A line across a hex. Corner n comes just before side n, going clockwise."""

    corners: tuple[int, int]
    kind: str
    restrict: str

    def allows(self, sides: frozenset[int]) -> bool:
        """Whether one stretch of track may touch all these sides."""
        inner = frozenset(range(*sorted(self.corners)))
        is_inside = sides <= inner and self.restrict != "outer"
        is_outside = sides.isdisjoint(inner) and self.restrict != "inner"
        return self.kind in _ONLY_DRAWN or is_inside or is_outside


@dataclass(frozen=True)
class Track:
    parts: tuple[Part, ...] = ()
    nodes: tuple[Node, ...] = ()
    paths: tuple[Path, ...] = ()
    labels: tuple[str, ...] = ()
    borders: tuple[Border, ...] = ()
    cost: int = 0
    """Of the terrain, for whoever lays the next tile here."""
    terrains: tuple[str, ...] = ()
    unsupported: tuple[str, ...] = ()
    """A sentence for each part that would change a route in a way that is not followed."""
    planned: tuple[Path, ...] = ()

    def __str__(self) -> str:
        return ";".join(map(str, self.parts))

    @property
    def exits(self) -> frozenset[int]:
        return frozenset(end for path in self.paths for end in path[:2] if end < NODE)

    def texts(self, kind: str) -> list[str]:
        return [part.text for part in self.parts if part.kind == kind]

    def keys_of(self, kind: str) -> list[dict[str, str]]:
        return [part.keys for part in self.parts if part.kind == kind]

    @cached_property
    def stubs(self) -> frozenset[int]:
        """The sides to which the next tile must lead."""
        edges = (keys.get("edge", "") for keys in self.keys_of("stub"))
        return frozenset(int(edge) for edge in edges if edge in tuple("012345"))

    @cached_property
    def future_labels(self) -> list[FutureLabel]:
        """The earliest first."""
        found = (_future_label(part) for part in self.parts if part.kind == "future_label")
        return sorted(filter(None, found), key=lambda future: PHASES.index(future.color))

    @cached_property
    def partitions(self) -> list[Partition]:
        return list(filter(None, (_partition(p) for p in self.parts if p.kind == "partition")))

    def labels_for(self, color: str) -> tuple[str, ...]:
        """Those that a tile of this colour must have, to be laid here."""
        due = [future for future in self.future_labels if _is_due(future, color)]
        return (due[-1].label,) if due else self.labels

    def lasting_parts(self, color: str) -> list[Part]:
        """What stays on the hex under a tile of this colour."""
        return [
            part
            for part in self.parts
            if part.kind in ("border", "partition")
            or (part.kind == "icon" and part.keys.get("sticky", "0") != "0")
            or ((future := _future_label(part)) and not _is_due(future, color))
        ]

    @property
    def cities(self) -> list[int]:
        """The numbers of its city nodes, in the order that `tokens` lists them."""
        return [index for index, node in enumerate(self.nodes) if node.kind == "city"]

    def sides_of(self, node: int) -> list[int]:
        ends = (a + b - NODE - node for a, b, *_ in self.paths if NODE + node in (a, b))
        return [end for end in ends if end < NODE]

    def rotated(self, turns: int) -> "Track":
        """Clockwise, in sixths."""
        return _rotated(self, turns % 6) if turns % 6 else self

    def turned(self, goes_to: Callable[[int], int]) -> "Track":
        return parse(";".join(str(_turned(part, goes_to)) for part in self.parts))


@lru_cache(maxsize=8192)
def _rotated(track: Track, turns: int) -> Track:
    """Kept, since each check of a map tries every tile of its supply at every turn."""
    return track.turned(lambda side: (side + turns) % 6)


def _future_label(part: Part) -> FutureLabel | None:
    keys = part.keys if part.kind == "future_label" else {}
    label, color = keys.get("label", ""), color_name(keys.get("color", ""))
    return FutureLabel(label, color) if label and color in PHASES else None


def _is_due(future: FutureLabel, color: str) -> bool:
    return color in PHASES[PHASES.index(future.color) :]


def _partition(part: Part) -> Partition | None:
    """A sign after a corner, as in `2+`, only moves the line a little."""
    keys = part.keys
    a, b = (keys.get(key, "").rstrip("+-") for key in "ab")
    if a == b or not {a, b} <= set("012345"):
        return None
    kind, restrict = (keys.get(key, "").lower() for key in ("type", "restrict"))
    return Partition((int(a), int(b)), kind, restrict)


def _turned_partition(line: Partition, goes_to: Callable[[int], int]) -> dict[str, str]:
    is_mirrored = (goes_to(1) - goes_to(0)) % 6 != 1
    a, b = (goes_to((corner - is_mirrored) % 6) for corner in line.corners)
    keys = {"a": str(a), "b": str(b)}
    if line.restrict and goes_to(min(line.corners)) not in range(*sorted((a, b))):
        keys["restrict"] = "outer" if line.restrict == "inner" else "inner"
    return keys


def _turned(part: Part, goes_to: Callable[[int], int]) -> Part:
    keys = part.keys
    if part.kind == "partition" and (line := _partition(part)):
        keys |= _turned_partition(line, goes_to)
    for key in _SIDE_KEYS.get(part.kind, ()):
        if keys.get(key, "") in tuple("012345"):
            keys[key] = str(goes_to(int(keys[key])))
    if part.kind in NODE_KINDS and (loc := _loc(keys)) is not None:
        way = 1 if (goes_to(1) - goes_to(0)) % 6 == 1 else -1
        keys["loc"] = f"{(goes_to(0) + way * loc) % 6:g}"
    return part if keys == part.keys else part.with_keys(keys)


def _loc(keys: Mapping[str, str]) -> float | None:
    try:
        loc = float(keys.get("loc", ""))
    except ValueError:
        return None
    return loc if 0 <= loc < 6 else None


def _whole(key: str, word: str, high: int = 10**9) -> int:
    if not (word.isascii() and word.isdecimal()) or len(word) > 10 or int(word) > high:
        raise TrackError(f'{key} must be a whole number from 0 to {high:,}, not "{word[:20]}".')
    return int(word)


def _revenues(written: str) -> tuple[tuple[str, int], ...]:
    if "_" not in written:
        return (("", _whole("revenue", written)),)
    figures = []
    for step in written.split("|"):
        phase, _, figure = step.partition("_")
        if (phase := color_name(phase)) not in (known := (*PHASES, DIESEL)):
            raise TrackError(f'"{names.shorten(phase)}" is no phase. {names.hint(phase, known)}')
        figures.append((phase, _whole("revenue", figure.strip())))
    return tuple(figures)


def _node(part: Part) -> Node:
    keys = part.keys
    if part.kind == "junction":
        return Node(part.kind)
    if "revenue" not in keys:
        raise TrackError(f"revenue is missing. Write such as {part.kind}=revenue:20.")
    return Node(
        part.kind,
        _revenues(keys["revenue"]),
        _whole("slots", keys.get("slots", "1"), 12) if part.kind == "city" else 0,
        tuple(name.strip() for name in keys.get("groups", "").split("|") if name.strip()),
        _loc(keys),
        keys.get("hide", "0") != "0",
        keys.get("visit_cost") == "0",
        part.kind == "town" and keys.get("boom", "0") != "0",
    )


def _end(key: str, keys: Mapping[str, str], nodes: int) -> int:
    if key not in keys:
        raise TrackError(f"the end {key} is missing. Write such as path=a:0,b:3.")
    word = keys[key]
    if word in tuple("012345"):
        return int(word)
    if word in [f"_{number}" for number in range(nodes)]:
        return NODE + int(word[1:])
    there = f"a node from _0 to _{nodes - 1}" if nodes else "a node, once there is one"
    raise TrackError(f'{key} must be a side from 0 to 5, or {there}, not "{word[:20]}".')


def _path(part: Part, nodes: int) -> Path:
    keys = part.keys
    a, b = _end("a", keys, nodes), _end("b", keys, nodes)
    if a == b:
        raise TrackError("both ends are the same. Join two different ones.")
    gauge, toll = keys.get("track", "broad").lower(), _whole("toll", keys.get("toll", "0"))
    return Path(a, b, keys.get("terminal", "0") != "0", gauge, toll)


def _border(part: Part) -> Border:
    keys = part.keys
    side, cost = _whole("edge", keys.get("edge", ""), 5), _whole("cost", keys.get("cost", "0"))
    return Border(side, keys.get("type", "").lower(), cost)


def _refuse_slips(part: Part) -> None:
    kinds = (*NODE_KINDS, *_OTHER_KINDS)
    if part.kind not in kinds:
        word = part.kind.replace(":", " ").replace(",", " ").split() or [""]
        if meant := names.nearest(word[0], (*NODE_KINDS, "path")):
            raise TrackError(f'there is no such part. Did you mean "{meant}="?')
    elif part.kind in (*NODE_KINDS, "path"):
        if "=" in part.text:
            raise TrackError("it runs on into another part. Put a ; between them.")
        if len(part.keys) < len([pair for pair in part.text.split(",") if pair.strip()]):
            raise TrackError("a key is given twice. Keep one.")
        for key in part.keys.keys() - {*_KEYS, *_UNSUPPORTED}:
            if meant := names.nearest(key, ("slots", "groups", "terminal", "revenue")):
                raise TrackError(f'there is no key "{key[:20]}". Did you mean "{meant}"?')


def _unsupported(part: Part) -> list[str]:
    if part.kind in ("halt", "pass"):
        return [f'"{names.shorten(str(part))}" is a kind of stop that is not supported']
    keys = part.keys if part.kind in (*NODE_KINDS, "path") else {}
    return [
        f'"{key}:{value[:20]}" in "{names.shorten(str(part))}" is not supported'
        for key, value in keys.items()
        if key in _UNSUPPORTED and value.lower() not in _UNSUPPORTED[key]
    ]


@lru_cache(maxsize=8192)
def parse(notation: str) -> Track:
    written = [text.partition("=") for text in notation.split(";") if text.strip()]
    if len(written) > MOST_PARTS:
        raise TrackError(f"it has more than the limit of {MOST_PARTS} parts.")
    parts = tuple(Part(kind.strip().lower(), text.strip()) for kind, _, text in written)
    count = sum(part.kind in (*NODE_KINDS, "halt", "pass") for part in parts)
    nodes, paths, borders, cost, terrains = [], [], [], 0, list[str]()
    for number, part in enumerate(parts, 1):
        try:
            _refuse_slips(part)
            if part.kind in NODE_KINDS:
                nodes.append(_node(part))
            elif part.kind in ("halt", "pass"):
                nodes.append(Node("town", (("", 0),)))
            elif part.kind == "path":
                paths.append(_path(part, count))
            elif part.kind == "border":
                borders.append(_border(part))
            elif part.kind == "upgrade":
                cost += _whole("cost", part.keys.get("cost", "0"))
                terrains += filter(None, part.keys.get("terrain", "").lower().split("|"))
        except TrackError as error:
            raise TrackError(f'part {number}, "{names.shorten(str(part))}": {error}') from None
    return Track(
        parts,
        tuple(nodes),
        tuple(path for path in paths if path.gauge != PLANNED),
        tuple(part.text for part in parts if part.kind == "label"),
        tuple(borders),
        cost,
        tuple(terrains),
        tuple(sentence for part in parts for sentence in _unsupported(part)),
        tuple(path for path in paths if path.gauge == PLANNED),
    )
