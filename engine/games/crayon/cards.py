"""Demand and event cards, in a map and in a game."""

from dataclasses import dataclass
from typing import Annotated

from engine.core.declared import Ask, fields_of
from engine.core.fields import Field
from engine.games.crayon.loads import LOADS

DEMAND, EVENT = "demand", "event"
EVENT_KINDS = ("derailment", "storm", "snow", "flood", "strike", "tax")
USUAL_BRACKETS = tuple(
    {"from": least, "tax": tax} for least, tax in ((51, 10), (101, 15), (151, 20), (201, 25))
)


@dataclass(frozen=True)
class PrintedDemand:
    city: Annotated[str, Ask("City", refers="places")]
    load: Annotated[str, Ask("Load", refers=LOADS.key)]
    pay: Annotated[int, Ask("Payoff")]


@dataclass(frozen=True, order=True)
class Bracket:
    from_: Annotated[int, Ask("From cash")]
    tax: Annotated[int, Ask("Tax")]


@dataclass(frozen=True)
class EventCard:
    title: Annotated[str, Ask("Title")] = ""
    text: Annotated[str, Ask("Text", lines=3)] = ""
    kind: Annotated[str, Ask("Kind")] = ""
    """Text, not a choice, so that a card of a maker's own kind opens, and is only read out."""
    cities: Annotated[tuple[str, ...], Ask("Cities", refers="places")] = ()
    """The area of a derailment, storm or strike. A strike with none closes the drawer's track."""
    within: Annotated[int, Ask("Within mileposts", high=1000)] = 0
    closes: Annotated[tuple[str, ...], Ask("Terrains closed")] = ()
    river: Annotated[str, Ask("River", refers="edges")] = ""
    brackets: Annotated[tuple[Bracket, ...], Ask("Tax brackets")] = ()

    @property
    def name(self) -> str:
        return self.title or (self.kind or "event").capitalize()


NUMBER = Field("number", "Number", "whole", 0)
LOCKED = Field("locked", "Keep when the deck is made again", "flag", False)
DEMANDS = Field("demands", "Demands", "records", (), parts=fields_of(PrintedDemand))
DEMAND_FIELDS = (NUMBER, DEMANDS, LOCKED)
EVENT_FIELDS = (NUMBER, *fields_of(EventCard), LOCKED)
