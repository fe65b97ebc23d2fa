"""The fields of demand and event cards, in a map and in a game."""

from engine.core.fields import Field
from engine.games.crayon.loads import LOADS

DEMAND, EVENT = "demand", "event"
EVENT_KINDS = ("derailment", "storm", "snow", "flood", "strike", "tax")

NUMBER = Field("number", "Number", "whole", 0)
LOCKED = Field("locked", "Keep when the deck is made again", "flag", False)
DEMANDS = Field(
    "demands",
    "Demands",
    "records",
    (),
    parts=(
        Field("city", "City", "text", refers="places"),
        Field("load", "Load", "text", refers=LOADS.key),
        Field("pay", "Payoff", "whole"),
    ),
)
USUAL_BRACKETS = tuple(
    {"from": least, "tax": tax} for least, tax in ((51, 10), (101, 15), (151, 20), (201, 25))
)
EFFECT_FIELDS = (
    # Text rather than a choice, so that a card of a maker's own kind opens, and is only read out.
    Field("kind", "Kind", "text", ""),
    # The area of a derailment, storm, snow or strike. A strike with none closes the drawer's track.
    Field("cities", "Cities", "names", (), refers="places"),
    Field("within", "Within mileposts", "whole", 0, high=1000),
    Field("closes", "Terrains closed", "names", ()),
    Field("river", "River", "text", "", refers="edges"),
    Field(
        "brackets",
        "Tax brackets",
        "records",
        (),
        parts=(Field("from", "From cash", "whole"), Field("tax", "Tax", "whole")),
    ),
)
DEMAND_FIELDS = (NUMBER, DEMANDS, LOCKED)
EVENT_FIELDS = (
    NUMBER,
    Field("title", "Title", "text", ""),
    Field("text", "Text", "text", "", lines=3),
    *EFFECT_FIELDS,
    LOCKED,
)
