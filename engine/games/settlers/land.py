"""What a Settlers board is made of."""

from engine.board.grid import Grid
from engine.board.hexes import Cell, Corner
from engine.board.model import Map, Zone
from engine.core.fields import Field
from engine.core.names import fold

RESOURCES = {"f": "wood", "h": "brick", "p": "wool", "g": "wheat", "m": "ore"}
"""By the letter of the terrain that gives it."""
DESERT = "d"
ANY = "any"
_OTHER_NAMES = {"lumber": "wood", "clay": "brick", "sheep": "wool", "grain": "wheat", "3:1": ANY}

NUMBER = Field("number", "Dice number", "whole", 0)
LOCKED = Field("locked", "Keep when shuffling", "flag", False)


def historic_zones(board: Map) -> list[Zone]:
    """A country is only drawn."""
    return [zone for zone in board.zones if zone.kind == "region"]


def pips(number: int) -> int:
    """The ways in 36 to roll it. Nothing is paid on a 7."""
    return 6 - abs(7 - number) if 2 <= number <= 12 and number != 7 else 0


def number_at(board: Map, cell: Cell) -> int:
    detail = board.details.get(cell)
    return int(NUMBER.of(detail.fields)) if detail else 0


def harbor_goods(name: str) -> str | None:
    """A resource, `ANY`, or None if a harbour's name means neither."""
    word = _OTHER_NAMES.get(fold(name), fold(name)) or ANY
    return word if word in (*RESOURCES.values(), ANY) else None


def corners_of(grid: Grid, cell: Cell) -> list[Corner]:
    return [grid.cells_around(node) for node in grid.corner_nodes(cell)]
