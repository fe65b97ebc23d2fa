"""Hex details and cells in records that have no place on the board."""

from collections.abc import Iterator
from functools import partial

from engine.board.geometry import Geometry
from engine.board.grid import NO_CELL
from engine.board.model import Map
from engine.board.problems import Fix, Problem
from engine.editing.cell_fields import cells_named, name_of_cell
from engine.editing.references import describe
from engine.plugin.game import Game


def misplaced(board: Map, game: Game, geometry: Geometry) -> Iterator[Problem]:
    grid, allowed = board.grid, game.hexes.off_board if game.hexes else ""
    for detail in board.hexes if grid else ():
        assert grid
        if board.details[detail.at] is not detail:
            code, label = "duplicate-hex", "Remove the earlier one"
            fault = "is described twice in [[hexes]], and only the last counts. Keep one."
        elif grid.terrain(detail.at) == NO_CELL and not detail.fields.get(allowed):
            code, label = "hex-off-board", "Remove its details"
            fault = "has details but is not on the board. Paint land there, or remove them."
        else:
            continue
        message = f"Hex {name_of_cell(board, detail.at)} {fault}"
        fix = Fix(label, partial(Map.without, ids=[detail.id]))
        yield Problem(code, "error", message, (detail.at,), grid.centre(detail.at), detail.id, fix)


def cells_off_board(board: Map, game: Game, geometry: Geometry) -> Iterator[Problem]:
    grid, allowed = board.grid, game.hexes.off_board if game.hexes else ""
    beside = {detail.at for detail in board.hexes if detail.fields.get(allowed)}
    for record in board.records:
        for field, cell in cells_named(game.fields_of(record), record.fields):
            if not grid or (grid.terrain(cell) == NO_CELL and cell not in beside):
                message = (
                    f"The cell {name_of_cell(board, cell)}, given as {field.key} of "
                    f"{describe(record)}, is not on the board. Choose another."
                )
                spot = grid.centre(cell) if grid else None
                yield Problem("cell-off-board", "error", message, (cell,), spot, record.id)
