"""Parts of a map, with everything on them: copying, clearing, moving and pasting."""

from dataclasses import dataclass, field, replace

from engine.board.grid import NO_CELL, Grid
from engine.board.hexes import Cell, Edge, Point
from engine.board.model import (
    Course,
    HexDetail,
    Item,
    Label,
    Link,
    Map,
    Place,
    PlacedPicture,
    Zone,
    new_id,
)
from engine.board.shapes import bounds, middle
from engine.core.names import fold, unused
from engine.editing import edits
from engine.editing.motion import Motion
from engine.editing.records import with_cells_followed
from engine.plugin.registry import game_named


@dataclass(frozen=True)
class Region:
    cells: frozenset[Cell] = field(default_factory=frozenset)
    item_ids: frozenset[int] = field(default_factory=frozenset)
    """Items chosen one by one, beside those that lie on the cells."""

    def __bool__(self) -> bool:
        return bool(self.cells or self.item_ids)

    def has_edge(self, edge: Edge) -> bool:
        """An edge on the rim belongs to the region too."""
        return edge[0] in self.cells or edge[1] in self.cells

    def has_point(self, board: Map, point: Point | None) -> bool:
        return bool(point and board.grid and board.grid.cell_at(point) in self.cells)

    def moved(self, motion: Motion) -> "Region":
        return Region(frozenset(map(motion.cell, self.cells)), self.item_ids)


def _part_inside(board: Map, region: Region, item: Item) -> Item | None:
    if item.id in region.item_ids:
        return item
    match item:
        case Place() if item.corner:
            return item if not region.cells.isdisjoint(item.corner) else None
        case Place() | HexDetail():
            return item if item.at in region.cells else None
        case Label() | PlacedPicture():
            return item if region.has_point(board, item.xy) else None
        case Course():
            edges = tuple(filter(region.has_edge, item.edges))
            label = item.label_xy if region.has_point(board, item.label_xy) else None
            return replace(item, edges=edges, label_xy=label) if edges else None
        case Zone() if not region.cells.isdisjoint(item.cell_set):
            label = item.label_xy if region.has_point(board, item.label_xy) else None
            cells = tuple(cell for cell in item.cells if cell in region.cells)
            return replace(item, cells=cells, label_xy=label)
    return None


def contents(board: Map, region: Region) -> list[Item]:
    """What lies in a region: rivers and zones cut to it, and links with both ends in it."""
    parts = [part for item in board.items() if (part := _part_inside(board, region, item))]
    inside = {fold(part.name) for part in parts if isinstance(part, Place)}
    return parts + [
        link
        for link in board.links
        if link.id not in region.item_ids and inside.issuperset(map(fold, link.ends))
    ]


def centre_of(board: Map, region: Region) -> Point:
    grid = board.grid
    points = [grid.centre(cell) for cell in region.cells] if grid else []
    for item in [] if points else contents(board, region):
        match item:
            case Place():
                points.append(board.position(item))
            case Label() | PlacedPicture():
                points.append(item.xy)
            case HexDetail() if grid:
                points.append(grid.centre(item.at))
            case Link():
                points += board.route(item)
            case Course() if grid:
                points += map(grid.edge_middle, item.edges)
            case Zone() if grid:
                points += map(grid.centre, item.cells)
    left, top, right, bottom = bounds(points or [(0.0, 0.0)])
    return middle((left, top), (right, bottom))


def whole(board: Map) -> Region:
    """All of a map, as a region: what a paste brings."""
    grid = board.grid
    cells = (
        frozenset(c for c in grid.cells() if grid.terrain(c) != NO_CELL) if grid else frozenset()
    )
    return Region(cells, frozenset(item.id for item in board.items()))


def copy(board: Map, region: Region) -> Map:
    """The region as a map of its own, with no cell elsewhere."""
    parts = contents(board, region)
    ids = {part.id for part in parts}
    inside = {fold(part.name) for part in parts if isinstance(part, Place)}
    # A link that leaves the region comes too, so that cut and paste does not lose it.
    parts += [
        link
        for link in board.links
        if link.id not in ids and not inside.isdisjoint(map(fold, link.ends))
    ]
    grid = board.grid
    if grid:
        blank = replace(grid, rows=(NO_CELL * grid.width,) * grid.height)
        grid = blank.stamped({cell: grid.terrain(cell) for cell in region.cells})
    tables = {"terrains": board.table("terrains")} if board.table("terrains") else {}
    return Map(board.title, board.game, grid, board.sheet, tables=tables).with_items(*parts)


def _rest_of(item: Item, part: Item) -> Item | None:
    """What stays of a river or zone when `part` of it goes."""
    if isinstance(item, Course) and isinstance(part, Course):
        gone = set(part.edges)
        edges = tuple(edge for edge in item.edges if edge not in gone)
        return replace(item, edges=edges, label_xy=None if part.label_xy else item.label_xy)
    if isinstance(item, Zone) and isinstance(part, Zone):
        cells = tuple(cell for cell in item.cells if cell not in part.cell_set)
        return replace(item, cells=cells, label_xy=None if part.label_xy else item.label_xy)
    return None


