"""The lists of an 18xx map. All but tiles and bonuses are options of the books too."""

from dataclasses import dataclass
from typing import Annotated, Literal

from engine.board.hexes import Cell
from engine.core.declared import Ask, fields_of
from engine.core.fields import Field
from engine.plugin.game import RecordList

NAME = Field("name", "Name", "text")
TILE_COLORS = ("beige", "yellow", "green", "blue", "brown", "gray")
HEX_COLORS = ("white", *TILE_COLORS, "red", "purple", "orange")

# fmt: off
_COMPANY_COLORS = (
    "#c62828", "#1565c0", "#2e7d32", "#ef6c00", "#6a1b9a", "#00838f", "#5d4037", "#d81b8c",
    "#f2c200", "#263238", "#8bc34a", "#7ec3f0", "#f4a3b4", "#8d8d8d", "#827717", "#b39ddb",
)
# fmt: on


def company_color(place: int) -> str:
    """For one that was given none, by its place in the list: the same in print and in play."""
    return _COMPANY_COLORS[place % len(_COMPANY_COLORS)]


Name = Annotated[str, Ask("Name")]


@dataclass(frozen=True)
class Charter:
    name: Name
    title: Annotated[str, Ask("Full name")] = ""
    class_: Annotated[str, Ask("Class", refers="classes")] = ""
    color: Annotated[str, Ask("Colour", type="color")] = ""
    home: Annotated[Cell | None, Ask("Home")] = None
    city: Annotated[int, Ask("City in that hex, from 0", high=20)] = 0
    tokens: Annotated[tuple[int, ...], Ask("Token prices")] = (0, 40, 100)


@dataclass(frozen=True)
class PointClass:
    name: Name
    free: Annotated[int, Ask("Free points", high=1000)] = 1
    cheap: Annotated[int, Ask("Cheap points", high=1000)] = 0
    dear: Annotated[int, Ask("Dear points", high=1000)] = 0


@dataclass(frozen=True)
class TrainKind:
    """With no `stops`, the name tells them. With no `count`, the supply never ends."""

    name: Name
    stops: Annotated[int, Ask("Stops", high=1000)] = 0
    skip: Annotated[Literal["none", "towns", "any"], Ask("May skip")] = "none"
    multiplier: Annotated[int, Ask("Multiplier", low=1, high=100)] = 1
    price: Annotated[int, Ask("Price")] = 0
    count: Annotated[int, Ask("Count", high=1000)] = 0
    rusts_on: Annotated[str, Ask("Rusts on", refers="trains")] = ""
    available_on: Annotated[str, Ask("On sale early, after train", refers="trains")] = ""


@dataclass(frozen=True)
class Phase:
    name: Name
    train: Annotated[str, Ask("Begins with train", refers="trains")] = ""
    color: Annotated[str, Ask("Latest tiles", choices=TILE_COLORS)] = "yellow"
    train_limit: Annotated[int, Ask("Train limit", high=100)] = 4
    rounds: Annotated[int, Ask("Operating rounds", low=1, high=10)] = 1


@dataclass(frozen=True)
class Private:
    name: Name
    price: Annotated[int, Ask("Price")] = 0
    income: Annotated[int, Ask("Income")] = 0
    closes_on: Annotated[str, Ask("Closes on train", refers="trains")] = ""
    text: Annotated[str, Ask("Text on its card")] = ""


COMPANIES = RecordList("companies", "Companies", "company", fields_of(Charter))
CLASSES = RecordList("classes", "Classes", "class", fields_of(PointClass))
TRAINS = RecordList("trains", "Trains", "train", fields_of(TrainKind))
PHASES = RecordList("phases", "Phases", "phase", fields_of(Phase))
PRIVATES = RecordList("privates", "Private companies", "private company", fields_of(Private))
BONUSES = RecordList(
    "bonuses",
    "Bonuses",
    "bonus",
    (
        Field("name", "Name", "text", ""),
        Field("pays", "Pays", "whole"),
        Field("countries", "Joins countries", "names", (), refers="zones"),
        Field("needs", "Stops in one of each", "cell_lists", ()),
    ),
)
TILES = RecordList(
    "tiles",
    "Tiles",
    "tile",
    (
        NAME,
        Field("color", "Colour", "text", ""),
        Field("count", "Count", "whole", 1, high=1000),
        Field("track", "Track", "text", ""),
    ),
)
"""A standard tile needs only its number and a count."""
LISTS = (COMPANIES, CLASSES, TRAINS, PHASES, PRIVATES, BONUSES, TILES)

HEX_FIELDS = (
    Field("color", "Colour", "text", "", choices=HEX_COLORS),
    Field("track", "Track notation", "text", ""),
    Field("tokens", "Tokens", "name_lists", (), refers="companies"),
    Field("tile", "Tile number", "text", "", refers="tiles"),
    Field("early", "Takes the next phase’s tiles", "flag", False),
)
"""`tile` is set on a laid tile, which then counts against the supply."""
