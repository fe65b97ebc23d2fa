"""Track, ferries and trains as shapes over the board."""

from collections.abc import Iterator

from engine.board.shapes import Circle, Line, Pen, Shape
from engine.books.pawns import fill_and_ink, pawns
from engine.games.crayon.books.state import CrayonState
from engine.games.crayon.prices import prices_of


def piece_shapes(state: CrayonState) -> Iterator[Shape]:
    prices, unit = prices_of(state.board), state.board.unit
    centre = prices.grid.centre
    for (one, other), owner in state.track.items():
        yield Line((centre(one), centre(other)), Pen(fill_and_ink(state, owner)[0], 1.7 * unit))
    for number, owners in state.ferries.items():
        for order, owner in enumerate(owners):
            pen = Pen(fill_and_ink(state, owner)[0], 0.9 * unit)
            for end in prices.ferries[number].ends:
                yield Circle(centre(end), (2.9 + 1.1 * order) * unit, pen=pen)
    spots = {name: centre(at) for name in state.seats if (at := state.train(name).at)}
    yield from pawns(state, spots, 3.6 * unit)
