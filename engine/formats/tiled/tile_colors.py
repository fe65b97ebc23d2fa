"""The terrain that a tile with no name probably stands for, by its colour."""

import colorsys
from collections.abc import Collection

from engine.board.grid import SEA

Color = tuple[int, int, int]
_IN_ITS_PLACE = {"a": "m", "h": "m"}


def _letter(color: Color) -> str | None:
    turn, saturation, value = colorsys.rgb_to_hsv(*(part / 255 for part in color))
    hue = turn * 360
    if value < 0.15:
        return None
    if saturation < 0.2:
        return "a" if value > 0.85 else "m"
    if 170 <= hue < 260:
        return SEA
    if 64 <= hue < 170:
        return "f" if value < 0.5 else "."
    if 30 <= hue < 64 and value > 0.74:
        return "d"
    if 12 <= hue < 64 or (hue < 12 and saturation < 0.5):
        return "h"
    return None


def terrain_by_color(color: Color, letters: Collection[str]) -> str | None:
    """None for a colour that no land has, such as red or black."""
    letter = _letter(color)
    if letter is None or letter in letters:
        return letter
    other = _IN_ITS_PLACE.get(letter, ".")
    return other if other in letters else None
