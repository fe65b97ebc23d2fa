"""A map's `[drawn_land]`: the coasts and landscape of a board that has no grid and is not on Earth.

Each key holds a list of texts, and each text the points of one outline or line: "10,20 14.5,22 …".
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from engine.board.hexes import Point
from engine.board.model import MAX_MM, Map
from engine.core import fields

KEY = "drawn_land"
FEWEST_POINTS = {
    "land": 3, "lakes": 3, "forests": 3, "deserts": 3, "highlands": 3,
    "rivers": 2, "borders": 2, "peaks": 1,
}  # fmt: skip
"""For each kind."""

Texts = tuple[tuple[str, tuple[str, ...]], ...]


def points_in(text: str) -> tuple[Point, ...]:
    return tuple((float(x), float(y)) for x, y in (pair.split(",") for pair in text.split()))


def _is_sound(text: object, fewest: int) -> bool:
    try:
        points = points_in(text) if isinstance(text, str) else ()
    except ValueError:
        return False
    return len(points) >= fewest and all(abs(n) <= MAX_MM for point in points for n in point)


def read_drawn_land(raw: object) -> dict[str, Any]:
    table = fields.table(KEY, raw, FEWEST_POINTS)
    for kind, fewest in FEWEST_POINTS.items():
        for text in fields.items(kind, table.get(kind, [])):
            if not _is_sound(text, fewest):
                wanted = f'texts of {fewest} or more points in millimetres, such as "5,5 9,5 7,8"'
                raise fields.wrong(kind, wanted, text)
    return table


@lru_cache(maxsize=4)
def _parsed(texts: Texts) -> "DrawnLand":
    return DrawnLand({kind: [points_in(text) for text in listed] for kind, listed in texts})


class DrawnLand:
    """The very same object for as long as the table is unchanged, so it can key a cache."""

    def __init__(self, shapes: Mapping[str, list[tuple[Point, ...]]]) -> None:
        self.shapes = shapes


def drawn_land_of(board: Map) -> DrawnLand | None:
    if table := board.table(KEY):
        return _parsed(tuple((kind, tuple(table.get(kind, ()))) for kind in FEWEST_POINTS))
    return None


def with_drawn_land(board: Map, shapes: Mapping[str, Iterable[Iterable[Sequence[float]]]]) -> Map:
    texts = {
        kind: [" ".join(f"{round(x, 1):g},{round(y, 1):g}" for x, y in part) for part in parts]
        for kind, parts in shapes.items()
    }
    return board.with_table(KEY, {**board.table(KEY), **{k: t for k, t in texts.items() if t}})
