"""Places off the land, on top of each other, or cut off."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np
import shapely

from engine.board.geometry import Geometry, hexagons
from engine.board.grid import SEA
from engine.board.hexes import Cell
from engine.board.islands import groups
from engine.board.model import Map, Place
from engine.board.problems import Fix, Problem
from engine.board.shapes import contains
from engine.core.names import counted, listing
from engine.editing.references import describe
from engine.plugin.game import Game

NUDGE_CELLS = 3
"""How far a fix may move a place."""
CROWDED_MM = 3.0
MARGIN_MM = 8.0
MAX_ISLETS = 100
MAX_OVERLAPS = 500


def _nudge(board: Map, place: Place, label: str, suits: Callable[[Cell], bool]) -> Fix | None:
    grid, start = board.grid, place.at
    if not grid or not start:
        return None
    near = sorted(grid.within(NUDGE_CELLS, start), key=partial(grid.distance, start))
    cell = next((cell for cell in near if grid.is_land(cell) and suits(cell)), None)
    moved = replace(place, at=cell)
    return Fix(label, lambda board: board.with_items(moved)) if cell else None


def _occupied(board: Map, game: Game) -> Counter[Cell]:
    return Counter(cell for place in board.places for cell in game.footprint(board, place))


def _is_free(board: Map, game: Game, occupied: Counter[Cell], place: Place, cell: Cell) -> bool:
    own = game.footprint(board, place)
    wanted = game.footprint(board, replace(place, at=cell))
    return all(occupied[other] <= (1 if other in own else 0) for other in wanted)


def _land_under(board: Map, game: Game, cells: tuple[Cell, ...]) -> Fix | None:
    if not board.grid or not all(map(board.grid.holds, cells)):
        return None
    return Fix(
        "Paint land under it", partial(_painted, cells=cells, terrain=game.terrains[0].letter)
    )


def _painted(board: Map, cells: tuple[Cell, ...], terrain: str) -> Map:
    assert board.grid
    return board.with_grid(board.grid.painted(cells, terrain))


def _brought_in(board: Map, place: Place) -> Map:
    x, y = (
        min(max(value, min(MARGIN_MM, side / 2)), max(side - MARGIN_MM, side / 2))
        for value, side in zip(board.position(place), board.size, strict=True)
    )
    return board.with_items(replace(place, xy=(x, y)))


def off_land(board: Map, game: Game, geometry: Geometry) -> Iterator[Problem]:
    grid = board.grid
    if grid is None:
        for place in board.places:
            if not contains((0, 0, *board.size), spot := board.position(place)):
                message = f"{describe(place)} lies off the board. Move it, or enlarge the board."
                fix = Fix("Move it onto the board", partial(_brought_in, place=place))
                yield Problem("place-in-sea", "error", message, (), spot, place.id, fix)
        return
    adrift = [place for place in board.places if place.id not in geometry.island_of_place]
    if game.tiled:  # a hex that is printed on the sea, such as a port, may have a name
        ports = {cell for cell in board.details if grid.terrain(cell) == SEA}
        adrift = [place for place in adrift if place.at not in ports]
    occupied = _occupied(board, game) if adrift else Counter()
    for place in adrift:
        cells = place.corner or ((place.at,) if place.at else ())
        where = (
            "in the sea" if any(grid.terrain(cell) == SEA for cell in cells) else "off the board"
        )
        advice = "Move it, or paint land under it." if all(map(grid.holds, cells)) else "Move it."
        yield Problem(
            "place-in-sea",
            "error",
            f"{describe(place)} is {where}. {advice}",
            cells,
            board.position(place),
            place.id,
            _nudge(board, place, "Move it ashore", partial(_is_free, board, game, occupied, place))
            or _land_under(board, game, cells),
        )


def overlapping(board: Map, game: Game, geometry: Geometry) -> Iterator[Problem]:
    places = [place for place in board.places if game.place_kind(place.kind).exclusive]
    owners: list[int] = []
    cells: list[Cell] = []
    loose = [index for index, place in enumerate(places) if not place.at]
    for index, place in enumerate(places):
        if place.at:
            footprint = game.footprint(board, place)
            owners += [index] * len(footprint)
            cells += footprint
    shared: dict[tuple[int, int], list[Cell]] = defaultdict(list)
    if board.grid and cells:
        ground = hexagons(board.grid, cells)
        tree = shapely.STRtree(ground)
        for one, centre in enumerate(shapely.centroid(ground)):
            for other in tree.query(centre, predicate="within").tolist():
                if owners[one] < owners[other] and len(shared) < MAX_OVERLAPS:
                    shared[owners[one], owners[other]].append(cells[one])
            if len(shared) >= MAX_OVERLAPS:
                break
    if loose:
        points = np.asarray(shapely.points([board.position(places[index]) for index in loose]))
        close = shapely.STRtree(points).query(points, "dwithin", distance=CROWDED_MM * board.unit)
        shared |= {(loose[a], loose[b]): [] for a, b in close.T.tolist()[:100_000] if a < b}
    occupied = _occupied(board, game) if shared else Counter()
    for (first, second), common in sorted(shared.items())[:MAX_OVERLAPS]:
        stays, goes = sorted(
            (places[first], places[second]), key=lambda place: -game.place_kind(place.kind).radius
        )
        label = f"Move {describe(goes)} aside"
        yield Problem(
            "place-overlap",
            "error",
            f"{describe(stays)} and {describe(goes)} overlap. Move one of them.",
            tuple(common),
            board.position(goes),
            goes.id,
            _nudge(board, goes, label, partial(_is_free, board, game, occupied, goes)),
        )


def unreachable(board: Map, game: Game, geometry: Geometry) -> Iterator[Problem]:
    """Without a grid each place is an island of its own, and only links join them."""
    if game.judges_reach:
        return
    if board.grid:
        island_of, areas = geometry.island_of_place, geometry.islands.sizes
    else:
        island_of = {place.id: index for index, place in enumerate(board.places)}
        areas = [1] * len(board.places)
    joins = []
    for link in board.links:
        ends = [place and island_of.get(place.id) for place in map(board.place, link.ends)]
        if (
            game.link_kind(link.kind).joins
            and isinstance(ends[0], int)
            and isinstance(ends[1], int)
        ):
            joins.append((ends[0], ends[1]))
    group_of = groups(len(areas), joins)
    population = Counter(group_of[island] for island in island_of.values())
    if not population:
        return
    main = max(population, key=lambda group: (population[group], areas[group]))
    ways = listing([kind.name for kind in game.links if kind.joins]).replace(" and ", " or ")
    advice = "Join it by land" if board.grid else "Join it"
    advice += f"{' or' if board.grid else ''} with a {ways}." if ways else "."
    for place in board.places:
        if place.id in island_of and group_of[island_of[place.id]] != main:
            yield Problem(
                "unreachable",
                "error",
                f"{describe(place)} cannot be reached from the rest of the board. {advice}",
                (place.at,) if place.at else (),
                board.position(place),
                place.id,
            )
    empty = [index for index, group in enumerate(group_of) if group not in population]
    for index in sorted(empty, key=lambda index: -areas[index])[:MAX_ISLETS]:
        assert board.grid
        cells = tuple(geometry.islands.cells(index))
        yield Problem(
            "unreachable-land",
            "warning",
            f"An island of {counted(len(cells), 'cell')} cannot be reached. That is fine for "
            f"scenery. To play on it: {advice[0].lower()}{advice[1:]}",
            cells,
            board.grid.centre(cells[len(cells) // 2]),
            fix=Fix("Turn it into sea", partial(_painted, cells=cells, terrain=SEA))
            if len(cells) <= 3
            else None,
        )
