"""The lists of an 18xx map. Those that `title` declares are options of the books too."""

from engine.core.declared import fields_of
from engine.core.fields import Field
from engine.games.rails18xx import title
from engine.plugin.game import RecordList

NAME = Field("name", "Name", "text")
TILE_COLORS = title.TILE_COLORS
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


COMPANIES = RecordList("companies", "Companies", "company", fields_of(title.Charter))
KINDS = RecordList("kinds", "Kinds of company", "kind", fields_of(title.CompanyKind))
CLASSES = RecordList("classes", "Classes", "class", fields_of(title.PointClass))
TRAINS = RecordList("trains", "Trains", "train", fields_of(title.TrainKind))
PHASES = RecordList("phases", "Phases", "phase", fields_of(title.Phase))
PRIVATES = RecordList("privates", "Private companies", "private company", fields_of(title.Private))
POWERS = RecordList("powers", "Powers of privates", "power", fields_of(title.Power))
BONUSES = RecordList(
    "bonuses",
    "Bonuses",
    "bonus",
    (
        Field("name", "Name", "text", ""),
        Field("pays", "Pays", "whole"),
        Field("countries", "Joins countries", "names", (), refers="zones"),
        Field("needs", "Stops in one of each", "cell_lists", ()),
        Field("from_color", "From the phase of colour", "text", "", choices=TILE_COLORS),
        Field("with_token", "Only with a token there", "flag", False),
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
        Field("endless", "Never runs out", "flag", False),
    ),
)
"""A standard tile needs only its number and a count."""
MARKERS = RecordList(
    "markers",
    "Spare markers",
    "marker",
    (
        Field("text", "Text", "text"),
        Field("count", "Count", "whole", 1, high=100),
        Field("color", "Colour", "color", ""),
    ),
)
MARKET_NOTES = RecordList(
    "market_notes",
    "Notes on the market",
    "note",
    (
        Field("row", "Row", "whole", 1, low=1, high=5000),
        Field("column", "Column", "whole", 1, low=1, high=150),
        Field("text", "Text", "text", ""),
        Field("color", "Colour", "color", ""),
    ),
)
REMINDERS = RecordList(
    "reminders",
    "Rules in brief",
    "reminder",
    (Field("heading", "Heading", "text", ""), Field("text", "Text", "text")),
)
_OF_THE_BOOKS = (COMPANIES, KINDS, CLASSES, TRAINS, PHASES, PRIVATES, POWERS)
LISTS = (*_OF_THE_BOOKS, BONUSES, TILES, MARKERS, MARKET_NOTES, REMINDERS)

HEX_FIELDS = (
    Field("color", "Colour", "text", "", choices=HEX_COLORS),
    Field("track", "Track notation", "text", ""),
    Field("tokens", "Tokens", "name_lists", (), refers="companies"),
    Field("tile", "Tile number", "text", "", refers="tiles"),
    Field("early", "Takes the next phase’s tiles", "flag", False),
    Field("bare", "Stands beside the board, with no hex", "flag", False),
)
"""`tile` is set on a laid tile, which then counts against the supply."""
