"""Striking out or replacing any entry, so that the books end as if it had been entered rightly.

The game is played again from that entry. Each later one is decided anew from what was asked, in
the turn that it was made in and with the dice and cards that it had. Those that come out
differently are stored, as they now stand, in the correction's own entry.
"""

import json
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from engine.books import events as common
from engine.books.actions import Action, Amendment, Correction, Decision, Refusal, overdraft
from engine.books.entries import Entry, entry_meant, entry_numbered, with_corrections
from engine.books.events import Amended, Corrected, Event, Renamed, Transfer
from engine.books.ledger import BANK, CASH
from engine.books.referee import Referee, apply
from engine.books.seating import Rename
from engine.books.state import GameState, Replay, TurnId
from engine.core.errors import Impossible
from engine.core.fields import Values
from engine.core.progress import Progress
from engine.play.differences import differences

_PAID = "paid"
"""In a stored action with no figure of its own: what its one payment was corrected to."""
_SELF_CONTAINED = (
    common.TurnBegan,
    common.Noted,
    common.OptionSet,
    common.Recolored,
    common.Seated,
)
_FORMAT_1 = "was saved by an earlier release, which did not keep what was asked"


class Conflict(NamedTuple):
    """A later entry that cannot stand."""

    number: int
    reason: str
    rules: Sequence[str] = ()
    """Those that it would break. With none it is impossible, and cannot be overruled."""


@dataclass
class Rerun:
    state: GameState
    """The books as they would end."""
    events: list[Event] = field(default_factory=list)
    revisions: list[Entry] = field(default_factory=list)
    refusals: list[Refusal] = field(default_factory=list)
    """Against the replacement itself."""
    conflicts: list[Conflict] = field(default_factory=list)
    sentences: list[str] = field(default_factory=list)
    """Who gives and gets what."""


def _kind(referee: Referee, stored: Values) -> type[Action]:
    return referee.actions[stored["do"]]


def _struck(entry: Entry) -> Entry:
    return entry._replace(events=[], overruled=(), is_struck=True)


def _same(one: Event, other: Event) -> bool:
    """What was read from the file has lists where a fresh event may have tuples."""
    if type(one) is not type(other):
        return False
    return one == other or json.dumps(vars(one)) == json.dumps(vars(other))


def _all_same(events: Sequence[Event], others: Sequence[Event]) -> bool:
    return events is others or (len(events) == len(others) and all(map(_same, events, others)))


def _unmatched(events: Sequence[Event], others: Sequence[Event]) -> list[Event]:
    return [event for event in events if not any(_same(event, other) for other in others)]


def _payments(entry: Entry) -> list[Transfer]:
    return [e for e in entry.events if isinstance(e, Transfer) and e.asset == CASH]


def _repaid(state: GameState, decision: Decision, amount: int) -> Decision:
    """With another amount for its one payment."""
    events = list(decision.events)
    refusals = [refusal for refusal in decision.refusals if refusal.rule != "overdraft"]
    for index, event in enumerate(events):
        if isinstance(event, Transfer):
            events[index] = replace(event, amount=amount)
            refusals += overdraft(state, event.source, amount)
            break
    return replace(decision, events=events, refusals=refusals)


