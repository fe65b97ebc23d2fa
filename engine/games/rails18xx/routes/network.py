"""The board as one company's trains see it: revenue centres, and the legs between them."""

from collections import deque
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from engine.board.hexes import Cell, edge_of
from engine.board.model import Map
from engine.core import names
from engine.games.rails18xx.board_rules import ONE_STOP_PER_HEX
from engine.games.rails18xx.lists import COMPANIES
from engine.games.rails18xx.position import NEUTRAL, cell_name, position_of
from engine.games.rails18xx.routes.runs import Piece, RouteError, Stop
from engine.games.rails18xx.track import NODE, PHASES, Node, color_name

_MOST_STEPS = 20_000
"""From one centre. A mesh of plain track has more ways through it than could ever be listed."""


@dataclass(frozen=True)
class Centre:
    node: Node
    has_token: bool
    is_dead_end: bool
    """An off-board area, or a city full of others' tokens."""
    claims: frozenset[Hashable]
    """No route visits two centres that share one of these."""


class Leg(NamedTuple):
    """Track from one centre to the next."""

    start: Stop
    end: Stop
    pieces: tuple[Piece, ...]
    uses: int
    """A bit for each hex side that it crosses, and each piece that touches no side."""
    only_first: bool
    only_last: bool


def companies_on(board: Map) -> list[str]:
    """Those that the map lists, then any other that has a token on it."""
    hexes = position_of(board).hexes.values()
    tokens = sorted({token for held in hexes for city in held.tokens for token in city})
    known: dict[str, str] = {}
    for name in (*(row.fields["name"] for row in board.listed(COMPANIES.name)), *tokens):
        known.setdefault(names.fold(name), name)
    return [name for folded, name in known.items() if folded not in ("", NEUTRAL)]


def _chosen(noun: str, name: str, known: list[str]) -> str:
    if found := names.find(name, known):
        return found
    close = names.nearest(name, known)
    raise RouteError(
        f'There is no {noun} "{names.shorten(name)}". '
        + (f'Did you mean "{close}"? ' if close else "")
        + (f"Choose from: {', '.join(known)}." if known else "Put a token on the board first.")
    )


class Network:
    def __init__(self, board: Map, company: str, phase: str) -> None:
        self.board, self.position = board, position_of(board)
        if self.position.faults:
            raise RouteError("\n".join(list(self.position.faults.values())[:10]))
        self.company = _chosen("company", company, companies_on(board))
        phase = color_name(phase) or self.position.latest_color
        self.phase = _chosen("phase", phase, list(PHASES))
        self.centres = dict(self._centres())
        self.homes = [stop for stop, centre in self.centres.items() if centre.has_token]
        self.is_complete = True
        """False once there were too many legs from a centre, and the longest were left out."""
        self._legs: dict[Stop, list[Leg]] = {}
        self._ways: dict[tuple[Cell, int], list[tuple[Piece, Cell, int, int, bool]]] = {}
        self._bits: dict[Hashable, int] = {}

    def _centres(self) -> Iterator[tuple[Stop, Centre]]:
        one_a_hex = ONE_STOP_PER_HEX.of(self.board.table("rules"))
        ours = names.fold(self.company)
        for cell, held in self.position.hexes.items():
            tokens_by_node = dict(zip(held.track.cities, held.tokens, strict=True))
            for index, node in enumerate(held.track.nodes):
                if node.kind == "junction":
                    continue
                stop = Stop(cell, index)
                tokens = [names.fold(token) for token in tokens_by_node.get(index, ())]
                rivals = sum(token not in ("", NEUTRAL) for token in tokens)
                is_full = node.kind == "city" and ours not in tokens and rivals >= node.slots
                claims = frozenset([cell if one_a_hex else stop, *map(names.fold, node.groups)])
                yield stop, Centre(node, ours in tokens, is_full or node.kind == "offboard", claims)

    def name_of(self, cell: Cell) -> str:
        place = next((p.name for p in self.board.places if p.at == cell and p.name), "")
        name = cell_name(self.board, cell)
        return f"{names.shorten(place)} ({name})" if place else name

    def unsupported(self, cell: Cell) -> list[str]:
        return [
            f"On hex {cell_name(self.board, cell)} {list(cell)}, {sentence}."
            for sentence in self.position.at(cell).track.unsupported
        ]

    @property
    def warnings(self) -> tuple[str, ...]:
        return tuple(line for cell in self.position.hexes for line in self.unsupported(cell))

    def reached(self) -> list[Stop]:
        """The company's cities, and then every centre that track joins to them."""
        found, known = list(self.homes), set(self.homes)
        for stop in found:
            for leg in () if self.centres[stop].is_dead_end else self.legs(stop):
                if leg.end not in known:
                    known.add(leg.end)
                    found.append(leg.end)
        return found

    def legs(self, start: Stop) -> list[Leg]:
        """The shortest first."""
        if start not in self._legs:
            claims = self.centres[start].claims
            legs = self._trace(start)
            self._legs[start] = [leg for leg in legs if not claims & self.centres[leg.end].claims]
        return self._legs[start]

    def _bit(self, key: Hashable) -> int:
        return self._bits.setdefault(key, 1 << len(self._bits))

    def _ways_on(self, cell: Cell, end: int) -> list[tuple[Piece, Cell, int, int, bool]]:
        """Each piece from here, the hex and end it leads to, its bit, and if it is terminal."""
        if (cell, end) in self._ways:
            return self._ways[cell, end]
        if unsupported := self.unsupported(cell):
            raise RouteError(
                f"{' '.join(unsupported)} It could change the routes of {self.company}, so "
                "rewrite the hex without it."
            )
        ways = self._ways[cell, end] = []
        for index, (a, b, terminal) in enumerate(self.position.at(cell).track.paths):
            if end not in (a, b):
                continue
            piece, far = (cell, index), a + b - end
            if far >= NODE:
                ways.append((piece, cell, far, self._bit(piece) if end >= NODE else 0, terminal))
            elif self.board.grid:
                beyond = self.board.grid.sides(cell)[far]
                if (edge := edge_of(cell, beyond)) not in self.position.impassable:
                    ways.append((piece, beyond, (far + 3) % 6, self._bit(edge), terminal))
        return ways

    def _trace(self, start: Stop) -> Iterator[Leg]:
        # A loop back to a junction is legal, but within one leg it gains nothing.
        Trail = tuple[Cell, int, tuple[Piece, ...], int, bool, tuple[Stop, ...]]
        trails = deque[Trail]([(start.cell, NODE + start.node, (), 0, False, ())])
        passed: set[tuple[Cell, int]] = set()
        steps = 0
        while trails:
            cell, end, before, used, only_first, junctions = trails.popleft()
            steps += 1
            if steps > _MOST_STEPS and (cell, end) in passed:
                self.is_complete = False
                continue
            passed.add((cell, end))
            for piece, beyond, far, bit, terminal in self._ways_on(cell, end):
                if used & bit or (before and before[-1] == piece):
                    continue
                pieces, uses, stop = (*before, piece), used | bit, Stop(beyond, far - NODE)
                if stop in self.centres:
                    yield Leg(start, stop, pieces, uses, only_first, terminal)
                    if terminal and not before:
                        yield Leg(start, stop, pieces, uses, True, False)
                elif not (terminal and before) and stop not in junctions:
                    met = (*junctions, stop) if far >= NODE else junctions
                    trails.append((beyond, far, pieces, uses, only_first or terminal, met))
