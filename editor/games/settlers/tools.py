"""Numbering hexes and placing harbours."""

import math
from collections.abc import Sequence
from functools import partial

from editor.overlay import Overlay, outline_of
from editor.tools.base import Choice, Pointer, Tool
from engine.board.hexes import Cell, Edge, Point, edge_of
from engine.board.shapes import Circle
from engine.games.settlers import drawing, hex_edits, land, yields
from widgets.appearance import icon, swatch

_NONE, _LOCK = "0", "lock"


class NumberTool(Tool):
    name, icon_name, shortcut, layer = "Numbers", "hash", "N", "places"
    hint = (
        "Click a hex, then type its number or pick it. Shift-click locks it against shuffling; "
        "the right button clears it."
    )
    takes_digits = True
    _cell: Cell | None = None
    """The hex being numbered. With none, a choice is stamped on each hex that is clicked."""
    _typed_one = False
    needs_grid = True

    def choices(self) -> Sequence[Choice]:
        disc = Circle((0, 0), drawing.TOKEN_RADIUS, drawing.PARCHMENT)
        return [
            *(
                Choice(str(n), str(n), partial(swatch, [disc, *drawing.number_shapes(n)], 1.65))
                for n in yields.NUMBERS
            ),
            Choice(_NONE, self.tr("No number"), partial(icon, "eraser")),
            Choice(_LOCK, self.tr("Lock or unlock"), partial(icon, "lock")),
        ]

    def current_choice(self) -> str:
        return str(land.number_at(self.state.board, self._cell)) if self._cell else self.chosen

    def choose(self, key: str) -> None:
        if cell := self._cell:
            self._apply(cell, key)
            self._cell = cell  # an edit from outside a gesture cancels the tool
        super().choose("" if cell else key)

    def _apply(self, cell: Cell, key: str) -> None:
        state, board = self.state, self.state.board
        if not state.is_free(self.layer):
            state.said.emit(self.tr("The places layer is locked or hidden. See Layers."))
        elif key == _LOCK:
            locking = not hex_edits.is_locked(board, cell)
            text = self.tr("Lock hex {}") if locking else self.tr("Unlock hex {}")
            state.commit(text.format(list(cell)), hex_edits.with_lock(board, cell, locking))
        elif key != _NONE and self.grid.terrain(cell) not in land.RESOURCES:
            state.said.emit(self.tr("Only a hex with a resource takes a number."))
        else:
            text = self.tr("Clear hex {}") if key == _NONE else self.tr("Number hex {}")
            state.commit(text.format(list(cell)), hex_edits.with_numbers(board, {cell: int(key)}))

    def type_digit(self, digit: int) -> None:
        """A 1 waits for the digit after it."""
        number = 10 + digit if self._typed_one else digit
        self._typed_one = number == 1
        if number in (0, *yields.NUMBERS):
            self.choose(str(number))
        elif number != 1:
            self.state.said.emit(self.tr("{} never pays. Type 2 to 6 or 8 to 12.").format(number))

    def press(self, pointer: Pointer) -> None:
        cell, waiting = self.grid.cell_at(pointer.at), self.chosen
        is_land = self.grid.is_land(cell)
        self._cell, self._typed_one = cell if is_land and not waiting else None, False
        if pointer.erasing:
            self._apply(cell, _NONE)
        elif is_land and (pointer.shift or waiting):
            self._apply(cell, _LOCK if pointer.shift else waiting)
        self.state.options_changed.emit()

    def cancel(self) -> bool:
        was_busy = bool(self._cell or self.chosen)
        self._cell, self._typed_one, self.chosen = None, False, ""
        if was_busy:
            self.state.options_changed.emit()
        return was_busy

    def paint(self, overlay: Overlay) -> None:
        if self._cell:
            rim = self.grid.outline(self._cell)
            overlay.line([*rim, rim[0]], 4)
        if self.pointer and self.grid.is_land(cell := self.grid.cell_at(self.pointer.at)):
            overlay.area(outline_of(self.grid, [cell]))


class HarborTool(Tool):
    name, icon_name, shortcut, layer = "Harbours", "anchor", "O", "edges"
    hint = "Pick what it trades, then click the coast. The right button removes a harbour."
    chosen = land.ANY
    needs_grid = True

    def choices(self) -> Sequence[Choice]:
        return [
            Choice(
                goods,
                f"{goods.capitalize()}, {3 if goods == land.ANY else 2}:1",
                partial(swatch, drawing.harbor_sign(goods), 1.5),
            )
            for goods in (land.ANY, *land.RESOURCES.values())
        ]

    def _edge_at(self, point: Point, erasing: bool = False) -> Edge | None:
        """The nearest side of the hex there that is coast, or has a harbour to remove."""
        grid, cell = self.grid, self.grid.cell_at(point)
        sides = [edge_of(cell, near) for near in grid.neighbours(cell)]
        if erasing:
            sides = list(hex_edits.harbors(self.state.board).keys() & sides)
        else:
            sides = [(a, b) for a, b in sides if grid.is_land(a) != grid.is_land(b)]
        return min(sides, key=lambda edge: math.dist(grid.edge_middle(edge), point), default=None)

    def press(self, pointer: Pointer) -> None:
        state, edge = self.state, self._edge_at(pointer.at, pointer.erasing)
        if edge is None:
            missing = "There is no harbour here." if pointer.erasing else "Click on the coast."
            state.said.emit(self.tr(missing))
        elif pointer.erasing:
            state.commit(self.tr("Remove a harbour"), hex_edits.without_harbor(state.board, edge))
        else:
            text = self.tr("Place a harbour for {}").format(self.chosen)
            state.commit(text, hex_edits.with_harbor(state.board, edge, self.chosen))

    def paint(self, overlay: Overlay) -> None:
        if self.pointer and (edge := self._edge_at(self.pointer.at)):
            overlay.line([self.grid.point(end) for end in self.grid.edge_ends(edge)], 6, 190)
