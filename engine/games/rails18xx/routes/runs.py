"""What is asked and answered. All of it can be pickled."""

from dataclasses import dataclass
from typing import NamedTuple

from engine.board.hexes import Cell
from engine.core.errors import BoardwrightError

Piece = tuple[Cell, int]
"""A hex, and an index into the `paths` of its track."""


class RouteError(BoardwrightError):
    """A question that cannot be answered, or a route that breaks a rule."""


class Stop(NamedTuple):
    cell: Cell
    node: int
    """An index into the `nodes` of the hex's track."""


@dataclass(frozen=True)
class Route:
    train: str
    revenue: int
    stops: tuple[Stop, ...]
    """In order, without the centres that it skips."""
    bonuses: tuple[tuple[str, int], ...]
    """The name of each, and what it adds to `revenue`."""
    track: tuple[Piece, ...]
    """In order."""
    index: int = 0
    """Of its train, among those that were asked about."""


@dataclass(frozen=True)
class Run:
    revenue: int
    exact: bool
    """Whether it is proven that no run pays more."""
    routes: tuple[Route, ...]
    """In the order of the trains. One that earns nothing has none."""
    phase: str = ""
    company: str = ""
    warnings: tuple[str, ...] = ()
    """Notation that is not supported, on hexes out of the company's reach."""
