"""The state of a game: what all events so far add up to."""

import hashlib
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from engine.books.ledger import BANK, Ledger, Payment
from engine.core.errors import Impossible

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
State = TypeVar("State")


def copied(parts: Mapping[str, Any]) -> dict[str, Any]:
    """For copying a game's state, in which only dictionaries are ever changed in place."""
    return {key: part.copy() if isinstance(part, dict) else part for key, part in parts.items()}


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
class Table:
    seed: int
    options: dict[str, Any]
    board: Callable[[], Any] = field(compare=False, default=lambda: None)
    """Gives the game's own copy of its map, or None. Only a game's own rules call it."""
    players: dict[str, Player] = field(default_factory=dict)
    """Everyone who has played, by name."""
    seats: list[str] = field(default_factory=list)
    """Those who are playing now, in order."""
    companies: dict[str, str] = field(default_factory=dict)
    """Accounts that are not players, with the colour of each."""
    ledger: Ledger = field(default_factory=Ledger)
    payments: dict[int, list[Payment]] = field(default_factory=dict)
    """By the number of their entry."""
    entry: int = 0
    """The entry last applied. 0 is the set-up."""
    turn: str = ""
    round: int = 1
    turn_began: int = 0
    chances_used: int = 0
    dice: tuple[str, ...] = ()
    holders: dict[str, dict[str, str]] = field(default_factory=dict)
    """Who has each card, by deck and card: a player, `STOCK` or `DISCARDS`."""
    facts: dict[str, Any] = field(default_factory=dict)
    """For a game's own events to keep what they need."""
    viewer: str = REFEREE
    """Whose view this is. It holds no secret that they may not see."""
    replay: Replay | None = field(compare=False, default=None)

    def shows_secrets_of(self, player: str) -> bool:
        return self.viewer in (player, REFEREE)

    @property
    def follows_turns(self) -> bool:
        return bool(self.options.get("turns", True))

    def is_on(self, switch: str) -> bool:
        return bool(self.options[switch])

    def state(self, key: str, kind: Callable[[], State]) -> State:
        """A game's own object among the facts, which is made when it is first asked for."""
        state: State | None = self.facts.get(key)
        if state is None:
            state = self.facts[key] = kind()
        return state

    def copy(self) -> "Table":
        """One to try events on. Of past payments it has only those of this turn."""
        recent = range(self.turn_began if self.follows_turns else self.entry, self.entry + 1)
        other = copy(self)
        other.options, other.seats = dict(self.options), list(self.seats)
        other.players, other.companies = dict(self.players), dict(self.companies)
        other.ledger = Ledger({asset: dict(held) for asset, held in self.ledger.balances.items()})
        other.payments = {n: list(self.payments[n]) for n in recent if n in self.payments}
        other.holders = {deck: dict(cards) for deck, cards in self.holders.items()}
        other.facts = {key: copy(fact) for key, fact in self.facts.items()}
        return other

    @property
    def accounts(self) -> list[str]:
        return [*self.players, *self.companies, BANK]

    def color(self, account: str) -> str:
        """A player's by its name in `PLAYER_COLORS`; a company's as it was given."""
        return self.players[account].color if account in self.players else self.companies[account]

    def cash(self, account: str) -> int:
        return self.ledger.balance(account)

    def money(self, amount: int) -> str:
        sign = str(self.options.get("currency", ""))
        gap = " " if sign[-1:].isalpha() else ""
        return f"{'−' if amount < 0 else ''}{sign}{gap}{abs(amount):,}"

    def cards_of(self, holder: str, deck: str) -> list[str]:
        return [card for card, at in self.holders[deck].items() if at == holder]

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

    def draw(self, stock: Sequence[Draw], offset: int = 0) -> Draw:
        """A correction keeps each entry's cards, and deals none that a later entry drew."""
        if self.replay:
            before = self.drawn_before(offset)
            if before in stock:
                assert before
                return before
            if before and not self.replay.is_replaced:
                raise Impossible("The card that it drew would not be in the deck.")
            stock = list((Counter(stock) - self.replay.drawn_later).elements()) or stock
        return stock[self.chance(len(stock), offset)]

    def draw_from(self, deck: str, cards: Sequence[str], offset: int = 0) -> str:
        return self.draw([Draw(deck, card) for card in cards], offset).value
