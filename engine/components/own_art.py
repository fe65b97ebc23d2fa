"""The maker's pictures on a board, as shapes. This is the only way from a name to a file."""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress

from engine.board import goods
from engine.board.grid import Grid
from engine.board.hexes import Hexes, Point
from engine.board.model import Map
from engine.board.shapes import Group, Image, ImageFile, Polygon, Shape, Symbol, moved
from engine.components import symbols
from engine.components.picture_access import PictureFile
from engine.components.picture_paths import board_pictures, find_picture
from engine.components.symbols import Subject
from engine.plugin.game import Terrain
from engine.plugin.registry import game_named

_MARK_MM = 4.6
"""Where hexes are 10 mm, so that there is still room to draw between mileposts."""
_WITHIN_SEAM_MM = 9.5


def image_file(file: PictureFile | None) -> ImageFile | None:
    """None if it is missing or not allowed."""
    with suppress(OSError):
        if file and file.is_usable:
            shown = (each.path.stat() for each in (file, *file.links) if each.is_usable)
            return ImageFile(file.path, tuple((s.st_mtime_ns, s.st_size) for s in shown))
    return None


def _files(board: Map) -> Mapping[str, ImageFile | None]:
    return {name: image_file(find_picture(board, name)) for name in board_pictures(board)}


def files_of(board: Map) -> Mapping[str, ImageFile | None]:
    """By the names that the map gives them, as they were when it was first asked."""
    return board.derived(_files)


def art_for(
    board: Map, subject: Subject, centre: Point, size: float, usual: Sequence[Shape] = ()
) -> Shape | None:
    """What the maker has chosen, if it can be shown. `usual` stands in for a damaged file."""
    choice = symbols.choice_for(board, subject)
    if not choice:
        return None
    if symbols.names_a_file(choice):
        file = files_of(board)[choice]
        return file and Image(file, centre, size, instead=tuple(usual))
    found = goods.find_chosen(choice)
    return found and (Image if found.is_colored else Symbol)(found.name, centre, size)


def _filling(art: Shape, grid: Grid) -> Shape:
    """In place of a landscape, a square picture covers the hex, up to its seam."""
    if not (isinstance(art, Image) and isinstance(art.source, ImageFile)):
        return moved(art, (0, 0), 1.7)
    hexes = Hexes(grid.layout, _WITHIN_SEAM_MM)
    outline = Polygon(tuple(map(hexes.point, hexes.corner_steps)))
    return Group((art._replace(size=2 * _WITHIN_SEAM_MM / math.sqrt(3)),), outline)


def terrains_of(board: Map) -> dict[str, Terrain]:
    """As the game gives them, with the maker's pictures for marks."""
    terrains = game_named(board.game).terrains_of(board)
    for letter, terrain in terrains.items() if board.table("symbols") else ():
        art = art_for(board, Subject("terrain", letter), (0, 0), _MARK_MM, terrain.mark)
        if art and terrain.scenery and board.grid:
            terrains[letter] = terrain._replace(mark=(_filling(art, board.grid),), scenery=None)
        elif art:
            terrains[letter] = terrain._replace(mark=(art,))
    return terrains
