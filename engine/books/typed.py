"""The short lines that a banker types: `ann +23`, `ann -17`, `ann bo 4`."""

import re
from collections.abc import Collection
from typing import Any

from engine import names
from engine.books.ledger import BANK
from engine.books.ruleset import Impossible, RuleSet
from engine.books.table import Table

EXAMPLES = "Type ann +23, ann -17, or ann bo 4 for Ann paying Bo."
COMMANDS = "Type roll, with what real dice show; or next, undo, redo, or note and some text."
_FILLERS = {"to", "pays", "pay", ">", "->", "→"}
_AMOUNT = re.compile(r"([+-]?)\s*[$€£]?\s*([+-]?)(\d[\d.,']*)(?:\s+(.*))?\Z", re.ASCII)


def whole_number(written: str) -> int:
    if len(written) > 20:
        raise Impossible("That amount is too large. The limit is 1,000,000,000.")
    if not re.fullmatch(r"\d+|\d{1,3}([,.']\d{3})+", written, re.ASCII):
        raise Impossible(f"Amounts are whole numbers, and {written} is not one.")
    return int(re.sub(r"\D", "", written))


def _take_account(text: str, accounts: Collection[str], seats: Collection[str]) -> tuple[str, str]:
    """The account that `text` starts with, by whole name or first letters, and the rest."""
    words = text.split()
    for count in range(min(len(words), 8), 0, -1):
        phrase = " ".join(words[:count])
        # The amount may be typed against the name, as in "ann+23".
        for name, stuck in ((phrase, ""), *re.findall(r"(.+?)([+-]\d.*)\Z", phrase)):
            if found := names.find(name, accounts):
                return found, " ".join([stuck, *words[count:]]).strip()
    word, stuck = (re.findall(r"(.+?)([+-]\d.*)\Z", words[0]) or [(words[0], "")])[0]
    starting = [name for name in seats if names.fold(name).startswith(names.fold(word))]
    if len(starting) > 1:
        raise Impossible(f'"{word}" could be {" or ".join(starting)}. Type more of the name.')
    if not starting and not BANK.startswith(word.lower()):
        raise Impossible(
            f'There is no player called "{names.shorten(word)}". {names.hint(word, accounts)}'
        )
    return (starting or [BANK])[0], " ".join([stuck, *words[1:]]).strip()


def _joined(words: list[str], rules: RuleSet) -> list[str]:
    """With the verb in small letters, and `pick up` as `pick_up`."""
    both = "_".join(words[:2]).lower()
    is_one = any(action.name == both for action in rules.actions)
    return [both, *words[2:]] if is_one else [words[0].lower(), *words[1:]]


def _command(words: list[str], rules: RuleSet) -> dict[str, Any] | None:
    verb, *rest = _joined(words, rules)
    if verb in ("undo", "redo") and not rest:
        return {"do": verb}
    if verb in ("next", "end") and not rest:
        return {"do": "end_turn"}
    if verb == "roll":
        return {"do": "roll", "faces": rest}
    if verb == "note":
        return {"do": "note", "text": " ".join(rest)}
    if verb == "fix":
        if len(rest) != 2:
            raise Impossible("Type fix, the entry's number and the right amount: fix 3 17.")
        return {"do": "amend", "entry": whole_number(rest[0]), "amount": whole_number(rest[1])}
    for action in rules.actions:
        if action.name == verb and (
            len(rest) == len(action.asked) or (rest and len(action.asked) == 1)
        ):
            return {"do": verb} | {
                field.key: whole_number(word) if field.type == "whole" else word
                for field, word in zip(
                    action.asked, [" ".join(rest)] if len(action.asked) == 1 else rest, strict=True
                )
            }
    return None


def _explain_verb(words: list[str], rules: RuleSet) -> None:
    """If the line starts with one of the game's own, it has too few words or too many."""
    for action in rules.actions:
        if action.name == _joined(words, rules)[0]:
            verb, asked = action.name.replace("_", " "), [f.label.lower() for f in action.asked]
            after = f"and then: {', '.join(asked)}" if asked else "with nothing after it"
            raise Impossible(f'Type "{verb}" {after}.')


def _deed_of(player: str, words: list[str], table: Table, rules: RuleSet) -> dict[str, Any] | None:
    """`ann build 7`: one of the game's own actions, by a player who is named."""
    if not words or player not in table.seats or names.find(words[0], table.accounts):
        return None
    for action in rules.actions:
        unasked = {field.key for field in action.fields if field not in action.asked}
        if action.name == _joined(words, rules)[0] and "player" in unasked:
            command = _command(words, rules)
            return command and command | {"player": player}
    return None


def parse_line(line: str, table: Table, rules: RuleSet) -> dict[str, Any]:
    """The action that a line means. `undo` and `redo` come back as actions of those names."""
    rest = line.strip()[:500].replace("−", "-").replace("–", "-")
    if not rules.has_money:
        if rest and (command := _command(rest.split(), rules)):
            return command
        if rest:
            _explain_verb(rest.split(), rules)
        raise Impossible(COMMANDS)
    if not rest:
        raise Impossible(EXAMPLES)
    accounts = table.accounts
    is_name = names.find(rest.split()[0], accounts) and len(rest.split()) > 1
    if not is_name and (command := _command(rest.split(), rules)):
        return command
    if not any(names.fold(name).startswith(names.fold(rest.split()[0])) for name in accounts):
        _explain_verb(rest.split(), rules)
    parties: list[str] = []
    while rest and len(parties) < 2:
        first, _, after = rest.partition(" ")
        if _AMOUNT.match(rest) and not (after and names.find(first, accounts)):
            break
        if parties and first.lower() in _FILLERS and not names.find(first, accounts):
            rest = after.strip()
            continue
        account, rest = _take_account(rest, accounts, [*table.seats, *table.companies])
        parties.append(account)
        if len(parties) == 1 and (deed := _deed_of(account, rest.split(), table, rules)):
            return deed
    found = _AMOUNT.match(rest)
    if not found:
        raise Impossible(f"The amount is missing. {EXAMPLES}")
    if (found[4] or "").isdecimal():
        raise Impossible(
            f"Is the amount {found[3]} or {found[3]}{found[4]}? Type it with no space."
        )
    sign, amount = found[1] or found[2], whole_number(found[3])
    if not parties and table.follows_turns and sign:
        parties = [table.turn]
    if len(parties) == 1 and sign:
        parties.insert(sign == "-", BANK)
    elif len(parties) == 1:
        raise Impossible(f"Does {parties[0]} get it or pay it? Type +{amount} or -{amount}.")
    elif not parties:
        raise Impossible(f"Whose money is it? {EXAMPLES}")
    elif sign:
        raise Impossible("With two names the first pays the second. Leave the sign out.")
    action = {"do": "transfer", "from": parties[0], "to": parties[1], "amount": amount}
    return action | ({"for": found[4].removeprefix("for ")} if found[4] else {})
