"""The cards of a travel quiz. A destination's colour is that of its place's kind."""

from dataclasses import dataclass
from typing import Annotated

from engine.core.declared import Ask, fields_of
from engine.core.fields import Field
from engine.core.names import fold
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


@dataclass(frozen=True)
class ActionCard:
    title: Annotated[str, Ask("Title")] = ""
    text: Annotated[str, Ask("Text", lines=3)] = ""
    effect: Annotated[str, Ask("Effect", choices=tuple(EFFECTS), type="text")] = ""
    """Text, so that `check` can report an unknown one by the card's name."""
    by: Annotated[str, Ask("By", choices=FACES, type="text")] = ""
    steps: Annotated[int, Ask("Steps", high=20)] = 1
    keep: Annotated[bool, Ask("May be kept for later")] = False
    icon: Annotated[str, Ask("Symbol")] = ""
    count: Annotated[int, Ask("Count", high=1000)] = 1

    @property
    def does(self) -> str:
        return fold(self.effect)

    @property
    def moves(self) -> bool:
        return self.does in ("move", "choose_die", "walk", "nearest_airport", "join_player")


ACTION_FIELDS = fields_of(ActionCard)
