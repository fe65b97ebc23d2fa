"""What a game shows one player on their own screen, as plain data made from that player's view."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

from engine.board.hexes import Point
from engine.board.shapes import Shape
from engine.books.actions import CASH, KEYPAD, Offer
from engine.books.state import GameState
from engine.core.fields import Values

State = TypeVar("State", bound=GameState)
LIT = "#e8590c"
"""The colour of what is pointed out on a board."""


class Row(NamedTuple):
    text: str
    figure: str = ""
    offer: Offer | None = None
    is_ticked: bool = False
    picture: str = ""
    """One of `goods.names()`."""


class Card(NamedTuple):
    title: str
    rows: Sequence[Row] = ()
    color: str = ""
    symbol: str = ""
    """With one, it is a pile of `held` playing cards."""
    held: int = 0
    leads: bool = False
    """It comes before the offers, which are about it."""


class Square(NamedTuple):
    text: str
    tint: str = ""
    markers: Sequence[str] = ()
    """Accounts."""


class Spot(NamedTuple):
    """A lit place on the board, and what a tap on it offers."""

    at: Point
    offers: Sequence[Offer]
    is_ring: bool = False
    """What is printed there must stay in sight."""


class Sketch(NamedTuple):
    """Something to light up on the board."""

    title: str
    detail: str
    shapes: Sequence[Shape]
    offers: Sequence[Offer] = ()


def your_turn(state: GameState, player: str) -> str:
    return "Your turn" if state.acting == player else ""


@dataclass(frozen=True)
class Seat(Generic[State]):
    headings: Mapping[str, str] = field(default_factory=lambda: {KEYPAD: "Now", CASH: "Cash"})
    """For the groups of offers that are in plain sight, in order. The rest are under More."""
    call: Callable[[State, str], str] = your_turn
    """What the table is waiting for from this player."""
    hand: Callable[[State, str], Iterable[Card]] = lambda state, player: ()
    offers: Callable[[State, str, list[Offer]], Iterable[Offer]] = lambda state, player, all_: all_
    """The game's own offers, made fit for a small screen."""
    board_link: Callable[[State, str], str] = lambda state, player: ""
    """The words on a button that leads to the board, while there is something to do on it."""
    names: Callable[[State, str], Collection[str]] = lambda state, refers: state.known(refers)
    """What a field may name, for completion."""
    market: Callable[[State], Sequence[Sequence[Square | None]]] = lambda state: ()
    race: Callable[[State], str] = lambda state: ""
    """While all but the player in turn may buzz: something that tells this race from the next."""
    spots: Callable[[State, str], Iterable[Spot]] = lambda state, player: ()
    sketches: Callable[[State, str], Iterable[Sketch]] = lambda state, player: ()
    """These may take a search of the board."""
    sketch_at: Callable[[State, str, Point, float], Sketch | None] = lambda *tap: None
    """For a tap on the board beside any spot, with how far a finger reaches."""
    recall: Callable[[State, Values], Values] = lambda state, action: action
    """Completes a form from what was entered on earlier evenings, and `remember` keeps it."""
    remember: Callable[[State, Values], None] = lambda state, action: None
    final: tuple[str, ...] = ()
    """Actions that a player cannot take back, as they show or move another's cards."""
