"""The terrain that a tile with no name probably stands for, by its colour."""

import colorsys
from collections.abc import Collection
from typing import NamedTuple

from engine.board.grid import SEA

_IN_ITS_PLACE = {"a": "m", "h": "m"}


class TileColor(NamedTuple):
    rgb: tuple[int, int, int]
    is_leafy: bool = False
    """It has the shadows or the shape of trees, which tells light woods from grass."""


def _letter(color: TileColor) -> str | None:
    turn, saturation, value = colorsys.rgb_to_hsv(*(part / 255 for part in color.rgb))
    hue = turn * 360
    if value < 0.15:
        return None
    is_pale_sand = 30 <= hue < 64 and saturation > 0.1 and value > 0.85
    if saturation < 0.2 and not is_pale_sand:
        return "a" if value > 0.85 else "m"
    if 170 <= hue < 260:
        return SEA
    if 64 <= hue < 170:
        return "f" if value < 0.5 or color.is_leafy else "."
    if 30 <= hue < 64 and value > 0.74:
        return "d"
    if 12 <= hue < 64 or (hue < 12 and saturation < 0.5):
        return "h"
    return None


def terrain_by_color(color: TileColor, letters: Collection[str]) -> str | None:
    """None for a colour that no land has, such as red or black."""
    letter = _letter(color)
    if letter is None or letter in letters:
        return letter
    other = _IN_ITS_PLACE.get(letter, ".")
    return other if other in letters else None
