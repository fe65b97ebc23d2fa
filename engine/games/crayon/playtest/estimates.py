"""What new track would cost on the empty board, worked out once to spare searching for it."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse.csgraph import dijkstra

from engine.board.model import Map
from engine.games.crayon.playtest.indexed_board import Arcs, atlas_of

SLOT = 4096
"""A price times this leaves room to add a count of mileposts, so that one search sums both."""
_PLACES_BETWEEN = 5
"""Two places with so many between them have no line of their own."""


class Estimates:
    """Whole lines over land, each as one arc whose weight is its price and its mileposts."""

    def __init__(self, board: Map) -> None:
        atlas = atlas_of(board)
        prices, places = atlas.prices, atlas.place_nodes
        weights = np.where(atlas.is_ferry, np.inf, atlas.price * SLOT + 1)
        matrix = atlas.matrix(Arcs(atlas.tails, atlas.heads, weights))
        self._places, self._lines = places, np.empty((atlas.size, len(places)), dtype=np.float32)
        """To each cell, from each place."""
        for column, place in enumerate(places):
            self._lines[:, column] = dijkstra(matrix, indices=place)[: atlas.size]
        entry = [
            ferries[0].price if (ferries := prices.ferries_at.get(c)) else prices.milepost(c).amount
            for c in atlas.cells
        ]
        self._entry = np.array(entry, dtype=float) * SLOT
        apart = self._lines[places].T.astype(float)
        between = [(np.maximum(row[:, None], apart) < row).sum(axis=0) for row in apart]
        starts, ends = np.nonzero((np.array(between) < _PLACES_BETWEEN) & (apart < np.inf))
        self.between_places = Arcs(places[starts], places[ends], apart[starts, ends])

    def spurs(self, is_reached: NDArray[np.bool_]) -> tuple[Arcs, Arcs]:
        """From each place that a player's track does not reach to the nearest of it, and back."""
        reached = is_reached.nonzero()[0]
        lines = self._lines[reached]
        most = lines.min(axis=0, initial=np.inf) + SLOT  # up to a dollar dearer
        most[is_reached[self._places]] = 0
        rows, columns = np.divmod(np.flatnonzero(lines < most), len(most))
        cells, places = reached[rows], self._places[columns]
        out = lines[rows, columns].astype(float)
        # A line pays for the cell that it ends in, and not for the one that it starts from.
        back = out + self._entry[places] - self._entry[cells]
        return Arcs(places, cells, out), Arcs(cells, places, back)
