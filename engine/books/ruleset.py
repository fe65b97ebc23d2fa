"""What a game's books declare: options, actions, and the rules that decide them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import field

from engine.board.model import Map
from engine.board.shapes import Shape
from engine.books.draft import Draft
from engine.books.events import Event
from engine.books.ledger import BANK
from engine.books.table import Table
from engine.errors import BoardwrightError
from engine.fields import Field, Values, under
from engine.frozen import frozen
from engine.names import counted


class Impossible(BoardwrightError):
    """A malformed or senseless action. Unlike a refusal, it cannot be overruled."""


@frozen
class Refusal:
    rule: str
    reason: str


@frozen
class Decision:
    """What would happen, and every rule against it."""

    events: Sequence[Event]
    refusals: Sequence[Refusal] = field(default_factory=tuple)

    def also(self, refusals: Sequence[Refusal]) -> "Decision":
        return Decision(self.events, [*refusals, *self.refusals])


@frozen
class Action:
    name: str
    label: str
    fields: tuple[Field, ...]
    decide: Callable[[Table, Values], Decision]
    """Changes nothing. It gets every field checked, with names spelt as at the table."""
    switch: str = ""
    """The option that must be on for the companion to offer it."""
    asks: tuple[str, ...] | None = None
    """The keys that a button or a typed line gives, if not all."""
    button: bool = True

    @property
    def asked(self) -> tuple[Field, ...]:
        return tuple(f for f in self.fields if self.asks is None or f.key in self.asks)


TURNS = Field("turns", "Follow whose turn it is", "flag", False)
DICE = Field("dice", "Dice", "flag", False)
CARDS = Field("cards", "Cards in hand", "flag", False)
SWITCHES = (TURNS, DICE, CARDS)
MONEY = "Money"
"""The heading of the options that every game with money has."""


@frozen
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
    correctable: Callable[[Table, int], int] = lambda table, entry: table.payments[entry][0].amount
    """The figure that a correction of an entry would replace."""
    striking: Callable[[Table, int], Values | None] = lambda table, entry: None
    """The action that strikes out an entry, where there is more to take back than its payment."""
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
