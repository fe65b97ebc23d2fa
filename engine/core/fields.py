"""Typed fields. One declaration reads a file, checks an action and builds a form."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

from engine.core import names

MAX_AMOUNT = 10**9
MAX_TEXT = 2000
MAX_PATH = 2000

Values = Mapping[str, Any]
"""Values by key. Those of declared fields are checked; any other is kept as it was read."""

FieldType = Literal[
    "whole",
    "number",
    "text",
    "flag",
    "choice",
    "color",
    "names",
    "wholes",
    "cell",
    "cells",
    "cell_lists",
    "name_lists",
    "records",
    "any",
]
"""An `any` is checked by the rule that reads it."""


@dataclass(frozen=True)
class Field:
    key: str
    label: str
    type: FieldType
    default: Any = None
    """None makes the field required."""
    low: float = 0
    high: float = MAX_AMOUNT
    choices: tuple[str, ...] = ()
    """All that a `choice` may be. For a `text`, what is offered beside typing."""
    refers: str = ""
    """What its text names: `places`, `edges`, `zones`, the key of a catalog or a list, or in an
    action `players`, `accounts` or `decks`. Renaming follows these."""
    parts: tuple["Field", ...] = ()
    """The fields of each of its records."""
    unit: str = ""
    echoed_by: str = ""
    """The key of a field that stands in while this one is empty. It follows a rename too."""
    heading: str = ""
    """What a long form lists it under."""
    unset: str = ""
    """The words to show for the lowest figure, or for no figures, where that means not used."""
    lines: int = 0
    """For a `text` of sentences: how many lines a card's form gives it to begin with."""

    def of(self, values: Values) -> Any:
        return values.get(self.key, self.default)


def under(heading: str, *fields: Field) -> tuple[Field, ...]:
    return tuple(replace(field, heading=heading) for field in fields)


def with_field(values: Values, field: Field, value: Any) -> Values:
    """An optional field that is emptied leaves the file."""
    is_empty = value is None or value in ("", [], ()) or value is False
    if is_empty and field.default is not None and (value is None or not field.default):
        return {key: old for key, old in values.items() if key != field.key}
    return {**values, field.key: value}


class FieldError(ValueError):
    """A value of the wrong type or range. Whoever catches it adds the file and place."""

    def __init__(self, key: str, message: str) -> None:
        super().__init__(message)
        self.key = key


