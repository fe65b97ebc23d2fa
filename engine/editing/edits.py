"""Edits that must keep a map consistent. Each takes a map and returns another."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from engine.board.grid import MAX_CELLS, SEA, Grid
from engine.board.hexes import Cell, Edge, Point
from engine.board.model import DEFAULT_SHEET, GROUPS, Course, Item, Map, Place, Zone, rounded
from engine.core import fields
from engine.core.errors import BoardwrightError
from engine.core.names import find, fold, unused
from engine.editing.references import known_names, repoint
from engine.plugin.game import Game, PlaceKind
from engine.plugin.registry import game_named


def refuse_past_limit(columns: int, rows: int) -> None:
    if columns * rows > MAX_CELLS:
        raise BoardwrightError(
            f"{columns:,} columns by {rows:,} rows is past the limit of {MAX_CELLS:,} cells. "
            "Choose a smaller size."
        )


def new_map(
    game: Game,
    title: str,
    columns: int = 40,
    rows: int = 30,
    layout: str = "pointy",
    size_mm: float | None = None,
    terrain: str = SEA,
    sheet: Point = DEFAULT_SHEET,
) -> Map:
    if not game.has_grid:
        return Map(title, game.name, sheet=sheet)
    refuse_past_limit(columns, rows)
    grid = Grid(layout, size_mm or game.usual_size_mm, (terrain * columns,) * rows)
    return Map(title, game.name, grid)


def checked_name(name: str) -> str:
    try:
        return fields.text("The name", name)
    except fields.FieldError as error:
        raise BoardwrightError(str(error)) from None


def placed(board: Map, place: Place, point: Point, on_corner: bool) -> Place:
    """`place`, standing on the cell, corner or spot that is nearest to `point`."""
    grid = board.grid
    if grid is None:
        return replace(place, xy=rounded(point))
    if on_corner:
        return replace(place, at=None, corner=grid.cells_around(grid.corner_at(point)))
    return replace(place, at=grid.cell_at(point), corner=None)


def new_place(board: Map, kind: PlaceKind, point: Point) -> Place:
    name = unused(kind.label, (place.name for place in board.places))
    return placed(board, Place(name, kind.name), point, kind.on_corner)


def rename(board: Map, item: Place | Course | Zone, name: str) -> Map:
    """Rename an item, and follow through to everything that names it."""
    name = checked_name(name)
    target = GROUPS[type(item)]
    others = [fold(other.name) for other in getattr(board, target) if other.id != item.id]
    if isinstance(item, Place) and not name:
        raise BoardwrightError("A place needs a name, since links and cards go by it.")
    if isinstance(item, Place) and fold(name) in others:
        raise BoardwrightError(f'Another place is called "{name}". Choose a different name.')
    renamed = board.with_items(replace(item, name=name))
    if not item.name or not name or fold(item.name) in others:
        return renamed
    if isinstance(item, Place):
        renamed = _with_symbol_followed(renamed, item.name, name)
    return repoint(renamed, target, item.name, name)


def _with_symbol_followed(board: Map, old: str, new: str) -> Map:
    """The picture of a place stays with it. A load of the same name keeps its own."""
    catalogs, table = game_named(board.game).catalogs, board.table("symbols")
    is_load = any(find(old, known_names(board, catalog.key)) for catalog in catalogs if table)
    key = find(f"place {old}", table) or (None if is_load else find(old, table))
    if key is None:
        return board
    followed = {f"place {new}" if other == key else other: table[other] for other in table}
    return board.with_table("symbols", followed)


def hex_name(board: Map, cell: Cell) -> Place | None:
    return next((place for place in board.places if place.at == cell), None)


def with_hex_name(board: Map, cell: Cell, name: str) -> Map:
    """An empty name takes the hex's name away."""
    kind = game_named(board.game).hexes
    assert kind and kind.named_by
    place = hex_name(board, cell) or Place("", kind.named_by, cell)
    if not name or name == place.name:
        return board if name else board.without([place.id])
    return rename(board.with_items(place), place, name)


def rename_goods(board: Map, catalog: str, old: str, new: str) -> Map:
    """Rename one of a catalog everywhere. Renaming it to another's name merges the two."""
    new = checked_name(new)
    if not new:
        raise BoardwrightError("Type a name.")
    for key in (catalog, "symbols"):
        table = board.table(key)
        merging = any(fold(name) == fold(new) != fold(old) for name in table)
        board = board.with_table(
            key,
            {
                new if fold(name) == fold(old) else name: value
                for name, value in table.items()
                if not (merging and fold(name) == fold(old))
            },
        )
    return repoint(board, catalog, old, new)


def remove_goods(board: Map, catalog: str, name: str) -> Map:
    """Take it from the catalog and from places. Cards keep asking for it, and are reported."""
    for key in (catalog, "symbols"):
        kept = {other: v for other, v in board.table(key).items() if fold(other) != fold(name)}
        board = board.with_table(key, kept)
    return repoint(board, catalog, name, "")


def delete(board: Map, items: Iterable[Item]) -> Map:
    """Remove items, and the links that this leaves with no end."""
    after = board.without(item.id for item in items)
    return after.without(
        link.id for link in board.links if board.route(link) and not after.route(link)
    )


def erase_edges(board: Map, edges: Collection[Edge], kind: str = "") -> Map:
    touched = [
        replace(course, edges=tuple(edge for edge in course.edges if edge not in edges))
        for course in board.edges
        if kind in ("", course.kind) and any(edge in edges for edge in course.edges)
    ]
    return board.with_items(*touched).without(course.id for course in touched if not course.edges)


def add_edges(board: Map, course: Course, edges: Iterable[Edge]) -> Map:
    return board.with_items(replace(course, edges=tuple(dict.fromkeys([*course.edges, *edges]))))


def erase_zones(board: Map, cells: Collection[Cell], kind: str = "", but: int = 0) -> Map:
    touched = [
        replace(zone, cells=tuple(cell for cell in zone.cells if cell not in cells))
        for zone in board.zones
        if kind in ("", zone.kind) and zone.id != but and not zone.cell_set.isdisjoint(cells)
    ]
    return board.with_items(*touched).without(zone.id for zone in touched if not zone.cells)


def paint_zone(board: Map, zone: Zone, cells: set[Cell]) -> Map:
    """Give cells to a zone. Other zones of its kind lose them."""
    gained = sorted(cells - zone.cell_set, key=lambda cell: cell[::-1])
    if not gained:
        return board
    board = erase_zones(board, cells, zone.kind, but=zone.id)
    return board.with_items(replace(zone, cells=(*zone.cells, *gained)))
