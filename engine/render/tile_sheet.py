"""A board for Tiled: its TMX file, and the picture of its tiles beside it."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter

from engine.board.grid import SEA
from engine.board.model import Map
from engine.board.shapes import Polygon, moved
from engine.core import files
from engine.core.outputs import Written
from engine.formats.tiled import writing
from engine.plugin.registry import game_named
from engine.render.brush import Brush
from engine.render.faults import painted_output
from engine.render.print.images import png_bytes
from engine.render.theme import usual_theme


def _sheet(board: Map) -> QImage:
    assert board.grid
    terrains = game_named(board.game).terrains_of(board).values()
    tiles = [
        (
            t.color or ("sea" if t.letter == SEA else "land"),
            t.scenery(board.grid.flat, 0) if t.scenery else t.mark,
        )
        for t in terrains
    ]
    tiles += [(usual_theme().zone(n), ()) for n in range(writing.ZONE_TILES)]
    width, height = writing.tile_size(board.grid)
    image = QImage(width * len(tiles), height, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    steps = board.grid.corner_steps
    across, down = (max(step[axis] for step in steps) for axis in (0, 1))
    with QPainter(image) as painter:
        brush = Brush(painter, usual_theme())
        for index, (color, mark) in enumerate(tiles):
            x, y = (index + 0.5) * width, height / 2
            corners = tuple(
                (x + a * width / 2 / across, y + b * height / 2 / down) for a, b in steps
            )
            brush.draw(
                [
                    Polygon(corners, color),
                    *(moved(s, (x, y), min(width, height) / 10) for s in mark),
                ]
            )
    return image


def export_tmx(board: Map, path: Path) -> Written:
    picture = path.with_name(f"{path.stem}.tiles.png")
    with (
        painted_output(board, [path, picture]) as written,
        files.replacing(path) as draft,
    ):
        draft.write_bytes(writing.tmx(board, path.absolute().parent, picture.name))
        files.write_bytes(picture, png_bytes(_sheet(board)))
    return written
