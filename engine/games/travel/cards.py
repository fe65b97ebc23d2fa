"""The cards of a travel quiz. A destination's colour is that of its place's kind."""

from engine.core.fields import Field
from engine.games.travel.routes import FACES

DESTINATION, ACTION = "destination", "action"
KINDS = ("capital", "city", "wonder")
"""Red, blue and green. A `stop` has no card."""
DECK_NAMES = (
    Field("red_deck", "Red cards are", "text", "Capital"),
    Field("blue_deck", "Blue cards are", "text", "City"),
    Field("green_deck", "Green cards are", "text", "Wonder"),
)
NAMES_WITHOUT_CAPITALS = {"red_deck": "City", "blue_deck": "Town"}

DESTINATION_FIELDS = (
    Field("place", "Place", "text", "", refers="places", echoed_by="title"),
    Field("title", "Title", "text", ""),
    Field("country", "Country", "text", ""),
    Field("text", "Text", "text", "", lines=3),
    Field("question1", "Question 1", "text", "", lines=2),
    Field("answer1", "Answer 1", "text", "", lines=1),
    Field("question2", "Question 2", "text", "", lines=2),
    Field("answer2", "Answer 2", "text", "", lines=1),
)
"""With no `place`, the title names it; with no title, the place does."""

EFFECTS = {
    "move": "use the die named in `by`, as if it had been rolled",
    "walk": "go up to `steps` steps along any lines",
    "nearest_airport": "go to the airport that is the fewest steps away",
    "roll_again": "roll once more",
    "miss_turn": "miss the next turn",
    "swap_card": "trade one of your destinations for a new one of its colour",
    "join_player": "go to where another player stands",
    "choose_die": "use any face of the dice",
}
ACTION_FIELDS = (
    Field("title", "Title", "text", ""),
    Field("text", "Text", "text", "", lines=3),
    Field("effect", "Effect", "text", "", choices=tuple(EFFECTS)),
    Field("by", "By", "text", "", choices=FACES),
    Field("steps", "Steps", "whole", 1, high=20),
    Field("keep", "May be kept for later", "flag", False),
    Field("icon", "Symbol", "text", ""),
    Field("count", "Count", "whole", 1, high=1000),
)
"""`effect` is text, so that `check` can report an unknown one by the card's name."""
