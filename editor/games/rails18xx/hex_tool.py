"""Stamping what is printed on hexes."""

import math
from collections.abc import Sequence
from functools import partial

from editor.games.rails18xx.pictures import hex_icon
from editor.overlay import Overlay
from editor.tools.base import Choice, Pointer, Slider, StrokeTool
from engine.board.hexes import Cell, Point
from engine.board.model import Map
from engine.board.shapes import Circle, Pen
from engine.editing import records
from engine.games.rails18xx import lists, track_edits
from engine.games.rails18xx.board_art import company_colors
from engine.games.rails18xx.drawing import node_point, terrain_sign
from engine.games.rails18xx.position import cell_name, position_of
from engine.games.rails18xx.tiles import supply
from engine.games.rails18xx.track import NODE, NODE_KINDS, Track, parse
from widgets.appearance import icon, swatch

_CENTRES = {
    "City": "city=revenue:0",
    "Town": "town=revenue:0",
    "Double town": "town=revenue:0;town=revenue:0",
    "Two cities": "city=revenue:0;city=revenue:0;label=OO",
}
_OFF_BOARD, _DESIGN = "Off-board area", "Design a hex…"
_TERRAINS = {"Mountain": "mountain", "Water": "water"}
_GROUND = Circle((0, 0), 0.25, "land")
_HOME, _TILE = "home ", "tile "
_HOME_FIELD, _CITY_FIELD = (
    next(field for field in lists.COMPANIES.fields if field.key == key) for key in ("home", "city")
)


def _printed_over(board: Map, cell: Cell, color: str, track: Track) -> Map:
    """The hex keeps its terrain and its edges."""
    old = position_of(board).at(cell).track
    kept = (part for part in old.parts if part.kind not in (*NODE_KINDS, "path", "label"))
    notation = ";".join([str(track), *map(str, kept)])
    return track_edits.printed(board, cell, color, parse(notation), tile="")


