"""The names of seas, written where there is open water for them."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from engine.board.grid import SEA
from engine.board.model import Label, Map, rounded
from engine.board.shapes import grown
from engine.generate.atlas import Atlas
from engine.generate.ground import holds
from engine.geo import outlines
from engine.geo.earth import Earth, lattice

_LETTER_WIDTH = 0.62
"""In text sizes, with some to spare."""
_MOST_NAMES = 9


def _obstacles(board: Map, atlas: Atlas, earth: Earth) -> list[BaseGeometry]:
    found: list[BaseGeometry] = [shapely.LineString(board.route(link)) for link in board.links]
    found += [shapely.Point(board.position(p)).buffer(20, 2) for p in board.places]
    if grid := board.grid:
        dry = [grid.centre(cell) for cell in grid.cells() if grid.terrain(cell) != SEA]
        return [*found, *np.asarray(shapely.points(dry))]
    return [*found, *shapely.get_parts(atlas.land(earth, board.size).simplify(1))]


def sea_names(board: Map, atlas: Atlas, earth: Earth) -> list[Label]:
    area = (0.0, 0.0, *board.size)
    found = atlas.features_on(earth, area, "seas", 2.0)
    seas = [(sea.name, shapely.clip_by_rect(outlines.merged(p), *area)) for sea, p in found.items()]
    obstacles = shapely.STRtree(_obstacles(board, atlas, earth))
    clear = 0.8 * board.grid.size_mm if board.grid else 4
    labels: dict[str, Label] = {}
    written: list[BaseGeometry] = []
    for name, water in sorted(seas, key=lambda sea: -sea[1].area):
        if not name or name in labels or water.area < 3000 or len(labels) == _MOST_NAMES:
            continue
        spots = np.column_stack(lattice(water.bounds, 25))
        spots = spots[holds(water, spots)]
        for size in (9.0, 6.5, 5.0) if water.area > 25_000 else (6.5, 5.0):
            half = np.array([len(name) * size * _LETTER_WIDTH / 2, size / 2]) + clear
            boxes = shapely.box(*(spots - half).T, *(spots + half).T)
            fits = shapely.contains(shapely.box(*grown(area, -2)), boxes)
            fits &= ~shapely.intersects(shapely.GeometryCollection(written), boxes)
            fits[obstacles.query(boxes, predicate="intersects")[0]] = False
            if fits.any():
                best = np.argmin(np.hypot(*(spots[fits] - spots[fits].mean(axis=0)).T))
                labels[name] = Label(name, rounded(spots[fits][best].tolist()), size, style="water")
                written.append(boxes[fits][best])
                break
    return list(labels.values())
