"""The columns that stand for a deck's or a place's fields."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from engine.board.model import Map
from engine.core.fields import Field, Values
from engine.core.names import fold, sentence
from engine.editing.decks import COUNT, cards_of, is_numbered, is_own, key_in
from engine.formats.tables.cells import cell_text
from engine.plugin.game import Deck

EXTRA = "Extra: "
"""Before the heading of a key that the game does not declare, which asks that it be kept."""
MAX_RECORDS = 50
_USUAL_RECORDS = 3
_LONGEST_LABEL = 16

Path = tuple[str, int, str]
"""Where a value is: the key of its records if it is in one, which record, and its own key."""


@dataclass(frozen=True, eq=False)
class Column:
    heading: str
    field: Field
    """For a column of a record, the part."""
    records: Field | None = None
    index: int = 0
    """Which of the records."""
    is_declared: bool = True

    @cached_property
    def path(self) -> Path:
        return self.records.key if self.records else "", self.index, self.field.key

    def holder(self, values: Values) -> Values | None:
        """The values that have its key. None for a record that is not there."""
        if not self.records:
            return values
        records: Sequence[Values] = values.get(self.records.key, ())
        return records[self.index] if self.index < len(records) else None

    def value(self, values: Values) -> Any:
        holder = self.holder(values) or {}
        return holder.get(key_in(holder, self.field.key))

    def text(self, values: Values) -> str:
        return cell_text(self.value(values), self.field if self.is_declared else None)


def _capital(key: str) -> str:
    capital = sentence(key)
    return capital if capital.lower() == key.lower() else key


def _title(field: Field) -> str:
    """A label that is a whole phrase makes a poor heading."""
    return field.label if len(field.label) <= _LONGEST_LABEL else _capital(field.key)


def declared(field: Field, records: Field | None = None, index: int = 0) -> Column:
    return Column(
        f"{_title(field)} {index + 1}" if records else _title(field), field, records, index
    )


def undeclared(key: str, marked: bool, records: Field | None = None, index: int = 0) -> Column:
    name = f"{records.key}.{index + 1}.{key}" if records else key
    field = Field(key, _capital(key), "text", "")
    return Column(EXTRA + name if marked else field.label, field, records, index, False)


def _other_keys(fields: Iterable[Field], holders: Iterable[Values]) -> list[str]:
    known = {fold(field.key) for field in fields}
    keys: dict[str, str] = {}
    for key in dict.fromkeys(key for values in holders for key in values):
        keys.setdefault(fold(key), key)
    return [key for folded, key in keys.items() if folded and folded not in known]


@dataclass(frozen=True, eq=False)
class Layout:
    """What a table is about: some declared fields, and the items that are there now."""

    fields: tuple[Field, ...]
    items: Sequence[Values]
    is_open: bool = False
    """Whether any heading makes a field, as in a maker's own deck."""

    @cached_property
    def extras(self) -> list[Column]:
        """For the keys that items have and the game does not declare."""
        found = [undeclared(k, not self.is_open) for k in _other_keys(self.fields, self.items)]
        for field in self.fields:
            lists = [field.of(item) for item in self.items] if field.type == "records" else []
            for index in range(max(map(len, lists), default=0)):
                records = [records[index] for records in lists if index < len(records)]
                found += [
                    undeclared(k, True, field, index) for k in _other_keys(field.parts, records)
                ]
        return found

    @cached_property
    def columns(self) -> list[Column]:
        found = []
        for field in self.fields:
            if field.type != "records":
                found.append(declared(field))
                continue
            count = max([_USUAL_RECORDS, *(len(field.of(item)) for item in self.items)])
            found += [declared(part, field, n) for n in range(count) for part in field.parts]
        return found + self.extras


def deck_layout(board: Map, deck: Deck, with_count: bool = False) -> Layout:
    """Any card may have a count, but a numbered deck shows the column only if it is used."""
    items = [card.fields for card in cards_of(board, deck)]
    wanted = with_count or not is_numbered(deck) or any(COUNT.key in item for item in items)
    lacking = all(field.key != COUNT.key for field in deck.fields)
    return Layout((*deck.fields, COUNT) if wanted and lacking else deck.fields, items, is_own(deck))
