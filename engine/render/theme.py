"""The colours of a board, by the names that games draw with."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtGui import QColor


@dataclass(frozen=True, eq=False)
class Theme:
    colors: Mapping[str, str]
    washes: bool
    """Whether large areas are filled: tints of terrain and zones, and the shallows."""

    def color(self, name: str) -> QColor:
        """Shared, so copy it to change it.

        `wash:` before a colour marks a large area, which saving ink makes pale.
        """
        return _color(self, name)


@lru_cache(maxsize=512)
def _color(theme: Theme, name: str) -> QColor:
    plain = name.removeprefix("wash:")
    color = QColor(theme.colors.get(plain, plain))
    if not color.isValid():
        return QColor("gray")
    if plain != name and not theme.washes:
        parts = color.red(), color.green(), color.blue()
        red, green, blue = (255 - (255 - part) // 4 for part in parts)
        return QColor(red, green, blue, color.alpha())
    return color


_PAPER = {
    "page": "#ffffff",
    "land": "#f7f2e1",
    "sea": "#bdd9e3",
    "shelf": "#c8e0e8",
    "shallows": "#d5e8ed",
    "coast": "#6f9cae",
    "water": "#5b9fc7",
    "water_ink": "#245f82",
    "ink": "#2e2a25",
    "muted": "#7b7265",
    "peak": "#6b5335",
    "halo": "#faf6ea",
    "white": "#ffffff",
    "city": "#de6b55",
    "city_ink": "#8e2f20",
    "border": "#9b6f86",
    "frontier": "#c9b6a6",
    "ice": "#b0ffffff",
    "badge": "#fffdf6",
    "card": "#fcf8ec",
}
_BARE = dict.fromkeys(("land", "sea", "shelf", "halo", "badge", "card"), "#ffffff")

THEMES = {
    "color": Theme(_PAPER, washes=True),
    "ink-saving": Theme(_PAPER | _BARE | {"shallows": "#e6f1f5", "city": "#fbe3de"}, washes=False),
}
ZONE_TINTS = ("#d98a6a", "#7fae6b", "#d8b545", "#8f86c4", "#5fae9f", "#cf7fa3", "#a8946a")
