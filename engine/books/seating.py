"""Who plays, in which seat, and whose turn it is."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any

from engine.books.actions import Action, Decision, Offer, PlayerName, player_in_turn
from engine.books.events import (
    Event,
    Joined,
    Left,
    Recolored,
    Renamed,
    Seated,
    Transfer,
    TurnBegan,
    TurnsToMiss,
)
from engine.books.ledger import BANK
from engine.books.state import DISCARDS, MAX_NAME, MAX_PLAYERS, PLAYER_COLORS, STOCK, GameState
from engine.core import names
from engine.core.declared import Ask
from engine.core.errors import Impossible

Color = Annotated[str, Ask("Colour", choices=tuple(PLAYER_COLORS))]


def next_turn(state: GameState, leaving: str = "") -> list[Event]:
    """The turn passes on, over anyone who must miss it."""
    events: list[Event] = []
    owed = {name: state.players[name].turns_to_miss for name in state.seats}
    round_number, order = state.round, state.turn_order(state.round)
    waiting = order[order.index(state.turn) + 1 :]
    while True:
        for name in waiting:
            if name != leaving and not owed[name]:
                return [*events, TurnBegan(name, round_number)]
            if name != leaving:
                owed[name] -= 1
                events.append(TurnsToMiss(name, -1))
        round_number += 1
        waiting = state.turn_order(round_number)


class EndsTurn(Action):
    def closing(self, state: Any, passing: Sequence[Event]) -> Sequence[Event]:
        """Takes the events that hand the turn on. A game may add whatever its end settles."""
        return passing


@dataclass(frozen=True)
class EndTurn(EndsTurn, do="end_turn", label="End turn", passes_turn=True):
    def decide(self, state: Any) -> Decision:
        player_in_turn(state)
        return Decision(self.closing(state, next_turn(state)))


@dataclass(frozen=True)
class GiveTurn(EndsTurn, do="give_turn", label="Give the turn to", any_time=True, passes_turn=True):
    player: PlayerName
    round: Annotated[int | None, Ask("Round", low=1)] = None

    def decide(self, state: GameState) -> Decision:
        player_in_turn(state)
        began = TurnBegan(self.player, self.round or state.round)
        return Decision(self.closing(state, [began]), settled=replace(self, round=began.round))


@dataclass(frozen=True)
class Skip(EndsTurn, do="skip", label="Skip a player", any_time=True):
    player: PlayerName

    def decide(self, state: GameState) -> Decision:
        if self.player == player_in_turn(state):
            return Decision([TurnsToMiss(self.player, 0), *self.closing(state, next_turn(state))])
        return Decision([TurnsToMiss(self.player, 1)])


@dataclass(frozen=True)
class OwnSeat(Action, any_time=True):
    player: PlayerName

    def actor(self, state: GameState) -> str:
        return self.player


@dataclass(frozen=True)
class Leave(OwnSeat, EndsTurn, do="leave", label="A player leaves"):
    def decide(self, state: Any) -> Decision:
        if len(state.seats) == 1:
            raise Impossible("The last player cannot leave. Close the game instead.")
        return Decision(self.leaving(state))

    def leaving(self, state: Any) -> list[Event]:
        if self.player != state.turn:
            return [Left(self.player)]
        events = [Left(self.player), *self.closing(state, next_turn(state, self.player))]
        if not isinstance(events[-1], TurnBegan):  # the game ended with their turn
            events.append(TurnBegan(next(n for n in state.seats if n != self.player), state.round))
        return events


def _free_color(state: GameState, wanted: str, player: str) -> str:
    taken = {state.players[name].color: name for name in state.seats if name != player}
    if wanted in taken:
        raise Impossible(f"{taken[wanted]} plays {wanted}. Choose another colour.")
    return wanted or next(color for color in PLAYER_COLORS if color not in taken)


def _free_name(state: GameState, written: str, taken: Iterable[str]) -> str:
    name = " ".join(written.split())
    if not name or len(name) > MAX_NAME or any(letter < " " for letter in name):
        raise Impossible(f"A player needs a name of 1 to {MAX_NAME} letters.")
    if name in state.company_colors or names.find_exactly(name, (BANK, STOCK, DISCARDS)):
        raise Impossible(f'"{name}" is the name of an account already. Choose another.')
    if names.find_exactly(name, taken):
        raise Impossible(f'Two players cannot both be called "{name}". Add an initial.')
    return name


@dataclass(frozen=True)
class Rename(OwnSeat, do="rename", label="Rename a player"):
    name: Annotated[str, Ask("New name")]

    def decide(self, state: GameState) -> Decision:
        name = _free_name(state, self.name, state.players.keys() - {self.player})
        if name == self.player:
            raise Impossible(f"That is {name}’s name already. Type the new one.")
        return Decision([Renamed(self.player, name)])


@dataclass(frozen=True)
class Recolor(OwnSeat, do="recolor", label="Change colour"):
    color: Color

    def decide(self, state: GameState) -> Decision:
        return Decision([Recolored(self.player, _free_color(state, self.color, self.player))])


@dataclass(frozen=True)
class Join(Action, do="join", label="A player joins", figure="cash", any_time=True):
    """Someone who comes back has the cash that they left with, unless `cash` says otherwise."""

    player: Annotated[str, Ask("Name", refers="newcomers")]
    color: Color = ""
    cash: Annotated[int | None, Ask("Cash")] = None

    def decide(self, state: GameState) -> Decision:
        name = _free_name(state, self.player, state.seats)
        if len(state.seats) >= MAX_PLAYERS:
            raise Impossible(f"A table seats {MAX_PLAYERS} at most. Let two play as a team.")
        returning = names.find(name, state.players.keys() - state.seats)
        name = returning or name
        usual = state.cash(name) if returning else state.options.get("start_cash", 0)
        top_up = (usual if self.cash is None else self.cash) - state.cash(name)
        events: list[Event] = [Joined(name, _free_color(state, self.color, name))]
        if top_up:
            ends = (BANK, name) if top_up > 0 else (name, BANK)
            events.append(Transfer(*ends, abs(top_up)))
        return Decision(events)


@dataclass(frozen=True)
class Seat(Action, do="seat", label="Change seats", any_time=True):
    order: Annotated[tuple[str, ...], Ask("Order", refers="players")]

    def decide(self, state: GameState) -> Decision:
        if sorted(self.order) != sorted(state.seats):
            raise Impossible(f"Name each player once: {names.listing(state.seats, MAX_PLAYERS)}.")
        return Decision([Seated(list(self.order))])


def seat_changes(state: GameState, player: str) -> Iterator[Offer]:
    """For the banker's menu about a player, or one who has left."""
    if player in state.seats:
        if state.follows_turns:
            yield Offer("It is their turn", GiveTurn(player))
            yield Offer("Skip their turn", Skip(player))
        yield Offer("Rename", Rename(player, player), asks=("name",))
        yield Offer("Change colour", Recolor(player, state.color(player)), asks=("color",))
        yield Offer("Leaves the game", Leave(player))
    elif player in state.players:
        yield Offer("Comes back", Join(player))


def welcome(state: GameState) -> Offer:
    taken = {state.players[name].color for name in state.seats}
    color = next((color for color in PLAYER_COLORS if color not in taken), "")
    cash = state.options.get("start_cash")
    asks = ("player", "color") if cash is None else ("player", "color", "cash")
    return Offer("A player joins", Join("", color, cash), asks=asks)


ACTIONS = (Join, Leave, Seat, Recolor, Rename, EndTurn, GiveTurn, Skip)
