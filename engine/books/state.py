"""The state of a game: what all events so far add up to. Each game adds its own to it."""

import hashlib
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from engine.board.model import Map
from engine.books.ledger import BANK, Ledger, Payment
from engine.core.declared import build
from engine.core.errors import Impossible
from engine.core.fields import Values

MAX_PLAYERS = 8
MAX_NAME = 80

# The Okabe-Ito set, which stays distinct for the common kinds of colour blindness.
PLAYER_COLORS = {
    "blue": "#0072b2",
    "orange": "#e69f00",
    "green": "#009e73",
    "pink": "#cc79a7",
    "red": "#d55e00",
    "sky": "#56b4e9",
    "yellow": "#f0e442",
    "black": "#3a3a3a",
}

STOCK = "<stock>"
DISCARDS = "<discards>"
TABLE, REFEREE = "<table>", "<referee>"
"""Viewers, beside each player: the table sees no secret, and the referee all."""
DIE = "<die>"


class TurnId(NamedTuple):
    round: str
    who: str
    """A player or a company. Empty where turns are not followed."""


class Draw(NamedTuple):
    """What chance gave: a card of a deck, or a face of a `DIE`."""

    source: str
    value: str


class Replay(NamedTuple):
    """What the rules are told while a correction decides an entry again."""

    events: Sequence[object]
    """The entry as it was."""
    draws: Mapping[int, Draw]
    """Its dice and cards, by the count of draws before each."""
    drawn_later: Counter[Draw]
    next_turn: TurnId | None
    """The turn in which the table made its next move, if it has made one."""
    changed: set[type]
    """The kinds of event that have come out differently so far."""
    is_replaced: bool


class Player(NamedTuple):
    name: str
    color: str
    turns_to_miss: int = 0


@dataclass
class GameState:
    seed: int
    options: Values
    """As they are stored. The rules read them from `rules`."""
    rules: object
    read_board: Callable[[], Map] | None = field(compare=False, default=None)
    players: dict[str, Player] = field(default_factory=dict)
    """Everyone who has played, by name."""
    seats: list[str] = field(default_factory=list)
    """Those who are playing now, in order."""
    company_colors: dict[str, str] = field(default_factory=dict)
    """Of the accounts that are not players."""
    ledger: Ledger = field(default_factory=Ledger)
    turn_payments: tuple[Payment, ...] = ()
    entry: int = 0
    """The entry last applied. 0 is the set-up."""
    turn: str = ""
    round: int = 1
    turn_began: int = 0
    chances_used: int = 0
    dice: tuple[str, ...] = ()
    holders: dict[str, dict[str, str]] = field(default_factory=dict)
    """Who has each card, by deck and card: a player, `STOCK` or `DISCARDS`."""
    viewer: str = REFEREE
    """Whose view this is. It holds no secret that they may not see."""
    replay: Replay | None = field(compare=False, default=None)

    def copy(self) -> Self:
        """One to try events on. A game's own lists and dictionaries must hold immutable values."""
        other = copy(self)
        for name, part in vars(self).items():
            if isinstance(part, (dict, list, Ledger)):
                setattr(other, name, part.copy())
        other.holders = {deck: cards.copy() for deck, cards in self.holders.items()}
        return other

    def set_option(self, key: str, value: object) -> None:
        self.options = {**self.options, key: value}
        self.rules = build(type(self.rules), self.options)

    @property
    def has_board(self) -> bool:
        return self.read_board is not None

    @property
    def board(self) -> Map:
        """The game's own copy of its map, which is read when it is first needed."""
        if self.read_board is None:
            raise Impossible("This game is books only, with no board.")
        return self.read_board()

    @property
    def follows_turns(self) -> bool:
        return bool(self.options.get("turns", True))

    @property
    def acting(self) -> str:
        """The player whom the table is waiting for, if any."""
        return self.turn if self.follows_turns else ""

    @property
    def turn_id(self) -> TurnId:
        return TurnId(str(self.round), self.turn) if self.follows_turns else TurnId("", "")

    def turn_order(self, round_number: int) -> list[str]:
        return self.seats

    def known(self, refers: str) -> Collection[str]:
        """What a field of an action may name."""
        match refers:
            case "players":
                return self.seats
            case "accounts":
                return self.accounts
            case "companies":
                return list(self.company_colors)
            case "decks":
                return list(self.holders)
        return ()

    def manager_of(self, account: str) -> str:
        """The player who may spend its money."""
        return account if account in self.seats else ""

    @property
    def is_replaying(self) -> bool:
        """Whether a correction is deciding again an entry that stands as it was asked."""
        return self.replay is not None and not self.replay.is_replaced

    def shows_secrets_of(self, player: str) -> bool:
        return self.viewer in (player, REFEREE)

    @property
    def accounts(self) -> list[str]:
        return [*self.players, *self.company_colors, BANK]

    def color(self, account: str) -> str:
        """A player's by its name in `PLAYER_COLORS`; a company's as it was given."""
        player = self.players.get(account)
        return player.color if player else self.company_colors[account]

    def cash(self, account: str) -> int:
        return self.ledger.balance(account)

    def money(self, amount: int) -> str:
        sign = str(self.options.get("currency", ""))
        gap = " " if sign[-1:].isalpha() else ""
        return f"{'−' if amount < 0 else ''}{sign}{gap}{abs(amount):,}"

    def cards_of(self, holder: str, deck: str) -> list[str]:
        return [card for card, at in self.holders.get(deck, {}).items() if at == holder]

    def chance(self, choices: int, offset: int = 0) -> int:
        """One of `choices`, fixed by the seed and the draws in force, so undo never rerolls."""
        digest = hashlib.sha256(f"{self.seed}:{self.chances_used + offset}".encode()).digest()
        return int.from_bytes(digest) % choices

    def drawn_before(self, offset: int = 0) -> Draw | None:
        """In an entry that is being decided again, what chance gave it then."""
        return self.replay.draws.get(self.chances_used + offset) if self.replay else None

    def roll(self, faces: Sequence[str], offset: int = 0) -> str:
        before = self.drawn_before(offset)
        if before and before.source == DIE and before.value in faces:
            return before.value
        return faces[self.chance(len(faces), offset)]

    def draw(self, stock: Sequence[tuple[str, str]], offset: int = 0) -> Draw:
        """A correction keeps each entry's cards, and deals none that a later entry drew."""
        if self.replay:
            before = self.drawn_before(offset)
            if before and before in stock:
                return before
            if before and self.is_replaying:
                raise Impossible("The card that it drew would not be in the deck.")
            left = Counter(map(Draw._make, stock)) - self.replay.drawn_later
            stock = list(left.elements()) or stock
        return Draw(*stock[self.chance(len(stock), offset)])

    def draw_from(self, deck: str, cards: Sequence[str], offset: int = 0) -> str:
        return self.draw([(deck, card) for card in cards], offset).value
