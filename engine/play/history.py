"""Looking back over a game: movements of cash, and balances over time."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.books.entries import Entry
from engine.books.events import Amended, Corrected, Transfer
from engine.books.ledger import BANK, CASH


class Movement(NamedTuple):
    entry: Entry
    source: str
    target: str
    amount: int
    purpose: str
    asset: str = CASH


def movements(entries: Sequence[Entry]) -> Iterator[Movement]:
    """Everything that changed hands."""
    for entry in entries:
        for event in entry.events:
            if isinstance(event, Transfer):
                yield Movement(
                    entry, event.source, event.target, event.amount, event.purpose, event.asset
                )
            elif isinstance(event, Amended):
                more = event.amount - event.was
                ends = (event.source, event.target) if more >= 0 else (event.target, event.source)
                yield Movement(entry, *ends, abs(more), f"correction of entry {event.entry}")


def _difference(correction: Entry, before: Sequence[Entry]) -> Iterator[Movement]:
    net = Counter[tuple[str, str, str]]()
    for sign, entries in ((1, correction.revisions), (-1, before)):
        for move in movements(entries):
            one, other = sorted((move.source, move.target))
            net[one, other, move.asset] += move.amount * (sign if move.source == one else -sign)
    corrected = correction.first(Corrected)
    purpose = f"correction of entry {corrected.entries[0] if corrected else 0}"
    for (one, other, asset), amount in net.items():
        if amount:
            ends = (one, other) if amount > 0 else (other, one)
            yield Movement(correction, *ends, abs(amount), purpose, asset)


def ledger_rows(entered: Sequence[Entry]) -> Iterator[Movement]:
    """From entries as they were made. A correction moves the difference."""
    history = list(entered)
    for entry in entered:
        yield from movements([entry])
        if entry.revisions:
            yield from _difference(entry, [history[each.number] for each in entry.revisions])
        for revision in entry.revisions:
            history[revision.number] = revision


def income_over_time(entries: Sequence[Entry]) -> dict[str, list[tuple[int, int]]]:
    """For each player, all that they have been paid since the start, as corrected."""
    series: dict[str, list[tuple[int, int]]] = {}
    for entry in entries[1:]:
        for event in entry.events:
            if (
                isinstance(event, Amended | Transfer)
                and event.target != BANK
                and getattr(event, "asset", CASH) == CASH
            ):
                points = series.setdefault(event.target, [(0, 0)])
                points.append(
                    (entry.number, points[-1][1] + event.amount - getattr(event, "was", 0))
                )
    return series


def cash_over_time(entries: Sequence[Entry]) -> dict[str, list[tuple[int, int]]]:
    """For each player, the entries that changed their cash and what it then was."""
    series: dict[str, list[tuple[int, int]]] = {}
    for move in movements(entries):
        for account, change in ((move.source, -move.amount), (move.target, move.amount)):
            if move.asset == CASH and account != BANK:
                points = series.setdefault(account, [])
                points.append((move.entry.number, (points[-1][1] if points else 0) + change))
    return series
