"""The stricter rules of a travel quiz, and its dice."""

from dataclasses import dataclass
from typing import Annotated

from engine.books.options import Options
from engine.core.declared import Ask
from engine.games.travel.dice import DICE_FACES, face_faults


@dataclass(frozen=True)
class Rules:
    two_of_each: Annotated[bool, Ask("Stricter: two cards of each colour")] = False
    one_die: Annotated[bool, Ask("Stricter: one die")] = False
    exact_landing: Annotated[bool, Ask("Stricter: exact landing")] = False
    printed_deck: Annotated[bool, Ask("Use the map’s printed deck")] = False
    trip_hint: Annotated[bool, Ask("Hint at the best order for a trip")] = False
    dice_faces: Annotated[tuple[str, ...], Ask(DICE_FACES.label)] = DICE_FACES.default

    @property
    def die(self) -> list[str]:
        return [face.lower() for face in self.dice_faces]

    @property
    def dice_count(self) -> int:
        return 1 if self.one_die else 2

    @property
    def cards_of_each(self) -> int:
        return 2 if self.two_of_each else 1


OPTIONS = Options(Rules, faults=face_faults)