class _Replayer:
    """One playing of the history, with some of its entries changed."""

    def __init__(
        self,
        referee: Referee,
        history: Sequence[Entry],
        wanted: Mapping[int, Entry],
        amendment: Amendment,
        state: GameState,
    ) -> None:
        self._referee, self._history, self._amendment = referee, history, amendment
        self._wanted, self._first = wanted, min(wanted)
        self._entries = [wanted.get(entry.number, entry) for entry in history]
        self._state, self._result = state, Rerun(state)
        self._changed: set[type] = set()
        self._drawn_later = Counter(d for e in self._entries[self._first :] for d in e.draws)
        # Later turns must not quietly bring back an end of turn that is being struck out.
        asked = history[amendment.entry].action
        self._may_pass_turns = not (
            amendment.strikes and asked and _kind(referee, asked).passes_turn
        )

    def run(self, progress: Progress) -> Rerun:
        for entry in self._entries[: self._first]:
            apply(self._state, entry.number, entry.events)
        next_turns, turn = dict[int, TurnId | None](), None
        for entry in reversed(self._entries[self._first :]):
            next_turns[entry.number] = turn
            turn = turn if entry.is_struck else entry.turn or turn
        for entry in self._entries[self._first :]:
            progress(entry.number, len(self._entries))
            try:
                revised = self._revise(entry, next_turns[entry.number])
            except Impossible as error:
                if entry.number == self._amendment.entry:
                    raise
                self._result.conflicts.append(Conflict(entry.number, str(error)))
                revised = _struck(entry)
            self._take(revised)
        self._state.replay = None
        self._result.revisions = [
            entry._replace(revisions=())
            for entry, before in zip(self._entries, self._history, strict=True)
            if entry is not before
        ]
        return self._result

    def _take(self, revised: Entry) -> None:
        before = self._history[revised.number]
        old, new = before.events, revised.events
        is_same = _all_same(old, new)
        if not is_same:
            self._changed.update(map(type, _unmatched(old, new) + _unmatched(new, old)))
        is_kept = is_same and revised.number not in self._wanted
        if is_kept and (before.is_struck, before.overruled) == (
            revised.is_struck,
            revised.overruled,
        ):
            revised = before
        self._entries[revised.number] = revised
        apply(self._state, revised.number, revised.events)

    def _revise(self, entry: Entry, next_turn: TurnId | None) -> Entry:
        if entry.is_struck:
            return _struck(entry)
        if entry.action is None:
            return self._as_saved(entry)
        if issubclass(_kind(self._referee, entry.action), Correction | Rename):
            return self._unless_its_player_is_gone(entry)
        self._state.replay = None
        self._resume(entry)
        if draws := entry.draws:
            self._drawn_later.subtract(draws)
        self._state.replay = Replay(
            entry.events,
            dict(enumerate(draws, self._state.chances_used)),
            self._drawn_later,
            next_turn,
            self._changed,
            is_replaced=entry.number in self._wanted,
        )
        return self._decided(entry, entry.action)

    def _resume(self, entry: Entry) -> None:
        """Hand the turn to whoever made this entry, as part of the one before."""
        state = self._state
        if entry.turn is None or entry.turn == state.turn_id:
            return
        if not self._may_pass_turns:
            raise Impossible(f"It was made in {entry.turn.who}’s turn, which would not have begun.")
        events = self._referee.resume(state, entry.turn)
        before = self._entries[entry.number - 1]
        apply(state, before.number, events)
        self._entries[before.number] = before._replace(events=[*before.events, *events])

    def _decided(self, entry: Entry, action: Values) -> Entry:
        state, referee, amendment = self._state, self._referee, self._amendment
        asked = {key: value for key, value in action.items() if key != _PAID}
        again = referee.read(state, asked | dict(entry.settled or {}))
        decision = referee.ruling(state, again)
        if _PAID in action:
            decision = _repaid(state, decision, action[_PAID])
        decision = referee.completed(state, decision)
        is_replacement = entry.number == amendment.entry
        waived = amendment.waived
        if not is_replacement or amendment.is_same_move:
            waived += referee.rules.correcting.order_rules
        broken = [refusal for refusal in decision.refusals if refusal.rule not in waived]
        if not broken and not is_replacement and _all_same(decision.events, entry.events):
            return entry._replace(overruled=()) if entry.overruled else entry
        fresh = [refusal for refusal in broken if refusal.rule not in entry.overruled]
        if fresh and not again.force and not self._may_break(entry, fresh):
            return _struck(entry)
        made = referee.entry_for(state, again, decision, entry.time)
        if entry.settled:  # what was settled before has now been asked for
            made = made._replace(settled={**entry.settled, **(made.settled or {})})
        return entry._replace(
            events=made.events,
            overruled=tuple(refusal.rule for refusal in broken),
            settled=made.settled if is_replacement else entry.settled,
        )

    def _may_break(self, entry: Entry, refusals: list[Refusal]) -> bool:
        if entry.number == self._amendment.entry:
            self._result.refusals += refusals
            return True
        reason = " ".join(refusal.reason for refusal in refusals)
        rules = [refusal.rule for refusal in refusals]
        self._result.conflicts.append(Conflict(entry.number, reason, rules))
        return self._amendment.is_forced

    def _unless_its_player_is_gone(self, entry: Entry) -> Entry:
        """A renaming, or an earlier correction, whose effect is in the history already."""
        player = (entry.action or {}).get("player")
        if entry.first(Renamed) and player and player not in self._state.players:
            raise Impossible(f"{player} would not be playing.")
        return entry._replace(events=[e for e in entry.events if type(e) in (Corrected, Renamed)])

    def _as_saved(self, entry: Entry) -> Entry:
        """An entry of format 1 cannot be decided again, so it stands only where nothing that it
        could depend on has changed."""
        events, state = entry.events, self._state
        if entry.number not in self._wanted and any(e.corrects in self._wanted for e in events):
            if len(events) == 1 and isinstance(events[0], Amended):
                return _struck(entry)  # it moved a payment that is now made anew, or not at all
            raise Impossible(f"It corrected that entry, and {_FORMAT_1}.")
        is_only_cash = all(issubclass(kind, Transfer | Amended) for kind in self._changed)
        is_plain = all(isinstance(e, (*_SELF_CONTAINED, Renamed)) for e in events) or (
            len(events) == 1 and type(events[0]) in (Transfer, Amended)
        )
        has_only_cash = is_only_cash and self._referee.rules.has_money
        if not has_only_cash and not (is_plain and common.Joined not in self._changed):
            raise Impossible(f"It {_FORMAT_1}, so it cannot be worked out again.")
        after = state.copy()
        apply(after, entry.number, events)
        short = [
            refusal
            for account in state.accounts
            if account != BANK and "overdraft" not in entry.overruled
            for refusal in overdraft(state, account, state.cash(account) - after.cash(account))
        ]
        if not short:
            return entry
        overruled = entry._replace(overruled=(*entry.overruled, "overdraft"))
        return overruled if self._may_break(entry, short) else _struck(entry)


