"""An action is what a player asks for. Its rule answers with a decision, and changes nothing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, ClassVar, NamedTuple

from engine.books.entries import Entry
from engine.books.events import Event
from engine.books.ledger import BANK
from engine.books.state import GameState
from engine.core.declared import Ask, fields_of, values_of
from engine.core.errors import Impossible
from engine.core.fields import Field, FieldType, Values

PlayerName = Annotated[str, Ask("Player", refers="players")]
EntryNumber = Annotated[int, Ask("Entry", low=1)]
BANKER = ""
"""The actor of an action that no seat may take."""
END, KEYPAD, CASH = "end", "keypad", "cash"
"""Groups that every screen knows: what ends the turn, what goes beside the keypad, and payments."""


class Refusal(NamedTuple):
    rule: str
    reason: str


@dataclass(frozen=True)
class Decision:
    """What would happen, and every rule against it."""

    events: Sequence[Event]
    refusals: Sequence[Refusal] = ()
    settled: "Action | None" = None
    """The action with what it left open filled in. A correction holds the entry to that."""

    def also(self, refusals: Sequence[Refusal]) -> "Decision":
        return replace(self, refusals=[*refusals, *self.refusals]) if refusals else self


@dataclass(frozen=True, kw_only=True)
class Action:
    """Its fields are checked before it is made, and names are spelt as at the table."""

    force: Annotated[bool, Ask("Do it anyway")] = False

    do: ClassVar[str]
    label: ClassVar[str]
    typed: ClassVar[tuple[str, ...]] = ()
    """The keys that a typed line gives, in each of its forms. By default, those required."""
    figure: ClassVar[str] = ""
    """The key that a corrected amount goes to. With none, it goes to the entry's one payment."""
    any_time: ClassVar[bool] = False
    """It belongs to nobody's turn."""
    passes_turn: ClassVar[bool] = False
    """Handing on the turn is all that it is for."""

    def __init_subclass__(cls, **declared: object) -> None:
        for name, value in declared.items():
            setattr(cls, name, value)

    def decide(self, state: Any) -> Decision:
        """Each game's actions take its own kind of state."""
        raise NotImplementedError

    def actor(self, state: Any) -> str:
        """The one player whose seat may take it, or `BANKER`."""
        acting: str = state.acting
        return BANKER if self.any_time else acting

    def is_slow(self, state: Any) -> bool:
        """Whether deciding it may take long enough to stall a window."""
        return False

    @classmethod
    def fields(cls) -> tuple[Field, ...]:
        return fields_of(cls)[1:]

    @classmethod
    def typed_forms(cls) -> list[list[Field]]:
        by_key = {field.key: field for field in cls.fields()}
        required = [field for field in cls.fields() if field.default is None]
        return [[by_key[key] for key in form.split()] for form in cls.typed] or [required]

    def as_json(self) -> dict[str, Any]:
        return {"do": self.do, **values_of(self)}


@dataclass(frozen=True, kw_only=True)
class PlayerAction(Action):
    """By the player in turn, unless it names another."""

    player: PlayerName = ""

    def actor(self, state: Any) -> str:
        return self.player or super().actor(state)

    def by(self, state: GameState) -> str:
        if not (player := self.player or state.acting):
            raise Impossible('It is nobody’s turn, so name the "player", as in: ann build 7.')
        return player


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


@dataclass(frozen=True, kw_only=True)
class Correction(Action, any_time=True):
    """An action on the history. It has an `amendment` in place of a decision."""

    also: Annotated[tuple[int, ...], Ask("Later entries to strike out too", low=1)] = ()

    def amendment(self, history: Sequence[Entry]) -> Amendment:
        raise NotImplementedError

    def is_slow(self, state: Any) -> bool:
        return True

    def decide(self, state: Any) -> Decision:
        raise Impossible("Only a game with a history can be corrected.")


@dataclass(frozen=True)
class Offer:
    """Something that a player may do now. Every screen shows these, and decides nothing."""

    label: str
    action: Action
    price: int | None = None
    """Below zero if the player is paid."""
    asks: tuple[str, ...] = ()
    """The keys still to fill in. The action holds a suggestion for each, where there is one."""
    choices: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """For a key that is asked, all that makes sense now."""
    group: str = ""
    """For a screen to put it among its like."""
    topic: str = ""
    """A small screen folds the offers of one topic into one button."""
    note: str = ""
    against: str = ""
    """Why it would be refused, whatever is filled in. Only the banker is then shown it."""

    @property
    def fields(self) -> list[Field]:
        """Those still to fill in."""
        declared = {each.key: each for each in self.action.fields()}
        for key, choices in self.choices.items():
            kind: FieldType = "names" if declared[key].type == "names" else "choice"
            declared[key] = replace(declared[key], type=kind, choices=tuple(choices))
        return [declared[key] for key in self.asks]


def overdraft(state: GameState, account: str, amount: int) -> list[Refusal]:
    if account == BANK or amount <= max(0, state.cash(account)):
        return []
    has, owes = state.money(state.cash(account)), state.money(amount)
    return [Refusal("overdraft", f"{account} has {has} and cannot pay {owes}.")]


def refuse_if(condition: object, rule: str, reason: str) -> list[Refusal]:
    return [Refusal(rule, reason)] if condition else []


def player_in_turn(state: GameState) -> str:
    if not state.follows_turns:
        raise Impossible('Turns are not followed in this game. Switch on the option "turns".')
    return state.turn
