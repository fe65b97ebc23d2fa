"""Track, ferries and trains as shapes over the board."""

from collections.abc import Iterator

from engine.board.shapes import Circle, Line, Pen, Shape
from engine.books.pawns import fill_and_ink, pawns
from engine.books.state import Table
from engine.games.crayon.books.state import state_of
from engine.games.crayon.prices import prices_of


def piece_shapes(table: Table) -> Iterator[Shape]:
    state, prices, unit = state_of(table), prices_of(table.board()), table.board().unit
    centre = prices.grid.centre
    for (one, other), owner in state.track.items():
        yield Line((centre(one), centre(other)), Pen(fill_and_ink(table, owner)[0], 1.7 * unit))
    for number, owners in state.ferries.items():
        for order, owner in enumerate(owners):
            pen = Pen(fill_and_ink(table, owner)[0], 0.9 * unit)
            for end in prices.ferries[number].ends:
                yield Circle(centre(end), (2.9 + 1.1 * order) * unit, pen=pen)
    spots = {name: centre(at) for name in table.seats if (at := state.train(name).at)}
    yield from pawns(table, spots, 3.6 * unit)
