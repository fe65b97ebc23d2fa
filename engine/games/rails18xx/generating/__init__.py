"""An 18xx map from a real region, with companies, privates, trains and tiles to start from."""

import math
from itertools import cycle

from engine.board.hexes import Cell
from engine.board.model import Course, HexDetail, Map, Place, Record, Zone, rounded
from engine.editing.records import with_added
from engine.games.rails18xx import lists
from engine.games.rails18xx.generating import privates
from engine.games.rails18xx.generating.off_boards import choose_off_boards, red_hexes
from engine.games.rails18xx.new_map import furnished
from engine.generate.crossings import Crossings, Lane
from engine.generate.ground import Extent, Ground, islands
from engine.generate.landscape import landscape_of
from engine.generate.map_area import MapArea
from engine.generate.rivers import rivers_of
from engine.generate.towns import Candidate, PlaceNamer, candidates_on, offer, spaced, ticked_among
from engine.generate.trimming import trimmed

USUAL = Extent(land=105, cells=380, longest_side=28, rim=1.6)
FEWEST_CITIES = 4
_HEXES_A_STOP, _CITY_SHARE = 2.9, 0.58
_LONGEST_FERRY = 2
_RIVER_COST = 1
_TERRAIN_COSTS = {"m": 1, "a": 2, "s": 1}
"""In construction points."""
_COLORS = ("#c8202a", "#1f5fa8", "#2e7d32", "#e08a00", "#6a3d9a", "#00838f", "#6d4c41", "#37474f")


def _ferry_hexes(ground: Ground, lanes: list[Lane]) -> list[HexDetail]:
    """Printed track over a strait."""
    found = []
    for lane in lanes:
        for before, cell, after in zip(lane, lane[1:], lane[2:], strict=False):
            one, other = map(ground.grid.sides(cell).index, (before, after))
            found.append(
                HexDetail(cell, fields={"color": "blue", "track": f"path=a:{one},b:{other}"})
            )
    return found


def _companies(cities: list[Candidate], size_mm: float) -> list[Record]:
    """Each is called after its home."""
    homes = spaced(cities, max(2, min(len(cities) // 2, 8)), 3 * size_mm, 0.9 * size_mm)
    namer, found = PlaceNamer(), []
    for home, color in zip(homes, cycle(_COLORS)):
        short = namer.name("".join(filter(str.isalpha, home.town.name))[:3].upper())
        values = {"name": short, "title": f"{home.town.name} Railway", "class": "S"}
        found.append(
            Record(lists.COMPANIES.name, fields=values | {"color": color, "home": home.cell})
        )
    return found


def _country(ground: Ground, name: str, cells: list[Cell], stops: set[Cell]) -> Zone:
    """Its name stands near its middle, on a hex that has nothing else to show."""
    grid, middle = ground.grid, ground.centres(cells).mean(axis=0)

    def label_cost(cell: Cell) -> tuple[bool, bool, float]:
        far = round(math.dist(grid.centre(cell), middle), 3)
        return cell in stops, grid.terrain(cell) in _TERRAIN_COSTS, far

    label = rounded(grid.centre(min(cells, key=label_cost)))
    return Zone("country", name, tuple(cells), label, fields={"home": True})


def _countries(ground: Ground, home: set[Cell], stops: set[Cell]) -> list[Course | Zone]:
    """All are home countries, or companies could not build from one into another."""
    countries = ground.countries(home, least=3)
    if len(countries) < 2:
        return []
    zones = (_country(ground, name, cells, stops) for name, cells in countries.items())
    edges = ground.borders(countries)
    return [*zones, Course("border", "", tuple(edges))] if edges else list(zones)


def generate(map_area: MapArea) -> Map:
    ground = Ground(map_area, USUAL)
    ground.leave_out_neighbours()
    ground.open_straits(least_cells=4, most_edges=2)
    towns, size = candidates_on(ground), ground.hexes.size_mm
    settled = {town.cell for town in towns}
    worthy = [island for island in islands(ground.grid) if len(island) > 1 and island & settled]
    map_area.require_towns(len(towns) if worthy else 0, FEWEST_CITIES)
    lanes, home = Crossings(ground.grid, lambda cell: 0).joining(worthy, _LONGEST_FERRY)
    ground.keep_only(home, landmarks_from=2)
    taken = {cell for lane in lanes for cell in lane} | {town.cell for town in towns[:8]}
    exits = choose_off_boards(ground, home, [town.town for town in towns], taken)
    home -= {off_board.cell for off_board in exits}
    map_area.reached(45)
    towns = [town for town in towns if town.cell in home]
    count = map_area.town_count(len(home) / _HEXES_A_STOP, FEWEST_CITIES)
    stops = sorted(spaced(towns, count, 1.7 * size, 0.9 * size), key=lambda town: -town.weight)
    map_area.require_towns(len(stops), FEWEST_CITIES)
    cities = stops[: max(FEWEST_CITIES, round(_CITY_SHARE * len(stops)))]
    if ticked := ticked_among(map_area, towns):
        stops, cities = list(ticked), [town for town in ticked if ticked[town] == "city"]
        map_area.require_towns(len(cities), FEWEST_CITIES)
    offer(map_area, towns, {stop.town: "city" if stop in cities else "town" for stop in stops})
    rivers = rivers_of(ground, 0.45, 2)
    ground.grid = ground.grid.stamped(landscape_of(ground).letters())
    ground.paint((off_board.cell for off_board in exits), ".")
    map_area.reached(80)
    namer = PlaceNamer()
    names = [namer.town(stop.town) for stop in stops]
    board = map_area.blank(ground.earth, [stop.town for stop in stops]).with_grid(ground.grid)
    board = board.with_items(
        *(Place(name, "name", stop.cell) for name, stop in zip(names, stops, strict=True)),
        *(Place(namer.town(far.town), "name", far.cell) for far in exits),
        *(
            HexDetail(
                stop.cell, fields={"track": f"{'city' if stop in cities else 'town'}=revenue:0"}
            )
            for stop in stops
        ),
        *red_hexes(ground, exits, home),
        *_ferry_hexes(ground, lanes),
        *(Course("river", n, tuple(edges), fields={"cost": _RIVER_COST}) for n, edges in rivers),
        *_countries(ground, home, {stop.cell for stop in stops}),
    )
    used = {
        letter: {"cost": c}
        for letter, c in _TERRAIN_COSTS.items()
        if letter in "".join(ground.grid.rows)
    }
    companies = _companies(cities, size)
    owned = privates.privates_of(names, [name for name, _ in rivers], companies)
    board = with_added(furnished(board), *companies, *owned)
    board = board.with_table("rules", {**board.table("rules"), **privates.RULES})
    return trimmed(board.with_table("terrains", used), 2)
