"""The board as one company's trains see it: revenue centres, and the legs between them."""

from collections import deque
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.board.hexes import Cell, edge_of
from engine.board.model import Map
from engine.core import names
from engine.games.rails18xx.board_rules import ONE_STOP_PER_HEX
from engine.games.rails18xx.lists import COMPANIES
from engine.games.rails18xx.position import NEUTRAL, cell_name, position_of
from engine.games.rails18xx.routes.runs import Piece, RouteError, Stop
from engine.games.rails18xx.routes.trains import Train
from engine.games.rails18xx.track import NODE, PHASES, Node, Path, color_name, gauges_meet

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
    length: int
    """The hex sides that it crosses."""
    gauges: frozenset[str]
    toll: int

    def reversed(self) -> "Leg":
        start, end, pieces, uses, only_first, only_last, length, gauges, toll = self
        return Leg(end, start, pieces[::-1], uses, only_last, only_first, length, gauges, toll)


class _Way(NamedTuple):
    """A piece of track, taken in one direction."""

    piece: Piece
    path: Path
    beyond: Cell
    far: int
    """The end that it leads to, in the hex `beyond`."""
    bit: int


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
        self._ways: dict[tuple[Cell, int], list[_Way]] = {}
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

    def is_within_reach(self, train: Train, legs: Sequence[Leg]) -> bool:
        """By the train's gauge, hexes and visits. Its stops are counted elsewhere."""
        line = (legs[0].start, *(leg.end for leg in legs))
        return (
            all(train.runs_on(leg.gauges) for leg in legs)
            and sum(leg.length for leg in legs) <= train.hexes
            and sum(not self.centres[stop].node.is_free for stop in line) <= train.visits
        )

    def _bit(self, key: Hashable) -> int:
        return self._bits.setdefault(key, 1 << len(self._bits))

    def _ways_on(self, cell: Cell, end: int) -> list[_Way]:
        if (cell, end) in self._ways:
            return self._ways[cell, end]
        if unsupported := self.unsupported(cell):
            raise RouteError(
                f"{' '.join(unsupported)} It could change the routes of {self.company}, so "
                "rewrite the hex without it."
            )
        ways = self._ways[cell, end] = []
        for index, path in enumerate(self.position.at(cell).track.paths):
            if end not in (path.a, path.b):
                continue
            piece, far = (cell, index), path.a + path.b - end
            if far >= NODE:
                ways.append(_Way(piece, path, cell, far, self._bit(piece) if end >= NODE else 0))
            elif self.board.grid:
                beyond = self.board.grid.sides(cell)[far]
                if (edge := edge_of(cell, beyond)) not in self.position.impassable:
                    ways.append(_Way(piece, path, beyond, (far + 3) % 6, self._bit(edge)))
        return ways

    def _trace(self, start: Stop) -> Iterator[Leg]:
        # A loop back to a junction is legal, but within one leg it gains nothing.
        Trail = tuple[Cell, int, tuple[_Way, ...], int, bool, tuple[Stop, ...]]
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
            for way in self._ways_on(cell, end):
                piece, path, beyond, far, bit = way
                if used & bit or (before and before[-1].piece == piece):
                    continue
                if end < NODE and not gauges_meet(before[-1].path.gauge, path.gauge):
                    continue
                ways, uses, stop = (*before, way), used | bit, Stop(beyond, far - NODE)
                if stop in self.centres:
                    leg = _leg(start, stop, ways, uses, only_first)
                    yield leg
                    if path.terminal and not before:
                        yield leg._replace(only_first=True, only_last=False)
                elif not (path.terminal and before) and stop not in junctions:
                    met = (*junctions, stop) if far >= NODE else junctions
                    trails.append((beyond, far, ways, uses, only_first or path.terminal, met))


def _leg(start: Stop, end: Stop, ways: Sequence[_Way], uses: int, only_first: bool) -> Leg:
    pieces, gauges, length, toll = [], set(), 0, 0
    for piece, path, _, far, _ in ways:
        pieces.append(piece)
        gauges.add(path.gauge)
        length += far < NODE
        toll += path.toll
    only_last = ways[-1].path.terminal
    return Leg(
        start, end, tuple(pieces), uses, only_first, only_last, length, frozenset(gauges), toll
    )
