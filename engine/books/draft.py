"""Deciding an action of several steps, each of which depends on the last."""

from typing import Generic, TypeVar

from engine.books.events import Event
from engine.books.state import GameState

State = TypeVar("State", bound=GameState, covariant=True)


class Draft(Generic[State]):
    """Collects events and applies them to a copy, so that the real state does not change."""

    def __init__(self, state: State) -> None:
        self.state = state.copy()
        self.state.entry += 1
        self.events: list[Event] = []

    def add(self, *events: Event) -> None:
        for event in events:
            event.apply(self.state)
            self.events.append(event)
