"""Small pictures of hexes and tiles, for lists."""

from functools import lru_cache

from PySide6.QtGui import QIcon

from engine.games.rails18xx.drawing import hex_shapes
from engine.games.rails18xx.position import Hex
from engine.games.rails18xx.track import Track
from widgets.appearance import swatch


@lru_cache(maxsize=512)
def hex_icon(color: str, track: Track, flat: bool) -> QIcon:
    return swatch(hex_shapes(Hex(color, track), (0, 0), 38, flat), 22.5, 128)
