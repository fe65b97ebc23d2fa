"""The large cities beyond a region, each as a red hex on the side that faces it."""

import math
from dataclasses import dataclass

import numpy as np
import shapely

from engine.board.grid import SEA
from engine.board.hexes import Cell, Point
from engine.board.model import HexDetail
from engine.board.shapes import grown
from engine.generate.ground import Ground
from engine.geo.towns import Town

_REVENUES = ("yellow_30|green_40|brown_60|gray_80", "yellow_20|green_30|brown_40|gray_60")
_REACH, _APART = 9, 2.5
"""In hexes: how far off a city may lie, and the gap between two red hexes."""
_TOWNS_WEIGHED, _SUBURB_KM, _OUTLINE_ERROR_KM = 900, 55, 12


@dataclass(frozen=True)
class OffBoard:
    town: Town
    cell: Cell


def _gates(ground: Ground, home: set[Cell]) -> list[Cell]:
    """The cells beside the region. A box fills the board, so its outermost land serves too."""
    grid = ground.grid

    def fits(cell: Cell) -> bool:
        return 0 <= cell[0] < grid.width and 0 <= cell[1] < grid.height

    def can_be_spared(cell: Cell) -> bool:
        """Its neighbours still reach each other without it."""
        land = [near in home for near in grid.sides(cell)]
        return sum(land[side] and not land[side - 1] for side in range(6)) == 1

    gates = set(filter(fits, ground.beside(home) - home))
    if not ground.map_area.region.outline:
        gates |= {c for c in home if not all(map(fits, grid.sides(c))) and can_be_spared(c)}
    return sorted(gates)


def _neighbours(ground: Ground, own: list[Town]) -> dict[Town, Point]:
    """The largest towns around the region, without their suburbs."""
    earth, map_area = ground.earth, ground.map_area
    box = earth.box_under(grown(ground.area, _REACH * ground.hexes.size_mm))
    towns = ground.atlas.towns_in(box, _TOWNS_WEIGHED)
    x, y = earth.project([t.latitude for t in towns], [t.longitude for t in towns])
    outline = map_area.outline_on(earth, ground.hexes.size_mm / 10)
    gaps_km = np.asarray(shapely.distance(outline, shapely.points(x, y))) * earth.km_per_mm
    # An outline misses some of its own towns, and those on the shore have no province.
    provinces = {(town.country, part) for town in own for part in (town.province, "")}
    slack_km = _OUTLINE_ERROR_KM + ground.hex_km / 10 if map_area.region.outline else 0
    found: dict[Town, Point] = {}
    for number, (town, km) in enumerate(zip(towns, gaps_km.tolist(), strict=True)):
        is_own = not km or (km < slack_km and (town.country, town.province) in provinces)
        to_larger = np.hypot(x[:number] - x[number], y[:number] - y[number]) * earth.km_per_mm
        if not is_own and to_larger.min(initial=math.inf) > min(_SUBURB_KM, 2.5 * ground.hex_km):
            found[town] = float(x[number]), float(y[number])
    return found


def choose_off_boards(
    ground: Ground, home: set[Cell], own: list[Town], taken: set[Cell]
) -> list[OffBoard]:
    """The largest first. None is on a cell that is `taken`."""
    size = ground.hexes.size_mm
    gates = [cell for cell in _gates(ground, home) if cell not in taken]
    if not gates:
        return []
    centres = ground.centres(gates)
    by_sea = np.array([ground.dryness.get(cell, 0) < 0.3 for cell in gates])
    by_sea &= [ground.grid.terrain(cell) == SEA for cell in gates]
    ranked = []
    for town, spot in _neighbours(ground, own).items():
        hexes = np.hypot(*(centres - spot).T) / size
        is_in_reach = hexes.min() < _REACH
        hexes += by_sea * (1 + 0.3 * hexes)
        fame = min(max(town.other_names, 5), 30)
        if is_in_reach:
            ranked.append((town.population * fame / (3 + hexes.min()) ** 3, town, hexes))
    ranked.sort(key=lambda row: -row[0])
    chosen: list[OffBoard] = []
    is_free = np.ones(len(gates), dtype=bool)
    for score, town, hexes in ranked:
        best = int(np.where(is_free, hexes, np.inf).argmin())
        if score < ranked[0][0] / 100 or len(chosen) == round(6 * ground.map_area.size**0.5):
            break
        # A city whose side is taken is left out, since on another side it would mislead.
        if is_free[best] and hexes[best] < hexes.min() + max(0.4, 1.2 - 0.12 * hexes.min()):
            chosen.append(OffBoard(town, gates[best]))
            is_free &= np.hypot(*(centres - centres[best]).T) > _APART * size
    return sorted(chosen, key=lambda off_board: -off_board.town.population)


def red_hexes(ground: Ground, off_boards: list[OffBoard], home: set[Cell]) -> list[HexDetail]:
    """The larger half of the cities pay more."""
    found = []
    for number, off_board in enumerate(off_boards):
        revenue, cell = _REVENUES[2 * number // len(off_boards)], off_board.cell
        sides = (side for side, near in enumerate(ground.grid.sides(cell)) if near in home)
        track = [f"offboard=revenue:{revenue}", *(f"path=a:{side},b:_0" for side in sides)]
        found.append(HexDetail(cell, fields={"color": "red", "track": ";".join(track)}))
    return found
