"""Copying a board from the table, piece by piece. The box holds the pieces of a map."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Self

from engine.board.grid import Grid
from engine.board.hexes import Cell, Edge, Point
from engine.board.model import Map
from engine.games.settlers import hex_edits, land, yields
from engine.games.settlers.shuffling import HARBORS, NUMBERS, TERRAIN


class Slot(NamedTuple):
    part: str
    position: int
    """Among the hexes in reading order, or the harbours clockwise from the top."""


@dataclass(frozen=True)
class Layout:
    original: Map
    cells: tuple[Cell, ...]
    moorings: tuple[Edge, ...]
    laid: Mapping[Slot, str] = field(default_factory=dict)
    wanted: Slot | None = None
    """One to fill before the first that is empty."""

    @classmethod
    def of(cls, board: Map) -> Self:
        """Locked hexes and their harbours are the same every evening."""
        grid = board.grid
        assert grid
        every = yields.cells_of(board, "".join(land.RESOURCES) + land.DESERT)
        cells = [cell for cell in every if not hex_edits.is_locked(board, cell)]
        heart = sum(complex(*grid.centre(cell)) for cell in every) / max(1, len(every))

        def bearing(edge: Edge) -> float:
            way = complex(*grid.edge_middle(edge)) - heart
            return (math.atan2(way.real, -way.imag) + 0.7) % math.tau

        harbors = hex_edits.harbors(board)
        free = (e for e in harbors if not any(hex_edits.is_locked(board, cell) for cell in e))
        return cls(board, tuple(cells), tuple(sorted(free, key=bearing)))

    @property
    def grid(self) -> Grid:
        assert self.original.grid
        return self.original.grid

    @cached_property
    def box(self) -> dict[str, Counter[str]]:
        board, harbors = self.original, hex_edits.harbors(self.original)
        paying = [cell for cell in self.cells if self.grid.terrain(cell) in land.RESOURCES]
        own = (harbors[e] for e in harbors if not any(hex_edits.is_locked(board, c) for c in e))
        return {
            TERRAIN: Counter(map(self.grid.terrain, self.cells)),
            NUMBERS: Counter(str(land.number_at(board, cell)) for cell in paying),
            HARBORS: Counter(land.harbor_goods(harbor.name) or land.ANY for harbor in own),
        }

    def left(self, part: str) -> Counter[str]:
        return self.box[part] - Counter(p for slot, p in self.laid.items() if slot.part == part)

    def _empty(self) -> Iterator[Slot]:
        slots = []
        for position in range(len(self.cells)):
            slots.append(Slot(TERRAIN, position))
            if self.laid.get(slots[-1]) != land.DESERT:
                slots.append(Slot(NUMBERS, position))
        slots += [Slot(HARBORS, position) for position in range(len(self.moorings))]
        return (slot for slot in slots if slot not in self.laid)

    @cached_property
    def next(self) -> Slot | None:
        return self.wanted or next(self._empty(), None)

    def with_piece(self, piece: str) -> Self:
        """In the next slot. Where only one kind is then left, it is laid too."""
        slot = self.next
        if slot is None or not self.left(slot.part)[piece]:
            return self
        number = Slot(NUMBERS, slot.position)
        needs_number = slot.part == TERRAIN and piece != land.DESERT and number not in self.laid
        after = replace(
            self, laid={**self.laid, slot: piece}, wanted=number if needs_number else None
        )
        while after.next and len(left := after.left(after.next.part)) == 1:
            after = after.with_piece(next(iter(left)))
        return after

    def tapped(self, point: Point) -> Self:
        """A hex or a harbour goes back in the box. A bare coast takes the harbour that is next."""
        cell, edge = self.grid.cell_at(point), self.grid.edge_at(point)
        if cell in self.cells:
            position = self.cells.index(cell)
            return self._emptied(Slot(TERRAIN, position), Slot(NUMBERS, position))
        is_coast = not self.grid.is_land(cell) and any(map(self.grid.is_land, edge))
        if is_coast and edge in self.moorings:
            return self._emptied(Slot(HARBORS, self.moorings.index(edge)))
        is_free = edge not in hex_edits.harbors(self.board)
        if is_coast and is_free and self.next and self.next.part == HARBORS:
            moorings = list(self.moorings)
            moorings[self.next.position] = edge
            return replace(self, moorings=tuple(moorings))
        return self

    def _emptied(self, *slots: Slot) -> Self:
        kept = {slot: piece for slot, piece in self.laid.items() if slot not in slots}
        return replace(self, laid=kept, wanted=slots[0])

    @cached_property
    def board(self) -> Map:
        """A hex that is not laid yet has its old terrain, and no number."""
        board, hexes = self.original, list(enumerate(self.cells))
        terrain = {
            cell: self.laid.get(Slot(TERRAIN, n), self.grid.terrain(cell)) for n, cell in hexes
        }
        numbers = {cell: int(self.laid.get(Slot(NUMBERS, n), 0)) for n, cell in hexes}
        board = hex_edits.with_numbers(board.with_grid(self.grid.stamped(terrain)), numbers)
        for edge in hex_edits.harbors(board):
            if not any(hex_edits.is_locked(board, cell) for cell in edge):
                board = hex_edits.without_harbor(board, edge)
        for position, edge in enumerate(self.moorings):
            board = hex_edits.with_harbor(board, edge, self.laid.get(Slot(HARBORS, position), "?"))
        return board
