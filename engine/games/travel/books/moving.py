"""Moving a pawn, by a die or by a card."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from engine.board.model import Map
from engine.books.actions import Action, Decision, PlayerName, Refusal
from engine.books.events import Event
from engine.core import fields, names
from engine.core.declared import Ask
from engine.core.errors import Impossible
from engine.games.travel.books import events as did
from engine.games.travel.books.state import MOVE, TravelState
from engine.games.travel.books.turns import arrive, need_cards, settle_drawn, unless_awaited
from engine.games.travel.routes import FACES, LAND_STEPS, PLANE, SHIP, Way, best_way, routes_of

Ways = Mapping[str, Sequence[Way]]
"""By their end."""

_REACH = {
    PLANE: "The plane goes to another airport",
    SHIP: "The ship goes along one sea line",
    **{
        face: f"The {face} goes {names.counted(steps, 'step')} by land, unless it cannot go on"
        for face, steps in LAND_STEPS.items()
    },
}


class Ride(NamedTuple):
    by: str
    way: Way


def need_board(state: TravelState) -> None:
    if not state.has_board:
        raise Impossible(
            'With a boxed copy the pawns move on the table. Use "visit" or "end_turn".'
        )


def place_named(board: Map, typed: str) -> str:
    if typed in routes_of(board).land:
        return typed
    if place := board.place_typed(typed):
        return place.name
    advice = names.hint(typed, [place.name for place in board.places])
    raise Impossible(f'The map has no place "{names.shorten(typed)}". {advice}')


def reached(state: TravelState, way: Way) -> list[str]:
    """The destinations of the player in turn that a way visits, in order."""
    wanted = state.traveller.to_visit
    counting = way[-1:] if state.rules.exact_landing else dict.fromkeys(way)
    return [place for place in counting if place in wanted]


def by_faces(state: TravelState, faces: Sequence[str]) -> dict[str, Ways]:
    routes, start = routes_of(state.board), state.traveller.at
    return {face: routes.ways(start, face) for face in faces}


def _passes(way: Way, via: Sequence[str]) -> bool:
    ahead = iter(way)
    return all(place in ahead for place in via)


def best_ride(
    state: TravelState, options: Mapping[str, Ways], end: str, via: Sequence[str] = ()
) -> Ride | None:
    """Of all that end there and pass `via`, one that passes the most destinations."""
    faces = {
        way: by
        for by, ways in reversed(list(options.items()))
        for way in ways.get(end, ())
        if not via or _passes(way, via)
    }
    if not faces:
        return None
    way = best_way(list(faces), state.traveller.to_visit)
    return Ride(faces[way], way)


def choose_ride(
    state: TravelState, options: Mapping[str, Ways], to: str, via: Sequence[str]
) -> tuple[Ride, list[Refusal]]:
    """The ride that `to` and `via` ask for. One that is not on offer goes straight there."""
    end, via = place_named(state.board, to), [place_named(state.board, name) for name in via]
    start = state.traveller.at
    via = via[1:] if via[:1] == [start] else via
    if ride := best_ride(state, options, end, via):
        return ride, []
    ends = list(dict.fromkeys(place for ways in options.values() for place in ways))
    reason = f"There is no way from {start} to {end}"
    reason += f" through {names.listing(via)}." if via else "."
    reason += "".join(f" {_REACH[face]}." for face in options if face)
    reason += f" The move may end in: {names.listing(ends, 8)}." if ends else ""
    return Ride(next(iter(options), ""), (*via, end)), [Refusal("no-way", reason)]


def travel(state: TravelState, ride: Ride) -> list[Event]:
    moved = did.Moved(state.turn, ride.by, list(ride.way))
    return [moved, *arrive(state, reached(state, ride.way))]


@dataclass(frozen=True)
class Move(Action, do="move", label="Move"):
    to: Annotated[str, Ask("To")]
    by: Annotated[str, Ask("By")] = ""
    via: Annotated[tuple[str, ...], Ask("By way of")] = ()

    def decide(self, state: TravelState) -> Decision:
        need_board(state)
        need_cards(state, state.turn)
        refusals = unless_awaited(state, MOVE)
        faces = (fields.choice("by", self.by, FACES),) if self.by else state.dice
        if not refusals and faces[0] not in state.dice:
            shown = names.listing(state.dice)
            refusals.append(Refusal("not-rolled", f"{state.turn} rolled {shown}, not {faces[0]}."))
        ride, against = choose_ride(state, by_faces(state, faces), self.to, self.via)
        return Decision([*settle_drawn(state), *travel(state, ride)], refusals or against)


@dataclass(frozen=True)
class Put(Action, do="put", label="Put a pawn elsewhere", any_time=True):
    """A correction, or a maker's own card: it visits nothing and leaves the turn as it is."""

    player: PlayerName
    to: Annotated[str, Ask("To")]

    def decide(self, state: TravelState) -> Decision:
        need_board(state)
        place, routes = place_named(state.board, self.to), routes_of(state.board)
        events: list[Event] = [did.Moved(self.player, "", [place])]
        is_moving = self.player == state.turn and state.awaited == MOVE
        if is_moving and not any(routes.can_move(place, face) for face in state.dice):
            events.append(did.RollGranted())  # the dice lead nowhere from there
        return Decision(events)
