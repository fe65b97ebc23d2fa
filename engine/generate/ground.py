"""A grid laid over a region: which cells are land, and whose."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from engine.board.geometry import Shapes, nodes
from engine.board.grid import NO_CELL, SEA, Grid
from engine.board.hexes import Cell, Edge, Hexes, edge_of
from engine.generate.atlas import union_on
from engine.generate.map_area import MapArea
from engine.geo.layers import Feature, LayerName
from engine.geo.projections import Numbers

LAND = "."
_HEX_AREA = math.sqrt(3) / 2
SAMPLES = np.array(
    [
        (0, 0),
        *((0.36 * math.cos(n * math.pi / 3), 0.36 * math.sin(n * math.pi / 3)) for n in range(6)),
    ]
)
"""Where each hex is probed, in hex widths from its centre."""
_LAND_FROM = 0.4
"""The share of dry probes that makes a cell land. Under a half, so that capes and isles survive."""


@dataclass(frozen=True)
class Extent:
    """A game's usual board, in cells. The first limit that a region meets sets its scale."""

    land: int
    cells: int
    longest_side: int
    rim: float
    """Kept clear around a region that has an outline."""


def holds(shape: BaseGeometry, points: Numbers) -> NDArray[np.bool_]:
    shapely.prepare(shape)
    return np.asarray(shapely.intersects_xy(shape, points[..., 0], points[..., 1]))


def islands(grid: Grid, letters: str = LAND) -> list[set[Cell]]:
    """The connected pieces of these terrains, largest first."""
    found: list[set[Cell]] = []
    seen: set[Cell] = set()
    for cell in grid.cells():
        if cell not in seen and grid.terrain(cell) in letters:
            found.append(grid.patch(cell, letters))
            seen |= found[-1]
    return sorted(found, key=len, reverse=True)


