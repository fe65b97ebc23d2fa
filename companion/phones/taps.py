"""What a tap on a phone does to the game, with the rights of its seat."""

from dataclasses import dataclass

from companion.phones.pages import moment
from engine.books.actions import BANKER, Correction
from engine.books.entries import Entry
from engine.core.errors import BoardwrightError, Impossible
from engine.core.fields import Values
from engine.play.session import Outcome, Session, Tap

_LOOK_BACK = 30


@dataclass(frozen=True)
class Sitter:
    session: Session
    player: str
    is_banker: bool
    acting_for: str
    """The player, unless a banker has chosen another."""

    def _completed(self, action: Values) -> Values:
        """Raises `Impossible` for what is no action of this seat's."""
        session, view = self.session, self.session.view(self.player)
        read = session.referee.read(view, action, self._seat(action))
        return session.game.books.seat.recall(
            view, read.as_json() | ({"force": True} if read.force else {})
        )

    def _seat(self, action: Values) -> str:
        return BANKER if self.is_banker and action.get("force") is True else self.acting_for

    def preview(self, action: Values) -> Outcome:
        session = self.session
        try:
            action = self._completed(action)
        except Impossible as error:
            return Outcome(False, str(error))
        if self.acting_for != self.player:
            return session.preview(action)
        outcome = session.preview(action, seat=self.player)
        # Without the others' cards it could not be told rightly.
        return (
            Outcome(True) if outcome and action["do"] in session.game.books.seat.final else outcome
        )

    def _as_banker(self, action: Values, seat: str, tap: Tap) -> Outcome:
        outcome = self.session.do(action, seat, tap)
        if self.session.may_have_told(outcome):
            self.session.note_look(f"Refused on {self.player}’s phone: {outcome.reason}")
        return outcome

    def enter(self, tap_id: str, action: Values, made_in: str) -> Outcome:
        session = self.session
        if again := session.has_entered(tap_id):
            return again
        try:
            action = self._completed(action)
        except Impossible as error:
            return Outcome(False, str(error))
        is_timed = bool(made_in) and not session.referee.actions[action["do"]].any_time

        def is_stale() -> bool:
            return is_timed and moment(session.state, self.acting_for) not in ("", made_in)

        tap = Tap(tap_id, self.player, is_stale)
        seat = self._seat(action)
        do = session.do if seat == self.player else self._as_banker
        if outcome := do(action, seat, tap):
            try:
                session.game.books.seat.remember(session.state, action)
            except BoardwrightError as error:
                return Outcome(True, story=f"{outcome.story} {error}")
        return outcome

    def type(self, tap_id: str, line: str, is_forced: bool) -> Outcome:
        """A second banker has the laptop's entry line."""
        session, tap = self.session, Tap(tap_id, self.player)
        if again := session.has_entered(tap_id):
            return again
        if not self.is_banker:
            return Outcome(False, "That is for the banker.")
        try:
            action = session.read_line(line)
            if action["do"] in ("undo", "redo"):
                return (session.undo if action["do"] == "undo" else session.redo)(tap)
            if isinstance(session.referee.read(session.view(), action), Correction):
                raise Impossible("Correct an entry on the laptop, which shows what it changes.")
        except Impossible as error:
            return Outcome(False, str(error))
        return self._as_banker(action | {"force": is_forced}, BANKER, tap)

    def last_own(self) -> Entry | None:
        """The entry that Undo on this phone would take back."""
        state, entries = self.session.state, self.session.entries
        own = [
            entry
            for entry in entries[-_LOOK_BACK:]
            if entry.by == self.player and not entry.revisions
        ]
        entry = own[-1] if own else None
        if not entry or entry.is_struck or not entry.action:
            return None
        is_final = entry.action["do"] in self.session.game.books.seat.final
        is_recent = entry is entries[-1] or entry.turn in (None, state.turn_id)
        return entry if is_recent and (self.is_banker or not is_final) else None

    def undo(self, tap_id: str, number: int) -> Outcome:
        """After others' entries it is struck out, so long as theirs stay as they are."""
        session = self.session
        if again := session.has_entered(tap_id):
            return again
        entry, version = self.last_own(), session.version
        if not entry or entry.number != number:
            return Outcome(False, "That is no longer your last entry.")
        tap = Tap(tap_id, self.player, lambda: session.version != version)
        if entry.number == session.state.entry:
            outcome = session.undo(tap)
        elif session.stands_alone(number):
            outcome = session.do({"do": "amend", "entry": number, "amount": 0}, BANKER, tap)
        else:
            return Outcome(False, "Later entries depend on it. Ask the banker to correct it.")
        return Outcome(True, story=f"Taken back: {session.tell(entry)}") if outcome else outcome
