"""What can be wrong with a Settlers map."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

from engine.board.grid import NO_CELL, NOT_LAND, SEA, Grid
from engine.board.hexes import Cell, Edge, edge_of
from engine.board.model import Course, Map
from engine.board.problems import Fix, Problem
from engine.core import names
from engine.core.names import counted, shorten
from engine.games.settlers import hex_edits, land, openings, yields
from engine.games.settlers.shuffling import NUMBERS, shuffled

_MOST_LISTED = 200
_MOST_DEALT = 100
"""A fix must be done at once. More numbers than this are a job for the shuffle."""


def _parting_swap(board: Map, grid: Grid, pair: tuple[Cell, Cell]) -> Fix | None:
    """With the most similar number nearby that has no other red beside it."""
    swaps = [
        (-land.pips(number), grid.distance(red, cell), red, cell)
        for red in pair
        if not hex_edits.is_locked(board, red)
        for cell in grid.within(4, red)
        if land.pips(number := land.number_at(board, cell)) in (1, 2, 3, 4)
        and grid.terrain(cell) in land.RESOURCES
        and not hex_edits.is_locked(board, cell)
        and not any(
            near != red and land.number_at(board, near) in yields.RED_NUMBERS
            for near in grid.neighbours(cell)
        )
    ]
    if not swaps:
        return None
    *_, red, cell = min(swaps)
    numbers = {red: land.number_at(board, cell), cell: land.number_at(board, red)}
    label = f"Swap the {numbers[cell]} with the {numbers[red]} at {list(cell)}"
    return Fix(label, partial(hex_edits.with_numbers, numbers=numbers))


def red_numbers(board: Map) -> Iterator[Problem]:
    for pair in yields.red_pairs(board)[:_MOST_LISTED]:
        assert board.grid
        one, other = (f"{land.number_at(board, cell)} at {list(cell)}" for cell in pair)
        yield Problem(
            "red-numbers-touch",
            "warning",
            f"The {one} lies beside the {other}, which makes their corners too rich. Move one.",
            pair,
            board.grid.edge_middle(pair),
            board.details[pair[0]].id,
            _parting_swap(board, board.grid, pair),
        )


def wrong_numbers(board: Map) -> Iterator[Problem]:
    for cell, detail in board.details.items() if (grid := board.grid) else ():
        assert grid
        number, letter = land.number_at(board, cell), grid.terrain(cell)
        if not number or letter == NO_CELL or (letter in land.RESOURCES and land.pips(number)):
            continue
        where = (cell,), grid.centre(cell), detail.id
        fix = Fix("Remove the number", partial(hex_edits.with_numbers, numbers={cell: 0}))
        start = f"The {number} at {list(cell)}"
        if letter in land.RESOURCES:
            why = "a 7 moves the robber" if number == 7 else "two dice cannot roll it"
            message = f"{start} never pays, since {why}. Use 2 to 6 or 8 to 12."
            yield Problem("number-impossible", "error", message, *where, fix)
        else:
            ground = {SEA: "sea", land.DESERT: "desert"}.get(letter, "land with no resource")
            message = f"{start} is on {ground}, and pays nothing. Remove it, or paint a resource."
            yield Problem("number-unused", "warning", message, *where, fix)


def missing_numbers(board: Map) -> Iterator[Problem]:
    resources = yields.resource_hexes(board)
    bare = [cell for cell in resources if not land.number_at(board, cell)]
    if not bare or not board.grid:
        return
    free = {cell for cell in bare if not hex_edits.is_locked(board, cell)}
    deal = partial(shuffled, seed=1, parts=[NUMBERS], kept=resources.keys() - free)
    is_quick = 0 < len(free) <= _MOST_DEALT and len(resources) <= 20 * _MOST_DEALT
    yield Problem(
        "number-missing",
        "warning",
        f"{counted(len(bare), 'resource hex has', 'resource hexes have')} no number, and will "
        "never pay. Use the Numbers tool, or shuffle.",
        tuple(bare[:_MOST_LISTED]),
        board.grid.centre(bare[0]),
        fix=Fix("Deal the missing numbers", deal) if is_quick else None,
    )


def _moved_harbor(board: Map, old: Edge, new: Edge, goods: str) -> Map:
    return hex_edits.with_harbor(hex_edits.without_harbor(board, old), new, goods)


def _to_the_coast(grid: Grid, taken: dict[Edge, Course], edge: Edge) -> Fix:
    coast = [
        shore
        for cell in filter(grid.is_land, grid.within(2, edge[0]))
        for near in grid.neighbours(cell)
        if not grid.is_land(near) and (shore := edge_of(cell, near)) not in taken
    ]
    if not coast:
        return Fix("Remove the harbour", partial(hex_edits.without_harbor, edge=edge))
    here = complex(*grid.edge_middle(edge))
    new = min(coast, key=lambda shore: abs(complex(*grid.edge_middle(shore)) - here))
    return Fix(
        "Move it to the coast", partial(_moved_harbor, old=edge, new=new, goods=taken[edge].name)
    )


def harbors_off_the_coast(board: Map) -> Iterator[Problem]:
    if not (grid := board.grid):
        return
    harbors = hex_edits.harbors(board)
    astray = (edge for edge in harbors if grid.is_land(edge[0]) == grid.is_land(edge[1]))
    for edge in islice(astray, _MOST_LISTED):
        lacks = "sea" if grid.is_land(edge[0]) else "land"
        yield Problem(
            f"harbor-no-{lacks}",
            "error" if lacks == "land" else "warning",
            f"The harbour between {list(edge[0])} and {list(edge[1])} faces no {lacks}. "
            "Move it to the coast.",
            edge,
            grid.edge_middle(edge),
            harbors[edge].id,
            _to_the_coast(grid, harbors, edge),
        )


def _with_goods(board: Map, harbor: Course, goods: str) -> Map:
    return board.with_items(replace(harbor, name=goods))


def harbor_goods(board: Map) -> Iterator[Problem]:
    known = [*land.RESOURCES.values(), land.ANY]
    for course in board.edges:
        if board.grid and course.kind == "harbor" and not land.harbor_goods(course.name):
            meant = names.nearest(course.name, known) or land.ANY
            yield Problem(
                "harbor-goods",
                "error",
                f'A harbour trades "{shorten(course.name)}", which is no resource. Name it '
                f"{', '.join(known[:-1])} or {land.ANY}.",
                course.edges[0] if course.edges else (),
                board.grid.edge_middle(course.edges[0]) if course.edges else None,
                course.id,
                Fix(f'Change to "{meant}"', partial(_with_goods, harbor=course, goods=meant)),
            )


def starting_room(board: Map) -> Iterator[Problem]:
    players = openings.players_of(board)
    needed = 2 * players
    # A settlement blocks at most four corners, so this many always leave one for the last.
    plenty = 4 * (needed - 1) + 1
    corners = list(islice(openings.starting_corners(board), plenty))
    if not (grid := board.grid) or len(corners) == plenty:
        return
    if (crowded := len(openings.crowding_settlements(grid, corners))) >= needed:
        return
    most = openings.most_settlements(grid, corners)
    fact = f"only {most} fit" if most < needed else f"the first {crowded} can block every corner"
    yield Problem(
        "too-few-corners",
        "warning",
        f"The set-up for {counted(players, 'player')} takes {needed} settlements, and {fact}: none "
        "may touch a river or neighbour another. Add land, shorten a river, or lower players in "
        "the map’s rules.",
        tuple(sorted({c for node in corners for c in grid.cells_around(node) if grid.is_land(c)})),
        grid.point(corners[0]) if corners else None,
    )


def cut_off_land(board: Map) -> Iterator[Problem]:
    if not (grid := board.grid):
        return
    letters = "".join(set().union(*grid.rows) - set(NOT_LAND))
    islands: list[set[Cell]] = []
    seen: set[Cell] = set()
    for cell in yields.cells_of(board, letters):
        if cell not in seen and len(islands) <= _MOST_LISTED:
            islands.append(grid.patch(cell, letters))
            seen |= islands[-1]
    for island in sorted(islands, key=len, reverse=True)[1:]:
        cells = tuple(sorted(island))
        yield Problem(
            "unreachable-land",
            "warning",
            f"No road can reach an island of {counted(len(cells), 'hex', 'hexes')}, so only those "
            "who start there can use it. Join it by land, unless that is meant.",
            cells[:_MOST_LISTED],
            grid.centre(cells[len(cells) // 2]),
        )
        for place in board.places:
            if place.corner and not island.isdisjoint(place.corner):
                message = f"No road leads to {shorten(place.name)} from the main island. Move it."
                spot = board.position(place)
                yield Problem("unreachable", "warning", message, place.corner, spot, place.id)


CHECKS = (
    red_numbers,
    wrong_numbers,
    missing_numbers,
    harbors_off_the_coast,
    harbor_goods,
    starting_room,
    cut_off_land,
)
