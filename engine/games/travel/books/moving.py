"""Moving a pawn, by a die or by a card."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from engine.board.model import Map
from engine.books.events import Event
from engine.books.ruleset import Decision, Refusal
from engine.books.state import Table
from engine.core import fields, names
from engine.core.errors import Impossible
from engine.core.fields import Values
from engine.games.travel.books import events as did
from engine.games.travel.books.options import EXACT_LANDING
from engine.games.travel.books.state import MOVE, Traveller, state_of
from engine.games.travel.books.turns import arrive, settle_drawn, unless_awaited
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


def traveller(table: Table) -> Traveller:
    return state_of(table).travellers[table.turn]


def board_of(table: Table) -> Map:
    board: Map | None = table.board()
    if not board:
        raise Impossible(
            'With a boxed copy the pawns move on the table. Use "visit" or "end_turn".'
        )
    return board


def place_named(board: Map, typed: str) -> str:
    if typed in routes_of(board).land:
        return typed
    if place := board.place_typed(typed):
        return place.name
    advice = names.hint(typed, [place.name for place in board.places])
    raise Impossible(f'The map has no place "{names.shorten(typed)}". {advice}')


def reached(table: Table, way: Way) -> list[str]:
    """The destinations of the player in turn that a way visits, in order."""
    wanted = traveller(table).to_visit
    counting = way[-1:] if table.options[EXACT_LANDING.key] else dict.fromkeys(way)
    return [place for place in counting if place in wanted]


def by_faces(table: Table, faces: Sequence[str]) -> dict[str, Ways]:
    routes, start = routes_of(table.board()), traveller(table).at
    return {face: routes.ways(start, face) for face in faces}


def _passes(way: Way, via: Sequence[str]) -> bool:
    ahead = iter(way)
    return all(place in ahead for place in via)


def best_ride(
    table: Table, offers: Mapping[str, Ways], end: str, via: Sequence[str] = ()
) -> Ride | None:
    """Of all that end there and pass `via`, one that passes the most destinations."""
    faces = {
        way: by
        for by, ways in reversed(list(offers.items()))
        for way in ways.get(end, ())
        if not via or _passes(way, via)
    }
    if not faces:
        return None
    way = best_way(list(faces), traveller(table).to_visit)
    return Ride(faces[way], way)


def choose_ride(
    table: Table, offers: Mapping[str, Ways], action: Values
) -> tuple[Ride, list[Refusal]]:
    """The ride that `to` and `via` ask for. One that is not on offer goes straight there."""
    board = table.board()
    end = place_named(board, action["to"])
    via = [place_named(board, name) for name in action["via"]]
    start = traveller(table).at
    via = via[1:] if via[:1] == [start] else via
    if ride := best_ride(table, offers, end, via):
        return ride, []
    ends = list(dict.fromkeys(place for ways in offers.values() for place in ways))
    reason = f"There is no way from {start} to {end}"
    reason += f" through {names.listing(via)}." if via else "."
    reason += "".join(f" {_REACH[face]}." for face in offers if face)
    reason += f" The move may end in: {names.listing(ends, 8)}." if ends else ""
    return Ride(next(iter(offers), ""), (*via, end)), [Refusal("no-way", reason)]


def travel(table: Table, ride: Ride) -> list[Event]:
    moved = did.Moved(table.turn, ride.by, list(ride.way))
    return [moved, *arrive(table, reached(table, ride.way))]


def move(table: Table, action: Values) -> Decision:
    board_of(table)
    refusals = unless_awaited(table, MOVE)
    faces = (fields.choice("by", action["by"], FACES),) if action["by"] else table.dice
    if not refusals and faces[0] not in table.dice:
        shown = names.listing(table.dice)
        refusals.append(Refusal("not-rolled", f"{table.turn} rolled {shown}, not {faces[0]}."))
    ride, against = choose_ride(table, by_faces(table, faces), action)
    return Decision([*settle_drawn(table), *travel(table, ride)], refusals or against)


def put(table: Table, action: Values) -> Decision:
    """A correction, or a maker's own card: it visits nothing and leaves the turn as it is."""
    board = board_of(table)
    place = place_named(board, action["to"])
    events: list[Event] = [did.Moved(action["player"], "", [place])]
    is_moving = action["player"] == table.turn and state_of(table).awaited == MOVE
    if is_moving and not any(routes_of(board).can_move(place, face) for face in table.dice):
        events.append(did.RollGranted())  # the dice lead nowhere from there
    return Decision(events)
