"""From an action, as sent or typed, to a decision."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from engine.books import chance, money, seating
from engine.books.entries import Entry
from engine.books.events import Event, Noted, OptionSet
from engine.books.ruleset import Action, Amendment, Decision, RuleSet
from engine.books.state import Table, TurnId
from engine.core import fields, names
from engine.core.errors import Impossible
from engine.core.fields import Field, FieldError, Values

_FORCE = Field("force", "Do it anyway", "flag", False)
_NOUNS = {"players": "player", "accounts": "player", "decks": "deck", "companies": "company"}


class Request(NamedTuple):
    """An action that has been read."""

    action: Action
    values: Values
    """Every field, checked, with names spelt as at the table."""
    asked: Values
    """Those that were given, as an entry stores them."""

    @property
    def is_forced(self) -> bool:
        return bool(self.values["force"])


def apply(table: Table, number: int, events: Iterable[Event]) -> None:
    table.entry = number
    for event in events:
        event.apply(table)


def choices(table: Table, refers: str) -> Collection[str]:
    """What a field of an action may name."""
    match refers:
        case "players":
            return table.seats
        case "accounts":
            return table.accounts
        case "companies":
            return list(table.companies)
        case "decks":
            return list(table.holders)
    return ()


def _spelt(table: Table, refers: str, name: str) -> str:
    known = choices(table, refers)
    found = name if name in known else names.find(name, known)
    if found is None:
        noun = "player or company" if refers == "accounts" and table.companies else _NOUNS[refers]
        raise Impossible(
            f'There is no {noun} called "{names.shorten(name)}". {names.hint(name, known)}'
        )
    return found


def _as_text(value: object) -> object:
    """A card or a die's face may be given as a bare number."""
    if isinstance(value, list):
        return [str(item) if type(item) is int else item for item in value]
    return str(value) if type(value) is int else value


def _checked(table: Table, field: Field, value: object) -> Any:
    checked = fields.read_value(
        field, _as_text(value) if field.type in ("text", "names") else value
    )
    if field.refers not in _NOUNS:
        return checked
    if field.type == "names":
        return [_spelt(table, field.refers, name) for name in checked]
    return _spelt(table, field.refers, checked)


def _refuse_slips(declared: Sequence[Field], given: Values) -> None:
    absent = [field.key for field in declared if field.key not in given]
    for key in list(given.keys() - {field.key for field in declared})[:20]:
        if meant := names.nearest(key, absent):
            raise Impossible(f'This action has no "{key}". Did you mean "{meant}"?')


def _amend(entries: Sequence[Entry], action: Values) -> Amendment:
    amount, replacement = action["amount"], action["with"]
    if (amount < 0) == (replacement == ()):
        raise Impossible(
            'Give the right "amount", 0 to strike the entry out, or the action that it should '
            'have been as "with".'
        )
    if amount >= 0:
        return Amendment(action["entry"], amount=amount, is_same_move=True)
    if not isinstance(replacement, dict):
        raise Impossible('"with" is an action, such as {"do": "end_turn"}.')
    return Amendment(action["entry"], replacement)


_AMEND = Action(
    "amend",
    "Correct an entry",
    (
        Field("entry", "Entry", "whole", low=1),
        Field("amount", "Right amount", "whole", -1),
        Field("with", "In its place", "any", ()),
    ),
    amends=_amend,
)
_ALSO = Field("also", "Later entries to strike out too", "wholes", (), low=1)


class Referee:
    def __init__(self, rules: RuleSet) -> None:
        self.rules = rules
        setting = (Field("option", "Option", "text"), Field("value", "Value", "any"))
        common = (
            *([money.TRANSFER] if rules.has_money else []),
            _AMEND,
            *seating.actions(rules),
            *chance.actions(rules),
            Action("set_option", "House rule", setting, self._set_option, any_time=True),
            Action("note", "Note", (Field("text", "Note", "text"),), _note, any_time=True),
        )
        kept = (action for action in common if action.name not in rules.omits)
        self.actions = {action.name: action for action in (*kept, *rules.actions)}
        self._names = tuple(self.actions)

    def action_of(self, stored: Values) -> Action:
        return self.actions[stored["do"]]

    def read(self, table: Table, raw: object) -> Request:
        if not isinstance(raw, dict) or not all(isinstance(key, str) for key in raw):
            raise Impossible('An action is one JSON object, such as {"do": "end_turn"}.')
        try:
            given = raw if "do" in raw else fields.table("the action", raw, ("do",))
            if "do" not in given:
                raise fields.missing("do", given)
            action = self.actions[fields.choice("do", given["do"], self._names)]
            declared = (
                (*action.fields, _FORCE, _ALSO) if action.amends else (*action.fields, _FORCE)
            )
            given = fields.table("the action", given, ["do", *(field.key for field in declared)])
            asked, values = {"do": action.name}, {}
            for field in declared:
                if field.key in given:
                    asked[field.key] = values[field.key] = _checked(table, field, given[field.key])
                elif field.default is None:
                    raise fields.missing(field.key, given)
                else:
                    values[field.key] = field.default
        except FieldError as error:
            raise Impossible(str(error)) from None
        if len(given) > len(asked):
            _refuse_slips(declared, {key: given[key] for key in given if key != "do"})
        return Request(action, values, asked)

    def ruling(self, table: Table, request: Request) -> Decision:
        """What the action's own rule says. Changes nothing."""
        assert request.action.decide
        try:
            return request.action.decide(table, request.values)
        except FieldError as error:
            raise Impossible(str(error)) from None

    def completed(self, table: Table, decision: Decision) -> Decision:
        """With whatever follows from its events."""
        more = self.rules.aftermath(table, decision.events)
        return replace(decision, events=[*decision.events, *more]) if more else decision

    def decide(self, table: Table, raw: object) -> tuple[Decision, bool]:
        """The decision, and whether the table overrules its refusals. Changes nothing."""
        request = self.read(table, raw)
        if request.action.amends:
            raise Impossible("Only a game with a history can be corrected.")
        return self.completed(table, self.ruling(table, request)), request.is_forced

    def resume(self, table: Table, turn: TurnId) -> Sequence[Event]:
        """The events that bring the game to a turn that the table is known to have played."""
        if self.rules.resume:
            return self.completed(table, Decision(self.rules.resume(table, turn))).events
        if not turn.who or not table.follows_turns:
            return ()
        action = {"do": "give_turn", "player": turn.who, "round": int(turn.round)}
        return self.decide(table, action)[0].events

    def _set_option(self, table: Table, action: Values) -> Decision:
        options = {option.key: option for option in self.rules.all_options}
        option = options[fields.choice("option", action["option"], tuple(options))]
        value = fields.read_value(option, action["value"])
        for fault in self.rules.faults({**table.options, option.key: value}):
            raise Impossible(fault)
        before, after = (
            self.rules.implied_options({**table.options, **change})
            for change in ({}, {option.key: value})
        )
        # A variant brings its figures with it, and takes them away again.
        follow = {key: options[key].default for key in before if key not in after} | {
            key: after[key] for key in after if key not in before
        }
        changes = {option.key: value, **follow}
        if value and (needed := self.rules.needs.get(option.key)) and not table.options[needed]:
            changes[needed] = True
        return Decision([OptionSet(key, options[key].label, new) for key, new in changes.items()])


def _note(table: Table, action: Values) -> Decision:
    if not action["text"]:
        raise Impossible("The note is empty.")
    return Decision([Noted(action["text"])])
