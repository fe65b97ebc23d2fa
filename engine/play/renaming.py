"""A player's new name. The file keeps each entry as written; it is read under today's names."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from engine.books.actions import Action
from engine.books.entries import Entry
from engine.books.events import Event, Renamed
from engine.core import names
from engine.core.fields import Values

_NAMING_PLAYERS = ("players", "accounts", "newcomers", "holders")


def _swapped(value: Any, old: str, new: str) -> Any:
    """In a name, the keys of a table, a list of names, or rows that each begin with a name."""
    if isinstance(value, str):
        return new if value == old else value
    if isinstance(value, dict):
        return {_swapped(key, old, new): item for key, item in value.items()}
    return [
        _swapped(row, old, new) if isinstance(row, str) else [_swapped(row[0], old, new), *row[1:]]
        for row in value
    ]


def _renamed(event: Event, old: str, new: str) -> Event:
    held = vars(event)
    changes = {key: _swapped(held[key], old, new) for key in event.who if held.get(key)}
    return replace(event, **changes) if changes else event  # type: ignore[type-var]


def _in_action(stored: Values, kind: type[Action], old: str, new: str) -> Values:
    def renamed(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(renamed, value))
        if isinstance(value, dict):
            return {key: renamed(item) for key, item in value.items()}
        return new if isinstance(value, str) and names.find_exactly(value, [old]) else value

    keys = [field.key for field in kind.fields() if field.refers in _NAMING_PLAYERS]
    return {key: renamed(value) if key in keys else value for key, value in stored.items()}


def _in_entry(entry: Entry, actions: Mapping[str, type[Action]], old: str, new: str) -> Entry:
    entry = entry._replace(
        events=[_renamed(event, old, new) for event in entry.events],
        revisions=[_in_entry(revision, actions, old, new) for revision in entry.revisions],
        by=_swapped(entry.by, old, new),
    )
    if entry.turn and entry.turn.who == old:
        entry = entry._replace(turn=entry.turn._replace(who=new))
    if entry.action is None:
        return entry
    kind = actions[entry.action["do"]]
    return entry._replace(
        action=_in_action(entry.action, kind, old, new),
        settled=entry.settled and _in_action(entry.settled, kind, old, new),
    )


def renamings(entries: Sequence[Entry]) -> list[tuple[int, Renamed]]:
    return [(entry.number, e) for entry in entries for e in entry.events if type(e) is Renamed]


def under_todays_names(
    entries: Sequence[Entry], actions: Mapping[str, type[Action]]
) -> list[Entry]:
    """`entries` begin with the set-up."""
    result = list(entries)
    for number, change in renamings(entries):
        result[: number + 1] = (
            _in_entry(entry, actions, change.was, change.name) for entry in result[: number + 1]
        )
    return result
