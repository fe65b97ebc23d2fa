"""Places that players cannot get to, or away from. A plane takes off anywhere."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from engine.board.islands import groups
from engine.board.model import Map, Place
from engine.board.problems import Fix, Problem
from engine.core.names import fold
from engine.editing.references import describe
from engine.games.travel.dice import faces_of
from engine.games.travel.drawing import AIRPORT
from engine.games.travel.map_edits import with_airport
from engine.games.travel.routes import LAND_STEPS, PLANE, SHIP

_FACES_FOR = {"land": set(LAND_STEPS), "sea": {SHIP}}


def _airport_at(place: Place) -> Fix:
    return Fix(f"Give {describe(place)} an airport", partial(with_airport, place=place))


def cut_off(board: Map) -> Iterator[Problem]:
    faces = set(faces_of(board.table("rules")))
    # Of two places with one name, lines reach the first; the other is reported as a duplicate.
    places = [place for place in board.places if board.place(place.name) is place]
    number = {fold(place.name): index for index, place in enumerate(places)}
    useless = {link.kind for link in board.links if not faces & _FACES_FOR[link.kind]}
    joins = [
        (number[fold(link.ends[0])], number[fold(link.ends[1])])
        for link in board.links
        if link.kind not in useless and board.route(link)
    ]
    group_of = dict(zip((p.id for p in places), groups(len(places), joins), strict=True))
    sizes = Counter(group_of.values())
    if len(sizes) < 2:
        return
    flies = PLANE in faces
    served = {group_of[place.id] for place in places if flies and AIRPORT.of(place.fields)}
    main = max(sizes, key=lambda group: (sizes[group], group in served))
    hub = min(
        (place for place in places if group_of[place.id] == main),
        key=lambda place: (place.kind != "capital", place.kind == "stop"),
    )
    dice = "".join(f" No face of the dice uses {kind} lines." for kind in sorted(useless))
    for place in places:
        group = group_of[place.id]
        if group == main or {group, main} <= served:
            continue
        if group in served:
            fault = (
                "cannot be left for the rest of the board, which has no airport. Add one, or join "
                "it with a line."
            )
        else:
            way_in = ", or give it an airport" if flies else ""
            fault = f"cannot be reached from the rest of the board. Join it with a line{way_in}."
        yield Problem(
            "unreachable",
            "error",
            f"{describe(place)} {fault}{dice}",
            spot=board.position(place),
            item_id=place.id,
            fix=_airport_at(hub if group in served else place) if flies else None,
        )
