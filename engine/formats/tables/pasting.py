"""Typing, copying and pasting in a table of one deck's cards."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from engine.board.model import Card, Map
from engine.core import names
from engine.core.errors import BoardwrightError
from engine.editing import decks
from engine.formats.tables.cells import decimal_mark
from engine.formats.tables.columns import Column, deck_layout
from engine.formats.tables.delimited import clipboard_text, read_delimited
from engine.formats.tables.headings import recognised
from engine.formats.tables.importing import ImportedTable, import_sheets
from engine.formats.tables.rows import Cells, RowError, RowReader
from engine.formats.tables.sheet import MAX_BYTES, MAX_ROWS, ErrorCell, ImportReport, Sheet
from engine.plugin.game import Deck

_WHERE = "The clipboard"


def _put(board: Map, deck: Deck, old: Sequence[Card], made: Mapping[int, Card]) -> Map:
    """`made` is by row. Rows past the end are new cards."""
    cards = [
        *(made.get(n, c) for n, c in enumerate(old)),
        *(made[n] for n in made if n >= len(old)),
    ]
    after = decks.with_numbers(
        decks.with_cards(board, deck, cards), (c.id for c in cards[len(old) :])
    )
    if decks.is_numbered(deck):
        had = {card.id: card.fields.get(decks.NUMBER) for card in old}
        renumbered = (c for c in made.values() if c.fields.get(decks.NUMBER) != had.get(c.id))
        decks.refuse_shared_numbers(after, renumbered)
    return after


def _changed(reader: RowReader, deck: Deck, card: Card | None, cells: Cells) -> Card:
    if card is None:
        return Card(deck.name, fields=reader.values(None, cells))
    values = reader.values(card.fields, cells)
    return card if values == card.fields else replace(card, fields=values)


def with_cells(board: Map, deck: Deck, typed: Mapping[int, Cells]) -> Map:
    """`typed` is by row. An empty text clears its cell."""
    old = decks.cards_of(board, deck)
    reader = RowReader(board, deck_layout(board, deck).fields, ".", in_place=True)
    try:
        made = {
            row: _changed(reader, deck, old[row], {c: text.strip() for c, text in cells.items()})
            for row, cells in typed.items()
        }
    except RowError as error:
        raise BoardwrightError(str(error)) from None
    return _put(board, deck, old, made)


def copied(cards: Sequence[Card], columns: Sequence[Column], with_heading: bool) -> str:
    heading = [[column.heading for column in columns]] if with_heading else []
    return clipboard_text([*heading, *([c.text(card.fields) for c in columns] for card in cards)])


def _has_heading(board: Map, deck: Deck, sheet: Sheet) -> bool:
    """One known word may be a card's text, unless nothing else could be meant."""
    layouts = [deck_layout(board, deck, with_count=True)]
    for row in sheet.rows[:3][: len(sheet.rows) - 1]:
        count, width = recognised(layouts, row.cells), sum(map(bool, row.cells))
        exact = {names.fold(column.heading) for column in layouts[0].columns}
        if count > 1 or (count and names.fold(row.cell(0)) in exact and row is sheet.rows[0]):
            return True
        if width > 1:
            break
    return False


def _block(
    board: Map, deck: Deck, sheet: Sheet, columns: Sequence[Column], top: int, height: int
) -> ImportedTable:
    old, report = decks.cards_of(board, deck), ImportReport()
    reader = RowReader(board, deck_layout(board, deck).fields, decimal_mark(sheet), in_place=True)
    width = max(len(row.cells) for row in sheet.rows)
    if any(any(row.cells[len(columns) :]) for row in sheet.rows):
        raise BoardwrightError(
            f"The clipboard has {width} columns, and the table {len(columns)} from the cursor on. "
            "Paste further left, or copy the rows with their heading."
        )
    if top + height > MAX_ROWS:
        raise BoardwrightError(f"That passes the limit of {MAX_ROWS:,} cards. Paste fewer.")
    filled, made = {row.number: row for row in sheet.rows}, {}
    for number in range(1, height + 1):
        row, at = filled.get(number), top + number - 1
        if report.is_full or (row is None and at >= len(old)):
            continue
        cells = {c: row.cell(n) if row else "" for n, c in enumerate(columns[:width])}
        try:
            made[at] = _changed(reader, deck, old[at] if at < len(old) else None, cells)
        except RowError as error:
            positions = {column.path: index for index, column in enumerate(cells)}
            for column, cause in error.faults:
                report.add(sheet, number, cause, positions.get(column.path, -1), column.heading)
    report.raise_any()
    told = f"Pasted into {names.counted(len(made), 'card')}."
    return ImportedTable(_put(board, deck, old, made), [told], [], [])


def pasted(
    board: Map, deck: Deck, text: str, rows: Sequence[int], columns: Sequence[Column], wide: int = 1
) -> ImportedTable:
    """Rows with a heading are added as cards. Other cells go in from the cursor.

    `rows` are those selected, `columns` run from the cursor to the table's end, and `wide` of
    them are selected. One cell fills the whole selection.
    """
    if len(text) > MAX_BYTES:
        raise BoardwrightError(f"The clipboard is past the limit of {MAX_BYTES // 10**6} MB.")
    sheet = read_delimited(text, _WHERE, deck.name, "\t")
    if not sheet.rows:
        raise BoardwrightError("The clipboard holds no cells. Copy some in a spreadsheet first.")
    if _has_heading(board, deck, sheet):
        return import_sheets(board, [sheet], deck.name, deck=deck.name, add=True)
    first = sheet.rows[0]
    is_one_cell = len(sheet.rows) == len(first.cells) == first.number == 1
    if rows and is_one_cell and not isinstance(first.cells[0], ErrorCell):
        cells = dict.fromkeys(columns[:wide], first.cells[0])
        told = f"Pasted into {names.counted(len(rows), 'card')}."
        return ImportedTable(with_cells(board, deck, dict.fromkeys(rows, cells)), [told], [], [])
    top = rows[0] if rows else len(decks.cards_of(board, deck))
    return _block(board, deck, sheet, columns, top, sheet.rows[-1].number)
