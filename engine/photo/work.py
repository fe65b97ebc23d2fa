"""What the user has said about a photo, kept in the map so that it is saved and undone with it.

Each entry is a point of the picture, so it stays true when the board is resized.
"""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from engine.board import look, tracing
from engine.board.grid import SEA, Grid
from engine.board.hexes import Cell
from engine.board.model import Map, Underlay
from engine.core.errors import BoardwrightError
from engine.plugin.game import Game
from engine.plugin.registry import games_with

EXAMPLES, REVIEWED, NO_CITIES = "examples", "reviewed", "no_cities"
"""Keys of `[underlay]`. Each lists `[x, y, terrain]`."""


class NoLattice(BoardwrightError):
    """The photo may still do for lining up by hand."""


def photographed_game() -> Game:
    return games_with("photo")[0]


def new_map(title: str, grid: Grid, picture: Path) -> Map:
    """`picture` covers the grid. The photo has a title, a legend and a compass of its own."""
    board = Map(title, photographed_game().name, grid)
    path, width = picture.absolute(), round(board.size[0], 2)
    underlay = Underlay(path, width_mm=width, opacity=1.0, name=path.name, folder=path.parent)
    return look.with_look(replace(board, underlay=underlay), on_board=False, compass=False)


def noted(board: Map, key: str) -> dict[Cell, str]:
    """Oldest first. An entry that was spoilt by hand, or lies off the grid, is passed over."""
    grid, underlay, found = board.grid, board.underlay, {}
    entries = underlay.fields.get(key) if underlay else None
    for entry in entries if isinstance(entries, list | tuple) else ():
        match entry:
            case [float() | int() as x, float() | int() as y, str() as letter] if grid and underlay:
                is_sound = abs(x) < 1000 and abs(y) < 1000 and len(letter) == 1
                if is_sound and grid.holds(
                    cell := grid.cell_at(tracing.on_board(underlay, (x, y)))
                ):
                    found[cell] = letter
    return found


def with_noted(board: Map, key: str, cells: Mapping[Cell, str]) -> Map:
    grid, underlay = board.grid, board.underlay
    assert grid and underlay
    entries = [
        [*(round(part, 4) for part in tracing.in_picture(underlay, grid.centre(cell))), letter]
        for cell, letter in cells.items()
    ]
    others = {name: value for name, value in underlay.fields.items() if name != key}
    fields = {**others, key: entries} if entries else others
    return replace(board, underlay=replace(underlay, fields=fields))


def with_answer(board: Map, cell: Cell, letter: str) -> Map:
    """To the review."""
    assert board.grid
    grid = board.grid.painted([cell], letter)
    return with_noted(board, REVIEWED, noted(board, REVIEWED) | {cell: letter}).with_grid(grid)


def with_reading(
    board: Map,
    examples: Mapping[Cell, str],
    before: Mapping[Cell, str] | None,
    after: Mapping[Cell, str],
) -> Map:
    """The terrain follows the new examples, except where it was reviewed, painted or built on."""
    grid = board.grid
    assert grid
    game = photographed_game()
    kept = {*noted(board, REVIEWED), *(c for p in board.places for c in game.footprint(board, p))}
    changed = {
        cell: letter
        for cell, letter in after.items()
        if letter != (before[cell] if before else SEA) == grid.terrain(cell) and cell not in kept
    }
    earlier = noted(board, EXAMPLES)
    changed |= {cell: letter for cell, letter in examples.items() if earlier.get(cell) != letter}
    return with_noted(board, EXAMPLES, examples).with_grid(grid.stamped(changed))
