"""What happens in a crayon game. Cells are stored as lists, as JSON has them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from engine.board.hexes import Cell, edge_of
from engine.books.events import Event
from engine.books.ledger import BANK
from engine.books.state import DISCARDS, STOCK, Draw, Table
from engine.core.names import counted, find, listing
from engine.games.crayon.books.state import Happening, Line, load_asset, state_of, turn_of
from engine.games.crayon.cards import EVENT

Cells = list[list[int]]


def cell(stored: list[int]) -> Cell:
    return stored[0], stored[1]


def _change_train(table: Table, player: str, **changes: Any) -> None:
    state = state_of(table)
    state.trains[player] = state.train(player)._replace(**changes)


def _change_turn(table: Table, **changes: Any) -> None:
    state_of(table).turn = turn_of(table)._replace(**changes)


@dataclass(frozen=True)
class Began(Event, stored_as="crayon.began"):
    has_board: bool
    major_count: int
    chips: dict[str, int]

    def apply(self, table: Table) -> None:
        state = state_of(table)
        state.has_board, state.major_count = self.has_board, self.major_count
        state.chips = self.chips


@dataclass(frozen=True)
class CardsKnown(Event, stored_as="crayon.cards_known"):
    deck: str
    faces: dict[str, dict[str, Any]]

    def apply(self, table: Table) -> None:
        state = state_of(table)
        state.faces[self.deck] = {**state.faces.get(self.deck, {}), **self.faces}
        table.holders[self.deck] = dict.fromkeys(self.faces, STOCK) | table.holders.get(
            self.deck, {}
        )


@dataclass(frozen=True)
class Built(Event, stored_as="crayon.built"):
    player: str
    sections: list[Cells]
    ferries: list[int]
    major_starts: int

    def apply(self, table: Table) -> None:
        state = state_of(table)
        edges = tuple(edge_of(cell(a), cell(b)) for a, b in self.sections)
        state.track |= dict.fromkeys(edges, self.player)
        state.lines[table.entry] = Line(self.player, edges, tuple(self.ferries), self.major_starts)
        for number in self.ferries:
            state.ferries[number] = (*state.ferries.get(number, ()), self.player)
        _change_turn(table, major_starts=turn_of(table).major_starts + self.major_starts)

    def tell(self, table: Table) -> str:
        parts = [counted(len(self.sections), "section")] * bool(self.sections)
        parts += [counted(len(self.ferries), "ferry", "ferries")] * bool(self.ferries)
        return f"{self.player} built {listing(parts)}."


@dataclass(frozen=True)
class Unbuilt(Event, stored_as="crayon.unbuilt"):
    """How format 1 struck out track."""

    entry: int
    player: str
    sections: list[Cells]

    def apply(self, table: Table) -> None:
        state = state_of(table)
        line = state.lines.pop(self.entry)
        for a, b in self.sections:
            del state.track[edge_of(cell(a), cell(b))]
        for number in line.ferries:
            state.ferries[number] = tuple(o for o in state.ferries[number] if o != self.player)
        if self.entry > table.turn_began:
            _change_turn(table, major_starts=turn_of(table).major_starts - line.major_starts)

    @property
    def corrects(self) -> int:
        return self.entry

    def tell(self, table: Table) -> str:
        return f"{self.player}’s track of entry {self.entry} was taken off the board."


@dataclass(frozen=True)
class WashedOut(Event, stored_as="crayon.washed_out"):
    sections: list[Cells]

    def apply(self, table: Table) -> None:
        for a, b in self.sections:
            del state_of(table).track[edge_of(cell(a), cell(b))]

    def tell(self, table: Table) -> str:
        return f"The flood took {counted(len(self.sections), 'bridge')}."


@dataclass(frozen=True)
class MajorsJoined(Event, stored_as="crayon.majors_joined"):
    player: str
    count: int

    def apply(self, table: Table) -> None:
        state_of(table).majors[self.player] = self.count

    def tell(self, table: Table) -> str:
        return f"{self.player}’s track joins {counted(self.count, 'major city', 'major cities')}."


@dataclass(frozen=True)
class Upgraded(Event, stored_as="crayon.upgraded"):
    player: str
    fast: bool
    large: bool
    shown_as: str

    def apply(self, table: Table) -> None:
        _change_train(table, self.player, fast=self.fast, large=self.large)

    def tell(self, table: Table) -> str:
        return f"{self.player}’s train is now {self.shown_as}."


@dataclass(frozen=True)
class Loaded(Event, stored_as="crayon.loaded"):
    """A chip goes on a train, or back to the supply."""

    player: str
    load: str
    how: str
    """`picked up`, `dropped`, `delivered` or `lost`."""
    city: str = ""

    def apply(self, table: Table) -> None:
        loads = list(state_of(table).train(self.player).loads)
        if self.how == "picked up":
            loads.append(self.load)
            table.ledger.post(BANK, self.player, 1, load_asset(self.load))
        elif aboard := find(self.load, loads):
            loads.remove(aboard)
            table.ledger.post(self.player, BANK, 1, load_asset(self.load))
        _change_train(table, self.player, loads=tuple(loads))
        if self.player == table.turn and self.how != "lost":
            stops = turn_of(table).stops
            _change_turn(
                table,
                hauled=True,
                stops=stops[stops.index(self.city) if self.city in stops else 0 :],
            )

    def tell(self, table: Table) -> str:
        where = f" in {self.city}" if self.city else ""
        return f"{self.player} {self.how} {self.load or 'a load'}{where}."


@dataclass(frozen=True)
class Placed(Event, stored_as="crayon.placed"):
    player: str
    at: list[int]
    city: str

    def apply(self, table: Table) -> None:
        _change_train(table, self.player, at=cell(self.at), came_from=None)

    def tell(self, table: Table) -> str:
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

    def apply(self, table: Table) -> None:
        behind = None if self.by_ferry else cell(self.path[-2])
        _change_train(table, self.player, at=cell(self.path[-1]), came_from=behind)
        if self.by_ferry:
            _change_train(table, self.player, ferried=table.turn_began)
        _change_turn(table, steps_left=self.steps_left, slowed=self.slowed, stops=tuple(self.stops))

    def tell(self, table: Table) -> str:
        steps = len(self.path) - 1 - self.by_ferry
        deeds = [f"moved {counted(steps, 'milepost')}"] * bool(steps) + [
            "took the ferry"
        ] * self.by_ferry
        return f"{self.player} {listing(deeds)}{f' to {self.arrival}' if self.arrival else ''}."


@dataclass(frozen=True)
class TurnedRound(Event, stored_as="crayon.turned_round"):
    player: str

    def apply(self, table: Table) -> None:
        _change_train(table, self.player, came_from=None)

    def tell(self, table: Table) -> str:
        return f"{self.player} gave up the turn to reverse."


@dataclass(frozen=True)
class FerryBehind(Event, stored_as="crayon.ferry_behind"):
    player: str

    def apply(self, table: Table) -> None:
        _change_train(table, self.player, ferried=-1)


@dataclass(frozen=True)
class FeeOwed(Event, stored_as="crayon.fee_owed", who="rival"):
    player: str
    rival: str

    def apply(self, table: Table) -> None:
        _change_turn(table, owed=(*turn_of(table).owed, self.rival))

    def tell(self, table: Table) -> str:
        return f"{self.player} owes {self.rival} the track fee at the end of the turn."


@dataclass(frozen=True)
class DebtChanged(Event, stored_as="crayon.debt_changed"):
    player: str
    debt: int

    def apply(self, table: Table) -> None:
        state_of(table).debts[self.player] = self.debt

    def tell(self, table: Table) -> str:
        return f"{self.player} owes the bank {table.money(self.debt) if self.debt else 'nothing'}."


@dataclass(frozen=True)
class Happened(Event, stored_as="crayon.happened", who="drawer"):
    drawer: str
    card: dict[str, Any]
    lasts: bool
    summary: str

    def apply(self, table: Table) -> None:
        if self.lasts:
            state_of(table).happenings += (Happening(self.card, self.drawer, table.entry),)

    def tell(self, table: Table) -> str:
        return f"Event: {self.summary}"


@dataclass(frozen=True)
class Passed(Event, stored_as="crayon.passed"):
    position: int
    title: str

    def apply(self, table: Table) -> None:
        state = state_of(table)
        state.happenings = state.happenings[: self.position] + state.happenings[self.position + 1 :]

    def tell(self, table: Table) -> str:
        return f"“{self.title}” is over."


@dataclass(frozen=True)
class Declared(Event, stored_as="crayon.declared"):
    player: str

    def apply(self, table: Table) -> None:
        state_of(table).declared += (self.player,)

    def tell(self, table: Table) -> str:
        return f"{self.player} declared, so this is the last round."


@dataclass(frozen=True)
class Tied(Event, stored_as="crayon.tied", who="players"):
    players: list[str]
    mark: int

    def apply(self, table: Table) -> None:
        state = state_of(table)
        state.declared, state.ties = (), state.ties + 1

    def tell(self, table: Table) -> str:
        return f"{listing(self.players)} tied. Play goes on to {table.money(self.mark)}."


@dataclass(frozen=True)
class Won(Event, stored_as="crayon.won"):
    player: str
    cash: int

    def apply(self, table: Table) -> None:
        state_of(table).winner = self.player
        _change_turn(table, owed=())

    def tell(self, table: Table) -> str:
        return f"{self.player} won, with {table.money(self.cash)}."


@dataclass(frozen=True)
class EventDrawn(Event, stored_as="crayon.event_drawn"):
    card: str
    by_app: bool

    def apply(self, table: Table) -> None:
        table.holders[EVENT][self.card] = DISCARDS
        table.chances_used += self.by_app

    def draws(self) -> Sequence[Draw]:
        return [Draw(EVENT, self.card)] if self.by_app else ()
