"""A whole crayon game from a real region."""

from engine.board.model import Course, Map, Place, Zone
from engine.games.crayon.deck_making import make_deck
from engine.games.crayon.generating.cities import FEWEST_CITIES, SMALLEST_ISLAND, choose_cities
from engine.games.crayon.generating.ferries import with_ferries
from engine.games.crayon.generating.supplies import with_loads
from engine.generate.coast import Coast
from engine.generate.ground import Extent, Ground
from engine.generate.landscape import landscape_of
from engine.generate.map_area import MapArea
from engine.generate.rivers import rivers_of
from engine.generate.sea_names import sea_names
from engine.generate.towns import PlaceNamer, candidates_in

USUAL = Extent(land=2300, cells=6400, longest_side=112, rim=2.5)


def _waters(coast: Coast) -> list[Course]:
    ground = coast.ground
    found = [Course("river", name, tuple(edges)) for name, edges in rivers_of(ground, 0.3, 6)]
    narrow = (("lake", ground.narrow_lakes()), ("inlet", coast.inlets()))
    return found + [Course(kind, "", tuple(edges)) for kind, edges in narrow if edges]


def _countries(ground: Ground) -> list[Zone]:
    """A scrap of a country has no room for its name."""
    large = ground.countries(least=max(9, len(ground.land) // 200))
    # Along one country's border, a fringe of cells falls to its neighbours.
    if sum(map(len, list(large.values())[1:])) < 0.03 * len(ground.land):
        return []
    return [Zone("country", name, tuple(cells)) for name, cells in large.items()]


def generate(map_area: MapArea) -> Map:
    ground = Ground(map_area, USUAL)
    # A long thin country borrows a strip of its neighbours, or there would be no room to build.
    is_thin = len(ground.own) < 0.45 * USUAL.land * map_area.size
    ground.leave_out_neighbours(margin=3 if is_thin else 0)
    ground.open_straits(least_cells=25, most_edges=8)
    coast, towns = Coast(ground), candidates_in(map_area, ground.earth, ground.area)
    towns = [town for town in towns if is_thin or not town.is_foreign]
    cities, namer = choose_cities(coast, towns), PlaceNamer()
    map_area.reached(45)
    board = map_area.blank(ground.earth, [city.town for city in cities]).with_grid(ground.grid)
    board = board.with_items(*(Place(namer.town(c.town), k, c.cell) for c, k in cities.items()))
    board, joined = with_ferries(board, coast, towns, namer)
    map_area.require_towns(sum(place.kind != "port" for place in board.places), FEWEST_CITIES)
    ground.keep_only(joined, landmarks_from=SMALLEST_ISLAND)
    map_area.reached(55)
    board = board.with_items(*_waters(coast), *_countries(ground))
    map_area.reached(70)
    letters = landscape_of(ground).letters()
    built_up = {cell for place in board.places for cell in map_area.game.footprint(board, place)}
    board = board.with_grid(ground.grid.stamped(letters).painted(built_up & joined, "."))
    board = with_loads(board, ground, {city.cell: city.town for city in cities})
    board = board.with_items(*sea_names(board, ground.atlas, ground.earth))
    map_area.reached(80)
    seed = map_area.rng.randrange(1_000_000)
    return make_deck(
        board, None, seed, lambda done, total: map_area.reached(80 + 19 * done // total)
    )
