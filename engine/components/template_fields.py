"""How a template names a card's fields, and how their values read."""

import re
import zlib
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from engine.core import names
from engine.core.fields import Values

PALETTE = tuple(
    f"cards.{name}" for name in ("blue", "red", "green", "purple", "ochre", "teal", "rose", "slate")
)
_BLANK = re.compile(r"\{\{|\}\}|\{([^{}]+)\}")


def shown(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return "yes" if value else ""
    if isinstance(value, float):
        return f"{value:.10g}"
    if isinstance(value, list | tuple):
        return ", ".join(map(shown, value))
    if isinstance(value, Mapping):
        return " ".join(map(shown, value.values()))
    return "" if value is None else str(value)


@lru_cache(maxsize=4096)
def field_key(name: str) -> str:
    return names.fold(name.replace("_", " "))


def by_key(values: Values) -> dict[str, Any]:
    """Templates name fields in any case."""
    return {field_key(key): value for key, value in values.items()}


def fields_in(text: str) -> list[str]:
    return [field_key(name) for name in _BLANK.findall(text) if name]


def filled(text: str, values: Values) -> str:
    """In one pass, so that braces in a card's own text stay as they are."""
    if "{" not in text:
        return text
    return _BLANK.sub(lambda at: shown(values.get(field_key(at[1]))) if at[1] else at[0][0], text)


def tint_for(name: str) -> str:
    return PALETTE[zlib.crc32(names.fold(name).encode()) % len(PALETTE)]
