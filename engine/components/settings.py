"""How a map is printed: the keys of its `[print]` table."""

import re
from dataclasses import dataclass

from engine.board import themes
from engine.board.model import Map
from engine.core import fields, names
from engine.core.errors import BoardwrightError
from engine.core.fields import Field, Values
from engine.plugin.pieces import SIZES, Cut

TWO_SIDED = ("long-edge", "short-edge")
SMALLEST_MM, LARGEST_MM = 8, 400

PAPER = Field("paper", "Paper", "choice", "a4", choices=("a4", "letter", "a3", "single"))
THEME = Field("theme", "Look", "choice", themes.OWN, choices=(themes.OWN, *themes.NAMES))
LEGEND = Field("legend", "Title and legend", "flag", True)
OPTIONAL = Field("optional", "Money and optional sheets", "flag", True)
BOARD_FIELDS = (
    Field("join", "Join", "choice", "overlap", choices=("overlap", "butt")),
    Field("hex_mm", "Hex size", "number", 0.0, high=1000, unit="mm"),
    LEGEND,
    Field("full_rectangle", "Pages of bare sea too", "flag", False),
)
SHEET_FIELDS = (
    Field("card_size", "Card size", "text", ""),
    Field("sides", "Sides", "choice", "fronts", choices=("fronts", *TWO_SIDED, "fold")),
    Field("cuts", "Cuts", "choice", "shared", choices=("shared", "marks")),
    Field("bleed_mm", "Bleed", "number", 3.0, high=10, unit="mm"),
    Field("safe_mm", "Safe zone", "number", 3.0, high=10, unit="mm"),
    Field("margin_mm", "Printer’s margin", "number", 5.0, high=30, unit="mm"),
    Field("guides", "Print the safe zone", "flag", False),
)
FIELDS = (PAPER, THEME, *BOARD_FIELDS, OPTIONAL, *SHEET_FIELDS)


@dataclass(frozen=True)
class Settings:
    paper: str
    theme: str
    join: str
    hex_mm: float
    """0 prints the board at its own size."""
    legend: bool
    full_rectangle: bool
    optional: bool
    card_size: str
    """Empty leaves each deck at the size of its template."""
    sides: str
    cuts: str
    bleed_mm: float
    safe_mm: float
    margin_mm: float
    guides: bool


def card_cut(size: str) -> Cut:
    """A size by its name, or as width x height in millimetres."""
    if name := names.find(size, SIZES):
        return SIZES[name]
    figure = r"(\d{1,4}(?:[.,]\d+)?)\s*(?:mm)?"
    if found := re.fullmatch(rf"\s*{figure}\s*[x×*]\s*{figure}\s*", size, re.IGNORECASE):
        width, height = (float(side.replace(",", ".")) for side in found.groups())
        if min(width, height) >= SMALLEST_MM and max(width, height) <= LARGEST_MM:
            return Cut("card", width, height)
    raise fields.FieldError(
        "card_size",
        f'"{names.shorten(size)}" is not a card size. Give {", ".join(SIZES)}, or width and '
        f"height from {SMALLEST_MM} to {LARGEST_MM} mm, such as 60x90.",
    )


def read_settings(raw: object) -> dict[str, object]:
    values = fields.read_values(FIELDS, raw, "print")
    if values.get("card_size"):
        card_cut(values["card_size"])
    if 0 < values.get("hex_mm", 0) < 1:
        raise fields.wrong("hex_mm", "at least 1, or 0 for the map's own size", values["hex_mm"])
    return values


def settings_of(board: Map, chosen: Values, usual_paper: str = "a4") -> Settings:
    """As chosen, else as the map has it, else the usual. None is no choice."""
    given = {key: value for key, value in chosen.items() if value is not None}
    keys = [field.key for field in FIELDS]
    for key in given.keys() - keys:
        raise BoardwrightError(f'There is no print setting "{key}". {names.hint(key, keys)}')
    try:
        values = read_settings({"paper": usual_paper, **board.table("print"), **given})
    except fields.FieldError as error:
        raise BoardwrightError(str(error)) from None
    return Settings(**{field.key: field.of(values) for field in FIELDS})


def with_settings(board: Map, chosen: Values) -> Map:
    """A usual value is written only where the map has that key already. No paper is usual."""
    table = dict(board.table("print"))
    for field in FIELDS:
        if field.key in chosen and (field is PAPER or chosen[field.key] != field.of(table)):
            table[field.key] = chosen[field.key]
    return board.with_table("print", table)