def shown(value: object) -> str:
    """A value as the user wrote it, for a message."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int) and abs(value) > 10**30:
        return "a huge number"
    if isinstance(value, dict):
        return "a table"
    if value is None:
        return "null"
    return f'"{names.shorten(value)}"' if isinstance(value, str) else names.shorten(str(value))


def wrong(key: str, wanted: str, value: object) -> FieldError:
    return FieldError(key, f"{key} must be {wanted}, not {shown(value)}.")


def whole(key: str, value: object, low: float = 0, high: float = MAX_AMOUNT) -> int:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, int) or not low <= value <= high:
        quotes = " without quotes" if isinstance(value, str) else ""
        raise wrong(key, f"a whole number from {low:,.0f} to {high:,.0f}{quotes}", value)
    return value


def number(key: str, value: object, low: float, high: float) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not low <= value <= high:
        quotes = " without quotes" if isinstance(value, str) else ""
        raise wrong(key, f"a number from {low:,g} to {high:,g}{quotes}", value)
    return float(value)


def text(key: str, value: object) -> str:
    if not isinstance(value, str):
        raise wrong(key, "text in quotes", value)
    if len(value) > MAX_TEXT:
        raise FieldError(key, f"{key} is longer than the limit of {MAX_TEXT:,} letters.")
    if not value.isascii() and any("\ud800" <= letter <= "\udfff" for letter in value):
        raise FieldError(key, f"{key} holds a broken character. Send it as UTF-8.")
    return value.strip()


def choice(key: str, value: object, choices: tuple[str, ...]) -> str:
    if value in choices:
        return str(value)
    word = text(key, value)
    found = names.find(word, choices)
    if found is None:
        raise FieldError(key, f"{key} cannot be {shown(word)}. {names.hint(word, choices)}")
    return found


def color(key: str, value: object) -> str:
    word = text(key, value).lower()
    digits = word[1:]
    is_hex = word[:1] == "#" and len(digits) in (3, 6) and not digits.strip("0123456789abcdef")
    if not is_hex and not (word.isascii() and word.isalpha()):
        raise wrong(key, 'a colour such as "#88aa55" or "olive"', value)
    return word


def items(key: str, value: object) -> list[Any]:
    if not isinstance(value, list | tuple):
        raise wrong(key, "a list in [brackets]", value)
    return list(value)


def cells(key: str, value: object) -> list[tuple[int, int]]:
    """A list of cells. One cell alone counts as a list of one."""
    listed = items(key, value)
    if len(listed) > MAX_PATH:
        raise FieldError(key, f"{key} is longer than the limit of {MAX_PATH:,} cells.")
    found = []
    for cell in [listed] if listed and type(listed[0]) is int else listed:
        if not isinstance(cell, list | tuple) or len(cell) != 2:
            raise wrong(key, "a list of cells, each [column, row]", cell)
        found.append((whole(key, cell[0], -MAX_AMOUNT), whole(key, cell[1], -MAX_AMOUNT)))
    return found


def table(key: str, value: object, known: Iterable[str] = ()) -> dict[str, Any]:
    """A copy of a table, in which the `known` keys are spelt as declared."""
    if type(value) is not dict and not isinstance(value, Mapping):
        raise wrong(key, "a table", value)
    keywords = set(known)
    if keywords.issuperset(value):
        return dict(value)
    result: dict[str, Any] = {}
    for written, item in value.items():
        name = written if written in keywords else written.strip().lower()
        name = name if name in keywords else written
        if name in result:
            raise FieldError(name, f"{name} is given twice, in different letter case. Keep one.")
        result[name] = item
    return result


def read_value(field: Field, value: object) -> Any:
    key = field.key
    if type(value) is int and field.type == "whole" and field.low <= value <= field.high:
        return value
    match field.type:
        case "text":
            return text(key, value)
        case "whole":
            return whole(key, value, field.low, field.high)
        case "number":
            return number(key, value, field.low, field.high)
        case "choice":
            return choice(key, value, field.choices)
        case "color":
            return color(key, value)
        case "flag":
            if not isinstance(value, bool):
                raise wrong(key, "true or false, without quotes", value)
            return value
        case "names":
            listed = [value] if isinstance(value, str) else items(key, value)
            return [name for item in listed if (name := text(key, item))]
        case "wholes":
            return [whole(key, item, field.low, field.high) for item in items(key, value)]
        case "cell":
            found = cells(key, value)
            if len(found) != 1:
                raise wrong(key, "one cell, written [column, row]", value)
            return found[0]
        case "cells":
            return cells(key, value)
        case "cell_lists":
            return [cells(key, item) for item in items(key, value)]
        case "name_lists":
            return [read_value(Field(key, "", "names"), item) for item in items(key, value)]
        case "records":
            return [read_values(field.parts, item, key) for item in items(key, value)]
        case "any":
            return value


def read_values(fields: tuple[Field, ...], raw: object, key: str = "this") -> dict[str, Any]:
    """Check the declared fields that are given, insist on the required, and keep the rest."""
    values = table(key, raw, [field.key for field in fields])
    for field in fields:
        if field.key in values:
            values[field.key] = read_value(field, values[field.key])
        elif field.default is None:
            raise missing(field.key, values)
    return values


def missing(key: str, given: Iterable[str]) -> FieldError:
    slip = names.nearest(key, given)
    advice = f'Is "{slip}" a slip for it?' if slip else "Add it."
    return FieldError(slip or key, f"{key} is missing. {advice}")