class HexTool(StrokeTool):
    name, icon_name, shortcut, layer = "Hexes", "hexagon", "P", "places"
    hint = (
        "Click to print a hex, and the right button to clear it. A second click turns a tile, or "
        "opens or closes a side of an off-board area."
    )
    sliders = (Slider("Terrain cost", "figure", 0, 300),)
    chosen = "City"
    needs_grid = True

    def choices(self) -> Sequence[Choice]:
        board = self.state.board

        def pictured(key: str, label: str, color: str, notation: str) -> Choice:
            icon_name = partial(hex_icon, color, parse(notation), self.grid.flat)
            return Choice(key, label, icon_name, (color, notation))

        return [
            *(pictured(key, self.tr(key), "white", text) for key, text in _CENTRES.items()),
            pictured(_OFF_BOARD, self.tr(_OFF_BOARD), "red", "offboard=revenue:30;path=a:0,b:_0"),
            *(
                Choice(
                    key, self.tr(key), partial(swatch, [_GROUND, *terrain_sign(terrain, 0)], 0.26)
                )
                for key, terrain in _TERRAINS.items()
            ),
            Choice(_DESIGN, self.tr(_DESIGN), partial(icon, "pencil")),
            *(
                Choice(
                    _HOME + name,
                    self.tr("Home of {}").format(name),
                    partial(swatch, [Circle((0, 0), 1, color, Pen("muted", 0.1))], 1.4),
                    color,
                )
                for name, color in company_colors(board).items()
            ),
            *(
                pictured(_TILE + name, self.tr("Tile {}").format(name), tile.color, str(tile.track))
                for name, tile in supply(board).items()
            ),
        ]

    def current_choice(self) -> str:
        return self.chosen if any(c.key == self.chosen for c in self.choices()) else "City"

    def begin(self, pointer: Pointer) -> None:
        self._done: list[Cell] = []
        self._stamp = self.current_choice()

    def step_name(self) -> str:
        cells = ", ".join(cell_name(self.state.board, cell) for cell in self._done[:3])
        return (self.tr("Clear {}") if self.erasing else self.tr("Print on {}")).format(cells)

    def extend(self, draft: Map, start: Point, pointer: Pointer) -> Map:
        """Only terrain and clearing go on along a drag."""
        grid = self.grid
        for cell in grid.line(grid.cell_at(start), grid.cell_at(pointer.at)):
            is_wanted = not self._done or self.erasing or self._stamp in _TERRAINS
            if is_wanted and cell not in self._done and (grid.holds(cell) or self.erasing):
                self._done.append(cell)
                draft = (
                    self._cleared(draft, cell)
                    if self.erasing
                    else self._stamped(draft, cell, pointer.at)
                )
        return draft

    def _cleared(self, board: Map, cell: Cell) -> Map:
        if self._stamp.startswith(_HOME):
            for company in board.listed(lists.COMPANIES.name):
                if company.fields.get("home") == cell:
                    board = records.with_value(board, company, _HOME_FIELD, None)
            return board
        return board.without(detail.id for detail in board.hexes if detail.at == cell)

    def _stamped(self, board: Map, cell: Cell, point: Point) -> Map:
        stamp, held = self._stamp, position_of(board).at(cell)
        if stamp == _DESIGN:
            return board
        if cell in position_of(board).faults:
            self.state.said.emit(
                self.tr("That hex’s track is faulty. Correct it or clear it first.")
            )
            return board
        if stamp in _CENTRES:
            return _printed_over(board, cell, "white", parse(_CENTRES[stamp]))
        if stamp in _TERRAINS:
            track = track_edits.with_terrain(held.track, self.state.figure, _TERRAINS[stamp])
            return track_edits.printed(board, cell, held.color, track)
        if stamp == _OFF_BOARD:
            return self._off_board(board, cell, point)
        if stamp.startswith(_HOME):
            return self._home(track_edits.with_city(board, cell), cell, point)
        tile = supply(board)[stamp.removeprefix(_TILE)]
        turns = [tile.track.rotated(turn) for turn in range(6)]
        shown = (n for n, t in enumerate(turns) if t.paths == held.track.paths)
        turn = next(shown, -1) + 1 if held.color == tile.color else 0
        return _printed_over(board, cell, tile.color, turns[turn % 6])

    def _off_board(self, board: Map, cell: Cell, point: Point) -> Map:
        grid, held = self.grid, position_of(board).at(cell)
        kinds = [node.kind for node in held.track.nodes]
        if "offboard" in kinds:
            side = min(range(6), key=lambda n: math.dist(grid.centre(grid.sides(cell)[n]), point))
            track = track_edits.toggled(held.track, side, NODE + kinds.index("offboard"))
            return track_edits.printed(board, cell, held.color, track)
        track = track_edits.with_node(Track(), "offboard")
        for side in track_edits.facing_sides(board, cell):
            track = track_edits.toggled(track, side, NODE)
        return _printed_over(board, cell, "red", track)

    def _home(self, board: Map, cell: Cell, point: Point) -> Map:
        grid, track = self.grid, position_of(board).at(cell).track
        spots = [
            node_point(track, n, grid.centre(cell), grid.size_mm, grid.flat) for n in track.cities
        ]
        city = min(range(len(spots)), key=lambda number: math.dist(spots[number], point))
        for field, value in ((_HOME_FIELD, cell), (_CITY_FIELD, city or None)):
            companies = board.listed(lists.COMPANIES.name)
            company = next(c for c in companies if _HOME + c.fields["name"] == self._stamp)
            board = records.with_value(board, company, field, value)
        return board

    def finish(self, draft: Map) -> None:
        before = position_of(self.state.board)
        super().finish(draft)
        if self._done and (detail := draft.details.get(cell := self._done[-1])):
            self.state.select_item(detail.id)
            is_first_stop = (
                position_of(draft).at(cell).track.nodes and not before.at(cell).track.nodes
            )
            if is_first_stop and self._stamp in (*_CENTRES, _OFF_BOARD):
                self.state.name_wanted.emit(detail, self.grid.centre(cell))
        if self._done and self._stamp == _DESIGN and not self.erasing:
            self.state.hex_wanted.emit(self._done[0])

    def paint(self, overlay: Overlay) -> None:
        self.outline_cell(overlay)
