"""Selecting and moving things."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt

from editor import picture_handles
from editor.overlay import Overlay
from editor.picking import Hit
from editor.state import EditorState
from editor.tools.base import Pointer, Tool
from engine.board import look
from engine.board.hexes import Point
from engine.board.model import (
    Course,
    HexDetail,
    Item,
    Link,
    Loose,
    Map,
    Place,
    PlacedPicture,
    Zone,
    rounded,
)
from engine.board.shapes import bounds, contains, corners
from engine.editing import edits
from engine.editing.motion import Motion
from engine.editing.references import describe
from engine.editing.regions import Region
from engine.render.furniture import Piece

LIVE_CELLS = 400
"""A larger region is dragged as an outline, since moving it takes more than a frame."""


def _with_caption_at(board: Map, item: Item, point: Point) -> Map:
    if isinstance(item, Place):
        x, y = board.position(item)
        return board.with_items(replace(item, label_offset=rounded((point[0] - x, point[1] - y))))
    assert isinstance(item, Course | Zone)
    return board.with_items(replace(item, label_xy=rounded(point)))


def _with_piece_at(board: Map, name: str, piece: Piece, start: Point, point: Point) -> Map:
    if piece.columns:  # or it might change its shape on the way
        board = look.with_look(board, **{look.COLUMNS.key: piece.columns})
    x, y = piece.centre
    return look.with_pinned(board, name, (x + point[0] - start[0], y + point[1] - start[1]))


def _with_bend(board: Map, link: Link, index: int, replacing: bool, point: Point) -> Map:
    via = (*link.via[:index], rounded(point), *link.via[index + 1 if replacing else index :])
    return board.with_items(replace(link, via=via))


class Select(Tool):
    name, icon_name, shortcut = "Select", "mouse-pointer-2", "V"
    hint = (
        "Click to select, drag to move: places, names, bends, the legend, or a region. Drag on "
        "the board to select an area; Shift adds, Ctrl takes away."
    )
    cursor = Qt.CursorShape.ArrowCursor

    def __init__(self, state: EditorState) -> None:
        super().__init__(state)
        self._stroke: list[Point] = []
        self._dragging = self._moving = False
        self._edit: tuple[str, Callable[[Point], Map]] | None = None
        self._shown: object = None

    def _bend_at(self, pointer: Pointer) -> tuple[Link, int] | None:
        link = self.state.selected_item
        if isinstance(link, Link) and self.state.is_free("links"):
            for index, bend in enumerate(link.via):
                if math.dist(bend, pointer.at) <= 1.5 * pointer.reach:
                    return link, index
        return None

    def _remove_bend(self, pointer: Pointer) -> bool:
        if bend := self._bend_at(pointer):
            link, index = bend
            straighter = replace(link, via=link.via[:index] + link.via[index + 1 :])
            self.state.commit(self.tr("Remove a bend"), self.state.board.with_items(straighter))
        return bend is not None

    def press(self, pointer: Pointer) -> None:
        state, board = self.state, self.state.board
        self.cancel()
        if pointer.erasing:
            if not self._remove_bend(pointer) and not state.selection.cells:
                hit = self.hit(pointer)
                if item := hit.item if hit else self._detail_at(pointer):
                    state.select_item(item.id)
            return
        self._stroke = [pointer.at]
        if pointer.shift or pointer.control:
            return
        hit, selection = self.hit(pointer), state.selection
        in_group = hit and len(selection.item_ids) > 1 and hit.item.id in selection.item_ids
        if bend := self._bend_at(pointer):
            self._edit = self.tr("Move a bend"), partial(_with_bend, board, *bend, True)
        elif edit := self._picture_edit(pointer):
            self._edit = edit
        elif in_group or selection.has_point(board, pointer.at):
            self._moving = True
        elif hit:
            self._take_hold(hit, pointer.at)
        elif piece := self._furniture_at(pointer):
            self._edit = (
                self.tr("Move the {}").format(piece[0]),
                partial(_with_piece_at, board, *piece, pointer.at),
            )
        elif detail := self._detail_at(pointer):
            # Only once it is selected, or a full board would leave nowhere to start a region.
            self._moving = detail.id in selection.item_ids

    def _furniture_at(self, pointer: Pointer) -> tuple[str, Piece] | None:
        pieces = pointer.scene.furniture.pieces if self.state.is_free("legend") else {}
        return next(
            (each for each in pieces.items() if contains(each[1].figure.box, pointer.at)), None
        )

    def _picture_edit(self, pointer: Pointer) -> tuple[str, Callable[[Point], Map]] | None:
        picture, reach = self.state.selected_item, 1.5 * pointer.reach
        if not isinstance(picture, PlacedPicture) or not self.state.is_free("pictures"):
            return None
        handle = picture_handles.handle_at(pointer.scene.board, picture, pointer.at, reach)
        if not handle:
            return None
        text = self.tr("Turn {}") if handle == "turn" else self.tr("Resize {}")
        edit = partial(picture_handles.dragged, self.state.board, picture, handle, pointer.at)
        return text.format(describe(picture)), edit

    def _detail_at(self, pointer: Pointer) -> HexDetail | None:
        board = self.state.unlocked(self.state.board)
        return board.details.get(board.grid.cell_at(pointer.at)) if board.grid else None

    def _take_hold(self, hit: Hit, start: Point) -> None:
        board, item = self.state.board, hit.item
        self.state.select_item(item.id)
        if hit.caption_at:
            dx, dy = hit.caption_at[0] - start[0], hit.caption_at[1] - start[1]
            text = self.tr("Move the name of {}").format(describe(item))
            self._edit = (
                text,
                lambda point: _with_caption_at(board, item, (point[0] + dx, point[1] + dy)),
            )
        elif isinstance(item, Place) and item.corner:
            # A shift by whole hexes would reach only every other corner.
            self._edit = (
                self.tr("Move {}").format(describe(item)),
                lambda point: board.with_items(edits.placed(board, item, point, on_corner=True)),
            )
        elif isinstance(item, Link):
            self._edit = self.tr("Add a bend"), partial(_with_bend, board, item, hit.leg, False)
        else:
            self._moving = isinstance(item, Place | Loose)

    def _motion(self, point: Point) -> Motion:
        # A free label or picture goes anywhere; all else keeps to the grid.
        grid = None if isinstance(self.state.selected_item, Loose) else self.state.board.grid
        return Motion(grid, grid, self._stroke[0], point)

    def _moved(self, motion: Motion) -> Map:
        state = self.state
        if motion.pivot == motion.goal:
            return state.board
        return state.with_selection_moved(motion)

    def drag(self, pointer: Pointer) -> None:
        if not self._stroke:
            return
        self._stroke.append(pointer.at)
        self._dragging |= math.dist(self._stroke[0], pointer.at) > pointer.reach
        if self._dragging and self._edit:
            self.state.previewed.emit(self._edit[1](pointer.at))
        elif self._dragging and self._moving and len(self.state.selection.cells) <= LIVE_CELLS:
            motion = self._motion(pointer.at)
            if motion != self._shown:
                self._shown = motion
                self.state.previewed.emit(self._moved(motion))

    @property
    def selection_shift(self) -> Point:
        """How far the selection's outline has been dragged."""
        if not (self._dragging and self._moving):
            return 0.0, 0.0
        (x, y), start = self._motion(self._stroke[-1]).point(self._stroke[0]), self._stroke[0]
        return x - start[0], y - start[1]

    def release(self, pointer: Pointer) -> None:
        self.drag(pointer)
        state = self.state
        stroke = self._stroke
        edit = self._edit
        moving = self._moving
        dragging = self._dragging
        motion = self._motion(pointer.at) if stroke else None
        self.cancel()
        if motion is None:
            return
        if not dragging:
            if not edit:
                self._click(pointer)
        elif edit:
            state.commit(edit[0], edit[1](pointer.at))
        elif moving:
            item = state.selected_item
            what = describe(item, state.board) if item else self.tr("the selection")
            if motion.pivot == motion.goal:
                state.previewed.emit(None)
            else:
                state.move_selection(self.tr("Move {}").format(what), motion)
        else:
            self._combine(self._enclosed(stroke), pointer)

    def _click(self, pointer: Pointer) -> None:
        board, hit = self.state.board, self.hit(pointer)
        cell = board.grid.cell_at(pointer.at) if board.grid else None
        zones = [z.id for z in board.zones if cell in z.cell_set and self.state.is_free("zones")]
        if hit:
            self._combine(Region(item_ids=frozenset([hit.item.id])), pointer)
        elif cell and (pointer.shift or pointer.control):
            self._combine(Region(frozenset(filter(self.grid.holds, [cell]))), pointer)
        elif (detail := self._detail_at(pointer)) and detail is not self.state.selected_item:
            self.state.select_item(detail.id)
        elif detail and zones:
            self.state.select_item(zones[0])
        else:
            # A click in the open first drops the selection, and only then picks the zone there.
            self.state.select(Region(item_ids=frozenset(() if self.state.selection else zones[:1])))

    def _combine(self, region: Region, pointer: Pointer) -> None:
        old = self.state.selection
        if pointer.shift:
            region = Region(old.cells | region.cells, old.item_ids | region.item_ids)
        elif pointer.control:
            region = Region(old.cells - region.cells, old.item_ids - region.item_ids)
        self.state.select(region)

    def _outline(self, stroke: list[Point]) -> list[Point]:
        return list(corners(bounds([stroke[0], stroke[-1]])))

    def _enclosed(self, stroke: list[Point]) -> Region:
        from engine.board.geometry import cells_inside, surrounded

        board, outline = self.state.unlocked(self.state.board), self._outline(stroke)
        if board.grid:
            return Region(frozenset(cells_inside(board.grid, outline)))
        spots = {p.id: board.position(p) for p in board.places} | {a.id: a.xy for a in board.loose}
        inside = surrounded(outline, list(spots.values()))
        return Region(
            item_ids=frozenset(key for key, chosen in zip(spots, inside, strict=True) if chosen)
        )

    def double_click(self, pointer: Pointer) -> bool:
        if self._remove_bend(pointer):
            return True
        hit = self.hit(pointer)
        if hit and not isinstance(hit.item, Link | PlacedPicture):
            self.state.name_wanted.emit(hit.item, pointer.at)
        elif not hit and self.state.game.hexes and self.state.board.grid:
            self.state.hex_wanted.emit(self.grid.cell_at(pointer.at))
            return True
        return hit is not None

    def cancel(self) -> bool:
        was_busy = self._dragging
        self._stroke, self._edit, self._shown = [], None, None
        self._dragging = self._moving = False
        return was_busy

    def paint(self, overlay: Overlay) -> None:
        if self._dragging and not self._edit and not self._moving:
            outline = self._outline(self._stroke)
            overlay.line([*outline, outline[0]])


class LassoSelect(Select):
    name, icon_name, shortcut = "Lasso select", "lasso-select", "Q"
    hint = "Draw round a region to select it, then drag it to move it. Shift adds, Ctrl takes away."
    cursor = Qt.CursorShape.CrossCursor

    def _take_hold(self, hit: Hit, start: Point) -> None:
        """A lasso may start on top of anything."""

    def _outline(self, stroke: list[Point]) -> list[Point]:
        return stroke
