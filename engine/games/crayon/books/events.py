"""What happens in a crayon game. Cells are stored as lists, as JSON has them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from engine.board.hexes import Cell, edge_of
from engine.books.events import CardMoved, Event
from engine.books.ledger import BANK
from engine.books.state import DISCARDS, STOCK, Draw, GameState
from engine.core.declared import build
from engine.core.names import counted, find, listing
from engine.games.crayon.books.state import ActiveEvent, CrayonState, Demand, Line, load_asset
from engine.games.crayon.cards import DEMAND, EVENT, EventCard

Cells = list[list[int]]


def cell(stored: list[int]) -> Cell:
    return stored[0], stored[1]


def _change_train(state: CrayonState, player: str, **changes: Any) -> None:
    state.trains[player] = state.train(player)._replace(**changes)


def _change_turn(state: CrayonState, **changes: Any) -> None:
    state.last_turn = state.this_turn._replace(**changes)


@dataclass(frozen=True)
class Began(Event, stored_as="crayon.began"):
    has_board: bool
    major_count: int
    chips: dict[str, int]

    def apply(self, state: CrayonState) -> None:
        state.major_count, state.chips = self.major_count, self.chips


@dataclass(frozen=True)
class CardsKnown(Event, stored_as="crayon.cards_known"):
    deck: str
    faces: dict[str, dict[str, Any]]

    def apply(self, state: CrayonState) -> None:
        for card, face in self.faces.items():
            if self.deck == EVENT:
                state.event_cards[card] = build(EventCard, face)
            else:
                state.demands[card] = tuple(Demand(card, **each) for each in face["demands"])
        held = state.holders.get(self.deck, {})
        state.holders[self.deck] = dict.fromkeys(self.faces, STOCK) | held


@dataclass(frozen=True)
class MovedFaceDown(CardMoved, stored_as="crayon.moved_face_down"):
    def tell(self, state: GameState) -> str:
        is_discard = self.target == DISCARDS
        return f"{self.source} discarded a card." if is_discard else f"{self.target} drew a card."


@dataclass(frozen=True)
class CardEntered(Event, stored_as="crayon.card_entered"):
    """A printed card goes into a secret hand as a copy, whoever else may hold that number."""

    player: str
    card: str
    demands: list[dict[str, Any]]

    def apply(self, state: CrayonState) -> None:
        copy = f"{self.card} (entry {state.entry})"
        state.numbers[copy] = self.card
        state.demands[copy] = tuple(Demand(copy, **each) for each in self.demands)
        state.holders.setdefault(DEMAND, {})[copy] = self.player

    def tell(self, state: CrayonState) -> str:
        return f"{self.player} drew a card."


@dataclass(frozen=True)
class Built(Event, stored_as="crayon.built"):
    player: str
    sections: list[Cells]
    ferries: list[int]
    major_starts: int

    def apply(self, state: CrayonState) -> None:
        edges = tuple(edge_of(cell(a), cell(b)) for a, b in self.sections)
        state.track |= dict.fromkeys(edges, self.player)
        state.lines[state.entry] = Line(self.player, edges, tuple(self.ferries), self.major_starts)
        for number in self.ferries:
            state.ferries[number] = (*state.ferries.get(number, ()), self.player)
        _change_turn(state, major_starts=state.this_turn.major_starts + self.major_starts)

    def tell(self, state: CrayonState) -> str:
        parts = [counted(len(self.sections), "section")] if self.sections else []
        if self.ferries:
            parts.append(counted(len(self.ferries), "ferry", "ferries"))
        return f"{self.player} built {listing(parts)}."


@dataclass(frozen=True)
class StartsCounted(Event, stored_as="crayon.starts_counted"):
    """Of track that is drawn on a real board."""

    player: str
    count: int

    def apply(self, state: CrayonState) -> None:
        _change_turn(state, major_starts=state.this_turn.major_starts + self.count)

    def tell(self, state: CrayonState) -> str:
        return f"{self.player} built {counted(self.count, 'section')} out of a major city."


@dataclass(frozen=True)
class Unbuilt(Event, stored_as="crayon.unbuilt"):
    """How format 1 struck out track."""

    entry: int
    player: str
    sections: list[Cells]

    def apply(self, state: CrayonState) -> None:
        line = state.lines.pop(self.entry)
        for a, b in self.sections:
            del state.track[edge_of(cell(a), cell(b))]
        for number in line.ferries:
            state.ferries[number] = tuple(o for o in state.ferries[number] if o != self.player)
        if self.entry > state.turn_began:
            _change_turn(state, major_starts=state.this_turn.major_starts - line.major_starts)

    @property
    def corrects(self) -> int:
        return self.entry

    def tell(self, state: CrayonState) -> str:
        return f"{self.player}’s track of entry {self.entry} was taken off the board."


@dataclass(frozen=True)
class WashedOut(Event, stored_as="crayon.washed_out"):
    sections: list[Cells]

    def apply(self, state: CrayonState) -> None:
        for a, b in self.sections:
            del state.track[edge_of(cell(a), cell(b))]

    def tell(self, state: CrayonState) -> str:
        return f"The flood took {counted(len(self.sections), 'bridge')}."


@dataclass(frozen=True)
class MajorsJoined(Event, stored_as="crayon.majors_joined"):
    player: str
    count: int

    def apply(self, state: CrayonState) -> None:
        state.majors[self.player] = self.count

    def tell(self, state: CrayonState) -> str:
        return f"{self.player}’s track joins {counted(self.count, 'major city', 'major cities')}."


@dataclass(frozen=True)
class Upgraded(Event, stored_as="crayon.upgraded"):
    player: str
    fast: bool
    large: bool
    shown_as: str

    def apply(self, state: CrayonState) -> None:
        _change_train(state, self.player, fast=self.fast, large=self.large)

    def tell(self, state: CrayonState) -> str:
        return f"{self.player}’s train is now {self.shown_as}."


@dataclass(frozen=True)
class Loaded(Event, stored_as="crayon.loaded"):
    """A chip goes on a train, or back to the supply."""

    player: str
    load: str
    how: str
    """`picked up`, `dropped`, `delivered` or `lost`."""
    city: str = ""

    def apply(self, state: CrayonState) -> None:
        loads = list(state.train(self.player).loads)
        if self.how == "picked up":
            loads.append(self.load)
            state.ledger.post(BANK, self.player, 1, load_asset(self.load))
        elif aboard := find(self.load, loads):
            loads.remove(aboard)
            state.ledger.post(self.player, BANK, 1, load_asset(self.load))
        _change_train(state, self.player, loads=tuple(loads))
        if self.player == state.turn and self.how != "lost":
            stops = state.this_turn.stops
            _change_turn(
                state,
                hauled=True,
                stops=stops[stops.index(self.city) if self.city in stops else 0 :],
            )

    def tell(self, state: CrayonState) -> str:
        where = f" in {self.city}" if self.city else ""
        return f"{self.player} {self.how} {self.load or 'a load'}{where}."


@dataclass(frozen=True)
class Placed(Event, stored_as="crayon.placed"):
    player: str
    at: list[int]
    city: str

    def apply(self, state: CrayonState) -> None:
        _change_train(state, self.player, at=cell(self.at), came_from=None)

    def tell(self, state: CrayonState) -> str:
        where = f"in {self.city}" if self.city else f"at {self.at}"
        return f"{self.player}’s train was placed {where}."


@dataclass(frozen=True)
class Moved(Event, stored_as="crayon.moved"):
    player: str
    path: Cells
    steps_left: int
    slowed: bool
    by_ferry: bool
    stops: list[str]
    arrival: str

    def apply(self, state: CrayonState) -> None:
        behind = None if self.by_ferry else cell(self.path[-2])
        _change_train(state, self.player, at=cell(self.path[-1]), came_from=behind)
        if self.by_ferry:
            _change_train(state, self.player, ferried=state.turn_began)
        _change_turn(state, steps_left=self.steps_left, slowed=self.slowed, stops=tuple(self.stops))

    def tell(self, state: CrayonState) -> str:
        steps = len(self.path) - (2 if self.by_ferry else 1)
        parts = [f"moved {counted(steps, 'milepost')}"] if steps else []
        if self.by_ferry:
            parts.append("took the ferry")
        return f"{self.player} {listing(parts)}{f' to {self.arrival}' if self.arrival else ''}."


@dataclass(frozen=True)
class TurnedRound(Event, stored_as="crayon.turned_round"):
    player: str

    def apply(self, state: CrayonState) -> None:
        _change_train(state, self.player, came_from=None)

    def tell(self, state: CrayonState) -> str:
        return f"{self.player} gave up the turn to reverse."


@dataclass(frozen=True)
class FerryBehind(Event, stored_as="crayon.ferry_behind"):
    player: str

    def apply(self, state: CrayonState) -> None:
        _change_train(state, self.player, ferried=-1)


@dataclass(frozen=True)
class FeeOwed(Event, stored_as="crayon.fee_owed", who="rival"):
    player: str
    rival: str

    def apply(self, state: CrayonState) -> None:
        _change_turn(state, owed=(*state.this_turn.owed, self.rival))

    def tell(self, state: CrayonState) -> str:
        return f"{self.player} owes {self.rival} the track fee at the end of the turn."


@dataclass(frozen=True)
class DebtChanged(Event, stored_as="crayon.debt_changed"):
    player: str
    debt: int

    def apply(self, state: CrayonState) -> None:
        state.debts[self.player] = self.debt

    def tell(self, state: CrayonState) -> str:
        return f"{self.player} owes the bank {state.money(self.debt) if self.debt else 'nothing'}."


@dataclass(frozen=True)
class Happened(Event, stored_as="crayon.happened", who="drawer"):
    drawer: str
    card: dict[str, Any]
    lasts: bool
    summary: str

    def apply(self, state: CrayonState) -> None:
        if self.lasts:
            card = build(EventCard, self.card)
            state.active_events += (ActiveEvent(card, self.drawer, state.entry),)

    def tell(self, state: CrayonState) -> str:
        return f"Event: {self.summary}"


@dataclass(frozen=True)
class Passed(Event, stored_as="crayon.passed"):
    position: int
    title: str

    def apply(self, state: CrayonState) -> None:
        active = state.active_events
        state.active_events = active[: self.position] + active[self.position + 1 :]

    def tell(self, state: CrayonState) -> str:
        return f"“{self.title}” is over."


@dataclass(frozen=True)
class Declared(Event, stored_as="crayon.declared"):
    player: str

    def apply(self, state: CrayonState) -> None:
        state.declared += (self.player,)

    def tell(self, state: CrayonState) -> str:
        return f"{self.player} declared, so this is the last round."


@dataclass(frozen=True)
class Tied(Event, stored_as="crayon.tied", who="players"):
    players: list[str]
    mark: int

    def apply(self, state: CrayonState) -> None:
        state.declared, state.ties = (), state.ties + 1

    def tell(self, state: CrayonState) -> str:
        return f"{listing(self.players)} tied. Play goes on to {state.money(self.mark)}."


@dataclass(frozen=True)
class Won(Event, stored_as="crayon.won"):
    player: str
    cash: int

    def apply(self, state: CrayonState) -> None:
        state.winner = self.player
        _change_turn(state, owed=())

    def tell(self, state: CrayonState) -> str:
        return f"{self.player} won, with {state.money(self.cash)}."


@dataclass(frozen=True)
class EventDrawn(Event, stored_as="crayon.event_drawn"):
    card: str
    by_app: bool

    def apply(self, state: CrayonState) -> None:
        state.holders[EVENT][self.card] = DISCARDS
        state.chances_used += int(self.by_app)

    def draws(self) -> Sequence[Draw]:
        return [Draw(EVENT, self.card)] if self.by_app else ()