class Corrector:
    """Works out corrections to one state of a game. It changes nothing."""

    def __init__(
        self,
        referee: Referee,
        entered: Sequence[Entry],
        state: GameState,
        empty_state: Callable[[], GameState],
    ) -> None:
        """`entered` are the entries in force as they were made, under today's names."""
        self._referee, self._entered, self._state = referee, entered, state
        self._history, self._empty_state = with_corrections(entered), empty_state

    def as_last_made(self, number: int) -> Entry:
        """The entry that a number stands for; if it is struck out, as it last stood."""
        entry = entry_meant(self._history, number)
        number = entry.number
        versions = [self._entered[number]]
        versions += (r for e in self._entered for r in e.revisions if r.number == number)
        return next(v for v in reversed(versions) if not v.is_struck) if entry.is_struck else entry

    def _with_figure(self, entry: Entry, amount: int) -> Values:
        payments = _payments(entry)
        if entry.action is None:
            if len(entry.events) != 1 or not payments:
                raise Impossible(
                    f"Entry {entry.number} {_FORMAT_1}. Strike it out, or replace it whole."
                )
            paid = payments[0]
            ends = {"from": paid.source, "to": paid.target}
            return {"do": "transfer", **ends, "amount": amount, "for": paid.purpose}
        if figure := _kind(self._referee, entry.action).figure:
            return {**entry.action, figure: amount}
        if len(payments) != 1:
            raise Impossible(
                f"Entry {entry.number} has no one figure to correct. Replace it whole instead."
            )
        return {**entry.action, _PAID: amount}

    def _replaced(self, entry: Entry, amendment: Amendment) -> Entry:
        if amendment.amount:
            asked = self._with_figure(entry, amendment.amount)
            settled = {k: v for k, v in (entry.settled or {}).items() if k not in asked}
            return entry._replace(action=asked, settled=settled)
        action = self._referee.read(self._state_before(entry), amendment.replacement)
        if isinstance(action, Correction):
            raise Impossible("A correction cannot take the place of an entry. Give the action.")
        if isinstance(action, Rename):
            raise Impossible("Only a renaming can be replaced by one. Strike this out instead.")
        turn = None if action.any_time else entry.turn
        return entry._replace(action=action.as_json(), settled=None, turn=turn, overruled=())

    def _state_before(self, entry: Entry) -> GameState:
        state = self._empty_state()
        for earlier in self._history[: entry.number]:
            apply(state, earlier.number, earlier.events)
        return state

    def _striking(self, number: int) -> Iterator[Entry]:
        """Striking out a correction brings back what it changed."""
        entry = entry_numbered(self._history, number)
        if entry.is_struck:
            raise Impossible(f"Entry {number} is struck out already.")
        yield _struck(entry)
        if corrected := entry.first(Corrected):
            for later in self._history[number + 1 :]:
                again = later.first(Corrected)
                if again and not set(again.entries).isdisjoint(corrected.entries):
                    raise Impossible(
                        f"Entry {later.number} corrected that again. Strike that one out first."
                    )
            before = with_corrections(self._entered[:number])
            for revision in self._entered[number].revisions:
                was, now = before[revision.number], self._history[revision.number]
                is_named = was.number in corrected.entries or was.is_struck != revision.is_struck
                has_lost_draws = was.draws != now.draws and was.action == now.action
                if is_named or (has_lost_draws and not now.is_struck):
                    yield was

    def _renaming(self, entry: Entry, replacement: Values | None) -> list[Event]:
        """All entries are read under today's names, so a new name is taken back by another."""
        renamed = entry.first(Renamed)
        if renamed is None or renamed.name not in self._state.players:
            return []
        name = replacement.get("name") if replacement else renamed.was
        action = {"do": "rename", "player": renamed.name, "name": name}
        return list(
            self._referee.decide(self._state, self._referee.read(self._state, action)).events
        )

    def _wanted(self, amendment: Amendment) -> tuple[dict[int, Entry], list[Event]]:
        replacement = amendment.replacement
        entry = entry_numbered(self._history, amendment.entry)
        is_renaming = entry.first(Renamed) and replacement and replacement.get("do") == "rename"
        wanted: dict[int, Entry] = {}
        events: list[Event] = []
        if is_renaming or amendment.strikes:
            events += self._renaming(entry, replacement)
            wanted |= {each.number: each for each in self._striking(entry.number)}
        else:
            events += self._renaming(entry, None)
            wanted[entry.number] = self._replaced(self.as_last_made(entry.number), amendment)
        for number in amendment.also:
            later = entry_numbered(self._history, number)
            if number == entry.number or later.is_struck:
                wanted[number] = _struck(later)
            else:
                events += self._renaming(later, None)
                wanted |= {each.number: each for each in self._striking(number)}
        return wanted, events

    def _rerun(self, amendment: Amendment, progress: Progress) -> Rerun:
        wanted, renamings = self._wanted(amendment)
        rerun = _Replayer(self._referee, self._history, wanted, amendment, self._empty_state())
        correction = rerun.run(progress)
        # Dice that were seen must not come again, unless the last of them are simply struck out.
        later = self._history[amendment.entry + amendment.strikes :]
        has_drawn = any(entry.draws for entry in later)
        chances = self._state.chances_used if has_drawn else 0
        corrected = Corrected(
            [amendment.entry, *amendment.also],
            amendment.strikes,
            differences(self._referee.rules, self._state, correction.state),
            chances if chances > correction.state.chances_used else 0,
        )
        correction.events, correction.sentences = [corrected, *renamings], corrected.sentences()
        return correction

    def correct(self, amendment: Amendment, progress: Progress) -> Rerun:
        """Its conflicts are all that must be struck out too for the rest to stand."""
        if not amendment.strikes:
            amendment = replace(amendment, entry=self.as_last_made(amendment.entry).number)
        correction = self._rerun(amendment, progress)
        conflicts = correction.conflicts
        if amendment.is_forced or not conflicts:
            return correction
        # Without those entries the turns may fall differently, and others may not stand.
        while more := self._without(amendment, conflicts, progress).conflicts:
            conflicts += more
        conflicts.sort()
        return correction

    def _without(
        self, amendment: Amendment, conflicts: Sequence[Conflict], progress: Progress
    ) -> Rerun:
        also = (*amendment.also, *(conflict.number for conflict in conflicts))
        return self._rerun(replace(amendment, also=also), progress)
