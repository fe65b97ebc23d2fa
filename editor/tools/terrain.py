"""Tools that paint terrain. Each stays within the selected cells, if there are any."""

import random
from collections.abc import Iterable, Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QIcon

from editor.overlay import Overlay
from editor.tools.base import BrushTool, Choice, Pointer, Slider, StrokeTool, Tool
from engine.board.grid import NO_CELL, NOT_LAND, SEA
from engine.board.hexes import Cell, Hexes, Point
from engine.board.model import Map
from engine.board.shapes import Pen, Polygon
from engine.components.own_art import terrains_of
from engine.plugin.game import Terrain
from widgets.appearance import swatch

_NO_CELL = Terrain(NO_CELL, "No cell", "page")


def terrain_icon(terrain: Terrain, layout: str) -> QIcon:
    hexes = Hexes(layout, 6.4)
    outline = tuple(map(hexes.point, hexes.corner_steps))
    return swatch(
        [Polygon(outline, terrain.color or "land", Pen("muted", 0.15)), *terrain.mark], 3.9
    )


class TerrainTool(Tool):
    layer = "terrain"
    needs_grid = True

    def _terrains(self) -> dict[str, Terrain]:
        """Plain land and sea first, as they are wanted most."""
        terrains = terrains_of(self.state.document.for_painting(self.state.board))
        first = [letter for letter in (next(iter(terrains)), SEA) if letter in terrains]
        return {letter: terrains[letter] for letter in first} | terrains | {NO_CELL: _NO_CELL}

    def choices(self) -> Sequence[Choice]:
        return [
            Choice(letter, terrain.name or letter, partial(terrain_icon, terrain, self.grid.layout))
            for letter, terrain in self._terrains().items()
        ]

    def current_choice(self) -> str:
        return self.state.terrain

    def choose(self, key: str) -> None:
        self.state.choose_terrain(key)

    def ink(self, erasing: bool) -> Terrain:
        terrains = self._terrains()
        return terrains.get(SEA, _NO_CELL) if erasing else terrains[self.state.terrain]

    def painted(self, board: Map, cells: Iterable[Cell], erasing: bool) -> Map:
        assert board.grid
        chosen = self.state.selection.cells
        allowed = chosen.intersection(cells) if chosen else cells
        return board.with_grid(board.grid.painted(allowed, self.ink(erasing).letter))

    def commit(self, text: str, after: Map) -> None:
        if not self.state.commit(text, after) and self.state.selection.cells:
            self.state.said.emit(
                self.tr("Painting stays inside the selection. Press Esc to drop it.")
            )

    def pick_up(self, pointer: Pointer) -> None:
        self.choose(self.grid.terrain(self.grid.cell_at(pointer.at)))

    def paint(self, overlay: Overlay) -> None:
        self.outline_cell(overlay)


class Brush(BrushTool, TerrainTool):
    name, icon_name, shortcut = "Brush", "paintbrush", "B"
    hint = (
        "Drag to paint; the right button paints sea. Shift-click draws a line, Ctrl-click picks "
        "up a terrain, [ and ] change the size."
    )

    def press(self, pointer: Pointer) -> None:
        if pointer.control:
            self.pick_up(pointer)
        else:
            super().press(pointer)

    def extend(self, draft: Map, start: Point, pointer: Pointer) -> Map:
        return self.painted(draft, self.swept(start, pointer.at), self.erasing)

    def finish(self, draft: Map) -> None:
        self.commit(f"{self.tr(self.name)}: {self.ink(self.erasing).name}", draft)


class Scatter(Brush):
    name, icon_name, shortcut = "Scatter", "spray-can", "S"
    hint = (
        "Drag to sprinkle the terrain over land, as for a range of mountains. The sea is left "
        "alone."
    )
    sliders = (Slider("Size", "scatter_size", 1, 50), Slider("Density %", "density", 5, 95))

    def begin(self, pointer: Pointer) -> None:
        self._offered: set[Cell] = set()

    def extend(self, draft: Map, start: Point, pointer: Pointer) -> Map:
        """Each cell has one chance in a stroke, so lingering does not thicken it."""
        fresh = self.swept(start, pointer.at) - self._offered
        self._offered |= fresh
        lucky = [
            c
            for c in fresh
            if self.grid.terrain(c) not in NOT_LAND and random.random() * 100 < self.state.density
        ]
        return self.painted(draft, lucky, self.erasing)


class Fill(TerrainTool):
    name, icon_name, shortcut = "Fill", "paint-bucket", "F"
    hint = "Click to fill all the touching cells of one terrain."

    def press(self, pointer: Pointer) -> None:
        cells = self.grid.patch(self.grid.cell_at(pointer.at))
        after = self.painted(self.state.board, cells, pointer.erasing)
        self.commit(f"{self.tr(self.name)}: {self.ink(pointer.erasing).name}", after)


class Lasso(StrokeTool, TerrainTool):
    name, icon_name, shortcut = "Lasso fill", "lasso", "L"
    hint = "Draw round an area to fill it. It is the quickest way to a coastline."

    def extend(self, draft: Map, start: Point, pointer: Pointer) -> Map:
        return draft

    def finish(self, draft: Map) -> None:
        from engine.board.geometry import cells_inside

        after = self.painted(draft, cells_inside(self.grid, self.stroke), self.erasing)
        self.commit(f"{self.tr(self.name)}: {self.ink(self.erasing).name}", after)

    def paint(self, overlay: Overlay) -> None:
        if self.draft is not None:
            overlay.line([*self.stroke, self.stroke[0]])


class Eyedropper(TerrainTool):
    name, icon_name, shortcut, layer = "Eyedropper", "pipette", "I", ""
    hint = "Click a cell to paint with its terrain."
    finished = Signal()

    def release(self, pointer: Pointer) -> None:
        self.pick_up(pointer)
        self.finished.emit()


class Replace(TerrainTool):
    name, icon_name, shortcut = "Replace everywhere", "replace-all", "X"
    hint = "Click a cell to change every cell of its terrain into the chosen one."

    def press(self, pointer: Pointer) -> None:
        grid, board, new = self.grid, self.state.board, self.ink(pointer.erasing)
        cell = grid.cell_at(pointer.at)
        if not grid.holds(cell):
            return
        old = self._terrains()[grid.terrain(cell)]
        if chosen := self.state.selection.cells:
            after = self.painted(
                board, [c for c in chosen if grid.terrain(c) == old.letter], pointer.erasing
            )
        else:
            after = board.with_grid(grid.replaced(old.letter, new.letter))
        self.commit(self.tr("Replace {} with {}").format(old.name, new.name), after)
