"""Putting the cells of one row into the values of a card or a place."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from engine.board.model import Map
from engine.core import names
from engine.core.fields import Field, FieldError, Values
from engine.editing.decks import key_in
from engine.editing.references import known_names
from engine.formats.tables.cells import cell_text, read_cell, read_undeclared
from engine.formats.tables.columns import Column, declared
from engine.formats.tables.sheet import ErrorCell

Cells = Mapping[Column, str]
_NOUNS = {"places": "place", "edges": "named edge"}


class RowError(Exception):
    def __init__(self, faults: list[tuple[Column, str]]) -> None:
        super().__init__(faults[0][1])
        self.faults = faults


class RowReader:
    """A cell that still reads as its value is written changes nothing, and is never a fault."""

    def __init__(
        self,
        board: Map,
        fields: tuple[Field, ...],
        decimal: str = "",
        adds_goods: bool = False,
        in_place: bool = False,
    ) -> None:
        """Places may bring new goods. Cells typed `in_place` never take other keys with them."""
        self._fields, self._decimal = fields, decimal
        self._adds_goods, self._in_place = adds_goods, in_place
        self._known = cache(lambda refers: {names.fold(n): n for n in known_names(board, refers)})

    def _spelt(self, field: Field, name: str) -> str:
        known = self._known(field.refers)
        if found := known.get(names.fold(name)):
            return found
        if self._adds_goods and field.refers not in _NOUNS:
            return known.setdefault(names.fold(name), name)
        noun = (
            field.label.lower()
            if field.type == "text"
            else _NOUNS.get(field.refers, "such name as")
        )
        advice = names.hint(name, known.values()) if known else "Put it on the map first."
        raise FieldError(field.key, f'There is no {noun} "{names.shorten(name)}". {advice}')

    def _parsed(self, column: Column, text: str) -> Any:
        if isinstance(text, ErrorCell):
            raise FieldError(column.field.key, text)
        if not column.is_declared:
            return read_undeclared(text)
        return read_cell(column.field, text, self._decimal)

    def _value(self, column: Column, text: str) -> Any:
        value, field = self._parsed(column, text), column.field
        if field.refers and field.type == "names":
            return [self._spelt(field, name) for name in value]
        return self._spelt(field, value) if field.refers and field.type == "text" else value

    def value(self, column: Column, text: str) -> Any:
        """Of one cell that is not empty. Raises `RowError`."""
        try:
            return self._value(column, text)
        except FieldError as error:
            raise RowError([(column, str(error))]) from None

    def plain(self, column: Column, text: str) -> str:
        """The cell as it would be exported, or as it is if it cannot be read."""
        try:
            value = self._parsed(column, text) if text else None
        except FieldError:
            return text
        return cell_text(value, column.field if column.is_declared else None)

    def _put(self, holder: dict[str, Any], column: Column, text: str, is_new: bool) -> None:
        key = key_in(holder, column.field.key)
        if not text and self._in_place and not column.is_declared and not column.records:
            holder[key] = ""  # or the column would go with its last value
        elif not text:
            holder.pop(key, None)
        elif (
            (value := self._value(column, text)) != column.field.default or is_new or key in holder
        ):
            holder[key] = value

    def values(self, old: Values | None, cells: Cells) -> dict[str, Any]:
        """`old` with these cells put in. What has no cell stays. Raises `RowError`."""
        before = old or {}
        values, faults = dict(before), []
        lists: dict[Field, list[dict[str, Any]]] = {}
        for column, text in cells.items():
            if text == column.text(before):
                continue
            holder = values
            if column.records:
                if column.records not in lists:
                    lists[column.records] = [dict(r) for r in before.get(column.records.key, ())]
                records = lists[column.records]
                records += ({} for _ in range(column.index + 1 - len(records)))
                holder = records[column.index]
            try:
                self._put(holder, column, text, is_new=old is None)
            except FieldError as error:
                faults.append((column, str(error)))
        for field, records in lists.items():
            values[field.key] = self._records(field, records, before, cells, faults)
        faults += _missing(self._fields, values, faults)
        if faults:
            raise RowError(faults)
        return values

    def _records(
        self,
        field: Field,
        records: list[dict[str, Any]],
        before: Values,
        cells: Cells,
        faults: list[tuple[Column, str]],
    ) -> list[Values]:
        parts, given = {part.key for part in field.parts}, {column.path for column in cells}
        old, kept = before.get(field.key, ()), list[Values]()
        for index, record in enumerate(records):
            if parts.isdisjoint(record):
                continue
            faults += _missing(field.parts, record, faults, field, index)
            is_other = index < len(old) and any(
                part.refers and record.get(part.key) != old[index].get(part.key)
                for part in field.parts
            )
            if is_other and not self._in_place:  # its other keys were about what it named before
                record = {
                    k: v for k, v in record.items() if k in parts or (field.key, index, k) in given
                }
            kept.append(record)
        return kept


def _missing(
    fields: tuple[Field, ...],
    values: Values,
    faults: list[tuple[Column, str]],
    records: Field | None = None,
    index: int = 0,
) -> list[tuple[Column, str]]:
    lacking = (
        declared(f, records, index) for f in fields if f.default is None and f.key not in values
    )
    return [
        (column, f"{column.heading} is empty. Fill it in.")
        for column in lacking
        if all(column.path != other.path for other, _ in faults)
    ]
