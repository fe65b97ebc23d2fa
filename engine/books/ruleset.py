"""What a game's books declare: its options, actions, offers, reports and secrets."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from engine.board.model import Map
from engine.board.shapes import Shape
from engine.books.actions import Action, Offer
from engine.books.draft import Draft
from engine.books.entries import Entry
from engine.books.events import Event
from engine.books.options import BOARD_SWITCH, SWITCHES, Options
from engine.books.seat import Seat
from engine.books.state import GameState, TurnId
from engine.core.declared import build
from engine.core.fields import Field, Values
from engine.core.names import counted

State = TypeVar("State", bound=GameState)


class Thing(NamedTuple):
    """Something that can be handed over, in words."""

    one: str
    several: str = ""

    def counted(self, count: int) -> str:
        return self.one if count == 1 else f"{count} {self.several or self.one}"


@dataclass(frozen=True)
class Holdings:
    """What anyone may know of an account, so that a correction can say what it changes."""

    things: Counter[Thing] = field(default_factory=Counter)
    facts: Mapping[str, str] = field(default_factory=dict)


class Sheet(NamedTuple):
    """A table to look things up in."""

    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]


def whose_turn(state: GameState) -> str:
    return f"{state.turn}’s turn, round {state.round}" if state.follows_turns else ""


@dataclass(frozen=True)
class Reports(Generic[State]):
    """The game in words and figures, for every screen and sheet. Each is given a view."""

    headline: Callable[[State], str] = whose_turn
    status: Callable[[State, str], str] = lambda state, account: ""
    """A few words about a player or a company."""
    in_force: Callable[[State], list[str]] = lambda state: []
    """Sentences about what holds for the whole table just now."""
    score: Callable[[State, str], int] | None = None
    """Given for a game with no money: the figure that everyone sees in place of cash."""
    score_noun: str = "point"
    companies: Callable[[State], list[str]] = lambda state: list(state.company_colors)
    """Those worth showing, in order."""
    facts: Callable[[State, str], Values] = lambda state, player: {}
    """More about a player, for `game show`."""
    overview: Callable[[State], Values] = lambda state: {}
    """More about the whole game, for `game show`."""
    sheets: Callable[[State], list[Sheet]] = lambda state: []
    card_face: Callable[[State, str, str], list[str]] = lambda state, deck, card: []
    """The lines on a card, where the game knows them better than its map does."""
    pieces: Callable[[State, str], list[str]] = lambda state, account: []
    """Lines from which an account's cards and pieces are set up again."""
    on_the_board: Callable[[State], list[str]] = lambda state: []
    """The same for the pieces that belong to nobody."""
    picture: Callable[[State], tuple[Map, list[Shape]] | None] = lambda state: None
    """For a game with a map: the board as it stands, and the pieces on it."""

    def figure(self, state: State, account: str) -> str:
        """Cash or score, to show large."""
        return str(self.score(state, account)) if self.score else state.money(state.cash(account))

    def standing(self, state: State, player: str) -> str:
        """A player's cash or score, in words."""
        if self.score:
            return counted(self.score(state, player), self.score_noun)
        return state.money(state.cash(player))


@dataclass(frozen=True)
class Correcting(Generic[State]):
    """What a correction needs to know of a game."""

    holdings: Callable[[State, str], Holdings] = lambda state, account: Holdings()
    """Beside cash and cards. The bank's facts are those of the game as a whole."""
    resume: Callable[[State, TurnId], Sequence[Event]] | None = None
    """Brings a corrected game to a turn that the table played, where `give_turn` cannot."""
    order_rules: tuple[str, ...] = ()
    """Rules of what must come first. Later entries stand in spite of them."""


@dataclass(frozen=True)
class Secrets(Generic[State]):
    view: Callable[[State, str], State] = lambda state, viewer: state
    """The state without what a viewer may not see."""
    view_entry: Callable[[Entry, str], Entry] = lambda entry, viewer: entry
    in_words: Callable[[State, str], str] = lambda state, player: ""
    """What a player holds in secret, if this view shows it."""
    telling_rules: tuple[str, ...] = ()
    """Those whose refusal tells something of a secret."""


@dataclass(frozen=True)
class RuleSet(Generic[State]):
    state: type[State]
    options: Options
    actions: tuple[type[Action], ...]
    """Beside those that every game has. One of the same name takes that one's place."""
    offers: Callable[[State, str], Iterable[Offer]]
    """What is worth offering a player now, from their view. The referee adds the common ones."""
    board_offers: Callable[[State, str], Iterable[Offer]] = lambda state, player: ()
    """More, which take a search of the board. A screen with a board to tap does without them."""
    omits: tuple[str, ...] = ()
    """The common actions that would make no sense in it."""
    set_up: Callable[[Draft[State]], None] = lambda draft: None
    """Adds to the first entry, once the players are seated."""
    aftermath: Callable[[State, Sequence[Event]], Sequence[Event]] = lambda state, events: ()
    """Takes the events of any entry, not yet applied, and gives those that follow from them."""
    fill_in: Callable[[State, dict[str, Any]], dict[str, Any]] = lambda state, action: action
    """Adds to a typed action what is remembered from earlier evenings."""
    reports: Reports[State] = field(default_factory=Reports)
    correcting: Correcting[State] = field(default_factory=Correcting)
    secrets: Secrets[State] = field(default_factory=Secrets)
    seat: Seat[State] = field(default_factory=Seat)

    def new_state(self, seed: int, options: Values, board: Callable[[], Map] | None) -> State:
        options = {option.key: option.default for option in self.options.fields} | dict(options)
        return self.state(seed, options, build(self.options.kind, options), board)

    @property
    def all_switches(self) -> tuple[Field, ...]:
        return tuple(each for each in self.options.fields if each.heading in SWITCHES)

    @property
    def board_switches(self) -> tuple[Field, ...]:
        return tuple(option for option in self.options.fields if option.heading == BOARD_SWITCH)

    @property
    def has_money(self) -> bool:
        return self.reports.score is None

    def board_switched_on(self, board: Map) -> Values:
        """For a table that chose a map: every switch but dice, unless the map says otherwise."""
        left_off = ("dice", *self.options.opt_in, *board.table("rules"))
        keys = [switch.key for switch in self.all_switches] if self.board_switches else []
        return {key: True for key in keys if key not in left_off}
