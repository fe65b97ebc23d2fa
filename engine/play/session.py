"""An open game. Every change is on disk before it shows here."""

import hashlib
import json
import os
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple, Self

from engine.board.model import Map
from engine.books import referee
from engine.books.actions import BANKER, Action, Amendment, Correction
from engine.books.entries import Entry, with_corrections
from engine.books.events import Joined, Transfer
from engine.books.ledger import CASH
from engine.books.state import REFEREE, TABLE, GameState
from engine.core import files
from engine.core.errors import BoardwrightError, Impossible
from engine.core.fields import Values
from engine.core.names import find, hint, listing, shorten
from engine.core.progress import Progress, no_progress
from engine.formats.map_reader import parse_map
from engine.play import journal
from engine.play.corrections import Corrector, Rerun
from engine.play.journal import Head, Journal, Look, StorageError
from engine.play.renaming import renamings, under_todays_names
from engine.play.typed import parse_line
from engine.plugin.registry import game_named

_MOST_CONFLICTS_TOLD = 3


@dataclass(frozen=True)
class Outcome:
    """The answer to an action. It is true if the action was accepted."""

    ok: bool
    reason: str = ""
    rules: tuple[str, ...] = ()
    """The rules that refuse it, which `"force": true` overrules. Empty if it is impossible."""
    story: str = ""
    """What it does, or would do, in plain sentences."""
    conflicts: tuple[int, ...] = ()
    """For a correction: the later entries that cannot stand, which `"also"` strikes out too."""
    changes: tuple[str, ...] = ()
    """For a correction: who gives and gets what, a sentence each."""

    def __bool__(self) -> bool:
        return self.ok


class Tap(NamedTuple):
    """A request from another screen. Sent twice, it counts once."""

    id: str
    by: str
    """The player whose phone it is."""
    is_stale: Callable[[], bool] = lambda: False
    """Asked once the game is up to date: whether it was meant for a moment that has passed."""


_AGAIN = Outcome(True, story="That was entered already.")
_STALE = Outcome(False, "The game has moved on since you tapped. Look again.")


class HistoryLine(NamedTuple):
    text: str
    entry: Entry | None
    """None for a look at a secret."""


def now() -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%S%z")


