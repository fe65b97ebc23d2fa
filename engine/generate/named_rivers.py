"""Adding a real river to a board by its name."""

import re

from engine.board.model import Course, Map
from engine.core.errors import BoardwrightError
from engine.core.names import shorten
from engine.generate.atlas import Features, RealAtlas, union_on
from engine.generate.rivers import Network
from engine.generate.streams import great_streams, lesser_streams
from engine.geo import spelling
from engine.geo.earth import earth_of
from engine.geo.spelling import UnclearName
from engine.plugin.registry import game_named

KIND = "river"
_SAYS_RIVER = re.compile(r"^(?:the )?river |\sriver$", re.IGNORECASE)


def says_river(typed: str) -> bool:
    return bool(_SAYS_RIVER.search(typed.strip()))


def has_rivers(board: Map) -> bool:
    return bool(board.grid) and any(kind.name == KIND for kind in game_named(board.game).edges)


def _keys(name: str) -> set[str]:
    return {spelling.key(_SAYS_RIVER.sub("", part.strip())) for part in name.split(" / ")} - {""}


def river_named(board: Map, typed: str) -> Course:
    """From its source to the sea, the rim, or a river that the board has."""
    earth, grid, atlas = earth_of(board), board.grid, RealAtlas()
    if not (earth and grid):
        raise BoardwrightError("This map does not say where on Earth it is.")
    area, size, wanted = (0.0, 0.0, *board.size), grid.size_mm, _keys(typed)
    great, lesser = (atlas.features_on(earth, area, n, size / 10) for n in ("rivers", "streams"))

    def called(features: Features) -> Features:
        found = {f: parts for f, parts in features.items() if wanted & _keys(f.name)}
        aliases = {f: p for f, p in features.items() if any(wanted & _keys(n) for n in f.also)}
        return found or aliases

    shore = union_on(atlas, earth, area, "land", size / 25)
    streams = great_streams(called(great), atlas, earth, size, shore)
    streams += lesser_streams(called(lesser), 0)
    if not streams:
        names = {key: f.name for f in (*great, *lesser) for key in _keys(f.name)}
        close = spelling.near_misses(min(wanted, default=""), names)
        choices = tuple(dict.fromkeys(f"River {names[key]}" for key in close))
        advice = f"Did you mean {spelling.either(choices)}?" if choices else "Draw it by hand."
        message = f'No river on this board is known as "{shorten(typed)}". {advice}'
        raise UnclearName(message, choices)
    rivers = [course for course in board.edges if course.kind == KIND]
    if taken := next(
        (r for r in rivers if _keys(r.name) & (wanted | _keys(streams[0].name))), None
    ):
        raise BoardwrightError(f'The map already has a river called "{shorten(taken.name)}".')
    network = Network(grid, size * earth.km_per_mm, shortest=1)
    network.corners = {end for r in rivers for edge in r.edges for end in grid.edge_ends(edge)}
    for stream in sorted(streams, key=lambda stream: -stream.line.length):
        network.add(stream)
    if not network.rivers:
        raise BoardwrightError(
            f"The {streams[0].name} has no room here: it misses the land of this board, is too "
            "short for its hexes, or runs where the map has another river."
        )
    name, edges = network.rivers[0]
    return Course(KIND, name, tuple(edges))
