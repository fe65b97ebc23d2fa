"""The rivers of the data as whole lines, from source to mouth.

The data has them in pieces, in either direction, and one name may mean several rivers.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import shapely
from shapely import LineString
from shapely.geometry.base import BaseGeometry

from engine.generate.atlas import Atlas, Features
from engine.geo.earth import Earth


@dataclass(eq=False)
class Stream:
    name: str
    rank: int
    line: LineString
    into: "Stream | None" = None


def _whole_lines(pieces: list[LineString], gap: float) -> Iterator[LineString]:
    """The longest piece with all that continue it, then the same of what is left."""
    waiting = [np.array(piece.coords) for piece in sorted(pieces, key=lambda p: -p.length)]
    while waiting:
        points = waiting.pop(0)
        for _ in range(2):
            while onward := next(
                (
                    (index, way)
                    for index, piece in enumerate(waiting)
                    for way in (piece, piece[::-1])
                    if np.hypot(*(way[0] - points[-1])) < gap
                ),
                None,
            ):
                del waiting[onward[0]]
                points = np.vstack([points, onward[1]])
            points = points[::-1]
        yield LineString(points)


def _named_pieces(features: Features) -> tuple[dict[str, list[LineString]], dict[str, int]]:
    """By name, with the rank of each."""
    pieces: dict[str, list[LineString]] = defaultdict(list)
    ranks: dict[str, int] = {}
    for river, parts in features.items():
        if river.name and river.kind != "canal":
            name = river.name.split(" / ")[0].removesuffix(" River")
            pieces[name] += [p for p in shapely.get_parts(parts) if p.length]
            ranks[name] = min(river.rank, ranks.get(name, river.rank))
    return pieces, ranks


def lesser_streams(features: Features, touching: float) -> list[Stream]:
    """Of the finer layer, whose lines are whole and run downhill. The longest and named first."""
    streams = [
        Stream(river.name, 0, line)
        for river, parts in features.items()
        for line in shapely.get_parts(parts)
    ]
    streams.sort(key=lambda stream: -stream.line.length * (2.5 if stream.name else 1))
    index = shapely.STRtree([stream.line for stream in streams])
    mouths = np.array([shapely.Point(stream.line.coords[-1]) for stream in streams], dtype=object)
    for one, other in sorted(index.query(mouths, "dwithin", distance=touching).T.tolist()):
        if not streams[one].into and streams[one] not in downstream(streams[other]):
            streams[one].into = streams[other]
    return streams


def great_streams(
    features: Features, atlas: Atlas, earth: Earth, size: float, shore: BaseGeometry
) -> list[Stream]:
    """The greatest first. `size` is that of a cell."""
    pieces, ranks = _named_pieces(features)
    touching = max(0.3 * size, 3 / earth.km_per_mm)
    streams = [
        Stream(name, ranks[name], line)
        for name, parts in pieces.items()
        for line in _whole_lines(parts, 2 * touching)
    ]
    streams.sort(key=lambda stream: (stream.rank, -stream.line.length))
    index, coast = shapely.STRtree([stream.line for stream in streams]), shore.boundary
    shapely.prepare(coast)

    def met_at(stream: Stream, end: shapely.Point) -> list[Stream]:
        near = sorted(index.query(end, "dwithin", distance=touching).tolist())
        return [streams[number] for number in near if streams[number] is not stream]

    def height(stream: Stream, at: int) -> float:
        """The sea and a junction say more than the relief, which is coarse."""
        end = shapely.Point(stream.line.coords[at])
        metres = float(atlas.heights(*earth.unproject(end.x, end.y)))
        joins = any(other.line.boundary.distance(end) > touching for other in met_at(stream, end))
        reaches_sea = shapely.dwithin(coast, end, touching)
        return metres - (150 if joins else 0) - (400 if reaches_sea else 0)

    for stream in streams:
        if height(stream, 0) < height(stream, -1):
            stream.line = LineString(stream.line.coords[::-1])
        for other in met_at(stream, shapely.Point(stream.line.coords[-1])):
            if not stream.into and stream not in downstream(other):
                stream.into = other
    return streams


def downstream(stream: Stream) -> list[Stream]:
    """It and all that it flows into, the last of them first."""
    return [*(downstream(stream.into) if stream.into else []), stream]
