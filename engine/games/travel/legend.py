"""What the symbols of a travel board mean. Those that it does not use are left out."""

from collections.abc import Iterator

from engine.board.model import Map, Place
from engine.board.shapes import Caption, Line, moved
from engine.games.travel.card_values import deck_names
from engine.games.travel.drawing import AIRPORT, LAND, SEA, draw_place
from engine.plugin.game import LegendEntry


def _place(text: str, board: Map, place: Place) -> LegendEntry:
    shapes = (shape for shape in draw_place(place, (0, 0), board) if not isinstance(shape, Caption))
    return LegendEntry(text, tuple(moved(shape, (0, 0), 0.85) for shape in shapes))


def legend(board: Map) -> Iterator[LegendEntry]:
    places = {place.kind for place in board.places}
    for kind, name in (*deck_names(board).items(), ("stop", "Stop on the way")):
        if kind in places:
            yield _place(name, board, Place("", kind))
    if any(AIRPORT.of(place.fields) for place in board.places):
        yield _place("Airport", board, Place("", "stop", fields={AIRPORT.key: True}))
    lines = {link.kind for link in board.links}
    for kind, name, pens in (("land", "Land line", LAND), ("sea", "Sea line", SEA)):
        if kind in lines:
            yield LegendEntry(name, tuple(Line(((-3.2, 0), (3.2, 0)), pen) for pen in pens))
