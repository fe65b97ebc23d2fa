"""The one door from the widgets to the open game. It shows them what the whole table may see."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Generic, TypeVar, cast

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from engine.books.actions import Action, Correction, Offer
from engine.books.entries import Entry
from engine.books.state import GameState
from engine.core.errors import BoardwrightError, Cancelled, Impossible
from engine.core.fields import Values
from engine.play.session import Outcome, Session
from widgets.tasks import wait_for

_WATCH_MS = 1000
State = TypeVar("State", bound=GameState, covariant=True)


class Banker(QObject, Generic[State]):
    changed = Signal()
    """Sent only once the change is on disk."""
    entered = Signal(str)
    changed_elsewhere = Signal()
    """After `changed`, if it was a phone, a command or another window that did it."""
    heard = Signal(str)
    """What a phone has done. It must not disturb an entry that is being made here."""
    refused = Signal(object, object)
    """The outcome, and the action that may be forced."""
    correction_wanted = Signal(object)
    """An action that the table must see the effects of before it is entered."""
    history_wanted = Signal()

    def __init__(self, session: Session, window: QWidget) -> None:
        super().__init__(window)
        self.session, self._window = session, window
        self.finish_turn: Callable[[], object] = lambda: True
        """Enters what a game's page still holds of a turn. If that fails, the turn goes on."""
        self._shown = session.version
        self._offers: dict[object, list[Offer]] = {}
        self._watch = QTimer(self, interval=_WATCH_MS)
        self._watch.timeout.connect(self.take_in_changes)
        self._watch.start()

    @property
    def state(self) -> State:
        return cast(State, self.session.view())

    def offers(self, player: str, *groups: str) -> list[Offer]:
        """Those of the groups that a player has now, whether or not a rule is against them."""
        if (key := (self.session.version, player)) not in self._offers:
            self._offers[key] = list(self.session.referee.offers(self.state, player))
        return [offer for offer in self._offers[key] if offer.group in groups]

    @property
    def last_entry(self) -> Entry:
        return self.session.view_entry(self.session.entries[-1])

    def look(self, player: str, at: str) -> State | None:
        """One player's view, once the history says that it was shown. None if it cannot say so."""
        is_noted = self._note(self.tr("{}’s {} was shown on this screen.").format(player, at))
        return cast(State, self.session.view(player)) if is_noted else None

    def _note(self, text: str) -> bool:
        def note() -> Outcome:
            self.session.note_look(text)
            return Outcome(True)

        if not (outcome := self.attempt(note)):
            self.refused.emit(outcome, None)
        return outcome.ok

    def _announce(self) -> None:
        if self._shown != self.session.version:
            self._shown, self._offers = self.session.version, {}
            self.changed.emit()

    def take_in_changes(self) -> None:
        """Another window or the command line may be writing to the same game."""
        if not self._watch.isActive():
            return
        try:
            self.session.refresh(wait=False)
        except BoardwrightError:
            return  # the next entry reports it
        if self._shown != self.session.version:
            self._announce()
            self.changed_elsewhere.emit()
        if notice := self.session.take_notice():
            self.refused.emit(Outcome(False, notice), None)

    def attempt(self, step: Callable[[], Outcome]) -> Outcome:
        try:
            outcome = step()
        except BoardwrightError as error:
            outcome = Outcome(False, str(error))
        self._announce()
        return outcome

    def _report(self, outcome: Outcome, action: object = None, prefix: str = "") -> Outcome:
        if outcome:
            self.entered.emit(prefix + outcome.story)
        else:
            self.refused.emit(outcome, action)
        return outcome

    def _read(self, action: Action | Values) -> Action | None:
        try:
            return self.session.referee.read(self.state, action)
        except Impossible:
            return None  # entering it says why

    def is_slow(self, action: Action | Values) -> bool:
        read = self._read(action)
        return bool(read and read.is_slow(self.state))

    def work_out(self, action: Values) -> Outcome:
        """A preview in the background. The session keeps it, so entering it next is quick."""
        self._watch.stop()  # the game must not change under it
        try:
            preview = partial(self.session.preview, action)
            with suppress(Cancelled):
                return wait_for(self._window, self.tr("Working it out…"), preview)
            return Outcome(False, self.tr("Cancelled. Nothing was entered."))
        finally:
            self._watch.start()

    def note_if_telling(self, outcome: Outcome) -> None:
        if self.session.may_have_told(outcome):
            self._note(self.tr("Refused: {}").format(outcome.reason))

    def enter(self, action: Action | Values) -> Outcome:
        read = self._read(action)
        action = action.as_json() if isinstance(action, Action) else action
        if isinstance(read, Correction):
            self.correction_wanted.emit(action)
            return Outcome(True)
        if read and read.passes_turn and not self.finish_turn():
            return Outcome(False)
        return self.enter_as_seen(action)

    def enter_as_seen(self, action: Values) -> Outcome:
        """With nothing asked first."""
        if self.is_slow(action) and not (foreseen := self.work_out(action)):
            return self._report(foreseen, action)
        outcome = self.attempt(lambda: self.session.do(action))
        self.note_if_telling(outcome)
        return self._report(outcome, action)

    def undo(self) -> Outcome:
        return self._report(self.attempt(self.session.undo), prefix=self.tr("Undid: "))

    def redo(self) -> Outcome:
        return self._report(self.attempt(self.session.redo), prefix=self.tr("Redid: "))

    def close(self) -> None:
        self._watch.stop()
        self.session.close()
