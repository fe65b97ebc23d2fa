"""What happened. An event consults no rule and cannot fail, so an old game always replays.

Class names may change; the stored names and their fields are part of the file format.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from engine.books.ledger import BANK, CASH, Payment
from engine.books.state import DIE, DISCARDS, STOCK, Draw, GameState, Player
from engine.core.names import listing, sentence

EVENT_TYPES: dict[str, type["Event"]] = {}


class Event:
    stored_as: ClassVar[str]
    who: ClassVar[tuple[str, ...]] = ("player", "source", "target")
    """The fields that may name players, which a renaming follows. A subclass adds its own."""

    def __init_subclass__(cls, stored_as: str, who: str = "") -> None:
        cls.stored_as, cls.who = stored_as, (*cls.who, *who.split())
        EVENT_TYPES[stored_as] = cls

    def apply(self, state: Any) -> None:
        """Each game's events take its own kind of state."""

    def tell(self, state: Any) -> str:
        """One plain sentence for the history, or nothing."""
        return ""

    def draws(self) -> Sequence[Draw]:
        """The dice and cards that the app gave."""
        return ()

    @property
    def corrects(self) -> int:
        """The entry that it mends, for the corrections of format 1."""
        return 0

    def as_json(self) -> dict[str, Any]:
        return {"event": self.stored_as, **vars(self)}


def the(account: str) -> str:
    return "the bank" if account == BANK else account


@dataclass(frozen=True)
class Transfer(Event, stored_as="transfer"):
    source: str
    target: str
    amount: int
    purpose: str = ""
    asset: str = CASH

    def apply(self, state: Any) -> None:
        state.ledger.post(self.source, self.target, self.amount, self.asset)
        if self.asset == CASH and self.purpose and state.follows_turns:
            payment = Payment(state.entry, self.source, self.target, self.amount, self.purpose)
            state.turn_payments += (payment,)

    def tell(self, state: GameState) -> str:
        what = state.money(self.amount) if self.asset == CASH else f"{self.amount} {self.asset}"
        why = f" for {self.purpose}" if self.purpose else ""
        if self.source == BANK:
            return f"{self.target} got {what} from the bank{why}."
        return f"{self.source} paid {the(self.target)} {what}{why}."


@dataclass(frozen=True)
class Corrected(Event, stored_as="corrected", who="changes"):
    """The entries that it changed are stored beside it, as they now stand."""

    entries: list[int]
    """The one corrected, then any that were struck out with it."""
    is_struck: bool
    changes: list[list[str]]
    """Each is an account, and what changes for it."""
    chances_used: int = 0

    def apply(self, state: GameState) -> None:
        state.chances_used = max(state.chances_used, self.chances_used)

    def tell(self, state: GameState) -> str:
        first, *others = self.entries
        told = [f"Entry {first} was {'struck out' if self.is_struck else 'corrected'}."]
        if others:
            told.append(f"Struck out with it: {listing(list(map(str, others)), 12)}.")
        return " ".join(told + self.sentences())

    def sentences(self) -> list[str]:
        def told(account: str, change: str) -> str:
            if account == BANK:
                return f"{sentence(change)}."
            is_deed = change.startswith(("gives ", "gets "))
            return f"{account} {change}." if is_deed else f"{account}’s {change}."

        return [told(account, change) for account, *changes in self.changes for change in changes]


@dataclass(frozen=True)
class Amended(Event, stored_as="amended"):
    """Format 1 corrected the first payment of an entry, and nothing else."""

    entry: int
    source: str
    target: str
    was: int
    amount: int

    def apply(self, state: GameState) -> None:
        state.ledger.post(self.source, self.target, self.amount - self.was)
        state.turn_payments = tuple(
            paid._replace(amount=self.amount) if paid[:2] == (self.entry, self.source) else paid
            for paid in state.turn_payments
        )

    @property
    def corrects(self) -> int:
        return self.entry

    def tell(self, state: GameState) -> str:
        between = f"from {the(self.source)} to {the(self.target)}"
        if self.amount == 0:
            return f"Entry {self.entry} was struck out: {state.money(self.was)} {between}."
        now, was = state.money(self.amount), state.money(self.was)
        return f"Entry {self.entry} was corrected: {now} {between}, not {was}."


@dataclass(frozen=True)
class Joined(Event, stored_as="joined"):
    player: str
    color: str

    def apply(self, state: GameState) -> None:
        state.players[self.player] = Player(self.player, self.color)
        state.seats.append(self.player)

    def tell(self, state: GameState) -> str:
        return f"{self.player} joined, playing {self.color}."


