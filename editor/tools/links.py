"""The tool that joins places."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from editor.overlay import Overlay
from editor.state import EditorState
from editor.tools.base import Choice, Pointer, Tool
from editor.tools.items import on_board
from engine.board.hexes import Point
from engine.board.model import Link, Map, Place, rounded
from engine.board.shapes import Circle, Line
from engine.core.names import shorten, unused
from engine.editing import edits, link_edits
from engine.editing.references import describe
from engine.plugin.game import PlaceKind
from widgets.appearance import swatch


def _named_after_nearest(board: Map, kind: PlaceKind, point: Point) -> Place:
    """Nobody is asked for the name of a link's new end, and "Port 2" would be printed."""
    place = edits.new_place(board, kind, point)
    others = [other for other in board.places if other.kind != kind.name]
    if not others:
        return place
    nearest = min(others, key=lambda other: math.dist(board.position(other), point))
    name = f"{kind.label} {shorten(nearest.name)}"
    return replace(place, name=unused(name, (other.name for other in board.places)))


class LinkTool(Tool):
    name, icon_name, shortcut, layer = "Links", "spline", "K", "links"
    hint = (
        "Click one place, then any bends, then the other place; or drag from one to the other. "
        "Esc gives up."
    )

    def __init__(self, state: EditorState) -> None:
        super().__init__(state)
        if not state.game.has_grid:
            self.hint += " A double click ends it in the open."
        self.chosen = state.game.links[0].name if state.game.links else ""
        self._start: Place | None = None
        self._bends: list[Point] = []
        self._pressed_at: Point | None = None

    def is_usable(self) -> bool:
        return bool(self.state.game.links)

    def choices(self) -> Sequence[Choice]:
        ground, ends = Circle((0, 0), 3.8, "land"), ((-2.6, 1.6), (2.6, -1.6))
        return [
            Choice(
                kind.name,
                kind.label,
                partial(swatch, [ground, *(Line(ends, pen) for pen in kind.pens)], 3.9),
            )
            for kind in self.state.game.links
        ]

    @property
    def _ends(self) -> str:
        brings_own = self.state.board.grid and self.state.game.link_kind(self.chosen).end_kind
        return self.tr("a place or a shore") if brings_own else self.tr("a place")

    def _end_at(self, pointer: Pointer, board: Map) -> Place | None:
        """The place there, or a new one on bare land if this kind of link brings its own."""
        hit, game, grid = self.hit(pointer, "places"), self.state.game, board.grid
        if hit and isinstance(hit.item, Place):
            return hit.item
        cell = grid.cell_at(pointer.at) if grid else None
        if standing := next((place for place in board.places if cell and place.at == cell), None):
            return standing
        end_kind = game.link_kind(self.chosen).end_kind
        if grid and cell and end_kind and grid.is_land(cell) and self.state.is_free("places"):
            return _named_after_nearest(board, game.place_kind(end_kind), pointer.at)
        return None

    def ashore(self, pointer: Pointer) -> Pointer:
        """The shore is drawn soft, so the water right beside it counts as the nearest land."""
        grid = self.state.board.grid
        if not grid or self._end_at(pointer, self.state.board):
            return pointer
        cell = grid.cell_at(pointer.at)
        land = [grid.centre(near) for near in grid.neighbours(cell) if grid.is_land(near)]
        if not land or grid.is_land(cell):
            return pointer
        moved = replace(pointer, at=min(land, key=partial(math.dist, pointer.at)))
        return moved if self._end_at(moved, self.state.board) else pointer

    def press(self, pointer: Pointer) -> None:
        state = self.state
        self._pressed_at = None
        if pointer.erasing:
            if self._bends:
                self._bends.pop()
            elif not self.cancel() and (hit := self.hit(pointer, "links")):
                state.commit(
                    self.tr("Remove {}").format(describe(hit.item)),
                    edits.delete(state.board, [hit.item]),
                )
        elif self._start:
            self._reach(self._start, pointer)
        else:
            self._start = self._end_at(self.ashore(pointer), state.board)
            self._pressed_at = pointer.at
            if not self._start:
                state.said.emit(self.tr("Start on {}.").format(self._ends))

    def release(self, pointer: Pointer) -> None:
        if (
            self._start
            and self._pressed_at
            and math.dist(self._pressed_at, pointer.at) > 3 * pointer.reach
        ):
            self._reach(self._start, self.ashore(pointer))

    def double_click(self, pointer: Pointer) -> bool:
        """With no grid a click in the open is a bend, so it takes two to end there."""
        state, end_kind = self.state, self.state.game.link_kind(self.chosen).end_kind
        if state.board.grid or not (self._start and self._bends and end_kind):
            return False
        if state.is_free("places") and on_board(state.board, pointer.at):
            kind = state.game.place_kind(end_kind)
            (end,) = link_edits.new_places(state.board, kind, [self._bends.pop()])
            self._reach(self._start, pointer, end)
        return True

    def _reach(self, start: Place, pointer: Pointer, end: Place | None = None) -> None:
        state = self.state
        board = state.board.with_items(start)
        end = end or self._end_at(pointer, board)
        if end is None:
            if on_board(board, pointer.at):
                self._bends.append(rounded(pointer.at))
            state.said.emit(self.tr("Click {} to end it. Esc gives up.").format(self._ends))
        elif end.id != start.id:
            link = Link(self.chosen, (start.name, end.name), tuple(self._bends))
            usual = {
                f.key: f.default
                for f in state.game.fields_of(link)
                if f.type in ("whole", "number")
            }
            self.cancel()
            state.commit(
                self.tr("Add {}").format(describe(link)),
                board.with_items(end, replace(link, fields=usual)),
            )
            state.select_item(link.id)

    def cancel(self) -> bool:
        start, self._start, self._bends = self._start, None, []
        return start is not None

    def paint(self, overlay: Overlay) -> None:
        if self._start:
            points = [self.state.board.position(self._start), *self._bends]
            overlay.line([*points, *([self.pointer.at] if self.pointer else [])], 2)
            for point in points:
                overlay.handle(point)
