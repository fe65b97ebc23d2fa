"""The short lines that a banker types: a payment, or an action by its name."""

from typing import Any

from engine.books.actions import PlayerAction
from engine.books.ruleset import RuleSet
from engine.books.state import GameState
from engine.core import names
from engine.core.errors import Impossible
from engine.core.fields import Field
from engine.play.typed_payments import EXAMPLES, amount_of, read_payment, take_account, whole_number

COMMANDS = "Type roll, with what real dice show; or next, undo, redo, or note and some text."


def _joined(words: list[str], rules: RuleSet[Any]) -> list[str]:
    """With the verb in small letters, and `pick up` as `pick_up`."""
    both = "_".join(words[:2]).lower()
    is_one = any(action.do == both for action in rules.actions)
    return [both, *words[2:]] if is_one else [words[0].lower(), *words[1:]]


def _value(field: Field, words: list[str], state: GameState) -> object:
    if field.type == "names":
        return " ".join(words).replace(",", " ").split()
    return amount_of(" ".join(words), state) if field.type == "whole" else " ".join(words)


def _filled(asked: list[Field], words: list[str], state: GameState) -> dict[str, Any] | None:
    """A word for each field. Any more belong to a list, or else to the last name."""
    if len(words) < len(asked) or (words and not asked):
        return None
    types = [field.type for field in asked]
    texts = [index for index, kind in enumerate(types) if kind == "text"]
    long = types.index("names") if "names" in types else texts[-1] if texts else 0
    if long + 1 < len(asked) and names.find(
        " ".join(words[long:]), state.known(asked[long].refers)
    ):
        return None  # the figure in "Big 4" is no price
    end = long + 1 + len(words) - len(asked)
    parts = [*([w] for w in words[:long]), words[long:end], *([w] for w in words[end:])]
    return {
        field.key: _value(field, part, state) for field, part in zip(asked, parts, strict=False)
    }


def _first_fit(
    forms: list[list[Field]], words: list[str], state: GameState
) -> dict[str, Any] | None:
    """A form with a word for each field comes first. If all fail, its error is the one to tell."""
    errors = []
    for form in sorted(forms, key=lambda form: (len(form) != len(words), -len(form))):
        try:
            if (values := _filled(form, words, state)) is not None:
                return values
        except Impossible as error:
            errors.append(error)
    if errors:
        raise errors[0]
    return None


def _command(words: list[str], state: GameState, rules: RuleSet[Any]) -> dict[str, Any] | None:
    verb, *rest = _joined(words, rules)
    if verb in ("undo", "redo") and not rest:
        return {"do": verb}
    if verb in ("next", "end") and not rest:
        return {"do": "end_turn"}
    if verb == "roll":
        return {"do": "roll", "faces": rest}
    if verb == "note":
        return {"do": "note", "text": " ".join(rest)}
    if verb == "strike" and len(rest) == 1:
        return {"do": "amend", "entry": whole_number(rest[0]), "amount": 0}
    if verb == "fix":
        if len(rest) != 2:
            raise Impossible("Type fix, the entry's number and the right amount: fix 3 17.")
        return {"do": "amend", "entry": whole_number(rest[0]), "amount": amount_of(rest[1], state)}
    forms = [form for action in rules.actions if action.do == verb for form in action.typed_forms()]
    values = _first_fit(forms, rest, state)
    return None if values is None else {"do": verb, **values}


def _explain_verb(words: list[str], rules: RuleSet[Any]) -> None:
    """If the line starts with one of the game's own, it has too few words or too many."""
    for action in rules.actions:
        if action.do == _joined(words, rules)[0]:
            verb = action.do.replace("_", " ")
            asked = [f.label.lower() for f in action.typed_forms()[-1]]
            after = f"and then: {', '.join(asked)}" if asked else "with nothing after it"
            raise Impossible(f'Type "{verb}" {after}.')


def _by_a_player(words: list[str], state: GameState, rules: RuleSet[Any]) -> dict[str, Any] | None:
    """`ann build 7`: one of the game's own actions, by a player who is named."""
    try:
        player, rest = take_account(words, state)
    except Impossible:
        return None
    if not rest or player not in state.seats or names.find(rest[0], state.accounts):
        return None
    for action in rules.actions:
        if action.do == _joined(rest, rules)[0] and issubclass(action, PlayerAction):
            if command := _command(rest, state, rules):
                return command | {"player": player}
            _explain_verb(rest, rules)
    return None


def parse_line(line: str, state: GameState, rules: RuleSet[Any]) -> dict[str, Any]:
    """The action that a line means. `undo` and `redo` come back as actions of those names."""
    text = line.strip()[:500].replace("−", "-").replace("–", "-")
    words = text.split()
    if not words:
        raise Impossible(EXAMPLES if rules.has_money else COMMANDS)
    is_name = rules.has_money and len(words) > 1 and names.find(words[0], state.accounts)
    if not is_name and (command := _command(words, state, rules)):
        return command
    if command := _by_a_player(words, state, rules):
        return command
    if not any(names.plain(name).startswith(names.plain(words[0])) for name in state.accounts):
        _explain_verb(words, rules)
    if not rules.has_money:
        raise Impossible(COMMANDS)
    return read_payment(text, state)
