"""The track and tokens on a board, by cell."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from engine.board.hexes import Cell, Edge, edge_of
from engine.board.model import HexDetail, Map
from engine.core import names
from engine.games.rails18xx import track as notation
from engine.games.rails18xx.board_rules import FIRST_NUMBER
from engine.games.rails18xx.track import PHASES, Track, TrackError, color_name

NEUTRAL = "neutral"


def cell_name(board: Map, cell: Cell) -> str:
    """Flat hexes have a letter for the column, pointy ones for the row; numbers go in twos."""
    is_flat = bool(board.grid and board.grid.flat)
    line, step = cell if is_flat else cell[::-1]
    if line < 0 or step < 0:
        return f"[{cell[0]}, {cell[1]}]"
    return f"{names.letters(line)}{2 * step + (line & 1) + FIRST_NUMBER.of(board.table('rules'))}"


@dataclass(frozen=True)
class Hex:
    color: str = "white"
    track: Track = field(default_factory=Track)
    tokens: tuple[tuple[str, ...], ...] = ()
    """One tuple for each of `track.cities`."""
    tile: str = ""


@dataclass(frozen=True)
class Position:
    hexes: Mapping[Cell, Hex]
    """Those with details. One whose notation is faulty has no track."""
    faults: Mapping[Cell, str]
    impassable: frozenset[Edge]
    countries: Mapping[Cell, str]
    """Foreign cells only."""

    def at(self, cell: Cell) -> Hex:
        return self.hexes.get(cell) or Hex()

    @property
    def latest_color(self) -> str:
        """Where laid tiles are marked as such, printed hexes say nothing of the phase."""
        hexes = [held for held in self.hexes.values() if held.tile] or self.hexes.values()
        laid = {held.color for held in hexes}
        return next((color for color in reversed(PHASES) if color in laid), "yellow")


def hex_of(detail: HexDetail) -> Hex:
    """Raises `TrackError`."""
    values = detail.fields
    track, tokens = notation.parse(values.get("track", "")), values.get("tokens", ())
    held = tuple(tuple(tokens[n]) if n < len(tokens) else () for n in range(len(track.cities)))
    return Hex(color_name(values.get("color", "")) or "white", track, held, values.get("tile", ""))


def on_its_ground(held: Hex, board: Map, cell: Cell) -> Hex:
    """A `cost` under `[terrains]` counts for a hex that has neither a tile nor its own cost."""
    letter = board.grid.terrain(cell) if board.grid else ""
    cost = board.table("terrains").get(letter, {}).get("cost")
    if not cost or held.tile or held.track.cost or len(held.track.parts) >= notation.MOST_PARTS:
        return held
    part = f"upgrade=cost:{cost},terrain:{'water' if letter == 's' else 'mountain'}"
    return replace(held, track=notation.parse(f"{held.track};{part}"))


def costly_cells(board: Map) -> list[Cell]:
    grid = board.grid
    letters = {letter for letter, row in board.table("terrains").items() if row.get("cost")}
    cells = grid.cells() if grid and letters else ()
    return [cell for cell in cells if grid and grid.is_land(cell) and grid.terrain(cell) in letters]


def _read(board: Map) -> Position:
    hexes, faults = {}, {}
    walls = {edge for course in board.edges if course.kind == "impassable" for edge in course.edges}
    for cell, detail in board.details.items():
        try:
            hexes[cell] = held = hex_of(detail)
        except TrackError as error:
            hexes[cell] = held = Hex(color_name(detail.fields.get("color", "")) or "white")
            faults[cell] = f"The track of hex {cell_name(board, cell)} {list(cell)}, {error}"
        for border in held.track.borders:
            if border.kind == "impassable" and board.grid:
                walls.add(edge_of(cell, board.grid.sides(cell)[border.side]))
    for cell in costly_cells(board):
        hexes[cell] = on_its_ground(hexes.get(cell) or Hex(), board, cell)
    foreign = [zone for zone in board.zones if not zone.fields.get("home")]
    countries = {cell: zone.name for zone in foreign for cell in zone.cells}
    return Position(hexes, faults, frozenset(walls), countries)


def position_of(board: Map) -> Position:
    return board.derived(_read)
