"""The keys of a map's `[look]`."""

from typing import Any

from engine.board import themes
from engine.board.model import Map
from engine.core import fields
from engine.core.fields import Field

KEY = "look"
THEME = Field("theme", "Look", "choice", themes.USUAL, choices=themes.NAMES)


def read_look(raw: object) -> dict[str, Any]:
    return fields.read_values((THEME,), raw, KEY)


def theme_name(board: Map) -> str:
    return str(THEME.of(board.table(KEY)))
