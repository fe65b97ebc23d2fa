"""The stricter rules, and what follows from a table's options."""

from engine.books.state import Table
from engine.core.fields import Field
from engine.games.travel.dice import DICE_FACES, faces_of
from engine.games.travel.trips import Planner, planner_of

TWO_OF_EACH = Field("two_of_each", "Stricter: two cards of each colour", "flag", False)
ONE_DIE = Field("one_die", "Stricter: one die", "flag", False)
EXACT_LANDING = Field("exact_landing", "Stricter: exact landing", "flag", False)
TRIP_HINT = Field("trip_hint", "Hint at the best order for a trip", "flag", False)
OPTIONS = (TWO_OF_EACH, ONE_DIE, EXACT_LANDING, TRIP_HINT, DICE_FACES)


def dice_count(table: Table) -> int:
    return 1 if table.options[ONE_DIE.key] else 2


def cards_of_each(table: Table) -> int:
    return 2 if table.options[TWO_OF_EACH.key] else 1


def planner(table: Table) -> Planner:
    return planner_of(table.board(), faces_of(table.options), dice_count(table))
