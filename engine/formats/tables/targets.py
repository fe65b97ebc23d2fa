"""Which deck each table is for, or whether it lists places."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from engine.board.model import Map
from engine.core import names
from engine.core.errors import BoardwrightError
from engine.editing import decks
from engine.formats.tables.columns import Layout, deck_layout
from engine.formats.tables.headings import match_headings, recognised
from engine.formats.tables.place_columns import CELL, CORNER, NAME, place_layout
from engine.formats.tables.sheet import ErrorCell, ImportReport, Row, Sheet
from engine.formats.tables.table import HeadedTable, table_of
from engine.plugin.game import Deck

Target = Deck | None
"""None stands for the places."""
_COMMON = {decks.NUMBER, *(field.key for field in decks.OWN_FIELDS), NAME.key}
_UNNAMED = re.compile(r"(sheet|tabelle|feuille?|hoja|foglio|blad) ?\d*", re.IGNORECASE)


def _layout(board: Map, target: Target) -> Layout:
    return deck_layout(board, target, True) if target else place_layout(board, reading=True)


def _evidence(board: Map, table: HeadedTable, target: Target) -> int:
    """Fields that only this target has. Two of them settle it, unless most columns are strange."""
    match = match_headings(_layout(board, target), table.heading.cells)
    score = len(match.known - _COMMON)
    if target is None:
        index = next((n for n, column in match.columns.items() if column.field is NAME), None)
        if index is None:
            return score if score > 2 else 0
        known = sum(bool(board.place(row.cell(index))) for row in table.rows[:50])
        if 2 * known > len(table.rows[:50]):
            score += 1
        if match.known & {CELL.key, CORNER.key}:
            score += 1
    elif len(match.unknown) > len(match.columns):
        return min(score, 1)
    return score


def _has_every_column(board: Map, table: HeadedTable, target: Target) -> bool:
    return not match_headings(_layout(board, target), table.heading.cells).unknown


def _names_field(board: Map, table: HeadedTable, deck: Deck) -> bool:
    """Whether a heading is one that only this deck has. Any deck may have a Type."""
    headings = [text for text in table.heading.cells if names.fold(text) != "type"]
    return bool(match_headings(_layout(board, deck), headings).known - _COMMON)


def _guess(board: Map, table: HeadedTable, stem: str) -> Target:
    name = stem if _UNNAMED.fullmatch(table.sheet.name) else table.sheet.name
    named = decks.find_deck(board, name)
    if named and decks.is_own(named):
        return named
    choices: list[Target] = [*(d for d in decks.decks_of(board) if not decks.is_own(d)), None]
    scores = [_evidence(board, table, target) for target in choices]
    best = [target for target, score in zip(choices, scores, strict=True) if score == max(scores)]
    if max(scores) > 1 and len(best) == 1:
        return best[0]
    if (
        named
        and not _has_every_column(board, table, named)
        and not _names_field(board, table, named)
    ):
        # The name alone is no reason to lose a column.
        own = f"Own {name}" if names.fold(name) == names.fold(named.name) else name
        return Deck(own, own, decks.OWN_FIELDS)
    if named or names.fold(name) == "places":
        return named
    likely = [
        t
        for t in best
        if max(scores) > 1
        or (
            max(scores)
            and _has_every_column(board, table, t)
            and (t is None or _names_field(board, table, t))
        )
    ]
    if not likely:
        return decks.deck_named(board, name.strip() or "cards")
    options = [f"{target.name} cards" if target else "places" for target in likely]
    raise BoardwrightError(
        f"{table.sheet.where} may hold {' or '.join(options)}, or a deck of your own. Say which "
        "(--deck NAME or --places)."
    )


def _by_deck_column(
    board: Map, table: HeadedTable, report: ImportReport
) -> Iterator[tuple[Deck, HeadedTable]]:
    """Nothing if no row names a deck. If all that do agree, the others need not."""
    index = table.deck_column
    groups: dict[str, list[Row]] = defaultdict(list)
    for row in table.rows if index is not None else ():
        groups[names.fold(row.cell(index or 0))].append(row)
    blank = groups.pop("", [])
    for row in blank if len(groups) > 1 else ():
        cause = "Deck is empty, and the table has several. Fill it in."
        report.add(table.sheet, row.number, cause, index or 0, "Deck")
    for rows in groups.values():
        name = rows[0].cell(index or 0)
        if isinstance(name, ErrorCell):
            report.add(table.sheet, rows[0].number, name, index or 0, "Deck")
            continue
        deck = decks.deck_named(board, name)
        yield deck, table if len(groups) == 1 else table.with_rows(rows)


def _tables(
    board: Map, sheets: Sequence[Sheet], asked: Sequence[Target], report: ImportReport
) -> Iterator[HeadedTable]:
    everything: list[Target] = [*decks.decks_of(board), Deck("", "", decks.OWN_FIELDS), None]
    layouts = [_layout(board, target) for target in asked or everything]
    every_layout = [_layout(board, target) for target in everything]
    for sheet in sheets:
        table = table_of(sheet, layouts if len(sheets) == 1 else every_layout, report)
        if len(sheets) > 1 and not recognised(every_layout, table.heading.cells):
            report.skipped.append(
                f"{sheet.where}: it has no heading of cards or places, such as Title or Name."
            )
        elif len(sheets) > 1 and not table.rows:
            report.skipped.append(f"{sheet.where}: it has no rows under its heading.")
        elif not table.rows:
            raise BoardwrightError(f"{sheet.where} has no rows under its heading. Add some.")
        else:
            yield table


def _name(target: Target) -> str:
    return f'the deck "{target.name}"' if target else "the places"


def assign(
    board: Map, sheets: Sequence[Sheet], stem: str, asked: Sequence[Target], report: ImportReport
) -> list[tuple[Target, HeadedTable]]:
    """`asked` holds the one target that the user named, or is empty."""
    tables = list(_tables(board, sheets, asked, report))
    found: list[tuple[Target, HeadedTable]] = []
    for table in tables:
        split = (
            []
            if asked == [None] and len(tables) == 1
            else list(_by_deck_column(board, table, report))
        )
        if split:
            found += split
        elif asked and len(tables) == 1:
            found.append((asked[0], table))
        else:
            try:
                found.append((_guess(board, table, stem), table))
            except BoardwrightError as error:
                if asked:
                    found.append((Deck(table.sheet.name, "", decks.OWN_FIELDS), table))
                elif found or table is not tables[-1]:
                    report.skipped.append(str(error))
                else:
                    raise
    if asked and len(found) == 1:
        return [(asked[0], found[0][1])]
    chosen = [(t, table) for t, table in found if not asked or key_of(t) == key_of(asked[0])]
    if not found:
        report.raise_any()
        raise BoardwrightError(
            f"None of the sheets {names.listing([sheet.name for sheet in sheets])} has a heading "
            "such as Title, Text or Name with rows under it. Add one, or name a sheet (--sheet)."
        )
    if not chosen:
        held = names.listing(list(dict.fromkeys(_name(target) for target, _ in found)))
        raise BoardwrightError(
            f"The file holds {held}, and nothing that is plainly {_name(asked[0])}. Import all of "
            "it, or name one of those, or one sheet (--sheet)."
        )
    report.skipped += [
        f"{table.sheet.where}: {names.counted(len(table.rows), 'row')} of {_name(target)}."
        for target, table in found
        if asked and key_of(target) != key_of(asked[0])
    ]
    return [(asked[0] if asked else target, table) for target, table in chosen]


def key_of(target: Target) -> str | None:
    return names.fold(target.name) if target else None
