"""A theme is a folder in `resources/themes`: the colours that games draw with, by name.

`theme.toml` has the colours of every board. In any other file, such as `crayon.toml`, the key
`forest` is the colour "crayon.forest". What a theme leaves out comes from the one it is `based_on`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from engine.core import folders, toml_values

_FOLDER = folders.bundled("resources") / "themes"
USUAL = "atlas"
NAMES = (USUAL, *sorted({each.name for each in _FOLDER.iterdir()} - {USUAL}, reverse=True))
OWN = "color"
"""Stands for the theme that the map itself names."""


@dataclass(frozen=True, eq=False)
class Palette:
    title: str
    colors: Mapping[str, str]
    zones: Sequence[str]
    washes: bool
    """Whether large areas are filled."""
    relief: float
    cover: float
    """How strongly hills are shaded, and land is tinted by what grows on it."""
    coast_mm: float
    bands: Sequence[tuple[float, str]]
    """How far out from a coast each colour of water reaches, widest first."""
    has_ripples: bool
    """Whether some bands are fine lines, which need smooth edges."""

    def value(self, color: str) -> str:
        """As "#rrggbb" or "#aarrggbb". A colour with no name here is taken as it is written."""
        return self.colors.get(color, color)

    def zone(self, index: int) -> str:
        return self.zones[index % len(self.zones)]


def _read(name: str) -> dict[str, Any]:
    tables = {
        path.stem: toml_values.parse(path.read_text("utf-8"), str(path))
        for path in (_FOLDER / name).glob("*.toml")
    }
    own = tables.pop("theme")
    base = _read(own.pop("based_on")) if "based_on" in own else {"colors": {}}
    parts = {f"{part}.{key}": color for part in tables for key, color in tables[part].items()}
    return {**base, **own, "colors": {**base["colors"], **own["colors"], **parts}}


@cache
def palette(name: str = USUAL) -> Palette:
    return Palette(**_read(name))
