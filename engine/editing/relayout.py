"""Moving a board between pointy and flat hexes."""

import math
from collections.abc import Iterable
from dataclasses import replace

from engine.board import chains
from engine.board.grid import NO_CELL, SEA, Grid
from engine.board.hexes import Cell, Edge, Hexes
from engine.board.model import Item, Map, Place
from engine.core.fields import with_field
from engine.editing import edits
from engine.editing.cell_fields import cells_named
from engine.editing.motion import Motion
from engine.geo.table import ANGLE
from engine.plugin.game import Game
from engine.plugin.registry import game_named


def with_layout(board: Map, layout: str, redraw: bool = False) -> Map:
    """The board is turned by 30°, which keeps every cell beside the same others.

    With `redraw`, a landscape stays upright and is drawn again on the new hexes, at other costs.
    """
    if board.grid is None or board.grid.layout == layout:
        return board
    game, hexes = game_named(board.game), Hexes(layout, board.grid.size_mm)
    if redraw and not game.tiled:
        return _redrawn(board, board.grid, hexes, game)
    return _turned(board, board.grid, hexes, game)


def _cells_in_use(board: Map, grid: Grid, game: Game) -> set[Cell]:
    """All of a landscape, or a tiled board's land and shore; and whatever has something on it."""
    cells: Iterable[Cell] = grid.cells()
    if game.tiled:
        cells = (near for cell in filter(grid.is_land, cells) for near in grid.within(1, cell))
    used = {cell for cell in cells if grid.terrain(cell) != NO_CELL}
    used |= {detail.at for detail in board.hexes}
    used |= {cell for place in board.places for cell in place.corner or [place.at or (0, 0)]}
    used |= {cell for course in board.edges for edge in course.edges for cell in edge}
    used |= {cell for zone in board.zones for cell in zone.cells}
    used |= {cell for r in board.records for _, cell in cells_named(game.fields_of(r), r.fields)}
    used |= {grid.cell_at(item.xy) for item in board.loose}
    return set(filter(grid.holds, used)) or set(grid.cells())


def _with_angles_turned(board: Map, degrees: float) -> Map:
    """What lies along the ground turns with it. A level title or note stays level."""

    def turned(angle: float, period: float = 360) -> float:
        return round((angle + degrees + period / 2) % period - period / 2, 3)

    along = (label for label in board.labels if label.angle or label.style in ("water", "region"))
    board = board.with_items(*(replace(label, angle=turned(label.angle, 180)) for label in along))
    board = board.with_items(
        *(replace(p, angle=turned(p.angle)) for p in board.pictures if p.angle)
    )
    if earth := board.table("earth"):
        angle = turned(ANGLE.of(earth))
        board = board.with_table("earth", with_field(earth, ANGLE, angle or None))
    if picture := board.underlay:
        board = replace(board, underlay=replace(picture, angle=turned(picture.angle)))
    return board


def _turned(board: Map, grid: Grid, hexes: Hexes, game: Game) -> Map:
    used, origin = _cells_in_use(board, grid, game), grid.centre((0, 0))

    def motion_to(goal: Cell) -> Motion:
        return Motion(grid, hexes, origin, hexes.centre(goal))

    def span(motion: Motion) -> tuple[int, int, int, int]:
        columns, rows = zip(*map(motion.cell, used), strict=True)
        return min(columns), min(rows), max(columns), max(rows)

    # A shift by an odd number of lines changes which are indented, so those are settled first.
    left, top, _, _ = span(motion_to((0, 0)))
    line = -left if hexes.flat else -top
    left, top, _, _ = span(motion_to((line, 0) if hexes.flat else (0, line)))
    motion = motion_to((line, -top) if hexes.flat else (-left, line))
    _, _, right, bottom = span(motion)
    edits.refuse_past_limit(right + 1, bottom + 1)
    # The corners that a landscape gains stay empty, since sea there would make up a coast.
    is_open_sea = game.tiled and game.bare_ground == SEA and NO_CELL not in "".join(grid.rows)
    rows = ((SEA if is_open_sea else NO_CELL) * (right + 1),) * (bottom + 1)
    terrains = {motion.cell(cell): grid.terrain(cell) for cell in grid.cells()}
    after = motion.everything_on(board).with_items(*(motion.carried(d, game) for d in board.hexes))
    after = _with_angles_turned(after, 30 if hexes.flat else -30)
    return after.with_grid(Grid(hexes.layout, hexes.size_mm, rows).stamped(terrains))


def _nearest_held(grid: Grid, cell: Cell) -> Cell:
    return min(max(cell[0], 0), grid.width - 1), min(max(cell[1], 0), grid.height - 1)


def _redrawn(board: Map, old: Grid, hexes: Hexes, game: Game) -> Map:
    columns, rows = hexes.cells_to_fill(*(side + old.size_mm / 2 for side in board.size))
    edits.refuse_past_limit(columns, rows)
    under = {
        (column, row): _nearest_held(old, old.cell_at(hexes.centre((column, row))))
        for row in range(rows)
        for column in range(columns)
    }
    grid = Grid(hexes.layout, hexes.size_mm, (NO_CELL * columns,) * rows)
    grid = grid.stamped({cell: old.terrain(source) for cell, source in under.items()})
    places = _replaced_places(board, grid, game)
    # A place keeps its ground, so that none falls into the sea.
    grid = grid.stamped({new.at: old.terrain(at) for at, new in places if at and new.at})
    moved: list[Item] = [place for _, place in places]
    moved += [replace(c, edges=_retraced(c.edges, old, grid)) for c in board.edges]
    moved += [
        replace(zone, cells=tuple(cell for cell, was in under.items() if was in zone.cell_set))
        for zone in board.zones
    ]
    empty = [item.id for item in moved if not getattr(item, "edges", getattr(item, "cells", True))]
    return board.with_grid(grid).with_items(*moved).without(empty)


def _replaced_places(board: Map, grid: Grid, game: Game) -> list[tuple[Cell | None, Place]]:
    """Each on the nearest cell where it overlaps no other, with the cell that it stood on."""
    taken: set[Cell] = set()
    found: list[tuple[Cell | None, Place]] = []
    for place in sorted(board.places, key=lambda place: -game.place_kind(place.kind).radius):
        kind, point = game.place_kind(place.kind), board.position(place)
        if place.corner:
            found.append((None, replace(place, corner=grid.cells_around(grid.corner_at(point)))))
            continue
        middle = _nearest_held(grid, grid.cell_at(point))
        cell = min(
            filter(grid.holds, grid.within(2, middle)),
            key=lambda cell: (
                kind.exclusive and not taken.isdisjoint(grid.within(kind.radius, cell)),
                math.dist(grid.centre(cell), point),
            ),
        )
        taken.update(grid.within(kind.radius, cell) if kind.exclusive else ())
        found.append((place.at, replace(place, at=cell)))
    return found


def _retraced(edges: tuple[Edge, ...], old: Grid, grid: Grid) -> tuple[Edge, ...]:
    found: list[Edge] = []
    for run in chains.runs(old, edges):
        points = [old.point(node) for node in run]
        found += chains.snap(grid, points) or [grid.edge_at(points[0])]
    return tuple(edge for edge in dict.fromkeys(found) if any(map(grid.holds, edge)))
