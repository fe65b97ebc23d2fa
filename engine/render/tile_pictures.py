"""The pictures of a Tiled map's tiles, and the colour of each."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QImage

from engine.core import files
from engine.formats.tiled.tile_colors import TileColor
from engine.formats.tiled.tilesets import Tile
from engine.render.picture_reader import PictureReader

_SIDE = 36
_LEAST_COVER = 0.35
"""Of a cell. A tile with less is a mark on the ground, and not the ground."""
_SHADOW = 0.7
"""Of the lightest green of a tile."""
_SHADED = 0.2, 0.7
"""The share of woods that lies in shadow. With more, it is dark ground under a bright symbol."""


@dataclass
class TilePictures:
    small: dict[int, QImage] = field(default_factory=dict)
    colors: dict[int, TileColor] = field(default_factory=dict)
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


def _color(small: QImage, cell_share: float) -> TileColor | None:
    """The median of what is not see-through, so that an outline or a small symbol counts little."""
    image = small.convertToFormat(QImage.Format.Format_RGBA8888)
    pixels = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1, 4)
    is_key = (pixels[..., :3] == (255, 0, 255)).all(axis=2)  # what old tilesets leave out
    is_solid = (pixels[..., 3] > 200) & ~is_key
    if is_solid.sum() < max(1, _LEAST_COVER * cell_share * is_solid.size):
        return None
    red, green, blue = map(int, np.median(pixels[is_solid, :3], axis=0))
    return TileColor((red, green, blue), _is_leafy(pixels, is_solid))


def _is_leafy(pixels: NDArray[np.uint8], is_solid: NDArray[np.bool_]) -> bool:
    """Grass is even, where crowns cast shadows. One tree alone is tall and thin."""
    rows, columns = np.nonzero(is_solid)
    top, left, height, width = rows.min(), columns.min(), np.ptp(rows) + 1, np.ptp(columns) + 1
    if height > 2.5 * width:
        return True
    # Its middle, since the outline and the earth under a raised tile are dark too.
    middle = np.s_[
        top + height // 5 : top + height - height // 4,
        left + width // 5 : left + width - width // 5,
    ]
    red, green, blue = pixels[middle][is_solid[middle], :3].astype(int).T
    leaves = green[(green > red + 8) & (green > blue + 8)]
    if not leaves.size:
        return False
    in_shadow = np.count_nonzero(leaves < _SHADOW * np.percentile(leaves, 90)) / green.size
    return bool(_SHADED[0] < in_shadow < _SHADED[1])


def _icon(whole: QImage) -> QImage:
    """Square, and without the empty room that a tile may leave around what is drawn."""
    fit = Qt.AspectRatioMode.KeepAspectRatio
    image = whole.scaled(4 * _SIDE, 4 * _SIDE, fit).convertToFormat(QImage.Format.Format_RGBA8888)
    pixels = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1, 4)
    rows, columns = np.nonzero(pixels[..., 3])
    if not rows.size:
        return image.scaled(_SIDE, _SIDE)
    side = max(_SIDE, int(np.ptp(rows)) + 1, int(np.ptp(columns)) + 1)
    left, top = (int(axis.min() + axis.max() + 1 - side) // 2 for axis in (columns, rows))
    return image.copy(left, top, side, side).scaled(_SIDE, _SIDE)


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
            whole = _cut_out(sheet, tiles[number])
            if not whole.isNull():
                cell_share = min(1.0, tiles[number].cell_area / (whole.width() * whole.height()))
                small = whole.scaled(_SIDE, _SIDE, Qt.AspectRatioMode.KeepAspectRatio)
                if small.isNull():
                    continue
                found.small[number] = _icon(whole)
                if color := _color(small, cell_share or 1.0):
                    found.colors[number] = color
    return found
