"""What people travel to see. Within a country, the best known come first."""

import csv
from dataclasses import dataclass
from functools import cache

from engine.core import folders
from engine.geo.boxes import GeoBox


@dataclass(frozen=True)
class Sight:
    name: str
    kind: str
    """Such as `castle` or `mountain range`."""
    latitude: float
    longitude: float
    country: str
    """The two-letter code."""
    fame: int
    """1 is known in its region, 2 in its country, 3 all over the world, and 4 to everybody."""
    note: str
    """A sentence about it, for the most famous."""


@cache
def all_sights() -> list[Sight]:
    text = (folders.bundled("resources") / "geo" / "sights.csv").read_text("utf-8")
    _, *rows = csv.reader(text.splitlines())
    return [
        Sight(name, kind, float(north), float(east), country, int(fame), note)
        for country, name, kind, north, east, fame, note in rows
    ]


def sights_in(box: GeoBox) -> list[Sight]:
    return [
        sight
        for sight in all_sights()
        if box.south <= sight.latitude <= box.north
        and (sight.longitude - box.west) % 360 <= box.east - box.west
    ]
