"""Tools that add places and labels, and the eraser."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtGui import QIcon

from editor.overlay import Overlay, disc_outline
from editor.picking import pick
from editor.state import EditorState
from editor.tools.base import BrushTool, Choice, Pointer, Tool
from engine.board import chains
from engine.board.hexes import Point
from engine.board.model import LABEL_STYLES, HexDetail, Item, Label, Link, Map, Place, rounded
from engine.board.shapes import contains, moved
from engine.editing import edits, link_edits, regions
from engine.editing.references import describe
from engine.plugin.game import Game, PlaceKind
from engine.render.figures import draw_item
from widgets.appearance import icon, swatch


def _place_icon(game: Game, kind: PlaceKind) -> QIcon:
    land = game.terrains[0].letter if game.terrains else ""
    board = edits.new_map(game, "", 5, 5, size_mm=10, terrain=land)
    place = edits.new_place(board, kind, (25, 23))
    figures, (x, y) = draw_item(place, board, game).figures, board.position(place)
    reach = max([3.6, *(1.15 * (part.box[2] - x) for part in figures)])
    return swatch([moved(shape, (-x, -y), 1) for part in figures for shape in part.shapes], reach)


def on_board(board: Map, point: Point) -> bool:
    grid = board.grid
    return grid.holds(grid.cell_at(point)) if grid else contains((0, 0, *board.size), point)


class PlaceTool(Tool):
    name, icon_name, shortcut, layer = "Places", "map-pin", "C", "places"
    hint = (
        "Click to add a place and type its name; Tab goes on to its details. Drag one to move it; "
        "the right button removes it."
    )

    def __init__(self, state: EditorState) -> None:
        super().__init__(state)
        self.chosen = state.game.places[0].name if state.game.places else ""
        self._held: Place | None = None
        self._start: Point = (0, 0)

    def is_usable(self) -> bool:
        return bool(
            self.state.game.places and (self.state.board.grid or not self.state.game.has_grid)
        )

    def aims_at_corners(self) -> bool:
        return self.state.game.place_kind(self.chosen).on_corner

    def choices(self) -> Sequence[Choice]:
        game = self.state.game
        return [
            Choice(kind.name, kind.label, partial(_place_icon, game, kind)) for kind in game.places
        ]

    def press(self, pointer: Pointer) -> None:
        state, hit = self.state, self.hit(replace(pointer, reach=0.01), "places")
        self._start = pointer.at
        if hit and pointer.erasing:
            state.commit(
                self.tr("Remove {}").format(describe(hit.item)),
                edits.delete(state.board, [hit.item]),
            )
        elif hit and isinstance(hit.item, Place):
            self._held = hit.item
            state.select_item(hit.item.id)
        elif not pointer.erasing and on_board(state.board, pointer.at):
            self._held = edits.new_place(
                state.board, state.game.place_kind(self.chosen), pointer.at
            )
            state.previewed.emit(state.board.with_items(self._held))

    def _moved(self, place: Place, pointer: Pointer) -> Place:
        board = self.state.board
        if math.dist(self._start, pointer.at) < pointer.reach or not on_board(board, pointer.at):
            return place
        return edits.placed(board, place, pointer.at, place.corner is not None)

    def drag(self, pointer: Pointer) -> None:
        if self._held:
            self.state.previewed.emit(self.state.board.with_items(self._moved(self._held, pointer)))

    def release(self, pointer: Pointer) -> None:
        state, held, self._held = self.state, self._held, None
        if held:
            place, is_new = self._moved(held, pointer), state.board.item(held.id) is None
            text = self.tr("Add {}") if is_new else self.tr("Move {}")
            after, under = state.board.with_items(place), self.hit(pointer, "links")
            is_on_line = is_new and not after.grid and state.is_free("links")
            if is_on_line and under and isinstance(under.item, Link):
                after = link_edits.calling_at(after, under.item, [place])
            state.commit(text.format(describe(place)), after)
            state.select_item(place.id)
            if is_new:
                state.name_wanted.emit(place, state.board.position(place))

    def cancel(self) -> bool:
        held, self._held = self._held, None
        return held is not None

    def paint(self, overlay: Overlay) -> None:
        grid, kind = self.state.board.grid, self.state.game.place_kind(self.chosen)
        if self.pointer and grid and kind.on_corner:
            overlay.handle(grid.point(grid.corner_at(self.pointer.at)))
        elif self.pointer and grid:
            overlay.area(disc_outline(grid, grid.cell_at(self.pointer.at), kind.radius))


class LabelTool(Tool):
    name, icon_name, shortcut, layer = "Labels", "type", "T", "labels"
    hint = "Click to add a free label, such as the name of a sea, then type it."
    chosen = LABEL_STYLES[0]

    def choices(self) -> Sequence[Choice]:
        return [Choice(style, style.capitalize(), partial(icon, "type")) for style in LABEL_STYLES]

    def release(self, pointer: Pointer) -> None:
        state, hit = self.state, self.hit(pointer, "labels")
        if hit and isinstance(hit.item, Label):
            label = hit.item
        elif pointer.erasing:
            return
        else:
            size = min(1000, round((10 if self.chosen == "title" else 5) * state.board.unit, 1))
            label = Label(self.tr("Label"), rounded(pointer.at), size, style=self.chosen)
            state.commit(self.tr("Add a label"), state.board.with_items(label))
        if pointer.erasing:
            state.commit(
                self.tr("Remove {}").format(describe(label)), edits.delete(state.board, [label])
            )
        else:
            state.select_item(label.id)
            state.name_wanted.emit(label, label.xy)


class Eraser(BrushTool):
    name, icon_name, shortcut = "Eraser", "eraser", "E"
    hint = "Drag over things on the board to remove them. Terrain and zones stay."

    def step_name(self) -> str:
        return self.tr("Erase")

    def extend(self, draft: Map, start: Point, pointer: Pointer) -> Map:
        state, grid = self.state, draft.grid
        steps = min(50, int(math.dist(start, pointer.at) / pointer.reach) + 1)
        path = [
            (
                start[0] + (pointer.at[0] - start[0]) * i / steps,
                start[1] + (pointer.at[1] - start[1]) * i / steps,
            )
            for i in range(steps + 1)
        ]
        hits = [pick(pointer.scene, point, pointer.reach, state.is_free) for point in path]
        gone: list[Item] = [
            h.item
            for h in hits
            if h and isinstance(h.item, Place | Link | Label) and not h.caption_at
        ]
        edges = set()
        if grid and state.brush_size > 1:
            region = regions.Region(frozenset(self.swept(start, pointer.at)))
            gone += [
                i
                for i in regions.contents(state.unlocked(draft), region)
                if isinstance(i, Place | Label | HexDetail)
            ]
            edges = {
                edge for course in draft.edges for edge in course.edges if region.has_edge(edge)
            }
        elif grid and not gone:
            edges = {grid.edge_at(pointer.at), *chains.snap(grid, [start, pointer.at])}
            # Near its rim, a hex is spared for the sake of the edge that is meant.
            inner = {
                grid.cell_at(p)
                for p in path
                if math.dist(grid.centre(grid.cell_at(p)), p) < grid.size_mm / 3
            }
            gone += [d for d in draft.hexes if d.at in inner]
        return state.edited(
            draft, lambda board: edits.erase_edges(edits.delete(board, gone), edges)
        )
