"""The tinted, framed sheet that a board of separate hexes lies on."""

from collections.abc import Iterator

from engine.board import look
from engine.board.model import Map
from engine.board.shapes import Box, Polygon, Shape, corners, grown, moved
from engine.plugin.game import Game
from engine.render.cartouches import frame

_MARGIN_UNITS, _FRAME_SHARE = 4.0, 0.4
"""The margin has room for the numbers of rows and columns."""


def margin_of(board: Map, game: Game) -> float:
    """0 for a board that has no mount."""
    is_mounted = game.tiled and look.FRAME.of(board.table(look.KEY))
    return _MARGIN_UNITS * board.unit if board.grid and is_mounted else 0.0


def mount(board: Map, game: Game, within: Box) -> Iterator[Shape]:
    if margin := margin_of(board, game):
        yield Polygon(corners(grown((0, 0, *board.size), margin)), "tiles.mount")
        size = board.size[0] + 2 * margin, board.size[1] + 2 * margin
        left, top, right, bottom = (side + margin for side in within)
        for shape in frame(size, _FRAME_SHARE * board.unit, (left, top, right, bottom)):
            yield moved(shape, (-margin, -margin), 1)
