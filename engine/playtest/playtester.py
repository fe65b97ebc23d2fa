"""What a game gives to be playtested, and what it is given back to judge."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from engine.board.hexes import Point
from engine.board.model import Map
from engine.board.problems import Problem
from engine.playtest.match import Match

Tallies = Mapping[str, Counter[Any]]
"""What a game counts, by topic."""


class Result(NamedTuple):
    turns: int
    """That each player had."""
    winner: int | None
    """A seat, from 0. None if the game was stopped unfinished."""
    tallies: Tallies


@dataclass(frozen=True)
class Run:
    board: Map
    players: int
    seed: int
    results: Sequence[Result]

    @cached_property
    def finished(self) -> list[Result]:
        return [result for result in self.results if result.winner is not None]

    @property
    def wins(self) -> list[int]:
        counts = Counter(result.winner for result in self.results)
        return [counts[seat] for seat in range(self.players)]

    def total(self, topic: str) -> Counter[Any]:
        counts: Counter[Any] = Counter()
        for result in self.results:
            counts.update(result.tallies[topic])
        return counts


class Bar(NamedTuple):
    name: str
    value: float
    span: tuple[float, float] | None = None
    """Its 95% interval."""
    stands_out: bool = False


class Chart(NamedTuple):
    title: str
    note: str
    unit: str
    bars: Sequence[Bar]
    usual: float | None = None
    """Where to draw a line."""


class Stretch(NamedTuple):
    """A piece of the heat map."""

    points: Sequence[Point]
    use: float


class Study(NamedTuple):
    """What a game makes of a run."""

    findings: Sequence[Problem]
    charts: Sequence[Chart]
    heat: Sequence[Stretch]
    heat_note: str
    unused: Mapping[str, Sequence[str]]
    """Names of what no game used, by a plural noun."""


@dataclass(frozen=True)
class Playtester:
    obstacles: Callable[[Map, int], Iterable[str]]
    """Sentences on why so many cannot play this map, and what to do."""
    seat_bots: Callable[[Match], Callable[[], object]]
    """Gives a function that makes the next play. Each call must enter something."""
    winner: Callable[[Match], str]
    tally: Callable[[Match], Tallies]
    study: Callable[[Run], Study]
    most_turns: int
    """After so many each, a game is stopped and counted as unfinished."""
    long_game: int
    """More turns each than this are too many for an evening."""
    to_shorten: str
    to_even_seats: str
