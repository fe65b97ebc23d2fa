"""What each column of a maker's own deck is for, judged by its heading and its values."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from engine.board.model import Card
from engine.components.template_fields import field_key, shown
from engine.core import names

STANDARD = ("title", "text", "count", "picture", "number", "color", "icon", "locked")
"""The fields that the plain design has a place for, or that are not printed."""
_PICTURES = (".png", ".jpg", ".jpeg", ".svg", ".webp", ".gif", ".bmp")
_KIND = re.compile(r"(card )?(kind|type|class|faction|category|suit|element|family|school|typ)")
_FLAVOUR = re.compile(r"(flavou?r|quote|story|lore|snark)( ?text)?")
_COST = re.compile(r"(mana |card )?cost|price|mana")
_FLAGS = {"true", "false", "yes", "no"}
_AMOUNT = re.compile(r"(.+) (?:num|amount|qty|value)")
_LONGEST_BADGE = 7
_LONGEST_NAME = 32
_MOST_KINDS = 8


def is_picture_name(text: str) -> bool:
    return text.lower().endswith(_PICTURES) and "\n" not in text


def label_of(key: str) -> str:
    """A short word with no vowel, such as vp, is an abbreviation."""
    spaced = re.sub(r"(?<=[a-z])[A-Z](?=[a-z])", lambda at: f" {at[0].lower()}", key)
    spaced = spaced.replace("_", " ").strip()
    return names.sentence(re.sub(r"\b[b-df-hj-np-tv-xz]{2,3}\b", lambda w: w[0].upper(), spaced))


@dataclass
class DeckColumn:
    key: str
    """As a template names it."""
    label: str
    values: list[str]
    """Those that are not empty."""
    amount: "DeckColumn | None" = None
    """What is printed before it: Bonus num, for Bonus type."""

    @property
    def longest(self) -> int:
        return max(map(len, self.values)) + (self.amount.longest + 1 if self.amount else 0)


@dataclass
class Roles:
    count: int
    standard: dict[str, DeckColumn]
    title: DeckColumn | None = None
    kind: DeckColumn | None = None
    color: DeckColumn | None = None
    cost: DeckColumn | None = None
    flavour: DeckColumn | None = None
    badges: list[DeckColumn] = field(default_factory=list)
    texts: list[DeckColumn] = field(default_factory=list)
    kind_needs_label: bool = False
    has_own: bool = False
    """Whether any column is not a standard one."""


def _in_order(cards: Sequence[Card]) -> list[str]:
    """As in the table, so far as cards that lack the keys of their empty cells can tell."""
    rows = dict.fromkeys(tuple(card.fields) for card in cards)
    seen = list(dict.fromkeys(key for keys in rows for key in keys))
    sorter = TopologicalSorter[str](dict.fromkeys(seen, ()))
    for earlier, later in (pair for keys in rows for pair in pairwise(keys)):
        sorter.add(later, earlier)
    try:
        return list(sorter.static_order())
    except CycleError:
        return seen


def _columns(cards: Sequence[Card]) -> list[DeckColumn]:
    values: dict[str, list[str]] = defaultdict(list)
    for card in cards:
        for key, value in card.fields.items():
            if text := shown(value):
                values[field_key(key)].append(text)
    labels = {field_key(key): label_of(key) for key in _in_order(cards)}
    return [DeckColumn(key, label, values[key]) for key, label in labels.items() if values[key]]


def _is_words(column: DeckColumn) -> bool:
    values = {value.lower() for value in column.values}
    are_words = all(any(map(str.isalpha, value)) for value in values) and not values <= _FLAGS
    return 2 < column.longest <= _LONGEST_NAME and are_words


def _sorts_cards(column: DeckColumn, count: int) -> bool:
    kinds = len(set(column.values))
    return len(column.values) == count and 1 < kinds <= min(_MOST_KINDS, count / 2)


def _take(own: list[DeckColumn], fitting: list[DeckColumn]) -> DeckColumn | None:
    if not fitting:
        return None
    own.remove(fitting[0])
    return fitting[0]


def _join_amounts(own: list[DeckColumn]) -> None:
    by_key = {column.key: column for column in own}
    for amount in list(own):
        stem = _AMOUNT.fullmatch(amount.key)
        what = by_key.get(f"{stem[1]} type") if stem else None
        if what and not what.amount and len(what.values) >= len(amount.values):
            what.amount, what.label = amount, what.label.rpartition(" ")[0]
            own.remove(amount)


def roles_of(cards: Sequence[Card]) -> Roles:
    columns = _columns(cards)
    roles = Roles(len(cards), {column.key: column for column in columns if column.key in STANDARD})
    own = [column for column in columns if column.key not in STANDARD]
    roles.has_own = bool(own)
    own = [column for column in own if not all(map(is_picture_name, column.values))]
    roles.color = roles.standard.get("color") or _take(own, [c for c in own if c.key == "colour"])
    kinds = [c for c in own if _KIND.fullmatch(c.key) and c.longest <= _LONGEST_NAME]
    roles.kind = _take(own, kinds)
    roles.title = roles.standard.get("title") or _take(
        own, [c for c in own[:1] if own[1:] and _is_words(c) and 2 * len(c.values) > len(cards)]
    )
    if not roles.kind:
        roles.kind = _take(own, [c for c in own if _sorts_cards(c, len(cards)) and _is_words(c)])
        roles.kind_needs_label = True
    _join_amounts(own)
    roles.flavour = _take(own, [c for c in own if _FLAVOUR.fullmatch(c.key)])
    roles.cost = _take(own, [c for c in own if _COST.fullmatch(c.key) and c.longest <= 4])
    roles.badges = [column for column in own if column.longest <= _LONGEST_BADGE]
    roles.texts = [column for column in own if column.longest > _LONGEST_BADGE]
    return roles
