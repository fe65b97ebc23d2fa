"""Payments, notes, house rules and corrections."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from engine.books.actions import (
    BANKER,
    Action,
    Amendment,
    Correction,
    Decision,
    EntryNumber,
    overdraft,
)
from engine.books.entries import Entry
from engine.books.events import Noted, OptionSet, Transfer
from engine.books.ledger import BANK
from engine.books.options import Options
from engine.books.state import GameState
from engine.core import fields
from engine.core.declared import Ask, fields_of
from engine.core.errors import Impossible


@dataclass(frozen=True)
class Pay(Action, do="transfer", label="Pay", figure="amount", any_time=True):
    from_: Annotated[str, Ask("From", refers="accounts")]
    to: Annotated[str, Ask("To", refers="accounts")]
    amount: Annotated[int, Ask("Amount", low=1)]
    for_: Annotated[str, Ask("For")] = ""

    def actor(self, state: GameState) -> str:
        return state.manager_of(self.to if self.from_ == BANK else self.from_)

    def decide(self, state: GameState) -> Decision:
        if self.from_ == self.to:
            raise Impossible("The payer and the payee are the same. Name two different accounts.")
        paid = Transfer(self.from_, self.to, self.amount, self.for_)
        return Decision([paid], overdraft(state, self.from_, self.amount))


@dataclass(frozen=True)
class Note(Action, do="note", label="Note", any_time=True):
    text: Annotated[str, Ask("Note")]
    player: Annotated[str, Ask("By", refers="players")] = BANKER

    def actor(self, state: GameState) -> str:
        return self.player

    def decide(self, state: GameState) -> Decision:
        if not self.text:
            raise Impossible("The note is empty.")
        return Decision([Noted(self.text)])


@dataclass(frozen=True)
class SetOption(Action, do="set_option", label="House rule", any_time=True):
    """The referee decides it, since it takes the game's `Options`."""

    option: Annotated[str, Ask("Option")]
    value: Annotated[object, Ask("Value")]

    def change(self, state: GameState, options: Options) -> Decision:
        known = {option.key: option for option in fields_of(options.kind)}
        key = fields.choice("option", self.option, tuple(known))
        value = fields.read_value(known[key], self.value)
        had = set(options.faults(state.options))
        for fault in options.faults({**state.options, key: value}):
            if fault not in had:
                raise Impossible(fault)
        before, after = map(options.implied, (state.options, {**state.options, key: value}))
        # A variant brings its figures with it, and takes them away again.
        changes = {key: value}
        changes |= {each: known[each].default for each in before if each not in after}
        changes |= {each: after[each] for each in after if each not in before}
        if value and (needed := options.needs.get(key)) and not state.options[needed]:
            changes[needed] = True
        return Decision([OptionSet(each, known[each].label, new) for each, new in changes.items()])


@dataclass(frozen=True)
class Amend(Correction, do="amend", label="Correct an entry"):
    entry: EntryNumber
    amount: Annotated[int | None, Ask("Right amount")] = None
    with_: Annotated[object, Ask("In its place")] = ()

    def amendment(self, history: Sequence[Entry]) -> Amendment:
        if (self.amount is None) == (self.with_ == ()):
            raise Impossible(
                'Give the right "amount", 0 to strike the entry out, or the action that it should '
                'have been as "with".'
            )
        if self.amount is not None:
            return Amendment(self.entry, amount=self.amount, is_same_move=True)
        if not isinstance(self.with_, dict):
            raise Impossible('"with" is an action, such as {"do": "end_turn"}.')
        return Amendment(self.entry, self.with_)