@dataclass(frozen=True)
class Left(Event, stored_as="left"):
    player: str

    def apply(self, state: GameState) -> None:
        state.seats.remove(self.player)

    def tell(self, state: GameState) -> str:
        return f"{self.player} left the game."


@dataclass(frozen=True)
class Recolored(Event, stored_as="recolored"):
    player: str
    color: str

    def apply(self, state: GameState) -> None:
        state.players[self.player] = state.players[self.player]._replace(color=self.color)

    def tell(self, state: GameState) -> str:
        return f"{self.player} now plays {self.color}."


@dataclass(frozen=True)
class Renamed(Event, stored_as="renamed"):
    """The session replays the game under the new name."""

    was: str
    name: str

    def tell(self, state: GameState) -> str:
        return f"{self.was} is now called {self.name}."


@dataclass(frozen=True)
class Seated(Event, stored_as="seated", who="order"):
    order: list[str]

    def apply(self, state: GameState) -> None:
        state.seats = list(self.order)

    def tell(self, state: GameState) -> str:
        return f"The seats changed to {listing(self.order, 8)}."


@dataclass(frozen=True)
class TurnBegan(Event, stored_as="turn_began"):
    player: str
    round: int

    def apply(self, state: GameState) -> None:
        state.turn, state.round, state.turn_began = self.player, self.round, state.entry
        state.turn_payments = ()

    def tell(self, state: GameState) -> str:
        return f"{self.player}’s turn began, in round {self.round}." if state.follows_turns else ""


@dataclass(frozen=True)
class TurnsToMiss(Event, stored_as="turns_to_miss"):
    player: str
    change: int

    def apply(self, state: GameState) -> None:
        was = state.players[self.player]
        state.players[self.player] = was._replace(turns_to_miss=was.turns_to_miss + self.change)

    def tell(self, state: GameState) -> str:
        return f"{self.player} {'will miss a turn' if self.change > 0 else 'was skipped'}."


@dataclass(frozen=True)
class OptionSet(Event, stored_as="option_set"):
    option: str
    label: str
    value: object

    def apply(self, state: GameState) -> None:
        state.set_option(self.option, self.value)

    def tell(self, state: GameState) -> str:
        if isinstance(self.value, list) and not all(isinstance(n, int) for n in self.value):
            return f"House rule: “{self.label}” was changed."
        value = ("on" if self.value else "off") if isinstance(self.value, bool) else self.value
        return f"House rule: “{self.label}” is now {value}."


@dataclass(frozen=True)
class Noted(Event, stored_as="noted"):
    text: str

    def tell(self, state: GameState) -> str:
        return f"Note: {self.text}"


@dataclass(frozen=True)
class Rolled(Event, stored_as="rolled"):
    faces: list[str]
    by_app: bool

    def apply(self, state: GameState) -> None:
        state.dice = tuple(self.faces)
        state.chances_used += len(self.draws())

    def draws(self) -> Sequence[Draw]:
        return [Draw(DIE, face) for face in self.faces] if self.by_app else ()

    def tell(self, state: GameState) -> str:
        return f"{'The app rolled' if self.by_app else 'The dice showed'} {listing(self.faces)}."


@dataclass(frozen=True)
class DeckLaid(Event, stored_as="deck_laid"):
    deck: str
    cards: list[str]

    def apply(self, state: GameState) -> None:
        state.holders[self.deck] = dict.fromkeys(self.cards, STOCK)


@dataclass(frozen=True)
class Reshuffled(Event, stored_as="reshuffled"):
    deck: str

    def apply(self, state: GameState) -> None:
        state.holders[self.deck] |= dict.fromkeys(state.cards_of(DISCARDS, self.deck), STOCK)

    def tell(self, state: GameState) -> str:
        return f"The {self.deck} deck was reshuffled."


@dataclass(frozen=True)
class CardMoved(Event, stored_as="card_moved"):
    deck: str
    card: str
    source: str
    target: str
    by_app: bool = False

    def apply(self, state: GameState) -> None:
        state.holders[self.deck][self.card] = self.target
        state.chances_used += int(self.by_app)

    def draws(self) -> Sequence[Draw]:
        return [Draw(self.deck, self.card)] if self.by_app else ()

    def tell(self, state: GameState) -> str:
        if self.target == DISCARDS:
            return f"{self.source} discarded {self.deck} card {self.card}."
        return f"{self.target} drew {self.deck} card {self.card}."
