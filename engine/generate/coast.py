"""Which real island each cell and town is on, where the grid is too coarse to tell."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np
import shapely

from engine.board.grid import SEA
from engine.board.hexes import Cell, Edge, Point
from engine.generate.ground import LAND, SAMPLES, Ground, holds

_WAY_ROUND = 1.1
"""In cells. Water that cannot be walked round within this far is an inlet."""


class Coast:
    """A landmass is one polygon of the true shore, and goes by its number."""

    def __init__(self, ground: Ground) -> None:
        self.ground, self._masses = ground, shapely.get_parts(ground.shore)
        self._size = ground.hexes.size_mm
        self.mass: dict[Cell, int] = {}
        self._footing: dict[Cell, Point] = {}
        """A dry spot of each cell, on its landmass."""
        cells = list(ground.dryness)
        probes = (ground.centres(cells)[:, None] + SAMPLES * self._size).reshape(-1, 2)
        under = np.full(len(probes), -1)
        masses, spots = shapely.STRtree(shapely.points(probes)).query(self._masses, "intersects")
        under[spots] = masses
        for number, found in enumerate(under.reshape(len(cells), -1).tolist()):
            if dry := [mass for mass in found if mass >= 0]:
                mass = dry[0] if len(set(dry)) == 1 else Counter(dry).most_common(1)[0][0]
                x, y = probes[number * len(SAMPLES) + found.index(mass)].tolist()
                self.mass[cells[number]], self._footing[cells[number]] = mass, (x, y)

    def masses_at(self, spots: Sequence[Point]) -> list[int]:
        return self.ground.nearest_to(self._masses, np.array(spots)) if spots else []

    def cells_near(self, spot: Point, mass: int, reach: float) -> list[Cell]:
        """The land within `reach` cells, nearest first, but the landmass itself before others."""
        grid = self.ground.grid
        around = filter(grid.is_land, grid.within(math.ceil(reach), grid.cell_at(spot)))
        gaps = {cell: math.dist(grid.centre(cell), spot) / self._size for cell in around}
        own = [cell for cell in gaps if gaps[cell] <= reach and self.mass.get(cell, mass) == mass]
        # A town on an islet close inshore, like Venice, goes with the mainland.
        inshore = min(reach, 1.25 if self._masses[mass].area < 0.2 * self._size**2 else 0.9)
        return sorted(own or (c for c in gaps if gaps[c] <= inshore), key=gaps.__getitem__)

    def raise_land(self, cell: Cell, mass: int) -> None:
        self.ground.paint([cell], LAND)
        self.ground.own.add(cell)
        if self.mass.get(cell) != mass:
            self.mass[cell] = mass
            self._footing.pop(cell, None)

    def may_fill(self, cell: Cell, mass: int) -> bool:
        """Whether land could be made here without closing a strait or parting two waters."""
        grid = self.ground.grid
        wet = [grid.terrain(near) == SEA for near in grid.sides(cell)]
        shores = sum(one != other for one, other in zip(wet, wet[1:] + wet[:1], strict=True))
        masses = {self.mass.get(n, mass) for n in grid.neighbours(cell) if grid.is_land(n)}
        return masses == {mass} and (shores <= 2 or grid.terrain(cell) != SEA)

    def is_parted(self, cells: tuple[Cell, Cell]) -> bool:
        """Whether there is no dry way between two cells that lie close together."""
        one, other = cells
        if not set(cells) <= self._footing.keys() or self.mass[one] != self.mass[other]:
            return True
        both = np.array([self._footing[one], self._footing[other]])
        x, y = self.ground.centres(cells).mean(axis=0)
        reach = (_WAY_ROUND + (self.ground.grid.distance(one, other) - 1) / 2) * self._size
        whole = self._masses[self.mass[one]]
        near = shapely.clip_by_rect(whole, x - reach, y - reach, x + reach, y + reach)
        return not any(holds(part, both).all() for part in shapely.get_parts(near))

    def inlets(self) -> list[Edge]:
        """Edges between cells of land with the sea between them, however narrow it is."""
        grid, mass = self.ground.grid, self.mass
        land = {cell for cell in mass if grid.is_land(cell)}
        edges = sorted((a, b) for a in land for b in grid.neighbours(a) if a < b and b in land)
        found = [(a, b) for a, b in edges if mass[a] != mass[b]]
        footing = self._footing
        rest = [(a, b) for a, b in edges if mass[a] == mass[b] and a in footing and b in footing]
        if rest:
            walks = shapely.linestrings([(footing[a], footing[b]) for a, b in rest])
            water = self.ground.shore.boundary
            shapely.prepare(water)
            wet = np.flatnonzero(shapely.intersects(water, walks)).tolist()
            found += filter(self.is_parted, (rest[number] for number in wet))
        corners = Counter(end for edge in found for end in grid.edge_ends(edge))

        def is_blot(edge: Edge) -> bool:
            """A lone edge, unless it is all that parts two waters."""
            ends = grid.edge_ends(edge)
            is_strait = not any(all(map(grid.is_land, grid.cells_around(end))) for end in ends)
            return not is_strait and all(corners[end] == 1 for end in ends)

        return sorted(edge for edge in found if not is_blot(edge))
