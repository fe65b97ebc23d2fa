"""The pictures of a Tiled map's tiles, and the colour of each."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QImage

from engine.core import files
from engine.formats.tiled.tile_colors import Color
from engine.formats.tiled.tilesets import Tile
from engine.render.picture_reader import PictureReader

_SIDE = 36
_LEAST_COVER = 0.35
"""Of a cell. A tile with less is a mark on the ground, and not the ground."""


@dataclass
class TilePictures:
    small: dict[int, QImage] = field(default_factory=dict)
    colors: dict[int, Color] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)
    """A sentence on each file that cannot be shown."""


def _cut_out(sheet: QImage, tile: Tile) -> QImage:
    if not tile.cut:
        return sheet
    index, width, height, margin, spacing = (max(0, n) for n in tile.cut)
    columns = max(1, (sheet.width() - margin + spacing) // max(1, width + spacing))
    row, column = divmod(index, columns)
    box = margin + column * (width + spacing), margin + row * (height + spacing), width, height
    inside = QRect(*(min(n, 2**29) for n in box)) & sheet.rect()
    return QImage() if inside.isEmpty() else sheet.copy(inside)


def _color(small: QImage, cell_share: float) -> Color | None:
    """The median of what is not see-through, so that an outline or a small symbol counts little."""
    image = small.convertToFormat(QImage.Format.Format_RGBA8888)
    pixels = np.frombuffer(image.constBits(), np.uint8).reshape(-1, 4)
    is_key = (pixels[:, :3] == (255, 0, 255)).all(axis=1)  # what old tilesets leave out
    solid = pixels[(pixels[:, 3] > 200) & ~is_key, :3]
    if len(solid) < max(1, _LEAST_COVER * cell_share * len(pixels)):
        return None
    red, green, blue = map(int, np.median(solid, axis=0))
    return red, green, blue


def read_tile_pictures(tiles: Mapping[int, Tile]) -> TilePictures:
    by_file: dict[Path, list[int]] = defaultdict(list)
    for number, tile in tiles.items():
        if tile.picture:
            by_file[tile.picture].append(number)
    found = TilePictures()
    for path, numbers in sorted(by_file.items()):
        sheet, why = QImage(), "is missing"
        if files.is_file(path):
            reader = PictureReader(path)
            sheet, why = reader.read(), reader.fault
        if why:
            found.faults.append(
                f'The tiles’ picture "{path.name}" {why}. The map comes in without it.'
            )
            continue
        for number in numbers:
            small = _cut_out(sheet, tiles[number])
            if not small.isNull():
                cell_share = min(1.0, tiles[number].cell_area / (small.width() * small.height()))
                small = small.scaled(_SIDE, _SIDE, Qt.AspectRatioMode.KeepAspectRatio)
                found.small[number] = small
                if color := _color(small, cell_share or 1.0):
                    found.colors[number] = color
    return found
