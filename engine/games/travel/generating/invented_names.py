"""Names for the realms and rivers of an invented world, since its cards ask for them."""

import math

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from engine.board.model import Label, Map, rounded
from engine.generate.atlas import Atlas
from engine.generate.ground import holds
from engine.geo import outlines
from engine.geo.earth import Earth, lattice

_REALM_MM, _RIVER_MM, _LETTER_WIDTH = 6.0, 2.8, 0.56
_PLACE_MM, _ROOM_ENOUGH_MM = 6.0, 4.0


def _realm(name: str, ground: BaseGeometry, places: BaseGeometry, lines: BaseGeometry) -> Label:
    """Clear of places, then of lines, then within its realm and near the middle."""
    spots = np.column_stack(lattice(ground.bounds, 25))
    spots = np.vstack([spots[holds(ground, spots)], ground.representative_point().coords])
    half = np.array([len(name) * _LETTER_WIDTH, 1]) * _REALM_MM / 2
    boxes = shapely.box(*(spots - half).T, *(spots + half).T)
    worth = 2 * np.minimum(shapely.distance(places, boxes), _ROOM_ENOUGH_MM)
    worth += 3 * shapely.contains(ground, boxes) - 5 * shapely.intersects(lines, boxes)
    worth -= np.hypot(*(spots - spots.mean(axis=0)).T) / 40
    return Label(name, rounded(spots[worth.argmax()].tolist()), _REALM_MM, style="region")


def _baseline(label: Label) -> BaseGeometry:
    half = len(label.text) * _LETTER_WIDTH * label.size_mm / 2
    step = half * np.array([math.cos(turn := math.radians(label.angle)), math.sin(turn)])
    return shapely.LineString([label.xy - step, label.xy + step])


def _river(name: str, line: BaseGeometry, taken: list[BaseGeometry]) -> Label | None:
    """Along the first stretch that has room beside it."""
    for share in (0.5, 0.35, 0.65, 0.2, 0.8):
        ends = [line.interpolate(share + off, normalized=True) for off in (-0.15, 0.15)]
        start, end = (complex(e.x, e.y) for e in ends)
        way = (end - start) * (1 if end.real >= start.real else -1)
        for side in (-1j, 1j) if way else ():
            at = (start + end) / 2 + side * way / abs(way) * _RIVER_MM
            angle = round(math.degrees(math.atan2(way.imag, way.real)))
            label = Label(name, rounded((at.real, at.imag)), _RIVER_MM, angle, "water")
            if not shapely.dwithin([line, *taken], _baseline(label), 0.6 * _RIVER_MM).any():
                return label
    return None


def invented_names(board: Map, atlas: Atlas, earth: Earth) -> list[Label]:
    land, area = atlas.land(earth, board.size), (0, 0, *board.size)
    places = shapely.MultiPoint([board.position(p) for p in board.places]).buffer(_PLACE_MM, 2)
    lines = shapely.MultiLineString([board.route(link) for link in board.links])
    shapely.prepare([places, lines])
    labels = []
    for realm, parts in atlas.features_on(earth, area, "countries", 1.0).items():
        if len(pieces := outlines.polygons_of(outlines.merged(parts) & land)):
            labels.append(_realm(realm.name, max(pieces, key=shapely.area), places, lines))
    taken = [places, lines, *(_baseline(label).buffer(_REALM_MM / 2) for label in labels)]
    for river, (line, *_) in atlas.features_on(earth, area, "rivers", 0.3).items():
        if label := _river(river.name, line, taken):
            labels.append(label)
            taken.append(_baseline(label).buffer(_RIVER_MM / 2))
    return labels
