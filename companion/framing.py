"""Bringing a part of a board into view."""

from engine.board.hexes import Point
from widgets.board_view import BoardView

_RIM = 40


def _inside(centre: float, seen: float, whole: float) -> float:
    return whole / 2 if seen >= whole else min(max(centre, seen / 2), whole - seen / 2)


def centre_within(view: BoardView, point: Point, zoom: float) -> None:
    """As near to the point as shows no more of the desk than it must."""
    width, height = view.scene.board.size
    x = _inside(point[0], (view.width() - _RIM) / zoom, width)
    y = _inside(point[1], (view.height() - _RIM) / zoom, height)
    view.centre_on((x, y), zoom)
