"""What the bots at one table know of the board, kept up with the track as it is drawn."""

import numpy as np

from engine.board.hexes import Cell, Edge
from engine.games.crayon.books.state import CrayonState
from engine.games.crayon.playtest.indexed_board import atlas_of
from engine.games.crayon.rails.network import Network

NOBODY = -1


class Survey:
    def __init__(self, state: CrayonState) -> None:
        self.state, self.atlas = state, atlas_of(state.board)
        self.owners = np.full(len(self.atlas.price), NOBODY, dtype=np.int8)
        """The seat that owns each arc."""
        self.was_built = self.atlas.is_inside | self.atlas.is_ferry
        """The arcs that have or had track, and those that need none."""
        self.closed: dict[str, set[Cell]] = {player: set() for player in state.seats}
        """The full cities and ports that keep each player out."""
        self.floods = 0
        """How often track was found to be gone."""
        self._edges: list[Edge] = []
        self._builders: list[str] = []
        self._ferries: dict[int, tuple[str, ...]] = {}

    def update(self, network: Network) -> None:
        atlas, edges, builders = self.atlas, list(network.track), list(network.track.values())
        seen = len(self._edges)
        if edges[:seen] != self._edges or builders[:seen] != self._builders:
            self.owners[:], self.floods, seen = NOBODY, self.floods + 1, 0
        changed = set() if seen else set(atlas.prices.ferries_at).union(*self.closed.values())
        for edge, builder in zip(edges[seen:], builders[seen:], strict=True):
            one, other = atlas.both_ways(*edge)
            self.owners[one] = self.owners[other] = self.state.seats.index(builder)
            changed.update(edge)
        for number, _ in network.ferries.items() - self._ferries.items():
            changed.update(atlas.prices.ferries[number].ends)
        self.was_built |= self.owners != NOBODY
        places = changed & atlas.arcs_into.keys()
        for player, closed in self.closed.items():
            closed -= places
            closed.update(cell for cell in places if network.is_closed(cell, player))
        self._edges, self._builders, self._ferries = edges, builders, network.ferries
