"""What a game's books declare: options, actions, and the rules that decide them."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from engine.board.model import Map
from engine.board.shapes import Shape
from engine.books.draft import Draft
from engine.books.entries import Entry
from engine.books.events import Event
from engine.books.ledger import BANK
from engine.books.state import Table, TurnId
from engine.core.errors import Impossible
from engine.core.fields import Field, Values, under
from engine.core.names import counted


@dataclass(frozen=True)
class Refusal:
    rule: str
    reason: str


@dataclass(frozen=True)
class Decision:
    """What would happen, and every rule against it."""

    events: Sequence[Event]
    refusals: Sequence[Refusal] = field(default_factory=tuple)
    settled: Values | None = None
    """What the action left open and the rule chose. A correction holds the entry to it."""

    def also(self, refusals: Sequence[Refusal]) -> "Decision":
        return replace(self, refusals=[*refusals, *self.refusals]) if refusals else self

    def settling(self, values: Values) -> "Decision":
        return replace(self, settled=values)


@dataclass(frozen=True)
class Amendment:
    """What an earlier entry should have been. With no replacement or amount it is struck out."""

    entry: int
    replacement: Values | None = None
    amount: int = 0
    is_same_move: bool = False
    """If so, the order of play is not held against the replacement."""
    waived: tuple[str, ...] = ()
    """Rules that later entries need not keep."""
    also: tuple[int, ...] = ()
    """Later entries that are struck out with it."""
    is_forced: bool = False

    @property
    def strikes(self) -> bool:
        return self.replacement is None and not self.amount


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


@dataclass(frozen=True)
class Action:
    name: str
    label: str
    fields: tuple[Field, ...]
    decide: Callable[[Table, Values], Decision] | None = None
    """Changes nothing. It gets every field checked, with names spelt as at the table."""
    switch: str = ""
    """The option that must be on for the companion to offer it."""
    asks: tuple[str, ...] | None = None
    """The keys that a button or a typed line gives, if not all."""
    button: bool = True
    amends: Callable[[Sequence[Entry], Values], Amendment] | None = None
    """In place of `decide`, for an action that corrects an entry of the history."""
    figure: str = ""
    """The key that a corrected amount goes to. With none, it goes to the entry's one payment."""
    any_time: bool = False
    """It belongs to nobody's turn."""
    passes_turn: bool = False
    """Handing on the turn is all that it is for."""
    is_slow: Callable[[Table], bool] = lambda table: False
    """Whether deciding it may take long enough to stall a window."""

    @property
    def stands_as_entered(self) -> bool:
        """Its effect is on the history itself, so it is never decided again."""
        return self.amends is not None or self.name == "rename"

    @property
    def asked(self) -> tuple[Field, ...]:
        return tuple(f for f in self.fields if self.asks is None or f.key in self.asks)


TURNS = Field("turns", "Follow whose turn it is", "flag", False)
DICE = Field("dice", "Dice", "flag", False)
CARDS = Field("cards", "Cards in hand", "flag", False)
SWITCHES = (TURNS, DICE, CARDS)
MONEY = "Money"
"""The heading of the options that every game with money has."""


