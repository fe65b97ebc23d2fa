"""The lists of an 18xx map. All but tiles and bonuses are options of the books too."""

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


COMPANIES = RecordList(
    "companies",
    "Companies",
    "company",
    (
        NAME,
        Field("title", "Full name", "text", ""),
        Field("class", "Class", "text", "", refers="classes"),
        Field("color", "Colour", "color", ""),
        Field("home", "Home", "cell", ()),
        Field("city", "City in that hex, from 0", "whole", 0, high=20),
        Field("tokens", "Token prices", "wholes", (0, 40, 100)),
    ),
)
CLASSES = RecordList(
    "classes",
    "Classes",
    "class",
    (
        NAME,
        Field("free", "Free points", "whole", 1, high=1000),
        Field("cheap", "Cheap points", "whole", 0, high=1000),
        Field("dear", "Dear points", "whole", 0, high=1000),
    ),
)
TRAINS = RecordList(
    "trains",
    "Trains",
    "train",
    (
        NAME,
        Field("stops", "Stops", "whole", 0, high=1000),
        Field("skip", "May skip", "choice", "none", choices=("none", "towns", "any")),
        Field("multiplier", "Multiplier", "whole", 1, low=1, high=100),
        Field("price", "Price", "whole", 0),
        Field("count", "Count", "whole", 0, high=1000),
        Field("rusts_on", "Rusts on", "text", "", refers="trains"),
        Field("available_on", "On sale early, after train", "text", "", refers="trains"),
    ),
)
"""With no `stops`, the name tells them. With no `count`, the supply never ends."""
PHASES = RecordList(
    "phases",
    "Phases",
    "phase",
    (
        NAME,
        Field("train", "Begins with train", "text", "", refers="trains"),
        Field("color", "Latest tiles", "choice", "yellow", choices=TILE_COLORS),
        Field("train_limit", "Train limit", "whole", 4, high=100),
        Field("rounds", "Operating rounds", "whole", 1, low=1, high=10),
    ),
)
PRIVATES = RecordList(
    "privates",
    "Private companies",
    "private company",
    (
        NAME,
        Field("price", "Price", "whole", 0),
        Field("income", "Income", "whole", 0),
        Field("closes_on", "Closes on train", "text", "", refers="trains"),
        Field("text", "Text on its card", "text", ""),
    ),
)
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
