"""The handles of a selected picture: its corners size it, and the one above turns it."""

import cmath
import math
from dataclasses import replace

from editor.overlay import Overlay
from engine.board.hexes import Point
from engine.board.model import PICTURE_WIDTH, Map, PlacedPicture
from engine.board.shapes import between, middle
from engine.render.maker_figures import picture_corners

_STALK = 1.25
_SNAP_DEGREES = 3
"""So near a right angle, a picture that is being turned keeps to it."""


def _turner(picture: PlacedPicture, corners: tuple[Point, ...]) -> Point:
    return between(picture.xy, middle(*corners[:2]), _STALK)


def paint(overlay: Overlay, board: Map, picture: PlacedPicture) -> None:
    corners = picture_corners(board, picture)
    overlay.line([*corners, corners[0]])
    overlay.line([middle(*corners[:2]), _turner(picture, corners)])
    for point in (*corners, _turner(picture, corners)):
        overlay.handle(point)


def handle_at(board: Map, picture: PlacedPicture, point: Point, reach: float) -> str:
    """One of "size", "turn" and "". The middle of even a tiny picture is left for moving it."""
    corners = picture_corners(board, picture)
    spots = [(_turner(picture, corners), "turn"), (picture.xy, "")]
    spots += [(corner, "size") for corner in corners]
    spot, handle = min(spots, key=lambda pair: math.dist(pair[0], point))
    return handle if math.dist(spot, point) <= reach else ""


def dragged(board: Map, picture: PlacedPicture, handle: str, start: Point, end: Point) -> Map:
    """Both keep its middle where it is."""
    centre = complex(*picture.xy)
    change = (complex(*end) - centre) / (complex(*start) - centre)
    if handle == "size":
        width = min(PICTURE_WIDTH.high, max(PICTURE_WIDTH.low, picture.width_mm * abs(change)))
        return board.with_items(replace(picture, width_mm=round(width, 1)))
    angle = round(picture.angle + math.degrees(cmath.phase(change)))
    square = 90 * round(angle / 90)
    angle = square if abs(angle - square) <= _SNAP_DEGREES else angle
    return board.with_items(replace(picture, angle=float((angle + 180) % 360 - 180)))
