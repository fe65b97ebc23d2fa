"""Rows become the cards of a deck. A row that stands for a card already there keeps that card."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from engine.board.model import Card, Map
from engine.core.names import counted, fold
from engine.editing import decks
from engine.editing.decks import COUNT, NUMBER
from engine.formats.tables.columns import Column, deck_layout
from engine.formats.tables.rows import RowError, RowReader
from engine.formats.tables.sheet import MAX_ROWS, ImportReport
from engine.formats.tables.table import HeadedTable, TableRow, entries, tally
from engine.plugin.game import Deck

Readers = dict[str, RowReader]
"""By decimal mark."""


def _one_for_each_copy(
    rows: Sequence[TableRow], readers: Readers, report: ImportReport
) -> Iterator[TableRow]:
    """Players know a numbered card by its number, so each copy is a card with its own."""
    total = 0
    for entry in rows:
        wanted = {column: text for column, text in entry.cells.items() if column.field is COUNT}
        try:
            reader = readers[entry.table.decimal]
            count = reader.value(*wanted.popitem()) if entry.text(COUNT.key) else 1
        except RowError as error:
            entry.faults(report, error)
            count = 1
        if (total := total + count) > MAX_ROWS:
            entry.fault(report, COUNT.key, f"It passes the limit of {MAX_ROWS:,} cards in a deck.")
            return
        if not count:
            report.skipped.append(f"{entry.table.sheet.where}, row {entry.number}: its count is 0.")
        entry = entry.without(COUNT.key)
        for copy in range(count):
            yield entry if entry.text(NUMBER) and not copy else entry.without(NUMBER)


def _pair_up(
    rows: Sequence[TableRow], cards: Sequence[Card], readers: Readers, numbered: bool
) -> dict[int, Card]:
    """The card that each row stands for: the one it equals, or has the number, title or text of."""
    pairs: dict[int, Card] = {}
    used: set[int] = set()

    @lru_cache(maxsize=1024, typed=True)  # costs and counts repeat all down a column
    def compared(decimal: str, column: Column, cell: str) -> str:
        return fold(readers[decimal].plain(column, cell))

    def pair_by(key: str, eligible: Callable[[TableRow], bool]) -> None:
        indexes: dict[tuple[Column, ...], dict[tuple[str, ...], deque[Card]]] = {}
        for row, entry in enumerate(rows):
            if row in pairs or len(used) == len(cards) or not eligible(entry):
                continue
            if key and not entry.text(key):
                continue
            columns = tuple(c for c in entry.cells if not key or c.path == ("", 0, key))
            if columns not in indexes:
                index = indexes.setdefault(columns, defaultdict(deque))
                for card in cards:
                    index[tuple(fold(c.text(card.fields)) for c in columns)].append(card)
            decimal = entry.table.decimal
            alike = indexes[columns][tuple(compared(decimal, c, entry.cells[c]) for c in columns)]
            while alike and alike[0].id in used:
                alike.popleft()
            if alike:
                pairs[row] = alike[0]
                used.add(alike[0].id)

    def has_number(entry: TableRow) -> bool:
        return numbered and bool(entry.text(NUMBER))

    for key in ("", NUMBER):
        pair_by(key, has_number)
    for key in ("", "title", "text"):
        pair_by(key, lambda entry: not has_number(entry))
    return pairs


def _check_numbers(
    made: Sequence[tuple[TableRow, Card]], old: Sequence[Card], report: ImportReport
) -> None:
    """Cards that shared a number before may go on doing so."""
    had = {card.id: card.fields.get(NUMBER) for card in old}
    first: dict[int, tuple[TableRow, Card]] = {}
    for entry, card in made:
        if number := card.fields.get(NUMBER):
            other_entry, other = first.setdefault(number, (entry, card))
            if other is not card and not had.get(card.id) == had.get(other.id) == number:
                cause = f"Row {other_entry.number} has the number {number} too. Choose another."
                entry.fault(report, NUMBER, cause)


def _unnumbered_where_taken(board: Map, cards: Sequence[Card], report: ImportReport) -> list[Card]:
    taken = decks.taken_numbers(board)
    if count := sum(card.fields.get(NUMBER) in taken for card in cards):
        report.remarks.append(f"{counted(count, 'card')} got a new number, since theirs was taken.")
    return [
        replace(
            card, fields={k: v for k, v in card.fields.items() if k != NUMBER or v not in taken}
        )
        for card in cards
    ]


def import_deck(
    board: Map,
    deck: Deck,
    tables: Sequence[HeadedTable],
    add: bool,
    report: ImportReport,
    progress: Callable[[int, int], None],
) -> Map:
    """New cards of a numbered deck may still lack their numbers."""
    old, numbered = decks.cards_of(board, deck), decks.is_numbered(deck)
    layout, what = deck_layout(board, deck, with_count=True), f'the deck "{deck.name}"'
    readers = {table.decimal: RowReader(board, layout.fields, table.decimal) for table in tables}
    rows = [entry for table in tables for entry in entries(table, layout, what, report)]
    if numbered and not any(COUNT.key in card.fields for card in old):
        rows = list(_one_for_each_copy(rows, readers, report))
    pairs = _pair_up(rows, () if add else old, readers, numbered)
    made: list[tuple[TableRow, Card]] = []
    for row, entry in enumerate(rows):
        if report.is_full:
            break
        if row % 200 == 0:
            progress(row, len(rows))
        card = pairs.get(row)
        try:
            values = readers[entry.table.decimal].values(card.fields if card else None, entry.cells)
        except RowError as error:
            if not row or entry.number != rows[row - 1].number:  # once for all its copies
                entry.faults(report, error)
            continue
        if card is None or card.fields != values:
            card = replace(card, fields=values) if card else Card(deck.name, fields=values)
        made.append((entry, card))
    cards = [card for _, card in made]
    if numbered:
        _check_numbers(made, old, report)
    if add:
        cards = [*old, *(_unnumbered_where_taken(board, cards, report) if numbered else cards)]
    report.summary.append(f'Deck "{deck.name}", {tally("card", old, cards)}')
    return decks.with_cards(board, deck, cards)
