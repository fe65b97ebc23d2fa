"""The one door from the widgets to the open game."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from engine.books.session import Outcome, Session
from engine.books.table import Table
from engine.errors import BoardwrightError
from engine.render.widgets.tasks import right_of_way

_WATCH_MS = 1000


class Banker(QObject):
    changed = Signal()
    """Sent only once the change is on disk."""
    entered = Signal(str)
    refused = Signal(object, object)
    """The outcome, and the action that may be forced."""

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self.session = session
        self.fill_in: Callable[[dict[str, Any]], dict[str, Any]] = lambda action: action
        """A game's page may add what it knows to an action that was typed."""
        self._shown = session.version
        self._watch = QTimer(self, interval=_WATCH_MS)
        self._watch.timeout.connect(self._look)
        self._watch.start()

    @property
    def table(self) -> Table:
        return self.session.table

    def _announce(self) -> None:
        if self._shown != self.session.version:
            self._shown = self.session.version
            self.changed.emit()

    def _look(self) -> None:
        """Another window or the command line may be writing to the same game."""
        try:
            self.session.refresh(wait=False)
        except BoardwrightError:
            return  # the next entry reports it
        self._announce()

    def attempt(self, step: Callable[[], Outcome]) -> Outcome:
        right_of_way.claim()
        try:
            outcome = step()
        except BoardwrightError as error:
            outcome = Outcome(False, str(error))
        self._announce()
        right_of_way.claim()  # for the painting that follows
        return outcome

    def _report(self, outcome: Outcome, action: object = None, prefix: str = "") -> bool:
        if outcome:
            self.entered.emit(prefix + outcome.story)
        else:
            self.refused.emit(outcome, action)
        return outcome.ok

    def enter(self, action: Mapping[str, Any]) -> bool:
        return self._report(self.attempt(lambda: self.session.do(action)), action)

    def undo(self) -> bool:
        return self._report(self.attempt(self.session.undo), prefix=self.tr("Undid: "))

    def redo(self) -> bool:
        return self._report(self.attempt(self.session.redo), prefix=self.tr("Redid: "))

    def close(self) -> None:
        self._watch.stop()
        self.session.close()