class Session:
    """A game in progress. Close it, or use it in a `with` block."""

    def __init__(self, path: str | os.PathLike[str], patience_seconds: float = 30.0) -> None:
        self.path = Path(path)
        self._journal = Journal(self.path, patience_seconds)
        setup = self._journal.setup
        try:
            self.game = game_named(setup["game"])
        except BoardwrightError:
            raise self._journal.newer() from None
        self.title: str = setup["title"]
        self.referee = referee.Referee(self.game.books)
        self.looks: list[Look] = []
        self.notice = ""
        """News of the file that the table has yet to hear."""
        self._stored: list[Entry] = []
        self._entered: list[Entry] = []
        self._history: list[Entry] = []
        self._head, self._checksum = Head(-1, -1, -1), 0
        self._last_correction: tuple[object, tuple[Outcome, Entry | None]] | None = None
        self._views: dict[str, GameState] = {}
        self._is_closed = False
        self.state = self.empty_state()
        """With every secret. Whatever is shown comes from `view`."""
        self.refresh()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._is_closed = True

    @property
    def has_board(self) -> bool:
        return self._journal.map_text is not None

    @cached_property
    def board(self) -> Map | None:
        """The game's own copy of its map, read when it is first needed."""
        text = self._journal.map_text
        return parse_map(text, f"the map in {self.path}", self.path.parent) if text else None

    @property
    def entries(self) -> list[Entry]:
        """Those in force, as corrected and under today's names. Number 0 is the set-up."""
        return list(self._history)

    @property
    def entered(self) -> list[Entry]:
        """The same entries as they were made."""
        return list(self._entered)

    @property
    def id(self) -> str:
        """The same in every copy of this game."""
        setup = json.dumps([self._journal.setup, self._stored[0].time], sort_keys=True)
        return hashlib.sha256(setup.encode()).hexdigest()[:20]

    @property
    def seat_ids(self) -> dict[str, str]:
        """For each player, something that stays the same when they are renamed."""
        ids: dict[str, str] = {}
        for stored, entered in zip(self._stored, self._entered, strict=False):
            for was, event in zip(stored.events, entered.events, strict=True):
                if isinstance(was, Joined) and isinstance(event, Joined):
                    ids.setdefault(event.player, f"{stored.number}:{was.player}")
        return ids

    def view(self, viewer: str = TABLE) -> GameState:
        """The state as a player, the whole `TABLE` or the `REFEREE` may see it."""
        if viewer == REFEREE:
            return self.state
        if viewer not in self._views:
            self._views[viewer] = self.game.books.secrets.view(self.state, viewer)
        return self._views[viewer]

    def view_entry(self, entry: Entry, viewer: str = TABLE) -> Entry:
        if viewer == REFEREE:
            return entry
        if entry.revisions:
            entry = entry._replace(revisions=[self.view_entry(r, viewer) for r in entry.revisions])
        return self.game.books.secrets.view_entry(entry, viewer)

    @property
    def version(self) -> object:
        """Differs whenever the history does."""
        return self._head, self._checksum, len(self.looks)

    @property
    def can_undo(self) -> bool:
        return self._head.cursor > 0

    @property
    def can_redo(self) -> bool:
        return self._head.cursor < self._head.last

    def empty_state(self) -> GameState:
        setup = self._journal.setup
        read_board = self._read_board if self.has_board else None
        state: GameState = self.game.books.new_state(setup["seed"], setup["options"], read_board)
        return state

    def _read_board(self) -> Map:
        assert self.board
        return self.board

    def _go_to(self, head: Head, is_anew: bool = False) -> None:
        fresh = self._stored[self._head.cursor + 1 : head.cursor + 1]
        is_anew = is_anew or head.cursor < self._head.cursor
        if is_anew or renamings(fresh) or any(entry.revisions for entry in fresh):
            entered = under_todays_names(self._stored[: head.cursor + 1], self.referee.actions)
            state, history = self.empty_state(), with_corrections(entered)
            for entry in history:
                referee.apply(state, entry.number, entry.events)
            self.state, self._entered, self._history = state, entered, history
        else:
            for entry in fresh:
                referee.apply(self.state, entry.number, entry.events)
            self._entered += fresh
            self._history += fresh
        self._head, self._views = head, {}

    def _catch_up(self) -> bool:
        if self._is_closed:
            raise StorageError(f"{self.path} has been closed. Open it again.")
        before, head = self.version, self._journal.head()
        known, self.looks = len(self._stored), self._journal.looks()
        if known and self._journal.checksum(known - 1) != self._checksum:
            stored = self._journal.entries(0, head)
            if head.rewrites <= self._head.rewrites:  # else another window entered after an Undo
                self._keep_what_was_replaced()
            self._stored = stored
            self._go_to(head, is_anew=True)
        elif head != self._head:
            self._stored += self._journal.entries(known, head)
            self._go_to(head)
        else:
            return before != self.version
        self._checksum = self._journal.checksum(head.last)
        return True

    def _keep_what_was_replaced(self) -> None:
        """The file is now another copy, which lacks entries that were made here."""
        kept = files.unused_path(self.path.parent, f"{self.path.stem}-replaced", journal.SUFFIX)
        setup, map_text = self._journal.setup, self._journal.map_text
        journal.create(kept, setup, map_text, self._stored, self._head.cursor)
        self.notice = (
            f"{self.path.name} was replaced by another copy of this game, which is now shown. "
            f"The game as it stood here is kept as {kept.name}."
        )

    def refresh(self, wait: bool = True) -> bool:
        """Take in what another program has entered. True if there was anything."""
        with self._journal.transaction(writing=False, wait=wait):
            return self._catch_up()

    def take_notice(self) -> str:
        notice, self.notice = self.notice, ""
        return notice

    def tell(self, entry: Entry) -> str:
        if entry.number == 0:
            cash = {e.player: 0 for e in entry.events if isinstance(e, Joined)}
            cash |= {
                e.target: e.amount
                for e in entry.events
                if isinstance(e, Transfer) and e.target in cash and e.asset == CASH
            }
            players = [f"{name} ({self.state.money(amount)})" for name, amount in cash.items()]
            players = players if self.game.books.has_money else list(cash)
            return f"The game began with {listing(players, len(players))}."
        events = (self._entered[entry.number] if entry.is_struck else entry).events
        return " ".join(filter(None, (event.tell(self.state) for event in events)))

    def _line(self, entry: Entry) -> HistoryLine:
        told, entered = self.tell(entry), self._entered[entry.number]
        if entry.is_struck:
            told += " (struck out)"
        elif entry is not entered and told != self.tell(entered):
            told += " (as corrected)"
        return HistoryLine(f"{entry.number}. {told}" if entry.number else told, entry)

    def history(self, entries: Iterable[Entry]) -> Iterator[HistoryLine]:
        """Each entry with its number and what has become of it, then any looks that followed."""
        looks = defaultdict[int, list[Look]](list)
        for look in self.looks:
            looks[min(look.after, self._head.cursor)].append(look)
        for entry in entries:
            yield self._line(entry)
            yield from (HistoryLine(look.text, None) for look in looks[entry.number])

    def read_line(self, line: str, seat: str = BANKER) -> dict[str, Any]:
        """The action that a typed line means. At a seat, `+5` is that player's."""
        state = replace(self.view(), turn=seat) if seat else self.view()
        return self.game.books.fill_in(state, parse_line(line, state, self.game.books))

    def corrector(self) -> Corrector:
        return Corrector(self.referee, self.entered, self.state, self.empty_state)

    def _refusal(self, correction: Rerun, told: Outcome, may_force: bool) -> Outcome:
        conflicts = correction.conflicts
        reasons = [refusal.reason for refusal in correction.refusals]
        by_reason = defaultdict[str, list[str]](list)
        for conflict in conflicts:
            by_reason[conflict.reason].append(str(conflict.number))
        groups = list(by_reason.items())
        for reason, alike in groups[:_MOST_CONFLICTS_TOLD]:
            noun = "Entry" if len(alike) == 1 else "Entries"
            reasons.append(f"{noun} {listing(alike, 12)} cannot stand: {reason}")
        if more := [number for _, alike in groups[_MOST_CONFLICTS_TOLD:] for number in alike]:
            reasons.append(f"Nor can {listing(more, 12)}.")
        numbers = tuple(conflict.number for conflict in conflicts)
        if conflicts:
            reasons.append(f"Strike {'it' if len(conflicts) == 1 else 'them'} out too.")
        rules = [refusal.rule for refusal in correction.refusals]
        rules += [rule for conflict in conflicts for rule in conflict.rules]
        overrulable = tuple(dict.fromkeys(rules)) if may_force else ()
        return Outcome(False, " ".join(reasons), overrulable, told.story, numbers, told.changes)

    def _correct(self, action: Correction, progress: Progress) -> tuple[Outcome, Entry | None]:
        corrector, is_forced = self.corrector(), action.force
        amendment = replace(action.amendment(self.entries), also=action.also)
        correction = corrector.correct(replace(amendment, is_forced=is_forced), progress)
        broken = [refusal.rule for refusal in correction.refusals]
        broken += [rule for conflict in correction.conflicts for rule in conflict.rules]
        entry = Entry(
            len(self._history),
            now(),
            correction.events,
            tuple(dict.fromkeys(broken)),
            {"do": "amend", "entry": amendment.entry},
            revisions=correction.revisions,
        )
        may_force = all(conflict.rules for conflict in correction.conflicts)
        told = Outcome(True, story=self.tell(entry), changes=tuple(correction.sentences))
        if may_force and (is_forced or not broken):
            return told, entry
        if not is_forced and not may_force and correction.conflicts[0].rules:
            # Overruled, the first would stand, and so perhaps would those that depend on it.
            forced = corrector.correct(replace(amendment, is_forced=True), progress)
            may_force = all(conflict.rules for conflict in forced.conflicts)
        if is_forced:
            correction.refusals = []
            correction.conflicts = [each for each in correction.conflicts if not each.rules]
        return self._refusal(correction, told, may_force), None

    def _judge(
        self, state: GameState, raw: object, seat: str, progress: Progress = no_progress
    ) -> tuple[Outcome, Entry | None]:
        try:
            action = self.referee.read(state, raw, seat)
            if isinstance(action, Correction):
                # A window works a correction out in the background, and then enters it.
                key = self.version, action
                if not self._last_correction or self._last_correction[0] != key:
                    self._last_correction = key, self._correct(action, progress)
                return self._last_correction[1]
            decision = self.referee.decide(state, action)
        except Impossible as error:
            return Outcome(False, str(error)), None
        entry = self.referee.entry_for(state, action, decision, now())
        if decision.refusals and not action.force:
            # A secret is not looked into while a rule that all can see is against it.
            secret = self.game.books.secrets.telling_rules
            told = [r for r in decision.refusals if r.rule not in secret] or decision.refusals
            reason, rules = " ".join(r.reason for r in told), tuple(r.rule for r in told)
            return Outcome(False, reason, rules, self._foretell(entry)), None
        return Outcome(True, story=self.tell(entry)), entry

    def _foretell(self, entry: Entry) -> str:
        """As far as the app's first die or card, which must not be seen before it is entered."""
        events = takewhile(lambda event: not event.draws(), entry.events)
        return self.tell(entry._replace(events=list(events)))

    def preview(
        self, action: Action | Values, progress: Progress = no_progress, seat: str = BANKER
    ) -> Outcome:
        """What `do` would answer, as far as the table, or a `seat`, may know. Changes nothing."""
        outcome, entry = self._judge(self.view(seat or TABLE), action, seat, progress)
        return replace(outcome, story=self._foretell(entry)) if entry else outcome

    def do(self, action: Action | Values, seat: str = BANKER, tap: Tap | None = None) -> Outcome:
        """Enter an action, judged against the file as it is now, whoever wrote it last.

        From a player's `seat` it cannot be forced, nor be another player's or the banker's.
        """
        replaced = None
        try:
            with self._journal.transaction(writing=True):
                self._catch_up()
                if self.notice:
                    return Outcome(False, f"{self.take_notice()} Look at it, and enter this again.")
                if (answer := self._forestalled(tap)) is not None:
                    return answer
                outcome, entry = self._judge(self.state, action, seat)
                if entry is None:
                    # Its story might tell what the rules found in a secret hand.
                    return (
                        replace(outcome, story="")
                        if self.game.books.secrets.telling_rules
                        else outcome
                    )
                if tap:
                    entry = entry._replace(by=tap.by)
                    self._journal.add_tap(tap.id)
                before, head = self._head, self._journal.append(entry, self._head)
                checksum = self._journal.checksum(head.last)
                # Before the commit: with an entry that cannot be applied, the file would not open.
                replaced, self._stored[entry.number :] = self._stored[entry.number :], [entry]
                self._go_to(head)
        except BaseException:
            if replaced is not None:
                self._stored[before.cursor + 1 :] = replaced
                self._go_to(before, is_anew=True)
            raise
        self._checksum = checksum
        return outcome

    def _forestalled(self, tap: Tap | None) -> Outcome | None:
        if tap and self._journal.has_tap(tap.id):
            return _AGAIN
        return _STALE if tap and tap.is_stale() else None

    def has_entered(self, tap_id: str) -> Outcome | None:
        """The answer to a tap that has counted before."""
        with self._journal.transaction(writing=False):
            return _AGAIN if self._journal.has_tap(tap_id) else None

    def stands_alone(self, number: int) -> bool:
        """Whether an entry can be struck out with no change to any other."""
        try:
            correction = self.corrector().correct(Amendment(number), no_progress)
        except Impossible:
            return False
        changed = {revision.number for revision in correction.revisions}
        return not correction.conflicts and not correction.refusals and changed == {number}

    def may_have_told(self, outcome: Outcome) -> bool:
        """A refusal may tell what a hand lacks, so the banker must not have it without a trace."""
        secrets, state = self.game.books.secrets, self.state
        may_tell = outcome.conflicts or not set(outcome.rules).isdisjoint(secrets.telling_rules)
        return bool(may_tell) and any(secrets.in_words(state, player) for player in state.players)

    def note_look(self, text: str) -> None:
        """Put down in the history that a secret was seen."""
        with self._journal.transaction(writing=True):
            self._catch_up()
            look = Look(self._head.cursor, now(), text)
            self._journal.add_look(look)
        self.looks.append(look)

    def undo(self, tap: Tap | None = None) -> Outcome:
        """Take back the last entry in force."""
        return self._step(-1, tap)

    def redo(self, tap: Tap | None = None) -> Outcome:
        """Bring back the entry last undone."""
        return self._step(1, tap)

    def _step(self, step: int, tap: Tap | None = None) -> Outcome:
        with self._journal.transaction(writing=True):
            self._catch_up()
            if self.notice:
                return Outcome(False, self.take_notice())
            if (answer := self._forestalled(tap)) is not None:
                return answer
            cursor, last, rewrites = self._head
            if not 0 <= cursor + step <= last:
                return Outcome(False, f"There is nothing to {'undo' if step < 0 else 'redo'}.")
            if tap:
                self._journal.add_tap(tap.id)
            head = self._journal.move(Head(cursor + step, last, rewrites))
        undone = self._entered[-1]
        self._go_to(head)
        return Outcome(True, story=self.tell(undone if step < 0 else self._entered[-1]))

    def viewer_named(self, player: str | None, reveal: bool) -> str:
        if reveal or player is None:
            return REFEREE if reveal else TABLE
        if found := find(player, self.state.players):
            return found
        advice = hint(player, self.state.players)
        raise BoardwrightError(f'There is no player called "{shorten(player)}". {advice}')

    def summary(self, player: str | None = None, reveal: bool = False) -> dict[str, Any]:
        """What `game show --json` prints: with one `player`'s secrets, all, or none."""
        viewer = self.viewer_named(player, reveal)
        state = self.view(viewer)
        players = {
            name: {
                **({"cash": state.cash(name)} if self.game.books.has_money else {}),
                "color": state.players[name].color,
                "playing": name in state.seats,
                "cards": {deck: state.cards_of(name, deck) for deck in state.holders},
                **self.game.books.reports.facts(state, name),
            }
            for name in dict.fromkeys([*state.seats, *state.players])
        }
        return {
            "game": self.game.name,
            "title": self.title,
            "entries": self._head.cursor,
            "turn": state.turn if state.follows_turns else None,
            "round": state.round,
            "players": players,
            "companies": {},
            "in_force": self.game.books.reports.in_force(state),
            "options": dict(state.options),
            **self.game.books.reports.overview(state),
            **(self._offers_to(viewer) if viewer in state.players else {}),
        }

    def _offers_to(self, player: str) -> Values:
        found: dict[str, list[Values]] = {"offers": [], "offers_to_fill": []}
        for offer, is_complete in self.referee.open_offers(self.state, player):
            found["offers" if is_complete else "offers_to_fill"].append(
                {
                    "label": offer.label,
                    "action": offer.action.as_json(),
                    "price": offer.price,
                    "fields": list(offer.asks),
                }
            )
        return found
