"""A map, laid out for painting, and what must be repainted between two of them."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import compress
from operator import is_, is_not, ne

from engine.board import look
from engine.board.contours import CellBits
from engine.board.grid import Grid
from engine.board.hexes import Cell
from engine.board.model import Course, Item, Link, Map, Place, Zone
from engine.board.shapes import Box, Text, bounds, grown, overlap, ungrouped, union
from engine.components.own_art import files_of
from engine.components.symbols import subjects
from engine.core.progress import Progress, no_progress
from engine.geo.table import has_coasts
from engine.plugin.game import Game, Ornament
from engine.plugin.registry import game_named
from engine.render.courses import free_ends, ground_at_ends
from engine.render.figure_index import FigureIndex
from engine.render.figures import Drawn, Figure, draw_item, figure
from engine.render.furniture import Furniture, furnish
from engine.render.label_placement import LabelPlacer
from engine.render.mount import margin_of
from engine.render.theme import Theme, theme_of
from engine.render.underlay import read_pictures

LAYERS = ("picture", "terrain", "pictures", "zones", "edges", "links", "places", "labels", "legend")
RIM_MM = 1.5
"""Paper kept around everything drawn."""
_REACH_CELLS = 2.8
"""How far from a cell a change to it can show."""


@dataclass(frozen=True, eq=False)
class Scene:
    board: Map
    game: Game
    drawn: Mapping[int, Drawn]
    captions: Mapping[int, Sequence[Figure]]
    furniture: Furniture
    labels_placed: bool
    """False while labels stand where they stood before an edit, not where they print."""
    index: FigureIndex
    zone_bits: Mapping[int, CellBits]
    ornaments: Mapping[Ornament, Figure] = field(default_factory=dict)

    @property
    def figures(self) -> list[Figure]:
        found = [part for drawn in self.drawn.values() for part in drawn.figures]
        found += self.ornaments.values()
        found += [part for parts in self.captions.values() for part in parts]
        return [*found, *self.furniture.figures]

    @property
    def legend(self) -> list[Figure]:
        return [part for part in self.furniture.figures if part.layer == "legend"]

    def figures_in(self, box: Box) -> list[Figure]:
        return self.index.within(box)

    def sheet(self, with_legend: bool = True, with_mount: bool = True) -> Box:
        """All that is printed. What has strayed far off the board does not stretch the paper."""
        margin = margin_of(self.board, self.game) if with_mount else 0
        area = grown((0.0, 0.0, *self.board.size), margin)
        near = grown(area, 100 * self.board.unit)
        boxes = [p.box for p in self.figures if p.layer != "legend" and overlap(p.box, near)]
        left, top, right, bottom = union([area, *boxes])
        area = max(left, near[0]), max(top, near[1]), min(right, near[2]), min(bottom, near[3])
        return grown(union([area, *(part.box for part in self.legend if with_legend)]), RIM_MM)

    def texts(self) -> Iterator[str]:
        shapes = ungrouped(shape for part in self.figures for shape in part.shapes)
        return (shape.text for shape in shapes if isinstance(shape, Text))


def _item_lists(board: Map) -> tuple[Sequence[Item], ...]:
    return (
        board.hexes,
        board.edges,
        board.links,
        board.places,
        board.labels,
        board.zones,
        board.pictures,
    )


def _drawable(board: Map) -> list[Item]:
    return [item for items in _item_lists(board) for item in items]


def _same_frame(one: Map, other: Map) -> bool:
    def frame(board: Map) -> object:
        return board.game, board.size, board.grid and (board.grid.layout, board.grid.size_mm)

    same_tables = all(
        one.table(key) == other.table(key) for key in ("terrains", "symbols", "earth", "drawn_land")
    )
    same_tables &= all(
        field.of(one.table(look.KEY)) == field.of(other.table(look.KEY))
        for field in (look.THEME, look.FRAME)
    )
    before, after = files_of(one), files_of(other)
    same_tables &= all(after.get(name, file) == file for name, file in before.items())
    same_tables &= subjects(one) == subjects(other)
    return frame(one) == frame(other) and same_tables and one.records == other.records


def _around_cells(grid: Grid, cells: list[Cell]) -> Box:
    return bounds([grid.centre(cell) for cell in cells], grid.size_mm * _REACH_CELLS)


def _terrain_change(old: Grid | None, new: Grid | None) -> Box | None:
    if old is new or not old or not new:
        return None
    cells = []
    for row, (before, after) in enumerate(zip(old.rows, new.rows, strict=True)):
        if before != after:
            differs = list(map(ne, before, after))
            cells += [(differs.index(True), row), (len(after) - 1 - differs[::-1].index(True), row)]
    return _around_cells(new, cells) if cells else None


def _figure_changes(old: Scene, new: Scene) -> Iterator[tuple[Sequence[Figure], Sequence[Figure]]]:
    """Before and after, for each item whose figures are not the very same objects."""
    if old.drawn is not new.drawn:
        differs = map(is_not, new.drawn.values(), map(old.drawn.get, new.drawn))
        for key in [*compress(new.drawn, differs), *old.drawn.keys() - new.drawn.keys()]:
            before, after = old.drawn.get(key), new.drawn.get(key)
            yield before.figures if before else (), after.figures if after else ()
    if old.captions is not new.captions:
        for key in old.captions.keys() | new.captions.keys():
            if old.captions.get(key) is not new.captions.get(key):
                yield old.captions.get(key, ()), new.captions.get(key, ())
    if gone_or_come := old.ornaments.keys() ^ new.ornaments.keys():
        yield (
            [old.ornaments[key] for key in gone_or_come if key in old.ornaments],
            [new.ornaments[key] for key in gone_or_come if key in new.ornaments],
        )
    if old.furniture is not new.furniture:
        yield old.furniture.figures, new.furniture.figures


def _indexed(old: Scene, new: Scene) -> Scene:
    pairs = list(_figure_changes(old, new))
    gone, come = ([part for pair in pairs for part in pair[side]] for side in (0, 1))
    return replace(new, index=old.index.revised(gone, come)) if pairs else new


def _zone_bits(board: Map, before: Scene) -> dict[int, CellBits]:
    known = {zone.id: zone.cells for zone in before.board.zones if zone.id in before.zone_bits}
    return {
        zone.id: before.zone_bits[zone.id]
        if known.get(zone.id) is zone.cells
        else CellBits(board.grid, zone.cells)
        for zone in board.zones
        if board.grid
    }


def _ornaments(board: Map, before: Scene) -> dict[Ornament, Figure]:
    made = before.game.ornaments(board) if before.game.ornaments else ()
    return {
        part: before.ornaments.get(part)
        or figure(part.item_id, part.layer, part.depth, list(part.shapes))
        for part in made
        if part.shapes
    }


def build_scene(board: Map, most_to_label: float = math.inf, theme: Theme | None = None) -> Scene:
    """With more items than `most_to_label`, their names are left for `with_labels_placed`."""
    game = game_named(board.game)
    if has_coasts(board) and not game.tiled:
        from engine.render.scenery import prepare  # numpy and shapely

        prepare(board, theme or theme_of(board))
    read_pictures(board)
    empty = Scene(board, game, {}, {}, Furniture(), False, FigureIndex(board.size), {})
    drawn = {item.id: draw_item(item, board, game) for item in _drawable(board)}
    bits, ornaments = _zone_bits(board, empty), _ornaments(board, empty)
    full = replace(empty, drawn=drawn, zone_bits=bits, ornaments=ornaments)
    if len(drawn) > most_to_label:
        return _indexed(empty, full)
    return with_labels_placed(_indexed(empty, full))


def with_labels_placed(scene: Scene, progress: Progress = no_progress) -> Scene:
    """With the labels and the legend exactly as they will print."""
    board, game, captions = scene.board, scene.game, scene.captions
    if not scene.labels_placed:
        items = [scene.drawn[item.id] for item in _drawable(board)]
        placed = LabelPlacer(board, game, items, progress).place_all(items)
        captions = {
            key: captions[key] if captions.get(key) == now else now for key, now in placed.items()
        }
    named = replace(scene, captions=captions, labels_placed=True)
    furniture = _furniture(named, progress)
    if furniture != scene.furniture:
        named = replace(named, furniture=furniture)
    return _indexed(scene, named)


def _furniture(scene: Scene, progress: Progress) -> Furniture:
    figures = replace(scene, furniture=Furniture()).figures
    # A long line's box would take up far more than the line does, and a ground's takes up all.
    solid = [part for part in figures if part.layer not in ("links", "edges", "terrain")]
    lines = (line for drawn in scene.drawn.values() for line in drawn.lines)
    has_compass = any(ornament.is_compass for ornament in scene.ornaments)
    return furnish(scene.board, scene.game, solid, lines, has_compass, progress)


def _standing_on(scene: Scene, board: Map, ground: Box) -> set[int]:
    """The items whose look may follow the terrain in a box. Of a river, only the ends do."""
    near = (scene.drawn.get(key) for key in {part.item_id for part in scene.figures_in(ground)})
    return {
        item.id
        for item in (drawn.item for drawn in filter(None, near))
        if not isinstance(item, Course)
        or ground_at_ends(scene.board, item) != ground_at_ends(board, item)
    }


def revised(scene: Scene, board: Map) -> Scene:
    """The scene of an edited map, fast enough for every frame of a drag."""
    old, game = scene.board, scene.game
    if not _same_frame(old, board):
        return build_scene(board)
    ground = _terrain_change(old.grid, board.grid)
    touched = _standing_on(scene, board, ground) if ground else set()
    # A brush changes no item, so of the thousand on a large board only those under it are seen to.
    has_same_items = all(map(is_, _item_lists(old), _item_lists(board)))
    drawn: dict[int, Drawn] = dict(scene.drawn) if has_same_items else {}
    fresh: list[Drawn] = []
    labels_placed = scene.labels_placed
    near = [drawn[key].item for key in touched if key in drawn]
    for item in near if has_same_items else _drawable(board):
        before = scene.drawn.get(item.id)
        is_same = before is not None and before.item is item
        if is_same and isinstance(item, Link) and old.places is not board.places:
            is_same = old.route(item) == board.route(item)
        elif is_same and isinstance(item, Course) and old.edges is not board.edges:
            is_same = free_ends(old, item) == free_ends(board, item)
        elif is_same and isinstance(item, Place) and item.at and old.hexes is not board.hexes:
            is_same = old.details.get(item.at) is board.details.get(item.at)
        if before is None or not is_same:
            fresh.append(before := draw_item(item, board, game))
        elif item.id in touched and (now := draw_item(item, board, game)) != before:
            # A river's mouth follows the shore, but its label does not.
            before, labels_placed = now, labels_placed and isinstance(item, Course)
        drawn[item.id] = before
    captions = scene.captions
    if fresh or len(drawn) != len(scene.drawn):
        # A zone that is being painted keeps its name where it was, or the name would dance.
        fresh = [
            d for d in fresh if not (isinstance(d.item, Zone) and _only_reshaped(scene, d.item))
        ]
        stale = {now.item.id for now in fresh}
        captions = {
            key: parts for key, parts in captions.items() if key in drawn and key not in stale
        }
        captions, labels_placed = captions | LabelPlacer(board, game, fresh).place_all(fresh), False
    after = Scene(
        board,
        game,
        drawn,
        captions,
        scene.furniture.following(board),
        labels_placed,
        scene.index,
        _zone_bits(board, scene),
        _ornaments(board, scene),
    )
    return _indexed(scene, after)


def _only_reshaped(scene: Scene, zone: Zone) -> bool:
    before = scene.drawn.get(zone.id)
    return bool(
        before and isinstance(before.item, Zone) and replace(before.item, cells=zone.cells) == zone
    )


def _zone_changes(old: Map, new: Map) -> Iterator[Box] | None:
    """None if zones were reordered, which may recolour any of them."""
    grid = new.grid
    if old.zones is new.zones or not grid:
        return iter(())
    if any(a.id != b.id for a, b in zip(old.zones, new.zones, strict=False)):
        return None
    before, after = ({zone.id: zone.cell_set for zone in board.zones} for board in (old, new))
    nothing: frozenset[Cell] = frozenset()
    pairs = ((before.get(key, nothing), after.get(key, nothing)) for key in before | after)
    return (_around_cells(grid, list(a ^ b)) for a, b in pairs if a is not b and a != b)


def changes(old: Scene, new: Scene) -> list[Box] | None:
    """The boxes outside which two scenes look the same. None if they may differ anywhere."""
    if not _same_frame(old.board, new.board) or old.board.underlay != new.board.underlay:
        return None
    zones = _zone_changes(old.board, new.board)
    if zones is None:
        return None
    boxes = [*zones, *filter(None, [_terrain_change(old.board.grid, new.board.grid)])]
    return boxes + [part.box for a, b in _figure_changes(old, new) for part in set(a) ^ set(b)]
