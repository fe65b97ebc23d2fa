"""Which tile may follow which, and how it must be turned."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import combinations
from typing import Protocol

from engine.games.rails18xx.lists import TILE_COLORS
from engine.games.rails18xx.tiles import Tile
from engine.games.rails18xx.track import NODE, Track, gauges_meet

Moves = Mapping[int, int]
"""The node of the new tile that each revenue centre of the old one becomes."""
_MOST_WAYS = 5000


class Printed(Protocol):
    """A tile or a hex."""

    @property
    def color(self) -> str: ...
    @property
    def track(self) -> Track: ...


def centres(track: Track) -> Counter[str]:
    return Counter(node.kind for node in track.nodes if node.kind != "junction")


def is_of_kind(old: Track, new: Tile) -> bool:
    """The same labels and kinds of centre. Cities with track may grow together, as may towns."""
    if not has_labels_for(old, new):
        return False
    has, may_merge = centres(new.track), bool(old.labels or old.paths)
    grown = Counter("city" if n.may_grow else n.kind for n in old.nodes if n.kind != "junction")
    return any(
        had == has or (may_merge and had.keys() == has.keys() and has <= had)
        for had in (centres(old), grown)
    )


def has_labels_for(old: Track, new: Tile) -> bool:
    return set(old.labels_for(new.color)) == set(new.track.labels)


def later_colors(color: str) -> tuple[str, ...]:
    """None for a hex that takes no tile, such as a red one."""
    if color == "white":
        return TILE_COLORS
    return TILE_COLORS[TILE_COLORS.index(color) + 1 :] if color in TILE_COLORS else ()


def next_tiles(held: Printed, supply: Mapping[str, Tile]) -> list[Tile]:
    """Those of its kind in the first later colour that has any, whatever their track."""
    alike = [tile for tile in supply.values() if is_of_kind(held.track, tile)]
    by_color = ([tile for tile in alike if tile.color == c] for c in later_colors(held.color))
    return next((tiles for tiles in by_color if tiles), [])


def upgrades_of(tile: Printed, supply: Mapping[str, Tile]) -> list[Tile]:
    """What may replace a tile or a printed hex, in the order of the supply."""
    return [later for later in next_tiles(tile, supply) if rotations(tile.track, later.track)]


def rotations(old: Track, new: Track) -> list[int]:
    """The sixths of a turn at which `new` keeps all of `old`. Of those that look alike, one."""
    return [turns for turns in distinct_turns(new) if kept(old, new.rotated(turns)) is not None]


def distinct_turns(track: Track) -> list[int]:
    looks: dict[object, int] = {}
    for turns in range(6):
        looks.setdefault(look(track.rotated(turns)), turns)
    return list(looks.values())


def look(track: Track) -> object:
    """Equal for two tiles that lie alike, however their parts are ordered."""

    def end(number: int) -> object:
        if number < NODE:
            return number
        node = track.nodes[number - NODE]
        return node.kind, node.revenues, node.slots, frozenset(track.sides_of(number - NODE))

    return frozenset((frozenset((end(path.a), end(path.b))), path.gauge) for path in track.paths)


@lru_cache(maxsize=8192)
def links(track: Track, gauge: str = "") -> frozenset[frozenset[int]]:
    """The pairs of sides and centres that a train can run between, with junctions left out."""
    pairs = {frozenset(p[:2]) for p in track.paths if not gauge or gauges_meet(p.gauge, gauge)}
    for number, node in enumerate(track.nodes, NODE):
        if node.kind == "junction":
            arms = {pair for pair in pairs if number in pair}
            ends = {end for arm in arms for end in arm} - {number}
            pairs = pairs - arms | set(map(frozenset, combinations(ends, 2)))
    return frozenset(pairs)


def _ways(old: Track, new: Track) -> Iterator[Moves]:
    """Each way to send the old centres to new ones of their kind, on the sides that they had."""
    ways: list[dict[int, int]] = [{}]
    for number, node in enumerate(old.nodes):
        if node.kind != "junction":
            sides = set(old.sides_of(number))
            fitting = [
                other
                for other, candidate in enumerate(new.nodes)
                if (candidate.kind == node.kind or (node.may_grow and candidate.kind == "city"))
                and all(frozenset((side, NODE + other)) in links(new) for side in sides)
            ]
            ways = [{**way, number: other} for way in ways for other in fitting][:_MOST_WAYS]
    most = min(centres(old).total(), centres(new).total())
    return (way for way in ways if len(set(way.values())) == most)


def moved_links(old: Track, moves: Moves, gauge: str = "") -> set[frozenset[int]]:
    """The old links, in the numbering of the new tile."""
    moved = (
        frozenset(end if end < NODE else NODE + moves[end - NODE] for end in pair)
        for pair in links(old, gauge)
    )
    return {pair for pair in moved if len(pair) == 2}


def ways_to_keep(old: Track, new: Track) -> list[Moves]:
    """More than one only where a centre has no track yet."""
    gauges = ("broad", "narrow") if any(p.gauge != "broad" for p in old.paths) else ("broad",)
    return [
        way
        for way in (_ways(old, new) if old.stubs <= new.exits else ())
        if all(moved_links(old, way, gauge) <= links(new, gauge) for gauge in gauges)
    ]


def stretches(track: Track) -> set[frozenset[int]]:
    """The sides that each line of a hex joins, through its centres too."""
    joined = {frozenset(path[:2]) for path in track.paths}
    for node in range(NODE, NODE + len(track.nodes)):
        arms = {ends for ends in joined if node in ends}
        joined = joined - arms | {frozenset[int]().union(*arms) - {node}}
    return joined - {frozenset()}


def kept(old: Track, new: Track) -> Moves | None:
    """Where the centres go, if `new` as it lies keeps all the track of `old`."""
    return next(iter(ways_to_keep(old, new)), None)