class Ground:
    """`grid` has only land, sea and no cell. Games refine it before they ask for more."""

    def __init__(self, map_area: MapArea, extent: Extent) -> None:
        self.map_area, self.hexes = map_area, Hexes("pointy", map_area.game.usual_size_mm)
        self.atlas = map_area.atlas
        (width, height), size = map_area.size_km, self.hexes.size_mm
        self.hex_km = max(
            math.sqrt(map_area.land_km2 / (extent.land * map_area.size * _HEX_AREA)),
            math.sqrt(width * height / (extent.cells * map_area.size * _HEX_AREA)),
            max(width, height) / (extent.longest_side * math.sqrt(map_area.size)),
        )
        rim = 2 * extent.rim if map_area.region.outline else 0
        columns = max(3, round(width / self.hex_km + rim))
        rows = max(3, round((height / self.hex_km + rim) / _HEX_AREA))
        if sketch := map_area.sketch:
            self.hexes, size = Hexes(sketch.layout, sketch.size_mm), sketch.size_mm
            columns, rows = sketch.width, sketch.height
            self.hex_km = width * size / self.hexes.extent(columns, rows)[0]
        self.area = (0.0, 0.0, *self.hexes.extent(columns, rows))
        self.earth = map_area.centred(self.hex_km / size, self.area[2:])
        self.grid = Grid(self.hexes.layout, size, (SEA * columns,) * rows)
        self.shore, self.lakes = self.union("land"), self.union("lakes")
        cells = list(self.grid.cells())
        probes = self.centres(cells)[:, None] + SAMPLES * size
        dry = holds(self.shore, probes) & ~holds(self.lakes, probes)
        own = dry
        if map_area.region.outline:
            own = dry & holds(map_area.outline_on(self.earth, size / 25), probes)
        self.dryness = {c: d for c, d in zip(cells, dry.mean(axis=1).tolist(), strict=True) if d}
        is_own = (own.sum(axis=1) >= 3) | (2 * own.sum(axis=1) > dry.sum(axis=1))
        # Scattered islands are drawn fat, or most would be too small to play on.
        scattered = min(0.08 * len(cells), 0.2 * extent.land * map_area.size)
        least = 0 if own.sum() / len(SAMPLES) < scattered else _LAND_FROM
        land = [cell for cell, share in self.dryness.items() if share > least]
        if sketch:
            land, is_own = list(filter(sketch.is_land, cells)), np.ones_like(is_own)
            self.dryness = dict.fromkeys(land, 1.0)
            self.paint((cell for cell in cells if sketch.terrain(cell) == NO_CELL), NO_CELL)
        self.own = {cell for cell, mine in zip(cells, is_own, strict=True) if mine} & set(land)
        """The land of the region itself."""
        self.grid = self.grid.painted(land, LAND)
        if len(self.own) < max(7, extent.land * map_area.size / 50):
            raise map_area.too_little_land()
        map_area.reached(25)

    def union(self, name: LayerName) -> BaseGeometry:
        return union_on(self.atlas, self.earth, self.area, name, self.hexes.size_mm / 25)

    def features(self, name: LayerName) -> dict[Feature, list[BaseGeometry]]:
        return self.atlas.features_on(self.earth, self.area, name, self.hexes.size_mm / 10)

    def centres(self, cells: Iterable[Cell]) -> Numbers:
        return np.asarray(nodes(self.hexes, np.array(list(cells), dtype=int)) * self.hexes.pitch)

    @property
    def may_reshape(self) -> bool:
        return not self.map_area.sketch

    @property
    def land(self) -> list[Cell]:
        return [cell for cell in self.grid.cells() if self.grid.is_land(cell)]

    def paint(self, cells: Iterable[Cell], letter: str) -> None:
        self.grid = self.grid.painted(cells, letter)

    def beside(self, cells: Iterable[Cell]) -> set[Cell]:
        return {near for cell in cells for near in self.hexes.neighbours(cell)}

    def leave_out_neighbours(self, margin: int = 0) -> None:
        """Foreign land becomes no cell, but for `margin` cells of it along the region's border."""
        if not self.map_area.region.outline:
            return
        kept = set(self.own)
        for _ in range(margin):
            kept |= set(filter(self.grid.is_land, self.beside(kept)))
        foreign = set(self.land) - kept
        # An enclave or a speck that the outline missed would make a hole in the board.
        abroad = self.grid.painted(foreign, NO_CELL)
        for piece in islands(abroad, NO_CELL):
            around = self.beside(piece) - piece
            if len(piece) <= 3 and all(map(self.grid.holds, around)):
                self.paint(piece, LAND if 2 * len(around & kept) >= len(around) else SEA)
            else:
                self.paint(piece, NO_CELL)
        shores = self.beside(self.land)
        for water in islands(self.grid, SEA):
            if water.isdisjoint(shores):
                self.paint(water, NO_CELL)

    def keep_only(self, land: set[Cell], landmarks_from: int) -> None:
        """Other islands go off the board. Large ones keep their outline, and small ones sink."""
        for island in islands(self.grid):
            if island.isdisjoint(land):
                is_coastal = SEA in map(self.grid.terrain, self.beside(island))
                self.paint(island, SEA if is_coastal and len(island) < landmarks_from else NO_CELL)

    def nearest(self, shapes: Shapes, cells: list[Cell]) -> list[int]:
        """For each cell, the index of the shape that it is in, or else nearest to."""
        return self.nearest_to(shapes, self.centres(cells))

    def nearest_to(self, shapes: Shapes, points: Numbers) -> list[int]:
        spots = np.asarray(shapely.points(points))
        found = np.full(len(spots), -1)
        shape, spot = shapely.STRtree(spots).query(shapes, predicate="intersects")
        found[spot] = shape
        outside = found < 0
        found[outside] = shapely.STRtree(shapes).nearest(spots[outside])
        return list(found.tolist())

    def countries(self, cells: Iterable[Cell] = (), least: int = 1) -> dict[str, list[Cell]]:
        """Of these cells or all land, largest first. Those of under `least` cells are left out."""
        parts = [
            (f.name, part) for f, parts in self.features("countries").items() for part in parts
        ]
        land, found = sorted(cells) or self.land, defaultdict[str, list[Cell]](list)
        shapes = np.array([part for _, part in parts], dtype=object)
        for cell, index in zip(land, self.nearest(shapes, land), strict=True) if parts else ():
            found[parts[index][0]].append(cell)
        large = [(name, cells) for name, cells in found.items() if len(cells) >= least]
        return dict(sorted(large, key=lambda pair: -len(pair[1])))

    def borders(self, countries: dict[str, list[Cell]]) -> list[Edge]:
        """Land of no country goes with the nearest, so that no border stops short."""
        owners = {cell: name for name, cells in countries.items() for cell in cells}
        spreading = list(owners)
        for cell in spreading:
            for near in filter(self.grid.is_land, self.grid.neighbours(cell)):
                if near not in owners:
                    owners[near] = owners[cell]
                    spreading.append(near)
        around = ((cell, near) for cell in owners for near in self.grid.neighbours(cell))
        return sorted({edge_of(a, b) for a, b in around if owners.get(b, owners[a]) != owners[a]})

    @cached_property
    def _shore_cells(self) -> list[Cell]:
        return [cell for cell, share in self.dryness.items() if _LAND_FROM < share < 1]

    def shore_edges(self) -> list[Edge]:
        """Those between two cells of land, of which one at least is partly water."""
        is_land, around = self.grid.is_land, self.hexes.neighbours
        cells = filter(is_land, self._shore_cells)
        return sorted({edge_of(c, near) for c in cells for near in around(c) if is_land(near)})

    def open_straits(self, least_cells: int, most_edges: int) -> None:
        """Parts large lands that only the coarseness of the grid has joined."""
        land = self.land
        mass = dict(zip(land, self.nearest(shapely.get_parts(self.shore), land), strict=True))
        sizes = np.bincount(list(mass.values()))
        contacts: dict[frozenset[int], list[Edge]] = defaultdict(list)
        for one in (cell for cell in land if sizes[mass[cell]] >= least_cells):
            for other in self.hexes.neighbours(one):
                if mass.get(other, -1) > mass[one] and sizes[mass[other]] >= least_cells:
                    contacts[frozenset((mass[one], mass[other]))].append((one, other))
        for edges in contacts.values():
            for edge in edges if len(edges) <= most_edges else ():
                if all(map(self.grid.is_land, edge)):
                    self.paint([min(edge, key=lambda cell: self.dryness.get(cell, 0))], SEA)

    def narrow_lakes(self) -> list[Edge]:
        """Edges between cells of land that lie in a lake."""
        edges = self.shore_edges()
        ends = self.centres(cell for edge in edges for cell in edge).reshape(-1, 2, 1, 2)
        shares = np.linspace(0.2, 0.8, 5)[:, None]
        wet = holds(self.lakes, ends[:, 0] * (1 - shares) + ends[:, 1] * shares)
        return [edge for edge, count in zip(edges, wet.sum(axis=1), strict=True) if count >= 3]