@dataclass(frozen=True)
class RuleSet:
    start_cash: int = 0
    currency: str = "$"
    score: Callable[[Table, str], int] | None = None
    """Given for a game with no money: the figure that everyone sees in place of a player's cash."""
    score_noun: str = "point"
    usual_options: Callable[[Map], Values] = lambda board: {}
    """Options that follow from what is on a map, where its `[rules]` do not say."""
    options: tuple[Field, ...] = ()
    """One with the key `start_cash` or `currency` takes the common one's place."""
    usual_switches: tuple[Field, ...] = SWITCHES
    """Those of turns, dice and cards that the game has a use for. Without `turns`, they are
    always followed."""
    switches: tuple[Field, ...] = ()
    """What the table may choose to keep track of. Off at first in the companion."""
    board_switches: tuple[Field, ...] = ()
    """Those for games on a map only, which are on at first."""
    opt_in: tuple[str, ...] = ()
    """Those of them that stay off in the companion until the table asks."""
    needs: Mapping[str, str] = field(default_factory=dict)
    """For a switch that is of no use alone, the one that comes on with it."""
    implied_options: Callable[[Values], Values] = lambda chosen: {}
    """Figures that follow from a variant, where the table has not changed them."""
    opening_cash: Callable[[Values, int], int] = lambda options, players: options.get(
        "start_cash", 0
    )
    """What each of so many players starts with."""
    faults: Callable[[Values], Iterable[str]] = lambda options: ()
    """Sentences about options that are well formed but cannot be played with."""
    aftermath: Callable[[Table, Sequence[Event]], Sequence[Event]] = lambda table, events: ()
    """Takes the events of any entry, not yet applied, and gives those that follow from them."""
    holdings: Callable[[Table, str], Holdings] = lambda table, account: Holdings()
    """Beside cash and cards. The bank's facts are those of the game as a whole."""
    fill_in: Callable[[Table, dict[str, Any]], dict[str, Any]] = lambda table, action: action
    """Adds to a typed action what is remembered from earlier evenings."""
    turn_id: Callable[[Table], TurnId] = lambda table: (
        TurnId(str(table.round), table.turn) if table.follows_turns else TurnId("", "")
    )
    resume: Callable[[Table, TurnId], Sequence[Event]] | None = None
    """Brings a corrected game to a turn that the table played, where `give_turn` cannot."""
    order_rules: tuple[str, ...] = ()
    """Rules of what must come first. After a correction, later entries stand in spite of them."""
    view: Callable[[Table, str], Table] = lambda table, viewer: table
    """The state without the secrets that a viewer may not see."""
    view_entry: Callable[[Entry, str], Entry] = lambda entry, viewer: entry
    secrets: Callable[[Table, str], str] = lambda table, player: ""
    """What a player holds in secret, in words, if this view shows it."""
    secret_rules: tuple[str, ...] = ()
    """Those whose refusal tells something of a secret."""
    overview: Callable[[Table], Values] = lambda table: {}
    """More about the whole game, for `game show`."""
    headline: Callable[[Table], str] = lambda table: (
        f"{table.turn}’s turn, round {table.round}" if table.follows_turns else ""
    )
    """Where the game stands."""
    acting: Callable[[Table], str] = lambda table: table.turn if table.follows_turns else ""
    """The player whom the table is waiting for, if any."""
    companies_in_play: Callable[[Table], list[str]] = lambda table: list(table.companies)
    """Those worth showing, in order. `status` and `pieces` are asked about them too."""
    set_up: Callable[[Draft], None] = lambda draft: None
    """Adds to the first entry, once the players are seated."""
    close_turn: Callable[[Table, Sequence[Event]], Sequence[Event]] = lambda table, passing: passing
    """Takes the events that hand the turn on, and adds whatever its end settles."""
    facts: Callable[[Table, str], Values] = lambda table, player: {}
    """More about a player, for `game show`."""
    actions: tuple[Action, ...] = ()
    """Its own, beside those that every game has. One of the same name takes that one's place."""
    omits: tuple[str, ...] = ()
    """The common actions that would make no sense in it."""
    dice: tuple[tuple[str, ...], ...] = (("1", "2", "3", "4", "5", "6"),)
    """The faces of each die."""
    turn_order: Callable[[Table, int], list[str]] = lambda table, round: table.seats
    """Who plays in a round, in order."""
    status: Callable[[Table, str], str] = lambda table, player: ""
    """A few words about a player for the companion, the scoreboard and the pack-up sheet."""
    pieces: Callable[[Table, str], list[str]] = lambda table, player: []
    """Lines from which a player's cards and pieces are set up again."""
    card_face: Callable[[Table, str, str], list[str]] = lambda table, deck, card: []
    """The lines on a card, where the game knows them better than its map does."""
    in_force: Callable[[Table], list[str]] = lambda table: []
    """Sentences about what holds for the whole table just now."""
    on_the_board: Callable[[Table], list[str]] = lambda table: []
    """Lines from which the pieces that belong to no player are set up again."""
    picture: Callable[[Table], tuple[Map, list[Shape]] | None] = lambda table: None
    """For a game with a map: the board as it stands, and the pieces on it."""

    @property
    def all_options(self) -> tuple[Field, ...]:
        money = under(
            MONEY,
            Field("start_cash", "Cash at the start", "whole", self.start_cash),
            Field("currency", "Currency sign", "text", self.currency),
        )
        own = {option.key for option in self.options}
        common = [option for option in money if self.has_money and option.key not in own]
        return (*common, *self.options, *self.all_switches)

    @property
    def has_money(self) -> bool:
        return self.score is None

    def figure(self, table: Table, account: str) -> str:
        """Cash or score, to show large."""
        return str(self.score(table, account)) if self.score else table.money(table.cash(account))

    def standing(self, table: Table, player: str) -> str:
        """A player's cash or score, in words."""
        if self.score:
            return counted(self.score(table, player), self.score_noun)
        return table.money(table.cash(player))

    def board_switched_on(self, board: Map) -> Values:
        """For a table that chose a map: all that playing on it calls for, unless it says not."""
        keys = [s.key for s in self.all_switches if s is not DICE and s.key not in self.opt_in]
        keys *= bool(self.board_switches)
        return {key: True for key in keys if key not in board.table("rules")}

    @property
    def all_switches(self) -> tuple[Field, ...]:
        return (*self.usual_switches, *self.switches, *self.board_switches)


def overdraft(table: Table, account: str, amount: int) -> list[Refusal]:
    if account == BANK or amount <= max(0, table.cash(account)):
        return []
    has, owes = table.money(table.cash(account)), table.money(amount)
    return [Refusal("overdraft", f"{account} has {has} and cannot pay {owes}.")]


def player_in_turn(table: Table) -> str:
    if not table.follows_turns:
        raise Impossible('Turns are not followed in this game. Switch on the option "turns".')
    return table.turn
