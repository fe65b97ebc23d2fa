"""Rows become places. A row with the name of a place that is there changes that place."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

from engine.board.model import Map, Place
from engine.core import names
from engine.core.errors import BoardwrightError
from engine.core.fields import FieldError
from engine.editing.references import describe, mentions
from engine.formats.tables.place_columns import NAME, place_from, place_layout, place_values
from engine.formats.tables.rows import RowError, RowReader
from engine.formats.tables.sheet import ImportReport
from engine.formats.tables.table import HeadedTable, entries, tally
from engine.plugin.registry import game_named


def import_places(
    board: Map,
    tables: Sequence[HeadedTable],
    add: bool,
    report: ImportReport,
    progress: Callable[[int, int], None],
) -> Map:
    if not game_named(board.game).places:
        raise BoardwrightError(f"{game_named(board.game).title} has no places. Import a deck.")
    layout, made = place_layout(board, reading=True), []
    by_name: dict[str, list[Place]] = defaultdict(list)
    for place in board.places:
        by_name[names.fold(place.name)].append(place)
    first_rows: dict[str, int] = {}
    for table in tables:
        reader = RowReader(board, layout.fields, table.decimal, adds_goods=True)
        for done, entry in enumerate(entries(table, layout, "places", report)):
            if report.is_full:
                break
            if done % 200 == 0:
                progress(done, len(table.rows))
            name = names.fold(entry.text(NAME.key))
            old = by_name[name].pop(0) if by_name[name] else None
            if first_rows.setdefault(name, entry.number) != entry.number and name and not old:
                cause = f"Row {first_rows[name]} has this name too. Give each place its own."
                entry.fault(report, NAME.key, cause)
                continue
            try:
                values = reader.values(place_values(old) if old else None, entry.cells)
                made.append(place_from(board, values, old))
            except RowError as error:
                entry.faults(report, error)
            except FieldError as error:
                entry.fault(report, error.key, str(error))
    after = board.with_items(*made) if add else replace(board, places=tuple(made))
    report.summary.append(tally("place", board.places, after.places))
    if gone := [place.name for place in board.places if not after.place(place.name)]:
        report.remarks.append(f"Removed, since no row has them: {names.listing(gone)}.")
    return after


def refuse_loose_ends(before: Map, after: Map) -> None:
    """A list of some of the places must not silently take the ground from links and cards."""
    lost = {
        name: item
        for item, name in mentions(after, "places")
        if before.place(name) and not after.place(name)
    }
    if lost:
        name, item = next(iter(lost.items()))
        raise BoardwrightError(
            f"The table would remove {names.listing(list(lost), 4)}, though {describe(item)} "
            f"names {name}. Add its rows to the places (--add) rather than replace them, or "
            "remove those places first. Nothing was changed."
        )
