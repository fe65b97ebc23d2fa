"""An entry: one action with all that followed from it."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from engine.books.events import Event
from engine.books.state import Draw, TurnId
from engine.core.errors import Impossible
from engine.core.fields import Values

SomeEvent = TypeVar("SomeEvent", bound=Event)


class Entry(NamedTuple):
    number: int
    time: str
    events: Sequence[Event]
    overruled: tuple[str, ...] = ()
    """The rules that the table chose to break."""
    action: Values | None = None
    """What was asked. The set-up has none, nor has an entry of format 1."""
    settled: Values | None = None
    """What the action left open and the rules filled in, such as the way that a train took."""
    turn: TurnId | None = None
    """The turn that it was made in, unless it may be made at any time."""
    is_struck: bool = False
    revisions: Sequence["Entry"] = ()
    """In a correction: the earlier entries that it changed, as they now stand."""
    by: str = ""
    """The player whose phone entered it. Empty for the banker's own screen."""

    @property
    def draws(self) -> list[Draw]:
        return [draw for event in self.events for draw in event.draws()]

    def first(self, kind: type[SomeEvent]) -> SomeEvent | None:
        return next((event for event in self.events if isinstance(event, kind)), None)


def with_corrections(entries: Sequence[Entry]) -> list[Entry]:
    """The history as it stands. `entries` are as they were entered, and begin with the set-up."""
    history = list(entries)
    for entry in entries:
        for revision in entry.revisions:
            history[revision.number] = revision
    return history


def entry_numbered(history: Sequence[Entry], number: int) -> Entry:
    if number > (last := len(history) - 1):
        there = f"the last is {last}" if last else "there are none yet"
        raise Impossible(f"There is no entry {number}; {there}.")
    return history[number]


def entry_meant(history: Sequence[Entry], number: int) -> Entry:
    """A correction stands for the entry that it corrected."""
    entry = entry_numbered(history, number)
    if entry.action and entry.action["do"] == "amend":
        return entry_meant(history, entry.action["entry"])
    return entry
