"""Deciding an action of several steps, each of which depends on the last."""

from engine.books.events import Event
from engine.books.state import Table


class Draft:
    """Collects events and applies them to a copy, so that the real table does not change."""

    def __init__(self, table: Table) -> None:
        self.table = table.copy()
        self.table.entry += 1
        self.events: list[Event] = []

    def add(self, *events: Event) -> None:
        for event in events:
            event.apply(self.table)
            self.events.append(event)
