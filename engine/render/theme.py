"""A theme's colours, as Qt paints with them."""

from dataclasses import dataclass
from functools import cache, lru_cache

from PySide6.QtGui import QColor

from engine.board import look, themes
from engine.board.model import Map
from engine.core import names


@dataclass(frozen=True, eq=False)
class Theme(themes.Palette):
    def color(self, name: str) -> QColor:
        """Shared, so copy it to change it.

        `wash:` before a colour marks a large area, which saving ink makes pale.
        """
        return _color(self, name)


@lru_cache(maxsize=1024)
def _color(theme: Theme, name: str) -> QColor:
    plain = name.removeprefix("wash:")
    color = QColor(theme.value(plain))
    if not color.isValid():
        return QColor("gray")
    if plain != name and not theme.washes:
        parts = color.red(), color.green(), color.blue()
        red, green, blue = (255 - (255 - part) // 4 for part in parts)
        return QColor(red, green, blue, color.alpha())
    return color


@cache
def _theme(name: str) -> Theme:
    return Theme(**vars(themes.palette(name)))


def usual_theme() -> Theme:
    return _theme(themes.USUAL)


def theme_of(board: Map, wanted: str = themes.OWN) -> Theme:
    """The map's own, unless another is wanted."""
    name = names.one_of("theme", wanted, (themes.OWN, *themes.NAMES))
    return _theme(look.theme_name(board) if name == themes.OWN else name)