def _lifted(board: Map, region: Region, parts: list[Item]) -> Map:
    """With the land made bare and rivers and zones cut back, possibly to nothing."""
    by_id = {item.id: item for item in (*board.edges, *board.zones)}
    rests = [_rest_of(by_id[part.id], part) for part in parts if part.id in by_id]
    if grid := board.grid:
        ground = filter(grid.is_land, region.cells)
        board = board.with_grid(grid.painted(ground, game_named(board.game).bare_ground))
    return board.with_items(*filter(None, rests))


def clear(board: Map, region: Region) -> Map:
    parts = contents(board, region)
    board = _lifted(board, region, parts)
    emptied: list[Item] = [course for course in board.edges if not course.edges]
    emptied += [zone for zone in board.zones if not zone.cells]
    return edits.delete(board, emptied + [p for p in parts if not isinstance(p, Course | Zone)])


def _put_down(board: Map, parts: list[Item]) -> Map:
    """Add items. A river or zone joins the one that has its id; a hex takes another's place."""
    landing = {part.id: part.at for part in parts if isinstance(part, HexDetail)}
    covered = set(landing.values())
    board = board.without(d.id for d in board.hexes if d.at in covered and d.id not in landing)
    by_id = {item.id: item for item in (*board.edges, *board.zones)}
    plain: list[Item] = []
    for part in parts:
        home = by_id.get(part.id)
        if isinstance(part, Course) and isinstance(home, Course):
            edges = tuple(dict.fromkeys([*home.edges, *part.edges]))
            by_id[part.id] = replace(home, edges=edges, label_xy=home.label_xy or part.label_xy)
            plain.append(by_id[part.id])
        elif isinstance(part, Zone):
            zone = board.item(part.id) or replace(part, cells=())
            assert isinstance(zone, Zone) and board.grid
            zone = replace(zone, label_xy=zone.label_xy or part.label_xy)
            board = edits.paint_zone(board, zone, set(filter(board.grid.holds, part.cells)))
        else:
            plain.append(part)
    return board.with_items(*plain)


def _stamped(board: Map, source: Grid | None, cells: frozenset[Cell], *motions: Motion) -> Map:
    if not board.grid or not source:
        return board
    ground = {cell: terrain for cell in cells if (terrain := source.terrain(cell)) != NO_CELL}
    for motion in motions:
        ground = {motion.cell(cell): terrain for cell, terrain in ground.items()}
    return board.with_grid(board.grid.stamped(ground))


def move(board: Map, region: Region, *motions: Motion) -> Map:
    """Lift a region once, carry it through all `motions`, and put it down.

    Items keep their identity, so links and cards still find them. Records follow their cells.
    """
    picked = {detail.at for detail in board.hexes if detail.id in region.item_ids}
    standing = (place.id for place in board.places if place.at in picked)  # such as a hex's name
    parts = contents(board, replace(region, item_ids=region.item_ids.union(standing)))
    after = _stamped(_lifted(board, region, parts), board.grid, region.cells, *motions)
    game = game_named(board.game)
    lifted = region.cells.union(part.at for part in parts if isinstance(part, HexDetail))
    for motion in motions:
        parts = [motion.carried(part, game) for part in parts]

    def goes_to(cell: Cell) -> Cell:
        for motion in motions if cell in lifted else ():
            cell = motion.cell(cell)
        return cell

    return with_cells_followed(_put_down(after, parts), goes_to)


def paste(board: Map, piece: Map, motion: Motion, cells: frozenset[Cell]) -> tuple[Map, Region]:
    """Put the `cells` and items of a copied piece on a map. Returns the region that it fills."""
    taken = [place.name for place in board.places]
    renamed = {}
    parts: list[Item] = []
    for place in piece.places:
        taken.append(name := unused(place.name, taken))
        renamed[fold(place.name)] = name
        parts.append(replace(motion.item(place), name=name, id=new_id()))
    for link in piece.links:
        inside = [end for end in link.ends if fold(end) in renamed]
        is_return = all(renamed[fold(end)] == end for end in inside)
        if len(inside) == 2:
            ends = (renamed[fold(link.ends[0])], renamed[fold(link.ends[1])])
            parts.append(replace(motion.item(link), ends=ends, id=new_id()))
        elif is_return and all(board.place(end) for end in link.ends if end not in inside):
            parts.append(replace(link, id=new_id()))
    named: list[Course | Zone] = [*board.edges, *board.zones]
    homes = {(type(item), item.kind, fold(item.name)): item.id for item in named if item.name}
    incoming: list[Course | Zone] = [*piece.edges, *piece.zones]
    for item in incoming:
        home = homes.get((type(item), item.kind, fold(item.name)))
        parts.append(replace(motion.item(item), id=home or new_id()))
    game, plain = game_named(board.game), (*piece.loose, *piece.hexes)
    parts += [replace(motion.carried(item, game), id=new_id()) for item in plain]
    board = board.with_table("terrains", {**piece.table("terrains"), **board.table("terrains")})
    after = _put_down(_stamped(board, piece.grid, cells, motion), parts)
    loose = frozenset() if cells else frozenset(part.id for part in parts)
    return after, Region(frozenset(map(motion.cell, cells)), loose)
