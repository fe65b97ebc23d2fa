"""The part of a territory that belongs on one map: France with Corsica, but without Guiana."""

import math
from collections.abc import Sequence

import numpy as np
import shapely
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from engine.geo.boxes import KM_IN_A_DEGREE, GeoBox

_MOST_WEIGHED = 120
_LARGE_SHARE = 0.015
_INSHORE_KM, _INSHORE_SHARE = 40, 0.001
"""An island so near and so large, like Corfu, is always kept."""


def area_km2(part: BaseGeometry) -> float:
    _, south, _, north = part.bounds
    return part.area * KM_IN_A_DEGREE**2 * math.cos(math.radians((south + north) / 2))


def box_around(parts: Sequence[BaseGeometry]) -> GeoBox:
    return GeoBox(*shapely.total_bounds(np.array(parts, dtype=object)).tolist())


def together(parts: Sequence[BaseGeometry]) -> list[BaseGeometry]:
    """Largest first, and moved by whole turns so that the 180th meridian does not part them."""
    parts = sorted(parts, key=area_km2, reverse=True)
    middles = [(part.bounds[0] + part.bounds[2]) / 2 for part in parts]
    turns = [360 * round((middles[0] - middle) / 360) for middle in middles]
    return [translate(p, turn) if turn else p for p, turn in zip(parts, turns, strict=True)]


def _room(parts: Sequence[BaseGeometry]) -> float:
    box = box_around(parts)
    return (box.east - box.west + 2) * (box.north - box.south + 2)


def mainland(parts: Sequence[BaseGeometry]) -> list[BaseGeometry]:
    """The larger an island, the further off it may lie and the more it may stretch the map."""
    parts = together(parts)
    hulls = [part.convex_hull for part in parts[:_MOST_WEIGHED]]
    kept, waiting = hulls[:1], dict(enumerate(hulls))
    area, count = area_km2(parts[0]), 0
    del waiting[0]
    # Only a large island raises the measure, or a chain of small ones would lead on for ever.
    room = _room(kept)
    while count < len(kept):
        count = len(kept)
        for index, hull in list(waiting.items()):
            share = area_km2(parts[index]) / area
            gap_km = KM_IN_A_DEGREE * min(shapely.distance(hull, kept))
            growth = _room([*kept, hull]) / room
            is_inshore = KM_IN_A_DEGREE * hull.distance(hulls[0]) < _INSHORE_KM
            fits = gap_km < 220 + 1000 * share and growth < 1.02 + 2.6 * math.sqrt(share)
            if fits or (is_inshore and share > _INSHORE_SHARE):
                kept.append(waiting.pop(index))
                area *= 1 + share
                room = _room(kept) if share > _LARGE_SHARE else room
    frame = shapely.box(*box_around(kept)).buffer(0.01, join_style="mitre")
    return [part for part in parts if frame.contains(part)]
