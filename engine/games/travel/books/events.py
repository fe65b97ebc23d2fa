"""What happens in a travel quiz. The sentences suit a team as well as one player."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.books.events import Event
from engine.books.state import DIE, DISCARDS, Draw
from engine.core.names import listing
from engine.games.travel.books.state import (
    ANSWER,
    CARD,
    DRAW,
    MOVE,
    NOTHING,
    ROLL,
    Question,
    Traveller,
    TravelState,
)
from engine.games.travel.cards import ACTION, DESTINATION, KINDS

COLOR_NAMES = dict(zip(KINDS, ("red", "blue", "green"), strict=True))


@dataclass(frozen=True)
class Dealt(Event, stored_as="travel.dealt"):
    player: str
    start: str
    cards: list[str]

    def apply(self, state: TravelState) -> None:
        state.travellers[self.player] = Traveller(self.start, tuple(self.cards))
        if self.start:
            state.dealt |= {self.start, *self.cards}
            state.chances_used += 1 + len(self.cards)

    def draws(self) -> Sequence[Draw]:
        return [Draw(DESTINATION, card) for card in (self.start, *self.cards)] if self.start else ()

    def tell(self, state: TravelState) -> str:
        if not self.start:
            return ""
        return f"{self.player} started in {self.start}, bound for {listing(self.cards)}."


@dataclass(frozen=True)
class DestinationsDue(Event, stored_as="travel.destinations_due"):
    """In place of the deal, where players draw from the printed deck."""

    player: str
    kinds: list[str]

    def apply(self, state: TravelState) -> None:
        state.travellers[self.player] = Traveller("", ())
        state.to_enter[self.player] = tuple(self.kinds)


@dataclass(frozen=True)
class DestinationDrawn(Event, stored_as="travel.destination_drawn"):
    player: str
    place: str
    kind: str
    is_start: bool

    def apply(self, state: TravelState) -> None:
        was = state.travellers[self.player]
        state.travellers[self.player] = (
            was._replace(at=self.place)
            if self.is_start
            else was._replace(to_visit=(*was.to_visit, self.place))
        )
        state.dealt |= {self.place}
        due = list(state.to_enter[self.player])
        due.remove(self.kind)
        state.to_enter[self.player] = tuple(due)

    def tell(self, state: TravelState) -> str:
        return f"{self.player} {'started in' if self.is_start else 'drew'} {self.place}."


@dataclass(frozen=True)
class Teamed(Event, stored_as="travel.teamed"):
    player: str
    members: list[str]

    def apply(self, state: TravelState) -> None:
        state.teams[self.player] = tuple(self.members)

    def tell(self, state: TravelState) -> str:
        if not self.members:
            return f"{self.player} is no longer a team."
        return f"{self.player} is a team of {listing(self.members, 10)}."


@dataclass(frozen=True)
class Thrown(Event, stored_as="travel.thrown"):
    player: str
    faces: list[str]
    by_app: bool

    def apply(self, state: TravelState) -> None:
        state.dice, state.awaited = tuple(self.faces), MOVE
        state.chances_used += len(self.draws())

    def draws(self) -> Sequence[Draw]:
        return [Draw(DIE, face) for face in self.faces] if self.by_app else ()

    def tell(self, state: TravelState) -> str:
        return f"{self.player} rolled {listing(self.faces)}."


@dataclass(frozen=True)
class Moved(Event, stored_as="travel.moved"):
    player: str
    by: str
    """A face of the dice, or nothing."""
    way: list[str]

    def apply(self, state: TravelState) -> None:
        travellers = state.travellers
        _, to_visit, visited = travellers[self.player]
        travellers[self.player] = Traveller(self.way[-1], to_visit, visited)

    def tell(self, state: TravelState) -> str:
        return f"{self.player} went{f' by {self.by}' if self.by else ''} to {self.way[-1]}."


@dataclass(frozen=True)
class Visited(Event, stored_as="travel.visited"):
    """The cards are put away, and a question about each is due."""

    player: str
    places: list[str]

    def apply(self, state: TravelState) -> None:
        at, to_visit, visited = state.travellers[self.player]
        left = list(to_visit)
        for place in self.places:
            left.remove(place)
        state.travellers[self.player] = Traveller(at, tuple(left), (*visited, *self.places))
        state.questions = (*(Question(self.player, p) for p in self.places), *state.questions)
        state.first_asker, state.awaited = state.first_asker or self.player, ANSWER

    def tell(self, state: TravelState) -> str:
        if state.dealt:
            return f"{self.player} visited {listing(self.places)}."
        return f"{self.player} visited a {COLOR_NAMES[self.places[0]]} card’s place."


@dataclass(frozen=True)
class VisitSet(Event, stored_as="travel.visit_set"):
    """With no question, and no effect on the turn."""

    player: str
    place: str
    is_visited: bool

    def apply(self, state: TravelState) -> None:
        at, *piles = state.travellers[self.player]
        to_visit, visited = map(list, piles)
        source, target = (to_visit, visited) if self.is_visited else (visited, to_visit)
        source.remove(self.place)
        target.append(self.place)
        state.travellers[self.player] = Traveller(at, tuple(to_visit), tuple(visited))
        if state.winner == self.player:
            state.winner, state.awaited = "", ROLL

    def tell(self, state: TravelState) -> str:
        place = self.place if state.dealt else f"a {COLOR_NAMES[self.place]} card’s place"
        return f"{self.player} {'has visited' if self.is_visited else 'has yet to visit'} {place}."


@dataclass(frozen=True)
class Answered(Event, stored_as="travel.answered"):
    player: str
    """Empty for nobody. Anyone else has a free turn at once."""

    def apply(self, state: TravelState) -> None:
        state.questions, state.awaited = state.questions[1:], ROLL
        if self.player:
            state.turn, state.turn_began, state.dice = self.player, state.entry, ()

    def tell(self, state: TravelState) -> str:
        return f"{self.player} knew it: a free turn!" if self.player else "Nobody knew the answer."


@dataclass(frozen=True)
class QuestionDue(Event, stored_as="travel.question_due"):
    player: str

    def apply(self, state: TravelState) -> None:
        state.turn, state.awaited = self.player, ANSWER

    def tell(self, state: TravelState) -> str:
        return f"Another question from {self.player}."


@dataclass(frozen=True)
class TurnClosed(Event, stored_as="travel.turn_closed"):
    def apply(self, state: TravelState) -> None:
        state.questions, state.first_asker, state.drawn, state.dice = (), "", "", ()
        state.awaited = NOTHING if state.winner else ROLL


@dataclass(frozen=True)
class Departed(Event, stored_as="travel.departed", who="first_asker"):
    """A player who leaves asks no more questions."""

    player: str
    first_asker: str

    def apply(self, state: TravelState) -> None:
        state.questions = tuple(q for q in state.questions if q.asker != self.player)
        state.first_asker = self.first_asker


@dataclass(frozen=True)
class ActionDue(Event, stored_as="travel.action_due"):
    player: str

    def apply(self, state: TravelState) -> None:
        state.awaited = DRAW

    def tell(self, state: TravelState) -> str:
        return f"{self.player} cannot move, and must draw an action card."


@dataclass(frozen=True)
class ActionDrawn(Event, stored_as="travel.action_drawn"):
    player: str
    card: str
    by_app: bool = True

    def apply(self, state: TravelState) -> None:
        state.holders[ACTION][self.card] = self.player
        state.drawn, state.awaited = self.card, CARD
        state.chances_used += int(self.by_app)

    def draws(self) -> Sequence[Draw]:
        return [Draw(ACTION, self.card)] if self.by_app else ()

    def tell(self, state: TravelState) -> str:
        return f"No move, so {self.player} drew “{self.card}”."


@dataclass(frozen=True)
class ActionKept(Event, stored_as="travel.action_kept"):
    player: str

    def apply(self, state: TravelState) -> None:
        state.drawn = ""

    def tell(self, state: TravelState) -> str:
        return f"{self.player} kept it for later."


@dataclass(frozen=True)
class ActionSpent(Event, stored_as="travel.action_spent"):
    player: str
    card: str
    used: bool = True

    def apply(self, state: TravelState) -> None:
        state.holders[ACTION][self.card] = DISCARDS
        state.drawn = "" if state.drawn == self.card else state.drawn

    def tell(self, state: TravelState) -> str:
        if self.used:
            return f"{self.player} played “{self.card}”."
        return f"“{self.card}” was put back unused."


@dataclass(frozen=True)
class RollGranted(Event, stored_as="travel.roll_granted"):
    def apply(self, state: TravelState) -> None:
        state.awaited, state.dice = ROLL, ()

    def tell(self, state: TravelState) -> str:
        return "Roll again."


@dataclass(frozen=True)
class Swapped(Event, stored_as="travel.swapped"):
    player: str
    old: str
    new: str
    by_app: bool = True

    def apply(self, state: TravelState) -> None:
        traveller = state.travellers[self.player]
        hand = tuple(self.new if place == self.old else place for place in traveller.to_visit)
        state.travellers[self.player] = traveller._replace(to_visit=hand)
        state.dealt = state.dealt - {self.old} | {self.new}
        state.chances_used += int(self.by_app)

    def draws(self) -> Sequence[Draw]:
        return [Draw(DESTINATION, self.new)] if self.by_app else ()

    def tell(self, state: TravelState) -> str:
        return f"{self.player} traded {self.old} for {self.new}."


@dataclass(frozen=True)
class Won(Event, stored_as="travel.won"):
    player: str

    def apply(self, state: TravelState) -> None:
        state.winner, state.awaited = self.player, NOTHING
        state.questions, state.first_asker = (), ""

    def tell(self, state: TravelState) -> str:
        return f"{self.player} won!"
