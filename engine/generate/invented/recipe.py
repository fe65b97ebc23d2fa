"""What world to invent, and how a map's `[world]` remembers it. This loads no arithmetic."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from random import Random
from typing import Self

from engine.board.grid import NO_CELL, Grid
from engine.board.hexes import LAYOUTS
from engine.board.model import Map
from engine.core import fields
from engine.core.errors import BoardwrightError
from engine.core.fields import Field, Values
from engine.core.names import shorten

KEY = "world"
ANY, MIXED = "any", "mixed"
SHAPES = ("continent", "islands", "inland-sea")
LATITUDES = {"cold": 56.0, "temperate": 45.0, "warm": 33.0, "tropical": 14.0}
"""Of the middle of a world with each climate."""
STYLES = ("english", "celtic", "norse", "german", "slavic", "latin", "desert", "eastern", "elvish")
LAYERS = ("land", "mountains", "rivers", "cities", "realms", "names", "goods")
"""In the order in which they are made, so rolling one again leaves those before it alone."""
MOST_SKETCHED = 130_000
"""Cells, as on the largest draft."""

SHAPE = Field("shape", "Shape", "choice", ANY, choices=(ANY, *SHAPES))
CLIMATE = Field("climate", "Climate", "choice", ANY, choices=(ANY, *LATITUDES))
NAMES = Field("names", "Names", "choice", ANY, choices=(ANY, *STYLES, MIXED))
CHOICES = (SHAPE, CLIMATE, NAMES)
_SKETCH_FIELDS = (
    Field("sketch_layout", "Hexes", "choice", LAYOUTS[0], choices=LAYOUTS),
    Field("sketch_mm", "Hex size", "number", 10.0, low=1, high=1000),
    Field("sketch_game", "Game", "text", ""),
)


@dataclass(frozen=True)
class Sketch:
    """Land and mountains that the maker has painted."""

    grid: Grid
    game: str = ""
    """A draft for this game keeps the very cells. Any other takes them as a rough guide."""

    @property
    def has_mountains(self) -> bool:
        return any(letter in row for row in self.grid.rows for letter in "ma")


def sketch_of(board: Map) -> Sketch:
    if not board.grid:
        raise BoardwrightError(
            f"{shorten(board.title)} has no hexes, so it cannot be a sketch. Paint land and "
            "mountains on a map with hexes."
        )
    return Sketch(board.grid, board.game)


@dataclass(frozen=True)
class World:
    shape: str = ANY
    climate: str = ANY
    names: str = ANY
    rolls: Mapping[str, int] = field(default_factory=dict)
    """How often each layer has been rolled again."""
    sketch: Sketch | None = None

    def rolled(self, layer: str) -> Self:
        return replace(self, rolls={**self.rolls, layer: self.rolls.get(layer, 0) + 1})

    def chance(self, seed: int, layer: str) -> Random:
        """Each layer has its own, so that rolling one takes nothing from another."""
        return Random(f"{seed} {layer} {self.rolls.get(layer, 0)}")

    def checked(self) -> Self:
        """With its words spelt as declared. Raises `FieldError`."""
        rolls = {
            fields.choice("a layer", layer, LAYERS): fields.whole(f"the roll of {layer}", count)
            for layer, count in self.rolls.items()
        }
        if grid := self.sketch and self.sketch.grid:
            if grid.width * grid.height > MOST_SKETCHED:
                raise BoardwrightError(
                    f"A sketch may have up to {MOST_SKETCHED:,} cells, and this one has "
                    f"{grid.width * grid.height:,}. Make it smaller."
                )
            if not any(map(grid.is_land, grid.cells())):
                raise BoardwrightError("The sketch has no land. Paint some first.")
        chosen = {c.key: fields.read_value(c, getattr(self, c.key)) for c in CHOICES}
        return replace(self, rolls=rolls, **chosen)

    def as_table(self) -> Values:
        table: dict[str, object] = {choice.key: getattr(self, choice.key) for choice in CHOICES}
        table |= {f"roll_{layer}": n for layer in LAYERS if (n := self.rolls.get(layer))}
        if self.sketch:
            grid = self.sketch.grid
            values = grid.layout, grid.size_mm, self.sketch.game
            table |= {f.key: value for f, value in zip(_SKETCH_FIELDS, values, strict=True)}
            table["sketch"] = list(grid.rows)
        return table


def read_world(table: Values) -> World:
    """Raises `FieldError`."""
    shape, climate, names = (fields.read_value(choice, choice.of(table)) for choice in CHOICES)
    keys = {layer: f"roll_{layer}" for layer in LAYERS}
    rolls = {layer: fields.whole(key, table[key]) for layer, key in keys.items() if key in table}
    rows = fields.read_value(Field("sketch", "Sketch", "names"), table.get("sketch", []))
    if not rows:
        return World(shape, climate, names, rolls)
    layout, size, game = (fields.read_value(f, f.of(table)) for f in _SKETCH_FIELDS)
    width = max(map(len, rows))
    grid = Grid(layout, size, tuple(row.ljust(width, NO_CELL) for row in rows))
    return World(shape, climate, names, rolls, Sketch(grid, game))
