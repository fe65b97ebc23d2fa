"""Dataclasses that say how they are read: `cost: Annotated[int, Ask("Cost", low=1)] = 4`.

The one declaration gives the `Field`s that check input and build a form, and the typed value that
the rules use. A trailing underscore, as in `from_`, is no part of a key.
"""

import dataclasses
from collections.abc import Callable
from dataclasses import MISSING, dataclass, is_dataclass
from functools import cache, partial
from types import NoneType, UnionType
from typing import Any, Literal, NamedTuple, TypeVar, Union, get_args, get_origin, get_type_hints

from engine.core.fields import MAX_AMOUNT, Field, FieldType, Values

Declared = TypeVar("Declared")

_TYPES: dict[object, FieldType] = {
    int: "whole",
    float: "number",
    bool: "flag",
    str: "text",
    object: "any",
    tuple[int, int]: "cell",
    tuple[tuple[int, int], ...]: "cells",
    tuple[str, ...]: "names",
    tuple[int, ...]: "wholes",
}
_UNSET: dict[FieldType, object] = {"whole": -1, "cell": (), "text": "", "choice": ""}
"""What a form holds for a value of None."""


@dataclass(frozen=True)
class Ask:
    """What a `Field` needs beyond the attribute's name, type and default."""

    label: str
    low: float = 0
    high: float = MAX_AMOUNT
    choices: tuple[str, ...] = ()
    refers: str = ""
    unit: str = ""
    heading: str = ""
    unset: str = ""
    lines: int = 0
    type: FieldType | None = None


class _Attribute(NamedTuple):
    name: str
    default: object
    field: Field
    convert: Callable[[Any], object] | None


def _records(kind: type, rows: list[Values]) -> tuple[object, ...]:
    return tuple(build(kind, row) for row in rows)


def _cells(cells: list[list[int]]) -> tuple[tuple[int, ...], ...]:
    return tuple(map(tuple, cells))


def _attribute(declared: dataclasses.Field[Any], hint: object) -> _Attribute:
    kind, ask = get_args(hint)
    if get_origin(kind) in (Union, UnionType):
        (kind,) = (each for each in get_args(kind) if each is not NoneType)
    choices, parts = ask.choices, tuple[Field, ...]()
    convert: Callable[[Any], object] | None = None
    field_type: FieldType
    if get_origin(kind) is Literal:
        field_type, choices = "choice", get_args(kind)
    elif kind in _TYPES:
        field_type = ask.type or ("choice" if choices else _TYPES[kind])
        if get_origin(kind) is tuple:
            convert = _cells if field_type == "cells" else tuple
    else:
        record = get_args(kind)[0]
        field_type, parts, convert = "records", fields_of(record), partial(_records, record)
    default = declared.default
    shown = None if default is MISSING else _UNSET[field_type] if default is None else default
    if field_type == "records" and isinstance(shown, tuple):
        shown = tuple(map(vars, shown))
    settings = vars(ask) | {"type": field_type, "choices": choices}
    field = Field(declared.name.rstrip("_"), default=shown, parts=parts, **settings)
    return _Attribute(declared.name, default, field, convert)


@cache
def _declared(kind: type) -> tuple[_Attribute, ...]:
    hints = get_type_hints(kind, include_extras=True)
    return tuple(_attribute(each, hints[each.name]) for each in dataclasses.fields(kind))


def _attributes(kind: type) -> tuple[_Attribute, ...]:
    return _declared(kind)  # mypy takes only a plain `type` as hashable


def fields_of(kind: type) -> tuple[Field, ...]:
    return tuple(attribute.field for attribute in _attributes(kind))


def field_of(kind: type, key: str) -> Field:
    return next(field for field in fields_of(kind) if field.key == key)


def build(kind: type[Declared], values: Values) -> Declared:
    """From values that have been checked. Keys that it does not declare are left out."""
    given = {}
    for name, default, field, convert in _attributes(kind):
        if field.key in values:
            value = values[field.key]
            if default is None and value in (field.default, []):
                continue
            given[name] = convert(value) if convert else value
    return kind(**given)


def _as_json(value: object) -> object:
    if isinstance(value, tuple):
        return list(map(_as_json, value))
    return values_of(value) if is_dataclass(value) else value


def values_of(declared: object) -> dict[str, Any]:
    """Those that differ from their defaults, as JSON would hold them."""
    return {
        field.key: _as_json(value)
        for name, default, field, _ in _attributes(type(declared))
        if (value := getattr(declared, name)) != default
    }
